:- module(skysudoku_meter,
          [ meter/2,                    % +Caller, -Meter
            meter_status/2,             % +Meter, +Status
            meter_tick/1,               % +Meter
            meter_spend/2,              % +Meter, +Nodes
            meter_spent/2               % +Meter, -Nodes
          ]).

/** <module> The progress and the effort of one long call

A meter is changed in place, and keeps its values on backtracking.

This module is internal.
*/

%!  meter(+Caller, -Meter) is det.

meter(Caller, meter(Caller, Start, Due, searching, 0)) :-
    get_time(Start),
    Due is Start + 2.

%!  meter_status(+Meter, +Status) is det.
%
%   Notes how far the work has come, as a term that status//1 can word.

meter_status(Meter, Status) :-
    nb_setarg(4, Meter, Status),
    meter_tick(Meter).

%!  meter_tick(+Meter) is det.
%
%   Reports the status if a report is due and a toplevel is waiting for it.
%   Reports grow rarer, so that hours of work do not fill the screen.

meter_tick(Meter) :-
    Meter = meter(Caller, Start, Due, Status, _),
    get_time(Now),
    (   Now >= Due
    ->  Seconds is round(Now - Start),
        Next is Now + max(2, Seconds/4),
        nb_setarg(3, Meter, Next),
        (   current_prolog_flag(break_level, Level),
            Level >= 0
        ->  print_message(informational, skysudoku(progress(Caller, Seconds, Status)))
        ;   true
        )
    ;   true
    ).

%!  meter_spend(+Meter, +Nodes) is det.

meter_spend(Meter, Nodes) :-
    meter_spent(Meter, Before),
    After is Before + Nodes,
    nb_setarg(5, Meter, After).

%!  meter_spent(+Meter, -Nodes) is det.

meter_spent(Meter, Nodes) :-
    arg(5, Meter, Nodes).

:- multifile prolog:message//1.

prolog:message(skysudoku(progress(Caller, Seconds, Status))) -->
    [ '~q, after ~D s: '-[Caller, Seconds] ],
    status(Status).

%!  status(+Status)// is det.

status(searching) -->
    [ 'searching' ].
status(solutions(Count)) -->
    [ '~D solutions so far'-[Count] ].
status(left(Count, Things)) -->
    [ '~D ~w to go'-[Count, Things] ].
status(grids(Count)) -->
    [ '~D grids tried'-[Count] ].
