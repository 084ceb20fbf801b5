:- module(skysudoku_report,
          [ print_table/2,              % +Weights, +Graded
            write_results/2,            % +File, +Results
            write_totals/3              % +File, +Weights, +Graded
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(csv), [csv_write_stream/3]).
:- use_module(library(lists), [append/2, member/2, nth1/3]).
:- use_module('../pictures/printable').
:- use_module('../pure/files').
:- use_module(points).
:- use_module(verdicts).

/** <module> The results of a class, as a table and for a spreadsheet

Graded has graded(File, Results, Points) for each program.
*/

%!  print_table(+Weights, +Graded) is det.
%
%   A row for each file, and a column for each case. The points show unless they are the correct cases.

print_table(Weights, Graded) :-
    maplist(table_row, Graded, Rows),
    aggregate_all(max(Length), ( member([Name|_], [['Program']|Rows]), string_length(Name, Length) ), Width),
    ( maplist(==(1), Weights), forall(member([_, Correct, Total|_], Rows), Correct == Total) -> HasPoints = false ; HasPoints = true ),
    findall(Index, nth1(Index, Weights, _), Indices),
    maplist(print_row(HasPoints, Width), [['Program', 'Correct', 'Points', 'Seconds'|Indices]|Rows]).

%!  table_row(+Graded, -Cells) is det.

table_row(graded(File, Results, Points), [Name, Correct, Total, Time|Verdicts]) :-
    printable(File, Name),
    score(Points, Results, Correct, Total),
    aggregate_all(sum(Seconds), member(result(_, _, _, Seconds), Results), Sum),
    format(atom(Time), '~2f', [Sum]),
    maplist(short_verdict, Results, Verdicts).

%!  print_row(+HasPoints:boolean, +Width, +Cells) is det.

print_row(HasPoints, Width, [Name, Correct, Total, Time|Cases]) :-
    format('~w~t~*|~t~w~9+', [Name, Width, Correct]),
    ( HasPoints == true -> format('~|~t ~w~9+', [Total]) ; true ),
    format('~|~t~w~9+ ', [Time]),
    forall(member(Case, Cases), format('~|~t~w~8+', [Case])),
    nl.

%!  short_verdict(+Result, -Short) is det.

short_verdict(result(_, _, Verdict, _), Short) :-
    functor(Verdict, Name, _),
    (   memberchk(Name-Other, [correct-ok, repeated-repeats, not_ground-unbound, undecided-many, load_error-load])
    ->  Short = Other
    ;   Short = Name
    ).

%!  write_results(+File, +Results) is det.

write_results(File, Results) :-
    maplist(result_row, Results, Rows),
    write_csv(File, [[file, case, verdict, seconds, detail]|Rows]).

%!  result_row(+Result, -Cells) is det.

result_row(result(File, Index, Verdict, Seconds), [FileText, Index, Name, Rounded, DetailText]) :-
    functor(Verdict, Name, _),
    format(atom(Rounded), '~3f', [Seconds]),
    verdict_detail(Verdict, Detail),
    maplist(inert, [File, Detail], [FileText, DetailText]).

%!  write_totals(+File, +Weights, +Graded) is det.

write_totals(File, Weights, Graded) :-
    findall(Index, nth1(Index, Weights, _), Indices),
    append([[file], Indices, [total]], Header),
    maplist(totals_row, Graded, Rows),
    write_csv(File, [Header|Rows]).

%!  totals_row(+Graded, -Cells) is det.

totals_row(graded(File, Results, Points), Cells) :-
    inert(File, Name),
    score(Points, Results, _, Total),
    append([[Name], Points, [Total]], Cells).

%!  write_csv(+File, +Lists) is det.

write_csv(File, Lists) :-
    findall(Row, ( member(Cells, Lists), Row =.. [row|Cells] ), Rows),
    % Without the byte-order mark, a spreadsheet may guess another encoding.
    with_output_to(string(Text), ( write('\ufeff'), csv_write_stream(current_output, Rows, []) )),
    named_path(File, Path),
    write_file(Path, Text).

%!  inert(+Text, -Field:atom) is det.
%
%   An apostrophe in front keeps a spreadsheet from taking Text for a formula, a number or a date.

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
