:- module(skysudoku_class,
          [ skysudoku_grade/3,          % +Files, +Puzzles, -Results
            skysudoku_grade/4           % +Files, +Puzzles, -Results, +Options
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [append/2, member/2, nth1/3]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module(library(thread), [concurrent/3]).
:- use_module('../api/options').
:- use_module('../api/sink').
:- use_module('../pictures/printable').
:- use_module('../pure/errors').
:- use_module(feedback).
:- use_module(points).
:- use_module(pruning).
:- use_module(report).
:- use_module(settings).
:- use_module(supervisor).
:- use_module(verdicts).

/** <module> Grades the programs of a class

Load this through library(skysudoku/grade).
*/

:- declare_options(skysudoku_grade/4).

%!  skysudoku_grade(+Files:list, +Puzzles:list, -Results:list) is det.
%!  skysudoku_grade(+Files:list, +Puzzles:list, -Results:list, +Options) is det.
%
%   Runs the skysudoku/2 of each of Files on each of Puzzles, in a process of its
%   own, and prints a table. Results has result(File, Index, Verdict, Seconds) for
%   each, in that order. Verdict is as in skysudoku_compare/4, or crashed(Status)
%   or load_error(Error). Further options:
%
%     - memory_limit(+Bytes)
%       For the stacks, by default 500,000,000. The whole process may take twice
%       that and 200 MB more.
%     - jobs(+N)
%       The programs that run at a time, by default the flag `cpu_count`.
%     - csv(+File)
%       Also writes the results for a spreadsheet.
%     - totals(+File)
%       Writes a row for each program: its points for each case, and their total.
%     - weights(+Numbers)
%       The points for each case, by default 1. A case without a solution earns them only
%       if a case with one is correct.
%     - feedback(+Folder)
%       Writes a text for each program, which shows and shrinks each case that it failed,
%       and compares its effort and its pruning with those of library(skysudoku/clpfd).
%     - load_errors(+What)
%       With `fail`, and not `warn`, a program that has a problem while it loads is not run.
%     - preload(+Files)
%       These are loaded before each program.
%     - exercise(+Exercise)
%       With `mini`, and not `skyscraper`, the programs define solve/9.
%
%   The programs run with your rights. This is no security sandbox.

skysudoku_grade(Files, Puzzles, Results) :-
    grade(skysudoku_grade/3, Files, Puzzles, Results, []).

skysudoku_grade(Files, Puzzles, Results, Options) :-
    grade(skysudoku_grade/4, Files, Puzzles, Results, Options).

%!  grade(+Caller, +Files, +Puzzles, -Results, +Options) is det.

grade(Caller, Files, Puzzles, Results, Options) :-
    source_files(Caller, 'the files', Files, Paths),
    must_be_list(Caller, 'the puzzles', Puzzles),
    own_option(Caller, Options, exercise(Exercise)),
    maplist(must_be_case(Caller, Exercise), Puzzles),
    limit_options(Caller, Options, Limits),
    own_option(Caller, Options, load_errors(LoadErrors)),
    own_option(Caller, Options, jobs(Jobs)),
    memory_option(Caller, Options, Memory),
    preload_option(Caller, Options, Preloads),
    weights_option(Caller, Options, Puzzles, Weights),
    maplist(sheet_option(Caller, Options), [csv, totals], [Csv, Totals]),
    (   Csv = [File], Totals = [Other], same_file(File, Other)
    ->  raise(Caller, permission_error(open, source_sink, Other), 'the options csv/1 and totals/1 name the same file', [])
    ;   feedback_option(Caller, Options, Paths, Texts)
    ),
    must_have_some(Caller, Files, 'there is no file to grade: did the pattern match none?'),
    must_have_some(Caller, Puzzles, 'there is no case'),
    ( Texts = [none|_] -> true ; maplist(model_effort(Limits), Puzzles, ModelEfforts) ),
    Job = job(Caller, setup(Exercise, Preloads, Memory), LoadErrors, Limits, Weights, Puzzles-ModelEfforts),
    length(Files, Count),
    findall(grade_file(Job, Name, Path, Text, Number/Count, _),
            ( nth1(Number, Files, Name), nth1(Number, Paths, Path), nth1(Number, Texts, Text) ),
            Goals),
    catch(concurrent(Jobs, Goals, []), preload_error(Preload, Error),
          ( verdict_detail(load_error(Error), Words),
            raise(Caller, domain_error(skysudoku_preload, Preload), 'this file has an error: ~w', [Words])
          )),
    maplist(arg(6), Goals, Graded),
    maplist(arg(2), Graded, Nested),
    append(Nested, Found),
    print_table(Weights, Graded),
    forall(member(Sheet, Csv), write_results(Sheet, Found)),
    forall(member(Sheet, Totals), write_totals(Sheet, Weights, Graded)),
    Results = Found.

%!  grade_file(+Job, +File, +Path, +Feedback, +Place, -Graded) is det.

:- public grade_file/6.

grade_file(job(Caller, Setup, LoadErrors, Limits, Weights, Puzzles-ModelEfforts), File, Path, Feedback, Place,
           graded(File, Results, Points)) :-
    printable(File, Name),
    with_program(Path, Setup, LoadErrors, Program,
                 ( findall(Puzzle-result(File, Index, Verdict, Seconds)-Effort,
                           ( nth1(Index, Puzzles, Puzzle), program_verdict(Program, Limits, Puzzle, Verdict, Seconds, Effort) ),
                           Runs),
                   pairs_keys_values(Runs, Cases, Efforts),
                   case_points(Weights, Cases, Points),
                   forall(program_loaded(Program, ready([Error|_])), print_message(informational, skysudoku(despite(Name, Error)))),
                   (   Feedback == none
                   ->  true
                   ;   arg(1, Setup, Exercise),
                       pairs_keys_values(Compared, Efforts, ModelEfforts),
                       feedback_text(Program, Exercise, Limits, Points, Cases, Compared, Text),
                       format(string(Headed), '~w~n~w', [Name, Text]),
                       write_to(Caller, Feedback, Headed)
                   )
                 )),
    pairs_keys_values(Cases, _, Results),
    print_message(informational, skysudoku(graded(Name, Place))).

:- multifile prolog:message//1.

prolog:message(skysudoku(graded(File, Number/Count))) -->
    [ 'Graded ~w (~d of ~d)'-[File, Number, Count] ].
prolog:message(skysudoku(despite(File, Error))) -->
    { verdict_detail(load_error(Error), Words) },
    [ '~w was run despite an error: ~w'-[File, Words] ].
