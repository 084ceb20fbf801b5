:- module(skysudoku_rules_givens, []).
:- use_module('../registry').

/** <module> Rules on one cell: a given height, or a list of allowed heights
*/

:- built_in_rule(g, cell(start, step, ==),
                 [ value(height, height), not_generated, says([cells(""), " is ", value]), must(["the given is ", value]),
                   drawn(given), iss(given), fpuzzles(given)
                 ]).

:- built_in_rule(in, cell(start, step, memberchk),
                 [ value(height, list(height)), technique(one_of), usual(same_parity),
                   drawn(parity(odd), "A cell with a grey disc holds an odd height."), drawn(parity(even), "A cell with a grey square holds an even height."),
                   drawn(marks, "Small numbers at the foot of a cell are all that it may hold."),
                   says([cells(""), " is one of ", term]), must(["must hold one of ", term]), iss(given), fpuzzles(parity), fpuzzles(given)
                 ]).

%!  start(+Tallest, -State) is det.
%!  step(+Height, +State0, -State) is det.

start(_, none).

step(Height, _, Height).

%!  same_parity(+Tallest, +Cells, +Held, -Heights) is semidet.

same_parity(Tallest, _, [Height], Heights) :-
    once(( parity_heights(Tallest, _, Heights), memberchk(Height, Heights) )).
