:- module(skysudoku_block,
          [ read_block/4,               % +Lines, +EdgeClue, +First, -Block
            as_read/2                   % +Block, -Read
          ]).
:- use_module('../detect', [is_comment/1, line_kind/3]).
:- use_module('../source').
:- use_module(aligned).
:- use_module(row).
:- use_module(square, [size/3]).

/** <module> The format `grid`: decides which lines form one block, that is, the rows of one puzzle

Source is Lines-EdgeClue: the input (see source.pl), and the rule that numbers on the edge belong to. Seen has a pair Row-Line for
each line of the block so far, with Row as line_row/4 gives it.
*/

%!  read_block(+Lines, +EdgeClue, +First, -Block) is det.
%
%   A block ends at a title or a line of another format. Once the block is as tall as wide, it may also end at an empty line, a
%   separator, or the next puzzle's number, such as "12.".

read_block(Lines, EdgeClue, First, Block) :-
    gather(Lines-EdgeClue, First, [], Seen),
    ( aligned_block(EdgeClue, Seen, Aligned) -> Block = Aligned ; pairs_keys(Seen, Block) ).

%!  gather(+Source, +Line, +Seen0, -Seen) is det.
%
%   Adds Line and the lines after it to Seen0, until the block ends. A block that aligned_block/3 can read is complete.

gather(Source, Line, Seen0, Seen) :-
    Source = Lines-EdgeClue,
    with_line(Source, Line, Seen0, Longer),
    last(Longer, Row-_),
    pairs_keys(Seen0, Before),
    ( is_numbering(Line) -> Kind = numbering ; Kind = Row ),
    (   Kind == numbering,
        size(Before, 0, _)
    ->  ( goes_on(Lines, Row) -> next_row(Source, Longer, Seen) ; Seen = Seen0 )
    ;   may_end(Kind, Before, Least),
        \+ ( Row == separator, frame_goes_on(Lines, Seen0) ),
        ( is_tall_enough(Before, Least) ; aligned_block(EdgeClue, Seen0, _) )
    ->  (   Row == separator
        ->  with_bottom_rim(Source, Longer, Seen)
        ;   Row = gap(_),
            aligned_block(EdgeClue, Seen0, _)
        ->  put_back(Lines, Line),
            with_bottom_rim(Source, Seen0, Seen)
        ;   ( Kind == numbering -> put_back(Lines, Line) ; true ),
            Seen = Seen0
        )
    ;   next_row(Source, Longer, Seen)
    ).

%!  with_line(+Source, +Line, +Seen0, -Seen) is det.

with_line(Lines-EdgeClue, Line, Seen0, Seen) :-
    line_number(Lines, Number),
    line_row(EdgeClue, Number, Line, Row),
    ( length(Seen0, Count), Count > 1000 -> readable_side(Count) ; append(Seen0, [Row-Line], Seen) ).

%!  next_row(+Source, +Seen0, -Seen) is det.

next_row(Source, Seen0, Seen) :-
    Source = Lines-_,
    forall(line_while(Lines, is_comment, _), true),
    (   lines_ahead(Lines, 1, [Line]),
        line_kind(any, Line, Kind),
        (   memberchk(Kind, [blank, grid-rows])
        ;   Kind == grid-puzzlekit, is_rim_line([], Line)
        ;   Kind = line-line(cells(_, 4, [_])), pairs_keys(Seen0, Before), size(Before, _, 16)
        )
    ->  next_line(Lines, Line),
        gather(Source, Line, Seen0, Seen)
    ;   Seen = Seen0
    ).

%!  may_end(+Row, +Before, -LeastHeight) is semidet.
%
%   Row may end the block Before if Before has at least LeastHeight rows. A row like ",,," may not if Before starts with one too.

may_end(numbering, _, 0).
may_end(gap(_), _, 0).
may_end(separator, _, 2).
may_end(row(_, Cells, [], _), Before, 1) :-
    maplist(is_empty, Cells),
    memberchk(row(_, Top, _, _), Before),
    \+ maplist(is_empty, Top).

%!  is_tall_enough(+Block, +LeastHeight) is semidet.
%
%   Block has enough rows to be a whole grid: at least LeastHeight, and at least as many as its longest row has cells.

is_tall_enough(Block, Least) :-
    as_read(Block, Read),
    size(Read, Height, Width),
    Height >= max(Least, Width).

%!  frame_goes_on(+Lines, +Seen) is semidet.
%
%   The next line has its bars where the last row has them, so the grid goes on below this separator. That test is needed
%   where blanks are spaces, because the numbers so far do not then tell how wide the grid is.

frame_goes_on(Lines, Seen) :-
    last(Seen, row(_, _, [_|_], _)-Last),
    \+ ( member(row(_, Cells, _, _)-_, Seen), memberchk(0, Cells), pairs_keys(Seen, Block), is_tall_enough(Block, 2) ),
    lines_ahead(Lines, 1, [Next]),
    maplist(bar_positions, [Last, Next], [Bars, Bars]).

%!  with_bottom_rim(+Source, +Seen0, -Seen) is det.
%
%   Adds the line of edge clues below the grid. If blanks on the rim are spaces, the grid may look complete without that
%   line. After an empty line, a line of the rim is left for the next grid if that grid follows it directly.

with_bottom_rim(Source, Seen0, Seen) :-
    Source = Lines-EdgeClue,
    ( aligned_block(EdgeClue, Seen0, _) -> blank_codes(Blanks) ; Blanks = [] ),
    (   last(Seen0, separator-_),
        memberchk(row(_, _, [_|_], _)-_, Seen0),
        next_line_if(Lines, is_rim_line(Blanks), Rim)
    ->  with_line(Source, Rim, Seen0, Seen),
        expect(\+ ( lines_ahead(Lines, 1, [Next]), line_row(count, 0, Next, separator) ),
               'this line may belong to the grid above or below it: put an empty line between the two', [])
    ;   Blanks \== [],
        lines_ahead(Lines, 3, [Gap, Rim|After]),
        line_kind(any, Gap, blank),
        is_rim_line(Blanks, Rim),
        \+ ( After = [Next], line_kind(any, Next, grid-rows) )
    ->  next_line(Lines, Gap),
        next_line(Lines, Rim),
        with_line(Source, Rim, Seen0, Seen)
    ;   Seen = Seen0
    ).

%!  is_numbering(+Line) is semidet.
%!  goes_on(+Lines, +Row) is semidet.
%
%   A line such as "12." normally numbers a puzzle. goes_on/2 succeeds if its Row is part of the grid instead. Row is a grid row if the
%   next line has as many cells. Row is an edge without corners if it has four or more cells and the next line has two more.

is_numbering(Line) :-
    trimmed(Line, Text),
    \+ sub_string(Text, 6, 1, _, _),
    parsed(( natural(_), "." ), Text).

goes_on(Lines, Row) :-
    lines_ahead(Lines, 1, [Line]),
    line_row(count, 0, Line, Next),
    maplist(size, [[Row], [Next]], _, [Width, Other]),
    ( Other =:= Width -> true ; Width > 3, Other =:= Width + 2 ).

%!  as_read(+Block, -Read) is det.
%
%   If Block is a grid of pencil marks, such as "12 3 4 12", Read has a list of heights for each cell. Otherwise Read is Block.
%   Such a grid has no blanks, the same number of words (4 to 9) in each row, and some word of several digits.

as_read(Block, Read) :-
    (   \+ memberchk(row(_, _, _, none), Block),
        findall(Row, ( member(Written, Block), ( Written = row(_, _, _, Marks) -> Row = Marks ; Row = Written ) ), Marked),
        between(4, 9, Side),
        forall(member(row(_, Cells, _, _), Marked), length(Cells, Side)),
        member(row(_, Some, _, _), Marked),
        memberchk([_, _|_], Some)
    ->  Read = Marked
    ;   Read = Block
    ).
