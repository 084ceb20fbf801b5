:- module(skysudoku_line,
          [ is_line/2,                  % +Text, +Box
            read_line/3,                % +Line, +Box, -Puzzle
            write_line/1                % +Sheet
          ]).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [member/2]).
:- use_module(boxes).
:- use_module(numbers).
:- use_module(sheet).
:- use_module(source).

/** <module> The format `line`: a character to a cell, and a puzzle to a line
*/

:- set_prolog_flag(optimise, true).

%!  is_line(+Text, +Box) is semidet.
%
%   Text starts with a square number of cells. Nine or fewer are more likely a
%   row of a grid, unless Box says otherwise.

is_line(Text, Box) :-
    cells(Text, Cells, Side),
    (   Side > 9
    ->  split_string(Cells, "", "0123456789.-_*ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz", [""]),
        \+ string_concat("N4I", _, Cells)
    ;   split_string(Cells, "", "0123456789.-_*", [""]),
        ( Side > 3 -> true ; Box = box(Height, Width), Side =:= Height*Width )
    ),
    \+ split_string(Cells, "", "-_*", [""]).

%!  cells(+Text, -Cells:string, -Side) is semidet.
%
%   The cells of a 9x9 may follow a name or a number.

cells(Text, Cells, Side) :-
    split_string(Text, " \t,;:#|\"\u00a0", "", [First|Others]),
    (   string_length(First, Short),
        Short < 16,
        member(Cells, Others),
        string_length(Cells, 81)
    ->  true
    ;   Cells = First
    ),
    string_length(Cells, Length),
    Side is truncate(sqrt(Length)),
    Side*Side =:= Length.

%!  read_line(+Line, +Box, -Puzzle) is det.

read_line(Line, Box, ss(Shape, Clues)) :-
    trimmed(Line, Text),
    (   cells(Text, Cells, Side)
    ->  readable_side(Side)
    ;   refuse('the number of cells in this line is not a square', [])
    ),
    (   Box == any
    ->  square_box(Side, Shape)
    ;   Shape = latin(Side)
    ),
    string_upper(Cells, Upper),
    string_codes(Upper, Codes),
    alphabet(Side, Codes, Alphabet),
    givens(Codes, 0, Side, Alphabet, Givens),
    sort(Givens, Clues).

%!  alphabet(+Side, +Codes, -Alphabet) is det.
%
%   Alphabet is alphabet(One, A): the heights that `1` and `A` stand for. Above
%   side 9 three are in use, and the characters must tell which.

alphabet(Side, Codes, Alphabet) :-
    Highest is 0'A + Side - 10,
    (   Side =< 9
    ->  Alphabet = alphabet(1, none)
    ;   \+ ( member(Code, Codes), between(0'1, 0'9, Code) ),
        ( memberchk(0'., Codes) -> \+ memberchk(0'0, Codes) ; true )
    ->  Alphabet = alphabet(1, 1)
    ;   memberchk(Highest, Codes)
    ->  Alphabet = alphabet(1, 10)
    ;   memberchk(0'0, Codes),
        memberchk(0'., Codes)
    ->  Alphabet = alphabet(2, 11)
    ;   refuse('this line does not show whether its heights start at 0 or at 1: write it as a grid', [])
    ).

%!  givens(+Codes, +Index, +Side, +Alphabet, -Givens) is det.

givens([], _, _, _, []).
givens([Code|Codes], Index, Side, Alphabet, Givens) :-
    height(Code, Alphabet, Height),
    (   Height =:= 0
    ->  Givens = More
    ;   Row is Index // Side + 1,
        Column is Index mod Side + 1,
        Givens = [g(Height, Row, Column)|More]
    ),
    Next is Index + 1,
    givens(Codes, Next, Side, Alphabet, More).

%!  height(+Code, +Alphabet, -Height) is det.

height(Code, alphabet(One, A), Height) :-
    (   Code >= 0'0, Code =< 0'9
    ->  Height is Code - 0'1 + One
    ;   ( Code =:= 0'. ; Code =:= 0'- ; Code =:= 0'_ ; Code =:= 0'* )
    ->  Height = 0
    ;   Code >= 0'A, Code =< 0'Z, A \== none
    ->  Height is Code - 0'A + A
    ;   refuse('"~c" is neither a height nor a blank', [Code])
    ).

%!  write_line(+Sheet) is det.

write_line(Sheet) :-
    Sheet = sheet(box(Height, Width), _, _),
    sheet_numbers(Sheet, Edges, Cells),
    (   \+ all_zero(Edges)
    ->  throw(cannot_hold('edge clues'))
    ;   Height =\= Width
    ->  throw(cannot_hold('a grid without square boxes'))
    ;   \+ between(2, 5, Height)
    ->  throw(cannot_hold('a side below 4 or above 25'))
    ;   Height > 3
    ->  maplist(write_cell(0'A), Cells)
    ;   maplist(write_cell(0'1), Cells)
    ),
    nl.

%!  write_cell(+One, +Height) is det.

write_cell(_, 0) :- !,
    put_char('.').
write_cell(One, Height) :-
    Code is One + Height - 1,
    put_code(Code).
