:- module(skysudoku_totals,
          [ publish_totals/2,           % +Grading, +Rows
            adopt_totals/1              % +Grading
          ]).
:- use_module(roll).
:- use_module(spreadsheet).
:- use_module(store).

/** <module> Writes the sheet of totals, and keeps the totals that a teacher has typed into it
*/

%!  publish_totals(+Grading, +Rows) is det.
%
%   Writes the sheet. Stores every total ever written for each student, the latest first, so that is_ours/4 can tell a typed total.

publish_totals(Grading, Rows) :-
    _{store: Store, totals: file(Sheet), weights: Weights} :< Grading,
    findall(Index, nth1(Index, Weights, _), Indices),
    append([[file], Indices, [total, student, id, note]], Header),
    maplist(totals_line(Weights), Rows, Lines),
    publish_lines(Store, Sheet, [Header|Lines]),
    ( stored(Store, totals, _-Before) -> true ; Before = [] ),
    findall(Key-[Total|Others], ( member(Row, Rows), _{key: Key, total: Total} :< Row,
                                  ( memberchk(Key-Had, Before) -> subtract(Had, [Total], Others) ; Others = [] ) ), Written),
    store(Store, totals, Grading.full-Written).

%!  totals_line(+Weights, +Row, -Cells) is det.

totals_line(Weights, Row, Cells) :-
    maplist(inert, [Row.file, Row.student, Row.note], [File, Student, Note]),
    ( atom_number(Row.id, _) -> Id = Row.id ; inert(Row.id, Id) ),
    ( Row.points == none -> findall('', member(_, Weights), Points) ; Points = Row.points ),
    ( Row.total == none -> Total = '' ; Total = Row.total ),
    append([[File], Points, [Total, Student, Id, Note]], Cells).

%!  adopt_totals(+Grading) is det.
%
%   Stores each total in the sheet of Grading that differs from the one that the grader wrote there. If a cell was emptied, the
%   total that the program earned counts again. The teacher may have sorted the rows and added columns.

adopt_totals(Grading) :-
    (   _{caller: Caller, store: Store, totals: file(Sheet)} :< Grading,
        is_changed(Store, Sheet),
        stored(Store, totals, Full-Written)
    ->  roll_rows(Grading, Rows),
        (   read_table(Sheet, table(_, _, [Header|Lines])),
            subset([file, id, total], Header)
        ->  forall(( member(Line, Lines), once(maplist(cell(Header-Line), [file, id, total], [File, Id, Cell])),
                     line_row(Sheet, Rows, File-Id, Row), cell_total(Caller, Sheet, Cell, Total),
                     \+ is_ours(Written, Header-Line, Row, Total)
                   ),
                   ( Total == none -> store(Store, by_hand(Row.key), none) ; store(Store, by_hand(Row.key), typed(Total, Full)) ))
        ;   raise(Caller, domain_error(skysudoku_sheet, Sheet),
                  '~w was changed, and has lost its columns file, id and total: save it as CSV again, or delete it', [Sheet])
        )
    ;   true
    ).

%!  cell(+Line:pair, ?Heading, -Cell) is nondet.

cell(Header-Line, Heading, Cell) :-
    nth1(Index, Header, Heading),
    nth1(Index, Line, Cell).

%!  line_row(+Sheet, +Rows, +Line:pair, -Row) is semidet.
%
%   Row is the one student whom Line, a pair File-Id from Sheet, is about. As a last resort only ASCII characters are compared, in
%   case the encoding has changed. Fails if there is no such student, with a warning unless File is empty.

line_row(Sheet, Rows, File-Id, Row) :-
    (   identity(File, Id, Identity),
        findall(Own, ( member(Own, Rows), inert(Own.file, Field), as_bytes(Field, Cell), identity(Cell, Own.id, Identity) ), [Row])
    ->  true
    ;   File \== '',
        printable(File, Name),
        print_message(warning, format('The row "~w" of ~w is no student''s, so its total is not used', [Name, Sheet])),
        fail
    ).

%!  identity(+File, +Id, ?Identity) is nondet.
%
%   Identity is each way to recognise a student by the cells File and Id, the surest first.

identity(File, Id, file_and_id(File, Id)).
identity(_, Id, id(Id)) :-
    Id \== ''.
identity(File, Id, ascii(Codes, Id)) :-
    atom_codes(File, All),
    findall(Code, ( member(Code, All), Code < 0x80, Code =\= 0'? ), Codes).

%!  cell_total(+Caller, +Sheet, +Cell, -Total) is det.

cell_total(Caller, Sheet, Cell, Total) :-
    (   normalize_space(atom(''), Cell)
    ->  Total = none
    ;   cell_number(Cell, Number)
    ->  Total = Number
    ;   raise(Caller, domain_error(skysudoku_sheet, Sheet), 'in ~w, the total "~w" is no number', [Sheet, Cell])
    ).

%!  is_ours(+Written:list(pair), +Line:pair, +Row, +Total) is semidet.
%
%   Total was written by the grader, not typed. Written has each student's totals, the latest first. The latest is always the grader's.
%   A spreadsheet left open during a run saves old rows again, so an earlier total is the grader's too, provided that it is the sum of
%   the points on Line and differs from what the program earns now.

is_ours(Written, Line, Row, Total) :-
    memberchk(Row.key-[Latest|Earlier], Written),
    (   is_same(Latest, Total)
    ;   member(Before, Earlier),
        is_same(Before, Total),
        \+ ( is_list(Row.points), sum_list(Row.points, Earned), is_same(Earned, Total) ),
        aggregate_all(sum(Points), ( cell(Line, Case, Cell), cell_number(Case, _), cell_number(Cell, Points) ), Sum),
        is_same(Sum, Total)
    ),
    !.

%!  is_same(+Total, +Other) is semidet.

is_same(Total, Other) :-
    ( number(Total), number(Other) -> abs(Total - Other) < 1.0e-9 ; Total == Other ).
