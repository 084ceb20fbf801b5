:- module(drafts, []).
:- use_module(library(skysudoku)).
:- use_module(timer).

/** <module> A setter's questions about variant puzzles, and generating large ones
*/

main :-
    forall(member(Kinds, [[cage], [arrow, increasing], [between, whisper, renban]]), questions(Kinds)),
    forall(member(Shape-Options, [ 3-[extra_clues([cage]), views(minimal)], parks(7,1)-[views(minimal)], 4-[edge_clue(sandwich)],
                                   4-[edge_clue(x_sum)], 4-[extra_clues([cage, whisper])], 4-[keep([anti_knight])], diagonals(4)-[]
                                 ]),
           ( format(atom(What), 'Generate shape ~w with ~w', [Shape, Options]),
             show_median(What, between(1, 5, Seed), skysudoku_generate(Shape, _, [seed(Seed), threads(1)|Options]))
           )),
    forall(member(Level, [easy, medium, hard]),
           ( format(atom(What), 'Generate each genre, ~w', [Level]),
             show_median(What, ( genre(Genre), member(Shape, [latin(6), box(2,3), latin(9), 3]), between(1, 3, Seed) ),
                         skysudoku_generate(Shape, _, [genre(Genre), difficulty(Level), seed(Seed)]))
           )).

genre(Genre) :-
    member(Genre, [killer, greater_than, consecutive, kropki, odd_even, irregular, inner, diagonal]).

questions(Kinds) :-
    findall(Clues, ( between(1, 20, Seed), skysudoku_generate(3, ss(_, Clues), [seed(Seed), views(none), extra_clues(Kinds)]) ), Puzzles),
    findall(Clues, ( member(Own, Puzzles), exclude([g(_, _, _)]>>true, Own, Clues) ), Drafts),
    findall([g(Wrong, 5, 5)|Own], ( member(Own, Puzzles), once(skysudoku(ss(3, Own), [_, _, _, _, [_, _, _, _, Right|_]|_])), Wrong is Right mod 9 + 1 ),
            Mistyped),
    forall(member(Name-Lists-Goal, [ 'Minimize'-Puzzles-skysudoku_minimize(Puzzle, _),
                                     'All spare clues'-Puzzles-findall(Clue, skysudoku_redundant(Puzzle, Clue), _),
                                     'All spare clues, without the givens'-Drafts-findall(Clue, skysudoku_redundant(Puzzle, Clue), _),
                                     'Conflict, with a wrong given'-Mistyped-skysudoku_conflict(Puzzle, _)
                                   ]),
           ( format(atom(What), '~w: ~w', [Kinds, Name]),
             show_median(What, ( member(List, Lists), Puzzle = ss(3, List) ), Goal)
           )).
