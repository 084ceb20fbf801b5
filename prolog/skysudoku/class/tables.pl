:- module(skysudoku_tables,
          [ print_table/2,              % +Weights, +Rows
            print_notes/1,              % +Rows
            publish_results/2           % +Grading, +Rows
          ]).
:- use_module('../grading/points').
:- use_module('../grading/verdicts').
:- use_module(spreadsheet).

/** <module> The verdicts and notes of a class, for the teacher
*/

%!  print_table(+Weights, +Rows) is det.
%
%   Prints a row for each student and a column for each case. The column "Points" is left out if it would repeat "Correct".

print_table(Weights, Rows) :-
    maplist(table_row, Rows, Lines),
    aggregate_all(max(Length), ( member([Name|_], [['Program']|Lines]), string_length(Name, Length) ), Width),
    ( maplist(==(1), Weights), forall(member([_, Correct, Total|_], Lines), Correct == Total) -> HasPoints = false ; HasPoints = true ),
    findall(Index, nth1(Index, Weights, _), Indices),
    maplist(print_row(HasPoints, Width), [['Program', 'Correct', 'Points', 'Seconds'|Indices]|Lines]).

%!  table_row(+Row, -Cells) is det.

table_row(Row, [Name, Correct, Shown, Time|Verdicts]) :-
    _{runs: Runs, total: Total} :< Row,
    row_name(Row, Name),
    correct_cases(Runs, Correct),
    ( Total == none -> Shown = (-) ; Shown = Total ),
    aggregate_all(sum(Seconds), member(run(_, Seconds, _, _), Runs), Sum),
    format(atom(Time), '~2f', [Sum]),
    Labels = [correct-ok, repeated-repeats, not_ground-unbound, undecided-many, load_error-load, Kind-Kind],
    findall(Label, ( member(run(Verdict, _, _, _), Runs), functor(Verdict, Kind, _), memberchk(Kind-Label, Labels) ), Verdicts).

%!  row_name(+Row, -Name:string) is det.

row_name(Row, Name) :-
    ( Row.id == '' -> Text = Row.file ; format(string(Text), '~w (~w)', [Row.student, Row.id]) ),
    printable(Text, Name).

%!  print_notes(+Rows) is det.

print_notes(Rows) :-
    forall(( member(HasTotal-Heading, [false-'These students have no total, and need a mark from you:', true-'Look at these students:']),
             findall(Row, ( member(Row, Rows), Row.note \== '', ( Row.total == none -> HasTotal = false ; HasTotal = true ) ), Noted),
             Noted = [_|_]
           ),
           ( format('~n~w~n', [Heading]),
             forall(member(Row, Noted), ( row_name(Row, Name), printable(Row.note, Words), format('  ~w: ~w~n', [Name, Words]) ))
           )).

%!  print_row(+HasPoints:boolean, +Width, +Cells) is det.

print_row(HasPoints, Width, [Name, Correct, Total, Time|Cases]) :-
    format('~w~t~*|~t~w~9+', [Name, Width, Correct]),
    ( HasPoints == true -> format('~|~t ~w~9+', [Total]) ; true ),
    format('~|~t~w~9+ ', [Time]),
    forall(member(Case, Cases), format('~|~t~w~8+', [Case])),
    nl.

%!  publish_results(+Grading, +Rows) is det.

publish_results(Grading, Rows) :-
    Grading.csv = file(Path),
    findall([FileText, Index, Name, Rounded, DetailText],
            ( member(Row, Rows),
              nth1(Index, Row.runs, run(Verdict, Seconds, _, _)),
              functor(Verdict, Name, _),
              format(atom(Rounded), '~3f', [Seconds]),
              verdict_detail(Verdict, Detail),
              maplist(inert, [Row.file, Detail], [FileText, DetailText])
            ),
            Lines),
    publish_lines(Grading.store, Path, [[file, case, verdict, seconds, detail]|Lines]).
