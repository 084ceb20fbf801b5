:- module(skysudoku_figures,
          [ figures/4,                  % +Shape, +Clues, -Drawn, -Undrawn
            clue_figure/5,              % +Shape, +Clue, -Look, -Figures, -Room
            drawing_order/3,            % +Shape, +Listed, -Clues
            shape_border/2              % +Shape, -Border
          ]).
:- use_module(library(assoc), [empty_assoc/1, get_assoc/3, put_assoc/4]).
:- use_module('../core/grid').
:- use_module('../core/shape').
:- use_module('../rules/fit', [is_plain/1, one_to_a_place/1]).
:- use_module('../rules/logic', [conjuncts/2]).
:- use_module('../rules/negative', [without_negatives/4]).
:- use_module('../rules/registry').
:- use_module('../rules/sheet', [outside/5, parity_heights/3, pill_cells/4]).
:- use_module('../text/words', [value_text/3]).

/** <module> Chooses what a picture shows: the thick lines of the grid, and each clue as puzzle magazines would draw it

A look is a style of drawing, such as `cage` or `circled`. A rule lists its looks with drawn(Look), the best first. A look turns a clue
into figures, which strokes.pl draws as SVG and signs.pl as characters. A look also gives the clue's Room: the list of the spots that
its figures take up, such as corner(Cell).
*/

%!  shape_border(+Shape, -Border) is multi.
%
%   Border is below(Row, Column) or right_of(Row, Column): a side of a cell that lies on the frame or between two boxes. The top
%   of the frame is below row 0, and its left side is right of column 0.

shape_border(Shape, Border) :-
    shape_side(Shape, Side),
    between(1, Side, Index),
    ( Gap = 0 ; Gap = Side ),
    ( Border = below(Gap, Index) ; Border = right_of(Index, Gap) ).
shape_border(Shape, Border) :-
    box_labels(Shape, Rows),
    grid_columns(Rows, Columns),
    member(Lines-Border, [Rows-right_of(Index, Gap), Columns-below(Gap, Index)]),
    nth1(Index, Lines, Labels),
    append(Before, [Label, Other|_], Labels),
    Label \== Other,
    length([Label|Before], Gap).

%!  drawing_order(+Shape, +Listed, -Clues) is det.
%
%   Clues are the conjuncts of Listed, with givens and counts first, and with '$negative'(Kind) in place of each whole negative
%   constraint. Throws cannot_hold/1 if two givens or counts share a place.

drawing_order(Shape, Listed, Clues) :-
    conjuncts(Listed, Conjuncts),
    sort(Conjuncts, Sorted),
    partition(is_plain, Sorted, Plain, Others),
    one_to_a_place(Plain),
    findall(Name-Value, ( member(not(Clue), Others), rule_clue(Name, [Value], cells([_, _]), Clue) ), Found),
    sort(Found, Kinds),
    foldl(sum_up(Shape), Kinds, Others, Fewer),
    append(Plain, Fewer, Clues).

%!  sum_up(+Shape, +Kind, +Clues0, -Clues) is det.

sum_up(Shape, Kind, Clues0, Clues) :-
    ( without_negatives(Shape, [Kind], Clues0, Others) -> append(Others, ['$negative'(Kind)], Clues) ; Clues = Clues0 ).

%!  figures(+Shape, +Clues, -Drawn, -Undrawn) is det.
%
%   Drawn has terms drawn(Name, Look, Figures). Undrawn are the clues whose drawing would be misread or would cover another.

figures(Shape, Listed, Drawn, Undrawn) :-
    drawing_order(Shape, Listed, Clues),
    empty_assoc(Taken),
    foldl(add_clue(Shape), Clues, Taken-Dotted-Undrawn, _-[]-[]),
    ( memberchk('$negative'(difference-1), Clues), maplist(barred, Dotted, Barred) -> Drawn = Barred ; Drawn = Dotted ).

%!  barred(+Drawn, -Barred) is semidet.
%
%   If all consecutive neighbours are marked and there is no other kind of dot, print has a bar in place of each white dot.

barred(drawn(Name, Look, Figures), Barred) :-
    (   Look = dots(_, _)
    ->  findall(bar(Cell, Other), member(dot(white, '', Cell, Other), Figures), [Bar|Bars]),
        Barred = drawn(Name, bar, [Bar|Bars])
    ;   Barred = drawn(Name, Look, Figures)
    ).

%!  add_clue(+Shape, +Clue, ?State0, ?State) is det.

add_clue(Shape, Clue, Taken0-Drawn0-Undrawn0, Taken-Drawn-Undrawn) :-
    (   clue_figure(Shape, Clue, Look, Figures, Room),
        foldl(take, Room, Taken0, Taken)
    ->  functor(Clue, Name, _),
        Drawn0-Undrawn0 = [drawn(Name, Look, Figures)|Drawn]-Undrawn
    ;   Taken-Drawn0-Undrawn0 = Taken0-Drawn-[Clue|Undrawn]
    ).

%!  take(+Use, +Taken0, -Taken) is semidet.
%
%   Claims a spot, or fails if it is taken. Use is Spot for an exclusive claim, or `Spot = How` to share with claims of an equal How.

take(Spot = How, Taken0, Taken) :- !,
    ( get_assoc(Spot, Taken0, Use) -> Use == How ; true ),
    put_assoc(Spot, Taken0, How, Taken).
take(Spot, Taken0, Taken) :-
    \+ get_assoc(Spot, Taken0, _),
    put_assoc(Spot, Taken0, taken, Taken).

%!  clue_figure(+Shape, +Clue, -Look, -Figures:list, -Room:list) is nondet.

clue_figure(Shape, Clue, Look, Figures, Room) :-
    rule_clue(Name, Values, Where, Clue),
    (   rule_option(Name, drawn(Own))
    *-> Look = Own
    ;   usual_look(Where, Look)
    ),
    shape_side(Shape, Side),
    ( Where = edge(Dir, Index) -> outside(Side, Dir, Index, Row, Column), At = Row-Column ; At = Where ),
    look(Look, clue(Name, Values, Shape, Side), At, Figures, Room).

%!  usual_look(+Where, -Look) is semidet.
%
%   Look is the default for a rule that names none. A rule on the whole grid has none, and is only described in words.

usual_look(edge(_, _), labelled).
usual_look(cells(_), path(teal, none, arrow)).

%!  look(+Look, +Clue, +At, -Figures, -Room) is nondet.

look(given, clue(_, [Height], _, _), cell(Row, Column), [given(Height, Row-Column)], []).
look(count, clue(_, [Visible], _, _), Cell, [count(Visible, Cell)], [edge(Cell)]).
look(circled, clue(_, [Total], _, _), Cell, [circled(Total, Cell)], [edge(Cell)]) :-
    Total < 10000.
look(labelled, clue(Name, Values, _, _), Cell, [labelled(Text, Name, Cell)], [edge(Cell)]) :-
    label(Values, Text).
look(marks, clue(_, [Listed], Shape, _), cell(Row, Column), [Figure], [Spot]) :-
    sort(Listed, [First|Others]),
    shape_heights(Shape, Lowest, Tallest),
    (   parity_heights(Tallest, Parity, [First|Others]),
        Parity-Lowest \== even-0,
        Figure =.. [Parity, Row-Column],
        Spot = shape(Row-Column)
    ;   ( Tallest < 10, Others = [_,_,_,_|_] -> Delimiter = '' ; Delimiter = ' ' ),
        atomic_list_concat([First|Others], Delimiter, Text),
        atom_length(Text, Length),
        Length =< 10,
        Figure-Spot = marks(Text, Row-Column)-marks(Row-Column)
    ).
look(less, _, cells([Low, High]), [sign(Low, High)], [Side]) :-
    shared_side(Low, High, Side).
look(sign(Value, Text), clue(_, [Value], _, _), cells([Cell, Other]), [numeral(Text, Cell, Other)], [Side]) :-
    shared_side(Cell, Other, Side).
look(dots(Fill, Usual), clue(_, [Value], _, _), cells([First, Second|Others]), Dots, Sides) :-
    ( Value =:= Usual -> Text = '' ; Value < 100, Text = Value ),
    findall(dot(Fill, Text, Cell, Next), nextto(Cell, Next, [First, Second|Others]), Dots),
    findall(Side, ( member(dot(_, _, Cell, Next), Dots), ( shared_side(Cell, Next, Side) -> true ; Side = none ) ), Sides),
    \+ memberchk(none, Sides).
look(diagonal, clue(Name, [Total], _, Side), cells(Cells), [slant(Total, Outside, Step)], [edge(Outside), slants = Name]) :-
    Total < 1000,
    diagonal_from(Side, Cells, Step, Outside).
look(pointer, clue(_, _, _, Side), cells([Cell, Next|Others]), [pointer(Cell, Step)], [pointer(Cell, Step)]) :-
    beside(Cell, Next, Step),
    ray(Side, Cell, Step, [Cell, Next|Others]).
look(corner, clue(_, [[First|Others]], _, _), cells(Cells), [corner([First|Others], Corner)], [corner(Last)]) :-
    Others \= [_, _, _, _|_],
    square_corner(Cells, Corner),
    max_member(Last, Cells).
look(pill, clue(Name, [Digits], _, _), cells(Cells), [path(grey, none, arrow, '', Arrow), pill(Pill)], Room) :-
    pill_cells(Digits, Cells, Pill, Arrow),
    findall(Use, ( path_room(Name, grey-ring-arrow, '', Arrow, Use), Use \= (shape(_) = _) ; member(Cell, Pill), Use = (shape(Cell) = Pill) ), Room).
look(long_diagonal, clue(_, _, _, Side), cells(Cells), [long_diagonal(Slope, Side)], []) :-
    long_diagonal(Side, Slope, Cells).
look(shade, clue(_, _, _, Side), cells(Cells), [shade(Cells)], Room) :-
    length(Cells, Side),
    is_set(Cells),
    is_connected(Cells),
    findall(Use, ( member(Cell, Cells), ( Use = shade(Cell) ; beside(Cell, Other, _), \+ memberchk(Other, Cells), Use = (shade(Other) = rim) ) ), Room).
look(cage, clue(_, Values, _, _), cells([First|Others]), [cage(Text, [First|Others])], [corner(Top)|Room]) :-
    label(Values, Text),
    is_connected([First|Others]),
    msort([First|Others], [Top|_]),
    findall(cage(Cell), member(Cell, [First|Others]), Room).
look(thermometer, _, cells(Cells), [thermometer(Cells)], [shape(Bulb) = bulb|Steps]) :-
    is_path(Cells),
    Cells = [Bulb|_],
    findall(shape(Cell) = After, nextto(After, Cell, Cells), Steps).
look(path(Colour, Start, End), clue(Name, Values, _, _), cells(Cells), [path(Colour, Start, End, Text, Cells)], Room) :-
    is_path(Cells),
    label(Values, Value),
    ( rule_option(Name, own) -> atomic_list_concat([Name, Value], ' ', Text) ; Text = Value ),
    findall(Use, path_room(Name, Colour-Start-End, Text, Cells, Use), Room).

%!  path_room(+Name, +Style, +Label, +Cells, -Use) is nondet.
%
%   Use is each claim of a drawn line, for take/3. Lines of the same colour may share a cell only if they belong to the same rule and
%   each has a ring or a square there. No two lines may run between the same two cells.

path_room(_, _, Label, [First|_], corner(First)) :-
    Label \== ''.
path_room(_, _, _, Cells, stretch(Stretch)) :-
    nextto(Cell, Next, Cells),
    msort([Cell, Next], Stretch).
path_room(Name, Colour-Start-End, _, Cells, Use) :-
    member(Cell, Cells),
    (   ( Cells = [Cell|_], Start \== none ; last(Cells, Cell), End == ring )
    ->  ( Use = (line(Colour, Cell) = Name) ; Use = (shape(Cell) = Name) )
    ;   Use = line(Colour, Cell)
    ).

%!  label(+Values, -Text:atom) is semidet.

label([], '').
label([Value], Text) :-
    value_text(Value, /, Text),
    atom_length(Text, Length),
    Length =< 9.

%!  shared_side(+Cell, +Other, -Spot) is semidet.

shared_side(Cell, Other, side(Cells)) :-
    once(beside(Cell, Other, _)),
    msort([Cell, Other], Cells).
