:- module(skysudoku_puzzle,
          [ must_be_puzzle/3,           % +Caller, @Puzzle, -Shape
            must_be_clue/4              % +Caller, +Side, +Heights, @Clue
          ]).
:- autoload(registry, [composite/3, rule/3, rule_clue/4, rule_option/2]).

/** <module> Checks puzzles without the engine

The engine raises the same errors for shapes, givens and counts. The argument At is what the check of one clue
needs to know: at(Caller, Side, Lowest-Tallest, Clue).
*/

:- set_prolog_flag(optimise, true).

%!  must_be_puzzle(+Caller, @Puzzle, -Shape) is det.
%
%   Raises an error unless Puzzle is well formed. Shape is the canonical spelling of its shape.

must_be_puzzle(Caller, Puzzle, Shape) :-
    (   subsumes_term(ss(_, _), Puzzle)
    ->  Puzzle = ss(Spelling, Clues)
    ;   reject(Caller, type_error(skysudoku_puzzle, Puzzle), 'a puzzle is ss(Shape, Clues)', [])
    ),
    must_be_shape(Caller, Spelling, Shape),
    must_be_list(Caller, 'the clues', Clues),
    shape_side(Shape, Side),
    shape_heights(Shape, Lowest, Tallest),
    must_be_clues(Clues, Caller, Side, Lowest, Tallest).

%!  must_be_clues(@Clues:list, +Caller, +Side, +Lowest, +Tallest) is det.
%
%   A valid given or count is accepted without the registry: a lookup takes ten times as long, and the registry may not be loaded yet.

must_be_clues([], _, _, _, _).
must_be_clues([Clue|Clues], Caller, Side, Lowest, Tallest) :-
    (   nonvar(Clue),
        (   Clue = g(Value, Row, Index)
        ->  integer(Row), Row >= 1, Row =< Side, integer(Value), Value >= Lowest
        ;   Clue = v(Value, Dir, Index), atom(Dir), memberchk(Dir, [n, e, s, w]), integer(Value), Value >= 1
        ),
        Value =< Tallest, integer(Index), Index >= 1, Index =< Side
    ->  true
    ;   must_be_clue(Caller, Side, Lowest-Tallest, Clue)
    ),
    must_be_clues(Clues, Caller, Side, Lowest, Tallest).

%!  must_be_clue(+Caller, +Side, +Heights:pair, @Clue) is det.

must_be_clue(Caller, Side, Heights, Clue) :-
    must_be_clue(Caller, Side, Heights, 0, Clue).

%!  must_be_clue(+Caller, +Side, +Heights:pair, +Depth, @Clue) is det.
%
%   Depth is the number of composites around Clue. Its limit, which `src/prolog/read/clue.rs` shares, also stops a cyclic term.

must_be_clue(Caller, Side, Heights, Depth, Clue) :-
    (   nonvar(Clue),
        composite(Clue, Connective, Members)
    ->  ( Depth < 32 -> Deeper is Depth + 1 ; raise(Caller, representation_error(max_skysudoku_depth), 'clues are nested at most 32 deep', []) ),
        ( is_list(Members) -> true ; format(atom(What), 'the clues of ~w/1', [Connective]), must_be_list(Caller, What, Members) ),
        maplist(must_be_clue(Caller, Side, Heights, Deeper), Members)
    ;   nonvar(Clue),
        rule_clue(Name, Values, Where, Clue)
    ->  At = at(Caller, Side, Heights, Clue),
        maplist(value(At, Name), Values),
        where(Where, At),
        (   rule_option(Name, no_cell_twice), Where = cells(Cells), msort(Cells, Sorted), nextto(Cell, Cell, Sorted)
        ->  sketch(Clue, Sketch),
            raise(Caller, domain_error(skysudoku_cage, Clue), 'the cell ~w comes twice in ~w', [Cell, Sketch])
        ;   rule_option(Name, needs(Test, Needs)), rule_option(Name, module(Module)), Clue =.. [_, Value, Cells], \+ call(Module:Test, Value, Cells)
        ->  raise(Caller, domain_error(skysudoku_value, Value), 'a clue ~w/2 needs ~s', [Name, Needs])
        ;   true
        )
    ;   findall(Name/Arity, ( rule(Name, _, _), rule_clue(Name, _, _, Known), functor(Known, _, Arity) ), Kinds, [(not)/1, any/1, all/1]),
        reject(Caller, domain_error(skysudoku_clue, Clue),
               'a clue is g(Height, Row, Column), v(Visible, Dir, Index) or another of ~q', [Kinds])
    ).

%!  value(+At, +Rule, @Value) is det.

value(At, Rule, Value) :-
    (   rule_option(Rule, value(Name, Type))
    ->  typed(Type, Name, At, Value)
    ;   ground(Value),
        acyclic_term(Value)
    ->  true
    ;   At = at(Caller, _, _, Clue),
        sketch(Clue, Sketch),
        ( ground(Value) -> Formal = type_error(acyclic_term, Value) ; Formal = instantiation_error ),
        raise(Caller, Formal, 'the value in ~w must be ground and finite', [Sketch])
    ).

%!  typed(+Type, +Name, +At, @Value) is det.

typed(height, Name, At, Value) :-
    arg(3, At, Heights),
    field(At, Name, Heights, Value).
typed(building, Name, At, Value) :-
    arg(3, At, _-Tallest),
    field(At, Name, 1-Tallest, Value).
typed(natural, Name, At, Value) :-
    field(At, Name, 0-1000000, Value).
typed(huge, Name, At, Value) :-
    field(At, Name, 0-inf, Value).
typed(list(Type), Name, At, Values) :-
    At = at(Caller, _, _, Clue),
    (   is_list(Values)
    ->  maplist(typed(Type, Name, At), Values)
    ;   functor(Clue, Rule, Arity),
        format(atom(What), 'the ~ws of ~w/~d', [Name, Rule, Arity]),
        must_be_list(Caller, What, Values)
    ).

%!  where(+Where, +At) is det.

where(cell(Row, Column), At) :-
    cell(At, Row-Column).
where(edge(Dir, Index), At) :-
    (   atom(Dir),
        memberchk(Dir-Line, [n-column, e-row, s-column, w-row])
    ->  arg(2, At, Side),
        field(At, Line, 1-Side, Index)
    ;   reject_clue(At, domain_error(skysudoku_direction, Dir), 'the direction in ~w must be n, e, s or w')
    ).
where(cells(Cells), At) :-
    arg(1, At, Caller),
    must_be_list(Caller, 'the cells of a clue', Cells),
    maplist(cell(At), Cells).
where(grid, _).

%!  field(+At, +Name, +Bounds:pair, @Number) is det.

field(at(Caller, _, _, Clue), Name, Bounds, Number) :-
    must_be_between(Caller, Bounds, Number, write_field(Name, Clue)).

%!  write_field(+Name, +Clue) is det.

write_field(Name, Clue) :-
    sketch(Clue, Sketch),
    format('the ~w in ~w', [Name, Sketch]).

%!  cell(+At, @Cell) is det.

cell(At, Cell) :-
    (   nonvar(Cell),
        Cell = Row-Column
    ->  arg(2, At, Side),
        field(At, row, 1-Side, Row),
        field(At, column, 1-Side, Column)
    ;   reject_clue(At, type_error(pair, Cell), 'each cell in ~w must be Row-Column')
    ).

%!  reject_clue(+At, +Formal, +Format) is det.

reject_clue(at(Caller, _, _, Clue), Formal, Format) :-
    sketch(Clue, Sketch),
    reject(Caller, Formal, Format, [Sketch]).

%!  sketch(+Clue, -Text:atom) is det.
%
%   Text shows Clue in an error message, with `...` in place of each long or compound argument.

sketch(Clue, Text) :-
    Clue =.. [Name|Arguments],
    maplist(sketch_argument, Arguments, Texts),
    atomic_list_concat(Texts, ',', Joined),
    format(atom(Text), '~w(~w)', [Name, Joined]).

%!  sketch_argument(@Argument, -Text:atom) is det.

sketch_argument(Argument, Text) :-
    (   var(Argument)
    ->  Text = '_'
    ;   atomic(Argument),
        format(atom(Text), '~q', [Argument]),
        atom_length(Text, Length),
        Length =< 40
    ->  true
    ;   Text = '...'
    ).
