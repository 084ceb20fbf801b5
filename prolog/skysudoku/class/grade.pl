:- module(skysudoku_class,
          [ skysudoku_grade/3,          % +Students, +Puzzles, -Results
            skysudoku_grade/4           % +Students, +Puzzles, -Results, +Options
          ]).
:- use_module('../core/files').
:- use_module('../engine/options').
:- use_module(run).

/** <module> Grades the programs of a class

Load this through library(skysudoku/grade).
*/

:- declare_options(skysudoku_grade/4).

%!  skysudoku_grade(+Students, +Puzzles:list, -Results:list) is det.
%!  skysudoku_grade(+Students, +Puzzles:list, -Results:list, +Options) is det.
%
%   Runs the skysudoku/2 of each student on each of Puzzles, in a process of its own, and prints a table. Students is class(Path)
%   for a folder or zip file as Moodle or Canvas delivers it, or a list with a file, folder or zip file for each student. Results
%   has result(File, Index, Verdict, Seconds) for each student and case, in that order. Verdict is as in skysudoku_compare/4, or
%   crashed(Status) or load_error(Error). The options are those of skysudoku_compare/4, and:
%
%     - totals(+File)
%       Writes a row for each student: the points for each case, their total, and a note. The results are
%       kept in a folder beside File, so a later run grades only the students whose files have changed.
%     - student(+Text)
%       Grades only the student with this id or name, and does so anew.
%     - weights(+Numbers)
%       The points for each case, by default 1. A case without a solution earns its points only if the program is also correct on
%       a solvable case that is at least as large, or is as large as any solvable case.
%     - feedback(+Folder)
%       Writes a text for each student. It shows each failed case, with fewer clues if possible, and may advise on speed.
%     - worksheet(+File)
%       Fills the totals into a copy of Moodle's grading worksheet or Canvas's gradebook.
%     - column(+Text)
%       The column of the worksheet that gets the totals.
%     - gradescope(+File)
%       Writes the results of one student for Gradescope.
%     - csv(+File)
%       Writes a CSV file with a row for each result.
%     - load_errors(+What)
%       With `fail`, a program that has a problem while it loads is not run. The default is `warn`.
%     - preload(+Files)
%       These are loaded before each program.
%     - readable(+Paths)
%       Each program may also read these files and folders.
%     - confine(+Boolean)
%       With `false`, the programs run with your rights. By default each reads only its own files and
%       Prolog's, writes only in a scratch folder, and has no network.
%     - memory_limit(+Bytes)
%       The limit of a program's Prolog stacks, by default 500,000,000. The whole process may take twice
%       that and 200 MB more.
%     - jobs(+N)
%       How many programs run at a time, by default the flag `cpu_count`.
%
%   @error resource_error(skysudoku_confinement) where the system cannot confine a program.

skysudoku_grade(Students, Puzzles, Results) :-
    grade(skysudoku_grade/3, Students, Puzzles, Results, []).

skysudoku_grade(Students, Puzzles, Results, Options) :-
    grade(skysudoku_grade/4, Students, Puzzles, Results, Options).

%!  grade(+Caller, +Students, +Puzzles, -Results, +Options) is det.

grade(Caller, Students, Puzzles, Results, Options) :-
    (   subsumes_term(class(_), Students)
    ->  Students = class(Text),
        must_be_value(Caller, 'the class', text, Text),
        named_path(Text, Path),
        Who = class(Path, '')
    ;   Who = files(Students)
    ),
    grade_class(Caller, Who, given(Puzzles, []), Options, _, Rows),
    findall(result(File, Index, Verdict, Seconds),
            ( member(Row, Rows), _{file: File, runs: Runs} :< Row, nth1(Index, Runs, run(Verdict, Seconds, _, _)) ),
            Found),
    Results = Found.
