:- module(skysudoku_borders,
          [ shape_border/2              % +Shape, -Border
          ]).
:- use_module(library(lists), [append/3, nth1/3]).
:- use_module('../core/grid').
:- use_module('../core/shape').

/** <module> The thick lines of a grid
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
    (   Lines = Rows,
        Border = right_of(Index, Gap)
    ;   Lines = Columns,
        Border = below(Gap, Index)
    ),
    nth1(Index, Lines, Labels),
    append(Before, [Label, Other|_], Labels),
    Label \== Other,
    length([Label|Before], Gap).
