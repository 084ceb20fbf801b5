:- module(skysudoku_figures,
          [ figures/4,                  % +Shape, +Clues, -Drawn, -Undrawn
            puzzle_figure/3,            % +Shape, +Drawn, -Figure
            clue_figure/5,              % +Shape, +Clue, -Look, -Figures, -Room
            drawing_order/3,            % +Shape, +Listed, -Clues
            edge_label/2,               % +Name, -Word
            shape_border/2              % +Shape, -Border
          ]).
:- use_module(library(assoc), [empty_assoc/1, get_assoc/3, put_assoc/4]).
:- use_module('../rules/fit', [is_plain/1, one_to_a_place/1]).
:- use_module('../rules/logic', [conjuncts/2]).
:- use_module('../rules/negative', [without_negatives/4]).
:- use_module('../rules/registry').
:- use_module('../text/words', [value_text/3]).

/** <module> Chooses what a picture shows: the thick lines of the grid, and each clue as puzzle magazines would draw it

A look is a style of drawing, such as `cage` or `circled`. A rule lists its looks with drawn/1,2, the best first. A look turns a clue
into figures, which strokes.pl draws as lines and signs.pl as characters. A look also gives the clue's Room: the list of the spots that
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
%   Drawn has terms drawn(Clue, Look, Figures). Undrawn are the clues whose drawing would be misread or would cover another.

figures(Shape, Listed, Drawn, Undrawn) :-
    drawing_order(Shape, Listed, Clues),
    map_list_to_pairs(precedence, Clues, Ranked),
    keysort(Ranked, Sorted),
    empty_assoc(Taken),
    foldl(add_clue(Shape), Sorted, Taken-Placed-Left, _-[]-[]),
    findall(Name, ( member(drawn(Clue, _, _), Placed), rule_clue(Name, _, edge(_, _), Clue) ), Names),
    findall(Custom, ( memberchk('$negative'(difference-1), Clues), Custom = bars ; Custom = off_by_one ; sort(Names, [_]), Custom = bare ), Customs),
    foldl(follow_custom, Customs, Placed, Drawn),
    ( memberchk(drawn(_, bar, _), Drawn), selectchk('$negative'(difference-1), Left, Others) -> sort(['$bars'|Others], Undrawn) ; sort(Left, Undrawn) ).

%!  precedence(+Clue, -Rank) is det.
%
%   Edge clues have no other place, so they choose first. A user's rule on cells has many colours, so it chooses last.

precedence(Clue, Rank) :-
    ( is_plain(Clue) -> Rank = 0 ; rule_clue(_, _, edge(_, _), Clue) -> Rank = 1 ; functor(Clue, Name, _), rule_option(Name, own) -> Rank = 3 ; Rank = 2 ).

%!  follow_custom(+Custom, +Drawn0, -Drawn) is det.
%!  in_print(+Custom, +Drawn, -Changed) is semidet.
%
%   A custom is a convention of contests, and is followed only if it suits all the clues. If all consecutive neighbours are marked, bars replace white dots. A
%   choice of two counts around a number is shown as that number. The edge clues are bare if they are all of one rule.

follow_custom(Custom, Drawn0, Drawn) :-
    ( maplist(in_print(Custom), Drawn0, Changed) -> Drawn = Changed ; Drawn = Drawn0 ).

in_print(bars, drawn(Clue, dots(_, _), Dots), drawn(Clue, bar, Bars)) :- !,
    findall(bar(Cell, Other), member(dot(white, '', Cell, Other), Dots), Bars),
    Bars \== [].
in_print(off_by_one, drawn(v_in(Counts, _, _), Look, [labelled(_, _, Cell)]), drawn('$off_by_one', Look, [labelled(Middle, Word, Cell)])) :- !,
    ( sort(Counts, [2]) -> Middle = 1 ; sort(Counts, [Low, High]), High =:= Low + 2, Middle is Low + 1 ),
    edge_label('$off_by_one', Word).
in_print(bare, drawn(Clue, _, [Figure]), drawn(Clue, bare, [count(Text, Cell)])) :-
    ( Figure = count(Text, Cell) ; Figure = labelled(Text, _, Cell) ; Figure = circled(Text, Cell), functor(Clue, Name, _), \+ rule_option(Name, own) ),
    !.
in_print(_, Drawn, Drawn).

%!  edge_label(+Name, -Word:atom) is det.
%
%   Word stands below an edge clue of the rule Name, where a puzzle mixes several kinds.

edge_label(Name, Word) :-
    (   memberchk(Name-Own, [v_in-'one of', x_sum-'X-sum', '$off_by_one'-'off by 1'])
    ->  Word = Own
    ;   atomic_list_concat(Parts, '_', Name),
        atomic_list_concat(Parts, ' ', Word)
    ).

%!  puzzle_figure(+Shape, +Drawn, -Figure) is nondet.
%
%   Figure is each figure of a puzzle other than the lines of its grid, from the lowest upwards.

puzzle_figure(Shape, Drawn, Figure) :-
    (   member(drawn(_, shade, [Figure]), Drawn)
    ;   Shape = diagonals(_), shape_side(Shape, Side), member(Slope, [main, anti]), Figure = long_diagonal(Slope, Side)
    ;   member(drawn(_, Look, Figures), Drawn), Look \== shade, member(Figure, Figures)
    ).

%!  add_clue(+Shape, +Ranked:pair, ?State0, ?State) is det.
%
%   A look, and the colour of a plain line or arrow, serves only one rule in a picture, or a player could not tell what it means.
%   Labelled edge clues are told apart by their word, and the cage of different/1 by its lack of a number, so those looks may be shared.

add_clue(Shape, _-Clue, Taken0-Drawn0-Undrawn0, Taken-Drawn-Undrawn) :-
    (   clue_figure(Shape, Clue, Look, Figures, Room),
        functor(Clue, Name, _),
        memberchk(Look-Name-Key, [labelled-_-word(Name), cage-different-empty, dots(Fill, _)-_-dots(Fill), line(Ink)-_-ink(Ink), arrow(Ink)-_-ink(Ink), _-_-Look]),
        foldl(take, [look(Key) = Name|Room], Taken0, Taken)
    ->  Drawn0-Undrawn0 = [drawn(Clue, Look, Figures)|Drawn]-Undrawn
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
    ( rule_option(Name, drawn(Look)) ; rule_option(Name, drawn(Look, _)) ; usual_look(Name, Where, Look) ),
    shape_side(Shape, Side),
    ( Where = edge(Dir, Index) -> outside(Side, Dir, Index, Row, Column), At = Row-Column ; At = Where ),
    look(Look, clue(Name, Values, Shape, Side), At, Figures, Room).

%!  usual_look(+Name, +Where, -Look) is nondet.
%
%   Look is each look that the rule Name may take besides those that it names.

usual_look(_, edge(_, _), labelled).
usual_look(Name, cells(_), Look) :-
    rule_option(Name, own),
    member(Look, [diagonal, arrow(teal), arrow(red), arrow(yellow), arrow(brown)]).

%!  look(+Look, +Clue, +At, -Figures, -Room) is nondet.

look(given, clue(_, [Height], _, _), cell(Row, Column), [given(Height, Row-Column)], []).
look(count, clue(_, [Visible], _, _), Cell, [count(Visible, Cell)], [edge(Cell)]).
look(circled, clue(_, Values, _, _), Cell, [circled(Text, Cell)], [edge(Cell)]) :-
    label(Values, 4, Text).
look(labelled, clue(Name, Values, _, _), Cell, [labelled(Text, Word, Cell)], [edge(Cell)]) :-
    label(Values, 9, Text),
    edge_label(Name, Word).
look(parity(Parity), clue(_, [Listed], Shape, _), cell(Row, Column), [Figure], [shape(Row-Column)]) :-
    sort(Listed, [First|Others]),
    shape_heights(Shape, Lowest, Tallest),
    parity_heights(Tallest, Parity, [First|Others]),
    Parity-Lowest \== even-0,
    Figure =.. [Parity, Row-Column].
look(marks, clue(_, [Listed], _, Side), cell(Row, Column), [marks(Text, Row-Column)], [marks(Row-Column)]) :-
    sort(Listed, [First|Others]),
    ( Side < 10, Others = [_,_,_,_|_] -> Delimiter = '' ; Delimiter = ' ' ),
    atomic_list_concat([First|Others], Delimiter, Joined),
    label([Joined], 10, Text).
look(less, _, cells([Low, High]), [sign(Low, High)], [Side]) :-
    shared_side(Low, High, Side).
look(sign(Value, Text), clue(_, [Value], _, _), cells([Cell, Other]), [numeral(Text, Cell, Other)], [Side]) :-
    shared_side(Cell, Other, Side).
look(Look, clue(_, Values, _, _), cells([First, Second|Others]), Dots, Sides) :-
    memberchk(Look-Others, [dots(Fill)-[], dots(Fill, Usual)-_]),
    ( Values == [Usual] -> Text = '' ; label(Values, 2, Text) ),
    findall(dot(Fill, Text, Cell, Next), nextto(Cell, Next, [First, Second|Others]), Dots),
    findall(Side, ( member(dot(_, _, Cell, Next), Dots), ( shared_side(Cell, Next, Side) -> true ; Side = none ) ), Sides),
    \+ memberchk(none, Sides).
look(diagonal, clue(_, [Value], _, Side), cells(Cells), [slant(Text, Size, Point, Row-Column, Down-Right)], [slant(Row-Column, Down-Right)|Room]) :-
    label([Value], 3, Text),
    diagonal_from(Side, Cells, Down-Right, Row-Column),
    (   Size-Point-Room = 15-[0, 0]-[edge(Row-Column)]
    ;   % The middle of that place is taken, so the number is squeezed in between two edge clues.
        Size-Room = 10-[],
        ( between(1, Side, Column) -> Point = [13.5*Right, Down] ; Point = [Right, 13.5*Down] )
    ).
look(pointer, clue(_, _, _, Side), cells([Cell, Next|Others]), [pointer(Cell, Step)], [pointer(Cell, Step)]) :-
    beside(Cell, Next, Step),
    ray(Side, Cell, Step, [Cell, Next|Others]).
look(corner, clue(_, [[First|Others]], _, _), cells(Cells), [corner([First|Others], Corner)], [corner(Last)]) :-
    Others \= [_, _, _, _|_],
    square_corner(Cells, Corner),
    max_member(Last, Cells).
look(pill, clue(Name, [Digits], _, _), cells(Cells), [path(grey, none, arrow, Shift, Arrow), pill(Pill)], Room) :-
    pill_cells(Digits, Cells, Pill, Arrow),
    lane(Shift),
    findall(Use, ( path_room(Name, grey-ring-arrow, Shift, Arrow, Use) ; member(Cell, Pill), Use = (shape(Cell) = Pill) ), Room).
look(long_diagonal, clue(_, _, _, Side), cells(Cells), [long_diagonal(Slope, Side)], []) :-
    long_diagonal(Side, Slope, Cells).
look(shade, clue(Name, [], _, Side), cells(Cells), [shade(Cells)], Room) :-
    ( length(Cells, Side) -> true ; rule_option(Name, own) ),
    is_set(Cells),
    is_connected(Cells),
    findall(Use, ( member(Cell, Cells), ( Use = shade(Cell) ; beside(Cell, Other, _), \+ memberchk(Other, Cells), Use = (shade(Other) = rim) ) ), Room).
look(cage, clue(_, Values, _, _), cells([First|Others]), [cage(Text, [First|Others])], [corner(Top)|Room]) :-
    label(Values, 6, Text),
    is_connected([First|Others]),
    msort([First|Others], [Top|_]),
    findall(cage(Cell), member(Cell, [First|Others]), Room).
look(Look, clue(Name, Values, _, _), cells(Cells), [path(Colour, Start, End, Shift, Cells)|Tags], Room) :-
    memberchk(Look-(Colour-Start-End), [ line(Colour)-(Colour-none-none), arrow(Colour)-(Colour-none-arrow), thermometer-(grey-bulb-none),
                                         path(Colour, Start, End)-(Colour-Start-End)
                                       ]),
    is_path(Cells),
    label(Values, 6, Text),
    lane(Shift),
    ( Text == '' -> Tags-Sides = []-[] ; nextto(Cell, Next, Cells), msort([Cell, Next], Pair), Tags-Sides = [tag(Text, Shift, Cell, Next)]-[side(Pair)] ),
    findall(Use, path_room(Name, Colour-Start-End, Shift, Cells, Use), Room, Sides).

%!  lane(-Shift) is multi.
%
%   A line runs through the centres of its cells if it can, and otherwise at one of these distances [Right, Down] from them.

lane(Shift) :-
    member(Shift, [[0, 0], [12, 8], [-12, -8], [8, -12], [-8, 12]]).

%!  path_room(+Name, +Style, +Shift, +Cells, -Use) is nondet.
%
%   Use is each claim of a drawn line, for take/3. Within one lane, no two lines run between the same two cells, and lines of one
%   colour meet only in a ring, square or bulb. But two lines that start in one of those may run together until they branch.

path_room(Name, Colour-Start-End, Shift, Cells, Use) :-
    append(Before, [Cell|After], Cells),
    ( Start \== none, End \== ring -> Owner = Name-Before ; Owner = Name-Cells ),
    (   ( Before == [], Start \== none ; After == [], End == ring )
    ->  Claim = (line(Shift, Colour, Cell) = tip)
    ;   Claim = (line(Shift, Colour, Cell) = Owner)
    ),
    ( Use = Claim ; After = [Next|_], msort([Cell, Next], Pair), Use = (stretch(Shift, Pair) = Owner-Cell) ; Before-Start == []-bulb, Use = (shape(Cell) = bulb) ).

%!  label(+Values, +Most, -Text:atom) is semidet.
%
%   Text is the value of a clue, if any, in at most Most characters.

label([], _, '').
label([Value], Most, Text) :-
    value_text(Value, /, Text),
    atom_length(Text, Length),
    Length =< Most.

%!  shared_side(+Cell, +Other, -Spot) is semidet.

shared_side(Cell, Other, side(Cells)) :-
    once(beside(Cell, Other, _)),
    msort([Cell, Other], Cells).
