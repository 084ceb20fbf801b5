:- module(skysudoku_iss,
          [ text_facts/2,               % +Text, -Facts
            open_composites/2,          % +Text, -Count
            is_cell/1                   % +Text
          ]).
:- use_module('../../rules/registry').
:- use_module('../clues', [spelt_clue/2]).
:- use_module('../tokens').

/** <module> The format `iss` of Interactive Sudoku Solver (ISS): from its items to facts

An item is a name and its fields, such as ".Thermo~R1C1~R1C2". Each gives a list of facts, such as side(9) or clue(Clue). The items from an
".Or" or ".And" to its ".End" give one fact any(Lists) or all(Lists), with a list for each item. facts.pl makes a puzzle of the facts.
*/

%!  text_facts(+Text, -Facts) is det.

text_facts(Text, Facts) :-
    text_items(Text, [Before|Items]),
    expect(Before == "", 'each item of an ISS string starts with a dot', []),
    expect(phrase(items(Lists), Items), 'this .End has no .Or or .And', []),
    append(Lists, Facts).

%!  open_composites(+Text, -Count) is det.
%!  text_items(+Text, -Items:list(string)) is det.
%
%   Count is how many more composites Text opens than it ends. White space is ignored, and so is `+`, which stands for a space in an address.

open_composites(Text, Count) :-
    text_items(Text, Items),
    aggregate_all(sum(Change), ( member(Item, Items), memberchk(Item-Change, ["Or"-1, "And"-1, "End"-(-1)]) ), Count).

text_items(Spaced, Items) :-
    split_string(Spaced, " \t+", "", Pieces),
    atomic_list_concat(Pieces, Text),
    split_string(Text, ".", "", Items).

%!  items(-Lists)// is det.
%
%   Lists has the facts of each item up to an ".End" or the end of the text. An item without facts is no alternative of an ".Or".

items([Facts|Lists]) -->
    [Item],
    { Item \== "End" },
    !,
    (   { memberchk(Item-Facts, ["Or"-[any(Members)], "And"-[all(Members)]]) }
    ->  items(Inner),
        ( ["End"] -> [] ; { refuse('this .~w has no .End', [Item]) } ),
        { exclude(==([]), Inner, Members),
          expect(forall(( member(Own, Members), member(Fact, Own) ), is_nestable(Fact)), 'a rule for the whole grid stands inside an .~w', [Item])
        }
    ;   { item_facts(Item, Facts) }
    ),
    items(Lists).
items([]) --> [].

%!  is_nestable(+Fact) is semidet.

is_nestable(Fact) :-
    (   Fact = clue(Clue)
    ->  compound(Clue)
    ;   memberchk(Fact, [sign(_), any(_), all(_), relation(_, _), machine(_, _), same_heights(_, _), diagonal(_, _, _)])
    ).

%!  item_facts(+Item, -Facts) is det.

item_facts(Item, Facts) :-
    split_string(Item, "~", "", [Name|Fields]),
    maplist(string_codes, Fields, Codes),
    atom_string(Atom, Name),
    (   memberchk(Name, ["", "Given", "Shape", "NoBoxes", "Jigsaw", "Diagonal", "Windoku", "StrictKropki", "StrictXV", "PairX", "Binary", "BinaryX"])
    ->  Read = known_item(Name, Codes, Listed)
    ;   rule_option(Rule, iss(Spelling)),
        compound(Spelling),
        arg(1, Spelling, Atom)
    ->  Read = rule_item(Spelling, Rule, Codes, Listed)
    ;   refuse_rule(Name)
    ),
    expect(Read, 'the item ".~w" is malformed', [Item]),
    findall(Fact, ( member(Own, Listed), ( Own = spelt(_, _, _) -> spelt_clue(Own, Clue), Fact = clue(Clue) ; Fact = Own ) ), Facts).

%!  rule_item(+Spelling, +Rule, +Fields:list(codes), -Facts) is semidet.
%
%   Spelling is from Rule's option iss/1. A Cage without a total only says that its cells differ. One that lists a cell twice
%   adds it twice. A Whisper's default value is 5. The digits of a pill are in reading order, however they are listed. For spelt/3, see clues.pl.

rule_item(ends(_), Rule, [Line|Numbers], Facts) :-
    line(Line, Dirs, Index),
    ( Numbers = [_] ; Numbers = [_, _] ),
    forall(member(Number, Numbers), ( Number == [] ; number_field(Number, Some), Some > 0 )),
    findall(spelt(Rule, [Value], edge(Dir, Index)), ( nth1(End, Numbers, Number), nth1(End, Dirs, Dir), number_field(Number, Value) ), Facts).
rule_item(across(_), Rule, [Number, Line], [spelt(Rule, [Value], edge(Dir, Index))]) :-
    line(Line, [Dir, _], Index),
    number_field(Number, Value).
rule_item(cells(_), Rule, [Field|Fields], [spelt(Rule, [], cells(Cells))]) :-
    maplist(cell, [Field|Fields], Cells).
rule_item(valued(Item), Rule, [First, Field|Fields], Facts) :-
    maplist(cell, [Field|Fields], Cells),
    (   Item == 'Cage', phrase(( [] | natural(0) ), First)
    ->  Facts = [spelt(different, [], cells(Cells))]
    ;   Item == 'Cage', \+ is_set(Cells)
    ->  number_field(First, Value),
        Facts = [clue(total(Value, Cells)), spelt(different, [], cells(Cells))]
    ;   ( Item == 'Whisper', cell(First, Cell) -> Value-All = 5-[Cell|Cells] ; number_field(First, Value), All = Cells ),
        Facts = [spelt(Rule, [Value], cells(All))]
    ).
rule_item(pill(_), Rule, [[Digit]|Fields], [spelt(Rule, [Digits], cells(Cells))]) :-
    maplist(cell, Fields, Listed),
    memberchk(Digit-Pill, [0'2-[_, _], 0'3-[_, _, _]]),
    append(Pill, [Next|Others], Listed),
    msort(Pill, Sorted),
    append(Sorted, [Next|Others], Cells),
    length(Pill, Digits).
rule_item(corner(_), Rule, [Field|Fields], [spelt(Rule, [Heights], cells(Cells))]) :-
    cell(Field, Corner),
    square_corner(Cells, Corner),
    maplist(number_field, Fields, Heights).
rule_item(same(_), Rule, [Number|Fields], Facts) :-
    number_field(Number, Count),
    maplist(cell, Fields, Cells),
    length(Cells, Length),
    (   Count >= Length
    ->  Facts = [spelt(Rule, [0], cells(Cells))]
    ;   Count > 0,
        divmod(Length, Count, Size, 0),
        runs(Size, Cells, Sets),
        findall(same_heights(First, Second), nextto(First, Second, Sets), Facts)
    ).
rule_item(relation(_), _, [Key|Fields], Facts) :-
    named_lines(Fields, Lines),
    findall(relation(Key, [Cell, Next]), ( member(Cells, Lines), nextto(Cell, Next, Cells) ), Facts).
rule_item(machine(_), _, [Key|Fields], Facts) :-
    ( memberchk(`-`, Fields) -> refuse_rule('NFA with several segments') ; named_lines(Fields, Lines) ),
    findall(machine(Key, Cells), ( member(Cells, Lines), Cells \== [] ), Facts).
rule_item(greater(_), Rule, Fields, Facts) :-
    pairs(Fields, Pairs),
    findall(spelt(Rule, [], cells([Low, High])), member([High, Low], Pairs), Facts).
rule_item(pair(Item, Value), Rule, Fields, Facts) :-
    rule_item(pairs(Item, Value), Rule, Fields, Facts).
rule_item(pairs(_, Value), Rule, Fields, Facts) :-
    pairs(Fields, Pairs),
    findall(sign(Clue), ( member(Pair, Pairs), rule_clue(Rule, [Value], cells(Pair), Clue) ), Facts).
rule_item(diagonal(_), Rule, [Number, Field], [diagonal(Rule, Total, First)]) :-
    number_field(Number, Total),
    cell(Field, First).
rule_item(flag(_), Rule, [], [clue(Rule)]).
rule_item(box_flag(_), Rule, [], [box_flag(Rule)]).

%!  named_lines(+Fields, -Lines:list(list)) is semidet.
%!  number_field(+Field, -Number) is semidet.
%
%   An empty field, or a name that starts with "_", ends one line of cells and begins the next.

named_lines([], [[]]).
named_lines([Field|Fields], Lines) :-
    named_lines(Fields, [Line|Later]),
    ( memberchk(Field, [[], [0'_|_]]) -> Lines = [[], Line|Later] ; cell(Field, Cell), Lines = [[Cell|Line]|Later] ).

number_field(Field, Number) :-
    phrase(natural(Number), Field).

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
%
%   Binary and BinaryX are older names, in whose keys "-" and "_" have changed places.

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
known_item("StrictKropki", [], [strict('StrictKropki')]).
known_item("StrictXV", [], [strict('StrictXV')]).
known_item("Pair", Fields, Facts) :-
    rule_item(relation(_), _, Fields, Facts).
known_item("PairX", [Key|Fields], Facts) :-
    named_lines(Fields, Lines),
    findall(relation(Key, [Cell, Other]), ( member(Cells, Lines), append(_, [Cell|Later], Cells), member(Other, Later) ), Facts).
known_item(Name, [Older|Fields], Facts) :-
    memberchk(Name-Newer, ["Binary"-"Pair", "BinaryX"-"PairX"]),
    findall(Code, ( member(Own, Older), memberchk(Own-Code, [0'- - 0'_, 0'_ - 0'-, Own-Own]) ), Key),
    known_item(Newer, [Key|Fields], Facts).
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
