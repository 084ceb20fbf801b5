:- module(skysudoku_svg,
          [ write_svg/4,                % +Shape, +Clues, +Entries, +Title
            write_picture/5             % +Shape, +Clues, +Entries, +Title, +Notes
          ]).
:- use_module(library(sgml), [xml_quote_cdata/3]).
:- use_module('../engine/cache', [cached/4]).
:- use_module(figures).
:- use_module(instructions).
:- use_module(strokes).

/** <module> Draws a puzzle as SVG
*/

%!  write_svg(+Shape, +Clues, +Entries, +Title) is det.
%
%   Writes a picture that stands alone. Notes below the grid explain its variant clues, and state those that cannot be drawn clearly.

write_svg(Shape, Clues, Entries, Title) :-
    instructions(ss(Shape, Clues), [g, v, houses], Rules, Facts),
    shape_side(Shape, Side),
    findall(Line, ( ( member(Note, Rules) ; member(Note, Facts) ), wrapped(Side, Note, Line) ), Notes),
    write_picture(Shape, Clues, Entries, Title, Notes).

%!  write_picture(+Shape, +Clues, +Entries, +Title, +Notes:list(string)) is det.
%
%   Entries are drawn besides the clues: g/3 for a filled cell, in/3 for pencil marks, and highlight(Figure) for any other figure.
%   Pictures of the same puzzle are drawn much faster if they share an entry cache(Trie).

write_picture(Shape, Clues, Entries, Title, Notes) :-
    ( memberchk(cache(Cache), Entries) -> true ; trie_new(Cache) ),
    cached(Cache, puzzle, Own, ( figures(Shape, Clues, Drawn, _), findall(Figure, puzzle_figure(Shape, Drawn, Figure), Own) )),
    findall(Figure, entry_figure(Shape, Entries, Own, Figure), Entered),
    text_to_string(Title, Heading),
    shape_side(Shape, Side),
    length(Notes, Count),
    Width is 40*(Side + 2),
    ( member(Outer-Left, [key(_, _, _)-(-24), coordinates(_)-(-12)]), memberchk(highlight(Outer), Entries) -> true ; Left = 0 ),
    ( Heading == "" -> Top = Left ; Top = -40 ),
    maplist(is, Size, [Width - Left, Width - Top + 15*Count + 8*sign(Count)]),
    append([Size, [Left, Top], Size, [Left, Top], Size], Bounds),
    format('<svg xmlns="http://www.w3.org/2000/svg" width="~d" height="~d" viewBox="~d ~d ~d ~d" font-family="Helvetica, Arial, sans-serif" \c
            text-anchor="middle" stroke-linecap="round" stroke-linejoin="round">~n<rect x="~d" y="~d" width="~d" height="~d" fill="white"/>~n', Bounds),
    ( Heading == "" -> true ; write_captions([Heading], 24, Width, -18) ),
    forall(( member(Layer-Figures, [under-Entered, under-Own, grid-[lines(Shape), borders(Shape)], over-Own, over-Entered]),
             member(Figure, Figures),
             cached(Cache, Layer-Figure, Text, with_output_to(string(Text), forall(stroke(Figure, Layer, Stroke), write_stroke(Stroke))))
           ),
           write(Text)),
    write_captions(Notes, 12, Width, Width + 9),
    format('</svg>~n').

%!  entry_figure(+Shape, +Entries, +Others, -Figure) is nondet.
%!  shrunk(+Shape, +Corners, +Figure, -Shrunk) is det.
%
%   Where one of the figures Others has a label in the corner of a cell, the pencil marks and their highlights are shrunk.

entry_figure(Shape, Entries, Others, Figure) :-
    findall(Corner, ( member(cage(Label, Cells), Others), Label \== '', min_member(Corner, Cells) ), Corners),
    member(Entry, Entries),
    (   Entry = g(Height, Row, Column), Whole = entry(Height, Row-Column)
    ;   Entry = in(Heights, Row, Column), member(Height, Heights), Whole = pencil(Height, Shape, Row-Column)
    ;   Entry = highlight(Whole)
    ),
    shrunk(Shape, Corners, Whole, Figure).

shrunk(Shape, Corners, Whole, Figure) :-
    (   Whole = link(From, To)
    ->  maplist(shrunk(Shape, Corners), [From, To], [Start, End]),
        Figure = link(Start, End)
    ;   ( Whole =.. [_, _, Shape, Cell], memberchk(Cell, Corners) -> Figure = shrunk(Whole) ; Figure = Whole )
    ).

%!  write_stroke(+Stroke) is det.
%!  write_pen(+Pen) is det.

write_stroke(path(Runs, Fill, Pen)) :-
    Data = forall(member([First|Others], Runs), ( format('M~w ~w', First), forall(member(Point, Others), format('L~w ~w', Point)) )),
    format('<path d="~@" fill="~w"~@/>~n', [Data, Fill, write_pen(Pen)]).
write_stroke(disc([X, Y], Radius, Fill, Pen)) :-
    format('<circle cx="~w" cy="~w" r="~w" fill="~w"~@/>~n', [X, Y, Radius, Fill, write_pen(Pen)]).
write_stroke(text([X, Y], Text, Size, Ink)) :-
    ( integer(Text) -> Xml = Text ; printable(Text, Clean), xml_quote_cdata(Clean, Xml, ascii) ),
    ( Ink == bold -> Attribute = 'font-weight' ; Attribute = fill ),
    format('<text x="~w" y="~1f" font-size="~w" ~w="~w">~w</text>~n', [X, Y + 0.36*Size, Size, Attribute, Ink, Xml]).

write_pen(none).
write_pen(dashed) :- write(' stroke="black" stroke-dasharray="3 2" stroke-linecap="butt"').
write_pen(Colour/Width) :- format(' stroke="~w" stroke-width="~w"', [Colour, Width]).

%!  wrapped(+Side, +Note, -Line:string) is multi.
%
%   Line is each line of Note after word wrapping. A line may be a little too wide, because its font is then made smaller.

wrapped(Side, Note, Line) :-
    Most is max(60, 7*(Side + 2)),
    split_string(Note, " ", "", [First|Words]),
    foldl(add_word(Most), Words, [First], Backwards),
    reverse(Backwards, Lines),
    member(Line, Lines).

%!  add_word(+Most, +Word, +Lines0, -Lines) is det.

add_word(Most, Word, [Last|Earlier], Lines) :-
    atomics_to_string([Last, " ", Word], Longer),
    ( string_length(Longer, Length), Length =< Most -> Lines = [Longer|Earlier] ; Lines = [Word, Last|Earlier] ).

%!  write_captions(+Lines:list(string), +Largest, +Width, +Y) is det.
%
%   Writes Lines centred, from Y downwards. They get a smaller font than Largest if one of them would not fit Width.

write_captions(Lines, Largest, Width, Y) :-
    maplist(string_length, Lines, Lengths),
    max_list([1|Lengths], Longest),
    Size is max(1, min(Largest, round(19*Width / Longest) / 10)),
    Middle is Width // 2,
    forall(nth0(Index, Lines, Line), write_stroke(text([Middle, Y + 15*Index], Line, Size, black))).
