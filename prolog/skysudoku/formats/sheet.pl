:- module(skysudoku_sheet,
          [ clues_sheet/3,              % +Box, +Clues, -Sheet
            sheet_clues/2,              % +Sheet, -Clues
            numbers_puzzle/4,           % +Side, +Edges, +Cells, -Puzzle
            sheet_numbers/3,            % +Sheet, -Edges, -Cells
            outside/5,                  % +Side, ?Dir, ?Index, ?Row, ?Column
            needs_no_boxes/1            % +Sheet
          ]).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [append/2, member/2, nth1/3]).
:- use_module('../pure/grid').
:- use_module(source, [refuse/2]).

/** <module> A puzzle as it stands on paper

A sheet is sheet(Box, Rows, [North, South, West, East]), with a number in each
place and 0 for none. The edges run left to right and top to bottom. A writer
throws cannot_hold(What) for what its format has no room for.
*/

%!  clues_sheet(+Box, +Clues, -Sheet) is det.

clues_sheet(box(Height, Width), Clues, sheet(box(Height, Width), Rows, Edges)) :-
    Side is Height*Width,
    grid_of_side(Side, Rows),
    length(Edges, 4),
    maplist(of_length(Side), Edges),
    maplist(enter(Rows, Edges), Clues),
    term_variables(Rows-Edges, Empty),
    maplist(=(0), Empty).

%!  enter(+Rows, +Edges, +Clue) is det.

enter(Rows, Edges, Clue) :-
    (   place(Clue, Rows, Edges)
    ->  true
    ;   format(atom(What), '~w and another clue in one place', [Clue]),
        throw(cannot_hold(What))
    ).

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
