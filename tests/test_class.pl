:- module(test_class, []).
:- use_module(library(plunit)).
:- use_module(library(filesex)).
:- use_module(library(process)).
:- use_module(library(skysudoku), [skysudoku/2]).
:- use_module(library(skysudoku/grade)).
:- use_module(library(skysudoku/grading/exercise), [exercise_sample/2]).
:- use_module(support/class).
:- use_module(support/grading).
:- use_module(support/process).

/** <module> A class as Moodle and Canvas deliver it: who is a student, which file is the program, and what is kept
*/

main("skysudoku(ss(_, Clues), Rows) :- rows(Clues, Rows).\n").
helpers("rows(_, [[1]]).\n").
wrong("skysudoku(_, Rows) :- Rows = [[2]].\n").

% The files of a student in Moodle, the total, and a part of the note.
handed_in(['README.txt'-"Run\nskysudoku(ss(1,[]),S).\n", 'sky.pl'-Right], 2, '') :- right(Right).
handed_in(['sky_v9.pl'-Wrong, 'sky_v10.pl'-Right], 2, 'took sky_v10.pl as the newest of 2') :- right(Right), wrong(Wrong).
handed_in(['sky_old.pl'-Wrong, 'sky.pl'-Right], 2, 'took sky.pl') :- right(Right), wrong(Wrong).
handed_in([old('z.pl')-Wrong, 'a.pl'-Right], 2, 'took a.pl') :- right(Right), wrong(Wrong).
handed_in(['main.pl'-":- [helpers, solver].\n", 'solver.pl'-Main, 'helpers.pl'-Helpers], 2, '') :- main(Main), helpers(Helpers).
handed_in(['solver.pl'-Main, 'helpers.pl'-Helpers], 2, 'also loaded helpers.pl') :- main(Main), helpers(Helpers).
handed_in(['work.zip'-['work/sky.pl'-Right, '__MACOSX/work/._sky.pl'-"junk"]], 2, '') :- right(Right).
handed_in(['work.zip'-['../../sky.pl'-Right]], 2, '') :- right(Right).
handed_in([old('sky.pl')-Right, 'tests.pl'-"test :-\nskysudoku(ss(1,[]), _).\n", 'data.pl'-"skysudoku(a, b).\n"], 2, '') :- right(Right).
handed_in(['solution.pl'-Solving, 'starter.pl'-"skysudoku(_, _) :- fail.\n"], 2, '') :-
    exercise_sample(skyscraper, Sample),
    once(skysudoku(Sample, Rows)),
    format(string(Solving), "skysudoku(ss(K, _), Rows) :- K == 1 -> Rows = [[1]] ; Rows = ~q.~n", [Rows]).
handed_in(['sky_v1.pl'-Right, 'sky_v2.pl'-"skysudoku(_, _) :- fail.\n"], 0, 'took sky_v2.pl') :- right(Right).
handed_in(['sky.pl.txt'-Right], 2, '') :- right(Right).
handed_in(['report.pdf'-"%PDF"], 0, 'no Prolog program').
handed_in(['sky.pl'-"skysudoku(_, _) :- oops(.\n"], 0, 'Syntax error').
handed_in(['work.rar'-"Rar!"], '', 'work.rar was not opened').
handed_in(['work.zip'-"PK, cut short"], '', 'work.zip was not opened').
handed_in(['sky.pl'-latin("skysudoku(_, [[L\u00e4nge]]) :- L\u00e4nge = 1.\n")], '', 'UTF-8').
handed_in(['sky.pl'-latin("% L\u00e4nge\nskysudoku(_, [[1]]).\n")], 2, 'UTF-8').
handed_in(['sky.pl'-"skysudoku(_, [[X]]) :- fd_domain([X], 1, 1), fd_labeling([X]).\n"], '', 'GNU Prolog').
handed_in(['sky.pl'-":- use_module(library(clpfd)).\nskysudoku(_, [[X]]) :- X in 1..1, all_equal([X]).\n"], '', 'SICStus').
handed_in(['onlinetext.html'-"<p>skysudoku(_, [[1]]).</p>"], '', 'typed into').

hand_in(Number, Own-Content) :-
    ( Own = old(Name) -> true ; Name = Own ),
    moodle(Number, Name, Path),
    ( is_list(Content) -> zip(Path, Content) ; Content = latin(Text) -> put(Path, Text, iso_latin_1) ; put(Path, Content) ),
    ( Own = old(_) -> set_time_file(Path, _, [modified(1.0e9)]) ; true ).

canvas([ 'ann_201_9001_sky.pl'-Wrong, 'ann_201_9007_sky-1.pl'-Right, 'bob_LATE_202_9002_sky.pl'-Loader, 'bob_LATE_202_9003_helpers-2.pl'-Helpers,
         'bob_202_text.html'-"<p>Sorry</p>", 'van_dam_203_9004_my_sky.pl'-Right, 'van_dam_203_9005_my_sky_old.pl'-Wrong
       ]) :-
    right(Right), wrong(Wrong), main(Main), helpers(Helpers),
    string_concat(":- ensure_loaded(helpers).\n", Main, Loader).

class_of(Texts) :-
    forall(nth1(Number, Texts, Text), hand_in(Number, 'sky.pl'-Text)).

totals(Totals) :-
    sheet(Rows),
    findall(Total, member(_-Total-_, Rows), Totals).

% The seconds differ from run to run, so a stored result that has not changed was not run again.
stored_marks(Marks) :-
    expand_file_name('marks.store/marks-*.pl', Files),
    findall(Text, ( member(File, Files), read_file_to_string(File, Text, []) ), Marks).

replace_in(File, Old, New) :-
    read_file_to_string(File, Text, [encoding(utf8)]),
    atomic_list_concat([Before, After], Old, Text),
    atomic_list_concat([Before, After], New, Changed),
    put(File, Changed).

:- begin_tests(students).

test(moodle) :-
    findall(Files-Total-Part, handed_in(Files, Total, Part), Class),
    in_folder(( forall(( nth1(Number, Class, Files-_-_), member(File, Files) ), hand_in(Number, File)),
                put('in/Student 1_101_assignsubmission_onlinetext/onlinetext.html', "<p>Done.</p>"),
                grade([], Table),
                sheet(Rows)
              )),
    assertion(same_length(Rows, Class)),
    forall(( nth1(Number, Class, Files-Total-Part), atom_concat('Student ', Number, Name) ),
           assertion(( memberchk(Name-Total-Note, Rows), ( Part == '' -> Note == '' ; sub_atom(Note, _, _, _, Part) ), nonvar(Files) ))),
    assertion(sub_string(Table, _, _, _, "need a mark from you:\n  Student 15 (115): ")).
test(canvas, [forall(member(Form, [folder, zip, wrapped])), Students == [ann-2, bob-2, van_dam-2]]) :-
    canvas(Files),
    small_cases(Cases),
    in_folder(( (   Form == folder
                ->  forall(member(Name-Text, Files), ( atom_concat('in/', Name, Path), put(Path, Text) )), Class = in
                ;   findall(Path-Text, ( member(Name-Text, Files), ( Form == zip -> Path = Name ; atom_concat('in/', Name, Path) ) ), Pairs),
                    zip('in.zip', Pairs), Class = 'in.zip'
                ),
                graded(class(Class), Cases, [totals('marks.csv')], _, _),
                sheet(Rows)
              )),
    findall(Student-Total, member(Student-Total-_, Rows), Students).
test(names_that_only_look_like_canvas, Totals == [2, 2, 2, 2]) :-
    right(Right),
    in_folder(( forall(member(File, ['in/hw_1_2_jan.pl', 'in/hw_1_2_kim.pl', 'in/ann_2026_10_sky.pl', 'in/bob_2026_11_sky.pl']), put(File, Right)),
                grade([], _), totals(Totals) )).
test(a_lookalike_in_a_students_folder, Totals == [2, 0]) :-
    right(Right),
    in_folder(( put('in/ann/sky.pl', Right), put('in/ann/test_100_200_x.pl', ""), put('in/bob/a.pdf', ""), grade([], _), totals(Totals) )).
test(moodle_without_folders, Rows == ['Ann Lee'-2-'']) :-
    main(Main), helpers(Helpers),
    string_concat(":- [helpers].\n", Main, Loader),
    in_folder(( put('in/Ann Lee_7_assignsubmission_file_sky.pl', Loader), put('in/Ann Lee_7_assignsubmission_file_helpers.pl', Helpers),
                grade([], _), sheet(Rows) )).
test(a_name_that_is_not_utf8, [condition(on_unix), Totals == [2]]) :-
    right(Right),
    Script = 'd="in/$(printf "\\311")va_7_assignsubmission_file" && mkdir -p "$d" && cat > "$d/$(printf "l\\366s").pl" && \c
              LC_ALL=C.UTF-8 "$0" -f none "$1" grade in --cases cases; rm -r in feedback',
    current_prolog_flag(executable, Prolog),
    project_file('app/skysudoku.pl', App),
    in_folder(( put(cases, "ss(1,[]).\nss(1,[]).\n"), program_output(path(sh), ['-c', Script, Prolog, App], '.', Right, _, _, _), totals(Totals) )).
test(an_archive_that_is_too_large, Totals == ['', 2]) :-
    right(Right),
    findall(Name-"", ( between(1, 5001, Number), atom_number(Name, Number) ), Many),
    in_folder(( hand_in(1, 'work.zip'-Many), hand_in(2, 'sky.pl'-Right), grade([], _), totals(Totals), has_parts('marks.csv', ["5000 files"]) )).
test(a_link_is_not_followed, [condition(on_unix), Totals == [2, '']]) :-
    right(Right),
    in_folder(( class_of([Right, ""]), moodle(2, 'sky.pl', Link), delete_file(Link),
                link_file('../Student 1_101_assignsubmission_file/sky.pl', Link, symbolic), grade([], _), totals(Totals) )).

:- end_tests(students).

:- begin_tests(store).

test(interrupted_and_resumed, [forall(member(Signal, [int, kill])), Before-After == [2, '', '']-[2, 2, 2]]) :-
    right(Right),
    current_prolog_flag(executable, Prolog),
    project_file('app/skysudoku.pl', App),
    in_folder(( absolute_file_name('gate/open', Gate),
                make_directory(gate),
                format(string(Waiting), "skysudoku(_, [[1]]) :- repeat, ( exists_file(~q) -> ! ; sleep(0.02), fail ).~n", [Gate]),
                class_of([Right, Waiting, Right]),
                put(cases, "ss(1,[]).\nss(1,[g(1,1,1)]).\n"),
                unconfined(['-f', none, App, grade, in, '--cases', cases, '--jobs', 1]-'--no-confine', Arguments),
                process_create(Prolog, Arguments, [stdin(null), stdout(null), stderr(null), process(Process)]),
                once(( between(1, 3000, _), sleep(0.01), exists_file('marks.csv'), totals([2|_]) )),
                % Prolog loses a signal that reaches a thread while that starts, and the grader is about to start one.
                once(( between(1, 20, _), process_kill(Process, Signal), sleep(0.5), process_wait(Process, End, [timeout(0)]), End \== timeout )),
                totals(Before),
                stored_marks([First]),
                put(Gate, ""),
                command([in], 0, _, _),
                totals(After),
                stored_marks(All),
                assertion(memberchk(First, All))
              )).
test(one_student, [forall(member(Arguments, [[in, '--student', '102'], [in, '--student', 'Student 2'], ['in/Student 2_102_assignsubmission_file'], [in]])),
                   Totals-Same == [2, 2, 0]-2]) :-
    right(Right), wrong(Wrong),
    in_folder(( class_of([Right, Wrong, Wrong]), grade([feedback(feedback)], _), stored_marks(Before),
                hand_in(2, 'sky.pl'-Right), command(Arguments, 0, _, _), stored_marks(After), totals(Totals) )),
    aggregate_all(count, ( member(Marks, Before), memberchk(Marks, After) ), Same).
test(a_mended_copy, [forall(member(Old-New, [ 'bob/sky.pl'-'bob/sky.pl', 'B_7_assignsubmission_file/a.pl'-'B_7_assignsubmission_file/a.pl',
                                              'bob_201_9001_sky.pl'-'boblee_201_9009_sky-1.pl'
                                            ])),
                     Totals == [2, 2]]) :-
    right(Right), wrong(Wrong), small_cases(Cases),
    atom_concat('copy/', New, Mended),
    in_folder(( zip('in.zip', ['ann.pl'-Right, Old-Wrong]), put('copy/ann.pl', Right), put(Mended, Right),
                forall(member(Class, ['in.zip', copy, 'in.zip']), graded(class(Class), Cases, [totals('marks.csv')], _, _)),
                totals(Totals) )).
test(another_section, Totals == [2, 2, 0, 0]) :-
    right(Right), wrong(Wrong), small_cases(Cases),
    in_folder(( put('a/1.pl', Right), put('a/2.pl', Right), put('b/1.pl', Wrong), put('b/2.pl', Wrong),
                forall(member(Class, [a, b]), graded(class(Class), Cases, [totals('marks.csv')], _, _)), totals(Totals) )).
test(the_earned_total_is_typed_again, Totals == [2]) :-
    right(Right),
    in_folder(( class_of([Right]), grade([], _),
                forall(member(Old-New, [',2,Student'-',1,Student', ',1,Student'-',2,Student']), ( replace_in('marks.csv', Old, New), catch_warnings(grade([], _)) )),
                grade([weights([1.0, 1])], _), totals(Totals) )).
test(a_sheet_that_was_left_open, Totals-Scaled == [2, 1]-[10, 5]) :-
    right(Right), wrong(Wrong),
    in_folder(( class_of([Wrong, Right]), grade([], _), copy_file('marks.csv', open),
                hand_in(1, 'sky.pl'-Right), grade([], _),
                replace_in(open, ',2,Student 2', ',1,Student 2'), copy_file(open, 'marks.csv'),
                catch_warnings(grade([], _)), totals(Totals), grade([weights([5, 5])], _), totals(Scaled) )).
test(one_file_of_a_list, Totals == [2, 2]) :-
    right(Right), wrong(Wrong), small_cases(Cases),
    in_folder(( put('in/a.pl', Right), put('in/b.pl', Wrong), grade([], _), put('in/b.pl', Right),
                graded(['in/b.pl'], Cases, [totals('marks.csv')], _, _), totals(Totals) )).
test(other_weights, Totals-Later-After == [2.5]-[2.5]-Before) :-
    right(Right),
    in_folder(( class_of([Right]), grade([feedback(feedback)], _), stored_marks(Before),
                grade([weights([2, 0.5]), feedback(feedback)], _), totals(Totals), stored_marks(After),
                has_parts('feedback/Student 1_101_assignsubmission_file/feedback.txt', ["Points: 2.5"]),
                grade([], _), totals(Later) )).
test(another_time_limit, true(After \== Before)) :-
    right(Right),
    in_folder(( class_of([Right]), grade([], _), stored_marks(Before), grade([time_limit(5)], _), stored_marks(After) )).
test(other_cases, [forall(member(Cases-Options, [[ss(1, [])]-[], [ss(latin(3), [])]-[exercise(mini)]])), Formal-Totals == domain_error(skysudoku_cases, 'marks.csv')-[2]]) :-
    right(Right),
    in_folder(( class_of([Right]), grade([], _), catch(grade(Cases, Options, _), error(Formal, _), true), totals(Totals) )).
test(a_typed_total_is_kept, Totals-Later == [2, 1.5]-[2, 2]) :-
    right(Right),
    in_folder(( class_of([Right]), hand_in(2, 'work.rar'-""), grade([], _),
                replace_in('marks.csv', ',,,,Student 2', ',,,"1,5",Student 2'),
                catch_warnings(grade([], _)), grade([student('102')], _), totals(Totals),
                hand_in(2, 'sky.pl'-Right), grade([], _), totals(Later) )).
test(a_sheet_of_the_last_release_is_kept) :-
    right(Right),
    in_folder(( class_of([Right]), put('marks.csv', "file,1,total\na.pl,1,1\n"), catch_warnings(grade([], _)),
                has_parts('marks.store/replaced/1-marks.csv', ["a.pl,1,1"]) )).
test(an_edited_text_stays) :-
    right(Right),
    File = 'feedback/Student 1_101_assignsubmission_file/feedback.txt',
    in_folder(( class_of([Right]), grade([feedback(feedback)], _), replace_in(File, 'Points: 2.', 'Well done.'), grade([feedback(feedback)], _),
                has_parts(File, ["Well done."]) )).
test(no_output_overwrites_a_submission, [forall(member(Option, [feedback(in), feedback('in/bob'), csv('in/ann.txt'), totals('in/bob/bob.txt')])),
                                         true(subsumes_term(permission_error(_, _, _), Formal))]) :-
    right(Right), small_cases(Cases),
    in_folder(( put('in/ann.txt', Right), put('in/bob/bob.txt', Right),
                catch(graded(class(in), Cases, [Option], _, _), error(Formal, _), true),
                forall(member(File, ['in/ann.txt', 'in/bob/bob.txt']), has_parts(File, [Right])) )).
test(twice_within_the_class, Rows == [ann-2-'']) :-
    right(Right),
    in_folder(( put('ann.pl', Right), put('cases.pl', "ss(1,[]).\nss(1,[]).\n"), command(['.', '--cases', 'cases.pl'], 0, _, _),
                command(['.'], 0, _, _), sheet(Rows) )).

:- end_tests(store).

:- meta_predicate catch_warnings(0).

catch_warnings(Goal) :-
    setup_call_cleanup(asserta(user:thread_message_hook(format(_, _), warning, _), Hook), once(Goal), erase(Hook)).

:- begin_tests(confinement, [condition(on_unix)]).

test(a_program_stays_in_its_folder, Totals == [2, 0, 0, 0, 0, 0, 0, 2]) :-
    right(Right),
    in_folder(( moodle(1, 'sky.pl', Own),
                maplist(absolute_file_name, [Own, 'teacher.txt', 'new.txt'], [Neighbour, Teachers, New]),
                put(Teachers, "mine"),
                format(atom(Remove), 'rm ~w', [Teachers]),
                findall(Text, ( member(Goal, [ delete_file(Teachers), open(New, write, _), shell(Remove), chmod(Teachers, 0), tcp_socket(_),
                                               ( open(own, write, Out), close(Out), delete_file(own) )
                                             ]),
                                format(string(Text), ":- use_module(library(socket)).~nskysudoku(_, [[1]]) :- ~q.~n", [Goal]) ), Texts),
                format(string(Copying), ":- consult(~q).~n", [Neighbour]),
                class_of([Right, Copying|Texts]),
                grade([], _),
                totals(Totals),
                has_parts(Teachers, ["mine"]),
                assertion(\+ exists_file(New))
              )).
test(a_listed_file_reads_only_itself, [forall(member(Options-Total, [[]-0, [readable([in])]-2, [confine(false)]-2])), Totals == [Total]]) :-
    right(Right), small_cases(Cases),
    in_folder(( put('in/a.pl', Right), put('in/b.pl', ":- [a].\n"), graded(['in/b.pl'], Cases, [totals('marks.csv')|Options], _, _), totals(Totals) )).
test(our_engine_is_out_of_reach, true(Verdict \== correct)) :-
    built_library(Engine),
    format(string(Text), ":- use_foreign_library(~q).", [Engine]),
    verdicts([Text], [ss(1, [])], [], [Verdict]).
test(a_forged_report, Verdicts == [crashed(unreadable_report)]) :-
    verdicts(["skysudoku(_, _) :- forall(between(0, 5000, N), ( atom_concat('../', N, F), open('../part', write, S), \c
               write(S, 'outcome([], correct, 0, unknown).'), close(S), rename_file('../part', F) )), sleep(5)."], [ss(1, [])], [], Verdicts).

:- end_tests(confinement).

:- begin_tests(no_confinement, [condition(\+ on_unix)]).

test(nothing_runs_without_leave, throws(error(resource_error(skysudoku_confinement), _))) :-
    right(Right),
    in_folder(( class_of([Right]), grade([confine(true)], _) )).

:- end_tests(no_confinement).
