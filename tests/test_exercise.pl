:- module(test_exercise, []).
:- use_module(library(plunit)).
:- use_module(library(skysudoku)).
:- use_module(library(skysudoku/clpfd)).
:- use_module(library(skysudoku/mini)).
:- use_module('../docs/example').

/** <module> The sample runs of the two exercises
*/

sample(ss(2, [g(2,2,3), v(3,n,4), v(1,s,2), v(2,e,2), v(3,w,1), v(2,w,3)]),
       [[[2,3,4,1],[4,1,2,3],[3,2,1,4],[1,4,3,2]]]).
sample(ss(1, []), [[[1]]]).
sample(ss(2, [v(4,n,1), v(4,s,4)]), [[[1,3,2,4],[2,4,1,3],[3,1,4,2],[4,2,3,1]]]).
sample(ss(2, [v(4,n,1), g(4,1,4)]),
       [ [[1,3,2,4],[2,4,1,3],[3,1,4,2],[4,2,3,1]],
         [[1,3,2,4],[2,4,1,3],[3,2,4,1],[4,1,3,2]],
         [[1,3,2,4],[2,4,3,1],[3,1,4,2],[4,2,1,3]]
       ]).
sample(ss(2, [g(4,1,1), v(2,n,1)]), []).
sample(Puzzle, [[ [7,2,5,6,9,1,4,3,8], [9,3,1,4,2,8,7,6,5], [6,4,8,7,5,3,1,2,9],
                  [3,7,6,9,4,2,8,5,1], [5,8,4,3,1,7,2,9,6], [1,9,2,8,6,5,3,7,4],
                  [2,5,3,1,8,9,6,4,7], [4,1,7,5,3,6,9,8,2], [8,6,9,2,7,4,5,1,3]
                ]]) :-
    example_puzzle(Puzzle).

:- begin_tests(skyscraper_exercise).

test(sample_run, [forall((member(Solver, [skysudoku, skysudoku_clpfd]), sample(Puzzle, Expected))), Sorted == Expected]) :-
    findall(Rows, call(Solver, Puzzle, Rows), All),
    msort(All, Sorted).

:- end_tests(skyscraper_exercise).

:- begin_tests(mini_exercise).

test(sample_run) :-
    solve(1,2,3, 2,3,1, 3,1,2).
test(twelve_solutions, Count == 12) :-
    setof([A,B,C,D,E,F,G,H,I], solve(A,B,C, D,E,F, G,H,I), All),
    length(All, Count).
test(fixed_fields, all(Rest == [[3,3,1,3,1,2]])) :-
    Rest = [C,E,F,G,H,I],
    solve(1,2,C, 2,E,F, G,H,I).
test(check_accepts_just_the_solutions, Checked == Solved) :-
    Fields = [A,B,C,D,E,F,G,H,I],
    findall(Fields, ( maplist(between(1, 3), Fields), check(A,B,C, D,E,F, G,H,I) ), Checked),
    setof(Fields, solve(A,B,C, D,E,F, G,H,I), Solved).
test(check_rejects_other_numbers, fail) :-
    check(1,2,4, 2,4,1, 4,1,2).
test(check_needs_a_filled_grid, throws(error(instantiation_error, context(check/9, _)))) :-
    check(1,2,3, 2,_,1, 3,1,2).

:- end_tests(mini_exercise).
