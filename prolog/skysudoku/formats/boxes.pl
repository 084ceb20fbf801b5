:- module(skysudoku_boxes,
          [ usual_box/2,                % +Side, -Box
            unstated_shape/3,           % +Box, +Side, -Shape
            box_regions/2,              % +Shape, -Regions
            jigsaw_regions/3,           % +Side, +Marks, -Shape
            marked_regions/3            % +Side, +Marks, -Shape
          ]).
:- use_module(refusals, [expect/3]).

/** <module> Works out the boxes or regions of a grid that is read or written
*/

%!  usual_box(+Side, -Box) is det.
%
%   Box is the most nearly square box of Side cells that is no taller than wide, such as box(2, 3) for side 6.

usual_box(Side, Box) :-
    once(( between(1, Side, Width), Width*Width >= Side, divmod(Side, Width, Height, 0) )),
    Box = box(Height, Width).

%!  unstated_shape(+Box, +Side, -Shape) is det.
%
%   Shape is assumed for a text that does not show its boxes. If Box is `any`, Shape has square boxes, and a Side that is not a square
%   is refused. Otherwise the caller gave the option shape/1, and Shape is only a placeholder that the option replaces.

unstated_shape(box(_, _), Side, latin(Side)).
unstated_shape(any, Side, Height) :-
    expect(usual_box(Side, box(Height, Height)),
           'the boxes of a grid of side ~d are not known: give the option shape(Shape), such as shape(latin(~d))', [Side, Side]).

%!  box_regions(+Shape, -Regions:list) is det.
%
%   Regions has the number of each cell's box, counted from 0. In a shape without boxes, the rows serve as boxes.

box_regions(Shape, Regions) :-
    (   box_labels(Shape, Rows)
    ->  findall(Region, ( member(Labels, Rows), member(Label, Labels), Region is Label - 1 ), Regions)
    ;   shape_side(Shape, Side),
        findall(Region, ( between(1, Side, Row), between(1, Side, _), Region is Row - 1 ), Regions)
    ).

%!  marked_regions(+Side, +Marks:list, -Shape) is semidet.
%
%   Marks has a term for each cell, in reading order, and cells with the same term form a region. The regions are numbered in the
%   sorted order of their terms. Fails unless there are Side regions of Side cells.

marked_regions(Side, Marks, regions(Rows)) :-
    msort(Marks, Sorted),
    clumped(Sorted, Sizes),
    length(Sizes, Side),
    forall(member(_-Size, Sizes), Size =:= Side),
    findall(Label, ( member(Mark, Marks), nth1(Label, Sizes, Mark-_) ), Labels),
    runs(Side, Labels, Rows).

%!  jigsaw_regions(+Side, +Marks:list, -Shape) is semidet.
%
%   As marked_regions/3, but each region must be connected and Side above 1, so that a solution is never taken for regions.

jigsaw_regions(Side, Marks, regions(Rows)) :-
    Side > 1,
    marked_regions(Side, Marks, regions(Rows)),
    forall(setof(Row-Column, grid_cell(Rows, Row, Column, _Label), Cells), is_connected(Cells)).
