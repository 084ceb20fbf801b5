:- module(skysudoku_rules,
          [ skysudoku_violation/3,      % +Puzzle, +Rows, -Why
            skysudoku_views/2           % +Rows, -Clues
          ]).
:- use_module(library(apply), [include/3, maplist/2]).
:- use_module(library(lists), [clumped/2, list_to_set/2, member/2, nth1/3]).
:- use_module('../pure/errors').
:- use_module('../pure/grid').
:- use_module('../pure/puzzle').

/** <module> The rules, applied to a filled grid

This shares no code with the engine, so it can check the engine's answers. Load
it through library(skysudoku).
*/

%!  skysudoku_violation(+Puzzle, +Rows, -Why) is nondet.
%
%   Why is a rule of Puzzle that Rows breaks. Fails only if Rows is a solution.
%   print_message/2 puts each of these in words:
%
%     - shape
%       Rows is no grid of the right size. Nothing else is then reported.
%     - out_of_range(Row, Column)
%       The cell is not an integer from 1 to the side.
%     - repeated(Height, House)
%       House is row(I), column(I) or box(I), with boxes in reading order.
%     - clue(Clue, Found)
%       Found is what the cell holds, or how many buildings are really seen. A
%       line with something other than integers in it is not counted.
%
%   @error instantiation_error if Rows is not ground.

skysudoku_violation(Puzzle, Rows, Why) :-
    must_be_puzzle(skysudoku_violation/3, Puzzle, box(Height, Width)),
    must_be_filled(skysudoku_violation/3, Rows),
    Side is Height*Width,
    (   grid_of_side(Side, Rows)
    ->  grid_columns(Rows, Columns),
        (   grid_cell(Rows, Row, Column, Cell),
            \+ is_height(Side, Cell),
            Why = out_of_range(Row, Column)
        ;   grid_boxes(box(Height, Width), Rows, Boxes),
            repeated(Side, [row-Rows, column-Columns, box-Boxes], Why)
        ;   broken_clue(Puzzle, Rows, Columns, Why)
        )
    ;   Why = shape
    ).

%!  must_be_filled(+Caller, @Rows) is det.

must_be_filled(Caller, Rows) :-
    (   ground(Rows)
    ->  true
    ;   raise(Caller, instantiation_error, 'the grid must be filled', [])
    ).

%!  is_height(+Side, @Cell) is semidet.

is_height(Side, Cell) :-
    integer(Cell),
    between(1, Side, Cell).

%!  repeated(+Side, +HousesByKind, -Why) is nondet.

repeated(Side, HousesByKind, repeated(Height, House)) :-
    member(Kind-Houses, HousesByKind),
    nth1(Index, Houses, Cells),
    include(is_height(Side), Cells, Heights),
    msort(Heights, Sorted),
    clumped(Sorted, Counts),
    member(Height-Count, Counts),
    Count > 1,
    House =.. [Kind, Index].

%!  broken_clue(+Puzzle, +Rows, +Columns, -Why) is nondet.

broken_clue(ss(_, Listed), Rows, Columns, clue(Clue, Found)) :-
    list_to_set(Listed, Clues),
    member(Clue, Clues),
    (   Clue = g(Wanted, Row, Column)
    ->  grid_cell(Rows, Row, Column, Found)
    ;   Clue = v(Wanted, Dir, Index),
        grid_view(Rows, Columns, Dir, Index, Line),
        maplist(integer, Line),
        line_visible(Line, Found)
    ),
    Found \== Wanted.

%!  skysudoku_views(+Rows, -Clues:list) is det.
%
%   Clues are all the v/3 clues of the filled grid Rows: north, east, south and
%   west. The grid need not be a solution, but its cells must be heights.

skysudoku_views(Rows, Clues) :-
    must_be_grid(skysudoku_views/2, Rows),
    grid_views(Rows, Views),
    Clues = Views.

:- multifile prolog:message//1.

prolog:message(Why) -->
    { ground(Why) },
    violation(Why).

%!  violation(+Why)// is semidet.

violation(shape) -->
    [ 'This is not a list of rows of the puzzle''s size' ].
violation(out_of_range(Row, Column)) -->
    { maplist(integer, [Row, Column]) },
    [ 'Row ~d, column ~d does not hold a height from 1 to the side'-[Row, Column] ].
violation(repeated(Height, House)) -->
    { compound(House),
      compound_name_arguments(House, Kind, [Index]),
      memberchk(Kind, [row, column, box])
    },
    [ 'Height ~w is repeated in ~w ~w'-[Height, Kind, Index] ].
violation(clue(g(Height, Row, Column), Found)) -->
    [ 'Row ~w, column ~w holds ~p, but the given is ~w'-[Row, Column, Found, Height] ].
violation(clue(v(Visible, Dir, Index), Found)) -->
    { memberchk(Dir-Edge-Line, [n-north-column, e-east-row, s-south-column, w-west-row]) },
    [ 'From the ~w, ~w ~w shows ~w, but the clue is ~w'-[Edge, Line, Index, Found, Visible] ].
