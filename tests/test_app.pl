:- module(test_app, []).
:- use_module(library(plunit)).
:- use_module(library(csv)).
:- use_module(library(process)).
:- use_module(library(skysudoku)).
:- use_module(library(skysudoku/grade)).
:- use_module(library(skysudoku/formats/json), [json_read/3]).
:- use_module(support/process).

/** <module> The command line, and the students' test file
*/

towers("4:///1//////2//3//2/2/\n").

app(Folder, Arguments, Input, Status, Output, Errors) :-
    current_prolog_flag(executable, Prolog),
    project_file('app/skysudoku.pl', App),
    program_output(Prolog, ['-f', none, '--no-packs', App|Arguments], Folder, Input, Status, Output, Errors).

app(Arguments, Output) :-
    towers(Input),
    app(/, Arguments, Input, Status, Output, Errors),
    assertion(Status-Errors == 0-"").

objects(Text, Objects) :-
    split_string(Text, "\n", "", Lines),
    findall(Pairs, ( member(Line, Lines), Line \== "", open_string(Line, In), json_read(In, json(Pairs), []) ), Objects).

write_file(Folder, Relative, Text) :-
    directory_file_path(Folder, Relative, Path),
    file_directory_name(Path, Parent),
    make_directory_path(Parent),
    setup_call_cleanup(open(Path, write, Out), write(Out, Text), close(Out)).

right("skysudoku(ss(1, _), [[1]]).\n").

:- begin_tests(app).

test(solve, Objects == [[puzzle = 1, solution = [[1,2,3,4], [3,4,1,2], [4,1,2,3], [2,3,4,1]]]]) :-
    app([solve, '--json', -], Output),
    objects(Output, Objects).
test(count, Output == "1\n") :-
    app([count, '--from', towers, -], Output).
test(generate, Puzzles == Expected) :-
    app([generate, 'latin(5)', '--count', 2, '--seed', 7, '--max-givens', 0, '--format', iss, '--json'], Output),
    objects(Output, Objects),
    findall(Puzzle, ( member(Pairs, Objects), memberchk(text = Text, Pairs), skysudoku_read(text(Text), Puzzle) ), Puzzles),
    findall(Puzzle, ( between(7, 8, Seed), skysudoku_generate(latin(5), Puzzle, [seed(Seed), max_givens(0)]) ), Expected).
test(as_the_library_writes_it, [forall(member(Arguments-Goal, [ [explain, '--until', placed]-skysudoku_explain-[until(placed)],
                                                                 [convert, '--format', grid]-skysudoku_write-[format(grid)],
                                                                 [booklet, '--title', 'A b']-skysudoku_booklet-[title('A b')]
                                                               ])),
                                Output == Expected]) :-
    Arguments = Flags-Name,
    append(Flags, [-], All),
    app(All, Output),
    towers(Text),
    once(skysudoku_read(text(Text), Puzzle)),
    ( Name == skysudoku_booklet -> Input = [Puzzle] ; Input = Puzzle ),
    with_output_to(string(Expected), call(Name, current_output, Input, Goal)).
test(help, [forall(member(Arguments-Word, [[]-"booklet", [solve]-"--from", [generate]-"--max-clues", [grade]-"--time-limit"])),
            true(once(sub_string(Output, _, _, _, Word)))]) :-
    append(Arguments, ['--help'], All),
    app(All, Output).
test(a_failure_is_one_line, [forall(member(Arguments-Input-Word,
        [ []-""-"solve", [solve]-""-"file", [solve, nowhere]-""-"nowhere", [solve, -]-"ss(2,[v(4,n,1),v(4,s,1)])."-"no solution",
          [count, '--nope', -]-""-"nope", [count, -]-""-"no puzzle", [generate, '--views', few]-""-"views", [generate, x]-""-"shape",
          [explain, -]-"ss(2,[])."-"several", [convert, '--format', line, -]-"ss(2,[v(1,n,1)])."-"cannot hold",
          [booklet, -]-"ss(2,[])."-"several", [grade, nowhere]-""-"nowhere"
        ])), true(( Status == 1, split_string(Errors, "\n", "", [_, ""]), once(sub_string(Errors, _, _, _, Word)) ))]) :-
    app(/, Arguments, Input, Status, _, Errors).
test(a_closed_pipe_is_no_failure, Output-Errors == "1 2 3 4 5 6 7 8 9\n"-"0\n") :-
    current_prolog_flag(executable, Prolog),
    project_file('app/skysudoku.pl', App),
    Script = '( "$0" -f none "$1" solve --limit 100000000 -; echo $? >&2 ) | head -n 1',
    program_output(path(sh), ['-c', Script, Prolog, App], /, "ss(3,[v(9,w,1)]).", _, Output, Errors).
test(grade_a_folder, Marks == [ 'in/A B_1_assignsubmission_file_/src/main.PL'-1, 'in/C D_2_assignsubmission_file_'-0,
                                'in/ef_3_4_sky.pl'-0 ]) :-
    right(Right),
    with_scratch_folder(Folder,
        ( forall(member(File-Text, [ 'in/A B_1_assignsubmission_file_/src/main.PL'-Right, 'in/A B_1_assignsubmission_file_/a.pl'-"a.\n",
                                     'in/C D_2_assignsubmission_file_/notes.pdf'-"", 'in/ef_3_4_sky.pl'-"skysudoku(_, [[2]]).\n",
                                     'in/__MACOSX/x.pl'-Right, 'in/index.html'-"", cases-"ss(1,[]).\n"
                                   ]),
                 write_file(Folder, File, Text)),
          app(Folder, [grade, in, '--cases', cases], "", 0, _, _),
          directory_file_path(Folder, 'marks.csv', Sheet),
          csv_read_file(Sheet, [_|Rows]),
          findall(Name-Total, member(row(Name, _, Total, _, _, _), Rows), Marks),
          directory_file_path(Folder, feedback, Feedback),
          assertion(aggregate_all(count, directory_member(Feedback, _, []), 3))
        )).
% The shell makes the name, for the locale of these tests may not spell it.
test(accents_in_the_c_locale, true(sub_string(Output, _, _, _, "\"score\":1"))) :-
    current_prolog_flag(executable, Prolog),
    project_file('app/skysudoku.pl', App),
    right(Right),
    Script = 'mkdir in && cat > "in/$(printf "\\303\\211va").pl" && echo "ss(1,[])." > cases && \c
              LC_ALL=C "$0" -f none --no-packs "$1" grade in --cases cases --json; rm -r in feedback',
    with_scratch_folder(Folder, program_output(path(sh), ['-c', Script, Prolog, App], Folder, Right, _, Output, _)).
test(input_and_output_are_counted_apart, true(( sub_string(Output, 0, 1, _, "{"), once(sub_string(Errors, _, _, _, "user_input:2:")) ))) :-
    app(/, [solve, '--json', -], "4:///1//////2//3//2/2/", 0, Output, _),
    app(/, [solve, -], "4:///1//////2//3//2/2/\n4:///9//////2//3//2/2/\n", 1, _, Errors).

:- end_tests(app).

% GNU Prolog is tried where it is installed, as .ci/run sees to.
checker(Prolog, ['-f', none, '--no-packs', '-g', 'check_all -> halt ; halt(1)', 'both.pl']) :-
    current_prolog_flag(executable, Prolog).
checker(Prolog, ['--consult-file', 'both.pl', '--entry-goal', '(check_all -> halt ; halt(1))']) :-
    absolute_file_name(path(gprolog), Prolog, [access(execute), file_errors(fail)]).

program(ss(latin(2), []), "skysudoku(_, [[2,1],[1,2]]). skysudoku(_, [[1,2],[2,1]]).", 0, "All cases pass").
program(ss(latin(2), []), "skysudoku(_, [[2,1],[1,2]]).", 1, "missing: [[1,2],[2,1]]").
program(ss(latin(2), []), "skysudoku(_, [[2,1],[1,2]]) :- repeat.", 1, "repeated: [[2,1],[1,2]]").
program(ss(latin(2), []), "skysudoku(_, [[1,1],[2,2]]).", 1, "wrong: [[1,1],[2,2]]").
program(ss(latin(2), []), "skysudoku(_, _).", 1, "unbound").
program(ss(latin(2), []), "skysudoku(_, _) :- throw(oops).", 1, "exception: oops").
program(ss(latin(3), [g(1,1,1), g(2,1,2), g(2,2,1)]), "solve(1,2,3, 2,3,1, 3,1,2).", 0, "All cases pass").
program(ss(latin(3), [g(1,1,1), g(2,1,2), g(2,2,1)]), "solve(1,2,3, 2,1,3, 3,1,2).", 1, "wrong").

:- begin_tests(test_file).

test(it_names_the_fault, [forall(( checker(Prolog, Arguments), program(Puzzle, Program, Expected, Words) )),
                          true(( Status == Expected, once(sub_string(Output, _, _, _, Words)), \+ sub_string(Output, _, _, _, "warning") ))]) :-
    with_output_to(string(Text), ( skysudoku_test_file(current_output, [Puzzle]), writeln(Program) )),
    with_scratch_folder(Folder, ( write_file(Folder, 'both.pl', Text), program_output(Prolog, Arguments, Folder, "", Status, Output, _) )).
test(bad_cases, [forall(member(Cases-Formal, [[]-domain_error(non_empty_list, []), [ss(3, [])]-representation_error(max_skysudoku_solutions)])),
                 throws(error(Formal, context(skysudoku_test_file/2, _)))]) :-
    skysudoku_test_file(current_output, Cases).

:- end_tests(test_file).
