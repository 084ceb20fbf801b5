:- module(skysudoku_rules_sums, []).
:- use_module('../registry').

/** <module> Rules on the sum of some cells
*/

:- built_in_rule(cage, cells(start, add, result),
                 [ counter, distinct, native(cage), technique(cage), value(total, natural), no_cell_twice, lengths(2, 4),
                   drawn(cage, "The heights in a dashed cage differ, and add up to its number."),
                   says([cells(" + "), " = ", value, ", all different"]), must(["must differ and add up to ", value]),
                   iss(valued('Cage')), fpuzzles(cells(killercage))
                 ]).

:- built_in_rule(total, cells(start, add, result),
                 [ counter, native(total), value(total, natural),
                   drawn(sign(5, 'V'), "The heights beside a V add up to 5."), drawn(sign(10, 'X'), "The heights beside an X add up to 10."),
                   drawn(diagonal, "A number with a slanting arrow adds up the heights on that diagonal, which may repeat."),
                   drawn(line(orange), "The heights on an orange line add up to its number, and may repeat."),
                   says([cells(" + "), " = ", value]), legend("the heights add up to that number"), never(["do not add up to ", value]),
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
