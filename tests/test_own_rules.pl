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
    once(sub_string(Booklet, _, _, _, "last_step: The rise to the &lt;tallest&gt; building.")).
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
test(redefined_meanwhile) :-
    Define = skysudoku_rule(part, cells(none, some, =)),
    thread_create(forall(between(1, 10000, _), Define), Thread),
    call_cleanup(forall(between(1, 1000, _), skysudoku_count(ss(2, [part(7, [1-1,1-2])]), 48)), thread_join(Thread)).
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
