:- module(test_grade, []).
:- use_module(library(plunit)).
:- use_module(library(csv)).
:- use_module(library(process)).
:- use_module(library(time)).
:- use_module(library(skysudoku)).
:- use_module(library(skysudoku/clpfd)).
:- use_module(library(skysudoku/grade)).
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
program(prints, ":- writeln(hello). skysudoku(_, [[1]]) :- format(user_error, 'a.~n', []), shell('echo b'), print(c).", [correct, correct]).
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
program(halts_at_once, ":- halt(4).", [crashed(exit(4)), crashed(exit(4))]).
program(syntax, "skysudoku(_, [[1]]). oops(.", [load_error(error(syntax_error(_), _)), load_error(_)]).
program(empty, "", [load_error(error(existence_error(procedure, skysudoku/2), _)), load_error(_)]).

save(Folder, Name, Text, File) :-
    file_name_extension(Name, pl, Base),
    directory_file_path(Folder, Base, File),
    setup_call_cleanup(open(File, write, Out), format(Out, '~w~n', [Text]), close(Out)).

graded(Files, Results, Options, Table) :-
    current_prolog_flag(verbose, Old),
    setup_call_cleanup(set_prolog_flag(verbose, silent),
                       with_output_to(string(Table), skysudoku_grade(Files, [ss(1, []), ss(1, [g(1,1,1)])], Results, Options)),
                       set_prolog_flag(verbose, Old)).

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
test(limit, [forall(member(Limit-Expected, [287-undecided, 288-correct])), Verdict == Expected]) :-
    skysudoku_compare(skysudoku, ss(2, []), Verdict, [limit(Limit)]).
test(ends_by_default, Verdict == undecided) :-
    skysudoku_compare(skysudoku, ss(3, []), Verdict).
test(bad_option, throws(error(domain_error(positive_number, 0), context(skysudoku_compare/4, _)))) :-
    skysudoku_compare(skysudoku, ss(2, []), _, [time_limit(0)]).
test(east_for_west, [forall(between(1, 10, Seed)), true(memberchk(Dir, [e, w]))]) :-
    leaves_no_choice(skysudoku_counterexample(test_grade:mirrored, ss(2, [v(_, Dir, _)]), wrong(_, _), [seed(Seed)])).
test(only_on_9x9, Puzzle == ss(3, [])) :-
    skysudoku_counterexample(test_grade:small_only, Puzzle, missing(_), [seed(1)]).
test(high_clues, true(Visible >= 5)) :-
    skysudoku_counterexample(test_grade:low_only, ss(3, [v(Visible, _, _)]), wrong(_, _), [seed(1)]).
test(none_for_a_right_solver, fail) :-
    skysudoku_counterexample(skysudoku, _, _, [seed(1)]).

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
test(count, forall(member(Count, [0, 1, 2, 3, 25]))) :-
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
test(no_process_is_left, [condition(exists_directory('/proc/self')), forall(member(Ending, [finished, interrupted]))]) :-
    with_scratch_folder(Folder,
                        ( directory_file_path(Folder, ids, Ids),
                          format(string(Text),
                                 "skysudoku(_, [[1]]) :- shell('sleep 100 & echo $PPID $! > ~w.new; mv ~w.new ~w'), ( ~w ).",
                                 [Ids, Ids, Ids, (Ending == finished -> true ; sleep(100))]),
                          save(Folder, parent, Text, File),
                          thread_create(graded([File], _, [time_limit(100)], _), Thread),
                          once(( between(1, 2000, _), sleep(0.01), exists_file(Ids) )),
                          ( Ending == finished -> true ; thread_signal(Thread, throw(stop)) ),
                          thread_join(Thread, _),
                          read_file_to_string(Ids, Written, [])
                        )),
    split_string(Written, " ", "\n", [Worker, Child]),
    once(( between(1, 200, _), sleep(0.01), \+ is_running(Worker), \+ is_running(Child) )).

:- end_tests(grade).
