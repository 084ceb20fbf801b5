:- module(skysudoku_fit,
          [ plain_sheet/3,              % +Shape, +Clues, -Sheet
            is_plain/1,                 % +Clue
            one_to_a_place/1,           % +Clues
            clue_place/2,               % +Clue, -Place
            must_be_portable/1,         % +Clues
            clue_items/4                % +Format, :Write, +Clue, -Items
          ]).
:- use_module(registry).

/** <module> Whether a format can hold a puzzle

A writer throws cannot_hold(What) if its format cannot express What. fitting/3 of core/sink.pl turns that into an error.
*/

%!  plain_sheet(+Shape, +Clues, -Sheet) is det.
%
%   Sheet is the puzzle as sheet.pl describes it. Throws cannot_hold/1 for a variant shape, or a clue that is not g/3 or v/3.

plain_sheet(Shape, Clues, sheet(Box, Rows, Edges)) :-
    (   \+ shape_box(Shape, _)
    ->  functor(Shape, Kind, _),
        throw(cannot_hold(Kind))
    ;   member(Clue, Clues),
        \+ is_plain(Clue)
    ->  throw(cannot_hold(Clue))
    ;   one_to_a_place(Clues)
    ),
    shape_box(Shape, Box),
    shape_side(Shape, Side),
    grid_of_side(Side, Rows),
    length(Edges, 4),
    maplist(of_length(Side), Edges),
    maplist(enter(Rows, Edges), Clues),
    term_variables(Rows-Edges, Empty),
    maplist(=(0), Empty).

%!  is_plain(+Clue) is semidet.

is_plain(g(_, _, _)).
is_plain(v(_, _, _)).

%!  one_to_a_place(+Clues) is det.
%
%   Throws cannot_hold/1 if two different one-cell clues (g/3, in/3) share a cell, or two clues of one rule share a place on the edge.

one_to_a_place(Clues) :-
    findall(Place-Clue, ( member(Clue, Clues), clue_place(Clue, Place) ), Placed),
    sort(Placed, Sorted),
    forall(nextto(Place-_, Place-Second, Sorted),
           ( format(atom(What), '~w and another clue in one place', [Second]), throw(cannot_hold(What)) )).

%!  clue_place(+Clue, -Place) is semidet.
%
%   Place is cell(Row, Column), or Name-edge(Dir, Index) for an edge clue of the rule Name. Fails for any other clue.

clue_place(Clue, Place) :-
    rule_clue(Name, _, Where, Clue),
    memberchk(Where-Place, [cell(_, _)-Where, edge(_, _)-(Name-Where)]).

%!  must_be_portable(+Clues) is det.
%
%   Throws cannot_hold/1 for a clue that other programs' variant formats would misread: an empty list of heights or cells, a line
%   of one cell, a clue on a list of cells whose value is 0 (which they read as no value), or a cell listed twice among cells that
%   must differ (which they count once). Also checks one_to_a_place/1.

must_be_portable(Clues) :-
    (   member(Clue, Clues),
        rule_clue(Name, Values, Where, Clue),
        (   memberchk(Values-Where, [[[]]-cell(_, _), _-cells([]), []-cells([_])])
        ;   Values-Where = [0]-cells(_), \+ rule_option(Name, iss(same(_)))
        ;   rule_option(Name, distinct), Where = cells(Cells), \+ is_set(Cells)
        )
    ->  throw(cannot_hold(Clue))
    ;   one_to_a_place(Clues)
    ).

%!  clue_items(+Format, :Write, +Clue, -Items:list) is det.
%
%   Items come from call(Write, Spelling, Values, Where, Items), for the first Spelling that Write accepts. The spellings are
%   the options Format(Spelling) of the clue's rule. Throws cannot_hold(Clue) if Write accepts none.

:- meta_predicate clue_items(+, 4, +, -).

clue_items(Format, Write, Clue, Items) :-
    Option =.. [Format, Spelling],
    (   rule_clue(Name, Values, Where, Clue),
        rule_option(Name, Option),
        call(Write, Spelling, Values, Where, Own)
    ->  Items = Own
    ;   throw(cannot_hold(Clue))
    ).

%!  enter(+Rows, +Edges, +Clue) is det.

enter(Rows, Edges, Clue) :-
    once(place(Clue, Rows, Edges)).
