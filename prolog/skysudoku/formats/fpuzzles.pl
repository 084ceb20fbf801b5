:- module(skysudoku_fpuzzles,
          [ read_fpuzzles/3,            % +Lines, +First, -Puzzle
            write_fpuzzles/1            % +Sheet
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, member/2, nth1/3]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_values/2]).
:- use_module(library(uri), [uri_encoded/3]).
:- if(exists_source(library(json))).
:- use_module(library(json), [json_read/3, json_write/3]).
:- else.
:- use_module(library(http/json), [json_read/3, json_write/3]).
:- endif.
:- use_module('../api/engine', [pack_text/2, unpack_text/3]).
:- use_module('../pure/grid', [grid_cell/4]).
:- use_module(boxes).
:- use_module(numbers).
:- use_module(sheet).
:- use_module(source).

/** <module> The format `fpuzzles`: the JSON of f-puzzles, plain or packed in a link
*/

%!  read_fpuzzles(+Lines, +First, -Puzzle) is det.

read_fpuzzles(Lines, Line, Puzzle) :-
    line_number(Lines, Start),
    trimmed(Line, Text),
    (   string_concat("{", _, Text)
    ->  object_lines(Lines, Line, 0, Parts),
        atomic_list_concat(Parts, '\n', Json)
    ;   unpacked(Text, Json)
    ),
    at_line(Start, ( parsed(Json, Start, Object), object_puzzle(Object, Puzzle) )).

%!  object_lines(+Lines, +Line, +Depth, -Parts) is det.

object_lines(Lines, Line, Depth0, [Line|Parts]) :-
    string_codes(Line, Codes),
    depth(Codes, outside, Depth0, Depth),
    (   Depth > 0,
        next_line(Lines, Next)
    ->  object_lines(Lines, Next, Depth, Parts)
    ;   Parts = []
    ).

%!  depth(+Codes, +Where, +Depth0, -Depth) is det.
%
%   Counts the braces outside strings.

depth([], _, Depth, Depth).
depth([Code|Codes], Where0, Depth0, Depth) :-
    (   step(Where0, Code, Where, Change)
    ->  Depth1 is Depth0 + Change,
        depth(Codes, Where, Depth1, Depth)
    ;   depth(Codes, Where0, Depth0, Depth)
    ).

%!  step(+Where0, +Code, -Where, -Change) is semidet.

step(outside, 0'{, outside, 1).
step(outside, 0'}, outside, -1).
step(outside, 0'", string, 0).
step(string, 0'", outside, 0).
step(string, 0'\\, escape, 0).
step(escape, _, string, 0).

%!  unpacked(+Link, -Json:string) is det.

unpacked(Link, Json) :-
    (   member(Mark, ["load=", "fpuzzles"]),
        sub_string(Link, _, _, After, Mark)
    ->  sub_string(Link, _, After, 0, Tail)
    ;   sub_string(Link, _, _, _, "?id=")
    ->  refuse('this link is a key to a puzzle on a server: open it, and export a link with ?load=', [])
    ;   Tail = Link
    ),
    split_string(Tail, "&?#", "", [Encoded|_]),
    uri_encoded(path, Decoded, Encoded),
    % Mail and chat programs turn a plus into a space.
    split_string(Decoded, " ", "", Pieces),
    atomic_list_concat(Pieces, +, Payload),
    text_limit(Limit),
    unpack_text(Payload, Limit, Answer),
    (   Answer = text(Json)
    ->  true
    ;   Answer == too_long
    ->  refuse_length
    ;   refuse('the packed data of this link is damaged or cut short', [])
    ).

%!  parsed(+Json, +Start, -Object) is det.

parsed(Json, Start, Object) :-
    setup_call_cleanup(open_string(Json, Stream),
                       (   catch(json_read(Stream, Object, []), error(_, _), fail),
                           read_string(Stream, _, Rest),
                           split_string(Rest, "", " \t\n", [""])
                       ->  true
                       ;   line_count(Stream, Count),
                           Number is Start + Count - 1,
                           at_line(Number, refuse('this is not one well-formed JSON object', []))
                       ),
                       close(Stream)).

%!  object_puzzle(+Object, -Puzzle) is det.

object_puzzle(Object, ss(Box, Clues)) :-
    (   field(Object, size, Size),
        whole(Size, Side),
        readable_side(Side),
        field(Object, grid, Rows),
        is_list(Rows),
        length(Rows, Side),
        forall(member(Row, Rows), ( is_list(Row), length(Row, Side), maplist(subsumes_term(json(_)), Row) ))
    ->  refuse_other_rules(Object),
        boxes(Rows, Side, Box),
        findall(Clue, ( given(Rows, Clue) ; view(Object, Side, Clue) ), Found),
        sort(Found, Clues)
    ;   refuse('f-puzzles data needs a "size", and a "grid" of that many rows of that many objects', [])
    ).

%!  field(+Object, +Key, -Value) is semidet.

field(json(Pairs), Key, Value) :-
    findall(Found, member(Key = Found, Pairs), [First|Others]),
    (   maplist(==(First), Others)
    ->  Value = First
    ;   refuse('the key "~w" has two values', [Key])
    ).

%!  whole(+Value, -Integer) is semidet.

whole(Value, Integer) :-
    (   atom(Value)
    ->  split_string(Value, "", " ", [Digits]),
        string_codes(Digits, Codes),
        phrase(natural(Integer), Codes)
    ;   number(Value),
        abs(Value) < 1000000,
        Integer is truncate(Value),
        Integer =:= Value
    ).

%!  has_content(+Value) is semidet.

has_content(Value) :-
    \+ memberchk(Value, [[], '', @(false), @(null)]).

%!  refuse_other_rules(+Object) is det.
%
%   A drawing may stand for a rule, so it is refused too, but named last.

refuse_other_rules(json(Pairs)) :-
    Harmless = [size, grid, skyscraper, title, author, ruleset, solution,
                disabledlogic, truecandidatesoptions, highlightConflicts],
    Drawings = [text, line, circle, rectangle, cage],
    (   (   member(Key = Value, Pairs),
            \+ memberchk(Key, Drawings)
        ;   member(Key = Items, Pairs),
            memberchk(Key, Drawings),
            ( is_list(Items) -> member(Value, Items) ; Value = Items ),
            \+ field(Value, fromConstraint, 'Skyscraper')
        ),
        \+ memberchk(Key, Harmless),
        has_content(Value)
    ->  refuse_rule(Key)
    ;   true
    ).

%!  boxes(+Rows, +Side, -Box) is det.

boxes(Rows, Side, Box) :-
    usual_box(Side, Usual),
    findall(Region-(Row/Column),
            ( grid_cell(Rows, Row, Column, Cell),
              ( field(Cell, region, Region) -> Region \== @(null) ; region(Usual, Row, Column, Region) )
            ),
            Drawn),
    partition_of(Drawn, Regions),
    (   Regions == []
    ->  Box = latin(Side)
    ;   between(1, Side, Height),
        Side mod Height =:= 0,
        Width is Side // Height,
        Box = box(Height, Width),
        findall(Region-(Row/Column), ( grid_cell(Rows, Row, Column, _), region(Box, Row, Column, Region) ), Regular),
        partition_of(Regular, Regions)
    ->  true
    ;   refuse_rule(irregular_regions)
    ).

%!  region(+Box, +Row, +Column, -Region) is det.

region(box(Height, Width), Row, Column, Region) :-
    Region is (Row-1) // Height * Height + (Column-1) // Width.

%!  partition_of(+Pairs, -Groups:ordset) is semidet.

partition_of(Pairs, Groups) :-
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Keyed),
    pairs_values(Keyed, Found),
    sort(Found, Groups).

%!  given(+Rows, -Given) is nondet.
%
%   A value that is not marked as given is a solver's entry.

given(Rows, g(Height, Row, Column)) :-
    grid_cell(Rows, Row, Column, Cell),
    (   field(Cell, givenPencilMarks, Marks),
        has_content(Marks)
    ->  refuse_rule(givenPencilMarks)
    ;   field(Cell, given, Given),
        has_content(Given),
        (   Given == @(true),
            field(Cell, value, Value),
            whole(Value, Height)
        ->  true
        ;   refuse('the given in row ~d, column ~d needs "given": true and a whole number as its "value"', [Row, Column])
        )
    ).

%!  view(+Object, +Side, -View) is nondet.

view(Object, Side, v(Visible, Dir, Index)) :-
    field(Object, skyscraper, Entries),
    has_content(Entries),
    (   is_list(Entries),
        maplist(subsumes_term(json(_)), Entries)
    ->  member(Entry, Entries)
    ;   refuse('"skyscraper" must be a list of objects', [])
    ),
    field(Entry, value, Value),
    has_content(Value),
    (   whole(Value, Visible),
        field(Entry, cell, Cell),
        atom(Cell),
        string_upper(Cell, Upper),
        string_codes(Upper, Codes),
        phrase(( "R", natural(Row), "C", natural(Column) ), Codes),
        outside(Side, Dir, Index, Row, Column)
    ->  true
    ;   refuse('each "skyscraper" needs a "cell" beside the grid, such as "R0C2", and a whole number as its "value"', [])
    ).

%!  write_fpuzzles(+Sheet) is det.

write_fpuzzles(Sheet) :-
    Sheet = sheet(Box, Rows, _),
    length(Rows, Side),
    findall(Cells, ( nth1(Row, Rows, Heights), findall(Cell, cell_object(Box, Side, Row, Heights, Cell), Cells) ), Grid),
    sheet_clues(Sheet, Clues),
    findall(json([cell = Name, value = Value]),
            ( member(v(Visible, Dir, Index), Clues),
              outside(Side, Dir, Index, Row, Column),
              format(string(Name), 'R~dC~d', [Row, Column]),
              number_string(Visible, Value)
            ),
            Views),
    Object = json([size = Side, grid = Grid, skyscraper = Views]),
    with_output_to(string(Json), json_write(current_output, Object, [width(0)])),
    pack_text(Json, Payload),
    format('https://www.f-puzzles.com/?load=~w~n', [Payload]).

%!  cell_object(+Box, +Side, +Row, +Heights, -Cell) is nondet.

cell_object(Box, Side, Row, Heights, json(Pairs)) :-
    nth1(Column, Heights, Height),
    ( Height =:= 0 -> Given = [] ; Given = [value = Height, given = @(true)] ),
    (   usual_box(Side, Box)
    ->  Pairs = Given
    ;   region(Box, Row, Column, Region),
        append(Given, [region = Region], Pairs)
    ).
