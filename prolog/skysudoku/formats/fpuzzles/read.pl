:- module(skysudoku_fpuzzles,
          [ object_puzzle/3             % +Object, -Puzzle, -Details
          ]).
:- use_module('../../rules/registry').
:- use_module('../boxes').
:- use_module('../clues', [with_diagonals/4]).
:- use_module('../tokens').
:- use_module(constraints).
:- use_module(fields).

/** <module> The format `fpuzzles`: from the JSON object to a puzzle
*/

%!  object_puzzle(+Object, -Puzzle, -Details) is det.

object_puzzle(Object, Puzzle, Details) :-
    (   member(Sign-Program, [formatVersion-'SudokuMaker', elements-'SudokuStudio', cellSize-'SudokuPad''s own format']),
        field(Object, Sign, _)
    ->  refuse('~w is not read: export the puzzle for f-puzzles', [Program])
    ;   true
    ),
    expect(( field(Object, size, Size), whole(Size, Side), readable_side(Side),
             field(Object, grid, Rows), grid_of_side(Side, Rows), maplist(maplist(subsumes_term(json(_))), Rows)
           ), 'f-puzzles data needs a "size", and a "grid" of that many rows of that many objects', []),
    ( other_rule(Object, Rule) -> refuse_rule(Rule) ; boxes(Rows, Side, Base) ),
    findall(Clue, ( listed(Object, Side, Clue) ; cell_clue(Rows, Clue) ), Listed),
    ( other_drawing(Object, Listed, Drawing) -> refuse_rule(Drawing) ; true ),
    findall(Slope, ( diagonal_key(Slope, Key), has_flag(Object, Key) ), Slopes),
    findall(Clue, drawn(Object, Side, Listed, Clue), Clues, Listed),
    with_diagonals(Side, Slopes, ss(Base, Clues), Puzzle),
    findall(Detail, ( member(Key, [title, author]), once(credit(Object, Key, Text)), Detail =.. [Key, Text] ), Details).

%!  credit(+Object, +Key, -Text:string) is nondet.
%
%   Text is the title or the author, from its own key or from a cage such as "author: Ann". "Skyscrapers" is our default, so it is left out.

credit(Object, Key, Text) :-
    (   content(Object, Key, Value)
    ;   content(Object, cage, Cages), member(Cage, Cages), field(Cage, value, Line), atom_concat(Key, Rest, Line), atom_concat(:, Value, Rest)
    ),
    atomic(Value),
    split_string(Value, "", " ", [Text]),
    \+ memberchk(Text, ["", "Skyscrapers"]).

%!  other_rule(+Object, -Key) is nondet.
%!  other_drawing(+Object, +Clues, -Key) is nondet.
%
%   Key may hold a rule that we would miss. other_rule/2 finds unknown keys. other_drawing/3 finds drawings that fail is_harmless/3.

other_rule(json(Pairs), Key) :-
    member(Key = Value, Pairs),
    \+ key_spelling(Key, _, _),
    \+ known(puzzle, Key),
    \+ known(drawing, Key),
    \+ memberchk(Value, [[], '', @(null)]).
other_rule(Object, Key) :-
    (   field(Object, grid, Rows),
        grid_cell(Rows, _, _, json(Pairs)),
        Part = cell
    ;   key_spelling(Own, _, Spelling),
        functor(Spelling, Part, _),
        field(Object, Own, Entries),
        is_list(Entries),
        member(json(Pairs), Entries)
    ),
    member(Key = _, Pairs),
    \+ known(Part, Key),
    \+ known(style, Key).

other_drawing(Object, Clues, Key) :-
    known(drawing, Key),
    content(Object, Key, Entries),
    \+ ( is_list(Entries), forall(member(Entry, Entries), is_harmless(Key, Clues, Entry)) ).

%!  known(?Part, ?Key) is nondet.

known(Part, Key) :-
    member(Part-Keys, [ puzzle-[size, grid, 'diagonal+', 'diagonal-', negative, title, author, ruleset, solution, successMessage,
                                disabledlogic, truecandidatesoptions, highlightConflicts],
                        drawing-[text, line, circle, rectangle, cage],
                        cell-[value, given, region, givenPencilMarks, parity, centerPencilMarks, cornerPencilMarks, candidates],
                        style-[c, cArray, highlight, outlineC, fontC, baseC],
                        outside-[cell, value], lines-[lines, value], cells-[cells, value], region-[cells], dots-[cells, value],
                        numerals-[cells, value], arrows-[cells, lines], diagonal-[cell, cells, direction, value], marked-[cell],
                        corner-[cells, values], clones-[cells, cloneCells]
                      ]),
    member(Key, Keys).

%!  is_harmless(+Drawing, +Clues, +Entry) is semidet.
%
%   The drawing Entry adds no rule. It shows a clue of a user script (a browser add-on to f-puzzles), or is one of our own
%   labels, or is a cage in which SudokuPad keeps a message or a credit, such as "author: Ann".

is_harmless(text, _, Entry) :-
    field(Entry, fromConstraint, Title),
    rule_option(_, fpuzzles(outside(_, Title-Symbol))),
    \+ ( content(Entry, value, Value), Value \== Symbol, \+ whole(Value, _) ).
is_harmless(text, Clues, Entry) :-
    field(Entry, cells, Names),
    field(Entry, value, Text),
    maplist(cell, Names, Cells),
    member(Clue, Clues),
    clue_label(Clue, Cells, Text).
is_harmless(line, Clues, Entry) :-
    field(Entry, lines, Lines),
    is_list(Lines),
    forall(member(Line, Lines),
           ( maplist(cell, Line, Cells), member(Clue, Clues), rule_clue(Name, _, cells(Cells), Clue),
             rule_option(Name, fpuzzles(lines(_, _-_)))
           )).
is_harmless(cage, _, Entry) :-
    field(Entry, value, Value),
    atom(Value),
    split_string(Value, ":", " ", [Name, _|_]),
    memberchk(Name, ["title", "author", "rules", "solution", "msgcorrect", "msgincorrect", "msgvalid", "msgunknown"]).

%!  drawn(+Object, +Side, +Listed, -Clue) is nondet.
%
%   Clue is an edge clue that a browser add-on to f-puzzles drew as text. The clues Listed may lack it, but must not contradict it.

drawn(Object, Side, Listed, Clue) :-
    content(Object, text, Entries),
    member(Entry, Entries),
    content(Entry, value, Written),
    whole(Written, Value),
    field(Entry, fromConstraint, Title),
    rule_option(Rule, fpuzzles(outside(_, Title-_))),
    expect(( field(Entry, cells, [Name]), cell(Name, Row-Column), outside(Side, Dir, Index, Row, Column), between(1, Side, Index) ),
           'the drawn clue ~w is not beside the grid', [Value]),
    rule_clue(Rule, [Value], edge(Dir, Index), Clue),
    rule_clue(Rule, [_], edge(Dir, Index), Other),
    expect(forall(member(Other, Listed), Other == Clue), 'the clue at ~w is drawn as another number than the one that is listed', [Name]).

%!  boxes(+Rows, +Side, -Shape) is det.

boxes(Rows, Side, Shape) :-
    usual_box(Side, Usual),
    box_regions(Usual, Defaults),
    append(Rows, Cells),
    maplist(region, Cells, Defaults, Marks),
    (   maplist(==(@(null)), Marks)
    ->  Shape = latin(Side)
    ;   ( memberchk(@(null), Marks) ; \+ marked_regions(Side, Marks, _) )
    ->  refuse_rule(irregular_regions)
    ;   between(1, Side, Height),
        divmod(Side, Height, Width, 0),
        box_regions(box(Height, Width), Regular),
        pairs_keys_values(Pairs, Marks, Regular),
        sort(Pairs, Meetings),
        length(Meetings, Side)
    ->  Shape = box(Height, Width)
    ;   marked_regions(Side, Marks, Shape)
    ).

%!  region(+Cell, +Default, -Region) is det.

region(Cell, Default, Region) :-
    ( field(Cell, region, Own) -> ( whole(Own, Number) -> Region = Number ; Region = Own ) ; Region = Default ).

%!  cell_clue(+Rows, -Clue) is nondet.
%
%   A value that is not marked as given was entered by a player, and is ignored.

cell_clue(Rows, g(Height, Row, Column)) :-
    grid_cell(Rows, Row, Column, Cell),
    content(Cell, given, Given),
    expect(( Given == @(true), field(Cell, value, Value), whole(Value, Height) ),
           'the given in row ~d, column ~d needs "given": true and a whole number as its "value"', [Row, Column]).
cell_clue(Rows, in(Heights, Row, Column)) :-
    grid_cell(Rows, Row, Column, Cell),
    content(Cell, givenPencilMarks, Marks),
    expect(maplist(whole, Marks, Heights),
           'the "givenPencilMarks" in row ~d, column ~d must be a list of whole numbers', [Row, Column]).
cell_clue(Rows, in(Heights, Row, Column)) :-
    length(Rows, Side),
    grid_cell(Rows, Row, Column, Cell),
    content(Cell, parity, Written),
    expect(( atom(Written), downcase_atom(Written, Parity), parity_heights(Side, Parity, Heights) ),
           'the "parity" in row ~d, column ~d must be "Odd" or "Even"', [Row, Column]).
