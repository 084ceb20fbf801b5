:- module(skysudoku_fpuzzles,
          [ read_fpuzzles/3,            % +Lines, +First, -Puzzle
            write_fpuzzles/2            % +Shape, +Clues
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(library(uri), [uri_encoded/3]).
:- if(exists_source(library(json))).
:- use_module(library(json), [json_read/3, json_write/3]).
:- else.
:- use_module(library(http/json), [json_read/3, json_write/3]).
:- endif.
:- use_module('../api/engine', [pack_text/2, unpack_text/3]).
:- use_module(fpuzzles_in).
:- use_module(fpuzzles_out).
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

%!  write_fpuzzles(+Shape, +Clues) is det.

write_fpuzzles(Shape, Clues) :-
    puzzle_object(ss(Shape, Clues), Object),
    with_output_to(string(Json), json_write(current_output, Object, [width(0)])),
    pack_text(Json, Payload),
    format('https://www.f-puzzles.com/?load=~w~n', [Payload]).
