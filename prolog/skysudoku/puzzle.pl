:- module(skysudoku_puzzle,
          [ must_be_puzzle/3,           % +Caller, +Puzzle, -Box
            must_be_shape/3,            % +Caller, +Shape, -Box
            must_be_list/3,             % +Caller, +What, +List
            must_be_grid/2,             % +Caller, +Rows
            canonical_shape/2,          % +Box, -Shape
            shape_side/2,               % +Shape, -Side
            raise/4                     % +Caller, +Formal, +Format, +Arguments
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(error), [is_of_type/2]).
:- use_module(library(lists), [member/2, nth1/3]).

/** <module> Checks puzzle terms in Prolog

The errors are those of `src/prolog/read.rs`, for the parts of the library that
run without the build. Caller is the public predicate that an error names. Box
is box(Height, Width), with Height 1 for a grid without boxes.

This module is internal.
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

%!  must_be_shape(+Caller, @Shape, -Box) is det.

must_be_shape(Caller, Shape, Box) :-
    (   nonvar(Shape),
        shape_sizes(Shape, Height, Width)
    ->  maplist(must_be_size(Caller), [Height, Width])
    ;   reject(Caller, type_error(skysudoku_shape, Shape),
               'a shape is an integer K, box(Rows, Columns) or latin(Side)', [])
    ),
    (   Height*Width > 64
    ->  raise(Caller, representation_error(max_skysudoku_side), 'the side of a grid is at most 64', [])
    ;   Width =:= 1
    ->  Box = box(1, Height)
    ;   Box = box(Height, Width)
    ).

%!  canonical_shape(+Box, -Shape) is det.

canonical_shape(box(Height, Width), Shape) :-
    (   Height =:= Width
    ->  Shape = Height
    ;   Height =:= 1
    ->  Shape = latin(Width)
    ;   Shape = box(Height, Width)
    ).

%!  shape_side(+Shape, -Side) is det.

shape_side(Shape, Side) :-
    shape_sizes(Shape, Height, Width),
    Side is Height*Width.

%!  shape_sizes(+Shape, -Height, -Width) is semidet.

shape_sizes(box(Height, Width), Height, Width) :- !.
shape_sizes(latin(Side), 1, Side) :- !.
shape_sizes(K, K, K) :-
    integer(K).

%!  must_be_size(+Caller, @Size) is det.

must_be_size(_, Size) :-
    integer(Size),
    Size >= 1,
    !.
must_be_size(Caller, Size) :-
    number_error(positive_integer, Size, Formal),
    reject(Caller, Formal, 'a size in a shape must be an integer of at least 1', []).

%!  must_be_list(+Caller, +What:text, @List) is det.

must_be_list(Caller, What, List) :-
    (   is_list(List)
    ->  true
    ;   is_of_type(list_or_partial_list, List)
    ->  raise(Caller, instantiation_error, '~w must be a proper list', [What])
    ;   raise(Caller, type_error(list, List), '~w must be a proper list', [What])
    ).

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

%!  number_error(+Domain, @Culprit, -Formal) is det.

number_error(Domain, Culprit, Formal) :-
    (   integer(Culprit)
    ->  Formal = domain_error(Domain, Culprit)
    ;   Formal = type_error(integer, Culprit)
    ).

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

%!  reject(+Caller, +Formal, +Format, +Arguments) is erroneous.
%
%   As raise/4, but an unbound culprit is an instantiation error.

reject(Caller, Formal, Format, Arguments) :-
    (   arg(2, Formal, Culprit),
        var(Culprit)
    ->  raise(Caller, instantiation_error, Format, Arguments)
    ;   raise(Caller, Formal, Format, Arguments)
    ).

%!  raise(+Caller, +Formal, +Format, +Arguments) is erroneous.

raise(Caller, Formal, Format, Arguments) :-
    format(atom(Message), Format, Arguments),
    throw(error(Formal, context(Caller, Message))).
