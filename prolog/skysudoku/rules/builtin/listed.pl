:- module(skysudoku_rules_listed, []).
:- use_module(library(assoc), [get_assoc/3, list_to_assoc/2]).
:- use_module('../registry').

/** <module> Rules whose clue lists what it allows: some heights, whole tuples, or the arcs of an automaton
*/

:- built_in_rule(quad, cells(wanted(Heights), tick_off, has_all),
                 [ asks([value(Heights)]), value(height, list(height)), lengths(4, 4), usual(all_of_a_square),
                   drawn(corner, "Each number in a circle on a corner is in one of the four cells around it, as often as it is listed."),
                   says([cells(", "), " include ", value(and)]),
                   iss(corner('Quad')), fpuzzles(corner(quadruple))
                 ]).

:- built_in_rule(table, cells(wanted(Tuples), match, has_a_tuple),
                 [ asks([value(Tuples)]), value(height, list(list(height))), needs(fit, "tuples with one height for each cell"), not_generated,
                   says([cells(", "), " hold ", value]), iss(relation('Pair'))
                 ]).

:- built_in_rule(automaton, cells(source(Items), follow(Arcs), is_sink),
                 [ asks([value(Items), {arc_index(Items, Arcs)}]), not_generated,
                   needs(is_automaton, "a list of source(State), sink(State) and arc(State, Height, Next)"),
                   words("An automaton reads the heights of its cells in order, and must get from a source to a sink."),
                   says([cells(", "), " are accepted by ", value(and)]), iss(machine('NFA'))
                 ]).

%!  wanted(+Listed, +Tallest, -State) is det.
%!  tick_off(+Height, +Missing0, -Missing) is det.
%!  has_all(+Missing, +Heights) is semidet.
%!  all_of_a_square(+Tallest, +Cells, +Heights, -Value) is semidet.

wanted(Listed, _, Sorted) :-
    msort(Listed, Sorted).

tick_off(Height, Missing0, Missing) :-
    ( selectchk(Height, Missing0, Fewer) -> Missing = Fewer ; Missing = Missing0 ).

has_all([], _).

all_of_a_square(_, Cells, Heights, Sorted) :-
    square_corner(Cells, _),
    msort(Heights, Sorted).

%!  match(+Height, +Rests0, -Rests) is semidet.
%!  has_a_tuple(+Rests, +Tuples) is semidet.
%!  fit(+Tuples, +Cells) is semidet.
%
%   The state of `table` has the rest of each tuple that begins with the heights so far.

match(Height, Rests0, [First|Others]) :-
    findall(Rest, member([Height|Rest], Rests0), [First|Others]).

has_a_tuple([_|_], _).

fit(Tuples, Cells) :-
    forall(member(Tuple, Tuples), same_length(Tuple, Cells)).

%!  source(+Items, +Tallest, -State) is nondet.
%!  follow(+Arcs, +Height, +State, -Next) is nondet.
%!  is_sink(+State, +Items) is semidet.
%!  arc_index(+Items, -Arcs:assoc) is det.
%!  is_automaton(@Items, +Cells) is semidet.

source(Items, _, State) :-
    member(source(State), Items).

follow(Arcs, Height, State, Next) :-
    get_assoc(State-Height, Arcs, Targets),
    member(Next, Targets).

is_sink(State, Items) :-
    memberchk(sink(State), Items).

arc_index(Items, Arcs) :-
    findall((State-Height)-Next, member(arc(State, Height, Next), Items), Pairs),
    sort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    list_to_assoc(Groups, Arcs).

is_automaton(Items, _) :-
    is_list(Items),
    forall(member(Item, Items), ( Item = source(_) ; Item = sink(_) ; Item = arc(_, Height, _), integer(Height) )).
