:- module(skysudoku_trials,
          [ trial/3                     % +Exercise, +Random, -Puzzle
          ]).
:- use_module('../../skysudoku', [skysudoku/2]).
:- use_module(samples).

/** <module> The puzzles that a search for a counterexample tries

A solver that fails on some kind of clue misses a solution of any puzzle that has it. But a solver that ignores a clue, or treats a
count as a bound, is caught only if some grid breaks that clue and no other. The puzzle then *needs* the clue. So each clue gets a
puzzle that needs it, filled with as many givens as possible, so that even a slow solver finishes.
*/

%!  trial(+Exercise, +Random, -Puzzle) is multi.
%
%   Backtracking gives the puzzles on the smallest grids first.

trial(mini, _, ss(latin(3), Givens)) :-
    (   Givens = []
    ;   mini_given(Given),
        Givens = [Given]
    ;   Givens = [g(_, Row, Column), g(_, Down, Across)],
        maplist(mini_given, Givens),
        Row-Column @< Down-Across
    ;   skysudoku(ss(latin(3), []), Rows),
        grid_clues(Rows, _, Givens)
    ).
trial(skyscraper, _, ss(1, Clues)) :-
    member(Clues, [[], [g(1,1,1)], [v(1,n,1), v(1,e,1), v(1,s,1), v(1,w,1)]]).
trial(skyscraper, Random, ss(K, Clues)) :-
    member(K, [2, 3]),
    (   needed(Random, K, Needed),
        needing(Random, K, Needed, Clues)
    ;   crowded(Random, K, Clues)
    ;   clashing(Random, K, Clues)
    ;   K =:= 2,
        Clues = []
    ).

%!  mini_given(?Given) is nondet.

mini_given(g(Height, Row, Column)) :-
    maplist(between(1, 3), [Row, Column, Height]).

%!  needed(+Random, +K, -Clues) is multi.
%
%   Clues are one or two clues that a puzzle is to need. On 4x4, backtracking gives every given, every count and every pair of
%   opposite counts. On 9x9 it covers count, direction and index pairwise, and likewise height, row and column. The opposite
%   counts on 9x9 leave the tallest building either one possible place or many.

needed(_, 2, Clues) :-
    between(1, 4, Number),
    between(1, 4, Index),
    (   opposite(Dir, _),
        Clues = [v(Number, Dir, Index)]
    ;   between(1, 4, Column),
        Clues = [g(Number, Index, Column)]
    ;   member(Dir-Far, [n-s, e-w]),
        Line is (Number + Index) mod 4 + 1,
        Clues = [v(Number, Dir, Line), v(Index, Far, Line)]
    ).
needed(Random, 3, Clues) :-
    shuffled(Random, [n, e, s, w], Dirs),
    roll(Random, 9, Shift),
    between(1, 9, Index),
    between(1, 9, Number),
    Turn is (Number + Index) mod 4,
    nth0(Turn, Dirs, Dir),
    Row is (Index + 3) mod 9 + 1,
    Height is (Row + Number + Shift) mod 9 + 1,
    Both = [v(Number, Dir, Index), g(Height, Row, Number)],
    (   is_solvable(ss(3, Both))
    ->  Clues = Both
    ;   member(Clue, Both),
        Clues = [Clue]
    ).
needed(Random, 3, [v(Near, Dir, Index), v(Far, Opposite, Index)]) :-
    between(1, 9, Near),
    ( Far is 10 - Near ; Near < 8, Far = 2 ),
    some_of(Random, 1, [n, e, s, w], [Dir]),
    opposite(Dir, Opposite),
    roll(Random, 9, Before),
    Index is Before + 1.

%!  needing(+Random, +K, +Needed, -Clues) is det.
%
%   Builds a puzzle that catches a solver which ignores or misreads a Needed clue. Clues is Needed, placed first or last, plus givens
%   from one of its solutions. Replacing one Needed clue by a near_miss/3 gives a variation, whose solutions such a solver may accept.
%   A given is added only if every solvable variation stays solvable. If Needed has no solution, Clues is just Needed.

needing(Random, K, Needed, Clues) :-
    (   random_grid(Random, ss(K, Needed), Rows)
    ->  Side is K*K,
        findall(ss(K, [Other|Rest]), ( select(Clue, Needed, Rest), near_miss(Side, Clue, Other) ), Misses),
        include(is_solvable, Misses, Possible),
        grid_clues(Rows, _, All),
        shuffled(Random, All, Shuffled),
        foldl(add_harmless(Needed, Possible), Shuffled, [], Givens),
        at_the_ends(Random, Needed, Givens, Clues)
    ;   Clues = Needed
    ).

%!  add_harmless(+Needed, +Misses, +Given, +Givens0, -Givens) is det.

add_harmless(Needed, Misses, Given, Givens0, Givens) :-
    (   \+ memberchk(Given, Needed),
        forall(member(ss(K, Clues), Misses), ( append(Clues, [Given|Givens0], More), is_solvable(ss(K, More)) ))
    ->  Givens = [Given|Givens0]
    ;   Givens = Givens0
    ).

%!  at_the_ends(+Random, +Outer, +Inner, -Clues) is det.
%
%   Puts each Outer clue before or after Inner, because a faulty recursion most often loses the first or the last clue.

at_the_ends(Random, Outer, Inner, Clues) :-
    shuffled(Random, [Inner|Outer], Shuffled),
    once(append(Front, [Inner|Back], Shuffled)),
    append([Front, Inner, Back], Clues).

%!  crowded(+Random, +K, -Clues) is multi.
%
%   Clues has many counts and some givens. One count may be off by one, and a count or the givens may come twice.

crowded(Random, K, Clues) :-
    memberchk(K-Rounds-Givens, [2-40-1, 3-16-60]),
    between(1, Rounds, Round),
    random_grid(Random, ss(K, []), Rows),
    grid_clues(Rows, AllViews, AllGivens),
    Side is K*K,
    roll(Random, Side, Fewer),
    Count is 4*Side - Fewer*(Round mod 3),
    some_of(Random, Count, AllViews, [View|Views]),
    some_of(Random, Givens, AllGivens, Some),
    findall(Other, near_miss(Side, View, Other), Others),
    some_of(Random, 1, Others, [Wrong]),
    Turn is Round mod 4,
    nth0(Turn, [[View], [Wrong], [View, View|Some], [Wrong, Wrong]], Outer),
    append(Views, Some, Inner),
    at_the_ends(Random, Outer, Inner, Clues).

%!  clashing(+Random, +K, -Clues) is multi.
%
%   Clues has two different clues for one place, and one of the two fits all the other clues.

clashing(Random, K, Clues) :-
    between(1, 2, _),
    random_grid(Random, ss(K, []), Rows),
    grid_clues(Rows, Views, Givens),
    member(Kind, [Views, Givens]),
    some_of(Random, 1, Kind, [Right]),
    Right =.. [Name, Number|Place],
    Other is Number mod (K*K) + 1,
    Wrong =.. [Name, Other|Place],
    Count is K**4 * 3 // 4,
    some_of(Random, Count, Givens, All),
    exclude(==(Right), All, Some),
    member(Clues, [[Right, Wrong|Some], [Wrong, Right|Some]]).
