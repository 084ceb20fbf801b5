:- module(test_variants, []).
:- use_module(library(plunit)).
:- use_module(library(sgml)).
:- use_module(library(time)).
:- use_module(library(skysudoku)).
:- use_module(library(skysudoku/clpfd)).
:- use_module(support/puzzles).

/** <module> Parks, regions, diagonals, and the clues beyond g/3 and v/3
*/

regions(regions([[1,1,1,2,2], [1,1,3,2,2], [4,3,3,3,2], [4,4,3,5,5], [4,4,5,5,5]])).

shape(Shape) :-
    regions(Regions),
    member(Shape, [2, latin(5), parks(3,2), parks(4,1), parks(4,2), parks(5,2), Regions, diagonals(2), diagonals(parks(5,2))]).

cell_value(Rows, Row-Column, Height) :-
    nth1(Row, Rows, Cells),
    nth1(Column, Cells, Height).

% The clue of a random kind that holds for Rows, or often if it is on several cells.
true_clue(Rows, Clue) :-
    findall(Height-Cell, cell_value(Rows, Cell, Height), All),
    random_permutation(All, [A, B, C|_]),
    ( maybe(0.9) -> sort(1, @<, [A, B, C], Some) ; Some = [A, B] ),
    pairs_keys_values(Some, Heights, Cells),
    Some = [First-(Row-Column)|_],
    sum_list(Heights, Total),
    skysudoku_views(Rows, Views),
    random_member(v(Visible, Dir, Index), Views),
    length(Rows, Side),
    once(skysudoku_violation(ss(latin(Side), [sum(0, Dir, Index)]), Rows, clue(_, Sum))),
    random_member(Clue, [ g(First, Row, Column), in(Heights, Row, Column), v(Visible, Dir, Index), sum(Sum, Dir, Index),
                          increasing(Cells), cage(Total, Cells)
                        ]).

% A mixture of rules with few solutions.
mixture(Shape, Puzzle) :-
    random_between(1, 1000000, Seed),
    once(skysudoku(ss(Shape, []), Rows, [seed(Seed)])),
    with_enough_clues(Rows, ss(Shape, []), Puzzle).

with_enough_clues(Rows, ss(Shape, Clues), Puzzle) :-
    (   skysudoku_count(ss(Shape, Clues), _, [limit(12), exact(true)]),
        Clues = [_, _, _|_]
    ->  Puzzle = ss(Shape, Clues)
    ;   true_clue(Rows, Clue),
        with_enough_clues(Rows, ss(Shape, [Clue|Clues]), Puzzle)
    ).

for_mixtures(Count, Puzzle, Goal) :-
    forall(shape(Shape), seeded(Count, ( mixture(Shape, Puzzle), assertion(Goal) ))).

same_as_clpfd(Puzzle) :-
    findall(Rows, skysudoku_clpfd(Puzzle, Rows), Found),
    msort(Found, All),
    all_solutions(Puzzle, All).

examined(Puzzle) :-
    Puzzle = ss(Shape, Clues),
    all_solutions(Puzzle, All),
    length(All, Count),
    skysudoku_count(Puzzle, Count),
    ( skysudoku_unique(Puzzle, Only) -> All = [Only] ; Count =\= 1 ),
    findall(Clue, ( selectchk_each(Clue, Clues, Others), skysudoku_count(ss(Shape, Others), Count) ), Redundant),
    findall(Clue, skysudoku_redundant(Puzzle, Clue), Redundant),
    skysudoku_minimize(Puzzle, Smaller),
    all_solutions(Smaller, All),
    \+ skysudoku_redundant(Smaller, _),
    (   skysudoku_conflict(Puzzle, Conflict)
    ->  subset(Conflict, Clues),
        \+ skysudoku(ss(Shape, Conflict), _),
        forall(select(_, Conflict, Rest), skysudoku(ss(Shape, Rest), _))
    ;   Count > 0
    ),
    skysudoku_split(Puzzle, 5, Parts),
    findall(Rows, ( member(Part, Parts), skysudoku(Part, Rows) ), Together),
    msort(Together, All).

selectchk_each(Clue, Clues, Others) :-
    list_to_set(Clues, Different),
    member(Clue, Different),
    selectchk(Clue, Clues, Others).

% With few clues there are enough solutions for neighbours to be tried.
has_its_candidates(ss(Shape, Clues)) :-
    once(( append(_, Some, Clues), skysudoku_count(ss(Shape, Some), Count, [limit(3000)]), ( Count > 60 ; Some == [] ) )),
    all_solutions(ss(Shape, Some), All),
    findall(Cell-Height, ( member(Rows, All), cell_value(Rows, Cell, Height) ), Seen),
    skysudoku_candidates(ss(Shape, Some), Candidates),
    findall(Cell-Height, ( cell_value(Candidates, Cell, Heights), member(Height, Heights) ), Expected),
    sort(Seen, Expected).

% Among grids that nearly fit, the rule checker accepts just the solutions.
judged(ss(Shape, [Clue|Clues])) :-
    all_solutions(ss(Shape, [Clue|Clues]), All),
    forall(limit(40, skysudoku(ss(Shape, Clues), Rows)),
           (   skysudoku_violation(ss(Shape, [Clue|Clues]), Rows, Why)
           ->  Why = clue(Clue, _),
               \+ memberchk(Rows, All)
           ;   memberchk(Rows, All)
           )).

written(Puzzle, Options, Text) :-
    with_output_to(string(Text), skysudoku_write(current_output, Puzzle, Options)).

% What each format can hold.
holds(prolog, _).
holds(grid, ss(Shape, Clues)) :-
    memberchk(Shape, [2, latin(5)]),
    forall(member(Clue, Clues), memberchk(Clue, [g(_,_,_), v(_,_,_)])).
holds(towers, ss(latin(5), Clues)) :-
    holds(grid, ss(latin(5), Clues)).
holds(iss, ss(Shape, Clues)) :-
    \+ sub_term(parks(_, 2), Shape),
    \+ ( member(Clue, Clues), memberchk(Clue, [sum(_,_,_), increasing([_]), cage(0,_)]) ),
    \+ ( member(A, Clues), member(B, Clues), A \== B, A =.. [_, _|Place], B =.. [_, _|Place], Place = [_, _] ).
holds(fpuzzles, ss(Shape, Clues)) :-
    \+ sub_term(parks(_, _), Shape),
    holds(iss, ss(Shape, Clues)).

survives_if_held(Format, Puzzle) :-
    (   holds(Format, Puzzle)
    ->  written(Puzzle, [format(Format)], Text),
        findall(Read, skysudoku_read(text(Text), Read), [Read]),
        maplist(all_solutions, [Puzzle, Read], [All, All])
    ;   catch(( written(Puzzle, [format(Format)], _), fail ), error(representation_error(Format), _), true)
    ).

is_well_formed_svg(Puzzle) :-
    catch(written(Puzzle, [format(svg)], Svg), error(representation_error(svg), _), fail),
    load_xml(string(Svg), [element(svg, _, _)], [max_errors(1), space(remove)]).

svg_texts(Puzzle, Texts) :-
    written(Puzzle, [format(svg)], Svg),
    load_xml(string(Svg), [element(svg, _, Parts)], []),
    findall(Text, member(element(text, _, [Text]), Parts), Texts).

:- begin_tests(variants).

test(same_as_clpfd) :-
    for_mixtures(6, Puzzle, same_as_clpfd(Puzzle)).
test(examining) :-
    for_mixtures(10, Puzzle, examined(Puzzle)).
test(candidates) :-
    for_mixtures(3, Puzzle, has_its_candidates(Puzzle)).
test(violation) :-
    for_mixtures(10, Puzzle, judged(Puzzle)).
test(corpus, forall(member(Set, [sum, parks, diagonals, regions, less, thermo, cages, parity]))) :-
    findall(Puzzle-Rows, corpus_puzzle(variants/Set, _, Puzzle, solution(Rows)), [Case|Cases]),
    forall(member(Puzzle-Rows, [Case|Cases]), assertion(all_solutions(Puzzle, [Rows]))).
% Permutation matrices, pairs of disjoint ones, and the diagonal Latin squares.
test(each_grid_once, forall(member(Shape-Count, [parks(5,4)-120, parks(5,3)-5280, parks(4,1)-576, parks(4,0)-576,
                                                 diagonals(latin(5))-960, diagonals(latin(3))-0, diagonals(1)-1]))) :-
    skysudoku_count(ss(Shape, []), Count),
    solution_count(ss(Shape, []), Count).
test(no_error_but_no_solution, [forall(member(Clue, [sum(3,n,1), sum(99,n,1), in([],1,1), increasing([1-1,1-2,1-1]), cage(1,[]),
                                                     cage(15,[1-1,1-2,2-3,2-4,3-1]), cage(2,[1-1,3-3])])),
                                Conflict == [Clue]]) :-
    skysudoku_conflict(ss(2, [g(1,4,4), Clue]), Conflict).
test(clashes_by_counting, [forall(( findall(5-Column, between(1, 8, Column), Left), findall(5-Column, between(9, 16, Column), Right),
                                    member(Shape-Clues, [parks(20,10)-[v(6,w,1), v(6,e,1)], latin(16)-[cage(67,Left), cage(68,Right)]])
                                  )),
                           Conflict == Clues]) :-
    call_with_time_limit(20, ( \+ skysudoku(ss(Shape, Clues), _), skysudoku_conflict(ss(Shape, Clues), Conflict) )).
test(always_true, [forall(( findall(1-Column, between(1, 16, Column), Row),
                            member(Clue, [increasing([]), increasing([1-1]), cage(0,[]), cage(136,Row)])
                          )),
                   all(Spare == [Clue])]) :-
    call_with_time_limit(20, skysudoku_redundant(ss(4, [Clue]), Spare)).
test(two_lines_may_end_in_parks, Count == Expected) :-
    Rows = [[_,_|Tail], [_,_|Tail]|_],
    all_solutions(ss(parks(4,2), []), All),
    aggregate_all(count, member(Rows, All), Expected),
    assertion(Expected > 0),
    skysudoku_count(ss(parks(4,2), []), Count, [rows(Rows)]).
test(side_64, forall(member(Shape, [parks(64,1), parks(64,20), diagonals(8)]))) :-
    Puzzle = ss(Shape, [sum(150,w,2), cage(50,[5-5,6-6,7-9]), increasing([9-1,9-2,9-3]), in([1,2],30,30)]),
    once(skysudoku(Puzzle, Rows)),
    \+ skysudoku_violation(Puzzle, Rows, _).
test(generate, forall(( shape(Shape), member(Kind-Name, [count-v, sum-sum]), member(Views, [all, minimal]) ))) :-
    skysudoku_generate(Shape, ss(Shape, Clues), [edge_clue(Kind), views(Views), seed(1)]),
    skysudoku_unique(ss(Shape, Clues), _),
    forall(member(Clue, Clues), ( functor(Clue, Own, _), memberchk(Own, [g, Name]) )).
test(canonical_shape, Shape == diagonals(latin(4))) :-
    skysudoku_minimize(ss(diagonals(parks(4,0)), []), ss(Shape, _)).
test(views_pass_over_parks, Counts == [2,1,2, 2,1,2, 1,2,1, 1,2,1]) :-
    skysudoku_views([[0,2,1], [1,0,2], [2,1,0]], Views),
    maplist(arg(1), Views, Counts).
test(in_words, all(Text == ["There are too many parks in column 1", "Height 1 is repeated in column 2",
                            "From the west, the heights seen in row 1 add up to 1, but the clue is 2",
                            "The cells r1c1, r2c1 hold [0,0], but must differ and add up to 0"])) :-
    skysudoku_violation(ss(diagonals(parks(2,1)), [sum(2,w,1), cage(0,[1-1,2-1])]), [[0,1],[0,1]], Why),
    message_to_string(skysudoku(Why), Text).

:- end_tests(variants).

:- begin_tests(variant_formats).

test(same_solutions, forall(member(Format, [prolog, iss, fpuzzles, grid, towers]))) :-
    for_mixtures(8, Puzzle, survives_if_held(Format, Puzzle)).
test(same_clues, [forall(( member(Format, [iss, fpuzzles]), regions(Regions), member(Shape, [diagonals(Regions), latin(5)]) )),
                  Read == Puzzle]) :-
    Puzzle = ss(Shape, [ increasing([1-1,2-1]), increasing([3-3,4-4,4-5]), cage(7,[5-2,5-1]), g(1,1,5), in([1,2],2,2),
                         in([1,3,5],2,3), in([2,4],2,4), v(2,n,1)
                       ]),
    written(Puzzle, [format(Format)], Text),
    once(skysudoku_read(text(Text), Read)).
test(other_spellings, [forall(member(Text-Expected,
        [ ".Shape~4x4~0-3.NoBoxes.~R1C1_0"-ss(parks(4,1), [g(0,1,1)]),
          ".Shape~2x2.Jigsaw~2x2~abba"-ss(regions([[1,2],[2,1]]), []),
          "{\"size\":2,\"grid\":[[{},{\"region\":\"1\"}],[{},{\"region\":0.0}]]}"-ss(regions([[1,2],[2,1]]), []),
          ".GreaterThan~R1C1~R1C2~R2C1"-ss(3, [increasing([1-2,1-1]), increasing([2-1,1-1])]),
          "{\"size\":2,\"grid\":[[{},{}],[{},{}]],\"maximum\":[{\"cell\":\"R1C1\"},{\"cell\":\"R1C2\"}]}"
              -ss(latin(2), [increasing([2-1,1-1]), increasing([2-2,1-2])])
        ])), Read == Expected]) :-
    once(skysudoku_read(text(Text), Read)).
test(a_shape_for_a_plain_text, Read == ss(parks(3,1), [g(0,1,1)])) :-
    once(skysudoku_read(text(".Shape~3x3.~R1C1_0"), Read, [shape(parks(3,1))])).
test(cannot_hold, [forall(member(Format-Puzzle, [ iss-ss(parks(4,2), []), iss-ss(2, [sum(7,n,1)]), fpuzzles-ss(parks(4,1), []),
                                                  fpuzzles-ss(2, [cage(0,[1-1])]), grid-ss(diagonals(2), []),
                                                  line-ss(2, [in([1,2],1,1)]), puzzlink-ss(parks(4,1), [])
                                                ])),
                   throws(error(representation_error(Format), _))]) :-
    written(Puzzle, [format(Format)], _).
test(a_printed_variant_is_not_misread, [forall(member(Puzzle, [ss(diagonals(2), []), ss(2, [sum(7,n,1)]), ss(2, [cage(3,[1-1,1-2])]),
                                                                ss(parks(4,1), [g(0,1,1)])])),
                                        throws(error(domain_error(skysudoku_rule, rule_in_words), _))]) :-
    with_output_to(string(Text), skysudoku_print(Puzzle)),
    skysudoku_read(text(Text), _).
test(a_solution_settles_marks, Text == ".Shape~2x2.NoBoxes.~R1C1_1~R1C2_2~R2C1_2~R2C2_1\n") :-
    written(ss(latin(2), [in([1,2],1,1)]), [format(iss), solution([[1,2],[2,1]])], Text).
test(svg_is_well_formed) :-
    for_mixtures(4, ss(Shape, Clues), ( exclude(subsumes_term(g(_,_,_)), Clues, Some), is_well_formed_svg(ss(Shape, Some)) )).
test(svg_says_what_it_cannot_draw,
     Texts == [ '2', '3', 'Taller buildings hide lower ones behind them.', 'The heights in a dashed cage differ, and add up to its', 'number.',
                'r1c1 < r3c3.', 'r2c2 + r4c4 = 5, all different.', 'From the north, the heights seen in column 1 add up to 7.'
              ]) :-
    svg_texts(ss(2, [v(2,n,1), sum(7,n,1), cage(3,[1-1,1-2]), cage(5,[2-2,4-4]), increasing([1-1,3-3])]), Texts).

:- end_tests(variant_formats).
