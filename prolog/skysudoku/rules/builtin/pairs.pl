:- module(skysudoku_rules_pairs, []).
:- use_module('../registry').

/** <module> Rules that hold of two cells at a time
*/

:- built_in_rule(difference, cells(start, gather, differ_by),
                 [ groups(neighbours), technique(pair), value(difference, natural), lengths(2, 2), usual(always(1)),
                   drawn(dots(white, 1), "The heights beside a white dot differ by 1, or by its number if it has one."),
                   says(["neighbours in ", cells(", "), " differ by ", value]), legend("they differ by 1, or by its number"),
                   never(["do not differ by ", value]), drawn(bar, "The heights beside a bar differ by 1."),
                   iss(pairs('WhiteDot', 1)), iss(same('SameValues')), fpuzzles(clones(clone)), fpuzzles(dots(difference, 1))
                 ]).

:- built_in_rule(ratio, cells(start, gather, have_ratio),
                 [ groups(neighbours), technique(pair), value(ratio, natural), lengths(2, 2), usual(always(2)),
                   drawn(dots(black, 2), "Of the heights beside a black dot, one is twice the other, or its number times the other if it has one."),
                   says(["neighbours in ", cells(", "), " are as 1 to ", value]), legend("they are as 1 to 2, or to its number"),
                   never(["are not as 1 to ", value]), iss(pairs('BlackDot', 2)), fpuzzles(dots(ratio, 2))
                 ]).

:- built_in_rule(whisper, cells(start, gather, differ_by_at_least),
                 [ groups(neighbours), technique(pair), value(difference, natural), usual(half),
                   drawn(line(green), "Neighbours on a green line differ by its number or more."),
                   says(["neighbours in ", cells(", "), " differ by at least ", value]),
                   iss(valued('Whisper')), fpuzzles(lines(whispers, 'German Whispers'-'#67F067'))
                 ]).

:- built_in_rule(palindrome, line(start, gather, are_equal),
                 [ groups(mirrored), technique(pair),
                   drawn(line(grey), "A plain grey line reads the same from both ends."),
                   says([cells(", "), " read the same from both ends"]),
                   iss(cells('Palindrome')), fpuzzles(lines(palindrome, none))
                 ]).

:- built_in_rule(non_consecutive, grid(start, gather, are_not_consecutive),
                 [ groups(side_by_side), technique(pair),
                   says(["heights that share a side do not differ by 1"]),
                   iss(flag('AntiConsecutive')), fpuzzles(flag(nonconsecutive))
                 ]).

%!  neighbours(+Cells, -Pair:list) is nondet.
%!  mirrored(+Cells, -Pair:list) is nondet.

neighbours(Cells, [Cell, Next]) :-
    nextto(Cell, Next, Cells).

mirrored(Cells, [Cell, Other]) :-
    reverse(Cells, Reversed),
    length(Cells, Length),
    Half is Length // 2,
    between(1, Half, Index),
    nth1(Index, Cells, Cell),
    nth1(Index, Reversed, Other).

%!  always(+Value, +Tallest, +Cells, +Heights, -Value) is det.
%!  half(+Tallest, +Cells, +Heights, -Value) is det.

always(Value, _, _, _, Value).

half(Tallest, _, _, Value) :-
    Value is (Tallest + 1) // 2.

%!  start(+Tallest, -Heights) is det.
%!  gather(+Height, +Heights0, -Heights) is det.

start(_, []).

gather(Height, Heights, [Height|Heights]).

%!  differ_by(+Pair, +Difference) is semidet.
%!  differ_by_at_least(+Pair, +Least) is semidet.
%!  have_ratio(+Pair, +Ratio) is semidet.
%!  are_equal(+Pair) is semidet.
%!  are_not_consecutive(+Pair) is semidet.

differ_by([A, B], Difference) :-
    abs(A - B) =:= Difference.

differ_by_at_least([A, B], Least) :-
    abs(A - B) >= Least.

have_ratio([A, B], Ratio) :-
    ( A =:= Ratio*B -> true ; B =:= Ratio*A ).

are_equal([Height, Height]).

are_not_consecutive(Pair) :-
    \+ differ_by(Pair, 1).
