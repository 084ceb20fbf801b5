:- module(skysudoku_write_iss,
          [ write_iss/2                 % +Shape, +Clues
          ]).
:- use_module('../../rules/fit').
:- use_module('../../rules/logic').
:- use_module('../../rules/negative', [without_negatives/4]).
:- use_module('../../rules/registry').
:- use_module('../boxes', [usual_box/2]).
:- use_module(facts, [little_killer/3, strict/2]).
:- use_module(keys, [automaton_key/4, tuples_key/4]).

/** <module> Writes the format `iss`
*/

%!  write_iss(+Shape, +Clues) is det.

write_iss(Shape, Listed) :-
    conjuncts(Listed, Clues),
    shape_side(Shape, Side),
    ( Side > 16 -> throw(cannot_hold('a side above 16')) ; format('.Shape~~~dx~d', [Side, Side]) ),
    shape_parks(Shape, Parks),
    write_parks(Parks, Side, Clues),
    shape_boxes(Shape, Boxes),
    write_houses(Boxes, Side),
    ( Shape = diagonals(_) -> write('.Diagonal~1.Diagonal~-1') ; true ),
    findall(Item-Kinds, ( \+ memberchk(any(_), Clues), strict(Item, Kinds) ), Flags),
    foldl(write_strict(Shape), Flags, Clues, Others),
    write_clues(Shape, top, Others),
    nl.

%!  write_strict(+Shape, +Flag:pair, +Clues, -Others) is det.

write_strict(Shape, Item-Kinds, Clues, Others) :-
    ( memberchk(not(_), Clues), without_negatives(Shape, Kinds, Clues, Rest) -> format('.~w', [Item]), Others = Rest ; Others = Clues ).

%!  write_clues(+Shape, +Level, +Conjuncts) is det.
%
%   Level is `top`, or `inside` a composite, where ISS allows no rule for the whole grid.

write_clues(Shape, Level, Conjuncts) :-
    sort(Conjuncts, Clues),
    must_be_portable(Clues),
    maplist(conjunct_items(Shape, Level), Clues, Nested),
    append(Nested, Items),
    findall(Cell-Heights, member(given(Cell, Heights), Items), Found),
    sort(Found, Givens),
    ( Givens == [] -> true ; write('.') ),
    forall(member(Cell-Heights, Givens), ( write_field(Cell), forall(member(Height, Heights), format('_~d', [Height])) )),
    forall(( member(Line, ['R'-_, 'C'-_]), setof(Dir-Value, member(end(Item, Line, Dir, Value), Items), Ends) ),
           write_ends(Item, Line, Ends)),
    one_to_a_line(Items),
    forall(member(item(Item, Fields), Items), ( format('.~w', [Item]), maplist(write_field, Fields) )),
    forall(member(any(Members), Items), format('.Or~@.End', [forall(member(Member, Members), write_branch(Shape, Member))])).

%!  write_branch(+Shape, +Clue) is det.

write_branch(Shape, Clue) :-
    conjuncts([Clue], Conjuncts),
    format('.And~@.End', [write_clues(Shape, inside, Conjuncts)]).

%!  conjunct_items(+Shape, +Level, +Clue, -Items) is det.
%
%   ISS has no negation, so the not/1 of a clue on one or two cells is written as the table of what it allows.

conjunct_items(Shape, Level, Clue, Items) :-
    (   Clue = any(_)
    ->  Items = [Clue]
    ;   Clue = not(_)
    ->  clue_cells(Shape, Clue, Cells),
        ( ( Cells = [_] ; Cells = [_, _] ) -> shape_side(Shape, Side) ; throw(cannot_hold(Clue)) ),
        shape_heights(Shape, Lowest, Tallest),
        grid_of_side(Side, Rows),
        grid_cells(Rows, Cells, Heights),
        findall(Heights, ( maplist(between(Lowest, Tallest), Heights), clue_holds(Shape, Rows, Clue) ), Tuples),
        conjunct_items(Shape, Level, table(Tuples, Cells), Items)
    ;   clue_items(iss, items(Shape, Level), Clue, Items)
    ).

%!  write_parks(+Parks, +Side, +Clues) is det.
%
%   One park is written as the height 0. Several are refused. So is a park with edge clues other than counts, which alone ignore 0.

write_parks(0, _, _) :- !.
write_parks(Parks, Side, Clues) :-
    (   Parks > 1
    ->  throw(cannot_hold('several parks in a line'))
    ;   simple_clue(all(Clues), Clue),
        rule_clue(_, _, edge(_, _), Clue),
        \+ is_plain(Clue)
    ->  throw(cannot_hold(Clue))
    ;   format('~~0-~0f', [Side - 1])
    ).

%!  write_houses(+Boxes, +Side) is det.

write_houses(regions(Rows), _) :- !,
    write('.NoBoxes.Jigsaw~'),
    forall(( member(Labels, Rows), member(Label, Labels), Digit is Label - 1 ), format('~17r', [Digit])).
write_houses(Shape, Side) :-
    shape_box(Shape, Box),
    (   Box = box(1, _)
    ->  write('.NoBoxes')
    ;   usual_box(Side, Box)
    ->  true
    ;   throw(cannot_hold('boxes other than the usual ones, which are as square as possible and no taller than wide'))
    ).

%!  items(+Shape, +Level, +Spelling, +Values, +Where, -Items) is semidet.
%
%   Items express a clue in ISS. Spelling is the argument of an option iss/1 of its rule. Fails if Spelling cannot express the clue.

items(_, _, given, [Value], cell(Row, Column), [given(Row-Column, Heights)]) :-
    ( is_list(Value) -> Heights = Value ; Heights = [Value] ).
items(_, _, ends(Item), [Value], edge(Dir, Index), [end(Item, Line, Dir, Value)]) :-
    Value > 0,
    line(Dir, Index, Line).
items(_, _, across(Item), [Value], edge(Dir, Index), [item(Item, [Value, Field])]) :-
    line(Dir, Index, Kind-Index),
    format(atom(Field), '~w~d', [Kind, Index]).
items(_, _, cells(Item), [], cells(Cells), [item(Item, Cells)]).
items(_, _, valued(Item), [Value], cells(Cells), [item(Item, [Value|Cells])]).
items(_, _, greater(Item), [], cells([Low, High]), [item(Item, [High, Low])]) :-
    beside(Low, High, _).
items(_, _, pair(Item, Value), [Value], cells([Cell, Other]), [item(Item, [Cell, Other])]) :-
    beside(Cell, Other, _).
items(_, _, pairs(Item, Value), [Value], cells([First, Second|Others]), Items) :-
    findall(item(Item, [Cell, Next]), nextto(Cell, Next, [First, Second|Others]), Items),
    forall(member(item(_, [Cell, Next]), Items), beside(Cell, Next, _)).
items(Shape, _, diagonal(Item), [Total], cells([First|Others]), [item(Item, [Total, First])]) :-
    shape_side(Shape, Side),
    little_killer(Side, First, [First|Others]).
items(Shape, top, long_diagonal(Item), [], cells(Cells), [item(Item, [Field])]) :-
    shape_side(Shape, Side),
    long_diagonal(Side, Slope, Cells),
    memberchk(Slope-Field, [anti-1, main-(-1)]).
items(_, top, flag(Item), [], grid, [item(Item, [])]).
items(Shape, top, box_flag(Item), [], grid, [item(Item, [])]) :-
    shape_side(Shape, Side),
    shape_boxes(Shape, Boxes),
    shape_box(Boxes, Box),
    usual_box(Side, Box).
items(_, _, corner(Item), [Heights], cells(Cells), [item(Item, [Corner|Heights])]) :-
    square_corner(Cells, Corner).
items(_, _, pill(Item), [Digits], cells(Cells), [item(Item, [Digits|Cells])]) :-
    memberchk(Digits-Pill, [2-[_, _], 3-[_, _, _]]),
    append(Pill, [_|_], Cells),
    forall(nextto(Row-Column, Lower-Later, Pill), ( Down is Lower - Row, Right is Later - Column, memberchk(Down-Right, [0-1, 1-0, 1-1]) )).
items(_, _, same(Item), [0], cells(Cells), [item(Item, [Count|Cells])]) :-
    length(Cells, Count).
items(Shape, _, relation(Item), [Tuples], cells(Cells), [Written]) :-
    shape_side(Shape, Side),
    shape_heights(Shape, Lowest, _),
    (   Cells = [Cell, Other], Cell \== Other
    ->  tuples_key(Tuples, Side, Lowest, Key),
        Written = item(Item, [Key, '_'|Cells])
    ;   findall(all(Givens), ( member(Tuple, Tuples), findall(g(Height, Row, Column), ( nth1(Nth, Tuple, Height), nth1(Nth, Cells, Row-Column) ), Givens) ), Ways),
        Written = any(Ways)
    ).
items(Shape, _, machine(Item), [Automaton], cells(Cells), [item(Item, [Key, '_'|Cells])]) :-
    shape_side(Shape, Side),
    shape_heights(Shape, Lowest, _),
    automaton_key(Automaton, Side, Lowest, Key).

%!  line(+Dir, +Index, -Line:pair) is det.

line(Dir, Index, Kind-Index) :-
    ( memberchk(Dir, [w, e]) -> Kind = 'R' ; Kind = 'C' ).

%!  one_to_a_line(+Items) is det.
%
%   Refuses two clues of one rule for the same row, column, diagonal or corner, because ISS would keep only one of them.

one_to_a_line(Items) :-
    (   member(Spelling-Fields, [across(Item)-[Value, _Line], diagonal(Item)-[Value, _First], corner(Item)-[_Corner|Value]]),
        rule_option(_, iss(Spelling)),
        setof(Value, member(item(Item, Fields), Items), [_, _|_])
    ->  throw(cannot_hold('two totals for one line, or two quads on one corner'))
    ;   true
    ).

%!  write_ends(+Item, +Line, +Ends:list(pair)) is det.

write_ends(Item, Kind-Index, Ends) :-
    ( member(Near-Value, Ends), memberchk(Near, [w, n]) -> First = Value ; First = '' ),
    ( member(Far-Other, Ends), memberchk(Far, [e, s]) -> Last = Other ; Last = '' ),
    format('.~w~~~w~d~~~w~~~w', [Item, Kind, Index, First, Last]).

%!  write_field(+Field) is det.

write_field(Field) :-
    ( Field = Row-Column -> format('~~R~17rC~17r', [Row, Column]) ; format('~~~w', [Field]) ).
