:- module(test_composites, []).
:- use_module(library(plunit)).
:- use_module(library(time)).
:- use_module(library(skysudoku)).
:- use_module(library(skysudoku/clpfd)).
:- use_module(support/meanings).
:- use_module(support/puzzles).

/** <module> not/1, any/1 and all/1, tables and automata, and folds that ask about their clue

test_rules.pl takes each of these through every predicate. This file has their limits, errors and words.
*/

nested(0, Clue, Clue) :- !.
nested(Depth, Clue, not(Inner)) :-
    Less is Depth - 1,
    nested(Less, Clue, Inner).

endless(not, Clue) :- Clue = not(Clue).
endless(all, Clue) :- Clue = all([Clue, Clue]).

% Each level names the one below it twice, so the term is small, but stands for 2^Depth clues.
doubled(0, g(1,1,1)) :- !.
doubled(Depth, all([Inner, Inner])) :-
    Less is Depth - 1,
    doubled(Less, Inner).

wanted(Heights, _, Sorted) :- msort(Heights, Sorted).
tick_off(Height, Missing, Fewer) :- ( selectchk(Height, Missing, Fewer) -> true ; Fewer = Missing ).
has_all([], _).

% Each cell's height is the number of its column plus the side of its grid's boxes.
columns(Cells, Shape, _, Wanted) :- findall(Height, ( member(_-Column, Cells), Height is Column + Shape ), Wanted).
next(Height, [Height|Others], Others).

printed(Clues, Notes) :-
    with_output_to(string(Text), skysudoku_print(ss(2, Clues))),
    split_string(Text, "\n", "", Lines),
    findall(Note, ( member(Line, Lines), string_concat("Also: ", Note, Line) ), Notes).

:- begin_tests(composites).

test(any_prunes_what_no_part_allows, Left == [1,2,4]) :-
    skysudoku_steps(ss(2, [any([in([1,2],1,1), all([g(4,1,1), g(1,2,2)])])]), _, [left([[Left|_]|_])]).
test(a_rule_on_the_whole_grid, [forall(member(Clue, [not(anti_knight), any([anti_knight, not(disjoint_groups)]), not(any([anti_king, v(2,n,1)]))])),
                                Counts == [Count, Count]]) :-
    all_solutions(ss(2, [g(1,1,1), g(2,1,2)]), All),
    aggregate_all(count, ( member(Rows, All), holds(box(2,2), Rows, Clue) ), Count),
    findall(Own, ( member(Solve, [skysudoku, skysudoku_clpfd]), aggregate_all(count, call(Solve, ss(2, [g(1,1,1), g(2,1,2), Clue]), _), Own) ), Counts).
test(on_large_grids, forall(member(Shape, [box(3,4), box(5,5)]))) :-
    Clues = [ not(v(1,w,1)), any([v(6,w,1), sum(40,n,3)]), not(any([cage(5,[1-1,1-2]), total(9,[1-1,2-2]), different([5-1,6-7,9-9])])),
              room(3,e,4), pill(2,[7-1,7-2,8-2,8-3]), region_sum([3-3,3-4,3-5,3-6,3-7]), quad([7,7],[5-4,5-5,6-4,6-6])
            ],
    once(skysudoku(ss(Shape, Clues), Rows)),
    maplist(holds(Shape, Rows), Clues).
test(the_deepest, Count == 72) :-
    nested(32, g(1,1,1), Clue),
    forall(between(1, 2, _), skysudoku_count(ss(2, [Clue]), 72)),
    aggregate_all(count, skysudoku_clpfd(ss(2, [Clue]), _), Count).
test(too_deep, [forall(( member(Nest, [nested(33, g(1,1,1)), endless(not), endless(all)]), member(Solve, [skysudoku, skysudoku_clpfd]) )),
                throws(error(representation_error(max_skysudoku_depth), context(Solve/2, _)))]) :-
    call(Nest, Clue),
    call(Solve, ss(2, [Clue]), _).
test(a_huge_one_can_be_interrupted, Error == time_limit_exceeded) :-
    once(skysudoku(ss(2, [all([g(1,1,1)])]), _)),
    doubled(31, Clue),
    catch(call_with_time_limit(0.1, skysudoku(ss(2, [Clue]), _)), Error, true).
test(malformed, [forall(( member(Clue-Formal,
        [ not(_)-instantiation_error, any([g(1,1,1)|_])-instantiation_error, all(a)-type_error(list, a), not([g(1,1,1)])-domain_error(skysudoku_clue, _),
          any([g(5,1,1)])-domain_error(between(1,4), 5), not(v(1,x,1))-domain_error(skysudoku_direction, x),
          table([[1,2],[1]], [1-1,1-2])-domain_error(skysudoku_value, _), table([[1,5]], [1-1,1-2])-domain_error(between(1,4), 5),
          automaton([start(a)], [1-1])-domain_error(skysudoku_value, _), automaton([arc(a,x,b)], [1-1])-domain_error(skysudoku_value, _),
          pill(0, [1-1])-domain_error(skysudoku_value, 0), pill(5, [1-1])-domain_error(skysudoku_value, 5), quad(1, [1-1])-type_error(list, 1)
        ]), member(Solve, [skysudoku, skysudoku_clpfd]) )), throws(error(Formal, context(Solve/2, _)))]) :-
    call(Solve, ss(2, [Clue]), _).
test(the_names_are_taken, [forall(member(Name, [not, any, all])), throws(error(permission_error(modify, skysudoku_rule, Name), _))]) :-
    skysudoku_rule(Name, line(wanted([]), next, ==([]))).
test(in_words, [forall(member(Clue-Note,
        [ not(v(2,w,1))-"It is false that (from the west, row 1 shows 2)", not(ratio(2,[1-1,2-2]))-"r1c1 and r2c2 are not as 1 to 2",
          any([g(1,1,1), all([g(2,1,2), not(g(3,2,2))])])-"(r1c1 is 1) or ((r1c2 is 2) and (it is false that (r2c2 is 3)))",
          quad([1,2,2],[1-1,1-3,3-1])-"r1c1, r1c3, r3c1 include 1, 2 and 2", table([[1,2],[3,4]],[1-1,3-3])-"r1c1, r3c3 hold 1-2 or 3-4"
        ])), Notes == [Note]]) :-
    printed([Clue], Notes).
test(all_dots_are_given, Notes == ["Neighbours without a dot between them do not differ by 1", "r1c1 and r3c3 do not differ by 1"]) :-
    findall(not(any([difference(1, Pair)])),
            ( maplist(between(1, 4), [R, C, S, D]), abs(S - R) + abs(D - C) =:= 1, S + D < R + C, Pair = [R-C, S-D], Pair \== [1-2, 1-1] ), Denials),
    printed([difference(1,[1-1,1-2]), not(difference(1,[1-1,3-3]))|Denials], [_|Found]),
    msort(Found, Notes).
test(a_fold_asks_for_its_value, Counts == [Count, Count]) :-
    skysudoku_rule(includes, cells(wanted(Heights), tick_off, has_all), [asks([value(Heights)])]),
    findall(Row-Row, between(1, 16, Row), Cells),
    once(skysudoku(ss(4, [includes([3,3,9,16], Cells)]), Rows)),
    assertion(holds(_, Rows, quad([3,3,9,16], Cells))),
    Puzzle = ss(2, [not(includes([1,1], [1-1,2-3])), includes([2], [1-1,1-2])]),
    all_solutions(ss(2, []), All),
    aggregate_all(count, ( member(Grid, All), holds(_, Grid, all([not(quad([1,1], [1-1,2-3])), quad([2], [1-1,1-2])])) ), Count),
    findall(Own, ( member(Solve, [skysudoku, skysudoku_clpfd]), aggregate_all(count, call(Solve, Puzzle, _), Own) ), Counts).
test(a_fold_asks_for_its_cells_and_shape, all(Heights == [3-4])) :-
    skysudoku_rule(numbered, line(columns(Cells, Shape), next, ==([])), [asks([cells(Cells), shape(Shape)])]),
    skysudoku_candidates(ss(box(2,2), [numbered([1-1]), numbered([3-2])]), [[[First]|_], _, [_, [Second]|_], _]),
    Heights = First-Second.
test(a_bad_question, [forall(member(Asks, [[value(_)], [side(_)], [cells(a)], [{true}], [_]])),
                      throws(error(domain_error(skysudoku_rule_option, asks(_)), _))]) :-
    skysudoku_rule(numbered, line(wanted([]), next, ==([])), [asks(Asks)]).

:- end_tests(composites).
