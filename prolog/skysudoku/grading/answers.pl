:- module(skysudoku_answers,
          [ collect_answers/6           % :Solver, +Puzzle, +Limits, :IsLast, -Answers, -End
          ]).
:- set_module(base(system)).
:- use_module(library(time), [alarm/4, install_alarm/1, install_alarm/2, remove_alarm/1, uninstall_alarm/1]).
:- use_module(blame).
:- use_module(clock).

/** <module> Collects the answers of a solver that may loop, raise errors or catch its own timeout

This module does not load library(skysudoku), because it also runs in the process of a student's program, whose module may
have the same name.

All the modules in this folder are internal.
*/

:- meta_predicate collect_answers(2, +, +, 1, -, -).

%!  collect_answers(:Solver, +Puzzle, +Limits, :IsLast, -Answers, -End) is det.
%
%   Limits is limits(Seconds, Most): the CPU time and the number of answers. End is `exhausted`, `timeout`, raised(Error), or
%   `stopped` after more than Most answers, after one that is not ground, or after one of which IsLast is true.

collect_answers(Solver, Puzzle, limits(Seconds, Most), IsLast, Answers, End) :-
    State = state(0, exhausted),
    flag(skysudoku_alarm, Key, Key + 1),
    Delay is min(Seconds, 1.0e9),
    statistics(cputime, Used),
    get_time(Start),
    findall(Rows,
            catch(setup_call_cleanup(alarm(Delay, ring(Key), Alarm, [install(false)]),
                                     ( assertz(armed(Key, Alarm, Delay, Used-Start)),
                                       install_alarm(Alarm),
                                       answer(Solver, Puzzle, Most, IsLast, State, Rows)
                                     ),
                                     silence(Key, Alarm)),
                  Error,
                  note_exception(Error, State)),
            Answers),
    (   retract(rung(Key))
    ->  End = timeout
    ;   arg(2, State, End)
    ).

%!  answer(:Solver, +Puzzle, +Most, :IsLast, +State, -Rows) is nondet.

answer(Solver, Puzzle, Most, IsLast, State, Rows) :-
    duplicate_term(Puzzle, Own),
    call(Solver, Own, Constrained),
    copy_term_nat(Constrained, Rows),
    arg(1, State, Before),
    Count is Before + 1,
    nb_setarg(1, State, Count),
    (   ( Count > Most ; \+ ground(Rows) ; call(IsLast, Rows) )
    ->  nb_setarg(2, State, stopped),
        !
    ;   true
    ).

:- thread_local armed/4, rung/1.

%!  ring(+Key) is det.
%
%   Handles the alarm, which counts wall time: sets it again if CPU time is left, and else throws. A solver may catch the
%   exception and go on, so each throw also queues a signal that throws again, until the solver has been left.

ring(Key) :-
    (   armed(Key, Alarm, Allowed, Before-Start)
    ->  statistics(cputime, Used),
        get_time(Now),
        (   time_left(Allowed, Used - Before, Now - Start, Left)
        ->  uninstall_alarm(Alarm),
            Delay is max(0.01, Left),
            install_alarm(Alarm, Delay)
        ;   ( rung(Key) -> true ; assertz(rung(Key)) ),
            thread_self(Me),
            sig_atomic(( thread_signal(Me, ring(Key)), throw(skysudoku_timeout) ))
        )
    ;   true
    ).

%!  silence(+Key, +Alarm) is det.

silence(Key, Alarm) :-
    retractall(armed(Key, _, _, _)),
    remove_alarm(Alarm).

%!  note_exception(+Error, +State) is failure.
%
%   Records Error in State. An abort, a halt or the caller's own time limit is not the solver's doing, and is rethrown.

note_exception(Error, State) :-
    (   memberchk(Error, ['$aborted', unwind(_), time_limit_exceeded, time_limit_exceeded(_)])
    ->  throw(Error)
    ;   blamed(Error, Blamed),
        nb_setarg(2, State, raised(Blamed)),
        fail
    ).
