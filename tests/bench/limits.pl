:- module(limits, []).
:- use_module(library(time)).
:- use_module(library(skysudoku)).
:- use_module(library(skysudoku/clpfd)).
:- use_module('../../docs/example').
:- use_module('../support/puzzles').
:- use_module(timer).

/** <module> Throughput, memory, traps, large grids and interrupts
*/

main :-
    maplist(call, [throughput, memory, traps, empty_grids, giants, interrupts, clpfd]).

% Cheaper than limit/2, whose own cost would show.
take(Count, Puzzle) :-
    State = left(Count),
    skysudoku(Puzzle, _),
    arg(1, State, Left0),
    Left is Left0 - 1,
    nb_setarg(1, State, Left),
    Left =:= 0,
    !.

throughput :-
    seconds(take(10 000 000, ss(3, [])), Seconds),
    show('Solutions of ss(3,[]), over ten million', 10 / Seconds, 'million/s'),
    seconds(answers(ss(box(2,3), []), all, Count), All),
    assertion(Count == 28 200 960),
    show('All 28,200,960 solutions of ss(box(2,3),[])', All, s).

% The first run lets the stacks and the allocator settle.
growth(What, WarmUp, Goal) :-
    call(WarmUp),
    resident_megabytes('VmRSS', Before),
    call(Goal),
    resident_megabytes('VmRSS', After),
    format(atom(Label), 'Growth over ~w', [What]),
    show(Label, After - Before, 'MB').

cut_calls(Count, Puzzle) :-
    forall(between(1, Count, _), once(skysudoku(Puzzle, _))).

memory :-
    growth('ten million solutions of ss(3,[])', take(1000, ss(3, [])), take(10 000 000, ss(3, []))),
    once(corpus_puzzle('9-open', _, Small, _)),
    growth('100,000 calls on a 9x9 that are cut', cut_calls(1000, Small), cut_calls(100 000, Small)),
    growth('10,000 calls on a 16x16 that are cut', cut_calls(100, ss(4, [])), cut_calls(10 000, ss(4, []))),
    findall(Puzzle, corpus_puzzle('16-open', _, Puzzle, _), Open),
    last(Open, Large),
    growth('two million solutions of a 16x16 with all edge clues', take(1000, Large), take(2 000 000, Large)).

traps :-
    aggregate_all(max(Seconds),
                  ( corpus_puzzle(traps, _, Trap, Known), orientation(Trap, Puzzle), seconds(answers(Puzzle, Known, _), Seconds) ),
                  Slowest),
    show('Slowest trap, in eight orientations', 1000*Slowest, ms).

empty_grids :-
    forall(between(4, 8, K),
           ( seconds(skysudoku(ss(K, []), _), Seconds),
             format(atom(What), 'First solution of ss(~d,[])', [K]),
             show(What, 1000*Seconds, ms)
           )),
    resident_megabytes('VmHWM', Peak),
    show('Peak memory of the process so far', Peak, 'MB').

giants :-
    set_random(seed(1)),
    findall(Seconds,
            ( between(1, 300, _),
              random_between(1, 5, Count),
              length(Clues, Count),
              maplist(random_view, Clues),
              seconds(skysudoku(ss(8, Clues), _), Seconds)
            ),
            Times),
    median(Times, Median),
    max_list(Times, Slowest),
    show('300 random 64x64 with up to five edge clues, median', 1000*Median, ms),
    show('The slowest of them', 1000*Slowest, ms).

% Half of the counts are low, as those of real grids are.
random_view(v(Visible, Dir, Index)) :-
    random_member(Most, [8, 64]),
    random_between(1, Most, Visible),
    random_member(Dir, [n, e, s, w]),
    random_between(1, 64, Index).

overrun(Goal, Overrun) :-
    member(Limit, [0.001, 0.01, 0.03, 0.1, 0.3, 1]),
    seconds(catch(call_with_time_limit(Limit, Goal), time_limit_exceeded, true), Seconds),
    Overrun is Seconds - Limit.

interrupts :-
    endless_puzzle(Largest),
    findall(Puzzle, ( corpus_puzzle('25-open', _, Puzzle, _) ; Puzzle = ss(3, [v(5,n,1)]) ), Others),
    aggregate_all(max(Overrun),
                  ( member(Puzzle, [Largest|Others]),
                    member(Goal, [( freeze(Rows, fail), skysudoku(Puzzle, Rows) ), skysudoku_count(Puzzle, _)]),
                    overrun(Goal, Overrun)
                  ),
                  Worst),
    show('Longest wait for an interrupt, from 9x9 to 64x64', 1000*Worst, ms).

clpfd :-
    example_puzzle(Puzzle),
    seconds(findall(Rows, skysudoku_clpfd(Puzzle, Rows), _), Seconds),
    show('The 9x9 of the exercise with library(skysudoku/clpfd)', 1000*Seconds, ms).
