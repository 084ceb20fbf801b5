:- module(setting, []).
:- use_module(library(skysudoku)).
:- use_module('../support/puzzles').
:- use_module(timer).

/** <module> Counting, examining and generating
*/

main :-
    maplist(call, [counting, two_threads, examining, generating]).

counting :-
    findall(Seconds,
            ( corpus_puzzle('9-many', _, Puzzle, count(Count)),
              seconds(assertion(skysudoku_count(Puzzle, Count, [threads(1)])), Seconds)
            ),
            Times),
    sum_list(Times, Total),
    length(Times, Puzzles),
    show('Count 9-many on one thread, mean', 1000*Total/Puzzles, ms),
    Large = ss(latin(7), [v(2,n,1), v(3,n,3), v(4,n,5), v(3,e,2), v(2,e,4), v(4,e,6), v(3,s,2), v(2,s,4), v(4,s,6),
                          v(2,w,1), v(3,w,3), v(4,w,5), v(3,w,7)]),
    seconds(skysudoku_count(Large, Count, [threads(1)]), One),
    seconds(assertion(skysudoku_count(Large, Count, [threads(2)])), Two),
    format(atom(What), 'Count the ~D solutions of a 7x7 on one thread', [Count]),
    show(What, One, s),
    show('Speed-up on two threads', One/Two, times),
    Regions = [[1,1,1,2,2,5,3,3,3], [1,1,1,2,2,2,6,3,5], [1,1,1,2,2,2,3,3,3], [4,4,4,4,2,5,3,6,3], [4,5,7,6,5,5,5,6,9],
               [7,7,7,4,6,6,6,9,6], [5,7,4,8,8,8,9,9,6], [7,4,7,8,8,8,5,9,9], [7,4,7,8,8,8,9,9,9]],
    seconds(skysudoku_count(ss(diagonals(regions(Regions)), []), Grids, [threads(1)]), Seconds),
    format(atom(Jigsaw), 'Count the ~D solutions of an empty 9x9 diagonal jigsaw on one thread', [Grids]),
    show(Jigsaw, Seconds, s).

two_threads :-
    speed_up('Candidates of 12-steep, in eight orientations', ( corpus_puzzle('12-steep', _, Given, _), orientation(Given, Puzzle) ),
             skysudoku_candidates(Puzzle, _)).

:- meta_predicate speed_up(+, 0, 1).

speed_up(What, Cases, Goal) :-
    aggregate_all(times(sum(One), sum(Two)),
                  ( Cases, seconds(call(Goal, [threads(1)]), One), seconds(call(Goal, [threads(2)]), Two) ),
                  times(AllOne, AllTwo)),
    format(atom(Label), '~w: speed-up on two threads', [What]),
    show(Label, AllOne/AllTwo, times).

made(Puzzle) :-
    member(Set, ['9-magazine', '9-minimal', '9-none', '9-open', '9-many', '9-hard', 'latin-9']),
    corpus_puzzle(Set, _, Puzzle, _).

examining :-
    show_median('Candidates of ss(3,[v(5,n,1)])', between(1, 5, _), skysudoku_candidates(ss(3, [v(5,n,1)]), _)),
    show_median('Candidates of ss(5,[])', between(1, 5, _), skysudoku_candidates(ss(5, []), _)),
    show_median('Candidates of a steep 12x12', corpus_puzzle('12-steep', _, Puzzle, _), skysudoku_candidates(Puzzle, _)),
    show_median('Candidates of each 9x9', made(Puzzle), skysudoku_candidates(Puzzle, _)),
    show_median('Conflict of each 9x9 without a solution', ( made(Puzzle), \+ skysudoku(Puzzle, _) ),
                skysudoku_conflict(Puzzle, _)),
    show_median('Minimize each 9x9', made(Puzzle), skysudoku_minimize(Puzzle, _)).

generating :-
    forall(member(Shape-Options-Seeds, [3-[]-100, 3-[views(minimal)]-100, 3-[max_givens(0)]-100, 4-[max_givens(70)]-5,
                                        parks(7,1)-[]-100, diagonals(3)-[]-100, 3-[edge_clue(sum)]-100,
                                        3-[edge_clue(hidden)]-100, 3-[edge_clue(product)]-100, 3-[edge_clue(sandwich)]-100
                                      ]),
           ( format(atom(What), 'Generate shape ~w with ~w', [Shape, Options]),
             show_median(What, between(1, Seeds, Seed), assertion(skysudoku_generate(Shape, _, [seed(Seed)|Options])))
           )),
    aggregate_all(count, distinct(Puzzle, ( between(1, 100, Seed), skysudoku_generate(3, Puzzle, [seed(Seed), max_givens(0)]) )),
                  Different),
    show('Different puzzles without givens, from 100 seeds', Different, '').
