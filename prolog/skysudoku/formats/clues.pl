:- module(skysudoku_read_clues,
          [ spelt_clue/2,               % +Spelt, -Clue
            may_be_zero/1,              % +EdgeClue
            numbers_clues/4,            % +Side, +Edges, +Cells, -Clues
            with_diagonals/4            % +Side, +Slopes, +Puzzle0, -Puzzle
          ]).
:- use_module(refusals, [expect/3]).
:- autoload('../rules/registry', [rule_clue/4, rule_option/2]).

/** <module> Turns the numbers that a reader has found into clues
*/

%!  spelt_clue(+Spelt, -Clue) is det.
%
%   Spelt is spelt(Rule, Values, Where): the parts of Clue, as rule_clue/4 names them, that a reader has found.
%   Other programs treat the cells that must differ as a set, whereas to us a cell that is listed twice would have to differ from
%   itself. So the repeat is dropped. If the rule also counts or adds its cells, the programs disagree, and a repeat is refused.

spelt_clue(spelt(Name, Values, Where), Clue) :-
    rule_clue(Name, Values, Where, Written),
    (   Where = cells(Listed),
        rule_option(Name, distinct),
        \+ is_set(Listed)
    ->  expect(rule_option(Name, native(different)), 'a cell comes twice in ~w', [Written]),
        list_to_set(Listed, Cells),
        rule_clue(Name, [], cells(Cells), Clue)
    ;   Clue = Written
    ).

%!  with_diagonals(+Side, +Slopes, +Puzzle0, -Puzzle) is det.
%
%   Makes houses of the long diagonals in Slopes, and sorts the clues. Two diagonals go into the shape, and a lone one becomes a clue.

with_diagonals(Side, Slopes, ss(Base, Listed), ss(Shape, Clues)) :-
    ( Slopes = [_, _] -> Shape = diagonals(Base) ; Shape = Base ),
    findall(different(Cells), ( Slopes = [Slope], long_diagonal(Side, Slope, Cells) ), All, Listed),
    sort(All, Clues).

%!  may_be_zero(+EdgeClue) is semidet.
%
%   A clue of this edge rule may be 0, as with `sandwich` or any rule of a user's. A 0 on the edge then cannot mean a blank.

may_be_zero(Name) :-
    ( rule_option(Name, zero) -> true ; rule_option(Name, own) ).

%!  numbers_clues(+Side, +Edges, +Cells, -Clues:ordset) is det.
%
%   Edges and Cells are flat lists, and either may be empty.

numbers_clues(Side, EdgeNumbers, Cells, Clues) :-
    forall(( member(Numbers-Lines-What, [EdgeNumbers-4-'edge clues', Cells-Side-cells]), length(Numbers, Count), Count > 0 ),
           expect(Count =:= Lines*Side, 'there are places for ~d ~w instead of ~0f', [Count, What, Lines*Side])),
    runs(Side, EdgeNumbers, Edges),
    runs(Side, Cells, Rows),
    sheet_clues(Rows, Edges, Clues).
