:- module(skysudoku_submissions,
          [ grade_submissions/4         % +Path, ?Cases, +Options, -Objects
          ]).
:- use_module(library(apply), [include/3, maplist/5]).
:- use_module(library(filesex), [directory_file_path/3, directory_member/3]).
:- use_module(library(lists), [member/2, nth1/3]).
:- use_module(library(option), [option/2, option/3]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module(library(readutil), [read_file_to_string/3]).
:- use_module('../grade').
:- use_module('../api/sink', [write_to/3]).
:- use_module('../formats/json', [json_write/3]).
:- use_module('../grading/exercise', [exercise_predicate/2]).
:- use_module('../grading/points', [case_points/3, score/4]).

/** <module> Grades submissions as a course's system unpacks them: a file or a folder to a student
*/

%!  grade_submissions(+Path, ?Cases, +Options, -Objects:list(list)) is det.
%
%   Cases are made if they are unbound. Objects have the pairs of a JSON object for each student.

grade_submissions(Path, Cases, Options, Objects) :-
    option(exercise(Exercise), Options, skyscraper),
    exercise_predicate(Exercise, Name/_),
    programs(Path, Name, Options, Files),
    ( var(Cases) -> skysudoku_test_cases(Cases, Options) ; true ),
    skysudoku_grade(Files, Cases, Results, Options),
    ( option(weights(Weights), Options) -> true ; findall(1, member(_, Cases), Weights) ),
    findall([file = File, score = Score, tests = Tests],
            ( member(File, Files), tests(File, Cases, Weights, Results, Score, Tests) ),
            Objects),
    forall(( option(gradescope(Sheet), Options), Objects = [[_|Pairs]] ),
           ( with_output_to(string(Text), json_write(current_output, json(Pairs), [])), write_to(grade/1, file(Sheet), Text) )).

%!  programs(+Path, +Name, +Options, -Files) is det.
%
%   For Gradescope, a folder is that of one student.

programs(Path, Name, Options, Files) :-
    (   exists_file(Path)
    ->  Files = [Path]
    ;   \+ exists_directory(Path)
    ->  throw(format('there is no folder or file ~w', [Path]))
    ;   option(gradescope(_), Options)
    ->  main_file(Path, Name, File),
        Files = [File]
    ;   option(feedback(Feedback), Options),
        findall(File,
                ( directory_member(Path, Entry, [hidden(false)]),
                  \+ file_base_name(Entry, '__MACOSX'),
                  \+ same_file(Entry, Feedback),
                  submission(Entry, Name, File)
                ),
                Found),
        sort(Found, Files)
    ).

%!  submission(+Entry, +Name, -File) is semidet.

submission(Entry, Name, File) :-
    (   exists_directory(Entry)
    ->  main_file(Entry, Name, File)
    ;   is_program(Name, Entry)
    ->  File = Entry
    ;   print_message(warning, format('~w is no Prolog program, and is not graded', [Entry])),
        fail
    ).

%!  main_file(+Folder, +Name, -File) is det.
%
%   The first that seems to define Name. A student without a program keeps a row, with an error of loading.

main_file(Folder, Name, File) :-
    findall(Own, ( directory_member(Folder, Own, [recursive(true), hidden(false), exclude_directory('__MACOSX')]),
                   exists_file(Own), is_program(Name, Own) ), Found),
    sort(Found, Programs),
    include(defines(Name), Programs, Likely),
    ( ( Likely = [First|_] ; Programs = [First|_] ) -> File = First ; directory_file_path(Folder, 'no program.pl', File) ).

%!  is_program(+Name, +File) is semidet.
%!  defines(+Name, +File) is semidet.

is_program(Name, File) :-
    file_name_extension(_, Written, File),
    downcase_atom(Written, Extension),
    ( memberchk(Extension, [pl, pro, prolog]) -> true ; memberchk(Extension, [txt, '']), defines(Name, File) ).

defines(Name, File) :-
    read_file_to_string(File, Text, [encoding(octet)]),
    format(string(Head), '~n~w(', [Name]),
    string_concat("\n", Text, Whole),
    once(sub_string(Whole, _, _, _, Head)).

%!  tests(+File, +Cases, +Weights, +Results, -Score, -Tests) is det.

tests(File, Cases, Weights, Results, Score, Tests) :-
    findall(Case-Result, ( nth1(Index, Cases, Case), Result = result(File, Index, _, _), memberchk(Result, Results) ), Own),
    case_points(Weights, Own, Points),
    pairs_values(Own, Verdicts),
    score(Points, Verdicts, _, Score),
    maplist(test, Own, Weights, Points, Tests).

%!  test(+Case:pair, +Weight, +Points, -Object) is det.

test(Puzzle-result(_, Index, Verdict, _), Weight, Points, json([score = Points, max_score = Weight, name = Name, output = Output])) :-
    format(string(Name), 'Case ~d', [Index]),
    message_to_string(skysudoku(Verdict), Words),
    format(string(Output), '~q~n~w', [Puzzle, Words]).
