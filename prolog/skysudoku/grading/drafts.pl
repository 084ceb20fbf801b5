:- module(skysudoku_drafts,
          [ draft/5,                    % +Random, +Plan, +Wanted, -Clues, -Needed
            is_later/2                  % +K, +Givens
          ]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../../skysudoku').
:- use_module(samples).

/** <module> Random puzzles that may become test cases

A plan is plan(K, Kind, Givens): the size of a box, the kind of case, and the number of givens. Kind is `one`, `few` or
`none` for the number of solutions, `clash` for two counts in one place, or `hard`. Fewer givens make a harder puzzle,
because an edge clue is kept only if it is still needed.
*/

%!  draft(+Random, +Plan, +Wanted:list, -Clues, -Needed) is semidet.
%
%   Makes one random attempt, and fails if it does not meet Plan. The edge clues Wanted are kept if possible. Needed has each clue
%   whose removal would add solutions.

draft(Random, plan(K, Kind, Count), Wanted, Clues, Needed) :-
    \+ ( member(View, Wanted), helps_leftmost(K, Count, View) ),
    random_grid(Random, ss(K, Wanted), Rows),
    grid_clues(Rows, AllViews, AllGivens),
    maplist(exclude(helps_leftmost(K, Count)), [AllGivens, AllViews], [Allowed, Views]),
    some_of(Random, Count, Allowed, Givens),
    shuffled(Random, Views, Shuffled),
    subtract(Shuffled, Wanted, First),
    intersection(Shuffled, Wanted, Last),
    append([Givens, First, Last], All),
    skysudoku_unique(ss(K, All), _, [threads(1)]),
    skysudoku_minimize(ss(K, All), ss(_, Unique), [keep(Givens)]),
    shuffled(Random, Unique, Mixed),
    once(changed(Kind, K, Mixed, Clues)),
    ( is_later(K, Count), Kind \== hard -> needs_low_counts(Clues) ; true ),
    findall(Spare, skysudoku_redundant(ss(K, Clues), Spare), Spares),
    subtract(Clues, Spares, Needed).

%!  is_later(+K, +Givens) is semidet.
%
%   True of a 9x9 with under 20 Givens. Such cases come late in a suite, and slow down a weak model that labels from the top left.

is_later(3, Count) :-
    Count < 20.

%!  needs_low_counts(+Clues) is semidet.
%
%   Without its counts below 6, the puzzle has from 400 to 7999 solutions. A weak model prunes little with a low count until its line
%   is full, so it enumerates those solutions. A number in this range is enough to slow a weak model, but not a good one.

needs_low_counts(Clues) :-
    findall(Clue, ( member(Clue, Clues), \+ ( Clue = v(Visible, _, _), Visible < 6 ) ), Others),
    skysudoku_count(ss(3, Others), Count, [limit(8000), threads(1)]),
    between(400, 7999, Count).

%!  helps_leftmost(+K, +Count, +Clue) is semidet.
%
%   The case, which has Count givens, satisfies is_later/2, and Clue would help a program that labels from the top left.

helps_leftmost(K, Count, Clue) :-
    is_later(K, Count),
    (   Clue = v(Visible, n, _)
    ->  \+ between(2, 5, Visible)
    ;   memberchk(Clue, [g(_, Row, _), v(_, w, Row), v(_, e, Row)]),
        Row =< 2
    ).

%!  changed(+Kind, +K, +Unique, -Clues) is nondet.
%
%   Unique has the clues of a puzzle with one solution. Clues is Unique, with an edge clue dropped, altered or added if Kind says so.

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
%   Solutions is the number of solutions, counted up to 7, and the engine must find them within that many search nodes. A 9x9 must also
%   have two counts of 7 or more. A good clpfd model is quick on such a puzzle too.

takes_little_search(K, Clues, Solutions) :-
    ( K =:= 2 -> true ; findall(High, ( member(v(High, _, _), Clues), High >= 7 ), [_, _|_]) ),
    findall(Nodes, limit(7, skysudoku(ss(K, Clues), _, [statistics([nodes(Nodes)|_])])), Found),
    length(Found, Solutions),
    last(Found, Most),
    Most =< Solutions.
