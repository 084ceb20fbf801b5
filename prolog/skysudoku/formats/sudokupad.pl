:- module(skysudoku_sudokupad,
          [ write_sudokupad/3           % +Puzzle, +Credits, +Solution
          ]).
:- use_module('../core/json', [object_line/2]).
:- use_module('../draw/figures', [figures/4, puzzle_figure/3]).
:- use_module('../draw/instructions').
:- use_module('../draw/strokes').
:- use_module('../engine/foreign', [pack_text/2]).

/** <module> Writes the format `sudokupad`: a link in SudokuPad's own format, which holds the strokes of our picture

SudokuPad gives a point as [Row, Column] in cells, from the corner of the grid. It gives widths and fonts in units of which a cell has 64.
*/

%!  write_sudokupad(+Puzzle, +Credits:pair, +Solution:list) is det.
%
%   Credits is Title-Author. Solution has the heights in reading order, or is empty.

write_sudokupad(ss(Shape, Clues), Title-Author, Solution) :-
    shape_side(Shape, Side),
    figures(Shape, Clues, Drawn, _),
    findall(json(Pairs), ( between(1, Side, Row), between(1, Side, Column),
                           findall(value = Symbol, ( memberchk(drawn(g(Height, Row, Column), _, _), Drawn), symbol(Height, Symbol) ), Pairs) ), Objects),
    runs(Side, Objects, Cells),
    findall(Region, ( box_labels(Shape, Labels), bagof(Row-Column, grid_cell(Labels, Row, Column, _Label), Box), maplist(from_zero, Box, Region) ), Regions),
    findall(Key-json(Pairs), ( ( Regions == [], Figure = borders(Shape) ; puzzle_figure(Shape, Drawn, Figure) ), feature(Figure, Key, Pairs) ), Features),
    findall(Key = Entries, bagof(Entry, member(Key-Entry, Features), Entries), Drawings),
    instructions(ss(Shape, Clues), [], Rules, Facts),
    shape_heights(Shape, Lowest, Tallest),
    findall(Note, ( Lowest =:= 0, Note = "Enter 0 for a park." ; between(10, 35, Tallest), Note = "Enter A for 10, B for 11, and so on." ), Notes),
    append([Rules, Facts, Notes], Sentences),
    atomic_list_concat(Sentences, ' ', Text),
    findall(solution = Answer, ( Solution = [_|_], Tallest =< 35, maplist(symbol, Solution, Symbols), atomics_to_string(Symbols, Answer) ), Checked),
    % SudokuPad would mark the parks of a house as repeats.
    findall(conflictchecker = 0, ( shape_parks(Shape, Parks), Parks > 1 ), Settings),
    variant_sha1(ss(Shape, Clues), Id),
    object_line([ id = Id, cellSize = 64, cells = Cells, regions = Regions, settings = json(Settings),
                  metadata = json([title = Title, author = Author, rules = Text|Checked])|Drawings ], Json),
    pack_text(Json, Payload),
    format('https://sudokupad.app/scl~w~n', [Payload]).

%!  symbol(+Height, -Symbol:string) is det.
%
%   A cell of SudokuPad holds one digit or letter. A given above 35 has none, and is written as its number.

symbol(Height, Symbol) :-
    ( Height =< 35 -> format(string(Symbol), '~36R', [Height]) ; number_string(Height, Symbol) ).

%!  feature(+Figure, -Key, -Pairs) is nondet.
%!  feature(+Stroke, +Layer, -Key, -Pairs) is nondet.
%
%   Pairs are each object that draws Figure, and Key names the list that holds it. SudokuPad draws the givens and the thin lines itself,
%   and the cages too, whose strokes would make the link five times as long. It adds 4 to the size of each font.

feature(cage(Text, Cells), cages, [cells = Listed, value = Value]) :- !,
    maplist(from_zero, Cells, Listed),
    atom_string(Text, Value).
feature(Figure, Key, Pairs) :-
    Figure \= given(_, _),
    stroke(Figure, Layer, Stroke),
    feature(Stroke, Layer, Key, Pairs).

feature(path(Runs, Fill, Pen), Layer, lines, [wayPoints = Points, target = Target, color = Colour, thickness = Width|Options]) :-
    memberchk(Layer-Target, [under-underlay, grid-'cell-grids', over-overlay]),
    pen(Pen, Fill, Colour, Width),
    findall(Pair, ( Fill \== none, colour(Fill, Hex), Pair = (fill = Hex) ), Options),
    member(Run, Runs),
    maplist(point, Run, Points).
feature(disc(Centre, Radius, Fill, Pen), Layer, Key, [center = Point, width = Size, height = Size, rounded = @(true), backgroundColor = Hex, borderColor = Colour, borderSize = Width]) :-
    memberchk(Layer-Key, [under-underlays, over-overlays]),
    point(Centre, Point),
    Size is Radius/20,
    colour(Fill, Hex),
    pen(Pen, Fill, Colour, Width).
feature(text(Centre, Text, Size, Ink), _, overlays, [center = Point, width = 0, height = 0, text = String, fontSize = Font, color = Hex, 'stroke-width' = 0]) :-
    point(Centre, Point),
    atom_string(Text, String),
    Font is round(1.6*Size) - 4,
    colour(Ink, Hex).

%!  pen(+Pen, +Fill, -Colour, -Width) is det.
%!  colour(+Colour, -Hex) is det.
%!  point(+Point, -RowAndColumn) is det.
%!  from_zero(+Cell, -RowAndColumn) is det.

pen(Pen, Fill, Hex, Width) :-
    memberchk(Pen-Colour/Own, [none-Fill/0, Colour/Own-Colour/Own]),
    colour(Colour, Hex),
    Width is round(1.6*Own).

colour(Colour, Hex) :-
    memberchk(Colour-Hex, [none-'#ffffff00', white-'#ffffff', black-'#000000', bold-'#000000', Colour-Colour]).

point([X, Y], [Row, Column]) :-
    Row is round(25*Y - 1000)/1000,
    Column is round(25*X - 1000)/1000.

from_zero(Row-Column, Indices) :-
    maplist(succ, Indices, [Row, Column]).
