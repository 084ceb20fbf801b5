:- module(test_own_rules, []).
:- use_module(library(plunit)).
:- use_module(library(sgml)).
:- use_module(library(time)).
:- use_module(library(skysudoku)).
:- use_module(library(skysudoku/clpfd)).
:- use_module(support/puzzles).

/** <module> skysudoku_rule/3
*/

start(_, 0-0).
step(Height, Top-Rise, Next) :- ( Height > Top -> Own is Height - Top, Next = Height-Own ; Next = Top-Rise ).
result(_-Rise, Rise).

none(_, 0).
odds(Height, Count, More) :- More is Count + Height mod 2.
at_least(Count, Least) :- Count >= Least.
is_even(Count) :- Count mod 2 =:= 0.
some(Height, Total, More) :- ( More = Total ; More is Total + Height ).

add(Height, Total, More) :- More is Total + Height.
hundred(_, 100).
less_hundred(State, Total) :- Total is State - 100.

gather(Height, Heights, [Height|Heights]).
forgets(_, _, _).
loops(Height, State, Next) :- loops(Height, State, Next).
raises(Height, _, Next) :- Next is Height/0.

:- dynamic limit/1.
below_limit(Height, State, State) :- limit(Limit), Height < Limit.

define_all :-
    skysudoku_rule(last_step, edge(start, step, result), [words("The rise to the <tallest> building")]),
    skysudoku_rule(odds, cells(none, odds, at_least)),
    skysudoku_rule(part, cells(none, some, =)),
    skysudoku_rule(even, line(none, odds, is_even)).

% Of the first row.
meant(last_step(Rise, w, 1), Row) :- append(Front, [4|_], Row), max_list([0|Front], Top), Rise =:= 4 - Top.
meant(odds(Least, _), [A, B|_]) :- A mod 2 + B mod 2 >= Least.
meant(part(Total, _), [A, B|_]) :- Both is A + B, memberchk(Total, [0, A, B, Both]).
meant(even(_), [A, B|_]) :- (A + B) mod 2 =:= 0.

:- begin_tests(own_rules, [setup(define_all)]).

test(meaning, forall(member(Clue, [last_step(1,w,1), last_step(4,w,1), last_step(7,w,1), odds(1,[1-1,1-2]), part(4,[1-1,1-2]), even([1-1,1-2])]))) :-
    all_solutions(ss(2, []), All),
    include([[Top|_]]>>meant(Clue, Top), All, Expected),
    all_solutions(ss(2, [Clue]), Expected),
    findall(Rows, skysudoku_clpfd(ss(2, [Clue]), Rows), Found),
    msort(Found, Expected),
    exclude([Rows]>>( skysudoku_violation(ss(2, [Clue]), Rows, Why), message_to_string(skysudoku(Why), _) ), All, Expected).
test(from_definition_to_booklet) :-
    skysudoku_generate(3, Puzzle, [edge_clue(last_step), seed(1)]),
    skysudoku_minimize(Puzzle, ss(_, Clues)),
    memberchk(last_step(_, _, _), Clues),
    skysudoku_steps(Puzzle, Steps),
    once(( member(Step, Steps), Step = step(_, [last_step(_, _, _)], _) )),
    message_to_string(skysudoku(Step), Sentence),
    once(sub_string(Sentence, _, _, _, "last_step is")),
    with_output_to(string(Booklet), skysudoku_booklet(current_output, [Puzzle])),
    once(sub_string(Booklet, _, _, _, "A number outside the grid: The rise to the &lt;tallest&gt; building.")).
test(extra_clues_with_their_reasons) :-
    skysudoku_rule(even_odds, line(none, odds, is_even)),
    skysudoku_generate(latin(5), Puzzle, [extra_clues([even_odds]), seed(1)]),
    with_output_to(string(Text), skysudoku_explain(current_output, Puzzle)),
    once(( split_string(Text, "\n", "", Lines), member(Line, Lines),
           sub_string(Line, _, _, _, "ven_odds holds of r"), sub_string(Line, _, _, _, ", which leaves r") )).
test(a_value_stays_text) :-
    with_output_to(string(Svg), skysudoku_write(current_output, ss(2, [last_step('<b>', n, 1), part('&', [1-1,1-2])]), [format(svg)])),
    load_xml(string(Svg), Document, [max_errors(1)]),
    once(sub_term('<b>', Document)).
test(another_thread, Count == 72) :-
    first_solution(Count, [skysudoku_count(ss(2, [last_step(4,w,1)]), Count)], []).
test(redefined, Counts == [72, 288, 144]) :-
    findall(Count, ( member(Limit, [2, 5, 3]), retractall(test_own_rules:limit(_)), assertz(test_own_rules:limit(Limit)),
                     ( Limit == 2 -> skysudoku_rule(low, line(none, below_limit, integer)) ; true ),
                     skysudoku_count(ss(2, [low([1-1])]), Count)
                   ), Counts).
% The two definitions mean the same, but no part of one fits the other.
test(redefined_meanwhile, [forall(member(Goal, [ skysudoku_count(Puzzle, 96), skysudoku_minimize(Puzzle, Puzzle, [keep([Clue])]),
                                                 \+ skysudoku_violation(Puzzle, [[1,4,2,3], [2,3,1,4], [3,1,4,2], [4,2,3,1]], _),
                                                 skysudoku_constraints(Puzzle, [[1,4,2,3], [2,3,1,4], [3,1,4,2], [4,2,3,1]])
                                               ]))]) :-
    Clue = adds(5, [1-1,1-2]),
    Puzzle = ss(2, [Clue]),
    skysudoku_rule(adds, cells(none, add, =)),
    thread_create(( repeat, skysudoku_rule(adds, cells(hundred, add, less_hundred)), skysudoku_rule(adds, cells(none, add, =)),
                    thread_peek_message(stop)
                  ), Thread),
    call_cleanup(forall(between(1, 200, _), Goal), ( thread_send_message(Thread, stop), thread_join(Thread) )).
test(a_call_keeps_the_definition_that_it_began_with, Count == 96) :-
    skysudoku_rule(adds, cells([_, 0]>>( thread_create(skysudoku_rule(adds, cells(hundred, add, ==)), Thread), thread_join(Thread) ), add, =)),
    skysudoku_count(ss(2, [adds(5, [1-1,1-2]), adds(10, [2-1,2-2,2-3,2-4])]), Count).
test(diagrams_are_freed, true(Most < 30 000 000)) :-
    skysudoku_rule(adds, cells(none, add, =)),
    findall(Row-Column, ( between(1, 2, Row), between(1, 8, Column) ), Cells),
    findall(adds(Total, Cells), between(66, 95, Total), Clues),
    skysudoku_engine:diagram_bytes_(Before),
    aggregate_all(max(Bytes - Before), ( between(1, 30, _), \+ skysudoku(ss(3, [g(1,9,1), g(1,9,2)|Clues]), _), skysudoku_engine:diagram_bytes_(Bytes) ), Most).
test(distinct, [forall(member(Options-Expected, [[]-60, [distinct]-24, [distinct(true)]-24, [distinct = false, distinct]-60])),
                Counts == [Expected, Expected, Expected]]) :-
    skysudoku_rule(adds, cells(none, add, =), Options),
    Puzzle = ss(2, [adds(4, [1-1,2-3])]),
    all_solutions(ss(2, []), All),
    skysudoku_count(Puzzle, A),
    aggregate_all(count, skysudoku_clpfd(Puzzle, _), B),
    aggregate_all(count, ( member(Rows, All), \+ skysudoku_violation(Puzzle, Rows, _) ), C),
    Counts = [A, B, C].
test(a_clue_longer_than_the_grid, throws(error(resource_error(skysudoku_effort), _))) :-
    skysudoku_rule(adds, cells(none, add, =), [lengths(20, 30)]),
    skysudoku_generate(2, _, [extra_clues([adds]), seed(1)]).
test(the_other_options) :-
    skysudoku_rule(adds, cells(none, add, =), [value(total, natural), says([cells(" and "), " make ", value]), lengths(2, 2)]),
    catch(( skysudoku(ss(2, [adds(a, [1-1])]), _), fail ), error(type_error(integer, a), _), true),
    with_output_to(string(Text), skysudoku_print(ss(2, [adds(5, [1-1,1-2])]))),
    assertion(sub_string(Text, _, _, _, "r1c1 and r1c2 make 5")),
    skysudoku_generate(latin(5), ss(_, Clues), [extra_clues([adds]), seed(1)]),
    setof(Length, Total^Cells^( member(adds(Total, Cells), Clues), length(Cells, Length) ), [2]).
test(a_bad_option, [forall(member(Form-Option,
        [ cells-value(total, natrual), cells-says([vlaue]), cells-says([]), cells-says([line]), line-says([value]), line-value(a, natural),
          edge-distinct, cells-distnct, cells-counter, cells-native(total), cells-iss(valued('Sum')), cells-own, cells-lengths(3, 2)
        ])), throws(error(domain_error(skysudoku_rule_option, Option), context(skysudoku_rule/3, _)))]) :-
    Definition =.. [Form, none, add, =],
    skysudoku_rule(adds, Definition, [Option]).
test(a_bad_option_of_a_built_in_rule, [forall(member(Option, [value(total, natrual), says([vlaue]), drawn(cgae), native(sum)])),
                                       throws(error(domain_error(skysudoku_rule_option, Option), _))]) :-
    skysudoku_registry:built_in_rule(mistyped, cells(none, add, =), [Option]).
test(advice_on_too_many_states, Advice == [true, false]) :-
    skysudoku_rule(faulty, edge(none, gather, =)),
    findall(IsForAuthor,
            ( member(Name, [faulty, product]),
              catch(skysudoku_fold:refuse_states(Name, 9), error(resource_error(skysudoku_states), context(_, Message)), true),
              ( sub_atom(Message, _, _, _, 'remember less') -> IsForAuthor = true ; IsForAuthor = false )
            ),
            Advice).
test(redefined_in_another_form, throws(error(domain_error(skysudoku_clue, twice([1-1])), _))) :-
    skysudoku_rule(twice, line(none, odds, is_even)),
    skysudoku_count(ss(2, [twice([1-1])]), 144),
    skysudoku_rule(twice, cells(none, odds, at_least)),
    skysudoku_count(ss(2, [twice([1-1])]), _).
test(a_bad_fold, [forall(( member(Step-Formal, [ gather-resource_error(skysudoku_states), forgets-instantiation_error,
                                                 raises-evaluation_error(_), missing-existence_error(procedure, _)
                                               ]),
                           member(Goal, [skysudoku(Puzzle, _), skysudoku_count(Puzzle, _), skysudoku_clpfd(Puzzle, _)])
                         )),
                  true(sub_atom(Message, 0, _, _, 'in the rule faulty'))]) :-
    skysudoku_rule(faulty, edge(none, Step, =)),
    Puzzle = ss(3, [faulty(1,n,1)]),
    functor(Goal, Name, Arity),
    catch(Goal, error(Formal, context(Name/Arity, Message)), true).
test(a_loop_is_interrupted, [forall(member(Goal, [skysudoku(ss(2, [endless(1,n,1)]), _), skysudoku_generate(2, _, [edge_clue(endless)])])),
                             Error == time_limit_exceeded]) :-
    skysudoku_rule(endless, edge(none, loops, =)),
    catch(call_with_time_limit(0.1, Goal), Error, true).
test(a_bad_definition, forall(member(Goal-Formal,
        [ skysudoku_rule(_, line(a, b, c))-instantiation_error, skysudoku_rule("x", line(a, b, c))-type_error(atom, "x"),
          skysudoku_rule(x, _)-instantiation_error, skysudoku_rule(x, grid(a, b, c))-domain_error(skysudoku_definition, _),
          skysudoku_rule(x, line(a, 1, c))-type_error(callable, 1), skysudoku_rule(x, line(a, b, c), [words(f(x))])-type_error(text, _),
          skysudoku_rule(cage, line(a, b, c))-permission_error(modify, skysudoku_rule, cage),
          skysudoku_rule(count, edge(a, b, c))-permission_error(modify, skysudoku_rule, count),
          skysudoku(ss(2, [last_step(_, n, 1)]), _)-instantiation_error,
          skysudoku_generate(2, _, [edge_clue(even)])-domain_error(oneof([count|_]), even),
          skysudoku_write(user_output, ss(2, [even([1-1,1-2])]), [format(iss)])-representation_error(iss)
        ]))) :-
    catch(( Goal, fail ), error(Formal, _), true).

:- end_tests(own_rules).
