:- module(skysudoku_booklets,
          [ skysudoku_booklet/2,        % +Sink, +Puzzles
            skysudoku_booklet/3         % +Sink, +Puzzles, +Options
          ]).
:- use_module('../core/loading').
:- use_module('../engine/foreign').
:- use_module('../engine/options').
:- autoload('../core/errors', [must_be_list/3, raise/4]).
:- autoload('../core/sink', [fitting/3, write_to/3]).
:- autoload('../engine/marks', [filled_in/5]).
:- autoload('../rules/puzzle', [must_be_puzzle/3]).
:- autoload('../rules/registry', [with_fixed_rules/1]).
:- autoload('../text/instructions', [rules_text/3]).
:- autoload('../draw/pages', [write_pages/4]).

/** <module> Puzzles to print

Load this through library(skysudoku).
*/

:- declare_options(skysudoku_booklet/3).

%!  skysudoku_booklet(+Sink, +Puzzles:list) is det.
%!  skysudoku_booklet(+Sink, +Puzzles:list, +Options) is det.
%
%   Writes a self-contained HTML file that prints on A4 and Letter. It shows Puzzles with their numbers, levels and rules, and by
%   default their solutions. Sink is a stream or file(Path). An item of Puzzles may also be Puzzle-Details, where Details is a
%   list with any of title(Text), author(Text) and points(Number). Options:
%
%     - title(+Text)
%     - per_page(+N)
%       From 1 to 12. The default is 4.
%     - solutions(+Boolean)
%       The default is `true`.
%
%   @error domain_error(skysudoku_unique_puzzle, Puzzle) unless each puzzle has exactly one
%          solution. Nothing is written then.

skysudoku_booklet(Sink, Puzzles) :-
    with_imports(with_fixed_rules(booklet(skysudoku_booklet/2, Sink, Puzzles, []))).

skysudoku_booklet(Sink, Puzzles, Options) :-
    with_imports(with_fixed_rules(booklet(skysudoku_booklet/3, Sink, Puzzles, Options))).

%!  booklet(+Caller, +Sink, +Puzzles, +Options) is det.

booklet(Caller, Sink, Puzzles, Options) :-
    must_be_list(Caller, 'the puzzles', Puzzles),
    rowless_options(Caller, Options, 'a booklet shows the clues alone', [title(Title), per_page(PerPage), solutions(HasSolutions)]),
    foldl(item(Caller), Puzzles, Items, Solutions, 1, _),
    ( HasSolutions == true -> Back = Solutions ; Back = [] ),
    fitting(Caller, svg, with_output_to(string(Text), write_pages(Title, PerPage, Items, Back))),
    write_to(Caller, Sink, Text).

%!  item(+Caller, +Puzzle, -Item, -Solution, +Number, -Next) is det.

item(Caller, Listed, item(Caption, [Rules], Shape, Clues, []), item(Heading, [], Shape, Clues, Entries), Number, Next) :-
    ( subsumes_term(_-_, Listed) -> Listed = Puzzle-Details ; Puzzle-Details = Listed-[] ),
    must_be_puzzle(Caller, Puzzle, Shape),
    Puzzle = ss(_, Clues),
    options_of(skysudoku_booklet_details, Caller, Details, [title(Title), author(Author), points(Points)]),
    (   ask_(Caller, level, Puzzle, [], Level-Rows)
    ->  true
    ;   raise(Caller, domain_error(skysudoku_unique_puzzle, Puzzle), 'puzzle ~d has no solution, or several', [Number])
    ),
    format(string(Heading), '~d.~@', [Number, unless_empty(' ~s', Title)]),
    format(string(Caption), '~d. ~@~@~w~@', [Number, unless_empty('~s, ', Title), unless_empty('by ~s, ', Author), Level, worth(Points)]),
    rules_text(svg, ss(Shape, Clues), Rules),
    filled_in(Caller, Shape, Clues, [solution(Rows)], Entries),
    Next is Number + 1.

%!  unless_empty(+Format, +Text) is det.
%!  worth(+Points) is det.

unless_empty(Format, Text) :-
    text_to_string(Text, String),
    ( String == "" -> true ; format(Format, [String]) ).

worth(Points) :-
    ( Points == none -> true ; Points =:= 1 -> write(', 1 point') ; format(', ~w points', [Points]) ).
