:- module(skysudoku_submissions,
          [ grade_submissions/2         % +Path, +Options
          ]).
% The library comes first, because its module must be declared before the engine imports into it.
:- use_module('../../skysudoku', [skysudoku_read/2]).
:- use_module(library(option), [option/2]).
:- use_module('../class/candidates', [has_extension/2]).
:- use_module('../class/downloads', [sure_owner/2]).
:- use_module('../class/returns', [row_tests/4]).
:- use_module('../class/run').
:- use_module('../core/json', [object_line/2]).
:- use_module('../grading/cases').
:- use_module(flags, [argument_source/3]).

/** <module> The command `grade`
*/

:- public default_cases/2.

%!  grade_submissions(+Path, +Options) is det.
%
%   Prints the table of the class, or a JSON object for each student.

grade_submissions(Path, Options) :-
    ( access_file(Path, exist) -> true ; throw(format('there is no folder or file ~w', [Path])) ),
    who(Path, Options, Who, Own),
    (   option(cases(File), Options)
    ->  argument_source(File, Source, _),
        findall(Puzzle, skysudoku_read(Source, Puzzle), Puzzles),
        Cases = given(Puzzles, [File])
    ;   ( option(seed(_), Options) ; option(count(_), Options) )
    ->  default_cases(Options, Puzzles),
        Cases = given(Puzzles, [])
    ;   Cases = earlier_or(skysudoku_submissions:default_cases)
    ),
    with_output_to(string(Table), grade_class(skysudoku_grade/4, Who, Cases, Own, Grading, Rows)),
    ( memberchk(json(true), Options) -> maplist(print_object(Grading), Rows) ; write(Table) ).

%!  print_object(+Grading, +Row) is det.

print_object(Grading, Row) :-
    maplist(text_to_string, [Row.file, Row.student, Row.id, Row.note], [File, Student, Id, Note]),
    ( Row.total == none -> Score = @(null) ; Score = Row.total ),
    row_tests(Grading, Row, [], Tests),
    object_line([file = File, score = Score, tests = Tests, student = Student, id = Id, note = Note], Line),
    write(Line).

%!  default_cases(+Options, -Puzzles) is det.
%
%   On Gradescope the default seed is random, because a student could generate a known seed's cases and paste in their solutions.

default_cases(Options, Puzzles) :-
    ( ( option(seed(_), Options) ; option(gradescope(_), Options) ) -> Seeded = Options ; Seeded = [seed(1)|Options] ),
    skysudoku_test_cases(Puzzles, Seeded).

%!  who(+Path, +Options, -Who, -Own) is det.
%
%   Who is as for enrolled/5. Own is Options, plus student/1 if Path is one student's, so that only that student is graded, anew. Path
%   is one student's if it is a file other than a zip file, if Moodle or Canvas named it for a student, and always for Gradescope.

who(Path, Options, Who, Own) :-
    file_base_name(Path, Name),
    file_directory_name(Path, Folder),
    (   \+ option(gradescope(_), Options),
        sure_owner([Name], Owner),
        ( Owner = moodle(_, Id, _) ; exists_file(Path), Owner = canvas(_, Id, _) )
    ->  format(atom(Wanted), '_~w_', [Id]),
        Who-Own = class(Folder, Wanted)-[student(Id)|Options]
    ;   ( option(gradescope(_), Options) ; exists_file(Path), \+ has_extension([zip], Name) )
    ->  Who-Own = files([Path])-[student(Path)|Options]
    ;   Who-Own = either(Path)-Options
    ).
