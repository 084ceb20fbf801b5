:- module(test_genres, []).
:- use_module(library(plunit)).
:- use_module(library(skysudoku)).
:- use_module(support/meanings).

/** <module> The options genre/1 and edge_clue/1 of the generator, and the layouts of extra_clues/1
*/

cell(Rows, Row-Column) :-
    nth1(Row, Rows, Heights),
    nth1(Column, Heights, _).

neighbours(Rows, [Row-Column, Other]) :-
    cell(Rows, Row-Column),
    member(Down-Right, [0-1, 1-0]),
    Lower is Row + Down,
    Later is Column + Right,
    Other = Lower-Later,
    cell(Rows, Other).

is_connected(Rows, [First|Others]) :-
    (   select(Next, Others, Rest), ( neighbours(Rows, [First, Next]) ; neighbours(Rows, [Next, First]) )
    ->  is_joined(Rows, [First, Next], Rest)
    ;   Others == []
    ).

is_joined(_, _, []) :- !.
is_joined(Rows, Reached, Others) :-
    once(( select(Next, Others, Rest), member(Cell, Reached), is_connected(Rows, [Cell, Next]) )),
    is_joined(Rows, [Next|Reached], Rest).

% Cells go straight on in equal steps, up to the edge.
is_ray(Rows, [Row-Column, Lower-Later|Others], Down-Right) :-
    Down is Lower - Row,
    Right is Later - Column,
    maplist(plus, [Lower, Later], [Down, Right], [Next, Beyond]),
    ( Others == [] -> \+ cell(Rows, Next-Beyond) ; is_ray(Rows, [Lower-Later|Others], Down-Right) ).

% The clues other than givens and counts are those of the genre.
has_its_look(killer, _, Rows, Cages) :-
    findall(Cell, ( member(cage(_, Cells), Cages), assertion(is_connected(Rows, Cells)), member(Cell, Cells) ), Caged),
    msort(Caged, All),
    findall(Cell, cell(Rows, Cell), All).
has_its_look(greater_than, _, Rows, [Sign|Signs]) :-
    forall(member(Clue, [Sign|Signs]), ( Clue = increasing(Cells), msort(Cells, Pair), neighbours(Rows, Pair) )).
has_its_look(Genre, _, Rows, Clues) :-
    memberchk(Genre-Dots, [consecutive-[difference(1, Pair)], kropki-[difference(1, Pair), ratio(2, Pair)]]),
    forall(neighbours(Rows, Pair), ( member(Dot, Dots), memberchk(Dot, Clues) ; forall(member(Dot, Dots), memberchk(not(Dot), Clues)) )).
has_its_look(odd_even, _, _, [Mark|Marks]) :-
    forall(member(Clue, [Mark|Marks]), ( Clue = in(Heights, _, _), memberchk(Heights, [[1,3,5], [2,4], [2,4,6]]) )).
has_its_look(irregular, regions(Labels), Rows, []) :-
    forall(setof(Row-Column, Line^( nth1(Row, Labels, Line), nth1(Column, Line, _Label) ), Cells), is_connected(Rows, Cells)).
has_its_look(inner, _, Rows, [Arrow|Arrows]) :-
    forall(member(Clue, [Arrow|Arrows]), ( Clue = inside(Cells), is_ray(Rows, Cells, Down-Right), abs(Down) + abs(Right) =:= 1 )).
has_its_look(diagonal, _, Rows, [Count|Counts]) :-
    forall(member(Clue, [Count|Counts]),
           ( Clue = view(_, Cells), reverse(Cells, Back), is_ray(Rows, Back, _), is_ray(Rows, Cells, Down-Right), abs(Down*Right) =:= 1 )).

genre(Genre) :-
    member(Genre, [killer, greater_than, consecutive, kropki, odd_even, irregular, inner, diagonal]).

:- begin_tests(genres).

test(each_has_its_look, forall(( genre(Genre), member(Asked-Options, [latin(5)-[difficulty(medium)], box(2,3)-[views(minimal)]]) ))) :-
    skysudoku_generate(Asked, ss(Shape, Clues), [genre(Genre), seed(1)|Options]),
    skysudoku_unique(ss(Shape, Clues), Rows),
    maplist(holds(Shape, Rows), Clues),
    forall(member(difficulty(Level), Options), skysudoku_difficulty(ss(Shape, Clues), Level)),
    exclude([Clue]>>memberchk(Clue, [g(_, _, _), v(_, _, _)]), Clues, Own),
    once(has_its_look(Genre, Shape, Rows, Own)).
test(each_keeps_to_the_scores_of_its_level, forall(( genre(Genre), member(Level-Low-High, [easy-0-0.3, medium-0.36-0.62]) ))) :-
    skysudoku_generate(3, Puzzle, [genre(Genre), difficulty(Level), seed(1)]),
    skysudoku_difficulty(Puzzle, Level, [score(Score)]),
    assertion(( 81*Low =< Score, Score =< 81*High )).
test(each_is_drawn_whole, forall(genre(Genre))) :-
    skysudoku_generate(3, Puzzle, [genre(Genre), seed(2)]),
    with_output_to(string(Svg), skysudoku_write(current_output, Puzzle, [format(svg)])),
    \+ ( between(1, 9, Row), format(string(Name), 'r~dc', [Row]), sub_string(Svg, _, _, _, Name) ),
    \+ sub_string(Svg, _, _, _, "From the").
test(each_takes_a_symmetry_and_edge_clues, forall(genre(Genre))) :-
    skysudoku_generate(box(2,3), ss(_, Clues), [genre(Genre), symmetry(rotational), edge_clue(sum), seed(3)]),
    memberchk(sum(_, _, _), Clues),
    \+ memberchk(v(_, _, _), Clues),
    forall(( member(Clue, Clues), member(Clue-Image, [g(_, A, B)-g(_, C, D), sum(_, n, B)-sum(_, s, D), sum(_, s, B)-sum(_, n, D)]) ),
           ( ignore(A = 1), C is 7 - A, D is 7 - B, memberchk(Image, Clues) )).
test(the_same_seed_gives_the_same_regions, Shapes = [_, _]) :-
    setof(Shape, Seed^Clues^( member(Seed, [1, 2, 1]), skysudoku_generate(parks(6,1), ss(Shape, Clues), [genre(irregular), seed(Seed)]) ), Shapes),
    assertion(Shapes = [parks(regions(_), 1)|_]).
test(mixed_edge_clues, Counts == [hidden-8, sum-8, v-8]) :-
    skysudoku_generate(box(2,3), ss(_, Clues), [edge_clue([count, sum, hidden]), seed(1)]),
    findall(Name, ( member(Clue, Clues), functor(Clue, Name, _), Name \== g ), Names),
    clumped(Names, Counts).
test(extra_clues, forall(member(Name, [in, quad, pill, region_sum]))) :-
    skysudoku_generate(3, ss(3, Clues), [extra_clues([Name]), seed(1)]),
    skysudoku_unique(ss(3, Clues), Rows),
    maplist(holds(box(3,3), Rows), Clues),
    once(( member(Clue, Clues), functor(Clue, Name, _) )).
test(a_bad_option, [forall(member(Option-Formal, [ genre(sumo)-domain_error(oneof([killer|_]), sumo), edge_clue([])-type_error(atom, []),
                                                   edge_clue([sum, cage])-domain_error(_, cage), extra_clues([table])-domain_error(_, table)
                                                 ])), throws(error(Formal, context(skysudoku_generate/3, _)))]) :-
    skysudoku_generate(2, _, [Option]).

:- end_tests(genres).
