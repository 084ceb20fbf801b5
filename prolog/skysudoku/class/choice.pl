:- module(skysudoku_choice,
          [ chosen_program/3,           % +Student, +Grading, -Choice
            has_one_author/2            % +Student, +Grading
          ]).
:- use_module('../../skysudoku', [skysudoku_violation/3]).
:- use_module('../grading/exercise').
:- use_module('../grading/supervisor').
:- use_module(candidates).

/** <module> Finds the program among a student's files, by loading them

A version is a file with clauses of the exercise's predicate. A version may be loaded by itself or by another file.
*/

%!  chosen_program(+Student:dict, +Grading:dict, -Choice) is det.
%
%   Choice is `none`, or choice(Files, Home, Others, Broken). Files are to be loaded in that order, and Home is the version that
%   they load. Others are the other versions. Broken are files that look like a newer version but do not load.

chosen_program(Student, Grading, Choice) :-
    _{root: Root, files: Files} :< Student,
    ( Files = [file(_, _, _, Root)] -> All = Files ; include(may_be_program, Files, All) ),
    partition(is_named_prolog, All, Prolog, Texts),
    (   All = [Only]
    ->  Choice = choice(All, Only, [], [])
    ;   member(Kind, [Prolog, Texts]),
        likeliest(Kind, Tried),
        convlist(trial(Student, Grading, []), Tried, Trials),
        Trials = [_|_]
    ->  best(Student, Grading, Tried, Trials, Choice)
    ;   member(Kind, [Prolog, Texts]),
        ( include(mentions_exercise, Kind, Likely) ; Likely = Kind ),
        Likely = [_|_]
    ->  newest(Likely, File),
        Choice = choice([File], File, [], [])
    ;   Choice = none
    ).

%!  has_one_author(+Student:dict, +Grading:dict) is semidet.
%
%   The files lie beside Gradescope's metadata, or the names of their versions differ only by words such as `old` and `v2`.

has_one_author(Student, Grading) :-
    atom_concat(Student.shown, '/../submission_metadata.json', Metadata),
    (   \+ exists_file(Metadata),
        chosen_program(Student, Grading, Choice),
        Choice = choice(_, Home, Others, _)
    ->  findall(Words, ( member(File, [Home|Others]), family(File, Words), Words \== [] ), Families),
        \+ sort(Families, [_, _|_])
    ;   true
    ).

%!  likeliest(+Files, -Tried) is det.
%
%   Tried is at most 30 of Files, because trying a file takes a process. Files that mention the exercise's predicate come first.

likeliest(Files, Tried) :-
    partition(mentions_exercise, Files, Likely, Others),
    findall(File, limit(30, ( member(File, Likely) ; member(File, Others) )), Tried).

%!  trial(+Student, +Grading, +Helpers, +File, -Trial) is semidet.
%
%   Loads Helpers and File, and runs a sample puzzle. Fails unless they define the exercise's predicate. Trial is trial(Files,
%   Home, Kind, Missing, ProblemCount, LoadedFiles). Kind is `facts` if no clause of the predicate has a body, and else `solves`,
%   `wrong` or `silent` (no ground first answer). Missing is the error of an undefined predicate, or `none`.

trial(Student, Grading, Helpers, File, trial(Files, Home, Kind, Missing, Count, Loaded)) :-
    _{setup: Setup, limits: limits(Allowed, _)} :< Grading,
    exercise_sample(Setup.exercise, Sample),
    append(Helpers, [File], Files),
    maplist(arg(4), Files, Paths),
    Brief is min(Allowed, 1),
    with_program(source(Student.root, Paths), Setup.put(load_errors, warn), Program,
                 ( program_report(Program, limits(Brief, 0), origin, origin(Homes, Rules, Loaded)),
                   program_loaded(Program, ready(Problems)),
                   program_report(Program, limits(Brief, 0), answers(Sample, []), outcome(Answers, End, _, _))
                 )),
    ( member(Own, Homes), Home = file(Own, _, _, _), memberchk(Home, Student.files) -> true ; Home = File ),
    ( Rules =:= 0 -> Kind = facts ; answer_kind(Sample, Answers, Kind) ),
    ( subsumes_term(raised(error(existence_error(procedure, _), _)), End) -> End = raised(error(Missing, _)) ; Missing = none ),
    length(Problems, Count).

%!  answer_kind(+Puzzle, +Answers, -Kind) is det.

answer_kind(Puzzle, Answers, Kind) :-
    ( Answers = [Rows|_], ground(Rows) -> ( skysudoku_violation(Puzzle, Rows, _) -> Kind = wrong ; Kind = solves ) ; Kind = silent ).

%!  best(+Student, +Grading, +Tried, +Trials, -Choice) is det.
%
%   Chooses the newest version, and then the best way to load it.

best(Student, Grading, Tried, Trials, choice(Files, Home, Others, Broken)) :-
    exclude(is_no_version(Trials), Trials, Real),
    maplist(arg(2), Real, Homes),
    sort(Homes, Versions),
    newest(Versions, Home),
    once(select(Home, Versions, Others)),
    findall(Rank-Trial, ( member(Trial, Real), arg(2, Trial, Home), rank(Trial, Rank) ), Ranked),
    keysort(Ranked, [_-Best|_]),
    findall(File, ( member(File, Tried), \+ memberchk(trial([File], _, _, _, _, _), Trials) ), Spare),
    completed(Student, Grading, Spare, Best, trial(Files, _, _, _, _, _)),
    findall(File, ( member(File, Spare), File = file(Own, _, _, _), \+ memberchk(File, Files),
                    \+ ( member(trial(_, _, _, _, _, Loaded), Trials), memberchk(Own, Loaded) ),
                    mentions_exercise(File), has_text(File, ["labeling", "label("]), newest([File, Home], File) ), Broken).

%!  is_no_version(+Trials, +Trial) is semidet.
%
%   Trial loaded test data or the teacher's template. A file of bare facts is test data if another file has clauses with a body. A file
%   that gives no answer is the template if some file solves the sample puzzle, but no file of its own family/2 does.

is_no_version(Trials, trial(_, Home, Kind, Missing, _, _)) :-
    (   Kind == facts
    ->  \+ forall(member(Other, Trials), arg(3, Other, facts))
    ;   Kind-Missing == silent-none,
        family(Home, [Word|Words]),
        memberchk(trial(_, _, solves, _, _, _), Trials),
        \+ ( member(trial(_, Own, solves, _, _, _), Trials), family(Own, [Word|Words]) )
    ).

%!  rank(+Trial, -Rank) is det.
%
%   A lower Rank is better: no undefined predicate, then fewer load problems, then loading the version directly.

rank(trial(Files, Home, _, Missing, Problems, _), rank(Lacks, Problems, Detour)) :-
    ( Missing == none -> Lacks = 0 ; Lacks = 1 ),
    ( Files == [Home] -> Detour = 0 ; Detour = 1 ).

%!  completed(+Student, +Grading, +Spare, +Trial, -Complete) is det.
%
%   Adds each Spare file that defines a predicate that Trial is missing. The student may have consulted such files by hand,
%   or by a path that exists only on the student's computer.

completed(Student, Grading, Spare, Trial, Complete) :-
    Trial = trial(Files, _, _, Missing, _, _),
    (   Missing \== none,
        once(append(Helpers, [Main], Files)),
        select(Helper, Spare, Rest),
        trial(Student, Grading, [Helper|Helpers], Main, Better),
        \+ arg(4, Better, Missing)
    ->  completed(Student, Grading, Rest, Better, Complete)
    ;   Complete = Trial
    ).
