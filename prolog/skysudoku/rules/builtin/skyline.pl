:- module(skysudoku_rules_skyline, []).
:- use_module('../registry').

/** <module> Rules on the buildings that are seen, where taller ones hide lower ones

In a state, Top is the tallest height so far. A park has height 0, so it is never seen and hides nothing.
*/

:- built_in_rule(v, edge(start(0), count, result),
                 [ skyline, counter, value(count, building), means("says how many buildings are seen from there"),
                   says([line, " shows ", value]), drawn(count),
                   iss(ends('Skyscraper')), fpuzzles(outside(skyscraper, 'Skyscraper'-'\u25af'))
                 ]).

:- built_in_rule(sum, edge(start(0), add, result),
                 [ skyline, counter, value(total, natural), means("adds up the heights that are seen from there"),
                   says(["the heights seen in ", line, " add up to ", value]),
                   drawn(circled), legend("the sum of the heights seen"), mark('\u03a3', 'S')
                 ]).

:- built_in_rule(product, edge(unit, multiply(Value), result),
                 [ skyline, asks([value(Value)]), value(product, huge), means("is the product of the heights that are seen from there"),
                   says(["the heights seen in ", line, " multiply to ", value]),
                   legend("the product of the heights seen"), mark('\u03a0', 'P')
                 ]).

:- built_in_rule(seen, edge(start(none), pick(Value), picked),
                 [ skyline, asks([value(Value)]), value(height, height), means("is one of the heights that are seen from there"),
                   says([line, " shows a building of height ", value]), legend("one of the heights seen"), mark(*, *)
                 ]).

:- built_in_rule(v_in, edge(start(0), count, among),
                 [ skyline, counter, value(count, list(natural)), means("gives a choice, such as 2/5, for how many buildings are seen from there"),
                   says([line, " shows ", value]), legend("one of these is the number seen"), mark(?, ?)
                 ]).

:- built_in_rule(hidden, edge(start(none), hide, picked),
                 [ skyline, value(height, height), means("is the height of the first building that is hidden from there"),
                   says(["the first hidden building in ", line, " is ", value]),
                   legend("the height of the first hidden building"), mark('H', 'H'), iss(ends('HiddenSkyscraper'))
                 ]).

:- built_in_rule(view, cells(start(0), count, result),
                 [ skyline, counter, value(count, natural), words("A building also hides one of the same height."),
                   drawn(diagonal, "A number with a slanting arrow says how many buildings are seen along that diagonal."),
                   drawn(arrow(blue), "The number on a blue arrow says how many buildings are seen along it, from its first cell on."),
                   says([cells(", "), " show ", value])
                 ]).

:- built_in_rule(inside, line(outset, count_others, is_balanced),
                 [ skyline, counter, words("A building also hides one of the same height."),
                   drawn(pointer, "The height on a wide arrow says how many buildings are seen in that direction, from the next cell on."),
                   drawn(path(blue, square, arrow), "The height in a blue square says how many buildings are seen along its arrow, from the next cell on."),
                   says([first, " is the number seen along ", others(", ")])
                 ]).

%!  start(+Own, +Tallest, -State) is det.
%!  count(+Height, +State0, -State) is det.
%!  add(+Height, +State0, -State) is det.
%!  result(+State, ?Value) is semidet.

start(Own, _, 0-Own).

count(Height, Top-Count, State) :-
    ( Height > Top -> More is Count + 1, State = Height-More ; State = Top-Count ).

add(Height, Top-Total, State) :-
    ( Height > Top -> More is Total + Height, State = Height-More ; State = Top-Total ).

result(_-Value, Value).

%!  unit(+Tallest, -State) is det.
%!  multiply(?Value, +Height, +State0, -State) is semidet.
%!  may_multiply_to(+Value, +State) is semidet.
%
%   The fold of `product`. A state is Top/Tallest-Product. may_multiply_to/2 prunes a state if the heights above Top cannot supply the
%   factor Value/Product. Without that test, a large Value would have a state for each of its divisors.

unit(Tallest, 0/Tallest-1).

multiply(Value, Height, Top/Tallest-Product, State) :-
    (   Height > Top
    ->  More is Product*Height,
        State = Height/Tallest-More,
        ( var(Value) -> true ; may_multiply_to(Value, State) )
    ;   State = Top/Tallest-Product
    ).

may_multiply_to(Value, Top/Tallest-Product) :-
    Value > 0,
    divmod(Value, Product, Missing, 0),
    (   Top =:= Tallest
    ->  Missing =:= 1
    ;   divmod(Missing, Tallest, Lower, 0),
        factorial_ratio(Tallest - 1, Top, All),
        All mod Lower =:= 0
    ).

%!  factorial_ratio(+High, +Low, -Product) is det.

factorial_ratio(High, Low, Product) :-
    ( High =< Low -> Product = 1 ; Next is High - 1, factorial_ratio(Next, Low, Others), Product is High*Others ).

%!  pick(?Value, +Height, +State0, -State) is nondet.
%!  hide(+Height, +State0, -State) is det.
%!  picked(+State, ?Height) is semidet.
%
%   The folds of `seen` and `hidden`. The state is Top-none until a building is picked, and done-Height from then on.

pick(Value, Height, Top-Picked, State) :-
    (   ( Top == done ; Height =< Top )
    ->  State = Top-Picked
    ;   \+ Height \= Value, State = done-Height
    ;   ( var(Value) -> true ; Height < Value ), State = Height-none
    ).

hide(Height, Top-Picked, State) :-
    ( ( Top == done ; Height =:= 0 ) -> State = Top-Picked ; Height < Top -> State = done-Height ; State = Height-none ).

picked(done-Height, Height).

%!  among(+State, ?Counts) is nondet.
%
%   The count of State is one of Counts. If Counts is unbound, as in the generator, Counts becomes a list of the true count and a decoy
%   that differs from the true count by 2.

among(_-Count, Counts) :-
    (   var(Counts)
    ->  member(Offset, [-2, 2]),
        Other is Count + Offset,
        Other > 0,
        msort([Count, Other], Counts)
    ;   member(Count, Counts)
    ).

%!  outset(+Tallest, -State) is det.
%!  count_others(+Height, +State0, -State) is det.
%!  is_balanced(+State) is semidet.
%
%   The fold of `inside`: the First height equals the number of buildings Seen after it. With the option `counter` a total may only
%   grow, so the fold tests (Tallest - First) + Seen = Tallest.

outset(Tallest, first(Tallest)-0).

count_others(Height, Own-Count, State) :-
    (   Own = first(Tallest)
    ->  More is Count + Tallest - Height,
        State = after(Tallest, 0)-More
    ;   Own = after(Tallest, Top),
        count(Height, Top-Count, Higher-More),
        State = after(Tallest, Higher)-More
    ).

is_balanced(after(Tallest, _)-Tallest).
