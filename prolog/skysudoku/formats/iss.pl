:- module(skysudoku_iss,
          [ read_iss/3,                 % +Lines, +First, -Puzzle
            write_iss/2                 % +Shape, +Clues
          ]).
:- use_module(library(apply), [exclude/3, foldl/4, maplist/3]).
:- use_module(library(lists), [append/2, append/3, member/2]).
:- use_module(library(ordsets), [ord_disjoint/2, ord_union/3]).
:- use_module(library(uri), [uri_encoded/3]).
:- use_module('../pure/grid', [beside/3]).
:- use_module('../pure/shape').
:- use_module(boxes).
:- use_module(numbers).
:- use_module(sheet).
:- use_module(source).

/** <module> The format `iss`: a constraint string of Interactive Sudoku Solver

A puzzle may run over several lines. It ends before an empty line, a line that
does not start with a dot, or one that starts with a shape of its own.
*/

%!  read_iss(+Lines, +First, -Puzzle) is det.

read_iss(Lines, Line, ss(Shape, Clues)) :-
    trimmed(Line, Text),
    (   sub_string(Text, _, _, After, "?q=")
    ->  sub_string(Text, _, After, 0, Query),
        split_string(Query, "&", "", [Encoded|_]),
        uri_encoded(query_value, Items, Encoded),
        line_facts(Items, Facts)
    ;   line_facts(Text, First),
        more_facts(Lines, First, Facts)
    ),
    facts_shape(Facts, Shape),
    findall(Clue, member(clue(Clue), Facts), Found),
    sort(Found, Clues).

%!  facts_shape(+Facts, -Shape) is det.

facts_shape(Facts, Shape) :-
    (   setof(Side, member(side(Side), Facts), Sides)
    ->  ( Sides = [Side] -> true ; refuse('this puzzle has two shapes', []) )
    ;   Side = 9
    ),
    ( memberchk(no_boxes, Facts) -> Box = box(1, Side) ; usual_box(Side, Box) ),
    findall(Marks, member(jigsaw(Marks), Facts), Jigsaws),
    (   memberchk(from_zero, Facts)
    ->  ( Box-Jigsaws = box(1, _)-[], Side > 1 -> Base = parks(Side, 1) ; refuse_rule(value_range) )
    ;   Jigsaws == []
    ->  Base = Box
    ;   member(Marks, Jigsaws),
        length(Marks, Count),
        Count =\= Side*Side
    ->  refuse('the Jigsaw has ~d cells instead of ~0f', [Count, Side*Side])
    ;   Box-Jigsaws = box(1, _)-[Marks],
        marked_regions(Side, Marks, Base)
    ->  true
    ;   refuse_rule('Jigsaw')
    ),
    findall(Slope, member(diagonal(Slope), Facts), Slopes),
    (   Slopes == []
    ->  Shape = Base
    ;   Slopes = [_, _]
    ->  Shape = diagonals(Base)
    ;   refuse_rule('Diagonal')
    ).

%!  more_facts(+Lines, +Facts0, -Facts) is det.

more_facts(Lines, Facts0, Facts) :-
    (   next_line(Lines, Line)
    ->  trimmed(Line, Text),
        (   continues(Text, Facts0)
        ->  line_facts(Text, New),
            maplist(places, [Facts0, New], [Taken, Wanted]),
            (   ord_disjoint(Taken, Wanted)
            ->  ord_union(Facts0, New, Facts1),
                more_facts(Lines, Facts1, Facts)
            ;   refuse('this line has a clue where an earlier one has: put an empty line between two puzzles', [])
            )
        ;   put_back(Lines, Line),
            Facts = Facts0
        )
    ;   Facts = Facts0
    ).

%!  continues(+Text, +Facts) is semidet.

continues(Text, Facts) :-
    (   Text == "."
    ->  true
    ;   string_code(1, Text, 0'.),
        string_code(2, Text, Code),
        ( Code == 0'~ -> true ; code_type(Code, upper) ),
        \+ ( string_concat(".Shape", Rest, Text), ( memberchk(side(_), Facts) ; sub_string(Rest, _, _, _, ".") ) )
    ).

%!  places(+Facts, -Places:ordset) is det.

places(Facts, Places) :-
    findall(A/B, ( member(clue(Clue), Facts), Clue =.. [_, _, A, B] ), Found),
    sort(Found, Places).

%!  line_facts(+Text, -Facts:ordset) is det.

line_facts(Text, Facts) :-
    split_string(Text, ".", " \t", [Before|Items]),
    (   Before == ""
    ->  exclude(==(""), Items, Filled),
        maplist(item_facts, Filled, Nested),
        append(Nested, Found),
        sort(Found, Facts)
    ;   refuse('each item of an ISS string starts with a dot', [])
    ).

%!  item_facts(+Item, -Facts) is det.

item_facts(Item, Facts) :-
    split_string(Item, "~", "", [Name|Fields]),
    (   \+ memberchk(Name, ["", "Given", "Skyscraper", "Shape", "NoBoxes", "Jigsaw", "Diagonal", "Thermo", "GreaterThan", "Cage"])
    ->  refuse_rule(Name)
    ;   maplist(string_codes, Fields, Codes),
        known_item(Name, Codes, Found)
    ->  Facts = Found
    ;   refuse('the item ".~w" is malformed', [Item])
    ).

%!  known_item(+Name, +Fields:list(codes), -Facts) is semidet.

known_item("NoBoxes", [], [no_boxes]).
known_item("Shape", [Size|More], [side(Side)|Facts]) :-
    phrase(( natural(Side), "x", natural(Width) ), Size),
    (   Side =\= Width
    ->  refuse_rule(non_square_grid)
    ;   More = [Range|_],
        \+ phrase(( "1-", natural(Side) ), Range)
    ->  Tallest is Side - 1,
        ( More = [_], phrase(( "0-", natural(Tallest) ), Range) -> Facts = [from_zero] ; refuse_rule(value_range) )
    ;   Facts = []
    ),
    readable_side(Side).
known_item("Jigsaw", Fields, [jigsaw(Marks)]) :-
    ( Fields = [Marks] ; Fields = [_OlderShape, Marks] ).
known_item("Diagonal", [Field], [diagonal(Field)]) :-
    memberchk(Field, [`1`, `-1`]).
known_item("Thermo", [Field|Fields], [clue(increasing(Cells))]) :-
    maplist(phrase_of(cell), [Field|Fields], Cells).
known_item("GreaterThan", Fields, [First|Others]) :-
    maplist(phrase_of(cell), Fields, Cells),
    forall(member(Cell, Cells), ( member(Other, Cells), beside(Cell, Other, _) )),
    findall(clue(increasing([Low, High])),
            ( append(_, [High|Later], Cells), member(Low, Later), beside(High, Low, _) ),
            [First|Others]).
known_item("Cage", [Sum, Field|Fields], [clue(cage(Total, Cells))]) :-
    maplist(phrase_of(cell), [Field|Fields], Cells),
    (   ( Sum == [] ; phrase(natural(0), Sum) )
    ->  refuse_rule(cage_without_total)
    ;   phrase(natural(Total), Sum)
    ).
known_item("Skyscraper", [[Kind|Digits]|Counts], Facts) :-
    memberchk(Kind-Dirs, [0'R-[w, e], 0'C-[n, s]]),
    once(phrase(( natural(Index) | coordinate(Index) ), Digits)),
    ( Counts = [Near, Far] -> true ; Counts = [Near], Far = [] ),
    foldl(view(Index), [Near, Far], Dirs-Facts, []-[]).
known_item(Name, Fields, Facts) :-
    memberchk(Name, ["", "Given"]),
    maplist(given, Fields, Facts).

%!  view(+Index, +Field, ?State0, ?State) is semidet.

view(_, [], [_|Dirs]-Facts, Dirs-Facts) :- !.
view(Index, Field, [Dir|Dirs]-[clue(v(Visible, Dir, Index))|Facts], Dirs-Facts) :-
    phrase(natural(Visible), Field).

%!  given(+Field, -Fact) is semidet.

given(Field, clue(Clue)) :-
    phrase(( cell(Row-Column), heights(Heights) ), Field),
    (   Heights = [Height]
    ->  Clue = g(Height, Row, Column)
    ;   Clue = in(Heights, Row, Column)
    ).

%!  heights(-Heights)// is nondet.

heights([Height|Heights]) -->
    "_",
    natural(Height),
    ( heights(Heights) | { Heights = [] } ).

%!  phrase_of(:Grammar, +Field, -Value) is semidet.

:- meta_predicate phrase_of(3, +, -).

phrase_of(Grammar, Field, Value) :-
    phrase(call(Grammar, Value), Field).

%!  cell(-Cell:pair)// is semidet.

cell(Row-Column) -->
    "R", coordinate(Row), "C", coordinate(Column).

%!  coordinate(-Number)// is semidet.

coordinate(Number) -->
    [Code],
    { Code =:= 0'g -> Number = 16 ; code_type(Code, xdigit(Number)) }.

%!  write_iss(+Shape, +Clues) is det.

write_iss(Shape, Listed) :-
    sort(Listed, Clues),
    must_be_portable(Clues),
    shape_side(Shape, Side),
    ( Side > 16 -> throw(cannot_hold('a side above 16')) ; format('.Shape~~~dx~d', [Side, Side]) ),
    shape_diagonals(Shape, Base, HasDiagonals),
    write_houses(Base, Side),
    ( HasDiagonals == true -> write('.Diagonal~1.Diagonal~-1') ; true ),
    findall(Row-Column-Heights,
            ( member(g(Height, Row, Column), Clues), Heights = [Height] ; member(in(Heights, Row, Column), Clues) ),
            Found),
    sort(Found, Givens),
    ( Givens == [] -> true ; write('.') ),
    forall(member(Cell-Heights, Givens), ( write_cells([Cell]), forall(member(Height, Heights), format('_~d', [Height])) )),
    forall(( member(Kind-Dirs, ['R'-[w, e], 'C'-[n, s]]),
             between(1, Side, Index),
             maplist(count_field(Clues, Index), Dirs, [Near, Far]),
             Near-Far \== ''-''
           ),
           format('.Skyscraper~~~w~d~~~w~~~w', [Kind, Index, Near, Far])),
    forall(member(Clue, Clues), write_item(Clue)),
    nl.

%!  write_houses(+Shape, +Side) is det.
%
%   One park is a height 0, which ISS does not count as seen.

write_houses(parks(_, Parks), Side) :- !,
    ( Parks =:= 1 -> format('~~0-~0f.NoBoxes', [Side - 1]) ; throw(cannot_hold('several parks in a line')) ).
write_houses(regions(Rows), _) :- !,
    write('.NoBoxes.Jigsaw~'),
    forall(( member(Labels, Rows), member(Label, Labels), Digit is Label - 1 ), format('~17r', [Digit])).
write_houses(Shape, Side) :-
    shape_box(Shape, Box),
    (   Box = box(1, _)
    ->  write('.NoBoxes')
    ;   usual_box(Side, Box)
    ->  true
    ;   throw(cannot_hold('other boxes than the squarest that are no taller than wide'))
    ).

%!  count_field(+Clues, +Index, +Dir, -Field) is det.

count_field(Clues, Index, Dir, Field) :-
    ( memberchk(v(Visible, Dir, Index), Clues) -> Field = Visible ; Field = '' ).

%!  write_item(+Clue) is det.

write_item(increasing([Low, High])) :-
    beside(Low, High, _),
    !,
    write('.GreaterThan'),
    write_cells([High, Low]).
write_item(increasing(Cells)) :- !,
    write('.Thermo'),
    write_cells(Cells).
write_item(cage(Total, Cells)) :- !,
    format('.Cage~~~d', [Total]),
    write_cells(Cells).
write_item(_).

%!  write_cells(+Cells) is det.

write_cells(Cells) :-
    forall(member(Row-Column, Cells), format('~~R~17rC~17r', [Row, Column])).
