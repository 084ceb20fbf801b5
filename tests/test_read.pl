:- module(test_read, []).
:- use_module(library(plunit)).
:- if(exists_source(library(unix))).
:- use_module(library(unix), [pipe/2]).
:- endif.
:- use_module(library(skysudoku)).
:- use_module(support/process).
:- use_module(support/puzzles).

/** <module> skysudoku_read/2,3 on texts as people have them
*/

puzzles(Text, Options, Puzzles) :-
    findall(Puzzle, skysudoku_read(text(Text), Puzzle, Options), Puzzles).

% Slashes stand for line ends.
lines(Short, Text) :-
    atomic_list_concat(Lines, /, Short),
    atomic_list_concat(Lines, '\n', Text).

edged(ss(2, [g(2,2,3), v(1,s,2), v(2,e,2), v(2,w,3), v(3,n,4), v(3,w,1)])).
plain(ss(2, [g(1,1,2), g(3,4,4), g(4,3,1)])).

edged_grid(". . . . 3 ./3 . . . . ./. . . 2 . 2/2 . . . . ./. . . . . ./. . 1 . . .").
edged_grid("  - - - 3/3 - - - - -/- - - 2 - 2/2 - - - - -/- - - - - -/  - 1 - -").
edged_grid("Puzzle 7//0 0 0 0 3 0/3 0 0 0 0 0/0 0 0 2 0 2/2 0 0 0 0 0/0 0 0 0 0 0/0 0 1 0 0 0//Good luck!").
edged_grid(",,,,3,/3,,,,,/,,,2,,2/2,,,,,/,,,,,/,,1,,,").
edged_grid("Week 3;;;;;/;;;;;/;;;;3;/3;;;;;/;;;2;;2/2;;;;;/;;;;;/;;1;;;/;;;;;").
edged_grid("\t\t\t\t3\t/3\t\t\t\t\t/\t\t\t2\t\t2/2\t\t\t\t\t/\t\t\t\t\t/\t\t1\t\t\t").
edged_grid(",,,,3,/3,,,,,/,,,2,,2/2,,,,,//,,1,,,").
edged_grid(",,,,3/3/,,,2,,2/2//,,1").
edged_grid(",,,,3.0,,/\"3\",,,,,,/,,,2.0,,2.0,/2.0,,,,,,/,,,,,,/,,1.0,,,,").
edged_grid("_,_,_,3/3,_,_,_,_,_/_,_,_,2,_,2/2,_,_,_,_,_/_,_,_,_,_,_/_,1,_,_").
edged_grid("\t.\t.\t.\t3/3\t.\t.\t.\t.\t./.\t.\t.\t2\t.\t2/2\t.\t.\t.\t.\t./.\t.\t.\t.\t.\t./\t.\t1\t.\t.").
edged_grid("    . .   . 3/  +-----+-----+/3 | . . | . . | ./. | . . | 2 . | 2/  +-----+-----+/2 | . . | . . | ./\c
            . | . . | . . | ./  +-----+-----+/    . 1   . .").

plain_grid(". 1 . ./. . . ./4 . . ./. . . 3").
plain_grid("```text/. 1 . ./. . . ./4 . . ./. . . 3/```").
plain_grid(Text) :-
    member(Title, ["4x4", "2026-12-25", "Week 3 - 4 x 4", "Name: ____________________", "% mine", "Class(A)", "c1,c2,c3,c4"]),
    string_concat(Title, "/. 1 . ./. . . ./4 . . ./. . . 3", Text).
plain_grid(".1......4......3 rating ~3").
plain_grid("0E+00,1E+00,,/,,,/4.00E+00,,,/,,,3e+00").
plain_grid(".1../..../4.../...3").
plain_grid(". 1  . ./. .  . .//4 .  . ./. .  . 3").
plain_grid(".1|../..|../--+--/4.|../..|.3").
plain_grid("\t. 1 . ./\t. . . ./\t4 . . ./\t. . . 3").
plain_grid("A,B,C,D/,1,,/,,,/4,,,/,,,3").
plain_grid("|   | 1 |   |   |/|---|---|---|---|/|   |   |   |   |/| 4 |   |   |   |/|   |   |   | 3 |").
plain_grid("# a comment/.1......4......3:1:remark").
plain_grid("01|00/00|00/--+--/40|00/00|03").
plain_grid("\"0,1,0,0\"/\"0,0,0,0\"/\"4,0,0,0\"/\"0,0,0,3\"").
plain_grid("0;1,0;0;0/0;0;0;0/4,0;0;0;0/0;0;0;3,0").
plain_grid("Title/=====/. 1 . ./. . . ./4 . . ./. . . 3/=====").
plain_grid("[Properties]/Author=A/[Puzzle]/.1../..../4.../...3/[Notes]/1 2 3").
plain_grid("board = [/  [None, 1, None, None],/  [0, 0, 0, 0],/  ['4', '.', '.', '.'],/  [null, null, null, 3],/]").
plain_grid(Text) :-
    member(Title, ["1:", "[1]", "--- 1 ---"]),
    string_concat(Title, "/.1......4......3", Text).
plain_grid("grid = np.array([  # easy/ [0, 1, 0, 0],/ [0, 0, 0, 0],/ [4, 0, 0, 0],/ [0, 0, 0, 3]])").
plain_grid("[[_,1,_,_],[_,_,_,_],[4,_,_,_],[_,_,_,3]].").
plain_grid("4 4/. 1 . ./. . . ./4 . . ./. . . 3").
plain_grid(".1......4......3,0100000010000001").
plain_grid("12)/.1......4......3").
plain_grid("quiz,rating/0100000040000003,2.5").

sample("3:1///////3////", [], ss(latin(3), [v(1,n,1), v(3,w,2)])).
sample("https://host/js/towers.html#3dh:/2//////////,a1_2f", [], ss(latin(3), [g(1,1,2), g(2,1,3), v(2,n,2)])).
sample("SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nGAME    :6:Towers\nPARAMS  :3:3de\nDESC    :12:///////////2\n",
       [], ss(latin(3), [v(2,e,3)])).
sample("https://host/p?building/3/3/g2.j3j", [], ss(latin(3), [v(2,n,2), v(3,w,2)])).
sample("skyscrapers/3/3/rj1j", [], ss(latin(3), [g(1,2,2)])).
sample(".Shape~12x12 .~R1Cb_10.Skyscraper~R11~~4\n.Skyscraper~Cc~2.", [], ss(box(3,4), [g(10,1,11), v(2,n,12), v(4,e,11)])).
sample("https://host/?q=.NoBoxes.%7ER1C2_3", [], ss(latin(9), [g(3,1,2)])).
sample("{\"size\": 2, \"title\": \"}\", \"diagonal+\": false,\n \"grid\": [[{\"value\": 2, \"given\": true}, {\"value\": 1}], [{}, {}]],\n\c
         \"skyscraper\": [{\"cell\": \"R3C2\", \"value\": \"2\"}],\n \"text\": [{\"fromConstraint\": \"Skyscraper\"}]}",
       [], ss(latin(2), [g(2,1,1), v(2,s,2)])).
sample("[1,0,0, 0,0,2, 0,0,3,\n 2,0,0]", [format(clockwise)], ss(latin(3), [v(1,n,1), v(2,e,3), v(2,w,3), v(3,s,1)])).
sample("\"1 0 0 0 0 0 0 2\" \"0 0 1 0\"", [format(nswe)], ss(latin(2), [g(1,2,1), v(1,n,1), v(2,e,2)])).
sample("2 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0", [format(nswe), shape(box(2,2))], ss(2, [v(2,n,1)])).
sample("% data\n:- halt.\ncase(1, ss(box(2,2),\n  [v(1,n,1), % a.\n g(1,2,2)]), 'a. b').\nother(fact).", [], ss(2, [v(1,n,1), g(1,2,2)])).
sample("ss(box(3,1), [])", [], ss(latin(3), [])).
sample("+---------+\n| . 1 . . |\n| . . . . |\n| . . . . |\n| . . . . |\n+---------+", [], ss(latin(4), [g(1,1,2)])).
sample(". 1 . .\n. . . .\n. . . .\n. . . .", [shape(2)], ss(2, [g(1,1,2)])).
sample(". 1 . .\n. . . .\n. . . .\n. . . .", [shape(latin(2))], ss(latin(2), [v(1,n,1)])).
sample("1...................................", [shape(box(3,2))], ss(box(3,2), [g(1,1,1)])).

sample("Easy: https://www.sudokuwiki.org/Sudoku.htm?lang=en&bd=.1......4......3", [], ss(2, [g(1,1,2), g(3,4,4), g(4,3,1)])).
sample("4 4 3 D\n2 - - -\n- - - -\n- - - -\n- - - 1\n- 3 - -\n- - - -\n- - - -\n- - - -", [],
       ss(diagonals(parks(4,1)), [g(3,1,2), v(1,e,4), v(2,n,1)])).
sample("{\"count\": 1, \"data\": {\"01\": {\"problem\": \"4 4\\n2 - - -\\n- - - -\\n- - - -\\n- - - -\\n- 3 - -\\n- - - -\\n- - - -\\n- - - -\"}}}",
       [], ss(2, [g(3,1,2), v(2,n,1)])).
sample("pzprv3/skyscrapers/2/2/. 1 . . /. 2 .[1,,,] . /. q1 . . /. . . . /", [], ss(latin(2), [g(1,2,1), v(1,n,1)])).
sample("pzprv3.1\nsudoku\n1\n1 \n. \ninfo:{\n \"history\": {\"datas\": [[\"CA,1,1,-1,1\"]]}\n}", [], ss(1, [g(1,1,1)])).
sample("https://host/p?sudoku_play/6/6/g1zt&fbclid=x", [], ss(box(2,3), [g(1,1,2)])).
sample("https://host/solo.html#2x3xr2db:a1zh", [], ss(diagonals(box(2,3)), [g(1,1,2)])).
sample(".Shape~4x4~4~Sudoku\n% note\n.~R1C1_2", [], ss(2, [g(2,1,1)])).
sample("1234341221434321,.2.............1", [], ss(2, [g(1,4,4), g(2,1,2)])).
sample("12 3 4 12\n4 12 12 3\n123 4 12 12\n123 12 3 4", [],
       ss(2, [g(3,1,2), g(3,2,4), g(3,4,3), g(4,1,3), g(4,2,1), g(4,3,2), g(4,4,4), in([1,2],1,1), in([1,2],1,4), in([1,2],2,2),
              in([1,2],2,3), in([1,2],3,3), in([1,2],3,4), in([1,2],4,2), in([1,2,3],3,1), in([1,2,3],4,1)])).
sample("Play at https://sudokupad.app/abc123\n.1..............", [], ss(2, [g(1,1,2)])).
sample(".Shape~4x4 .Cage~7~R1C1~\nR1C2\n~R1C3.Sky\nscraper~r2~3", [], ss(2, [cage(7, [1-1,1-2,1-3]), v(3,w,2)])).
sample("SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nGAME    :4:Solo\nPARAMS  :3:2x2\nCPARAMS :4:2x2x\nDESC    :3:a1n\n",
       [], ss(diagonals(2), [g(1,1,2)])).
sample(". 7 . . .\n. . . . 3\n. . 1 . .\n6 . . . .\n. . . . .", [edge_clue(sum), shape(latin(3))],
       ss(latin(3), [g(1,2,2), sum(3,e,1), sum(6,w,3), sum(7,n,1)])).
sample("2:3///////", [edge_clue(sum)], ss(latin(2), [sum(3,n,1)])).
sample(".1......4......3 2.5 straightforwardly https://host/a/very/long/address", [], ss(2, [g(1,1,2), g(3,4,4), g(4,3,1)])).
sample("{\"size\":1,\"antiking\":false,\"arrow\":[],\"grid\":[[{\"c\":\"#A8A8A8\",\"centerPencilMarks\":[1]}]]}", [], ss(1, [])).
sample("2x2xk:a1n,_b_____e_a_a_a_,7_8c5_4_6d10c", [],
       ss(diagonals(2), [cage(4,[2-3,3-3]), cage(5,[2-2,3-2]), cage(6,[2-4,3-4]), cage(7,[1-1,2-1,3-1]), cage(8,[1-2,1-3,1-4]),
                         cage(10,[4-1,4-2,4-3,4-4]), g(1,1,2)])).
sample("12.\n...\n..1", [shape(latin(3))], ss(latin(3), [g(1,1,1), g(1,3,3), g(2,1,2)])).
sample("    1 .\n  +-----+\n. | . . | .\n. | . . | .\n  +-----+\n    . .", [], ss(latin(2), [v(1,n,1)])).

% The line and a part of the cause.
malformed("", 1, "no puzzle").
malformed("Just words\nand more words", 2, "no puzzle").
malformed(". 1 . .\n. . x .\n4 . . .\n. . . 3", 2, "\"x\"").
malformed(",,,,3,\n3,,NaN,,,\n,,,2,,2", 2, "\"NaN\"").
malformed(". 1 . .\n. . oh .\n4 . . .\n. . . 3", 2, "\"oh\"").
malformed(". 1 . .\n. . .\n4 . . .\n. . . 3", 2, "3 cells").
malformed("0,1,0,0\n0,0,0\n4,0,0,0\n0,0,0,3", 2, "3 cells").
malformed(". 1 . .\n. . . .\n5 . . .\n. . . 3", 3, "5 is too large").
malformed(". 1 . .\n. . . .\n4 . . .", 1, "no square grid").
malformed("Title\n,,,\n,1,,\n4,,,\n,,,3\n,,,", 2, "which empty rows").
malformed(",,,,,\n,,2,1,2,3\n,2,,,,\n,1,,,,\n,3,,,,\n,2,,,,", 1, "margin").
malformed("Title\n,,,\n,1,,\n4,,,\n,,,3", 2, "spacer").
malformed(",,,,,\n,,2,,,\n,,,,,3\n,1,,,,\n,,,,,\n,,,,4,", 1, "spacer").
malformed("2:1///////\nEasy: 2:1///////", 2, "neither").
malformed("2:1///////\nEasy: 1........ ......... ......... ......... .........", 2, "neither").
malformed("2:1///////\n1x.4\n.4x.\n..4x\n4..1", 2, "neither").
malformed("2:1///////\n1.AB ..3. CD.G ...2", 2, "neither").
malformed("1 . .\n. . .\n. . .", 1, "shape(").
malformed("1...................................", 1, "shape(").
malformed(".1......4......3\n.1......4.....3", 2, "no square grid").
malformed(".1......4......3\n.1......4....ab3", 2, "neither").
malformed("[1,0,0, 0,0,2, 0,0,3, 2,0,0]", 1, "format(clockwise)").
malformed("1 0 0 0 0 2 0 0 3 2 0 0", 1, "format(clockwise)").
malformed(".1......4......3\no1oooooo4oooooo3\n.1......4......2", 2, "in cell 1").
malformed(".1......4......3\n-1------4---xy-3", 2, "neither").
malformed(".1......4......3\n7\n.1......4......2", 2, "neither a puzzle nor a title").
malformed("1234341221434321,.3..............", 1, "two grids").
malformed("n/a,1,,\n,,,\n4,,,\n,,,3", 1, "\"n/a\" in cell 1").
malformed(",1,,\n,,,\n4,,,\n,,n/a,", 4, "\"n/a\" in cell 3").
malformed(",1,,\n,,\"2,5\",\n4,,,\n,,,3", 2, "\"2,5\" in cell 3").
malformed("[[0,1,0,0],[0,0,0],[4,0,0,0],[0,0,0,3]]", 1, "3 cells").
malformed("4 4 4\n- - - -\n- - - -", 3, "four edges").
malformed("pzprv3\nsudoku\n4\n. . . .", 4, "cut short").
malformed("//3//////3//3//3//2///3/3,k1h1d", 1, "edge clues").
malformed("https://host/penpa-edit/#m=solve&p=7VRNb5tA", 1, "Penpa+").
malformed("Puzzle 2: https://sudokupad.app/abc123", 1, "SudokuPad").
malformed("3:1///////////\n,a1g", 2, "neither").
malformed("2:1///////\nPuzzle 2: https://sudokupad.app/abc123", 2, "SudokuPad").
malformed("Puzzle 1: https://sudokupad.app/abc123\n2:1///////", 1, "SudokuPad").
malformed("2:1///////\nMonday 2x2:a1f4f3", 2, "neither").
malformed("2:1///////\no43ooo21o", 2, "neither").
malformed("ss(1, []).\n0100000040000003", 2, "end of file").
malformed("[[[1,0],[0,0],[0,0]],\n[[0,2]]]", 1, "no square grid").
malformed("[[0,1,0,0],\n[0,0,@,0],\n[4,0,0,0],\n[0,0,0,3]]", 2, "\"@\" in cell 3").
malformed(",1,,\n#N/A,,,\n4,,,\n,,,3", 2, "\"#N/A\" in cell 1").
malformed(",,,,about 3,\n3,,,,,\n,,,2,,2\n2,,,,,\n,,,,,\n,,1,,,", 1, "\"about 3\" in cell 5").
malformed("3:1/2/3", 1, "3 edge clues instead of 12").
malformed("3:///////////,a1", 1, "2 cells instead of 9").
malformed("3:4///////////", 1, "v(4,n,1)").
malformed("6dh#1234", 1, "seed").
malformed("https://host/p?skyscrapers/3/3/g2", 1, "ends before").
malformed("https://host/?load=N4IgzglgXgpiBcBOAN", 1, "cut short").
malformed("https://www.f-puzzles.com/?id=abcdef", 1, "server").
malformed("{\"size\": 1,\n\"grid\": [[{}]] ]}", 2, "JSON").
malformed("{\"size\": 2, \"grid\": [[{}]]}", 1, "\"grid\"").
malformed(".Skyscraper~R1~x", 1, "malformed").
malformed(".Skyscraper~R1~2\n.Skyscraper~R1~3", 2, "empty line").
malformed("ss(1, []).\n\nss(2, [g(5,1,1)]).", 3, "g(5,1,1)").
malformed("ss(1, []).\nss(2, [], extra).", 2, "ss(Shape, Clues)").
malformed("ss(1, []).\nss(2 []).", 2, "perator").
malformed("ss(1, []).\n/* unclosed\nss(2, []).", 3, "comment").
malformed("ss(1, []).\ns\0\s(1, []).", 2, "not text").
malformed("{\"size\":\n1\0\}", 2, "not text").
malformed(".1......4......3 2000000000000030", 1, "two grids").
malformed(".1......4......3 20000000000000301", 1, "neither a remark").
malformed(".1......4......3 2 0 0 0 0 0 0 0 0 0 0 0 0 0 3 0", 1, "edge clues").
malformed(".1......4......3 .AntiKnight", 1, "neither a remark").
malformed(".1......4......3\n1112122233443344", 2, "regions of a jigsaw").
malformed(".1......4......3\n\n.Skyscraper~R1~2", 3, "more of the puzzle above").
malformed(".Skyscraper~R1~2\n\n.Thermo~R1C1~R1C2", 3, "more of the puzzle above").
malformed("https://host/?bd=.1......4......3&jigmap=1", 1, "jigmap").
malformed("https://host/p?skyscrapers/q/3/3/3q", 1, "COLUMNS").
malformed("https://host/p?rules=x&skyscrapers/3/3/3q", 1, "rules=x").
malformed("pzprv3/skyscrapers/1/1/. . . /. . . /. . . /1 /", 1, "goes on").
malformed("SAVEFILE:1:S\nGAME    :6:Towers\nPARAMS  :1:2\nRULES   :1:x\nDESC    :7:///////", 5, "RULES").
malformed("{\"size\":1,\"grid\":[[{}]],\"skyscraper\":[{\"cell\":\"R0C1\",\"value\":\"1\"}],\c
            \"text\":[{\"cells\":[\"R0C1\"],\"value\":\"2\",\"fromConstraint\":\"Skyscraper\"}]}", 1, "drawn as another").
malformed("https://sudokumaker.app/?puzzle=N4IgZg9gTgtghgFwGoFMoGcCWEB2IBcIAjAHQCsJADCADQgAOArgF7MA2KBoOcMnhAZUYATCAGtGtECgAe9FAGME", 1, "SudokuMaker").
malformed("{\"formatVersion\":\"1.5.0\",\"puzzle\":{}}", 1, "SudokuMaker").
malformed("https://sudokustudio.github.io/#N4Ig5gTglgJiBcoDusAuALBBOANCdApgGFgQxAOQEUAVUA", 1, "SudokuStudio").
malformed("https://sudokupad.app/sclN4IglgJiBcIEYGcAuBjAhgcwKYFoDsADAHQCMA", 1, "own format").
malformed("test :- solve(ss(2, [])).", 1, "rule").

foreign_rule(".Modular~3~R1C1~R1C2", 'Modular').
foreign_rule("https://host/p?building/v:/3/3/g2.j3j", variant).
foreign_rule("https://www.sudokuwiki.org/SudokuX.aspx?bd=.1......4......3", sudokux).
foreign_rule(".Shape~4x4~~Raw", 'Raw').
foreign_rule(".Shape~4x4.NoBoxes.Jigsaw~0000111111111111", 'Jigsaw').
foreign_rule(".Shape~9x9~2-10", value_range).
foreign_rule("v:/pzprv3/skyscrapers/1/1/. . . /. . . /. . . /", variant).
foreign_rule("{\"name\":\"Hitori\",\"data\":{}}", 'Hitori').
foreign_rule("{\"size\":1,\"grid\":[[{\"fog\":true}]]}", fog).
foreign_rule("{\"size\":1,\"grid\":[[{}]],\"boxes\":false}", boxes).
foreign_rule("{\"size\":1,\"grid\":[[{}]],\"killercage\":[{\"cells\":[\"R1C1\"],\"value\":1,\"unique\":false}]}", unique).
foreign_rule("{\"size\":1,\"grid\":[[{}]],\"cage\":[{\"value\":\"antiknight: true\"}]}", cage).
foreign_rule(".Shape~4x6", non_square_grid).
foreign_rule("https://host/p?skyscrapers/4/5/z", non_square_grid).
foreign_rule("https://host/p?nurikabe/4/4/z", nurikabe).
foreign_rule("{\"size\":1,\"line\":[{}],\"grid\":[[{}]],\"sweepercell\":[{}]}", sweepercell).
foreign_rule("{\"size\":1,\"grid\":[[{}]],\"text\":[{\"value\":\"3\"}]}", text).
foreign_rule("{\"size\":2,\"grid\":[[{},{\"region\":1}],[{\"region\":1},{}]]}", irregular_regions).

repeated(Count, Piece, Text) :-
    with_output_to(string(Text), forall(between(1, Count, _), write(Piece))).

input(File, Options, Outcome) :-
    project_file('tests/inputs/expected.pl', Path),
    read_file_to_terms(Path, Facts, []),
    member(expected(File, Options, Outcome), Facts).

agrees(error(Parts), error(Formal, Context)) :-
    message_to_string(error(Formal, Context), Message),
    forall(member(Part, Parts), sub_string(Message, _, _, _, Part)).
agrees([Puzzle|Puzzles], Found) :-
    maplist([ss(Shape, Clues), ss(Shape, Sorted)]>>sort(Clues, Sorted), [Puzzle|Puzzles], Found).

:- begin_tests(read).

test(input, forall(input(File, Options, Outcome))) :-
    atom_concat('tests/inputs/', File, Relative),
    project_file(Relative, Path),
    catch(findall(Puzzle, skysudoku_read(file(Path), Puzzle, Options), Found), error(Formal, Context), Found = error(Formal, Context)),
    assertion(agrees(Outcome, Found)).
test(a_solution_is_no_puzzle, [forall(member(Start, [",", "n/a,"])), throws(error(syntax_error(_), stream(_, 2, _, _)))]) :-
    once(skysudoku(ss(3, []), Rows)),
    append(Rows, Cells),
    atomic_list_concat(["quiz,solution\n", Start|Cells], Text),
    puzzles(Text, [], _).
test(a_damaged_puzzle_after_its_solution, throws(error(syntax_error(_), stream(_, 1, _, _)))) :-
    once(skysudoku(ss(3, []), Rows)),
    append(Rows, Cells),
    repeated(80, ".", Short),
    append(Cells, [",", Short], Parts),
    atomic_list_concat(Parts, Text),
    puzzles(Text, [], _).
test(after_a_long_name, [forall(member(Name, ["1000000000000001", "123e4567-e89b-12d3-a456-426614174000"])), Found == [ss(3, [g(5,1,1)])]]) :-
    repeated(80, "0", Rest),
    atomic_list_concat([Name, ",5", Rest], Text),
    puzzles(Text, [], Found).
test(titles_after_a_section, Found = [_, _, _]) :-
    lines("[Puzzle]/.1......4......3/Puzzle 2 [hard]/.1......4......3/[Puzzle 3]/.1......4......3", Text),
    puzzles(Text, [], Found).
test(a_list_of_grids, Found == [ss(latin(2), [g(1,1,1)]), ss(latin(2), [g(2,1,1)])]) :-
    puzzles("[[[1,0],[0,0]],\n [[2,0],[0,0]]]", [shape(latin(2))], Found).
test(marks_in_a_line, true(Clues = [g(1,1,1), in([1,2,3,4,5,6,7,8,9],1,3)|_])) :-
    repeated(79, "123456789", Rest),
    string_concat("1.........2......9", Rest, Text),
    puzzles(Text, [], [ss(3, Clues)]),
    assertion(memberchk(in([2,9],1,2), Clues)).
test(a_pipe_is_not_waited_for, [condition(on_unix), Puzzle = ss(2, _)]) :-
    pipe(In, Out),
    format(Out, '.1......4......3~n', []),
    flush_output(Out),
    set_stream(In, timeout(5)),
    call_cleanup(once(skysudoku_read(stream(In), Puzzle)), maplist(close, [Out, In])).
test(a_term_in_markup_is_no_title, [forall(member(Line, ["**ss(2,[g(1,1,1)]).**", "<b>ss(2,[]).</b>"])), throws(error(syntax_error(_), _))]) :-
    string_concat(Line, "\nss(2,[v(4,n,1)]).\n", Text),
    forall(skysudoku_read(text(Text), _), true).
test(an_endless_line, [condition(on_unix), throws(error(representation_error(max_skysudoku_text), _))]) :-
    setup_call_cleanup(open(pipe('yes 1 2>/dev/null | tr -d "\\n" 2>/dev/null'), read, In), skysudoku_read(stream(In), _),
                       close(In, [force(true)])).

test(grid_spellings, [forall(( edged_grid(Short), edged(Puzzle) ; plain_grid(Short), plain(Puzzle) )), Found == [Puzzle]]) :-
    lines(Short, Text),
    puzzles(Text, [], Found).
test(sample, [forall(sample(Text, Options, Puzzle)), Found == [Puzzle]]) :-
    puzzles(Text, Options, Found).
test(saved, [forall(( member(Encoding, [utf8, utf16le, utf16be]), member(End, ["\n", "\r\n", "\r"]) )), Found == [Puzzle]]) :-
    edged(Puzzle),
    atomic_list_concat(["R\u00e4tsel", "\t\t\t\t3\t", "3\t\t\t\t\t", "\t\t\t2\t\t2", "2\t\t\t\t\t", "\t\t\t\t\t", "\t\t1\t\t\t", ""],
                       End, Text),
    with_scratch_folder(Folder,
                        ( directory_file_path(Folder, 'saved.txt', File),
                          setup_call_cleanup(open(File, write, Out, [encoding(Encoding), bom(true)]), write(Out, Text), close(Out)),
                          findall(Read, skysudoku_read(file(File), Read), Found)
                        )).
test(alphabets, [forall(member(Start-Heights, ["AP"-[1,16], "1G"-[1,16], "0f"-[1,16], "ab"-[1,2]])), Found == Heights]) :-
    repeated(254, ".", Rest),
    string_concat(Start, Rest, Text),
    puzzles(Text, [], [ss(4, [g(First,1,1), g(Second,1,2)])]),
    Found = [First, Second].
test(after_a_name, Found == [ss(3, [g(5,1,1)])]) :-
    repeated(80, "0", Rest),
    string_concat("id,puzzle\n17,5", Rest, Text),
    puzzles(Text, [], Found).
test(two_iss_strings, [forall(member(Text-Expected, [ ".~R1C1_1\n.Shape~4x4.~R2C2_3"-[ss(3, [g(1,1,1)]), ss(2, [g(3,2,2)])],
                                                      ".~R1C1_1\n\n.~R1C1_2"-[ss(3, [g(1,1,1)]), ss(3, [g(2,1,1)])],
                                                      ".Shape~4x4\n\n.~R5C1_2"-[ss(2, []), ss(3, [g(2,5,1)])],
                                                      ".~R1C1_1\nNext\n.~R2C2_2"-[ss(3, [g(1,1,1)]), ss(3, [g(2,2,2)])]
                                                    ])),
                       Found == Expected]) :-
    puzzles(Text, [], Found).
test(malformed, forall(malformed(Text, Line, Part))) :-
    catch(( puzzles(Text, [], Found), Error = read(Found) ), Error, true),
    assertion(subsumes_term(error(syntax_error(_), stream(_, Line, _, _)), Error)),
    message_to_string(Error, Message),
    assertion(sub_string(Message, _, _, _, Part)).
test(foreign_rule, [forall(foreign_rule(Text, Name)), throws(error(domain_error(skysudoku_rule, Name), context(skysudoku_read/3, _)))]) :-
    puzzles(Text, [], _).
test(side_above_64, [forall(member(Text, ["65:", "skyscrapers/99/99/z", ".Shape~65x65", "ss(9, []).", "{\"size\":1e3}"])),
                     throws(error(representation_error(max_skysudoku_side), _))]) :-
    puzzles(Text, [], _).
test(too_long, [forall(member(Start-Piece, [""-"1", "ss(1, []).\n"-"1", "ss(2, ["-"g(1,1,1),\n", "{"-" \n", "/*"-". \n"])),
                throws(error(representation_error(max_skysudoku_text), _))]) :-
    string_length(Piece, Length),
    Count is 1 100 000 // Length,
    repeated(Count, Piece, Rest),
    string_concat(Start, Rest, Text),
    puzzles(Text, [], _).
test(too_long_unpacked, throws(error(representation_error(max_skysudoku_text), _))) :-
    format(string(Json), '{"title":"~*c"}', [1 100 000, 0'a]),
    skysudoku_engine:pack_text(Json, Payload),
    puzzles(Payload, [], _).
test(one_at_a_time, Rest == "not read yet") :-
    setup_call_cleanup(open_string(".1......4......3\nnot read yet", In),
                       ( once(skysudoku_read(stream(In), _)), read_string(In, _, Rest) ),
                       close(In)).
test(a_cut_closes_the_file, fail) :-
    project_file('tests/corpus/9-open.pl', File),
    once(skysudoku_read(file(File), _)),
    stream_property(_, file_name(File)).
test(corpus_file, Found == Expected) :-
    project_file('tests/corpus/25-open.pl', File),
    findall(Puzzle, skysudoku_read(file(File), Puzzle), Found),
    findall(Puzzle, corpus_puzzle('25-open', _, Puzzle, _), Expected).

:- end_tests(read).
