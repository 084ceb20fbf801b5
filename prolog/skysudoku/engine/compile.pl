:- module(skysudoku_compile,
          [ compiled_puzzle/3,          % +Caller, +Puzzle, -Compiled
            compiled_clues/4,           % +Caller, +Shape, +Clues, -Compiled
            with_setting/4,             % +Caller, +Shape, -Setting, :Goal
            compiled/3                  % +Setting, @Clue, -Compiled
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [is_set/1]).
:- use_module('../core/errors').
:- use_module('../core/shape').
:- use_module('../rules/fold').
:- use_module('../rules/puzzle').
:- use_module('../rules/registry').
:- use_module(cache).

/** <module> Compiles clues into the terms that the engine takes

Givens and counts stay as they are. Another edge clue becomes '$edge'(Clue, Diagram), and any other clue becomes
'$parts'(Clue, Technique, Parts). A part is Relation-Cells, where Relation is a decision diagram or a native relation: one
for which the engine has a propagator.

An engine that was loaded by use_foreign_library/1 alone also loads this file, so this file must not load the engine.
*/

:- set_prolog_flag(optimise, true).
:- meta_predicate with_setting(+, +, -, 0).

%!  compiled_puzzle(+Caller, +Puzzle, -Compiled) is det.
%
%   The engine calls this, and has already checked the shape.

compiled_puzzle(Caller, ss(Shape, Clues), ss(Shape, Compiled)) :-
    compiled_clues(Caller, Shape, Clues, Compiled).

%!  compiled_clues(+Caller, +Shape, +Clues, -Compiled) is det.

compiled_clues(Caller, Shape, Clues, Compiled) :-
    must_be_list(Caller, 'the clues', Clues),
    with_setting(Caller, Shape, Setting, maplist(compiled(Setting), Clues, Compiled)).

%!  with_setting(+Caller, +Shape, -Setting, :Goal) is semidet.
%
%   Runs Goal once. Setting holds the sizes and caches with which Goal may call compiled/3 on any number of clues for Shape.

with_setting(Caller, Shape, setting(Caller, Shape, Side, Lowest-Tallest, Shared, Own), Goal) :-
    shape_side(Shape, Side),
    shape_heights(Shape, Lowest, Tallest),
    with_fixed_rules(with_caches(Shared, Own, Goal)).

%!  compiled(+Setting, @Clue, -Compiled) is det.

compiled(_, Clue, Clue) :-
    nonvar(Clue),
    ( Clue = g(_, _, _) ; Clue = v(_, _, _) ),
    !.
compiled(Setting, Clue, Compiled) :-
    Setting = setting(Caller, Shape, Side, Range, _, _),
    (   nonvar(Clue),
        rule_clue(Name, Values, Where, Clue),
        is_inside(Where, Side, Name),
        ground(Values),
        acyclic_term(Values)
    ->  true
    ;   must_be_clue(Caller, Side, Range, Clue)
    ),
    (   Where = edge(_, _)
    ->  plan(Setting, Clue, key(Name, Values, Range, edge(Side)), plan(_, [Diagram])),
        Compiled = '$edge'(Clue, Diagram)
    ;   Where == grid
    ->  arg(5, Setting, Shared),
        cached(Shared, grid(Name, Shape), Compiled, grouped(Setting, Clue, Name, Values, Where, Compiled))
    ;   grouped(Setting, Clue, Name, Values, Where, Compiled)
    ).

%!  grouped(+Setting, +Clue, +Name, +Values, +Where, -Compiled) is det.

grouped(Setting, Clue, Name, Values, Where, '$parts'(Clue, Technique, Parts)) :-
    Setting = setting(Caller, Shape, Side, Range, _, _),
    rule_groups(Name, Where, Shape, Groups),
    ( Groups == [] -> must_be_clue(Caller, Side, Range, Clue), Technique = rule ; true ),
    parts(Groups, Setting, Clue, key(Name, Values, Range, _), plan(Technique, _), Parts).

%!  is_inside(@Where, +Side, +Name) is semidet.
%!  are_inside(@Cells, +Side) is semidet.
%
%   Where or Cells is well formed and inside the grid. This quick test spares valid clues the slower must_be_clue/4.

is_inside(cell(Row, Column), Side, _) :-
    are_inside([Row-Column], Side).
is_inside(edge(Dir, Index), Side, _) :-
    atom(Dir),
    memberchk(Dir, [n, e, s, w]),
    are_inside([Index-Index], Side).
is_inside(cells(Cells), Side, Name) :-
    is_list(Cells),
    are_inside(Cells, Side),
    ( rule_option(Name, no_cell_twice) -> is_set(Cells) ; true ).
is_inside(grid, _, _).

are_inside([], _).
are_inside([Cell|Cells], Side) :-
    nonvar(Cell),
    Cell = Row-Column,
    integer(Row), Row >= 1, Row =< Side,
    integer(Column), Column >= 1, Column =< Side,
    are_inside(Cells, Side).

%!  parts(+Groups, +Setting, +Clue, ?LastKey, ?LastPlan, -Parts) is det.
%
%   Parts are the relations on each group of cells. A group as long as the previous one reuses its plan without a lookup.

parts([], _, _, _, _, []).
parts([Cells|Groups], Setting, Clue, key(Name, Values, Range, Last), plan(Technique, Known), Parts) :-
    length(Cells, Length),
    Key = key(Name, Values, Range, Length),
    ( Length == Last -> Relations = Known ; plan(Setting, Clue, Key, plan(Technique, Relations)) ),
    on_cells(Relations, Cells, Parts, Later),
    parts(Groups, Setting, Clue, Key, plan(Technique, Relations), Later).

%!  on_cells(+Relations, +Cells, -Parts, ?Later) is det.

on_cells([], _, Parts, Parts).
on_cells([Relation|Relations], Cells, [Relation-Cells|Parts], Later) :-
    on_cells(Relations, Cells, Parts, Later).

%!  plan(+Setting, +Clue, +Key, -Plan) is det.
%
%   Plan is plan(Technique, Relations): what a clue compiles to, apart from its cells. Key is key(Name, Values, Range, Size).
%   Clue is checked only on a cache miss, because the values in a cached Key have been checked before.

plan(setting(Caller, _, Side, Range, Shared, Own), Clue, Key, Plan) :-
    (   trie_lookup(Shared, Key, Known)
    ->  Plan = Known
    ;   arg(1, Key, Name),
        ( rule_option(Name, own) -> Cache = Own ; Cache = Shared ),
        cached(Cache, Key, New, ( must_be_clue(Caller, Side, Range, Clue), within_rule(Caller, Name, new_plan(Cache, Key, New)) )),
        Plan = New
    ).

%!  new_plan(+Cache, +Key, -Plan) is det.
%
%   Relations hold the rule's native relation if it has one. Otherwise they hold a diagram, plus `different` for a rule with the
%   option `distinct`. Distinct tells diagram_/5 to remove all, some or none of the paths that repeat a height.

new_plan(Cache, key(Name, Values, Range, Size), plan(Technique, Relations)) :-
    ( rule_option(Name, technique(Technique)) -> true ; Technique = rule ),
    (   rule_option(Name, native(Native))
    ->  Relation =.. [Native|Values],
        Relations = [Relation]
    ;   (   Size = edge(Length)
        ->  Range = _-Tallest,
            Parks is Length - Tallest,
            ( rule_option(Name, exact) -> Distinct = exactly(Parks) ; Distinct = loosely(Parks) ),
            Others = []
        ;   Length = Size,
            ( rule_option(Name, distinct) -> Distinct-Others = exactly(1)-[different] ; Distinct-Others = no-[] )
        ),
        new_diagram(Cache, Name, Values, Range, Length, Distinct, Diagram),
        Relations = [Diagram|Others]
    ).

%!  new_diagram(+Cache, +Name, +Values, +Range, +Length, +Distinct, -Diagram) is det.

new_diagram(Cache, Name, Values, Range, Length, Distinct, Diagram) :-
    Unroll = fold_automaton(Name, Values, Range, Length, Automaton),
    ( rule_option(Name, prune(_)) -> call(Unroll) ; cached(Cache, automaton(Name, Range, Length), Automaton, Unroll) ),
    Automaton = automaton(Steps, Lasts),
    maplist(accepted_totals(Name, Values), Lasts, Totals),
    (   skysudoku_engine:diagram_(Length, Distinct, Steps, Totals, Diagram)
    ->  true
    ;   refuse_states(Name, Length)
    ).
