:- module(skysudoku_samples,
          [ random_grid/3,              % +Random, +Puzzle, -Rows
            grid_clues/3,               % +Rows, -Views, -Givens
            near_miss/3,                % +Side, +Clue, -Other
            opposite/2,                 % ?Dir, ?Opposite
            is_solvable/1               % +Puzzle
          ]).
:- use_module(library(lists), [member/2]).
:- use_module('../../skysudoku', [skysudoku/2, skysudoku/3]).
:- use_module('../core/grid').
:- use_module(random).

/** <module> What test puzzles are made of
*/

%!  random_grid(+Random, +Puzzle, -Rows) is semidet.

random_grid(Random, Puzzle, Rows) :-
    random_below(Random, 0x7fffffff, Seed),
    once(skysudoku(Puzzle, Rows, [seed(Seed)])).

%!  grid_clues(+Rows, -Views, -Givens) is det.

grid_clues(Rows, Views, Givens) :-
    grid_views(Rows, Views),
    findall(g(Height, Row, Column), grid_cell(Rows, Row, Column, Height), Givens).

%!  near_miss(+Side, +Clue, -Other) is nondet.
%
%   Other contradicts Clue: for a count it is the count one higher or lower, and for a given an in/3 of all the other heights.

near_miss(Side, v(Visible, Dir, Index), v(Other, Dir, Index)) :-
    member(Step, [1, -1]),
    Other is Visible + Step,
    between(1, Side, Other).
near_miss(Side, g(Height, Row, Column), in(Others, Row, Column)) :-
    findall(Other, ( between(1, Side, Other), Other =\= Height ), Others).

%!  opposite(?Dir, ?Opposite) is nondet.

opposite(n, s).
opposite(e, w).
opposite(s, n).
opposite(w, e).

%!  is_solvable(+Puzzle) is semidet.

is_solvable(Puzzle) :-
    \+ \+ skysudoku(Puzzle, _).
