:- module(skysudoku_lists,
          [ write_list/2,               % +Order, +Sheet
            read_list/4,                % +Order, +Lines, +First, -Puzzle
            read_brackets/4,            % +Lines, +First, +Wanted, -Puzzle
            in_order/3,                 % +Order, ?Edges, ?Listed
            sheet_numbers/5             % +Order, +Sheet, -Side, -Edges, -Cells
          ]).
:- use_module(clues, [numbers_clues/4]).
:- use_module(source).
:- autoload('grid/row', [line_row/4]).
:- autoload('grid/table', [block_puzzle/3]).

/** <module> Reads and writes the formats `clockwise` and `nswe` (bare lists of edge clues), and reads grids as nested lists
*/

%!  read_list(+Order, +Lines, +First, -Puzzle) is det.
%
%   A list stands on one line, or runs over several inside brackets, or takes four lines with one edge on each. In `nswe`, a
%   second quoted string may hold the cells.

read_list(Order, Lines, First, ss(latin(Side), Clues)) :-
    bracketed(Lines, First, 0, Parts),
    (   Parts = [Line],
        other_edges(Lines, Line, Others)
    ->  forall(member(Other, Others), next_line(Lines, Other)),
        atomic_list_concat([Line|Others], ' ', Quoted),
        split_string(Quoted, "\"", "", Unquoted),
        atomic_list_concat(Unquoted, ' ', Whole)
    ;   atomic_list_concat(Parts, ' ', Whole)
    ),
    (   Order == nswe,
        split_string(Whole, "", " \t.", [Term]),
        string_concat("counts(", Arguments, Term)
    ->  Text = Arguments
    ;   Text = Whole
    ),
    split_string(Text, "\"", "", Pieces),
    expect(( length(Pieces, Parity), Parity mod 2 =:= 1 ), 'a quote is not closed', []),
    ( Order == nswe, split_string(Text, "\"", " \t", ["", Counts, "", Givens, ""]) -> true ; Counts-Givens = Text-"" ),
    maplist(line_numbers, [Givens, Counts], [Cells, Numbers]),
    length(Numbers, Count),
    ( divmod(Count, 4, Side, 0) -> readable_side(Side) ; refuse('~d numbers do not make four edges', [Count]) ),
    runs(Side, Numbers, Listed),
    in_order(Order, Edges, Listed),
    append(Edges, EdgeNumbers),
    numbers_clues(Side, EdgeNumbers, Cells, Clues).

%!  other_edges(+Lines, +First, -Others) is semidet.
%
%   First and the next three lines, Others, are the four edges of one puzzle: they are equally long, and not each a whole puzzle.
%   If First has 12 or more numbers and can be a whole puzzle, this fails without looking ahead, which would block on a pipe.

other_edges(Lines, First, Others) :-
    bare_numbers(First, Numbers),
    length(Numbers, Side),
    ( Side < 12 -> true ; \+ is_whole_list(Numbers) ),
    lines_ahead(Lines, 3, Others),
    maplist(bare_numbers, Others, [Second, Third, Fourth]),
    maplist(of_length(Side), [Second, Third, Fourth]),
    \+ maplist(is_whole_list, [Numbers, Second, Third, Fourth]).

%!  bare_numbers(+Line, -Numbers) is semidet.
%!  is_whole_list(+Numbers) is semidet.

bare_numbers(Line, Numbers) :-
    is_made_of("0123456789.-_ \t,;[]()\"", Line),
    split_string(Line, "\"", " \t", Pieces),
    Pieces \= ["", _, "", _, ""],
    catch(line_numbers(Line, Numbers), refused(_, _, _), fail).

is_whole_list(Numbers) :-
    length(Numbers, Count),
    divmod(Count, 4, Side, 0),
    forall(member(Number, Numbers), Number =< Side).

%!  read_brackets(+Lines, +First, +Wanted, -Puzzle) is nondet.
%
%   Reads a list of rows such as "[[1,0],[0,0]]", or a list of such grids, as JSON or Python writes them.

read_brackets(Lines, First, Wanted, Puzzle) :-
    line_number(Lines, Start),
    bracketed(Lines, First, 0, Parts),
    atomic_list_concat(Parts, '\n', Text),
    split_string(Text, "[", "", [Name|Opened]),
    foldl(nested_row, [Name|Opened], [_|Items], Start, _),
    (   Items = [open|_],
        \+ string_concat("counts", _, Name)
    ->  append(_, [open, Top|Later], Items),
        Top \== open,
        once(( append(Rows, After, Later), ( After = [] ; After = [open|_] ) )),
        maplist(listed_row, [Top|Rows], Block),
        expect(( Rows \== [], block_puzzle(Block, Wanted, Puzzle) ), 'these lists do not form a grid', [])
    ;   at_line(Start, refuse_bare_list)
    ).

%!  nested_row(+Piece, -Item, +Number, -Next) is det.
%
%   Piece is the text from one opening bracket to the next. Item is LineNumber-Text, or `open` if Piece is only white space.

nested_row(Piece, Item, Number, Next) :-
    split_string(Piece, "\n", "", Lines),
    length(Lines, Count),
    Next is Number + Count - 1,
    normalize_space(string(Text), Piece),
    ( Text == "" -> Item = open ; Item = Number-Text ).

%!  listed_row(+Item, -Row) is det.

listed_row(Number-Text, row(Number, Cells, [], none)) :-
    at_line(Number, expect(( split_string(Text, "]", " ,;.)", [_, ""|Closing]), maplist(==(""), Closing),
                             split_string(Text, "]", " ,", [Inside|_]), line_row(count, Number, Inside, row(_, Written, _, _))
                           ), '"[~w" is not one row of a grid', [Text])),
    findall(Cell, ( member(Own, Written), ( memberchk(Own, [text(`null`), text(`None`), empty]) -> Cell = 0 ; Cell = Own ) ), Cells).

%!  bracketed(+Lines, +Line, +Depth, -Parts) is det.
%
%   Parts are Line and the next lines until all brackets are closed, without `#` and `%` comments. Depth brackets are open before Line.

bracketed(Lines, Commented, Depth0, [Line|Parts]) :-
    split_string(Commented, "#%", "", [Line|_]),
    split_string(Line, "[(", "", Opened),
    split_string(Line, "])", "", Closed),
    maplist(length, [Opened, Closed], [Opens, Closes]),
    Depth is Depth0 + Opens - Closes,
    (   Depth =< 0
    ->  Parts = []
    ;   expect(next_line(Lines, Next), 'a bracket is not closed', []),
        bracketed(Lines, Next, Depth, Parts)
    ).

%!  in_order(+Order, ?Edges, ?Listed) is det.

in_order(nswe, Edges, Edges).
in_order(clockwise, [North, South, West, East], [North, East, Leftwards, Upwards]) :-
    once(reverse(South, Leftwards)),
    once(reverse(West, Upwards)).

%!  sheet_numbers(+Order, +Sheet, -Side, -Edges, -Cells) is det.
%
%   Edges and Cells are the numbers of Sheet as flat lists, and Cells is [] if there are no givens. Such lists cannot hold boxes.

sheet_numbers(Order, sheet(Box, Rows, Edges), Side, EdgeNumbers, Cells) :-
    ( Box = box(1, Side) -> true ; throw(cannot_hold(boxes)) ),
    in_order(Order, Edges, Listed),
    maplist(append, [Listed, Rows], [EdgeNumbers, All]),
    ( maplist(==(0), All) -> Cells = [] ; Cells = All ).

%!  write_list(+Order, +Sheet) is det.

write_list(Order, Sheet) :-
    sheet_numbers(Order, Sheet, _, Edges, Cells),
    atomic_list_concat(Edges, ' ', Clues),
    (   Cells == []
    ->  ( Order == nswe -> format('"~w"~n', [Clues]) ; format('~w~n', [Edges]) )
    ;   Order == nswe
    ->  atomic_list_concat(Cells, ' ', Givens),
        format('"~w" "~w"~n', [Clues, Givens])
    ;   throw(cannot_hold(givens))
    ).
