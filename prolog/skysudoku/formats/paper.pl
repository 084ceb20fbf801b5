:- module(skysudoku_paper,
          [ paper_puzzle/5,             % +Rows, +Bars, +Separators, +Wanted, -Puzzle
            rim/3                       % +Table, -Rows, -Edges
          ]).
:- use_module(boxes).
:- use_module(refusals).

/** <module> The format `grid`, last stage: from a square table to a puzzle

Decides whether the rim of the table (its outermost rows and columns) holds edge clues, and what the boxes are. Bars and
Separators list the vertical and horizontal drawn lines, each as the number of columns or rows before it.
*/

%!  paper_puzzle(+Rows:list(pair), +Bars, +Separators, +Wanted, -Puzzle) is det.

paper_puzzle(Numbered, AllBars, AllSeparators, Wanted-EdgeClue, Puzzle) :-
    pairs_values(Numbered, Written),
    maplist(maplist(cell_number), Written, Table),
    length(Table, Size),
    % Without bars, a separator above or below the table is not part of a frame.
    ( AllBars == [] -> inner(Size, 0, AllSeparators, Drawn) ; Drawn = AllSeparators ),
    maplist(telling(Size), [AllBars, Drawn], [Bars, Separators]),
    (   member(Line-Own, Numbered),
        memberchk(-1, Own),
        \+ ( inside(Table, Inner, _), forall(member(Middle, Inner), \+ memberchk(-1, Middle)) )
    ->  at_line(Line, refuse('a 0 may be a clue of the rule ~w, so it cannot also stand for a blank: write "." for a blank', [EdgeClue]))
    ;   ( Wanted == any, EdgeClue \== count, Size > 2 ; has_rim(Wanted, Written, Table, Size, Bars, Separators) )
    ->  Rim = 1,
        rim(Table, Rows, Edges)
    ;   Rim-Rows-Edges = 0-Table-[]
    ),
    length(Rows, Side),
    readable_side(Side),
    forall(( nth1(Down, Numbered, Number-Cells), nth1(Index, Cells, Cell), integer(Cell), Cell > Side,
             \+ ( Rim =:= 1, EdgeClue \== count, member(End, [1, Size]), memberchk(End, [Down, Index]) )
           ),
           at_line(Number, refuse('~d is too large for a grid of side ~d, in cell ~d', [Cell, Side, Index]))),
    ( Wanted == any -> drawn_box(Side, Rim, Bars, Separators, Box) ; Box = latin(Side) ),
    sheet_clues(Rows, Edges, Clues),
    ( Bars-Separators == []-[] -> Puzzle = undrawn(ss(Box, Clues)) ; Puzzle = ss(Box, Clues) ),
    % A spreadsheet saves an empty first row but not an empty last one, which can shift edge clues to where givens belong.
    (   Written = [Top|_],
        maplist(atom, Top),
        findall(Height-House, ( member(g(Height, Row, Column), Clues), member(House, [row(Row), column(Column)]) ), Uses),
        \+ is_set(Uses)
    ->  refuse('this table starts with an empty row, and its givens clash: is there a margin or a spare row above it?', [])
    ;   true
    ).

%!  cell_number(+Cell, -Number) is det.

cell_number(Cell, Number) :-
    ( atom(Cell) -> Number = 0 ; Number = Cell ).

%!  telling(+Size, +Lines, -Telling) is det.
%
%   Telling is the drawn Lines, or [] if they say nothing about boxes: they run between all cells, or underline a Markdown heading.

telling(Size, Lines, Telling) :-
    (   ( Lines == [1], Size > 2 ; Size > 3, inner(Size, 0, Lines, Inner), spacing(Size, Inner, 1) )
    ->  Telling = []
    ;   Telling = Lines
    ).

%!  has_rim(+Box, +Written, +Table, +Size, +Bars, +Separators) is semidet.
%
%   Succeeds if the rim of Table holds edge clues. If the option shape/1 gave Box, Table must be two cells wider than that shape. If
%   Box is `any`, the rim holds clues if its corners were left out or a frame is drawn inside it. It holds none if drawn lines divide
%   or frame the whole table. Otherwise it holds clues if the corners are blank and every number fits the inner grid.

has_rim(box(Height, Width), _, _, Size, _, _) :- !,
    Size =:= Height*Width + 2.
has_rim(any, Written, Table, Size, Bars, Separators) :-
    Size > 2,
    Last is Size - 1,
    (   ( Written = [[corner|_]|_] ; member(Lines, [Bars, Separators]), memberchk(1, Lines), memberchk(Last, Lines) )
    ->  true
    ;   member(Lines, [Bars, Separators]),
        inner(Size, 0, Lines, Inner),
        ( Inner == [] -> Lines == [0, Size] ; spacing(Size, Inner, _) )
    ->  fail
    ;   inside(Table, _, _),
        forall(( member(Row, Table), member(Number, Row) ), Number =< Size - 2)
    ).

%!  rim(+Table, -Rows, -Edges) is det.
%!  inside(+Table, -Rows, -Edges) is semidet.
%
%   Splits Table into its inner Rows and its four outer Edges. If a corner is not blank, rim/3 throws and inside/3 fails.

rim(Table, Rows, Edges) :-
    expect(inside(Table, Rows, Edges), 'a corner of this grid holds a number', []).

inside(Table, Rows, [North, South, West, East]) :-
    ends(Table, Top-Bottom, Middle),
    maplist(ends, [Top, Bottom|Middle], [0-0, 0-0|Ends], [North, South|Rows]),
    pairs_keys_values(Ends, West, East).

%!  ends(+List, ?Ends:pair, -Middle) is semidet.

ends([First|Rest], First-Last, Middle) :-
    once(append(Middle, [Last], Rest)).

%!  inner(+Side, +Rim, +Lines, -Inner) is det.
%
%   Inner are the drawn Lines strictly inside the grid, counted from its first cell. Rim is 1 if there is a rim of edge clues, else 0.

inner(Side, Rim, Lines, Inner) :-
    findall(Place, ( member(Line, Lines), Place is Line - Rim, Place > 0, Place < Side ), Inner).

%!  spacing(+Side, +Inner, -Step) is semidet.
%
%   The Inner lines divide Side into equal parts of Step cells, as [3, 6] does for side 9.

spacing(Side, [Step|Others], Step) :-
    Side mod Step =:= 0,
    Count is Side // Step - 1,
    findall(Place, ( between(2, Count, Index), Place is Index*Step ), Others).

%!  drawn_box(+Side, +Rim, +Bars, +Separators, -Box) is det.
%
%   Box is the shape that the drawn lines show. A frame alone means no boxes. If nothing is drawn, square boxes are assumed.

drawn_box(Side, Rim, Bars, Separators, Box) :-
    maplist(inner(Side, Rim), [Bars, Separators], [Across, Down]),
    Far is Side + Rim,
    findall(x, ( member(Lines, [Bars, Separators]), memberchk(Rim, Lines), memberchk(Far, Lines) ), Framed),
    (   Across-Down \== []-[]
    ->  expect(( ( Across == [] -> true ; spacing(Side, Across, Width) ),
                 ( Down == [] -> Height is Side // Width ; spacing(Side, Down, Height) ),
                 Width is Side // Height
               ), 'the drawn lines do not make equal boxes of ~d cells', [Side]),
        Box = box(Height, Width)
    ;   Framed = [_, _]
    ->  Box = latin(Side)
    ;   Framed = [_]
    ->  refuse('this grid has a frame on two sides only, which does not show whether it has boxes: give the option shape(Shape)', [])
    ;   unstated_shape(any, Side, Box)
    ).
