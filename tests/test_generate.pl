:- module(test_generate, []).
:- use_module(library(plunit)).
:- use_module(library(skysudoku)).
:- use_module(library(skysudoku/rules/registry), [rule/3, rule_option/2]).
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

test(other_orders_get_other_grids, true(is_set(Grids))) :-
    findall(Rows, ( member(Option, [difficulty(easy), difficulty(medium), difficulty(hard), views(none), views(minimal), symmetry(mirror)]),
                    skysudoku_generate(latin(6), Puzzle, [Option, seed(1)]),
                    skysudoku_unique(Puzzle, Rows)
                  ),
            Grids).
test(sandwiches_need_a_given, true(sub_atom(Message, _, _, _, 'could change places'))) :-
    catch(skysudoku_generate(3, _, [edge_clue(sandwich), max_givens(0)]), error(resource_error(skysudoku_effort), context(_, Message)), true).
test(one_given_is_enough_for_sandwiches, true(Givens =< 1)) :-
    skysudoku_generate(2, ss(_, Clues), [edge_clue(sandwich), max_givens(1), seed(1)]),
    aggregate_all(count, member(g(_, _, _), Clues), Givens).

:- end_tests(generate).

place(g(_, Row, Column), Row-Column).
place(v(_, Dir, Index), Dir-Index).
place(sum(_, Dir, Index), Dir-Index).

opposite(Symmetry, Side, First-Index, Opposite) :-
    Far is Side + 1 - Index,
    (   integer(First)
    ->  Low is Side + 1 - First,
        memberchk(Symmetry-Opposite, [rotational-(Low-Far), mirror-(First-Far), diagonal-(Index-First),
                                     quarter-(Index-Low)])
    ;   memberchk(Symmetry-Images, [rotational-[n-(s-Far), s-(n-Far), w-(e-Far), e-(w-Far)],
                                    mirror-[n-(n-Far), s-(s-Far), w-(e-Index), e-(w-Index)],
                                    diagonal-[n-(w-Index), w-(n-Index), s-(e-Index), e-(s-Index)],
                                    quarter-[n-(e-Index), e-(s-Far), s-(w-Index), w-(n-Far)]]),
        memberchk(First-Opposite, Images)
    ).

meets(Puzzle, Side, Option) :-
    Puzzle = ss(_, Clues),
    convlist(place, Clues, Places),
    (   Option = difficulty(Level) -> skysudoku_difficulty(Puzzle, Level)
    ;   Option = symmetry(Symmetry) -> forall(member(Place, Places), ( opposite(Symmetry, Side, Place, To), memberchk(To, Places) ))
    ;   Option = places(Allowed) -> subset(Places, Allowed)
    ;   Option = keep(Kept) -> subset(Kept, Clues)
    ;   Option = views(none) -> forall(member(First-_, Places), integer(First))
    ;   Option = views(all) -> aggregate_all(count, ( member(Dir-_, Places), atom(Dir) ), Count), Count =:= 4*Side
    ;   Option = technique(Name) -> skysudoku_difficulty(Puzzle, _, [techniques(Pairs)]), memberchk(Name-_, Pairs)
    ;   Option = score(Low, High) -> skysudoku_difficulty(Puzzle, _, [score(Score)]), Low =< Score, Score =< High
    ;   Option = min_givens(Least) -> givens(Puzzle, Count), Count >= Least
    ;   Option = max_givens(Most) -> givens(Puzzle, Count), Count =< Most
    ;   Option = max_clues(Most) -> length(Clues, Count), Count =< Most
    ;   Option = extra_clues(Names) -> forall(member(Name, Names), needs(Puzzle, Name))
    ;   Option = edge_clue(Name) -> needs(Puzzle, Name)
    ;   memberchk(Option, [views(minimal), max_nodes(_)])
    ).

givens(ss(_, Clues), Count) :-
    aggregate_all(count, member(g(_, _, _), Clues), Count).

needs(ss(Shape, Clues), Name) :-
    findall(Clue, ( member(Clue, Clues), \+ functor(Clue, Name, _) ), Others),
    \+ is_proper(ss(Shape, Others)).

order(3, 9, [technique(Name)]) :-
    member(Name, [staircase, rising, too_many, box_line, naked_pair, hidden_pair, line, chain, contradiction]).
order(3, 9, Options) :-
    member(Options, [ [technique(fish), views(none)], [technique(xy_wing), views(none)], [technique(rule_of_45), extra_clues([cage])],
                      [score(20, 24)], [score(100, inf)], [min_givens(40), max_givens(40)],
                      [max_givens(0), max_clues(10)], [max_clues(30), difficulty(hard)], [symmetry(quarter), views(minimal)],
                      [extra_clues([cage, increasing]), difficulty(easy)], [symmetry(quarter), min_givens(20), technique(hiding)]
                    ]).
order(latin(6), 6, [max_givens(0), max_clues(5)]).
order(box(2,3), 6, [extra_clues([Name])]) :-
    member(Form, [cells, line]),
    rule(Name, Form, _),
    \+ rule_option(Name, own),
    \+ rule_option(Name, not_generated).
order(Shape, 6, [difficulty(Level), symmetry(rotational)]) :-
    member(Shape, [latin(6), box(2,3)]),
    member(Level, [easy, medium, hard, expert, extreme]).
order(3, 9, [difficulty(Level), views(none)]) :-
    member(Level, [easy, medium, hard, expert, extreme]).
order(3, 9, [difficulty(medium), views(all)]).
order(4, 16, [symmetry(mirror), views(none)]).
order(4, 16, [symmetry(mirror), max_nodes(500)]).
order(Shape, 5, Options) :-
    findall(Place, ( between(1, 5, A), ( member(Dir, [n, e, s, w]), Place = Dir-A ; between(1, 5, B), A =\= B, Place = A-B ) ), Places),
    member(Shape, [latin(5), parks(5,1), diagonals(latin(5))]),
    member(Symmetry, [[], [symmetry(mirror)], [symmetry(diagonal)]]),
    member(More, [ [places(Places)], [difficulty(easy), edge_clue(sum)], [views(minimal)],
                   [keep([g(1,1,2), v(2,w,2), increasing([3-3,3-4])]), difficulty(medium), places(Places)]
                 ]),
    append(Symmetry, More, Options).

:- begin_tests(generate_to_order).

test(meets_the_order, forall(order(Shape, Side, Options))) :-
    leaves_no_choice(skysudoku_generate(Shape, Puzzle, [seed(1)|Options])),
    assertion(is_proper(Puzzle)),
    forall(member(Option, Options), assertion(meets(Puzzle, Side, Option))).
test(cannot_be_met, [forall(member(Options, [ [difficulty(extreme)], [places([1-1])], [views(none), max_givens(0)],
                                              [views(none), keep([v(1,n,1)])], [keep([g(1,1,1)]), places([n-1])]
                                            ])),
                     throws(error(resource_error(skysudoku_effort), _))]) :-
    skysudoku_generate(latin(3), _, [max_nodes(20000)|Options]).
test(the_message_names_the_part, [forall(member(Options-Part,
        [ [difficulty(extreme)]-'difficulty(extreme)', [technique(box_line)]-'technique(box_line)', [score(50, 60)]-'score(50,60)',
          [min_givens(10)]-'min_givens(10)', [min_givens(3), max_givens(2)]-'max_givens(2)', [max_clues(1)]-'max_clues(1)',
          [technique(fish), difficulty(easy)]-'technique(fish)', [extra_clues([arrow]), min_givens(9)]-arrow, [score(2, 1)]-'score/2'
        ])), true(sub_atom(Message, _, _, _, Part))]) :-
    catch(skysudoku_generate(latin(3), _, [max_nodes(20000), seed(1)|Options]), error(resource_error(skysudoku_effort), context(_, Message)), true).
% A fifth of the effort is enough on these seeds, so all of it leaves a wide margin.
test(a_rare_level, [forall(between(31, 40, Seed)), Level == hard]) :-
    skysudoku_generate(3, Puzzle, [views(none), difficulty(hard), seed(Seed), max_nodes(600 000)]),
    skysudoku_difficulty(Puzzle, Level).
test(the_highest_levels_take_little_effort,
     [ forall(( member(Level, [expert, extreme]), between(1, 2, Seed),
                member(Options, [ [views(none)], [views(none), symmetry(rotational)], [views(minimal)], [genre(killer)], [genre(inner)] ]) )),
       Found == Level
     ]) :-
    skysudoku_generate(3, Puzzle, [difficulty(Level), seed(Seed), max_nodes(150 000)|Options]),
    skysudoku_difficulty(Puzzle, Found, [score(_)]).
test(a_minimal_extreme_puzzle_has_no_spare_clue, [forall(between(1, 3, Seed)), fail]) :-
    skysudoku_generate(3, Puzzle, [difficulty(extreme), views(minimal), seed(Seed)]),
    skysudoku_redundant(Puzzle, _).
test(no_room_for_extra_clues, throws(error(resource_error(skysudoku_effort), _))) :-
    skysudoku_generate(1, _, [extra_clues([cage]), max_nodes(30000)]).
test(it_needs_the_rule_of_its_shape,
     forall(( member(Shape-Plain, [ diagonals(latin(5))-latin(5), diagonals(2)-2, diagonals(box(2,3))-box(2,3),
                                    regions([[1,1,1,2,2], [1,1,3,2,2], [4,3,3,3,2], [4,4,3,5,5], [4,4,5,5,5]])-latin(5)
                                  ]),
              member(Options, [[], [difficulty(easy)]]),
              between(1, 4, Seed)
            ))) :-
    skysudoku_generate(Shape, ss(_, Clues), [seed(Seed)|Options]),
    assertion(\+ is_proper(ss(Plain, Clues))).
test(the_scores_of_the_levels_lie_apart, [forall(member(Shape, [latin(5), box(2,3), 3])), true(msort(Scores, Scores))]) :-
    findall(Score, ( member(Level, [easy, medium, hard]),
                     findall(Own, ( between(1, 4, Seed), skysudoku_generate(Shape, Puzzle, [difficulty(Level), seed(Seed)]),
                                    skysudoku_difficulty(Puzzle, _, [score(Own)]) ), All),
                     ( min_list(All, Score) ; max_list(All, Score) )
                   ), Scores).
test(an_easy_one_is_as_in_a_newspaper, [forall(member(Options, [[], [views(none)]])), true(( between(28, 40, Givens), Count < 70 ))]) :-
    skysudoku_generate(3, Puzzle, [difficulty(easy), seed(1)|Options]),
    givens(Puzzle, Givens),
    skysudoku_steps(Puzzle, Steps),
    length(Steps, Count).
test(bad_order, [forall(member(Option-Formal, [ keep([v(4,n,1), v(4,s,1)])-domain_error(skysudoku_solvable_clues, _),
                                                keep([g(5,1,1)])-domain_error(between(1,4), 5), keep(a)-type_error(list, a),
                                                places([x-1])-domain_error(skysudoku_direction, x), places([1])-type_error(pair, 1),
                                                places([1-5])-domain_error(between(1,4), 5), places([_-1])-instantiation_error,
                                                difficulty(any)-domain_error(oneof(_), any), symmetry(1)-type_error(atom, 1),
                                                technique(magic)-domain_error(oneof(_), magic), score(a, 1)-type_error(number, a),
                                                extra_clues([v])-domain_error(oneof(_), v), extra_clues(cage)-type_error(list, cage)
                                              ])),
                 throws(error(Formal, context(skysudoku_generate/3, _)))]) :-
    skysudoku_generate(2, _, [Option]).
test(minimize_keeps, Clues == [g(1,1,1), v(3,n,1), v(3,w,1)]) :-
    skysudoku_minimize(ss(latin(3), [g(1,1,1), g(2,1,2), v(3,n,1), v(3,w,1)]), ss(_, Clues), [keep([g(1,1,1), v(3,n,1)])]).
test(minimize_adds_what_follows, Clues == [v(3,w,1), g(2,1,2)]) :-
    skysudoku_minimize(ss(latin(3), [v(3,w,1)]), ss(_, Clues), [keep([g(2,1,2)])]).
test(minimize_changes_no_solution, throws(error(domain_error(skysudoku_implied_clue, g(2,2,1)), _))) :-
    skysudoku_minimize(ss(latin(3), [v(3,w,1)]), _, [keep([g(2,2,1)])]).

:- end_tests(generate_to_order).
