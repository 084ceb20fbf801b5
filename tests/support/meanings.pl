:- module(test_meanings,
          [ holds/3,                    % +Shape, +Rows, ?Clue
            made_up/5                   % +Name, +Shape, +Rows, +Truth, -Clue
          ]).
:- use_module(library(clpfd), [transpose/2]).

/** <module> What each rule means, said plainly. Nothing here comes from the library

A new rule needs a clause of edge/4, on_cells/3 or apart/4, and of values/3 if it has a value.
*/

holds(Shape, Rows, not(Clue)) :- !,
    \+ holds(Shape, Rows, Clue).
holds(Shape, Rows, any(Clues)) :- !,
    include(holds(Shape, Rows), Clues, [_|_]).
holds(Shape, Rows, all(Clues)) :- !,
    exclude(holds(Shape, Rows), Clues, []).
holds(Shape, Rows, region_sum(Cells)) :- !,
    findall(Total, ( append([Before, [First|Others], After], Cells),
                     maplist(same_box(Shape, First), Others),
                     \+ ( ( last(Before, Cell) ; After = [Cell|_] ), same_box(Shape, First, Cell) ),
                     maplist(height(Rows), [First|Others], Heights),
                     sum_list(Heights, Total)
                   ), Totals),
    \+ sort(Totals, [_, _|_]).
holds(_, Rows, Clue) :-
    Clue =.. [Name, Value, Dir, Index],
    atom(Dir),
    !,
    ( memberchk(Dir, [w, e]) -> Lines = Rows ; transpose(Rows, Lines) ),
    nth1(Index, Lines, Forwards),
    ( memberchk(Dir, [n, w]) -> Line = Forwards ; reverse(Forwards, Line) ),
    skyline(Line, Seen),
    once(edge(Name, Line, Seen, Value)).
holds(_, Rows, g(Height, Row, Column)) :- !,
    height(Rows, Row-Column, Height).
holds(_, Rows, in(Heights, Row, Column)) :- !,
    height(Rows, Row-Column, Height),
    memberchk(Height, Heights).
holds(Shape, Rows, Name) :-
    atom(Name),
    !,
    \+ ( height(Rows, Cell, A), height(Rows, Other, B), Cell @< Other, apart(Name, Shape, Cell-Other, Difference), abs(A - B) =:= Difference ).
holds(_, Rows, Clue) :-
    Clue =.. [Name|Arguments],
    once(append(Values, [Cells], Arguments)),
    maplist(height(Rows), Cells, Heights),
    once(on_cells(Name, Values, Heights)).

height(Rows, Row-Column, Height) :-
    nth1(Row, Rows, Heights),
    nth1(Column, Heights, Height).

same_box(Shape, Row-Column, Lower-Later) :-
    (   memberchk(Shape, [box(High, Wide), parks(box(High, Wide), _)])
    ->  (Row - 1)//High =:= (Lower - 1)//High, (Column - 1)//Wide =:= (Later - 1)//Wide
    ;   Shape = regions(Labels)
    ->  height(Labels, Row-Column, Label), height(Labels, Lower-Later, Label)
    ;   true
    ).

skyline(Line, Seen) :-
    findall(Height, ( append(Front, [Height|_], Line), max_list([0|Front], Top), Height > Top ), Seen).

edge(v, _, Seen, Count) :- length(Seen, Count).
edge(v_in, _, Seen, Counts) :- length(Seen, Count), memberchk(Count, Counts).
edge(sum, _, Seen, Total) :- sum_list(Seen, Total).
edge(product, _, Seen, Product) :- foldl([A, B, C]>>(C is A*B), Seen, 1, Product).
edge(seen, _, Seen, Height) :- memberchk(Height, Seen).
edge(hidden, Line, Seen, Height) :- subtract(Line, [0|Seen], [Height|_]).
edge(x_sum, [X|Others], _, Total) :- length(First, X), append(First, _, [X|Others]), sum_list(First, Total).
edge(room, [X|Others], _, Height) :- nth1(X, [X|Others], Height).
edge(sandwich, Line, _, Total) :-
    max_list(Line, Tallest),
    member(Order, [[1, Tallest], [Tallest, 1]]),
    ( Order = [A, B], append([_, [A], Filling, [B], _], Line) -> sum_list(Filling, Total) ; Tallest-Total = 1-0 ).

on_cells(increasing, [], Heights) :- sort(Heights, Heights).
on_cells(cage, [Total], Heights) :- is_set(Heights), sum_list(Heights, Total).
on_cells(total, [Total], Heights) :- sum_list(Heights, Total).
on_cells(view, [Count], Heights) :- skyline(Heights, Seen), length(Seen, Count).
on_cells(inside, [], [Count|Heights]) :- skyline(Heights, Seen), length(Seen, Count).
on_cells(arrow, [], [Total|Heights]) :- sum_list(Heights, Total).
on_cells(difference, [D], Heights) :- forall(nextto(A, B, Heights), ( A - B =:= D ; B - A =:= D )).
on_cells(ratio, [R], Heights) :- forall(nextto(A, B, Heights), ( A =:= R*B ; B =:= R*A )).
on_cells(whisper, [Least], Heights) :- forall(nextto(A, B, Heights), ( A - B >= Least ; B - A >= Least )).
on_cells(renban, [], Heights) :- msort(Heights, Sorted), forall(nextto(A, B, Sorted), B =:= A + 1).
on_cells(palindrome, [], Heights) :- reverse(Heights, Heights).
on_cells(different, [], Heights) :- is_set(Heights).
on_cells(table, [Tuples], Heights) :- memberchk(Heights, Tuples).
on_cells(quad, [Wanted], Heights) :- foldl(select, Wanted, Heights, _).
on_cells(automaton, [Items], Heights) :-
    member(source(First), Items),
    foldl({Items}/[Height, State, Next]>>member(arc(State, Height, Next), Items), Heights, First, Last),
    memberchk(sink(Last), Items).
on_cells(pill, [Digits], Heights) :-
    length([First|Others], Digits),
    append([First|Others], Shaft, Heights),
    max_list([0|Others], Most), Most < 10,
    atomic_list_concat([First|Others], Text),
    atom_number(Text, Number),
    sum_list(Shaft, Number).
on_cells(between, [], Heights) :-
    forall(( append([[A], Inner, [B]], Heights), member(Height, Inner) ), ( min(A, B) < Height, Height < max(A, B) )).

% The two cells may not have that difference.
apart(anti_knight, _, (R-C)-(S-D), 0) :- abs((R - S)*(C - D)) =:= 2.
apart(anti_king, _, (R-C)-(S-D), 0) :- abs(R - S) < 2, abs(C - D) < 2.
apart(non_consecutive, _, (R-C)-(S-D), 1) :- abs(R - S) + abs(C - D) =:= 1.
apart(disjoint_groups, Shape, (R-C)-(S-D), 0) :-
    memberchk(Shape, [box(High, Wide), parks(box(High, Wide), _)]),
    (R - S) mod High =:= 0,
    (C - D) mod Wide =:= 0.

% The values to try, on a grid of this side.
values(pill, _, [1, 2]).
values(quad, _, [[], [2], [1,2], [2,2], [1,2,1], [4,3,2,1]]).
values(table, Side, Tables) :-
    findall(Tuples, ( between(0, 5, Length), length(Tuple, Length), findall(Tuple, ( maplist(between(1, 2), Tuple), maybe(0.7) ; between(1, Side, _), maplist(random_between(1, 2), Tuple) ), Tuples) ), Tables).
values(automaton, Side, [[source(a), source(b), sink(b), sink(c)|Arcs]]) :-
    findall(arc(State, Height, Next), ( member(State, [a, b, c]), between(0, Side, Height), member(Next, [a, b, c]), maybe(0.25) ), Arcs).
values(Name, Side, Values) :- memberchk(Name, [g, v, seen, hidden, room, view, difference, ratio, whisper]), numlist(0, Side, Values).
values(Name, _, Values) :- memberchk(Name, [sum, product, x_sum, sandwich, cage, total]), numlist(0, 120, Values).
values(Name, _, [[1], [1,3], [2,3], [2,4], [3,4,5]]) :- memberchk(Name, [in, v_in]).

% A random clue of a rule or a connective that is `true` of Rows, or of `any` truth. Fails if few tries find none.
made_up(Connective, Shape, Rows, Truth, Clue) :-
    memberchk(Connective, [not, any, all]),
    !,
    between(1, 300, _),
    composite(Connective, 2, Shape, Rows, Clue),
    ( Truth == any -> true ; holds(Shape, Rows, Clue) ),
    !.
made_up(Name, Shape, Rows, Truth, Clue) :-
    length(Rows, Side),
    append(Rows, Heights),
    min_list(Heights, Lowest),
    max_list(Heights, Tallest),
    between(1, 300, _),
    somewhere(Name, Side, Truth, Where),
    ( values(Name, Side, All) -> random_permutation(All, Values), member(Value, Values), Arguments = [Value|Where] ; Arguments = Where ),
    Clue =.. [Name|Arguments],
    \+ ( memberchk(Name, [g, seen, hidden, room, in, quad, (table)]), flatten([Value], Own), member(Each, Own), \+ between(Lowest, Tallest, Each) ),
    \+ ( Name == (table), Where = [Cells], member(Tuple, Value), \+ same_length(Tuple, Cells) ),
    \+ ( Name == v, \+ between(1, Tallest, Value) ),
    ( Truth == any, maybe(0.1) -> true ; holds(Shape, Rows, Clue) ),
    !.

% Its members are true of Rows, or of Rows upside down.
composite(Connective, Depth, Shape, Rows, Clue) :-
    ( Connective == (not) -> Count = 1 ; random_member(Count, [0, 1, 2, 2, 2, 3, 3]) ),
    length(Members, Count),
    maplist(inner(Depth, Shape, Rows), Members),
    ( Connective == (not) -> Clue =.. [not|Members] ; Clue =.. [Connective, Members] ).

inner(Depth, Shape, Rows, Clue) :-
    repeat,
    (   Depth > 0, maybe(0.3)
    ->  random_member(Connective, [not, any, all]),
        Less is Depth - 1,
        composite(Connective, Less, Shape, Rows, Clue)
    ;   random_member(Name, [g, v, in, sum, hidden, room, cage, total, difference, increasing, renban, different, arrow, quad]),
        ( maybe -> reverse(Rows, Grid) ; Grid = Rows ),
        made_up(Name, Shape, Grid, true, Clue)
    ),
    !.

somewhere(Name, Side, Truth, Where) :-
    maplist(random_between(1, Side), [Row, Column]),
    random_member(Dir, [n, e, s, w]),
    (   memberchk(Name, [g, in]) -> Where = [Row, Column]
    ;   clause(edge(Name, _, _, _), _) -> Where = [Dir, Row]
    ;   clause(apart(Name, _, _, _), _) -> Where = []
    ;   ( Truth == any -> random_between(0, 5, Length) ; Name == pill -> Length = 5 ; random_between(2, 4, Length) ),
        walk(Length, Side, Row-Column, Cells),
        ( Truth == any, Name \== cage -> true ; is_set(Cells) ),
        Where = [Cells]
    ).

% It may come back to a cell, or stay.
walk(0, _, _, []) :- !.
walk(Length, Side, Row-Column, [Row-Column|Cells]) :-
    random_member(Down-Right, [0-1, 1-0, 0-(-1), (-1)-0, 0-1, 1-0, 1-1, (-1)-1]),
    Lower is max(1, min(Side, Row + Down)),
    Later is max(1, min(Side, Column + Right)),
    Shorter is Length - 1,
    walk(Shorter, Side, Lower-Later, Cells).
