:- module(skysudoku_solutions,
          [ skysudoku_count/2,          % +Puzzle, -Count
            skysudoku_count/3,          % +Puzzle, -Count, +Options
            skysudoku_unique/2,         % +Puzzle, -Rows
            skysudoku_unique/3,         % +Puzzle, -Rows, +Options
            skysudoku_candidates/2,     % +Puzzle, -Rows
            skysudoku_candidates/3,     % +Puzzle, -Rows, +Options
            skysudoku_split/3           % +Puzzle, +N, -Puzzles
          ]).
:- use_module('../engine/foreign').
:- use_module('../engine/options').
:- autoload('../core/shape', [canonical_shape/2]).

/** <module> Questions about all the solutions of a puzzle

With the option rows(Rows), only solutions that fit Rows and its constraints are considered. Rows itself is not bound.

Load these through library(skysudoku).
*/

:- declare_options(skysudoku_count/3).
:- declare_options(skysudoku_unique/3).
:- declare_options(skysudoku_candidates/3).

%!  skysudoku_count(+Puzzle, -Count:nonneg) is det.
%!  skysudoku_count(+Puzzle, -Count:nonneg, +Options) is det.
%
%   Count is the number of solutions. Options:
%
%     - rows(?Rows)
%       Counts only the solutions that unify with Rows.
%     - limit(+N)
%       Stops at N solutions.
%     - exact(-Boolean)
%       `false` if the count reached its limit, so that there may be more.
%     - threads(+N)
%       Uses up to N threads, and no more than four per processor. N is at most
%       1024, and by default the flag `cpu_count`. A count that takes under 2 ms starts no thread.

skysudoku_count(Puzzle, Count) :-
    count(skysudoku_count/2, Puzzle, Count, []).

skysudoku_count(Puzzle, Count, Options) :-
    count(skysudoku_count/3, Puzzle, Count, Options).

%!  count(+Caller, +Puzzle, -Count, +Options) is det.

count(Caller, Puzzle, Count, Options) :-
    checked_options(Caller, Options, Checked),
    ask_(Caller, count, Puzzle, Checked, Factors),
    product(Factors, Found),
    ignore(memberchk(exact(Exact), Checked)),
    (   memberchk(limit(Limit), Checked),
        Found >= Limit
    ->  Count-Exact = Limit-false
    ;   Count-Exact = Found-true
    ).

%!  product(+Factors, -Product) is det.

product([], 1).
product([Factor|Factors], Product) :-
    product(Factors, Others),
    Product is Factor*Others.

%!  skysudoku_unique(+Puzzle, -Solution) is semidet.
%!  skysudoku_unique(+Puzzle, -Solution, +Options) is semidet.
%
%   Solution is the only solution of Puzzle, or with the option rows(?Rows) the only
%   one that unifies with Rows. The option threads(+N) is accepted, but a second thread would gain nothing here.

skysudoku_unique(Puzzle, Solution) :-
    ask(skysudoku_unique/2, unique, Puzzle, [], Solution).

skysudoku_unique(Puzzle, Solution, Options) :-
    ask(skysudoku_unique/3, unique, Puzzle, Options, Solution).

%!  skysudoku_candidates(+Puzzle, -Candidates) is semidet.
%!  skysudoku_candidates(+Puzzle, -Candidates, +Options) is semidet.
%
%   Candidates is a grid in which each cell is the sorted list of the heights that it has in some solution. With the option
%   rows(?Rows), only solutions that unify with Rows count. Fails if there is no solution. The solutions are not enumerated.
%   The option threads(+N) is as for skysudoku_count/3.

skysudoku_candidates(Puzzle, Candidates) :-
    ask(skysudoku_candidates/2, candidates, Puzzle, [], Candidates).

skysudoku_candidates(Puzzle, Candidates, Options) :-
    ask(skysudoku_candidates/3, candidates, Puzzle, Options, Candidates).

%!  skysudoku_split(+Puzzle, +N:positive_integer, -Puzzles:list) is det.
%
%   Puzzles are at most N puzzles, each of them Puzzle with zero or more added givens. Every solution of Puzzle solves exactly one
%   of them. A part may have no solution.
%
%   A part is divided by giving one of its cells each height that it can have. Puzzle is therefore not split if each of its open cells
%   can have more than N heights.

skysudoku_split(Puzzle, N, Puzzles) :-
    must_be_value(skysudoku_split/3, 'the number of parts', at_least(1), N),
    ask_(skysudoku_split/3, split, Puzzle, [parts(N)], Additions),
    Puzzle = ss(Spelling, Clues),
    canonical_shape(Spelling, Shape),
    findall(ss(Shape, All), ( member(Givens, Additions), append(Clues, Givens, All) ), Puzzles).
