:- module(skysudoku_optimum,
          [ best_first/3                % +Puzzle, ?Rows, +Options
          ]).
:- use_module('../core/loading', []).
:- skysudoku_loading:use_puzzle_base.
:- use_module(library(clpfd)).

/** <module> The options max/1 and min/1 of skysudoku/3

The method is branch and bound. Each bound is posted in clpfd, so the engine sees it as one more constraint on the rows.
An engine that was loaded by use_foreign_library/1 alone also loads this file.
*/

%!  best_first(+Puzzle, ?Rows, +Options) is nondet.
%
%   Rows is each solution, best first. A later objective orders the solutions that tie in the earlier ones. Posting a bound
%   may bind cells and wake goals, such as those of freeze/2, that must wait for a whole grid. So the search runs on a copy
%   of Rows without those goals.

best_first(Puzzle, Rows, Options) :-
    convlist(objective, Options, Objectives),
    skysudoku_store:without_others(Rows-Objectives, Grid-Expressions),
    exclude(subsumes_term(statistics(_)), Options, Others),
    exclude(subsumes_term(statistics = _), Others, Quiet),
    \+ \+ ignore(maplist(#=, _, Expressions)),
    \+ \+ skysudoku_engine:solve_(Puzzle, Grid, Quiet),
    Puzzle = ss(Shape, _),
    shape_side(Shape, Side),
    shape_heights(Shape, Lowest, Tallest),
    grid_of_side(Side, Grid),
    append(Grid, Cells),
    Cells ins Lowest..Tallest,
    maplist(#=, Costs, Expressions),
    term_attvars(Rows, Variables),
    cheapest_first(Costs, skysudoku_engine:solve_(Puzzle, Grid, Quiet)),
    skysudoku_engine:solve_(Puzzle, Grid, Options),
    Rows = Grid,
    \+ \+ skysudoku_store:can_take_values(Variables).

%!  objective(+Option, -Cost) is semidet.

objective(Option, Cost) :-
    member(Option-Cost, [min(Sum)-Sum, (min = Sum)-Sum, max(Sum)-(-Sum), (max = Sum)-(-Sum)]),
    !.

%!  cheapest_first(?Costs, :Solve) is nondet.

:- meta_predicate cheapest_first(?, 0), cost(0, ?, -), least(0, ?, +, +, -).

cheapest_first([], _).
cheapest_first([Cost|Costs], Solve) :-
    cost(Solve, Cost, Found),
    fd_inf(Cost, Bound),
    least(Solve, Cost, Bound, Found, Least),
    (   Cost = Least,
        cheapest_first(Costs, Solve)
    ;   Cost #> Least,
        cheapest_first([Cost|Costs], Solve)
    ).

%!  cost(:Solve, ?Cost, -Found:integer) is semidet.

cost(Solve, Cost, Found) :-
    findall(Cost, once(Solve), [Found]),
    ( integer(Found) -> true ; raise(skysudoku/3, instantiation_error, 'the expression in max/1 or min/1 must be determined by the grid', []) ).

%!  least(:Solve, ?Cost, +Bound, +Found, -Least) is det.
%
%   Least is the lowest cost of a solution, found by bisection between the lower Bound and Found, the cost of a known solution.

least(Solve, Cost, Bound, Found, Least) :-
    (   Bound == Found
    ->  Least = Found
    ;   ( Bound == inf -> Middle is Found - 1 ; Middle is (Bound + Found) div 2 ),
        (   cost(( Cost #=< Middle, Solve ), Cost, Lower)
        ->  least(Solve, Cost, Bound, Lower, Least)
        ;   Higher is Middle + 1,
            least(Solve, Cost, Higher, Found, Least)
        )
    ).
