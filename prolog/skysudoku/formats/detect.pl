:- module(skysudoku_detect,
          [ line_kind/4,                % +Format, +Box, +Line, -Kind
            is_comment/1                % +Text
          ]).
:- use_module(library(apply), [maplist/2, partition/4]).
:- use_module(library(dcg/basics), [digit//1, digits//1, remainder//1, whites//0]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(line, [is_line/2]).
:- use_module(source).

/** <module> Tells from its first line what format a puzzle is in
*/

%!  line_kind(+Format, +Box, +Line, -Kind) is det.
%
%   Kind is the format of the puzzle that starts with Line, or `ignored` for an
%   empty line, a comment or a title. Format and Box may be `any`.

line_kind(prolog, _, _, Kind) :- !,
    Kind = prolog.
line_kind(Format, Box, Line, Kind) :-
    trimmed(Line, Text),
    (   ( split_string(Line, "", " \t\u00a0", [""]), \+ sub_string(Line, _, _, _, "\t") ; is_comment(Text) )
    ->  Kind = ignored
    ;   Text == ""
    ->  ( memberchk(Format, [any, grid]) -> Kind = grid ; Kind = ignored )
    ;   Format \== grid,
        is_line(Text, Box)
    ->  chosen(Format, line, Kind)
    ;   string_codes(Text, Codes),
        marked(Text, Codes, Found)
    ->  chosen(Format, Found, Kind)
    ;   is_prose(Line)
    ->  Kind = ignored
    ;   chosen(Format, grid, Kind)
    ).

%!  chosen(+Format, +Found, -Kind) is det.

chosen(any, Found, Kind) :- !,
    (   Found = unread(Why)
    ->  refuse('~w', [Why])
    ;   Kind = Found
    ).
chosen(Format, _, Format).

%!  is_comment(+Text) is semidet.

is_comment(Text) :-
    (   string_concat("#", _, Text)
    ;   string_concat("%", _, Text)
    ;   string_concat("//", _, Text)
    ;   string_concat("```", _, Text)
    ),
    !.

%!  marked(+Text, +Codes, -Format) is semidet.

marked(Text, Codes, Format) :-
    (   phrase(opening(Format), Codes, _)
    ;   mark(Mark, Format),
        sub_string(Text, _, _, _, Mark)
    ),
    !.

%!  opening(-Format)// is nondet.

opening(fpuzzles) --> "{" | "N4I" | "fpuzzles".
opening(towers) --> "SAVEFILE" | digit(_), digits(_), difficulty, ( ":" | "#" ), \+ " ".
opening(puzzlink) --> "skyscrapers/" | "building/".
opening(iss) --> ".~" | ".", [Upper, Lower], { code_type(Upper, upper), code_type(Lower, lower) }.
opening(unread('pzprv3 files are not read: use the puzz.link address of the puzzle')) --> "pzprv3".
opening(unread(Why)) -->
    ( "[" | "counts(" ), whites, ( digit(_) | "[" | "_" | remainder([]) ),
    { Why = 'a bare list of clues needs the option format(clockwise) or format(nswe)' }.
opening(prolog) --> "/*" | ":-" | "?-" | [Lower], { code_type(Lower, lower) }, symbols, "(".

%!  difficulty// is nondet.

difficulty --> [] | "d", [_].

%!  symbols// is det.

symbols --> [Code], { code_type(Code, csym) }, !, symbols.
symbols --> [].

%!  mark(?Mark, ?Format) is nondet.

mark("load=", fpuzzles).
mark("f-puzzles.com/?", fpuzzles).
mark("fpuzzlesN4I", fpuzzles).
mark("towers.html#", towers).
mark("/p?", puzzlink).
mark("?skyscrapers/", puzzlink).
mark("?building/", puzzlink).
mark("?q=.", iss).
mark("~R", iss).
mark("~C", iss).
mark("(ss(", prolog).
mark(" ss(", prolog).
mark("[ss(", prolog).

%!  is_prose(+Line) is semidet.
%
%   Line is a title or a remark: it has a word, or is a date or a size, or each of
%   its fields starts with a letter. A damaged puzzle must not pass as one, and be
%   lost. So it does not start with an address, and has nothing like cells or a row.

is_prose(Line) :-
    split_string(Line, " \t,;", " \t,;\"", Words),
    Words = [First|_],
    \+ is_address(First),
    \+ ( member(Word, Words), is_data(Word) ),
    (   Words = [First],
        string_codes(First, Codes),
        phrase(caption, Codes)
    ->  true
    ;   is_row(Line, Words)
    ->  fail
    ;   string_codes(Line, Codes),
        append(_, [A, B|_], Codes),
        is_letter(A),
        is_letter(B)
    ->  true
    ;   forall(member(Word, Words), ( string_code(1, Word, Code), is_letter(Code) ))
    ).

%!  caption// is nondet.

caption --> digits([_, _, _, _]), "-", digits([_, _]), "-", digits([_, _]).
caption --> digits([Digit|Digits]), "x", digits([Digit|Digits]).

%!  is_address(+Word) is semidet.

is_address(Word) :-
    string_concat("http", _, Word).

%!  is_row(+Line, +Words) is semidet.

is_row(Line, Words) :-
    partition(is_made_of("0123456789.-_"), Words, Cells, Others),
    length(Cells, CellCount),
    length(Others, OtherCount),
    (   CellCount > OtherCount + 1,
        ( Words = [First|_], Cells = [First|_] ; CellCount > 4 )
    ;   split_string(Line, ",;\t", "", [_, _, _|_]),
        Words = [First|_],
        Cells = [First|_],
        string_length(First, Length),
        Length =< 2
    ;   % Heights above 9, or blanks, as letters. "c1,c2" is a heading.
        maplist(is_made_of("0123456789.ABCDEFGXabcdefgx"), Words),
        member(Word, Words),
        string_length(Word, Length),
        Length >= 4,
        \+ is_made_of("ABCDEFGabcdefg", Word)
    ),
    !.

%!  is_made_of(+Characters, +Word) is semidet.

is_made_of(Characters, Word) :-
    split_string(Word, "", Characters, [""]).

%!  is_data(+Word) is semidet.
%
%   Word is very long, or has many digits and dots, or the slashes of a game id.

is_data(Word) :-
    \+ is_address(Word),
    (   string_length(Word, Length),
        Length > 60
    ;   split_string(Word, "0123456789.", "", Pieces),
        length(Pieces, Count),
        Count > 12,
        \+ sub_string(Word, _, _, _, "-")
    ;   split_string(Word, "/", "", [Start, _, _, _|_]),
        sub_string(Start, _, _, _, ":")
    ),
    !.

%!  is_letter(+Code) is semidet.
%
%   Whatever the locale is. The gap holds dashes and box drawing.

is_letter(Code) :-
    (   Code < 0xc0
    ->  Code < 0x80,
        code_type(Code, csymf),
        Code =\= 0'_
    ;   \+ between(0x2000, 0x2bff, Code)
    ).
