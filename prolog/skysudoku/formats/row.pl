:- module(skysudoku_row,
          [ line_row/2                  % +Line, -Row
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(dcg/basics), [eos//0]).
:- use_module(library(lists), [append/2, append/3, member/2]).
:- use_module(numbers, [natural//1]).
:- use_module(source).

/** <module> One line of the format `grid`
*/

%!  line_row(+Line, -Row) is det.
%
%   Row is `gap` for a line with nothing on it, `rule` for a drawn line, or
%   items(Items). An item is a number with 0 for a written blank, `empty` for an
%   empty field, `tab` for one that may be mere alignment, or `bar`.

line_row(Line, Row) :-
    string_codes(Line, Written),
    maplist(plain, Written, Codes),
    (   maplist(==(0'\s), Codes)
    ->  Row = gap
    ;   is_rule(Codes)
    ->  Row = rule
    ;   string_codes(Plain, Codes),
        (   split_string(Plain, ",;", "", Fields),
            Fields = [_, _|_]
        ->  maplist(field_items(empty), Fields, Nested)
        ;   split_string(Plain, "\t", "", Fields),
            Fields = [_, _|_]
        ->  maplist(field_items(tab), Fields, Nested)
        ;   Nested = [Items],
            phrase(items(packed, Items), Codes)
        ),
        append(Nested, All),
        Row = items(All)
    ).

%!  plain(+Code, -Plain) is det.
%
%   The ASCII character that stands for a drawn or typographic one.

plain(Code, Plain) :-
    (   memberchk(Code, [0'", 0'\', 0xa0, 0x2009, 0x202f, 0x3000])
    ->  Plain = 0'\s
    ;   memberchk(Code, [0x2502, 0x2503, 0x2551, 0'!])
    ->  Plain = 0'|
    ;   memberchk(Code, [0xb7, 0x2022])
    ->  Plain = 0'.
    ;   memberchk(Code, [0x2013, 0x2014, 0x2212, 0x2500, 0x2501, 0x2550])
    ->  Plain = 0'-
    ;   between(0x2500, 0x257f, Code)
    ->  Plain = 0'+
    ;   Plain = Code
    ).

%!  is_rule(+Codes) is semidet.
%
%   Dashes with spaces between them are blanks, unless there is a crossing.

is_rule(Codes) :-
    forall(member(Code, Codes), memberchk(Code, `-=+|*: \t,;`)),
    (   append(_, [Dash, Dash|_], Codes),
        memberchk(Dash, `-=`)
    ;   memberchk(0'+, Codes)
    ),
    !.

%!  field_items(+Empty, +Field, -Items) is det.

field_items(_, Field, [Number]) :-
    % A spreadsheet's scientific notation.
    sub_atom_icasechk(Field, _, 'e+0'),
    split_string(Field, "", " ", [Text]),
    catch(number_string(Float, Text), error(_, _), fail),
    float(Float),
    Float >= 0,
    Float < 100,
    Number is truncate(Float),
    Number =:= Float,
    !.
field_items(Empty, Field, Items) :-
    string_codes(Field, Codes),
    phrase(items(spaced, Found), Codes),
    (   Found == []
    ->  Items = [Empty]
    ;   Items = Found
    ).

%!  items(+Spacing, -Items)// is det.

items(Spacing, Items) -->
    (   eos
    ->  { Items = [] }
    ;   ( " " | "\t" )
    ->  items(Spacing, Items)
    ;   ( "|" | "+" )
    ->  (   blank_cell
        ->  { Items = [bar, empty|More] }
        ;   { Items = [bar|More] }
        ),
        items(Spacing, More)
    ;   word(Word),
        { word_items(Spacing, Word, Found),
          append(Found, More, Items)
        },
        items(Spacing, More)
    ).

%!  blank_cell// is semidet.
%
%   Nothing but spaces up to the next bar.

blank_cell, "|" --> " ", spaces, "|".

%!  spaces// is det.

spaces --> " ", !, spaces.
spaces --> [].

%!  word(-Codes)// is det.

word([Code|Codes]) -->
    [Code],
    { \+ memberchk(Code, ` \t|+`) },
    !,
    word(Codes).
word([]) --> [].

%!  word_items(+Spacing, +Word, -Items) is det.
%
%   A spreadsheet may write 7 as 7.0. Outside fields, a longer word is a cell to
%   a character.

word_items(Spacing, Word, Items) :-
    (   Word = [Code],
        character_cell(Code, Number)
    ->  Items = [Number]
    ;   phrase(( natural(Number), ( [] | ".0" | ".00" ) ), Word),
        \+ ( Spacing == packed, Word = [_, _, _|_], \+ memberchk(0'., Word) )
    ->  Items = [Number]
    ;   Spacing == packed,
        maplist(character_cell, Word, Cells)
    ->  Items = Cells
    ;   refuse('"~s" is neither a number nor a blank', [Word])
    ).

%!  character_cell(+Code, -Number) is semidet.

character_cell(Code, Number) :-
    (   memberchk(Code, `.-_`)
    ->  Number = 0
    ;   between(0'0, 0'9, Code),
        Number is Code - 0'0
    ).
