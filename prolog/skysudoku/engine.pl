:- module(skysudoku_engine,
          [ count/5,                    % +Meter, +Puzzle, +Enough, +Threads, -Count
            probe/5,                    % +Meter, +Puzzle, +Wanted, +Options, -Answer
            narrow/2,                   % +Puzzle, -Domains
            breakable/5,                % +Meter, +Puzzle, +Clue, +Options, -Verdict
            pack_text/2,                % +Text, -Payload
            unpack_text/3               % +Payload, +Limit, -Answer
          ]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(option), [option/3]).
:- use_module(build, [load_build/0]).
:- use_module(meter).
:- use_module(puzzle, [shape_side/2]).

/** <module> The private foreign predicates

Puzzles must have been checked. The other side is in `src/prolog/engine.rs` and
`src/prolog/packing.rs`.

This module is internal.
*/

:- load_build.

%!  count(+Meter, +Puzzle, +Enough, +Threads, -Count) is det.
%
%   Count is the number of solutions, or Enough if that is less.

count(Meter, Puzzle, Enough, Threads, Count) :-
    count_(Puzzle, Enough, Threads, Answer),
    (   Answer = busy(SoFar)
    ->  meter_status(Meter, solutions(SoFar)),
        fail
    ;   !,
        Count = Answer
    ).

%!  probe(+Meter, +Puzzle, +Wanted, +Options, -Answer) is det.
%
%   Answer is a list of Wanted solutions, or of all if there are fewer. It is
%   `unknown` if that would take more than the option max_nodes(N) allows. Other
%   options are seed(S), and banned(Givens), none of which may hold.

probe(Meter, Puzzle, Wanted, Options, Answer) :-
    option(banned(Banned), Options, []),
    option(max_nodes(MaxNodes), Options, 0x7fffffffffffffff),
    probe_(Puzzle, Banned, Wanted, MaxNodes, Options, Reply),
    meter_tick(Meter),
    Reply \= busy(_),
    !,
    (   Reply = found(Result, Nodes)
    ->  true
    ;   Reply = gave_up(Nodes),
        Result = unknown
    ),
    Puzzle = ss(Shape, _),
    shape_side(Shape, Side),
    % Setting up a search takes about as long as this many nodes.
    Cost is Nodes + 1 + Side*Side // 50,
    meter_spend(Meter, Cost),
    Answer = Result.

%!  narrow(+Puzzle, -Domains:list(list(integer))) is semidet.
%
%   Domains has the heights that propagation leaves each cell, in reading order.
%   Fails if propagation shows that there is no solution.

narrow(Puzzle, Domains) :-
    narrow_(Puzzle, Domains).

%!  breakable(+Meter, +Puzzle, +Clue, +Options, -Verdict) is det.
%
%   Verdict is `yes` if some solution of Puzzle breaks Clue, else `no`, or
%   `unknown` as for probe/5.

breakable(Meter, ss(Shape, Clues), Clue, Options, Verdict) :-
    (   denial(Shape, Clue, Added, Banned),
        append(Added, Clues, Denied),
        probe(Meter, ss(Shape, Denied), 1, [banned(Banned)|Options], Answer),
        Answer \== []
    ->  (   Answer == unknown
        ->  Verdict = unknown
        ;   Verdict = yes
        )
    ;   Verdict = no
    ).

%!  denial(+Shape, +Clue, -Added, -Banned) is nondet.
%
%   The ways in which Clue can be false. Counts near its own come first, as the
%   likeliest.

denial(_, g(Height, Row, Column), [], [g(Height, Row, Column)]).
denial(Shape, v(Visible, Dir, Index), [v(Other, Dir, Index)], []) :-
    shape_side(Shape, Side),
    between(1, Side, Distance),
    member(Sign, [-1, 1]),
    Other is Visible + Sign*Distance,
    between(1, Side, Other).

%!  pack_text(+Text, -Payload:string) is det.
%
%   Payload is Text as lz-string packs it, in base 64.

pack_text(Text, Payload) :-
    pack_(Text, Payload).

%!  unpack_text(+Payload, +Limit, -Answer) is det.
%
%   Answer is text(Text), `corrupt`, or `too_long` beyond Limit characters.

unpack_text(Payload, Limit, Answer) :-
    unpack_(Payload, Limit, Answer).
