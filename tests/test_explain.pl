:- module(test_explain, []).
:- use_module(library(plunit)).
:- use_module(library(sgml)).
:- use_module(library(xpath)).
:- use_module(library(skysudoku)).
:- use_module(library(skysudoku/text/sentences), [step_facts/3, step_sentence/2]).
:- use_module(support/process).
:- use_module(support/puzzles).

/** <module> Steps, hints, ratings and booklets

That each step is forced is checked in `src/explain/tests.rs`.
*/

small(ss(2, [g(2,2,3), v(3,n,4), v(1,s,2), v(2,e,2), v(3,w,1), v(2,w,3)])).

unique(Puzzle) :-
    member(Set, ['9-minimal', 'latin-9', variants/cages, variants/parks, variants/sum, variants/thermo, variants/parity,
                 variants/diagonals, variants/regions]),
    limit(3, corpus_puzzle(Set, _, Puzzle, _)).

step_within(Steps, Step) :-
    member(Outer, Steps),
    ( Step = Outer ; Outer = step(contradiction(Trial), _, _), step_within(Trial, Step) ).

blank(Side, Marks) :-
    length(Marks, Side),
    maplist(same_length(Marks), Marks).

sentence(Term, Text) :-
    message_to_string(skysudoku(Term), Text).

count(Page, Path, Count) :-
    aggregate_all(count, xpath(Page, Path, _), Count).

:- begin_tests(steps).

test(they_place_the_solution_and_each_is_a_sentence, forall(unique(Puzzle))) :-
    leaves_no_choice(skysudoku_steps(Puzzle, Steps)),
    Puzzle = ss(_, Clues),
    skysudoku_unique(Puzzle, Rows),
    findall(g(H,R,C), ( ( member(step(_, _, Effects), Steps) ; Effects = Clues ), member(g(H,R,C), Effects) ), Placed),
    findall(g(H,R,C), ( nth1(R, Rows, Row), nth1(C, Row, H) ), Cells),
    assertion(( msort(Placed, Same), msort(Cells, Same) )),
    forall(step_within(Steps, Step),
           assertion(( sentence(Step, Text), split_string(Text, ".\n", "", [_, ""]), \+ sub_string(Text, _, _, _, "step(") ))).
test(not_unique, [forall(( member(Puzzle, [ss(2, []), ss(2, [v(4,n,1), v(4,s,1)])]),
                           member(Goal, [skysudoku_steps(Puzzle, _), skysudoku_difficulty(Puzzle, _),
                                         skysudoku_difficulty(Puzzle, _, [score(_)])])
                         )), fail]) :-
    call(Goal).
test(sentences, [forall(member(Term-Expected,
        [ step(too_tall, [v(4,n,4)], [not(8,2,4), not(9,2,4)])-
              "Column 4 shows 4 from the north, so r2c4 is not 8 or 9, or too few taller buildings would be left to see.",
          step(hidden_single, [box(2)], [g(0,1,5)])-"In box 2, a park fits only in r1c5.",
          step(increasing([in([1,2],1,2)]), [increasing([1-1,1-2])], [not(2,1,1)])-"r1c1 < r1c2, and r1c2 is 1 or 2, so r1c1 is not 2.",
          step(rising([cells([2-1,2-2,2-3]), heights([6]), g(6,2,4)]), [v(4,w,2)], [not(4,2,1)])-
              "Row 2 shows 4 from the west and r2c4 is the tallest, 6, so r2c1 to r2c3 must rise: r2c1 is not 4.",
          step(naked_pair([cells([2-5,2-1]), heights([1,3])]), [row(2)], [not(1,2,2), not(1,2,3)])-
              "In row 2, r2c1 and r2c5 have only 1 and 3 left between them, so r2c2 and r2c3 are not 1.",
          step(cage([cells([1-1,1-2]), ways([[1,4],[4,1]])]), [cage(5,[1-1,1-2])], [not(2,1,1)])-
              "r1c1 + r1c2 = 5, all different, which leaves r1c1 and r1c2 only 1-4 or 4-1, so r1c1 is not 2.",
          step(cage([]), [cage(3,[1-1])], [not(2,1,1)])-"r1c1 = 3, so r1c1 is not 2.",
          step(fish, [row(1), row(5), column(2), column(7)], [not(4,3,2)])-
              "In row 1 and row 5, 4 fits only in column 2 and column 7, which then have no other: r3c2 is not 4.",
          step(too_few([g(6,4,7), not(5,4,2)]), [v(4,w,4)], [not(4,4,1)])-
              "Row 4 shows 4 from the west, so r4c1 is not 4, or too few would be seen, given that r4c2 is not 5, and r4c7 is 6.",
          step(rule([]), [total(6,[1-1,2-2,3-3,4-4,5-5])], [not(3,1,1)])-"The sum of the 5 cells from r1c1 to r5c5 = 6, so r1c1 is not 3.",
          step(search, [], [g(3,1,1)])-"No short way to the solution was found, but a search shows that r1c1 is 3.",
          step(dead_end, [row(6), cage(7,[6-2,6-1]), row(6)], [])-"Row 6 can no longer add up with the clue at r6c1.",
          step(hidden_cage([house_total(45), equation([1-9,1-1,1-1], [2-2], 7)]), [row(1), arrow([1-1,1-2])], [not(9,1,1)])-
              "Row 1 adds up to 45, so with the clue at r1c1, 2*r1c1 + r1c9 - r2c2 = 7, so r1c1 is not 9.",
          step(cage([cells([1-2,1-3,1-1]), ways([[2,3,1],[3,2,1]])]), [cage(6,[1-1,1-2,1-3])], [not(4,1,2)])-
              "r1c1 + r1c2 + r1c3 = 6, all different, which leaves r1c1 to r1c3 only 1-2-3 or 1-3-2, so r1c2 is not 4.",
          step(rule([]), [table([[1,2],[1,3],[1,4],[2,3],[2,4]], [1-1,1-2])], [not(3,1,1)])-"r1c1, r1c2 hold a row of their table, so r1c1 is not 3.",
          mistake(1, 2)-"r1c2 has lost the height that it needs.",
          repeated(2, row(3))-"Height 2 is repeated in row 3"
        ])), Text == Expected]) :-
    sentence(Term, Text).
test(a_wing_on_a_large_draft, [forall(member(Shape-Expected, [4-xy_wing, 6-contradiction])), Name == Expected]) :-
    skysudoku_steps(ss(Shape, [in([1,2],1,1), in([2,3],1,10), in([1,3],10,1), in([3,4],10,10)]), Steps, [left(_)]),
    once(( member(step(Technique, _, Effects), Steps), memberchk(not(3,10,10), Effects) )),
    functor(Technique, Name, _).
test(a_sentence_names_each_cell_that_it_changes, forall(unique(Puzzle))) :-
    skysudoku_steps(Puzzle, Steps),
    forall(( step_within(Steps, Step), Step = step(_, _, Effects), member(Effect, Effects), Effect =.. [_, _, Row, Column] ),
           assertion(( sentence(Step, Text), format(string(Name), 'r~dc~d', [Row, Column]), sub_string(Text, _, _, _, Name) ))).
test(from_marks, Placed == [g(1,1,4), g(3,2,4)]) :-
    small(Puzzle),
    skysudoku_steps(Puzzle, Steps, [marks([[2,3,4,_], [4,1,2,[1,3]], [3,2,1,4], [1,4,3,2]])]),
    findall(Effect, ( member(step(_, _, Effects), Steps), member(Effect, Effects) ), Found),
    msort(Found, Placed).
test(a_mistake_is_named, true(sub_atom(Message, 0, _, _, r2c2))) :-
    small(Puzzle),
    blank(4, [First, _|Rest]),
    catch(skysudoku_steps(Puzzle, _, [marks([First, [4,2,_,_]|Rest])]), error(domain_error(skysudoku_marks, _), context(_, Message)), true).
test(until_placed, forall(unique(Puzzle))) :-
    leaves_no_choice(skysudoku_steps(Puzzle, Steps, [until(placed), left(Left)])),
    once(append(Earlier, [step(_, _, [g(Height, Row, Column)|_])], Steps)),
    assertion(\+ memberchk(step(_, _, [g(_, _, _)|_]), Earlier)),
    assertion(( nth1(Row, Left, Line), nth1(Column, Line, Height) )).
test(a_draft, Left == [[1,2,3], [[2,3],[1,3],[1,2]], [[2,3],[1,3],[1,2]]]) :-
    Draft = ss(latin(3), [v(3,w,1)]),
    assertion(\+ skysudoku_steps(Draft, _, [])),
    assertion(\+ skysudoku_steps(ss(latin(3), [v(3,w,1), v(3,e,1)]), _, [left(_)])),
    skysudoku_steps(Draft, [_], [left(Left)]).
test(a_12x12, Left == Rows) :-
    once(corpus_puzzle('12-unique', _, Puzzle, _)),
    skysudoku_unique(Puzzle, Rows),
    skysudoku_steps(Puzzle, Steps, [left(Left)]),
    forall(member(Step, Steps), assertion(step_sentence(Step, _))).
test(bad_options, [forall(member(Option-Formal, [until(end)-domain_error(oneof([placed]), end), marks(a)-type_error(list, a),
                                                 rows([[1|_]|_])-domain_error(skysudoku_option, _)])),
                   throws(error(Formal, context(skysudoku_steps/3, _)))]) :-
    small(Puzzle),
    skysudoku_steps(Puzzle, _, [Option]).

:- end_tests(steps).

draft_steps(Puzzle, Steps) :-
    skysudoku_steps(Puzzle, Steps, [left(_)]).

% The clues of a 9x9 in which Height can stand in Row only in Columns.
only_in(Height, Row-Columns, Clues) :-
    numlist(1, 9, All),
    selectchk(Height, All, Others),
    findall(in(Others, Row, Column), ( member(Column, All), \+ memberchk(Column, Columns) ), Clues).

:- begin_tests(techniques).

test(the_first_step_of_its_kind, [forall(member(Puzzle-Name-Expected,
        [ ss(3, [cage(20,[1-1,1-2,1-3,1-4]), cage(20,[1-5,1-6,1-7,1-8])])-rule_of_45-
              "Row 1 adds up to 45, so with the clues at r1c1 and r1c5, r1c9 = 5.",
          ss(box(2,3), [total(9,[1-1,1-2,1-3]), total(15,[1-4,1-5,1-6,2-6])])-rule_of_45-
              "Row 1 adds up to 21, so with the clues at r1c1 and r1c4, r2c6 = 3.",
          ss(3, [arrow([2-1,1-1,1-2,1-3]), cage(38,[1-4,1-5,1-6,1-7,1-8,1-9])])-rule_of_45-
              "Row 1 adds up to 45, so with the clues at r1c4 and r2c1, r2c1 = 7.",
          ss(3, [whisper(5,[1-1,1-2,1-3,1-4])])-no_repeat-
              "Neighbours in r1c1, r1c2, r1c3, r1c4 differ by at least 5, without a repeat in row 1, so r1c2 and r1c3 are not 4 or 6.",
          ss(3, [cage(8,[1-1,1-2,1-3])])-must_hold-_,
          ss(latin(4), [sum(10,w,1)])-staircase-
              "From the west, the heights seen in row 1 add up to 10, which takes all the buildings, so they rise one by one: \c
               r1c1 is 1, r1c2 is 2, r1c3 is 3, and r1c4 is 4.",
          ss(latin(4), [sum(4,w,1)])-only_tallest-
              "From the west, the heights seen in row 1 add up to 4, so the tallest building is first: r1c1 is 4.",
          ss(3, [in([1,2],1,1), in([1,3],1,5), in([2,3],5,1)])-xy_wing-_,
          ss(3, [in([1,2,3],1,1), in([1,3],1,5), in([2,3],2,2)])-xyz_wing-_
        ])), Text = Expected]) :-
    draft_steps(Puzzle, Steps),
    once(( member(Step, Steps), step_facts(Step, Name, _) )),
    sentence(Step, Text).
test(a_height_that_a_cage_must_hold, Left == [[1,2,3,4,5], [2,3,4,5,6,7,8,9]]) :-
    skysudoku_steps(ss(3, [cage(8,[1-1,1-2,1-3])]), _, [left([[Inside, _, _, Outside|_]|_])]),
    Left = [Inside, Outside].
test(a_sum_is_bounded_by_its_boxes, Corner == [1,2,3]) :-
    findall(Index-Index, between(1, 9, Index), Diagonal),
    skysudoku_steps(ss(3, [total(18, Diagonal)]), _, [left([[Corner|_]|_])]).
test(a_skyscraper, Lost-Ends == [not(5,2,5), not(5,3,5), not(5,4,4), not(5,6,4)]-[1-4, 5-5]) :-
    maplist(only_in(5), [1-[1,4], 5-[1,5]], Rows),
    append(Rows, Clues),
    draft_steps(ss(3, Clues), Steps),
    memberchk(step(skyscraper([step(link, [], [not(5, Row, Column)]), _, _, step(link, _, [g(5, Lower, Later)]), _]), _, Lost), Steps),
    msort([Row-Column, Lower-Later], Ends).
test(one_idea_is_one_step, [forall(member(Clues-Name, [[anti_knight, g(1,5,5), g(2,3,3)]-apart, [non_consecutive, g(1,5,5), g(7,3,3)]-pair,
                                                       [in([1,2],1,1), in([3,4],5,5)]-one_of])), Count == 1]) :-
    draft_steps(ss(3, Clues), Steps),
    aggregate_all(count, ( member(Step, Steps), step_facts(Step, Name, _) ), Count).
test(a_search_is_one_step_of_a_short_text, forall(limit(8, corpus_puzzle('9-hard', _, Puzzle, count(1))))) :-
    skysudoku_difficulty(Puzzle, extreme, [techniques(Pairs)]),
    assertion(memberchk(search-1, Pairs)),
    explained(Puzzle, [], Text),
    assertion(( aggregate_all(count, sub_string(Text, _, _, _, "\n"), Lines), Lines =< 600 )).

:- end_tests(techniques).

explained(Puzzle, Options, Text) :-
    with_output_to(string(Text), leaves_no_choice(skysudoku_explain(current_output, Puzzle, Options))).

is_told_in(Text, Step) :-
    sentence(Step, Sentence),
    sub_string(Text, _, _, _, Sentence).

:- begin_tests(explain).

test(the_text_has_each_sentence, forall(unique(Puzzle))) :-
    explained(Puzzle, [], Text),
    skysudoku_steps(Puzzle, Steps),
    forall(( step_within(Steps, Step), \+ Step = step(contradiction(_), _, _), Step \= step(dead_end, _, _) ),
           assertion(( sentence(Step, Sentence), sub_string(Text, _, _, _, Sentence) ))).
test(key_steps_are_few_and_the_routine_places_the_rest, forall(between(1, 3, Seed))) :-
    skysudoku_generate(latin(7), Puzzle, [difficulty(hard), seed(Seed)]),
    explained(Puzzle, [detail(key)], Text),
    skysudoku_steps(Puzzle, Steps),
    include(is_told_in(Text), Steps, Told),
    assertion(length(Told, 7)),
    forall(( member(step(_, _, Effects), Steps), member(g(_, Row, Column), Effects) ),
           assertion(( format(string(Name), 'r~dc~d', [Row, Column]), sub_string(Text, _, _, _, Name) ))).
test(a_picture_draws_links_in_order_and_numbers_its_lines, Strong-Weak-Orders == 3-2-['0,1', '2,3', '4,5']) :-
    explained(ss(3, [in([1,2],1,1), in([1,3],1,5), in([2,3],5,1)]), [format(html), left(_)], Text),
    load_html(string(Text), Page, []),
    forall(xpath(Page, //svg, Picture), assertion(( xpath(Picture, //text(text), r9), xpath(Picture, //text(text), c9) ))),
    once(( xpath(Page, //section, Step), xpath(Step, //h2(text), 'Step 2: xy wing') )),
    count(Step, //path(@stroke = '#1a7f37'), Strong),
    count(Step, //path(@'stroke-dasharray'), Weak),
    setof(Order, xpath(Step, //text(@fill = white, text), Order), Orders).
test(composites_are_told, forall(member(Puzzle,
        [ ss(2, [not(g(1,1,1))]), ss(2, [any([g(1,1,1), g(2,1,1)]), in([1,2],3,3)]),
          ss(2, [all([total(5,[4-4,4-3]), different([4-1,2-2,1-1,4-2])]), g(1,4,1), g(2,2,2), g(3,1,1)]),
          ss(latin(6), [all([automaton([source(s-0), sink(s-0), arc(s-0,1,s-0)], [6-6]), total(8,[1-1,1-2]), total(9,[1-3,1-4,1-5])])])
        ]))) :-
    forall(member(Format, [text, html]), assertion(explained(Puzzle, [left(_), format(Format)], _))).
test(a_draft_says_what_is_open, true(string_concat(_, "6 cells are still open.\n", Text))) :-
    explained(ss(latin(3), [v(3,w,1)]), [left(_)], Text).
test(a_picture_for_each_step_and_run_of_singles, [forall(limit(2, corpus_puzzle(variants/parks, _, Puzzle, _))), Pictures == Expected]) :-
    skysudoku_steps(Puzzle, Steps),
    findall(Kind, ( member(step(Name, _, _), Steps), ( memberchk(Name, [hidden_single, naked_single, parks]) -> Kind = single ; Kind = other ) ), Kinds),
    aggregate_all(count, nextto(single, single, Kinds), Joined),
    length(Steps, Count),
    Expected is Count - Joined + 2,
    explained(Puzzle, [format(html)], Text),
    load_html(string(Text), Page, []),
    count(Page, //svg, Pictures).
test(a_picture_marks_what_is_used_and_removed, Tints-Strokes == 5-1) :-
    explained(ss(latin(4), [v(2,w,1)]), [format(html), left(_)], Text),
    load_html(string(Text), Page, []),
    xpath_chk(Page, //(div)/section(1), Step),
    aggregate_all(count, ( xpath(Step, //path(@fill), Fill), sub_atom(Fill, 0, _, _, '#ff') ), Tints),
    count(Step, //path(@stroke = '#d00', @'stroke-width' = '1.4'), Strokes).
test(a_file_by_its_extension_and_a_title_that_stays_text, Titles == [Title]) :-
    Title = '<b>\u00e9 & </h1>',
    small(Puzzle),
    with_scratch_folder(Folder, ( directory_file_path(Folder, 'a.HTML', File),
                                  skysudoku_explain(file(File), Puzzle, [title(Title)]),
                                  load_html(File, Page, [])
                                )),
    findall(Text, xpath(Page, //h1(text), Text), Titles).
test(not_unique, throws(error(domain_error(skysudoku_unique_puzzle, ss(2, [])), context(skysudoku_explain/2, _)))) :-
    skysudoku_explain(current_output, ss(2, [])).

:- end_tests(explain).

:- begin_tests(hint).

test(from_a_blank_grid, Step == step(only_tallest, [v(1,s,2)], [g(4,4,2)])) :-
    small(Puzzle),
    blank(4, Marks),
    leaves_no_choice(skysudoku_hint(Puzzle, Marks, Step)),
    assertion(term_variables(Marks, [_,_,_,_,_,_,_,_,_,_,_,_,_,_,_,_])).
test(mistake, [forall(member(Second-Expected, [[4,2,_,_]-mistake(2,2), [4,[2,3],_,_]-mistake(2,2), [4,1,3,_]-mistake(2,3),
                                               [[],_,_,_]-mistake(2,1)])),
               Step == Expected]) :-
    small(Puzzle),
    blank(4, [First, _|Rest]),
    skysudoku_hint(Puzzle, [First, Second|Rest], Step).
test(several_solutions, Steps == [step(hidden_single, [row(2)], [g(1,2,2)]), mistake(2,2)]) :-
    findall(Step, ( member(Marks, [[[_,_],[_,_]], [[1,2],[2,_]], [[1,_],[_,2]]]), skysudoku_hint(ss(latin(2), []), Marks, Step) ),
            Steps).
test(an_open_giant, Step == step(too_tall, [v(2,n,2)], [not(64,1,2)])) :-
    blank(64, Marks),
    skysudoku_hint(ss(8, [v(2,n,2)]), Marks, Step).
test(solved, fail) :-
    small(Puzzle),
    skysudoku_unique(Puzzle, Rows),
    skysudoku_hint(Puzzle, Rows, _).
test(bad_marks, [forall(member(Marks-Formal, [ _-instantiation_error, [[_]]-domain_error(skysudoku_marks, _),
                                               [[a,_],[_,_]]-type_error(integer, a), [[[1|_],_],[_,_]]-instantiation_error,
                                               [[[3],_],[_,_]]-domain_error(between(1,2), 3)
                                             ])),
                 throws(error(Formal, context(skysudoku_hint/3, _)))]) :-
    skysudoku_hint(ss(latin(2), []), Marks, _).

:- end_tests(hint).

:- begin_tests(difficulty).

test(the_same_in_each_orientation, forall(limit(4, corpus_puzzle('9-magazine', _, Puzzle, _)))) :-
    skysudoku_difficulty(Puzzle, Level),
    findall(Score-Pairs, ( orientation(Puzzle, Turned), skysudoku_difficulty(Turned, Level, [score(Score), techniques(Pairs)]) ),
            [First|Others]),
    assertion(( length(Others, 7), maplist(==(First), Others) )).
test(techniques_count_the_steps, [forall(limit(6, unique(Puzzle))), Sorted == Expected]) :-
    skysudoku_difficulty(Puzzle, _, [techniques(Pairs)]),
    msort(Pairs, Sorted),
    skysudoku_steps(Puzzle, Steps),
    findall(Name, ( member(step(Technique, _, _), Steps), functor(Technique, Name, _) ), Names),
    msort(Names, All),
    clumped(All, Expected).

:- end_tests(difficulty).

booklet(Puzzles, Options, Page) :-
    with_output_to(string(Text), leaves_no_choice(skysudoku_booklet(current_output, Puzzles, Options))),
    load_html(string(Text), Page, []).

:- begin_tests(paper).

test(pages, [forall(member(Options-Expected, [[]-(3-10), [per_page(2)]-(4-10), [solutions(false)]-(2-5)])),
             Pages-Grids == Expected]) :-
    small(Puzzle),
    booklet([Puzzle, Puzzle, Puzzle, Puzzle, Puzzle], Options, Page),
    count(Page, //section, Pages),
    count(Page, //svg, Grids).
test(a_title_stays_text, Titles-Scripts == [Title, Title]-0) :-
    Title = '<script>\u00e9\u4e2d & </title>',
    small(Puzzle),
    booklet([Puzzle], [title(Title), solutions(false)], Page),
    findall(Text, ( xpath(Page, //title(text), Text) ; xpath(Page, //h1(text), Text) ), Titles),
    count(Page, //script, Scripts).
test(rules_of_sums, true(( sub_atom(Rules, _, _, _, 'adds up the heights'), \+ sub_atom(Rules, _, _, _, 'how many') ))) :-
    booklet([ss(latin(2), [sum(3,n,1)])], [], Page),
    xpath_chk(Page, //p(normalize_space), Rules).
test(details_and_rules_of_each_puzzle, Captions-Ranges-Footers == Expected-[4, 2]-['Page 1 of 2', 'Page 2 of 2']) :-
    Expected = ['1. <i>One, by A & B, easy, 2.5 points', '2. easy', '1. <i>One', '2.'],
    small(Puzzle),
    booklet([Puzzle-[title('<i>One'), author("A & B"), points(2.5)], ss(latin(2), [g(1,1,1)])], [], Page),
    findall(Text, xpath(Page, //figcaption(normalize_space), Text), Captions),
    findall(Top, ( xpath(Page, //p(normalize_space), Rules), member(Top, [2, 4]), format(atom(Range), '1 to ~d', [Top]),
                   sub_atom(Rules, _, _, _, Range) ), Ranges),
    findall(Text, xpath(Page, //footer(normalize_space), Text), Footers).
test(bad_details, [forall(member(Details-Formal, [a-type_error(list, a), [points(-1)]-domain_error(_, -1), [author(f(x))]-type_error(text, _)])),
                   throws(error(Formal, context(skysudoku_booklet/3, _)))]) :-
    small(Puzzle),
    booklet([Puzzle-Details], [], _).
test(to_a_file) :-
    small(Puzzle),
    with_scratch_folder(Folder,
                        ( directory_file_path(Folder, 'one.pl', File),
                          skysudoku_write(file(File), Puzzle),
                          catch(skysudoku_booklet(file(File), [Puzzle, ss(2, [])]), error(Formal, _), true),
                          assertion(Formal == domain_error(skysudoku_unique_puzzle, ss(2, []))),
                          assertion(( skysudoku_read(file(File), ss(2, Clues)), length(Clues, 6) ))
                        )).
test(marks_in_text, Text == "ss(latin(2),[g(1,1,1),in([1,2],1,2),g(1,2,2)]).\n") :-
    with_output_to(string(Text), skysudoku_write(current_output, ss(latin(2), [g(1,1,1)]), [marks([[[1],[2,1]],[_,1]])])).
test(marks_in_pictures, Numbers == ['3', '1', '2']) :-
    Marks = [[3,_,_],[_,[2,1],_],[_,_,_]],
    with_output_to(string(Drawn), skysudoku_print(ss(latin(3), []), [marks(Marks)])),
    assertion(sub_string(Drawn, _, _, _, "[12]")),
    with_output_to(string(Svg), skysudoku_write(current_output, ss(latin(3), []), [marks(Marks), format(svg)])),
    load_xml(string(Svg), Picture, []),
    findall(Number, xpath(Picture, //text(text), Number), Numbers).
test(marks_against_a_given, throws(error(domain_error(skysudoku_marks, _), _))) :-
    skysudoku_print(ss(latin(2), [g(1,1,1)]), [marks([[2,_],[_,_]])]).

:- end_tests(paper).
