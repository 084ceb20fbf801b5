:- module(test_rules, []).
:- use_module(library(plunit)).
:- use_module(library(sgml)).
:- use_module(library(xpath)).
:- use_module(library(skysudoku)).
:- use_module(library(skysudoku/clpfd)).
:- use_module(library(skysudoku/rules/registry), [rule/3, rule_option/2]).
:- use_module(support/meanings).
:- use_module(support/puzzles).
:- use_module(support/replay).

/** <module> Takes each built-in rule and each kind of composite through every predicate, picture and format
*/

built_in(Name) :-
    rule(Name, _, _),
    \+ rule_option(Name, own).

kind(Name) :-
    ( built_in(Name) ; member(Name, [not, any, all]) ).

% All the grids of a small shape, or those with some givens of a larger.
:- table grids/3.

grids(Shape, Givens, Grids) :-
    member(Shape-Givens, [ box(2,2)-[], latin(4)-[g(2,1,1)], parks(4,1)-[g(2,1,1)], parks(4,2)-[], parks(3,2)-[], parks(box(2,2),1)-[],
                           parks(box(2,2),2)-[], latin(5)-[g(1,1,1), g(3,1,2), g(5,1,3), g(2,1,4), g(5,2,2), g(3,2,1)]
                         ]),
    all_solutions(ss(Shape, Givens), Grids).

% The engine, the checker and the clpfd model all keep just the grids of which the clue is true.
means_what_it_says(Shape, Givens, Grids, Clue) :-
    include([Rows]>>holds(Shape, Rows, Clue), Grids, Expected),
    Puzzle = ss(Shape, [Clue|Givens]),
    assertion(all_solutions(Puzzle, Expected)),
    assertion(( length(Expected, Count), skysudoku_count(Puzzle, Count) )),
    assertion(( skysudoku_redundant(Puzzle, Clue) -> ( Expected == Grids ; Clue = g(_, _, _) ) ; Expected \== Grids )),
    assertion(exclude(is_violated(Puzzle), Grids, Expected)),
    random_member([Top|_], Grids),
    assertion(( findall([Top|Rows], skysudoku_clpfd(Puzzle, [Top|Rows]), Found), msort(Found, Sorted),
                findall([Top|Rows], member([Top|Rows], Expected), Sorted) )).

is_violated(Puzzle, Rows) :-
    once(skysudoku_violation(Puzzle, Rows, Why)),
    said(Why, _).

said(Term, Text) :-
    message_to_string(skysudoku(Term), Text),
    assertion(\+ sub_string(Text, _, _, _, "Unknown message")).

% A puzzle with one solution, which it would not have without its clues of this rule.
needing(Name, ss(Shape, Clues), Rows) :-
    between(1, 100, Seed),
    member(Shape, [box(2,3), latin(5)]),
    ( rule(Name, grid, _) -> Whole = [Name] ; Whole = [] ),
    once(skysudoku(ss(Shape, Whole), Rows, [seed(Seed)])),
    findall(Clue, ( between(1, 3, _), made_up(Name, Shape, Rows, true, Clue), \+ Clue =.. [_, 0, _] ), Found),
    sort(Found, Own),
    findall(g(Height, Row, Column), ( nth1(Row, Rows, Heights), nth1(Column, Heights, Height) ), Givens),
    append(Own, Givens, All),
    skysudoku_minimize(ss(Shape, All), ss(_, Clues), [seed(Seed)]),
    member(Clue, Clues),
    functor(Clue, Name, _),
    \+ ( member(A, Clues), member(B, Clues), A @< B, A =.. [_, _|Place], B =.. [_, _|Place] ),
    !.

without(Name, ss(Shape, Clues), ss(Shape, Others)) :-
    exclude([Clue]>>functor(Clue, Name, _), Clues, Others).

is_examined(Name, Puzzle, Rows) :-
    Puzzle = ss(Shape, Clues),
    skysudoku_unique(Puzzle, Rows),
    skysudoku_estimate(Puzzle, 1),
    once(skysudoku_sample(Puzzle, Sample)),
    Sample == Rows,
    skysudoku_candidates(Puzzle, Candidates),
    flatten(Candidates, Heights),
    append(Rows, Heights),
    \+ skysudoku_redundant(Puzzle, _),
    skysudoku_split(Puzzle, 6, Parts),
    findall(Grid, ( member(Part, Parts), skysudoku(Part, Grid) ), [Rows]),
    without(Name, Puzzle, Loose),
    once(( skysudoku(Loose, Other), Other \== Rows )),
    findall(g(Height, Row, Column), ( nth1(Row, Other, Line), nth1(Column, Line, Height) ), Wrong),
    append(Clues, Wrong, Clashing),
    skysudoku_conflict(ss(Shape, Clashing), Conflict),
    once(( member(Clue, Conflict), functor(Clue, Name, _) )),
    skysudoku_generate(Shape, ss(_, Generated), [keep(Clues), views(minimal)]),
    msort(Clues, Generated).

is_explained(Name, Puzzle, Rows) :-
    skysudoku_steps(Puzzle, Steps),
    reasons_hold(Puzzle, Steps),
    with_output_to(string(_), skysudoku_explain(current_output, Puzzle, [format(html)])),
    forall(( sub_term(Step, Steps), Step = step(_, _, _) ), said(Step, _)),
    forall(( member(step(_, _, Effects), Steps), member(Effect, Effects), Effect =.. [Kind, Height, Row, Column] ),
           ( holds(_, Rows, g(Height, Row, Column)) -> Kind == g ; Kind == (not) )),
    once(( Name == g ; member(step(_, Uses, _), Steps), member(Use, Uses), functor(Use, Name, _) )),
    same_length(Rows, Marks),
    maplist(same_length(Rows), Marks),
    skysudoku_hint(Puzzle, Marks, step(_, _, _)),
    skysudoku_difficulty(Puzzle, Level, [score(_)]),
    skysudoku_difficulty(Puzzle, Level).

written(Puzzle, Format, Text) :-
    with_output_to(string(Text), skysudoku_write(current_output, Puzzle, [format(Format)])).

% To leave out any one clue changes each picture.
is_pictured(Name, Puzzle) :-
    Puzzle = ss(Shape, Clues),
    written(Puzzle, svg, Svg),
    load_xml(string(Svg), [element(svg, _, _)], [max_errors(1), space(remove)]),
    with_output_to(string(Printed), skysudoku_print(Puzzle)),
    forall(select(_, Clues, Others),
           ( \+ written(ss(Shape, Others), svg, Svg), \+ with_output_to(string(Printed), skysudoku_print(ss(Shape, Others))) )),
    with_output_to(string(Booklet), skysudoku_booklet(current_output, [Puzzle])),
    load_html(string(Booklet), Page, []),
    findall(Paragraph, xpath(Page, //p(normalize_space), Paragraph), Paragraphs),
    atomic_list_concat(Paragraphs, ' ', Text),
    ( memberchk(Name, [g, not, any, all]) -> true ; once(( explanation(Name, Clues, Words), sub_string(Text, _, _, _, Words) )) ),
    ( rule_option(Name, skyline) -> sub_string(Text, _, _, _, "Taller buildings hide lower ones") ; true ),
    ( rule_option(Name, own) -> true ; \+ sub_string(Text, _, _, _, "_") ),
    written(Puzzle, sudokupad, _),
    written(Puzzle, html, _).

explanation(Name, Clues, Words) :-
    (   rule_option(Name, Option),
        memberchk(Option, [words(Words), means(Words), drawn(_, Words)])
    ;   Name-Words = v_in-"one more or one less"
    ;   member(Clue, Clues),
        functor(Clue, Name, _),
        skysudoku_words:clue_sentence(Clue, Words)
    ).

% The rules that a format has.
has(prolog, Name) :- kind(Name).
has(iss, Name) :- member(Name, [hidden, total, room, table, automaton]).
has(Format, Name) :- member(Format, [grid, iss, fpuzzles]), member(Name, [g, v]).
has(Format, Name) :-
    member(Format, [iss, fpuzzles]),
    member(Name, [ in, increasing, cage, sandwich, x_sum, arrow, whisper, renban, between, palindrome, different,
                   anti_knight, anti_king, non_consecutive, disjoint_groups, region_sum
                 ]).

% Some clues of these it has, and others not.
has_some(Format, Name) :- member(Format, [iss, fpuzzles]), member(Name, [difference, ratio, quad, pill, not, any, all]).
has_some(fpuzzles, total).
has_some(grid, Name) :- member(Name, [not, any, all]).

survives(Format, Puzzle) :-
    written(Puzzle, Format, Text),
    findall(Read, skysudoku_read(text(Text), Read), [Read]),
    all_solutions(Puzzle, [Rows]),
    all_solutions(Read, [Rows]).

is_refused(Format, Puzzle) :-
    catch(( written(Puzzle, Format, _), fail ), error(representation_error(Format), _), true).

is_written(Name, Puzzle) :-
    forall(member(Format, [prolog, iss, fpuzzles, grid]),
           (   has_some(Format, Name) -> assertion(( is_refused(Format, Puzzle) ; survives(Format, Puzzle) ))
           ;   has(Format, Name) -> assertion(survives(Format, Puzzle))
           ;   assertion(is_refused(Format, Puzzle))
           )),
    forall(( \+ memberchk(Name, [g, v]), member(Format, [line, towers, puzzlink, nswe, clockwise]) ), is_refused(Format, Puzzle)).

:- begin_tests(every_rule).

test(meaning, forall(kind(Name))) :-
    ( built_in(Name) -> Tries = 2 ; Tries = 5 ),
    forall(grids(Shape, Givens, Grids),
           seeded(Tries, ( random_member(Rows, Grids),
                       ( rule(Name, grid, _) -> Clue = Name ; made_up(Name, Shape, Rows, any, Clue) ),
                       means_what_it_says(Shape, Givens, Grids, Clue)
                     ))).
test(everywhere, forall(kind(Name))) :-
    seeded(2, ( needing(Name, Puzzle, Rows),
                assertion(is_examined(Name, Puzzle, Rows)),
                assertion(is_explained(Name, Puzzle, Rows)),
                assertion(is_pictured(Name, Puzzle)),
                assertion(is_written(Name, Puzzle))
              )).
test(generate, forall(( rule(Name, edge, _), built_in(Name), member(Shape-Options, [3-[], parks(box(2,3),1)-[views(minimal)], latin(5)-[difficulty(medium)]]) ))) :-
    skysudoku_generate(Shape, ss(Shape, Clues), [edge_clue(Name), seed(1)|Options]),
    skysudoku_unique(ss(Shape, Clues), Rows),
    exclude(subsumes_term(g(_, _, _)), Clues, [Clue|Others]),
    forall(member(Each, [Clue|Others]), ( functor(Each, Name, 3), holds(Shape, Rows, Each) )).
test(a_variable_value, [forall(( member(Name, [sum, product, hidden, sandwich, x_sum]), Clue =.. [Name, Value, w, 1] )), true(holds(2, Rows, Clue))]) :-
    skysudoku_constraints(ss(2, [Clue]), Rows),
    Rows = [[2,1,3,4], [3,4,1,2], [1,2,4,3], [4,3,2,1]],
    assertion(integer(Value)).
test(known_counts, forall(member(Puzzle-Count, [ ss(2, [disjoint_groups])-168, ss(2, [anti_knight])-24, ss(parks(box(2,2),1), [])-288,
                                                 ss(parks(box(2,2),3), [])-16, ss(parks(regions([[1,2],[2,1]]),1), [])-0
                                               ]))) :-
    skysudoku_count(Puzzle, Count).
test(a_cell_in_many_houses, Count == Expected) :-
    findall(different([1-1, 2-A, 3-B, 4-C]), permutation([2,3,4], [A,B,C]), [D1, D2, D3|_]),
    Clues = [D1, D2, D3, different([1-1,1-2,2-1,3-3]), different([1-1,1-2,2-1,2-2]), different([1-1,1-3,3-1,3-3])],
    all_solutions(ss(latin(4), []), All),
    findall(N, ( append(Some, _, Clues), aggregate_all(count, ( member(Rows, All), maplist(holds(_, Rows), Some) ), N) ), Expected),
    findall(N, ( append(Some, _, Clues), skysudoku_count(ss(latin(4), Some), N) ), Count).
test(more_houses_than_a_byte_counts) :-
    findall(different(Cells),
            ( between(1, 16, Slope), between(0, 16, Shift),
              findall(Row-Column, ( between(1, 17, Row), Column is (Slope*Row + Shift) mod 17 + 1 ), Cells), Slope < 16
            ), Clues),
    findall(g(Column, 1, Column), between(1, 17, Column), Givens),
    findall(g(Height, Row, Column), ( between(2, 12, Row), between(1, 17, Column), Height is (Row + Column - 2) mod 17 + 1 ), More),
    append([Clues, Givens, More], All),
    skysudoku_unique(ss(latin(17), All), Rows),
    maplist(holds(_, Rows), Clues).
test(side_64, forall(member(Clue, [hidden(30,w,1), seen(9,n,2), sandwich(100,e,3), x_sum(200,s,4), product(6400,w,5), v_in([2,3],n,6),
                                   between([1-1,2-2,3-3]), renban([1-1,1-2,1-3]), arrow([1-1,2-2,3-3]), whisper(40,[1-1,1-2])]))) :-
    once(skysudoku(ss(8, [Clue]), Rows)),
    holds(8, Rows, Clue).

:- end_tests(every_rule).
