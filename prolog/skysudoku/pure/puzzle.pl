:- module(skysudoku_puzzle,
          [ must_be_puzzle/3,           % +Caller, @Puzzle, -Box
            must_be_grid/2              % +Caller, @Rows
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [member/2, nth1/3]).
:- use_module(errors).
:- use_module(shape).

/** <module> Checks puzzles and grids without the engine

The errors are those of `src/prolog/read.rs`.
*/

%!  must_be_puzzle(+Caller, @Puzzle, -Box) is det.

must_be_puzzle(Caller, Puzzle, box(Height, Width)) :-
    (   subsumes_term(ss(_, _), Puzzle)
    ->  Puzzle = ss(Shape, Clues)
    ;   reject(Caller, type_error(skysudoku_puzzle, Puzzle), 'a puzzle is ss(Shape, Clues)', [])
    ),
    must_be_shape(Caller, Shape, box(Height, Width)),
    must_be_list(Caller, 'the clues', Clues),
    Side is Height*Width,
    maplist(must_be_clue(Caller, Side), Clues).

%!  must_be_grid(+Caller, @Rows) is det.
%
%   Rows is a square of heights.

must_be_grid(Caller, Rows) :-
    must_be_list(Caller, 'a grid', Rows),
    maplist(must_be_list(Caller, 'a row'), Rows),
    length(Rows, Side),
    (   ( Side =:= 0 ; member(Cells, Rows), \+ length(Cells, Side) )
    ->  raise(Caller, domain_error(skysudoku_grid, Rows), 'a grid has as many rows as each row has cells', [])
    ;   must_be_shape(Caller, latin(Side), _)
    ),
    (   nth1(Row, Rows, Cells),
        nth1(Column, Cells, Cell),
        \+ ( integer(Cell), between(1, Side, Cell) )
    ->  number_error(between(1, Side), Cell, Formal),
        reject(Caller, Formal, 'row ~d, column ~d must hold an integer from 1 to ~d', [Row, Column, Side])
    ;   true
    ).

%!  must_be_clue(+Caller, +Side, @Clue) is det.

must_be_clue(Caller, Side, Clue) :-
    (   nonvar(Clue),
        Clue = g(Height, Row, Column)
    ->  maplist(must_be_in_range(Caller, Side, Clue), [height-Height, row-Row, column-Column])
    ;   nonvar(Clue),
        Clue = v(Visible, Dir, Index)
    ->  must_be_in_range(Caller, Side, Clue, count-Visible),
        (   atom(Dir),
            memberchk(Dir-Line, [n-column, e-row, s-column, w-row])
        ->  must_be_in_range(Caller, Side, Clue, Line-Index)
        ;   sketch(Clue, Sketch),
            reject(Caller, domain_error(skysudoku_direction, Dir),
                   'the direction in ~w must be n, e, s or w', [Sketch])
        )
    ;   reject(Caller, domain_error(skysudoku_clue, Clue),
               'a clue is g(Height, Row, Column) or v(Visible, Dir, Index)', [])
    ).

%!  must_be_in_range(+Caller, +Side, +Clue, +Field:pair) is det.

must_be_in_range(_, Side, _, _-Number) :-
    integer(Number),
    between(1, Side, Number),
    !.
must_be_in_range(Caller, Side, Clue, Name-Number) :-
    number_error(between(1, Side), Number, Formal),
    sketch(Clue, Sketch),
    reject(Caller, Formal, 'the ~w in ~w must be an integer from 1 to ~d', [Name, Sketch, Side]).

%!  sketch(+Clue, -Text:atom) is det.
%
%   Text is short, whatever the arguments of Clue are.

sketch(Clue, Text) :-
    Clue =.. [Name|Arguments],
    maplist(sketch_argument, Arguments, [A, B, C]),
    format(atom(Text), '~w(~w,~w,~w)', [Name, A, B, C]).

%!  sketch_argument(@Argument, -Text:atom) is det.

sketch_argument(Argument, Text) :-
    (   var(Argument)
    ->  Text = '_'
    ;   atomic(Argument),
        format(atom(Text), '~q', [Argument]),
        atom_length(Text, Length),
        Length =< 40
    ->  true
    ;   Text = '...'
    ).
