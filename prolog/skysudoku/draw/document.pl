:- module(skysudoku_document,
          [ write_document/3,           % +Title, +Style, +Body
            paragraph/2,                % +Sentences, -Html
            picture/4                   % +Shape, +Clues, +Entries, -Html
          ]).
:- use_module(library(http/html_write), [html//1, print_html/1]).
:- use_module(svg).

/** <module> Writes a self-contained HTML file
*/

%!  write_document(+Title:string, +Style:atom, +Body:list) is det.
%
%   The document is written in ASCII, so it is correct whatever the encoding of the output stream.

write_document(Title, Style, Body) :-
    phrase(html([ \['<!DOCTYPE html>'],
                  html(lang(en),
                       [ head([ meta(charset('utf-8')), meta([name(viewport), content('width=device-width, initial-scale=1')]),
                                title(Title), style(\[Style])
                              ]),
                         body(Body)
                       ])
                ]),
           Tokens),
    with_output_to(codes(Codes), print_html(Tokens)),
    forall(member(Code, Codes), ( Code < 128 -> put_code(Code) ; format('&#~d;', [Code]) )).

%!  paragraph(+Sentences:list, -Html) is det.

paragraph(Sentences, p(Text)) :-
    atomic_list_concat(Sentences, ' ', Text).

%!  picture(+Shape, +Clues, +Entries, -Html) is det.

picture(Shape, Clues, Entries, \[Svg]) :-
    with_output_to(string(Svg), write_picture(Shape, Clues, Entries, "", [])).
