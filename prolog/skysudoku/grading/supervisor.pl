:- module(skysudoku_supervisor,
          [ grade_program/5             % +File, +Cases, +Limits, +Memory, -Results
          ]).
:- use_module(library(filesex), [delete_directory_and_contents/1, directory_file_path/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(process)).
:- use_module(judge).

/** <module> Starts, watches and ends the process of one program

The process is the leader of a group of its own, so that whatever it starts is
ended with it. After a crash or a hang, the remaining cases get a new process.
*/

%!  grade_program(+File, +Cases:list(pair), +Limits, +Memory, -Results) is det.
%
%   Results has result(Index, Verdict, Seconds) for each Index-Puzzle of Cases.

grade_program(_, [], _, _, []) :- !.
grade_program(File, Cases, Limits, Memory, Results) :-
    tmp_file(skysudoku, Folder),
    setup_call_cleanup(make_directory(Folder),
                       setup_call_cleanup(start(Folder, Worker),
                                          ( send(Worker, job(File, Cases, Limits, Memory, Folder)),
                                            supervise(Worker, Cases, Limits, Results, Later, Left)
                                          ),
                                          stop(Worker)),
                       catch(delete_directory_and_contents(Folder), error(_, _), true)),
    grade_program(File, Left, Limits, Memory, Later).

%!  start(+Folder, -Worker) is det.
%
%   The program runs in a folder of its own, so its files do not pile up.

start(Folder, worker(Process, Control, Folder, running)) :-
    current_prolog_flag(executable, Prolog),
    module_property(skysudoku_supervisor, file(Here)),
    absolute_file_name('worker.pl', Script, [relative_to(Here)]),
    directory_file_path(Folder, work, Work),
    make_directory(Work),
    process_create(Prolog, ['-f', none, '--no-packs', '-q', '-g', 'skysudoku_worker:main', '-g', halt, '-t', halt, Script],
                   [ cwd(Work), stdin(pipe(Control, [encoding(utf8)])), stdout(null), stderr(null),
                     detached(true), process(Process)
                   ]).

%!  send(+Worker, +Job) is det.

send(worker(_, Control, _, _), Job) :-
    format(Control, '~k .~n', [Job]),
    flush_output(Control).

%!  stop(+Worker) is det.

stop(worker(Process, Control, _, Status)) :-
    catch(process_group_kill(Process), error(_, _), true),
    (   Status == running
    ->  % It may not have made its group yet.
        catch(process_kill(Process, kill), error(_, _), true),
        process_wait(Process, _)
    ;   true
    ),
    close(Control, [force(true)]).

%!  supervise(+Worker, +Cases, +Limits, -Results, ?Tail, -Left) is det.
%
%   Left are the cases that this worker did not get to.

supervise(Worker, Cases, Limits, Results, Tail, Left) :-
    Limits = limits(Seconds, _),
    Patience is Seconds + 5,
    await(Worker, load, Patience, Loaded, Waited),
    (   Loaded = solver(_)
    ->  case_results(Cases, Worker, Limits, Results, Tail, Left)
    ;   findall(result(Index, Loaded, Waited), member(Index-_, Cases), Results, Tail),
        Left = []
    ).

%!  case_results(+Cases, +Worker, +Limits, -Results, ?Tail, -Left) is det.

case_results([], _, _, Tail, Tail, []).
case_results([Index-Puzzle|Cases], Worker, Limits, [result(Index, Verdict, Seconds)|Results], Tail, Left) :-
    Limits = limits(Allowed, _),
    Patience is Allowed + 2,
    await(Worker, Index, Patience, Report, Waited),
    (   Report = outcome(Answers, End, Seconds)
    ->  judge(Puzzle, Limits, Answers, End, Verdict),
        case_results(Cases, Worker, Limits, Results, Tail, Left)
    ;   Verdict-Seconds = Report-Waited,
        Results-Left = Tail-Cases
    ).

%!  await(+Worker, +Name, +Patience, -Report, -Waited) is det.
%
%   Report is the worker's, or crashed(Status), or `timeout`.

await(Worker, Name, Patience, Report, Waited) :-
    Worker = worker(_, _, Folder, _),
    atomic_list_concat([Folder, /, Name], File),
    atomic_list_concat([Folder, /, halt], Farewell),
    get_time(Start),
    repeat,
    % Asked first, for a process may write its report and end in between.
    status(Worker, Status),
    ( exists_file(Farewell) -> Files = [File, Farewell] ; Files = [File] ),
    get_time(Now),
    Waited is Now - Start,
    (   member(Written, Files),
        exists_file(Written)
    ->  (   catch(read_report(Written, Report), error(_, _), fail)
        ->  true
        ;   Report = crashed(unreadable_report)
        )
    ;   Status \== running
    ->  Report = crashed(Status)
    ;   Waited > Patience
    ->  Report = timeout
    ;   sleep(0.005),
        fail
    ),
    !.

%!  read_report(+File, -Report) is det.

read_report(File, Report) :-
    setup_call_cleanup(open(File, read, In, [encoding(utf8)]), read_term(In, Report, [module(system)]), close(In)).

%!  status(+Worker, -Status) is det.

status(Worker, Status) :-
    sig_atomic(( Worker = worker(Process, _, _, running),
                 process_wait(Process, Ended, [timeout(0)]),
                 Ended \== timeout
               ->  nb_setarg(4, Worker, Ended)
               ;   true
               )),
    arg(4, Worker, Status).
