:- module(skysudoku_solutions,
          [ skysudoku_count/2,          % +Puzzle, -Count
            skysudoku_count/3,          % +Puzzle, -Count, +Options
            skysudoku_unique/2,         % +Puzzle, -Rows
            skysudoku_candidates/2      % +Puzzle, -Rows
          ]).
:- use_module(library(apply), [maplist/3, maplist/4]).
:- use_module(library(lists), [append/2, append/3, member/2]).
:- use_module(library(ordsets), [ord_add_element/3]).
:- use_module(engine).
:- use_module(grid).
:- use_module(meter).
:- use_module(options).
:- use_module(puzzle).

/** <module> Questions about all the solutions of a puzzle

Load these through library(skysudoku).
*/

:- predicate_options(skysudoku_count/3, 3, [threads(positive_integer), limit(nonneg), exact(any)]).

%!  skysudoku_count(+Puzzle, -Count:nonneg) is det.
%!  skysudoku_count(+Puzzle, -Count:nonneg, +Options) is det.
%
%   Count is the number of solutions. Options:
%
%     - limit(+N)
%       Stops at N solutions.
%     - exact(-Boolean)
%       `false` if the count reached its limit, so that there may be more.
%     - threads(+N)
%       Uses up to N threads, and no more than four to a processor. N is at most
%       1024, and by default the flag `cpu_count`. A count that takes under 2 ms starts none.

skysudoku_count(Puzzle, Count) :-
    count_solutions(skysudoku_count/2, Puzzle, Count, []).

skysudoku_count(Puzzle, Count, Options) :-
    count_solutions(skysudoku_count/3, Puzzle, Count, Options).

%!  count_solutions(+Caller, +Puzzle, -Count, +Options) is det.

count_solutions(Caller, Puzzle, Count, Options) :-
    must_be_puzzle(Caller, Puzzle, _),
    current_prolog_flag(cpu_count, Processors),
    Default is max(1, min(1024, Processors)),
    option_value(Caller, Options, threads(Threads), between(1, 1024), Default),
    option_value(Caller, Options, limit(Limit), at_least(0), 0x7fffffffffffffff),
    option_value(Caller, Options, exact(Exact), output_boolean, _),
    meter(Caller, Meter),
    count(Meter, Puzzle, Limit, Threads, Found),
    Count = Found,
    (   Found < Limit
    ->  Exact = true
    ;   Exact = false
    ).

%!  skysudoku_unique(+Puzzle, -Rows) is semidet.
%
%   Rows is the only solution of Puzzle.

skysudoku_unique(Puzzle, Rows) :-
    must_be_puzzle(skysudoku_unique/2, Puzzle, _),
    meter(skysudoku_unique/2, Meter),
    probe(Meter, Puzzle, 2, [], [Rows]).

%!  skysudoku_candidates(+Puzzle, -Rows) is semidet.
%
%   Each cell of Rows is the sorted list of the heights that the cell has in
%   some solution. Fails if there is none. The solutions are not enumerated.

skysudoku_candidates(Puzzle, Rows) :-
    must_be_puzzle(skysudoku_candidates/2, Puzzle, box(Height, Width)),
    meter(skysudoku_candidates/2, Meter),
    Sample = 20,
    probe(Meter, Puzzle, Sample, [], Solutions),
    maplist(append, Solutions, [First|Others]),
    grid_columns([First|Others], HeightsByCell),
    maplist(sort, HeightsByCell, Seen),
    Side is Height*Width,
    (   length(Solutions, Sample)
    ->  narrow(Puzzle, Domains),
        complete(Domains, Seen, 0, Meter-Puzzle, Side, Candidates)
    ;   Candidates = Seen
    ),
    runs(Side, Candidates, Found),
    Rows = Found.

%!  complete(+Domains, +Seen, +Cell, +Job, +Side, -Candidates) is det.
%
%   For each cell from Cell on, asks for a solution with a height that the cell
%   has not been seen with, until there is none. The seeds spread the solutions,
%   so that each also shows new heights in the later cells.

complete([], [], _, _, _, []).
complete([Domain|Domains], [Heights|Later], Cell, Meter-Puzzle, Side, Candidates) :-
    Left is Side*Side - Cell,
    meter_status(Meter, left(Left, cells)),
    Row is Cell // Side + 1,
    Column is Cell mod Side + 1,
    (   Heights \== Domain,
        findall(g(Height, Row, Column), member(Height, Heights), Banned),
        meter_spent(Meter, Seed),
        probe(Meter, Puzzle, 1, [banned(Banned), seed(Seed)], [Solution])
    ->  append(Solution, Cells),
        length(Earlier, Cell),
        append(Earlier, Rest, Cells),
        maplist(ord_add_element, [Heights|Later], Rest, Seen),
        complete([Domain|Domains], Seen, Cell, Meter-Puzzle, Side, Candidates)
    ;   Candidates = [Heights|Others],
        Next is Cell + 1,
        complete(Domains, Later, Next, Meter-Puzzle, Side, Others)
    ).
