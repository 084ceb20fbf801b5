:- module(skysudoku_strokes,
          [ stroke/3                    % +Figure, ?Layer, -Stroke
          ]).
:- use_module(figures, [shape_border/2]).

/** <module> Turns the figures of figures.pl into strokes, from which both an SVG and a SudokuPad link are written

A stroke is path(Runs, Fill, Pen), disc(Point, Radius, Fill, Pen) or text(Point, Text, Size, Ink). A point is [X, Y], in units of which a cell
has 40, and row and column 0 are the margin. A run is a list of points, and a text is centred on its point. Fill is a colour or `none`.
Pen is Colour/Width, `dashed` or `none`. Ink is a colour or `bold`.
*/

%!  stroke(+Figure, ?Layer, -Stroke) is nondet.
%
%   Stroke is each stroke of Figure, in the order of drawing. Layer is `grid` for the lines of the grid, or `under` or `over` them.

stroke(Figure, Layer, Stroke) :-
    parts(Figure, Layer, Anchor, Parts),
    frame(Anchor, Frame),
    member(Part, Parts),
    placed(Part, Frame, Stroke).

%!  parts(+Figure, ?Layer, -Anchor, -Parts:list) is nondet.
%
%   Parts are strokes whose points are relative to Anchor: see frame/2. The colours `#fff` and `#000` carry a meaning, as in "a white
%   dot". So the page of play.pl keeps them in its dark mode, where it inverts all others.

parts(lines(Shape), grid, origin, [path(Thin, none, '#888'/1)]) :-
    shape_side(Shape, Side),
    Far = 40*(Side + 1),
    findall(Run, ( between(2, Side, Index), member(Run, [[[40, 40*Index], [Far, 40*Index]], [[40*Index, 40], [40*Index, Far]]]) ), Thin).
parts(borders(Shape), grid, origin, [path(Thick, none, black/3)]) :-
    findall([Start, [40*Column + 40, 40*Row + 40]],
            ( shape_border(Shape, Border),
              memberchk(Border-Start, [below(Row, Column)-[40*Column, 40*Row + 40], right_of(Row, Column)-[40*Column + 40, 40*Row]])
            ),
            Thick).
parts(given(Height, Cell), over, Cell, [Part]) :- height(Height, bold, '#2e7d32', Part).
parts(entry(Height, Cell), over, Cell, [Part]) :- height(Height, '#1f5fbf', '#8fc493', Part).
parts(pencil(Height, Shape, Cell), over, Cell, [text(Point, Shown, Size, '#1f5fbf')]) :-
    pencil_spot(Shape, Height, Size, Point),
    ( Height =:= 0 -> Shown = x ; Shown = Height ).
parts(struck(Height, Shape, Cell), over, Cell, [path([[[X - 0.45*Size, Y + 0.45*Size], [X + 0.45*Size, Y - 0.45*Size]]], none, '#d00'/1.4)]) :-
    pencil_spot(Shape, Height, Size, [X, Y]).
parts(ringed(Height, Shape, Cell), over, Cell, [disc(Point, 0.58*Size, none, '#d00'/1.2)]) :- pencil_spot(Shape, Height, Size, Point).
parts(follows(Height, Shape, Cell), under, Cell, [disc(Point, 0.55*Size, '#8fdc8f', none)]) :- pencil_spot(Shape, Height, Size, Point).
parts(lost(Height, Shape, Cell), under, Cell, [disc(Point, 0.55*Size, '#ff9f66', none)]) :- pencil_spot(Shape, Height, Size, Point).
parts(link(From, To), over, origin, [path([[Start, End]], none, Pen)]) :-
    maplist(stroke, [From, To], _, [disc(One, Radius, _, _), disc(Other, _, _, _)]),
    maplist(heading, [One, Other], [Other, One], Frames),
    maplist(point, Frames, [[Radius, 0], [Radius, 0]], [Start, End]),
    ( To = follows(_, _, _) -> Pen = '#1a7f37'/1.6 ; Pen = dashed ).
parts(order(Text, Cell), over, Cell, [path([[[22 - 4*Length, -18], [18, -18]]], none, '#333'/9), text([20 - 2*Length, -18], Text, 8, white)]) :-
    atom_length(Text, Length).
parts(coordinates(Side), over, origin, [text([-2, 40*Index + 20], Row, 11, '#666'), text([40*Index + 20, -4], Column, 11, '#666')]) :-
    between(1, Side, Index),
    maplist(atom_concat, [r, c], [Index, Index], [Row, Column]).
parts(shrunk(Figure), Layer, shrunk(Cell), Parts) :- parts(Figure, Layer, Cell, Parts).
parts(framed(Cell), over, Cell, [box(18.5-18.5, none, '#d00'/1.2)]).
parts(tint(Colour, Cell), under, Cell, [box(20-20, Colour, none)]).
parts(shade(Cells), under, Cell, [box(20-20, '#e2e2e2', none)]) :- member(Cell, Cells).
parts(odd(Cell), under, Cell, [disc([0, 0], 14, '#d5d5d5', none)]).
parts(even(Cell), under, Cell, [box(13-13, '#d5d5d5', none)]).
parts(marks(Text, Cell), over, Cell, [text([0, 14], Text, 9, '#444')]).
parts(count(Text, Cell), over, Cell, [text([0, 1], Text, 20, black)]).
parts(circled(Text, Cell), over, Cell, [disc([0, 0], 15, none, black/1), text([0, 0], Text, min(17, 40/Length), black)]) :- atom_length(Text, Length).
parts(labelled(Text, Word, Cell), over, Cell, [text([0, -3], Text, 18, black), text([0, 10], Word, 8, '#555')]).
parts(key(Letter, Cell, Step), over, facing(Cell, Step), [path([[[-42, -11], [-42, 11], [-20, 0], [-42, -11]]], black, none), text([-35, 0], Letter, 11, white)]).
parts(slant(Text, Size, Point, Cell, _), over, Cell, [text(Point, Text, Size, black)]).
parts(slant(_, _, _, Cell, Step), over, facing(Cell, Step), [path([[[15, 0], [26, 0]], [[22, -3], [26, 0], [22, 3]]], none, black/1.2)]).
parts(dot(Fill, Text, Cell, Other), over, between(Cell, Other), [disc([0, 0], Radius, Colour, black/1)|Label]) :-
    memberchk(Fill-Colour-Ink, [white-'#fff'-'#000', black-'#000'-'#fff']),
    ( Text == '' -> Radius-Label = 4.5-[] ; Radius-Label = 7-[text([0, 0], Text, 10, Ink)] ).
parts(bar(Cell, Other), over, between(Cell, Other), [box(3-13, '#999', black/1)]).
parts(numeral(Text, Cell, Other), over, between(Cell, Other), [disc([0, 0], 7, white, none), text([0, 0], Text, 13, bold)]).
parts(sign(Low, High), over, between(Low, High), [box(4-7, white, none), path([[[3, -6], [-3, 0], [3, 6]]], none, black/2)]).
parts(pointer(Cell, Step), under, facing(Cell, Step), [path([[[-15, -4], [7, -4], [7, -11], [19, 0], [7, 11], [7, 4], [-15, 4], [-15, -4]]], '#b9d1f0', none)]).
parts(corner(Heights, Row-Column), over, (Row + 0.5)-(Column + 0.5), [disc([0, 0], 12, white, black/1)|Texts]) :-
    ( Heights = [A, B, C|More] -> Lines = [[A, B]-(-4.5), [C|More]-4.5] ; Lines = [Heights-0] ),
    findall(text([0, Y], Text, 9, black), ( member(Line-Y, Lines), atomic_list_concat(Line, ' ', Text) ), Texts).
parts(long_diagonal(Slope, Side), under, origin, [path([[[From, 40], [To, 40*(Side + 1)]]], none, '#6fa8dc'/1.5)]) :-
    memberchk(Slope-From-To, [main-40-(40*(Side + 1)), anti-(40*(Side + 1))-40]).
parts(pill(Cells), under, origin, [path([Points], none, '#b5b5b5'/35), path([Points], none, white/29)]) :- maplist(centre([0, 0]), Cells, Points).
parts(cage(_, Cells), over, Cell, [path(Sides, none, dashed)]) :-
    member(Cell, Cells),
    findall(Side, cage_side(Cells, Cell, Side), Sides),
    Sides \== [].
parts(cage(Text, Cells), over, (Row - 0.32)-(Column - 0.43 + 0.07*Length), [box((3*Length + 1)-5, white, none), text([0, 0], Text, 10, black)]) :-
    min_member(Row-Column, Cells),
    atom_length(Text, Length),
    Length > 0.
parts(tag(Text, [Right, Down], Row-Column, Lower-Later), over, ((Row + Lower)/2 + Down/40)-((Column + Later)/2 + Right/40),
      [box((3*Length + 1)-5, white, none), text([0, 0], Text, 10, black)]) :-
    atom_length(Text, Length).
parts(path(Colour, Start, End, Shift, Cells), under, origin, [path([Points], none, Ink/Width)|Tips]) :-
    ink(Colour, Ink),
    ( Start == bulb -> Width = 10 ; Start-End == none-none -> Width = 7 ; Width = 3 ),
    maplist(centre(Shift), Cells, Shifted),
    tip(Start, Ink, Shift, Shifted, Forwards, Tips, Later),
    reverse(Forwards, Backwards),
    tip(End, Ink, Shift, Backwards, Points, Later, []).

%!  tip(+Kind, +Ink, +Shift, +Points0, -Points, -Parts, ?Rest) is det.
%
%   Parts draw the end of a line at the first of Points0, and Points meet them. An arrowhead lies beyond the height in its cell.

tip(none, _, _, Points, Points, Parts, Parts).
tip(arrow, Ink, Shift, [Last, Next|Points], [Tip, Next|Points], [path([[Left, Tip, Right]], none, Ink/3)|Parts], Parts) :-
    ( Shift == [0, 0] -> Reach = 16 ; Reach = 5 ),
    heading(Last, Next, Frame),
    maplist(point(Frame), [[6 - Reach, -6], [-Reach, 0], [6 - Reach, 6]], [Left, Tip, Right]).
tip(Kind, Ink, [Right, Down], [[X, Y], Next|Points], [Edge, Next|Points], [Part|Parts], Parts) :-
    Centre = [X - Right, Y - Down],
    box(Centre, 15-15, Square),
    memberchk(Kind-Part-Radius, [ring-disc(Centre, 17, none, Ink/3)-17, square-path([Square], none, Ink/3)-15, bulb-disc(Centre, 14, Ink, none)-0]),
    heading(Centre, Next, Frame),
    point(Frame, [Radius, 0], Edge).

%!  ink(?Colour, ?Ink) is nondet.

ink(Colour, Ink) :-
    member(Colour-Ink, [ grey-'#bdbdbd', green-'#8fdc8f', purple-'#e0a6e0', orange-'#ffc27a', blue-'#6f9fdc', 'light blue'-'#a5e3fa',
                         teal-'#7fcfc6', red-'#f59a9a', yellow-'#ecdc62', brown-'#c9a583'
                       ]).

%!  height(+Height, +Ink, +ParkColour, -Part) is det.
%
%   Part draws Height in its cell. A park is drawn as a tree.

height(0, _, Colour, path([[[0, -13], [7, -3], [4, -3], [10, 7], [2, 7], [2, 12], [-2, 12], [-2, 7], [-10, 7], [-4, -3], [-7, -3]]], Colour, none)) :- !.
height(Height, Ink, _, text([0, 0], Height, 22, Ink)).

%!  pencil_spot(+Shape, +Height, -Size, -Point) is det.

pencil_spot(Shape, Height, Size, [Pitch*(Right + 0.5) - 17, Pitch*(Down + 0.5) - 17]) :-
    shape_heights(Shape, Lowest, Tallest),
    Across is ceiling(sqrt(Tallest - Lowest + 1)),
    Pitch is 34/Across,
    ( Tallest < 10 -> Size is min(12, Pitch) ; Size is 0.75*Pitch ),
    Index is Height - Lowest,
    divmod(Index, Across, Down, Right).

%!  cage_side(+Cells, +Cell, -Run) is nondet.
%
%   Run is the cage's outline on each side of Cell that faces out. Each end of it stops short at an outer corner, runs to the
%   next cell where the outline is straight, and reaches into that cell at an inner corner.

cage_side(Cells, Cell, Run) :-
    beside(Cell, Outside, Down-Right),
    \+ memberchk(Outside, Cells),
    findall([16*Right + Reach*Across, 16*Down + Reach*Along],
            ( beside(Cell, Next, Along-Across),
              Along*Down + Across*Right =:= 0,
              beside(Next, Diagonal, Down-Right),
              ( \+ memberchk(Next, Cells) -> Reach = 16 ; memberchk(Diagonal, Cells) -> Reach = 24 ; Reach = 20 )
            ),
            Run).

%!  frame(+Anchor, -Frame) is det.
%!  heading(+From, +To, -Frame) is det.
%
%   Frame is frame(Origin, Angle, Scale). Anchor is `origin`, a cell, facing(Cell, Step), between(Cell, Other) with the x axis
%   towards Other, or shrunk(Cell), which leaves room for the label of a cage. heading/3 gives the frame at From that faces To.

frame(origin, frame([0, 0], 0, 1)).
frame(Row-Column, frame(Centre, 0, 1)) :- centre([0, 0], Row-Column, Centre).
frame(shrunk(Cell), frame(Centre, 0, 0.75)) :- centre([3, 4], Cell, Centre).
frame(facing(Cell, Down-Right), frame(Centre, atan2(Down, Right), 1)) :- centre([0, 0], Cell, Centre).
frame(between(Row-Column, Lower-Later), Frame) :- frame(facing(((Row + Lower)/2)-((Column + Later)/2), (Lower - Row)-(Later - Column)), Frame).

heading([X, Y], [ToX, ToY], frame([X, Y], atan2(ToY - Y, ToX - X), 1)).

%!  placed(+Part, +Frame, -Stroke) is det.
%
%   A part may also be box(HalfWidth-HalfHeight, Fill, Pen). A text is made smaller where it would be wider than a cell.

placed(box(Half, Fill, Pen), Frame, Stroke) :-
    box([0, 0], Half, Run),
    placed(path([Run], Fill, Pen), Frame, Stroke).
placed(path(Runs, Fill, Pen), Frame, path(Placed, Fill, Pen)) :-
    maplist(maplist(point(Frame)), Runs, Placed).
placed(disc(Centre, Radius, Fill, Pen), Frame, disc(Point, Scaled, Fill, Pen)) :-
    point(Frame, Centre, Point),
    scaled(Frame, Radius, Scaled).
placed(text(Centre, Text, Size, Ink), Frame, text(Point, Text, Scaled, Ink)) :-
    point(Frame, Centre, Point),
    atom_length(Text, Length),
    scaled(Frame, min(Size, 66/max(1, Length)), Scaled).

%!  centre(+Shift, +Cell, -Point) is det.
%!  box(+Centre, +Half:pair, -Run) is det.
%!  point(+Frame, +Relative, -Point) is det.
%!  scaled(+Frame, +Length, -Scaled) is det.
%
%   point/3 and scaled/3 evaluate their expressions, to a tenth of a unit.

centre([Right, Down], Row-Column, [40*Column + 20 + Right, 40*Row + 20 + Down]).

box([X, Y], Wide-High, [[X - Wide, Y - High], [X + Wide, Y - High], [X + Wide, Y + High], [X - Wide, Y + High], [X - Wide, Y - High]]).

point(frame([Left, Top], Angle, Scale), [Along, Across], [X, Y]) :-
    X is round(10*(Left + Scale*(Along*cos(Angle) - Across*sin(Angle)))) / 10,
    Y is round(10*(Top + Scale*(Along*sin(Angle) + Across*cos(Angle)))) / 10.

scaled(frame(_, _, Scale), Length, Scaled) :-
    Scaled is round(10*Scale*Length) / 10.
