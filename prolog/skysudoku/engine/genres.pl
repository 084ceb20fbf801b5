:- module(skysudoku_genres,
          [ genre/3,                    % ?Name, ?Layout, ?Dropping
            for_level/3,                % +Level, +Usual, -Layout
            laid/5,                     % +Layout, +Dice, +Shape, +Rows, -Clues
            takes_place/4,              % +Layout, +Side, ?Row, ?Column
            random_regions/3            % +Dice, +Shape, -Irregular
          ]).
:- use_module('../rules/logic', [clue_holds/3]).
:- use_module('../rules/negative', [negative_clue/4]).
:- use_module('../rules/registry', [rule_clue/4]).
:- use_module(dice).

/** <module> The genres that contests print: how each lays its clues on a solution
*/

%!  genre(?Name, ?Layout, ?Dropping) is nondet.
%
%   laid/5 makes the clues of Layout. Dropping is `whole` if they must all stay, and `sparse` if those that are spare may go.

genre(killer, cages([2, 2, 3, 3, 4]), whole).
genre(greater_than, signs, sparse).
genre(consecutive, dots([difference-1]), whole).
genre(kropki, dots([difference-1, ratio-2]), whole).
genre(odd_even, parities, sparse).
genre(irregular, regions, whole).
genre(inner, arrows, sparse).
genre(diagonal, diagonals, sparse).

%!  for_level(+Level, +Usual, -Layout) is det.
%
%   Layout is Usual, but has larger cages for the levels above medium, which small cages hardly ever reach.

for_level(Level, Usual, Layout) :-
    (   Usual = cages(_),
        memberchk(Level-Sizes, [hard-[2, 3, 3, 4, 4, 5], expert-[3, 3, 4, 4, 5], extreme-[3, 4, 4, 5, 5]])
    ->  Layout = cages(Sizes)
    ;   Layout = Usual
    ).

%!  laid(+Layout, +Dice, +Shape, +Rows, -Clues) is det.
%
%   Clues hold for the solution Rows. The layout `regions` is a shape, and has no clues.

laid(cages(Sizes), Dice, Shape, Rows, Cages) :-
    shape_side(Shape, Side),
    tour(Dice, Side, Cells),
    cages(Cells, Sizes, Dice, Rows, Cages).
laid(signs, Dice, Shape, Rows, Signs) :-
    ( box_labels(Shape, Labels) -> Within = grid_cells(Labels, [Cell, Other], [Box, Box]) ; Within = true ),
    one_of_each(Dice, Shape, Rows, ( side_by_side(Shape, [Cell, Other]), Within ), permutation([Cell, Other], Pair), increasing(Pair), Signs).
laid(dots(Kinds), Dice, Shape, Rows, Clues) :-
    one_of_each(Dice, Shape, Rows, side_by_side(Shape, Pair), ( member(Name-Value, Kinds), rule_clue(Name, [Value], cells(Pair), Dot) ), Dot, Dots),
    findall(Clue, ( member(Kind, Kinds), negative_clue(Shape, Dots, Kind, Clue) ), Clues, Dots).
laid(parities, Dice, Shape, Rows, Marks) :-
    shape_heights(Shape, _, Tallest),
    one_of_each(Dice, Shape, Rows, grid_cell(Rows, Row, Column, _), parity_heights(Tallest, _, Heights), in(Heights, Row, Column), Marks).
laid(arrows, Dice, Shape, Rows, Arrows) :-
    shape_side(Shape, Side),
    one_of_each(Dice, Shape, Rows, grid_cell(Rows, Row, Column, _), ( beside(0-0, _, Step), ray(Side, Row-Column, Step, [A, B, C|More]) ),
                inside([A, B, C|More]), Arrows).
laid(diagonals, Dice, Shape, Rows, Counts) :-
    shape_side(Shape, Side),
    one_of_each(Dice, Shape, Rows, takes_place(diagonals, Side, Row, Column),
                ( member(Down, [1, -1]), member(Right, [1, -1]), ray(Side, Row-Column, Down-Right, [_, A, B|More]), between(1, Side, Count) ),
                view(Count, [A, B|More]), Counts).

%!  one_of_each(+Dice, +Shape, +Rows, :Place, :Choice, ?Clue, -Clues) is det.
%
%   For each answer of Place, Clues have one random Clue that holds in Rows, from among those that Choice gives, if there is one.

:- meta_predicate one_of_each(+, +, +, 0, 0, ?, -).

one_of_each(Dice, Shape, Rows, Place, Choice, Clue, Clues) :-
    findall(Picked, ( Place, findall(Clue, ( Choice, clue_holds(Shape, Rows, Clue) ), True), pick(Dice, True, Picked) ), Clues).

%!  cages(+Cells, +Sizes, +Dice, +Rows, -Cages) is det.
%
%   Cuts the path Cells into Cages, each of one of Sizes, or of another size where a height would otherwise repeat.

cages([], _, _, _, []).
cages([First|Others], Sizes, Dice, Rows, [cage(Total, Cells)|Cages]) :-
    pick(Dice, Sizes, Wanted),
    Shorter is max(2, Wanted - 1),
    once(( member(Length, [Wanted, Shorter, 3, 2, 4, 1]),
           length(Run, Length),
           append(Run, Rest, [First|Others]),
           ( Rest \= [_] ; Length =:= 1 ),
           grid_cells(Rows, Run, Heights),
           is_set(Heights)
         )),
    sum_list(Heights, Total),
    msort(Run, Cells),
    cages(Rest, Sizes, Dice, Rows, Cages).

%!  takes_place(+Layout, +Side, ?Row, ?Column) is nondet.
%
%   Layout needs this place in the margin, so no edge clue may stand there. The pattern has every symmetry of the square.

takes_place(diagonals, Side, Row, Column) :-
    Beyond is Side + 1,
    (   member(Row, [0, Beyond]), member(Column, [0, Beyond])
    ;   between(1, Side, Index), min(Index, Beyond - Index) mod 2 =:= 0, member(Dir, [n, e, s, w]), outside(Side, Dir, Index, Row, Column)
    ).

%!  random_regions(+Dice, +Shape, -Irregular) is det.
%
%   Irregular is Shape with random connected regions in place of its boxes. It may have no solution.

random_regions(Dice, Shape, Irregular) :-
    shape_side(Shape, Side),
    tour(Dice, Side, Tour),
    findall(Cell-Label, ( nth0(Index, Tour, Cell), Label is Index // Side + 1 ), Pairs),
    keysort(Pairs, Sorted),
    pairs_values(Sorted, Labels),
    runs(Side, Labels, Rows),
    shape_parks(Shape, Parks),
    canonical_shape(parks(regions(Rows), Parks), Base),
    ( Shape = diagonals(_) -> Irregular = diagonals(Base) ; Irregular = Base ).
