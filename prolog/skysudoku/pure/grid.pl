:- module(skysudoku_grid,
          [ grid_of_side/2,             % +Side, ?Rows
            grid_columns/2,             % +Rows, -Columns
            grid_boxes/3,               % +Box, +Rows, -Boxes
            grid_cell/4,                % +Rows, ?Row, ?Column, ?Cell
            grid_view/5,                % +Rows, +Columns, +Dir, +Index, -Line
            grid_views/2,               % +Rows, -Views
            line_visible/2,             % +Line, -Count
            of_length/2,                % +Length, -List
            runs/3                      % +Length, +List, -Runs
          ]).
:- use_module(library(apply), [foldl/5, maplist/2, maplist/3, maplist/4]).
:- use_module(library(lists), [append/2, append/3, member/2, nth1/3, reverse/2]).

/** <module> The parts of a grid that is a list of rows
*/

%!  grid_of_side(+Side, ?Rows) is semidet.
%
%   Rows is a square matrix. Fails on any other term.

grid_of_side(Side, Rows) :-
    length(Grid, Side),
    maplist(of_length(Side), Grid),
    Rows = Grid.

%!  of_length(+Length, -List) is det.

of_length(Length, List) :-
    length(List, Length).

%!  grid_columns(+Rows, -Columns) is det.
%
%   Rows need not be square, but there must be one.

grid_columns([Row|Rows], Columns) :-
    foldl(next_column, Row, Columns, [Row|Rows], _).

%!  next_column(+Ignored, -Column, +Rows, -Rests) is det.

next_column(_, Column, Rows, Rests) :-
    maplist(head_tail, Rows, Column, Rests).

%!  head_tail(?List, ?Head, ?Tail) is semidet.

head_tail([Head|Tail], Head, Tail).

%!  grid_boxes(+Box, +Rows, -Boxes:list(list)) is det.
%
%   The boxes in reading order. There are none if Box is box(1, _).

grid_boxes(box(1, _), _, Boxes) :- !,
    Boxes = [].
grid_boxes(box(Height, Width), Rows, Boxes) :-
    runs(Height, Rows, Bands),
    maplist(band_boxes(Width), Bands, BoxesByBand),
    append(BoxesByBand, Boxes).

%!  band_boxes(+Width, +Band, -Boxes) is det.

band_boxes(Width, Band, Boxes) :-
    maplist(runs(Width), Band, Segments),
    grid_columns(Segments, Stacks),
    maplist(append, Stacks, Boxes).

%!  runs(+Length, +List, -Runs) is semidet.
%
%   Runs is List cut into pieces of Length items.

runs(_, [], []) :- !.
runs(Length, List, [Run|Runs]) :-
    length(Run, Length),
    append(Run, Rest, List),
    runs(Length, Rest, Runs).

%!  grid_cell(+Rows, +Row, +Column, ?Cell) is semidet.
%!  grid_cell(+Rows, -Row, -Column, ?Cell) is nondet.

grid_cell(Rows, Row, Column, Cell) :-
    nth1(Row, Rows, Cells),
    nth1(Column, Cells, Cell).

%!  grid_view(+Rows, +Columns, +Dir, +Index, -Line) is det.
%
%   Line is what a viewer on the edge Dir has in front, nearest first.

grid_view(Rows, Columns, Dir, Index, Line) :-
    (   memberchk(Dir, [w, e])
    ->  nth1(Index, Rows, Cells)
    ;   nth1(Index, Columns, Cells)
    ),
    (   memberchk(Dir, [n, w])
    ->  Line = Cells
    ;   reverse(Cells, Line)
    ).

%!  grid_views(+Rows, -Views) is det.
%
%   Views are all the edge clues of a grid of integers.

grid_views(Rows, Views) :-
    grid_columns(Rows, Columns),
    length(Rows, Side),
    findall(v(Visible, Dir, Index),
            ( member(Dir, [n, e, s, w]),
              between(1, Side, Index),
              grid_view(Rows, Columns, Dir, Index, Line),
              line_visible(Line, Visible)
            ),
            Views).

%!  line_visible(+Line:list(integer), -Count) is det.

line_visible([First|Others], Count) :-
    line_visible(Others, First, 1, Count).

%!  line_visible(+Line, +Tallest, +Count0, -Count) is det.

line_visible([], _, Count, Count).
line_visible([Height|Line], Tallest, Count0, Count) :-
    (   Height > Tallest
    ->  Count1 is Count0 + 1,
        line_visible(Line, Height, Count1, Count)
    ;   line_visible(Line, Tallest, Count0, Count)
    ).
