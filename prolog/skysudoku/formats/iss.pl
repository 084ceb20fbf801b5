:- module(skysudoku_iss,
          [ read_iss/3,                 % +Lines, +First, -Puzzle
            write_iss/1                 % +Sheet
          ]).
:- use_module(library(apply), [exclude/3, foldl/4, maplist/3]).
:- use_module(library(lists), [append/2, member/2, nth1/3]).
:- use_module(library(ordsets), [ord_disjoint/2, ord_union/3]).
:- use_module(library(uri), [uri_encoded/3]).
:- use_module('../pure/grid', [grid_cell/4]).
:- use_module(boxes).
:- use_module(numbers).
:- use_module(source).

/** <module> The format `iss`: a constraint string of Interactive Sudoku Solver

A puzzle may run over several lines. It ends before an empty line, a line that
does not start with a dot, or one that starts with a shape of its own.
*/

%!  read_iss(+Lines, +First, -Puzzle) is det.

read_iss(Lines, Line, ss(Box, Clues)) :-
    trimmed(Line, Text),
    (   sub_string(Text, _, _, After, "?q=")
    ->  sub_string(Text, _, After, 0, Query),
        split_string(Query, "&", "", [Encoded|_]),
        uri_encoded(query_value, Items, Encoded),
        line_facts(Items, Facts)
    ;   line_facts(Text, First),
        more_facts(Lines, First, Facts)
    ),
    (   setof(Side, member(side(Side), Facts), Sides)
    ->  ( Sides = [Side] -> true ; refuse('this puzzle has two shapes', []) )
    ;   Side = 9
    ),
    (   memberchk(no_boxes, Facts)
    ->  Box = latin(Side)
    ;   usual_box(Side, Box)
    ),
    findall(Clue, member(clue(Clue), Facts), Found),
    sort(Found, Clues).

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
    (   \+ memberchk(Name, ["", "Given", "Skyscraper", "Shape", "NoBoxes"])
    ->  refuse_rule(Name)
    ;   maplist(string_codes, Fields, Codes),
        known_item(Name, Codes, Found)
    ->  Facts = Found
    ;   refuse('the item ".~w" is malformed', [Item])
    ).

%!  known_item(+Name, +Fields:list(codes), -Facts) is semidet.

known_item("NoBoxes", [], [no_boxes]).
known_item("Shape", [Size|More], [side(Side)]) :-
    phrase(( natural(Side), "x", natural(Width) ), Size),
    (   Side =\= Width
    ->  refuse_rule(non_square_grid)
    ;   More = [Range|_],
        \+ phrase(( "1-", natural(Side) ), Range)
    ->  refuse_rule(value_range)
    ;   readable_side(Side)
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

given(Field, clue(g(Height, Row, Column))) :-
    phrase(( "R", coordinate(Row), "C", coordinate(Column), "_", natural(Height) ), Field, Rest),
    (   Rest = [0'_|_]
    ->  refuse_rule(pencil_marks)
    ;   Rest == []
    ).

%!  coordinate(-Number)// is semidet.

coordinate(Number) -->
    [Code],
    { Code =:= 0'g -> Number = 16 ; code_type(Code, xdigit(Number)) }.

%!  write_iss(+Sheet) is det.

write_iss(sheet(Box, Rows, [North, South, West, East])) :-
    length(Rows, Side),
    format('.Shape~~~dx~d', [Side, Side]),
    (   Side > 16
    ->  throw(cannot_hold('a side above 16'))
    ;   Box = box(1, _)
    ->  write('.NoBoxes')
    ;   usual_box(Side, Box)
    ->  true
    ;   throw(cannot_hold('other boxes than the squarest that are no taller than wide'))
    ),
    findall([Row, Column, Height], ( grid_cell(Rows, Row, Column, Height), Height > 0 ), Givens),
    ( Givens == [] -> true ; write('.') ),
    forall(member([Row, Column, Height], Givens), format('~~R~17rC~17r_~d', [Row, Column, Height])),
    forall(( member(Kind-Nears-Fars, ['R'-West-East, 'C'-North-South]),
             nth1(Index, Nears, Near),
             nth1(Index, Fars, Far),
             Near + Far > 0
           ),
           ( maplist(number_field, [Near, Far], [NearField, FarField]),
             format('.Skyscraper~~~w~d~~~w~~~w', [Kind, Index, NearField, FarField])
           )),
    nl.
