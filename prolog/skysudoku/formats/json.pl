:- module(skysudoku_json,
          [ read_object/3               % +Lines, +First, -Object
          ]).
:- use_module(library(uri), [uri_encoded/3]).
:- use_module('../core/json', [json_read/3]).
:- use_module('../engine/foreign', [unpack_text/3]).
:- use_module(source).

/** <module> Reads a JSON object, which is either plain text or compressed into an f-puzzles link
*/

%!  read_object(+Lines, +First, -Object) is det.

read_object(Lines, Line, Object) :-
    trimmed(Line, Text),
    (   string_concat("{", _, Text)
    ->  with_stream(Lines, Line, "", Stream, object(Stream, Object))
    ;   unpacked(Text, Json),
        setup_call_cleanup(open_string(Json, Stream), object(Stream, Object), close(Stream))
    ).

%!  object(+Stream, -Object) is det.

object(Stream, Object) :-
    expect(( catch(json_read(Stream, Object, []), error(_, _), fail), read_string(Stream, "\n", " \t", _, "") ),
           'this is not one well-formed JSON object', []).

%!  unpacked(+Link, -Json:string) is det.

unpacked(Link, Json) :-
    (   member(Mark, ["load=", "fpuzzles", "fpuz"]),
        sub_string(Link, _, _, After, Mark)
    ->  sub_string(Link, _, After, 0, Tail)
    ;   sub_string(Link, _, _, _, "?id=")
    ->  refuse('this link only names a puzzle that is stored on a server: open it, and export a link with ?load=', [])
    ;   Tail = Link
    ),
    split_string(Tail, "&?#", "", [Encoded|_]),
    uri_encoded(path, Decoded, Encoded),
    % Mail and chat programs turn a plus into a space.
    split_string(Decoded, " ", "", Pieces),
    atomic_list_concat(Pieces, +, Payload),
    text_limit(Limit),
    unpack_text(Payload, Limit, Answer),
    ( Answer == too_long -> refuse_length ; true ),
    expect(Answer = text(Json), 'the packed data of this link is damaged or cut short', []).
