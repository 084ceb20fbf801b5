:- module(skysudoku_progress, []).

/** <module> Progress messages of long calls
*/

%!  report(+Caller, +Seconds, +Progress) is det.
%
%   The engine calls this periodically. The message is printed only at an interactive toplevel or from our command line.

:- public report/3.

report(Caller, Seconds, Progress) :-
    (   ( current_prolog_flag(break_level, Level), Level >= 0 ; current_prolog_flag(skysudoku_progress, true) )
    ->  print_message(informational, skysudoku(progress(Caller, Seconds, Progress)))
    ;   true
    ).

:- multifile prolog:message//1.

prolog:message(skysudoku(progress(Caller, Seconds, Progress))) -->
    [ '~q, after ~D s: '-[Caller, Seconds] ],
    progress(Progress).

%!  progress(+Progress)// is det.

progress(searching) -->
    [ 'searching' ].
progress(solutions(Count)) -->
    [ '~D solutions so far'-[Count] ].
progress(left(Count, Things)) -->
    [ '~D ~w to go'-[Count, Things] ].
progress(grids(Count)) -->
    [ '~D grids tried'-[Count] ].
