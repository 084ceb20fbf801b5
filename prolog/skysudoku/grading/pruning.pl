:- module(skysudoku_pruning,
          [ model_effort/3,             % +Limits, +Puzzle, -Effort
            tell_effort/2,              % +Effort, +ModelEffort
            weak_pruning/4              % +Program, +Limits, -Puzzle, -Sentence
          ]).
:- use_module(library(lists), [member/2, subtract/3]).
:- use_module('../core/grid', [grid_cell/4]).
:- use_module('../text/words', [cell_name/2]).
:- use_module(answers).
:- use_module(supervisor).
:- use_module(tweaks, [grid_domains/2]).
:- autoload('../clpfd', [skysudoku_clpfd/2, skysudoku_constraints/2]).

/** <module> Compares a program's effort and pruning with those of library(skysudoku/clpfd)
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

%!  weak_pruning(+Program, +Limits, -Puzzle, -Sentence:string) is semidet.
%
%   Puzzle has one clue, which rules out a height that Program still allows when it begins to label.

weak_pruning(Program, limits(Allowed, Most), Puzzle, Sentence) :-
    Seconds is min(Allowed, 1),
    small_clue(Clue),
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
    format(string(Sentence), 'When the program begins to label, ~w may still be any of ~w. From the clue ~q alone, \c
                              the model narrows it to ~w without search.', [Name, Wide, Clue, Narrow]).

%!  small_clue(-Clue) is multi.

small_clue(g(1, 1, 1)).
small_clue(v(Visible, Dir, 1)) :-
    member(Visible, [1, 4, 3, 2]),
    member(Dir, [w, n, e, s]).
