:- module(skysudoku_sheet,
          [ plain_sheet/3,              % +Shape, +Clues, -Sheet
            one_to_a_place/1,           % +Clues
            is_plain/1,                 % +Clue
            must_be_portable/1,         % +Clues
            parity_heights/3,           % +Tallest, ?Parity, ?Heights
            sheet_clues/2,              % +Sheet, -Clues
            numbers_puzzle/4,           % +Side, +Edges, +Cells, -Puzzle
            sheet_numbers/3,            % +Sheet, -Edges, -Cells
            outside/5,                  % +Side, ?Dir, ?Index, ?Row, ?Column
            needs_no_boxes/1            % +Sheet
          ]).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [append/2, member/2, nextto/3, nth1/3]).
:- use_module('../pure/grid').
:- use_module('../pure/shape').
:- use_module(source, [refuse/2]).

/** <module> A puzzle as it stands on paper

A sheet is sheet(Box, Rows, [North, South, West, East]), with a number in each
place and 0 for none. The edges run left to right and top to bottom. A writer
throws cannot_hold(What) for what its format has no room for.
*/

%!  plain_sheet(+Shape, +Clues, -Sheet) is det.

plain_sheet(Shape, Clues, sheet(Box, Rows, Edges)) :-
    (   \+ shape_box(Shape, _)
    ->  functor(Shape, Kind, _),
        throw(cannot_hold(Kind))
    ;   member(Clue, Clues),
        \+ is_plain(Clue)
    ->  throw(cannot_hold(Clue))
    ;   one_to_a_place(Clues)
    ),
    shape_box(Shape, Box),
    shape_side(Shape, Side),
    grid_of_side(Side, Rows),
    length(Edges, 4),
    maplist(of_length(Side), Edges),
    maplist(enter(Rows, Edges), Clues),
    term_variables(Rows-Edges, Empty),
    maplist(=(0), Empty).

%!  is_plain(+Clue) is semidet.

is_plain(g(_, _, _)).
is_plain(v(_, _, _)).

%!  one_to_a_place(+Clues) is det.
%
%   No two different clues stand in one cell, or at one place on the edge.

one_to_a_place(Clues) :-
    findall(A/B-Clue, ( member(Clue, Clues), Clue =.. [_, _, A, B] ), Placed),
    sort(Placed, Sorted),
    (   nextto(Place-_, Place-Second, Sorted)
    ->  format(atom(What), '~w and another clue in one place', [Second]),
        throw(cannot_hold(What))
    ;   true
    ).

%!  must_be_portable(+Clues) is det.
%
%   For the formats of other programs that have variants. They have no sums, no clue on
%   no cell, no thermometer of one cell, and take a total of 0 for none.

must_be_portable(Clues) :-
    (   member(Clue, Clues),
        memberchk(Clue, [sum(_, _, _), in([], _, _), increasing([]), increasing([_]), cage(_, []), cage(0, _)])
    ->  throw(cannot_hold(Clue))
    ;   one_to_a_place(Clues)
    ).

%!  parity_heights(+Tallest, ?Parity, ?Heights:list) is nondet.

parity_heights(Tallest, Parity, Heights) :-
    member(Parity-Rest, [odd-1, even-0]),
    findall(Height, ( between(1, Tallest, Height), Height mod 2 =:= Rest ), Heights).

%!  enter(+Rows, +Edges, +Clue) is det.

enter(Rows, Edges, Clue) :-
    once(place(Clue, Rows, Edges)).

%!  place(?Clue, ?Rows, ?Edges) is nondet.

place(g(Height, Row, Column), Rows, _) :-
    grid_cell(Rows, Row, Column, Height).
place(v(Visible, Dir, Index), _, [North, South, West, East]) :-
    member(Dir-Edge, [n-North, s-South, w-West, e-East]),
    nth1(Index, Edge, Visible).

%!  sheet_clues(+Sheet, -Clues) is det.
%
%   Clues are in the standard order of terms.

sheet_clues(sheet(_, Rows, Edges), Clues) :-
    findall(Clue, ( place(Clue, Rows, Edges), \+ arg(1, Clue, 0) ), Found),
    sort(Found, Clues).

%!  numbers_puzzle(+Side, +Edges, +Cells, -Puzzle) is det.
%
%   Puzzle has no boxes. Edges and Cells are flat lists, and either may be empty.

numbers_puzzle(Side, EdgeNumbers, Cells, ss(latin(Side), Clues)) :-
    counted(EdgeNumbers, 4*Side, 'edge clues'),
    counted(Cells, Side*Side, cells),
    runs(Side, EdgeNumbers, Edges),
    runs(Side, Cells, Rows),
    sheet_clues(sheet(_, Rows, Edges), Clues).

%!  counted(+Numbers, +Expected, +What) is det.

counted(Numbers, Expected, What) :-
    length(Numbers, Count),
    (   ( Count =:= 0 ; Count =:= Expected )
    ->  true
    ;   Wanted is Expected,
        refuse('there are places for ~d ~w instead of ~d', [Count, What, Wanted])
    ).

%!  sheet_numbers(+Sheet, -Edges, -Cells) is det.

sheet_numbers(sheet(_, Rows, Edges), EdgeNumbers, Cells) :-
    append(Edges, EdgeNumbers),
    append(Rows, Cells).

%!  outside(+Side, ?Dir, ?Index, ?Row, ?Column) is semidet.
%
%   An edge clue stands in row or column 0, or one beyond the last.

outside(Side, Dir, Index, Row, Column) :-
    Beyond is Side + 1,
    memberchk(Dir-Row-Column, [n-0-Index, s-Beyond-Index, w-Index-0, e-Index-Beyond]).

%!  needs_no_boxes(+Sheet) is det.

needs_no_boxes(sheet(Box, _, _)) :-
    (   Box = box(1, _)
    ->  true
    ;   throw(cannot_hold(boxes))
    ).
