:- module(test_grade, []).
:- use_module(library(plunit)).
:- use_module(library(csv)).
:- use_module(library(process)).
:- use_module(library(time)).
:- use_module(library(skysudoku)).
:- use_module(library(skysudoku/clpfd)).
:- use_module(library(skysudoku/grade)).
:- use_module(library(skysudoku/grading/blame), [is_program/1, is_the_programs/1]).
:- use_module(support/class, [has_parts/2]).
:- use_module(support/grading).
:- use_module(support/mutants).
:- use_module(support/process).
:- use_module(support/puzzles).

/** <module> library(skysudoku/grade)
*/

only_first(Puzzle, Rows) :- once(skysudoku(Puzzle, Rows)).
no_clues(ss(K, _), Rows) :- skysudoku(ss(K, []), Rows).
twice(Puzzle, Rows) :- member(_, [1, 2]), skysudoku(Puzzle, Rows).
throws(_, _) :- throw(oops()).
loops(_, _) :- repeat, fail.
stubborn(Puzzle, Rows) :- catch(loops(Puzzle, Rows), _, true), stubborn(Puzzle, Rows).
nested(Puzzle, Rows) :- catch(loops(Puzzle, Rows), _, nested(Puzzle, Rows)).
low_only(ss(K, Clues), Rows) :- exclude([v(V,_,_)]>>(V >= 5), Clues, Low), skysudoku(ss(K, Low), Rows).
wrong_then_loops(Puzzle, Rows) :- ( Rows = foo ; loops(Puzzle, Rows) ).
small_only(ss(K, Clues), Rows) :- K < 3, skysudoku(ss(K, Clues), Rows).
mirrored(ss(K, Clues), Rows) :- maplist(mirror, Clues, Mirrored), skysudoku(ss(K, Mirrored), Rows).

mirror(Clue, Mirrored) :-
    ( Clue = v(V, D, I), memberchk(D-E, [e-w, w-e]) -> Mirrored = v(V, E, I) ; Mirrored = Clue ).

% Each is graded on ss(1,[]) and on ss(1,[g(1,1,1)]).
program(plain, "skysudoku(_, [[1]]).", [correct, correct]).
program(module, ":- module(skysudoku, [skysudoku/2]). skysudoku(_, [[1]]).", [correct, correct]).
program(sicstus, ":- use_module(library(clpfd)). skysudoku(_, [[X]]) :- domain([X], 1, 2), X #> 1 #<=> 0, (X #= 1 #<=> B) #/\\ B.", [correct, correct]).
program(own_domain, "domain(1, 2, 3). skysudoku(_, [[X]]) :- domain(X, _, _).", [correct, correct]).
program(prints, ":- writeln(hello). skysudoku(_, [[1]]) :- format(user_error, 'a.~n', []), \c
                 ( current_prolog_flag(unix, true) -> shell('echo b') ; shell('cmd /c echo b') ), print(c).", [correct, correct]).
program(reads, "skysudoku(_, [[1]]) :- read(end_of_file), get_char(user_input, end_of_file).", [correct, correct]).
program(main, ":- initialization(main, main). main :- halt(3). skysudoku(_, [[1]]).", [correct, correct]).
program(fails, "skysudoku(_, _) :- fail.", [missing([[1]]), missing([[1]])]).
program(wrong, "skysudoku(ss(_, []), [[2]]). skysudoku(_, X) :- X = [X].", [wrong([[2]], out_of_range(1,1)), wrong(_, shape)]).
program(repeats, "skysudoku(_, [[1]]) :- repeat.", [repeated([[1]]), repeated([[1]])]).
program(unlabeled, "skysudoku(_, [[X]]) :- dif(X, 2).", [not_ground([[_]]), not_ground([[_]])]).
program(raises, "skysudoku(ss(_, []), _) :- current_output(S), throw(S). skysudoku(_, _) :- undefined_here.",
        [raised(_), raised(error(existence_error(procedure, _), _))]).
program(loops, "skysudoku(ss(_, C), [[1]]) :- C == [] -> repeat, fail ; true.", [timeout, correct]).
program(unstoppable, "skysudoku(ss(_, C), [[1]]) :- C == [] -> sig_atomic((repeat, fail)) ; true.", [timeout, correct]).
program(halts, "skysudoku(ss(_, C), [[1]]) :- C == [] -> halt(3) ; true.", [crashed(exit(3)), correct]).
program(overflows, "skysudoku(ss(_, C), [[1]]) :- C == [] -> length(L, 100000000), L = [] ; true.",
        [raised(error(resource_error(_), _)), correct]).
program(hangs_in_halt, "skysudoku(ss(_, C), [[1]]) :- C == [] -> halt(5) ; true. :- at_halt(sleep(60)).",
        [crashed(exit(5)), correct]).
program(halts_at_once, ":- halt(4).", [load_error(_), load_error(_)]).
program(syntax, "skysudoku(_, [[1]]) :- oops(.", [load_error(error(syntax_error(_), _)), load_error(_)]).
program(waits, "skysudoku(ss(_, C), [[1]]) :- C == [] -> sleep(1.5) ; true.", [correct, correct]).
program(waits_for_ever, "skysudoku(ss(_, C), [[1]]) :- C == [] -> thread_get_message(_) ; true.", [timeout, correct]).
program(empty, "", [load_error(error(existence_error(procedure, skysudoku/2), _)), load_error(_)]).

% What stands before and after a right program, and what its feedback says.
leftover("", ":- test1.", "no predicate test1/0, at line 3").
leftover("?- fail.", "", "a directive failed, at line 1").
leftover(":- halt.", ":- abort.", "left out, for it ended the process, at line 1").
leftover(":- initialization(main). main :- halt. :- initialization(assertz(one(1))).", "", "ended the process, at line 1").
leftover(":- trace.", ":- trace.", "Points: 1").
leftover(":- repeat, catch(( repeat, fail ), _, fail).", "", "did not end").
leftover(":- use_module(library(skysudoku/grade)).", ":- consult(tests).", "tests").
leftover("l\u00e4nge(1).", ":- l\u00e4nge(1).\x1a\", "Points: 1.\n\nCase 1").
leftover("oops(.", "", "Syntax error").

graded(Files, Results, Options, Table) :-
    graded(Files, [ss(1, []), ss(1, [g(1,1,1)])], Options, Results, Table).

% Grades Name-Text programs in a folder of their own, and then calls Goal there.
in_class(Programs, Cases, Options, Goal) :-
    with_scratch_folder(Folder,
                        setup_call_cleanup(working_directory(Old, Folder),
                                           ( findall(Base, ( member(Name-Text, Programs), file_directory_name(Name, Own),
                                                             make_directory_path(Own), save('.', Name, Text, Base) ), Files),
                                             graded(Files, Cases, Options, Results, _),
                                             call(Goal, Results)
                                           ),
                                           working_directory(_, Old))).

sentence(Verdict, Text) :-
    message_to_string(skysudoku(Verdict), Text).

% Solves with the engine, after Goal has made Read from Clues.
misreading(Goal, Text) :-
    project_file('prolog/skysudoku', Library),
    format(string(Text), ":- use_module(~q, []). skysudoku(ss(K, Clues), Rows) :- ~w, skysudoku:skysudoku(ss(K, Read), Rows).",
           [Library, Goal]).

mini_solver(A,B,C, D,E,F, G,H,I) :-
    skysudoku(ss(latin(3), []), [[A,B,C], [D,E,F], [G,H,I]]).

mini_without_a_first_one(A,B,C, D,E,F, G,H,I) :-
    A \== 1,
    mini_solver(A,B,C, D,E,F, G,H,I).

% A right program, which posts the clues that Posted has before it labels, and the others after.
labeling_after(Posted, Text) :-
    project_file('prolog/skysudoku/clpfd', Model),
    format(string(Text), ":- use_module(library(clpfd)). :- use_module(~q). skysudoku(ss(K, Clues), Rows) :- \c
                          X in 1..1000, once(indomain(X)), include([~w]>>true, Clues, Early), \c
                          skysudoku_constraints(ss(K, Early), Rows), term_variables(Rows, Cells), label(Cells), \c
                          skysudoku_constraints(ss(K, Clues), Rows).", [Model, Posted]).

mini("solve(A,B,C, D,E,F, G,H,I) :- maplist(permutation([1,2,3]), [[A,B,C], [D,E,F], [G,H,I], [A,D,G], [B,E,H], [C,F,I]]).").

% A process that nobody has waited for yet is as good as gone.
is_running(Process) :-
    format(atom(File), '/proc/~w/stat', [Process]),
    catch(read_file_to_string(File, Status, []), error(_, _), fail),
    \+ sub_string(Status, _, _, _, ") Z").

:- begin_tests(compare).

test(verdict, [forall(member(Solver-Expected, [ skysudoku-correct, skysudoku_clpfd-correct, only_first-missing([_|_]),
                                                no_clues-wrong([_|_], clue(v(4,n,1), _)), twice-repeated([_|_]),
                                                skysudoku_constraints-not_ground([[1|_]|_]), throws-raised(oops()),
                                                wrong_then_loops-wrong(foo, shape)
                                              ])),
               true(subsumes_term(Expected, Verdict))]) :-
    leaves_no_choice(skysudoku_compare(test_grade:Solver, ss(2, [v(4,n,1)]), Verdict)).
test(timeout, [forall(member(Solver, [loops, stubborn, nested])), Verdict == timeout]) :-
    skysudoku_compare(test_grade:Solver, ss(2, []), Verdict, [time_limit(0.05)]).
test(waiting_takes_no_time, Verdict == correct) :-
    skysudoku_compare([P, R]>>( sleep(0.3), skysudoku(P, R) ), ss(1, []), Verdict, [time_limit(0.1)]).
test(limit, [forall(member(Limit-Expected, [287-undecided, 288-correct])), Verdict == Expected]) :-
    skysudoku_compare(skysudoku, ss(2, []), Verdict, [limit(Limit)]).
test(ends_by_default, Verdict == undecided) :-
    skysudoku_compare(skysudoku, ss(3, []), Verdict).
test(bad_option, throws(error(domain_error(positive_number, 0), context(skysudoku_compare/4, _)))) :-
    skysudoku_compare(skysudoku, ss(2, []), _, [time_limit(0)]).
test(a_mistyped_solver, [forall(member(Goal, [skysudoku_compare(test_grade:mine, ss(1, []), _), skysudoku_counterexample(test_grade:mine, _, _)])),
                         throws(error(existence_error(procedure, test_grade:mine/2), _))]) :-
    call(Goal).
test(east_for_west, [forall(between(1, 10, Seed)), true(memberchk(Dir, [e, w]))]) :-
    leaves_no_choice(skysudoku_counterexample(test_grade:mirrored, ss(2, [v(_, Dir, _)]), wrong(_, _), [seed(Seed)])).
test(only_on_9x9, Puzzle == ss(3, [])) :-
    skysudoku_counterexample(test_grade:small_only, Puzzle, missing(_), [seed(1)]).
test(high_clues, true(Visible >= 5)) :-
    skysudoku_counterexample(test_grade:low_only, ss(3, [v(Visible, _, _)]), wrong(_, _), [seed(1)]).
test(none_for_a_right_solver, true(sub_string(Output, 0, _, _, "% No counterexample among 3 puzzles of 1x1, "))) :-
    prolog_output(['-p', 'library=prolog'],
                  "use_module(library(skysudoku)), use_module(library(skysudoku/grade)), set_prolog_flag(verbose, normal),
                   \\+ skysudoku_counterexample(skysudoku, _, _, [seed(1)])", exit(0), Output).
test(mutants, [forall(between(1, 3, Seed)), Survivors == []]) :-
    findall(Fault, ( call_nth(mutant(Fault), Nth), Nth mod 3 =:= Seed mod 3, \+ is_found(Fault, Seed) ), Survivors).
test(statistics) :-
    skysudoku_compare(skysudoku, ss(2, []), correct, [statistics([seconds(Seconds), inferences(Few)])]),
    skysudoku_compare([P, R]>>( forall(between(1, 100000, _), true), skysudoku(P, R) ), ss(2, []), correct,
                      [statistics([_, inferences(Many)])]),
    assertion(( Seconds >= 0, Seconds < 60, Few < 288*30, Many > 100000 )).
test(statistics_of_a_timeout, true(Seconds >= 0.05)) :-
    skysudoku_compare(loops, ss(2, []), timeout, [time_limit(0.1), statistics([seconds(Seconds)|_])]).
test(sentence, forall(member(Verdict-Part,
                             [ correct-"each solution once", missing([[1]])-"not give the solution [[1]].", timeout-"time limit",
                               wrong([[2]], clue(v(1,n,1), 2))-"[[2]] is wrong: from the north, column 1 shows 2",
                               repeated([[1]])-"more than once", not_ground([[_]])-"[[_]] has variables", undecided-"right so far",
                               raised(format('~@', [halt]))-"format(", raised(_)-": _.", crashed(exit(3))-"exit(3)",
                               load_error(error(existence_error(procedure, skysudoku/2), _))-"no predicate skysudoku/2."
                             ]))) :-
    sentence(Verdict, Text),
    assertion(sub_string(Text, _, _, _, Part)).

test(mini, Verdicts == [correct, missing([[1,2,3], [2,3,1], [3,1,2]])]) :-
    findall(Verdict, ( member(Solver, [mini_solver, mini_without_a_first_one]),
                       skysudoku_compare(Solver, ss(latin(3), [g(1,1,1), g(2,1,2), g(2,2,1)]), Verdict, [exercise(mini)]) ), Verdicts).
test(mini_counterexample, Puzzle == ss(latin(3), [g(1,1,1)])) :-
    skysudoku_counterexample(mini_without_a_first_one, Puzzle, missing(_), [exercise(mini)]).
test(no_mini_counterexample, fail) :-
    quietly(skysudoku_counterexample(mini_solver, _, _, [exercise(mini)])).
test(no_mini_puzzle, throws(error(domain_error(skysudoku_mini_puzzle, _), _))) :-
    skysudoku_compare(mini_solver, ss(2, []), _, [exercise(mini)]).

:- end_tests(compare).

:- begin_tests(test_cases).

test(suite, forall(between(1, 5, Seed))) :-
    leaves_no_choice(skysudoku_test_cases(Puzzles, [seed(Seed)])),
    assertion(skysudoku_test_cases(Puzzles, [seed(Seed)])),
    assertion(maplist(arg(1), Puzzles, [1, 2, 2, 2, 2, 3, 3, 3, 3, 3])),
    maplist(solution_count, Puzzles, Counts),
    assertion(( Counts = [1, 1, A, 0, 1, B, 0, 1, C, 1], maplist(between(2, 6), [A, B, C]) )),
    last(Puzzles, ss(_, Clues)),
    assertion(setof(Dir, V^I^member(v(V, Dir, I), Clues), [e, n, s, w])).
test(mutants, [forall(between(1, 3, Seed)), true(Survived =< 0.05*All)]) :-
    skysudoku_test_cases(Puzzles, [seed(Seed)]),
    aggregate_all(count, mutant(_), All),
    aggregate_all(count, ( mutant(Fault), \+ is_caught(Fault, Puzzles) ), Survived).
test(a_naive_model_takes_longer) :-
    skysudoku_test_cases(Puzzles, [seed(1)]),
    once(( append(_, [First, Second, _], Puzzles), maplist(is_telling, [First, Second]) )).
test(mini, Counts == [12, 1, 0, 4, 0, 0, 0]) :-
    skysudoku_test_cases(Puzzles, [exercise(mini), seed(1)]),
    maplist(solution_count, Puzzles, [A, B, C, D, _, F, _, H, _, J]),
    Counts = [A, B, C, D, F, H, J].
test(count, forall(member(Count, [0, 1, 2, 3, 4, 17]))) :-
    skysudoku_test_cases(Puzzles, [count(Count), seed(1)]),
    assertion(length(Puzzles, Count)).

:- end_tests(test_cases).

:- begin_tests(grade).

test(each_misbehaviour_spoils_only_its_own) :-
    with_scratch_folder(Folder,
                        ( findall(File-Verdicts, ( program(Name, Text, Verdicts), save(Folder, Name, Text, File) ), Programs),
                          pairs_keys(Programs, Files),
                          graded([missing|Files], Results, [time_limit(1), memory_limit(50 000 000), jobs(3)], Table)
                        )),
    findall(result(File, Index, Verdict, _),
            ( member(File-Verdicts, [missing-[load_error(_), load_error(_)]|Programs]), nth1(Index, Verdicts, Verdict) ),
            Expected),
    maplist([Wanted, Found]>>assertion(subsumes_term(Wanted, Found)), Expected, Results),
    assertion(sub_string(Table, _, _, _, " crashed      ok\n")).
test(csv_holds_no_formula, Rows = [row(file, case, verdict, seconds, detail), row('\'=sum.pl', 1, raised, _, '\'-1'), _]) :-
    with_scratch_folder(Folder,
                        ( save(Folder, '=sum', "skysudoku(_, _) :- throw(-1).", _),
                          setup_call_cleanup(working_directory(Old, Folder),
                                             ( graded(['=sum.pl'], _, [csv('class.csv')], _), csv_read_file('class.csv', Rows) ),
                                             working_directory(_, Old))
                        )).
test(culprit, forall(member(Text-Part,
        [ "skysudoku(P, R) :- deep(P, R). deep(P, R) :- deep(P, R), true(P)."-"recursion without end, in deep/2.",
          ":- use_module(library(clpfd)). skysudoku(_, R) :- rise(_, R). rise(X, [X|R]) :- X in 1..9, X #\\= Y*Y + 1, rise(Y, R)."-"in rise/2.",
          "skysudoku(_, _) :- nowhere(1)."-"there is no predicate nowhere/1.",
          "skysudoku(_, R) :- nowhere(R), length(R, 1)."-"no predicate nowhere/1, in skysudoku/2.",
          "skysudoku(_, _) :- format(atom(A), '~*c', [100000, 0'a]), between(1, inf, N), atom_concat(A, N, B), assertz(p(B)), fail."-"out of memory.",
          "skysudoku(_, _) :- numlist(1, 10000, L), repeat, assertz(p(L)), fail."-"out of memory.",
          "skysudoku(_, _) :- twice(a). twice(A) :- atom_concat(A, A, B), twice(B)."-"out of memory",
          "other(_, [[1]]).\nlength(a, b)."-":2:"
        ]))) :-
    verdicts([Text], [ss(1, [])], [memory_limit(20 000 000), time_limit(60)], [Verdict]),
    sentence(Verdict, Sentence),
    assertion(sub_string(Sentence, _, _, _, Part)).
test(a_folder_with_a_longer_name_is_the_programs) :-
    current_prolog_flag(home, Home),
    module_property(skysudoku_blame, file(Blame)),
    file_directory_name(Blame, Grader),
    forall(member(Folder, [Home, Grader]),
           ( maplist(atom_concat(Folder), ['/sky.pl', '-2026/sky.pl'], [Inside, Beside]),
             assertion(( is_the_programs(Beside), \+ is_the_programs(Inside) ))
           )),
    atom_concat(Grader, '-2026/sky.pl', File),
    setup_call_cleanup(open_string(":- module(beside_the_grader, []).", In), load_files(File, [stream(In)]), close(In)),
    assertion(( is_program(beside_the_grader), \+ is_program(skysudoku_blame) )).
test(reports_are_bounded) :-
    findall(Name-Text,
            ( nth1(Number, [ "format(atom(R), '~*c', [50000, 0'a])", "X is 7**100000, R = [[X]]", "numlist(1, 100000, R)",
                             "format(string(S), '~*c', [50000, 0'a]), throw(error(type_error(list, S), context(_, S)))",
                             "numlist(1, 60, L), foldl([_, T, f(T, T)]>>true, L, a, R)"
                           ], Goal),
              atom_concat(p, Number, Name),
              format(string(Text), "skysudoku(_, R) :- repeat, ~w.", [Goal])
            ),
            Programs),
    in_class(Programs, [ss(1, [])], [csv('all.csv')],
             [Results]>>( forall(member(result(_, _, Verdict, _), Results), assertion(memberchk(Verdict, [wrong(_, _), raised(_)]))),
                          size_file('all.csv', Bytes),
                          assertion(Bytes < 2000)
                        )).
test(totals, Rows == [ row(file, 1, 2, 3, total, student, id, note), row('a.pl', 0.1, 0.2, 2, 2.3, a, '', ''),
                        row('b.pl', 0.1, 0.2, 0, 0.3, b, '', '')
                      ]) :-
    in_class([a-"skysudoku(_, [[1]]).", b-"skysudoku(ss(_, []), [[1]])."], [ss(1, []), ss(1, []), ss(1, [g(1,1,1)])],
             [totals('marks.csv'), weights([0.1, 0.2, 2])], {Rows}/[_]>>csv_read_file('marks.csv', Rows)).
test(feedback) :-
    misreading("exclude([v(_, e, _)]>>true, Clues, Read)", Text),
    project_file('.', Project),
    in_class(['ann/main'-Text, 'bob/main'-"oops(.", 'cy/main'-"skysudoku(_, _) :- throw(error(type_error(a, b), context(_, '\\e[2J')))."],
             [ss(1, []), ss(2, [g(1,1,1), v(2,n,2), v(4,e,3), v(1,w,3)]), ss(2, [v(1,e,1), v(2,e,1)])], [feedback('out/texts'), readable([Project])],
             [_]>>( has_parts('out/texts/ann_main.txt',
                              [ "Correct cases: 1 of 3", "?- skysudoku(ss(2,[g(1,1,1),v(2,n,2),v(4,e,3),v(1,w,3)]),Rows).",
                                "from the east, row 3 shows", "?- skysudoku(ss(2,[v(4,e,3)]),Rows).", "1 \u2502 \u00b7 \u00b7 \u2502 \u00b7 \u00b7 \u2502 4",
                                "same place as another clue: v(2,e,1)"
                              ]),
                    has_parts('out/texts/bob_main.txt', ["did not load", "Syntax error"]),
                    has_parts('out/texts/cy_main.txt', [" [2J"])
                  )).
test(right_but_slow) :-
    maplist(labeling_after, ["g(_,_,_)", "_"], [Late, Early]),
    project_file('.', Project),
    in_class([late-Late, early-Early, loop-"skysudoku(_, _) :- repeat, fail."], [ss(2, [v(4,w,1), v(4,n,1)])],
             [feedback(texts), time_limit(2), readable([Project])],
             [_]>>( has_parts('texts/late.txt', [ "1 of 1", "The program took", "library(skysudoku/clpfd) took", "inferences",
                                                  "r1c1 may still be any of [1,2,3,4]. From the clue v(1,w,1) alone, the model narrows it to [4]"
                                                ]),
                    has_parts('texts/early.txt', ["1 of 1", "The program took"]),
                    has_parts('texts/loop.txt', ["The program was stopped after", "library(skysudoku/clpfd) took"]),
                    forall(member(File, ['texts/early.txt', 'texts/loop.txt']),
                           ( read_file_to_string(File, Text, []), \+ sub_string(Text, _, _, _, "prune more") ))
                  )).
test(load_errors, [forall(member(Options-Expected, [[load_errors(fail)]-[load_error(_), load_error(_)], []-[correct, load_error(_)]])),
                   true(subsumes_term(Expected, Verdicts))]) :-
    verdicts(["skysudoku(_, [[1]]). oops(.", "oops(."], [ss(1, [])], Options, Verdicts).
test(leftovers_in_any_locale) :-
    findall(Name-Text, ( call_nth(leftover(Before, After, _), Number), atom_concat(p, Number, Name),
                         format(string(Text), "~w~nskysudoku(_, [[1]]).~n~w", [Before, After]) ), Programs),
    ( getenv('LC_ALL', Old) -> Restore = setenv('LC_ALL', Old) ; Restore = unsetenv('LC_ALL') ),
    setup_call_cleanup(setenv('LC_ALL', 'C'),
                       in_class(Programs, [ss(1, [])], [feedback(texts), time_limit(0.5)],
                                [_]>>forall(( call_nth(leftover(_, _, Part), Nth), format(atom(File), 'texts/p~d.txt', [Nth]) ),
                                            has_parts(File, ["Correct cases: 1 of 1", Part]))),
                       Restore).
test(another_encoding, true(sub_string(Text, _, _, _, "not saved as UTF-8"))) :-
    with_scratch_folder(Folder,
                        ( directory_file_path(Folder, 'latin.pl', File),
                          setup_call_cleanup(open(File, write, Out, [encoding(iso_latin_1)]),
                                             format(Out, "skysudoku(_, [[L\u00e4nge]]) :- L\u00e4nge = 1.~n", []), close(Out)),
                          graded([File], [ss(1, [])], [load_errors(fail)], [result(_, _, Verdict, _)], _)
                        )),
    sentence(Verdict, Text).
test(failing_earns_nothing, Rows == [row(file, 1, 2, total, student, id, note), row('a.pl', 0, 0, 0, a, '', ''), row('b.pl', 1, 1, 2, b, '', '')]) :-
    in_class([a-"skysudoku(_, _) :- fail.", b-"skysudoku(ss(1, _), [[1]])."], [ss(1, []), ss(2, [g(1,1,1), g(1,1,2)])],
             [totals('marks.csv'), feedback(texts)],
             {Rows}/[_]>>( csv_read_file('marks.csv', Rows), has_parts('texts/a.txt', ["Points: 0", "only if a case with one"]) )).
test(nothing_to_grade, [forall(member(Files-Formal, [[]-domain_error(non_empty_list, []), ['none/*.pl']-existence_error(source_sink, _)])),
                        throws(error(Formal, _))]) :-
    graded(Files, _, [], _).
test(preload, Verdicts-Formal == [correct, correct]-domain_error(skysudoku_preload, Bad)) :-
    with_scratch_folder(Folder,
                        ( save(Folder, good, ":- op(700, xfx, ===>). one ===> 1.", Good),
                          save(Folder, bad, "oops(.", Bad),
                          Texts = ["skysudoku(_, [[X]]) :- one ===> X.", ":- module(m, []). skysudoku(_, [[X]]) :- one ===> X."],
                          verdicts(Texts, [ss(1, [])], [preload([Good])], Verdicts),
                          catch(verdicts(Texts, [ss(1, [])], [preload([Bad])], _), error(Formal, _), true)
                        )).
test(mini) :-
    mini(Right),
    skysudoku_test_cases(Cases, [exercise(mini), seed(1)]),
    in_class([a-Right, b-"solve(A,B,C, D,E,F, G,H,I) :- maplist(permutation([1,2,3]), [[A,B,C], [D,E,F], [G,H,I]])."], Cases,
             [exercise(mini), feedback(texts)],
             [_]>>( has_parts('texts/a.txt', ["10 of 10"]),
                    has_parts('texts/b.txt', ["?- solve(A,B,C,D,E,F,G,H,I).", "repeated in column"])
                  )).
test(bad_option, [forall(member(Option-Formal, [ weights([1])-domain_error(skysudoku_weights, [1]), weights([1, a])-type_error(number, a),
                                                 weights([1, -1])-domain_error(_, -1), exercise(mini)-domain_error(skysudoku_mini_puzzle, _),
                                                 preload([nowhere])-existence_error(source_sink, nowhere),
                                                 totals('.')-permission_error(_, _, _), load_errors(maybe)-domain_error(_, maybe)
                                               ])),
                  throws(error(Formal, context(skysudoku_grade/4, _)))]) :-
    graded([], _, [Option], _).
test(no_folder_is_left, [condition(on_unix), forall(member(Signal, [int, kill])), Left == []]) :-
    with_scratch_folder(Folder,
                        ( save(Folder, slow, "skysudoku(_, _) :- open(started, write, _), sleep(100).", File),
                          format(string(Goal), "set_prolog_flag(tmp_dir, ~q), skysudoku_grade([~q], [ss(1, [])], _, [time_limit(100)])",
                                 [Folder, File]),
                          current_prolog_flag(executable, Prolog),
                          project_file('prolog/skysudoku/grade.pl', Grader),
                          process_create(Prolog, ['-f', none, '-g', Goal, '-t', halt, Grader], [stdin(null), stderr(null), process(Process)]),
                          atom_concat(Folder, '/*/*/work/started', Started),
                          atom_concat(Folder, '/swipl*', Own),
                          once(( between(1, 2000, _), sleep(0.01), expand_file_name(Started, [_]) )),
                          process_kill(Process, Signal),
                          process_wait(Process, _),
                          once(( between(1, 500, Try), sleep(0.01), expand_file_name(Own, Left), ( Left == [] ; Try =:= 500 ) ))
                        )).
test(no_process_is_left, [condition(( on_unix, exists_directory('/proc/self') )), forall(member(Ending, [finished, interrupted]))]) :-
    with_scratch_folder(Folder,
                        ( directory_file_path(Folder, ids, Ids),
                          format(string(Text),
                                 "skysudoku(_, [[1]]) :- shell('sleep 100 & echo $PPID $! > ~w.new; mv ~w.new ~w'), ( ~w ).",
                                 [Ids, Ids, Ids, (Ending == finished -> true ; sleep(100))]),
                          save(Folder, parent, Text, File),
                          thread_create(graded([File], _, [time_limit(100), confine(false)], _), Thread),
                          once(( between(1, 2000, _), sleep(0.01), exists_file(Ids) )),
                          ( Ending == finished -> true ; thread_signal(Thread, throw(stop)) ),
                          thread_join(Thread, _),
                          read_file_to_string(Ids, Written, [])
                        )),
    split_string(Written, " ", "\n", [Worker, Child]),
    once(( between(1, 200, _), sleep(0.01), \+ is_running(Worker), \+ is_running(Child) )).

:- end_tests(grade).
