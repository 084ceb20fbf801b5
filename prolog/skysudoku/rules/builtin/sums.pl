:- module(skysudoku_rules_sums, []).
:- use_module('../registry').

/** <module> Rules on the sum of some cells
*/

:- built_in_rule(cage, cells(start, add, result),
                 [ counter, distinct, native(cage), technique(cage), value(total, natural), no_cell_twice, lengths(2, 4),
                   words("The heights in a dashed cage differ, and add up to its number."),
                   says([cells(" + "), " = ", value, ", all different"]), must(["must differ and add up to ", value]),
                   drawn(cage), iss(valued('Cage')), fpuzzles(cells(killercage))
                 ]).

:- built_in_rule(total, cells(start, add, result),
                 [ counter, native(total), value(total, natural),
                   words("Heights add up to 5 across a V, to 10 across an X, and to the number at a slanting arrow along its \c
                          diagonal or on an orange line. They may repeat."),
                   says([cells(" + "), " = ", value]), legend("the heights add up to that number"), never(["do not add up to ", value]),
                   drawn(sign(5, 'V')), drawn(sign(10, 'X')), drawn(diagonal), drawn(path(orange, none, none)),
                   iss(pair('V', 5)), iss(pair('X', 10)), iss(diagonal('LittleKiller')), iss(valued('Sum')),
                   fpuzzles(numerals(xv)), fpuzzles(diagonal(littlekillersum))
                 ]).

%!  start(+Tallest, -State) is det.
%!  add(+Height, +State0, -State) is det.
%!  result(+State, ?Total) is semidet.

start(_, adding-0).

add(Height, Own-Total, Own-More) :-
    More is Total + Height.

result(_-Total, Total).
