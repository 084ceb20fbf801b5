:- module(test_examine, []).
:- use_module(library(plunit)).
:- use_module(library(skysudoku)).
:- use_module(support/puzzles).

/** <module> Each question about a puzzle, against its definition by enumeration
*/

:- meta_predicate for_random_puzzles(-, -, 0).

for_random_puzzles(Puzzle, All, Goal) :-
    forall(member(Shape-Rounds, [1-3, latin(3)-15, 2-25, latin(5)-10, box(3,2)-10, box(2,5)-2]),
           seeded(Rounds, ( random_puzzle(Shape, Puzzle), all_solutions(Puzzle, All), Goal ))).

is_spare(ss(Shape, Clues), Clue) :-
    select(Clue, Clues, Others),
    \+ ( skysudoku(ss(Shape, Others), Rows), \+ solves(ss(Shape, [Clue]), Rows) ).

is_conflict(ss(Shape, Clues), Conflict) :-
    subset(Conflict, Clues),
    \+ skysudoku(ss(Shape, Conflict), _),
    forall(select(_, Conflict, Fewer), skysudoku(ss(Shape, Fewer), _)).

heights_at(All, R, C, Heights) :-
    setof(H, Rows^Row^( member(Rows, All), nth1(R, Rows, Row), nth1(C, Row, H) ), Heights).

:- begin_tests(count).

test(by_enumeration) :-
    for_random_puzzles(Puzzle, All, ( length(All, Count), leaves_no_choice(skysudoku_count(Puzzle, Count)) )).
test(threads, [forall(member(Threads, [1, 2, 7])), Count == 161280]) :-
    skysudoku_count(ss(latin(5), []), Count, [threads(Threads), exact(true)]).
test(threads_on_the_corpus) :-
    forall(corpus_puzzle('9-many', _, Puzzle, count(Count)), assertion(skysudoku_count(Puzzle, Count, [threads(3)]))).
test(threads_on_a_large_grid) :-
    forall(limit(6, corpus_puzzle('16-unique', _, Puzzle, _)), assertion(skysudoku_count(Puzzle, 1, [threads(3)]))).
test(limit, [forall(member(Shape-Limit-Expected, [2-0-(0-false), 2-287-(287-false), 2-288-(288-false), 2-289-(288-true),
                                                  2-100000000000000000000-(288-true), 3-100000-(100000-false)])),
             Count-Exact == Expected]) :-
    skysudoku_count(ss(Shape, []), Count, [limit(Limit), exact(Exact), threads(2)]).
test(steadfast, fail) :-
    skysudoku_count(ss(2, []), 287).
test(interchangeable_heights, Counts == [1814400, 812851200]) :-
    once(corpus_puzzle(biased, jigd0, Jigsaw, _)),
    maplist(skysudoku_count, [Jigsaw, ss(latin(6), [])], Counts).
test(each_renaming_once, [forall(member(Puzzle, [ss(diagonals(2), []), ss(diagonals(latin(5)), [g(2,1,1)]), ss(parks(4,2), []),
                                                 ss(2, [different([1-1, 2-3, 4-2])])]))]) :-
    findall(Rows, skysudoku(Puzzle, Rows), Renamed),
    findall(Rows, skysudoku(Puzzle, Rows, [seed(1)]), Searched),
    msort(Renamed, Sorted),
    sort(Searched, Sorted),
    length(Sorted, Count),
    skysudoku_count(Puzzle, Count).
% Only counting shows that these have no solution. A search alone would not end.
test(refuted_by_counting,
     [ forall(member(Puzzle, [ ss(box(3,4), [sandwich(70,w,2)]), ss(box(3,4), [sandwich(64,n,5)]), ss(5, [sandwich(298,e,1)]),
                               ss(box(3,4), [x_sum(79,w,2)]), ss(4, [x_sum(133,w,2), x_sum(40,e,2)]),
                               ss(4, [sandwich(32,w,2), sandwich(33,e,2)]), ss(5, [sum(150,n,3), sum(151,n,3)]),
                               ss(5, [sum(188,w,2), sum(188,e,2)]), ss(parks(30,2), [v(15,w,1), v(15,e,1)]),
                               ss(4, [total(39, [1-1,2-2,3-3,4-4,5-5,6-6,7-7,8-8,9-9,10-10,11-11,12-12,13-13,14-14,15-15,16-16])]) ])),
       Count == 0
     ]) :-
    skysudoku_count(Puzzle, Count, [limit(1)]).
test(just_within_what_counting_allows,
     forall(member(Puzzle, [ ss(box(3,4), [sandwich(65,w,2), sandwich(65,e,2)]), ss(box(3,4), [x_sum(78,w,2)]),
                             ss(4, [sum(76,w,2), sum(76,e,2)]), ss(5, [sum(170,w,2), sum(170,e,2)]),
                             ss(parks(8,2), [v(4,w,1), v(3,e,1)]), ss(5, [product(1295295050649600,w,2)]),
                             ss(4, [total(40, [1-1,2-2,3-3,4-4,5-5,6-6,7-7,8-8,9-9,10-10,11-11,12-12,13-13,14-14,15-15,16-16])]) ]))) :-
    once(skysudoku(Puzzle, Rows)),
    \+ skysudoku_violation(Puzzle, Rows, _).
test(killers) :-
    forall(( member(Set, [killers, 'killers-little']), corpus_puzzle(Set, _, Puzzle, Known) ),
           assertion(( Known = solution(Rows), skysudoku_unique(Puzzle, Rows) ))),
    forall(corpus_puzzle('killers-mistyped', _, Puzzle, _), assertion(skysudoku_count(Puzzle, 0))).

:- end_tests(count).

:- begin_tests(unique_and_candidates).

test(unique) :-
    for_random_puzzles(Puzzle, All,
                       ( All = [Rows] -> skysudoku_unique(Puzzle, Rows) ; \+ skysudoku_unique(Puzzle, _) )).
test(unique_is_steadfast, fail) :-
    skysudoku_unique(ss(latin(2), []), [[1,2],[2,1]]).
test(candidates) :-
    for_random_puzzles(Puzzle, All,
                       (   skysudoku_candidates(Puzzle, Rows)
                       ->  forall(( nth1(R, Rows, Row), nth1(C, Row, Heights) ), heights_at(All, R, C, Heights)),
                           All = [Solution|_],
                           maplist(same_length, Solution, Rows)
                       ;   All == []
                       )).
test(candidates_without_enumeration, Column == [[1,2,3,4,5], [1,2,3,4,5,6], [1,2,3,4,5,6,7], [1,2,3,4,5,6,7,8]]) :-
    leaves_no_choice(skysudoku_candidates(ss(3, [v(5,n,1)]), [[A|_], [B|_], [C|_], [D|_]|_])),
    Column = [A, B, C, D].
test(threads_agree, forall(( limit(3, corpus_puzzle('16-unique', _, Puzzle, _)), member(Dropped, [0, 1]) ))) :-
    Puzzle = ss(Shape, Clues),
    partition(subsumes_term(g(_,_,_)), Clues, Givens, Views),
    length(Gone, Dropped),
    append(Gone, Kept, Givens),
    append(Kept, Views, Fewer),
    findall(Unique-Candidates,
            ( member(Threads, [1, 2, 5]),
              findall(Rows, skysudoku_unique(ss(Shape, Fewer), Rows, [threads(Threads)]), Unique),
              skysudoku_candidates(ss(Shape, Fewer), Candidates, [threads(Threads)])
            ),
            [One|Others]),
    assertion(Others == [One, One]).
test(threads_agree_on_many_solutions, Three == One) :-
    once(corpus_puzzle('12-steep', _, Puzzle, _)),
    skysudoku_candidates(Puzzle, One, [threads(1)]),
    skysudoku_candidates(Puzzle, Three, [threads(3)]).

:- end_tests(unique_and_candidates).

:- begin_tests(subsets).

test(conflict) :-
    for_random_puzzles(Puzzle, All,
                       ( skysudoku_conflict(Puzzle, Conflict) -> is_conflict(Puzzle, Conflict) ; All \== [] )).
test(conflict_in_the_corpus) :-
    forall(limit(4, corpus_puzzle('9-none', _, Puzzle, _)),
           assertion(( leaves_no_choice(skysudoku_conflict(Puzzle, Conflict)), is_conflict(Puzzle, Conflict) ))).
test(conflict_in_a_hard_puzzle, Conflict == [g(1,5,5), g(1,5,9)]) :-
    once(corpus_puzzle('25-open', _, ss(5, Clues), _)),
    exclude(subsumes_term(g(_,_,_)), Clues, Views),
    append([g(1,5,5)|Views], [g(1,5,9)], Clashing),
    skysudoku_conflict(ss(5, Clashing), Conflict).
test(redundant) :-
    for_random_puzzles(Puzzle, _,
                       ( findall(Clue, skysudoku_redundant(Puzzle, Clue), Found),
                         findall(Clue, is_spare(Puzzle, Clue), Found)
                       )).
test(a_repeated_clue_is_redundant, all(Clue == [v(2,n,1)])) :-
    skysudoku_redundant(ss(3, [v(2,n,1), g(1,5,5), v(2,n,1)]), Clue).
test(minimize) :-
    for_random_puzzles(ss(Shape, Clues), All,
                       forall(member(Options, [[], [seed(1)]]),
                              ( leaves_no_choice(skysudoku_minimize(ss(Shape, Clues), Smaller, Options)),
                                Smaller = ss(Shape, Kept),
                                subset(Kept, Clues),
                                all_solutions(Smaller, All),
                                \+ is_spare(Smaller, _)
                              ))).
test(givens_go_first, Smaller == ss(3, [v(1,n,1)])) :-
    skysudoku_minimize(ss(box(3,3), [v(1,n,1), g(9,1,1), v(1,n,1)]), Smaller).

:- end_tests(subsets).

:- begin_tests(split).

test(partitions) :-
    for_random_puzzles(Puzzle, All,
                       forall(member(N, [1, 2, 5, 40]),
                              ( leaves_no_choice(skysudoku_split(Puzzle, N, Parts)),
                                length(Parts, Count),
                                between(1, N, Count),
                                findall(Rows, ( member(Part, Parts), skysudoku(Part, Rows) ), Found),
                                msort(Found, All)
                              ))).
test(uses_its_room, true(between(92, 100, Count))) :-
    skysudoku_split(ss(3, []), 100, Parts),
    length(Parts, Count).

:- end_tests(split).

:- begin_tests(rules).

test(fails_only_on_a_solution) :-
    for_random_puzzles(ss(Shape, Clues), All,
                       ( shape_side(Shape, Side),
                         forall(( member(Rows, All) ; member(Other, [Shape, latin(Side)]), limit(10, skysudoku(ss(Other, []), Rows)) ),
                                (   memberchk(Rows, All)
                                ->  \+ skysudoku_violation(ss(Shape, Clues), Rows, _)
                                ;   skysudoku_violation(ss(Shape, Clues), Rows, _)
                                ))
                       )).
test(each_broken_rule, all(Why == [ out_of_range(3,1), out_of_range(4,4), repeated(1,row(1)), repeated(1,column(2)),
                                    repeated(1,box(1)), clue(g(2,1,1), 1), clue(v(3,w,2), 2), clue(g(3,4,4), x) ])) :-
    skysudoku_violation(ss(2, [g(2,1,1), v(3,w,2), v(3,w,2), v(1,e,4), g(3,4,4), g(4,1,4)]),
                        [[1,1,3,4], [3,4,1,2], [0,3,4,1], [4,1,2,x]], Why).
test(boxes_in_reading_order, all(House == [box(3)])) :-
    findall(Row, ( between(1, 6, R), findall(H, ( between(1, 6, C), ( memberchk(R/C, [3/1, 4/3]) -> H = 1 ; H = 0 ) ), Row) ), Rows),
    skysudoku_violation(ss(box(2,3), []), Rows, repeated(1, House)).
test(shape, [forall(member(Rows, [foo, [], [[1]], [[1,2],[2]], [[1,2],[2,1]|foo]])), all(Why == [shape])]) :-
    skysudoku_violation(ss(latin(2), []), Rows, Why).
test(in_words, [forall(member(Why-Sentence, [ shape-"This is not a list of rows of the puzzle's size",
                                              out_of_range(1,2)-"r1c2 does not hold a height of this shape",
                                              repeated(4,box(2))-"Height 4 is repeated in box 2",
                                              clue(g(2,1,3),4)-"r1c3 holds 4, but the given is 2",
                                              clue(v(3,w,2),2)-"From the west, row 2 shows 2, but the clue is 3"
                                            ])),
                Text == Sentence]) :-
    message_to_string(skysudoku(Why), Text).
test(views) :-
    for_random_puzzles(_, All, forall(limit(3, member(Rows, All)), ( views_of(Rows, Views), skysudoku_views(Rows, Views) ))).

:- end_tests(rules).
