:- module(skysudoku_towers,
          [ write_towers/1,             % +Sheet
            read_tatham/3               % +Lines, +First, -Puzzle
          ]).
:- use_module(library(dcg/basics), [digits//1]).
:- use_module(boxes, [marked_regions/3]).
:- use_module(clues, [numbers_clues/4]).
:- use_module(source).
:- autoload(library(ordsets), [ord_intersect/2, ord_union/2]).
:- autoload(address, [address/4]).
:- autoload(lists, [sheet_numbers/5]).

/** <module> The format `towers`: reads a game id, address or save file of Simon Tatham's Towers or Solo, and writes an id
*/

%!  read_tatham(+Lines, +First, -Puzzle) is det.

read_tatham(Lines, Line, Puzzle) :-
    trimmed(Line, Text),
    (   string_concat("SAVEFILE", _, Text)
    ->  saved_id(Lines, Id)
    ;   sub_string(Text, _, _, _, ".html#")
    ->  address(Text, _, _, Id)
    ;   Id = Text
    ),
    expect(parsed(game_id(Puzzle), Id),
           'this is not a game id of Towers (N:CLUES or N:CLUES,GIVENS) or of Solo (CxR:GIVENS)', []).

%!  saved_id(+Lines, -Id) is det.

saved_id(Lines, Id) :-
    findall(Name-Value, line_while(Lines, saved_field(Name, Value), _), Fields),
    ( memberchk("GAME"-Game, Fields), \+ memberchk(Game, ["Towers", "Solo"]) -> refuse_rule(Game) ; true ),
    Known = ["VERSION", "GAME", "PARAMS", "CPARAMS", "SEED", "HEXSEED", "DESC", "PRIVDESC", "AUXINFO", "UI", "TIME", "NSTATES",
             "STATEPOS", "MOVE", "SOLVE", "RESTART"],
    forall(member(Key-_, Fields), expect(memberchk(Key, Known), 'the line ~w of this save file is not known', [Key])),
    % CPARAMS describes the current game and is preferred. PARAMS may already be set for the next game.
    expect(( member(Own, ["CPARAMS", "PARAMS"]), memberchk(Own-Parameters, Fields), memberchk("DESC"-Description, Fields) ),
           'this save file lacks its PARAMS or its DESC line', []),
    atomic_list_concat([Parameters, Description], :, Id).

%!  saved_field(-Key, -Value, +Line) is semidet.

saved_field(Key, Value, Line) :-
    split_string(Line, ":", " ", [Key, Length, Value|_]),
    number_string(_, Length),
    is_made_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ", Key),
    Key \== "SAVEFILE".

%!  game_id(-Puzzle)// is semidet.
%
%   An id of Solo starts like "3x3:" or "9j:". An id of Towers starts with its side, as in "4:", but that may be left out.

game_id(Puzzle) -->
    natural(Height),
    ( "x", natural(Width) | \+ \+ "j", { Width = 1 } ),
    !,
    { Side is Height*Width, readable_side(Side) },
    solo_flags(Flags),
    colon,
    solo_puzzle(box(Height, Width), Flags, Puzzle).
game_id(ss(latin(Side), Clues)) -->
    ( natural(Side), ( "d", [_] -> [] ; [] ), \+ "/" -> { readable_side(Side) }, colon ; [] ),
    edges(Edges),
    { length(Edges, Count), ignore(Side is max(1, (Count + 2) // 4)), readable_side(Side) },
    ( "," -> cells(Cells), { Cells \== [] } ; { Cells = [] } ),
    { numbers_clues(Side, Edges, Cells, Clues) }.

%!  solo_flags(-Flags)// is det.
%
%   The flags for symmetry and difficulty are skipped, because they do not change the rules.

solo_flags([Flag|Flags]) --> ( "x", { Flag = diagonals } | "j", { Flag = jigsaw } | "k", { Flag = killer } ), !, solo_flags(Flags).
solo_flags(Flags) --> ( "d", [_] | ( "r" | "md" | "m" | "a" ), digits(_) ), !, solo_flags(Flags).
solo_flags([]) --> [].

%!  solo_puzzle(+Box, +Flags, -Puzzle)// is semidet.
%
%   After the givens come the regions of a jigsaw, and then the cages of a killer and a grid of their totals.

solo_puzzle(box(Height, Width), Flags, ss(Shape, Clues)) -->
    { Side is Height*Width },
    filled_cells(Side, Givens),
    (   { memberchk(jigsaw, Flags) }
    ->  ",", areas(Side, Regions), { areas_shape(Side, Regions, Boxes) }
    ;   { Boxes = box(Height, Width) }
    ),
    (   { memberchk(killer, Flags) }
    ->  ",", areas(Side, Areas), ",", filled_cells(Side, Totals), { maplist(area_cage(Totals), Areas, Cages) }
    ;   { Cages = [] }
    ),
    { append(Givens, Cages, All), sort(All, Clues), ( memberchk(diagonals, Flags) -> Shape = diagonals(Boxes) ; Shape = Boxes ) }.

%!  filled_cells(+Side, -Givens)// is semidet.

filled_cells(Side, Givens) -->
    cells([First|Cells]),
    { numbers_clues(Side, [], [First|Cells], Givens) }.

%!  colon// is semidet.

colon --> "#", { refuse('this is a random seed, from which only the game can make the puzzle: copy the game id', []) }.
colon --> ":".

%!  edges(-Numbers)// is det.

edges([Number|More]) -->
    ( natural(Number) -> [] ; { Number = 0 } ),
    ( "/" -> edges(More) ; { More = [] } ).

%!  cells(-Numbers)// is det.

cells([Height|Cells]) --> natural(Height), { Height > 0 }, !, cells(Cells).
cells(Cells) --> "_", !, cells(Cells).
cells(Cells) --> skipped(0'a, 0'z, Cells, Rest), !, cells(Rest).
cells([]) --> [].

%!  areas(+Side, -Areas:list(list(pair)))// is det.
%
%   Areas are Solo's regions or cages. They and their cells are in reading order. An id says for each pair of adjacent cells whether
%   a wall divides them: first the pairs within each row, then those within each column. An extra wall ends the list.

areas(Side, Areas) -->
    walls(Walls),
    { findall(Pair, inner_side(Side, Pair), Pairs, [end]),
      expect(pairs_keys_values(Sides, Pairs, Walls), 'the walls in this game id do not fit a grid of side ~d', [Side]),
      findall([Row-Column], ( between(1, Side, Row), between(1, Side, Column) ), Singles),
      findall(Pair, member(Pair-0, Sides), Open),
      foldl(joined, Open, Singles, Unsorted),
      sort(Unsorted, Areas)
    }.

%!  walls(-Walls:list)// is det.
%
%   Walls has 1 for a wall and 0 for an open pair. Each character counts the open pairs before the next wall: `_` is none, and `a`
%   to `y` are 1 to 25. A `z` is 25 open pairs with no wall after them.

walls([1|Walls]) --> "_", !, walls(Walls).
walls(Walls) --> skipped(0'a, 0'y, Walls, [1|Rest]), !, walls(Rest).
walls(Walls) --> "z", !, { findall(0, between(1, 25, _), Walls, Rest) }, walls(Rest).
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
    setof(Cell-Label, Area^( nth1(Label, Areas, Area), member(Cell, Area) ), Pairs),
    pairs_values(Pairs, Labels),
    expect(marked_regions(Side, Labels, Shape), 'the walls in this game id do not make ~d regions of ~d cells', [Side, Side]).

%!  area_cage(+Totals, +Cells, -Cage) is det.
%
%   Totals has g(Total, Row, Column) for one cell of each cage.

area_cage(Totals, Cells, cage(Total, Cells)) :-
    findall(Own, ( member(Row-Column, Cells), member(g(Own, Row, Column), Totals) ), Found),
    Cells = [First|_],
    expect(Found = [Total], 'the cage of the cell ~w needs one total', [First]).

%!  write_towers(+Sheet) is det.

write_towers(Sheet) :-
    sheet_numbers(nswe, Sheet, Side, Edges, Cells),
    findall(Field, ( member(Number, Edges), ( Number =:= 0 -> Field = '' ; Field = Number ) ), Fields),
    atomic_list_concat(Fields, /, Clues),
    format('~d:~w', [Side, Clues]),
    ( Cells == [] -> true ; format(',~@', [write_cells(Cells)]) ),
    nl.

%!  write_cells(+Cells) is det.

write_cells(Cells) :-
    with_skips(0'a, 0'z, Cells, Items),
    forall(append(_, [Item|Later], Items), ( integer(Item), Later = [Next|_], integer(Next) -> format('~d_', [Item]) ; write(Item) )).
