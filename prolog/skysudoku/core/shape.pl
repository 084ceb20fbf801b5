:- module(skysudoku_shape,
          [ must_be_shape/3,            % +Caller, @Spelling, -Shape
            canonical_shape/2,          % +Spelling, -Shape
            shape_side/2,               % +Shape, -Side
            shape_parks/2,              % +Shape, -Parks
            shape_heights/3,            % +Shape, -Lowest, -Tallest
            shape_box/2,                % +Shape, -Box
            shape_boxes/2,              % +Shape, -Boxes
            side_limit/2                % -Side, -Sentence
          ]).
:- use_module(errors).

/** <module> Checks shapes and takes them apart

One shape can have several spellings, such as `3` and box(3, 3). The errors match those of `src/prolog/read/shape.rs`.
*/

%!  side_limit(-Side, -Sentence:atom) is det.

side_limit(64, 'the side of a grid is at most 64').

%!  must_be_shape(+Caller, @Spelling, -Shape) is det.
%
%   Raises an error unless Spelling is a valid shape. Shape is its canonical spelling.

must_be_shape(Caller, Spelling, Shape) :-
    shape_parts(Spelling, Boxes, Parks),
    must_be_boxes(Caller, Boxes),
    shape_side(Boxes, Side),
    Most is Side - 1,
    must_be_between(Caller, 0-Most, Parks, write('the number of parks in a line')),
    canonical_shape(Spelling, Shape).

%!  must_be_boxes(+Caller, @Boxes) is det.

must_be_boxes(Caller, Boxes) :-
    (   nonvar(Boxes),
        Boxes = regions(Rows)
    ->  must_be_regions(Caller, Rows)
    ;   nonvar(Boxes),
        sizes(Boxes, Height, Width)
    ->  maplist(must_be_size(Caller), [Height, Width]),
        side_limit(Most, Sentence),
        ( Height*Width > Most -> raise(Caller, representation_error(max_skysudoku_side), Sentence, []) ; true )
    ;   reject(Caller, type_error(skysudoku_shape, Boxes),
               'a shape is an integer K, box(Rows, Columns), latin(Side), regions(Rows), parks(Side, Parks), \c
                parks(Shape, Parks), or diagonals(Shape) of one of those', [])
    ).

%!  must_be_size(+Caller, @Size) is det.

must_be_size(_, Size) :-
    integer(Size),
    Size >= 1,
    !.
must_be_size(Caller, Size) :-
    number_error(positive_integer, Size, Formal),
    reject(Caller, Formal, 'a size in a shape must be an integer of at least 1', []).

%!  must_be_regions(+Caller, @Rows) is det.

must_be_regions(Caller, Rows) :-
    must_be_list(Caller, 'the regions', Rows),
    length(Rows, Side),
    Misshapen = domain_error(skysudoku_regions, Rows),
    NotSquare = raise(Caller, Misshapen, 'the regions need as many rows as each row has labels', []),
    ( Side =:= 0 -> call(NotSquare) ; must_be_boxes(Caller, latin(Side)) ),
    forall(nth1(Row, Rows, Labels),
           ( must_be_list(Caller, 'a row of the regions', Labels),
             ( length(Labels, Side) -> true ; call(NotSquare) ),
             forall(nth1(Column, Labels, Label),
                    must_be_between(Caller, 1-Side, Label, format('the label in row ~d, column ~d', [Row, Column])))
           )),
    (   between(1, Side, Region),
        findall(Region, ( member(Labels, Rows), member(Region, Labels) ), Own),
        length(Own, Size),
        Size =\= Side
    ->  raise(Caller, Misshapen, 'region ~d has ~d cells instead of ~d', [Region, Size, Side])
    ;   true
    ).

%!  sizes(+Shape, -Height, -Width) is semidet.

sizes(box(Height, Width), Height, Width) :- !.
sizes(latin(Side), 1, Side) :- !.
sizes(K, K, K) :-
    integer(K).

%!  shape_box(+Shape, -Box) is semidet.
%
%   Box is box(Height, Width), with Height 1 for a grid without boxes. Fails on a shape with parks, regions or diagonals.

shape_box(Shape, Box) :-
    sizes(Shape, Height, Width),
    (   Width =:= 1
    ->  Box = box(1, Height)
    ;   Box = box(Height, Width)
    ).

%!  canonical_shape(+Spelling, -Shape) is det.

canonical_shape(Spelling, Shape) :-
    shape_parts(Spelling, Written, Parks),
    ( shape_box(Written, Boxes) -> true ; Boxes = Written ),
    (   Parks > 0
    ->  ( Boxes = box(1, Side) -> Base = parks(Side, Parks) ; Base = parks(Boxes, Parks) )
    ;   memberchk(Boxes-Base, [box(K, K)-K, box(1, Side)-latin(Side), Boxes-Boxes])
    ),
    ( Spelling = diagonals(_) -> Shape = diagonals(Base) ; Shape = Base ).

%!  shape_parts(@Shape, -Boxes, -Parks) is det.
%!  shape_boxes(+Shape, -Boxes) is det.
%!  shape_parks(+Shape, -Parks) is det.
%
%   Boxes is Shape without its diagonals and parks. In the first argument of parks/2, an integer is the side, not the size of a box.

shape_parts(Shape, Boxes, Parks) :-
    ( nonvar(Shape), Shape = diagonals(Base) -> true ; Base = Shape ),
    (   nonvar(Base),
        Base = parks(Inner, Own)
    ->  Parks = Own,
        ( compound(Inner) -> Boxes = Inner ; Boxes = latin(Inner) )
    ;   Boxes-Parks = Base-0
    ).

shape_boxes(Shape, Boxes) :-
    shape_parts(Shape, Boxes, _).

shape_parks(Shape, Parks) :-
    shape_parts(Shape, _, Parks).

%!  shape_side(+Shape, -Side) is det.

shape_side(Shape, Side) :-
    shape_boxes(Shape, Base),
    (   Base = regions(Rows)
    ->  length(Rows, Side)
    ;   sizes(Base, Height, Width),
        Side is Height*Width
    ).

%!  shape_heights(+Shape, -Lowest, -Tallest) is det.

shape_heights(Shape, Lowest, Tallest) :-
    shape_side(Shape, Side),
    shape_parks(Shape, Parks),
    Lowest is 1 - min(1, Parks),
    Tallest is Side - Parks.
