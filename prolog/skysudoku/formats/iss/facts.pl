:- module(skysudoku_iss_facts,
          [ facts_puzzle/2,             % +Facts, -Puzzle
            little_killer/3,            % +Side, +First, -Cells
            strict/2                    % ?Item, ?Kinds
          ]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module('../../rules/logic', [simple_clue/2]).
:- use_module('../../rules/negative', [negative_clue/4]).
:- use_module('../../rules/registry').
:- use_module('../boxes').
:- use_module('../clues', [with_diagonals/4]).
:- use_module('../refusals').
:- use_module(keys, [key_automaton/3, key_tuples/4]).

/** <module> The format `iss`: from the facts of items.pl to a puzzle
*/

%!  facts_puzzle(+Facts, -Puzzle) is det.

facts_puzzle(All, Puzzle) :-
    sort(All, Facts),
    findall(Own, member(side(Own), Facts), Sides),
    expect(( Sides = [Side] ; Sides-Side = []-9 ), 'this puzzle has two shapes', []),
    findall(Regions, ( member(jigsaw(Marks), Facts), jigsaw(Side, Marks, Regions) ), Jigsaws),
    ( memberchk(no_boxes, Facts) -> Box = box(1, Side) ; usual_box(Side, Box) ),
    ( Box = box(1, _), Jigsaws = [Boxes|Extra] -> true ; Boxes-Extra = Box-Jigsaws ),
    ( memberchk(from_zero, Facts) -> Base = parks(Boxes, 1) ; Base = Boxes ),
    facts_clues(Base, Facts, Listed),
    ( Base = parks(_, _) -> must_suit_a_park(Side, Listed) ; true ),
    findall(Slope, member(diagonal(Slope), Facts), Slopes),
    findall(Clue,
            (   member(strict(Item), Facts), strict_clue(Item, Base, Facts, Clue)
            ;   member(regions(Rows), Extra), setof(Row-Column, grid_cell(Rows, Row, Column, _), Cells), Clue = different(Cells)
            ),
            Clues, Listed),
    with_diagonals(Side, Slopes, ss(Base, Clues), Puzzle).

%!  facts_clues(+Shape, +Facts, -Clues) is det.

facts_clues(Shape, Facts, Clues) :-
    findall(Place,
            ( member(Fact, Facts),
              ( Fact = clue(Clue), Where = edge(_, _), rule_clue(Name, _, Where, Clue), Place = Name-Where ; Fact = diagonal(Name, _, First), Place = Name-First
              ; Fact = clue(quad(_, Place))
              )
            ),
            Places),
    expect(is_set(Places), 'two clues of one kind stand in one place, and ISS would keep only one of them', []),
    findall(Clue, ( member(Fact, Facts), fact_clue(Fact, Shape, Clue) ), Clues).

%!  strict(?Item, ?Kinds) is nondet.
%!  strict_clue(+Item, +Shape, +Facts, -Clue) is nondet.
%
%   Item is the negative constraint of Kinds. Only an item such as X counts as a sign, and a Sum that says the same does not.

strict('StrictKropki', [difference-1, ratio-2]).
strict('StrictXV', [total-5, total-10]).

strict_clue(Item, Shape, Facts, Clue) :-
    strict(Item, Kinds),
    findall(Sign, ( sub_term(sign(Sign), Facts), Sign =.. [Name, Value, _], memberchk(Name-Value, Kinds) ), Signs),
    expect(\+ ( sub_term(any(Lists), Facts), sub_term(sign(Sign), Lists), memberchk(Sign, Signs) ), '~w has no clear meaning with a sign inside an Or', [Item]),
    member(Kind, Kinds),
    negative_clue(Shape, Signs, Kind, Clue).

%!  jigsaw(+Side, +Marks, -Regions) is det.

jigsaw(Side, Marks, Regions) :-
    length(Marks, Count),
    expect(Count =:= Side*Side, 'the Jigsaw has ~d cells instead of ~0f', [Count, Side*Side]),
    ( marked_regions(Side, Marks, Own) -> Regions = Own ; refuse_rule('Jigsaw') ).

%!  must_suit_a_park(+Side, +Clues) is det.
%
%   If ISS's heights start at 0, we read the 0 as a park. Edge rules other than the count do not ignore that 0, and are refused.

must_suit_a_park(Side, Clues) :-
    ( ( Side =:= 1 ; simple_clue(all(Clues), Clue), rule_clue(Name, _, edge(_, _), Clue), Name \== v ) -> refuse_rule(value_range) ; true ).

%!  fact_clue(+Fact, +Shape, -Clue) is nondet.
%
%   ISS derives the cells of Windoku and DisjointSets from the usual boxes, even if the grid has other boxes or none.

fact_clue(clue(Clue), _, Clue).
fact_clue(sign(Clue), _, Clue).
fact_clue(all(Lists), Shape, all(Clues)) :-
    append(Lists, Listed),
    sort(Listed, Facts),
    facts_clues(Shape, Facts, Clues).
fact_clue(any(Lists), Shape, any(Clues)) :-
    findall(Clue, ( member(Facts, Lists), facts_clues(Shape, Facts, Own), ( Own = [Clue] -> true ; Clue = all(Own) ) ), Clues).
fact_clue(relation(Key, Pair), Shape, table(Tuples, Pair)) :-
    shape_side(Shape, Side),
    shape_heights(Shape, Lowest, _),
    expect(key_tuples(Key, Side, Lowest, Tuples), '"~s" is not the key of a Pair on this grid', [Key]).
fact_clue(machine(Key, Cells), Shape, automaton(Items, Cells)) :-
    shape_heights(Shape, Lowest, _),
    expect(key_automaton(Key, Lowest, Items), '"~s" is not the key of an NFA', [Key]).
fact_clue(same_heights(First, Second), Shape, automaton([source(0-0), sink(Length-0)|Arcs], Cells)) :-
    append([First, Second], Cells),
    length(Cells, Length),
    shape_heights(Shape, Lowest, Tallest),
    between(Lowest, Tallest, Counted),
    findall(arc(Read-Surplus, Height, Next-More),       % A state has the cells read, and how often First has had Counted more than Second.
            ( between(1, Length, Next), Read is Next - 1, Most is min(Read, Length - Read), between(0, Most, Surplus), between(Lowest, Tallest, Height),
              ( Height =\= Counted -> More = Surplus ; 2*Read < Length -> More is Surplus + 1 ; More is Surplus - 1 )
            ),
            Arcs).
fact_clue(diagonal(Name, Total, First), Shape, Clue) :-
    shape_side(Shape, Side),
    expect(little_killer(Side, First, Cells), 'no diagonal of a LittleKiller starts in the cell ~w', [First]),
    rule_clue(Name, [Total], cells(Cells), Clue).
fact_clue(box_flag(Name), Shape, Clue) :-
    shape_side(Shape, Side),
    usual_box(Side, Usual),
    ( shape_boxes(Shape, Usual) -> Clue = Name ; rule_groups(Name, grid, Usual, Groups), member(Cells, Groups), Clue = different(Cells) ).
fact_clue(windoku, Shape, different(Cells)) :-
    shape_side(Shape, Side),
    usual_box(Side, box(Height, Width)),
    window(Side, Height, Top-Bottom),
    window(Side, Width, Left-Right),
    findall(Row-Column, ( between(Top, Bottom, Row), between(Left, Right, Column) ), Cells).

%!  window(+Side, +Size, -Range:pair) is nondet.

window(Side, Size, First-Last) :-
    between(1, Side, Nth),
    Last is Nth*(Size + 1),
    Last < Side,
    First is Last - Size + 1.

%!  little_killer(+Side, +First:pair, -Cells) is semidet.
%
%   ISS names a little killer (a sum along a diagonal) by its First cell, and the edge on which First lies decides the direction.
%   Cells is that diagonal. Fails on a cell that is not on an edge, and on the two bottom corners.

little_killer(Side, Row-Column, [Row-Column, Second|Others]) :-
    (   Column =:= 1, Row < Side
    ->  Step = 1-1
    ;   Row =:= 1
    ->  Step = 1-(-1)
    ;   Column =:= Side, Row < Side
    ->  Step = (-1)-(-1)
    ;   Column > 1, Column < Side
    ->  Step = (-1)-1
    ),
    once(diagonal_from(Side, [Row-Column, Second|Others], Step, _)).
