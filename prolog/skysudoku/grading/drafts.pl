:- module(skysudoku_drafts,
          [ draft/5,                    % +Random, +Plan, +Wanted, -Clues, -Needed
            is_later/2,                 % +K, +Givens
            mini_draft/4                % +Random, +Givens, +Kind, -Clues
          ]).
:- use_module(library(apply), [exclude/3, maplist/3, partition/4]).
:- use_module(library(lists), [append/2, last/2, member/2, select/3, subtract/3]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../../skysudoku').
:- use_module('../core/grid', [grid_columns/2]).
:- use_module(random).
:- use_module(samples).

/** <module> Random puzzles that may become test cases

A plan is plan(K, Kind, Givens). Kind is `one`, `few` or `none` for the solutions, `clash` for two
counts in one place, or `hard`. The fewer givens, the harder: the edge clues are just those that
are still needed.
*/

%!  draft(+Random, +Plan, +Wanted:list, -Clues, -Needed) is semidet.
%
%   Tries to have the edge clues Wanted. Needed are the clues without which there are more
%   solutions. Fails if this try does not meet Plan.

draft(Random, plan(K, Kind, Count), Wanted, Clues, Needed) :-
    \+ ( member(View, Wanted), helps_leftmost(K, Count, View) ),
    random_grid(Random, ss(K, Wanted), Rows),
    grid_clues(Rows, AllViews, AllGivens),
    maplist(exclude(helps_leftmost(K, Count)), [AllGivens, AllViews], [Allowed, Views]),
    some_of(Random, Count, Allowed, Givens),
    shuffle(Random, Views, Shuffled),
    partition(is_among(Wanted), Shuffled, Last, First),
    append([Givens, First, Last], All),
    skysudoku_unique(ss(K, All), _, [threads(1)]),
    skysudoku_minimize(ss(K, All), ss(_, Unique), [keep(Givens)]),
    shuffle(Random, Unique, Mixed),
    once(changed(Kind, K, Mixed, Clues)),
    ( is_later(K, Count), Kind \== hard -> needs_low_counts(Clues) ; true ),
    findall(Spare, skysudoku_redundant(ss(K, Clues), Spare), Spares),
    subtract(Clues, Spares, Needed).

%!  is_among(+Clues, +Clue) is semidet.

is_among(Clues, Clue) :-
    memberchk(Clue, Clues).

%!  is_later(+K, +Givens) is semidet.
%
%   These cases are to tell a good model from one that propagates weakly and labels from the top left.

is_later(3, Count) :-
    Count < 20.

%!  needs_low_counts(+Clues) is semidet.
%
%   A weak model learns little from a low count until its line is full, so it goes through the
%   solutions of the other clues. There are enough of them to show that, and few enough for a good one.

needs_low_counts(Clues) :-
    findall(Clue, ( member(Clue, Clues), \+ ( Clue = v(Visible, _, _), Visible < 6 ) ), Others),
    skysudoku_count(ss(3, Others), Count, [limit(8000), threads(1)]),
    between(400, 7999, Count).

%!  helps_leftmost(+K, +Count, +Clue) is semidet.

helps_leftmost(K, Count, Clue) :-
    is_later(K, Count),
    (   Clue = v(Visible, n, _)
    ->  \+ between(2, 5, Visible)
    ;   memberchk(Clue, [g(_, Row, _), v(_, w, Row), v(_, e, Row)]),
        Row =< 2
    ).

%!  changed(+Kind, +K, +Unique, -Clues) is nondet.

changed(one, K, Clues, Clues) :-
    takes_little_search(K, Clues, 1).
changed(few, K, Unique, Clues) :-
    select(v(_, _, _), Unique, Clues),
    takes_little_search(K, Clues, Solutions),
    between(2, 6, Solutions).
changed(none, K, Unique, [Other|Rest]) :-
    takes_little_search(K, Unique, 1),
    near_miss(K, Unique, _, Other, Rest),
    \+ is_solvable(ss(K, [Other|Rest])).
changed(clash, K, Unique, [Clue, Other|Rest]) :-
    near_miss(K, Unique, Clue, Other, Rest),
    is_solvable(ss(K, [Other|Rest])).
changed(hard, _, Clues, Clues) :-
    forall(opposite(Dir, _), memberchk(v(_, Dir, _), Clues)).

%!  near_miss(+K, +Clues, -View, -Other, -Rest) is nondet.

near_miss(K, Clues, View, Other, Rest) :-
    View = v(_, _, _),
    select(View, Clues, Rest),
    Side is K*K,
    near_miss(Side, View, Other).

%!  takes_little_search(+K, +Clues, ?Solutions) is semidet.
%
%   With two high counts, and where the engine hardly guesses, a good clpfd model is quick too.
%   Solutions are counted to 7.

takes_little_search(K, Clues, Solutions) :-
    ( K =:= 2 -> true ; findall(High, ( member(v(High, _, _), Clues), High >= 7 ), [_, _|_]) ),
    findall(Nodes, limit(7, skysudoku(ss(K, Clues), _, [statistics([nodes(Nodes)|_])])), Found),
    length(Found, Solutions),
    last(Found, Most),
    Most =< Solutions.

%!  mini_draft(+Random, +Givens, +Kind, -Clues) is semidet.
%
%   Kind is `some` or `none`. Either all the rows or all the columns are right.

mini_draft(Random, Count, Kind, Clues) :-
    (   Kind == some
    ->  random_grid(Random, ss(latin(3), []), Rows)
    ;   maplist(shuffle(Random), [[1,2,3], [1,2,3], [1,2,3]], Lines),
        grid_columns(Lines, Across),
        some_of(Random, 1, [Lines, Across], [Rows])
    ),
    grid_clues(Rows, _, All),
    some_of(Random, Count, All, Givens),
    sort(Givens, Clues),
    ( is_solvable(ss(latin(3), Clues)) -> Kind == some ; Kind == none ).
