:- module(skysudoku_guesses,
          [ refuse_edges_as_givens/1,   % +Puzzle
            refuse_wrong_boxes/1        % +Puzzle
          ]).
:- use_module('../../engine/foreign', [ask_/5]).
:- use_module('../refusals').
:- autoload('../../rules/fit', [plain_sheet/3]).
:- autoload('../lists', [in_order/3]).

/** <module> The format `grid`: keeps a wrong guess of the reader from ending in the answer "no solution"

A bare table of numbers does not say that it is a grid, or that it has boxes. The readers assume both. If the puzzle then has
no solution, but another reading of the same text has one, the text is refused and the user must choose with an option.
*/

%!  solvable(+Puzzle, ?Verdict) is semidet.
%
%   Verdict is `yes`, `no`, or `unknown` if the search reaches its limit of nodes. The limit keeps the reading of a huge grid quick.
%   Puzzles up to side 16 get a higher limit, and need only a small part of it.

solvable(Puzzle, Verdict) :-
    Puzzle = ss(Shape, _),
    shape_side(Shape, Side),
    ( Side =< 16 -> Nodes = 1 000 000 ; Nodes = 20 000 ),
    ask_(skysudoku_read/3, solvable, Puzzle, [max_nodes(Nodes)], Verdict).

%!  refuse_wrong_boxes(+Puzzle) is det.
%
%   Refuses Puzzle, whose boxes were guessed, if it has no solution with them but may have one without them.

refuse_wrong_boxes(ss(Shape, Clues)) :-
    shape_side(Shape, Side),
    expect(( \+ solvable(ss(Shape, Clues), no) ; solvable(ss(latin(Side), Clues), no) ),
           'this grid does not say whether it has boxes, and with them it has no solution: give the option shape(latin(~d)) \c
            for plain Skyscrapers, or shape(~w) for boxes', [Side, Shape]).

%!  refuse_edges_as_givens(+Puzzle) is det.
%
%   Refuses an unsolvable Puzzle whose rows look like lists of edge clues that happen to fill a square, such as four lines of 4.

refuse_edges_as_givens(ss(Shape, Clues)) :-
    shape_side(Shape, Size),
    (   Size mod 4 =:= 0,
        maplist(subsumes_term(g(_, _, _)), Clues),
        solvable(ss(latin(Size), Clues), no),
        plain_sheet(latin(Size), Clues, sheet(_, Rows, _)),
        ( has_many_repeats(Rows) ; first_edges(Rows, Edges), are_solvable(Edges) )
    ->  refuse_edge_lists('as a grid this table has no solution, so it is read as one only with the option format(grid)')
    ;   true
    ).

%!  has_many_repeats(+Rows) is semidet.
%
%   More than half of the rows repeat a number, which a mistake or two cannot explain.

has_many_repeats(Rows) :-
    findall(Row, ( member(Row, Rows), msort(Row, Sorted), once(( nextto(Same, Same, Sorted), Same > 0 )) ), Repeating),
    maplist(length, [Rows, Repeating], [Size, Count]),
    2*Count > Size.

%!  first_edges(+Rows, -Edges) is multi.
%
%   Edges are the first puzzle's edge clues under one of two readings: each row is one edge, or each row is a puzzle's four edges.

first_edges([A, B, C, D|_], [A, B, C, D]).
first_edges([Row|Rows], Edges) :-
    Rows = [_, _, _, _|_],
    length(Row, Length),
    Side is Length // 4,
    forall(( member(Numbers, [Row|Rows]), member(Number, Numbers) ), Number =< Side),
    runs(Side, Row, Edges).

%!  are_solvable(+Listed) is semidet.

are_solvable(Listed) :-
    maplist(of_length(Side), Listed),
    member(Order, [nswe, clockwise]),
    in_order(Order, Edges, Listed),
    sheet_clues([], Edges, [Clue|Clues]),
    solvable(ss(latin(Side), [Clue|Clues]), yes).
