:- module(skysudoku_svg,
          [ write_svg/4                 % +Shape, +Clues, +Entries, +Title
          ]).
:- use_module(library(solution_sequences), [distinct/2]).
:- use_module('../core/shape', [shape_side/2]).
:- use_module('../rules/registry').
:- use_module('../text/words').
:- use_module(figures).
:- use_module(strokes).

/** <module> Draws a puzzle as SVG

A cell is 40 units wide, and row and column 0 are the margin for the edge clues. A clue that cannot be drawn clearly is
described in a note below the grid.
*/

%!  write_svg(+Shape, +Clues, +Entries, +Title) is det.
%
%   Entries are drawn besides the clues: g/3 for a filled cell, in/3 for pencil marks, and highlight(Figure) for a step's figures.

write_svg(Shape, Listed, Entries, Title) :-
    shape_side(Shape, Side),
    figures(Shape, Listed, Drawn, Undrawn),
    partition(subsumes_term(drawn(_, shade, _)), Drawn, Shades, Above),
    findall(Figure, ( member(Part, [Shades, Above]), member(drawn(_, _, Own), Part), member(Figure, Own) ), Figures),
    findall(Line, ( note(Shape, Drawn, Undrawn, Note), wrapped(Side, Note, Line) ), Notes),
    text_to_string(Title, Heading),
    ( Heading == "" -> Top = 0 ; Top = -40 ),
    length(Notes, Count),
    Width is 40*(Side + 2),
    Height is Width - Top + 18*Count + 8*sign(Count),
    format('<svg xmlns="http://www.w3.org/2000/svg" width="~d" height="~d" viewBox="0 ~d ~d ~d" \c
            font-family="Helvetica, Arial, sans-serif" font-size="22" text-anchor="middle">~n',
           [Width, Height, Top, Width, Height]),
    format('<rect y="~d" width="~d" height="~d" fill="white"/>~n', [Top, Width, Height]),
    ( Heading == "" -> true ; caption(Heading, 24, Width, -10) ),
    forall(member(highlight(Figure), Entries), draw_figure(under, Figure)),
    forall(member(Figure, Figures), draw_figure(under, Figure)),
    lines(Shape, Side),
    forall(member(Figure, Figures), draw_figure(over, Figure)),
    forall(member(g(Number, Row, Column), Entries), draw_figure(over, entry(Number, Row-Column))),
    findall(Corner, ( member(Figure, Figures), labelled_corner(Figure, Corner) ), Corners),
    forall(( member(in(Heights, Row, Column), Entries), Figure = pencil(Heights, Shape, Row, Column) ; member(highlight(Figure), Entries) ),
           draw_beside(Corners, Figure)),
    foldl(fitting_size(Width), Notes, 13, Size),
    forall(nth1(Index, Notes, Note), ( Y is Width + 18*Index - 4, caption(Note, Size, Width, Y) )),
    format('</svg>~n').

%!  labelled_corner(+Figure, -Cell) is semidet.

labelled_corner(Figure, Cell) :-
    ( Figure = cage(Text, Cells) -> min_member(Cell, Cells) ; Figure = path(_, _, _, Text, [Cell|_]) ),
    Text \== ''.

%!  draw_beside(+Corners, +Figure) is det.
%
%   Draws Figure. If the cell has a label in its corner, pencil marks and their highlights are shrunk to make room.

draw_beside(Corners, Figure) :-
    (   Figure =.. [_, _, _, Row, Column],
        memberchk(Row-Column, Corners)
    ->  format('<g transform="translate(~0f ~0f) scale(.75)">~@</g>~n', [10*Column + 8, 10*Row + 9, draw_figure(over, Figure)])
    ;   draw_figure(over, Figure)
    ).

%!  note(+Shape, +Drawn, +Undrawn, -Text:string) is nondet.

note(Shape, _, _, Text) :-
    shape_words(Shape, '', Text).
note(_, Drawn, _, Text) :-
    distinct(Name-Look, member(drawn(Name, Look, _), Drawn)),
    legend(Name, Legend),
    ( rule_option(Name, own) -> Called = Name ; called(Look, Name, Called) ),
    format(string(Text), '~w: ~w', [Called, Legend]).
note(_, _, Undrawn, Text) :-
    member(Clue, Undrawn),
    clue_sentence(Clue, Text).

%!  called(+Look, +Name, -Text) is semidet.
%
%   Text names Look in the legend. Fails on a look that needs no legend.

called(circled, _, 'In a circle').
called(labelled, Name, Name).
called(sign(Total, Sign), _, Text) :- format(atom(Text), '~w is ~d', [Sign, Total]).
called(dots(Fill, _), _, Text) :- format(atom(Text), 'A ~w dot', [Fill]).
called(diagonal, _, 'A slanting arrow').
called(long_diagonal, _, 'The diagonal').
called(pointer, _, 'A blue arrow in a cell').
called(bar, _, 'A bar').
called(corner, _, 'A circle on a corner').
called(pill, _, 'A pill').
called(shade, _, 'A shaded region').
called(cage, _, 'A cage without a number').
called(path(Colour, Start, End), _, Text) :-
    memberchk(Start-End-Noun, [none-none-line, none-arrow-arrow, ring-ring-circles, ring-_-circle, square-_-square]),
    format(atom(Text), 'The ~w ~w', [Colour, Noun]).

%!  wrapped(+Side, +Note, -Line:string) is multi.
%
%   Line is each line of Note after word wrapping. A line may be a little too wide, because its font is then made smaller.

wrapped(Side, Note, Line) :-
    Most is max(70, 7*(Side + 2)),
    split_string(Note, " ", "", [First|Words]),
    foldl(add_word(Most), Words, [First], Backwards),
    reverse(Backwards, Lines),
    member(Line, Lines).

%!  add_word(+Most, +Word, +Lines0, -Lines) is det.

add_word(Most, Word, [Last|Earlier], Lines) :-
    atomics_to_string([Last, " ", Word], Longer),
    ( string_length(Longer, Length), Length =< Most -> Lines = [Longer|Earlier] ; Lines = [Word, Last|Earlier] ).

%!  caption(+Text:string, +Largest, +Width, +Y) is det.
%
%   Writes Text centred. A long text gets a smaller font than Largest, so that it fits Width.

caption(Text, Largest, Width, Y) :-
    quoted(Text, Quoted),
    fitting_size(Width, Text, Largest, Size),
    Middle is Width // 2,
    format('<text x="~d" y="~d" font-size="~0f">~w</text>~n', [Middle, Y, Size, Quoted]).

%!  fitting_size(+Width, +Text, +Largest, -Size) is det.

fitting_size(Width, Text, Largest, Size) :-
    string_length(Text, Length),
    Size is max(1, min(Largest, 1.6*Width / max(1, Length))).

%!  lines(+Shape, +Side) is det.

lines(Shape, Side) :-
    forall(( Shape = diagonals(_), member(Slope, [main, anti]) ), draw_figure(under, long_diagonal(Slope, Side))),
    Length is 40*Side,
    Path = '<path stroke="~w" stroke-width="~d" stroke-linecap="square" d="~@"/>~n',
    format(Path, ['#888', 1, forall(( between(2, Side, Index), At is 40*Index ), format('M40 ~dh~dM~d 40v~d', [At, Length, At, Length]))]),
    format(Path, [black, 3, forall(shape_border(Shape, Border), border(Border))]).

%!  border(+Border) is det.

border(below(Row, Column)) :-
    format('M~0f ~0fh40', [40*Column, 40*Row + 40]).
border(right_of(Row, Column)) :-
    format('M~0f ~0fv40', [40*Column + 40, 40*Row]).
