:- module(skysudoku_worker, []).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(filesex), [delete_directory_and_contents/1, directory_file_path/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(process), [process_group_kill/1]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../pure/files').
:- use_module(abridge).
:- use_module(blame).
:- use_module(exercise).
:- use_module(loader).
:- use_module(meter).
:- use_module(probe).
:- use_module(sicstus).

/** <module> The process in which one program is graded

It reads job(File, Setup, Skipped, Folder) from its input, and then case(Name, Question, Puzzle, Limits) for each
puzzle. It reports in files in Folder, because the program may print anything: the `directive`
that it is at, `load`, and then one of each Name. When its input is closed it removes Folder, and ends.

The modules in it do not inherit from `user`, where the program may define its own between/3.
*/

:- public main/0.

%!  main is det.

main :-
    stream_property(Control, alias(user_input)),
    set_stream(Control, encoding(utf8)),
    prompt(_, ''),
    read_term(Control, job(File, setup(Exercise, Preloads, Memory), Skipped, Folder), []),
    directory_file_path(Folder, work, Work),
    maplist(make_directory, [Folder, Work]),
    message_queue_create(Cases),
    thread_create(watch(Control, Cases, Folder), _, [detached(true)]),
    working_directory(_, Work),
    open_string("", Nothing),
    set_stream(Nothing, alias(user_input)),
    set_input(Nothing),
    limit_memory(Memory),
    at_halt(report_halt(Folder)),
    load(Exercise, Preloads, File, Skipped-Folder, Module, Loaded),
    report(Folder, load, Loaded),
    repeat,
    thread_get_message(Cases, case(Name, Question, Puzzle, Limits)),
    once(run_case(Question, solution(Exercise, Module), Puzzle, Limits, Outcome)),
    report(Folder, Name, Outcome),
    fail.

%!  report_halt(+Folder) is det.
%
%   Prolog may hang while it halts, which must not be taken for a timeout.

report_halt(Folder) :-
    current_prolog_flag(exit_status, Code),
    report(Folder, halt, crashed(exit(Code))).

%!  watch(+Control, +Cases, +Folder) is det.
%
%   Leaves no file and no process behind, even if the grader is killed.

watch(Control, Cases, Folder) :-
    repeat,
    (   catch(read_term(Control, Case, [module(system)]), error(_, _), fail),
        Case \== end_of_file
    ->  thread_send_message(Cases, Case),
        fail
    ;   !,
        % The program is still running, and may add a file meanwhile.
        ignore(( between(1, 10, _), catch(delete_directory_and_contents(Folder), error(_, _), fail) )),
        current_prolog_flag(pid, Group),
        process_group_kill(Group)
    ).

%!  limit_memory(+Memory) is det.
%
%   The supervisor ends a process that takes more than Total. The limit here is only a last
%   resort, for Prolog hangs when it is refused memory.

limit_memory(memory(Stacks, Total)) :-
    set_prolog_flag(stack_limit, Stacks),
    thread_create(watch_stacks(main, Stacks), _, [detached(true)]),
    Most is 4*Total,
    (   exists_source(library(rlimit))
    ->  use_module(library(rlimit), []),
        forall(member(Goal, [rlimit(data, _, Most), rlimit(core, _, 0)]), catch(rlimit:Goal, error(_, _), true))
    ;   true
    ).

%!  load(+Exercise, +Preloads, +File, +Directives:pair, -Module, -Loaded) is det.
%
%   Loaded is ready(Problems), unready(Problems), or preload_error(File, Error).

load(Exercise, Preloads, File, Skipped-Folder, Module, Loaded) :-
    expect_sicstus,
    exercise_predicate(Exercise, Predicate),
    (   member(Preload, Preloads),
        load_program(Preload, [], =(_), [Error|_])
    ->  Loaded = preload_error(Preload, Error)
    ;   load_program(File, Skipped, report(Folder, directive), All),
        findall(Problem, limit(5, member(Problem, All)), Problems),
        (   ( source_file_property(File, module(Module)) ; Module = user ),
            current_predicate(Module:Predicate)
        ->  adapt_to_sicstus(Module),
            Loaded = ready(Problems)
        ;   append(Problems, [error(existence_error(procedure, Predicate), _)], Causes),
            Loaded = unready(Causes)
        )
    ).

%!  solution(+Exercise, +Module, +Puzzle, -Rows) is nondet.

solution(Exercise, Module, Puzzle, Rows) :-
    exercise_goal(Exercise, Puzzle, Rows, Goal),
    call(Module:Goal).

%!  run_case(+Question, :Solver, +Puzzle, +Limits, -Outcome) is det.

:- meta_predicate run_case(+, 2, +, +, -).

run_case(domains, Solver, Puzzle, Limits, Seen) :-
    domains_at_labeling(Solver, Puzzle, Limits, Seen).
run_case(answers, Solver, Puzzle, Limits, outcome(Answers, End, Seconds, Effort)) :-
    statistics(cputime, Start),
    catch(measured_answers(Solver, Puzzle, Limits, is_no_grid, Whole, Ending, Figures),
          time_limit_exceeded,
          ( Whole = [], Ending = raised(time_limit_exceeded) )),
    ending_effort(Ending, Figures, Effort),
    statistics(cputime, Finish),
    Seconds is Finish - Start,
    maplist(sendable, Whole, Answers),
    ( Ending = raised(Raised) -> abridged(Raised, Error), End = raised(Error) ; End = Ending ).

%!  sendable(+Answer, -Sendable) is det.

sendable(Answer, Sendable) :-
    ( is_no_grid(Answer) -> abridged(Answer, Sendable) ; Sendable = Answer ).

%!  is_no_grid(@Answer) is semidet.
%
%   Such an answer is wrong for any puzzle, so none is asked for after it.

is_no_grid(Answer) :-
    \+ ( is_list(Answer),
         length(Answer, Side),
         Side =< 64,
         forall(member(Row, Answer), ( is_list(Row), length(Row, Side), maplist(is_height(Side), Row) ))
       ).

%!  is_height(+Side, @Cell) is semidet.

is_height(Side, Cell) :-
    integer(Cell),
    between(0, Side, Cell).

%!  report(+Folder, +Name, +Term) is det.

report(Folder, Name, Term) :-
    atomic_list_concat([Folder, /, Name], File),
    format(string(Text), '~k .~n', [Term]),
    write_file(File, Text).
