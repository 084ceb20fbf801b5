:- module(skysudoku_samples,
          [ some_clues/5,               % +Random, +K, +Views, +Givens, -Puzzle
            altered/3,                  % +Random, +Puzzle, -Altered
            grid_clues/3,               % +Rows, -Views, -Givens
            some_of/4                   % +Random, +Count, +List, -Some
          ]).
:- use_module(library(lists), [append/3, selectchk/3]).
:- use_module('../../skysudoku', [skysudoku/3]).
:- use_module(random).
:- use_module('../pure/grid').

/** <module> Random puzzles in the shapes of the exercise
*/

%!  some_clues(+Random, +K, +Views, +Givens, -Puzzle) is det.
%
%   Puzzle has this many clues of each kind, taken from a random grid.

some_clues(Random, K, ViewCount, GivenCount, ss(K, Clues)) :-
    random_below(Random, 0x7fffffff, Seed),
    once(skysudoku(ss(K, []), Rows, [seed(Seed)])),
    grid_clues(Rows, AllViews, AllGivens),
    some_of(Random, ViewCount, AllViews, Views),
    some_of(Random, GivenCount, AllGivens, Givens),
    append(Views, Givens, Clues).

%!  grid_clues(+Rows, -Views, -Givens) is det.

grid_clues(Rows, Views, Givens) :-
    grid_views(Rows, Views),
    findall(g(Height, Row, Column), grid_cell(Rows, Row, Column, Height), Givens).

%!  some_of(+Random, +Count, +List, -Some) is det.
%
%   Some is all of List if that has fewer than Count items.

some_of(Random, Count, List, Some) :-
    shuffle(Random, List, Shuffled),
    length(Prefix, Count),
    (   append(Prefix, _, Shuffled)
    ->  Some = Prefix
    ;   Some = Shuffled
    ).

%!  altered(+Random, +Puzzle, -Altered) is det.
%
%   One edge clue, of which there must be one, is off by one.

altered(Random, ss(K, Clues), ss(K, [v(Other, Dir, Index)|Rest])) :-
    shuffle(Random, Clues, Shuffled),
    selectchk(v(Visible, Dir, Index), Shuffled, Rest),
    (   Visible > 2
    ->  Other is Visible - 1
    ;   Other is Visible + 1
    ).
