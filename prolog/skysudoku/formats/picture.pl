:- module(skysudoku_picture,
          [ draw/3                      % +Medium, +Sheet, +Entries
          ]).
:- use_module(library(ansi_term), [ansi_format/3]).
:- use_module(library(assoc), [get_assoc/3, list_to_assoc/2]).
:- use_module(library(lists), [append/2, member/2, nth1/3]).
:- use_module(library(record)).
:- use_module(numbers).

/** <module> Draws a puzzle in characters
*/

:- record pen(box, digits, strokes, no_clue, entries, has_margin).

%!  draw(+Medium, +Sheet, +Entries) is det.
%
%   Medium is `terminal`, or `text` for the format `grid`, which is ASCII and
%   marks each missing edge clue. Entries are g/3 terms for cells not given.

draw(Medium, sheet(Box, Rows, Edges), Entries) :-
    length(Rows, Side),
    atom_length(Side, Digits),
    (   Medium == terminal,
        has_unicode
    ->  Strokes = strokes('\u00b7', '\u2502', '\u2500', '\u250c\u252c\u2510\u251c\u253c\u2524\u2514\u2534\u2518')
    ;   Strokes = strokes('.', '|', -, '+++++++++')
    ),
    ( Medium == terminal -> NoClue = '' ; NoClue = '.' ),
    findall(Row/Column-Height, member(g(Height, Row, Column), Entries), Pairs),
    list_to_assoc(Pairs, ByCell),
    append(Edges, Numbers),
    ( all_zero(Numbers) -> HasMargin = false ; HasMargin = true ),
    make_pen([box(Box), digits(Digits), strokes(Strokes), no_clue(NoClue), entries(ByCell), has_margin(HasMargin)], Pen),
    Edges = [North, South, West, East],
    edge(Pen, North),
    rule(Pen, 0),
    forall(( nth1(Row, Rows, Cells), nth1(Row, West, Left), nth1(Row, East, Right) ),
           ( row(Pen, Row, Left, Cells, Right), rule_below(Pen, Row) )),
    edge(Pen, South).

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

%!  clue(+Pen, +Number, -Text:string) is det.

clue(Pen, Number, Text) :-
    (   Number =:= 0
    ->  pen_no_clue(Pen, Shown)
    ;   Shown = Number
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

%!  edge(+Pen, +Numbers) is det.

edge(Pen, Numbers) :-
    (   ( pen_has_margin(Pen, false) ; pen_no_clue(Pen, ''), all_zero(Numbers) )
    ->  true
    ;   pen_box(Pen, box(_, Width)),
        with_output_to(string(Line),
                       ( margin(Pen, ''),
                         forall(nth1(Column, Numbers, Number),
                                ( clue(Pen, Number, Text),
                                  ( (Column-1) mod Width =:= 0 -> write('  ') ; true ),
                                  format('~w ', [Text])
                                ))
                       )),
        write_trimmed(Line)
    ).

%!  row(+Pen, +Row, +Left, +Cells, +Right) is det.

row(Pen, Row, Left, Cells, Right) :-
    pen_box(Pen, box(_, Width)),
    pen_strokes(Pen, strokes(_, Bar, _, _)),
    clue(Pen, Left, LeftText),
    margin(Pen, LeftText),
    forall(nth1(Column, Cells, Given),
           ( ( (Column-1) mod Width =:= 0 -> format('~w ', [Bar]) ; true ),
             cell(Pen, Row/Column, Given),
             write(' ')
           )),
    (   pen_has_margin(Pen, true)
    ->  clue(Pen, Right, RightText)
    ;   RightText = ""
    ),
    format(string(End), '~w ~w', [Bar, RightText]),
    write_trimmed(End).

%!  cell(+Pen, +Place, +Given) is det.

cell(Pen, Place, Given) :-
    pen_entries(Pen, Entries),
    (   Given > 0
    ->  padded(Pen, Given, Text),
        ( pen_no_clue(Pen, '') -> ansi_format([bold, fg(blue)], '~w', [Text]) ; write(Text) )
    ;   ( get_assoc(Place, Entries, Shown) -> true ; pen_strokes(Pen, strokes(Shown, _, _, _)) ),
        padded(Pen, Shown, Text),
        write(Text)
    ).

%!  rule_below(+Pen, +Row) is det.

rule_below(Pen, Row) :-
    pen_box(Pen, box(Height, Width)),
    (   Row =:= Height*Width
    ->  rule(Pen, 6)
    ;   Height > 1,
        Row mod Height =:= 0
    ->  rule(Pen, 3)
    ;   true
    ).

%!  rule(+Pen, +Offset) is det.
%
%   Offset picks the three joints: of the top, an inner or the bottom rule.

rule(Pen, Offset) :-
    pen_box(Pen, box(Stacks, Width)),
    pen_digits(Pen, Digits),
    pen_strokes(Pen, strokes(_, _, Dash, AllJoints)),
    sub_atom(AllJoints, Offset, 3, _, Joints),
    atom_chars(Joints, [First, Middle, Last]),
    char_code(Dash, Code),
    Length is Width*(Digits + 1) + 1,
    margin(Pen, ''),
    forall(between(1, Stacks, Stack),
           ( ( Stack =:= 1 -> Joint = First ; Joint = Middle ),
             format('~w~*c', [Joint, Length, Code])
           )),
    format('~w~n', [Last]).
