:- module(test_puzzles,
          [ all_solutions/2,
            solution_count/2,
            brute_force/2,
            solves/2,
            shape_side/2,
            seeded/2,
            random_puzzle/2,
            views_of/2,
            orientation/2,
            corpus_puzzle/4,
            corpus_facts/2,
            chance/2,
            endless_puzzle/1,
            leaves_no_choice/1
          ]).
:- use_module(library(skysudoku)).
:- use_module(library(clpfd), [transpose/2]).

/** <module> Puzzles for the tests, and the rules written out once more

solves/2 and brute_force/2 share no code with the library.
*/

:- meta_predicate seeded(+, 0), leaves_no_choice(0).

% Sorted, with repeats kept.
all_solutions(Puzzle, Sorted) :-
    findall(Rows, skysudoku(Puzzle, Rows), All),
    msort(All, Sorted).

solution_count(Puzzle, Count) :-
    aggregate_all(count, skysudoku(Puzzle, _), Count).

leaves_no_choice(Goal) :-
    call_cleanup(Goal, Done = true),
    (   Done == true
    ->  true
    ;   !,
        fail
    ).

shape_box(latin(Side), 1, Side) :- !.
shape_box(box(Height, Width), Height, Width) :- !.
shape_box(K, K, K).

shape_side(Shape, Side) :-
    shape_box(Shape, Height, Width),
    Side is Height*Width.

solves(ss(Shape, Clues), Rows) :-
    shape_side(Shape, Side),
    length(Rows, Side),
    numlist(1, Side, Heights),
    forall(member(Row, Rows), msort(Row, Heights)),
    no_repeats(Shape, Rows),
    forall(member(Clue, Clues), holds(Rows, Clue)).

no_repeats(Shape, Rows) :-
    shape_box(Shape, High, Wide),
    findall(House-Height,
            ( nth0(R, Rows, Row),
              nth0(C, Row, Height),
              ( House = C ; Band is R//High, Stack is C//Wide, House = Band/Stack )
            ),
            Uses),
    sort(Uses, Distinct),
    same_length(Uses, Distinct).

holds(Rows, g(Height, R, C)) :-
    nth1(R, Rows, Row),
    nth1(C, Row, Height).
holds(Rows, v(Visible, Dir, Index)) :-
    member(Dir, [n, e, s, w]),
    ( memberchk(Dir, [w, e]) -> Lines = Rows ; transpose(Rows, Lines) ),
    nth1(Index, Lines, Line),
    ( memberchk(Dir, [n, w]) -> Seen = Line ; reverse(Line, Seen) ),
    scanl(taller, Seen, 0, [0|Maxima]),
    sort(Maxima, Distinct),
    length(Distinct, Visible).

taller(A, B, Taller) :-
    Taller is max(A, B).

views_of(Rows, Views) :-
    findall(v(V, D, I), holds(Rows, v(V, D, I)), Views).

% For sides up to 4.
brute_force(ss(Shape, Clues), Sorted) :-
    findall(Rows, ( filled_grid(Shape, Rows), forall(member(Clue, Clues), holds(Rows, Clue)) ), All),
    msort(All, Sorted).

:- table filled_grid/2.

filled_grid(Shape, Rows) :-
    shape_side(Shape, Side),
    numlist(1, Side, Heights),
    foldl(add_row(Shape, Heights), Heights, [], Rows).

add_row(Shape, Heights, _, Above, Rows) :-
    permutation(Heights, Row),
    append(Above, [Row], Rows),
    no_repeats(Shape, Rows).

% Goal holds under each of the random seeds 1 to Count. Names a seed that fails.
seeded(Count, Goal) :-
    forall(between(1, Count, Seed),
           ( set_random(seed(Seed)),
             ( Goal -> true ; throw(format('failed with random seed ~d', [Seed])) )
           )).

% Some clues of a random grid, enough to leave few solutions. One in three
% puzzles has a clue that is made up.
random_puzzle(Shape, ss(Shape, Clues)) :-
    shape_side(Shape, Side),
    random_between(1, 1000000, Seed),
    once(skysudoku(ss(Shape, []), Rows, [seed(Seed)])),
    views_of(Rows, Views),
    findall(g(H, R, C), holds(Rows, g(H, R, C)), Givens),
    random(Share),
    ViewShare is 0.2 + 0.6*Share,
    GivenShare is max(0.05, min(0.62, 0.09*(Side-3) - 0.1*Share)),
    include(chance(ViewShare), Views, SomeViews),
    include(chance(GivenShare), Givens, SomeGivens),
    (   maybe(1, 3)
    ->  maplist(random_between(1, Side), [Visible, Index]),
        random_member(Dir, [n, e, s, w]),
        exclude(subsumes_term(v(_, Dir, Index)), SomeViews, Others),
        append([v(Visible, Dir, Index)|Others], SomeGivens, Clues)
    ;   append(SomeViews, SomeGivens, Clues)
    ).

chance(Probability, _) :-
    maybe(Probability).

% The eight rotations and reflections.
orientation(Puzzle, Turned) :-
    foldl(perhaps, [transposed, mirrored, upturned], Puzzle, Turned).

perhaps(_, Puzzle, Puzzle).
perhaps(Move, ss(Shape, Clues), ss(MovedShape, Moved)) :-
    shape_side(Shape, Side),
    ( Move == transposed, Shape = box(H, W) -> MovedShape = box(W, H) ; MovedShape = Shape ),
    maplist(moved(Move, Side), Clues, Moved).

moved(transposed, _, g(H, R, C), g(H, C, R)) :- !.
moved(transposed, _, v(V, D, I), v(V, E, I)) :- !,
    memberchk(D-E, [n-w, w-n, s-e, e-s]).
moved(mirrored, Side, g(H, R, C), g(H, R, D)) :- !,
    D is Side+1-C.
moved(mirrored, Side, v(V, D, I), v(V, E, J)) :- !,
    Opposite is Side+1-I,
    memberchk(D-E-J, [w-e-I, e-w-I, n-n-Opposite, s-s-Opposite]).
moved(upturned, Side, Clue, Moved) :-
    moved(transposed, Side, Clue, A),
    moved(mirrored, Side, A, B),
    moved(transposed, Side, B, Moved).

corpus_puzzle(Set, Name, Puzzle, Known) :-
    corpus_facts(Set, Facts),
    member(puzzle(Name, Puzzle, Known), Facts).

corpus_facts(Set, Facts) :-
    module_property(test_puzzles, file(Here)),
    absolute_file_name('../corpus'/Set, File, [relative_to(Here), extensions([pl]), access(read)]),
    read_file_to_terms(File, Facts, []).

% A 64x64 grid with all the edge clues of a shuffled pattern: a long search for
% the first solution, and no end to the others.
endless_puzzle(ss(8, Views)) :-
    set_random(seed(1)),
    numlist(0, 63, Indices),
    random_permutation(Indices, Shuffled),
    findall(Row,
            ( member(R, Indices),
              findall(H, ( member(C, Indices), I is (8*R + R//8 + C) mod 64, nth0(I, Shuffled, H) ), Row)
            ),
            Rows0),
    maplist(maplist(succ), Rows0, Rows),
    views_of(Rows, Views).
