:- module(skysudoku_spreadsheet,
          [ read_table/2,               % +File, -Table
            publish_table/4,            % +Store, +File, +Encoding, +Table
            publish_lines/3,            % +Store, +File, +Lines
            as_bytes/2,                 % +Text, -Cell
            cell_number/2,              % +Cell, -Number
            inert/2                     % +Text, -Field
          ]).
:- use_module(library(csv), [csv//2]).
:- use_module(library(dcg/basics), [digits//1, whites//0]).
:- use_module(library(readutil), [read_file_to_codes/3]).
:- use_module(store, [publish/4]).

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
    findall(Cells, ( member(Line, Lines), Line =.. [row|Cells] ), Rows).

%!  publish_table(+Store, +File, +Encoding, +Table) is det.
%!  publish_lines(+Store, +File, +Lines:list(list)) is det.
%
%   publish_lines/3 writes text cells as UTF-8 with a byte-order mark, without which a spreadsheet may guess another encoding.

publish_table(Store, File, Encoding, table(Mark, Separator, Rows)) :-
    findall(Line, ( member(Cells, Rows), Line =.. [row|Cells] ), Lines),
    once(phrase(( Mark, csv(Lines, [separator(Separator)]) ), Codes)),
    publish(Store, File, Encoding, Codes).

publish_lines(Store, File, Lines) :-
    publish_table(Store, File, utf8, table([0xfeff], 0',, Lines)).

%!  as_bytes(+Text, -Cell:atom) is det.

as_bytes(Text, Cell) :-
    string_bytes(Text, Bytes, utf8),
    atom_codes(Cell, Bytes).

%!  cell_number(+Cell, -Number) is semidet.
%
%   Cell is an unsigned number, perhaps with a decimal point or a decimal comma.

cell_number(Cell, Number) :-
    atom_codes(Cell, Codes),
    once(phrase(( whites, digits([Digit|Digits]), ( ( "." | "," ), digits([First|Later]) -> { Fraction = [0'., First|Later] } ; { Fraction = [] } ), whites ), Codes)),
    append([Digit|Digits], Fraction, Plain),
    number_codes(Number, Plain).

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
