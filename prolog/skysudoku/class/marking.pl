:- module(skysudoku_marking,
          [ mark_student/3,             % +Student, +Grading, -Marks
            student_digest/2,           % +Student, -Digest
            must_be_one_student/2,      % +Students, +Grading
            must_preload/2              % +Caller, +Grading
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module('../core/errors').
:- use_module('../grading/exercise').
:- use_module('../grading/feedback').
:- use_module('../grading/judge').
:- use_module('../grading/supervisor').
:- use_module('../grading/verdicts').
:- use_module(candidates).
:- use_module(choice).
:- use_module(notes).

/** <module> Runs one student's program on the cases
*/

%!  mark_student(+Student:dict, +Grading:dict, -Marks:dict) is det.
%
%   Marks has the program's `file`, its `runs` (see program_run/5), its first load `problem`, the `notes`, an `excuse` (see
%   excuse/5), the `feedback` text, and the `preview` for Gradescope. An absent value is `none`.

mark_student(Student, Grading, _{file: File, runs: Runs, problem: Problem, notes: Notes, excuse: Excuse, feedback: Feedback, preview: Preview}) :-
    chosen_program(Student, Grading, Choice),
    (   Choice = choice(Files, file(_, File, _, _), _, _)
    ->  run_program(Student, Grading, Files, Runs, Problems, Feedback, Preview)
    ;   get_dict(shown, Student, File),
        _{setup: Setup, puzzles: Puzzles} :< Grading,
        get_dict(exercise, Setup, Exercise),
        exercise_predicate(Exercise, Predicate),
        findall(run(load_error(error(existence_error(procedure, Predicate), _)), 0.0, unknown, some), member(_, Puzzles), Runs),
        Problems-Feedback-Preview = []-""-""
    ),
    ( Problems = [First|_] -> verdict_detail(load_error(First), Problem) ; Problem = none ),
    student_notes(Student, Choice, Notes),
    ( excuse(Student, Choice, Problems, Runs, Found) -> Excuse = Found ; Excuse = none ).

%!  run_program(+Student, +Grading, +Files, -Runs, -Problems, -Feedback, -Preview) is det.

run_program(Student, Grading, Files, Runs, Problems, Feedback, Preview) :-
    _{setup: Setup, limits: Limits, puzzles: Puzzles, model: Model, gradescope: Gradescope} :< Grading,
    get_dict(root, Student, Root),
    maplist(arg(1), Files, Names),
    maplist(arg(4), Files, Paths),
    Source = source(Root, Paths),
    with_program(Source, Setup, Program,
                 ( findall(Run, ( member(Puzzle, Puzzles), program_run(Program, Limits, Puzzle, [], Run) ), Runs),
                   program_loaded(Program, Loaded),
                   pairs_keys_values(Cases, Puzzles, Runs),
                   ( Model == none -> Feedback = none ; feedback_text(Program, Grading, Names, Cases, Model, Feedback) )
                 )),
    memberchk(Loaded, [ready(Problems), refused(_, _, Problems)]),
    ( Gradescope == none -> Preview = none ; preview_text(Source, Grading, Names, Preview) ).

%!  must_be_one_student(+Students:list(dict), +Grading) is det.
%
%   Raises an error unless Students is one student whose files seem to have one author, or lie beside Gradescope's metadata.

must_be_one_student(Students, Grading) :-
    (   Students = [Student],
        get_dict(shown, Student, Folder),
        atom_concat(Folder, '/../submission_metadata.json', Metadata),
        ( exists_file(Metadata) -> true ; chosen_program(Student, Grading, Choice), \+ is_several_students(Choice) )
    ->  true
    ;   get_dict(caller, Grading, Caller),
        raise(Caller, domain_error(skysudoku_option, gradescope), 'these files seem to be a whole class, but Gradescope grades one student at a time', [])
    ).

%!  student_digest(+Student:dict, -Digest:atom) is det.
%
%   Digest changes with the names and the contents of the student's files.

student_digest(Student, Digest) :-
    _{files: Files, unopened: Unopened} :< Student,
    findall(Own-Content, ( member(file(Own, _, _, Path), Files), file_digest(Path, Content) ), Contents),
    msort(Contents, Sorted),
    findall(Name, ( member(Shown-_, Unopened), file_base_name(Shown, Name) ), Closed),
    format(string(Text), '~k', [Sorted-Closed]),
    bytes_digest(Text, Digest).

%!  must_preload(+Caller, +Grading) is det.
%
%   Raises an error if one of the teacher's preload files does not load cleanly, because every student would get the blame.

must_preload(Caller, Grading) :-
    _{setup: Setup, limits: Limits} :< Grading,
    _{preloads: Preloads, exercise: Exercise} :< Setup,
    exercise_predicate(Exercise, Predicate),
    (   append(Before, [Preload|_], Preloads),
        put_dict(_{preloads: Before, load_errors: warn}, Setup, Own),
        with_program(source(Preload, [Preload]), Own, Program, ( program_report(Program, Limits, origin, _), program_loaded(Program, Loaded) )),
        memberchk(Loaded, [ready([Error|_]), refused(_, _, [Error|_])]),
        Error \=@= error(existence_error(procedure, Predicate), _)
    ->  verdict_detail(load_error(Error), Words),
        raise(Caller, domain_error(skysudoku_preload, Preload), 'this file has an error: ~w', [Words])
    ;   true
    ).
