:- module(skysudoku_sicstus_statistics,
          [ fd_statistics/0, fd_statistics/2, start_counting/0
          ]).
:- use_module(library(clpfd), []).
:- use_module(library(prolog_wrap), [current_predicate_wrapper/4, wrap_predicate/4]).
:- use_module(features).

/** <module> Counts the work of library(clpfd)

SWI-Prolog's propagators differ from those of SICStus, so the counts differ too.
*/

%!  start_counting is det.
%
%   Counting takes time, so it is switched on only for a program that asks for the numbers.

start_counting :-
    forall(( event(Key, Heads), member(Head, Heads), \+ current_predicate_wrapper(clpfd:Head, Key, _, _) ),
           ( counter(Key, Flag),
             wrap_predicate(clpfd:Head, Key, Native, skysudoku_sicstus_statistics:counted(Key, Flag, Native))
           )).

%!  counter(+Key, -Flag) is det.

counter(Key, Flag) :-
    atom_concat('fd_statistics ', Key, Flag).

%!  event(?Key, ?Heads) is nondet.

event(resumptions, [activate_propagator(_)]).
event(entailments, [kill(_)]).
event(prunings, [trigger_props(_), trigger_props(_, _, _, _)]).
event(backtracks, [activate_propagator(_)]).
event(constraints, [make_propagator(_, _)]).

%!  counted(+Key, +Flag, :Native) is nondet.
%
%   Counts a call of Native, or for `backtracks` its failure. Nested calls that fail together write the same After, so count once.

:- public counted/3.

counted(Key, Flag, Native) :-
    get_flag(Flag, Before),
    After is Before + 1,
    (   Key == backtracks
    ->  ( call(Native) *-> true ; set_flag(Flag, After), fail )
    ;   set_flag(Flag, After),
        call(Native)
    ).

%!  fd_statistics is det.
%!  fd_statistics(?Key, -Count) is nondet.
%
%   A counter that is read starts again from 0.

fd_statistics :-
    forall(fd_statistics(Key, Count), format(user_error, '~w: ~d~n', [Key, Count])).

fd_statistics(Key, Count) :-
    start_counting,
    (   var(Key)
    ->  event(Key, _),
        Counter = Key
    ;   ( event(Key, _), Counter = Key ; member(Key-Counter, [propagations-resumptions, propagators-constraints]) )
    ->  true
    ;   memberchk(Key, [restarts, solutions, optimalities, variables])
    ->  not_provided(fd_statistics(Key))
    ;   domain_error(fd_statistics_key, Key)
    ),
    counter(Counter, Flag),
    flag(Flag, Old, 0),
    Count = Old.
