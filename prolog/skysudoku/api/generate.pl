:- module(skysudoku_generate,
          [ skysudoku_generate/2,       % +Shape, -Puzzle
            skysudoku_generate/3        % +Shape, -Puzzle, +Options
          ]).
:- use_module(engine).
:- use_module(options).
:- use_module('../pure/errors', [raise/4]).
:- use_module('../pure/shape', [canonical_shape/2]).

/** <module> Makes puzzles with one solution

Load this through library(skysudoku).
*/

:- predicate_options(skysudoku_generate/3, 3,
                     [views(oneof([all, minimal])), edge_clue(oneof([count, sum])), seed(integer),
                      max_givens(nonneg), max_nodes(nonneg), threads(positive_integer)]).

%!  skysudoku_generate(+Shape, -Puzzle) is det.
%!  skysudoku_generate(+Shape, -Puzzle, +Options) is det.
%
%   Puzzle is a random puzzle that is proved to have one solution. Options:
%
%     - views(+Which)
%       `all`, the default, keeps every edge clue, and the givens that are not
%       proved spare within the effort. `minimal` leaves no spare clue of either
%       kind.
%     - edge_clue(+Kind)
%       `count`, the default, for v/3, or `sum` for sum/3.
%     - max_givens(+N)
%       Puzzle has at most N givens.
%     - seed(+Integer)
%       The same seed gives the same puzzle. Without it, set_random/1 decides.
%     - max_nodes(+N)
%       The effort allowed, in search nodes. The default is 3,000,000 up to side
%       9, and 60,000,000 divided by the number of cells above that.
%     - threads(+N)
%       As for skysudoku_count/3. The puzzle does not depend on it.
%
%   @error resource_error(skysudoku_effort) if the request is not met within the
%          effort.
%   @error domain_error(skysudoku_solvable_shape, Shape) if no grid has that shape.

skysudoku_generate(Shape, Puzzle) :-
    generate(skysudoku_generate/2, Shape, Puzzle, []).

skysudoku_generate(Shape, Puzzle, Options) :-
    generate(skysudoku_generate/3, Shape, Puzzle, Options).

%!  generate(+Caller, +Shape, -Puzzle, +Options) is det.

generate(Caller, Spelling, Puzzle, Options) :-
    option_value(Caller, Options, views(Views), one_of([all, minimal]), all),
    option_value(Caller, Options, edge_clue(Kind), one_of([count, sum]), count),
    option_value(Caller, Options, max_givens(MaxGivens), at_least(0), default),
    option_value(Caller, Options, max_nodes(MaxNodes), at_least(0), default),
    seed_option(Caller, Options, Seed),
    threads_option(Caller, Options, Threads),
    Checked = [views(Views), edge_clue(Kind), max_givens(MaxGivens), max_nodes(MaxNodes), seed(Seed), threads(Threads)],
    (   generate_(Caller, Spelling, Checked, Clues)
    ->  canonical_shape(Spelling, Shape)
    ;   raise(Caller, domain_error(skysudoku_solvable_shape, Spelling), 'no grid fills all the houses of this shape', [])
    ),
    Puzzle = ss(Shape, Clues).
