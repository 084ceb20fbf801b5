:- module(grading, []).
:- use_module(library(skysudoku/clpfd)).
:- use_module(library(skysudoku/grade)).
:- use_module(timer).

/** <module> Test cases and the cost of grading
*/

main :-
    aggregate_all(max(Seconds),
                  ( between(1, 20, Seed),
                    skysudoku_test_cases(Cases, [seed(Seed)]),
                    append(Easier, [_], Cases),
                    member(Case, Easier),
                    seconds(assertion(skysudoku_compare(skysudoku_clpfd, Case, correct)), Seconds)
                  ),
                  Slowest),
    show('Slowest case but the last of 20 suites, with the clpfd model', Slowest, s),
    skysudoku_test_cases(Suite, [seed(1)]),
    findall(File, ( between(1, 60, Number), program(Number, File) ), Files),
    set_prolog_flag(verbose, silent),
    seconds(with_output_to(string(_), skysudoku_grade(Files, Suite, Results)), Total),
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
