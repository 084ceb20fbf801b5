:- module(skysudoku_core_json,
          [ object_line/2               % +Pairs, -Line
          ]).
:- if(exists_source(library(json))).
:- reexport(library(json), [json_read/3, json_write/3]).
:- else.
:- reexport(library(http/json), [json_read/3, json_write/3]).
:- endif.

/** <module> JSON, whose library has moved between versions of Prolog
*/

%!  object_line(+Pairs, -Line:string) is det.

object_line(Pairs, Line) :-
    with_output_to(string(Line), ( json_write(current_output, json(Pairs), [width(0)]), nl )).
