:- module(skysudoku_returns,
          [ feedback_archive/2,         % +Folder, -File
            publish_feedback/3,         % +Store, +Grading, +Rows
            publish_gradescope/3,       % +Store, +Grading, +Row
            row_tests/4                 % +Grading, +Row, +Extra, -Tests
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(filesex), [directory_file_path/3]).
:- use_module(library(lists), [member/2, nth1/3]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module(library(readutil), [read_file_to_string/3]).
:- use_module('../engine/foreign', [zip_/3]).
:- use_module('../formats/json', [json_write/3]).
:- use_module('../grading/points').
:- use_module('../grading/verdicts').
:- use_module('../text/printable').
:- use_module(outputs).

/** <module> What goes back to the students: their texts, and the results for Gradescope
*/

%!  feedback_archive(+Folder, -File) is det.

feedback_archive(Folder, File) :-
    absolute_file_name(Folder, Absolute),
    ( atom_concat(Stem, /, Absolute) -> true ; Stem = Absolute ),
    atom_concat(Stem, '.zip', File).

%!  publish_feedback(+Store, +Grading, +Rows) is det.
%
%   The archive for Moodle is made from the feedback files on disk, so it includes what the teacher has added to them.

publish_feedback(Store, Grading, Rows) :-
    get_dict(feedback, Grading, folder(Folder)),
    forall(( member(Row, Rows), row_feedback(Grading, Row, Text) ),
           ( get_dict(text, Row, Name), directory_file_path(Folder, Name, File), publish(Store, File, text(Text)) )),
    findall(Name-Text,
            ( member(Row, Rows), _{owner: moodle(_, _, _), text: Name} :< Row, directory_file_path(Folder, Name, File), exists_file(File),
              read_file_to_string(File, Text, [encoding(utf8)])
            ),
            Pairs),
    (   Pairs == []
    ->  true
    ;   pairs_keys_values(Pairs, Names, Texts),
        zip_(Names, Texts, Bytes),
        feedback_archive(Folder, Archive),
        publish(Store, Archive, bytes(Bytes))
    ).

%!  row_feedback(+Grading, +Row, -Text:string) is semidet.

row_feedback(Grading, Row, Text) :-
    _{file: File, marks: Marks, points: Points, total: Total} :< Row,
    Marks \== none,
    _{runs: Runs, feedback: Stored} :< Marks,
    ( Stored == none -> Body = "" ; Body = Stored ),
    _{weights: Weights} :< Grading,
    printable(File, Name),
    correct_cases(Runs, Correct),
    length(Runs, Count),
    with_output_to(string(Text),
                   ( writeln(Name),
                     ( Points == none -> true ; format('Correct cases: ~d of ~d. ', [Correct, Count]) ),
                     ( Total == none -> writeln('Your teacher will mark this.') ; format('Points: ~w.~n', [Total]) ),
                     (   nth1(Index, Runs, run(correct, _, _, _)), nth1(Index, Weights, Weight), Weight > 0, is_list(Points), nth1(Index, Points, 0)
                     ->  writeln('A case without a solution earns points only if a case with one is correct, on a grid as large.')
                     ;   true
                     ),
                     tell_notes(Marks),
                     write(Body)
                   )).

%!  tell_notes(+Marks) is det.
%
%   An excuse is cut at its first colon, because the rest is the program's own error, which may quote a secret case.

tell_notes(Marks) :-
    _{excuse: Excuse, notes: Notes} :< Marks,
    split_string(Excuse, ":", "", [Cause|_]),
    forall(( member(Note, [Cause|Notes]), Note \== "none", printable(Note, Words) ), format('Note: ~w.~n', [Words])).

%!  publish_gradescope(+Store, +Grading, +Row) is det.
%
%   Each test holds a secret case, so it is hidden until the marks are published. By default Gradescope shows it at once.

publish_gradescope(Store, Grading, Row) :-
    get_dict(gradescope, Grading, file(File)),
    _{marks: Marks, total: Score} :< Row,
    row_tests(Grading, Row, [visibility = after_published], Tests),
    get_dict(preview, Marks, Preview),
    with_output_to(string(Told), ( tell_notes(Marks), write(Preview) )),
    split_string(Told, "", "\n", [Output]),
    with_output_to(string(Text), json_write(current_output, json([score = Score, output = Output, stdout_visibility = hidden, tests = Tests]), [])),
    publish(Store, File, text(Text)).

%!  row_tests(+Grading, +Row, +Extra:list, -Tests:list) is det.
%
%   Tests has a JSON object for each case, which ends with the pairs Extra.

row_tests(Grading, Row, Extra, Tests) :-
    _{puzzles: Puzzles, weights: Weights} :< Grading,
    _{marks: Marks, points: Points} :< Row,
    get_dict(runs, Marks, Runs),
    findall(json([score = Score, max_score = Weight, name = Name, output = Output|Extra]),
            ( nth1(Index, Runs, Run),
              maplist(nth1(Index), [Puzzles, Weights], [Puzzle, Weight]),
              ( Points == none -> Score = 0 ; nth1(Index, Points, Score) ),
              format(string(Name), 'Case ~d', [Index]),
              run_words(Run, Words),
              format(string(Output), '~q~n~w', [Puzzle, Words])
            ),
            Tests).
