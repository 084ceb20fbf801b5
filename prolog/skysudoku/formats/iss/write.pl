:- module(skysudoku_write_iss,
          [ write_iss/2                 % +Shape, +Clues
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [append/2, member/2, nextto/3]).
:- use_module('../../core/grid', [beside/3, long_diagonal/3]).
:- use_module('../../core/shape').
:- use_module('../../rules/fit').
:- use_module('../../rules/registry').
:- use_module('../boxes', [usual_box/2]).
:- use_module(items, [little_killer/3]).

/** <module> Writes the format `iss`
*/

%!  write_iss(+Shape, +Clues) is det.

write_iss(Shape, Listed) :-
    sort(Listed, Clues),
    must_be_portable(Clues),
    shape_side(Shape, Side),
    ( Side > 16 -> throw(cannot_hold('a side above 16')) ; format('.Shape~~~dx~d', [Side, Side]) ),
    shape_parks(Shape, Parks),
    write_parks(Parks, Side, Clues),
    shape_boxes(Shape, Boxes),
    write_houses(Boxes, Side),
    ( Shape = diagonals(_) -> write('.Diagonal~1.Diagonal~-1') ; true ),
    maplist(clue_items(iss, items(Boxes, Side)), Clues, Nested),
    append(Nested, Items),
    findall(Cell-Heights, member(given(Cell, Heights), Items), Found),
    sort(Found, Givens),
    ( Givens == [] -> true ; write('.') ),
    forall(member(Cell-Heights, Givens), ( write_field(Cell), forall(member(Height, Heights), format('_~d', [Height])) )),
    forall(( member(Line, ['R'-_, 'C'-_]), setof(Dir-Value, member(end(Item, Line, Dir, Value), Items), Ends) ),
           write_ends(Item, Line, Ends)),
    one_total_to_a_line(Items),
    forall(member(item(Item, Fields), Items), ( format('.~w', [Item]), maplist(write_field, Fields) )),
    nl.

%!  write_parks(+Parks, +Side, +Clues) is det.
%
%   One park is written as the height 0. Several are refused. So is a park with edge clues other than counts, which alone ignore 0.

write_parks(0, _, _) :- !.
write_parks(Parks, Side, Clues) :-
    (   Parks > 1
    ->  throw(cannot_hold('several parks in a line'))
    ;   member(Clue, Clues),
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

%!  items(+Boxes, +Side, +Spelling, +Values, +Where, -Items) is semidet.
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
items(_, Side, diagonal(Item), [Total], cells([First|Others]), [item(Item, [Total, First])]) :-
    little_killer(Side, First, [First|Others]).
items(_, Side, long_diagonal(Item), [], cells(Cells), [item(Item, [Field])]) :-
    long_diagonal(Side, Slope, Cells),
    memberchk(Slope-Field, [anti-1, main-(-1)]).
items(_, _, flag(Item), [], grid, [item(Item, [])]).
items(Boxes, Side, box_flag(Item), [], grid, [item(Item, [])]) :-
    shape_box(Boxes, Box),
    usual_box(Side, Box).

%!  line(+Dir, +Index, -Line:pair) is det.

line(Dir, Index, Kind-Index) :-
    ( memberchk(Dir, [w, e]) -> Kind = 'R' ; Kind = 'C' ).

%!  one_total_to_a_line(+Items) is det.
%
%   Refuses two totals of one rule for the same row, column or diagonal, because ISS would keep only one of them.

one_total_to_a_line(Items) :-
    (   ( rule_option(_, iss(across(Item))) ; rule_option(_, iss(diagonal(Item))) ),
        setof(Value, member(item(Item, [Value, _Line]), Items), [_, _|_])
    ->  throw(cannot_hold('two totals for one line'))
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
