:- module(skysudoku_pruning,
          [ model_effort/3,             % +Limits, +Puzzle, -Effort
            tell_effort/2,              % +Effort, +ModelEffort
            tell_tweaks/3,              % +Program, +Grading, +Cases
            tell_pruning/2              % +Program, +Grading
          ]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../../skysudoku', [skysudoku_print/1]).
:- use_module('../core/grid', [grid_cell/4]).
:- use_module('../text/words', [cell_name/2]).
:- use_module(answers).
:- use_module(exercise).
:- use_module(judge).
:- use_module(supervisor).
:- use_module(tweaks, [grid_domains/2]).
:- autoload('../clpfd', [skysudoku_clpfd/2, skysudoku_constraints/2]).

/** <module> Tells a student how a program could prune and search better

The program is compared with the model of library(skysudoku/clpfd), and with itself after small changes. Grading is as in feedback.pl.
*/

%!  model_effort(+Limits, +Puzzle, -Effort) is det.

model_effort(Limits, Puzzle, Effort) :-
    % This first call loads the model, so that the loading is not measured.
    once(skysudoku_clpfd(ss(1, []), _)),
    collect_answers(skysudoku_clpfd, Puzzle, Limits, var, _, End, Figures),
    ending_effort(End, Figures, Effort).

%!  tell_effort(+Effort, +ModelEffort) is det.

tell_effort(Effort, ModelEffort) :-
    forall(( member(Who-Each, ['The program'-Effort, 'The model of library(skysudoku/clpfd)'-ModelEffort]),
             memberchk(Each-Verb, [ took([seconds(Seconds), inferences(Inferences)])-took,
                                    cut_off([seconds(Seconds), inferences(Inferences)])-'was stopped after'
                                  ])
           ),
           format('~w ~w ~3f s and ~D inferences.~n', [Who, Verb, Seconds, Inferences])).

%!  tell_tweaks(+Program, +Grading, +Cases:list(pair)) is semidet.
%
%   Cases has Puzzle-Run pairs. Up to two cases are rerun with the changes of tweaks.pl: cases that timed out, or else slow correct
%   ones. One or both changes are advised if the case is then correct within 80% of the limit (after a timeout) or in half its former
%   time. The changes run in a process of their own, because they alter library(clpfd).

tell_tweaks(Program, Grading, Cases) :-
    _{setup: Setup, limits: limits(Allowed, Most)} :< Grading,
    arg(1, Program, Source),
    ( memberchk(_-run(timeout, _, _, _), Cases) -> Before = timeout ; Before = correct ),
    findall(Index-Case-Seconds, ( nth1(Index, Cases, Case-run(Before, Seconds, _, _)),
                                  ( Before == timeout -> true ; Seconds > max(1, Allowed/4) ) ), Slow),
    Slow = [_|_],
    exercise_sample(Setup.exercise, Sample),
    with_program(Source, Setup, Copy,
                 ( program_report(Copy, limits(1, Most), effects(Sample, [ff, all_distinct]), effects(Possible)),
                   limit(2, member(Number-Puzzle-Took, Slow)),
                   ( Before == timeout -> Less is 0.8*Allowed ; Less is Took/2 ),
                   ( member(Tweak, Possible), Tweaks = [Tweak] ; Possible = [_, _], Tweaks = Possible ),
                   program_run(Copy, limits(Less, Most), Puzzle, Tweaks, run(After, Takes, _, _)),
                   After == correct
                 )),
    format('~nThe program is right, but slow.'),
    forall(( member(Each, Tweaks), tweak_words(Each, Words) ), format(' ~w', [Words])),
    ( Before == timeout -> Was = "running out of time" ; format(string(Was), '~2f s', [Took]) ),
    format(' We tried it: case ~d then takes ~2f s, instead of ~w.~n', [Number, Takes, Was]).

%!  tweak_words(?Tweak, ?Sentence) is nondet.

tweak_words(ff, 'Label all the cells in one call with first-fail, as labeling([ff], Cells): it takes the cell with the fewest heights first.').
tweak_words(all_distinct, 'Use all_distinct/1 in place of all_different/1: it prunes more.').

%!  tell_pruning(+Program, +Grading) is semidet.
%
%   Shows a puzzle with one clue, which rules out a height that Program still allows when it begins to label.

tell_pruning(Program, Grading) :-
    Grading.setup.exercise == skyscraper,
    Grading.limits = limits(Allowed, Most),
    Seconds is min(Allowed, 1),
    (   Clue = g(1, 1, 1)
    ;   member(Visible, [1, 4, 3, 2]),
        member(Dir, [w, n, e, s]),
        Clue = v(Visible, Dir, 1)
    ),
    Puzzle = ss(2, [Clue]),
    program_report(Program, limits(Seconds, Most), effects(Puzzle, [probe]), Seen),
    ( Seen = effects([domains(Own)]) -> true ; !, fail ),
    skysudoku_constraints(Puzzle, Rows),
    grid_domains(Rows, Pruned),
    grid_cell(Pruned, Row, Column, Narrow),
    grid_cell(Own, Row, Column, Wide),
    subtract(Wide, Narrow, [_|_]),
    !,
    cell_name(Row-Column, Name),
    format('~nThe program could prune more, as this small puzzle shows.~n~n'),
    skysudoku_print(Puzzle),
    format('~nWhen the program begins to label, ~w may still be any of ~w. From the clue ~q alone, \c
            the model narrows it to ~w without search.~n', [Name, Wide, Clue, Narrow]).
