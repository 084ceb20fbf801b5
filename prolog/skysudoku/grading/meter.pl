:- module(skysudoku_meter,
          [ measured_answers/7,         % :Solver, +Puzzle, +Limits, :IsLast, -Answers, -End, -Figures
            ending_effort/3             % +End, +Figures, -Effort
          ]).
:- set_module(base(system)).
:- use_module(answers).

/** <module> Measures a solver's CPU time and inferences, without those spent on checking its answers
*/

:- meta_predicate measured_answers(2, +, +, 1, -, -, -), metered(+, 2, +, -).

%!  measured_answers(:Solver, +Puzzle, +Limits, :IsLast, -Answers, -End, -Figures) is det.
%
%   As collect_answers/6. Figures is [seconds(S), inferences(N)].

measured_answers(Solver, Puzzle, Limits, IsLast, Answers, End, [seconds(Seconds), inferences(Inferences)]) :-
    Meter = meter(0, 0, off),
    collect_answers(metered(Meter, Solver), Puzzle, Limits, IsLast, Answers, End),
    switch(Meter, off),
    Meter = meter(Seconds, Inferences, _).

%!  ending_effort(+End, +Figures, -Effort) is det.
%
%   Effort is took(Figures), or cut_off(Figures) after a timeout, or `unknown` after an exception.

ending_effort(exhausted, Figures, took(Figures)).
ending_effort(stopped, Figures, took(Figures)).
ending_effort(timeout, Figures, cut_off(Figures)).
ending_effort(raised(_), _, unknown).

%!  metered(+Meter, :Solver, +Puzzle, -Rows) is nondet.

metered(Meter, Solver, Puzzle, Rows) :-
    switch(Meter, on),
    call(Solver, Puzzle, Rows),
    (   switch(Meter, off)
    ;   switch(Meter, on),
        fail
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
