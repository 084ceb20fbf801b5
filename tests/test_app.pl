:- module(test_app, []).
:- use_module(library(plunit)).
:- use_module(library(csv)).
:- use_module(library(process)).
:- use_module(library(prolog_wrap)).
:- use_module(library(skysudoku)).
:- use_module(library(skysudoku/cli/drafts), [no_solution/4]).
:- use_module(library(skysudoku/grade)).
:- use_module(library(skysudoku/core/json), [json_read/3]).
:- use_module(library(skysudoku/cli/flags), [command/4]).
:- use_module(support/process).

/** <module> The command line, and the students' test file
*/

towers("4:///1//////2//3//2/2/\n").

app(Folder, Arguments, Input, Status, Output, Errors) :-
    current_prolog_flag(executable, Prolog),
    project_file('app/skysudoku.pl', App),
    ( Arguments = [grade|_] -> unconfined(Arguments-'--no-confine', All) ; All = Arguments ),
    program_output(Prolog, ['-f', none, '--no-packs', App|All], Folder, Input, Status, Output, Errors).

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
% Under Wine, Prolog itself never learns that a pipe is closed.
test(a_closed_pipe_is_no_failure, [condition(on_unix), Line-Errors-Status == "1 2 3 4 5 6 7 8 9"-""-exit(0)]) :-
    current_prolog_flag(executable, Prolog),
    project_file('app/skysudoku.pl', App),
    process_create(Prolog, ['-f', none, App, solve, '--limit', 100000000, -], [stdin(pipe(In)), stdout(pipe(Out)), stderr(pipe(Err)), process(Process)]),
    call_cleanup(write(In, "ss(3,[v(9,w,1)])."), close(In)),
    call_cleanup(read_line_to_string(Out, Line), close(Out)),
    call_cleanup(read_string(Err, _, Errors), close(Err)),
    process_wait(Process, Status).
test(a_pattern_and_accents_on_windows, [condition(\+ on_unix), Output-Errors == "288\n12\n"-""]) :-
    with_scratch_folder(Folder,
        ( forall(member(File-Text, ['my \u00e9t\u00e9/a \u4e2d.txt'-"ss(2,[]).\n", 'my \u00e9t\u00e9/b.txt'-"ss(latin(3),[]).\n"]), write_file(Folder, File, Text)),
          atom_concat(Folder, '/my \u00e9t\u00e9/*.txt', Pattern),
          prolog_to_os_filename(Pattern, Typed),
          app(/, [count, Typed], "", 0, Output, Errors)
        )).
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
test(accents_in_the_c_locale, [condition(on_unix), true(sub_string(Output, _, _, _, "\"score\":1"))]) :-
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

lines(Text, Lines) :-
    split_string(Text, "\n", "", All),
    once(append(Lines, [""], All)).

has(Text, Part) :-
    once(sub_string(Text, _, _, _, Part)).

values(Key, Output, Values) :-
    objects(Output, Objects),
    findall(Value, ( member(Pairs, Objects), memberchk(Key = Value, Pairs) ), Values).

sudoku(Seed, Puzzle, Line) :-
    skysudoku_generate(3, Puzzle, [seed(Seed), views(none), min_givens(30)]),
    with_output_to(string(Line), skysudoku_write(current_output, Puzzle, [format(line)])).

% Runs Goal while the command line waits on the pipes In and Out.
talking(Arguments, In, Out, Process, Goal, Status) :-
    current_prolog_flag(executable, Prolog),
    project_file('app/skysudoku.pl', App),
    process_create(Prolog, ['-f', none, '--no-packs', App|Arguments], [stdin(pipe(In)), stdout(pipe(Out)), stderr(null), process(Process)]),
    ( on_unix -> set_stream(Out, timeout(30)) ; true ),
    call_cleanup(once(Goal), ( ( is_stream(In) -> close(In, [force(true)]) ; true ), close(Out), process_wait(Process, Status) )).

answer(In, Out, Question, Answer) :-
    write(In, Question),
    flush_output(In),
    read_line_to_string(Out, Answer).

:- begin_tests(batches).

test(the_order_is_kept, [forall(member(Threads, [1, 5])), Solutions-Numbers == Expected-Counting]) :-
    findall(Line-Rows, ( between(1, 30, Seed), sudoku(Seed, Puzzle, Line), once(skysudoku(Puzzle, Rows)) ), Some),
    findall(Pair, ( between(1, 100, _), member(Pair, Some) ), All),
    pairs_keys_values(All, Lines, Expected),
    atomic_list_concat(Lines, Input),
    with_scratch_folder(Folder, ( write_file(Folder, list, Input), app(Folder, [solve, '--json', '--threads', Threads, list], "", 0, Output, "") )),
    values(solution, Output, Solutions),
    values(puzzle, Output, Numbers),
    numlist(1, 3000, Counting).
test(a_bad_puzzle_spoils_only_itself, [forall(member(Input-Places-Good,
        [ "1...............\r\n19..............\r\n2...............\r\n"-[2]-[1, 3],
          "ss(2,[]).\nss(2,[g(9,1,1)]).\nss(2,[g(1 1)]).\nss(2,[]).\n"-[2, 3]-[1, 4],
          "4:///9//////2//3//2/2/\n4:///1//////2//3//2/2/\n"-[1]-[2],
          "1 . . .\n. ? oops .\n. . . .\n. . . 2\n\n1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 . .\n"-[2, 3]-[2],
          ".Shape~4x4\n.Nonsense~R1C1\n.~R1C1_2\n\n.Shape~4x4.~R1C1_2\n"-[2, 3]-[2],
          "ss(2,[]).\nss(2,[g(2,1,1)]\nss(2,[]).\nss(2,[]).\n"-[2]-[1, 3, 4],
          "ss(2,[]).\n% Two\nss(2,[]]).\nss(2,[]).\n"-[3]-[1, 3],
          "ss(2,[\nss(2,\n [g(1,1,1)\nss(2,\n [g(1,1,1)]).\n"-[1, 3]-[3],
          "ss(2,[]).\n4:///1//////2//3//2/2/\nss(2,[]).\n"-[2]-[1, 3],
          "ss(2,['a]).\nss(2,[]).\n\nss(2,[]).\n"-[1]-[2, 3],
          "{\"puzzle\":1,\"text\":\"ss(2,[]).\n{\"puzzle\":2,\"text\":\"ss(2,[]).\"}\n"-[1]-[2],
          "{\n\"size\":4,\n\"grid\": oops [\n[{},{}],\n[{},{}]\n]\n}\nss(2,[]).\n"-[3, 4]-[2],
          "[[1,0,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,0]\n[[1,0,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,0]]\n"-[1]-[2]
        ])), Status-Numbers == 1-Good]) :-
    app(/, [count, '--json', -], Input, Status, Output, Errors),
    values(puzzle, Output, Numbers),
    lines(Errors, Messages),
    maplist([Place, Message]>>( format(string(Start), 'skysudoku: user_input:~d: ', [Place]), string_concat(Start, _, Message) ), Places, Messages).
test(each_damaged_line_gets_its_message, true(( Output == "1\n", has(First, ":1: "), has(Second, ":2: ") ))) :-
    sudoku(1, _, Line),
    sub_string(Line, 1, _, 0, Short),
    atomic_list_concat([Short, Short, Line], Input),
    app(/, [count, -], Input, 1, Output, Errors),
    lines(Errors, [First, Second]).
test(a_refused_table_names_its_lines, true(has(Errors, "(in lines 1 to 8)"))) :-
    app(/, [count, -], "1 . . .\n. . . .\n. . . 2\n\n1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 . .\n", 1, "", Errors).
test(utf16_on_standard_input, Answer == "288") :-
    talking([count, -], In, Out, _,
            ( maplist(set_stream(In), [encoding(utf16le), newline(posix)]), write(In, "\ufeffss(2,[]).\r\n"), close(In), read_line_to_string(Out, Answer) ), exit(0)).
test(a_missing_file_spoils_only_itself, Output-Errors == "288\n"-"skysudoku: nowhere: No such file or directory\n") :-
    app(/, [count, nowhere, -], "ss(2,[]).", 1, Output, Errors).
test(time_limit, Output-Errors == "288\n"-"skysudoku: user_input:1: not done within --time-limit 1\n") :-
    app(/, [count, '--time-limit', 1, -], "ss(5,[]).\nss(2,[]).\n", 1, Output, Errors).
test(a_limit_that_ends_while_a_file_loads, Errors == "skysudoku: user_input:1: not done within --time-limit 0.001\n") :-
    app(/, [count, '--time-limit', 0.001, -], "ss(5,[anti_knight]).", 1, _, Errors).
test(an_answer_comes_before_the_next_line, Answers-Status == ["1", "1", "288"]-exit(0)) :-
    sudoku(1, _, Line),
    string_concat(Line, "\n# More follows.\n", Longer),
    talking([count, -], In, Out, _, maplist(answer(In, Out), [Line, Longer, "ss(2,[]).\n"], Answers), Status).
test(control_c, [condition(on_unix), forall(member(Next, ["", "ss(5,[]).\n"])), Rest-Status == end_of_file-exit(1)]) :-
    string_concat("ss(2,[]).\n", Next, Input),
    talking([count, '--threads', 1, -], In, Out, Process,
            ( answer(In, Out, Input, "288"), process_kill(Process, int), read_line_to_string(Out, Rest) ), Status).
test(a_bad_option_is_said_once, [forall(member(Flags-Word, [ ['--technique', nope]-"--technique", ['--format', line]-"cannot hold",
                                                             ['--min-givens', 9, '--max-givens', 3]-"--min-givens"
                                                           ])),
                                 true(( lines(Errors, [Line]), has(Line, Word) ))]) :-
    app(/, [generate, '--count', 1000000|Flags], "", 1, "", Errors).
test(each_seed_gets_its_effort, true(( lines(Errors, [_, Last]), has(Last, "puzzle 2: no puzzle") ))) :-
    app(/, [generate, 'latin(3)', '--count', 2, '--difficulty', extreme, '--max-nodes', 2000], "", 1, "", Errors).
test(a_booklet_has_the_good_puzzles, true(has(Output, "</html>"))) :-
    app(/, [booklet, -], "ss(2,[]).\nss(2,[v(4,n,1),v(4,s,4)]).", 1, Output, _).
test(no_other_puzzle_becomes_the_example, true(( Output == "", has(Errors, "--examples") ))) :-
    app(/, [booklet, '--examples', '[2]', -], "ss(2,[]).\nss(1,[]).\nss(1,[]).", 1, Output, Errors).
test(a_page_holds_one_puzzle, true(( Pages == 1, has(Errors, "only the first") ))) :-
    app(/, [generate, '4x4', '--count', '2', '--format', html], "", 1, Output, Errors),
    aggregate_all(count, sub_string(Output, _, _, _, "</html>"), Pages).

:- end_tests(batches).

:- begin_tests(commands).

test(rate, Found == [[puzzle = 1, level = Level, score = Score, techniques = json(Pairs)]]) :-
    towers(Text),
    once(skysudoku_read(text(Text), Puzzle)),
    skysudoku_difficulty(Puzzle, Level, [score(Score), techniques(Counts)]),
    findall(Name = Count, member(Name-Count, Counts), Pairs),
    app([rate, '--json', -], Output),
    objects(Output, Found),
    app([rate, -], Line),
    string_concat(Level, _, Line).
test(minimize, Output == "ss(2,[v(4,n,1),v(4,s,4)]).\n") :-
    app(/, [minimize, -], "ss(2,[v(4,n,1),g(1,1,1),v(4,s,4)]).", 0, Output, "").
test(check, [forall(member(Input-Expected-Words-Pairs,
        [ "ss(2,[v(4,n,1),g(1,2,2),v(4,s,1)])."-1-"v(4,s,1)"-[solutions = none, clash = ['v(4,n,1)', 'v(4,s,1)']],
          "ss(2,[v(4,n,1),g(1,1,1),v(4,s,4)])."-0-"r1c1 is 1"-[solutions = one, level = easy, spare = ['g(1,1,1)']],
          "ss(latin(2),[])."-1-"[12]"-[solutions = several, candidates = [[[1,2], [1,2]], [[1,2], [1,2]]]]
        ])), true(( Objects == [[puzzle = 1|Pairs]], has(Text, Words) ))]) :-
    app(/, [check, -], Input, Expected, Text, ""),
    app(/, [check, '--json', -], Input, Expected, Output, ""),
    objects(Output, Objects).
test(no_solution_names_the_clash, true(( string_concat("No solution.\n", _, Text), has(Text, "g(1,1,2)"), \+ has(Text, "g(2,3,3)") ))) :-
    Input = "ss(2,[g(1,1,1),g(2,3,3),g(1,1,2)]).",
    app(/, [solve, -], Input, 1, Text, _),
    app(/, [solve, '--json', -], Input, 1, Output, _),
    objects(Output, [[puzzle = 1, solution = @(null), clash = ['g(1,1,1)', 'g(1,1,2)']]]).
test(the_search_for_a_clash_is_bounded, Pairs == [clash = @(null)]) :-
    setup_call_cleanup(wrap_predicate(skysudoku_subsets:skysudoku_conflict(_, _), endless, _, ( repeat, fail )),
                       no_solution(ss(2, []), solve, Pairs, _),
                       unwrap_predicate(skysudoku_subsets:skysudoku_conflict/2, endless)).
test(large_heights, Solutions == [Rows]) :-
    once(skysudoku(ss(latin(11), []), Rows)),
    app(/, [solve, '--json', -], "ss(latin(11),[]).", 0, Output, ""),
    values(solution, Output, Solutions).
test(limits, [forall(member(Limit-Count, [2-2, inf-288])), true(( length(Solutions, Count), number_string(Count, Counted) ))]) :-
    app(/, [solve, '--json', '--limit', Limit, -], "ss(2,[]).", 0, Output, ""),
    values(solution, Output, Solutions),
    app(/, [count, '--limit', Limit, -], "ss(2,[]).", 0, Line, Errors),
    lines(Line, [Counted]),
    assertion(( Limit == inf -> Errors == "" ; has(Errors, "at least 2") )).
test(generated_objects_read_back, [forall(member(Format, [prolog, nswe, svg])), true(( Solved == Solutions, Solutions = [_, _] ))]) :-
    app([generate, 'latin(4)', '--max-givens', 0, '--count', 2, '--format', Format, '--json'], Objects),
    values(solution, Objects, Solutions),
    app(/, [solve, '--json', -], Objects, 0, Output, ""),
    values(solution, Output, Solved).
test(a_size_is_a_shape, [forall(member(Size-Expected, ['4x4'-2, '5x5'-latin(5), '6x6'-box(2, 3)])), Shape == Expected]) :-
    app([generate, Size], Output),
    term_string(ss(Shape, _), Output).
test(spellings_of_a_flag, [forall(member(Flags, [['--limit=3'], ['--time_limit', 9, '--limit', 3], ['--no-json', '--limit', 3, --]])), Output == "3\n"]) :-
    append([count|Flags], [-], Arguments),
    app(/, Arguments, "ss(2,[]).", 0, Output, _).
test(messages_name_flags, [forall(member(Arguments-Input-Words,
        [ [explain, -]-"ss(2,[])."-"--draft", [generate, '2x3']-""-"6x6", [solve, '--limit']-""-"--limit requires",
          [solve, -]-"1 2 3 4 1 2 3 4 1 2 3 4 1 2 3 4"-"--from nswe", [solve, -]-"1........................"-"--shape \"latin(5)\"",
          [generate, '--min-givens', 9, '--max-givens', 3]-""-"--min-givens or --keep", [rate, -]-"ss(2,[])."-"several"
        ])), true(has(Errors, Words))]) :-
    app(/, Arguments, Input, 1, _, Errors).
test(help_on_help, true(has(Output, "booklet"))) :-
    app([help, help], Output).
test(version, Output == Expected) :-
    project_file('pack.pl', Pack),
    read_file_to_terms(Pack, Facts, []),
    memberchk(version(Version), Facts),
    format(string(Expected), 'skysudoku ~w~n', [Version]),
    app(['--version'], Output).
test(each_flag_is_described, [forall(command(Command, _, _, _))]) :-
    app([help, Command], Output),
    lines(Output, Lines),
    forall(( member(Line, Lines), string_concat("  --", _, Line) ), assertion(( string_code(27, Line, Code), code_type(Code, upper) ))).

:- end_tests(commands).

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
