:- module(skysudoku,
          [ skysudoku/2,                % +Puzzle, ?Rows
            skysudoku/3                 % +Puzzle, ?Rows, +Options
          ]).
:- set_module(base(system)).
:- use_module(skysudoku/core/loading, []).
:- use_module(skysudoku/engine/foreign, []).
:- use_module(skysudoku/core/help).
:- reexport([ skysudoku/api/solutions,
              skysudoku/api/chance,
              skysudoku/api/subsets,
              skysudoku/api/violation,
              skysudoku/api/explain,
              skysudoku/api/generate,
              skysudoku/api/read,
              skysudoku/api/write,
              skysudoku/api/booklet,
              skysudoku/api/rules
            ]).
% The engine loads this file on demand. Declaring it here makes qsave_program/2 include it in a saved state.
:- autoload('skysudoku/engine/optimum', [best_first/3]).

/** <module> Skyscraper Sudoku

Each cell of a square grid holds a building, whose height is between 1 and the side of the grid. No height is repeated in a row, a
column or a box. A number on the edge says how many buildings are seen from there, if taller ones hide lower ones.

```
?- skysudoku(ss(2, [v(4,n,1), v(4,s,4)]), Rows).
Rows = [[1, 3, 2, 4], [2, 4, 1, 3], [3, 1, 4, 2], [4, 2, 3, 1]].
```

A puzzle is ss(Shape, Clues). Its side is at most 64. Shape is one of:

  - K
    An integer: the side is K*K, and a box has K rows and K columns.
  - box(Rows, Columns)
    The side is Rows*Columns, and a box has that height and width.
  - latin(Side)
    There are no boxes.
  - regions(Rows)
    The boxes are irregular: Rows has the box of each cell, from 1 to the side.
  - parks(Side, Parks)
    Each row and column has Parks empty cells (parks, written 0) and the heights 1 to Side-Parks.
    A park is never seen, and hides nothing. There are no boxes, unless Side is replaced by
    box(Rows, Columns) or regions(Rows). Each box then has Parks parks too.
  - diagonals(Shape)
    As Shape, and both long diagonals hold the same heights as a row.

Clues is a list of these, with rows and columns counted from 1 at the top left:

  - g(Height, Row, Column)
    The cell holds Height.
  - v(Visible, Dir, Index)
    From the edge Dir, one of `n`, `e`, `s` and `w`, Visible buildings are seen
    in row or column Index.

A kind of clue is called a rule. There are many more rules, such as cage(Total, Cells), sandwich(Total, Dir, Index)
and `anti_knight`: see docs/variants.md. skysudoku_rule/3 adds your own, and not(Clue), any(Clues) and all(Clues) combine clues.

Clues that contradict each other are not an error: the puzzle has no solution. All
predicates may be called from any number of threads and engines at once.
*/

%!  skysudoku(+Puzzle, ?Rows) is nondet.
%
%   Rows is a solution of Puzzle, as a list of rows of integers. Each solution comes once, and is searched for only on
%   backtracking. Their order is the same in every run and on every processor, but may change between versions of this library.
%
%   What is known of Rows prunes the search: integers, lists with open ends, shared variables, dif/2 and every constraint of
%   library(clpfd). Other goals, such as those of freeze/2, run on each whole solution. Ctrl-C and call_with_time_limit/2 stop the
%   search.
%
%   @error instantiation_error if Puzzle is not ground.
%   @error type_error(Type, Culprit) if a part of Puzzle is of the wrong kind.
%   @error domain_error(Domain, Culprit) for an unknown clue or direction, or a
%          number out of range.
%   @error representation_error(max_skysudoku_side) for a side above 64.

%!  skysudoku(+Puzzle, ?Rows, +Options) is nondet.
%
%   As skysudoku/2, with these options:
%
%     - seed(+Integer)
%       Shuffles the order of the solutions. The same seed gives the same order.
%     - max(+Expression), min(+Expression)
%       Gives the solutions in descending (max) or ascending (min) order of a clpfd expression over Rows.
%     - statistics(-List)
%       With each solution, List is [nodes(N), conflicts(C), seconds(S)]: the
%       choices made, the dead ends met and the time spent in the solver so far.

:- declare_options(skysudoku/3, [seed(integer), statistics(any), max(any), min(any)]).

:- offer_help.
