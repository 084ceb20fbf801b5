:- module(grading, []).
:- use_module(library(skysudoku/clpfd)).
:- use_module(library(skysudoku/grade)).
:- use_module('../support/mutants').
:- use_module(timer).

/** <module> Test cases and the cost of grading
*/

main :-
    set_prolog_flag(verbose, silent),
    aggregate_all(count, mutant(_), Mutants),
    show('Mutants', Mutants, ''),
    aggregate_all(count, ( between(1, 20, Seed), mutant(Fault), \+ is_found(Fault, Seed) ), Unfound),
    show('Searches for a counterexample that find none, over 20 seeds', Unfound, ''),
    seconds(assertion(\+ skysudoku_counterexample(skysudoku_clpfd, _, _, [seed(1)])), Search),
    show('A whole search, with the clpfd model', Search, s),
    findall(Cases-Time, ( between(1, 20, Seed), seconds(skysudoku_test_cases(Cases, [seed(Seed)]), Time) ), Timed),
    pairs_keys_values(Timed, Suites, Times),
    median(Times, Making),
    show('Make a suite, median', Making, s),
    aggregate_all(max(Missed), ( member(Cases, Suites), aggregate_all(count, ( mutant(Fault), \+ is_caught(Fault, Cases) ), Missed) ), Most),
    show('The most mutants that one of 20 suites misses', Most, ''),
    forall(between(6, 10, Index),
           ( format(atom(What), 'The clpfd model on case ~d', [Index]),
             show_median(What, ( member(Cases, Suites), nth1(Index, Cases, Case) ),
                         assertion(skysudoku_compare(skysudoku_clpfd, Case, correct, [time_limit(600)])))
           )),
    aggregate_all(min(Telling),
                  ( member(Cases, Suites), aggregate_all(count, ( between(6, 9, Index), nth1(Index, Cases, Case), is_telling(Case) ), Telling) ),
                  Fewest),
    show('The fewest of cases 6 to 9 on which the naive model takes ten times as much', Fewest, ''),
    skysudoku_test_cases(Suite, [seed(1)]),
    findall(File, ( between(1, 60, Number), program(Number, File) ), Files),
    seconds(with_output_to(string(_), skysudoku_grade(Files, Suite, Results, [readable(['.'])])), Total),
    assertion(aggregate_all(count, member(result(_, _, correct, _), Results), 600)),
    aggregate_all(sum(Seconds), member(result(_, _, _, Seconds), Results), Own),
    show('Grade sixty programs on ten cases', Total, s),
    show('Their own time, in all', Own, s).

% Loads library(clpfd), as a student's program does, but solves with the engine.
program(Number, File) :-
    format(atom(File), 'target/bench/student~d.pl', [Number]),
    module_property(skysudoku, file(Library)),
    setup_call_cleanup(open(File, write, Out),
                       format(Out, ':- use_module(library(clpfd)).~n:- use_module(~q, []).~n\c
                                    skysudoku(Puzzle, Rows) :- skysudoku:skysudoku(Puzzle, Rows).~n', [Library]),
                       close(Out)).
