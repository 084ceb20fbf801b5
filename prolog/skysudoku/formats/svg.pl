:- module(skysudoku_svg,
          [ write_svg/3                 % +Sheet, +Entries, +Title
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(sgml), [xml_quote_cdata/3]).
:- use_module(sheet).

/** <module> Draws a puzzle as SVG

A cell is 40 units wide, and row and column 0 are the margin for the edge clues.
*/

%!  write_svg(+Sheet, +Entries, +Title) is det.

write_svg(Sheet, Entries, Title) :-
    Sheet = sheet(Box, Rows, _),
    length(Rows, Side),
    Width is 40*(Side + 2),
    text_to_string(Title, Heading),
    ( Heading == "" -> Top = 0 ; Top = -40 ),
    Height is Width - Top,
    format('<svg xmlns="http://www.w3.org/2000/svg" width="~d" height="~d" viewBox="0 ~d ~d ~d" \c
            font-family="Helvetica, Arial, sans-serif" font-size="22" text-anchor="middle">~n',
           [Width, Height, Top, Width, Height]),
    format('<rect y="~d" width="~d" height="~d" fill="white"/>~n', [Top, Width, Height]),
    ( Heading == "" -> true ; heading(Heading, Width) ),
    lines(Side, box(1, 1), 1, '#888'),
    ( Box = box(1, _) -> Thick = box(Side, Side) ; Thick = Box ),
    lines(Side, Thick, 3, black),
    sheet_clues(Sheet, Clues),
    forall(member(Clue, Clues), clue(Side, Clue)),
    forall(member(g(Number, Row, Column), Entries), number(Number, Row, Column, ' fill="#1f5fbf"')),
    format('</svg>~n').

%!  heading(+Text:string, +Width) is det.
%
%   A long heading is set smaller, to fit.

heading(Text, Width) :-
    string_codes(Text, Codes),
    maplist(printable, Codes, Printable),
    string_codes(Clean, Printable),
    xml_quote_cdata(Clean, Quoted, ascii),
    string_length(Text, Length),
    Size is max(1, min(24, 1.6*Width / Length)),
    Middle is Width // 2,
    format('<text x="~d" y="-10" font-size="~0f">~w</text>~n', [Middle, Size, Quoted]).

%!  printable(+Code, -Printable) is det.
%
%   XML has no way to write the others.

printable(Code, Printable) :-
    (   ( Code < 0x20 ; between(0xd800, 0xdfff, Code) ; between(0xfffe, 0xffff, Code) )
    ->  Printable = 0'\s
    ;   Printable = Code
    ).

%!  lines(+Side, +Spacing, +Thickness, +Colour) is det.

lines(Side, box(Height, Width), Thickness, Colour) :-
    Length is 40*Side,
    format('<path stroke="~w" stroke-width="~d" stroke-linecap="square" d="', [Colour, Thickness]),
    forall(( between(0, Side, Index), At is 40*(Index + 1) ),
           ( ( Index mod Height =:= 0 -> format('M40 ~dh~d', [At, Length]) ; true ),
             ( Index mod Width =:= 0 -> format('M~d 40v~d', [At, Length]) ; true )
           )),
    format('"/>~n').

%!  clue(+Side, +Clue) is det.

clue(_, g(Height, Row, Column)) :- !,
    number(Height, Row, Column, ' font-weight="bold"').
clue(Side, v(Visible, Dir, Index)) :-
    outside(Side, Dir, Index, Row, Column),
    number(Visible, Row, Column, ' font-size="20"').

%!  number(+Number, +Row, +Column, +Attributes) is det.

number(Number, Row, Column, Attributes) :-
    X is 40*Column + 20,
    Y is 40*Row + 28,
    format('<text x="~d" y="~d"~w>~d</text>~n', [X, Y, Attributes, Number]).
