:- module(skysudoku_compare,
          [ skysudoku_compare/3,        % :Solver, +Puzzle, -Verdict
            skysudoku_compare/4,        % :Solver, +Puzzle, -Verdict, +Options
            skysudoku_counterexample/3, % :Solver, -Puzzle, -Verdict
            skysudoku_counterexample/4  % :Solver, -Puzzle, -Verdict, +Options
          ]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [member/2, selectchk/3]).
:- use_module('../../skysudoku', [skysudoku_violation/3]).
:- use_module(random).
:- use_module('../api/options').
:- use_module('../pure/errors').
:- use_module('../pure/puzzle').
:- use_module('../pure/shape').
:- use_module(answers).
:- use_module(judge).
:- use_module(samples).

/** <module> Checks a solver in this process

Load these through library(skysudoku/grade).
*/

:- meta_predicate
    skysudoku_compare(2, +, -),
    skysudoku_compare(2, +, -, +),
    skysudoku_counterexample(2, -, -),
    skysudoku_counterexample(2, -, -, +).

:- predicate_options(skysudoku_compare/4, 4, [time_limit(number), limit(nonneg)]).
:- predicate_options(skysudoku_counterexample/4, 4, [time_limit(number), limit(nonneg), seed(integer)]).

%!  skysudoku_compare(:Solver, +Puzzle, -Verdict) is det.
%!  skysudoku_compare(:Solver, +Puzzle, -Verdict, +Options) is det.
%
%   Compares the answers of call(Solver, Puzzle, Rows), in any order, with the
%   solutions of Puzzle. Verdict is one of:
%
%     - correct
%     - missing(Rows)
%       A solution that Solver does not give.
%     - wrong(Rows, Why)
%       An answer that breaks a rule, as in skysudoku_violation/3.
%     - repeated(Rows)
%     - not_ground(Rows)
%       An answer with variables: labeling may have been forgotten.
%     - raised(Error)
%     - timeout
%       Past the option time_limit(Seconds), by default 10.
%     - undecided
%       Right so far, but with more answers than the option limit(N), by
%       default 1000.

skysudoku_compare(Solver, Puzzle, Verdict) :-
    compare_as(skysudoku_compare/3, Solver, Puzzle, Verdict, []).

skysudoku_compare(Solver, Puzzle, Verdict, Options) :-
    compare_as(skysudoku_compare/4, Solver, Puzzle, Verdict, Options).

%!  compare_as(+Caller, :Solver, +Puzzle, -Verdict, +Options) is det.

compare_as(Caller, Solver, Puzzle, Verdict, Options) :-
    must_be_solver(Caller, Solver),
    must_be_puzzle(Caller, Puzzle, _),
    limit_options(Caller, Options, Limits),
    verdict(Solver, Limits, Puzzle, Found),
    Verdict = Found.

%!  must_be_solver(+Caller, @Solver) is det.

must_be_solver(Caller, Qualified) :-
    strip_module(Qualified, _, Solver),
    (   var(Solver)
    ->  raise(Caller, instantiation_error, 'the solver is unbound', [])
    ;   callable(Solver)
    ->  true
    ;   raise(Caller, type_error(callable, Solver), 'the solver is called with a puzzle and its rows', [])
    ).

%!  verdict(:Solver, +Limits, +Puzzle, -Verdict) is det.

verdict(Solver, Limits, Puzzle, Verdict) :-
    collect_answers(Solver, Puzzle, Limits, breaks_a_rule(Puzzle), Answers, End),
    judge(Puzzle, Limits, Answers, End, Verdict).

%!  breaks_a_rule(+Puzzle, +Rows) is semidet.

breaks_a_rule(Puzzle, Rows) :-
    once(skysudoku_violation(Puzzle, Rows, _)).

%!  skysudoku_counterexample(:Solver, -Puzzle, -Verdict) is semidet.
%!  skysudoku_counterexample(:Solver, -Puzzle, -Verdict, +Options) is semidet.
%
%   Solver gets Verdict on Puzzle, which is neither `correct` nor `undecided`, and
%   no clue can be dropped without mending that. Tries a hundred or so random
%   puzzles from 1x1 to 9x9, and fails if Solver gets them all right. The options
%   are those of skysudoku_compare/4, for each puzzle, and seed(Integer).

skysudoku_counterexample(Solver, Puzzle, Verdict) :-
    counterexample(skysudoku_counterexample/3, Solver, Puzzle, Verdict, []).

skysudoku_counterexample(Solver, Puzzle, Verdict, Options) :-
    counterexample(skysudoku_counterexample/4, Solver, Puzzle, Verdict, Options).

%!  counterexample(+Caller, :Solver, -Puzzle, -Verdict, +Options) is semidet.

counterexample(Caller, Solver, Puzzle, Verdict, Options) :-
    must_be_solver(Caller, Solver),
    limit_options(Caller, Options, Limits),
    option_value(Caller, Options, seed(Seed), integer, none),
    generator(Seed, Random),
    trial(Random, Tried),
    verdict(Solver, Limits, Tried, First),
    is_bad(First),
    !,
    shrink(verdict(Solver, Limits), Tried-First, Smallest),
    Puzzle-Verdict = Smallest.

%!  is_bad(+Verdict) is semidet.

is_bad(Verdict) :-
    \+ memberchk(Verdict, [correct, undecided]).

%!  trial(+Random, -Puzzle) is multi.
%
%   The 9x9 puzzles are so full that any solver can finish them.

trial(_, ss(1, Clues)) :-
    member(Clues, [[], [g(1,1,1)], [v(1,n,1), v(1,e,1), v(1,s,1), v(1,w,1)]]).
trial(Random, Puzzle) :-
    (   between(1, 100, Round),
        K = 2,
        Views is 1 + Round mod 7,
        Givens is Round mod 4
    ;   between(1, 6, Round),
        K = 3,
        Views = 18,
        Givens = 60
    ),
    some_clues(Random, K, Views, Givens, Sound),
    (   Round mod 3 =:= 0
    ->  altered(Random, Sound, Puzzle)
    ;   Puzzle = Sound
    ).
trial(Random, ss(3, [v(Visible, Dir, Index)|Givens])) :-
    between(1, 9, Visible),
    some_clues(Random, 3, 1, 60, ss(_, [v(_, Dir, Index)|Givens])).
trial(_, ss(2, [])).

%!  shrink(:Judge, +Case:pair, -Smallest:pair) is det.
%
%   With fewer clues any solver gets slow, so a new timeout does not count.

:- meta_predicate shrink(2, +, -).

shrink(Judge, Case, Smallest) :-
    Case = ss(_, Clues)-_,
    foldl(try_without(Judge), Clues, Case, Smaller),
    (   Smaller = ss(_, Clues)-_
    ->  Smallest = Smaller
    ;   shrink(Judge, Smaller, Smallest)
    ).

%!  try_without(:Judge, +Clue, +Case0, -Case) is det.

:- meta_predicate try_without(2, +, +, -).

try_without(Judge, Clue, ss(K, Clues)-Before, Case) :-
    (   selectchk(Clue, Clues, Fewer),
        call(Judge, ss(K, Fewer), After),
        is_bad(After),
        ( After == timeout -> Before == timeout ; true )
    ->  Case = ss(K, Fewer)-After
    ;   Case = ss(K, Clues)-Before
    ).
