:- module(skysudoku_store, []).

/** <module> The caller's constraints on Rows, for the engine

The engine carries this module, and undoes all that its goals do. Cells count from 0,
row by row. Nothing here knows the insides of a library: constraints are read as their
residual goals, and are propagated by unification and in/2.
*/

%!  read_store(?Rows, +Side, -Store) is semidet.
%
%   Store is store(Goals, HasOthers). Each goal is Relation-Variables, in which a
%   variable is '$VAR'(N), and N is its cell if it has one. HasOthers is `true` if Rows
%   has conditions that are not in Goals. Fails if Rows can be no grid.

read_store(Rows, Side, store(Goals, HasOthers)) :-
    drop_others(Rows, HasOthers),
    cells(Rows, Side, Cells),
    term_attvars(Cells, Attributed),
    unprojected(Attributed, Hidden),
    copy_term(Cells-Hidden, Copy, Projected),
    % The goals of dif/2 can hold variables that were not copied.
    copy_term_nat(Copy-Projected, (Copies-Unknown)-Residual),
    goals(Residual, Unknown, Goals),
    number_cells(Copies, 0, Next),
    numbervars(Goals, Next, _).

%!  narrow(?Rows, +Side, +Cells:list, +Domains:list(list), -Narrowed:list(list)) is semidet.
%
%   Narrowed is what propagation leaves of the Domains of Cells.

narrow(Rows, Side, Indices, Domains, Narrowed) :-
    drop_others(Rows, _),
    cells(Rows, Side, All),
    Grid =.. [grid|All],
    select_cells(Indices, Domains, Grid, Cells, Filled),
    bound(Cells, Filled, Domains, Side),
    % In one unification, as for a solution: what clpfd finds can depend on the order.
    Cells = Filled,
    restrict(Cells, Domains),
    remaining(Cells, Domains, Narrowed).

%!  drop_others(?Rows, -HasOthers:boolean) is det.
%
%   Leaves the attributes of dif/2 and library(clpfd). Other goals may have side
%   effects, and are only for whole solutions.

drop_others(Rows, HasOthers) :-
    term_attvars(Rows, Variables),
    drop_others(Variables, false, HasOthers).

%!  drop_others(+Variables, +HasOthers0, -HasOthers) is det.

drop_others([], HasOthers, HasOthers).
drop_others([Variable|Variables], HasOthers0, HasOthers) :-
    (   attribute(Variable, Module, _),
        Module \== dif,
        \+ sub_atom(Module, 0, _, _, clpfd)
    ->  del_attr(Variable, Module),
        drop_others([Variable|Variables], true, HasOthers)
    ;   drop_others(Variables, HasOthers0, HasOthers)
    ).

%!  attribute(@Variable, -Module, -Value) is nondet.

attribute(Variable, Module, Value) :-
    get_attrs(Variable, Attributes),
    attribute_in(Attributes, Module, Value).

%!  attribute_in(+Attributes, -Module, -Value) is nondet.

attribute_in(att(Module, Value, _), Module, Value).
attribute_in(att(_, _, Others), Module, Value) :-
    attribute_in(Others, Module, Value).

%!  cells(?Rows, +Side, -Cells) is semidet.
%
%   Fails if a constraint takes a row for an integer.

cells(Rows, Side, Cells) :-
    length(Grid, Side),
    rows_cells(Grid, Side, Cells),
    catch(Rows = Grid, error(type_error(_, _), _), fail).

%!  rows_cells(+Rows, +Side, -Cells) is det.

rows_cells([], _, []).
rows_cells([Row|Rows], Side, Cells) :-
    length(Row, Side),
    term_variables(Row, Cells, Later),
    rows_cells(Rows, Side, Later).

%!  unprojected(+Variables, -Terms) is det.
%
%   Terms have the variables of each global_cardinality/3, which has no residual goal
%   under consistency(value).

unprojected([], []).
unprojected([Variable|Variables], Terms) :-
    (   get_attr(Variable, clpfd_gcc_vs, Counted),
        get_attr(Variable, clpfd_gcc_num, Count)
    ->  Terms = [Counted-Count|Others]
    ;   Terms = Others
    ),
    unprojected(Variables, Others).

%!  goals(+Residual, +Unknown, -Goals) is det.

goals([], [], []) :- !.
goals([], [Term|Unknown], [unknown-Variables|Goals]) :- !,
    term_variables(Term, Variables),
    goals([], Unknown, Goals).
goals([Goal|Residual], Unknown, [Relation-Variables|Goals]) :-
    term_variables(Goal, Variables),
    (   relation(Goal, Known)
    ->  Relation = Known
    ;   Relation = unknown
    ),
    goals(Residual, Unknown, Goals).

%!  relation(+Goal, -Relation) is semidet.

relation(clpfd:Relation, Relation).
relation(dif(Left, Right), not_all(Equations)) :-
    unifiable(Left, Right, Equations),
    are_numeric(Equations).

%!  are_numeric(+Equations) is semidet.

are_numeric([]).
are_numeric([_ = Value|Equations]) :-
    (   var(Value)
    ->  true
    ;   integer(Value)
    ),
    are_numeric(Equations).

%!  number_cells(?Cells, +First, -Next) is det.

number_cells([], Next, Next).
number_cells([Cell|Cells], Index, Next) :-
    ignore(Cell = '$VAR'(Index)),
    Later is Index + 1,
    number_cells(Cells, Later, Next).

%!  select_cells(+Indices, +Domains, +Grid, -Cells, -Filled) is det.
%
%   Filled has the height of each of Cells that has one left, and else a variable.

select_cells([], [], _, [], []).
select_cells([Index|Indices], [Heights|Domains], Grid, [Cell|Cells], [Height|Filled]) :-
    Argument is Index + 1,
    arg(Argument, Grid, Cell),
    ignore(Heights = [Height]),
    select_cells(Indices, Domains, Grid, Cells, Filled).

%!  bound(+Cells, +Filled, +Domains, +Side) is semidet.
%
%   Propagation on a partly filled product may not end while its other cells have no bounds.

bound(Cells, Filled, Domains, Side) :-
    (   \+ ground(Filled),
        with_clpfd(Cells, [First|Others])
    ->  ( memberchk([0|_], Domains) -> Lowest = 0 ; Lowest = 1 ),
        clpfd(ins([First|Others], '..'(Lowest, Side)))
    ;   true
    ).

%!  with_clpfd(+Cells, -Constrained) is det.

with_clpfd([], []).
with_clpfd([Cell|Cells], Constrained) :-
    with_clpfd(Cells, Later),
    ( get_attr(Cell, clpfd, _) -> Constrained = [Cell|Later] ; Constrained = Later ).

%!  restrict(+Cells, +Domains) is semidet.

restrict([], []).
restrict([Cell|Cells], [Heights|Domains]) :-
    (   get_attr(Cell, clpfd, _)
    ->  heights_domain(Heights, Domain),
        clpfd(in(Cell, Domain))
    ;   true
    ),
    restrict(Cells, Domains).

%!  heights_domain(+Heights, -Domain) is det.

heights_domain([Height], Height) :- !.
heights_domain([Height|Heights], Height \/ Domain) :-
    heights_domain(Heights, Domain).

%!  remaining(+Cells, +Domains, -Narrowed) is semidet.

remaining([], [], []).
remaining([Cell|Cells], [Heights|Domains], [Left|Narrowed]) :-
    (   get_attr(Cell, clpfd, _)
    ->  findall(Height, clpfd(( fd_set(Cell, Set), fdset_member(Height, Set) )), Left)
    ;   integer(Cell)
    ->  memberchk(Cell, Heights),
        Left = [Cell]
    ;   Left = Heights
    ),
    remaining(Cells, Domains, Narrowed).

%!  clpfd(+Goal) is nondet.
%
%   A variable with its attribute shows that the library is loaded. We never load it.

clpfd(Goal) :-
    atom_string(Module, "clpfd"),
    call(Module:Goal).
