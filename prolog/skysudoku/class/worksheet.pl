:- module(skysudoku_worksheet,
          [ read_worksheet/2,           % +Grading, -Worksheet
            worksheet_files/3,          % +Worksheet, -Input, -Output
            fill_worksheet/3            % +Grading, +Worksheet, +Rows
          ]).
:- use_module(library(dcg/basics), [digits//1, string//1]).
:- use_module('../core/files').
:- use_module('../engine/options').
:- use_module(spreadsheet).

/** <module> Fills the marks into Moodle's grading worksheet or Canvas's gradebook

Moodle's first column says "Participant 101", and the maximum grade is beside each grade. Its words depend on the site's language.
Canvas has a column `ID`, calls an assignment "Title (123)", and has the maximum grades in a row "Points Possible".
*/

%!  read_worksheet(+Grading, -Worksheet) is det.

read_worksheet(Grading, Worksheet) :-
    _{caller: Caller, options: Options} :< Grading,
    (   own_option(Caller, Options, worksheet(Text))
    ->  named_path(Text, File),
        (   read_table(File, Table),
            Table = table(_, _, [Header|Lines]),
            system(Header, Lines, System)
        ->  grade_column(Caller, Options, System, Header, Column),
            Worksheet = worksheet(File, Table, System, Column)
        ;   raise(Caller, domain_error(skysudoku_worksheet, File), '~w is neither a grading worksheet of Moodle nor a gradebook of Canvas, saved as CSV', [File])
        )
    ;   Worksheet = none
    ).

%!  system(+Header, +Lines, -System) is semidet.

system(Header, Lines, System) :-
    (   nth1(Ids, Header, 'ID'),
        Ids > 1
    ->  System = canvas(Ids)
    ;   member([First|_], Lines),
        participant(First, _)
    ->  System = moodle
    ).

%!  participant(+Cell, -Id) is semidet.
%!  assignment(+Heading, -Title, -Id) is semidet.

participant(Cell, Id) :-
    atom_codes(Cell, Codes),
    once(phrase(( string(Words), digits([Digit|Digits]) ), Codes)),
    Words = [_|_],
    atom_codes(Id, [Digit|Digits]).

assignment(Heading, Title, Id) :-
    atom_codes(Heading, Codes),
    once(phrase(( string(Words), " (", digits([Digit|Digits]), ")" ), Codes)),
    maplist(atom_codes, [Title, Id], [Words, [Digit|Digits]]).

%!  grade_column(+Caller, +Options, +System, +Header, -Column) is det.

grade_column(Caller, Options, System, Header, Column) :-
    (   own_option(Caller, Options, column(Text))
    ->  as_bytes(Text, Name),
        findall(Index, ( nth1(Index, Header, Heading), once(( Heading == Name ; assignment(Heading, Title, Id), memberchk(Name, [Title, Id]) )) ), Found)
    ;   System == moodle
    ->  findall(Index, nth1(Index, Header, 'Grade'), Found)
    ;   findall(Index, ( nth1(Index, Header, Heading), assignment(Heading, _, _) ), Found)
    ),
    (   Found = [Column]
    ->  true
    ;   findall(Shown, ( member(Heading, Header), ( System == moodle -> true ; assignment(Heading, _, _) ), readable(Heading, Shown) ), Headings),
        atomic_list_concat(Headings, '", "', List),
        raise(Caller, domain_error(skysudoku_worksheet, column), 'the option column/1 must name one column of the worksheet for the marks: "~w"', [List])
    ).

%!  readable(+Cell, -Text:string) is det.

readable(Cell, Text) :-
    atom_codes(Cell, Bytes),
    string_bytes(Decoded, Bytes, utf8),
    printable(Decoded, Text).

%!  worksheet_files(+Worksheet, -Input, -Output) is semidet.

worksheet_files(worksheet(Input, _, _, _), Input, Output) :-
    file_name_extension(Stem, _, Input),
    atom_concat(Stem, '-marked.csv', Output).

%!  fill_worksheet(+Grading, +Worksheet, +Rows) is det.
%
%   Totals are scaled so that Full, the sum of the weights, becomes the maximum grade. A student's cell is left as it is if the student
%   is excused, has no total, or has a total above Full.

fill_worksheet(Grading, Worksheet, Rows) :-
    _{caller: Caller, store: Store, full: Full} :< Grading,
    Worksheet = worksheet(File, table(Mark, Separator, [Header|Lines]), _, _),
    maplist(filled_line(Caller, Worksheet, Full, Rows), Lines, Filled, Outcomes),
    (   memberchk(found(_, _), Outcomes)
    ->  true
    ;   raise(Caller, domain_error(skysudoku_worksheet, File), '~w has none of these students: is it that of another assignment?', [File])
    ),
    worksheet_files(Worksheet, _, Output),
    publish_table(Store, Output, octet, table(Mark, Separator, [Header|Filled])),
    findall(Highest, member(found(_, filled(Highest)), Outcomes), Highests),
    length(Highests, Count),
    (   Highests = [Highest|_],
        Highest =\= Full
    ->  print_message(informational, format('Marks written to ~w: ~d, scaled so that ~w points are its highest grade, ~w', [Output, Count, Full, Highest]))
    ;   print_message(informational, format('Marks written to ~w: ~d', [Output, Count]))
    ),
    forall(( member(Row, Rows), _{key: Key, student: Student} :< Row, \+ memberchk(found(Key, filled(_)), Outcomes), printable(Student, Name) ),
           (   ( memberchk(found(Key, Why), Outcomes) -> true ; Why = 'is not in the worksheet' ),
               print_message(warning, format('No mark was filled in for ~w, who ~w', [Name, Why]))
           )).

%!  filled_line(+Caller, +Worksheet, +Full, +Rows, +Line, -Filled, -Outcome) is det.
%
%   Outcome is found(Key, filled(Highest)), found(Key, WhyNotFilled), or `other` if Line is about none of the Rows.

filled_line(Caller, worksheet(File, table(_, Separator, [Header|Lines]), System, Column), Full, Rows, Line, Filled, Outcome) :-
    (   line_row(System, [Header|Lines], Line, Rows, Row),
        nth1(Column, Line, Before, Others)
    ->  _{key: Key, total: Total} :< Row,
        (   Total == none
        ->  Filled-Outcome = Line-found(Key, 'has no total')
        ;   Total > Full
        ->  Filled-Outcome = Line-found(Key, 'has a total above the sum of the weights')
        ;   memberchk(Before, ['EX', 'N/A'])
        ->  Filled-Outcome = Line-found(Key, 'is excused')
        ;   ( highest_cell(System, Header, Lines, Line, Column, Cell) -> true ; Cell = '' ),
            (   Cell == ''
            ->  Highest = Full
            ;   cell_number(Cell, Number)
            ->  ( Number > 0 -> Highest = Number ; Highest = Full )
            ;   raise(Caller, domain_error(skysudoku_worksheet, File), 'that column of ~w is not graded in points', [File])
            ),
            ( Full =:= 0 -> Grade = Total ; Grade is Total*Highest/Full ),
            ( ( sub_atom(Cell, _, _, _, ',') ; Separator == 0';, \+ sub_atom(Cell, _, _, _, '.') ) -> Point = (',') ; Point = '.' ),
            format(atom(Plain), '~2f', [Grade]),
            atomic_list_concat(Parts, '.', Plain),
            atomic_list_concat(Parts, Point, After),
            nth1(Column, Filled, After, Others),
            Outcome = found(Key, filled(Highest))
        )
    ;   Filled-Outcome = Line-other
    ).

%!  line_row(+System, +Table, +Line, +Rows, -Row) is semidet.
%
%   Where students hand in as a group, Moodle's download has the name and the id of the group.

line_row(moodle, [Header|Lines], Line, Rows, Row) :-
    Line = [First|_],
    participant(First, Id),
    member(Row, Rows),
    Row.owner = moodle(Name, OwnId, _),
    (   nth1(Index, Header, 'Group'),
        as_bytes(Name, Group)
    ->  ( nth1(Index, Line, Group) -> true ; OwnId == Id, \+ ( member(Other, Lines), nth1(Index, Other, Group) ) )
    ;   OwnId == Id
    ).
line_row(canvas(Ids), _, Line, Rows, Row) :-
    nth1(Ids, Line, Id),
    member(Row, Rows),
    Row.owner = canvas(_, Id, _).

%!  highest_cell(+System, +Header, +Lines, +Line, +Column, -Cell) is nondet.
%
%   Cell holds the highest possible grade for Line and Column.

highest_cell(moodle, Header, _, Line, Column, Cell) :-
    Index is Column + 1,
    nth1(Index, Header, Heading),
    ( nth1(Column, Header, 'Grade') -> downcase_atom(Heading, Lower), memberchk(Lower, ['maximum grade', scale]) ; true ),
    nth1(Index, Line, Cell).
highest_cell(canvas(_), _, Lines, _, Column, Cell) :-
    member([First|Cells], Lines),
    normalize_space(atom('Points Possible'), First),
    nth1(Column, [First|Cells], Cell).
