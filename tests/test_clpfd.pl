:- module(test_clpfd, []).
:- use_module(library(plunit)).
:- use_module(library(clpfd)).
:- use_module(library(skysudoku/clpfd)).
:- use_module(support/puzzles).

/** <module> library(skysudoku/clpfd)
*/

:- begin_tests(clpfd_model).

test(same_as_brute_force, forall(member(Shape, [1, latin(2), latin(3), 2]))) :-
    seeded(15, ( random_puzzle(Shape, Puzzle),
                 findall(Rows, skysudoku_clpfd(Puzzle, Rows), All),
                 msort(All, Sorted),
                 brute_force(Puzzle, Sorted)
               )).
test(posting_is_deterministic) :-
    leaves_no_choice(skysudoku_constraints(ss(box(2,3), [v(3,n,1), v(1,e,2), g(2,4,4)]), _)).
test(beside_other_constraints, Found == Expected) :-
    Puzzle = ss(2, [v(2,n,1)]),
    Rows = [[A|_], [_,B|_], [_,_,C|_], [_,_,_,D]],
    findall(Rows, ( skysudoku_constraints(Puzzle, Rows), all_different([A,B,C,D]), append(Rows, Cells), label(Cells) ),
            Found),
    brute_force(Puzzle, All),
    findall(Rows, ( member(Rows, All), is_set([A,B,C,D]) ), Expected).
test(no_solution_has_this_form, [forall(member(Rows, [foo, [[1]], [[a|_]|_], [[1.0|_]|_], [[5|_]|_]])), fail]) :-
    skysudoku_constraints(ss(2, []), Rows).

:- end_tests(clpfd_model).

:- begin_tests(visible_count).

test(counts, [forall(member(Heights-Expected, [[]-0, [7]-1, [1,2,3]-3, [2,1,4,3]-2, [2,2,2]-1, [-3,0,0,50]-3])),
              Count == Expected]) :-
    leaves_no_choice(visible_count(Heights, Count)).
test(stirling_numbers, Sizes == [24, 50, 35, 10, 1]) :-
    length(Heights, 5),
    Heights ins 1..5,
    all_different(Heights),
    findall(Size, ( between(1, 5, Count), aggregate_all(count, ( visible_count(Heights, Count), label(Heights) ), Size) ),
            Sizes).
test(propagates, Heights == [1,2,3]) :-
    Heights = [_,_,_],
    Heights ins 1..3,
    visible_count(Heights, 3).
test(later_binding, Count == 2) :-
    visible_count([A,B,C], Count),
    [A,B,C] = [5,9,7].
test(error, [forall(member(Heights-Count-Formal, [ _-_-instantiation_error, [1|_]-_-instantiation_error,
                                                   foo-_-type_error(list, foo), [1,a]-_-type_error(integer, a),
                                                   [1]-1.0-type_error(integer, 1.0)
                                                 ])),
             throws(error(Formal, context(visible_count/2, _)))]) :-
    visible_count(Heights, Count).

:- end_tests(visible_count).
