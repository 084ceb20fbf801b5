:- module(skysudoku_returns,
          [ feedback_archive/2,         % +Folder, -File
            publish_feedback/2,         % +Grading, +Rows
            publish_gradescope/2,       % +Grading, +Row
            row_tests/4                 % +Grading, +Row, +Extra, -Tests
          ]).
:- use_module(library(filesex), [directory_file_path/3]).
:- use_module(library(readutil), [read_file_to_string/3]).
:- use_module('../engine/foreign', [zip_/3]).
:- use_module('../core/json', [json_write/3]).
:- use_module('../grading/points').
:- use_module('../grading/verdicts').
:- use_module(store, [publish/4]).

/** <module> What goes back to the students: their texts, and the results for Gradescope
*/

%!  feedback_archive(+Folder, -File) is det.

feedback_archive(Folder, File) :-
    absolute_file_name(Folder, Absolute),
    ( atom_concat(Stem, /, Absolute) -> true ; Stem = Absolute ),
    atom_concat(Stem, '.zip', File).

%!  publish_feedback(+Grading, +Rows) is det.
%
%   The archive for Moodle is made from the feedback files on disk, so it includes what the teacher has added to them.

publish_feedback(Grading, Rows) :-
    _{store: Store, feedback: folder(Folder)} :< Grading,
    forall(( member(Row, Rows), Row.marks \== none ),
           ( with_output_to(string(Text), tell_feedback(Grading, Row)),
             directory_file_path(Folder, Row.text, File),
             publish(Store, File, utf8, Text)
           )),
    findall(Name-Text,
            ( member(Row, Rows), _{owner: moodle(_, _, _), text: Name} :< Row, directory_file_path(Folder, Name, File),
              exists_file(File), read_file_to_string(File, Text, [encoding(utf8)])
            ),
            Pairs),
    (   Pairs == []
    ->  true
    ;   pairs_keys_values(Pairs, Names, Texts),
        zip_(Names, Texts, Bytes),
        feedback_archive(Folder, Archive),
        publish(Store, Archive, octet, Bytes)
    ).

%!  tell_feedback(+Grading, +Row) is det.

tell_feedback(Grading, Row) :-
    _{marks: Marks, runs: Runs, points: Points, total: Total} :< Row,
    printable(Row.file, Name),
    writeln(Name),
    correct_cases(Runs, Correct),
    length(Runs, Count),
    ( Points == none -> true ; format('Correct cases: ~d of ~d. ', [Correct, Count]) ),
    ( Total == none -> writeln('Your teacher will mark this.') ; format('Points: ~w.~n', [Total]) ),
    (   nth1(Index, Runs, run(correct, _, _, _)), nth1(Index, Grading.weights, Weight), Weight > 0,
        is_list(Points), nth1(Index, Points, 0)
    ->  writeln('A case without a solution earns points only if a case with one is correct, on a grid as large.')
    ;   true
    ),
    tell_notes(Marks),
    ( Marks.feedback == none -> true ; write(Marks.feedback) ).

%!  tell_notes(+Marks) is det.
%
%   An excuse is cut at its first colon, because the rest is the program's own error, which may quote a secret case.

tell_notes(Marks) :-
    split_string(Marks.excuse, ":", "", [Cause|_]),
    forall(( member(Note, [Cause|Marks.notes]), Note \== "none", printable(Note, Words) ), format('Note: ~w.~n', [Words])).

%!  publish_gradescope(+Grading, +Row) is det.
%
%   Each test holds a secret case, so the tests are hidden until the marks are published. By default Gradescope shows them at once.

publish_gradescope(Grading, Row) :-
    _{store: Store, gradescope: file(File)} :< Grading,
    row_tests(Grading, Row, [visibility = after_published], Tests),
    with_output_to(string(Told), ( tell_notes(Row.marks), write(Row.marks.preview) )),
    split_string(Told, "", "\n", [Output]),
    Results = json([score = Row.total, output = Output, stdout_visibility = hidden, tests = Tests]),
    with_output_to(string(Text), json_write(current_output, Results, [])),
    publish(Store, File, utf8, Text).

%!  row_tests(+Grading, +Row, +Extra:list, -Tests:list) is det.
%
%   Tests has a JSON object for each case, in Gradescope's form. The pairs Extra are appended to each object.

row_tests(Grading, Row, Extra, Tests) :-
    findall(json([score = Score, max_score = Weight, name = Name, output = Output|Extra]),
            ( maplist(nth1(Index), [Row.runs, Grading.puzzles, Grading.weights], [Run, Puzzle, Weight]),
              ( Row.points == none -> Score = 0 ; nth1(Index, Row.points, Score) ),
              format(string(Name), 'Case ~d', [Index]),
              run_words(Run, Words),
              format(string(Output), '~q~n~w', [Puzzle, Words])
            ),
            Tests).
