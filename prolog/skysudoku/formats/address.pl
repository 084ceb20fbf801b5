:- module(skysudoku_address,
          [ address/4,                  % +Line, -Page, -Parts, -Fragment
            other_parameter/3,          % +Line, +Known, -Part
            parameter/3                 % +Line, +Start, -Value
          ]).
:- use_module(library(uri), [uri_components/2, uri_encoded/3]).
:- use_module(tokens, [trimmed/2]).

/** <module> Takes a web address apart. A title may stand before the address on the same line.
*/

%!  address(+Line, -Page:atom, -Parts:list(string), -Fragment:atom) is det.
%
%   Page is the last part of the path, in lower case and without its extension. Parts are the parameters of the query. What is missing is empty.

address(Line, Page, Parts, Fragment) :-
    trimmed(Line, Whole),
    ( sub_string(Whole, At, _, _, "://") -> sub_string(Whole, At, _, 0, Tail), string_concat(http, Tail, Text) ; Text = Whole ),
    uri_components(Text, uri_components(_, _, Path, Query, Encoded)),
    ignore(Query = ''),
    split_string(Query, "&?", "", Parts),
    ignore(Encoded = ''),
    uri_encoded(fragment, Fragment, Encoded),
    file_base_name(Path, File),
    file_name_extension(Base, _, File),
    downcase_atom(Base, Page).

%!  parameter(+Line, +Start, -Value:atom) is semidet.
%
%   Value is the decoded value of a query parameter. Start is the parameter's name with its `=`, such as "bd=".

parameter(Line, Start, Value) :-
    address(Line, _, Parts, _),
    once(( member(Part, Parts), string_concat(Start, Encoded, Part) )),
    uri_encoded(path, Value, Encoded).

%!  other_parameter(+Line, +Known:list(string), -Part:string) is nondet.
%
%   Part is a parameter of the query that is neither in Known nor a harmless one, such as "utm_source=x" for tracking.

other_parameter(Line, Known, Part) :-
    address(Line, _, Parts, _),
    member(Part, Parts),
    \+ ( split_string(Part, "=", "", [Name|_]),
         ( memberchk(Name, ["", "fbclid", "gclid", "ref", "lang"|Known]) ; string_concat("utm_", _, Name) )
       ).
