:- module(skysudoku_cases,
          [ skysudoku_test_cases/1,     % -Puzzles
            skysudoku_test_cases/2      % -Puzzles, +Options
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(ordsets), [ord_subtract/3, ord_union/3]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../../skysudoku', [skysudoku_violation/3, skysudoku/2]).
:- use_module('../core/grid', [grid_columns/2]).
:- use_module('../engine/options').
:- use_module(drafts).
:- use_module(samples).

/** <module> Makes a suite of test cases

A program that mishandles some kind of clue is caught by a case that needs such a clue. So several drafts are made for each case, and
the best is kept: the one whose needed clues have the most features (counts, directions, rows and so on) that no earlier case of its
size has covered. Load this through library(skysudoku/grade).
*/

:- declare_options(skysudoku_test_cases/2).

%!  skysudoku_test_cases(-Puzzles:list) is det.
%!  skysudoku_test_cases(-Puzzles:list, +Options) is det.
%
%   Puzzles rise from 1x1 through 4x4 and ever harder 9x9 to one hard last case. The cases in between have one, a few or no solutions,
%   in turn. The options are count(N), by default 10, seed(Integer), and exercise(mini) for puzzles ss(latin(3), Givens).

skysudoku_test_cases(Puzzles) :-
    test_cases(skysudoku_test_cases/1, Puzzles, []).

skysudoku_test_cases(Puzzles, Options) :-
    test_cases(skysudoku_test_cases/2, Puzzles, Options).

%!  test_cases(+Caller, -Puzzles, +Options) is det.

test_cases(Caller, Puzzles, Options) :-
    own_option(Caller, Options, count(Count)),
    own_option(Caller, Options, seed(Seed)),
    refuse_rows(Caller, Options, 'a solver is given the puzzle alone'),
    own_option(Caller, Options, exercise(Exercise)),
    generator(Seed, Random),
    findall(Index, between(1, Count, Index), Indices),
    (   Exercise == mini
    ->  maplist(mini_case(Random), Indices, Found)
    ;   maplist(plan(Count), Indices, Plans),
        foldl(case(Random), Plans, Found, [], _)
    ),
    Puzzles = Found.

%!  mini_case(+Random, +Index, -Puzzle) is det.
%
%   Index decides the number of givens, and whether there are `some` solutions or `none`. Even with `none`, either the rows or the
%   columns are free of repeats.

mini_case(Random, Index, ss(latin(3), Clues)) :-
    Turn is (Index - 1) mod 10,
    nth0(Turn, [0-some, 9-some, 9-none, 1-some, 2-some, 2-none, 4-some, 3-none, 3-some, 6-none], Count-Kind),
    repeat,
    (   Kind == some
    ->  random_grid(Random, ss(latin(3), []), Rows)
    ;   maplist(shuffled(Random), [[1,2,3], [1,2,3], [1,2,3]], Lines),
        grid_columns(Lines, Across),
        some_of(Random, 1, [Lines, Across], [Rows])
    ),
    grid_clues(Rows, _, All),
    some_of(Random, Count, All, Givens),
    sort(Givens, Clues),
    ( is_solvable(ss(latin(3), Clues)) -> Kind == some ; Kind == none ),
    !.

%!  plan(+Count, +Index, -Plan) is det.
%
%   Plan (see drafts.pl) is for case Index of Count. After the 1x1, the first half are 4x4 and the rest are 9x9.

plan(Count, Index, Plan) :-
    Turn is (Index - 2) mod 3,
    nth0(Turn, [one, few, none], Kind),
    Small is (Count + 1) // 2,
    (   Index =:= 1
    ->  Plan = trivial
    ;   Index =:= Count
    ->  Plan = plan(3, hard, 12)
    ;   Index > Small
    ->  Givens is 12 + 12 // (1 + 3*(Index - Small - 1) // max(1, Count - Small - 2)),
        Plan = plan(3, Kind, Givens)
    ;   Index =:= 4
    ->  Plan = plan(2, clash, 2)
    ;   Givens is min(1, Index mod 5),
        Plan = plan(2, Kind, Givens)
    ).

%!  case(+Random, +Plan, -Puzzle, +Covered0, -Covered) is det.
%
%   A case without solutions covers no feature, because a program that wrongly fails on a clue still passes it.

case(_, trivial, ss(1, []), Covered, Covered) :- !.
case(Random, Plan, ss(K, Ordered), Covered0, Covered) :-
    Plan = plan(K, Kind, Givens),
    ( is_later(K, Givens) -> Drafts = 12 ; Drafts = 60 ),
    aggregate_all(max(Worth, Clues-Needed-New),
                  limit(Drafts, ( repeat,
                                  wanted(Random, Plan, Covered0, Wanted),
                                  draft(Random, Plan, Wanted, Clues, Needed),
                                  worth(K, Clues, Needed, Covered0, New, Worth)
                                )),
                  max(_, Best-BestNeeded-BestNew)),
    ( memberchk(Kind, [none, clash]) -> Covered = Covered0 ; ord_union(Covered0, BestNew, Covered) ),
    ordered(Kind, Best, BestNeeded, Ordered).

%!  wanted(+Random, +Plan, +Covered, -Views) is det.
%
%   Views are counts for a draft to aim for. A 9x9 gets high counts, because they are rare in random grids and keep a case within
%   reach of a student's program. Unless is_later/2 holds, it also gets a count of 9, which makes a case easy.

wanted(Random, plan(K, _, Givens), Covered, Views) :-
    Side is K*K,
    maplist(likely_new(Random, K, Side, Covered), [count, count, index, index], [First, Other, A, B]),
    ( is_later(K, Givens) -> Second = Other ; Second = 9 ),
    numlist(1, Side, Indices),
    some_of(Random, 2, Indices, [C, D]),
    some_of(Random, 4, [n, n, e, e, s, s, s, w, w], [DirA, DirB, DirC, DirD]),
    (   K =:= 2
    ->  Views = [v(First, DirA, A)]
    ;   some_of(Random, 1, [7, 8], [High]),
        Views = [v(First, DirA, A), v(Second, DirB, B), v(High, DirC, C), v(7, DirD, D)]
    ).

%!  likely_new(+Random, +K, +Side, +Covered, +Name, -Number) is det.
%
%   Picks Number from 1 to Side. It is eight times as likely if the feature Name(Number) is not yet Covered. An uncovered number is
%   only favoured, and not required, because few grids may allow it.

likely_new(Random, K, Side, Covered, Name, Number) :-
    findall(Each,
            ( between(1, Side, Each),
              Feature =.. [Name, Each],
              ( memberchk(K-Feature, Covered) -> true ; between(1, 8, _) )
            ),
            Pool),
    some_of(Random, 1, Pool, [Number]).

%!  feature(+K, +Clues, +Needed, -Feature) is nondet.
%
%   Feature is something that the puzzle tests: a trait of the Needed clues such as count(7), `tight` if two opposite counts add
%   up to more than the side, or `boxes` if ignoring the boxes gives a wrong answer.

feature(_, _, Needed, Feature) :-
    member(Clue, Needed),
    (   Clue = g(Height, Row, Column)
    ->  member(Feature, [height(Height), row(Row), column(Column)])
    ;   Clue = v(Count, Dir, Index),
        (   member(Feature, [count(Count), dir(Dir), index(Index), Count/Dir, Dir/Index])
        ;   member(v(Count, OtherDir, OtherIndex), Needed),
            OtherDir-OtherIndex \== Dir-Index,
            ( Count =:= 1 -> Feature = two_ones ; Feature = twice/Count )
        ;   opposite(Dir, Far),
            memberchk(v(Other, Far, Index), Needed),
            ( member(Feature, [opposite, Dir/Far]) ; Other =:= Count, Feature = equal_opposites )
        )
    ).
feature(K, Clues, _, tight) :-
    member(v(Near, Dir, Index), Clues),
    opposite(Dir, Opposite),
    memberchk(v(Far, Opposite, Index), Clues),
    Near + Far > K*K.
feature(K, Clues, _, boxes) :-
    Side is K*K,
    once(( limit(7, skysudoku(ss(latin(Side), Clues), Rows)), skysudoku_violation(ss(K, []), Rows, _) )).

%!  worth(+K, +Clues, +Needed, +Covered, -New, -Worth) is semidet.
%
%   New has the features of a draft that are not yet Covered, and Worth is their weighted sum. Fails if under two clues are Needed.

worth(K, Clues, Needed, Covered, New, Worth) :-
    Needed = [_, _|_],
    setof(K-Feature, feature(K, Clues, Needed, Feature), Features),
    ord_subtract(Features, Covered, New),
    aggregate_all(sum(Each),
                  ( member(_-Novel, New),
                    memberchk(Novel-Each, [count(9)-60, count(_)-20, (_/_)-1, height(_)-6, row(_)-8, column(_)-6, _-10])
                  ),
                  Worth).

%!  ordered(+Kind, +Clues, +Needed, -Ordered) is det.
%
%   Ordered is Clues, with a Needed clue first and last. If Kind is `few`, a third needed clue, if there is one, comes twice.

ordered(Kind, Clues, [First, Last|Others], Ordered) :-
    selectchk(First, Clues, Later),
    selectchk(Last, Later, Middle),
    ( Kind == few, Others = [Again|_] -> Twice = [Again] ; Twice = [] ),
    append([[First], Middle, Twice, [Last]], Ordered).
