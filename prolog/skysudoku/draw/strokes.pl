:- module(skysudoku_strokes,
          [ draw_figure/2,              % +Layer, +Figure
            quoted/2                    % +Text, -Xml
          ]).
:- use_module(library(sgml), [xml_quote_cdata/3]).
:- use_module('../core/grid', [beside/3]).
:- use_module('../core/shape').
:- use_module('../text/printable').

/** <module> Draws the figures of figures.pl as SVG
*/

%!  draw_figure(+Layer, +Figure) is det.
%
%   Draws the part of Figure, if any, that lies in Layer, which is `under` or `over` the lines of the grid.

draw_figure(Layer, Figure) :-
    ignore(draw(Figure, Layer)).

%!  draw(+Figure, +Layer) is semidet.

draw(given(Height, Cell), over) :-
    height(Height, Cell, ' font-weight="bold"', '#2e7d32').
draw(entry(Height, Cell), over) :-
    height(Height, Cell, ' fill="#1f5fbf"', '#8fc493').
draw(pencil(Heights, Shape, Row, Column), over) :-
    forall(member(Height, Heights),
           ( pencil_spot(Shape, Height, Size, Right-Down),
             format(atom(Style), ' font-size="~1f" fill="#1f5fbf"', [Size]),
             ( Height =:= 0 -> Shown = x ; Shown = Height ),
             text(Shown, Row-Column, Right-Down, Style)
           )).
draw(struck(Height, Shape, Row, Column), over) :-
    pencil_spot(Shape, Height, Size, Right-Down),
    format('<path d="M~1f ~1fl~1f ~1f" stroke="#d00" stroke-width="1.4"/>~n',
           [40*Column + Right - 0.45*Size, 40*Row + Down + 0.1*Size, 0.9*Size, -0.9*Size]).
draw(ringed(Height, Shape, Row, Column), over) :-
    pencil_spot(Shape, Height, Size, Right-Down),
    format('<circle cx="~1f" cy="~1f" r="~1f" fill="none" stroke="#d00" stroke-width="1.2"/>~n',
           [40*Column + Right, 40*Row + Down - 0.35*Size, 0.58*Size]).
draw(framed(Cell), over) :-
    at(Cell, '<path d="M~0f ~0fm-18.5-18.5h37v37h-37z" fill="none" stroke="#d00" stroke-width="1.2"/>~n').
draw(tint(Colour, Cell), under) :-
    at(Cell, '<path d="M~0f ~0fm-20-20h40v40h-40z"'),
    format(' fill="~w"/>~n', [Colour]).
draw(count(Visible, Cell), over) :-
    text(Visible, Cell, 20-28, ' font-size="20"').
draw(circled(Total, Cell), over) :-
    at(Cell, '<circle cx="~0f" cy="~0f" r="15" fill="none" stroke="black"/>~n'),
    ( Total < 100 -> Size = ' font-size="17"' ; Size = ' font-size="12"' ),
    text(Total, Cell, 20-26, Size).
draw(labelled(Text, Name, Cell), over) :-
    fitted(Text, 18, Cell, 20-23, ''),
    fitted(Name, 8, Cell, 20-33, ' fill="#555"').
draw(slant(Total, Cell, Down-Right), over) :-
    fitted(Total, 14, Cell, (20 - 4*Right)-(25 - 5*Down), ''),
    turned(Cell, Down-Right, '<path d="M14 0H25M21-3l4 3l-4 3" fill="none" stroke="black" stroke-width="1.2"/>').
draw(dot(Fill, Text, Cell, Other), over) :-
    halfway(Cell, Other, Point),
    ( Text == '' -> Radius = 4.5 ; Radius = 7 ),
    at(Point, '<circle cx="~0f" cy="~0f"'),
    format(' r="~w" fill="~w" stroke="black"/>~n', [Radius, Fill]),
    ( Fill == black -> Ink = ' fill="white"' ; Ink = '' ),
    ( Text == '' -> true ; fitted(Text, 10, Point, 20-23.5, Ink) ).
draw(bar(Cell, Other), over) :-
    halfway(Cell, Other, Point),
    beside(Cell, Other, Step),
    turned(Point, Step, '<path d="M-3-13h6v26h-6z" fill="#999" stroke="black"/>').
draw(numeral(Text, Cell, Other), over) :-
    halfway(Cell, Other, Point),
    at(Point, '<circle cx="~0f" cy="~0f" r="7" fill="white"/>~n'),
    text(Text, Point, 20-25, ' font-size="13" font-weight="bold"').
draw(shade(Cells), under) :-
    forall(member(Cell, Cells), draw(tint('#e2e2e2', Cell), under)).
draw(long_diagonal(Slope, Side), under) :-
    Far is 40*(Side + 1),
    ( Slope == main -> From-To = 40-Far ; From-To = Far-40 ),
    format('<path stroke="#6fa8dc" stroke-width="1.5" d="M~d 40L~d ~d"/>~n', [From, To, Far]).
draw(path(Colour, Start, End, _, Cells), under) :-
    ( Start-End == none-none -> Width = 9 ; Width = 3 ),
    ink(Colour, Ink),
    format('<g fill="none" stroke="~w" stroke-width="~d" stroke-linecap="round" stroke-linejoin="round">~n', [Ink, Width]),
    Cells = [First|Others],
    at(First, '<path d="M~0f ~0f'),
    forall(member(Cell, Others), at(Cell, 'L~0f ~0f')),
    format('"/>~n'),
    reverse(Cells, Back),
    tip(Start, Cells),
    tip(End, Back),
    format('</g>~n').
draw(path(_, _, _, Text, [First|_]), over) :-
    Text \== '',
    atom_length(Text, Length),
    Size is min(10, 64/Length),
    format(atom(Style), ' font-size="~1f" text-anchor="start"', [Size]),
    text(Text, First, 3-11, Style).
draw(pointer(Cell, Step), under) :-
    turned(Cell, Step, '<path d="M-15-4H4v-7L17 0L4 11V4H-15z" fill="#b9d1f0"/>').
draw(pill(Cells), under) :-
    Cells = [Row-Column|_],
    reverse(Cells, [Lower-Later|_]),
    format('<rect x="~0f" y="~0f" width="~0f" height="~0f" rx="16" fill="white" stroke="#b5b5b5" stroke-width="3"/>~n',
           [40*Column + 4, 40*Row + 4, 40*(Later - Column) + 32, 40*(Lower - Row) + 32]).
draw(corner(Heights, Row-Column), over) :-
    Point = (Row + 0.5)-(Column + 0.5),
    at(Point, '<circle cx="~0f" cy="~0f" r="12" fill="white" stroke="black"/>~n'),
    ( Heights = [A, B, C|More] -> Lines = [[A, B]-19, [C|More]-28] ; Lines = [Heights-23.5] ),
    forall(member(Line-Down, Lines), ( atomic_list_concat(Line, ' ', Text), text(Text, Point, 20-Down, ' font-size="9"') )).
draw(odd(Cell), under) :-
    at(Cell, '<circle cx="~0f" cy="~0f" r="15" fill="#d5d5d5"/>~n').
draw(even(Cell), under) :-
    at(Cell, '<path d="M~0f ~0fm-14-14h28v28h-28z" fill="#d5d5d5"/>~n').
draw(marks(Text, Cell), over) :-
    fitted(Text, 9, Cell, 20-37, ' fill="#444"').
draw(sign(Low, High), over) :-
    beside(Low, High, Down-Right),
    Low = Row-Column,
    format('<g transform="matrix(~d ~d ~d ~d ~0f ~0f)"><path d="M-4-7h8v14h-8z" fill="white"/>\c
            <path d="M3-6L-3 0L3 6" fill="none" stroke="black" stroke-width="2"/></g>~n',
           [Right, Down, Down, Right, 40*Column + 20 + 20*Right, 40*Row + 20 + 20*Down]).
draw(thermometer([Bulb|Cells]), under) :-
    at(Bulb, '<circle cx="~0f" cy="~0f" r="15" fill="#ccc"/>~n'),
    at(Bulb, '<path fill="none" stroke="#ccc" stroke-width="12" stroke-linecap="round" stroke-linejoin="round" d="M~0f ~0f'),
    forall(member(Cell, Cells), at(Cell, 'L~0f ~0f')),
    format('"/>~n').
draw(cage(Total, Cells), over) :-
    format('<path fill="none" stroke="black" stroke-dasharray="3 2" d="'),
    forall(( member(Cell, Cells), beside(Cell, Other, Step), \+ memberchk(Other, Cells) ), cage_side(Cells, Cell, Step)),
    format('"/>~n'),
    Total \== '',
    min_member(Row-Column, Cells),
    atom_length(Total, Digits),
    format('<path d="M~0f ~0fh~0fv10H~0fz" fill="white"/>~n', [40*Column + 2, 40*Row + 2, 6*Digits + 2, 40*Column + 2]),
    text(Total, Row-Column, 3-11, ' font-size="10" text-anchor="start"').

%!  pencil_spot(+Shape, +Height, -Size, -Offset:pair) is det.

pencil_spot(Shape, Height, Size, (3 + Pitch*(Right + 0.5))-(3 + Pitch*(Down + 0.85))) :-
    shape_heights(Shape, Lowest, Tallest),
    Across is ceiling(sqrt(Tallest - Lowest + 1)),
    Pitch is 34/Across,
    ( Tallest < 10 -> Size is min(12, Pitch) ; Size is 0.75*Pitch ),
    Index is Height - Lowest,
    divmod(Index, Across, Down, Right).

%!  ink(?Colour, ?Ink) is nondet.

ink(grey, '#b5b5b5').
ink(green, '#8fdc8f').
ink(purple, '#e0a6e0').
ink(orange, '#ffc27a').
ink(blue, '#6f9fdc').
ink('light blue', '#a5e3fa').
ink(teal, '#8fd8d0').

%!  tip(+Kind, +Cells) is det.
%
%   Draws the end of a line (a ring, a square or an arrowhead) in the first of Cells.

tip(none, _).
tip(ring, [Cell|_]) :-
    at(Cell, '<circle cx="~0f" cy="~0f" r="16" fill="white"/>~n').
tip(square, [Cell|_]) :-
    at(Cell, '<path d="M~0f ~0fm-15-15h30v30h-30z" fill="white"/>~n').
tip(arrow, [Row-Column, Before-Left|_]) :-
    turned(Row-Column, (Row - Before)-(Column - Left), '<path d="M-7-7L0 0L-7 7"/>').

%!  turned(+Cell, +Direction:pair, +Element) is det.
%
%   Element is drawn about the centre of Cell, with its x axis in that Direction.

turned(Cell, Down-Right, Element) :-
    at(Cell, '<g transform="translate(~0f ~0f)'),
    format(' rotate(~0f)">~w</g>~n', [atan2(Down, Right)*180/pi, Element]).

%!  halfway(+Cell, +Other, -Point:pair) is det.

halfway(Row-Column, Lower-Later, ((Row + Lower)/2)-((Column + Later)/2)).

%!  fitted(+Text, +Largest, +Cell, +Offset, +Attributes) is det.
%
%   Draws Text at the font size Largest, or smaller if that is needed to fit its cell.

fitted(Text, Largest, Cell, Offset, Attributes) :-
    atom_length(Text, Length),
    format(atom(Style), ' font-size="~1f"~w', [min(Largest, 60/max(1, Length)), Attributes]),
    text(Text, Cell, Offset, Style).

%!  cage_side(+Cells, +Cell, +Step:pair) is det.
%
%   Draws the cage's outline on the side of Cell that faces Step. Each end of that stroke stops short at an outer corner, runs to the
%   next cell where the outline is straight, and reaches into that cell at an inner corner.

cage_side(Cells, Row-Column, Down-Right) :-
    forall(member(Command-Sign, ['M'-1, 'L'-(-1)]),
           ( Along is Sign*Right,
             Across is Sign*Down,
             beside(Row-Column, Next, Along-Across),
             beside(Next, Diagonal, Down-Right),
             ( \+ memberchk(Next, Cells) -> Reach = 16 ; memberchk(Diagonal, Cells) -> Reach = 24 ; Reach = 20 ),
             format('~w~0f ~0f', [Command, 40*Column + 20 + 16*Right + Reach*Across, 40*Row + 20 + 16*Down + Reach*Along])
           )).

%!  height(+Height, +Cell, +Attributes, +ParkColour) is det.
%
%   Draws Height in its cell. A park is drawn as a tree.

height(0, Cell, _, Colour) :- !,
    at(Cell, '<path d="M~0f ~0fm0-13l7 10h-3l6 10h-8v5h-4v-5h-8l6-10h-3z"'),
    format(' fill="~w"/>~n', [Colour]).
height(Height, Cell, Attributes, _) :-
    text(Height, Cell, 20-28, Attributes).

%!  at(+Cell, +Format) is det.
%
%   Writes Format with the x and y of the centre of Cell as its arguments.

at(Row-Column, Format) :-
    format(Format, [40*Column + 20, 40*Row + 20]).

%!  text(+Text, +Cell, +Offset:pair, +Attributes) is det.

text(Text, Row-Column, Right-Down, Attributes) :-
    ( integer(Text) -> Xml = Text ; quoted(Text, Xml) ),
    format('<text x="~0f" y="~0f"~w>~w</text>~n', [40*Column + Right, 40*Row + Down, Attributes, Xml]).

%!  quoted(+Text, -Xml) is det.

quoted(Text, Xml) :-
    printable(Text, Clean),
    xml_quote_cdata(Clean, Xml, ascii).
