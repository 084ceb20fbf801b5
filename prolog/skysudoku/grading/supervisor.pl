:- module(skysudoku_supervisor,
          [ with_program/4,             % +Source, +Setup, -Program, :Goal
            program_report/4,           % +Program, +Limits, +Question, -Report
            program_loaded/2            % +Program, -Loaded
          ]).
:- use_module(library(filesex), [delete_directory_and_contents/1]).
:- use_module(library(process)).
:- use_module('../engine/foreign', [usage_/3]).
:- use_module(answers, [time_left/4]).
:- use_module(confinement).
:- use_module(reports).
:- use_module(scratch).

/** <module> Starts, watches and ends the process of one program

The process leads its own process group, so that whatever it starts is killed with it. Windows may refuse a new group, so
there it stays in ours, which ends with this process. After a crash or a hang, the next puzzle gets a new process.

A program is program(Source, Setup, Worker, Loaded, Skipped), whose last three arguments change in place. Skipped has
Directive-Problem for each directive that ended or hung an earlier process.
*/

:- meta_predicate with_program(+, +, -, 0).

%!  with_program(+Source, +Setup:dict, -Program, :Goal) is semidet.
%
%   Source is source(Root, Files): the program is Files, and may read what is beneath Root. Setup has `exercise`, `preloads`,
%   `memory`, `load_errors`, `scratch`, `output` (`null` or `std`) and `readable` (further paths, or `all` for no confinement).

with_program(Source, Setup, Program, Goal) :-
    Program = program(Source, Setup, none, not_yet, []),
    call_cleanup(once(Goal), stop(Program)).

%!  program_loaded(+Program, -Loaded) is det.
%
%   Loaded is `not_yet`, ready(Problems), or refused(Verdict, Seconds, Problems).

program_loaded(program(_, _, _, Loaded, _), Loaded).

%!  program_report(+Program, +Limits, +Question, -Report) is det.
%
%   Report is the worker's reply to Question. The reply to answers(Puzzle, Tweaks) is called an Outcome. It is outcome(Answers, End,
%   Seconds, Effort), with End as in collect_answers/7. If the worker gives no reply, Report is an Outcome whose End is the verdict.

program_report(Program, Limits, Question, Report) :-
    (   Program = program(_, _, none, Loaded, _),
        Loaded \= refused(_, _, _)
    ->  load(Program, Limits)
    ;   true
    ),
    (   program_loaded(Program, refused(Verdict, Used, _))
    ->  Report = outcome([], Verdict, Used, unknown)
    ;   flag(skysudoku_case, Name, Name + 1),
        Limits = limits(Allowed, _),
        Patience is Allowed + 2,
        ask(Program, case(Name, Question, Limits), Name-Question, Patience, Reply, Used),
        ( is_reply(Question, Reply) -> Report = Reply ; stop(Program), Report = outcome([], Reply, Used, unknown) )
    ).

%!  load(+Program, +Limits) is det.
%
%   Starts a worker and loads the program. With load_errors(warn), skips up to 20 directives that end or hang the worker.

load(Program, Limits) :-
    Program = program(source(Root, Files), Setup, _, _, Skipped),
    _{exercise: Exercise, preloads: Preloads, memory: Memory, load_errors: LoadErrors, scratch: Scratch} :< Setup,
    new_folder(Scratch, Folder),
    sig_atomic(start(Program, Folder)),
    Limits = limits(Allowed, _),
    Patience is Allowed + 5,
    pairs_keys_values(Skipped, Directives, Earlier),
    append(Preloads, Files, All),
    ask(Program, job(All, Exercise, Memory, Directives, Folder), load-load, Patience, Report, Used),
    (   memberchk(Report, [ready(Own), unready(Own)])
    ->  append(Own, Earlier, Problems),
        (   Problems = [First|_],
            ( Report = unready(_) ; LoadErrors == fail )
        ->  nb_setarg(4, Program, refused(load_error(First), Used, Problems))
        ;   nb_setarg(4, Program, ready(Problems))
        )
    ;   LoadErrors == warn,
        \+ length(Skipped, 20),
        atom_concat(Folder, '/directive', Announced),
        read_report(Announced, none, directive, Directive),
        Directive = Source:Line:_
    ->  without_root(Root, error(directive_skipped(Report), file(Source, Line, -1, _)), Problem),
        nb_setarg(5, Program, [Directive-Problem|Skipped]),
        stop(Program),
        load(Program, Limits)
    ;   nb_setarg(4, Program, refused(Report, Used, []))
    ).

%!  start(+Program, +Folder) is det.

start(Program, Folder) :-
    Program = program(source(Root, _), Setup, _, _, _),
    _{preloads: Preloads, readable: Readable, output: Output} :< Setup,
    current_prolog_flag(executable, Prolog),
    module_property(skysudoku_supervisor, file(Here)),
    absolute_file_name('worker.pl', Script, [relative_to(Here)]),
    Arguments = ['-f', none, '--no-packs', '-q', '-g', 'skysudoku_worker:main', '-g', halt, '-t', halt, Script],
    ( current_prolog_flag(windows, true) -> LeadsGroup = false ; LeadsGroup = true ),
    Options = [stdin(pipe(Control, [encoding(utf8)])), stdout(Output), stderr(null), detached(LeadsGroup), cwd(Folder)],
    (   Readable == all
    ->  with_mutex(skysudoku_open_files, process_create(Prolog, Arguments, [process(Process)|Options]))
    ;   append([Root|Preloads], Readable, Paths),
        confined_process(Paths, Folder, Prolog, Arguments, Options, Process)
    ),
    nb_setarg(3, Program, worker(Process, Control, Folder, running)).

%!  stop(+Program) is det.

stop(Program) :-
    sig_atomic(( arg(3, Program, worker(Process, Control, Folder, Status))
               ->  nb_setarg(3, Program, none),
                   ( current_prolog_flag(windows, true) -> true ; catch(process_group_kill(Process), error(_, _), true) ),
                   (   Status == running
                   ->  % The process may not have made its group yet.
                       catch(process_kill(Process, kill), error(_, _), true),
                       process_wait(Process, _)
                   ;   true
                   ),
                   close(Control, [force(true)]),
                   catch(delete_directory_and_contents(Folder), error(_, _), true)
               ;   true
               )).

%!  ask(+Program, +Request, +Awaited:pair, +Patience, -Report, -Used) is det.
%
%   Sends Request and polls for the report file. Report is the file's content, or the verdict on a worker that wrote none. Patience is
%   the CPU time that the worker may take, and Used is what it took.

ask(program(source(Root, _), Setup, Worker, _, _), Request, Name-Question, Patience, Report, Used) :-
    get_dict(memory, Setup, memory(_, Total)),
    Worker = worker(Process, Control, Folder, _),
    usage(Process, Before, _),
    % A write error is ignored: the process has then ended, and its status is checked below.
    catch(( format(Control, '~k .~n', [Request]), flush_output(Control) ), error(io_error(_, _), _), true),
    atomic_list_concat([Folder, /, Name], File),
    atomic_list_concat([Folder, /, halt], Farewell),
    atomic_list_concat([Folder, /, work], Work),
    get_time(Start),
    repeat,
    % The status is read before the files, or a process that reports and ends between the two would seem to have crashed.
    status(Worker, Status),
    ( exists_file(Farewell) -> Files = [File-Question, Farewell-halt] ; Files = [File-Question] ),
    get_time(Now),
    usage(Process, After, Bytes),
    Used is max(0.0, After - Before),
    (   member(Written-Answered, Files),
        exists_file(Written),
        % Windows shows a file that is being renamed before it lets us open it.
        catch(( open(Written, read, Probe), close(Probe) ), error(permission_error(_, _, _), _), fail)
    ->  (   read_report(Written, Root, Answered, Report)
        ->  true
        ;   Report = crashed(unreadable_report)
        )
    ;   Status \== running
    ->  Report = crashed(Status)
    ;   % Until it has made its work folder, the process may still be a fork of the grader, with the grader's memory.
        exists_directory(Work),
        Bytes > Total
    ->  Report = raised(error(resource_error(memory), _))
    ;   \+ time_left(Patience, Used, Now - Start, _)
    ->  Report = timeout
    ;   sleep(0.005),
        fail
    ),
    !.

%!  usage(+Process, -Seconds, -Bytes) is det.
%
%   The CPU time and resident memory of Process. Both are 0 once it has ended, which its status then shows.

usage(Process, Seconds, Bytes) :-
    ( usage_(Process, Seconds, Bytes) -> true ; Seconds-Bytes = 0.0-0 ).

%!  status(+Worker, -Status) is det.

status(Worker, Status) :-
    sig_atomic(( Worker = worker(Process, _, _, running),
                 process_wait(Process, Ended, [timeout(0)]),
                 Ended \== timeout
               ->  nb_setarg(4, Worker, Ended)
               ;   true
               )),
    arg(4, Worker, Status).
