:- module(skysudoku_table,
          [ read_table/4                % +Lines, +First, +Box, -Puzzle
          ]).
:- use_module(library(apply), [exclude/3, foldl/4, maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, last/2, member/2, nth0/3, reverse/2]).
:- use_module(library(pairs), [pairs_keys_values/3, pairs_values/2]).
:- use_module('../pure/grid', [grid_columns/2]).
:- use_module('../pure/shape', [side_limit/2]).
:- use_module(detect, [is_comment/1, line_kind/4]).
:- use_module(paper, [paper_puzzle/5]).
:- use_module(row).
:- use_module(source).

/** <module> The format `grid`: from lines to a square table

A line of the table is Number-Row, with its number in the text and a row of
line_row/2. Spare empty rows and columns are dropped only where there is one way
to do it.
*/

%!  read_table(+Lines, +First, +Box, -Puzzle) is semidet.
%
%   Fails if there are only rules or empty rows, as around a title.

read_table(Lines, First, Box, Puzzle) :-
    line_number(Lines, Start),
    gather(Lines, First, size(0, 0, false), Block),
    once(( member(_-items(Items), Block), member(Item, Items), integer(Item) )),
    at_line(Start, ( square(Block, Box, Rows, Bars, Rules), paper_puzzle(Rows, Bars, Rules, Box, Puzzle) )).

%!  gather(+Lines, +Line, +Size, -Block) is det.
%
%   A table ends at a title or another format, and at an empty line once it has
%   as many rows as columns. Size is size(Rows, Columns, StartsEmpty).

gather(Lines, Line, Size0, Block) :-
    line_number(Lines, Number),
    line_row(Line, Row),
    (   ends(Row, Size0)
    ->  Block = []
    ;   Block = [Number-Row|More],
        grown(Row, Size0, Size),
        gather_next(Lines, Size, More)
    ).

%!  gather_next(+Lines, +Size, -Block) is det.

gather_next(Lines, Size, Block) :-
    (   next_line(Lines, Line)
    ->  trimmed(Line, Text),
        (   is_comment(Text)
        ->  gather_next(Lines, Size, Block)
        ;   ( Text == "" ; line_kind(any, any, Line, grid) ; Size = size(_, 16, _), string_length(Text, 16) )
        ->  gather(Lines, Line, Size, Block)
        ;   put_back(Lines, Line),
            Block = []
        )
    ;   Block = []
    ).

%!  ends(+Row, +Size) is semidet.

ends(gap, size(Rows, Columns, _)) :-
    Rows >= Columns.
ends(items(Items), size(Rows, Columns, false)) :-
    Rows >= Columns,
    Rows > 0,
    maplist(is_empty, Items).

%!  grown(+Row, +Size0, -Size) is det.

grown(items(Items), size(Rows0, Columns0, StartsEmpty0), size(Rows, Columns, StartsEmpty)) :- !,
    Rows is Rows0 + 1,
    cells(Items, Cells),
    length(Cells, Width),
    Columns is max(Columns0, Width),
    (   Rows0 =:= 0,
        maplist(is_empty, Items)
    ->  StartsEmpty = true
    ;   StartsEmpty = StartsEmpty0
    ).
grown(_, Size, Size).

%!  cells(+Items, -Cells) is det.

cells(Items, Cells) :-
    exclude(==(bar), Items, Cells).

%!  is_empty(+Item) is semidet.

is_empty(empty).
is_empty(tab).

%!  square(+Block, +Box, -Rows, -Bars, -Rules) is det.
%
%   Rows are Number-Cells, as many as each has cells. Bars and Rules say after
%   how many columns and rows a line is drawn. If tabs do not make sense as
%   separators, they are taken for alignment.

square(Block, Box, Rows, Bars, Rules) :-
    catch(fitted(Block, Box, Rows, Bars, Rules), refused(Formal, Message, Line),
          (   maplist(without_tabs, Block, Aligned),
              catch(fitted(Aligned, Box, Rows, Bars, Rules), refused(_, _, _), fail),
              \+ ( member(_-items(Items), Block), memberchk(tab, Items), \+ has_written_blank(Block),
                   append(_, [Cell, tab|_], Items), integer(Cell) )
          ->  true
          ;   throw(refused(Formal, Message, Line))
          )).

%!  without_tabs(+Line0, -Line) is det.

without_tabs(Number-items(Items), Number-Row) :- !,
    exclude(==(tab), Items, Kept),
    ( Kept == [] -> Row = gap ; Row = items(Kept) ).
without_tabs(Line, Line).

%!  has_written_blank(+Block) is semidet.

has_written_blank(Block) :-
    member(_-items(Items), Block),
    memberchk(0, Items),
    !.

%!  fitted(+Block, +Box, -Rows, -Bars, -Rules) is det.

fitted(Block, Box, Rows, Bars, Rules) :-
    findall(Number-Cells, ( member(Number-items(Items), Block), cells(Items, Cells) ), Ragged),
    foldl(widest, Ragged, 0, Width),
    length(Ragged, Height),
    (   Height =:= 1,
        Width mod 4 =:= 0
    ->  refuse('a bare list of clues needs the option format(clockwise) or format(nswe)', [])
    ;   Side is min(Height, Width) - 2,
        side_limit(Most, _),
        Side > Most
    ->  readable_side(Side)
    ;   true
    ),
    with_empty_lines(Block, Ragged, Width, Listed),
    with_corners(Listed, Width, Cornered),
    (   uses_empty_fields(Block)
    ->  Short = trimmed
    ;   Short = refused
    ),
    maplist(of_width(Short, Width), Cornered, Full),
    cropped(Full, Width, Box, Rows),
    (   Rows == Full
    ->  bars(Block, Width, Bars),
        rules(Block, 0, Rules)
    ;   \+ ( member(_-items(Items), Block), memberchk(bar, Items) )
    ->  Bars = [],
        Rules = []
    ;   refuse('this grid has drawn rules and spare empty rows or columns', [])
    ).

%!  widest(+Row, +Width0, -Width) is det.

widest(_-Cells, Width0, Width) :-
    length(Cells, Length),
    Width is max(Width0, Length).

%!  uses_empty_fields(+Block) is semidet.
%
%   Blanks are empty fields, and those at the end of a row have been left out.

uses_empty_fields(Block) :-
    \+ has_written_blank(Block),
    once(( member(_-items(Some), Block), member(Item, Some), is_empty(Item) )),
    \+ ( member(_-items(Items), Block), last(Items, Last), is_empty(Last) ).

%!  with_empty_lines(+Block, +Ragged, +Width, -Rows) is det.
%
%   Among fields, an empty line is a row if just that makes the table square.

with_empty_lines(Block, Ragged, Width, Rows) :-
    (   Ragged = [First-_|_],
        last(Ragged, Last-_),
        \+ has_written_blank(Block),
        \+ length(Ragged, Width),
        length(Empty, Width),
        maplist(=(empty), Empty),
        findall(Number-Empty, ( member(Number-gap, Block), Number > First, Number < Last ), Gaps),
        append(Ragged, Gaps, All),
        length(All, Width)
    ->  keysort(All, Rows)
    ;   Rows = Ragged
    ).

%!  with_corners(+Rows0, +Width, -Rows) is det.

with_corners(Rows0, Width, Rows) :-
    (   append([Top0|Middle], [Bottom0], Rows0),
        Middle \== [],
        forall(member(_-Cells, Middle), length(Cells, Width)),
        Top0 = _-[Corner|_],
        length(Rows0, Width),
        (   is_empty(Corner),
            \+ ( member(_-Cells, Middle), last(Cells, Last), is_empty(Last) )
        ->  Missing = right
        ;   Missing = both
        ),
        maplist(cornered(Missing, Width), [Top0, Bottom0], [Top, Bottom])
    ->  append([Top|Middle], [Bottom], Rows)
    ;   Rows = Rows0
    ).

%!  cornered(+Missing, +Width, +Edge0, -Edge) is semidet.

cornered(Missing, Width, Number-Cells, Number-Full) :-
    (   Missing == both
    ->  append([corner|Cells], [corner], Full)
    ;   append(Cells, [empty], Full)
    ),
    length(Full, Width).

%!  of_width(+Short, +Width, +Row0, -Row) is det.

of_width(Short, Width, Number-Cells, Number-Full) :-
    length(Cells, Length),
    (   ( Length =:= Width ; Short == trimmed ; maplist(is_empty, Cells) )
    ->  length(Full, Width),
        append(Cells, Padding, Full),
        maplist(=(empty), Padding)
    ;   at_line(Number, refuse('this row has ~d cells, but another has ~d', [Length, Width]))
    ).

%!  cropped(+Rows0, +Width, +Box, -Rows) is det.

cropped(Rows0, Width, Box, Rows) :-
    length(Rows0, Height),
    Least is min(Height, Width),
    (   Box = box(High, Wide),
        Least > High*Wide
    ->  ( Least >= High*Wide + 2 -> Size is High*Wide + 2 ; Size is High*Wide )
    ;   Size = Least
    ),
    (   crop(Rows0, Size, Kept),
        pairs_keys_values(Kept, Numbers, Cells0),
        grid_columns(Cells0, Columns0),
        pairs_values(Keyed0, Columns0),
        crop(Keyed0, Size, Keyed),
        pairs_values(Keyed, Columns),
        grid_columns(Columns, Cells)
    ->  pairs_keys_values(Rows, Numbers, Cells)
    ;   refuse('this table of ~d rows and ~d columns is no square grid, or it is not clear which empty rows belong to it',
               [Height, Width])
    ).

%!  crop(+Lines0:list(pair), +Size, -Lines) is semidet.
%
%   Drops empty lines from the ends, if there is just one way to leave Size.

crop(Lines0, Size, Lines) :-
    length(Lines0, Length),
    leading_empty(Lines0, Leading),
    reverse(Lines0, Reversed),
    leading_empty(Reversed, Trailing),
    Spare is Length - Size,
    Dropped is min(Leading, Spare),
    Dropped =:= max(0, Spare - Trailing),
    length(Before, Dropped),
    length(Lines, Size),
    append(Before, Rest, Lines0),
    append(Lines, _, Rest).

%!  leading_empty(+Lines, -Count) is det.

leading_empty(Lines, Count) :-
    once(( nth0(Count, Lines, _-Cells), \+ maplist(is_empty, Cells) ; length(Lines, Count) )).

%!  bars(+Block, +Width, -Bars:ordset) is det.

bars(Block, Width, Bars) :-
    findall(Places,
            ( member(_-items(Items), Block),
              cells(Items, Cells),
              length(Cells, Width),
              setof(Place, Before^After^Passed^( append(Before, [bar|After], Items),
                                                 cells(Before, Passed),
                                                 length(Passed, Place)
                                               ), Places)
            ),
            Found),
    sort(Found, Different),
    (   Different == []
    ->  Bars = []
    ;   Different = [Bars]
    ->  true
    ;   refuse_rule(irregular_regions)
    ).

%!  rules(+Block, +Passed, -Rules:ordset) is det.

rules([], _, []).
rules([_-Row|Block], Passed, Rules) :-
    (   Row = items(_)
    ->  Next is Passed + 1,
        rules(Block, Next, Rules)
    ;   rules(Block, Passed, Later),
        ( Row == rule, \+ memberchk(Passed, Later) -> Rules = [Passed|Later] ; Rules = Later )
    ).
