:- module(skysudoku_comparison,
          [ skysudoku_compare/3,        % :Solver, +Puzzle, -Verdict
            skysudoku_compare/4,        % :Solver, +Puzzle, -Verdict, +Options
            skysudoku_counterexample/3, % :Solver, -Puzzle, -Verdict
            skysudoku_counterexample/4  % :Solver, -Puzzle, -Verdict, +Options
          ]).
:- use_module('../../skysudoku', [skysudoku_violation/3]).
:- use_module('../core/errors').
:- use_module('../engine/options').
:- use_module(answers).
:- use_module(exercise).
:- use_module(judge).
:- use_module(samples).
:- use_module(settings).
:- use_module(shrink).
:- use_module(trials).
:- use_module(verdicts, []).

/** <module> Checks a solver in this process

Load these through library(skysudoku/grade).
*/

:- meta_predicate
    skysudoku_compare(2, +, -),
    skysudoku_compare(2, +, -, +),
    skysudoku_counterexample(2, -, -),
    skysudoku_counterexample(2, -, -, +).

:- predicate_options(skysudoku_compare/4, 4, [time_limit(number), limit(nonneg), statistics(any), exercise(atom)]).
:- predicate_options(skysudoku_counterexample/4, 4, [time_limit(number), limit(nonneg), seed(integer), exercise(atom)]).

%!  skysudoku_compare(:Solver, +Puzzle, -Verdict) is det.
%!  skysudoku_compare(:Solver, +Puzzle, -Verdict, +Options) is det.
%
%   Compares the answers of call(Solver, Puzzle, Rows), in any order, with the solutions of Puzzle. Verdict is one of:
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
%       Solver used more CPU time than the option time_limit(Seconds) allows, by default 10.
%     - undecided
%       Right so far, but there are more answers than limit(N), by default 1000, or the search for a missing solution timed out.
%
%   The message term skysudoku(Verdict) prints as a sentence. The option statistics(-List) gives [seconds(S), inferences(N)]: what
%   Solver took, without the checks of its answers. With exercise(mini), Solver is called with the nine cells of a Mini-Sudoku, as
%   solve/9 is.

skysudoku_compare(Solver, Puzzle, Verdict) :-
    compare_as(skysudoku_compare/3, Solver, Puzzle, Verdict, []).

skysudoku_compare(Solver, Puzzle, Verdict, Options) :-
    compare_as(skysudoku_compare/4, Solver, Puzzle, Verdict, Options).

%!  compare_as(+Caller, :Solver, +Puzzle, -Verdict, +Options) is det.

compare_as(Caller, Solver, Puzzle, Verdict, Options) :-
    own_option(Caller, Options, exercise(Exercise)),
    must_be_solver(Caller, Exercise, Solver),
    must_be_case(Caller, Exercise, Puzzle),
    limit_options(Caller, Options, Limits),
    collect_answers(solution(Exercise, Solver), Puzzle, Limits, breaks_a_rule(Puzzle), Answers, End, Figures),
    judge(Puzzle, Limits, Answers, End, Found),
    ( given_option(Caller, Options, statistics(Statistics)) -> Statistics = Figures ; true ),
    Verdict = Found.

%!  solution(+Exercise, :Solver, +Puzzle, -Rows) is nondet.

solution(Exercise, Solver, Puzzle, Rows) :-
    exercise_goal(Exercise, Puzzle, Rows, Goal),
    Goal =.. [_|Arguments],
    Call =.. [call, Solver|Arguments],
    call(Call).

%!  must_be_solver(+Caller, +Exercise, @Solver) is det.
%
%   Raises an error unless Solver is defined, so that a mistyped name is not reported as a verdict on a puzzle.

must_be_solver(Caller, Exercise, Qualified) :-
    strip_module(Qualified, Module, Solver),
    exercise_predicate(Exercise, _/Added),
    (   var(Solver)
    ->  raise(Caller, instantiation_error, 'the solver is unbound', [])
    ;   \+ callable(Solver)
    ->  raise(Caller, type_error(callable, Solver), 'the solver is called with a puzzle and its rows', [])
    ;   ( compound(Solver) -> compound_name_arity(Solver, Name, Own) ; Name-Own = Solver-0 ),
        Arity is Own + Added,
        functor(Head, Name, Arity),
        \+ predicate_property(Module:Head, defined)
    ->  ( Module == user -> Predicate = Name/Arity ; Predicate = Module:Name/Arity ),
        raise(Caller, existence_error(procedure, Predicate), 'there is no such solver: is its name right, and its file loaded?', [])
    ;   true
    ).

%!  verdict(:Solver, +Limits, +Puzzle, -Verdict) is det.

verdict(Solver, Limits, Puzzle, Verdict) :-
    collect_answers(Solver, Puzzle, Limits, breaks_a_rule(Puzzle), Answers, End, _),
    judge(Puzzle, Limits, Answers, End, Verdict).

%!  breaks_a_rule(+Puzzle, +Rows) is semidet.

breaks_a_rule(Puzzle, Rows) :-
    once(skysudoku_violation(Puzzle, Rows, _)).

%!  skysudoku_counterexample(:Solver, -Puzzle, -Verdict) is semidet.
%!  skysudoku_counterexample(:Solver, -Puzzle, -Verdict, +Options) is semidet.
%
%   Solver gets Verdict on Puzzle, and Verdict is neither `correct` nor `undecided`. Puzzle is minimal: without any one clue, Solver no
%   longer goes wrong, except perhaps by a new timeout. A few hundred puzzles from 1x1 to 9x9 are tried, chosen to catch a solver that
%   ignores a given or a count. If Solver gets them all right, this prints a message and fails. The options are seed(Integer), and
%   time_limit/1, limit/1 and exercise/1 as for skysudoku_compare/4, which apply to each puzzle.

skysudoku_counterexample(Solver, Puzzle, Verdict) :-
    counterexample(skysudoku_counterexample/3, Solver, Puzzle, Verdict, []).

skysudoku_counterexample(Solver, Puzzle, Verdict, Options) :-
    counterexample(skysudoku_counterexample/4, Solver, Puzzle, Verdict, Options).

%!  counterexample(+Caller, :Solver, -Puzzle, -Verdict, +Options) is semidet.

counterexample(Caller, Named, Puzzle, Verdict, Options) :-
    own_option(Caller, Options, exercise(Exercise)),
    must_be_solver(Caller, Exercise, Named),
    Solver = solution(Exercise, Named),
    limit_options(Caller, Options, Limits),
    own_option(Caller, Options, seed(Seed)),
    generator(Seed, Random),
    Tally = tally(0, 0, 0),
    (   trial(Exercise, Random, Tried),
        verdict(Solver, Limits, Tried, First),
        count(Tally, Tried),
        is_bad(First)
    ->  shrink(verdict(Solver, Limits), Tried-First, Smallest),
        Puzzle-Verdict = Smallest
    ;   print_message(informational, skysudoku(no_counterexample(Exercise, Tally))),
        fail
    ).

%!  count(+Tally, +Puzzle) is det.

count(Tally, ss(Shape, _)) :-
    ( Shape == latin(3) -> K = 1 ; K = Shape ),
    arg(K, Tally, Before),
    After is Before + 1,
    nb_setarg(K, Tally, After).

:- multifile prolog:message//1.

prolog:message(skysudoku(no_counterexample(mini, tally(Count, _, _)))) -->
    [ 'No counterexample among ~d Mini-Sudokus: all with up to two givens, and each full grid.'-[Count] ].
prolog:message(skysudoku(no_counterexample(skyscraper, tally(Ones, Fours, Nines)))) -->
    [ 'No counterexample among ~d puzzles of 1x1, ~d of 4x4 and ~d of 9x9.'-[Ones, Fours, Nines], nl,
      'They need each count and height, from each side and in each line, and have opposite, repeated and clashing clues.', nl,
      'Larger grids were not tried, nor was speed.'
    ].
