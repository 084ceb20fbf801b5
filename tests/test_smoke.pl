:- module(test_smoke, []).
:- use_module(library(plunit)).
:- use_module(library(clpfd)).
:- use_module(library(skysudoku)).
:- use_module(support/puzzles).

/** <module> What an installed pack is checked with: each part of the engine works on this machine
*/

:- begin_tests(smoke).

test(each_kernel, forall(member(Set, ['9-magazine', '12-unique', '25-open', killers]))) :-
    once(corpus_puzzle(Set, _, Puzzle, _)),
    once(skysudoku(Puzzle, Rows)),
    \+ skysudoku_violation(Puzzle, Rows, _).
test(threads, Count == 161280) :-
    skysudoku_count(ss(latin(5), []), Count, [threads(2)]).
test(a_constraint_of_the_caller, Count == 144) :-
    A #< B,
    skysudoku_count(ss(2, []), Count, [rows([[A, B|_]|_])]).
test(generated_and_read_back, Read == Puzzle) :-
    skysudoku_generate(latin(5), Puzzle, [difficulty(easy), seed(1)]),
    with_output_to(string(Link), skysudoku_write(current_output, Puzzle, [format(fpuzzles)])),
    once(skysudoku_read(text(Link), Read)).

:- end_tests(smoke).
