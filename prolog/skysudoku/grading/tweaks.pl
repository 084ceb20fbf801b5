:- module(skysudoku_tweaks,
          [ possible_tweaks/4,          % :Solver, +Puzzle, +Limits, -Tweaks
            tweaked/4,                  % +Tweaks, :Solver, +Puzzle, -Rows
            domains_at_labeling/4,      % :Solver, +Puzzle, +Limits, -Seen
            grid_domains/2              % @Rows, -Domains
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [include/3, maplist/2, maplist/3]).
:- use_module(library(lists), [intersection/3, member/2]).
:- use_module(library(prolog_wrap), [wrap_predicate/4]).
:- use_module(answers).

/** <module> Runs a program as if its author had made a small change

With the tweak `ff`, the program labels all the cells in one call with first-fail. With `all_distinct`, it posts
all_distinct/1 in place of all_different/1. Neither changes the solutions. With `probe`, it stops when it first labels a cell.
*/

:- meta_predicate possible_tweaks(2, +, +, -), tweaked(+, 2, +, -), domains_at_labeling(2, +, +, -).
:- dynamic has_mattered/1, seen/1.
:- public label/3, differ/2.

%!  possible_tweaks(:Solver, +Puzzle, +Limits, -Tweaks:list) is det.
%
%   Tweaks are those that change what Solver does on Puzzle.

possible_tweaks(Solver, Puzzle, Limits, Tweaks) :-
    retractall(has_mattered(_)),
    collect_answers(tweaked([ff, all_distinct], Solver), Puzzle, Limits, ground, _, _, _),
    include(has_mattered, [ff, all_distinct], Tweaks).

%!  domains_at_labeling(:Solver, +Puzzle, +Limits, -Seen) is det.
%
%   Seen is domains(Domains), the grid_domains/2 at the moment when Solver first labels a cell with clpfd. Seen is `unseen` if Solver
%   never does so, or if its grid is not yet a whole list of rows then.

domains_at_labeling(Solver, Puzzle, Limits, Seen) :-
    retractall(seen(_)),
    ( current_module(clpfd) -> collect_answers(tweaked([probe], Solver), Puzzle, Limits, ground, _, _, _) ; true ),
    ( seen(Domains) -> Seen = domains(Domains) ; Seen = unseen ).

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
    (   is_tweaked(probe, Rows),
        % Other variables may be labeled before the first cell.
        maplist(term_variables, [Rows, Variables], [Cells, Labeled]),
        member(Cell, Cells), member(Variable, Labeled), Cell == Variable
    ->  forall(grid_domains(Rows, Domains), assertz(seen(Domains))),
        throw(skysudoku_probed)
    ;   is_tweaked(ff, Rows),
        is_list(Options),
        \+ ( member(Option, Options), ( \+ atom(Option) ; memberchk(Option, [ff, ffc, first_fail, most_constrained]) ) ),
        term_variables(Variables, [_|_])
    ->  term_variables(Rows, Cells),
        include(is_finite, Cells, Finite),
        term_variables(Finite-Variables, All),
        intersection(Options, [up, down, step, enum, bisect], Others),
        instead(ff, labeling([ff|Others], All))
    ;   call(Original)
    ).

differ(Items, Original) :-
    ( is_tweaked(all_distinct, _) -> instead(all_distinct, all_distinct(Items)) ; call(Original) ).

%!  is_tweaked(+Tweak, -Rows) is semidet.
%!  is_finite(@Cell) is semidet.

is_tweaked(Tweak, Rows) :-
    nb_current(skysudoku_tweaks, Tweaks-Rows),
    memberchk(Tweak, Tweaks).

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

%!  grid_domains(@Rows, -Domains:list(list(list(integer)))) is semidet.
%
%   The heights that each cell may still have. Fails if Rows is not a whole grid yet.

grid_domains(Rows, Domains) :-
    is_list(Rows),
    maplist(is_list, Rows),
    length(Rows, Side),
    maplist(maplist(cell_domain(Side)), Rows, Domains).

%!  cell_domain(+Side, @Cell, -Heights) is semidet.

cell_domain(Side, Cell, Heights) :-
    ( var(Cell) -> true ; integer(Cell) ),
    in_clpfd(fd_dom(Cell, Domain)),
    findall(Height, ( between(1, Side, Height), in_clpfd(in(Height, Domain)) ), Heights).

%!  in_clpfd(+Goal) is nondet.
%
%   Calls Goal without importing library(clpfd), because only the student's program decides whether that is loaded.

in_clpfd(Goal) :-
    Module = clpfd,
    call(Module:Goal).
