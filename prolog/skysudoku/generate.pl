:- module(skysudoku_generate,
          [ skysudoku_generate/2,       % +Shape, -Puzzle
            skysudoku_generate/3        % +Shape, -Puzzle, +Options
          ]).
:- use_module(library(apply), [foldl/4, include/3]).
:- use_module(library(lists), [append/3]).
:- use_module(library(record)).
:- use_module(dice).
:- use_module(engine).
:- use_module(grid).
:- use_module(meter).
:- use_module(options).
:- use_module(puzzle).
:- use_module(thin).

/** <module> Makes puzzles with one solution

A puzzle starts as a random grid with all its clues, and loses each clue that is
proved spare. If too many givens stay, the grid is changed into one with higher
edge clues, which say more, and stripped again.

Load this through library(skysudoku).
*/

:- predicate_options(skysudoku_generate/3, 3,
                     [views(oneof([all, minimal])), seed(integer), max_givens(nonneg), max_nodes(nonneg)]).

:- record job(caller, shape, side, views, max_givens, max_nodes, dice, meter).

%!  skysudoku_generate(+Shape, -Puzzle) is det.
%!  skysudoku_generate(+Shape, -Puzzle, +Options) is det.
%
%   Puzzle is a random puzzle that is proved to have one solution. Options:
%
%     - views(+Which)
%       `all`, the default, keeps every edge clue, and the givens that are not
%       proved spare within the effort. `minimal` leaves no spare clue of either
%       kind.
%     - max_givens(+N)
%       Puzzle has at most N givens.
%     - seed(+Integer)
%       The same seed gives the same puzzle. Without it, set_random/1 decides.
%     - max_nodes(+N)
%       The effort allowed, in search nodes. The default is 3,000,000 up to side
%       9, and 60,000,000 divided by the number of cells above that.
%
%   @error resource_error(skysudoku_effort) if the request is not met within the
%          effort.

skysudoku_generate(Shape, Puzzle) :-
    generate(skysudoku_generate/2, Shape, Puzzle, []).

skysudoku_generate(Shape, Puzzle, Options) :-
    generate(skysudoku_generate/3, Shape, Puzzle, Options).

%!  generate(+Caller, +Shape, -Puzzle, +Options) is det.

generate(Caller, Spelling, Puzzle, Options) :-
    must_be_shape(Caller, Spelling, Box),
    canonical_shape(Box, Shape),
    shape_side(Shape, Side),
    Cells is Side*Side,
    (   Side =< 9
    ->  Effort = 3 000 000
    ;   Effort is 60 000 000 // Cells
    ),
    option_value(Caller, Options, views(Views), one_of([all, minimal]), all),
    option_value(Caller, Options, max_givens(MaxGivens), at_least(0), Cells),
    option_value(Caller, Options, max_nodes(MaxNodes), at_least(0), Effort),
    option_value(Caller, Options, seed(Seed), integer, none),
    dice(Seed, Dice),
    meter(Caller, Meter),
    make_job([ caller(Caller), shape(Shape), side(Side), views(Views), max_givens(MaxGivens),
               max_nodes(MaxNodes), dice(Dice), meter(Meter)
             ], Job),
    random_grid(Job, Rows),
    search(Job, Rows, 1, Clues),
    msort(Clues, Sorted),
    Puzzle = ss(Shape, Sorted).

%!  search(+Job, +Rows, +Tries, -Clues) is det.

search(Job, Rows, Tries, Clues) :-
    (   strip(Job, Rows, Found),
        include(is_given, Found, Givens),
        length(Givens, Count),
        job_max_givens(Job, MaxGivens),
        Count =< MaxGivens
    ->  Clues = Found
    ;   job_meter(Job, Meter),
        meter_status(Meter, grids(Tries)),
        next_grid(Job, Rows, Next),
        More is Tries + 1,
        search(Job, Next, More, Clues)
    ).

%!  is_given(+Clue) is semidet.

is_given(g(_, _, _)).

%!  effort_left(+Job, -Nodes) is det.

effort_left(Job, Nodes) :-
    job_meter(Job, Meter),
    meter_spent(Meter, Spent),
    job_max_nodes(Job, MaxNodes),
    Nodes is MaxNodes - Spent.

%!  give_up(+Job) is erroneous.

give_up(Job) :-
    job_caller(Job, Caller),
    job_max_nodes(Job, MaxNodes),
    raise(Caller, resource_error(skysudoku_effort),
          'no such puzzle was found within max_nodes(~d). Allow more effort, or ask for less', [MaxNodes]).

%!  solve(+Job, +Clues, +Wanted, +MaxNodes, -Answer) is det.
%
%   As probe/5, with a random seed if one solution is wanted. Raises the error
%   if no effort is left.

solve(Job, Clues, Wanted, MaxNodes, Answer) :-
    effort_left(Job, Left),
    (   Left > 0
    ->  Limit is min(Left, MaxNodes)
    ;   give_up(Job)
    ),
    (   Wanted =:= 1
    ->  job_dice(Job, Dice),
        roll(Dice, 0x7fffffff, Seed),
        Options = [max_nodes(Limit), seed(Seed)]
    ;   Options = [max_nodes(Limit)]
    ),
    job_meter(Job, Meter),
    job_shape(Job, Shape),
    probe(Meter, ss(Shape, Clues), Wanted, Options, Answer).

		 /*******************************
		 *           STRIPPING          *
		 *******************************/

%!  strip(+Job, +Rows, -Clues) is semidet.
%
%   Clues have the one solution Rows. Fails only if no givens are allowed and
%   the edge clues are not enough.

strip(Job, Rows, Clues) :-
    grid_views(Rows, InOrder),
    job_dice(Job, Dice),
    shuffle(Dice, InOrder, Views),
    (   job_max_givens(Job, 0)
    ->  solve(Job, Views, 2, inf, [_]),
        Givens = []
    ;   findall(g(Height, Row, Column), grid_cell(Rows, Row, Column, Height), Cells),
        shuffle(Dice, Cells, Givens)
    ),
    job_views(Job, Which),
    strip(Which, Job, Givens, Views, Clues).

%!  strip(+Which, +Job, +Givens, +Views, -Clues) is det.

strip(all, Job, Givens, Views, Clues) :-
    job_meter(Job, Meter),
    thin_by_halves(Meter, seems_spare(Job), Givens, Views, Clues).
strip(minimal, Job, Givens, Views, Clues) :-
    job_meter(Job, Meter),
    append(Givens, Views, GivensFirst),
    job_side(Job, Side),
    % On a large grid, proofs without the help of givens take too long.
    (   Side > 9,
        job_max_givens(Job, MaxGivens),
        MaxGivens >= Side*Side
    ->  job_dice(Job, Dice),
        shuffle(Dice, GivensFirst, Order)
    ;   Order = GivensFirst
    ),
    thin_by_halves(Meter, is_spare(Job), Order, [], Clues).

%!  seems_spare(+Job, +Dropped, +Kept) is semidet.
%
%   Dropped is proved spare with a share of the effort that is left.

seems_spare(Job, Dropped, Kept) :-
    effort_left(Job, Left),
    Left > 0,
    Share is Left // 50,
    spare(Job, Dropped, Kept, Share, yes).

%!  is_spare(+Job, +Dropped, +Kept) is semidet.
%
%   As seems_spare/3, but a single clue is decided, whatever effort that takes.

is_spare(Job, Dropped, Kept) :-
    effort_left(Job, Left),
    (   Dropped \= [_]
    ->  seems_spare(Job, Dropped, Kept)
    ;   Left > 0,
        spare(Job, Dropped, Kept, Left, Verdict),
        Verdict \== unknown
    ->  Verdict == yes
    ;   give_up(Job)
    ).

%!  spare(+Job, +Dropped, +Kept, +MaxNodes, -Verdict) is det.
%
%   Verdict is `yes`, `no` or `unknown`. With Dropped there is one solution, so
%   any other solution of Kept breaks a dropped clue.

spare(Job, Dropped, Kept, MaxNodes, Verdict) :-
    (   Dropped = [Given],
        is_given(Given)
    ->  job_meter(Job, Meter),
        job_shape(Job, Shape),
        breakable(Meter, ss(Shape, Kept), Given, [max_nodes(MaxNodes)], Breakable),
        memberchk(Breakable-Found, [yes-no, no-yes, unknown-unknown])
    ;   solve(Job, Kept, 2, MaxNodes, Answer),
        memberchk(Answer-Found, [[_]-yes, [_, _]-no, unknown-unknown])
    ),
    Verdict = Found.

		 /*******************************
		 *             GRIDS            *
		 *******************************/

%!  random_grid(+Job, -Rows) is det.

random_grid(Job, Rows) :-
    solve(Job, [], 1, inf, Answer),
    (   Answer = [Rows]
    ->  true
    ;   give_up(Job)
    ).

%!  next_grid(+Job, +Rows, -Next) is det.
%
%   Next has higher edge clues than Rows. If no such grid turns up, it is a new
%   random one. Stripping costs far more than a step, unless no givens are
%   allowed, so then several steps are taken.

next_grid(Job, Rows, Next) :-
    (   job_max_givens(Job, 0)
    ->  Steps = 1
    ;   job_side(Job, Steps)
    ),
    (   climb(Steps, Job, Rows, Higher)
    ->  Next = Higher
    ;   random_grid(Job, Next)
    ).

%!  climb(+Steps, +Job, +Rows, -Higher) is semidet.
%
%   A step drops a third of the edge clues, raises one, and solves.

climb(0, _, Rows, Rows) :- !.
climb(Steps, Job, Rows, Higher) :-
    grid_views(Rows, Views),
    foldl(add_height, Views, 0, Score),
    job_dice(Job, Dice),
    job_side(Job, Side),
    between(1, 200, _),
    shuffle(Dice, Views, [v(Visible, Dir, Index)|Others]),
    Raised is Visible + 1,
    Raised =< Side,
    Count is 8*Side // 3,
    length(Kept, Count),
    append(Kept, _, Others),
    Limit is 2*Side*Side,
    solve(Job, [v(Raised, Dir, Index)|Kept], 1, Limit, [Next]),
    grid_views(Next, NextViews),
    foldl(add_height, NextViews, 0, NextScore),
    NextScore > Score,
    !,
    Left is Steps - 1,
    climb(Left, Job, Next, Higher).

%!  add_height(+View, +Score0, -Score) is det.

add_height(v(Visible, _, _), Score0, Score) :-
    Score is Score0 + Visible*Visible.
