:- module(skysudoku_violations,
          [ skysudoku_violation/3,      % +Puzzle, +Rows, -Why
            skysudoku_views/2           % +Rows, -Clues
          ]).
:- autoload(library(solution_sequences), [limit/2]).
:- autoload('../core/errors', [raise/4]).
:- autoload('../core/grid', [ grid_cell/4, grid_cells/3, grid_columns/2, grid_houses/3,
                             grid_of_side/2, grid_views/2, must_be_grid/2, must_be_heights/3
                           ]).
:- autoload('../core/shape', [shape_heights/3, shape_parks/2, shape_side/2]).
:- autoload('../rules/fold', [clue_fold/4, fold_holds/2, fold_state/3]).
:- autoload('../rules/logic', [clue_cells/3, clue_holds/3]).
:- autoload('../rules/puzzle', [must_be_puzzle/3]).
:- autoload('../rules/registry', [composite/3, rule_clue/4, rule_option/2, with_fixed_rules/1, within_rule/3]).
:- autoload('../text/words', [violation_message//1]).

/** <module> Checks a filled grid against a puzzle

This module runs each rule's Prolog definition (its fold), and does not use the engine. Load it through library(skysudoku).
*/

%!  skysudoku_violation(+Puzzle, +Rows, -Why) is nondet.
%
%   Why is one way in which Rows fails to solve Puzzle. Fails only if Rows is a solution.
%   The message skysudoku(Why) puts each of these in words:
%
%     - shape
%       Rows is not a grid of the right size. Nothing else is then reported.
%     - out_of_range(Row, Column)
%       The cell holds no height of this shape.
%     - repeated(Height, House)
%       House is row(I), column(I), box(I), diagonal(main) or diagonal(anti). Boxes are
%       in reading order, and a region is the box with its label. Height 0 stands for
%       too many parks.
%     - clue(Clue, Found)
%       Found is what the cell holds, the value that an edge clue's line really has, or the
%       list of what the cells hold. For a rule on the whole grid it is some cells that break
%       it. A composite has the heights of its cells, in the order in which it first names them.
%       A clue on several cells is skipped unless they all hold integers.
%
%   @error instantiation_error if Rows is not ground.

skysudoku_violation(Puzzle, Rows, Why) :-
    with_fixed_rules(violation(Puzzle, Rows, Why)).

:- multifile prolog:message//1.

prolog:message(skysudoku(Why)) -->
    { ground(Why) },
    violation_message(Why).

%!  violation(+Puzzle, +Rows, -Why) is nondet.

violation(Puzzle, Rows, Why) :-
    must_be_puzzle(skysudoku_violation/3, Puzzle, Shape),
    ( ground(Rows) -> true ; raise(skysudoku_violation/3, instantiation_error, 'the grid must be filled', []) ),
    shape_side(Shape, Side),
    shape_heights(Shape, Lowest, Tallest),
    (   grid_of_side(Side, Rows)
    ->  (   grid_cell(Rows, Row, Column, Cell),
            \+ is_height(Lowest-Tallest, Cell),
            Why = out_of_range(Row, Column)
        ;   repeated(Shape, Lowest-Tallest, Rows, Why)
        ;   Puzzle = ss(_, Listed),
            list_to_set(Listed, Clues),
            member(Clue, Clues),
            found(Shape, Lowest-Tallest, Rows, Clue, Found),
            Why = clue(Clue, Found)
        )
    ;   Why = shape
    ).

%!  is_height(+Heights:pair, @Cell) is semidet.

is_height(Lowest-Tallest, Cell) :-
    integer(Cell),
    between(Lowest, Tallest, Cell).

%!  repeated(+Shape, +Heights:pair, +Rows, -Why) is nondet.

repeated(Shape, Heights, Rows, repeated(Height, House)) :-
    shape_parks(Shape, Parks),
    grid_houses(Shape, Rows, Houses),
    member(House-Cells, Houses),
    include(is_height(Heights), Cells, Held),
    msort(Held, Sorted),
    clumped(Sorted, Counts),
    member(Height-Count, Counts),
    ( Height =:= 0 -> Count > Parks ; Count > 1 ).

%!  found(+Shape, +Range:pair, +Rows, +Clue, -Found) is nondet.
%
%   Rows break Clue. Cells are skipped if one of them is not an integer, or, for a user's rule or a composite, is out of range.

found(Shape, Range, Rows, Clue, Found) :-
    (   composite(Clue, _, _)
    ->  clue_cells(Shape, Clue, Cells),
        grid_cells(Rows, Cells, Found),
        maplist(is_height(Range), Found),
        \+ clue_holds(Shape, Rows, Clue)
    ;   functor(Clue, Name, _),
        within_rule(skysudoku_violation/3, Name, found_by_fold(Shape, Range, Rows, Clue, Found))
    ).

%!  found_by_fold(+Shape, +Range:pair, +Rows, +Clue, -Found) is nondet.

found_by_fold(Shape, Range, Rows, Clue, Found) :-
    rule_clue(Name, _, Where, Clue),
    clue_fold(Shape, Clue, Group, Fold),
    grid_cells(Rows, Group, Heights),
    ( Where = cell(_, _) -> true ; rule_option(Name, own) -> maplist(is_height(Range), Heights) ; maplist(integer, Heights) ),
    \+ fold_holds(Fold, Heights),
    (   Where = cell(_, _)
    ->  Heights = [Found]
    ;   Where = edge(_, _)
    ->  ( own_value(Shape, Name, Where, Heights, Value) -> Found = Value ; Found = Heights )
    ;   Where = cells(Cells)
    ->  !,
        grid_cells(Rows, Cells, Found)
    ;   Where = grid,
        Found = Group
    ).

%!  own_value(+Shape, +Name, +Where, +Heights, -Value) is semidet.
%
%   Value is the value that the clue would need for Heights. Fails if the fold can only test a value, and not compute one.

own_value(Shape, Name, Where, Heights, Value) :-
    rule_clue(Name, [Own], Where, Open),
    clue_fold(Shape, Open, _, Fold),
    (   rule_option(Name, counter)
    ->  once(( fold_holds(Fold, Heights), fold_state(Fold, Heights, _-Value) ))
    ;   catch(findall(Own, limit(2, fold_holds(Fold, Heights)), [Value]), error(_, _), fail),
        ground(Value)
    ).

%!  skysudoku_views(+Rows, -Clues:list) is det.
%
%   Clues are all the v/3 clues of the filled grid Rows, in the order north, east, south and west. The grid need not be a solution, but
%   its cells must be heights. Zeros are accepted as parks if every row and column has the same number of them, and at least one
%   building.

skysudoku_views(Rows, Clues) :-
    must_be_grid(skysudoku_views/2, Rows),
    length(Rows, Side),
    grid_columns(Rows, Columns),
    append(Rows, Columns, Lines),
    (   maplist(include(==(0)), Lines, [Parks|Others]),
        maplist(==(Parks), Others),
        Parks = [_|_],
        \+ length(Parks, Side)
    ->  must_be_heights(skysudoku_views/2, 0-Side, Rows)
    ;   must_be_heights(skysudoku_views/2, 1-Side, Rows)
    ),
    grid_views(Rows, Views),
    Clues = Views.
