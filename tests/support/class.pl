:- module(test_support_class, [ in_folder/1, put/2, put/3, zip/2, moodle/3, right/1, small_cases/1, grade/2, grade/3, sheet/1,
                                command/4, has_parts/2, lacks_parts/2
                              ]).
:- use_module(library(csv)).
:- use_module(library(filesex)).
:- use_module(library(skysudoku/grade)).
:- use_module(library(skysudoku/engine/foreign), [zip_/3]).
:- use_module(grading).
:- use_module(process).

/** <module> Makes a class in a scratch folder, and grades it there
*/

:- meta_predicate in_folder(0).

in_folder(Goal) :-
    with_scratch_folder(Folder, setup_call_cleanup(working_directory(Old, Folder), once(Goal), working_directory(_, Old))).

put(Path, Text) :-
    put(Path, Text, utf8).

put(Path, Text, Encoding) :-
    file_directory_name(Path, Folder),
    make_directory_path(Folder),
    setup_call_cleanup(open(Path, write, Out, [encoding(Encoding), newline(posix)]), write(Out, Text), close(Out)).

zip(Path, Pairs) :-
    pairs_keys_values(Pairs, Names, Texts),
    zip_(Names, Texts, Bytes),
    put(Path, Bytes, octet).

moodle(Number, Own, Path) :-
    Id is 100 + Number,
    format(atom(Path), 'in/Student ~d_~d_assignsubmission_file/~w', [Number, Id, Own]).

% A program that is right on the small cases, and loads no library.
right("skysudoku(ss(_, Clues), Rows) :- rows(Clues, Rows).\nrows([], [[1]]).\nrows([_], [[1]]).\n").

small_cases([ss(1, []), ss(1, [g(1,1,1)])]).

grade(Options, Table) :-
    small_cases(Cases),
    grade(Cases, Options, Table).

grade(Cases, Options, Table) :-
    graded(class(in), Cases, [totals('marks.csv')|Options], _, Table).

% Student-Total-Note for each row of marks.csv.
sheet(Rows) :-
    csv_read_file('marks.csv', [Header|Lines], [encoding(utf8)]),
    arg(At, Header, total),
    !,
    findall(Student-Total-Note, ( member(Line, Lines), Line =.. [_|Cells], length(Before, At), append(Before, [Student, _, Note], Cells), last(Before, Total) ), Rows).

command(Arguments, Status, Output, Errors) :-
    current_prolog_flag(executable, Prolog),
    project_file('app/skysudoku.pl', App),
    unconfined(Arguments-'--no-confine', All),
    program_output(Prolog, ['-f', none, '--no-packs', App, grade|All], '.', "", Status, Output, Errors).

has_parts(File, Parts) :-
    read_file_to_string(File, Text, [encoding(utf8)]),
    forall(member(Part, Parts), assertion(sub_string(Text, _, _, _, Part))).

lacks_parts(File, Parts) :-
    read_file_to_string(File, Text, [encoding(utf8)]),
    forall(member(Part, Parts), assertion(\+ sub_string(Text, _, _, _, Part))).
