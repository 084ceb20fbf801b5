:- module(skysudoku_enrolment,
          [ enrolled/5                  % +Grading, +Who, +Worksheet, -Chosen, -Entries
          ]).
:- use_module(library(filesex), [directory_file_path/3, make_directory_path/1]).
:- use_module('../engine/options').
:- use_module('../grading/settings').
:- use_module(downloads, [owner_identity/4]).
:- use_module(returns).
:- use_module(roll).
:- use_module(store).
:- use_module(students).
:- use_module(worksheet).

/** <module> Finds the students of a run, and makes sure that it will write over none of their files
*/

%!  enrolled(+Grading, +Who, +Worksheet, -Chosen:list(dict), -Entries) is det.
%
%   Who is class(Path, Wanted) as in staged/4, files(Files) with a file or folder for each student, or either(Path), which is a class
%   unless the store knows Path as a student. Chosen are the students of Who, or those whom the option student/1 selects, as
%   identified/3 gives them. Entries is as in roll_entries/3, for all the students of Who, chosen or not.

enrolled(Grading, Who, Worksheet, Chosen, Entries) :-
    _{caller: Caller, store: Store, case_files: Cases, setup: Setup} :< Grading,
    findall(File, ( member(File, Cases) ; member(File, Setup.preloads) ; worksheet_files(Worksheet, File, _) ), Teachers),
    students(Who, Grading, Teachers, Students, Sources),
    roll_entries(Store, Students, Entries),
    findall(Option-Path, output(Grading, Worksheet, Entries, Option, Path), Outputs),
    findall(Path, ( member(Student, Students), member(file(_, Shown, _, Own), Student.files), member(Path, [Shown, Own])
                  ; member(Path, Sources)
                  ; member(Path, Teachers)
                  ), Inputs),
    must_spare_inputs(Caller, Store, Outputs, Inputs),
    forall(Grading.feedback = folder(Folder), must_be_feedback_folder(Caller, Folder, Sources, Students)),
    (   own_option(Caller, Grading.options, student(Text))
    ->  include(is_called(Text), Students, Chosen),
        ( Chosen == [] -> raise(Caller, domain_error(skysudoku_student, Text), 'no student has the id or the name ~w', [Text]) ; true )
    ;   Chosen = Students
    ).

%!  students(+Who, +Grading, +Teachers, -Students, -Sources) is det.

students(files(Files), Grading, _, Students, Paths) :-
    source_files(Grading.caller, 'the files', Files, Paths),
    maplist(listed_student(Grading), Files, Paths, Found),
    maplist(identified(Grading.store), Found, Students).
students(class(Path, Wanted), Grading, Teachers, Students, [Path]) :-
    _{caller: Caller, store: Store} :< Grading,
    ( access_file(Path, exist) -> true ; raise(Caller, existence_error(source_sink, Path), 'there is no such folder or zip file', []) ),
    class_students(Grading, Path, Wanted, is_no_submission(Grading, Teachers), Found),
    must_have_some(Caller, Found, 'no student has handed in a program there'),
    maplist(identified(Store), Found, Own),
    ( original_class(Store, Own, Students) -> true ; Students = Own ).
students(either(Path), Grading, Teachers, Students, Sources) :-
    stored_path(Grading.store, Path, Relative),
    ( stored(Grading.store, student(plain(Relative)), _) -> Who = files([Path]) ; Who = class(Path, '') ),
    students(Who, Grading, Teachers, Students, Sources).

%!  is_called(+Text, +Student) is semidet.

is_called(Text, Student) :-
    text_to_string(Text, Wanted),
    owner_identity(Student.owner, _, Name, Id),
    once(( member(Own, [Name, Id, Student.shown]), text_to_string(Own, Wanted) )).

%!  is_no_submission(+Grading, +Teachers, +Path) is semidet.
%
%   Path is one of the teacher's inputs or the grader's outputs, which may lie in the folder of the class.

is_no_submission(Grading, Teachers, Path) :-
    Store = Grading.store,
    (   ( member(Own, Teachers) ; store_folder(Store, Own) ),
        maplist(absolute_file_name, [Own, Path], [Same, Same])
    ;   was_published(Store, Path)
    ;   stored_path(Store, Path, Relative),
        stored(Store, case_file(Relative), _)
    ;   Grading.feedback = folder(Folder),
        maplist(absolute_file_name, [Folder, Path], [Same, Same]),
        (   stored(Store, student(_), Entry), directory_file_path(Folder, Entry.text, File), was_published(Store, File)
        ;   directory_files(Folder, [_, _])
        )
    ),
    !.

%!  output(+Grading, +Worksheet, +Entries, -Option, -Path) is nondet.

output(Grading, _, _, Option, Path) :-
    member(Option, [csv, totals, gradescope]),
    Grading.Option = file(Path).
output(_, Worksheet, _, worksheet, Path) :-
    worksheet_files(Worksheet, _, Path).
output(Grading, _, Entries, feedback, Path) :-
    Grading.feedback = folder(Folder),
    (   ( member(_-Entry, Entries) ; stored(Grading.store, student(_), Entry) ),
        directory_file_path(Folder, Entry.text, Path)
    ;   feedback_archive(Folder, Path)
    ).

%!  must_spare_inputs(+Caller, +Store, +Outputs:list(pair), +Inputs:list) is det.
%
%   Raises an error if one of Outputs, which are Option-Path pairs, is the same file as an input or as another output. Feedback files
%   are not compared with each other. A feedback file that the grader wrote earlier is not compared with the inputs either.

must_spare_inputs(Caller, Store, Outputs, Inputs) :-
    (   member(Option-Path, Outputs),
        exists_file(Path),
        \+ ( Option == feedback, was_published(Store, Path) ),
        member(Input, Inputs),
        same_file(Path, Input)
    ->  raise(Caller, permission_error(open, source_sink, Path), 'the option ~w/1 would write ~w, which the grader reads', [Option, Path])
    ;   append(_, [First-Path|Later], Outputs),
        First \== feedback,
        member(Second-Other, Later),
        same_file(Path, Other)
    ->  raise(Caller, permission_error(open, source_sink, Other), 'the options ~w/1 and ~w/1 name the same file', [First, Second])
    ;   true
    ).

%!  must_be_feedback_folder(+Caller, +Folder, +Sources, +Students) is det.
%
%   Creates Folder, or raises an error if it is the class's or a student's own, where feedback would count as a submission.

must_be_feedback_folder(Caller, Folder, Sources, Students) :-
    (   exists_directory(Folder),
        ( member(Taken, Sources) ; member(Student, Students), Taken = Student.shown ),
        exists_directory(Taken),
        same_file(Folder, Taken)
    ->  raise(Caller, permission_error(create, directory, Folder), 'the option feedback/1 needs a folder without submissions', [])
    ;   catch(make_directory_path(Folder), error(_, _), fail),
        access_file(Folder, write)
    ->  true
    ;   raise(Caller, permission_error(create, directory, Folder), 'the folder of the option feedback/1 cannot be made', [])
    ).
