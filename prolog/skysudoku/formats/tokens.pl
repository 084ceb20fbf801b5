:- module(skysudoku_tokens,
          [ trimmed/2,                  % +Line, -Text
            is_made_of/2,               % +Characters, +Text
            parsed/2,                   % :Grammar, +Text
            natural//1,                 % -Number
            written//1,                 % -Number
            line_numbers/2,             % +Text, -Numbers
            skipped//4,                 % +First, +Last, -Numbers, ?Rest
            with_skips/4                % +First, +Last, +Numbers, -Items
          ]).
:- use_module(library(dcg/basics), [digits//1]).
:- reexport(refusals).

/** <module> Splits a line of text into words and numbers. A blank is read as the number 0.
*/

:- meta_predicate parsed(//, +).

%!  trimmed(+Line, -Text:string) is det.
%
%   Text is Line without the white space, quotes, commas and semicolons at its two ends.

trimmed(Line, Text) :-
    split_string(Line, "", " \t\u00a0\"',;", [Text]).

%!  is_made_of(+Characters, +Text) is semidet.

is_made_of(Characters, Text) :-
    split_string(Text, "", Characters, [""]).

%!  parsed(:Grammar, +Text) is semidet.

parsed(Grammar, Text) :-
    string_codes(Text, Codes),
    once(phrase(Grammar, Codes)).

%!  natural(-Number)// is semidet.
%!  written(-Number)// is semidet.
%
%   A natural number has up to twenty digits. written//1 also accepts a blank (`.`, `-` or `_`), which gives 0.

natural(Number) -->
    digits([First|Others]),
    { length(Others, Count), Count < 20, number_codes(Number, [First|Others]) }.

written(Number) --> natural(Number) | ( "." | "-" | "_" ), { Number = 0 }.

%!  line_numbers(+Text, -Numbers) is det.

line_numbers(Text, Numbers) :-
    split_string(Text, " \t,;[]()\"'", "", Fields),
    exclude(==(""), Fields, Words),
    findall(Number, ( nth1(Index, Words, Word), ( parsed(written(Number), Word) -> true ; refuse_cell(Word, Index) ) ), Numbers).

%!  skipped(+First, +Last, -Numbers, ?Rest)// is semidet.
%
%   Reads a letter for a run of zeros: First means one zero, the next letter two, and so on to Last. Numbers is that run and then Rest.

skipped(First, Last, Numbers, Rest) -->
    [Letter],
    { between(First, Last, Letter), findall(0, between(First, Letter, _), Numbers, Rest) }.

%!  with_skips(+First, +Last, +Numbers, -Items) is det.
%
%   Items are Numbers with the letters of skipped//4, as atoms, in place of the zeros. Each letter stands for as many zeros as possible.

with_skips(First, Last, Numbers, Items) :-
    clumped(Numbers, Runs),
    findall(Item,
            ( member(Number-Count, Runs),
              between(1, Count, Nth),
              ( Number > 0 -> Item = Number ; Nth mod (Last - First + 1) =:= 1, Code is min(Last, First + Count - Nth), char_code(Item, Code) )
            ),
            Items).
