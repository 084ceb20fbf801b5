:- module(skysudoku_compile,
          [ compiled_puzzle/3,          % +Caller, +Puzzle, -Compiled
            compiled_clues/4,           % +Caller, +Shape, +Clues, -Compiled
            with_setting/4,             % +Caller, +Shape, -Setting, :Goal
            compiled/3                  % +Setting, @Clue, -Compiled
          ]).
:- set_module(base(system)).
:- use_module('../core/loading', []).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../core/errors').
:- use_module('../core/shape').
:- use_module('../rules/fold').
:- use_module('../rules/puzzle').
:- use_module('../rules/registry').
:- use_module(cache).

/** <module> Compiles clues into the terms that the engine takes

Givens and counts stay as they are. Any other clue becomes '$compiled'(Clue, Template). A template is a list of parts, each a
relation on some positions of the clue's cells. A relation is a decision diagram, or a native relation: one for which the engine
has a propagator. The engine remembers the templates of built-in rules, and calls this module only for clues that are new to it.

An engine that was loaded by use_foreign_library/1 alone also loads this file, so this file must not load the engine.
*/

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
compiled(Setting, Clue, '$compiled'(Clue, Template)) :-
    Setting = setting(Caller, Shape, Side, Range, Shared, Own),
    must_be_clue(Caller, Side, Range, Clue),
    rule_clue(Name, Values, Where, Clue),
    extent(Where, Shape, Side, Extent),
    ( rule_option(Name, own) -> Cache-Flags = Own-[] ; Cache-Flags = Shared-[built_in] ),
    Key = template(Name, Values, Side, Range, Extent),
    cached(Cache, Key, Template, within_rule(Caller, Name, new_template(Cache, Key, Flags, Template))).

%!  extent(+Where, +Shape, +Side, -Extent) is det.
%
%   Extent is the part of Where on which a template depends: the number of cells, the side, or the shape.

extent(cell(_, _), _, _, cells(1)).
extent(cells(Cells), _, _, cells(Length)) :- length(Cells, Length).
extent(edge(_, _), _, Side, edge(Side)).
extent(grid, Shape, _, grid(Shape)).

%!  new_template(+Cache, +Key, +Flags, -Template) is det.

new_template(Cache, template(Name, Values, Side, Range, Extent), Flags, Template) :-
    ( rule_option(Name, technique(Technique)) -> true ; Technique = rule ),
    ( rule_option(Name, no_cell_twice) -> AllFlags = [no_cell_twice|Flags] ; AllFlags = Flags ),
    findall(Relation-Positions,
            ( group(Extent, Name, Side, Size, Positions),
              Key = relations(Name, Values, Range, Size),
              cached(Cache, Key, Relations, new_relations(Cache, Key, Relations)),
              member(Relation, Relations)
            ),
            Parts),
    skysudoku_engine:template_(Technique, AllFlags, Parts, Template).

%!  group(+Extent, +Name, +Side, -Size, -Positions:list) is nondet.
%
%   The fold runs on the cells at Positions, counted from 0. Size is their number. An edge clue has Size edge(Side) and Positions [].

group(edge(Side), _, _, edge(Side), []).
group(cells(Length), Name, _, Size, Positions) :-
    findall(Position, ( between(1, Length, Nth), Position is Nth - 1 ), All),
    rule_groups(Name, cells(All), _, Groups),
    member(Positions, Groups),
    length(Positions, Size).
group(grid(Shape), Name, Side, Size, Positions) :-
    rule_groups(Name, grid, Shape, Groups),
    member(Cells, Groups),
    findall(Position, ( member(Row-Column, Cells), Position is (Row - 1)*Side + Column - 1 ), Positions),
    length(Positions, Size).

%!  new_relations(+Cache, +Key, -Relations) is det.
%
%   Relations lists the rule's native relation if it has one. Otherwise it lists a diagram, plus `different` for a rule with the option
%   `distinct`. The variable Distinct tells diagram_/5 to remove all, some or none of the paths that repeat a height.

new_relations(Cache, relations(Name, Values, Range, Size), Relations) :-
    (   rule_option(Name, native(Native))
    ->  Relation =.. [Native|Values],
        Relations = [Relation]
    ;   (   Size = edge(Length)
        ->  Range = _-Tallest,
            Parks is Length - Tallest,
            Distinct-Others = loosely(Parks)-[]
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
