:- module(skysudoku_feedback,
          [ feedback_text/6,            % +Program, +Grading, +Names, +Cases, +ModelEfforts, -Text
            preview_text/4              % +Source, +Grading, +Names, -Text
          ]).
:- use_module(library(solution_sequences), [distinct/2]).
:- use_module('../../skysudoku', [skysudoku_print/2, skysudoku_violation/3]).
:- use_module('../core/shape', [shape_side/2]).
:- use_module('../rules/fit', [clue_place/2]).
:- use_module(exercise).
:- use_module(judge).
:- use_module(pruning).
:- use_module(samples).
:- use_module(shrink).
:- use_module(supervisor).
:- use_module(trials).
:- use_module(try, [tell_command/3]).
:- use_module(verdicts).

/** <module> Writes the feedback for a student

Grading is a dict with the `setup`, the `limits` and the `puzzles`. Names are the files of the program, as its author knows them.
*/

%!  feedback_text(+Program, +Grading, +Names, +Cases:list(pair), +ModelEfforts, -Text:string) is det.
%
%   Cases has Puzzle-Run for each case. Program is run again, to shrink its failed cases and to find advice on speed.

feedback_text(Program, Grading, Names, Cases, ModelEfforts, Text) :-
    program_loaded(Program, Loaded),
    with_output_to(string(Text),
                   ( tell_problems(Loaded),
                     (   Loaded = refused(Verdict, _, _),
                         forall(member(_-run(Each, _, _, _), Cases), Each =@= Verdict)
                     ->  tell_refusal(Loaded)
                     ;   ( tell_advice(Program, Grading, Cases) -> Advised = true ; Advised = false ),
                         forall(( nth1(Index, Cases, Case), nth1(Index, ModelEfforts, Model) ),
                                tell_case(Program, Grading, Names, Index, Case, Model)),
                         ( Advised == false, is_right_so_far(Cases) -> ignore(tell_pruning(Program, Grading)) ; true )
                     )
                   )).

%!  preview_text(+Source, +Grading, +Names, -Text:string) is det.
%
%   Text may be shown while the graded cases are still secret. It comes from a process that has seen none of them, and its
%   counterexample is not one of them.

preview_text(Source, Grading, Names, Text) :-
    _{setup: Setup, limits: limits(Allowed, Most), puzzles: Secrets} :< Grading,
    get_dict(exercise, Setup, Exercise),
    Each is min(Allowed, 2),
    Left is max(10, 2*Allowed),
    with_program(Source, Setup, Program,
                 with_output_to(string(Text),
                                ( Judge = verdict_within(budget(Left), Secrets, Program, limits(Each, Most)),
                                  ( small_counterexample(Exercise, Judge, Found) -> true ; Found = none ),
                                  program_loaded(Program, Loaded),
                                  tell_problems(Loaded),
                                  (   Loaded = refused(_, _, _)
                                  ->  tell_refusal(Loaded)
                                  ;   Found = Puzzle-Verdict
                                  ->  format('~nThe program goes wrong on this small puzzle, which is none of the graded cases.~n'),
                                      tell_failure(Exercise, Puzzle-run(Verdict, _, _, some)),
                                      tell_command(Exercise, Names, Puzzle)
                                  ;   format('~nThe program loads, and no fault was found on small puzzles.~n')
                                  )
                                ))).

%!  small_counterexample(+Exercise, :Judge, -Case:pair) is semidet.

small_counterexample(Exercise, Judge, Case) :-
    generator(1, Random),
    trial(Exercise, Random, Puzzle),
    (   \+ is_small(Puzzle)
    ->  !,
        fail
    ;   call(Judge, Puzzle, Verdict),
        is_bad(Verdict),
        % A correct program may be slow to list many solutions, so a timeout counts only on a 1x1 grid.
        ( Verdict == timeout -> Puzzle = ss(1, _), Case = Puzzle-Verdict ; shrink(Judge, Puzzle-Verdict, Case) )
    ),
    !.

%!  tell_problems(+Loaded) is det.
%!  tell_refusal(+Loaded) is det.

tell_problems(Loaded) :-
    forall(( memberchk(Loaded, [ready(Problems), refused(_, _, Problems)]), member(Problem, Problems) ),
           ( nl, tell_verdict(load_error(Problem)) )).

tell_refusal(refused(Verdict, _, Told)) :-
    format('~nNo case could be run, for the program did not load.~n'),
    ( Verdict == timeout -> writeln('It was still loading at the time limit.') ; Told == [] -> tell_verdict(Verdict) ; true ).

%!  tell_advice(+Program, +Grading, +Cases) is semidet.

tell_advice(Program, Grading, Cases) :-
    (   member(Puzzle-run(_, _, _, all), Cases),
        is_small(Puzzle)
    ->  format('~nThe program gives every solution, but loops when it is asked for one more. Look for a goal that can succeed in~n\c
                endless ways, such as length/2, append/3 or same_length/2 on a list whose length is not yet known.~n')
    ;   is_right_so_far(Cases),
        tell_tweaks(Program, Grading, Cases)
    ).

%!  tell_case(+Program, +Grading, +Names, +Index, +Case:pair, +ModelEffort) is det.

tell_case(Program, Grading, Names, Index, Puzzle-Run, ModelEffort) :-
    Exercise = Grading.setup.exercise,
    Run = run(Verdict, Seconds, Effort, Given),
    (   Verdict == correct
    ->  format('~nCase ~d is correct.~n', [Index]),
        tell_effort(Effort, ModelEffort)
    ;   format('~nCase ~d is not correct.~n', [Index]),
        tell_failure(Exercise, Puzzle-Run),
        ( is_wrong(Verdict) -> true ; tell_effort(Effort, ModelEffort) ),
        (   Given == some,
            shrunk(Program, Grading.limits, Seconds, Puzzle-Verdict, Smaller-Again)
        ->  format('~nThe program goes wrong with fewer clues too, where the cause may be easier to find.~n'),
            tell_failure(Exercise, Smaller-run(Again, _, _, some)),
            tell_command(Exercise, Names, Smaller)
        ;   tell_command(Exercise, Names, Puzzle)
        )
    ).

%!  is_wrong(+Verdict) is semidet.
%!  is_right_so_far(+Cases) is semidet.
%!  is_small(+Puzzle) is semidet.
%
%   A timeout does not count as wrong here. Advice on speed is given only to a program with no wrong answer.

is_wrong(Verdict) :-
    is_bad(Verdict),
    Verdict \== timeout.

is_right_so_far(Cases) :-
    \+ ( member(_-run(Verdict, _, _, _), Cases), is_wrong(Verdict) ).

is_small(ss(Shape, _)) :-
    shape_side(Shape, Side),
    Side =< 4.

%!  shrunk(+Program, +Limits, +Seconds, +Case, -Smaller) is semidet.
%
%   Each smaller puzzle gets a few times the Seconds that Case took. All together get the time limit of one case, but at
%   least five seconds. A timeout is shrunk only on a small grid, where it shows a bug and not just a slow search.

shrunk(Program, limits(Allowed, Most), Seconds, Case, Smaller) :-
    Case = Puzzle-Verdict,
    is_bad(Verdict),
    ( Verdict == timeout -> is_small(Puzzle), Each is min(Allowed, 1) ; Each is min(Allowed, 1 + 3*Seconds) ),
    Left is max(5, Allowed),
    shrink(verdict_within(budget(Left), [], Program, limits(Each, Most)), Case, Smaller),
    Smaller \= Puzzle-_.

%!  verdict_within(+Budget, +Secrets, +Program, +Limits, +Puzzle, -Verdict) is semidet.
%
%   Budget is budget(Seconds), and each run subtracts its time from it in place. Fails without running Program if Budget is used up,
%   or if Puzzle is one of the Secrets.

verdict_within(Budget, Secrets, Program, Limits, ss(Shape, Clues), Verdict) :-
    \+ ( member(ss(Shape, Secret), Secrets), maplist(sort, [Clues, Secret], [Same, Same]) ),
    Budget = budget(Before),
    Before > 0,
    program_run(Program, Limits, ss(Shape, Clues), [], run(Verdict, Seconds, _, _)),
    Left is Before - max(0.02, Seconds),
    nb_setarg(1, Budget, Left).

%!  tell_failure(+Exercise, +Case:pair) is det.

tell_failure(Exercise, Puzzle-Run) :-
    nl,
    picture(Puzzle, []),
    exercise_goal(Exercise, Puzzle, Rows, Goal),
    \+ \+ ( ( Exercise == mini -> numbervars(Rows, 0, _) ; Rows = '$VAR'('Rows') ),
            format('~n?- ~q.~n~n', [Goal])
          ),
    run_words(Run, Words),
    writeln(Words),
    (   arg(1, Run, Verdict),
        memberchk(Verdict, [missing(Grid), wrong(Grid, _), repeated(Grid)]),
        Puzzle = ss(Shape, Clues),
        \+ ( skysudoku_violation(Puzzle, Grid, Why), memberchk(Why, [shape, out_of_range(_, _)]) )
    ->  nl,
        findall(Clue, ( member(Clue, Clues), Clue \= g(_, _, _), Clue \= in(_, _, _) ), Others),
        picture(ss(Shape, Others), [solution(Grid)])
    ;   true
    ).

%!  picture(+Puzzle, +Options) is det.

picture(ss(Shape, Clues), Options) :-
    findall(Clue, distinct(Place, ( member(Clue, Clues), ( clue_place(Clue, Own) -> Place = Own ; Place = Clue ) )), Drawn),
    skysudoku_print(ss(Shape, Drawn), Options),
    subtract(Clues, Drawn, Others),
    forall(member(Other, Others), format('Also, in the same place as another clue: ~q~n', [Other])).
