:- module(skysudoku_write_fpuzzles,
          [ write_fpuzzles/2            % +Puzzle, +Pairs
          ]).
:- use_module(library(terms), [mapsubterms/3]).
:- use_module('../../engine/foreign', [pack_text/2]).
:- use_module('../../rules/fit').
:- use_module('../../rules/logic', [conjuncts/2]).
:- use_module('../../rules/negative', [without_negatives/4]).
:- use_module('../../rules/registry').
:- use_module('../boxes').
:- use_module('../../core/json', [json_write/3]).
:- use_module(constraints, [clue_label/3, diagonal_key/2, heading/2, negative_key/3]).
:- use_module(ruleset).

/** <module> Writes the format `fpuzzles`
*/

%!  write_fpuzzles(+Puzzle, +Pairs) is det.
%
%   Pairs are further Key = Value pairs for the JSON object, such as its title.

write_fpuzzles(Puzzle, Pairs) :-
    puzzle_object(Puzzle, Pairs, Object),
    with_output_to(string(Json), json_write(current_output, Object, [width(0)])),
    pack_text(Json, Payload),
    format('https://www.f-puzzles.com/?load=~w~n', [Payload]).

%!  puzzle_object(+Puzzle, +Extra:list, -Object) is det.
%
%   Some keys are known only to a user script (a browser add-on to f-puzzles). For players without it, those clues are also drawn,
%   as `text` or `line`. The script removes each drawing whose `fromConstraint` names one of its rules, and draws the clue itself.
%   But the script drops a whisper with an unexpected number, so a line that has a number gets no `fromConstraint`.

puzzle_object(ss(Shape, Listed), Extra, json(Pairs)) :-
    conjuncts(Listed, Conjuncts),
    sort(Conjuncts, Sorted),
    findall(Key-Kinds, ( memberchk(not(_), Sorted), negative_key(Key, Sorted, Kinds) ), Keys),
    foldl(negative(Shape), Keys, Sorted-Negative, Clues-[]),
    must_be_portable(Clues),
    ( shape_parks(Shape, 0) -> true ; throw(cannot_hold(parks)) ),
    shape_boxes(Shape, Boxes),
    shape_side(Shape, Side),
    maplist(clue_items(fpuzzles, items(Side)), Clues, Bare),
    maplist(with_label, Clues, Bare, Nested),
    findall(flag(Key), ( Shape = diagonals(_), diagonal_key(_, Key) ), Diagonals),
    append([Diagonals|Nested], All),
    list_to_set(All, Items),
    (   memberchk(flag(nonconsecutive), Items),
        rule_option(_, fpuzzles(dots(Dots, _))),
        memberchk(Dots-_, Items)
    ->  throw(cannot_hold('dots together with non_consecutive, because in f-puzzles a dot lifts that rule'))
    ;   grid(Boxes, Side, Items, Grid)
    ),
    subtract(Negative, [nonconsecutive], Named),
    findall(Pair, ( ( member(flag(Key), Items) ; Key = nonconsecutive, Named \== Negative ), Pair = (Key = @(true)) ; Named \== [], Pair = (negative = Named) ), Flags),
    findall(Key = Entries, ( bagof(json(Entry), member(Key-Entry, Items), Own), mapsubterms(as_text, Own, Entries) ), Lists),
    pairs_keys_values(Written, Clues, Nested),
    findall('$negative'(Kind)-[], ( member(Key, Negative), memberchk(Key-Kinds, Keys), member(Kind, Kinds) ), Told, Written),
    ruleset(Shape, Told, Rules),
    append([[size = Side, grid = Grid, ruleset = Rules], Extra, Flags, Lists], Pairs).

%!  negative(+Shape, +Key:pair, ?State0, ?State) is det.
%
%   A state is Clues-Keys. If Clues hold the whole negative constraint of Key, it moves into the difference list Keys.

negative(Shape, Key-Kinds, Clues-Keys, Others-Later) :-
    ( without_negatives(Shape, Kinds, Clues, Rest) -> Others-Keys = Rest-[Key|Later] ; Others-Keys = Clues-Later ).

%!  with_label(+Clue, +Items0, -Items) is det.
%
%   Adds a text for what f-puzzles would not show of Clue, if anything. An odd or even cell has its own symbol, and needs none.

with_label(Clue, Items0, Items) :-
    (   \+ ( Items0 = [Parity-_], memberchk(Parity, [odd, even]) ),
        clue_label(Clue, Cells, Text)
    ->  atom_length(Text, Length),
        Size is min(40, 300 // Length) / 100.0,
        append(Items0, [text-[cells = Cells, value = Text, fontC = "#000000", size = Size]], Items)
    ;   Items = Items0
    ).

%!  grid(+Shape, +Side, +Items, -Rows) is det.

grid(Shape, Side, Items, Rows) :-
    usual_box(Side, Usual),
    maplist(box_regions, [Usual, Shape], [Defaults, Regions]),
    pairs_keys_values(Both, Defaults, Regions),
    findall(Index-Pairs, ( nth1(Index, Both, Default-Region), ( Region == Default -> Pairs = [] ; Pairs = [region = Region] ) ), Placed, Filled),
    findall(Index-Pairs, ( member(in_cell(Row, Column, Pairs), Items), Index is (Row - 1)*Side + Column ), Filled),
    keysort(Placed, Sorted),
    group_pairs_by_key(Sorted, ByCell),
    findall(json(Pairs), ( member(_-Lists, ByCell), append(Lists, Pairs) ), Cells),
    runs(Side, Cells, Rows).

%!  items(+Side, +Spelling, +Values, +Where, -Items) is semidet.
%
%   An item is Key-Pairs for an entry of a list, flag(Key), or in_cell(Row, Column, Pairs). as_text/2 later spells an entry's cells and value.

items(_, given, [Value], cell(Row, Column), [in_cell(Row, Column, Pairs)]) :-
    ( is_list(Value) -> Pairs = [givenPencilMarks = Value] ; Pairs = [value = Value, given = @(true)] ).
items(Side, parity, [Heights], cell(Row, Column), [Parity-[cell = Row-Column]]) :-
    parity_heights(Side, Parity, Heights).
items(Side, outside(Key, Script), [Value], edge(Dir, Index), [Key-[cell = Row-Column, value = Value]|Texts]) :-
    ( Value > 0 -> true ; Key == sandwichsum ),
    outside(Side, Dir, Index, Row, Column),
    findall(text-[cells = [Row-Column], value = Text, fontC = "#000000", size = Size, fromConstraint = Title],
            ( Script = Title-Symbol, member(Text-Size, [Symbol-1.2, Value-0.7]) ),
            Texts).
items(_, lines(Key, Script), Values, cells(Cells), [Key-[lines = [Cells]|Pairs]|Lines]) :-
    ( Values = [Value] -> Pairs-Source = [value = Value]-[] ; Pairs-Source = []-[fromConstraint = Title] ),
    findall(line-[lines = [Cells], outlineC = Colour, width = 0.25|Source], Script = Title-Colour, Lines).
items(_, cells(Key), Values, cells(Cells), [Key-[cells = Cells|Pairs]]) :-
    is_set(Cells),
    findall(value = Value, member(Value, Values), Pairs).
items(Side, region(Key), [], cells(Cells), Items) :-
    length(Cells, Side),
    items(Side, cells(Key), [], cells(Cells), Items).
items(_, clones(Key), [0], cells([First, Second|Others]), Items) :-
    findall(Key-[cells = [First], cloneCells = [Twin]], member(Twin, [Second|Others]), Items).
items(_, corner(Key), [Heights], cells(Cells), [Key-[cells = Cells, values = Heights]]) :-
    square_corner(Cells, _).
items(Side, pills(Key), [Digits], cells(Cells), [Key-[lines = [Arrow], cells = Pill]]) :-
    Side =< 9,
    pill_cells(Digits, Cells, Pill, Arrow).
items(_, dots(Key, Usual), [Value], cells([First, Second|Others]), Items) :-
    Value > 0,
    forall(nextto(Cell, Next, [First, Second|Others]), beside(Cell, Next, _)),
    ( Value =:= Usual -> Pairs = [] ; Pairs = [value = Value] ),
    findall(Key-[cells = [Cell, Next]|Pairs], nextto(Cell, Next, [First, Second|Others]), Items).
items(_, numerals(Key), [Total], cells([Cell, Other]), [Key-[cells = [Cell, Other], value = Numeral]]) :-
    memberchk(Total-Numeral, [5-"V", 10-"X"]),
    beside(Cell, Other, _).
items(_, arrows(Key), [], cells([Circle|Shaft]), [Key-[lines = [[Circle|Shaft]], cells = [Circle]]]).
items(Side, diagonal(Key), [Total], cells(Cells), [Key-[cell = Outside, cells = Cells, direction = Heading, value = Total]]) :-
    diagonal_from(Side, Cells, Step, Outside),
    heading(Heading, Step).
items(Side, long_diagonal, [], cells(Cells), [flag(Key)]) :-
    long_diagonal(Side, Slope, Cells),
    diagonal_key(Slope, Key).
items(_, flag(Key), [], grid, [flag(Key)]).

%!  as_text(+Part, -Spelt) is semidet.
%
%   In the entry of a list, f-puzzles wants each cell as a name, and the value as a string.

as_text(Row-Column, Name) :-
    format(string(Name), 'R~dC~d', [Row, Column]).
as_text(value = Value, value = Text) :-
    atom_string(Value, Text).
