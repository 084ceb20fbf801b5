:- module(test_control, []).
:- use_module(library(plunit)).
:- use_module(library(time)).
:- use_module(library(skysudoku)).
:- use_module(support/puzzles).
:- use_module(support/process).

/** <module> Interrupts, cuts, threads and engines

That each way out frees the state, and that a panic is an error, is tested in
`src/prolog/ffi/tests.rs`.
*/

endless(( skysudoku(Puzzle, _), fail )) :-
    endless_puzzle(Puzzle).
endless(( skysudoku(ss(3, []), _), fail )).
endless(( freeze(Cell, fail), skysudoku(ss(3, []), [[Cell|_]|_]) )).
endless(skysudoku_count(ss(3, []), _, [threads(Threads)])) :-
    member(Threads, [1, 3]).
endless(skysudoku_generate(4, _, [max_givens(0), max_nodes(1 000 000 000 000)])).
endless(Goal) :-
    endless_puzzle(Puzzle),
    member(Goal, [ skysudoku_count(Puzzle, _), skysudoku_unique(Puzzle, _), skysudoku_candidates(Puzzle, _),
                   skysudoku_conflict(Puzzle, _), skysudoku_redundant(Puzzle, _), skysudoku_minimize(Puzzle, _),
                   skysudoku_split(Puzzle, 1 000 000, _), skysudoku_steps(Puzzle, _)
                 ]).

% Linux lists the name of each thread.
workers(Count) :-
    expand_file_name('/proc/self/task/*/comm', Files),
    aggregate_all(count, ( member(File, Files), catch(read_file_to_string(File, "skysudoku\n", []), _, fail) ), Count).

% What a count that is stopped after 2.5 s prints, as a goal or as a query.
count_report(How, Output) :-
    Count = "catch(call_with_time_limit(2.5, skysudoku_count(ss(3, []), _, [threads(1)])), time_limit_exceeded, true)",
    (   How == goal
    ->  Goal = Count
    ;   format(string(Goal), "open_string('~w.', In), set_stream(In, alias(user_input)), break", [Count])
    ),
    prolog_output(['prolog/skysudoku.pl'], Goal, exit(0), Output).

first_solution(Shape, Rows) :-
    once(skysudoku(ss(Shape, []), Rows)).

:- begin_tests(interrupts).

test(time_limit, [forall(endless(Goal)), Name == time_limit_exceeded]) :-
    catch(call_with_time_limit(0.05, Goal), Error, true),
    % Later versions of plunit give the exception an argument.
    functor(Error, Name, _).
test(thread_signal, [forall(endless(Goal)), Status == exception(stop)]) :-
    thread_create(Goal, Thread),
    sleep(0.05),
    thread_signal(Thread, throw(stop)),
    thread_join(Thread, Status).
test(thread_exit_in_a_handler, [condition(on_unix), forall(limit(4, endless(Goal))), Status == exited(stop)]) :-
    thread_create(Goal, Thread),
    sleep(0.05),
    thread_signal(Thread, thread_exit(stop)),
    thread_join(Thread, Status).
test(ctrl_c, [condition(on_unix), Status-Output == exit(0)-"stopped"]) :-
    prolog_output(['prolog/skysudoku.pl'],
                  "assertz((stop(_) :- throw(stopped))), on_signal(int, _, stop), current_prolog_flag(pid, P),
                   format(atom(Command), 'sleep 0.3; kill -INT ~d', [P]),
                   catch(( process_create(path(sh), ['-c', Command], [process(_)]),
                           freeze(Rows, fail), skysudoku(ss(3, []), Rows) ), E, write(E))",
                  Status, Output).
test(search_goes_on_after_a_signal, Count == 161280) :-
    thread_self(Me),
    thread_create(forall(between(1, 20, _),
                         ( thread_signal(Me, ( garbage_collect, once(skysudoku(ss(3, []), _)) )), sleep(0.002) )),
                  Thread),
    solution_count(ss(latin(5), []), Count),
    thread_join(Thread).

test(workers_are_gone, [condition(( on_unix, exists_directory('/proc/self/task') )), During-After == 3-0]) :-
    thread_create(skysudoku_count(ss(3, []), _, [threads(3)]), Thread),
    once(( between(1, 500, _), sleep(0.01), workers(During), During >= 3 )),
    thread_signal(Thread, throw(stop)),
    thread_join(Thread, _),
    skysudoku_count(ss(latin(5), []), _, [threads(3)]),
    sleep(0.05),
    workers(After).
test(workers_rest_after_thread_exit, [condition(on_unix), true(Busy < 0.1)]) :-
    prolog_output(['prolog/skysudoku.pl'],
                  "thread_create(skysudoku_count(ss(3, []), _, [threads(2)]), T), sleep(0.1),
                   thread_signal(T, thread_exit(stop)), thread_join(T, _), sleep(0.1),
                   statistics(process_cputime, A), sleep(0.3), statistics(process_cputime, B), C is B-A, write(C)",
                  exit(0), Output),
    number_string(Busy, Output).
test(progress_only_at_a_toplevel, Silent == "") :-
    concurrent(2, [count_report(goal, Silent), count_report(query, Shown)], []),
    assertion(sub_string(Shown, _, _, _, "skysudoku_count/3, after 2 s: ")).

:- end_tests(interrupts).

:- begin_tests(control).

test(no_choice_point_without_search, forall(member(Puzzle, [ss(1, []), ss(2, [v(4,n,1), v(4,s,4)])]))) :-
    leaves_no_choice(skysudoku(Puzzle, _)).
test(cut_and_exception, Count == 288) :-
    once(skysudoku(ss(4, []), _)),
    catch(( skysudoku(ss(3, []), _), throw(out) ), out, true),
    solution_count(ss(2, []), Count).
test(nested, Count == 3456) :-
    aggregate_all(count, ( skysudoku(ss(2, []), _), skysudoku(ss(latin(3), []), _) ), Count).
test(nested_in_a_constraint, Count == 3456) :-
    freeze(Rows, skysudoku(ss(latin(3), []), _)),
    aggregate_all(count, skysudoku(ss(2, []), Rows), Count).
test(threads, Counts == [288, 576, 161280, 161280]) :-
    findall(solution_count(ss(Shape, []), _), member(Shape, [2, latin(4), latin(5), latin(5)]), Goals),
    concurrent(4, Goals, []),
    maplist(arg(2), Goals, Counts).
test(engine_moves_between_threads, forall(member(Shape, [3, 4]))) :-
    findall(Rows, limit(3, skysudoku(ss(Shape, []), Rows)), [First, Second, Third]),
    engine_create(Rows, skysudoku(ss(Shape, []), Rows), Engine),
    engine_next(Engine, First),
    thread_create(engine_next(Engine, Second), Thread),
    thread_join(Thread),
    engine_next(Engine, Third),
    engine_destroy(Engine).
test(stack_overflow_is_an_error, true(subsumes_term(exception(error(resource_error(_), _)), Status))) :-
    thread_create(( length(Many, 1000), maplist(first_solution(latin(16)), Many) ),
                  Thread, [stack_limit(1 000 000)]),
    thread_join(Thread, Status).

:- end_tests(control).
