:- module(skysudoku_supervisor,
          [ with_program/5,             % +File, +Setup, +LoadErrors, -Program, :Goal
            program_verdict/6,          % +Program, +Limits, +Puzzle, -Verdict, -Seconds, -Effort
            program_domains/4,          % +Program, +Limits, +Puzzle, -Seen
            program_loaded/2            % +Program, -Loaded
          ]).
:- use_module(library(filesex), [delete_directory_and_contents/1]).
:- use_module(library(lists), [append/3, last/2, member/2, nth1/3]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module(library(process)).
:- use_module(library(readutil), [read_file_to_string/3]).
:- use_module(clock).
:- use_module(judge).

/** <module> Starts, watches and ends the process of one program

The process is the leader of a group of its own, so that whatever it starts is ended with it.
After a crash or a hang, the next puzzle gets a new process.

A program is program(File, Setup, LoadErrors, Worker, Loaded, Skipped), whose last three change in
place. Skipped has Directive-Problem for each that an earlier process did not survive.
*/

:- meta_predicate with_program(+, +, +, -, 0).

%!  with_program(+File, +Setup, +LoadErrors, -Program, :Goal) is semidet.
%
%   Setup is setup(Exercise, Preloads, memory(Stacks, Total)). LoadErrors is `fail` or `warn`.

with_program(File, Setup, LoadErrors, Program, Goal) :-
    Program = program(File, Setup, LoadErrors, none, not_yet, []),
    call_cleanup(once(Goal), stop(Program)).

%!  program_loaded(+Program, -Loaded) is det.
%
%   Loaded is `not_yet`, ready(Problems), or refused(Verdict, Seconds, Problems).

program_loaded(program(_, _, _, _, Loaded, _), Loaded).

%!  program_verdict(+Program, +Limits, +Puzzle, -Verdict, -Seconds, -Effort) is det.

program_verdict(Program, Limits, Puzzle, Verdict, Seconds, Effort) :-
    put_case(Program, answers, Limits, Puzzle, Report, Used),
    (   Report = outcome(Answers, End, Seconds, Effort)
    ->  judge(Puzzle, Limits, Answers, End, Verdict)
    ;   Verdict-Seconds-Effort = Report-Used-unknown
    ).

%!  program_domains(+Program, +Limits, +Puzzle, -Seen) is det.
%
%   Seen is domains(Domains), as they are when Program begins to label, or says why it has none.

program_domains(Program, Limits, Puzzle, Seen) :-
    put_case(Program, domains, Limits, Puzzle, Seen, _).

%!  put_case(+Program, +Question, +Limits, +Puzzle, -Report, -Used) is det.

put_case(Program, Question, Limits, Puzzle, Report, Used) :-
    (   Program = program(_, _, _, none, Loaded, _),
        Loaded \= refused(_, _, _)
    ->  load(Program, Limits)
    ;   true
    ),
    (   program_loaded(Program, refused(Report, Used, _))
    ->  true
    ;   flag(skysudoku_case, Name, Name + 1),
        Limits = limits(Allowed, _),
        Patience is Allowed + 2,
        ask(Program, case(Name, Question, Puzzle, Limits), Name, Patience, Report, Used),
        ( memberchk(Report, [outcome(_, _, _, _), domains(_), unseen]) -> true ; stop(Program) )
    ).

%!  load(+Program, +Limits) is det.

load(Program, Limits) :-
    Program = program(File, Setup, LoadErrors, _, _, Skipped),
    tmp_file(skysudoku, Folder),
    sig_atomic(start(Program, Folder)),
    Limits = limits(Allowed, _),
    Patience is Allowed + 5,
    pairs_keys_values(Skipped, Directives, Earlier),
    ask(Program, job(File, Setup, Directives, Folder), load, Patience, Report, Used),
    (   Report = preload_error(_, _)
    ->  throw(Report)
    ;   memberchk(Report, [ready(Own), unready(Own)])
    ->  append(Own, Earlier, Problems),
        (   Problems = [First|_],
            ( Report = unready(_) ; LoadErrors == fail )
        ->  nb_setarg(5, Program, refused(load_error(First), Used, Problems))
        ;   nb_setarg(5, Program, ready(Problems))
        )
    ;   LoadErrors == warn,
        \+ length(Skipped, 20),
        atom_concat(Folder, '/directive', Announced),
        catch(read_report(Announced, Source:Line:Character), error(_, _), fail)
    ->  nb_setarg(6, Program, [(Source:Line:Character)-error(directive_skipped(Report), file(Source, Line, -1, _))|Skipped]),
        stop(Program),
        load(Program, Limits)
    ;   nb_setarg(5, Program, refused(Report, Used, []))
    ).

%!  start(+Program, +Folder) is det.

start(Program, Folder) :-
    current_prolog_flag(executable, Prolog),
    module_property(skysudoku_supervisor, file(Here)),
    absolute_file_name('worker.pl', Script, [relative_to(Here)]),
    process_create(Prolog, ['-f', none, '--no-packs', '-q', '-g', 'skysudoku_worker:main', '-g', halt, '-t', halt, Script],
                   [stdin(pipe(Control, [encoding(utf8)])), stdout(null), stderr(null), detached(true), process(Process)]),
    nb_setarg(4, Program, worker(Process, Control, Folder, running)).

%!  stop(+Program) is det.

stop(Program) :-
    sig_atomic(( arg(4, Program, worker(Process, Control, Folder, Status))
               ->  nb_setarg(4, Program, none),
                   catch(process_group_kill(Process), error(_, _), true),
                   (   Status == running
                   ->  % It may not have made its group yet.
                       catch(process_kill(Process, kill), error(_, _), true),
                       process_wait(Process, _)
                   ;   true
                   ),
                   close(Control, [force(true)]),
                   catch(delete_directory_and_contents(Folder), error(_, _), true)
               ;   true
               )).

%!  ask(+Program, +Request, +Name, +Patience, -Report, -Used) is det.
%
%   Report is the worker's, or the verdict on a worker that gave none. Patience and Used are CPU time.

ask(program(_, setup(_, _, memory(_, Total)), _, Worker, _, _), Request, Name, Patience, Report, Used) :-
    Worker = worker(Process, Control, Folder, _),
    usage(Process, Before, _),
    % If the process has ended, its status says so.
    catch(( format(Control, '~k .~n', [Request]), flush_output(Control) ), error(io_error(_, _), _), true),
    atomic_list_concat([Folder, /, Name], File),
    atomic_list_concat([Folder, /, halt], Farewell),
    get_time(Start),
    repeat,
    % Asked first, for a process may write its report and end in between.
    status(Worker, Status),
    ( exists_file(Farewell) -> Files = [File, Farewell] ; Files = [File] ),
    get_time(Now),
    usage(Process, After, Bytes),
    Used is max(0.0, After - Before),
    (   member(Written, Files),
        exists_file(Written)
    ->  (   catch(read_report(Written, Report), error(_, _), fail)
        ->  true
        ;   Report = crashed(unreadable_report)
        )
    ;   Status \== running
    ->  Report = crashed(Status)
    ;   % Until it makes its folder, the process may still be a copy of ours.
        exists_directory(Folder),
        Bytes > Total
    ->  Report = raised(error(resource_error(memory), _))
    ;   \+ time_left(Patience, Used, Now - Start, _)
    ->  Report = timeout
    ;   sleep(0.005),
        fail
    ),
    !.

%!  read_report(+File, -Report) is det.

read_report(File, Report) :-
    setup_call_cleanup(open(File, read, In, [encoding(utf8)]), read_term(In, Report, [module(system)]), close(In)).

%!  usage(+Process, -Seconds, -Bytes) is det.
%
%   Its CPU time and resident memory. Only Linux tells, in hundredths of a second and in pages.

usage(Process, Seconds, Bytes) :-
    format(atom(File), '/proc/~d/stat', [Process]),
    (   catch(read_file_to_string(File, Line, []), error(_, _), fail),
        split_string(Line, ")", "", Parts),
        last(Parts, Figures),
        split_string(Figures, " ", "", Fields),
        findall(Number, ( member(Index, [13, 14, 23]), nth1(Index, Fields, Field), number_string(Number, Field) ), [User, System, Pages])
    ->  Seconds is (User + System) / 100.0,
        Bytes is 4096*Pages
    ;   Seconds-Bytes = 0.0-0
    ).

%!  status(+Worker, -Status) is det.

status(Worker, Status) :-
    sig_atomic(( Worker = worker(Process, _, _, running),
                 process_wait(Process, Ended, [timeout(0)]),
                 Ended \== timeout
               ->  nb_setarg(4, Worker, Ended)
               ;   true
               )),
    arg(4, Worker, Status).
