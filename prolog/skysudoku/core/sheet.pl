:- module(skysudoku_sheet,
          [ parity_heights/3,           % +Tallest, ?Parity, ?Heights
            pill_cells/4,               % +Digits, +Cells, -Pill, -Arrow
            place/3,                    % ?Clue, ?Rows, ?Edges
            sheet_clues/3,              % +Rows, +Edges, -Clues
            outside/5                   % +Side, ?Dir, ?Index, ?Row, ?Column
          ]).
:- use_module(grid).

/** <module> A puzzle as it stands on paper

A sheet is sheet(Box, Rows, [North, South, West, East]), with a number in each
place and 0 for none. The edges run left to right and top to bottom.
*/

%!  parity_heights(+Tallest, ?Parity, ?Heights:list) is nondet.

parity_heights(Tallest, Parity, Heights) :-
    member(Parity-Rest, [odd-1, even-0]),
    findall(Height, ( between(1, Tallest, Height), Height mod 2 =:= Rest ), Heights).

%!  pill_cells(+Digits, +Cells, -Pill, -Arrow) is semidet.
%
%   The clue pill(Digits, Cells) can be drawn: Pill runs to the right or downwards, and Arrow is a path that starts in one of its cells.

pill_cells(Digits, Cells, Pill, [Start, Next|Others]) :-
    length(Pill, Digits),
    append(Pill, [Next|Others], Cells),
    Digits > 1,
    once(( member(Step, [0-1, 1-0]), forall(nextto(Cell, Later, Pill), beside(Cell, Later, Step)) )),
    once(( ( member(Start, Pill), beside(Start, Next, _) ; member(Start, Pill) ), is_path([Start, Next|Others]) )).

%!  place(?Clue, ?Rows, ?Edges) is nondet.

place(g(Height, Row, Column), Rows, _) :-
    grid_cell(Rows, Row, Column, Height).
place(v(Visible, Dir, Index), _, [North, South, West, East]) :-
    member(Dir-Edge, [n-North, s-South, w-West, e-East]),
    nth1(Index, Edge, Visible).

%!  sheet_clues(+Rows, +Edges, -Clues:ordset) is det.
%
%   Clues are those written in Rows and Edges. A cell may hold a list of heights, which becomes in/3, or g/3 if the list has one item.

sheet_clues(Rows, Edges, Clues) :-
    findall(Clue, ( place(Entry, Rows, Edges), \+ arg(1, Entry, 0), entry_clue(Entry, Clue) ), Found),
    sort(Found, Clues).

%!  entry_clue(+Entry, -Clue) is det.

entry_clue(g([Height], Row, Column), g(Height, Row, Column)) :- !.
entry_clue(g(Heights, Row, Column), in(Heights, Row, Column)) :- is_list(Heights), !.
entry_clue(Clue, Clue).

%!  outside(+Side, ?Dir, ?Index, ?Row, ?Column) is semidet.
%
%   Row and Column locate the edge clue at Dir and Index, if the margins are counted as rows and columns 0 and Side + 1.

outside(Side, Dir, Index, Row, Column) :-
    Beyond is Side + 1,
    memberchk(Dir-Row-Column, [n-0-Index, s-Beyond-Index, w-Index-0, e-Index-Beyond]).
