:- module(test_publish, []).
:- use_module(library(plunit)).
:- use_module(library(http/json), [atom_json_dict/3]).
:- use_module(library(sgml)).
:- use_module(library(xpath)).
:- use_module(library(skysudoku)).
:- use_module(library(skysudoku/engine/foreign), [unpack_text/3]).
:- use_module(support/process).
:- use_module(support/puzzles).

/** <module> Puzzles for players: print, links for SudokuPad and the data of a page. tests/page/ plays the page in a browser.
*/

written(Puzzle, Options, Text) :-
    with_output_to(string(Text), leaves_no_choice(skysudoku_write(current_output, Puzzle, Options))).

svg(Puzzle, Parts) :-
    written(Puzzle, [format(svg)], Svg),
    load_xml(string(Svg), [element(svg, _, Parts)], [max_errors(1), space(remove)]).

% Labels stand in the picture, and Notes below it.
texts(ss(Shape, Clues), Labels, Notes) :-
    svg(ss(Shape, Clues), Parts),
    once(skysudoku(ss(Shape, []), Rows)),
    length([_, _|Rows], Cells),
    findall(IsLabel-Text, ( member(element(text, Attributes, [Text]), Parts), memberchk(y = At, Attributes), atom_number(At, Y),
                            ( Y < 40*Cells -> IsLabel = true ; IsLabel = false ) ), Pairs),
    findall(Text, member(true-Text, Pairs), Labels),
    findall(Text, member(false-Text, Pairs), Lines),
    atomic_list_concat(Lines, ' ', Notes).

has(Text, Part) :-
    once(sub_atom(Text, _, _, _, Part)).

booklet(Puzzles, Options, Page) :-
    with_output_to(string(Text), leaves_no_choice(skysudoku_booklet(current_output, Puzzles, Options))),
    load_html(string(Text), Page, []).

all_texts(Page, Tag, Texts) :-
    Step =.. [Tag, normalize_space],
    findall(Text, ( xpath(Page, //Step, Text), Text \== '' ), Texts).

link(Puzzle, Options, Object) :-
    written(Puzzle, [format(sudokupad)|Options], Link),
    split_string(Link, "", "\n", [Address]),
    string_concat("https://sudokupad.app/scl", Payload, Address),
    unpack_text(Payload, 10 000 000, text(Json)),
    atom_json_dict(Json, Object, []).

game(Puzzle, Data) :-
    written(Puzzle, [format(html)], Text),
    load_html(string(Text), Page, []),
    xpath_chk(Page, //div(@'data-puzzle'), Encoded),
    base64_encoded(Json, Encoded, [encoding(utf8)]),
    atom_json_dict(Json, Data, []).

small(ss(latin(3), [v(3,w,1), g(2,2,1)])).

any(_, any).
any(_, any, any).

:- begin_tests(print).

test(edge_clues, [forall(member(Clues-Expected,
        [ [x_sum(3,n,1), x_sum(10,w,2)]-['3', '10'], [sum(7,n,1)]-['7'], [v(2,n,1), x_sum(3,w,2)]-['2', '3', 'X-sum'],
          [v_in([1,3],n,1), v_in([2],n,2), v_in([4,2],n,3)]-['2', '1', '3'], [v_in([1,3],n,1), v_in([1,4],n,2)]-['1/3', '1/4'],
          [v(2,w,1), v_in([1,3],n,1)]-['2', '2', 'off by 1']
        ])), Labels == Expected]) :-
    texts(ss(2, Clues), Labels, _).
test(the_rules_name_what_is_drawn, forall(member(Clues-Said-Unsaid,
        [ [v_in([1,3],n,1)]-'A number outside the grid is one more or one less'-'v_in', [x_sum(3,n,1)]-'A number outside the grid adds'-marked,
          [v(2,n,2), sum(7,n,1)]-'A circled number'-marked, [increasing([1-1,1-2])]-'A sign'-thermometer,
          [increasing([1-1,2-2])]-thermometer-'A sign', [total(5,[1-1,1-2])]-' V '-' X ', [in([1,3],1,1), arrow([2-1,2-2])]-disc-circle,
          [product(4,n,1)]-'hide lower'-marked, [inside([1-1,1-2,1-3,1-4])]-'hide lower'-square, [any([v_in([2],n,1), g(1,1,1)])]-'hide lower'-outside
        ]))) :-
    texts(ss(2, Clues), _, Notes),
    assertion(has(Notes, Said)),
    assertion(\+ has(Notes, Unsaid)).
test(all_are_drawn, forall(member(Clues,
        [ [renban([1-1,1-2,1-3]), renban([1-2,2-2,3-2])], [renban([1-1,1-2]), whisper(2,[1-1,1-2]), palindrome([1-1,1-2,2-3])],
          [increasing([1-1,2-2,3-3]), increasing([1-3,2-2,3-1])], [arrow([1-1,1-2,1-3]), arrow([2-2,1-2,1-3]), between([1-1,2-1,3-1])],
          [whisper(2,[1-1,1-2]), cage(3,[1-1,2-1])], [v(2,n,2), total(3,[1-1]), total(5,[1-3,2-4])], [arrow([1-1,1-2,1-3]), in([1,3],1,1)]
        ]))) :-
    texts(ss(2, Clues), _, Notes),
    assertion(\+ ( between(1, 4, Row), format(atom(Name), 'r~dc', [Row]), has(Notes, Name) )).
test(lines_that_share_cells_lie_apart, true(First \== Second)) :-
    svg(ss(2, [renban([1-1,1-2]), whisper(2,[1-1,1-2])]), Parts),
    findall(Data, xpath(Parts, //path(@'stroke-width' = '7', @d), Data), [First, Second]).
test(a_diagonal_clue_stands_outside_beside_a_count, true(( Y < 40, \+ has(Notes, line) ))) :-
    Puzzle = ss(2, [v(2,n,2), total(5,[1-3,2-4])]),
    svg(Puzzle, Parts),
    once(( member(element(text, Attributes, ['5']), Parts), memberchk(y = At, Attributes), atom_number(At, Y) )),
    texts(Puzzle, _, Notes).
% A height at x = 100 reaches to about x = 107.
test(an_arrowhead_lies_beyond_the_height, Head == 'M110 66L116 60L110 54') :-
    svg(ss(2, [arrow([1-1,1-2])]), Parts),
    findall(Data, xpath(Parts, //path(@'stroke-width' = '3', @stroke = '#bdbdbd', @d), Data), [_, Head]).
test(an_own_rule_chooses_its_look, forall(member(Look-Form-Clue-Said,
        [ cage-cells-mine(7,[1-1,1-2])-'A dashed cage: Mine.', shade-line-mine([1-1,1-2])-'A shaded region', thermometer-line-mine([1-1,2-2])-'A thermometer',
          line(red)-line-mine([1-1,2-2])-'Each red line', arrow(brown)-cells-mine(a,[1-1,2-2])-'Each brown arrow', dots(black)-line-mine([1-1,1-2])-'A black dot',
          diagonal-cells-mine(2,[1-3,2-4])-'slanting arrow', circled-edge-mine(2,n,1)-'A circled number', cage-line-mine([1-1,2-2])-'Each teal arrow',
          dots(white)-line-mine([1-1,1-2,1-3])-'Each teal arrow'
        ]))) :-
    ( Form == line -> End = nonvar ; End = any ),
    Definition =.. [Form, any, any, End],
    skysudoku_rule(mine, Definition, [drawn(Look), words("Mine")]),
    texts(ss(2, [Clue]), _, Notes),
    assertion(has(Notes, Said)),
    with_output_to(string(_), skysudoku_print(ss(2, [Clue]))).
test(no_two_rules_share_a_look, true(( has(Notes, 'A purple line holds'), has(Notes, 'Each teal arrow: One.'), has(Notes, 'Each red arrow: Two.') ))) :-
    skysudoku_rule(one, line(any, any, nonvar), [drawn(arrow(purple)), words("One")]),
    skysudoku_rule(two, line(any, any, nonvar), [words("Two")]),
    texts(ss(2, [one([1-1,1-2]), renban([2-1,2-2]), two([3-1,3-2])]), _, Notes).
test(an_own_rule_says_that_its_heights_differ, true(has(Notes, 'Each red line, whose heights all differ: Mine.'))) :-
    skysudoku_rule(mine, line(any, any, nonvar), [distinct, drawn(line(red)), words("Mine")]),
    texts(ss(2, [mine([1-1,2-2,3-3])]), _, Notes).
test(a_park_counts_as_0, true(has(Notes, 'A park counts as the height 0'))) :-
    texts(ss(parks(4,1), [difference(1,[1-1,1-2])]), _, Notes).
test(a_bad_look, [forall(member(Form-Look, [line-circled, line-line(pink), line-arrow(grey), line-line(blue), line-pill, edge-cage])), throws(error(domain_error(skysudoku_rule_option, _), _))]) :-
    Definition =.. [Form, any, any, any],
    skysudoku_rule(mine, Definition, [drawn(Look)]).

:- end_tests(print).

:- begin_tests(round).

test(own_rule_texts_keep_what_is_not_drawn, Texts == ['All <b>', 'r1c1 < r3c3.', 'This one']) :-
    small(ss(Shape, Clues)),
    booklet([ss(Shape, [increasing([1-1,3-3])|Clues]), ss(Shape, Clues)-[rules('This one')]], [rules("All <b>")], Page),
    all_texts(Page, p, Texts).
test(an_example_is_solved_and_has_no_number, Captions-Counts == ['Example. Small', '1.', '1.']-[10, 2, 10]) :-
    small(Puzzle),
    booklet([Puzzle-[title('Small')], Puzzle], [examples([1]), levels(false)], Page),
    all_texts(Page, figcaption, Captions),
    findall(Count, ( xpath(Page, //svg, Svg), aggregate_all(count, xpath(Svg, //text, _), Count) ), Counts).
test(an_answer_key, Key-Letters == 'A: 2 3 1. B: 3 1 2.'-['A', 'B', 'A', 'B']) :-
    small(Puzzle),
    booklet([Puzzle], [answer_key([row(2), column(3)])], Page),
    all_texts(Page, p, [_, Key]),
    findall(Letter, xpath(Page, //text(@fill = white, text), Letter), Letters).
test(bad_options, [forall(member(Option-Formal,
        [ answer_key([row(4)])-domain_error(skysudoku_line, row(4)), answer_key([box(1)])-domain_error(skysudoku_line, _), answer_key([_])-instantiation_error,
          answer_key(row(1))-type_error(list, _), examples([2])-domain_error(_, 2), examples(a)-type_error(list, a), levels(no)-domain_error(_, no)
        ])), throws(error(Formal, context(skysudoku_booklet/3, _)))]) :-
    small(Puzzle),
    booklet([Puzzle], [Option], _).
test(credits_are_read, [forall(member(More-Expected,
        [ '"title":"T","author":"A"'-[title("T"), author("A")], '"cage":[{"value":"author: A: B"}]'-[author("A: B")], '"title":"Skyscrapers"'-[]
        ])), Details == Expected]) :-
    format(string(Json), '{"size":1,"grid":[[{}]],~w}', [More]),
    once(skysudoku_read(text(Json), _, [details(Details)])).
test(credits_are_written, Details == [title("T"), author("A")]) :-
    small(Puzzle),
    written(Puzzle, [format(fpuzzles), title('T'), author('A')], Link),
    once(skysudoku_read(text(Link), _, [details(Details)])).

:- end_tests(round).

:- begin_tests(sudokupad).

test(it_has_the_puzzle, Found == ["T \"<", "A", "123231312", "2", [-0.5], []]) :-
    small(Puzzle),
    link(Puzzle, [title("T \"<"), author('A')], Link),
    _{cells: [_, [Given|_], _], metadata: About, overlays: [Count], regions: Regions} :< Link,
    _{title: Title, author: Author, solution: Solution, rules: Rules} :< About,
    assertion(has(Rules, 'how many buildings are seen')),
    _{center: [_|Column], text: "3"} :< Count,
    get_dict(value, Given, Value),
    Found = [Title, Author, Solution, Value, Column, Regions].
test(regions_and_letters, true(( length(Regions, 12), has(Rules, 'A for 10'), has(Solution, 'C'), string_length(Solution, 144) ))) :-
    skysudoku_generate(box(3,4), Puzzle, [seed(1), difficulty(easy)]),
    link(Puzzle, [], Link),
    _{regions: Regions, metadata: About} :< Link,
    _{rules: Rules, solution: Solution} :< About,
    assertion(( Regions = [First|_], length(First, 12), last(First, [2, 3]) )).
test(a_draft_has_no_solution_and_says_what_is_not_drawn, true(( \+ get_dict(solution, About, _), has(Rules, 'r1c1 < r3c3'), has(Rules, '2 parks') ))) :-
    link(ss(parks(4,2), [increasing([1-1,3-3])]), [], Link),
    _{metadata: About, settings: _{conflictchecker: 0}} :< Link,
    get_dict(rules, About, Rules).
test(a_cage, Cells-Value == [[0,0],[0,1]]-"3") :-
    link(ss(2, [cage(3,[1-1,1-2])]), [], Link),
    _{cages: [_{cells: Cells, value: Value}]} :< Link.
test(it_has_each_stroke_of_the_picture, Ours == Theirs) :-
    Puzzle = ss(2, [arrow([2-1,2-2,2-3]), ratio(3,[4-1,4-2]), sum(7,n,1), v(2,w,4), in([1,3],3,3)]),
    texts(Puzzle, Labels, _),
    svg(Puzzle, Parts),
    aggregate_all(count, xpath(Parts, //circle, _), Circles),
    length(Labels, Texts),
    Ours is Circles + Texts,
    link(Puzzle, [], Link),
    aggregate_all(count, ( member(Key, [underlays, overlays]), get_dict(Key, Link, Objects), member(_, Objects) ), Theirs).

:- end_tests(sudokupad).

:- begin_tests(page).

test(the_extension_selects_it, true(has(Text, '<script type="module">'))) :-
    small(Puzzle),
    with_scratch_folder(Folder, ( directory_file_path(Folder, 'a.html', File), skysudoku_write(file(File), Puzzle), read_file_to_string(File, Text, []) )).
test(it_needs_one_solution, [forall(member(Clues, [[], [g(1,1,1), g(1,1,2)]])), throws(error(domain_error(skysudoku_unique_puzzle, _), _))]) :-
    written(ss(2, Clues), [format(html)], _).
test(a_full_grid_needs_no_step, Steps == []) :-
    game(ss(1, [g(1,1,1)]), Data),
    get_dict(steps, Data, Steps).
% A minimal 9x9 needs a search.
test(the_hints_of_the_hardest_are_short_and_true, true(Searches > 0)) :-
    once(corpus_puzzle('9-minimal', _, Puzzle, _)),
    game(Puzzle, Data),
    _{steps: Steps, solution: Solution} :< Data,
    forall(( member(Step, Steps), _{sentence: Sentence, effects: Effects} :< Step, member(Effect, Effects) ),
           ( _{place: Place, height: Height, isPlaced: IsPlaced} :< Effect,
             term_to_atom(Place, Key),
             assertion(( get_dict(Key, Solution, Height) -> IsPlaced == true ; IsPlaced == false )),
             assertion(( string_length(Sentence, Length), Length < 1200 ))
           )),
    aggregate_all(count, ( member(Step, Steps), get_dict(sentence, Step, Sentence), has(Sentence, 'a search shows') ), Searches).

:- end_tests(page).
