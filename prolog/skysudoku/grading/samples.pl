:- module(skysudoku_samples,
          [ generator/2,                % +Seed, -Random
            some_of/4,                  % +Random, +Count, +List, -Some
            random_grid/3,              % +Random, +Puzzle, -Rows
            grid_clues/3,               % +Rows, -Views, -Givens
            near_miss/3,                % +Side, +Clue, -Other
            opposite/2,                 % ?Dir, ?Opposite
            is_solvable/1               % +Puzzle
          ]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../../skysudoku', [skysudoku/2, skysudoku/3]).
:- use_module('../core/grid').
:- reexport('../engine/dice', [roll/3, shuffled/3]).

/** <module> What test puzzles are made of

Random numbers come from the engine, and depend on a seed alone. Prolog's own generator differs between builds, and seeding it
would disturb the caller's. A generator is changed in place, and does not repeat itself on backtracking.
*/

%!  generator(+Seed, -Random) is det.
%
%   Seed is an integer, or `none` to draw one from Prolog's generator.

generator(Seed, dice(State)) :-
    ( Seed == none -> State is random(0x7fffffff) ; State = Seed ).

%!  some_of(+Random, +Count, +List, -Some) is det.
%
%   Some has Count random items of List, or all of them, shuffled, if List is shorter.

some_of(Random, Count, List, Some) :-
    shuffled(Random, List, Shuffled),
    findall(Item, limit(Count, member(Item, Shuffled)), Some).

%!  random_grid(+Random, +Puzzle, -Rows) is semidet.

random_grid(Random, Puzzle, Rows) :-
    roll(Random, 0x7fffffff, Seed),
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
