:- module(skysudoku_subsets,
          [ skysudoku_conflict/2,       % +Puzzle, -Clues
            skysudoku_redundant/2,      % +Puzzle, -Clue
            skysudoku_minimize/2,       % +Puzzle, -Smaller
            skysudoku_minimize/3        % +Puzzle, -Smaller, +Options
          ]).
:- use_module(library(apply), [include/3, partition/4]).
:- use_module(library(lists), [append/3, list_to_set/2, nth1/3, selectchk/3]).
:- use_module(library(ordsets), [ord_memberchk/2]).
:- use_module(dice).
:- use_module(engine).
:- use_module(meter).
:- use_module(options).
:- use_module(puzzle).
:- use_module(thin).

/** <module> Which clues of a puzzle matter

Load these through library(skysudoku).
*/

:- predicate_options(skysudoku_minimize/3, 3, [seed(integer)]).

%!  skysudoku_conflict(+Puzzle, -Clues:list) is semidet.
%
%   Clues are clues of Puzzle that have no solution together, but have one if
%   any of them is dropped. Fails if Puzzle has a solution. There may be other
%   such sets, and smaller ones.

skysudoku_conflict(Puzzle, Conflict) :-
    must_be_puzzle(skysudoku_conflict/2, Puzzle, _),
    meter(skysudoku_conflict/2, Meter),
    Puzzle = ss(Shape, Listed),
    probe(Meter, Puzzle, 1, [], []),
    list_to_set(Listed, Clues),
    % Without its clash a large puzzle may be very hard to solve. So a first pass
    % drops the clues that plainly have no part in it.
    thin_by_halves(Meter, is_unsolvable(Meter, Shape, [max_nodes(200)]), Clues, [], Likely),
    thin(Meter, is_unsolvable(Meter, Shape, []), Likely, [], Needed),
    in_order_of(Clues, Needed, Conflict).

%!  is_unsolvable(+Meter, +Shape, +Options, +Dropped, +Kept) is semidet.

is_unsolvable(Meter, Shape, Options, _, Kept) :-
    probe(Meter, ss(Shape, Kept), 1, Options, []).

%!  skysudoku_redundant(+Puzzle, ?Clue) is nondet.
%
%   Dropping one occurrence of Clue leaves the solutions of Puzzle as they are.
%   Each such clue comes once. Two of them may not be redundant together.

skysudoku_redundant(Puzzle, Clue) :-
    must_be_puzzle(skysudoku_redundant/2, Puzzle, _),
    meter(skysudoku_redundant/2, Meter),
    Puzzle = ss(Shape, Listed),
    list_to_set(Listed, Clues),
    length(Clues, Count),
    nth1(Index, Clues, Clue),
    Left is Count - Index + 1,
    meter_status(Meter, left(Left, clues)),
    selectchk(Clue, Listed, Others),
    is_implied(Meter, Shape, [Clue], Others).

%!  is_implied(+Meter, +Shape, +Dropped, +Kept) is semidet.

is_implied(Meter, Shape, [Clue], Kept) :-
    breakable(Meter, ss(Shape, Kept), Clue, [], no).

%!  skysudoku_minimize(+Puzzle, -Smaller) is det.
%!  skysudoku_minimize(+Puzzle, -Smaller, +Options) is det.
%
%   Smaller has some of the clues of Puzzle, the same solutions, and no
%   redundant clue. Givens are dropped before edge clues, each kind in the order
%   of the list. The option seed(+Integer) shuffles that order, which may give
%   another result.

skysudoku_minimize(Puzzle, Smaller) :-
    minimize(skysudoku_minimize/2, Puzzle, Smaller, []).

skysudoku_minimize(Puzzle, Smaller, Options) :-
    minimize(skysudoku_minimize/3, Puzzle, Smaller, Options).

%!  minimize(+Caller, +Puzzle, -Smaller, +Options) is det.

minimize(Caller, Puzzle, Smaller, Options) :-
    must_be_puzzle(Caller, Puzzle, Box),
    option_value(Caller, Options, seed(Seed), integer, none),
    canonical_shape(Box, Shape),
    Puzzle = ss(_, Listed),
    list_to_set(Listed, Clues),
    (   Seed == none
    ->  Shuffled = Clues
    ;   dice(Seed, Dice),
        shuffle(Dice, Clues, Shuffled)
    ),
    partition(subsumes_term(g(_, _, _)), Shuffled, Givens, Views),
    append(Givens, Views, Order),
    meter(Caller, Meter),
    thin(Meter, is_implied(Meter, Shape), Order, [], Needed),
    in_order_of(Clues, Needed, Kept),
    Smaller = ss(Shape, Kept).

%!  in_order_of(+All, +Some, -Ordered) is det.

in_order_of(All, Some, Ordered) :-
    sort(Some, Set),
    include(is_in(Set), All, Found),
    Ordered = Found.

%!  is_in(+Set, +Item) is semidet.

is_in(Set, Item) :-
    ord_memberchk(Item, Set).
