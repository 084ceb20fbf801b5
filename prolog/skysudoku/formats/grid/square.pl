:- module(skysudoku_square,
          [ square/5,                   % +Block, +Box, -Rows, -Bars, -Separators
            size/3                      % +Block, -Height, -Width
          ]).
:- use_module('../refusals').
:- use_module(row, [divided/4, is_empty/1]).

/** <module> The format `grid`: from a block of rows to a square table

Spare empty rows and columns are dropped only if there is exactly one way to do so.
*/

%!  size(+Block, -Height, -Width) is det.

size(Block, Height, Width) :-
    findall(Length, ( member(row(_, Cells, _, _), Block), length(Cells, Length) ), Lengths),
    length(Lengths, Height),
    max_list([0|Lengths], Width).

%!  square(+Block, +Box, -Rows, -Bars, -Separators) is det.
%
%   Rows are pairs LineNumber-Cells that form a square. Bars and Separators have the number of columns or rows before each drawn
%   line. If Block is refused, it is tried again without its empty fields between tabs, unless those seem to be the grid's blanks.

square(Block, Box, Rows, Bars, Separators) :-
    catch(fitted(Block, Box, Rows, Bars, Separators), refused(Formal, Message, Line),
          (   ( has_cells(Block, [0]) -> true ; \+ ( has_cells(Block, [Cell, tab]), integer(Cell) ) ),
              maplist(without_tabs, Block, Aligned),
              catch(fitted(Aligned, Box, Rows, Bars, Separators), refused(_, _, _), fail)
          ->  true
          ;   throw(refused(Formal, Message, Line))
          )).

%!  has_cells(+Block, ?Run:list) is nondet.

has_cells(Block, Run) :-
    member(row(_, Cells, _, _), Block),
    append([_, Run, _], Cells).

%!  without_tabs(+Row0, -Row) is det.

without_tabs(row(Number, Cells, Bars, _), Row) :- !,
    exclude(==(tab), Cells, Kept),
    findall(Bar, ( member(Old, Bars), length(Before, Old), append(Before, _, Cells),
                   exclude(==(tab), Before, Left), length(Left, Bar) ), Moved),
    ( Kept == [] -> Row = gap(Number) ; Row = row(Number, Kept, Moved, none) ).
without_tabs(Row, Row).

%!  fitted(+Block, +Box, -Rows, -Bars, -Separators) is det.

fitted(Block, Box, Rows, Bars, Separators) :-
    size(Block, Height, Width),
    ( Height =:= 1, Width mod 4 =:= 0 -> refuse_bare_list ; true ),
    Side is max(1, min(Height, Width) - 2),
    readable_side(Side),
    with_empty_lines(Block, Height, Width, Listed),
    with_corners(Listed, Width, Cornered),
    % Where blanks are empty fields, those at the end of a row may have been left out.
    (   \+ has_cells(Block, [0]),
        has_cells(Block, [Cell]),
        is_empty(Cell),
        \+ ( member(row(_, Cells, _, _), Block), last(Cells, Last), is_empty(Last) )
    ->  true
    ;   forall(( member(Number-Cells, Cornered), \+ maplist(is_empty, Cells), length(Cells, Length) ),
               at_line(Number, expect(Length =:= Width, 'this row has ~d cells, but another has ~d', [Length, Width])))
    ),
    maplist(padded(Width), Cornered, Full),
    cropped(Full, Width, Box, Rows),
    findall(Own, ( member(row(_, Whole, Own, _), Block), Own \== [], length(Whole, Width) ), Found),
    ( Found == [] -> Bars = [] ; sort(Found, [Bars]) -> true ; refuse_rule(irregular_regions) ),
    exclude(subsumes_term(gap(_)), Block, Drawn),
    (   Rows == Full
    ->  divided(separator, Drawn, _, Separators)
    ;   memberchk(row(_, _, [_|_], _), Block)
    ->  refuse('this grid has both drawn lines and spare empty rows or columns', [])
    ;   Separators = []
    ).

%!  with_empty_lines(+Block, +Height, +Width, -Rows) is det.
%
%   If no blank is written out, the empty lines inside the block count as rows, provided that counting all makes the table square.

with_empty_lines(Block, Height, Width, Rows) :-
    findall(Number-Cells, member(row(Number, Cells, _, _), Block), Written),
    (   Written = [First-_|_],
        last(Written, Last-_),
        \+ has_cells(Block, [0]),
        findall(Gap, ( member(gap(Number), Block), between(First, Last, Number), padded(Width, Number-[], Gap) ), Gaps),
        length(Gaps, Missing),
        Height + Missing =:= Width
    ->  append(Written, Gaps, All),
        keysort(All, Rows)
    ;   Rows = Written
    ).

%!  with_corners(+Rows0, +Width, -Rows) is det.
%
%   Restores the corners of a square table whose first and last rows were written without them, and so are too short.

with_corners(Rows0, Width, Rows) :-
    (   append([First-Top0|Middle], [Last-Bottom0], Rows0),
        Middle \== [],
        length(Rows0, Width),
        forall(member(_-Cells, Middle), length(Cells, Width)),
        Top0 = [Corner|_],
        (   is_empty(Corner),
            \+ ( member(_-Cells, Middle), last(Cells, End), is_empty(End) )
        ->  Left-Right = []-[empty]
        ;   Left-Right = [corner]-[corner]
        ),
        maplist(append, [[Left, Top0, Right], [Left, Bottom0, Right]], [Top, Bottom]),
        maplist(length, [Top, Bottom], [Width, Width])
    ->  append([First-Top|Middle], [Last-Bottom], Rows)
    ;   Rows = Rows0
    ).

%!  padded(+Width, +Row0, -Row) is det.

padded(Width, Number-Cells, Number-Full) :-
    length(Full, Width),
    append(Cells, Padding, Full),
    maplist(=(empty), Padding).

%!  cropped(+Rows0, +Width, +Box, -Rows) is det.
%
%   Drops empty rows and columns around the table until it is square, and of the size that Box asks for if that fits.

cropped(Rows0, Width, Box, Rows) :-
    length(Rows0, Height),
    Least is min(Height, Width),
    ( Box = box(High, Wide), member(Rim, [2, 0]), Size is High*Wide + Rim, Size =< Least -> true ; Size = Least ),
    expect(( crop(Rows0, Size, Kept), turned(Kept, Numbers, Columns0, _),
             crop(Columns0, Size, Columns), turned(Columns, _, Rows, Numbers)
           ), 'this table of ~d rows and ~d columns is no square grid, or it is not clear which empty rows belong to it',
           [Height, Width]).

%!  turned(+Lines:list(pair), -Keys, -Across:list(pair), ?AcrossKeys) is det.

turned(Lines, Keys, Across, AcrossKeys) :-
    pairs_keys_values(Lines, Keys, Cells),
    grid_columns(Cells, Turned),
    pairs_keys_values(Across, AcrossKeys, Turned).

%!  crop(+Lines0:list(pair), +Size, -Lines) is semidet.
%
%   Drops empty rows (or columns) from both ends until Size are left. Fails unless there is exactly one way to do so.

crop(Lines0, Size, Lines) :-
    length(Lines, Size),
    findall(Lines, limit(2, ( after_empty(Lines0, Rest), append(Lines, After, Rest), after_empty(After, []) )), [Lines]).

%!  after_empty(+Lines, ?Rest) is nondet.

after_empty(Lines, Lines).
after_empty([_-Cells|Lines], Rest) :-
    maplist(is_empty, Cells),
    after_empty(Lines, Rest).
