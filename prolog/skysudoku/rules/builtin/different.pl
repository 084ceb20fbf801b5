:- module(skysudoku_rules_different, []).
:- use_module('../registry').

/** <module> Rules that make more cells differ than the houses do

The option `distinct` states the whole rule, so the fold accepts any heights.
*/

:- built_in_rule(different, line(start, step, nonvar),
                 [ distinct, native(different),
                   drawn(long_diagonal, "No height is repeated along a thin blue diagonal."), drawn(shade, "No height is repeated in a shaded region."),
                   drawn(cage, "No height is repeated in a dashed cage without a number."), says([cells(", "), " differ"]),
                   iss(long_diagonal('Diagonal')), iss(cells('AllDifferent')),
                   fpuzzles(long_diagonal), fpuzzles(region(extraregion)), fpuzzles(cells(killercage))
                 ]).

:- built_in_rule(anti_knight, grid(start, step, nonvar),
                 [ distinct, native(different), groups(moves([1-2, 2-1, 1-(-2), 2-(-1)])),
                   says(["cells that are a knight's move apart differ"]),
                   iss(flag('AntiKnight')), fpuzzles(flag(antiknight))
                 ]).

:- built_in_rule(anti_king, grid(start, step, nonvar),
                 [ distinct, native(different), groups(moves([0-1, 1-0, 1-1, 1-(-1)])),
                   says(["cells that are a king's move apart differ"]),
                   iss(flag('AntiKing')), fpuzzles(flag(antiking))
                 ]).

:- built_in_rule(disjoint_groups, grid(start, step, nonvar),
                 [ distinct, native(different), groups(same_place),
                   says(["cells at the same place in their boxes, in reading order, differ"]),
                   iss(box_flag('DisjointSets')), fpuzzles(flag(disjointgroups))
                 ]).

%!  start(+Tallest, -State) is det.
%!  step(+Height, +State0, -State) is det.

start(_, any).

step(_, any, any).

%!  moves(+Steps:list(pair), +Shape, -Pair:list) is nondet.

moves(Steps, Shape, [Row-Column, Lower-Later]) :-
    shape_side(Shape, Side),
    between(1, Side, Row),
    between(1, Side, Column),
    member(Down-Right, Steps),
    Lower is Row + Down,
    Later is Column + Right,
    Lower =< Side,
    between(1, Side, Later).

%!  same_place(+Shape, -Cells) is nondet.
%
%   Cells are the Nth cell of every box, for each N in turn. The cells of a box or region are counted in reading order.

same_place(Shape, Cells) :-
    box_labels(Shape, Labels),
    findall(Box, setof(Row-Column, grid_cell(Labels, Row, Column, _Label), Box), Boxes),
    shape_side(Shape, Side),
    between(1, Side, Place),
    findall(Cell, ( member(Box, Boxes), nth1(Place, Box, Cell) ), Cells).
