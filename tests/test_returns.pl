:- module(test_returns, []).
:- use_module(library(plunit)).
:- use_module(library(skysudoku/grade)).
:- use_module(library(skysudoku/core/json), [json_read/3]).
:- use_module(library(skysudoku/engine/foreign), [stage_/4]).
:- use_module(support/class).
:- use_module(support/grading).
:- use_module(support/process).

/** <module> What the grader gives back: points, feedback, worksheets and the results for Gradescope
*/

half("skysudoku(ss(_, []), [[1]]).\n").

% A right program that first searches a problem without a solution, which is large only if the puzzle has many clues.
model(Different, Label, Text) :-
    format(string(Text), ":- use_module(library(clpfd)).
           skysudoku(ss(1, _), [[X]]) :- X in 1..1.
           skysudoku(ss(2, Clues), Rows) :- Rows = [[1,2,3,4],[3,4,1,2],[2,1,4,3],[4,3,2,X]], X in 1..2, hard(Clues, X).
           hard(Clues, X) :- length(Clues, Count), ( Count > 10 -> Size = 11 ; Size = 3 ), length(Holes, Size), Most is Size - 1,
                             Holes ins 1..Most, ( ~w, ~w, fail ; X = 1 ).", [Different, Label]).

full_grid(ss(2, Givens)) :-
    findall(g(Height, Row, Column), ( nth1(Row, [[1,2,3,4], [3,4,1,2], [2,1,4,3]], Cells), nth1(Column, Cells, Height) ), Givens).

filled(Students, Sheet, Options, Marked) :-
    in_folder(( forall(member(Path-Text, Students), put(Path, Text)),
                put('grades.csv', Sheet, octet),
                setup_call_cleanup(asserta(user:thread_message_hook(format(_, _), warning, _), Hook), grade([worksheet('grades.csv')|Options], _), erase(Hook)),
                read_file_to_string('grades.csv', Sheet, [type(binary)]),
                read_file_to_string('grades-marked.csv', Marked, [type(binary)])
              )).

results(Pairs) :-
    setup_call_cleanup(open('results.json', read, In, [encoding(utf8)]), json_read(In, json(Pairs), []), close(In)).

:- begin_tests(points).

test(a_small_grid_unlocks_no_large_one, Rows = [_-1-_]) :-
    in_folder(( put('in/a.pl', "skysudoku(ss(1,_), [[1]]).\n"),
                grade([ss(1, []), ss(2, [v(4,n,1)]), ss(2, [v(4,n,1), v(4,s,1)])], [], _), sheet(Rows) )).
test(too_many_solutions, throws(error(domain_error(skysudoku_case, ss(2, [])), _))) :-
    graded([nowhere], [ss(1, []), ss(2, [])], [limit(287)], _, _).

:- end_tests(points).

:- begin_tests(feedback).

test(a_loop_after_the_last_solution) :-
    in_folder(( put('in/a.pl', "skysudoku(_, [[1]]).\nskysudoku(_, _) :- repeat, fail.\n"),
                grade([ss(1, [])], [feedback(texts), time_limit(0.3)], _),
                has_parts('texts/a.txt', ["loops when it is asked for one more", "had given every solution"]) )).
test(advice_is_tried) :-
    model("all_different(Holes)", "label(Holes)", Weak),
    model("Last = [A, B, C], Last ins 1..2, A #\\= B, B #\\= C, A #\\= C, append(Holes, Last, All)", "label(All)", Leftmost),
    model("( Size > 3 -> repeat ; true )", "label(Holes)", Hopeless),
    full_grid(Case),
    in_folder(( put('in/weak.pl', Weak), put('in/leftmost.pl', Leftmost), put('in/hopeless.pl', Hopeless),
                grade([ss(1, []), Case], [feedback(texts), time_limit(1)], _),
                has_parts('texts/weak.txt', ["Points: 1.\n\nThe program is right, but slow. Use all_distinct/1"]),
                has_parts('texts/leftmost.txt', ["Points: 1.\n\nThe program is right, but slow. Label all the cells in one call with first-fail"]),
                lacks_parts('texts/hopeless.txt', ["We tried"]) )).
test(the_command_runs_a_program_for_sicstus, [condition(on_unix), true(sub_string(Output, _, _, _, "Rows = [[2]]\nThe answer [[2]] is wrong"))]) :-
    project_file(prolog, Library),
    current_prolog_flag(executable, Prolog),
    in_folder(( put('in/ann/it\'s $mine.pl', ":- use_module(library(clpfd)).\nskysudoku(_, [[X]]) :- domain([X], 2, 2).\n"),
                grade([ss(1, [])], [feedback(texts)], _),
                read_file_to_string('texts/ann.txt', Text, [encoding(utf8)]),
                split_string(Text, "\n", "", Lines),
                once(( member(Line, Lines), string_concat("swipl ", Rest, Line) )),
                format(atom(Command), '"~w" -f none -p "library=~w" ~w', [Prolog, Library, Rest]),
                program_output(path(sh), ['-c', Command], 'in/ann', "", 0, Output, _) )).
test(the_archive_for_moodle, Names == [['Ann Lee_7_assignsubmission_file_', 'feedback.txt']]) :-
    right(Right),
    in_folder(( put('in/Ann Lee_7_assignsubmission_file_/sky.pl', Right), grade([feedback(feedback)], _),
                make_directory(out), stage_('feedback.zip', '', out, Entries), has_parts('out/0', ["Points: 2"]) )),
    findall(Own, member(entry(Own, _, _), Entries), Names).

:- end_tests(feedback).

:- begin_tests(worksheet).

test(moodle, Marked == "\xef\\xbb\\xbf\Identifier,Full name,Grade,Maximum Grade,Feedback comments\r\nParticipant 101,\"\xc9\va, B\",100.00,100.00,007\r\n\c
                        Participant 102,Bob,50.00,100.00,\r\nParticipant 103,Cy,3,100.00,\r\nParticipant 104,Di,,100.00,\r\n") :-
    right(Right), half(Half),
    maplist(moodle, [1, 2, 3], ['a.pl', 'a.pl', 'a.rar'], [A, B, C]),
    filled([A-Right, B-Half, C-""], "\xef\\xbb\\xbf\\"Identifier\",\"Full name\",Grade,\"Maximum Grade\",\"Feedback comments\"\n\c
                                     \"Participant 101\",\"\xc9\va, B\",,100.00,007\nParticipant 102,Bob,,100.00,\nParticipant 103,Cy,3,100.00,\nParticipant 104,Di,,100.00,\n",
           [], Marked).
test(moodle_in_german, Marked == "ID;Bewertung;Bestwertung\r\nTeilnehmer/in101;5,00;10,00\r\n") :-
    half(Half), moodle(1, 'a.pl', A),
    filled([A-Half], "ID;Bewertung;Bestwertung\r\nTeilnehmer/in101;;10,00\r\n", [column('Bewertung')], Marked).
test(moodle_groups, Marked == "Identifier,Group,Grade\r\nParticipant 1,G,2.00\r\nParticipant 2,G,2.00\r\nParticipant 7,H,\r\n") :-
    right(Right),
    filled(['in/G_7_assignsubmission_file/a.pl'-Right], "Identifier,Group,Grade\nParticipant 1,G,\nParticipant 2,G,\nParticipant 7,H,\n", [], Marked).
test(canvas, Marked == "Student,ID,Quiz (7),Sudoku (8),Final Score\r\n    Points Possible,,5.00,2.00,(read only)\r\n\"Lee, Ann\",201,4,1.00,80\r\nBob,202,5,EX,\r\n") :-
    half(Half),
    filled(['in/leeann_201_9001_a.pl'-Half, 'in/bob_202_9002_a.pl'-Half],
           "Student,ID,Quiz (7),Sudoku (8),Final Score\n    Points Possible,,5.00,2.00,(read only)\n\"Lee, Ann\",201,4,,80\nBob,202,5,EX,\n", [column('Sudoku')], Marked).
test(refused, [forall(member(Sheet, ["Student,ID,Quiz (7),Sudoku (8)\nAnn,201,,\n", "Student,ID,Sudoku (8)\nAnn,999,\n", "a,b\nc,d\n", ""])),
               throws(error(domain_error(skysudoku_worksheet, _), _))]) :-
    half(Half),
    filled(['in/leeann_201_9001_a.pl'-Half], Sheet, [], _).

:- end_tests(worksheet).

:- begin_tests(gradescope).

test(the_cases_stay_secret, Score-Visibilities == 2.5-[after_published, after_published]) :-
    in_folder(( put('submission/a.pl', "oops(.\nskysudoku(ss(_, Clues), Rows) :- ( Clues == [] -> Rows = [[1]] ; ( seen(Old) -> throw(Old) ; assertz(seen(Clues)), fail ) ).\n\c
                                        :- dynamic seen/1.\n"),
                put(cases, "ss(1,[]).\nss(1,[g(1,1,1)]).\n"),
                command([submission, '--cases', cases, '--weights', '[2.5,1]', '--gradescope', 'results.json'], 0, _, _),
                results(Pairs) )),
    maplist([Pair]>>memberchk(Pair, Pairs), [score = Score, output = Output, tests = Tests]),
    findall(Visibility, ( member(json(Own), Tests), memberchk(visibility = Visibility, Own) ), Visibilities),
    assertion(sub_atom(Output, _, _, _, 'Syntax error')),
    assertion(sub_atom(Output, _, _, _, '?- skysudoku(ss(1,[v(')),
    assertion(\+ sub_atom(Output, _, _, _, 'g(1,1,1)')).
test(an_error_tells_no_secret, true(\+ sub_atom(Output, _, _, _, 'g(1,1,1)'))) :-
    in_folder(( put('in/a.pl', "skysudoku(P, _) :- throw(error(existence_error(sicstus_feature, P), _)).\n"), put(cases, "ss(1,[g(1,1,1)]).\n"),
                command([in, '--cases', cases, '--gradescope', 'results.json'], 0, _, _), results(Pairs) )),
    memberchk(output = Output, Pairs).
test(the_default_cases_cannot_be_guessed, true(Tests \== Known)) :-
    right(Right),
    findall(Own, ( member(Seed, [[], ['--seed', 1]]),
                   in_folder(( put('in/a.pl', Right), command([in, '--count', 4, '--gradescope', 'results.json'|Seed], 0, _, _), results(Pairs) )),
                   memberchk(tests = Own, Pairs)
                 ), [Tests, Known]).
test(a_whole_class, [forall(member(Files, [ ['a_1_2_sky.pl', 'b_3_4_sky.pl'], ['A_1_assignsubmission_file/s.pl', 'B_2_assignsubmission_file/s.pl'],
                                            ['ann.pl', 'bob.pl'], ['s1/sky.pl', 's2/sky.pl']
                                          ])),
                     true(( Status == 1, once(sub_string(Errors, _, _, _, "whole class")) ))]) :-
    right(Right),
    in_folder(( forall(member(File, Files), ( atom_concat('in/', File, Path), put(Path, Right) )), put(cases, "ss(1,[]).\n"),
                command([in, '--cases', cases, '--gradescope', 'results.json'], Status, _, Errors), \+ exists_file('results.json') )).
test(versions_are_one_student, true(memberchk(score = 1, Pairs))) :-
    right(Right),
    in_folder(( put('in/sky_v1.pl', "skysudoku(_, _) :- fail.\n"), put('in/sky_v2.pl', Right),
                put('in/test_4_4_cases.pl', ""), put('in/test_9_9_cases.pl', ""), put(cases, "ss(1,[]).\n"),
                command([in, '--cases', cases, '--gradescope', 'results.json'], 0, _, _), results(Pairs) )).

:- end_tests(gradescope).
