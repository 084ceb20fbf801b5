:- module(skysudoku_row,
          [ line_row/4,                 % +EdgeClue, +Number, +Line, -Row
            blank_codes/1,              % -Codes
            divided/4,                  % +Divider, +Items, -Others, -Places
            is_empty/1,                 % +Cell
            plain_codes/2               % +Line, -Codes
          ]).
:- use_module(library(dcg/basics), [eos//0, whites//0]).
:- use_module('../clues', [may_be_zero/1]).
:- use_module('../tokens').
:- autoload(library(csv), [csv//2]).

/** <module> The format `grid`, first stage: from one line to its cells

A cell is a number (0 for a written blank), `empty` for an empty field, `tab` for an empty field between tabs (perhaps mere
alignment), cross(Codes) for an x, or text(Codes). If the edge rule EdgeClue allows a clue of 0, the number 0 is read as -1.
*/

%!  line_row(+EdgeClue, +Number, +Line, -Row) is det.
%
%   Row is gap(Number) for an empty line, `separator` for a drawn horizontal line, or row(Number, Cells, Bars, Marks). Bars
%   has the number of cells before each vertical bar. Marks is the same row read as pencil marks, or `none`.

line_row(EdgeClue, Number, Line, Row) :-
    plain_codes(Line, Codes),
    (   maplist(==(0'\s), Codes)
    ->  Row = gap(Number)
    ;   is_separator(Codes)
    ->  Row = separator
    ;   (   fields(Codes, Empty, Fields)
        ->  foldl(field_words(Empty), Fields, Words, []),
            Packing = none
        ;   phrase(words(Words), Codes),
            ( subtract(Words, [bar], [_, _]) -> Packing = pairs ; Packing = threes )
        ),
        ( maplist(word_marks, Words, Sets) -> divided(bar, Sets, Own, At), Marks = row(Number, Own, At, none) ; Marks = none ),
        maplist(word_cells(EdgeClue, Packing), Words, Nested),
        append(Nested, Items),
        divided(bar, Items, Cells, Bars),
        Row = row(Number, Cells, Bars, Marks)
    ).

%!  divided(+Divider, +Items, -Others, -Places:ordset) is det.
%
%   Others is Items without each Divider. Places has, for each Divider, the number of Others that stand before it.

divided(Divider, Items, Others, Places) :-
    subtract(Items, [Divider], Others),
    findall(Index, nth0(Index, Items, Divider), Indices),
    findall(Place, ( nth0(Earlier, Indices, Index), Place is Index - Earlier ), Found),
    sort(Found, Places),
    ( length(Places, Count), Count > 1000 -> readable_side(Count) ; true ).

%!  is_empty(+Cell) is semidet.

is_empty(Cell) :-
    memberchk(Cell, [empty, tab]).

%!  plain_codes(+Line, -Codes) is det.
%!  plain(+Code, -Plain) is det.
%
%   Each drawn or typographic character becomes the ASCII character that stands for it.

plain_codes(Line, Codes) :-
    string_codes(Line, Written),
    maplist(plain, Written, Codes).

plain(Code, Plain) :-
    (   member(Plain-Codes, [ 0'\s-[0'\', 0xa0, 0x2009, 0x202f, 0x3000], 0'|-[0x2502, 0x2503, 0x2551, 0'!],
                              0'.-[0xb7, 0x2022], 0'- - [0x2013, 0x2014, 0x2212, 0x2500, 0x2501, 0x2550]
                            ]),
        memberchk(Code, Codes)
    ->  true
    ;   ( between(0x2500, 0x257f, Code) -> Plain = 0'+ ; Plain = Code )
    ).

%!  is_separator(+Codes) is semidet.
%
%   "+---+---+", "=====" and ".---." are separators. "- - - -" is a row of blanks, unless it has a crossing, as in "- + -".

is_separator(Codes) :-
    subtract(Codes, `-=+|*: \t,;"`, Dots),
    maplist(==(0'.), Dots),
    ( Dots == [] -> member(Part, [`--`, `==`, `+`]) ; Part = `.---` ),
    append([_, Part, _], Codes),
    !.

%!  fields(+Codes, -Empty, -Fields:list(atom)) is semidet.
%
%   Splits a line of CSV. A spreadsheet writes a row that was typed into one cell as a single quoted field, so such a field is split
%   again. Empty is the cell that an empty field stands for.

fields(Codes, Empty, Fields) :-
    member(Delimiter-Empty, [0';-empty, 0',-empty, 0'\t-tab]),
    memberchk(Delimiter, Codes),
    \+ ( append(Before, `;`, Codes), \+ memberchk(0';, Before), Delimiter == 0'; ),
    !,
    phrase(csv([Row], [separator(Delimiter), convert(false)]), Codes),
    ( Row = row(Whole) -> atom_codes(Whole, Inner), fields(Inner, Empty, Fields) ; Row =.. [_|Fields] ).

%!  field_words(+Empty, +Field, -Words, ?Later) is det.
%
%   A field of prose, such as "Week 3", stays one cell. Any other field is split into words.

field_words(Empty, Field, Words, Later) :-
    atom_codes(Field, Codes),
    phrase(words(Found), Codes),
    (   Found == []
    ->  Words = [Empty|Later]
    ;   Found = [_, _|_], member([A, B|_], Found), forall(member(Code, [A, B]), code_type(Code, csymf)), A \== 0'_
    ->  Words = [Codes|Later]
    ;   append(Found, Later, Words)
    ).

%!  words(-Words)// is det.
%
%   Two bars with only spaces between them enclose an empty cell.

words([]) --> eos, !.
words(Words) --> [Code], { memberchk(Code, ` \t";`) }, !, words(Words).
words([bar, empty|Words]) --> ( "|" | "+" ), \+ \+ ( " ", whites, "|" ), !, words(Words).
words([bar|Words]) --> ( "|" | "+" ), !, words(Words).
words([Word|Words]) --> word(Word), words(Words).

%!  word(-Codes)// is det.

word([0'e, 0'+|Codes]) --> ( "e+" | "E+" ), !, word(Codes).
word([Code|Codes]) --> [Code], { \+ memberchk(Code, ` \t";|+`) }, !, word(Codes).
word([]) --> [].

%!  word_cells(+EdgeClue, +Packing, +Word, -Cells) is det.
%
%   A spreadsheet may write 7 as 7.0 or 7e+00. Packing says which words are split into a cell for each character: `none` in CSV,
%   `threes` for words such as "1.34" and "134" but not "12", and `pairs` for "12" too, in a row of only two words. But if the edge
%   rule EdgeClue is neither `count` nor `sum`, a clue may have many digits, so "123" is one cell and not three.

word_cells(EdgeClue, Packing, Word, Cells) :-
    (   atom(Word)
    ->  Cells = [Word]
    ;   phrase(( natural(Number), ( [] | ( "." | "," ), ( "0" | "00" ) ) ), Word),
        (   memberchk(EdgeClue, [count, sum])
        ->  \+ ( Packing-Word = pairs-[_, _] ; Packing \== none, Word = [_, _, _|_], phrase(natural(_), Word) ),
            Cell = Number
        ;   ( Number =:= 0, may_be_zero(EdgeClue) -> Cell = -1 ; Cell = Number )
        )
    ->  Cells = [Cell]
    ;   memberchk(0'+, Word),
        catch(number_codes(Float, Word), error(_, _), fail),
        between(0, 99, Number),
        Number =:= Float
    ->  Cells = [Number]
    ;   ( Packing \== none ; Word = [_] ),
        maplist(character_cell, Word, Cells)
    ->  true
    ;   Cells = [text(Word)]
    ).

%!  blank_codes(-Codes) is det.
%!  character_cell(+Code, -Cell) is semidet.

blank_codes(`.-_*?xX`).

character_cell(Code, Cell) :-
    blank_codes(Blanks),
    memberchk(Code, Blanks),
    !,
    ( memberchk(Code, `xX`) -> Cell = cross([Code]) ; Cell = 0 ).
character_cell(Code, Digit) :- phrase(natural(Digit), [Code]).

%!  word_marks(+Word, -Heights) is semidet.

word_marks(bar, bar).
word_marks(Word, Heights) :-
    is_list(Word),
    sort(Word, Word),
    subtract(Word, `123456789`, []),
    maplist(character_cell, Word, Heights).
