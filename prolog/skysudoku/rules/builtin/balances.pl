:- module(skysudoku_rules_balances, []).
:- use_module('../registry').

/** <module> Rules in which the first cells are worth as much as the sum of the others

The rules share one fold, which is given a place Factor-Most for each of the first cells. Such a cell is worth Factor times its height,
which may be at most Most. With the option `counter` a total may only grow, so the fold adds Factor*(Tallest - Height) for such a cell.
*/

:- built_in_rule(arrow, line(outset([1-inf]), weigh, is_balanced),
                 [ counter, lengths(3, 4),
                   drawn(path(grey, ring, arrow), "The heights along an arrow that leaves a ring add up to the height in that ring."),
                   says([first, " = ", others(" + ")]), iss(cells('Arrow')), fpuzzles(arrows(arrow))
                 ]).

:- built_in_rule(pill, cells(outset(Places), weigh, is_spelled),
                 [ asks([value(Digits), {decimal_places(Digits, Places)}]), counter, lengths(4, 5), usual(two_in_reading_order),
                   value(number, natural), needs(has_few_digits, "from 1 to 4 digits"),
                   drawn(pill, "The digits in a pill, in reading order, spell the sum of the heights along its arrow."),
                   says(["the first ", value, " of ", cells(", "), " spell the sum of the others"]),
                   iss(pill('PillArrow')), fpuzzles(pills(arrow))
                 ]).

:- built_in_rule(region_sum, line(outset(Places), weigh, is_balanced),
                 [ asks([cells(Cells), shape(Shape), {first_stretch(Shape, Cells, Places)}]), groups(two_stretches(Shape)), counter,
                   drawn(line('light blue'), "Each stretch of a light blue line within one box has the same sum."),
                   says(["along ", cells(", "), ", each stretch within a box has the same sum"]),
                   iss(cells('RegionSumLine')), fpuzzles(lines(regionsumline, 'Region Sum Line'-'#2ECBFF'))
                 ]).

%!  outset(+Places, +Tallest, -State) is det.
%!  weigh(+Height, +State0, -State) is semidet.
%!  is_balanced(+State) is semidet.
%!  is_spelled(+State, +Digits) is semidet.

outset(Places, Tallest, scales(Places, Tallest, Balance)-0) :-
    aggregate_all(sum(Factor*Tallest), member(Factor-_, Places), Balance).

weigh(Height, scales(Places, Tallest, Balance)-Total, scales(Later, Tallest, Balance)-More) :-
    ( Places = [Factor-Most|Later] -> Height =< Most, More is Total + Factor*(Tallest - Height) ; Later = [], More is Total + Height ).

is_balanced(scales([], _, Balance)-Balance).

is_spelled(State, _) :-
    is_balanced(State).

%!  decimal_places(+Digits, -Places) is det.
%!  has_few_digits(+Digits, +Cells) is semidet.
%!  two_in_reading_order(+Tallest, +Cells, +Heights, -Digits) is semidet.
%
%   Only the first cell of a pill may hold a height above 9.

decimal_places(Digits, Places) :-
    findall(Factor-Most, ( between(1, Digits, Nth), Factor is 10^(Digits - Nth), ( Nth =:= 1 -> Most = inf ; Most = 9 ) ), Places).

has_few_digits(Digits, _) :-
    between(1, 4, Digits).

two_in_reading_order(_, [First, Second|_], _, 2) :-
    First @< Second.

%!  two_stretches(+Shape, +Cells, -Both) is nondet.
%!  first_stretch(+Shape, +Cells, -Places) is det.
%!  stretches(+Shape, +Cells, -Stretches:list(pair)) is semidet.
%
%   A stretch is Box-Run, for a run of Cells in one box. Each two that follow one another must balance. stretches/3 fails without boxes.

two_stretches(Shape, Cells, Both) :-
    stretches(Shape, Cells, Stretches),
    nextto(_-First, _-Second, Stretches),
    append(First, Second, Both).

first_stretch(Shape, Cells, Places) :-
    stretches(Shape, Cells, [_-First|_]),
    findall(1-inf, member(_, First), Places).

stretches(Shape, Cells, Stretches) :-
    box_labels(Shape, Labels),
    grid_cells(Labels, Cells, Boxes),
    pairs_keys_values(Pairs, Boxes, Cells),
    group_pairs_by_key(Pairs, Stretches).
