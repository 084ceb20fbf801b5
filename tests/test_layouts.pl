:- module(test_layouts, []).
:- use_module(library(plunit)).
:- use_module(library(skysudoku)).
:- use_module(support/puzzles).

/** <module> Layouts that leave something unsaid: the boxes, the blanks, or that they are lists of edge clues
*/

% Slashes stand for line ends.
puzzles(Short, Options, Puzzles) :-
    atomic_list_concat(Lines, /, Short),
    atomic_list_concat(Lines, '\n', Text),
    read_all(Text, Options, Puzzles).

read_all(Text, Options, Puzzles) :-
    findall(ss(Shape, Sorted), ( skysudoku_read(text(Text), ss(Shape, Clues), Options), sort(Clues, Sorted) ), Puzzles).

is_refused(Goal, Parts) :-
    catch(( Goal, fail ), error(syntax_error(Cause), _), true),
    forall(member(Part, Parts), assertion(sub_atom(Cause, _, _, _, Part))).

% The puzzle as the format grid writes it, less its frame.
undrawn(Puzzle, Text) :-
    with_output_to(string(Drawn), skysudoku_write(current_output, Puzzle, [format(grid)])),
    split_string(Drawn, "\n", "", Lines),
    findall(Bare, ( member(Line, Lines), \+ sub_string(Line, _, _, _, "+"),
                    split_string(Line, "|", "", Parts), atomic_list_concat(Parts, Bare) ), Kept),
    atomic_list_concat(Kept, '\n', Text).

rows_text(Rows, Text) :-
    findall(Line, ( member(Row, Rows), atomic_list_concat(Row, ' ', Line) ), Lines),
    atomic_list_concat(Lines, '\n', Text).

edge_rows(Clues, Side, Rows) :-
    findall(Row, ( member(Dir, [n, s, w, e]),
                   findall(Count, ( between(1, Side, Index), ( memberchk(v(Count, Dir, Index), Clues) -> true ; Count = 0 ) ), Row)
                 ), Rows).

% The dots of a printed puzzle stay, or become spaces.
printed(Puzzle, Blank, Text) :-
    with_output_to(string(Printed), skysudoku_print(Puzzle)),
    split_string(Printed, ".\u00b7", "", Parts),
    atomic_list_concat(Parts, Blank, Text).

edged(ss(2, [g(2,2,3), v(1,s,2), v(2,e,2), v(2,w,3), v(3,n,4), v(3,w,1)])).

layout("        3/3 . . . ./  . . 2 . 2/2 . . . ./  . . . ./    1", Puzzle) :- edged(Puzzle).
layout("        3/3 . . . ./  . . 2 . 2/2 . . . ./  . . . .//    1", Puzzle) :- edged(Puzzle).
layout("****3*/3????*/*??2?2/2????*/*????*/**1***", Puzzle) :- edged(Puzzle).
layout(". . . . 3 ./3 X X X X ./. X X 2 X 2/2 X X X X ./. X X X X ./. . 1 . . .", Puzzle) :- edged(Puzzle).
layout("X 1 X X/X X X X/4 X X X/X X X 3", ss(2, [g(1,1,2), g(3,4,4), g(4,3,1)])).
layout("x1xxxxxx4xxxxxx3", ss(2, [g(1,1,2), g(3,4,4), g(4,3,1)])).
layout("?1??????4??????3", ss(2, [g(1,1,2), g(3,4,4), g(4,3,1)])).
layout("+--+--+/| 1|  |/|  |  |/+--+--+/|4 |  |/|  | 3|/+--+--+", ss(2, [g(1,1,2), g(3,4,4), g(4,3,1)])).
layout("    4     4/  +---------+/  | . . . . |/  | . . . . |/  | . . . . |/  | . . . . |/  +---------+", ss(latin(4), [v(4,n,1), v(4,n,4)])).
layout("| ?- skysudoku(ss(2, [v(4,n,1),/    v(4,s,4)]), SS)./SS = [[1,3,2,4],[2,4,1,3],[3,1,4,2],[4,2,3,1]] ? ;/no", ss(2, [v(4,n,1), v(4,s,4)])).
layout("?- use_module(library(skysudoku))./true.//2 ?- skysudoku(ss(1,[]),Rows)./Rows = [[1]].", ss(1, [])).
layout("?- skysudoku(ss(1, []), SS), print(SS), nl, fail./[[1]]//no", ss(1, [])).
layout("?- skysudoku(ss(1, []), Rows)", ss(1, [])).
layout("?- solve(1,2,A, 2,B,C, D,E,F).", ss(latin(3), [g(1,1,1), g(2,1,2), g(2,2,1)])).
layout("?- use_module(library(clpfd))./main :- foo./puzzle(ss(1, []))./marks([[1,_,_,_],[_,_,_,_],[_,_,_,_],[_,_,_,_]]).", ss(1, [])).
layout("problem(1, P) :-/    P = [[_,1,_,_],[_,_,_,_],[4,_,_,_],[_,_,_,3]].", ss(2, [g(1,1,2), g(3,4,4), g(4,3,1)])).
layout("p(a, [[0,1,0,0],[0,0,0,0],[4,0,0,0],[0,0,0,3]], [[2,1,3,4],[3,4,2,1],[4,3,1,2],[1,2,4,3]]).", ss(2, [g(1,1,2), g(3,4,4), g(4,3,1)])).
layout("1 . . 4/3 . . 2//. 1 . ./. . 2 .", ss(2, [g(1,1,1), g(1,3,2), g(2,2,4), g(2,4,3), g(3,2,1), g(4,1,4)])).
layout(Short, ss(latin(4), [v(1,e,1), v(1,n,4), v(1,s,1), v(1,w,4), v(2,e,2), v(2,e,3), v(2,e,4), v(2,n,3), v(2,s,3), v(2,s,4),
                            v(2,w,3), v(3,n,2), v(3,w,2), v(4,n,1), v(4,w,1)])) :-
    member(Blank, ['.', -]),
    format(string(Short), "    4 3 2 1/  +---------+/4 | . . . . | 1/3 | . . . . | 2/2 | . . . . | 2/1 | . . . . | 2/  +---------+/    1 ~w 2 2", [Blank]).
layout("* * * Puzzle 1 * * */x1xxxxxx4xxxxxx3", ss(2, [g(1,1,2), g(3,4,4), g(4,3,1)])).
layout("?- skysudoku_generate(2, P, [])./P = ss(2, [v(4, w, 1)]).", ss(2, [v(4,w,1)])).
layout("?- time(skysudoku(ss(2,[v(4,w,1)]), S))./% 1,234 inferences/S = [[1,2,3,4],[3,4,1,2],[2,1,4,3],[4,3,2,1]].", ss(2, [v(4,w,1)])).
layout("?- skysudoku(ss(2,[v(4,w,1)]), S).//S = [[1,2,3,4],[3,4,1,2],/ [2,1,4,3],[4,3,2,1]].", ss(2, [v(4,w,1)])).
layout("offsets([[0,1,0],[1,0,1],[0,1,0]])./puzzle(ss(2, [])).", ss(2, [])).

refused("4/1 . . ./. . 2 ./. 3 . ./. . . 4", []).
refused("1 . . ./. . 2 . 1/. 3 . ./. . . 4", []).
refused("2 3 1 4 2 2/3 2 2 1 3 3/2 1 3 2 2 4/2 4 1 2 3 3", [nswe]).
refused("  1 2 3 4/1 1 . . ./2 . . 2 ./3 . 3 . ./4 . . . 4", ['rows and columns']).
refused("p([[1,_,_,_],[_,_,2,_],[_,3,_,_],[_,_,_,4]], [[1,1,2,2],[1,3,2,2],[1,3,3,4],[3,4,4,4]]).", ['may be clues']).
refused("rows([[1,_,_,_],[_,_,2,_],[_,3,_,_],[_,_,_,4]])./top([1,2,2,3]).", ['may hold clues']).
refused("?- skysudoku(ss(2,[v(4,w,1)]), [[_,_,_,_],[3,_,_,_],[_,_,_,_],[_,_,_,_]]).", ['hold givens']).
refused("1 x 2 3/x 1 3 2/2 3 x 1/3 2 1 x", ['"x"']).
refused("+-----+-----+/| 1   |     |/|  2  |     |/+-----+-----+/|     |   3 |/|     |     |/+-----+-----+", []).
refused("+-----+/| . . |/| . . |/+-----+/  2/+-----+/| . . |/| . . |/+-----+", ['above or below']).
refused("p([[_,1,_,_],[_,_,_,_],[4,_,_,_],[_,_,_,3]], [2,0,0,0]).", ['may be clues']).
refused("p([[A,1,_,_],[_,_,A,_],[4,_,_,_],[_,_,_,3]]).", ['variable comes twice']).
refused("p([[_,1,_,_],[_,_,_],[4,_,_,_],[_,_,_,3]]).", ['3 cells']).
refused("(2, 2, 1, 3, 2, 2, 3, 1, 1, 2, 2, 3, 3, 2, 1, 3)", [nswe]).
refused("2321331212232123", [nswe]).
refused("[[2,3,2,1],[3,3,1,2],[1,2,2,3],[2,1,2,3]]", [nswe]).
refused("2x2k:p,_b_____e_a_a_a_,7_8c5_4_6d10a1a", ['one total']).
refused("5j:y,adbc_adca___baaa", [walls]).
refused("4j:p,yxa", [walls]).

link_message(Link, Cause) :-
    catch(read_all(Link, [], _), error(syntax_error(Cause), _), true).

:- begin_tests(layouts).

test(layout, [forall(layout(Short, Puzzle)), Found == [Puzzle]]) :-
    puzzles(Short, [], Found).
test(refused, forall(refused(Short, Parts))) :-
    is_refused(puzzles(Short, [], _), Parts).
test(a_printed_puzzle_reads_back, forall(member(Shape, [latin(4), 2, latin(5), box(2,3), 3, box(3,4)]))) :-
    seeded(8, ( random_puzzle(Shape, ss(_, All)),
                random_subseq([n, e, s, w], Dirs, _),
                findall(Clue, ( member(Clue, All), ( Clue = v(_, Dir, _) -> memberchk(Dir, Dirs) ; true ) ), Some),
                sort([g(1, 1, 1)|Some], Sorted),
                exclude([g(Height, 1, 1)]>>(Height > 1), Sorted, Clues),
                forall(member(Blank, ['.', ' ']),
                       ( printed(ss(Shape, Clues), Blank, Text),
                         atomic_list_concat([Text, Text], '\n', Twice),
                         assertion(read_all(Twice, [], [ss(Shape, Clues), ss(Shape, Clues)]))
                       ))
              )).
test(rows_on_one_line, [forall(member(Length-Separator, [9-' ', 9-(/), 9-',', 9-' | ', 3-' ', 1-',', 1-' '])), Found == [Puzzle]]) :-
    skysudoku_generate(3, Puzzle, [views(none), seed(1)]),
    with_output_to(string(Line), skysudoku_write(current_output, Puzzle, [format(line)])),
    findall(Run, ( between(0, 80, Start), Start mod Length =:= 0, sub_string(Line, Start, Length, _, Run) ), Runs),
    atomic_list_concat(Runs, Separator, Text),
    read_all(Text, [], Found).
test(a_long_link_is_no_key, forall(member(Start, ["sclN4I", "ctc", "?puzzleid=scl", "scf", ""]))) :-
    format(string(Link), 'https://sudokupad.app/~w~*c', [Start, 120, 0'A]),
    link_message(Link, Cause),
    assertion(sub_atom(Cause, _, _, _, 'own format')).
test(a_short_link_is_a_key, true(sub_atom(Cause, _, _, _, server))) :-
    link_message("https://sudokupad.app/someone/scaffold?setting-nogrid=1", Cause).

:- end_tests(layouts).

:- begin_tests(guesses).

test(guessed_boxes_never_leave_no_solution, [forall(member(Side-K, [4-2, 9-3])), true(Refused >= 5)]) :-
    aggregate_all(count,
                  ( between(1, 10, Seed),
                    skysudoku_generate(latin(Side), ss(_, Clues), [seed(Seed)]),
                    undrawn(ss(latin(Side), Clues), Text),
                    assertion(read_all(Text, [shape(latin(Side))], [ss(latin(Side), Clues)])),
                    assertion(read_all(Text, [shape(K)], [ss(K, Clues)])),
                    (   skysudoku(ss(K, Clues), _)
                    ->  assertion(read_all(Text, [], [ss(K, Clues)])),
                        fail
                    ;   format(atom(Plain), 'shape(latin(~d))', [Side]),
                        format(atom(Boxed), 'shape(~d)', [K]),
                        assertion(is_refused(read_all(Text, [], _), [Plain, Boxed]))
                    )
                  ),
                  Refused).
test(no_solution_either_way, Found == [ss(2, [v(4,n,1), v(4,s,1)])]) :-
    puzzles(". 4 . . . ./. . . . . ./. . . . . ./. . . . . ./. . . . . ./. 4 . . . .", [], Found).
test(a_format_that_has_boxes, [forall(member(Short, ["1....1..........", "[Puzzle]/1.../.1../..../...."])), Found == [ss(2, [g(1,1,1), g(1,2,2)])]]) :-
    puzzles(Short, [], Found).
test(edges_on_four_lines, forall(member(Side, [4, 5, 6, 8, 9]))) :-
    forall(between(1, 10, Seed),
           ( once(skysudoku(ss(latin(Side), []), Solution, [seed(Seed)])),
             skysudoku_views(Solution, Views),
             sort(Views, Clues),
             edge_rows(Clues, Side, Rows),
             rows_text(Rows, Text),
             forall(member(Options, [[], [shape(latin(Side))]]), assertion(is_refused(read_all(Text, Options, _), [nswe]))),
             assertion(read_all(Text, [format(nswe)], [ss(latin(Side), Clues)]))
           )).
test(a_list_on_each_line, forall(( member(Side, [3, 4, 5]), ( member(Count, [2, 4, 30]) ; Count is 4*Side ) ))) :-
    findall(List, ( between(1, Count, Seed), once(skysudoku(ss(latin(Side), []), Solution, [seed(Seed)])),
                    skysudoku_views(Solution, Views), edge_rows(Views, Side, Edges), append(Edges, List) ), Lists),
    rows_text(Lists, Text),
    is_refused(read_all(Text, [], _), [nswe]),
    read_all(Text, [format(nswe)], Puzzles),
    length(Puzzles, Count).
test(a_filled_grid_with_mistakes, forall(( member(K, [2, 3, 4]), member(Mistakes, [1, 2]) ))) :-
    Side is K*K,
    seeded(20, ( random_between(1, 1000, Seed),
                 once(skysudoku(ss(K, []), Solution, [seed(Seed)])),
                 findall(Row-Column, ( between(1, Mistakes, _), maplist(random_between(1, Side), [Row, Column]) ), Wrong),
                 findall(Cells, ( nth1(Row, Solution, Right),
                                  findall(Cell, ( nth1(Column, Right, Own), ( memberchk(Row-Column, Wrong) -> Cell is Own mod Side + 1 ; Cell = Own ) ), Cells)
                                ), Rows),
                 rows_text(Rows, Text),
                 read_all(Text, [], [ss(K, Clues)]),
                 forall(( nth1(Row, Rows, Cells), nth1(Column, Cells, Height) ), memberchk(g(Height, Row, Column), Clues))
               )).
test(the_format_settles_it, true(length(Clues, 16))) :-
    puzzles("2 3 2 1/3 3 1 2/1 2 2 3/2 1 2 3", [format(grid)], [ss(2, Clues)]).

:- end_tests(guesses).
