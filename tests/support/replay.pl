:- module(test_replay,
          [ reasons_hold/2              % +Puzzle, +Steps
          ]).
:- use_module(meanings).

/** <module> Holds each step that uses a clue to its plain meaning, by brute force

A step that lists its cases must be forced by the marks so far, and any other by the marks that it names.
*/

reasons_hold(ss(Shape, Clues), Steps) :-
    side(Shape, Side),
    findall((Row-Column)-Height, maplist(between(1, Side), [Row, Column, Height]), All),
    foldl(mark(Shape), Clues, All, Marks),
    foldl(replay(Shape, All), Steps, Marks, _).

side(latin(Side), Side).
side(box(High, Wide), Side) :-
    Side is High*Wide.

house(_, row(Row), Row-_).
house(_, column(Column), _-Column).
house(box(High, Wide), box(Box), Row-Column) :-
    Box is (Row - 1)//High*High + (Column - 1)//Wide + 1.

mark(Shape, Mark, Before, After) :-
    exclude(is_ruled_out(Shape, Mark), Before, After).

is_ruled_out(_, not(Height, Row, Column), (Row-Column)-Height).
is_ruled_out(Shape, g(Placed, Row, Column), Cell-Height) :-
    ( Cell == Row-Column -> Height =\= Placed ; Height =:= Placed, house(Shape, House, Cell), house(Shape, House, Row-Column) ).

replay(Shape, All, step(Technique, Uses, Effects), Before, After) :-
    (   Technique = contradiction(Trial)
    ->  Effects = [not(Height, Row, Column)],
        mark(Shape, g(Height, Row, Column), Before, Supposed),
        foldl(replay(Shape, All), Trial, Supposed, _)
    ;   Technique =.. [_, Facts],
        Uses = [Clue|_],
        \+ memberchk(Clue, [row(_), column(_), box(_)])
    ->  grounds(Facts, All, Before, Grounds),
        forall(member(Effect, Effects), assertion(is_forced(Shape, Uses, Facts, Grounds, Effect)))
    ;   true
    ),
    foldl(mark(Shape), Effects, Before, After).

grounds(Facts, All, Marks, Grounds) :-
    exclude(is_denied(Facts), All, Named),
    assertion(subset(Marks, Named)),
    ( member(Fact, Facts), memberchk(Fact, [ways(_), sets(_)]) -> Grounds = Marks ; Grounds = Named ).

is_denied(Facts, (Row-Column)-Height) :-
    (   member(not(Height, Row, Column), Facts)
    ;   ( member(g(Own, Row, Column), Facts) ; Facts = [cells([Row-Column]), heights([Own])] ), Own =\= Height
    ;   member(in(Heights, Row, Column), Facts), \+ memberchk(Height, Heights)
    ).

% The cells that the clue says nothing of get heights that lie far apart.
is_forced(Shape, Uses, Facts, Grounds, not(Height, Row, Column)) :-
    side(Shape, Side),
    cells(Side, Uses, Facts, Row-Column, Cells, Houses),
    \+ ( foldl(fill(Shape, Houses, Grounds), Cells, [(Row-Column)-Height], Filled),
         findall(Line, ( between(1, Side, R),
                         findall(H, ( between(1, Side, C), ( memberchk((R-C)-H, Filled) -> true ; H is 100*R + 10*C ) ), Line)
                       ), Rows),
         forall(( member(Clue, Uses), \+ memberchk(Clue, Houses) ), holds(Shape, Rows, Clue))
       ).

cells(Side, [Clue|Others], Facts, Changed, Cells, Houses) :-
    (   memberchk(Clue, [not(_), any(_), all(_)])
    ->  findall(Cell, ( sub_term(Member, Clue), named(Side, Member, Cell) ), All),
        Houses = [row(_), column(_), box(_)]
    ;   Clue =.. [_, _, Dir, Index]
    ->  ( memberchk(Dir, [w, e]) -> House = row(Index) ; House = column(Index) ),
        findall(Row-Column, ( maplist(between(1, Side), [Row, Column]), house(_, House, Row-Column) ), All),
        Houses = [House]
    ;   Houses = Others,
        ( atom(Clue) -> Within = Facts ; Within = Clue ),
        findall(Row-Column, ( sub_term(Term, Within), ( Term = Row-Column ; Term =.. [_, _, Row, Column], integer(Row) ) ), All)
    ),
    sort(All, Sorted),
    exclude(==(Changed), Sorted, Cells).

named(Side, Term, Row-Column) :-
    maplist(between(1, Side), [Row, Column]),
    compound(Term),
    ( Term = Row-Column ; Term =.. [_, _|Place], memberchk(Place, [[Row, Column], [w, Row], [e, Row], [n, Column], [s, Column]]) ).

fill(Shape, Houses, Grounds, Cell, Filled, [Cell-Height|Filled]) :-
    member(Cell-Height, Grounds),
    \+ ( member(Other-Height, Filled), member(Pattern, Houses), copy_term(Pattern, House), house(Shape, House, Cell), house(Shape, House, Other) ).
