:- module(skysudoku_grid,
          [ grid_of_side/2,             % +Side, ?Rows
            grid_columns/2,             % +Rows, -Columns
            grid_houses/3,              % +Shape, +Rows, -Houses
            box_labels/2,               % +Shape, -Labels
            grid_cell/4,                % +Rows, ?Row, ?Column, ?Cell
            grid_cells/3,               % +Rows, +Places, -Cells
            beside/3,                   % +Cell, ?Other, ?Step
            side_by_side/2,             % +Shape, -Pair
            is_connected/1,             % +Cells
            is_path/1,                  % +Cells
            square_corner/2,            % ?Cells, ?Corner
            edge_cells/4,               % +Side, +Dir, +Index, -Cells
            ray/4,                      % +Side, +Start, +Step, -Cells
            diagonal_from/4,            % +Side, ?Cells, ?Step, -Outside
            long_diagonal/3,            % +Side, ?Slope, ?Cells
            grid_view/4,                % +Rows, +Dir, +Index, -Line
            grid_views/2,               % +Rows, -Views
            must_be_grid/2,             % +Caller, @Rows
            must_be_heights/3,          % +Caller, +Heights, +Rows
            of_length/2,                % +Length, -List
            runs/3                      % +Length, +List, -Runs
          ]).
:- use_module(errors).
:- use_module(shape).

/** <module> Rows, columns, boxes and lines of a grid that is a list of rows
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
%   Rows need not be square, but must have at least one row.

grid_columns([Row|Rows], Columns) :-
    foldl(next_column, Row, Columns, [Row|Rows], _).

%!  next_column(+Ignored, -Column, +Rows, -Rests) is det.

next_column(_, Column, Rows, Rests) :-
    maplist(head_tail, Rows, Column, Rests).

%!  head_tail(?List, ?Head, ?Tail) is semidet.

head_tail([Head|Tail], Head, Tail).

%!  grid_houses(+Shape, +Rows, -Houses:list(pair)) is det.
%
%   Houses are the rows, columns, boxes and diagonals, each as Name-Cells with Name such as box(2) or diagonal(main).

grid_houses(Shape, Rows, Houses) :-
    grid_columns(Rows, Columns),
    foldl(named(row), Rows, NamedRows, 1, _),
    foldl(named(column), Columns, NamedColumns, 1, _),
    grid_boxes(Shape, Rows, Boxes),
    foldl(named(box), Boxes, NamedBoxes, 1, _),
    (   Shape = diagonals(_)
    ->  length(Rows, Side),
        findall(Places, long_diagonal(Side, _, Places), Both),
        maplist(grid_cells(Rows), Both, [Main, Anti]),
        Diagonals = [diagonal(main)-Main, diagonal(anti)-Anti]
    ;   Diagonals = []
    ),
    append([NamedRows, NamedColumns, NamedBoxes, Diagonals], Houses).

%!  named(+Kind, +Cells, -House:pair, +Index, -Next) is det.

named(Kind, Cells, Name-Cells, Index, Next) :-
    Name =.. [Kind, Index],
    Next is Index + 1.

%!  grid_boxes(+Shape, +Rows, -Boxes:list(list)) is det.

grid_boxes(Shape, Rows, Boxes) :-
    (   box_labels(Shape, LabelRows)
    ->  maplist(append, [LabelRows, Rows], [Labels, Cells]),
        pairs_keys_values(Pairs, Labels, Cells),
        keysort(Pairs, Sorted),
        group_pairs_by_key(Sorted, Groups),
        pairs_keys_values(Groups, _, Boxes)
    ;   Boxes = []
    ).

%!  box_labels(+Shape, -Labels:list(list)) is semidet.
%
%   Labels is a list of rows with the number of each cell's box, counted from 1. Fails if there are no boxes.

box_labels(Shape, Labels) :-
    shape_boxes(Shape, Base),
    (   Base = regions(Own)
    ->  Labels = Own
    ;   shape_box(Base, box(Height, Width)),
        Height > 1,
        Side is Height*Width,
        findall(Label,
                ( between(1, Side, Row),
                  between(1, Side, Column),
                  Label is (Row-1) // Height * Height + (Column-1) // Width + 1
                ),
                All),
        runs(Side, All, Labels)
    ).

%!  runs(+Length, +List, -Runs) is semidet.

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

%!  grid_cells(+Rows, +Places:list(pair), -Cells) is det.

grid_cells(Rows, Places, Cells) :-
    maplist(cell_at(Rows), Places, Cells).

%!  cell_at(+Rows, +Place:pair, -Cell) is det.

cell_at(Rows, Row-Column, Cell) :-
    grid_cell(Rows, Row, Column, Cell).

%!  beside(+Cell:pair, ?Other:pair, ?Step:pair) is nondet.
%
%   Other shares a side with Cell, and may be outside the grid.

beside(Row-Column, Other, Down-Right) :-
    member(Down-Right, [0-1, 1-0, 0-(-1), (-1)-0]),
    OtherRow is Row + Down,
    OtherColumn is Column + Right,
    Other = OtherRow-OtherColumn.

%!  side_by_side(+Shape, -Pair:list) is nondet.
%
%   Pair is each two cells that share a side, in reading order.

side_by_side(Shape, [Row-Column, Lower-Later]) :-
    shape_side(Shape, Side),
    between(1, Side, Row),
    between(1, Side, Column),
    beside(Row-Column, Lower-Later, Down-Right),
    Down + Right > 0,
    max(Lower, Later) =< Side.

%!  is_connected(+Cells:list(pair)) is semidet.

is_connected([First|Others]) :-
    is_connected([First], Others).

%!  is_connected(+Reached, +Others) is semidet.

is_connected([], []).
is_connected([Cell|Reached], Others) :-
    partition(is_beside(Cell), Others, Near, Far),
    append(Near, Reached, More),
    is_connected(More, Far).

%!  is_beside(+Cell, +Other) is semidet.

is_beside(Cell, Other) :-
    once(beside(Cell, Other, _)).

%!  is_path(+Cells) is semidet.
%
%   A line can be drawn through Cells: there are at least two, all different, and each touches the next, if only at a corner.

is_path(Cells) :-
    Cells = [_, _|_],
    is_set(Cells),
    forall(nextto(Row-Column, Lower-Later, Cells), max(abs(Row - Lower), abs(Column - Later)) =:= 1).

%!  square_corner(+Cells, -Corner:pair) is semidet.
%!  square_corner(-Cells, +Corner:pair) is det.
%
%   Cells are a block of two by two, in any order, and Corner is the one at its top left.

square_corner(Cells, Row-Column) :-
    ( var(Cells) -> Cells = Sorted ; msort(Cells, Sorted) ),
    Sorted = [Row-Column, Row-Next, Lower-Column, Lower-Next],
    succ(Row, Lower),
    succ(Column, Next).

%!  edge_cells(+Side, +Dir, +Index, -Cells:list(pair)) is det.
%
%   Cells are the row or column Index, as Row-Column pairs, starting from the edge Dir.

edge_cells(Side, Dir, Index, Cells) :-
    findall(Cell,
            ( between(1, Side, Near),
              Far is Side + 1 - Near,
              memberchk(Dir-Cell, [n-(Near-Index), s-(Far-Index), w-(Index-Near), e-(Index-Far)])
            ),
            Cells).

%!  ray(+Side, +Start:pair, +Step:pair, -Cells) is det.
%
%   Cells are Start, and then each cell in the direction Step (Down-Right) up to the edge of the grid.

ray(Side, Row-Column, Down-Right, [Row-Column|Cells]) :-
    Lower is Row + Down,
    Later is Column + Right,
    ( between(1, Side, Lower), between(1, Side, Later) -> ray(Side, Lower-Later, Down-Right, Cells) ; Cells = [] ).

%!  diagonal_from(+Side, ?Cells, ?Step:pair, -Outside:pair) is nondet.
%
%   Cells run diagonally from one edge of the grid to another, in the direction Step. The first cell must be bound.
%   Outside is the place in the margin one step before that cell.

diagonal_from(Side, [Row-Column|Others], Down-Right, Before-Left) :-
    member(Down-Right, [1-1, 1-(-1), (-1)-1, (-1)-(-1)]),
    Before is Row - Down,
    Left is Column - Right,
    \+ ( between(1, Side, Before), between(1, Side, Left) ),
    ray(Side, Before-Left, Down-Right, [_, Row-Column|Others]).

%!  long_diagonal(+Side, ?Slope, ?Cells) is nondet.
%
%   Cells are the long diagonal with Slope `main` or `anti`. If Cells is bound, its cells may be in any order.

long_diagonal(Side, Slope, Cells) :-
    member(Slope-Top-Step, [main-1-(1-1), anti-Side-(1-(-1))]),
    diagonal_from(Side, [1-Top|Others], Step, _),
    ( var(Cells) -> Cells = [1-Top|Others] ; msort(Cells, [1-Top|Others]) ).

%!  grid_view(+Rows, +Dir, +Index, -Line) is det.
%
%   Line has the items of the row or column Index, starting from the edge Dir.

grid_view(Rows, Dir, Index, Line) :-
    length(Rows, Side),
    edge_cells(Side, Dir, Index, Cells),
    grid_cells(Rows, Cells, Line).

%!  grid_views(+Rows, -Views) is det.
%
%   Views are all the v/3 clues that hold for Rows, a grid of integers.

grid_views(Rows, Views) :-
    length(Rows, Side),
    findall(v(Visible, Dir, Index),
            ( member(Dir, [n, e, s, w]),
              between(1, Side, Index),
              grid_view(Rows, Dir, Index, Line),
              foldl(see, Line, 0-0, _-Visible)
            ),
            Views).

%!  see(+Height, +Before:pair, -After:pair) is det.
%
%   Each pair has the tallest height so far, and the number of buildings seen. A park (0) is never seen.

see(Height, Tallest-Count, After) :-
    ( Height > Tallest -> More is Count + 1, After = Height-More ; After = Tallest-Count ).

%!  must_be_grid(+Caller, @Rows) is det.
%
%   Raises an error unless Rows is a square matrix whose side is within side_limit/2.

must_be_grid(Caller, Rows) :-
    must_be_list(Caller, 'a grid', Rows),
    maplist(must_be_list(Caller, 'a row'), Rows),
    length(Rows, Side),
    (   ( Side =:= 0 ; member(Cells, Rows), \+ length(Cells, Side) )
    ->  raise(Caller, domain_error(skysudoku_grid, Rows), 'a grid must be square and have at least one cell', [])
    ;   must_be_shape(Caller, latin(Side), _)
    ).

%!  must_be_heights(+Caller, +Heights:pair, +Rows) is det.

must_be_heights(Caller, Heights, Rows) :-
    forall(grid_cell(Rows, Row, Column, Cell),
           must_be_between(Caller, Heights, Cell, format('the cell in row ~d, column ~d', [Row, Column]))).
