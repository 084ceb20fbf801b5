:- module(skysudoku_clpfd_model,
          [ skysudoku_clpfd/2,          % +Puzzle, ?Rows
            skysudoku_constraints/2,    % +Puzzle, ?Rows
            visible_count/2             % ?Heights, ?Count
          ]).
:- use_module(core/loading, []).
:- skysudoku_loading:use_puzzle_base.
:- use_module(library(clpfd)).
:- use_module(rules/posting).
:- use_module(rules/puzzle).
:- use_module(rules/registry).
:- reexport(api/rules).
:- use_module(core/help).

/** <module> Skyscraper Sudoku in library(clpfd)

The relation of skysudoku/2 as constraints, to post beside your own. This library is pure Prolog and needs no build. Puzzles and
their errors are those of library(skysudoku).

```
?- skysudoku_constraints(ss(2, [v(4,n,1)]), Rows),
   Rows = [[_,A,B,C]|_], A #> B, B #> C.
Rows = [[1, 4, 3, 2], [2, 3, _A, _B], ...
```
*/

%!  skysudoku_clpfd(+Puzzle, ?Rows) is nondet.
%
%   Rows is a solution of Puzzle. Each solution comes once, but the order differs from that of skysudoku/2.

skysudoku_clpfd(Puzzle, Rows) :-
    with_fixed_rules(( must_be_puzzle(skysudoku_clpfd/2, Puzzle, Shape),
                       post(skysudoku_clpfd/2, Shape, Puzzle, Rows)
                     )),
    label_tall_first(Rows).

%!  skysudoku_constraints(+Puzzle, ?Rows) is semidet.
%
%   Rows is a list of rows of variables that are constrained to be a solution of Puzzle. Nothing is labeled. Fails if propagation
%   alone shows that there is no solution. The number in an edge clue may be a variable too.

skysudoku_constraints(Puzzle, Rows) :-
    with_fixed_rules(( with_numbers(Puzzle, Checked),
                       must_be_puzzle(skysudoku_constraints/2, Checked, Shape),
                       post(skysudoku_constraints/2, Shape, Puzzle, Rows)
                     )).

%!  with_numbers(@Puzzle, -Checked) is det.
%
%   Checked is Puzzle with 1 in place of each edge clue's unbound number, so that must_be_puzzle/3 can check the rest.

with_numbers(Puzzle, Checked) :-
    (   subsumes_term(ss(_, _), Puzzle),
        Puzzle = ss(Shape, Clues),
        is_list(Clues)
    ->  maplist(with_number, Clues, Numbered),
        Checked = ss(Shape, Numbered)
    ;   Checked = Puzzle
    ).

%!  with_number(@Clue, -Numbered) is det.

with_number(Clue, Numbered) :-
    (   compound(Clue),
        rule_clue(Name, [Number], edge(Dir, Index), Clue),
        var(Number),
        \+ rule_option(Name, value(_, list(_)))
    ->  rule_clue(Name, [1], edge(Dir, Index), Numbered)
    ;   Numbered = Clue
    ).

%!  visible_count(?Heights:list(integer), ?Count:integer) is semidet.
%
%   Count is the number of Heights that are greater than all before them. The length of Heights must be known.
%
%   ```
%   ?- Heights = [_,_,_], Heights ins 1..3, visible_count(Heights, 3).
%   Heights = [1, 2, 3].
%   ```

visible_count(Heights, Count) :-
    must_be_list(visible_count/2, 'the heights', Heights),
    (   member(Culprit, [Count|Heights]),
        \+ integer_or_variable(Culprit)
    ->  raise(visible_count/2, type_error(integer, Culprit), 'heights and counts are integers or variables', [])
    ;   Heights = [First|Others]
    ->  Count #= Left + 1,
        foldl(pass, Others, First-Left, _-0)
    ;   Count = 0
    ).

%!  integer_or_variable(@Term) is semidet.

integer_or_variable(Term) :-
    ( var(Term) -> true ; integer(Term) ).

%!  pass(?Height, ?Before, ?After) is semidet.
%
%   Constrains one cell of a line. The states Before and After are Tallest-Left: the tallest height so far, and the number of
%   buildings that are still to be seen.

pass(Height, Tallest0-Left0, Tallest-Left) :-
    Left #>= 0,
    Tallest #= max(Tallest0, Height),
    Shows #<==> Height #> Tallest0,
    Left + Shows #= Left0.

%!  post(+Caller, +Shape, +Puzzle, ?Rows) is semidet.
%
%   Posts the cheap constraints first, so that the costly ones start on small domains. Givens and counts are modelled here,
%   and rules/posting.pl models the other rules from their folds.

post(Caller, Shape, ss(_, Listed), Rows) :-
    sort(Listed, Clues),
    partition(subsumes_term(g(_, _, _)), Clues, Givens, Rest),
    partition(subsumes_term(v(_, _, _)), Rest, Views, Others),
    shape_side(Shape, Side),
    grid_of_side(Side, Rows),
    append(Rows, Cells),
    maplist(integer_or_variable, Cells),
    shape_heights(Shape, Lowest, Tallest),
    Cells ins Lowest..Tallest,
    Grid = grid(Rows, Lowest, Tallest),
    maplist(post_given(Rows), Givens),
    maplist(bound_view(Grid), Views),
    grid_houses(Shape, Rows, Named),
    pairs_values(Named, Houses),
    shape_parks(Shape, Parks),
    maplist(post_house(Parks, Tallest), Houses),
    maplist(post_clue(Caller, Shape, Rows), Others),
    maplist(post_view(Grid), Views).

%!  post_house(+Parks, +Tallest, +Cells) is semidet.

post_house(Parks, Tallest, Cells) :-
    (   Parks =< 1
    ->  all_distinct(Cells)
    ;   findall(Height-1, between(1, Tallest, Height), Buildings),
        global_cardinality(Cells, [0-Parks|Buildings])
    ).

%!  post_given(+Rows, +Given) is semidet.

post_given(Rows, g(Height, Row, Column)) :-
    grid_cell(Rows, Row, Column, Height).

%!  bound_view(+Grid, +View) is semidet.
%
%   Posts the cheap bounds that a count implies if there are no parks: the Nth cell is at most Side - Visible + N.

bound_view(grid(_, 0, _), _) :- !.
bound_view(grid(Rows, 1, Side), v(Visible, Dir, Index)) :-
    grid_view(Rows, Dir, Index, Line),
    (   var(Visible)
    ->  Visible in 1..Side
    ;   Visible =:= 1
    ->  Line = [Side|_]
    ;   Limit is Side - Visible + 1,
        foldl(at_most, Line, Limit, _)
    ).

%!  at_most(?Height, +Limit, -NextLimit) is semidet.

at_most(Height, Limit, NextLimit) :-
    Height #=< Limit,
    NextLimit is Limit + 1.

%!  post_view(+Grid, +View) is semidet.

post_view(grid(Rows, Lowest, Tallest), v(Visible, Dir, Index)) :-
    grid_view(Rows, Dir, Index, [First|Others]),
    (   Lowest =:= 0
    ->  foldl(pass, [First|Others], 0-Visible, Tallest-0)
    ;   Visible == 1
    ->  true
    ;   Left #= Visible - 1,
        findall(Position, between(2, Tallest, Position), Positions),
        foldl(pass_distinct(Tallest), Others, Positions, First-Left, Tallest-0)
    ).

%!  pass_distinct(+Side, ?Height, +Position, ?Before, ?After) is semidet.
%
%   Does what pass/3 does, and adds redundant constraints that hold because the line is a permutation of 1..Side.

pass_distinct(Side, Height, Position, Before, Tallest-Left) :-
    Tallest in Position..Side,
    Left in 0..Side,
    pass(Height, Before, Tallest-Left),
    Tallest + Left #=< Side,
    Tallest #= Side #<==> Left #= 0.

%!  label_tall_first(+Term) is nondet.
%
%   Labels the variables of Term. The next cell is one with a small domain, many constraints and a large upper bound. Tall buildings
%   decide what is seen, so the cell's tallest height is tried first.

label_tall_first(Term) :-
    term_variables(Term, Open),
    (   Open == []
    ->  true
    ;   map_list_to_pairs(labeling_cost, Open, Pairs),
        keysort(Pairs, [_-Cell|_]),
        fd_sup(Cell, Tallest),
        (   Cell = Tallest
        ;   Cell #\= Tallest
        ),
        label_tall_first(Open)
    ).

%!  labeling_cost(+Cell, -Cost:float) is det.

labeling_cost(Cell, Cost) :-
    fd_size(Cell, Size),
    fd_degree(Cell, Degree),
    fd_sup(Cell, Tallest),
    Cost is Size / (max(1, Degree) * 1.5**Tallest).

:- offer_help.
