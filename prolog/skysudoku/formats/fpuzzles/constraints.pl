:- module(skysudoku_fpuzzles_rules,
          [ key_spelling/3,             % ?Key, -Rule, -Spelling
            listed/3,                   % +Object, +Side, -Clue
            negative_key/3,             % ?Key, +Clues, -Kinds
            clue_label/3,               % +Clue, -Cells, -Text
            diagonal_key/2,             % ?Slope, ?Key
            heading/2                   % ?Name, ?Step
          ]).
:- use_module('../../rules/negative', [negative_clue/4]).
:- use_module('../../rules/registry').
:- use_module('../clues', [spelt_clue/2]).
:- use_module('../refusals').
:- use_module(fields).

/** <module> The format `fpuzzles`: reads the clues under each JSON key, such as "thermometer" or "killercage"
*/

%!  key_spelling(?Key, -Rule, -Spelling) is nondet.
%
%   The JSON Key holds clues of Rule, and Spelling is the argument of the rule's option fpuzzles/1. Rule is `none` for a key that
%   only marks cells. Two rules are written as "killercage", and two as "arrow". Only one is a Rule here, so an entry is read once.

key_spelling(Key, Rule, Spelling) :-
    rule_option(Rule, fpuzzles(Spelling)),
    compound(Spelling),
    arg(1, Spelling, Key),
    \+ ( Spelling = cells(_), rule(Rule, line, _) ; Spelling = pills(_) ).
key_spelling(Key, none, marked(Key)) :-
    member(Key, [odd, even, minimum, maximum]).

%!  listed(+Object, +Side, -Clue) is nondet.
%
%   In f-puzzles, `nonconsecutive` does not apply to two cells with a dot between them. So with dots, it is a negative constraint.

listed(Object, Side, Clue) :-
    findall(Own, entry_clue(Object, Side, Own), Clues),
    ( content(Object, negative, Keys) -> true ; Keys = [] ),
    expect(( is_list(Keys), subset(Keys, [ratio, xv]) ), '"negative" is a list with "ratio" or "xv"', []),
    findall(Sign, ( member(Key, [difference, ratio, xv]), content(Object, Key, Entries), entry_clue(json([Key = Entries]), Side, Sign) ), Signs),
    (   ( memberchk(difference(_, _), Signs) ; memberchk(ratio(_, _), Signs) ),
        selectchk(non_consecutive, Clues, Others)
    ->  Negative = [nonconsecutive|Keys]
    ;   Negative-Others = Keys-Clues
    ),
    (   member(Clue, Others)
    ;   member(Key, Negative), negative_key(Key, Signs, Kinds), member(Kind, Kinds), negative_clue(latin(Side), Signs, Kind, Clue)
    ).

%!  negative_key(?Key, +Clues, -Kinds) is nondet.
%
%   Key names the negative constraint of Kinds. That for ratios rules out each ratio that some dot of Clues has.

negative_key(nonconsecutive, _, [difference-1]).
negative_key(ratio, Clues, Kinds) :-
    ( setof(ratio-Value, Cells^member(ratio(Value, Cells), Clues), Own) -> Kinds = Own ; Kinds = [ratio-2] ).
negative_key(xv, _, [total-5, total-10]).

%!  entry_clue(+Object, +Side, -Clue) is nondet.

entry_clue(Object, Side, Clue) :-
    key_spelling(Key, Rule, Spelling),
    (   Spelling = flag(_)
    ->  has_flag(Object, Key),
        Clue = Rule
    ;   content(Object, Key, Content),
        functor(Spelling, Kind, _),
        needs(Kind, Needs),
        expect(maplist(entry(Spelling, Rule, Side), Content, Nested), '"~w" is a list of objects, each with ~w', [Key, Needs]),
        append(Nested, Items),
        member(Item, Items),
        ( Spelling = marked(_) -> marked(Key, Side, Item, Items, Clue) ; spelt_clue(Item, Clue) )
    ).

%!  marked(+Key, +Side, +Cell, +Cells, -Clue) is nondet.
%
%   Key marks all Cells as odd, even, minimum or maximum. A minimum is lower, and a maximum taller, than each unmarked neighbour.

marked(Key, Side, Row-Column, _, in(Heights, Row, Column)) :-
    parity_heights(Side, Key, Heights).
marked(Key, Side, Cell, Cells, increasing(Pair)) :-
    memberchk(Key-Pair, [minimum-[Cell, Row-Column], maximum-[Row-Column, Cell]]),
    beside(Cell, Row-Column, _),
    maplist(between(1, Side), [Row, Column]),
    \+ memberchk(Row-Column, Cells).

%!  needs(?Kind, ?Words) is nondet.

needs(outside, 'a "cell" beside the grid, such as "R0C2", and a whole number as its "value"').
needs(lines, '"lines": lists of cells such as "R1C2"').
needs(cells, '"cells" such as "R1C2", and a whole number as its "value"').
needs(region, '"cells" such as "R1C2"').
needs(dots, 'two "cells" such as "R1C2", and perhaps a whole number as its "value"').
needs(numerals, 'two "cells" such as "R1C2", and "X" or "V" as its "value"').
needs(arrows, '"cells" for its circle or pill, in reading order, and "lines" that start there').
needs(corner, '"cells" such as "R1C2", and a list of whole numbers as its "values"').
needs(clones, '"cells" such as "R1C2", and as many "cloneCells"').
needs(diagonal, 'a "cell" beside the grid, a "direction" such as "DR", and a whole number as its "value"').
needs(marked, 'a "cell" of the grid, such as "R1C2"').

%!  entry(+Spelling, +Rule, +Side, +Entry, -Items) is semidet.
%
%   Items are the clues of one JSON Entry, as spelt_clue/2 takes them, or the cell that it marks. An edge clue, an X or V, or a little
%   killer (a sum along a diagonal) gives no clue if its value has not been typed in. Nor does a little killer of 0.

entry(Spelling, _, _, json(Pairs), []) :-
    memberchk(Spelling, [outside(_, _), numerals(_), diagonal(_)]),
    \+ ( content(json(Pairs), value, Value), \+ ( whole(Value, 0), Spelling = diagonal(_) ) ),
    !.
entry(outside(Key, _), Rule, Side, Entry, [spelt(Rule, [Value], edge(Dir, Index))]) :-
    field(Entry, cell, Name),
    cell(Name, Row-Column),
    outside(Side, Dir, Index, Row, Column),
    value(Entry, none, Value),
    expect(( Value > 0 ; Key == sandwichsum ), 'the "~w" at ~w is 0, which may mean no clue: delete it', [Key, Name]).
entry(lines(_, _), Rule, Side, Entry, Clues) :-
    lines(Entry, Paths),
    Half is (Side + 1) // 2,
    ( rule(Rule, cells, _) -> value(Entry, Half, Value), Values = [Value] ; \+ content(Entry, value, _), Values = [] ),
    findall(spelt(Rule, Values, cells(Cells)), member(Cells, Paths), Clues).
entry(cells(_), Rule, _, Entry, [Clue]) :-
    cells(Entry, Cells),
    value(Entry, 0, Total),
    ( Total =:= 0 -> Clue = spelt(different, [], cells(Cells)) ; Clue = spelt(Rule, [Total], cells(Cells)) ).
entry(region(_), Rule, _, Entry, [spelt(Rule, [], cells(Cells))]) :-
    cells(Entry, Cells).
entry(dots(_, Usual), Rule, _, Entry, [spelt(Rule, [Value], cells([Cell, Other]))]) :-
    cells(Entry, [Cell, Other]),
    value(Entry, Usual, Value),
    expect(Value > 0, 'the dot between the cells ~w and ~w has the number 0, which may mean that it has no number: delete the number', [Cell, Other]).
entry(numerals(_), Rule, _, Entry, [spelt(Rule, [Total], cells([Cell, Other]))]) :-
    cells(Entry, [Cell, Other]),
    field(Entry, value, Numeral),
    memberchk(Numeral-Total, ['X'-10, x-10, 'V'-5, v-5]).
entry(arrows(_), Rule, Side, Entry, Clues) :-
    cells(Entry, Pill),
    sort(Pill, Pill),
    length(Pill, Digits),
    ( Digits > 1, Side > 9 -> refuse_rule(pill_arrow) ; lines(Entry, Paths) ),
    forall(member(Path, Paths), ( Path = [Start, _|_], memberchk(Start, Pill) )),
    ( Digits =:= 1 -> Name-Values = Rule-[] ; Name-Values = pill-[Digits] ),
    findall(spelt(Name, Values, cells(Cells)), ( member([_|Shaft], Paths), append(Pill, Shaft, Cells) ), Clues).
entry(corner(_), Rule, _, Entry, [spelt(Rule, [Heights], cells(Cells))]) :-
    cells(Entry, Cells),
    field(Entry, values, Values),
    maplist(whole, Values, Heights).
entry(clones(_), Rule, _, Entry, Clues) :-
    cells(Entry, Cells),
    field(Entry, cloneCells, Names),
    maplist(cell, Names, Twins),
    pairs_keys_values(Pairs, Cells, Twins),
    findall(spelt(Rule, [0], cells([Cell, Twin])), ( member(Cell-Twin, Pairs), Cell \== Twin ), Clues).
entry(diagonal(_), Rule, Side, Entry, [spelt(Rule, [Total], cells(Cells))]) :-
    field(Entry, cell, Name),
    cell(Name, Before-Left),
    field(Entry, direction, Heading),
    heading(Heading, Down-Right),
    Row is Before + Down,
    Column is Left + Right,
    Cells = [Row-Column|_],
    once(diagonal_from(Side, Cells, Down-Right, _)),
    ( content(Entry, cells, _) -> cells(Entry, Cells) ; true ),
    value(Entry, none, Total).
entry(marked(_), _, Side, Entry, [Row-Column]) :-
    field(Entry, cell, Name),
    cell(Name, Row-Column),
    maplist(between(1, Side), [Row, Column]).

%!  clue_label(+Clue, -Cells, -Text:atom) is semidet.
%
%   Text is the part of Clue that neither f-puzzles nor SudokuPad would show. We draw it as a label at the middle of Cells.

clue_label(Clue, Cells, Text) :-
    rule_clue(Name, [Value], Where, Clue),
    (   Where = cell(Row, Column),
        is_list(Value)
    ->  Cells = [Row-Column],
        ( member(Height, Value), Height > 9 -> Delimiter = ',' ; Delimiter = '' ),
        atomic_list_concat(Value, Delimiter, Digits),
        atom_string(Text, Digits)
    ;   Where = cells([First, Second|_]),
        rule_option(Name, fpuzzles(lines(_, _)))
    ->  Cells = [First, Second],
        format(atom(Text), '~d', [Value])
    ).

%!  diagonal_key(?Slope, ?Key) is nondet.
%!  heading(?Name, ?Step:pair) is nondet.

diagonal_key(anti, 'diagonal+').
diagonal_key(main, 'diagonal-').

heading('DR', 1-1).
heading('DL', 1-(-1)).
heading('UR', (-1)-1).
heading('UL', (-1)-(-1)).

%!  value(+Entry, +Default, -Integer) is semidet.
%!  cells(+Entry, -Cells) is semidet.
%!  lines(+Entry, -Paths) is semidet.

value(Entry, Default, Value) :-
    ( content(Entry, value, Written) -> whole(Written, Value) ; integer(Default), Value = Default ).

cells(Entry, Cells) :-
    field(Entry, cells, [Name|Names]),
    maplist(cell, [Name|Names], Cells).

lines(Entry, Paths) :-
    field(Entry, lines, Lines),
    maplist(maplist(cell), Lines, Paths).
