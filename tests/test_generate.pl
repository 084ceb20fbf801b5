:- module(test_generate, []).
:- use_module(library(plunit)).
:- use_module(library(skysudoku)).
:- use_module(support/puzzles).

/** <module> skysudoku_generate/2,3
*/

is_proper(Puzzle) :-
    findall(Rows, limit(2, skysudoku(Puzzle, Rows)), [_]).

generated(Shape, Options, Givens, Views) :-
    leaves_no_choice(skysudoku_generate(Shape, ss(Shape, Clues), Options)),
    assertion(is_proper(ss(Shape, Clues))),
    partition(subsumes_term(g(_,_,_)), Clues, Givens, Views).

small(Shape) :-
    member(Shape, [1, latin(2), 2, latin(5), box(2,3), box(4,2), 3]).

:- begin_tests(generate).

test(all_views_and_no_spare_given, forall(( small(Shape), between(1, 3, Seed) ))) :-
    generated(Shape, [seed(Seed)], Givens, Views),
    shape_side(Shape, Side),
    assertion(( length(Views, Count), Count =:= 4*Side )),
    forall(select(_, Givens, Fewer), assertion(( append(Fewer, Views, Clues), \+ is_proper(ss(Shape, Clues)) ))).
test(minimal, forall(( ( small(Shape) ; Shape = box(2,5) ), between(1, 2, Seed) ))) :-
    generated(Shape, [seed(Seed), views(minimal)], Givens, Views),
    append(Givens, Views, Clues),
    forall(select(_, Clues, Fewer), assertion(\+ is_proper(ss(Shape, Fewer)))).
test(without_givens, [forall(( small(Shape), member(Which, [all, minimal]) )), Givens == []]) :-
    generated(Shape, [seed(1), max_givens(0), views(Which)], Givens, _).
test(few_givens, true(Count =< 2)) :-
    generated(3, [seed(1), max_givens(2)], Givens, _),
    length(Givens, Count).
test(large_grid_keeps_what_it_cannot_prove, true(between(300, 1200, Count))) :-
    generated(6, [seed(1), max_nodes(4000)], Givens, _),
    length(Givens, Count).
test(a_seed_decides, true(( Again == Puzzles, is_set(Puzzles) ))) :-
    findall(List, ( between(1, 2, _), findall(P, ( between(-2, 2, Seed), skysudoku_generate(3, P, [seed(Seed)]) ), List) ),
            [Puzzles, Again]).
test(threads_change_nothing, [forall(member(Shape-Options, [4-[max_nodes(20000)], box(2,5)-[views(minimal)]])),
                              Others == [One, One]]) :-
    findall(P, ( member(Threads, [1, 2, 5]), skysudoku_generate(Shape, P, [seed(1), threads(Threads)|Options]) ),
            [One|Others]).
test(follows_set_random, true(( Again == First, Second \== First ))) :-
    set_random(seed(1)),
    skysudoku_generate(3, First),
    skysudoku_generate(3, Second),
    set_random(seed(1)),
    skysudoku_generate(3, Again).
test(canonical_shape, [forall(member(Shape-Canonical, [box(2,2)-2, box(3,1)-latin(3), box(1,3)-latin(3), latin(1)-1])),
                       Found == Canonical]) :-
    skysudoku_generate(Shape, ss(Found, _)).
test(effort_used_up, [forall(member(Shape-Options, [ 3-[max_nodes(0)], 3-[max_nodes(200), views(minimal)],
                                                     4-[max_nodes(2000), max_givens(0)], 4-[max_nodes(2000), max_givens(10)]
                                                   ])),
                      throws(error(resource_error(skysudoku_effort), context(skysudoku_generate/3, _)))]) :-
    skysudoku_generate(Shape, _, Options).

:- end_tests(generate).
