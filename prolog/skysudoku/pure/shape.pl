:- module(skysudoku_shape,
          [ must_be_shape/3,            % +Caller, @Shape, -Box
            canonical_shape/2,          % +Spelling, -Shape
            shape_side/2,               % +Shape, -Side
            side_limit/2                % -Side, -Sentence
          ]).
:- use_module(library(apply), [maplist/2]).
:- use_module(errors).

/** <module> Shapes, however they are spelt

Box is box(Height, Width), with Height 1 for a grid without boxes.
*/

%!  side_limit(-Side, -Sentence:atom) is det.

side_limit(64, 'the side of a grid is at most 64').

%!  must_be_shape(+Caller, @Shape, -Box) is det.

must_be_shape(Caller, Shape, Box) :-
    (   nonvar(Shape),
        shape_sizes(Shape, Height, Width)
    ->  maplist(must_be_size(Caller), [Height, Width])
    ;   reject(Caller, type_error(skysudoku_shape, Shape),
               'a shape is an integer K, box(Rows, Columns) or latin(Side)', [])
    ),
    (   side_limit(Most, Sentence),
        Height*Width > Most
    ->  raise(Caller, representation_error(max_skysudoku_side), Sentence, [])
    ;   shape_box(Shape, Box)
    ).

%!  shape_box(+Shape, -Box) is det.

shape_box(Shape, Box) :-
    shape_sizes(Shape, Height, Width),
    (   Width =:= 1
    ->  Box = box(1, Height)
    ;   Box = box(Height, Width)
    ).

%!  canonical_shape(+Spelling, -Shape) is det.

canonical_shape(Spelling, Shape) :-
    shape_box(Spelling, box(Height, Width)),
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
