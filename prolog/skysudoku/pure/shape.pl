:- module(skysudoku_shape,
          [ must_be_shape/3,            % +Caller, @Spelling, -Shape
            canonical_shape/2,          % +Spelling, -Shape
            shape_side/2,               % +Shape, -Side
            shape_parks/2,              % +Shape, -Parks
            shape_heights/3,            % +Shape, -Lowest, -Tallest
            shape_box/2,                % +Shape, -Box
            shape_diagonals/3,          % +Shape, -Base, -HasDiagonals
            side_limit/2                % -Side, -Sentence
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [member/2, nth1/3]).
:- use_module(errors).

/** <module> Shapes, however they are spelt

The errors are those of `src/prolog/read/shape.rs`.
*/

%!  side_limit(-Side, -Sentence:atom) is det.

side_limit(64, 'the side of a grid is at most 64').

%!  must_be_shape(+Caller, @Spelling, -Shape) is det.
%
%   Shape is canonical.

must_be_shape(Caller, Spelling, Shape) :-
    (   subsumes_term(diagonals(_), Spelling)
    ->  arg(1, Spelling, Base)
    ;   Base = Spelling
    ),
    (   nonvar(Base),
        must_be_base(Base, Caller)
    ->  canonical_shape(Spelling, Shape)
    ;   reject(Caller, type_error(skysudoku_shape, Base),
               'a shape is an integer K, box(Rows, Columns), latin(Side), parks(Side, Parks), regions(Rows), \c
                or diagonals(Shape) of one of those', [])
    ).

%!  must_be_base(+Shape, +Caller) is semidet.
%
%   Fails if Shape is of no known kind.

must_be_base(parks(Side, Parks), Caller) :- !,
    must_be_base(latin(Side), Caller),
    Most is Side - 1,
    must_be_between(Caller, 0-Most, Parks, write('the number of parks in a line')).
must_be_base(regions(Rows), Caller) :- !,
    must_be_regions(Caller, Rows).
must_be_base(Shape, Caller) :-
    sizes(Shape, Height, Width),
    maplist(must_be_size(Caller), [Height, Width]),
    (   side_limit(Most, Sentence),
        Height*Width > Most
    ->  raise(Caller, representation_error(max_skysudoku_side), Sentence, [])
    ;   true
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
    ( Side =:= 0 -> call(NotSquare) ; must_be_base(latin(Side), Caller) ),
    forall(nth1(Row, Rows, Labels),
           ( must_be_list(Caller, 'a row of the regions', Labels),
             ( length(Labels, Side) -> true ; call(NotSquare) ),
             forall(nth1(Column, Labels, Label),
                    must_be_between(Caller, 1-Side, Label, format('the label in row ~d, column ~d', [Row, Column])))
           )),
    (   between(1, Side, Region),
        aggregate_all(count, ( member(Labels, Rows), member(Region, Labels) ), Size),
        Size =\= Side
    ->  raise(Caller, Misshapen, 'region ~d has ~d cells instead of ~d', [Region, Size, Side])
    ;   true
    ).

%!  sizes(+Shape, -Height, -Width) is semidet.

sizes(box(Height, Width), Height, Width) :- !.
sizes(latin(Side), 1, Side) :- !.
sizes(parks(Side, 0), 1, Side) :- !.
sizes(K, K, K) :-
    integer(K).

%!  shape_box(+Shape, -Box) is semidet.
%
%   Box is box(Height, Width), with Height 1 for a grid without boxes. Fails on a
%   shape with parks, regions or diagonals.

shape_box(Shape, Box) :-
    sizes(Shape, Height, Width),
    (   Width =:= 1
    ->  Box = box(1, Height)
    ;   Box = box(Height, Width)
    ).

%!  canonical_shape(+Spelling, -Shape) is det.

canonical_shape(Spelling, Shape) :-
    (   Spelling = diagonals(Base)
    ->  canonical_shape(Base, Canonical),
        Shape = diagonals(Canonical)
    ;   \+ shape_box(Spelling, _)
    ->  Shape = Spelling
    ;   shape_box(Spelling, box(Height, Width)),
        (   Height =:= Width
        ->  Shape = Height
        ;   Height =:= 1
        ->  Shape = latin(Width)
        ;   Shape = box(Height, Width)
        )
    ).

%!  shape_diagonals(+Shape, -Base, -HasDiagonals:boolean) is det.

shape_diagonals(Shape, Base, HasDiagonals) :-
    (   Shape = diagonals(Inner)
    ->  Base-HasDiagonals = Inner-true
    ;   Base-HasDiagonals = Shape-false
    ).

%!  shape_side(+Shape, -Side) is det.

shape_side(Shape, Side) :-
    shape_diagonals(Shape, Base, _),
    (   Base = parks(Own, _)
    ->  Side = Own
    ;   Base = regions(Rows)
    ->  length(Rows, Side)
    ;   sizes(Base, Height, Width),
        Side is Height*Width
    ).

%!  shape_parks(+Shape, -Parks) is det.

shape_parks(Shape, Parks) :-
    (   shape_diagonals(Shape, parks(_, Own), _)
    ->  Parks = Own
    ;   Parks = 0
    ).

%!  shape_heights(+Shape, -Lowest, -Tallest) is det.

shape_heights(Shape, Lowest, Tallest) :-
    shape_side(Shape, Side),
    shape_parks(Shape, Parks),
    Lowest is 1 - min(1, Parks),
    Tallest is Side - Parks.
