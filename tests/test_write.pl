:- module(test_write, []).
:- use_module(library(plunit)).
:- use_module(library(http/json), [atom_json_dict/3]).
:- use_module(library(sgml)).
:- use_module(library(skysudoku)).
:- use_module(support/process).
:- use_module(support/puzzles).

/** <module> Writing, reading back, and pictures
*/

written(Puzzle, Options, Text) :-
    with_output_to(string(Text), skysudoku_write(current_output, Puzzle, Options)).

read_back(Format, Text, Puzzles) :-
    ( memberchk(Format, [clockwise, nswe]) -> Options = [format(Format)] ; Options = [] ),
    findall(ss(Shape, Sorted), ( skysudoku_read(text(Text), ss(Shape, Clues), Options), sort(Clues, Sorted) ), Puzzles).

holds(prolog, _).
holds(grid, _).
holds(fpuzzles, _).
holds(line, ss(K, Clues)) :- integer(K), between(2, 5, K), \+ memberchk(v(_,_,_), Clues).
holds(iss, ss(Shape, _)) :- shape_side(Shape, Side), Side =< 16, \+ memberchk(Shape, [box(3,2), box(2,6)]).
holds(towers, ss(Shape, _)) :- memberchk(Shape, [1, latin(_)]).
holds(puzzlink, Puzzle) :- holds(towers, Puzzle).
holds(nswe, Puzzle) :- holds(towers, Puzzle).
holds(clockwise, ss(Shape, Clues)) :- holds(towers, ss(Shape, Clues)), \+ memberchk(g(_,_,_), Clues).

format_name(Format) :-
    member(Format, [prolog, grid, fpuzzles, line, iss, towers, puzzlink, nswe, clockwise]).

% A puzzle, then only its givens, only its edge clues, and no clue.
variant(Shape, ss(Shape, Sorted)) :-
    random_puzzle(Shape, ss(_, All)),
    partition(subsumes_term(g(_,_,_)), All, Givens, Views),
    member(Clues, [All, Givens, Views, []]),
    sort(Clues, Sorted).

round_trip(Format, Puzzle) :-
    (   holds(Format, Puzzle)
    ->  written(Puzzle, [format(Format)], Text),
        string_concat(Text, Text, Twice),
        read_back(Format, Twice, [Puzzle, Puzzle])
    ;   catch(( written(Puzzle, [format(Format)], _), fail ), error(representation_error(Format), _), true)
    ).

mutated(Text, Mutant) :-
    string_length(Text, Length),
    random_between(0, Length, Start),
    random_member(Cut, [0, 1, 1, 2, 20]),
    End is min(Length, Start + Cut),
    sub_string(Text, 0, Start, _, Before),
    sub_string(Text, End, _, 0, After),
    random_member(New, ["", "", "0", "7", "99", "-", ".", ",", "\n", "\t", " ", "|", "+", "/", "~", "%", "\"", "'", "[", "}",
                        "_", "z", "R", ":", "\u20ac", "%ff", "1e999", "\\"]),
    atomic_list_concat([Before, New, After], Mutant).

is_clear(error(syntax_error(_), stream(_, Line, _, _))) :- integer(Line).
is_clear(error(domain_error(skysudoku_rule, _), context(skysudoku_read/3, _))).
is_clear(error(representation_error(_), context(skysudoku_read/3, _))).

survives(Format, Text) :-
    catch(( read_back(Format, Text, [First|Others]), forall(member(Puzzle, [First|Others]), ignore(skysudoku_split(Puzzle, 1, _))) ),
          Error,
          is_clear(Error)).

% One character is changed, lost or added. Making a comment of a line is no damage.
damaged(Text, Damaged) :-
    string_length(Text, Length),
    Last is Length - 1,
    random_between(0, Last, Start),
    random_member(Cut-New, [1-"", 1-"1", 1-"2", 1-"o", 1-"x", 1-"?", 1-".", 1-" ", 1-"\n", 0-"3", 0-"a", 0-"-", 0-" ", 0-"\n"]),
    End is Start + Cut,
    sub_string(Text, 0, Start, _, Before),
    sub_string(Text, End, _, 0, After),
    atomic_list_concat([Before, New, After], Damaged).

% The same puzzles but for one clue, which may have moved, or else a clear error.
withstands(Format, Text, Puzzles) :-
    catch(read_back(Format, Text, Found), Error, true),
    (   nonvar(Error)
    ->  is_clear(Error)
    ;   maplist([ss(Shape, Old), ss(Shape, New), Lost-Gained]>>( ord_subtract(Old, New, Lost), ord_subtract(New, Old, Gained) ),
                Puzzles, Found, Changes),
        exclude(==([]-[]), Changes, Changed),
        ( Changed = [Lost-Gained] -> \+ Lost = [_, _|_], \+ Gained = [_, _|_] ; Changed == [] )
    ).

object(Puzzle, Options, Object) :-
    written(Puzzle, [format(fpuzzles)|Options], Link),
    split_string(Link, "=", "\n", [_, Start|Padding]),
    atomic_list_concat([Start|Padding], =, Payload),
    skysudoku_engine:unpack_text(Payload, 100000, text(Json)),
    atom_json_dict(Json, Object, []).

printed(Encoding, Puzzle, Options, Text) :-
    with_scratch_folder(Folder,
                        ( directory_file_path(Folder, picture, File),
                          current_output(Old),
                          setup_call_cleanup(( open(File, write, Out, [encoding(Encoding)]), set_output(Out) ),
                                             skysudoku_print(Puzzle, Options),
                                             ( set_output(Old), close(Out) )),
                          read_file_to_string(File, Text, [encoding(utf8)])
                        )).

:- begin_tests(write).

test(round_trip, forall(member(Shape, [1, latin(2), latin(3), 2, latin(4), latin(6), box(2,3), box(3,2), latin(7), 3,
                                       box(2,6), box(3,4), 4, latin(17)]))) :-
    seeded(3, forall(( variant(Shape, Puzzle), format_name(Format) ), assertion(round_trip(Format, Puzzle)))).
test(round_trip_of_a_full_grid, forall(member(Shape, [5, 8, latin(64)]))) :-
    once(skysudoku(ss(Shape, []), Rows)),
    findall(g(H, R, C), ( nth1(R, Rows, Row), nth1(C, Row, H) ), Givens),
    sort(Givens, Clues),
    forall(format_name(Format), assertion(round_trip(Format, ss(Shape, Clues)))).
test(mutations, forall(format_name(Format))) :-
    seeded(12, ( random_member(Shapes, [[2, latin(4)], [3, latin(5)]]),
                 once(( member(Shape, Shapes), variant(Shape, Puzzle), holds(Format, Puzzle) )),
                 written(Puzzle, [format(Format)], Text),
                 forall(( between(1, 40, _), mutated(Text, Mutant) ), assertion(survives(Format, Mutant)))
               )).
test(mutations_of_json_and_fields, forall(member(Text, [
         "{\"size\":2,\"grid\":[[{\"value\":2,\"given\":true},{\"region\":0}],[{},{}]],\"skyscraper\":[{\"cell\":\"R3C2\",\"value\":\"2\"}]}",
         "Title\n,,,,3,\n3,,,,,\n,,,2,,2\n2,,,,,\n,,,,,\n,,1,,,\n", "https://host/?q=.~R1C2_3", "https://host/towers.html#2:1///////"]))) :-
    seeded(400, ( mutated(Text, Once), mutated(Once, Twice), assertion(survives(any, Twice)) )).
test(damage, forall(member(Format-Shape, [line-2, line-3, grid-2, grid-3, grid-latin(5), towers-latin(5), puzzlink-latin(5),
                                          nswe-latin(4), clockwise-latin(4)]))) :-
    seeded(3, ( findall(Puzzle, ( between(1, 3, _), once(( variant(Shape, Puzzle), holds(Format, Puzzle) )) ), Puzzles),
                maplist({Format}/[Each, Own]>>written(Each, [format(Format)], Own), Puzzles, Texts),
                atomic_list_concat(Texts, Text),
                forall(( between(1, 100, _), damaged(Text, Damaged) ), assertion(withstands(Format, Damaged, Puzzles)))
              )).
test(damage_to_other_files, forall(member(File, [ 'hodoku-frame.txt', 'numbered-titles.txt', 'rule-between.txt', 'puzzlekit.txt',
                                                  'nested-list.json', 'pencilmarks.txt', 'pzprv3.txt', 'solo-id.txt', 'ss-x.ss',
                                                  'towers-task.txt', 'columns-swapped.csv', 'sdk-state.sdk', 'sudokuwiki.txt'
                                                ]))) :-
    atom_concat('tests/inputs/', File, Relative),
    project_file(Relative, Path),
    read_file_to_string(Path, Text, []),
    read_back(any, Text, Puzzles),
    seeded(150, ( damaged(Text, Damaged), assertion(withstands(any, Damaged, Puzzles)) )).
test(a_link_shows_its_clues, Cells-Values == [["R0C1"], ["R0C1"]]-["\u25af", "2"]) :-
    object(ss(latin(2), [v(2,n,1)]), [title('Mine')], Object),
    assertion(( Object.title == "Mine", sub_string(Object.ruleset, _, _, _, "how many buildings are seen"), \+ get_dict(solution, Object, _) )),
    maplist(get_dict(cells), Object.text, Cells),
    maplist(get_dict(value), Object.text, Values).
test(a_link_shows_what_no_program_draws, [forall(member(Clue-Cells-Value,
        [ whisper(3,[1-1,1-2,2-3])-["R1C1", "R1C2"]-"3", whisper(5,[1-1,1-2])-["R1C1", "R1C2"]-"5", in([2,3,7],4,5)-["R4C5"]-"237"
        ])), Found == [ss(3, [Clue])]]) :-
    object(ss(3, [Clue]), [], Object),
    assertion(( get_dict(text, Object, [Label]), get_dict(cells, Label, Cells), get_dict(value, Label, Value) )),
    assertion(\+ ( member(Key, [text, line]), get_dict(Key, Object, [Drawing]), get_dict(fromConstraint, Drawing, _) )),
    written(ss(3, [Clue]), [format(fpuzzles)], Link),
    read_back(fpuzzles, Link, Found).
test(the_rules_of_a_link_say_what_is_not_plain, forall(member(Puzzle-Part,
        [ ss(2, [sandwich(2,w,1)])-"A plain number outside the grid adds up the heights between", ss(2, [x_sum(3,w,1)])-"A circled number",
          ss(2, [v(2,w,1), sandwich(2,w,1)])-"From the west, row 1 shows 2", ss(2, [increasing([1-1,3-3])])-"r1c1 < r3c3",
          ss(2, [increasing([1-1,1-2]), increasing([1-2,1-3])])-"r1c1 < r1c2. r1c2 < r1c3", ss(2, [cage(5,[1-1,3-3])])-"r1c1 + r3c3 = 5",
          ss(2, [cage(5,[1-1,1-2]), cage(6,[1-2,1-3])])-"r1c2 + r1c3 = 6", ss(2, [renban([1-1,1-2]), renban([1-2,1-3])])-"r1c2, r1c3 are",
          ss(2, [different([1-1,1-3,3-1,3-4])])-"r1c1, r1c3, r3c1, r3c4 differ", ss(2, [total(5,[1-1,1-2]), ratio(4,[1-1,1-2])])-"r1c1 + r1c2 = 5",
          ss(regions([[1,2,1],[2,1,2],[3,3,3]]), [])-"One box is r1c1 r1c3 r2c2"
        ]))) :-
    object(Puzzle, [], Object),
    get_dict(ruleset, Object, Rules),
    assertion(sub_string(Rules, _, _, _, Part)).
test(a_plain_drawing_needs_no_words, fail) :-
    object(ss(2, [v(2,w,1), increasing([1-1,1-2]), cage(5,[1-1,2-1]), renban([1-1,2-2]), in([1,3],4,4)]), [], Object),
    get_dict(ruleset, Object, Rules),
    sub_string(Rules, _, _, _, "r1c1").
test(the_answer_is_not_shown, Heights-Found == [1,2,2,1]-[Puzzle]) :-
    Puzzle = ss(latin(2), [v(2,n,1)]),
    object(Puzzle, [answer([[1,2],[2,1]])], Object),
    get_dict(solution, Object, Heights),
    written(Puzzle, [format(fpuzzles), answer([[1,2],[2,1]])], Link),
    read_back(fpuzzles, Link, Found).
test(address, [forall(member(Format-Start, [iss-"https://sigh.github.io/", towers-"https://www.chiark.", puzzlink-"https://puzz.link/"])),
               Found == [Puzzle]]) :-
    Puzzle = ss(latin(3), [g(1,1,2), v(2,n,1)]),
    written(Puzzle, [format(Format), address(true)], Link),
    assertion(string_concat(Start, _, Link)),
    read_back(Format, Link, Found).
test(refused_option, [forall(member(Side-Options-Formal,
                                    [ 2-[format(towers), address(true)]-representation_error(towers),
                                      10-[format(towers), address(true)]-representation_error(towers),
                                      3-[format(grid), address(true)]-representation_error(grid),
                                      1-[format(iss), answer([[1]])]-representation_error(iss),
                                      2-[format(fpuzzles), answer([[1,1],[1,1]])]-domain_error(skysudoku_solution, _)
                                    ])),
                      throws(error(Formal, context(skysudoku_write/3, _)))]) :-
    written(ss(latin(Side), []), Options, _).
test(two_clues_in_one_place, [forall(member(Clues, [[g(1,1,1), g(2,1,1)], [v(1,n,1), v(2,n,1)]])),
                              throws(error(representation_error(towers), context(skysudoku_write/3, _)))]) :-
    written(ss(latin(3), Clues), [format(towers)], _).
test(the_extension_decides, forall(member(Name-Options-Start, ['e.svg'-[]-"<svg", 'e.ISS'-[]-".Shape", 'e.txt'-[]-"ss(", e-[]-"ss(",
                                                               'e.svg'-[format(prolog)]-"ss("]))) :-
    with_scratch_folder(Folder,
                        ( directory_file_path(Folder, Name, File),
                          skysudoku_write(file(File), ss(2, []), Options),
                          read_file_to_string(File, Text, [])
                        )),
    string_concat(Start, _, Text).
test(solution_becomes_givens, Text == "2:1///////,2_1_1_2\n") :-
    written(ss(latin(2), [v(1,n,1)]), [format(towers), solution([[2,1],[1,2]])], Text).

:- end_tests(write).

:- begin_tests(pictures).

test(ascii, Text == "        2\n  +-----+-----+\n3 | 1 . | . . |\n  | . . | . . |\n  +-----+-----+\n\c
                     \x20\ | . . | . . |\n  | . . | . . | 4\n  +-----+-----+\n") :-
    printed(ascii, ss(2, [g(1,1,1), v(3,w,1), v(4,e,4), v(2,n,3)]), [], Drawn),
    string_concat("  ", Text, Drawn).
test(unicode_reads_back, Found == [ss(box(2,3), [g(1,1,1)])]) :-
    printed(utf8, ss(box(2,3), [g(1,1,1)]), [], Text),
    assertion(sub_string(Text, 0, _, _, "\u250c\u2500")),
    read_back(grid, Text, Found).
test(aligned_at_side_64, Widths = [_]) :-
    once(skysudoku(ss(8, []), Rows)),
    printed(utf8, ss(8, []), [solution(Rows)], Text),
    split_string(Text, "\n", "\n", Lines),
    setof(Width, Line^( member(Line, Lines), string_length(Line, Width) ), Widths).
test(givens_in_colour, true(( sub_string(Output, _, _, _, "m2\e[0m 1 "), \+ sub_string(Output, _, _, _, "m1") ))) :-
    prolog_output(['prolog/skysudoku.pl'],
                  "set_stream(user_output, tty(true)), set_prolog_flag(color_term, true),
                   skysudoku_print(ss(latin(2), [g(2,1,1)]), [solution([[2,1],[1,2]])])",
                  exit(0), Output).
test(svg_title_stays_text, Texts == ['</text><script>&"\u00e4 ', '2', '1', '1', '1', '2']) :-
    written(ss(latin(2), [g(2,1,1), v(1,n,1)]), [format(svg), solution([[2,1],[1,2]]), title("</text><script>&\"\u00e4\a")], Svg),
    load_xml(string(Svg), [element(svg, _, Parts)], [space(preserve)]),
    findall(Text, member(element(text, _, [Text]), Parts), Texts).
test(booklet_title_stays_text, true(sub_string(Page, _, _, _, "<title>a [2J b&lt;  </title>"))) :-
    with_output_to(string(Page), skysudoku_booklet(current_output, [ss(1, [])], [title("a\e[2J\0\b<\x85\\x7f\")])).

:- end_tests(pictures).
