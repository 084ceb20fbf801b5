:- module(skysudoku_class_run,
          [ grade_class/6               % +Caller, +Who, +Cases, +Options, -Grading, -Rows
          ]).
:- use_module(library(thread), [concurrent/3]).
:- use_module('../grading/pruning', [model_effort/3]).
:- use_module(conditions).
:- use_module(enrolment).
:- use_module(marking).
:- use_module(returns).
:- use_module(roll).
:- use_module(store).
:- use_module(tables).
:- use_module(totals).
:- use_module(worksheet).

/** <module> One run of the grader: check everything, grade who needs it, and write the results from the store
*/

%!  grade_class(+Caller, +Who, +Cases, +Options, -Grading:dict, -Rows:list(dict)) is det.
%
%   Who is as for enrolled/5. Cases is given(Puzzles, Files), where the puzzles were read from Files, or earlier_or(Goal), where
%   call(Goal, Options, Puzzles) makes them if the store has none for this exercise. Rows are those of the students in Who, or of
%   those whom the option student/1 selects.

grade_class(Caller, Who, Cases, Options, Grading, Rows) :-
    with_grading(Caller, Cases, Options, Grading,
                 ( read_worksheet(Grading, Worksheet),
                   enrolled(Grading, Who, Worksheet, Students, Entries),
                   must_be_ready(Grading, Students),
                   maplist(get_dict(key), Students, Keys),
                   begin(Grading, Keys, Entries),
                   grade_students(Grading, Students),
                   finish(Grading, Worksheet, Keys, Rows)
                 )).

%!  begin(+Grading, +Keys, +Entries) is det.
%
%   Stores the typed totals, the settings and the new students. The sheet is written now, to show who is still ungraded.

begin(Grading, Keys, Entries) :-
    Store = Grading.store,
    adopt_totals(Grading),
    store(Store, cases, Grading.setup.exercise-Grading.puzzles),
    forall(( member(File, Grading.case_files), stored_path(Store, File, Name) ), store(Store, case_file(Name), true)),
    remember(Grading, Keys),
    forall(member(Key-Entry, Entries), store(Store, student(Key), Entry)),
    update_sheet(Grading).

%!  grade_students(+Grading, +Students) is det.
%
%   Grades in parallel the Students whose marks cannot be kept. For feedback, first stores the clpfd model's effort on each case.

grade_students(Grading, Students) :-
    _{store: Store, limits: Limits, puzzles: Puzzles} :< Grading,
    exclude(keeps_marks(Grading), Students, Due),
    maplist(length, [Students, Due], [All, Count]),
    Kept is All - Count,
    ( Kept =:= 0 -> true ; print_message(informational, format('The marks of ~d of ~d are kept from an earlier run', [Kept, All])) ),
    (   ( Grading.feedback == none ; Due == [] )
    ->  Model = none
    ;   stored(Store, model, Limits-Puzzles-Model)
    ->  true
    ;   maplist(model_effort(Limits), Puzzles, Model),
        store(Store, model, Limits-Puzzles-Model)
    ),
    findall(grade_student(Grading.put(model, Model), Student, Number/Count), nth1(Number, Due, Student), Goals),
    concurrent(Grading.jobs, Goals, []).

%!  keeps_marks(+Grading, +Student) is semidet.
%
%   The stored marks are kept if the files and conditions are the same and no wanted feedback is missing. They are also kept if
%   the files match an earlier graded version, because a teacher may grade a mended copy and then name the download again. The
%   options student/1 and gradescope/1 always grade anew.

keeps_marks(Grading, Student) :-
    \+ memberchk(student(_), Grading.given),
    Grading.gradescope == none,
    stored(Grading.store, marks(Student.key), Marks),
    Marks.digests = [Latest|Replaced],
    (   memberchk(Student.digest, Replaced)
    ->  printable(Marks.file, Shown),
        print_message(informational, format('Kept the marks of ~w, which has replaced the files that are here', [Shown]))
    ;   Student.digest == Latest,
        ( Grading.feedback == none -> true ; Marks.feedback \== none ),
        \+ has_other_conditions(Grading, Marks)
    ).

%!  has_other_conditions(+Grading, +Marks) is semidet.
%
%   Marks were earned under other conditions than those of this run. A difference counts only if it is in the preload files, or in an
%   option that this run was given or that has changed for the whole class. So a later ordinary run keeps marks earned with extra time.

has_other_conditions(Grading, Marks) :-
    stored(Grading.store, options, Now),
    subtract(Grading.conditions, Marks.conditions, Changed),
    member(Condition, Changed),
    functor(Condition, Name, 1),
    functor(Option, Name, 1),
    ( Name == preload ; memberchk(Option, Grading.given) ; memberchk(Option, Now), \+ memberchk(Option, Marks.class_options) ),
    !.

%!  grade_student(+Grading, +Student, +Place) is det.
%
%   A total that the teacher typed in is dropped if the student's files have changed, because it was meant for the old ones.

:- public grade_student/3.

grade_student(Grading, Student, Number/Count) :-
    _{key: Key, digest: Digest} :< Student,
    _{store: Store, conditions: Conditions} :< Grading,
    mark_student(Student, Grading, Found),
    ( stored(Store, marks(Key), Old) -> Earlier = Old.digests ; Earlier = [] ),
    subtract(Earlier, [Digest], Replaced),
    stored(Store, options, Options),
    Marks = Found.put(_{digests: [Digest|Replaced], conditions: Conditions, class_options: Options}),
    with_mutex(skysudoku_marks,
               sig_atomic(( adopt_totals(Grading),
                            roll_row(Grading, Key, Before),
                            ( Earlier = [Last|_], Last \== Digest -> store(Store, by_hand(Key), none) ; true ),
                            store(Store, marks(Key), Marks),
                            update_sheet(Grading),
                            roll_row(Grading, Key, After)
                          ))),
    printable(Marks.file, Name),
    (   memberchk(Before.total, [none, After.total])
    ->  Change = ""
    ;   format(string(Change), ': the total was ~w, and is now ~w', [Before.total, After.total])
    ),
    print_message(informational, format('Graded ~w (~d of ~d)~w', [Name, Number, Count, Change])).

%!  update_sheet(+Grading) is det.
%
%   Does nothing if the store has no folder. The sheet may then be a pipe, so it is written only once, at the end.

update_sheet(Grading) :-
    ( store_folder(Grading.store, _) -> roll_rows(Grading, Rows), publish_totals(Grading, Rows) ; true ).

%!  finish(+Grading, +Worksheet, +Keys, -Rows) is det.

finish(Grading, Worksheet, Keys, Rows) :-
    maplist(roll_row(Grading), Keys, Rows),
    print_table(Grading.weights, Rows),
    roll_rows(Grading, All),
    ( Grading.totals == none -> true ; publish_totals(Grading, All) ),
    ( Grading.csv == none -> true ; publish_results(Grading, All) ),
    ( Grading.feedback == none -> true ; publish_feedback(Grading, All) ),
    ( Grading.gradescope == none -> true ; Rows = [Row], publish_gradescope(Grading, Row) ),
    aggregate_all(count, ( member(Other, All), \+ memberchk(Other.key, Keys) ), Count),
    ( Count =:= 0 -> true ; print_message(informational, format('Other students in the sheet, from earlier runs: ~d', [Count])) ),
    ( Worksheet == none -> true ; fill_worksheet(Grading, Worksheet, All) ),
    print_notes(All).
