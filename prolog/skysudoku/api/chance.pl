:- module(skysudoku_chance,
          [ skysudoku_estimate/2,       % +Puzzle, -Estimate
            skysudoku_estimate/3,       % +Puzzle, -Estimate, +Options
            skysudoku_sample/2,         % +Puzzle, -Rows
            skysudoku_sample/3          % +Puzzle, -Rows, +Options
          ]).
:- use_module('../engine/foreign').
:- use_module('../engine/options').

/** <module> Counts and samples where there are too many solutions to list

Load these through library(skysudoku).
*/

:- declare_options(skysudoku_estimate/3).
:- declare_options(skysudoku_sample/3).

%!  skysudoku_estimate(+Puzzle, -Estimate:nonneg) is det.
%!  skysudoku_estimate(+Puzzle, -Estimate:nonneg, +Options) is det.
%
%   Estimate approximates the number of solutions, and is exact if they are few enough to count. Options:
%
%     - interval(-Low, -High)
%       A confidence interval, which contains the number of solutions at least 19 times in 20. It is very wide if
%       max_nodes/1 was too small, and Low = High if the count is exact.
%     - max_nodes(+N)
%       Roughly how many search nodes to spend. The default takes about a second.
%     - seed(+Integer)
%       The same seed gives the same estimate. Without it, set_random/1 decides.
%     - rows(?Rows), threads(+N)
%       As for skysudoku_count/3. The estimate does not depend on the threads.

skysudoku_estimate(Puzzle, Estimate) :-
    estimate(skysudoku_estimate/2, Puzzle, Estimate, []).

skysudoku_estimate(Puzzle, Estimate, Options) :-
    estimate(skysudoku_estimate/3, Puzzle, Estimate, Options).

%!  estimate(+Caller, +Puzzle, -Estimate, +Options) is det.
%
%   The engine gives the number of solutions that it Found and, unless it found all, the mean and its bounds (About). Each number must
%   be multiplied by the Factors. For an inexact count, High is kept above Estimate, so that Low = High always means an exact one.

estimate(Caller, Puzzle, Estimate, Options) :-
    ask(Caller, estimate, Puzzle, Options, estimate(Factors, Found, About)),
    foldl(times, Factors, 1, Family),
    maplist(times(Family), [Found|About], [Known|Scaled]),
    (   Scaled = [Mean, Least, Most]
    ->  Low is max(Known, Least),
        Middle is max(Known, Mean),
        High is max(Middle + 1, Most)
    ;   maplist(=(Known), [Low, Middle, High])
    ),
    ( member(Option, Options), subsumes_term(interval(_, _), Option) -> Option = interval(Low, High) ; true ),
    Estimate = Middle.

%!  times(+Factor, +Expression, -Product) is det.

times(Factor, Expression, Product) :-
    Product is Factor*Expression.

%!  skysudoku_sample(+Puzzle, -Solution) is nondet.
%!  skysudoku_sample(+Puzzle, -Solution, +Options) is nondet.
%
%   Solution is a random solution of Puzzle: uniform if the solutions can be counted, and otherwise approximately so. Backtracking
%   gives further independent samples, without end. Fails if Puzzle has no solution. Options:
%
%     - rows(?Rows)
%       Draws among the solutions that unify with Rows. Binding part of Solution instead only discards draws that differ.
%     - seed(+Integer)
%       The same seed gives the same samples. Without it, set_random/1 decides.

skysudoku_sample(Puzzle, Solution) :-
    sample(skysudoku_sample/2, Puzzle, Solution, []).

skysudoku_sample(Puzzle, Solution, Options) :-
    sample(skysudoku_sample/3, Puzzle, Solution, Options).

%!  sample(+Caller, +Puzzle, -Solution, +Options) is nondet.
%
%   If Solution is partly known, first checks that some solution matches it. Without a match, the draws would never end.

sample(Caller, Puzzle, Solution, Options) :-
    checked_options(Caller, Options, Checked),
    (   is_free(Solution)
    ->  true
    ;   \+ \+ ( ignore(memberchk(rows(Rows), Checked)),
                Rows = Solution,
                ask_(Caller, count, Puzzle, [limit(1), rows(Rows)], Factors),
                \+ memberchk(0, Factors)
              )
    ),
    ask_(Caller, sample, Puzzle, Checked, Solution).
