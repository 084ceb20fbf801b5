:- module(test_options, []).
:- use_module(library(plunit)).
:- use_module(library(skysudoku)).
:- use_module(support/puzzles).

/** <module> The options of skysudoku/3
*/

first_solutions(Shape, Options, Some) :-
    findall(Rows, limit(20, skysudoku(ss(Shape, [v(2,n,1)]), Rows, Options)), Some).

:- begin_tests(seed).

test(no_options_is_skysudoku_2, Some == Plain) :-
    first_solutions(3, [], Some),
    findall(Rows, limit(20, skysudoku(ss(3, [v(2,n,1)]), Rows)), Plain).
test(repeatable, [forall((member(Shape, [3, 4]), member(Options, [[], [seed(7)]]))), Again == Some]) :-
    first_solutions(Shape, Options, Some),
    first_solutions(Shape, Options, Again).
test(each_integer_gives_another_order, [forall(member(Shape, [3, 4])), true(is_set(Orders))]) :-
    Big is 10**30,
    Bigger is Big+1,
    findall(Some, ( member(Seed, [0, 1, -1, Big, Bigger]), first_solutions(Shape, [seed(Seed)], Some) ), Orders).
test(same_solutions, forall(member(Shape, [2, box(2,3), box(2,5)]))) :-
    seeded(10, ( random_puzzle(Shape, Puzzle),
                 findall(Rows, skysudoku(Puzzle, Rows, [seed(5)]), All),
                 msort(All, Sorted),
                 all_solutions(Puzzle, Sorted)
               )).
test(spellings, [forall(member(Options, [[seed=3], [seed(3), seed(4)], [colour(red), fast, seed(3)]])), Some == Plain]) :-
    first_solutions(3, [seed(3)], Plain),
    first_solutions(3, Options, Some).

:- end_tests(seed).

:- begin_tests(statistics).

test(nothing_to_search, Nodes-Conflicts == 0-0) :-
    skysudoku(ss(1, []), _, [statistics([nodes(Nodes), conflicts(Conflicts), seconds(Seconds)])]),
    assertion(float(Seconds)).
test(they_add_up, forall(member(Set, ['9-open', '16-open']))) :-
    once(corpus_puzzle(Set, _, Puzzle, _)),
    findall(List, limit(200, skysudoku(Puzzle, _, [statistics(List)])), [First|Later]),
    last(Later, Last),
    First = [nodes(N1), conflicts(C1), seconds(S1)],
    Last = [nodes(N2), conflicts(C2), seconds(S2)],
    assertion(( 0 < N1, N1 < N2, C1 =< C2, 0 < C2, 0 < S1, S1 < S2 )).

:- end_tests(statistics).

:- begin_tests(bad_options).

test(error, [forall(member(Options-Formal,
                           [ _-instantiation_error, [_]-instantiation_error, [seed(1)|_]-instantiation_error,
                             [seed(_)]-instantiation_error, foo-type_error(list, foo),
                             [seed(a)]-type_error(integer, a), [seed(1.0)]-type_error(integer, 1.0),
                             [statistics(foo)]-type_error(list, foo),
                             [statistics([])]-domain_error(skysudoku_statistics, []),
                             [statistics([nodes(0)|_])]-domain_error(skysudoku_statistics, _)
                           ])),
             throws(error(Formal, context(skysudoku/3, _)))]) :-
    skysudoku(ss(3, []), _, Options).

:- end_tests(bad_options).
