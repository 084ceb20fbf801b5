:- module(skysudoku_by_hand,
          [ adopt_totals/4              % +Caller, +Store, +Sheet, +Rows
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2, nth1/3]).
:- use_module('../core/errors').
:- use_module(outputs).
:- use_module(sheets, [inert/2]).
:- use_module(spreadsheet).
:- use_module(store).

/** <module> Keeps the totals that a teacher has typed into the sheet
*/

%!  adopt_totals(+Caller, +Store, +Sheet, +Rows) is det.
%
%   Stores each total in the file Sheet that is not the one that we wrote there. An emptied one gives way to the
%   program's again. The rows may have been sorted, and further columns added.

adopt_totals(Caller, Store, Sheet, Rows) :-
    (   is_changed(Store, Sheet),
        stored(Store, totals, Written)
    ->  (   read_table(Sheet, table(_, _, [Header|Lines])),
            maplist(column(Header), [file, id, total], Columns)
        ->  forall(( member(Line, Lines), maplist(cell(Line), Columns, [File, Id, Cell]), line_key(Rows, File, Id, Key) ),
                   adopt(Caller, Store, Sheet, Written, Key, Cell))
        ;   raise(Caller, domain_error(skysudoku_sheet, Sheet),
                  '~w was changed, and has lost its columns file, id and total: save it as CSV again, or delete it', [Sheet])
        )
    ;   true
    ).

%!  column(+Header, +Name, -Index) is semidet.
%!  cell(+Line, +Index, -Cell) is semidet.

column(Header, Name, Index) :-
    once(nth1(Index, Header, Name)).

cell(Line, Index, Cell) :-
    nth1(Index, Line, Cell).

%!  line_key(+Rows, +File, +Id, -Key) is semidet.
%
%   A spreadsheet may have saved the names in another encoding, so only their ASCII characters count if they must.

line_key(Rows, File, Id, Key) :-
    member(Match, [same_file_and_id, same_id, same_ascii]),
    findall(Own, ( member(Row, Rows), _{key: Own, file: Shown, id: OwnId} :< Row, inert(Shown, Field), matches(Match, Field-OwnId, File-Id) ), [Key]),
    !.

%!  matches(+Match, +Ours:pair, +Theirs:pair) is semidet.

matches(same_file_and_id, Field-Id, File-Id) :-
    as_bytes(Field, File).
matches(same_id, _-Id, _-Id) :-
    Id \== ''.
matches(same_ascii, Field-Id, File-Id) :-
    maplist(ascii_codes, [Field, File], [Same, Same]).

%!  ascii_codes(+Text, -Codes) is det.

ascii_codes(Text, Codes) :-
    atom_codes(Text, All),
    findall(Code, ( member(Code, All), Code < 0x80, Code =\= 0'? ), Codes).

%!  adopt(+Caller, +Store, +Sheet, +Written:list(pair), +Key, +Cell) is det.

adopt(Caller, Store, Sheet, Written, Key, Cell) :-
    (   normalize_space(atom(''), Cell)
    ->  Total = none
    ;   cell_number(Cell, Number)
    ->  Total = Number
    ;   raise(Caller, domain_error(skysudoku_sheet, Sheet), 'in ~w, the total "~w" is no number', [Sheet, Cell])
    ),
    (   memberchk(Key-Before, Written),
        ( Before == Total -> true ; number(Before), number(Total), abs(Before - Total) < 1.0e-9 )
    ->  true
    ;   store(Store, by_hand(Key), Total)
    ).
