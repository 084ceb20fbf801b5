:- module(skysudoku_conditions,
          [ given_options/3,            % +Caller, +Options, -Given
            with_remembered/3,          % +Store, +Given, -Options
            remember/3,                 % +Store, +Options, +IsWholeClass
            output_option/4,            % +Caller, +Options, +Name, -File
            grading/5,                  % +Caller, +Puzzles, +Options, ?Scratch, -Grading
            must_fit_limit/2,           % +Caller, +Grading
            must_be_same_cases/4        % +Caller, +Store, +Options, +Puzzles
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, member/2, nth1/3]).
:- use_module('../../skysudoku', [skysudoku_count/3]).
:- use_module('../core/errors').
:- use_module('../core/files').
:- use_module('../engine/options').
:- use_module('../grading/points').
:- use_module('../grading/settings').
:- use_module(candidates, [file_digest/2]).
:- use_module(store).

/** <module> How a class is graded: its cases, and the options that decide a mark
*/

%!  given_options(+Caller, +Options, -Given:list) is det.

given_options(Caller, Options, Given) :-
    refuse_rows(Caller, Options, 'a solver is given the puzzle alone'),
    findall(Option, ( predicate_option(Caller, Name, _, _), functor(Option, Name, 1), given_option(Caller, Options, Option) ), Given).

%!  with_remembered(+Store, +Given, -Options) is det.
%!  remember(+Store, +Options, +IsWholeClass:boolean) is det.
%
%   Options default to those of earlier runs, so that all students are graded alike. Once options are remembered, a run on part of
%   the class changes only the remembered weights, so extra time for one student is not remembered.

with_remembered(Store, Given, Options) :-
    ( stored(Store, options, Earlier) -> true ; Earlier = [] ),
    findall(Option, ( member(Option, Earlier), functor(Option, Name, 1), functor(Same, Name, 1), \+ memberchk(Same, Given) ), Kept),
    ( Kept == [] -> true ; print_message(informational, format('As in the earlier runs: ~q', [Kept])) ),
    append(Given, Kept, Options).

remember(Store, Options, IsWholeClass) :-
    ( IsWholeClass == false, stored(Store, options, Earlier) -> true ; Earlier = Options ),
    findall(Option, ( member(Name, [exercise, time_limit, limit, memory_limit, load_errors, preload, readable, weights]),
                      functor(Option, Name, 1),
                      ( Name == weights -> memberchk(Option, Options) ; memberchk(Option, Earlier) )
                    ), Kept),
    store(Store, options, Kept).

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

%!  grading(+Caller, +Puzzles, +Options, ?Scratch, -Grading:dict) is det.
%
%   Grading holds the checked settings of a run. Its `conditions` are the options that a verdict depends on.

grading(Caller, Puzzles, Options, Scratch, Grading) :-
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
    Grading = _{ caller: Caller, puzzles: Puzzles, needs: Needs, weights: Weights, limits: limits(Seconds, Most), jobs: Jobs,
                 csv: Csv, totals: Totals, gradescope: Gradescope, feedback: Feedback,
                 conditions: [ time_limit(Seconds), limit(Most), memory_limit(Stacks), load_errors(LoadErrors), preload(Digests),
                               readable(Listed), confine(Confine)
                             ],
                 setup: _{ exercise: Exercise, preloads: Preloads, memory: memory(Stacks, Total), load_errors: LoadErrors,
                           scratch: Scratch, readable: Readable, output: null
                         }
               }.

%!  must_fit_limit(+Caller, +Grading) is det.

must_fit_limit(Caller, Grading) :-
    _{puzzles: Puzzles, limits: limits(_, Most)} :< Grading,
    Beyond is Most + 1,
    forall(( nth1(Index, Puzzles, Puzzle), skysudoku_count(Puzzle, Beyond, [limit(Beyond)]) ),
           raise(Caller, domain_error(skysudoku_case, Puzzle),
                 'case ~d has more than ~d solutions, so no program could earn its points: add clues, or raise the option limit/1', [Index, Most])).

%!  must_be_same_cases(+Caller, +Store, +Options, +Puzzles) is det.
%
%   Raises an error if Store has marks for other cases or another exercise, so that the two are never mixed.

must_be_same_cases(Caller, Store, Options, Puzzles) :-
    own_option(Caller, Options, exercise(Exercise)),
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
