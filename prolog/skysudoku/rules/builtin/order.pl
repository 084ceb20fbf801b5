:- module(skysudoku_rules_order, []).
:- use_module('../registry').

/** <module> Rules on the order of the heights along a line
*/

:- built_in_rule(increasing, line(start, rise, nonvar),
                 [ technique(increasing), lengths(2, 4),
                   drawn(less, "A sign between two cells points at the lower building."), drawn(thermometer, "The heights on a thermometer rise from its bulb."),
                   says([cells(" < ")]), must(["each must be lower than the next"]),
                   iss(greater('GreaterThan')), iss(cells('Thermo')), fpuzzles(lines(thermometer, none))
                 ]).

:- built_in_rule(renban, line(counting, span, is_full),
                 [ counter, distinct,
                   drawn(line(purple), "A purple line holds consecutive heights, in any order."),
                   says([cells(", "), " are consecutive, in some order"]),
                   iss(cells('Renban')), fpuzzles(lines(renban, 'Renban'-'#F067F0'))
                 ]).

:- built_in_rule(between, line(start, pass, nonvar),
                 [ groups(ends_first),
                   drawn(path(grey, ring, ring), "The heights on a line that joins two rings lie strictly between those in the rings."),
                   says(["along ", cells(", "), ", the inner heights lie between the ends"]),
                   iss(cells('Between')), fpuzzles(lines(betweenline, none))
                 ]).

%!  start(+Tallest, -State) is det.
%!  rise(+Height, +Last, -Height) is semidet.

start(_, none).

rise(Height, Last, Height) :-
    ( Last == none -> true ; Height > Last ).

%!  counting(+Tallest, -State) is det.
%!  span(+Height, +State0, -State) is det.
%!  is_full(?State) is semidet.
%
%   The fold of `renban`. Distinct heights are consecutive if their Count is High - Low + 1, where Low..High is their range.

counting(_, none-0).

span(Height, Own-Count, span(Low, High)-More) :-
    ( Own = span(Least, Most) -> Low is min(Least, Height), High is max(Most, Height) ; Low-High = Height-Height ),
    More is Count + 1.

is_full(none-0).
is_full(span(Low, High)-Count) :-
    Count is High - Low + 1.

%!  ends_first(+Cells, -Reordered) is det.
%!  pass(+Height, +State0, -State) is semidet.
%
%   The fold of `between`. ends_first/2 puts both ends before the inner cells, so that a state has the least to remember.

ends_first(Cells, Reordered) :-
    ( append([First|Inner], [Last], Cells) -> Reordered = [First, Last|Inner] ; Reordered = Cells ).

pass(Height, none, first(Height)).
pass(Height, first(First), within(Low, High)) :-
    msort([First, Height], [Low, High]).
pass(Height, within(Low, High), within(Low, High)) :-
    Low < Height,
    Height < High.
