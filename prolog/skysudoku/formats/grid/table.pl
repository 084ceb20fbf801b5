:- module(skysudoku_table,
          [ read_table/5,               % +Lines, +Above, +First, +Wanted, -Puzzle
            block_puzzle/3              % +Block, +Wanted, -Puzzle
          ]).
:- use_module('../detect', [line_kind/3]).
:- use_module('../paper', [paper_puzzle/5]).
:- use_module('../source').
:- use_module(block).
:- use_module(row).
:- use_module(square).
:- autoload(library(terms), [mapsubterms/3]).

/** <module> The format `grid`: reads a block of rows and turns it into a puzzle

row.pl parses each line, block.pl gathers the lines, square.pl makes them a square, and ../paper.pl finds the clues and
boxes. Wanted is Box-EdgeClue, from the options shape/1 and edge_clue/1.
*/

%!  read_table(+Lines, +Above:list(pair), +First, +Wanted, -Puzzle) is semidet.
%
%   Above is [LineNumber-Line] if a title stands right before First. Fails if the block holds no puzzle data. If the table lacks
%   rows, a supposed title above or below it that is as wide as a row may be a damaged row. An error then names its bad cell.

read_table(Lines, Above, First, Wanted, Puzzle) :-
    Wanted = _-EdgeClue,
    read_block(Lines, EdgeClue, First, Block),
    % skysudoku_print/2 writes "Also: " before the rules of a variant that it can only put in words.
    ( next_line_if(Lines, string_concat("Also: ", _), _) -> refuse_rule(rule_in_words) ; true ),
    once(( member(row(_, Cells, _, _), Block), member(Cell, Cells), \+ atom(Cell) )),
    size(Block, Height, Width),
    (   Height < Width,
        (   Height > 1, member(Number-Title, Above)
        ;   lines_ahead(Lines, 1, [Title]), line_kind(any, Title, title), line_number(Lines, Last), Number is Last + 1
        ),
        line_row(count, Number, Title, Row),
        size([Row], _, Width)
    ->  ( Height + 1 =:= Width, Row \= row(_, [text(_)|_], _, _) -> ignore(refuse_text([Row])) ; true ),
        catch(block_puzzle(Block, Wanted, Puzzle), refused(syntax, Message, At),
              ( refuse_text([Row]) ; throw(refused(syntax, Message, At)) ))
    ;   block_puzzle(Block, Wanted, Puzzle),
        refuse_a_spacer(Above, Block, Wanted, Puzzle)
    ).

%!  refuse_a_spacer(+Above, +Block, +Wanted, +Puzzle) is det.
%
%   A spreadsheet saves an empty row below a title or as a margin, but drops an empty last row. The table may then be square
%   with its content one row too low. So it is refused if moving the content up gives other clues.

refuse_a_spacer(Above, Block, Wanted, Puzzle) :-
    (   findall(row(Number, Cells, [], none), member(row(Number, Cells, _, _), Block), [Top|Rows]),
        size([Top|Rows], Size, Size),
        Top = row(First, Spacer, _, _),
        maplist(is_empty, Spacer),
        last(Rows, row(Last, Bottom, _, _)),
        \+ maplist(is_empty, Bottom),
        ( Above = [_], Moved = Rows ; maplist(without_margin, Rows, Moved) ),
        Below is Last + 1,
        append(Moved, [row(Below, Spacer, [], none)], Other),
        catch(block_puzzle(Other, Wanted, undrawn(ss(Shape, Others))), refused(_, _, _), fail),
        ( Puzzle = undrawn(ss(Shape, Clues)) ; Puzzle = ss(Shape, Clues) ),
        Others \== Clues
    ->  at_line(First, refuse('this empty row may be a spacer or part of the grid: write a blank such as "." in the four corners', []))
    ;   true
    ).

%!  without_margin(+Row, -Moved) is semidet.

without_margin(row(Number, [Margin|Cells], [], none), row(Number, Moved, [], none)) :-
    is_empty(Margin),
    append(Cells, [empty], Moved).

%!  without_crosses(+Block, -Plain) is det.
%
%   Turns each "x" into a blank, unless it may be a park. An "x" may be a park in three cases: other blanks lie inside the rim; other
%   blanks lie on the rim and there are no more x's than rows; or the x's lie as the parks of a solution would.

without_crosses(Block, Plain) :-
    findall(Cells, member(row(_, Cells, _, _), Block), Rows),
    aggregate_all(count, ( member(Cells, Rows), member(cross(_), Cells) ), Crosses),
    (   aggregate_all(count, ( member(Cells, Rows), member(0, Cells) ), Blanks),
        length(Rows, Height),
        ( Blanks =:= 0 ; Crosses > Height ),
        \+ ( append([_|_], [[_|Row], _|_], Rows), append(_, [0, _|_], Row) ),
        \+ is_solved_with_parks(Rows)
    ->  mapsubterms(uncrossed, Block, Plain)
    ;   Plain = Block
    ).

%!  uncrossed(+Cross, -Blank) is semidet.

uncrossed(cross(_), 0).

%!  is_solved_with_parks(+Rows) is semidet.
%
%   With or without the rim, each row has the same heights from 1 up, so its crosses would be parks.

is_solved_with_parks(Rows) :-
    (   Inner = Rows
    ;   append([_|Middle], [_], Rows),
        findall(Row, ( member([_|Cells], Middle), append(Row, [_], Cells) ), Inner)
    ),
    findall(Heights, ( member(Row, Inner), include(integer, Row, Numbers), msort(Numbers, Heights) ), [[1|Taller]|Others]),
    maplist(==([1|Taller]), Others),
    forall(nth1(Height, [1|Taller], Own), Own =:= Height).

%!  block_puzzle(+Block, +Wanted, -Puzzle) is semidet.
%
%   Puzzle is an ss/2 term, wrapped in undrawn/1 if the block draws neither boxes nor a frame. A single cell is a 1x1 grid only if
%   it has a frame or the option shape/1 says so. Otherwise a number is refused as a stray one, and a blank fails, because a lone
%   "-" is likely a table's row of units.

block_puzzle(Block, Wanted, Puzzle) :-
    Wanted = Box-_,
    as_read(Block, Marked),
    without_crosses(Marked, Read),
    \+ refuse_text(Read),
    memberchk(row(Start, Cells, Drawn, _), Read),
    (   size(Read, 1, _),
        Drawn == [],
        Box \== box(1, 1),
        exclude(is_empty, Cells, [Lone])
    ->  Lone \== 0,
        at_line(Start, refuse('this number is neither a puzzle nor a title: write "~w."', [Lone]))
    ;   catch(at_line(Start, ( square(Read, Box, Rows, Bars, Separators), paper_puzzle(Rows, Bars, Separators, Wanted, Puzzle) )),
              refused(syntax, Message, Line),
              at_line(Line, ( may_be_edge_lists(Read) -> refuse_edge_lists(Message) ; refuse('~w', [Message]) )))
    ).

%!  may_be_edge_lists(+Block) is semidet.
%
%   Each row could hold all the edge clues of one puzzle, or each group of four rows could.

may_be_edge_lists(Block) :-
    \+ memberchk(row(_, _, [_|_], _), Block),
    size(Block, Height, Width),
    Height > 1,
    (   forall(member(row(_, Cells, _, _), Block),
               ( length(Cells, Length), divmod(Length, 4, Side, 0), Side > 1, \+ ( member(Cell, Cells), integer(Cell), Cell > Side ) ))
    ->  true
    ;   Height mod 4 =:= 0,
        Height =\= Width,
        forall(member(row(_, Cells, _, _), Block), length(Cells, Width))
    ).

%!  refuse_text(+Block) is failure.
%
%   Refuses the first cell that is neither a number nor a blank. Fails if there is none.

refuse_text(Block) :-
    member(row(Number, Cells, _, _), Block),
    nth1(Index, Cells, Cell),
    memberchk(Cell, [text(Word), cross(Word)]),
    at_line(Number, refuse_cell(Word, Index)).
