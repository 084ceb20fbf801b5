:- module(skysudoku_store, [skysudoku/3]).
:- set_module(base(system)).
:- use_module(library(apply), [convlist/3, include/3, maplist/2, maplist/3, maplist/4]).
:- use_module(library(lists), [append/2, append/3, member/2, same_length/2]).
:- use_module(library(occurs), [contains_var/2, sub_term/2]).
:- use_module(library(shlib), [current_foreign_library/2]).

/** <module> What the engine asks of Prolog: mostly the caller's constraints on Rows

This module is embedded in the engine, which undoes the bindings of each goal that it calls here.
Variables are numbered from 0: first the cells row by row, and then the attributed variables that
can be reached from them. Constraints are read as their residual goals, and are propagated by
unification and in/2. Of clpfd's internals, only the names of its attributes are used, and two
of their values (see unprojected/2).
*/

:- dynamic is_loaded/1.
:- public without_others/2, can_take_values/1, compile/3, reject/3, true_clues/4, read_store/3, narrow/6, confirm/2.

%!  skysudoku(+Puzzle, ?Rows, +Options) is nondet.

skysudoku(Puzzle, Rows, Options) :-
    (   is_list(Options),
        member(Option, Options),
        member(Objective, [max(_), min(_), max = _, min = _]),
        subsumes_term(Objective, Option)
    ->  in_library(optimum, best_first(Puzzle, Rows, Options))
    ;   skysudoku_engine:solve_(Puzzle, Rows, Options)
    ).

%!  compile(+Caller, +Puzzle, -Compiled) is det.
%!  true_clues(:Goal, +Grid, +Seed, -Clues) is det.

compile(Caller, Puzzle, Compiled) :-
    in_library(compile, compiled_puzzle(Caller, Puzzle, Compiled)).

true_clues(Goal, Grid, Seed, Clues) :-
    call(Goal, Grid, Seed, Clues).

%!  reject(+Caller, +Puzzle, +Error) is det.
%
%   Raises the library's error for the malformed Puzzle. An engine without its Prolog files raises Error, which has the same
%   ISO term but no explanation.

reject(Caller, Puzzle, Error) :-
    catch(in_library(compile, must_be_puzzle(Caller, Puzzle, _)), error(existence_error(skysudoku_build, _), _), true),
    throw(Error).

%!  in_library(+Name, +Goal) is nondet.
%
%   Runs Goal in the module of engine/Name.pl, which is loaded when it is first needed.

in_library(Name, Goal) :-
    atom_concat(skysudoku_, Name, Module),
    ( is_loaded(Name) -> true ; load(Name, Module), assertz(is_loaded(Name)) ),
    call(Module:Goal).

%!  load(+Name, +Module) is det.
%
%   Loads engine/Name.pl, but only from the sources that the engine was built from: it could misread the terms of another version. If
%   Module exists, another thread may still be loading it, and use_module/2 waits for that. In a saved state the module is complete,
%   and its file may be gone.

load(Name, Module) :-
    (   current_module(Module),
        module_property(Module, file(File))
    ->  ( exists_file(File) -> use_module(File, []) ; true )
    ;   engine_folder(Folder)
    ->  atom_concat(Folder, '/../../..', Root),
        (   skysudoku_engine:is_built_from_(Root)
        ->  use_module(Folder/Name, [])
        ;   format(atom(Message), 'the engine was built from other sources than those of ~w: run `make` there', [Folder]),
            throw(error(existence_error(skysudoku_build, Name), context(_, Message)))
        )
    ;   Message = 'this needs the Prolog files of skysudoku: keep its folder prolog/ two folders above the engine, \c
                   or load library(skysudoku)',
        throw(error(existence_error(skysudoku_build, Name), context(_, Message)))
    ).

%!  engine_folder(-Folder) is nondet.
%
%   Folder is a directory prolog/skysudoku/engine. The loaded library's comes first, then the one in the checkout or pack that holds
%   the engine, and then the one on the library search path.

engine_folder(Folder) :-
    (   module_property(skysudoku_engine, file(File)),
        file_directory_name(File, Place)
    ;   current_foreign_library(Library, Predicates),
        memberchk(skysudoku:skysudoku(_, _), Predicates),
        absolute_file_name(Library, Engine, [file_type(executable), access(exist), file_errors(fail)]),
        file_directory_name(Engine, Own),
        atom_concat(Own, '/../../prolog/skysudoku/engine', Place)
    ;   Place = library(skysudoku/engine)
    ),
    absolute_file_name(Place, Folder, [file_type(directory), access(exist), file_errors(fail)]).

%!  read_store(?Rows, +Side, -Store) is semidet.
%
%   Store is store(Goals, Others). Each goal is goal(Relation, Variables, IsPartial), in which
%   a variable is '$VAR'(N). Others says which variables are constrained by goals that are not in
%   Goals, such as freeze/2: `nothing`, `cells`, or `auxiliaries` as well. Fails if Rows cannot be a grid.

read_store(Rows, Side, store(Goals, Others)) :-
    variables(Rows, Side, Dropped, Cells, Attributed),
    others(Dropped, Cells, Others),
    convlist(unprojected, Attributed, Hidden),
    copy_term([Cells, Attributed]-Hidden, Copy, Projected),
    % The goals of dif/2 can hold variables that were not copied.
    copy_term_nat(Copy-Projected, (Lists-Unknown)-Residual),
    append(Residual, Unknown, All),
    maplist(goal, All, Goals),
    append(Lists, Variables),
    number_variables(Variables, 0, Next),
    numbervars(Goals, Next, _).

%!  narrow(?Rows, +Side, +Indices, +Domains:list(list), +Auxiliaries, -Narrowed:list(list)) is semidet.
%
%   Narrowed is what propagation leaves of the Domains of the cells with these Indices. Once those cells are filled, the variables
%   with the numbers Auxiliaries must be able to take values. An error, other than a resource error, leaves the Domains as they
%   are, because it may be that no complete grid raises it.

narrow(Rows, Side, Indices, Domains, Auxiliaries, Narrowed) :-
    variables(Rows, Side, _, AllCells, Attributed),
    append([[variables], AllCells, Attributed], Parts),
    Numbered =.. Parts,
    maplist(maplist(numbered(Numbered)), [Indices, Auxiliaries], [Cells, Others]),
    maplist(only_height, Domains, Filled),
    catch(( ( ground(Filled) -> true ; bound(Cells, Domains, Side) ),
            % The cells are bound in one unification, as for a solution, because what clpfd finds can depend on the order.
            Cells = Filled,
            maplist(restrict, Cells, Domains),
            maplist(remaining, Cells, Domains, Narrowed),
            ( ground(Cells) -> can_take_values(Others) ; true )
          ),
          error(Formal, Context),
          ( Formal = resource_error(_) -> throw(error(Formal, Context)) ; Narrowed = Domains )).

%!  confirm(?Rows, +Grid) is nondet.

confirm(Rows, Grid) :-
    term_attvars(Rows, Variables),
    Rows = Grid,
    can_take_values(Variables).

%!  variables(?Rows, +Side, -Dropped:list, -Cells, -Attributed) is semidet.
%
%   Cells are the cells of Rows, and Attributed the attributed variables that they reach. Attributes other than those of dif/2 and
%   clpfd are moved to Dropped, as their goals may have side effects and so must see only complete solutions. Fails if Rows cannot
%   be a grid.

variables(Rows, Side, Dropped, Cells, Attributed) :-
    term_attvars(Rows, Variables),
    drop_others(Variables, Dropped),
    length(Grid, Side),
    maplist(same_length(Grid), Grid),
    append(Grid, Cells),
    catch(Rows = Grid, error(type_error(_, _), _), fail),
    term_attvars(Cells, Attributed).

%!  without_others(+Term, -Copy) is det.

without_others(Term, Copy) :-
    copy_term(Term, Copy),
    term_attvars(Copy, Variables),
    drop_others(Variables, _).

%!  drop_others(+Variables, -Dropped:list(pair)) is det.

drop_others([], []).
drop_others([Variable|Variables], Dropped) :-
    (   get_attrs(Variable, Attributes),
        attribute(Attributes, Module, Value),
        Module \== dif,
        \+ sub_atom(Module, 0, _, _, clpfd)
    ->  del_attr(Variable, Module),
        Dropped = [Variable-Value|More],
        drop_others([Variable|Variables], More)
    ;   drop_others(Variables, Dropped)
    ).

%!  attribute(+Attributes, -Module, -Value) is nondet.

attribute(att(Module, Value, _), Module, Value).
attribute(att(_, _, Others), Module, Value) :-
    attribute(Others, Module, Value).

%!  others(+Dropped, +Cells, -Others:atom) is det.

others(Dropped, Cells, Others) :-
    (   Dropped == []
    ->  Others = nothing
    ;   term_variables(Dropped, Mentioned),
        member(Variable, Mentioned),
        has_domain(Variable),
        \+ contains_var(Variable, Cells)
    ->  Others = auxiliaries
    ;   Others = cells
    ).

%!  unprojected(+Variable, -Term) is semidet.
%
%   Term holds the variables of a global_cardinality/3 on Variable. They are read from clpfd's private attributes,
%   because with consistency(value) that constraint has no residual goal.

unprojected(Variable, Counted-Count) :-
    get_attr(Variable, clpfd_gcc_vs, Counted),
    get_attr(Variable, clpfd_gcc_num, Count).

%!  goal(+Residual, -Goal) is det.

goal(Residual, goal(Relation, Variables, IsPartial)) :-
    term_variables(Residual, Variables),
    ( relation(Residual, Known) -> Relation = Known ; Relation = unknown ),
    ( is_partial(Relation) -> IsPartial = true ; IsPartial = false ).

%!  relation(+Goal, -Relation) is semidet.

relation(clpfd:Relation, Relation).
relation(dif(Left, Right), not_all(Equations)) :-
    unifiable(Left, Right, Equations),
    forall(member(_ = Value, Equations), ( var(Value) ; integer(Value) )).

%!  is_partial(+Relation) is semidet.
%
%   Relation has a function that, in clpfd, fails or raises outside its domain even when reified. Bitwise
%   functions count too, because such a function may be waiting for their value.

is_partial(Relation) :-
    ( Relation = '#='(_, _) ; Relation = '#==>'(_, '#='(_, _)) ),
    sub_term(Term, Relation),
    compound(Term),
    compound_name_arity(Term, Name, _),
    memberchk(Name, [^, <<, >>, rdiv, msb, lsb, popcount, \, /\, \/, xor]),
    !.

%!  number_variables(?Variables, +First, -Next) is det.
%!  numbered(+Variables:compound, +Number, -Variable) is det.

number_variables([], Next, Next).
number_variables([Variable|Variables], Number, Next) :-
    ignore(Variable = '$VAR'(Number)),
    Later is Number + 1,
    number_variables(Variables, Later, Next).

numbered(Variables, Number, Variable) :-
    Argument is Number + 1,
    ignore(arg(Argument, Variables, Variable)).

%!  only_height(+Heights, -Height) is det.

only_height(Heights, Height) :-
    ignore(Heights = [Height]).

%!  bound(+Cells, +Domains, +Side) is semidet.
%
%   Bounds the Cells to the range of heights. Otherwise propagation on a partly filled product may never end.

bound(Cells, Domains, Side) :-
    include(has_domain, Cells, Constrained),
    ( memberchk([0|_], Domains) -> Lowest = 0 ; Lowest = 1 ),
    ( Constrained == [] -> true ; clpfd(ins(Constrained, '..'(Lowest, Side))) ).

%!  restrict(?Cell, +Heights) is semidet.
%!  remaining(?Cell, +Heights, -Left) is semidet.

restrict(Cell, Heights) :-
    ( has_domain(Cell) -> clpfd(( list_to_fdset(Heights, Set), in_set(Cell, Set) )) ; true ).

remaining(Cell, Heights, Left) :-
    (   has_domain(Cell)
    ->  clpfd(( fd_set(Cell, Set), fdset_to_list(Set, Left) ))
    ;   integer(Cell)
    ->  memberchk(Cell, Heights),
        Left = [Cell]
    ;   Left = Heights
    ).

%!  can_take_values(+Variables) is semidet.
%
%   Labels the Variables that have finite domains. Each connected group of them is labeled once, so that
%   a group without a solution does not backtrack through all the solutions of the other groups.

can_take_values(Variables) :-
    (   member(Variable, Variables),
        finite_size(Variable, _)
    ->  term_attvars(Variable, Linked),
        include(is_among(Linked), Variables, Own),
        once(labeled(Own)),
        can_take_values(Variables)
    ;   true
    ).

%!  labeled(+Variables) is nondet.
%
%   Labels by bisecting the smallest domain. labeling/2 will not do, because on the way a domain may
%   become finite, and clpfd may take the domain off one of its own auxiliary variables.

labeled(Variables) :-
    convlist(finite_size, Variables, Sized),
    (   keysort(Sized, [_-Variable|_])
    ->  clpfd(( fd_inf(Variable, Least), fd_sup(Variable, Most) )),
        Middle is (Least + Most) div 2,
        member(Half, ['..'(inf, Middle), '..'(Next, sup)]),
        Next is Middle + 1,
        clpfd(in(Variable, Half)),
        labeled(Variables)
    ;   true
    ).

%!  finite_size(@Term, -Sized:pair) is semidet.
%!  is_among(+Variables, @Term) is semidet.
%!  has_domain(@Term) is semidet.

finite_size(Term, Size-Term) :-
    has_domain(Term),
    clpfd(fd_size(Term, Size)),
    integer(Size).

is_among(Variables, Term) :-
    var(Term),
    contains_var(Term, Variables).

has_domain(Term) :-
    get_attr(Term, clpfd, _).

%!  clpfd(+Goal) is nondet.
%
%   Calls Goal in library(clpfd), which this module never loads. Call it only after meeting a variable
%   with a clpfd attribute, which shows that the library is loaded.

clpfd(Goal) :-
    atom_string(Module, "clpfd"),
    call(Module:Goal).
