:- module(skysudoku_write,
          [ skysudoku_write/2,          % +Sink, +Puzzle
            skysudoku_write/3,          % +Sink, +Puzzle, +Options
            skysudoku_print/1,          % +Puzzle
            skysudoku_print/2           % +Puzzle, +Options
          ]).
:- use_module(library(apply), [exclude/3]).
:- use_module(library(lists), [append/3]).
:- use_module(marks).
:- use_module(options).
:- use_module(sink).
:- use_module('../pure/puzzle').
:- use_module('../formats/fpuzzles', [write_fpuzzles/2]).
:- use_module('../formats/iss', [write_iss/2]).
:- use_module('../formats/line', [write_line/1]).
:- use_module('../formats/lists', [write_list/2]).
:- use_module('../formats/puzzlink', [write_puzzlink/1]).
:- use_module('../formats/sheet').
:- use_module('../formats/towers', [write_towers/1]).
:- use_module('../pictures/svg').
:- use_module('../pictures/terminal').

/** <module> Writes and prints puzzles

Load this through library(skysudoku).
*/

:- predicate_options(skysudoku_write/3, 3, [format(atom), solution(list), marks(list), title(text)]).
:- predicate_options(skysudoku_print/2, 2, [solution(list), marks(list)]).

%!  skysudoku_write(+Sink, +Puzzle) is det.
%!  skysudoku_write(+Sink, +Puzzle, +Options) is det.
%
%   Writes Puzzle so that skysudoku_read/3 gives the same shape and clues back,
%   or draws it. Sink is a stream or file(Path). Options:
%
%     - format(+Format)
%       A format of skysudoku_read/3, or `svg`. The default is `prolog`.
%     - solution(+Rows)
%       Fills the grid in. Except in `svg`, the cells become givens.
%     - marks(+Marks)
%       Fills it in partly, with marks as for skysudoku_hint/3. Except in `svg`, they
%       become g/3 and in/3.
%     - title(+Text)
%       A heading, in `svg`.
%
%   @error representation_error(Format) if Format cannot hold Puzzle. Nothing is
%          written then.

skysudoku_write(Sink, Puzzle) :-
    write_puzzle(skysudoku_write/2, Sink, Puzzle, []).

skysudoku_write(Sink, Puzzle, Options) :-
    write_puzzle(skysudoku_write/3, Sink, Puzzle, Options).

%!  write_puzzle(+Caller, +Sink, +Puzzle, +Options) is det.

write_puzzle(Caller, Sink, Puzzle, Options) :-
    must_be_puzzle(Caller, Puzzle, Shape),
    option_value(Caller, Options, format(Format),
                 one_of([prolog, grid, line, towers, puzzlink, iss, fpuzzles, clockwise, nswe, svg]), prolog),
    option_value(Caller, Options, title(Title), text, ""),
    Puzzle = ss(_, Clues),
    filled_in(Caller, Shape, Clues, Options, Entries),
    fitting(Caller, Format, with_output_to(string(Text), write_as(Format, Shape, Clues, Entries, Title))),
    write_to(Caller, Sink, Text).

%!  write_as(+Format, +Shape, +Clues, +Entries, +Title) is det.

write_as(svg, Shape, Clues, Entries, Title) :- !,
    write_svg(Shape, Clues, Entries, Title).
write_as(Format, Shape, Clues, Entries, _) :-
    exclude(is_settled(Entries), Clues, Open),
    append(Open, Entries, All),
    write_text(Format, Shape, All).

%!  is_settled(+Entries, +Clue) is semidet.

is_settled(Entries, in(Heights, Row, Column)) :-
    memberchk(g(Height, Row, Column), Entries),
    memberchk(Height, Heights).

%!  write_text(+Format, +Shape, +Clues) is det.

write_text(prolog, Shape, Clues) :- !,
    format('~k.~n', [ss(Shape, Clues)]).
write_text(iss, Shape, Clues) :- !,
    write_iss(Shape, Clues).
write_text(fpuzzles, Shape, Clues) :- !,
    write_fpuzzles(Shape, Clues).
write_text(Format, Shape, Clues) :-
    plain_sheet(Shape, Clues, Sheet),
    write_sheet(Format, Sheet).

%!  write_sheet(+Format, +Sheet) is det.

write_sheet(grid, Sheet) :- write_grid(Sheet), nl.
write_sheet(line, Sheet) :- write_line(Sheet).
write_sheet(towers, Sheet) :- write_towers(Sheet).
write_sheet(puzzlink, Sheet) :- write_puzzlink(Sheet).
write_sheet(clockwise, Sheet) :- write_list(clockwise, Sheet).
write_sheet(nswe, Sheet) :- write_list(nswe, Sheet).

%!  skysudoku_print(+Puzzle) is det.
%!  skysudoku_print(+Puzzle, +Options) is det.
%
%   Draws Puzzle on the current output, in ASCII if that has no Unicode. The
%   option solution(+Rows) or marks(+Marks) fills the grid in, and the givens then stand
%   out if the terminal has colour. Clues that characters cannot show are listed below it.

skysudoku_print(Puzzle) :-
    print_puzzle(skysudoku_print/1, Puzzle, []).

skysudoku_print(Puzzle, Options) :-
    print_puzzle(skysudoku_print/2, Puzzle, Options).

%!  print_puzzle(+Caller, +Puzzle, +Options) is det.

print_puzzle(Caller, Puzzle, Options) :-
    must_be_puzzle(Caller, Puzzle, Shape),
    Puzzle = ss(_, Clues),
    filled_in(Caller, Shape, Clues, Options, Entries),
    fitting(Caller, grid, draw(Shape, Clues, Entries)).
