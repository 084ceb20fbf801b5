:- module(skysudoku_reading,
          [ skysudoku_read/2,           % +Source, -Puzzle
            skysudoku_read/3            % +Source, -Puzzle, +Options
          ]).
:- use_module('../core/loading').
:- use_module('../engine/options').
:- autoload('../formats/records', [read_entry/5]).

/** <module> Reads puzzles in all the supported formats

Load this through library(skysudoku).
*/

:- declare_options(skysudoku_read/3).

%!  skysudoku_read(+Source, -Puzzle) is nondet.
%!  skysudoku_read(+Source, -Puzzle, +Options) is nondet.
%
%   Puzzle is each puzzle in Source in turn, which is file(Path), stream(Stream)
%   or text(Text). Each is read only when it is asked for. Options:
%
%     - format(+Format)
%       One of `prolog`, `grid`, `line`, `towers`, `puzzlink`, `iss`, `fpuzzles`,
%       `clockwise` and `nswe`. All but the last two are detected without this option.
%     - shape(+Shape)
%       The shape of the puzzles. It overrides a shape in the text, but must have the same side.
%     - edge_clue(+Kind)
%       What a bare number on the edge is: `count`, the default, or the name of another edge rule.
%     - details(-Details)
%       A list with the title(Text) and author(Text) of an f-puzzles link, if it has them. It suits skysudoku_booklet/3.
%
%   @error syntax_error(Cause) for a text that is not a puzzle, or cannot be read without an option.
%   @error domain_error(skysudoku_rule, Name) for a rule that this library does not support.
%   @error representation_error(max_skysudoku_text) if the text of one puzzle is
%          longer than 1,048,576 characters.

skysudoku_read(Source, Puzzle) :-
    with_imports(read_entry(skysudoku_read/2, Source, [], raise, puzzle(Puzzle, _, _))).

skysudoku_read(Source, Puzzle, Options) :-
    with_imports(read_entry(skysudoku_read/3, Source, Options, raise, puzzle(Puzzle, Details, _))),
    ( given_option(skysudoku_read/3, Options, details(Wanted)) -> Wanted = Details ; true ).
