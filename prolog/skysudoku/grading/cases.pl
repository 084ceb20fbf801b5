:- module(skysudoku_cases,
          [ skysudoku_test_cases/1,     % -Puzzles
            skysudoku_test_cases/2      % -Puzzles, +Options
          ]).
:- use_module(library(lists), [append/2, intersection/3, member/2, nth0/3]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../../skysudoku', [skysudoku/2, skysudoku_count/3, skysudoku_generate/3]).
:- use_module(random).
:- use_module('../api/options').
:- use_module(samples).

/** <module> Makes a suite of test cases

Load this through library(skysudoku/grade).
*/

:- predicate_options(skysudoku_test_cases/2, 2, [seed(integer), count(nonneg)]).

%!  skysudoku_test_cases(-Puzzles:list) is det.
%!  skysudoku_test_cases(-Puzzles:list, +Options) is det.
%
%   Puzzles rise from 1x1 through 4x4 and 9x9 to one hard last case. Those between
%   have one, a few or no solutions, in turn. The options are count(N), by default
%   10, and seed(Integer).

skysudoku_test_cases(Puzzles) :-
    test_cases(skysudoku_test_cases/1, Puzzles, []).

skysudoku_test_cases(Puzzles, Options) :-
    test_cases(skysudoku_test_cases/2, Puzzles, Options).

%!  test_cases(+Caller, -Puzzles, +Options) is det.

test_cases(Caller, Puzzles, Options) :-
    option_value(Caller, Options, count(Count), at_least(0), 10),
    option_value(Caller, Options, seed(Seed), integer, none),
    generator(Seed, Random),
    findall(ss(K, Sorted),
            ( between(1, Count, Index),
              plan(Count, Index, K, Kind),
              suitable_case(Random, K, Kind, Clues),
              sort(Clues, Sorted)
            ),
            Found),
    Puzzles = Found.

%!  plan(+Count, +Index, -K, -Kind) is det.

plan(Count, Index, K, Kind) :-
    (   Index =:= 1
    ->  K-Kind = 1-empty
    ;   Index =:= Count
    ->  K-Kind = 3-hard
    ;   Turn is (Index - 2) mod 3,
        nth0(Turn, [one, few, none], Kind),
        ( 2*Index =< Count + 1 -> K = 2 ; K = 3 )
    ).

%!  suitable_case(+Random, +K, +Kind, -Clues) is det.
%
%   About one try in three, or more, is suitable.

suitable_case(_, 1, empty, []) :- !.
suitable_case(Random, K, Kind, Clues) :-
    repeat,
    case(Kind, Random, K, Clues),
    skysudoku_count(ss(K, Clues), Count, [limit(7), threads(1)]),
    solutions(Kind, Least, Most),
    between(Least, Most, Count),
    (   K =:= 2,
        Kind == few
    ->  true
    ;   forall(member(Dir, [n, e, s, w]), memberchk(v(_, Dir, _), Clues))
    ),
    !.

%!  solutions(+Kind, -Least, -Most) is det.

solutions(none, 0, 0).
solutions(one, 1, 1).
solutions(few, 2, 6).
solutions(hard, 1, 1).

%!  case(+Kind, +Random, +K, -Clues) is semidet.
%
%   Before the last, a 9x9 has enough clues for a plain clpfd program.

case(one, Random, K, Clues) :-
    helping(K, Views, Givens),
    some_clues(Random, K, Views, Givens, ss(_, Clues)).
case(none, Random, K, Clues) :-
    case(one, Random, K, Sound),
    altered(Random, ss(K, Sound), ss(_, Clues)).
case(few, Random, K, Clues) :-
    case(hard, Random, K, Minimal),
    shuffle(Random, Minimal, [_|Fewer]),
    findall(Rows, limit(2, skysudoku(ss(K, Fewer), Rows)), [First, Second]),
    grid_clues(First, FirstViews, FirstGivens),
    grid_clues(Second, SecondViews, SecondGivens),
    intersection(FirstViews, SecondViews, SharedViews),
    intersection(FirstGivens, SecondGivens, SharedGivens),
    helping(K, ViewCount, GivenCount),
    some_of(Random, ViewCount, SharedViews, Views),
    some_of(Random, GivenCount, SharedGivens, Givens),
    length(Givens, GivenCount),
    append([Fewer, Views, Givens], Clues).
case(hard, Random, K, Clues) :-
    random_below(Random, 0x7fffffff, Seed),
    skysudoku_generate(K, ss(_, Clues), [views(minimal), seed(Seed)]).

%!  helping(+K, -Views, -Givens) is det.

helping(2, 7, 1).
helping(3, 30, 22).
