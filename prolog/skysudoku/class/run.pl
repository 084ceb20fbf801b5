:- module(skysudoku_class_run,
          [ grade_class/6               % +Caller, +Who, +Cases, +Options, -Grading, -Rows
          ]).
:- use_module(library(apply), [include/3, maplist/3]).
:- use_module(library(lists), [member/2, nth1/3, subtract/3]).
:- use_module(library(pairs), [pairs_keys/2, pairs_values/2]).
:- use_module(library(thread), [concurrent/3]).
:- use_module('../core/errors').
:- use_module('../engine/options').
:- use_module('../grading/confinement').
:- use_module('../grading/points').
:- use_module('../grading/pruning', [model_effort/3]).
:- use_module('../grading/scratch').
:- use_module('../grading/settings').
:- use_module('../text/printable').
:- use_module(by_hand).
:- use_module(conditions).
:- use_module(enrolment).
:- use_module(marking).
:- use_module(outputs).
:- use_module(returns).
:- use_module(roll).
:- use_module(sheets).
:- use_module(store).
:- use_module(worksheet).

/** <module> One run of the grader: check everything, grade who needs it, and write the results from the store
*/

%!  grade_class(+Caller, +Who, +Cases, +Options, -Grading:dict, -Rows:list(dict)) is det.
%
%   Who is as for enrolled/7. Cases is given(Puzzles, Files), where the puzzles were read from Files, or earlier_or(Goal), where
%   call(Goal, Options, Puzzles) makes them if the store has none for this exercise. Rows are those of the students in Who, or of
%   those whom the option student/1 selects.

grade_class(Caller, Who, Cases, Listed, Grading, Rows) :-
    given_options(Caller, Listed, Given),
    output_option(Caller, Given, totals, Totals),
    with_store(Caller, Totals, Store,
               with_scratch(Scratch,
                            ( with_remembered(Store, Given, Options),
                              cases(Cases, Store, Options, Puzzles, CaseFiles),
                              must_be_same_cases(Caller, Store, Options, Puzzles),
                              grading(Caller, Puzzles, Options, Scratch, Grading),
                              read_worksheet(Caller, Options, Worksheet),
                              enrolled(Store, Grading, Who, Worksheet, CaseFiles, Class, Entries),
                              chosen(Caller, Options, Class, Chosen),
                              must_be_ready(Grading, Chosen),
                              begin(Store, Grading, Options, Chosen, Entries),
                              forall(( member(File, CaseFiles), stored_path(Store, File, Name) ), store(Store, case_file(Name), true)),
                              include(needs_grading(Store, Grading, Given), Chosen, Due),
                              grade_students(Store, Grading, Chosen, Due),
                              pairs_keys(Chosen, Keys),
                              finish(Store, Grading, Worksheet, Keys, Rows)
                            ))).

%!  cases(+Cases, +Store, +Options, -Puzzles, -Files) is det.

cases(given(Puzzles, Files), _, _, Puzzles, Files).
cases(earlier_or(Goal), Store, Options, Puzzles, []) :-
    ( stored(Store, cases, Exercise-Earlier), \+ ( memberchk(exercise(Other), Options), Other \== Exercise ) -> Puzzles = Earlier ; call(Goal, Options, Puzzles) ).

%!  chosen(+Caller, +Options, +Class:list(pair), -Chosen:list(pair)) is det.

chosen(Caller, Options, Class, Chosen) :-
    (   own_option(Caller, Options, student(Text))
    ->  text_to_string(Text, String),
        atom_string(Wanted, String),
        include(is_called(Wanted), Class, Chosen),
        ( Chosen == [] -> raise(Caller, domain_error(skysudoku_student, Text), 'no student has the id or the name ~w', [Text]) ; true )
    ;   Chosen = Class
    ).

%!  is_called(+Wanted, +Student:pair) is semidet.

is_called(Wanted, _-Student) :-
    _{owner: Owner, shown: Shown} :< Student,
    owner_names(Owner, Name, Id),
    ( memberchk(Wanted, [Name, Id]) -> true ; atom_string(Wanted, Shown) ).

%!  must_be_ready(+Grading, +Chosen) is det.

must_be_ready(Grading, Chosen) :-
    _{caller: Caller, puzzles: Puzzles, setup: Setup, gradescope: Gradescope} :< Grading,
    must_have_some(Caller, Chosen, 'there is no file to grade: did the pattern match none?'),
    must_have_some(Caller, Puzzles, 'there is no case'),
    must_fit_limit(Caller, Grading),
    ( get_dict(readable, Setup, all) -> true ; must_be_confinable(Caller) ),
    must_preload(Caller, Grading),
    pairs_values(Chosen, Students),
    ( Gradescope == none -> true ; must_be_one_student(Students, Grading) ).

%!  begin(+Store, +Grading, +Options, +Chosen, +Entries) is det.
%
%   Stores the typed totals, the settings and the new students. The sheet is written now, to show who is still ungraded.

begin(Store, Grading, Options, Chosen, Entries) :-
    _{puzzles: Puzzles, setup: Setup} :< Grading,
    adopt_totals(Store, Grading),
    get_dict(exercise, Setup, Exercise),
    store(Store, cases, Exercise-Puzzles),
    ( forall(stored(Store, student(Key), _), memberchk(Key-_, Chosen)), \+ memberchk(student(_), Options) -> IsWhole = true ; IsWhole = false ),
    remember(Store, Options, IsWhole),
    forall(member(Key-Entry, Entries), store(Store, student(Key), Entry)),
    update_sheet(Store, Grading).

%!  needs_grading(+Store, +Grading, +Given, +Student:pair) is semidet.
%
%   True unless the stored marks can be kept. They are kept if the files and conditions are the same and no wanted feedback is
%   missing. They are also kept if the files match an earlier graded version, because a teacher may grade a mended copy and then
%   name the download again. The options student/1 and gradescope/1 always grade anew.

needs_grading(Store, Grading, Given, Key-Student) :-
    \+ ( \+ memberchk(student(_), Given),
         get_dict(gradescope, Grading, none),
         stored(Store, marks(Key), Marks),
         _{digests: [Latest|Replaced], file: File, feedback: Text} :< Marks,
         student_digest(Student, Digest),
         (   memberchk(Digest, Replaced)
         ->  printable(File, Shown),
             print_message(informational, format('Kept the marks of ~w, which has replaced the files that are here', [Shown]))
         ;   Digest == Latest,
             ( get_dict(feedback, Grading, none) -> true ; Text \== none ),
             \+ has_other_conditions(Store, Grading, Given, Marks)
         )
       ).

%!  has_other_conditions(+Store, +Grading, +Given, +Marks) is semidet.
%
%   A condition differs from that of Marks, and is a preload file, was given in this run, or has changed for the whole class. So a
%   student who was given more time keeps that result in an ordinary later run.

has_other_conditions(Store, Grading, Given, Marks) :-
    get_dict(conditions, Grading, Conditions),
    _{conditions: Earlier, class_options: Then} :< Marks,
    stored(Store, options, Now),
    subtract(Conditions, Earlier, Changed),
    member(Condition, Changed),
    functor(Condition, Name, 1),
    functor(Option, Name, 1),
    ( Name == preload ; memberchk(Option, Given) ; memberchk(Option, Now), \+ memberchk(Option, Then) ),
    !.

%!  grade_students(+Store, +Grading, +Chosen, +Due) is det.
%
%   Grades the students in Due in parallel. For feedback, the clpfd model's effort on each case is first measured and stored.

grade_students(Store, Grading, Chosen, Due) :-
    _{jobs: Jobs, feedback: Feedback, limits: Limits, puzzles: Puzzles} :< Grading,
    maplist(length, [Chosen, Due], [All, Count]),
    Kept is All - Count,
    ( Kept =:= 0 -> true ; print_message(informational, format('The marks of ~d of ~d are kept from an earlier run', [Kept, All])) ),
    (   ( Feedback == none ; Due == [] )
    ->  Model = none
    ;   stored(Store, model, Limits-Puzzles-Efforts)
    ->  Model = Efforts
    ;   maplist(model_effort(Limits), Puzzles, Model),
        store(Store, model, Limits-Puzzles-Model)
    ),
    put_dict(model, Grading, Model, Whole),
    findall(grade_student(Store, Whole, Student, Number/Count), nth1(Number, Due, Student), Goals),
    concurrent(Jobs, Goals, []).

%!  grade_student(+Store, +Grading, +Student:pair, +Place) is det.
%
%   A total that the teacher typed in is dropped if the student's files have changed, because it was meant for the old ones.

:- public grade_student/4.

grade_student(Store, Grading, Key-Student, Number/Count) :-
    mark_student(Student, Grading, Found),
    student_digest(Student, Digest),
    get_dict(conditions, Grading, Conditions),
    ( stored(Store, marks(Key), Old) -> get_dict(digests, Old, Earlier) ; Earlier = [] ),
    subtract(Earlier, [Digest], Replaced),
    stored(Store, options, Options),
    put_dict(_{digests: [Digest|Replaced], conditions: Conditions, class_options: Options}, Found, Marks),
    with_mutex(skysudoku_marks,
               sig_atomic(( adopt_totals(Store, Grading),
                            roll_row(Store, Grading, Key, Before),
                            ( Earlier = [Last|_], Last \== Digest -> store(Store, by_hand(Key), none) ; true ),
                            store(Store, marks(Key), Marks),
                            update_sheet(Store, Grading),
                            roll_row(Store, Grading, Key, After)
                          ))),
    maplist(get_dict(total), [Before, After], [Was, Is]),
    get_dict(file, Marks, File),
    printable(File, Name),
    (   memberchk(Was, [none, Is])
    ->  print_message(informational, format('Graded ~w (~d of ~d)', [Name, Number, Count]))
    ;   print_message(informational, format('Graded ~w (~d of ~d): the total was ~w, and is now ~w', [Name, Number, Count, Was, Is]))
    ).

%!  update_sheet(+Store, +Grading) is det.
%
%   Does nothing if the store has no folder. The sheet may then be a pipe, so it is written only once, at the end.

update_sheet(Store, Grading) :-
    ( store_folder(Store, _) -> roll_rows(Store, Grading, Rows), publish_totals(Store, Grading, Rows) ; true ).

%!  publish_totals(+Store, +Grading, +Rows) is det.

publish_totals(Store, Grading, Rows) :-
    _{totals: Totals, weights: Weights} :< Grading,
    forall(Totals = file(Sheet),
           ( totals_text(Weights, Rows, Text),
             publish(Store, Sheet, text(Text)),
             sum_points(Weights, Full),
             note_totals(Store, Full, Rows)
           )).

%!  finish(+Store, +Grading, +Worksheet, +Keys, -Rows) is det.

finish(Store, Grading, Worksheet, Keys, Rows) :-
    _{caller: Caller, weights: Weights, csv: Csv, feedback: Feedback, gradescope: Gradescope} :< Grading,
    maplist(roll_row(Store, Grading), Keys, Rows),
    print_table(Weights, Rows),
    roll_rows(Store, Grading, All),
    publish_totals(Store, Grading, All),
    forall(Csv = file(File), ( results_text(All, Text), publish(Store, File, text(Text)) )),
    ( Feedback == none -> true ; publish_feedback(Store, Grading, All) ),
    ( Gradescope == none -> true ; Rows = [Row], publish_gradescope(Store, Grading, Row) ),
    findall(Key, ( stored(Store, student(Key), _), \+ memberchk(Key, Keys) ), Others),
    length(Others, Count),
    ( Count =:= 0 -> true ; print_message(informational, format('Other students in the sheet, from earlier runs: ~d', [Count])) ),
    ( Worksheet == none -> true ; sum_points(Weights, Full), fill_worksheet(Caller, Store, Worksheet, Full, All) ),
    print_notes(All).
