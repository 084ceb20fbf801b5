:- module(skysudoku_signs,
          [ clue_marks/6,               % +Alphabet, +Shape, +Clues, +Marks0, -Marks, -Notes
            letter/3                    % +Alphabet, +Both, -Letter
          ]).
:- use_module(library(assoc), [get_assoc/3, put_assoc/4]).
:- use_module('../rules/registry').
:- use_module('../text/words').
:- use_module(figures).

/** <module> Draws the figures of figures.pl as characters

A spot is a cell Row-Column, which may lie in the margin, or a gap next to a cell: right_of/2, below/2 or corner/2.
Alphabet is `unicode` or `ascii`. Lines have no colour here, so each clue that is drawn as a line is also described in words.
*/

%!  clue_marks(+Alphabet, +Shape, +Clues, +Marks0:assoc, -Marks:assoc, -Notes:list(string)) is det.

clue_marks(Alphabet, Shape, Clues, Marks0, Marks, Notes) :-
    findall(Name, ( member(Clue, Clues), rule_clue(Name, _, edge(_, _), Clue) ), Found),
    sort(Found, Names),
    foldl(add_prefix(Alphabet), Names, [], Prefixes),
    foldl(add_clue(Shape, Alphabet-Prefixes), Clues, Told, Marks0, Marks),
    findall(Text, ( member(Kind, [legend, words]), member(Own, Told), member(Kind-Text, Own) ), All),
    list_to_set(All, Notes).

%!  add_prefix(+Alphabet, +Name, +Prefixes0, -Prefixes) is det.
%
%   Chooses the prefix for edge clues of the rule Name: none for counts, else its option mark/2, else an unused letter, else Name.

add_prefix(Alphabet, Name, Prefixes, [Name-Prefix|Prefixes]) :-
    (   rule_option(Name, drawn(count))
    ->  Prefix = ''
    ;   rule_option(Name, mark(Unicode, Ascii))
    ->  letter(Alphabet, Unicode/Ascii, Prefix)
    ;   upcase_atom(Name, Upper),
        atom_concat(Upper, 'ACDEFGJKLMNQRTUWYZ', Letters),
        sub_atom(Letters, _, 1, _, Prefix),
        Prefix @>= 'A', Prefix @=< 'Z',
        \+ ( memberchk(_-Prefix, Prefixes) ; rule_option(_, mark(_, Prefix)) )
    ->  true
    ;   Prefix = Name
    ).

%!  letter(+Alphabet, +Both, -Letter) is det.

letter(unicode, Letter/_, Letter).
letter(ascii, _/Letter, Letter).

%!  add_clue(+Shape, +Style:pair, +Clue, -Notes:list(pair), +Marks0, -Marks) is det.

add_clue(Shape, Style, Clue, Notes, Marks0, Marks) :-
    functor(Clue, Name, _),
    (   clue_figure(Shape, Clue, _, Figures, _),
        maplist(marks(Style, Name), Figures, Nested, [Key|_]),
        append(Nested, Own),
        foldl(put_mark, Own, Marks0, Marks)
    ->  true
    ;   Key-Marks = words-Marks0
    ),
    (   Key == words
    ->  clue_sentence(Clue, Text),
        Notes = [words-Text]
    ;   Key = legend(Sign), legend(Name, Legend)
    ->  format(string(Text), '~w: ~w', [Sign, Legend]),
        Notes = [legend-Text]
    ;   Notes = []
    ).

%!  put_mark(+Mark:pair, +Marks0, -Marks) is semidet.

put_mark(Spot-Mark, Marks0, Marks) :-
    \+ get_assoc(Spot, Marks0, _),
    put_assoc(Spot, Marks0, Mark, Marks).

%!  marks(+Style, +Name, +Figure, -Marks:list(pair), -Key) is semidet.
%
%   Key says which note the figure needs below the grid: `nothing`, legend(Sign) to explain a sign, or `words` to describe
%   the whole clue. Fails on a figure that characters cannot show.

marks(_, _, given(Height, Cell), [Cell-given(Height)], nothing).
marks(_-Prefixes, Name, Figure, [Cell-text(Shown)], Key) :-
    memberchk(Figure-Key, [count(Text, Cell)-nothing, circled(Text, Cell)-legend(Prefix), labelled(Text, _, Cell)-legend(Prefix)]),
    memberchk(Name-Prefix, Prefixes),
    atom_concat(Prefix, Text, Shown).
marks(_, _, sign(Low, High), [Spot-sign(Sign)], nothing) :-
    gap(Low, High, Step, Spot),
    memberchk(Step-Sign, [(0-1)-(<), (0-(-1))-(>), (1-0)-(^), ((-1)-0)-v]).
marks(_, Name, numeral(Sign, Cell, Other), [Spot-sign(Sign)], legend(Called)) :-
    gap(Cell, Other, _, Spot),
    rule_option(Name, drawn(sign(Value, Sign), _)),
    format(atom(Called), '~w is ~w', [Sign, Value]).
marks(Alphabet-_, _, dot(Fill, Text, Cell, Other), [Spot-sign(Sign)], Key) :-
    gap(Cell, Other, _, Spot),
    memberchk(Fill-Both, [white-('\u25cb'/o), black-('\u25cf'/(@))]),
    letter(Alphabet, Both, Sign),
    ( Text == '' -> Key = legend(Sign) ; Key = words ).
marks(_, _, tag(_, _, _, _), [], words).
marks(Alphabet-_, _, path(_, Start, End, [0, 0], Cells), Marks, words) :-
    findall(Spot-sign(Sign),
            ( nextto(Cell, Next, Cells), gap(Cell, Next, Step, Spot), link(Step, Arrow, Line, Ascii),
              ( ( End == arrow ; Start == bulb ) -> letter(Alphabet, Arrow/Ascii, Sign) ; letter(Alphabet, Line/Ascii, Sign) )
            ),
            Marks).

%!  gap(+Cell, +Next, -Step:pair, -Spot) is det.

gap(Row-Column, Lower-Later, Down-Right, Spot) :-
    Down is Lower - Row,
    Right is Later - Column,
    Top is min(Row, Lower),
    Left is min(Column, Later),
    ( Down =:= 0 -> Spot = right_of(Top, Left) ; Right =:= 0 -> Spot = below(Top, Left) ; Spot = corner(Top, Left) ).

%!  link(?Step, ?Arrow, ?Line, ?Ascii) is nondet.

link(0-1, '\u2192', '\u2550', =).
link(0-(-1), '\u2190', '\u2550', =).
link(1-0, '\u2193', '\u2551', :).
link((-1)-0, '\u2191', '\u2551', :).
link(1-1, '\u2198', '\u2572', \).
link((-1)-(-1), '\u2196', '\u2572', \).
link(1-(-1), '\u2199', '\u2571', /).
link((-1)-1, '\u2197', '\u2571', /).
