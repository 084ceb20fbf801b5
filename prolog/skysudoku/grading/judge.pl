:- module(skysudoku_judge,
          [ judge/5,                    % +Puzzle, +Limits, +Answers, +End, -Verdict
            program_run/5               % +Program, +Limits, +Puzzle, +Tweaks, -Run
          ]).
:- use_module(library(nb_set), [add_nb_set/3, empty_nb_set/1]).
:- use_module('../../skysudoku', [skysudoku/2, skysudoku_violation/3]).
:- use_module(answers).
:- autoload(supervisor, [program_report/4]).

/** <module> From a solver's answers to a verdict
*/

%!  program_run(+Program, +Limits, +Puzzle, +Tweaks, -Run) is det.
%
%   Run is run(Verdict, Seconds, Effort, Given), with Effort as in ending_effort/3. Given is `all` if the puzzle has solutions and
%   the program gave them all, but then ran out of time or raised an error. Otherwise it is `some`, even in a correct run.

program_run(Program, Limits, Puzzle, Tweaks, run(Verdict, Seconds, Effort, Given)) :-
    program_report(Program, Limits, answers(Puzzle, Tweaks), outcome(Answers, End, Seconds, Effort)),
    judge(Puzzle, Limits, Answers, End, Verdict),
    (   Answers = [_|_],
        memberchk(Verdict, [timeout, raised(_)]),
        judge(Puzzle, Limits, Answers, exhausted, Otherwise),
        Otherwise == correct
    ->  Given = all
    ;   Given = some
    ).

%!  judge(+Puzzle, +Limits, +Answers, +End, -Verdict) is det.
%
%   The first bad answer decides, however the run ended.

judge(Puzzle, Limits, Answers, End, Verdict) :-
    empty_nb_set(Seen),
    (   member(Rows, Answers),
        fault(Puzzle, Seen, Rows, Fault)
    ->  Verdict = Fault
    ;   End == stopped
    ->  Verdict = undecided
    ;   End == exhausted
    ->  completeness(Puzzle, Limits, Seen, Verdict)
    ;   Verdict = End
    ).

%!  fault(+Puzzle, +Seen, +Rows, -Fault) is semidet.

fault(Puzzle, Seen, Rows, Fault) :-
    (   \+ ground(Rows)
    ->  Fault = not_ground(Rows)
    ;   skysudoku_violation(Puzzle, Rows, Why)
    ->  Fault = wrong(Rows, Why)
    ;   add_nb_set(Rows, Seen, IsNew),
        IsNew == false,
        Fault = repeated(Rows)
    ).

%!  completeness(+Puzzle, +Limits, +Seen, -Verdict) is det.
%
%   Looks for a solution that is not in Seen. The engine's search has a time limit too, after which Verdict is `undecided`.

completeness(Puzzle, limits(Seconds, _), Seen, Verdict) :-
    Ours is max(10, Seconds),
    collect_answers(unseen(Seen), Puzzle, limits(Ours, 0), ground, Missing, End, _),
    (   Missing = [Rows]
    ->  Verdict = missing(Rows)
    ;   End == exhausted
    ->  Verdict = correct
    ;   End = raised(Error)
    ->  throw(Error)
    ;   Verdict = undecided
    ).

%!  unseen(+Seen, +Puzzle, -Rows) is nondet.

unseen(Seen, Puzzle, Rows) :-
    skysudoku(Puzzle, Rows),
    \+ add_nb_set(Rows, Seen, false).
