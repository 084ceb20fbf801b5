:- module(skysudoku_answers,
          [ collect_answers/7,          % :Solver, +Puzzle, +Limits, :IsLast, -Answers, -End, -Figures
            ending_effort/3,            % +End, +Figures, -Effort
            time_left/4                 % +Allowed, +Used, +Waited, -Left
          ]).
:- use_module(library(time), [alarm/4, install_alarm/1, install_alarm/2, remove_alarm/1, uninstall_alarm/1]).
:- use_module(blame).

/** <module> Collects the answers of a solver that may loop, raise errors or catch its own timeout

This module does not load library(skysudoku), because it also runs in the process of a student's program, whose module may
have the same name.

All the modules in this folder are internal.
*/

:- meta_predicate collect_answers(2, +, +, 1, -, -, -).

%!  collect_answers(:Solver, +Puzzle, +Limits, :IsLast, -Answers, -End, -Figures) is det.
%
%   Limits is limits(Seconds, Most): the CPU time and the number of answers. End is `exhausted`, `timeout`, raised(Error), or
%   `stopped` after more than Most answers, after one that is not ground, or after one of which IsLast is true. Figures is
%   [seconds(S), inferences(N)]: what Solver took, without the checks of its answers.

collect_answers(Solver, Puzzle, limits(Seconds, Most), IsLast, Answers, End, [seconds(Took), inferences(Inferences)]) :-
    State = state(0, exhausted),
    Meter = meter(0, 0, off),
    flag(skysudoku_alarm, Key, Key + 1),
    Delay is min(Seconds, 1.0e9),
    statistics(cputime, Used),
    get_time(Start),
    findall(Rows,
            catch(setup_call_cleanup(alarm(Delay, ring(Key), Alarm, [install(false)]),
                                     ( assertz(armed(Key, Alarm, Delay, Used-Start)),
                                       install_alarm(Alarm),
                                       answer(Solver, Puzzle, Most, IsLast, State, Meter, Rows)
                                     ),
                                     ( retractall(armed(Key, _, _, _)), remove_alarm(Alarm) )),
                  Error,
                  note_exception(Error, State)),
            Answers),
    switch(Meter, off),
    Meter = meter(Took, Inferences, _),
    (   retract(rung(Key))
    ->  End = timeout
    ;   arg(2, State, End)
    ).

%!  ending_effort(+End, +Figures, -Effort) is det.
%
%   Effort is took(Figures), or cut_off(Figures) after a timeout, or `unknown` after an exception.

ending_effort(exhausted, Figures, took(Figures)).
ending_effort(stopped, Figures, took(Figures)).
ending_effort(timeout, Figures, cut_off(Figures)).
ending_effort(raised(_), _, unknown).

%!  answer(:Solver, +Puzzle, +Most, :IsLast, +State, +Meter, -Rows) is nondet.

answer(Solver, Puzzle, Most, IsLast, State, Meter, Rows) :-
    duplicate_term(Puzzle, Own),
    switch(Meter, on),
    call(Solver, Own, Constrained),
    ( switch(Meter, off) ; switch(Meter, on), fail ),
    copy_term_nat(Constrained, Rows),
    arg(1, State, Before),
    Count is Before + 1,
    nb_setarg(1, State, Count),
    (   ( Count > Most ; \+ ground(Rows) ; call(IsLast, Rows) )
    ->  nb_setarg(2, State, stopped),
        !
    ;   true
    ).

%!  switch(+Meter, +State) is det.
%
%   Meter adds up intervals: the current readings are subtracted when it is switched on, and added when it is switched off.

switch(Meter, State) :-
    (   Meter = meter(Seconds0, Inferences0, Before),
        Before \== State
    ->  statistics(cputime, Now),
        statistics(inferences, Count),
        ( State == on -> Sign = -1 ; Sign = 1 ),
        Seconds is Seconds0 + Sign*Now,
        Inferences is Inferences0 + Sign*Count,
        sig_atomic(( nb_setarg(1, Meter, Seconds), nb_setarg(2, Meter, Inferences), nb_setarg(3, Meter, State) ))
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

%!  time_left(+Allowed, +Used, +Waited, -Left) is semidet.
%
%   Fails if time is up. Allowed and Used are seconds of CPU time, which does not depend on the machine's load. Waited is the wall time
%   so far. The limit on wall time stops only a program that has had under a thirtieth of a processor, and so is presumably blocked.
%   Left is the least wall time until either limit can be reached.

time_left(Allowed, Used, Waited, Left) :-
    Left is min(Allowed - Used, 3*Allowed + 10 + 30*Used - Waited),
    Left > 0.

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
