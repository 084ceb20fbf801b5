:- module(skysudoku_numbers,
          [ sheet_numbers/3,            % +Sheet, -Edges, -Cells
            needs_no_boxes/1,           % +Sheet
            all_zero/1,                 % ?Numbers
            leading_zeros/4             % +Most, +Numbers, -Count, -Rest
          ]).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [append/2]).

/** <module> Helpers for writing the formats that are a run of numbers: `towers`, `puzzlink`, `clockwise` and `nswe`
*/

%!  sheet_numbers(+Sheet, -Edges, -Cells) is det.

sheet_numbers(sheet(_, Rows, Edges), EdgeNumbers, Cells) :-
    append(Edges, EdgeNumbers),
    append(Rows, Cells).

%!  needs_no_boxes(+Sheet) is det.

needs_no_boxes(sheet(Box, _, _)) :-
    ( Box = box(1, _) -> true ; throw(cannot_hold(boxes)) ).

%!  all_zero(?Numbers) is semidet.

all_zero(Numbers) :-
    maplist(=(0), Numbers).

%!  leading_zeros(+Most, +Numbers, -Count, -Rest) is semidet.
%
%   Numbers starts with Count zeros: at least one, and no more than Most.

leading_zeros(Most, [0|Numbers], Count, Rest) :-
    Fewer is Most - 1,
    (   Fewer > 0,
        leading_zeros(Fewer, Numbers, Others, Rest)
    ->  Count is Others + 1
    ;   Count = 1,
        Rest = Numbers
    ).
