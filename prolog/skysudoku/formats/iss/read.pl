:- module(skysudoku_iss_text,
          [ read_iss/4                  % +Lines, +First, -Puzzle, -LineNumber
          ]).
:- use_module(library(ordsets), [ord_disjoint/2]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module('../address').
:- use_module('../detect', [is_comment/1]).
:- use_module('../../rules/fit', [clue_place/2]).
:- use_module('../source').
:- use_module(facts).
:- use_module(items).

/** <module> The format `iss`: decides which lines belong to one puzzle

A section is a run of lines of items such as ".Thermo~R1C1~R1C2". It ends before an empty line, a line of another format, or a
line that starts a new puzzle with ".Shape". ISS joins all the sections of a text, but people also put empty lines between
puzzles. So two sections with an empty line between them are read as two puzzles if they cannot be one, and are refused otherwise.
*/

%!  read_iss(+Lines, +First, -Puzzle, -LineNumber) is multi.

read_iss(Lines, Line, Puzzle, Number) :-
    line_number(Lines, Start),
    (   parameter(Line, "q=", Encoded)
    ->  split_string(Encoded, "\n", "\r", Pieces),
        exclude(is_comment, Pieces, Kept),
        atomic_list_concat(Kept, Text),
        text_facts(Text, Facts),
        facts_puzzle(Facts, Puzzle)
    ;   section(Lines, Line, [], Facts),
        sections(Lines, Start-Facts, Puzzle, Number)
    ).

%!  sections(+Lines, +Section:pair, -Puzzle, -LineNumber) is multi.

sections(Lines, Start-Facts, Puzzle, Number) :-
    line_number(Lines, End),
    forall(line_while(Lines, is_idle, _), true),
    (   next_line_if(Lines, starts_an_item, Line)
    ->  start_record(Lines),
        line_number(Lines, Next),
        section(Lines, Line, [], Later),
        at_line(Next, expect(( Next =:= End + 1 ; are_apart(Facts, Later) ),
                             'this may be more of the puzzle above: remove the empty line, or give each its own .Shape', [])),
        (   Number = Start,
            at_line(Start, facts_puzzle(Facts, Puzzle))
        ;   sections(Lines, Next-Later, Puzzle, Number)
        )
    ;   Number = Start,
        at_line(Start, facts_puzzle(Facts, Puzzle))
    ).

%!  section(+Lines, +Line, +Before, -Facts) is det.

section(Lines, Line, Before, Facts) :-
    whole_items(Lines, Line, 0, Parts),
    atomic_list_concat(Parts, Text),
    text_facts(Text, New),
    expect(\+ share_a_place(Before, New), 'this line and an earlier one have a clue in the same place: put an empty line between two puzzles', []),
    append(New, Before, All),
    forall(line_while(Lines, is_comment, _), true),
    ( next_line_if(Lines, continues(All), Next) -> section(Lines, Next, All, Facts) ; Facts = All ).

%!  whole_items(+Lines, +Line, +Open, -Parts:list) is det.
%
%   Parts are Line and the lines that its last item needs: those onto which it is wrapped, and those up to the ".End" of a composite.

whole_items(Lines, Line, Open, [Text|Parts]) :-
    findall(Rest, line_while(Lines, is_wrapped, Rest), Rests),
    maplist(trimmed, [Line|Rests], Pieces),
    atomic_list_concat(Pieces, Text),
    open_composites(Text, Change),
    StillOpen is Open + Change,
    (   StillOpen > 0,
        forall(line_while(Lines, is_idle, _), true),
        next_line_if(Lines, starts_an_item, Next)
    ->  whole_items(Lines, Next, StillOpen, Parts)
    ;   Parts = []
    ).

%!  is_idle(+Line) is semidet.
%!  starts_an_item(+Line) is semidet.
%!  is_wrapped(+Line) is semidet.
%!  continues(+Facts, +Line) is semidet.
%
%   An idle line is empty or a comment. A wrapped line, such as "R1C3~R1C4", is the rest of an item on the line above.

is_idle(Line) :-
    ( trimmed(Line, "") -> true ; is_comment(Line) ).

starts_an_item(Line) :-
    trimmed(Line, Text),
    string_codes(Text, [0'.|Codes]),
    ( Codes = [Code|_] -> ( Code == 0'~ -> true ; code_type(Code, upper) ) ; true ).

is_wrapped(Line) :-
    trimmed(Line, Text),
    \+ starts_an_item(Text),
    \+ is_comment(Text),
    split_string(Text, " :", "", [_]),
    ( sub_string(Text, _, _, _, "~") -> true ; is_cell(Text) ).

continues(Facts, Line) :-
    starts_an_item(Line),
    trimmed(Line, Text),
    \+ ( string_concat(".Shape", Rest, Text), ( memberchk(side(_), Facts) ; sub_string(Rest, _, _, _, ".") ) ).

%!  are_apart(+Facts, +Others) is semidet.
%
%   The two sections cannot be one puzzle: both give a shape, both have a clue in the same place, a clue of one lies outside the
%   grid of the other, they are equal, or both have a cage on r1c1, as two killer Sudokus would.

are_apart(Facts, Others) :-
    (   memberchk(side(_), Facts), memberchk(side(_), Others)
    ;   share_a_place(Facts, Others)
    ;   member(Small-Large, [Facts-Others, Others-Facts]),
        memberchk(side(Side), Small),
        ( member(clue(Clue), Large) ; member(sign(Clue), Large) ),
        ( Clue =.. [_, _, Row, Column] ; sub_term(Row-Column, Clue) ),
        member(Index, [Row, Column]),
        integer(Index),
        Index > Side
    ;   sort(Facts, Same), sort(Others, Same)
    ;   forall(member(Part, [Facts, Others]), ( member(clue(cage(_, Cells)), Part), memberchk(1-1, Cells) ))
    ),
    !.

%!  share_a_place(+Facts, +Others) is semidet.
%!  places(+Facts, -Places:ordset) is det.

share_a_place(Facts, Others) :-
    places(Others, [Place|Places]),
    places(Facts, Taken),
    \+ ord_disjoint([Place|Places], Taken).

places(Facts, Places) :-
    findall(Place, ( member(clue(Clue), Facts), clue_place(Clue, Place) ), Found),
    sort(Found, Places).
