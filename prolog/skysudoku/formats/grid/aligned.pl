:- module(skysudoku_aligned,
          [ aligned_block/3,            % +EdgeClue, +Seen, -Block
            bar_positions/2,            % +Line, -Positions
            is_rim_line/2               % +Blanks, +Line
          ]).
:- use_module('../clues', [may_be_zero/1]).
:- use_module('../tokens').
:- use_module(row).

/** <module> The format `grid`: pictures in which a blank is written as a space

A space can be a blank inside a frame, as in "| 1   3 |", and on the rim. Only the position of a number in its line then says
where it belongs, so every number must stand exactly in a column. This module rewrites such a picture with a dot in each
blank, and the usual parser reads the result.

A word is End-Text, where End is the position of its last character in the line. Slots are the positions at which cells end.
*/

%!  aligned_block(+EdgeClue, +Seen:list(pair), -Block) is semidet.
%
%   Seen has Row-Line for each line of a picture, with Row from line_row/4. Block has the rows after the rewriting. Succeeds only if
%   some spaces are blanks, and there is exactly one way to tell which.

aligned_block(EdgeClue, Seen, Block) :-
    findall(line(Number, Bars, Words), ( member(row(Number, _, _, _)-Line, Seen), line_parts(Line, Bars, Words) ), Lines),
    blank_codes(Blanks),
    append(`0123456789`, Blanks, Allowed),
    forall(( member(line(_, _, Words), Lines), member(_-Text, Words) ), is_made_of(Allowed, Text)),
    % If all lines begin in the same column, nobody aligned them, and an extra number may be a size or a typing error.
    \+ forall(( Lines = [line(_, _, [End-_|_])|_], member(line(_, Bars, Words), Lines) ), ( Bars == [], Words = [End-_|_] )),
    findall(Picture, picture(Lines, EdgeClue, Picture), Found),
    sort(Found, [picture(Top, Rows, Bottom, Opposites)]),
    expect(\+ ( member(Near-Far, Opposites), are_labels(Near, Far) ),
           'the numbers around this grid may be labels of its rows and columns: delete them, or write a dot for each missing edge clue', []),
    findall(Row, ( member(Written-_, Seen), redrawn(Written, Rows, Row) ), Drawn),
    append([Top, Drawn, Bottom], Whole),
    maplist(dotted_row(EdgeClue), Whole, Block).

%!  are_labels(+Edge:list, +Opposite:list) is semidet.
%
%   Edge reads "1 2 3 4" and so on, and the Opposite edge is empty or the same. Such numbers may be labels rather than clues.

are_labels(Edge, Opposite) :-
    Edge = [_, _, _|_],
    findall(Label, ( nth1(Number, Edge, _), number_string(Number, Label) ), Edge),
    ( maplist(==(space), Opposite) -> true ; Opposite == Edge ).

%!  redrawn(+Written, +Rows:list(pair), -Row) is semidet.
%!  dotted_row(+EdgeClue, +Drawn, -Row) is det.

redrawn(separator, _, separator).
redrawn(row(Number, _, _, _), Rows, Number-Items) :-
    memberchk(Number-Items, Rows).

dotted_row(_, separator, separator) :- !.
dotted_row(EdgeClue, Number-Items, Row) :-
    findall(Text, ( member(Item, Items), ( Item == space -> Text = '.' ; Text = Item ) ), Texts),
    atomic_list_concat(Texts, ' ', Line),
    line_row(EdgeClue, Number, Line, Row).

%!  bar_positions(+Line, -Positions) is det.
%!  is_rim_line(+Blanks:codes, +Line) is semidet.
%
%   Positions are where Line has a "|". A line of the rim is indented, and holds only numbers, spaces and Blanks, as in "    3   1".

bar_positions(Line, Positions) :-
    plain_codes(Line, Codes),
    findall(Position, nth1(Position, Codes, 0'|), Positions).

is_rim_line(Blanks, Line) :-
    plain_codes(Line, [0'\s|Codes]),
    subtract(Codes, ` `, [First|Others]),
    subtract([First|Others], `0123456789`, Rest),
    subset(Rest, Blanks).

%!  line_parts(+Line, -Bars, -Words) is det.

line_parts(Line, Bars, Words) :-
    bar_positions(Line, Bars),
    plain_codes(Line, Codes),
    split_string(Codes, " |", "", Pieces),
    findall(End, ( nth0(End, Codes, Code), memberchk(Code, ` |`) ; length(Codes, End) ), Ends),
    pairs_keys_values(All, Ends, Pieces),
    exclude(subsumes_term(_-""), All, Words).

%!  picture(+Lines, +EdgeClue, -Picture) is nondet.
%
%   Picture is picture(Top, Rows, Bottom, Opposites), one way to read Lines. Top, Rows and Bottom are lists of
%   LineNumber-Items, where an item is a text, a bar or `space`. Top and Bottom are empty if there is no edge clue.
%   Opposites pairs each edge with the one that faces it.

picture(Lines, EdgeClue, picture(Top, Rows, Bottom, [North-South, South-North, Wests-Easts, Easts-Wests])) :-
    ( Lines = [line(_, [], Above)|Lower] ; Above-Lower = []-Lines ),
    ( append(Inner, [line(_, [], Below)], Lower) ; Below-Inner = []-Lower ),
    Inner = [line(First, Bars, _), _|_],
    forall(member(line(_, Own, _), Inner), Own == Bars),
    length(Inner, Side),
    slots(Bars, Side, Inner, Slots, Split),
    maplist(inner_row(Split, Slots), Inner, Placed),
    maplist(placed(Split, Slots), [Above, Below], [North, South]),
    findall(Cell, ( member(placed(_, _, Cells, _), Placed), member(Cell, Cells) ), Inside),
    maplist(arg(2), Placed, Wests),
    maplist(arg(4), Placed, Easts),
    append([North, South, Wests, Easts], Rim),
    maplist(has_one_kind_of_blank(EdgeClue), [Inside, Rim]),
    ( Bars == [] -> \+ memberchk(space, Inside) ; true ),
    ( memberchk(space, Inside) -> true ; memberchk(space, Rim), \+ maplist(==(space), Rim) ),
    ( maplist(==(space), Rim) -> Top-Bottom = []-[] ; Top-Bottom = [First-North]-[First-South] ),
    findall(Number-Items,
            ( member(placed(Number, West, Cells, East), Placed),
              with_bars(Bars, Slots, Cells, Middle),
              ( Top == [] -> Items = Middle ; append([West|Middle], [East], Items) )
            ),
            Rows).

%!  slots(+Bars, +Side, +Lines, -Slots, -Split) is nondet.
%
%   If there are vertical Bars, the Slots between two bars are evenly spaced. Otherwise Slots are a run of Side positions from the
%   sorted positions at which words end. Split is `characters` if the cells touch, as in "|12 |", and `words` otherwise.

slots([], Side, Lines, Slots, words) :-
    findall(End, ( member(line(_, _, Words), Lines), member(End-_, Words) ), Ends),
    sort(Ends, Used),
    length(Slots, Side),
    append([_, Slots, _], Used).
slots([First, Second|Others], Side, _, Slots, Split) :-
    Span is Second - First,
    forall(nextto(Left, Right, [Second|Others]), Right - Left =:= Span),
    length([Second|Others], Boxes),
    divmod(Side, Boxes, Count, 0),
    between(1, 5, Pitch),
    between(0, 2, Padding),
    Lead is Span - 1 - Padding - (Count - 1)*Pitch,
    Lead >= 1,
    Lead =< Pitch + 1,
    ( Pitch =:= 1 -> Split = characters ; Split = words ),
    findall(Slot, ( nextto(Bar, _, [First, Second|Others]), between(1, Count, Nth), Slot is Bar + Lead + (Nth - 1)*Pitch ), Slots).

%!  inner_row(+Split, +Slots, +Line, -Placed) is semidet.
%
%   One word may stand outside the grid on each side, as the edge clue West or East.

inner_row(Split, Slots, line(Number, Bars, Words), placed(Number, West, Cells, East)) :-
    ( Bars == [] -> Limits = Slots ; Limits = Bars ),
    Limits = [Left|_],
    last(Limits, Right),
    ( Words = [First-West|Later], First < Left -> true ; West-Later = space-Words ),
    ( append(Within, [Last-East], Later), Last > Right -> true ; East-Within = space-Later ),
    placed(Split, Slots, Within, Cells).

%!  placed(+Split, +Slots, +Words, -Cells) is semidet.

placed(words, Slots, Words, Cells) :-
    forall(member(End-_, Words), memberchk(End, Slots)),
    findall(Cell, ( member(Slot, Slots), ( memberchk(Slot-Text, Words) -> Cell = Text ; Cell = space ) ), Cells).
placed(characters, Slots, Words, Cells) :-
    findall(At-Character, ( member(End-Text, Words), sub_string(Text, _, 1, After, Character), At is End - After ), Characters),
    placed(words, Slots, Characters, Cells).

%!  has_one_kind_of_blank(+EdgeClue, +Items) is semidet.
%
%   Items do not mix spaces with written blanks, such as "." or a "0" that cannot be a clue. Such a space is likely a lost number.

has_one_kind_of_blank(EdgeClue, Items) :-
    \+ ( memberchk(space, Items),
         member(Item, Items),
         Item \== space,
         ( \+ is_made_of("0123456789", Item) ; Item == "0", \+ may_be_zero(EdgeClue) )
       ).

%!  with_bars(+Bars, +Slots, +Cells, -Items) is det.

with_bars(Bars, Slots, Cells, Items) :-
    findall(Position-Item, ( member(Position, Bars), Item = '|' ; nth1(Nth, Slots, Position), nth1(Nth, Cells, Item) ), Pairs),
    keysort(Pairs, Sorted),
    pairs_values(Sorted, Items).
