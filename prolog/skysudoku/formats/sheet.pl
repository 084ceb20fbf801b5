:- module(skysudoku_sheet,
          [ parity_heights/3,           % +Tallest, ?Parity, ?Heights
            clue_place/2,               % +Clue, -Place
            each_cell_once/2,           % +Written, -Clue
            may_be_zero/1,              % +EdgeClue
            place/3,                    % ?Clue, ?Rows, ?Edges
            sheet_clues/3,              % +Rows, +Edges, -Clues
            numbers_clues/4,            % +Side, +Edges, +Cells, -Clues
            outside/5                   % +Side, ?Dir, ?Index, ?Row, ?Column
          ]).
:- use_module(library(lists), [is_set/1, list_to_set/2, member/2, nth1/3]).
:- use_module('../pure/grid').
:- use_module('../pure/rule', [rule_clue/4, rule_option/2]).
:- use_module(refusals, [expect/3]).

/** <module> A puzzle as it stands on paper

A sheet is sheet(Box, Rows, [North, South, West, East]), with a number in each
place and 0 for none. The edges run left to right and top to bottom.
*/

%!  parity_heights(+Tallest, ?Parity, ?Heights:list) is nondet.

parity_heights(Tallest, Parity, Heights) :-
    member(Parity-Rest, [odd-1, even-0]),
    findall(Height, ( between(1, Tallest, Height), Height mod 2 =:= Rest ), Heights).

%!  clue_place(+Clue, -Place) is semidet.
%
%   Place is a cell, or a place on the edge with the rule.

clue_place(Clue, Place) :-
    rule_clue(Name, _, Where, Clue),
    memberchk(Where-Place, [cell(_, _)-Where, edge(_, _)-(Name-Where)]).

%!  each_cell_once(+Written, -Clue) is det.
%
%   To other programs, cells that must differ are a set. To us a cell that is listed twice would have to
%   differ from itself. Where the rule also counts or adds its cells, the programs disagree on such a list.

each_cell_once(Written, Clue) :-
    (   rule_clue(Name, _, cells(Listed), Written),
        rule_option(Name, distinct),
        \+ is_set(Listed)
    ->  expect(rule_option(Name, native(different)), 'a cell comes twice in ~w', [Written]),
        list_to_set(Listed, Cells),
        rule_clue(Name, [], cells(Cells), Clue)
    ;   Clue = Written
    ).

%!  may_be_zero(+EdgeClue) is semidet.

may_be_zero(Name) :-
    ( rule_option(Name, zero) -> true ; rule_option(Name, own) ).

%!  place(?Clue, ?Rows, ?Edges) is nondet.

place(g(Height, Row, Column), Rows, _) :-
    grid_cell(Rows, Row, Column, Height).
place(v(Visible, Dir, Index), _, [North, South, West, East]) :-
    member(Dir-Edge, [n-North, s-South, w-West, e-East]),
    nth1(Index, Edge, Visible).

%!  sheet_clues(+Rows, +Edges, -Clues:ordset) is det.
%
%   A cell may also be a list of pencil marks.

sheet_clues(Rows, Edges, Clues) :-
    findall(Clue, ( place(Entry, Rows, Edges), \+ arg(1, Entry, 0), entry_clue(Entry, Clue) ), Found),
    sort(Found, Clues).

%!  entry_clue(+Entry, -Clue) is det.

entry_clue(g([Height], Row, Column), g(Height, Row, Column)) :- !.
entry_clue(g(Heights, Row, Column), in(Heights, Row, Column)) :- is_list(Heights), !.
entry_clue(Clue, Clue).

%!  numbers_clues(+Side, +Edges, +Cells, -Clues:ordset) is det.
%
%   Edges and Cells are flat lists, and either may be empty.

numbers_clues(Side, EdgeNumbers, Cells, Clues) :-
    forall(( member(Numbers-Lines-What, [EdgeNumbers-4-'edge clues', Cells-Side-cells]), length(Numbers, Count), Count > 0 ),
           expect(Count =:= Lines*Side, 'there are places for ~d ~w instead of ~0f', [Count, What, Lines*Side])),
    runs(Side, EdgeNumbers, Edges),
    runs(Side, Cells, Rows),
    sheet_clues(Rows, Edges, Clues).

%!  outside(+Side, ?Dir, ?Index, ?Row, ?Column) is semidet.
%
%   An edge clue stands in row or column 0, or one beyond the last.

outside(Side, Dir, Index, Row, Column) :-
    Beyond is Side + 1,
    memberchk(Dir-Row-Column, [n-0-Index, s-Beyond-Index, w-Index-0, e-Index-Beyond]).
