:- module(skysudoku_enrolment,
          [ enrolled/7                  % +Store, +Grading, +Who, +Worksheet, +CaseFiles, -Class, -Entries
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(filesex), [directory_file_path/3, make_directory_path/1]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module('../core/errors').
:- use_module('../grading/settings').
:- use_module(outputs).
:- use_module(returns).
:- use_module(roll).
:- use_module(store).
:- use_module(students).
:- use_module(worksheet).

/** <module> Finds the students of a run, and makes sure that it will write over none of their files
*/

%!  enrolled(+Store, +Grading, +Who, +Worksheet, +CaseFiles, -Class:list(pair), -Entries) is det.
%
%   Who is class(Path, Wanted), files(Files) with a file or folder for each student, or either(Path), which is a class unless
%   Store knows Path as a student. Class has Key-Student pairs, and Entries is as in roll_entries/4.

enrolled(Store, Grading, Who, Worksheet, CaseFiles, Class, Entries) :-
    _{caller: Caller, setup: Setup} :< Grading,
    get_dict(preloads, Setup, Preloads),
    findall(File, ( member(File, CaseFiles) ; member(File, Preloads) ; worksheet_files(Worksheet, File, _) ), Teachers),
    students(Who, Store, Grading, Teachers, Students, Sources),
    ( Sources = [Source], memberchk(Who, [class(Source, _), either(Source)]) -> IsClass = true ; IsClass = false ),
    student_keys(Store, IsClass, Students, Keys),
    roll_entries(Store, Students, Keys, Entries),
    pairs_keys_values(Class, Keys, Students),
    findall(Option-Path, output(Store, Grading, Worksheet, Entries, Option, Path), Outputs),
    findall(Path, ( member(Student, Students), get_dict(files, Student, Files), member(file(_, Shown, _, Own), Files), member(Path, [Shown, Own])
                  ; member(Path, Sources)
                  ), Submitted),
    append(Teachers, Submitted, Inputs),
    must_spare_inputs(Caller, Store, Outputs, Inputs),
    forall(get_dict(feedback, Grading, folder(Folder)), must_be_feedback_folder(Caller, Folder, Who, Students)).

%!  students(+Who, +Store, +Grading, +Teachers, -Students, -Sources) is det.

students(files(Files), _, Grading, _, Students, Paths) :-
    _{caller: Caller, setup: Setup} :< Grading,
    get_dict(scratch, Setup, Scratch),
    source_files(Caller, 'the files', Files, Paths),
    pairs_keys_values(Listed, Files, Paths),
    maplist(listed_student(Caller, Scratch), Listed, Students).
students(class(Path, Wanted), Store, Grading, Teachers, Students, [Path]) :-
    _{caller: Caller, setup: Setup} :< Grading,
    get_dict(scratch, Setup, Scratch),
    ( access_file(Path, exist) -> true ; raise(Caller, existence_error(source_sink, Path), 'there is no such folder or zip file', []) ),
    class_students(Caller, class(Path, Wanted), Scratch, is_no_submission(Store, Grading, Teachers), Students),
    must_have_some(Caller, Students, 'no student has handed in a program there').
students(either(Path), Store, Grading, Teachers, Students, Sources) :-
    stored_path(Store, Path, Relative),
    ( stored(Store, student(plain(Relative)), _) -> Who = files([Path]) ; Who = class(Path, '') ),
    students(Who, Store, Grading, Teachers, Students, Sources).

%!  is_no_submission(+Store, +Grading, +Teachers, +Path) is semidet.
%
%   Path is one of the teacher's inputs or the grader's outputs, which may lie in the folder of the class.

is_no_submission(Store, Grading, Teachers, Path) :-
    (   ( member(Own, Teachers) ; store_folder(Store, Own) ),
        maplist(absolute_file_name, [Own, Path], [Same, Same])
    ;   was_published(Store, Path)
    ;   stored_path(Store, Path, Relative),
        stored(Store, case_file(Relative), _)
    ;   get_dict(feedback, Grading, folder(Folder)),
        maplist(absolute_file_name, [Folder, Path], [Same, Same]),
        once(( stored(Store, student(_), Entry), get_dict(text, Entry, Name), directory_file_path(Folder, Name, File), was_published(Store, File)
             ; directory_files(Folder, [_, _])
             ))
    ),
    !.

%!  output(+Store, +Grading, +Worksheet, +Entries, -Option, -Path) is nondet.

output(_, Grading, _, _, Option, Path) :-
    member(Option, [csv, totals, gradescope]),
    get_dict(Option, Grading, file(Path)).
output(_, _, Worksheet, _, worksheet, Path) :-
    worksheet_files(Worksheet, _, Path).
output(Store, Grading, _, Entries, feedback, Path) :-
    get_dict(feedback, Grading, folder(Folder)),
    (   ( member(_-Entry, Entries) ; stored(Store, student(_), Entry) ),
        get_dict(text, Entry, Name),
        directory_file_path(Folder, Name, Path)
    ;   feedback_archive(Folder, Path)
    ).

%!  must_be_feedback_folder(+Caller, +Folder, +Who, +Students) is det.
%
%   Creates Folder, or raises an error if it is the class's or a student's own, where feedback would count as a submission.

must_be_feedback_folder(Caller, Folder, Who, Students) :-
    (   exists_directory(Folder),
        ( memberchk(Who, [class(Taken, _), either(Taken)]) ; member(Student, Students), get_dict(shown, Student, Taken) ),
        exists_directory(Taken),
        same_file(Folder, Taken)
    ->  raise(Caller, permission_error(create, directory, Folder), 'the option feedback/1 needs a folder without submissions', [])
    ;   catch(make_directory_path(Folder), error(_, _), fail),
        access_file(Folder, write)
    ->  true
    ;   raise(Caller, permission_error(create, directory, Folder), 'the folder of the option feedback/1 cannot be made', [])
    ).
