:- module(skysudoku_areas,
          [ solo_areas//2,              % +Side, -Areas
            areas_shape/3,              % +Side, +Areas, -Shape
            area_cage/3                 % +Totals, +Cells, -Cage
          ]).
:- use_module(library(apply), [foldl/4, partition/4]).
:- use_module(library(lists), [member/2, nth1/3]).
:- use_module(library(ordsets), [ord_intersect/2, ord_union/2]).
:- use_module(library(pairs), [pairs_keys_values/3, pairs_values/2]).
:- use_module(boxes, [marked_regions/3]).
:- use_module(refusals).

/** <module> Reads the regions and cages (together: areas) in a game id of Simon Tatham's Solo

An id says for each pair of adjacent cells whether a wall divides them: first the pairs within each row, then those within
each column. Each character counts the open pairs before the next wall: `_` is none, and `a` to `y` are 1 to 25. A `z` is 25
open pairs with no wall after them. An extra wall ends the list.
*/

%!  solo_areas(+Side, -Areas:list(list(pair)))// is det.
%
%   The areas and their cells are in reading order.

solo_areas(Side, Areas) -->
    walls(Walls),
    { findall(Pair, inner_side(Side, Pair), Pairs, [end]),
      expect(pairs_keys_values(Sides, Pairs, Walls), 'the walls in this game id do not fit a grid of side ~d', [Side]),
      findall([Row-Column], ( between(1, Side, Row), between(1, Side, Column) ), Singles),
      findall(Pair, member(Pair-open, Sides), Open),
      foldl(joined, Open, Singles, Unsorted),
      sort(Unsorted, Areas)
    }.

%!  walls(-Walls:list)// is det.

walls([wall|Walls]) --> "_", !, walls(Walls).
walls(Walls) -->
    [Letter],
    { between(0'a, 0'z, Letter) },
    !,
    { Last is min(Letter, 0'y),
      findall(open, between(0'a, Last, _), Walls, Later),
      ( Letter == 0'z -> Later = Rest ; Later = [wall|Rest] )
    },
    walls(Rest).
walls([]) --> [].

%!  inner_side(+Side, -Cells:list(pair)) is nondet.

inner_side(Side, Cells) :-
    member(Cells, [[Line-Before, Line-After], [Before-Line, After-Line]]),
    between(1, Side, Line),
    between(2, Side, After),
    Before is After - 1.

%!  joined(+Cells:list(pair), +Areas0, -Areas) is det.

joined(Cells, Areas0, [Area|Others]) :-
    partition(ord_intersect(Cells), Areas0, Touching, Others),
    ord_union(Touching, Area).

%!  areas_shape(+Side, +Areas, -Shape) is det.

areas_shape(Side, Areas, Shape) :-
    findall(Cell-Label, ( nth1(Label, Areas, Area), member(Cell, Area) ), Pairs),
    keysort(Pairs, Sorted),
    pairs_values(Sorted, Labels),
    expect(marked_regions(Side, Labels, Shape), 'the walls in this game id do not make ~d regions of ~d cells', [Side, Side]).

%!  area_cage(+Totals, +Cells, -Cage) is det.
%
%   Totals has g(Total, Row, Column) for one cell of each cage.

area_cage(Totals, Cells, cage(Total, Cells)) :-
    findall(Own, ( member(Row-Column, Cells), member(g(Own, Row, Column), Totals) ), Found),
    Cells = [First|_],
    expect(Found = [Total], 'the cage of the cell ~w needs one total', [First]).
