:- module(skysudoku_iss,
          [ text_facts/2,               % +Text, -Facts
            facts_puzzle/2,             % +Facts, -Puzzle
            little_killer/3,            % +Side, +First, -Cells
            is_cell/1                   % +Text
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, is_set/1, list_to_set/2, member/2, nth1/3]).
:- use_module('../../core/grid', [beside/3, diagonal_from/4, grid_cell/4]).
:- use_module('../../rules/registry').
:- use_module('../boxes').
:- use_module('../clues', [each_cell_once/2, with_diagonals/4]).
:- use_module('../tokens').

/** <module> The format `iss` of Interactive Sudoku Solver (ISS): from its items to a puzzle

An item is a name and its fields, such as ".Thermo~R1C1~R1C2". Each gives a list of facts, such as side(9) or clue(Clue).
*/

%!  facts_puzzle(+Facts, -Puzzle) is det.

facts_puzzle(All, Puzzle) :-
    sort(All, Facts),
    findall(Own, member(side(Own), Facts), Sides),
    expect(( Sides = [Side] ; Sides-Side = []-9 ), 'this puzzle has two shapes', []),
    expect(\+ has_two_in_one_place(Facts), 'two clues of one kind stand in one place, and ISS would keep only one of them', []),
    findall(Regions, ( member(jigsaw(Marks), Facts), jigsaw(Side, Marks, Regions) ), Jigsaws),
    ( memberchk(no_boxes, Facts) -> Box = box(1, Side) ; usual_box(Side, Box) ),
    ( Box = box(1, _), Jigsaws = [Boxes|Extra] -> true ; Boxes-Extra = Box-Jigsaws ),
    ( memberchk(from_zero, Facts) -> with_a_park(Side, Boxes, Facts, Base) ; Base = Boxes ),
    findall(Slope, member(diagonal(Slope), Facts), Slopes),
    findall(Clue,
            (   member(Fact, Facts), fact_clue(Fact, Side, Boxes, Clue)
            ;   member(regions(Rows), Extra), setof(Row-Column, grid_cell(Rows, Row, Column, _), Cells), Clue = different(Cells)
            ),
            Clues),
    with_diagonals(Side, Slopes, ss(Base, Clues), Puzzle).

%!  has_two_in_one_place(+Facts) is semidet.

has_two_in_one_place(Facts) :-
    findall(Name-Where, ( member(clue(Clue), Facts), Where = edge(_, _), rule_clue(Name, _, Where, Clue) ; member(diagonal(Name, _, Where), Facts) ), Places),
    \+ is_set(Places).

%!  jigsaw(+Side, +Marks, -Regions) is det.

jigsaw(Side, Marks, Regions) :-
    length(Marks, Count),
    expect(Count =:= Side*Side, 'the Jigsaw has ~d cells instead of ~0f', [Count, Side*Side]),
    ( marked_regions(Side, Marks, Own) -> Regions = Own ; refuse_rule('Jigsaw') ).

%!  with_a_park(+Side, +Boxes, +Facts, -Shape) is det.
%
%   If ISS's heights start at 0, we read the 0 as a park. Edge rules other than the count do not ignore that 0, and are refused.

with_a_park(Side, Boxes, Facts, parks(Boxes, 1)) :-
    (   ( Side =:= 1 ; member(clue(Clue), Facts), rule_clue(Name, _, edge(_, _), Clue), Name \== v )
    ->  refuse_rule(value_range)
    ;   true
    ).

%!  fact_clue(+Fact, +Side, +Boxes, -Clue) is nondet.
%
%   ISS derives the cells of Windoku and DisjointSets from the usual boxes, even if the grid has other boxes or none.

fact_clue(clue(Clue), _, _, Clue).
fact_clue(diagonal(Name, Total, First), Side, _, Clue) :-
    expect(little_killer(Side, First, Cells), 'no diagonal of a LittleKiller starts in the cell ~w', [First]),
    rule_clue(Name, [Total], cells(Cells), Clue).
fact_clue(box_flag(Name), Side, Boxes, Clue) :-
    usual_box(Side, Usual),
    ( Boxes == Usual -> Clue = Name ; rule_groups(Name, grid, Usual, Groups), member(Cells, Groups), Clue = different(Cells) ).
fact_clue(windoku, Side, _, different(Cells)) :-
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

%!  text_facts(+Text, -Facts) is det.
%
%   White space is ignored, and so is `+`, which stands for a space in an address.

text_facts(Spaced, Facts) :-
    split_string(Spaced, " \t+", "", Pieces),
    atomic_list_concat(Pieces, Text),
    split_string(Text, ".", "", [Before|Items]),
    expect(Before == "", 'each item of an ISS string starts with a dot', []),
    findall(Fact, ( member(Item, Items), item_facts(Item, Own), member(Fact, Own) ), Facts).

%!  item_facts(+Item, -Facts) is det.

item_facts(Item, Facts) :-
    split_string(Item, "~", "", [Name|Fields]),
    maplist(string_codes, Fields, Codes),
    atom_string(Atom, Name),
    (   memberchk(Name, ["", "Given", "Shape", "NoBoxes", "Jigsaw", "Diagonal", "Windoku"])
    ->  Read = known_item(Name, Codes, Listed)
    ;   rule_option(Rule, iss(Spelling)),
        compound(Spelling),
        arg(1, Spelling, Atom)
    ->  Read = rule_item(Spelling, Rule, Codes, Listed)
    ;   refuse_rule(Name)
    ),
    expect(Read, 'the item ".~w" is malformed', [Item]),
    findall(Fact, ( member(Own, Listed), ( Own = clue(Written) -> each_cell_once(Written, Clue), Fact = clue(Clue) ; Fact = Own ) ), Facts).

%!  rule_item(+Spelling, +Rule, +Fields:list(codes), -Facts) is semidet.
%
%   Spelling is from Rule's option iss/1. A Cage without a total only says that its cells differ. A Whisper's default value is 5.

rule_item(ends(_), Rule, [Line|Numbers], Facts) :-
    line(Line, Dirs, Index),
    ( Numbers = [_] ; Numbers = [_, _] ),
    forall(member(Number, Numbers), ( Number == [] ; phrase(natural(Some), Number), Some > 0 )),
    findall(clue(Clue),
            ( nth1(End, Numbers, Number), nth1(End, Dirs, Dir), phrase(natural(Value), Number), rule_clue(Rule, [Value], edge(Dir, Index), Clue) ),
            Facts).
rule_item(across(_), Rule, [Number, Line], [clue(Clue)]) :-
    line(Line, [Dir, _], Index),
    phrase(natural(Value), Number),
    rule_clue(Rule, [Value], edge(Dir, Index), Clue).
rule_item(cells(_), Rule, [Field|Fields], [clue(Clue)]) :-
    maplist(cell, [Field|Fields], Cells),
    rule_clue(Rule, [], cells(Cells), Clue).
rule_item(valued(Item), Rule, [First, Field|Fields], [clue(Clue)]) :-
    maplist(cell, [Field|Fields], Cells),
    (   Item == 'Cage', phrase(( [] | natural(0) ), First)
    ->  Clue = different(Cells)
    ;   Item == 'Whisper', cell(First, Cell)
    ->  rule_clue(Rule, [5], cells([Cell|Cells]), Clue)
    ;   phrase(natural(Value), First),
        rule_clue(Rule, [Value], cells(Cells), Clue)
    ).
rule_item(greater(_), Rule, Fields, Facts) :-
    pairs(Fields, Pairs),
    findall(clue(Clue), ( member([High, Low], Pairs), rule_clue(Rule, [], cells([Low, High]), Clue) ), Facts).
rule_item(pair(Item, Value), Rule, Fields, Facts) :-
    rule_item(pairs(Item, Value), Rule, Fields, Facts).
rule_item(pairs(_, Value), Rule, Fields, Facts) :-
    pairs(Fields, Pairs),
    findall(clue(Clue), ( member(Pair, Pairs), rule_clue(Rule, [Value], cells(Pair), Clue) ), Facts).
rule_item(diagonal(_), Rule, [Number, Field], [diagonal(Rule, Total, First)]) :-
    phrase(natural(Total), Number),
    cell(Field, First).
rule_item(flag(_), Rule, [], [clue(Rule)]).
rule_item(box_flag(_), Rule, [], [box_flag(Rule)]).

%!  pairs(+Fields, -Pairs) is semidet.
%
%   Pairs has every pair of adjacent cells in Fields, the earlier one first. Fails if a cell is adjacent to no other.
%   As in ISS, a cell that is listed twice counts only where it first appears.

pairs(Fields, [First|Others]) :-
    maplist(cell, Fields, Listed),
    list_to_set(Listed, Cells),
    forall(member(Cell, Cells), ( member(Other, Cells), beside(Cell, Other, _) )),
    findall([Cell, Other], ( append(_, [Cell|Later], Cells), member(Other, Later), beside(Cell, Other, _) ), [First|Others]).

%!  line(+Field, -Dirs:list, -Index) is semidet.

line([Kind|Digits], Dirs, Index) :-
    memberchk(Kind-Dirs, [0'R-[w, e], 0'r-[w, e], 0'C-[n, s], 0'c-[n, s]]),
    once(phrase(( natural(Index) | coordinate(Index) ), Digits)).

%!  known_item(+Name, +Fields:list(codes), -Facts) is semidet.

known_item("NoBoxes", [], [no_boxes]).
known_item("Shape", [Size|More], [side(Side)|Facts]) :-
    phrase(( natural(Side), "x", natural(Width) ), Size),
    append(More, [[], []], [Range, Type|Spare]),
    maplist(==([]), Spare),
    Tallest is Side - 1,
    (   Side =\= Width
    ->  refuse_rule(non_square_grid)
    ;   \+ memberchk(Type, [[], `Sudoku`])
    ->  refuse_rule(Type)
    ;   phrase(( [] | ( [] | "1-" ), natural(Side) ), Range)
    ->  Facts = []
    ;   ( phrase(( "0-", natural(Tallest) ), Range) -> Facts = [from_zero] ; refuse_rule(value_range) )
    ),
    readable_side(Side).
known_item("Jigsaw", Fields, [jigsaw(Marks)]) :-
    ( Fields = [Marks] ; Fields = [_OlderShape, Marks] ).
known_item("Diagonal", [Field], [diagonal(Slope)]) :-
    memberchk(Field-Slope, [`1`-anti, `-1`-main]).
known_item("Windoku", [], [windoku]).
known_item(Name, Fields, Facts) :-
    memberchk(Name, ["", "Given"]),
    maplist(given, Fields, Facts).

%!  given(+Field, -Fact) is semidet.
%!  heights(-Heights)// is nondet.

given([R, RowDigit, C, ColumnDigit|Marks], clue(Clue)) :-
    cell([R, RowDigit, C, ColumnDigit], Row-Column),
    phrase(heights(Heights), Marks),
    ( Heights = [Height] -> Clue = g(Height, Row, Column) ; Clue = in(Heights, Row, Column) ).

heights([Height|Heights]) --> "_", natural(Height), ( heights(Heights) | { Heights = [] } ).

%!  is_cell(+Text) is semidet.
%!  cell(+Field, -Cell:pair) is semidet.
%!  coordinate(-Number)// is semidet.

is_cell(Text) :-
    string_codes(Text, Codes),
    once(( cell(Codes, _) ; given(Codes, _) )).

cell(Field, Row-Column) :-
    once(phrase(( ( "R" | "r" ), coordinate(Row), ( "C" | "c" ), coordinate(Column) ), Field)).

coordinate(Number) --> [Code], { memberchk(Code, `gG`) -> Number = 16 ; code_type(Code, xdigit(Number)) }.
