:- module(skysudoku_compile,
          [ compiled_puzzle/3,          % +Caller, +Puzzle, -Compiled
            compiled_clues/4,           % +Caller, +Shape, +Clues, -Compiled
            with_setting/4,             % +Caller, +Shape, -Setting, :Goal
            compiled/3                  % +Setting, @Clue, -Compiled
          ]).
:- use_module('../core/loading', []).
:- skysudoku_loading:use_puzzle_base.
:- use_module('../rules/fold').
:- use_module('../rules/puzzle').
:- use_module('../rules/registry').
:- use_module(cache).

/** <module> Compiles clues into the terms that the engine takes

Givens and counts stay as they are. Any other clue becomes '$compiled'(Clue, Template). A template is a list of parts, each a
relation on some positions of the clue's cells. A relation is a decision diagram, or a native relation: one for which the engine
has a propagator. In a composite, the place of the template has the same composite of compiled clues, givens and counts too.
The engine remembers the templates of built-in rules, and calls this module only for clues that are new to it.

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

with_setting(Caller, Spelling, setting(Caller, Shape, Side, Lowest-Tallest, Shared, Own), Goal) :-
    canonical_shape(Spelling, Shape),
    shape_side(Shape, Side),
    shape_heights(Shape, Lowest, Tallest),
    with_fixed_rules(with_caches(Shared, Own, Goal)).

%!  compiled(+Setting, @Clue, -Compiled) is det.

compiled(_, Clue, Clue) :-
    nonvar(Clue),
    ( Clue = g(_, _, _) ; Clue = v(_, _, _) ),
    !.
compiled(Setting, Clue, Compiled) :-
    Setting = setting(Caller, _, Side, Range, _, _),
    must_be_clue(Caller, Side, Range, Clue),
    with_templates(Setting, Clue, Own),
    ( composite(Clue, _, _) -> Compiled = '$compiled'(Clue, Own) ; Compiled = Own ).

%!  with_templates(+Setting, +Clue, -Compiled) is det.
%
%   Unless its fold asks for its cells or shape, a clue shares its template with the same clue in row 1, and the engine may index it.

with_templates(Setting, Clue, Compiled) :-
    composite(Clue, Connective, Members),
    !,
    maplist(with_templates(Setting), Members, Inner),
    once(composite(Compiled, Connective, Inner)).
with_templates(setting(Caller, Shape, _, _, Shared, Own), Clue, '$compiled'(Clue, Template)) :-
    rule_clue(Name, Values, Where, Clue),
    once(rule(Name, _, fold(_:Asks, _, _, _, _))),
    ( rule_option(Name, own) -> Cache-Index = Own-[] ; Cache-Index = Shared-[indexed] ),
    ( member(Ask, [cells(_), shape(_)]), memberchk(Ask, Asks) -> Place-Flags = Where-[] ; in_first_row(Where, Place), Flags = Index ),
    rule_clue(Name, Values, Place, Model),
    cached(Cache, template(Shape, Model), Template, within_rule(Caller, Name, new_template(Cache, Shape, Model, Flags, Template))).

%!  in_first_row(+Where, -Moved) is det.

in_first_row(cell(_, _), cell(1, 1)).
in_first_row(cells(Cells), cells(Moved)) :- findall(1-Column, nth1(Column, Cells, _), Moved).
in_first_row(edge(_, _), edge(w, 1)).
in_first_row(grid, grid).

%!  new_template(+Cache, +Shape, +Clue, +Flags, -Template) is det.

new_template(Cache, Shape, Clue, Flags, Template) :-
    rule_clue(Name, _, Where, Clue),
    ( rule_option(Name, technique(Technique)) -> true ; Technique = rule ),
    ( rule_option(Name, no_cell_twice) -> AllFlags = [no_cell_twice|Flags] ; AllFlags = Flags ),
    findall(Relation-Positions,
            ( clue_fold(Shape, Clue, Cells, Fold),
              maplist(position(Where, Shape), Cells, Positions),
              length(Cells, Length),
              cached(Cache, relations(Fold, Length), Relations, new_relations(Cache, Fold, Length, Relations)),
              member(Relation, Relations)
            ),
            Parts),
    skysudoku_engine:template_(Technique, AllFlags, Parts, Template).

%!  position(+Where, +Shape, +Cell, -Position) is det.
%
%   Position counts from 0 in the cells of a clue at Where. A rule on the whole grid has all cells, in reading order.

position(Where, Shape, Row-Column, Position) :-
    (   where_cells(Where, Shape, Cells)
    ->  once(nth0(Position, Cells, Row-Column))
    ;   shape_side(Shape, Side),
        Position is (Row - 1)*Side + Column - 1
    ).

%!  new_relations(+Cache, +Fold, +Length, -Relations) is det.
%
%   Relations lists the rule's native relation if it has one. Otherwise it lists a diagram, plus `different` for a rule with the option
%   `distinct`. The variable Distinct tells diagram_/5 to remove all, some or none of the paths that repeat a height.

new_relations(Cache, Fold, Length, Relations) :-
    Fold = fold(Name, Values, _-Tallest, _, _, _),
    (   rule_option(Name, native(Native))
    ->  Relation =.. [Native|Values],
        Relations = [Relation]
    ;   (   rule(Name, edge, _)
        ->  Parks is Length - Tallest,
            Distinct-Others = loosely(Parks)-[]
        ;   ( rule_option(Name, distinct) -> Distinct-Others = exactly(1)-[different] ; Distinct-Others = no-[] )
        ),
        new_diagram(Cache, Fold, Length, Distinct, Diagram),
        Relations = [Diagram|Others]
    ).

%!  new_diagram(+Cache, +Fold, +Length, +Distinct, -Diagram) is det.
%
%   A fold that asks nothing about its clue has the same automaton for every value, so that is worth keeping.

new_diagram(Cache, Fold, Length, Distinct, Diagram) :-
    Fold = fold(Name, _, Range, _, _, _),
    Unroll = fold_automaton(Fold, Length, Automaton),
    ( rule(Name, _, fold(_:[], _, _, _, _)) -> cached(Cache, automaton(Name, Range, Length), Automaton, Unroll) ; call(Unroll) ),
    Automaton = automaton(Steps, Lasts),
    maplist(accepted_totals(Fold), Lasts, Totals),
    (   skysudoku_engine:diagram_(Length, Distinct, Steps, Totals, Diagram)
    ->  true
    ;   refuse_states(Name, Length)
    ).
