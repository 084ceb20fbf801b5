:- module(skysudoku_tweaks,
          [ tweak_effects/5,            % +Tweaks, :Solver, +Puzzle, +Limits, -Effects
            tweaked/4,                  % +Tweaks, :Solver, +Puzzle, -Rows
            grid_domains/2              % @Rows, -Domains
          ]).
:- use_module(library(prolog_wrap), [wrap_predicate/4]).
:- use_module(answers).
% Only the student's program decides whether library(clpfd) is loaded, so it is not imported before it is called.
:- autoload(library(clpfd), [all_distinct/1, fd_dom/2, fd_size/2, (in)/2, labeling/2]).

/** <module> Runs a program as if its author had made a small change

With the tweak `ff`, the program labels all the cells in one call with first-fail. With `all_distinct`, it posts
all_distinct/1 in place of all_different/1. Neither changes the solutions. With `probe`, it stops when it first labels a cell.
*/

:- meta_predicate tweak_effects(+, 2, +, +, -), tweaked(+, 2, +, -).
:- dynamic effect/2.
:- public label/3, differ/2.

%!  tweak_effects(+Tweaks:list, :Solver, +Puzzle, +Limits, -Effects:list) is det.
%
%   Effects has each of Tweaks that changes what Solver does on Puzzle. For `probe` it has domains(Domains) instead: the grid_domains/2
%   at the moment when Solver first labels a cell with clpfd, provided that its grid is a whole list of rows by then.

tweak_effects(Tweaks, Solver, Puzzle, Limits, Effects) :-
    retractall(effect(_, _)),
    ( current_module(clpfd) -> collect_answers(tweaked(Tweaks, Solver), Puzzle, Limits, ground, _, _, _) ; true ),
    findall(Effect, ( member(Tweak, Tweaks), once(effect(Tweak, Effect)) ), Effects).

%!  tweaked(+Tweaks:list, :Solver, +Puzzle, -Rows) is nondet.
%
%   The program must have loaded library(clpfd).

tweaked(Tweaks, Solver, Puzzle, Rows) :-
    wrap_predicate(clpfd:labeling(Options, Variables), skysudoku_tweaks, Label, skysudoku_tweaks:label(Options, Variables, Label)),
    wrap_predicate(clpfd:all_different(Items), skysudoku_tweaks, Differ, skysudoku_tweaks:differ(Items, Differ)),
    b_setval(skysudoku_tweaks, Tweaks-Rows),
    call(Solver, Puzzle, Rows).

%!  label(+Options, +Variables, :Original) is nondet.
%!  differ(+Items, :Original) is semidet.

label(Options, Variables, Original) :-
    (   is_tweaked(probe, Rows),
        % Other variables may be labeled before the first cell.
        maplist(term_variables, [Rows, Variables], [Cells, Labeled]),
        member(Cell, Cells), member(Variable, Labeled), Cell == Variable
    ->  forall(grid_domains(Rows, Domains), assertz(effect(probe, domains(Domains)))),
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
    fd_size(Cell, Size),
    integer(Size).

%!  instead(+Tweak, +Goal) is nondet.
%
%   Runs Goal in place of the program's call. Tweaks are off meanwhile, so that library(clpfd)'s own calls are unchanged.

instead(Tweak, Goal) :-
    ( effect(Tweak, _) -> true ; assertz(effect(Tweak, Tweak)) ),
    b_getval(skysudoku_tweaks, Before),
    b_setval(skysudoku_tweaks, none),
    call(Goal),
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
    fd_dom(Cell, Domain),
    findall(Height, ( between(1, Side, Height), in(Height, Domain) ), Heights).
