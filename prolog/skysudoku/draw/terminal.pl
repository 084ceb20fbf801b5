:- module(skysudoku_terminal,
          [ draw/3,                     % +Shape, +Clues, +Entries
            write_grid/1                % +Sheet
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(ansi_term), [ansi_format/3]).
:- use_module(library(apply), [foldl/4, maplist/3, partition/4]).
:- use_module(library(assoc), [gen_assoc/3, get_assoc/3, list_to_assoc/2]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(record)).
:- use_module('../core/shape').
:- use_module('../rules/sheet', [sheet_clues/3]).
:- use_module('../rules/fit').
:- use_module('../text/printable').
:- use_module('../text/words').
:- use_module(borders).
:- use_module(signs).

/** <module> Draws a puzzle in characters, for the terminal and for the format `grid`

Gap N lies after row or column N. It takes up room only if a border, or a clue's sign such as "<", lies somewhere along it.
*/

:- record pen(medium, side, digits, has_unicode, marks, borders, row_gaps, column_gaps, has_margin).

%!  draw(+Shape, +Clues, +Entries) is det.
%
%   Draws for the terminal. Entries are g/3 and in/3 terms that fill cells without a given.

draw(Shape, Listed, Entries) :-
    sort(Listed, Clues),
    partition(is_plain, Clues, Plain, Others),
    one_to_a_place(Plain),
    append(Plain, Others, PlainFirst),
    ( has_unicode -> Alphabet = unicode ; Alphabet = ascii ),
    picture(terminal, Alphabet, Shape, PlainFirst, Entries, Notes),
    forall(( note(Shape, Text) ; member(Text, Notes) ), ( printable(Text, Clean), format('Also: ~w~n', [Clean]) )).

%!  note(+Shape, -Text) is nondet.

note(Shape, Text) :-
    shape_words(Shape, ' (x)', Text).
note(diagonals(_), "Each long diagonal holds the same as a row").

%!  write_grid(+Sheet) is det.
%
%   Writes the format `grid`, in ASCII. If the puzzle has any edge clue, each missing one is written as a dot.

write_grid(sheet(Box, Rows, Edges)) :-
    sheet_clues(Rows, Edges, Clues),
    picture(text, ascii, Box, Clues, [], _).

%!  picture(+Medium, +Alphabet, +Shape, +Clues, +Entries, -Notes) is det.

picture(Medium, Alphabet, Shape, Clues, Entries, Notes) :-
    shape_side(Shape, Side),
    ( Alphabet == unicode -> HasUnicode = true ; HasUnicode = false ),
    maplist(entry(Side), Entries, Filled),
    list_to_assoc(Filled, Unmarked),
    clue_marks(Alphabet, Shape, Clues, Unmarked, Marks, Notes),
    aggregate_all(max(Length), ( ( Text = Side ; gen_assoc(_, Marks, edge(Text)) ; member(_-entry(Text), Filled) ),
                                 atom_length(Text, Length)
                               ), Digits),
    findall(Border-true, shape_border(Shape, Border), Found),
    list_to_assoc(Found, Borders),
    findall(Spot, ( member(Spot-_, Found) ; gen_assoc(Spot, Marks, sign(_)) ), Spots),
    setof(Row, Column^( member(below(Row, Column), Spots) ; member(corner(Row, Column), Spots) ), RowGaps),
    setof(Column, Row^( member(right_of(Row, Column), Spots) ; member(corner(Row, Column), Spots) ), ColumnGaps),
    ( gen_assoc(_, Marks, edge(_)) -> HasMargin = true ; HasMargin = false ),
    make_pen([ medium(Medium), side(Side), digits(Digits), has_unicode(HasUnicode), marks(Marks), borders(Borders),
               row_gaps(RowGaps), column_gaps(ColumnGaps), has_margin(HasMargin)
             ], Pen),
    edge(Pen, n),
    separator(Pen, 0),
    forall(between(1, Side, Row), ( row(Pen, Row), separator(Pen, Row) )),
    edge(Pen, s).

%!  entry(+Side, +Entry, -Mark:pair) is det.
%
%   Pencil marks stand in brackets.

entry(Side, Entry, Row/Column-entry(Text)) :-
    Entry =.. [Kind, Heights, Row, Column],
    (   Kind == g
    ->  Text = Heights
    ;   ( Side > 9 -> Delimiter = ',' ; Delimiter = '' ),
        maplist(shown, Heights, Shown),
        atomic_list_concat(Shown, Delimiter, Joined),
        format(atom(Text), '[~w]', [Joined])
    ).

%!  shown(+Height, -Shown) is det.

shown(Height, Shown) :-
    ( Height == 0 -> Shown = x ; Shown = Height ).

%!  has_unicode is semidet.

has_unicode :-
    current_output(Stream),
    stream_property(Stream, encoding(Encoding)),
    (   Encoding == text
    ->  setlocale(ctype, Locale, Locale),
        sub_atom_icasechk(Locale, _, utf)
    ;   memberchk(Encoding, [utf8, utf16be, utf16le, unicode_be, unicode_le, wchar_t])
    ).

%!  padded(+Pen, +Text, -Padded:string) is det.

padded(Pen, Text, Padded) :-
    pen_digits(Pen, Digits),
    format(string(Padded), '~t~w~*|', [Text, Digits]).

%!  edge_clue(+Pen, +Place, -Text:string) is det.

edge_clue(Pen, Place, Text) :-
    pen_marks(Pen, Marks),
    (   get_assoc(Place, Marks, edge(Shown))
    ->  true
    ;   pen_medium(Pen, text),
        pen_has_margin(Pen, true)
    ->  Shown = '.'
    ;   Shown = ''
    ),
    padded(Pen, Shown, Text).

%!  margin(+Pen, +Text) is det.

margin(Pen, Text) :-
    (   pen_has_margin(Pen, true)
    ->  padded(Pen, Text, Padded),
        format('~w ', [Padded])
    ;   true
    ).

%!  write_trimmed(+Text) is det.

write_trimmed(Text) :-
    string_concat("|", Text, Guarded),
    split_string(Guarded, "", " ", [Trimmed]),
    string_concat("|", Shown, Trimmed),
    format('~w~n', [Shown]).

%!  column(+Pen, -Column, -Gap:list) is multi.
%
%   Column is each column in turn. Gap is [N] if gap N, which lies just before Column, is drawn, and [] otherwise.

column(Pen, Column, Gap) :-
    pen_side(Pen, Side),
    pen_column_gaps(Pen, Gaps),
    between(1, Side, Column),
    Before is Column - 1,
    ( memberchk(Before, Gaps) -> Gap = [Before] ; Gap = [] ).

%!  edge(+Pen, +Dir) is det.

edge(Pen, Dir) :-
    pen_marks(Pen, Marks),
    (   ( gen_assoc(Dir/_, Marks, _) ; pen_medium(Pen, text), pen_has_margin(Pen, true) )
    ->  with_output_to(string(Line),
                       ( margin(Pen, ''),
                         forall(column(Pen, Column, Gap),
                                ( forall(member(_, Gap), write('  ')),
                                  edge_clue(Pen, Dir/Column, Text),
                                  format('~w ', [Text])
                                ))
                       )),
        write_trimmed(Line)
    ;   true
    ).

%!  row(+Pen, +Row) is det.

row(Pen, Row) :-
    edge_clue(Pen, w/Row, Left),
    margin(Pen, Left),
    forall(column(Pen, Column, Gap),
           ( forall(member(Before, Gap), ( bar(Pen, Row, Before, Bar), format('~w ', [Bar]) )),
             cell(Pen, Row/Column),
             write(' ')
           )),
    bar(Pen, Row, 0, Last),
    edge_clue(Pen, e/Row, Right),
    format(string(End), '~w ~w', [Last, Right]),
    write_trimmed(End).

%!  cell(+Pen, +Place) is det.

cell(Pen, Place) :-
    pen_marks(Pen, Marks),
    (   get_assoc(Place, Marks, Mark)
    ->  arg(1, Mark, Height),
        shown(Height, Shown)
    ;   Mark = none,
        ( pen_has_unicode(Pen, true) -> Shown = '\u00b7' ; Shown = '.' )
    ),
    padded(Pen, Shown, Text),
    (   Mark = given(_),
        pen_medium(Pen, terminal)
    ->  ansi_format([bold, fg(blue)], '~w', [Text])
    ;   write(Text)
    ).

%!  separator(+Pen, +Row) is det.
%
%   Draws the horizontal line in the gap below Row, unless that gap is left out.

separator(Pen, Row) :-
    pen_row_gaps(Pen, Gaps),
    (   memberchk(Row, Gaps)
    ->  pen_side(Pen, Side),
        pen_digits(Pen, Digits),
        with_output_to(string(Line),
                       ( margin(Pen, ''),
                         forall(column(Pen, Column, Gap),
                                ( stroke(Pen, [none, none, below(Row, Column), below(Row, Column)], Dash),
                                  forall(member(Before, Gap), ( joint(Pen, Row, Before), write(Dash) )),
                                  forall(between(2, Digits, _), write(Dash)),
                                  sign(Pen, below(Row, Column), Dash, Sign),
                                  format('~w~w', [Sign, Dash])
                                )),
                         joint(Pen, Row, Side)
                       )),
        write_trimmed(Line)
    ;   true
    ).

%!  bar(+Pen, +Row, +Column, -Character) is det.

bar(Pen, Row, Column, Character) :-
    stroke(Pen, [right_of(Row, Column), right_of(Row, Column), none, none], Bar),
    sign(Pen, right_of(Row, Column), Bar, Character).

%!  sign(+Pen, +Spot, +Default, -Character) is det.

sign(Pen, Spot, Default, Character) :-
    pen_marks(Pen, Marks),
    ( get_assoc(Spot, Marks, sign(Sign)) -> Character = Sign ; Character = Default ).

%!  joint(+Pen, +Row, +Column) is det.

joint(Pen, Row, Column) :-
    Lower is Row + 1,
    Next is Column + 1,
    stroke(Pen, [right_of(Row, Column), right_of(Lower, Column), below(Row, Column), below(Row, Next)], Stroke),
    sign(Pen, corner(Row, Column), Stroke, Character),
    write(Character).

%!  stroke(+Pen, +Arms:list, -Character) is det.
%
%   Arms are the four sides that meet in a point: up, down, left and right. Character draws those that are borders.

stroke(Pen, Arms, Character) :-
    pen_borders(Pen, Borders),
    foldl(arm(Borders), Arms, 0, Index),
    (   pen_has_unicode(Pen, true)
    ->  Strokes = '   \u2500 \u250c\u2510\u252c \u2514\u2518\u2534\u2502\u251c\u2524\u253c'
    ;   Strokes = '   - +++ +++|+++'
    ),
    sub_atom(Strokes, Index, 1, _, Character).

%!  arm(+Borders, +Arm, +Bits0, -Bits) is det.

arm(Borders, Arm, Bits0, Bits) :-
    ( get_assoc(Arm, Borders, _) -> Bits is 2*Bits0 + 1 ; Bits is 2*Bits0 ).
