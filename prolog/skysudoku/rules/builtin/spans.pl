:- module(skysudoku_rules_spans, []).
:- use_module('../registry').

/** <module> Edge clues that count their way into their line, or add up a part of it
*/

:- built_in_rule(sandwich, edge(unopened, fill, closed),
                 [ counter, zero, twins("the 1 and the tallest building"), value(total, natural),
                   means("adds up the heights between the 1 and the tallest building of its line"),
                   says(["the heights between the 1 and the tallest in ", line, " add up to ", value]),
                   legend("the sum between the 1 and the tallest"), mark('B', 'B'),
                   iss(across('Sandwich')), fpuzzles(outside(sandwichsum, none))
                 ]).

:- built_in_rule(x_sum, edge(unknown, take, taken),
                 [ counter, zero, value(total, natural),
                   means("adds up the first X heights from there, where X is the first of them"),
                   says(["the first X heights of ", line, " add up to ", value]),
                   legend("the sum of the first X heights, X being the first"), mark('X', 'X'),
                   iss(ends('XSum')), fpuzzles(outside(xsum, 'X Sum'-'\u25ef'))
                 ]).

:- built_in_rule(room, edge(unknown, enter, taken),
                 [ value(height, height),
                   means("is the Xth height from there, where X is the first height"),
                   says(["the Xth height of ", line, " is ", value, ", where X is the first"]),
                   legend("the Xth height, X being the first"), mark(#, #), iss(ends('NumberedRoom'))
                 ]).

%!  unopened(+Tallest, -State) is det.
%!  fill(+Height, +State0, -State) is det.
%!  closed(+State, ?Total) is semidet.
%
%   The fold of `sandwich`. The crusts are the heights 1 and Tallest. Between them the state is until(SecondCrust)-Total.

unopened(Tallest, Own-0) :-
    ( Tallest =:= 1 -> Own = after ; Own = before(Tallest) ).

fill(Height, Own-Total, State) :-
    (   Own = before(Tallest), ( Height =:= 1 ; Height =:= Tallest )
    ->  Other is Tallest + 1 - Height,
        State = until(Other)-Total
    ;   Own = until(Crust)
    ->  ( Height =:= Crust -> State = after-Total ; More is Total + Height, State = Own-More )
    ;   State = Own-Total
    ).

closed(after-Total, Total).

%!  unknown(+Tallest, -State) is det.
%!  take(+Height, +State0, -State) is det.
%!  taken(+State, ?Total) is semidet.
%
%   The fold of `x_sum`. A state is Left-Total, where Left is the number of heights that are still to be added.

unknown(_, unknown-0).

take(Height, Left-Total, Fewer-More) :-
    ( Left == unknown -> Wanted = Height ; Wanted = Left ),
    ( Wanted > 0 -> Fewer is Wanted - 1, More is Total + Height ; Fewer-More = 0-Total ).

taken(0-Total, Total).

%!  enter(+Height, +State0, -State) is semidet.
%
%   The fold of `room`. A state is Left-0 while Left cells are still to be passed, and then 0-Height. A park points at no cell.

enter(Height, Left-Found, State) :-
    ( Left == unknown -> Height > 0, Wanted = Height ; Wanted = Left ),
    ( Wanted > 1 -> Fewer is Wanted - 1, State = Fewer-0 ; Wanted =:= 1 -> State = 0-Height ; State = 0-Found ).
