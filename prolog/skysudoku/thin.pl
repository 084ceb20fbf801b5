:- module(skysudoku_thin,
          [ thin/5,                     % +Meter, :CanDrop, +Clues, +Fixed, -Kept
            thin_by_halves/5            % +Meter, :CanDrop, +Clues, +Fixed, -Kept
          ]).
:- use_module(library(lists), [append/3]).
:- use_module(meter).

/** <module> Drops clues for as long as a test allows

call(CanDrop, Dropped, Remaining) says whether the clues Dropped may go, if
Remaining stay. Kept is Fixed and those of Clues that could not go.

This module is internal.
*/

:- meta_predicate
    thin(+, 2, +, +, -),
    thin_by_halves(+, 2, +, +, -).

%!  thin(+Meter, :CanDrop, +Clues, +Fixed, -Kept) is det.
%
%   Tries each clue in turn.

thin(Meter, CanDrop, Clues, Fixed, Kept) :-
    thin(Clues, 1, 1, Meter, CanDrop, Fixed, Kept).

%!  thin_by_halves(+Meter, :CanDrop, +Clues, +Fixed, -Kept) is det.
%
%   Tries runs of clues, longer after a success and half as long after a failure.
%   That needs far fewer tests where most clues can go.

thin_by_halves(Meter, CanDrop, Clues, Fixed, Kept) :-
    length(Clues, Count),
    Run is max(1, Count // 4),
    thin(Clues, Run, 1.5, Meter, CanDrop, Fixed, Kept).

%!  thin(+Clues, +Run:number, +Growth:number, +Meter, :CanDrop, +Fixed, -Kept) is det.

thin([], _, _, _, _, Kept, Kept) :- !.
thin(Clues, Run, Growth, Meter, CanDrop, Fixed, Kept) :-
    length(Clues, Left),
    meter_status(Meter, left(Left, clues)),
    Length is min(Left, truncate(Run)),
    length(Dropped, Length),
    append(Dropped, Later, Clues),
    append(Later, Fixed, Remaining),
    (   call(CanDrop, Dropped, Remaining)
    ->  Longer is min(Left, Run*Growth),
        thin(Later, Longer, Growth, Meter, CanDrop, Fixed, Kept)
    ;   Dropped = [Needed]
    ->  thin(Later, 1, Growth, Meter, CanDrop, [Needed|Fixed], Kept)
    ;   Shorter is Length // 2,
        thin(Clues, Shorter, Growth, Meter, CanDrop, Fixed, Kept)
    ).
