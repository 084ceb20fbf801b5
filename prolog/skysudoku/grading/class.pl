:- module(skysudoku_class,
          [ skysudoku_grade/3,          % +Files, +Puzzles, -Results
            skysudoku_grade/4           % +Files, +Puzzles, -Results, +Options
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [append/2, member/2, nth1/3]).
:- use_module(library(thread), [concurrent/3]).
:- use_module('../api/options').
:- use_module('../pure/errors').
:- use_module('../pure/puzzle').
:- use_module(judge).
:- use_module(report).
:- use_module(supervisor).

/** <module> Grades the programs of a class

Load this through library(skysudoku/grade).
*/

:- predicate_options(skysudoku_grade/4, 4,
                     [time_limit(number), limit(nonneg), memory_limit(positive_integer), jobs(positive_integer), csv(text)]).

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
%
%   The programs run with your rights. This is no security sandbox.

skysudoku_grade(Files, Puzzles, Results) :-
    grade(skysudoku_grade/3, Files, Puzzles, Results, []).

skysudoku_grade(Files, Puzzles, Results, Options) :-
    grade(skysudoku_grade/4, Files, Puzzles, Results, Options).

%!  grade(+Caller, +Files, +Puzzles, -Results, +Options) is det.

grade(Caller, Files, Puzzles, Results, Options) :-
    must_be_list(Caller, 'the files', Files),
    maplist(must_be_value(Caller, 'a file name', text), Files),
    must_be_list(Caller, 'the puzzles', Puzzles),
    maplist(must_be_puzzle(Caller), Puzzles, _),
    limit_options(Caller, Options, Limits),
    option_value(Caller, Options, memory_limit(Memory), between(1 000 000, 1 000 000 000 000), 500 000 000),
    current_prolog_flag(cpu_count, Processors),
    option_value(Caller, Options, jobs(Jobs), at_least(1), Processors),
    option_value(Caller, Options, csv(Csv), text, none(csv)),
    must_be_writable(Caller, Csv),
    findall(Index-Puzzle, nth1(Index, Puzzles, Puzzle), Cases),
    length(Files, Count),
    findall(grade_file(File, Number/Count, Cases, Limits, Memory, _), nth1(Number, Files, File), Goals),
    (   Goals == []
    ->  true
    ;   concurrent(Jobs, Goals, [])
    ),
    maplist(arg(6), Goals, ByFile),
    print_table(ByFile),
    append(ByFile, Found),
    (   Csv == none(csv)
    ->  true
    ;   write_csv(Csv, Found)
    ),
    Results = Found.

%!  must_be_writable(+Caller, +Csv) is det.
%
%   Checked first, so that no long run is wasted.

must_be_writable(Caller, Csv) :-
    (   ( Csv == none(csv) ; access_file(Csv, write), \+ exists_directory(Csv) )
    ->  true
    ;   raise(Caller, permission_error(open, source_sink, Csv), 'the file of the option csv/1 cannot be written', [])
    ).

%!  grade_file(+File, +Place, +Cases, +Limits, +Memory, -Results) is det.

:- public grade_file/6.

grade_file(File, Place, Cases, Limits, Memory, Results) :-
    text_to_string(File, Name),
    (   absolute_file_name(Name, Path, [file_type(prolog), access(read), file_errors(fail)])
    ->  true
    ;   absolute_file_name(Name, Path)
    ),
    grade_program(Path, Cases, Limits, Memory, Graded),
    findall(result(File, Index, Verdict, Seconds), member(result(Index, Verdict, Seconds), Graded), Results),
    print_message(informational, skysudoku(graded(Name, Place))).

:- multifile prolog:message//1.

prolog:message(skysudoku(graded(File, Number/Count))) -->
    [ 'Graded ~w (~d of ~d)'-[File, Number, Count] ].
