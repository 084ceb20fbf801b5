:- module(skysudoku_document,
          [ write_document/3,           % +Title, +Style, +Body
            paragraph/2,                % +Sentences, -Html
            picture/4                   % +Shape, +Clues, +Entries, -Html
          ]).
:- use_module(library(http/html_write), [html//1, print_html/2]).
:- use_module(library(memfile)).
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
    new_memory_file(Memory),
    setup_call_cleanup(open_memory_file(Memory, write, Out, [encoding(ascii)]),
                       ( maplist(set_stream(Out), [representation_errors(xml), newline(posix)]), print_html(Out, Tokens) ),
                       close(Out)),
    % Prolog 9.0 crashes if it reads a memory file back as ASCII.
    call_cleanup(memory_file_to_string(Memory, Text, iso_latin_1), free_memory_file(Memory)),
    write(Text).

%!  paragraph(+Sentences:list, -Html) is det.

paragraph(Sentences, p(Text)) :-
    atomic_list_concat(Sentences, ' ', Text).

%!  picture(+Shape, +Clues, +Entries, -Html) is det.

picture(Shape, Clues, Entries, \[Svg]) :-
    with_output_to(string(Svg), write_picture(Shape, Clues, Entries, "", [])).
