:- module(skysudoku_probe,
          [ domains_at_labeling/4,      % :Solver, +Puzzle, +Limits, -Seen
            grid_domains/2              % @Rows, -Domains
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(prolog_wrap), [wrap_predicate/4]).
:- use_module(answers).

/** <module> Sees how far a program has pruned when it begins to label
*/

:- meta_predicate domains_at_labeling(2, +, +, -), watched(2, +, -).
:- dynamic seen/1.
:- public look/1.

%!  domains_at_labeling(:Solver, +Puzzle, +Limits, -Seen) is det.
%
%   Seen is domains(Domains), as in grid_domains/2, when Solver first labels a cell of a whole grid with clpfd, or else `unseen`.

domains_at_labeling(Solver, Puzzle, Limits, Seen) :-
    retractall(seen(_)),
    (   current_module(clpfd)
    ->  wrap_predicate(clpfd:labeling(_, Variables), skysudoku_probe, Label, ( skysudoku_probe:look(Variables), Label )),
        collect_answers(watched(Solver), Puzzle, Limits, ground, _, _)
    ;   true
    ),
    ( seen(Domains) -> Seen = domains(Domains) ; Seen = unseen ).

%!  watched(:Solver, +Puzzle, -Rows) is nondet.

watched(Solver, Puzzle, Rows) :-
    b_setval(skysudoku_probe, rows(Rows)),
    call(Solver, Puzzle, Rows).

%!  look(@Variables) is det.
%
%   Records the domains and stops the program, once Variables include a cell. Other variables may be labeled earlier.

look(Variables) :-
    (   nb_current(skysudoku_probe, rows(Rows)),
        term_variables(Rows, Cells),
        term_variables(Variables, Labeled),
        member(Cell, Cells), member(Variable, Labeled), Cell == Variable
    ->  forall(grid_domains(Rows, Domains), assertz(seen(Domains))),
        throw(skysudoku_probed)
    ;   true
    ).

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
    % These are not imported, because only the program decides whether clpfd is loaded.
    Module = clpfd,
    Module:fd_dom(Cell, Domain),
    findall(Height, ( between(1, Side, Height), Module:in(Height, Domain) ), Heights).
