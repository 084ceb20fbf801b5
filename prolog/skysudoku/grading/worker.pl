:- module(skysudoku_worker, []).
:- use_module('../core/loading', []).
:- set_module(base(skysudoku_base)).
:- use_module(library(filesex), [directory_file_path/3]).
:- use_module(library(process), [process_group_kill/1]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module(abridge).
:- use_module(answers).
:- use_module(blame).
:- use_module(exercise).
:- use_module(loader).
:- use_module(sicstus).
:- use_module(tweaks).

/** <module> The process in which one program is graded

The worker reads job(Files, Exercise, Memory, Skipped, Folder) from its input, and then case(Name, Question, Limits) for each
question. The program may print anything, so the worker reports through files in Folder: `directive` for the directive that
is running, `load` for the result of loading, and Name for each reply. It ends when its input is closed.

The worker loads no part of this pack from outside this folder but core/loading.pl, because confinement lets it read no other. The modules that
it loads do not inherit from `user`, where the program may define its own between/3.
*/

:- public main/0.

%!  main is det.

main :-
    on_signal(int, _, ignore),      % On Windows the teacher's Control-C reaches this process too, and must not look like a crash.
    stream_property(Control, alias(user_input)),
    set_stream(Control, encoding(utf8)),
    prompt(_, ''),
    read_term(Control, job(Files, Exercise, Memory, Skipped, Folder), []),
    directory_file_path(Folder, work, Work),
    make_directory(Work),
    message_queue_create(Cases),
    thread_create(watch(Control, Cases), _, [detached(true)]),
    working_directory(_, Work),
    open_string("", Nothing),
    set_stream(Nothing, alias(user_input)),
    set_input(Nothing),
    limit_memory(Memory),
    at_halt(report_halt(Folder)),
    load(Exercise, Files, Skipped-Folder, Module, Loaded),
    report(Folder, load, Loaded),
    repeat,
    thread_get_message(Cases, case(Name, Question, Limits)),
    once(reply(Question, solution(Exercise, Module), Limits, Reply)),
    catch(flush_output(user_output), error(_, _), true),
    report(Folder, Name, Reply),
    fail.

%!  report_halt(+Folder) is det.
%
%   Reports that the program called halt/1, because Prolog may hang while halting, which would look like a timeout.

report_halt(Folder) :-
    current_prolog_flag(exit_status, Code),
    report(Folder, halt, crashed(exit(Code))).

%!  watch(+Control, +Cases) is det.
%
%   Forwards the requests. At the end of the input it kills the process group, so nothing outlives a killed grader.
%   Windows does that itself.

watch(Control, Cases) :-
    repeat,
    (   catch(read_term(Control, Case, [module(system)]), error(_, _), fail),
        Case \== end_of_file
    ->  thread_send_message(Cases, Case),
        fail
    ;   !,
        current_prolog_flag(unix, true),
        current_prolog_flag(pid, Group),
        process_group_kill(Group)
    ).

%!  limit_memory(+Memory) is det.
%
%   The supervisor kills a process that takes more than Total bytes. The rlimit set here is only a last resort, because
%   Prolog hangs when it is refused memory.

limit_memory(memory(Stacks, Total)) :-
    set_prolog_flag(stack_limit, Stacks),
    thread_create(watch_stacks(main, Stacks), _, [detached(true)]),
    Most is 4*Total,
    (   exists_source(library(rlimit))
    ->  use_module(library(rlimit), []),
        forall(member(Goal, [rlimit(data, _, Most), rlimit(core, _, 0)]), catch(rlimit:Goal, error(_, _), true))
    ;   true
    ).

%!  load(+Exercise, +Files, +Directives:pair, -Module, -Loaded) is det.
%
%   Loaded is ready(Problems), or unready(Problems) if the exercise's predicate is undefined. The last of Files is the main one.

load(Exercise, Files, Skipped-Folder, Module, Loaded) :-
    expect_sicstus,
    exercise_predicate(Exercise, Predicate),
    findall(Problem, ( member(File, Files), load_program(File, Skipped, report(Folder, directive), Own), member(Problem, Own) ), All),
    findall(Problem, limit(5, member(Problem, All)), Problems),
    (   ( last(Files, Main), source_file_property(Main, module(Module)) ; Module = user ),
        current_predicate(Module:Predicate)
    ->  adapt_to_sicstus(Module),
        Loaded = ready(Problems)
    ;   append(Problems, [error(existence_error(procedure, Predicate), _)], Causes),
        Loaded = unready(Causes)
    ).

%!  solution(+Exercise, +Module, +Puzzle, -Rows) is nondet.

solution(Exercise, Module, Puzzle, Rows) :-
    exercise_goal(Exercise, Puzzle, Rows, Goal),
    call(Module:Goal).

%!  reply(+Question, +Solver, +Limits, -Reply) is det.
%
%   The reply to `origin` has the files with clauses of the exercise's predicate, the number of those clauses that have a
%   body, and all the files that the program has loaded.

reply(origin, solution(Exercise, Module), _, origin(Homes, Rules, Loaded)) :-
    exercise_predicate(Exercise, Name/Arity),
    functor(Head, Name, Arity),
    findall(File, ( nth_clause(Module:Head, _, Clause), clause_property(Clause, file(File)) ), Files),
    sort(Files, Homes),
    ( predicate_property(Module:Head, number_of_rules(Rules)) -> true ; Rules = 0 ),
    findall(File, ( source_file(File), is_the_programs(File) ), Loaded).
reply(effects(Puzzle, Tweaks), Solver, Limits, effects(Effects)) :-
    tweak_effects(Tweaks, Solver, Puzzle, Limits, Effects).
reply(answers(Puzzle, Tweaks), Plain, Limits, outcome(Answers, End, Seconds, Effort)) :-
    ( Tweaks == [] -> Solver = Plain ; Solver = tweaked(Tweaks, Plain) ),
    statistics(cputime, Start),
    catch(collect_answers(Solver, Puzzle, Limits, is_no_grid, Whole, Ending, Figures),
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
%   Answer is no square matrix of heights. It is then wrong for any puzzle, so no further answer is asked for.

is_no_grid(Answer) :-
    \+ ( is_list(Answer),
         length(Answer, Side),
         Side =< 64,
         forall(member(Row, Answer), ( is_of_type(list(between(0, Side)), Row), length(Row, Side) ))
       ).

%!  report(+Folder, +Name, +Term) is det.

report(Folder, Name, Term) :-
    atomic_list_concat([Folder, /, Name], File),
    atom_concat(File, '.part', Part),
    setup_call_cleanup(open(Part, write, Out, [encoding(utf8)]), format(Out, '~k .~n', [Term]), close(Out)),
    rename_file(Part, File).
