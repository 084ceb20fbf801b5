:- module(skysudoku_tweaks,
          [ possible_tweaks/4,          % :Solver, +Puzzle, +Limits, -Tweaks
            tweaked/4                   % +Tweaks, :Solver, +Puzzle, -Rows
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [exclude/3, include/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(prolog_wrap), [wrap_predicate/4]).
:- use_module(answers).

/** <module> Runs a program as if its author had made a small change

With the tweak `ff`, the program labels all the cells in one call with first-fail. With `all_distinct`, it posts
all_distinct/1 in place of all_different/1. Neither changes the solutions.
*/

:- meta_predicate possible_tweaks(2, +, +, -), tweaked(+, 2, +, -).
:- dynamic has_mattered/1.
:- public label/3, differ/2.

%!  possible_tweaks(:Solver, +Puzzle, +Limits, -Tweaks:list) is det.
%
%   Tweaks are those that change what Solver does on Puzzle.

possible_tweaks(Solver, Puzzle, Limits, Tweaks) :-
    retractall(has_mattered(_)),
    collect_answers(tweaked([ff, all_distinct], Solver), Puzzle, Limits, ground, _, _),
    include(has_mattered, [ff, all_distinct], Tweaks).

%!  tweaked(+Tweaks:list, :Solver, +Puzzle, -Rows) is nondet.

tweaked(Tweaks, Solver, Puzzle, Rows) :-
    (   current_module(clpfd)
    ->  wrap_predicate(clpfd:labeling(Options, Variables), skysudoku_tweaks, Label, skysudoku_tweaks:label(Options, Variables, Label)),
        wrap_predicate(clpfd:all_different(Items), skysudoku_tweaks, Differ, skysudoku_tweaks:differ(Items, Differ))
    ;   true
    ),
    b_setval(skysudoku_tweaks, Tweaks-Rows),
    call(Solver, Puzzle, Rows).

%!  label(+Options, +Variables, :Original) is nondet.
%!  differ(+Items, :Original) is semidet.

label(Options, Variables, Original) :-
    (   is_tweaked(ff, Rows),
        is_list(Options),
        \+ ( member(Option, Options), ( \+ atom(Option) ; memberchk(Option, [ff, ffc, first_fail, most_constrained]) ) ),
        term_variables(Variables, [_|_])
    ->  term_variables(Rows, Cells),
        include(is_finite, Cells, Finite),
        term_variables(Finite-Variables, All),
        exclude(is_order, Options, Others),
        instead(ff, labeling([ff|Others], All))
    ;   call(Original)
    ).

differ(Items, Original) :-
    ( is_tweaked(all_distinct, _) -> instead(all_distinct, all_distinct(Items)) ; call(Original) ).

%!  is_tweaked(+Tweak, -Rows) is semidet.
%!  is_order(+Option) is semidet.
%!  is_finite(@Cell) is semidet.

is_tweaked(Tweak, Rows) :-
    nb_current(skysudoku_tweaks, Tweaks-Rows),
    memberchk(Tweak, Tweaks).

is_order(Option) :-
    \+ memberchk(Option, [up, down, step, enum, bisect]).

is_finite(Cell) :-
    in_clpfd(fd_size(Cell, Size)),
    integer(Size).

%!  instead(+Tweak, +Goal) is nondet.
%
%   Runs Goal in place of the program's call. Tweaks are off meanwhile, so that library(clpfd)'s own calls are unchanged.

instead(Tweak, Goal) :-
    ( has_mattered(Tweak) -> true ; assertz(has_mattered(Tweak)) ),
    b_getval(skysudoku_tweaks, Before),
    b_setval(skysudoku_tweaks, none),
    in_clpfd(Goal),
    b_setval(skysudoku_tweaks, Before).

%!  in_clpfd(+Goal) is nondet.
%
%   Calls Goal without importing library(clpfd), because only the student's program decides whether that is loaded.

in_clpfd(Goal) :-
    Module = clpfd,
    call(Module:Goal).
