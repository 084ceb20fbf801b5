:- module(cliffs, []).
:- use_module(library(time)).
:- use_module(library(skysudoku)).
:- use_module('../support/puzzles').
:- use_module(timer).

/** <module> Looks for random puzzles that are slow

Writes the slowest as corpus files, to be raced against CaDiCaL. Each is asked
for its first solution.
*/

main :-
    set_random(seed(1)),
    survey(3, 10 000, 'target/bench/slowest-9.pl'),
    survey(4, 300, 'target/bench/slowest-16.pl').

survey(K, Count, File) :-
    findall(Seconds-puzzle(Name, Puzzle, Known),
            ( between(1, Count, Index),
              Kind is Index mod 4,
              nth0(Kind, [sparse-kept, dense-kept, sparse-altered, dense-altered], Density-Fate),
              atomic_list_concat([Density, Fate, Index], '_', Name),
              puzzle(K, Density, Fate, Puzzle),
              timed(Puzzle, Known, Seconds)
            ),
            Timed),
    sort(1, @>=, Timed, Sorted),
    pairs_keys(Sorted, [Slowest|Times]),
    median([Slowest|Times], Median),
    format(atom(What), '~D random puzzles of shape ~d', [Count, K]),
    show(What-median, 1000*Median, ms),
    show(What-slowest, 1000*Slowest, ms),
    setup_call_cleanup(open(File, write, Out),
                       forall(limit(12, member(_-puzzle(Name, Puzzle, Known), Sorted)),
                              ( Puzzle = ss(_, Clues),
                                format(Out, "puzzle(~w, ss(~d,~w), ~w).~n", [Name, K, Clues, Known])
                              )),
                       close(Out)).

% The better of two runs, so that a hiccup of the machine is not taken for a cliff.
timed(Puzzle, Known, Seconds) :-
    catch(call_with_time_limit(60, ( seconds(answers(Puzzle, solvable, Found), First),
                                     seconds(answers(Puzzle, solvable, _), Second)
                                   )),
          time_limit_exceeded,
          ( Found = 1, First = 30, Second = 30 )),
    Seconds is min(First, Second),
    nth0(Found, [count(0), solvable], Known).

puzzle(K, Density, Fate, ss(K, Clues)) :-
    random_between(1, 1 000 000 000, Seed),
    once(skysudoku(ss(K, []), Rows, [seed(Seed)])),
    views_of(Rows, Views),
    findall(g(H, R, C), ( nth1(R, Rows, Row), nth1(C, Row, H) ), Givens),
    memberchk(Density-Least, [sparse-0.05, dense-0.5]),
    ViewShare is Least + 0.5*random_float,
    GivenShare is 0.3*random_float,
    include(chance(ViewShare), Views, SomeViews),
    include(chance(GivenShare), Givens, SomeGivens),
    append(SomeViews, SomeGivens, Kept),
    Side is K*K,
    (   Fate == altered,
        random_select(Clue, Kept, Others)
    ->  Clue =.. [Name, Number|Place],
        random_member(Step, [0, -2]),
        Altered is (Number + Step) mod Side + 1,
        Other =.. [Name, Altered|Place],
        Clues = [Other|Others]
    ;   Clues = Kept
    ).
