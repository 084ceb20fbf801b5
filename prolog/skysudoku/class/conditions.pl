:- module(skysudoku_conditions,
          [ with_grading/5,             % +Caller, +Cases, +Options, -Grading, :Goal
            remember/2,                 % +Grading, +Keys
            must_be_ready/2             % +Grading, +Students
          ]).
:- use_module('../../skysudoku', [skysudoku_count/3]).
:- use_module('../core/files').
:- use_module('../engine/foreign', [usage_/3]).
:- use_module('../engine/options').
:- use_module('../grading/confinement').
:- use_module('../grading/exercise').
:- use_module('../grading/points').
:- use_module('../grading/scratch').
:- use_module('../grading/settings').
:- use_module('../grading/supervisor').
:- use_module('../grading/verdicts').
:- use_module(choice).
:- use_module(store).

/** <module> How a class is graded: its cases, the options that decide a mark, and what is checked before any program runs
*/

:- meta_predicate with_grading(+, +, +, -, 0).

%!  with_grading(+Caller, +Cases, +Options, -Grading:dict, :Goal) is semidet.
%
%   Calls Goal while the store and the scratch folder of Grading are open. Cases is as in grade_class/6.

with_grading(Caller, Cases, Options, Grading, Goal) :-
    refuse_rows(Caller, Options, 'a solver is given the puzzle alone'),
    findall(Option, ( predicate_option(Caller, Name, _, _), functor(Option, Name, 1), given_option(Caller, Options, Option) ), Given),
    output_option(Caller, Given, totals, Totals),
    with_store(Caller, Totals, Store, with_scratch(Scratch, ( grading(Caller, Store, Scratch, Cases, Given, Grading), Goal ))).

%!  output_option(+Caller, +Options, +Name, -File) is det.
%
%   File is file(Path) or `none`. The path is checked for writing before grading, so that no long run is wasted.

output_option(Caller, Options, Name, File) :-
    Option =.. [Name, Text],
    (   own_option(Caller, Options, Option)
    ->  named_path(Text, Path),
        (   access_file(Path, write),
            \+ exists_directory(Path)
        ->  File = file(Path)
        ;   raise(Caller, permission_error(open, source_sink, Text), 'the file of the option ~w/1 cannot be written', [Name])
        )
    ;   File = none
    ).

%!  grading(+Caller, +Store, +Scratch, +Cases, +Given, -Grading:dict) is det.
%
%   Grading holds the checked settings of a run. Its key `options` has the Given options and those remembered from earlier runs. Its
%   key `conditions` has the options that a verdict depends on.

grading(Caller, Store, Scratch, Cases, Given, Grading) :-
    with_remembered(Store, Given, Options),
    cases(Caller, Store, Cases, Options, Puzzles, CaseFiles),
    must_be_list(Caller, 'the puzzles', Puzzles),
    maplist(own_option(Caller, Options),
            [exercise(Exercise), load_errors(LoadErrors), jobs(Jobs), confine(Confine), preload(Preload), readable(Listed)]),
    maplist(must_be_case(Caller, Exercise), Puzzles),
    limit_options(Caller, Options, limits(Seconds, Most)),
    memory_option(Caller, Options, memory(Stacks, Total)),
    existing_files(Caller, 'the files to preload', Preload, Preloads),
    existing_files(Caller, 'the readable paths', Listed, Paths),
    ( Confine == true -> Readable = Paths ; Readable = all ),
    weights_option(Caller, Options, Puzzles, Weights),
    maplist(output_option(Caller, Options), [csv, totals, gradescope], [Csv, Totals, Gradescope]),
    ( own_option(Caller, Options, feedback(Text)) -> named_path(Text, Folder), Feedback = folder(Folder) ; Feedback = none ),
    maplist(file_digest, Preloads, Digests),
    case_needs(Puzzles, Needs),
    sum_points(Weights, Full),
    Grading = _{ caller: Caller, store: Store, given: Given, options: Options, limits: limits(Seconds, Most), jobs: Jobs,
                 puzzles: Puzzles, case_files: CaseFiles, needs: Needs, weights: Weights, full: Full,
                 csv: Csv, totals: Totals, gradescope: Gradescope, feedback: Feedback,
                 conditions: [ time_limit(Seconds), limit(Most), memory_limit(Stacks), load_errors(LoadErrors), preload(Digests),
                               readable(Listed), confine(Confine)
                             ],
                 setup: _{ exercise: Exercise, preloads: Preloads, memory: memory(Stacks, Total), load_errors: LoadErrors,
                           scratch: Scratch, readable: Readable, output: null
                         }
               }.

%!  with_remembered(+Store, +Given, -Options) is det.
%!  remember(+Grading, +Keys) is det.
%
%   Options are Given plus the options of earlier runs, so that all students are graded alike. remember/2 stores a run's options. A
%   later run on only some students (Keys identifies them) stores only its weights, so extra time for one student is not remembered.

with_remembered(Store, Given, Options) :-
    ( stored(Store, options, Earlier) -> true ; Earlier = [] ),
    findall(Option, ( member(Option, Earlier), functor(Option, Name, 1), functor(Same, Name, 1), \+ memberchk(Same, Given) ), Kept),
    ( Kept == [] -> true ; print_message(informational, format('As in the earlier runs: ~q', [Kept])) ),
    append(Given, Kept, Options).

remember(Grading, Keys) :-
    _{store: Store, options: Options} :< Grading,
    (   ( memberchk(student(_), Options) ; stored(Store, student(Key), _), \+ memberchk(Key, Keys) ),
        stored(Store, options, Earlier)
    ->  true
    ;   Earlier = Options
    ),
    findall(Option, ( member(Name, [exercise, time_limit, limit, memory_limit, load_errors, preload, readable, weights]),
                      functor(Option, Name, 1),
                      ( Name == weights -> memberchk(Option, Options) ; memberchk(Option, Earlier) )
                    ), Kept),
    store(Store, options, Kept).

%!  cases(+Caller, +Store, +Cases, +Options, -Puzzles, -Files) is det.
%
%   Puzzles and Files are those of Cases, as in grade_class/6. Raises an error if Store has marks for other cases or another
%   exercise, so that marks for different tasks are never mixed.

cases(Caller, Store, Cases, Options, Puzzles, Files) :-
    own_option(Caller, Options, exercise(Exercise)),
    (   Cases = earlier_or(Goal)
    ->  ( stored(Store, cases, Exercise-Puzzles) -> true ; call(Goal, Options, Puzzles) ),
        Files = []
    ;   Cases = given(Puzzles, Files)
    ),
    (   stored(Store, cases, Earlier),
        Earlier \== Exercise-Puzzles,
        stored(Store, marks(_), _)
    ->  memberchk(totals(Sheet), Options),
        store_folder(Store, Folder),
        ( Earlier = Exercise-_ -> What = 'other cases' ; What = 'another exercise' ),
        raise(Caller, domain_error(skysudoku_cases, Sheet),
              '~w has the marks for ~w: name another file with the option totals/1, or delete ~w to start anew', [Sheet, What, Folder])
    ;   true
    ).

:- multifile prolog:message//1.

prolog:message(skysudoku(strays)) -->
    [ 'On Windows, a process that a program starts goes on running until this Prolog ends' ].

%!  must_be_ready(+Grading, +Students) is det.
%
%   Raises an error if the run could not give fair marks to Students.

must_be_ready(Grading, Students) :-
    _{caller: Caller, puzzles: Puzzles, limits: limits(_, Most)} :< Grading,
    must_have_some(Caller, Students, 'there is no file to grade: did the pattern match none?'),
    must_have_some(Caller, Puzzles, 'there is no case'),
    Beyond is Most + 1,
    forall(( nth1(Index, Puzzles, Puzzle), skysudoku_count(Puzzle, Beyond, [limit(Beyond)]) ),
           raise(Caller, domain_error(skysudoku_case, Puzzle),
                 'case ~d has more than ~d solutions, so no program could earn its points: add clues, or raise the option limit/1', [Index, Most])),
    (   current_prolog_flag(pid, Own), usage_(Own, _, _)
    ->  true
    ;   raise(Caller, resource_error(skysudoku_usage), 'this system shows no process''s CPU time and memory, so the limits could not be kept', [])
    ),
    ( current_prolog_flag(windows, true) -> print_message(informational, skysudoku(strays)) ; true ),
    ( Grading.setup.readable == all -> true ; must_be_confinable(Caller) ),
    forall(preload_error(Grading, Preload, Words),
           raise(Caller, domain_error(skysudoku_preload, Preload), 'this file has an error: ~w', [Words])),
    (   ( Grading.gradescope == none ; Students = [Student], has_one_author(Student, Grading) )
    ->  true
    ;   raise(Caller, domain_error(skysudoku_option, gradescope),
              'these files seem to be a whole class, but Gradescope grades one student at a time', [])
    ).

%!  preload_error(+Grading, -Preload, -Words) is nondet.
%
%   Preload is a file of the teacher's that does not load cleanly. Every student would get the blame for it.

preload_error(Grading, Preload, Words) :-
    _{setup: Setup, limits: Limits} :< Grading,
    exercise_predicate(Setup.exercise, Predicate),
    append(Before, [Preload|_], Setup.preloads),
    with_program(source(Preload, [Preload]), Setup.put(_{preloads: Before, load_errors: warn}), Program,
                 ( program_report(Program, Limits, origin, _), program_loaded(Program, Loaded) )),
    memberchk(Loaded, [ready([Error|_]), refused(_, _, [Error|_])]),
    Error \=@= error(existence_error(procedure, Predicate), _),
    verdict_detail(load_error(Error), Words).
