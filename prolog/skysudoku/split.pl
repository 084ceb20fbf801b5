:- module(skysudoku_split,
          [ skysudoku_split/3           % +Puzzle, +N, -Puzzles
          ]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(heaps), [add_to_heap/4, empty_heap/1, get_from_heap/4]).
:- use_module(library(lists), [append/3, last/2, member/2, min_member/2, nth0/3]).
:- use_module(engine).
:- use_module(meter).
:- use_module(options).
:- use_module(puzzle).

/** <module> Divides a puzzle into parts that can be counted apart

Load this through library(skysudoku).
*/

%!  skysudoku_split(+Puzzle, +N:positive_integer, -Puzzles:list) is det.
%
%   Puzzles are at most N puzzles, each of them Puzzle with more givens. Every
%   solution of Puzzle solves exactly one of them. A part may have no solution.
%
%   A part is divided by giving one of its cells each height that it can have.
%   So a puzzle stays whole if each of its open cells can have more than N.

skysudoku_split(Puzzle, N, Puzzles) :-
    must_be_puzzle(skysudoku_split/3, Puzzle, box(Height, Width)),
    must_be_value(skysudoku_split/3, 'the number of parts', at_least(1), N),
    canonical_shape(box(Height, Width), Shape),
    Puzzle = ss(_, Clues),
    meter(skysudoku_split/3, Meter),
    empty_heap(Empty),
    (   queue(ss(Shape, Clues), Empty, Heap)
    ->  Room is N - 1,
        divide(Heap, Room, Meter, Parts)
    ;   Parts = []
    ),
    (   Parts == []
    ->  Puzzles = [ss(Shape, Clues)]
    ;   Puzzles = Parts
    ).

%!  queue(+Part, +Heap0, -Heap) is semidet.
%
%   Adds Part-Givens, where Givens divide Part by a cell with few and tall
%   heights. The part with the most freedom comes out first. Fails if Part
%   plainly has no solution.

queue(Part, Heap0, Heap) :-
    narrow(Part, Domains),
    findall(Size-Shortfall-Cell,
            ( nth0(Cell, Domains, [Low, Next|More]),
              length([Low, Next|More], Size),
              last([Next|More], Tallest),
              Shortfall is -Tallest
            ),
            Open),
    foldl(add_freedom, Open, 0, Priority),
    Part = ss(Shape, _),
    shape_side(Shape, Side),
    findall(g(Height, Row, Column),
            ( min_member(_-_-Cell, Open),
              nth0(Cell, Domains, Heights),
              member(Height, Heights),
              Row is Cell // Side + 1,
              Column is Cell mod Side + 1
            ),
            Givens),
    add_to_heap(Heap0, Priority, Part-Givens, Heap).

%!  add_freedom(+OpenCell, +Priority0, -Priority) is det.

add_freedom(Size-_-_, Priority0, Priority) :-
    Priority is Priority0 - msb(Size^8).

%!  divide(+Heap, +Room, +Meter, -Parts) is det.
%
%   Room is the number of parts that may still be added.

divide(Heap0, Room0, Meter, Parts) :-
    meter_status(Meter, left(Room0, parts)),
    (   get_from_heap(Heap0, _, Part-Givens, Heap1)
    ->  length(Givens, Count),
        (   Count > 0,
            Count - 1 =< Room0
        ->  Freed is Room0 + 1,
            foldl(add_part(Part), Givens, Heap1-Freed, Heap-Room),
            divide(Heap, Room, Meter, Parts)
        ;   Parts = [Part|Others],
            divide(Heap1, Room0, Meter, Others)
        )
    ;   Parts = []
    ).

%!  add_part(+Whole, +Given, +State0, -State) is det.

add_part(ss(Shape, Clues), Given, Heap0-Room0, Heap-Room) :-
    append(Clues, [Given], More),
    (   queue(ss(Shape, More), Heap0, Heap)
    ->  Room is Room0 - 1
    ;   Heap-Room = Heap0-Room0
    ).
