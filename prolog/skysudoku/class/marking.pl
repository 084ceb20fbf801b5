:- module(skysudoku_marking,
          [ mark_student/3              % +Student, +Grading, -Marks
          ]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module('../grading/exercise').
:- use_module('../grading/feedback').
:- use_module('../grading/judge').
:- use_module('../grading/supervisor').
:- use_module('../grading/verdicts').
:- use_module(candidates).
:- use_module(choice).
:- use_module(store, [file_digest/2]).

/** <module> Runs one student's program on the cases, and notes what the teacher should know beyond the verdicts
*/

%!  mark_student(+Student:dict, +Grading:dict, -Marks:dict) is det.
%
%   Marks has the program's `file`, its `runs` (see program_run/5), its first load `problem`, the `notes`, an `excuse` (see
%   excuse/5), the `feedback` text, and the `preview` for Gradescope. An absent value is `none`.

mark_student(Student, Grading, Marks) :-
    chosen_program(Student, Grading, Choice),
    run_program(Choice, Student, Grading, Problems, Found),
    ( Problems = [First|_] -> verdict_detail(load_error(First), Problem) ; Problem = none ),
    ( excuse(Student, Choice, Problems, Found.runs, Excuse) -> true ; Excuse = none ),
    findall(Note, ( note(Student, Choice, Excuse, Format, Arguments), format(string(Note), Format, Arguments) ), Notes),
    Marks = Found.put(_{problem: Problem, notes: Notes, excuse: Excuse}).

%!  run_program(+Choice, +Student, +Grading, -Problems, -Found:dict) is det.

run_program(none, Student, Grading, [], _{file: File, runs: Runs, feedback: "", preview: ""}) :-
    File = Student.shown,
    exercise_predicate(Grading.setup.exercise, Predicate),
    Run = run(load_error(error(existence_error(procedure, Predicate), _)), 0.0, unknown, some),
    findall(Run, member(_, Grading.puzzles), Runs).
run_program(choice(Files, file(_, File, _, _), _, _), Student, Grading, Problems,
            _{file: File, runs: Runs, feedback: Feedback, preview: Preview}) :-
    _{setup: Setup, limits: Limits, puzzles: Puzzles, model: Model} :< Grading,
    maplist(arg(1), Files, Names),
    maplist(arg(4), Files, Paths),
    Source = source(Student.root, Paths),
    with_program(Source, Setup, Program,
                 ( findall(Run, ( member(Puzzle, Puzzles), program_run(Program, Limits, Puzzle, [], Run) ), Runs),
                   program_loaded(Program, Loaded),
                   pairs_keys_values(Cases, Puzzles, Runs),
                   ( Model == none -> Feedback = none ; feedback_text(Program, Grading, Names, Cases, Model, Feedback) )
                 )),
    memberchk(Loaded, [ready(Problems), refused(_, _, Problems)]),
    ( Grading.gradescope == none -> Preview = none ; preview_text(Source, Grading, Names, Preview) ).

%!  note(+Student, +Choice, +Excuse, -Format, -Arguments) is nondet.

note(Student, _, _, '~w was not opened: ~w', [Name, Why]) :-
    member(Shown-Why, Student.unopened),
    file_base_name(Shown, Name).
note(_, none, none, 'no Prolog program was handed in', []).
note(_, choice(_, Home, Others, _), _, 'took ~w as the newest of ~d versions, and not ~w', [Own, Count, Names]) :-
    Home = file(Own, _, _, Path),
    file_digest(Path, Digest),
    findall(Other, ( member(Other, Others), arg(4, Other, OtherPath), \+ file_digest(OtherPath, Digest) ), [First|Later]),
    length([Home, First|Later], Count),
    own_names([First|Later], Names).
note(_, choice(_, _, _, [First|Later]), _, '~w may be a newer version, but does not load', [Names]) :-
    own_names([First|Later], Names).
note(_, choice(Files, _, _, _), _, 'also loaded ~w, which the program needs but does not load', [Names]) :-
    once(append([First|Later], [_], Files)),
    own_names([First|Later], Names).
note(Student, _, _, 'handed in late', []) :-
    Student.owner = canvas(_, _, true).

%!  own_names(+Files, -Text) is det.

own_names(Files, Text) :-
    maplist(arg(1), Files, Names),
    atomic_list_concat(Names, ', ', Text).

%!  excuse(+Student:dict, +Choice, +Problems, +Runs, -Excuse:string) is semidet.
%
%   Excuse says why the program could not be run, if that is not the student's fault. Problems are its load errors. Unless a run ended
%   in an error, at least two Problems are required, because one alone does not explain a wrong answer.

excuse(Student, Choice, Problems, Runs, Excuse) :-
    findall(Error, ( member(run(Verdict, _, _, _), Runs), memberchk(Verdict, [raised(Error), load_error(Error)]) ), Errors),
    once(( Errors = [_|_] ; Problems = [_, _|_], member(run(Failed, _, _, _), Runs), Failed \== correct )),
    Files = Student.files,
    (   Student.unopened = [_|_],
        memberchk(run(load_error(_), _, _, _), Runs)
    ->  Excuse = "the program may be in a file that was not opened"
    ;   Choice == none
    ->  once(( member(File, Files), arg(1, File, Own), file_name_extension(_, html, Own), mentions_exercise(File) )),
        Excuse = "the program was typed into the course's page, and not handed in as a file"
    ;   member(Problem, Problems),
        subsumes_term(error(not_utf8, _), Problem),
        member(Other, Problems),
        subsumes_term(error(syntax_error(_), _), Other)
    ->  Excuse = "the program is not saved as UTF-8, so its names cannot be read"
    ;   Problems = [_|_],
        member(file(Own, _, _, _), Files),
        sub_atom(Own, _, _, _, '\ufffd')
    ->  Excuse = "the names of its files are not in UTF-8"
    ;   member(File, Files),
        may_be_program(File),
        has_text(File, ["fd_domain(", "fd_labeling(", "fd_labelingff(", "fd_all_different", "g_assign("]),
        \+ has_text(File, ["library(clpfd)"])
    ->  Excuse = "the program is for GNU Prolog, whose constraints are not provided"
    ;   member(Error, Errors),
        sub_term(Missing, Error),
        subsumes_term(existence_error(sicstus_feature, _), Missing)
    ->  verdict_detail(raised(Error), Words),
        format(string(Excuse), 'the program needs more of SICStus than is provided: ~w', [Words])
    ).
