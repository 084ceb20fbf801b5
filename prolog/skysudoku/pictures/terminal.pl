:- module(skysudoku_terminal,
          [ draw/3,                     % +Shape, +Clues, +Entries
            write_grid/1                % +Sheet
          ]).
:- use_module(library(ansi_term), [ansi_format/3]).
:- use_module(library(apply), [foldl/4, partition/4]).
:- use_module(library(assoc), [get_assoc/3, list_to_assoc/2]).
:- use_module(library(lists), [list_to_set/2, member/2]).
:- use_module(library(record)).
:- use_module('../formats/sheet').
:- use_module('../pure/shape').
:- use_module(borders).
:- use_module(words).

/** <module> Draws a puzzle in characters

Gap N lies after row or column N. A gap is drawn if a border runs anywhere along it.
*/

:- record pen(medium, side, digits, has_unicode, marks, borders, row_gaps, column_gaps, has_margin).

%!  draw(+Shape, +Clues, +Entries) is det.
%
%   For the terminal. Entries are g/3 terms for cells not given.

draw(Shape, Listed, Entries) :-
    list_to_set(Listed, Clues),
    partition(is_plain, Clues, Plain, Others),
    one_to_a_place(Plain),
    picture(terminal, Shape, Plain, Entries),
    forall(note(Shape, Others, Text), writeln(Text)).

%!  note(+Shape, +Clues, -Text) is nondet.

note(Shape, _, Text) :-
    parks_words(Shape, ' (x)', Text).
note(diagonals(_), _, "Each long diagonal holds the same as a row").
note(_, Clues, Text) :-
    member(Clue, Clues),
    clue_words(Clue, Text).

%!  write_grid(+Sheet) is det.
%
%   The format `grid`, which is ASCII and marks each missing edge clue.

write_grid(Sheet) :-
    arg(1, Sheet, Box),
    sheet_clues(Sheet, Clues),
    picture(text, Box, Clues, []).

%!  picture(+Medium, +Shape, +Clues, +Entries) is det.

picture(Medium, Shape, Clues, Entries) :-
    shape_side(Shape, Side),
    atom_length(Side, Digits),
    ( Medium == terminal, has_unicode -> HasUnicode = true ; HasUnicode = false ),
    findall(A/B-Mark,
            (   member(Clue, Clues), Clue =.. [_, Number, A, B], Mark = clue(Number)
            ;   member(g(Number, A, B), Entries), Mark = entry(Number)
            ),
            Pairs),
    list_to_assoc(Pairs, Marks),
    findall(Border-true, shape_border(Shape, Border), Found),
    list_to_assoc(Found, Borders),
    setof(Row, Column^member(below(Row, Column)-true, Found), RowGaps),
    setof(Column, Row^member(right_of(Row, Column)-true, Found), ColumnGaps),
    ( memberchk(v(_, _, _), Clues) -> HasMargin = true ; HasMargin = false ),
    make_pen([ medium(Medium), side(Side), digits(Digits), has_unicode(HasUnicode), marks(Marks), borders(Borders),
               row_gaps(RowGaps), column_gaps(ColumnGaps), has_margin(HasMargin)
             ], Pen),
    edge(Pen, Clues, n),
    rule(Pen, 0),
    forall(between(1, Side, Row), ( row(Pen, Row), rule(Pen, Row) )),
    edge(Pen, Clues, s).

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
    (   get_assoc(Place, Marks, clue(Shown))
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
%
%   Ends a line without blanks at its end.

write_trimmed(Text) :-
    string_concat("|", Text, Guarded),
    split_string(Guarded, "", " ", [Trimmed]),
    string_concat("|", Shown, Trimmed),
    format('~w~n', [Shown]).

%!  column(+Pen, -Column, -Gap:list) is multi.
%
%   Gap has the gap before Column, if that is drawn.

column(Pen, Column, Gap) :-
    pen_side(Pen, Side),
    pen_column_gaps(Pen, Gaps),
    between(1, Side, Column),
    Before is Column - 1,
    ( memberchk(Before, Gaps) -> Gap = [Before] ; Gap = [] ).

%!  edge(+Pen, +Clues, +Dir) is det.

edge(Pen, Clues, Dir) :-
    (   ( memberchk(v(_, Dir, _), Clues) ; pen_medium(Pen, text), pen_has_margin(Pen, true) )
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
        ( Height =:= 0 -> Shown = x ; Shown = Height )
    ;   Mark = none,
        ( pen_has_unicode(Pen, true) -> Shown = '\u00b7' ; Shown = '.' )
    ),
    padded(Pen, Shown, Text),
    (   Mark = clue(_),
        pen_medium(Pen, terminal)
    ->  ansi_format([bold, fg(blue)], '~w', [Text])
    ;   write(Text)
    ).

%!  rule(+Pen, +Row) is det.
%
%   Draws the gap below Row, if a border runs along it.

rule(Pen, Row) :-
    pen_row_gaps(Pen, Gaps),
    (   memberchk(Row, Gaps)
    ->  pen_side(Pen, Side),
        pen_digits(Pen, Digits),
        with_output_to(string(Line),
                       ( margin(Pen, ''),
                         forall(column(Pen, Column, Gap),
                                ( stroke(Pen, [none, none, below(Row, Column), below(Row, Column)], Dash),
                                  forall(member(Before, Gap), ( joint(Pen, Row, Before), write(Dash) )),
                                  forall(between(0, Digits, _), write(Dash))
                                )),
                         joint(Pen, Row, Side)
                       )),
        write_trimmed(Line)
    ;   true
    ).

%!  bar(+Pen, +Row, +Column, -Character) is det.

bar(Pen, Row, Column, Character) :-
    stroke(Pen, [right_of(Row, Column), right_of(Row, Column), none, none], Character).

%!  joint(+Pen, +Row, +Column) is det.

joint(Pen, Row, Column) :-
    Lower is Row + 1,
    Next is Column + 1,
    stroke(Pen, [right_of(Row, Column), right_of(Lower, Column), below(Row, Column), below(Row, Next)], Character),
    write(Character).

%!  stroke(+Pen, +Arms:list, -Character) is det.
%
%   Character has those of its arms, up, down, left and right, that are borders.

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
