:- module(skysudoku_notes,
          [ student_notes/3,            % +Student, +Choice, -Notes
            excuse/5,                   % +Student, +Choice, +Problems, +Runs, -Excuse
            is_several_students/1       % +Choice
          ]).
:- use_module(library(apply), [exclude/3, maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module('../grading/verdicts').
:- use_module(candidates).

/** <module> What the teacher should know of a student, beyond the verdicts
*/

%!  student_notes(+Student:dict, +Choice, -Notes:list(string)) is det.

student_notes(Student, Choice, Notes) :-
    findall(Note, ( note(Student, Choice, Format, Arguments), format(string(Note), Format, Arguments) ), Notes).

%!  note(+Student, +Choice, -Format, -Arguments) is nondet.

note(Student, _, '~w was not opened: ~w', [Name, Why]) :-
    get_dict(unopened, Student, Unopened),
    member(Shown-Why, Unopened),
    file_base_name(Shown, Name).
note(Student, none, 'no Prolog program was handed in', []) :-
    \+ excuse(Student, none, [], [], _).
note(_, choice(_, Home, Others, _), 'took ~w as the newest of ~d versions, and not ~w', [Own, Count, Names]) :-
    Home = file(Own, _, _, Path),
    file_digest(Path, Digest),
    findall(Other, ( member(Other, Others), arg(4, Other, OtherPath), \+ file_digest(OtherPath, Digest) ), [First|Later]),
    length([Home, First|Later], Count),
    own_names([First|Later], Names).
note(_, choice(_, _, _, [First|Later]), '~w may be a newer version, but does not load', [Names]) :-
    own_names([First|Later], Names).
note(_, choice(Files, _, _, _), 'also loaded ~w, which the program needs but does not load', [Names]) :-
    once(append([First|Later], [_], Files)),
    own_names([First|Later], Names).
note(Student, _, 'handed in late', []) :-
    get_dict(owner, Student, canvas(_, _, true)).

%!  own_names(+Files, -Text) is det.

own_names(Files, Text) :-
    maplist(arg(1), Files, Names),
    atomic_list_concat(Names, ', ', Text).

%!  excuse(+Student:dict, +Choice, +Problems, +Runs, -Excuse:string) is semidet.
%
%   Excuse says why the program could not be run, if that is not the student's fault. Problems are its load errors.

excuse(Student, Choice, Problems, Runs, Excuse) :-
    findall(Error, ( member(run(Verdict, _, _, _), Runs), memberchk(Verdict, [raised(Error), load_error(Error)]) ), Errors),
    (   Choice == none
    ->  Ran = false
    ;   member(run(Verdict, _, _, _), Runs),
        Verdict \== correct
    ->  ( Errors = [_|_] -> true ; Problems = [_, _|_] ),
        ( memberchk(run(load_error(_), _, _, _), Runs) -> Ran = false ; Ran = true )
    ),
    _{files: Files, unopened: Unopened} :< Student,
    (   Unopened = [_|_],
        Ran == false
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

%!  is_several_students(+Choice) is semidet.
%
%   The versions seem to have several authors, because their names differ by more than words such as `old` and `v2`.

is_several_students(choice(_, Home, Others, _)) :-
    maplist(family, [Home|Others], Names),
    exclude(==([]), Names, Told),
    sort(Told, [_, _|_]).
