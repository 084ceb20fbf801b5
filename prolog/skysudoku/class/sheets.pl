:- module(skysudoku_sheets,
          [ print_table/2,              % +Weights, +Rows
            print_notes/1,              % +Rows
            results_text/2,             % +Rows, -Text
            totals_text/3,              % +Weights, +Rows, -Text
            inert/2                     % +Text, -Field
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(csv), [csv_write_stream/3]).
:- use_module(library(lists), [append/2, member/2, nth1/3]).
:- use_module('../grading/points').
:- use_module('../grading/verdicts').
:- use_module('../text/printable').

/** <module> The rows of a class, as a table and for a spreadsheet
*/

%!  print_table(+Weights, +Rows) is det.
%
%   Prints a row for each student and a column for each case. The column Points is left out if it would repeat Correct.

print_table(Weights, Rows) :-
    maplist(table_row, Rows, Lines),
    aggregate_all(max(Length), ( member([Name|_], [['Program']|Lines]), string_length(Name, Length) ), Width),
    ( maplist(==(1), Weights), forall(member([_, Correct, Total|_], Lines), Correct == Total) -> HasPoints = false ; HasPoints = true ),
    findall(Index, nth1(Index, Weights, _), Indices),
    maplist(print_row(HasPoints, Width), [['Program', 'Correct', 'Points', 'Seconds'|Indices]|Lines]).

%!  table_row(+Row, -Cells) is det.

table_row(Row, [Name, Correct, Shown, Time|Verdicts]) :-
    _{marks: Marks, total: Total} :< Row,
    get_dict(runs, Marks, Runs),
    row_name(Row, Name),
    correct_cases(Runs, Correct),
    ( Total == none -> Shown = (-) ; Shown = Total ),
    aggregate_all(sum(Seconds), member(run(_, Seconds, _, _), Runs), Sum),
    format(atom(Time), '~2f', [Sum]),
    maplist(short_verdict, Runs, Verdicts).

%!  row_name(+Row, -Name:string) is det.

row_name(Row, Name) :-
    _{file: File, student: Student, id: Id} :< Row,
    ( Id == '' -> Text = File ; format(string(Text), '~w (~w)', [Student, Id]) ),
    printable(Text, Name).

%!  print_notes(+Rows) is det.

print_notes(Rows) :-
    forall(( member(HasTotal-Heading, [false-'These students have no total, and need a mark from you:', true-'Look at these students:']),
             findall(Row, ( member(Row, Rows), \+ get_dict(note, Row, ''), ( get_dict(total, Row, none) -> HasTotal = false ; HasTotal = true ) ), Noted),
             Noted = [_|_]
           ),
           ( format('~n~w~n', [Heading]),
             forall(member(Row, Noted), ( row_name(Row, Name), get_dict(note, Row, Note), printable(Note, Words), format('  ~w: ~w~n', [Name, Words]) ))
           )).

%!  print_row(+HasPoints:boolean, +Width, +Cells) is det.

print_row(HasPoints, Width, [Name, Correct, Total, Time|Cases]) :-
    format('~w~t~*|~t~w~9+', [Name, Width, Correct]),
    ( HasPoints == true -> format('~|~t ~w~9+', [Total]) ; true ),
    format('~|~t~w~9+ ', [Time]),
    forall(member(Case, Cases), format('~|~t~w~8+', [Case])),
    nl.

%!  short_verdict(+Run, -Short) is det.

short_verdict(run(Verdict, _, _, _), Short) :-
    functor(Verdict, Name, _),
    (   memberchk(Name-Other, [correct-ok, repeated-repeats, not_ground-unbound, undecided-many, load_error-load])
    ->  Short = Other
    ;   Short = Name
    ).

%!  results_text(+Rows, -Text:string) is det.

results_text(Rows, Text) :-
    findall([FileText, Index, Name, Rounded, DetailText],
            ( member(Row, Rows),
              _{file: File, marks: Marks} :< Row,
              Marks \== none,
              get_dict(runs, Marks, Runs),
              nth1(Index, Runs, run(Verdict, Seconds, _, _)),
              functor(Verdict, Name, _),
              format(atom(Rounded), '~3f', [Seconds]),
              verdict_detail(Verdict, Detail),
              maplist(inert, [File, Detail], [FileText, DetailText])
            ),
            Lines),
    csv_text([[file, case, verdict, seconds, detail]|Lines], Text).

%!  totals_text(+Weights, +Rows, -Text:string) is det.

totals_text(Weights, Rows, Text) :-
    findall(Index, nth1(Index, Weights, _), Indices),
    append([[file], Indices, [total, student, id, note]], Header),
    maplist(totals_line(Weights), Rows, Lines),
    csv_text([Header|Lines], Text).

%!  totals_line(+Weights, +Row, -Cells) is det.

totals_line(Weights, Row, Cells) :-
    _{file: File, points: Points, total: Total, student: Student, id: Id, note: Note} :< Row,
    maplist(inert, [File, Student, Note], [FileText, StudentText, NoteText]),
    ( atom_number(Id, _) -> IdText = Id ; inert(Id, IdText) ),
    ( Points == none -> findall('', member(_, Weights), Each) ; Each = Points ),
    ( Total == none -> Sum = '' ; Sum = Total ),
    append([[FileText], Each, [Sum, StudentText, IdText, NoteText]], Cells).

%!  csv_text(+Lines, -Text:string) is det.

csv_text(Lines, Text) :-
    findall(Row, ( member(Cells, Lines), Row =.. [row|Cells] ), Rows),
    % Without the byte-order mark, a spreadsheet may guess another encoding.
    with_output_to(string(Text), ( write('\ufeff'), csv_write_stream(current_output, Rows, []) )).

%!  inert(+Text, -Field:atom) is det.
%
%   Field is Text, with an apostrophe in front if a spreadsheet would take Text for a formula, a number or a date.

inert(Text, Field) :-
    text_to_string(Text, String),
    (   split_string(String, "", " \n", [Trimmed]),
        string_code(1, Trimmed, First),
        (   memberchk(First, `=+-@\t\r`)
        ;   code_type(First, digit),
            split_string(Trimmed, "", "0123456789.,:/+-%eE ", [""])
        )
    ->  atom_concat('\'', String, Field)
    ;   atom_string(Field, String)
    ).
