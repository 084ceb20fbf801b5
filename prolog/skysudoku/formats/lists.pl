:- module(skysudoku_lists,
          [ read_list/4,                % +Order, +Lines, +First, -Puzzle
            write_list/2                % +Order, +Sheet
          ]).
:- use_module(library(apply), [exclude/3, maplist/3]).
:- use_module(library(lists), [append/2, reverse/2]).
:- use_module('../pure/grid', [runs/3]).
:- use_module(numbers).
:- use_module(sheet).
:- use_module(source).

/** <module> The formats `clockwise` and `nswe`: bare lists of edge clues
*/

%!  read_list(+Order, +Lines, +First, -Puzzle) is det.
%
%   A list is on one line, unless it is in brackets. In `nswe`, a second quoted
%   string holds the cells.

read_list(Order, Lines, First, Puzzle) :-
    bracketed(Lines, First, 0, Parts),
    atomic_list_concat(Parts, ' ', Text),
    (   Order == nswe,
        split_string(Text, "\"", " \t", ["", Clues, "", Givens, ""])
    ->  numbers(Givens, Cells)
    ;   Clues = Text,
        Cells = []
    ),
    numbers(Clues, Numbers),
    length(Numbers, Count),
    (   Count mod 4 =:= 0
    ->  Side is Count // 4,
        readable_side(Side)
    ;   refuse('~d numbers do not make four edges', [Count])
    ),
    runs(Side, Numbers, Listed),
    in_order(Order, Edges, Listed),
    append(Edges, EdgeNumbers),
    numbers_puzzle(Side, EdgeNumbers, Cells, Puzzle).

%!  bracketed(+Lines, +Line, +Depth, -Parts) is det.

bracketed(Lines, Line, Depth0, [Line|Parts]) :-
    split_string(Line, "[(", "", Opened),
    split_string(Line, "])", "", Closed),
    length(Opened, Opens),
    length(Closed, Closes),
    Depth is Depth0 + Opens - Closes,
    (   Depth =< 0
    ->  Parts = []
    ;   next_line(Lines, Next)
    ->  bracketed(Lines, Next, Depth, Parts)
    ;   refuse('a bracket is not closed', [])
    ).

%!  numbers(+Text, -Numbers) is det.

numbers(Text, Numbers) :-
    split_string(Text, " \t,;[]()\"'", "", Fields),
    exclude(==(""), Fields, Words),
    maplist(word_number, Words, Numbers).

%!  word_number(+Word, -Number) is det.

word_number(Word, Number) :-
    (   memberchk(Word, [".", "-", "_"])
    ->  Number = 0
    ;   string_length(Word, Length),
        Length < 9,
        split_string(Word, "", "0123456789", [""])
    ->  number_string(Number, Word)
    ;   refuse('"~w" is neither a number nor a blank', [Word])
    ).

%!  in_order(+Order, ?Edges, ?Listed) is det.

in_order(nswe, Edges, Edges).
in_order(clockwise, [North, South, West, East], [North, East, Leftwards, Upwards]) :-
    once(reverse(South, Leftwards)),
    once(reverse(West, Upwards)).

%!  write_list(+Order, +Sheet) is det.

write_list(Order, Sheet) :-
    needs_no_boxes(Sheet),
    Sheet = sheet(_, Rows, Edges),
    in_order(Order, Edges, Listed),
    append(Listed, Numbers),
    append(Rows, Cells),
    maplist(spaced, [Numbers, Cells], [Clues, Givens]),
    (   all_zero(Cells)
    ->  ( Order == nswe -> format('"~w"~n', [Clues]) ; format('~w~n', [Numbers]) )
    ;   Order == nswe
    ->  format('"~w" "~w"~n', [Clues, Givens])
    ;   throw(cannot_hold(givens))
    ).

%!  spaced(+Numbers, -Text) is det.

spaced(Numbers, Text) :-
    atomic_list_concat(Numbers, ' ', Text).
