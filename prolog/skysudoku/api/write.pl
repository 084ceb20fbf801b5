:- module(skysudoku_writing,
          [ skysudoku_write/2,          % +Sink, +Puzzle
            skysudoku_write/3,          % +Sink, +Puzzle, +Options
            skysudoku_print/1,          % +Puzzle
            skysudoku_print/2           % +Puzzle, +Options
          ]).
:- use_module('../engine/options').
:- autoload('../core/sink', [fitting/3, sink_format/4, write_to/3]).
:- autoload('../draw/terminal', [draw/3]).
:- autoload('../engine/marks', [filled_in/5]).
:- autoload('../rules/puzzle', [must_be_puzzle/3]).
:- autoload('../rules/registry', [with_fixed_rules/1]).
:- autoload(writers, [puzzle_text/4]).

/** <module> Writes and prints puzzles

Load this through library(skysudoku).
*/

:- declare_options(skysudoku_write/3).
:- declare_options(skysudoku_print/2).

%!  skysudoku_write(+Sink, +Puzzle) is det.
%!  skysudoku_write(+Sink, +Puzzle, +Options) is det.
%
%   Writes Puzzle so that skysudoku_read/3 gives the same shape and clues back, or publishes it. Sink is a stream or
%   file(Path). Options:
%
%     - format(+Format)
%       A format of skysudoku_read/3, `svg` for a picture, `html` for a page that plays the puzzle, or `sudokupad` for a link
%       that does. The default is the one that a file's extension names, and else `prolog`.
%     - solution(+Rows)
%       Fills the grid in. Except in `svg`, the cells become givens.
%     - marks(+Marks)
%       Fills the grid in partly, with marks as for skysudoku_hint/3. Except in `svg`, they become g/3 and in/3 clues.
%     - title(+Text), author(+Text)
%       The credits, in `html`, `sudokupad` and `fpuzzles`. `svg` shows the title.
%     - answer(+Rows)
%       In `fpuzzles` and `sudokupad`, the solution that a player's grid is checked against. It is not shown.
%     - address(+Boolean)
%       With `true`, `iss` and `towers` are written as a link.
%
%   @error representation_error(Format) if Format cannot hold Puzzle. Nothing is
%          written then.
%   @error domain_error(skysudoku_unique_puzzle, Puzzle) for `html`, unless there is exactly one solution.

skysudoku_write(Sink, Puzzle) :-
    with_fixed_rules(write_puzzle(skysudoku_write/2, Sink, Puzzle, [])).

skysudoku_write(Sink, Puzzle, Options) :-
    with_fixed_rules(write_puzzle(skysudoku_write/3, Sink, Puzzle, Options)).

%!  write_puzzle(+Caller, +Sink, +Puzzle, +Options) is det.

write_puzzle(Caller, Sink, Puzzle, Options) :-
    must_be_puzzle(Caller, Puzzle, Shape),
    checked_options(Caller, Options, Checked),
    Extensions = [grid, line, towers, puzzlink, iss, fpuzzles, svg, html],
    ( memberchk(format(Format), Checked) -> true ; sink_format(Sink, Extensions, prolog, Format) ),
    Puzzle = ss(_, Clues),
    puzzle_text(Caller, ss(Shape, Clues), [format(Format)|Checked], Text),
    write_to(Caller, Sink, Text).

%!  skysudoku_print(+Puzzle) is det.
%!  skysudoku_print(+Puzzle, +Options) is det.
%
%   Draws Puzzle on the current output, in ASCII if that stream lacks Unicode. The option solution(+Rows) or marks(+Marks) fills the
%   grid in, and the givens then stand out if the terminal has colour. Clues that characters cannot show are listed below.

skysudoku_print(Puzzle) :-
    with_fixed_rules(print_puzzle(skysudoku_print/1, Puzzle, [])).

skysudoku_print(Puzzle, Options) :-
    with_fixed_rules(print_puzzle(skysudoku_print/2, Puzzle, Options)).

%!  print_puzzle(+Caller, +Puzzle, +Options) is det.

print_puzzle(Caller, Puzzle, Options) :-
    must_be_puzzle(Caller, Puzzle, Shape),
    Puzzle = ss(_, Clues),
    filled_in(Caller, Shape, Clues, Options, Entries),
    fitting(Caller, grid, draw(Shape, Clues, Entries)).
