:- module(skysudoku_spreadsheet,
          [ read_table/2,               % +File, -Table
            table_bytes/2,              % +Table, -Bytes
            as_bytes/2,                 % +Text, -Cell
            cell_number/2               % +Cell, -Number
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(csv), [csv//2]).
:- use_module(library(dcg/basics), [digits//1, whites//0]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(readutil), [read_file_to_codes/3]).

/** <module> Reads and writes a CSV file from Moodle, Canvas or a spreadsheet

A table is table(Mark, Separator, Rows), where Mark is the byte-order mark or nothing. A cell is an atom with a
character for each byte, so it is written back as it was, in whatever encoding.
*/

%!  read_table(+File, -Table) is semidet.
%
%   The separator is the one that gives the first line the most cells.

read_table(File, table(Mark, Separator, Rows)) :-
    read_file_to_codes(File, Bytes, [type(binary)]),
    once(( member(Mark, [[0xef, 0xbb, 0xbf], []]), append(Mark, Codes, Bytes) )),
    findall(Width-(Own-Terms),
            ( member(Own, `,;\t`),
              once(phrase(csv(Terms, [separator(Own), convert(false), match_arity(false)]), Codes)),
              Terms = [Header|_],
              functor(Header, _, Width)
            ),
            Readings),
    sort(1, @>=, Readings, [_-(Separator-Lines)|_]),
    maplist(line_cells, Lines, Rows).

%!  table_bytes(+Table, -Bytes:string) is det.

table_bytes(table(Mark, Separator, Rows), Bytes) :-
    maplist(line_cells, Lines, Rows),
    once(phrase(csv(Lines, [separator(Separator)]), Codes)),
    append(Mark, Codes, All),
    string_codes(Bytes, All).

%!  line_cells(?Line, ?Cells) is det.

line_cells(Line, Cells) :-
    Line =.. [row|Cells].

%!  as_bytes(+Text, -Cell:atom) is det.

as_bytes(Text, Cell) :-
    string_bytes(Text, Bytes, utf8),
    atom_codes(Own, Bytes),
    Cell = Own.

%!  cell_number(+Cell, -Number) is semidet.
%
%   Cell is an unsigned number, perhaps with a decimal point or a decimal comma.

cell_number(Cell, Number) :-
    atom_codes(Cell, Codes),
    once(phrase(( whites, digits([Digit|Digits]), ( ( "." | "," ), digits([First|Later]) -> { Fraction = [0'., First|Later] } ; { Fraction = [] } ), whites ), Codes)),
    append([Digit|Digits], Fraction, Plain),
    number_codes(Number, Plain).
