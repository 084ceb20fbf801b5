:- module(skysudoku_printable,
          [ printable/2                 % +Text, -Printable
          ]).

/** <module> Makes a user's text safe to show on a page, in a picture or in a terminal
*/

%!  printable(+Text, -Printable:string) is det.
%
%   Each character that XML cannot hold, or that a terminal would take as a control code, becomes a space.

printable(Text, Printable) :-
    text_to_string(Text, String),
    string_codes(String, Codes),
    maplist(shown, Codes, Shown),
    string_codes(Printable, Shown).

%!  shown(+Code, -Shown) is det.

shown(Code, Shown) :-
    (   ( Code < 0x20 ; between(0x7f, 0x9f, Code) ; between(0xd800, 0xdfff, Code) ; between(0xfffe, 0xffff, Code) )
    ->  Shown = 0'\s
    ;   Shown = Code
    ).
