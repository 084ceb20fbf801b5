:- module(skysudoku_limit,
          [ within/2                    % +Seconds, :Goal
          ]).
:- use_module(library(time), [alarm/3, current_alarm/4, install_alarm/2, remove_alarm/1, uninstall_alarm/1]).

/** <module> A time limit that outlasts autoloading
*/

:- meta_predicate within(+, 0).
:- public expired/1.

%!  within(+Seconds, :Goal) is semidet.
%!  expired(+Seconds) is det.
%
%   As call_with_time_limit/2. Prolog drops an exception that is thrown while it autoloads, so an alarm that rings then is restarted.

within(Seconds, Goal) :-
    setup_call_cleanup(alarm(Seconds, expired(Seconds), Alarm), once(Goal), remove_alarm(Alarm)).

expired(Seconds) :-
    prolog_current_frame(Frame),
    (   prolog_frame_attribute(Frame, parent_goal, system:'$undefined_procedure'(_, _, _, _))
    ->  forall(current_alarm(_, _:expired(Seconds), Alarm, done), ( uninstall_alarm(Alarm), install_alarm(Alarm, Seconds) ))
    ;   throw(time_limit_exceeded)
    ).
