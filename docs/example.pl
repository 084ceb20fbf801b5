:- module(example, [example/0, example_puzzle/1]).
:- use_module(library(skysudoku)).

/** <module> The example that `./run example` solves

The puzzle is the 9x9 by Gareth Moore that the README shows. It comes from the course exercise.
*/

%!  example is det.
%
%   Prints the puzzle with each of its solutions.

example :-
    example_puzzle(Puzzle),
    forall(skysudoku(Puzzle, Rows), skysudoku_print(Puzzle, [solution(Rows)])).

%!  example_puzzle(-Puzzle) is det.
%
%   Puzzle has all 36 edge clues v(Visible, Dir, Index), and nine givens g(Height, Row, Column).

example_puzzle(ss(3, [ v(2,n,1), v(6,n,2), v(3,n,3), v(3,n,4), v(1,n,5), v(3,n,6), v(4,n,7), v(3,n,8), v(2,n,9),
                       v(2,w,1), v(1,w,2), v(3,w,3), v(3,w,4), v(3,w,5), v(2,w,6), v(4,w,7), v(3,w,8), v(2,w,9),
                       v(2,s,1), v(2,s,2), v(1,s,3), v(4,s,4), v(3,s,5), v(3,s,6), v(2,s,7), v(3,s,8), v(3,s,9),
                       v(2,e,1), v(5,e,2), v(1,e,3), v(4,e,4), v(2,e,5), v(4,e,6), v(2,e,7), v(3,e,8), v(4,e,9),
                       g(6,1,4), g(8,2,6), g(2,3,8), g(6,4,3), g(1,5,5), g(3,6,7), g(5,7,2), g(5,8,4), g(4,9,6)
                     ])).
