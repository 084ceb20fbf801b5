:- module(skysudoku_terminal,
          [ draw/3,                     % +Shape, +Clues, +Entries
            write_grid/1                % +Sheet
          ]).
:- use_module(library(ansi_term), [ansi_format/3]).
:- use_module(library(assoc), [gen_assoc/3, get_assoc/3, list_to_assoc/2]).
:- use_module('../text/words').
:- use_module(figures, [drawing_order/3, shape_border/2]).
:- use_module(signs).

/** <module> Draws a puzzle in characters, for the terminal and for the format `grid`

The picture is a table, whose rows and columns are called tracks. The track cells(N) is row or column N of the grid, where 0 and
Side + 1 hold the edge clues. The track gap(N) follows cells(N) only if a border, or a clue's sign such as "<", lies along the gap.
Pen is pen(Alphabet, Side, Width, Marks, Borders), where Width is a cell's, and Marks maps each spot (see signs.pl) to its content.
*/

%!  draw(+Shape, +Clues, +Entries) is det.
%
%   Draws for the terminal. Entries are g/3 and in/3 terms that fill cells without a given.

draw(Shape, Listed, Entries) :-
    drawing_order(Shape, Listed, Clues),
    ( has_unicode -> Alphabet = unicode ; Alphabet = ascii ),
    picture(Alphabet, Shape, Clues, Entries, Notes),
    forall(( note(Shape, Text) ; member(Text, Notes) ), ( printable(Text, Clean), format('Also: ~w~n', [Clean]) )).

%!  note(+Shape, -Text) is nondet.

note(Shape, Text) :-
    shape_words(Shape, ' (x)', Text).
note(diagonals(_), "Each long diagonal holds the same as a row").

%!  write_grid(+Sheet) is det.
%
%   Writes the format `grid`, in ASCII. If the puzzle has any edge clue, each missing one is written as a dot.

write_grid(sheet(Box, Rows, Edges)) :-
    shape_side(Box, Side),
    findall(g(Height, Row, Column), ( place(g(Height, Row, Column), Rows, _), Height > 0 ), Givens),
    findall(g(Text, Row, Column),
            ( \+ maplist(maplist(==(0)), Edges),
              place(v(Visible, Dir, Index), _, Edges),
              outside(Side, Dir, Index, Row, Column),
              ( Visible =:= 0 -> Text = '.' ; Text = Visible )
            ),
            Entries, Givens),
    picture(ascii, Box, [], Entries, _).

%!  picture(+Alphabet, +Shape, +Clues, +Entries, -Notes) is det.

picture(Alphabet, Shape, Clues, Entries, Notes) :-
    shape_side(Shape, Side),
    maplist(entry(Side), Entries, Filled),
    list_to_assoc(Filled, Unmarked),
    clue_marks(Alphabet, Shape, Clues, Unmarked, Marks, Notes),
    aggregate_all(max(Length), ( ( Text = Side ; gen_assoc(_, Marks, text(Text)) ), atom_length(Text, Length) ), Width),
    findall(Border-true, shape_border(Shape, Border), Found),
    list_to_assoc(Found, Borders),
    findall(Spot, ( member(Spot-_, Found) ; gen_assoc(Spot, Marks, sign(_)) ), Spots),
    ( gen_assoc(Row-Column, Marks, _), outside(Side, _, _, Row, Column) -> First = 0 ; First = 1 ),
    findall(Track, track(First, Side, Spots, Gap-[right_of(_, Gap), corner(_, Gap)], Track), Columns),
    forall(track(0, Side, Spots, Gap-[below(Gap, _), corner(Gap, _)], Line),
           write_line(pen(Alphabet, Side, Width, Marks, Borders), Line, Columns)).

%!  track(+First, +Side, +Spots, +Along:pair, -Track) is multi.
%
%   Track is each track in turn, but cells(N) only from N = First on. Spots are the places that have a border or a sign. Along is
%   N-Patterns, and gap(N) is a track only if one of Patterns matches one of Spots.

track(First, Side, Spots, Index-Patterns, Track) :-
    Last is Side + 1,
    between(0, Last, Index),
    (   Index >= First,
        Track = cells(Index)
    ;   once(( member(Spot, Patterns), memberchk(Spot, Spots) )),
        Track = gap(Index)
    ).

%!  entry(+Side, +Entry, -Mark:pair) is det.
%
%   Pencil marks stand in brackets.

entry(Side, Entry, (Row-Column)-text(Text)) :-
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

%!  write_line(+Pen, +Line, +Columns) is det.
%
%   Writes the track Line without the spaces at its end. An edge without clues is left out.

write_line(Pen, Line, Columns) :-
    findall(Piece, ( member(Column, Columns), crossing(Line, Column, Pen, Own), member(Piece, Own) ), Pieces),
    reverse(Pieces, Backwards),
    (   append(_, [Last|Earlier], Backwards),
        \+ ( atomic(Last), split_string(Last, "", " ", [""]) )
    ->  reverse([Last|Earlier], Shown),
        maplist(write_piece, Shown),
        nl
    ;   true
    ).

%!  write_piece(+Piece) is det.

write_piece(Piece) :-
    ( Piece = given(Text) -> ansi_format([bold, fg(blue)], '~w', [Text]) ; write(Piece) ).

%!  crossing(+Line, +Column, +Pen, -Pieces:list) is det.
%
%   Pieces are drawn where the two tracks cross. A piece is a text, or given(Text) if it stands out in colour.

crossing(cells(Row), cells(Column), pen(Alphabet, Side, Width, Marks, _), [Piece, ' ']) :-
    (   get_assoc(Row-Column, Marks, Mark)
    ->  arg(1, Mark, Height),
        shown(Height, Shown)
    ;   Mark = none,
        ( outside(Side, _, _, Row, Column) -> Shown = '' ; letter(Alphabet, '\u00b7'/'.', Shown) )
    ),
    format(string(Text), '~t~w~*|', [Shown, Width]),
    ( Mark = given(_) -> Piece = given(Text) ; Piece = Text ).
crossing(cells(Row), gap(Column), Pen, [Sign, ' ']) :-
    stroke(Pen, [right_of(Row, Column), right_of(Row, Column), none, none], Bar),
    sign(Pen, right_of(Row, Column), Bar, Sign).
crossing(gap(Row), cells(Column), Pen, Pieces) :-
    stroke(Pen, [none, none, below(Row, Column), below(Row, Column)], Dash),
    sign(Pen, below(Row, Column), Dash, Sign),
    Pen = pen(_, _, Width, _, _),
    findall(Dash, between(2, Width, _), Pieces, [Sign, Dash]).
crossing(gap(Row), gap(Column), Pen, [Sign, Dash]) :-
    Lower is Row + 1,
    Next is Column + 1,
    stroke(Pen, [right_of(Row, Column), right_of(Lower, Column), below(Row, Column), below(Row, Next)], Joint),
    sign(Pen, corner(Row, Column), Joint, Sign),
    stroke(Pen, [none, none, below(Row, Next), below(Row, Next)], Dash).

%!  sign(+Pen, +Spot, +Default, -Character) is det.

sign(pen(_, _, _, Marks, _), Spot, Default, Character) :-
    ( get_assoc(Spot, Marks, sign(Sign)) -> Character = Sign ; Character = Default ).

%!  stroke(+Pen, +Arms:list, -Character) is det.
%
%   Arms are the four cell sides that meet in a point: up, down, left and right. Character draws the Arms that are borders.

stroke(pen(Alphabet, _, _, _, Borders), Arms, Character) :-
    foldl(arm(Borders), Arms, 0, Index),
    letter(Alphabet, '   \u2500 \u250c\u2510\u252c \u2514\u2518\u2534\u2502\u251c\u2524\u253c'/'   - +++ +++|+++', Strokes),
    sub_atom(Strokes, Index, 1, _, Character).

%!  arm(+Borders, +Arm, +Bits0, -Bits) is det.

arm(Borders, Arm, Bits0, Bits) :-
    ( get_assoc(Arm, Borders, _) -> Bits is 2*Bits0 + 1 ; Bits is 2*Bits0 ).
