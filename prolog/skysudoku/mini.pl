:- module(skysudoku_mini,
          [ solve/9,                    % ?A1, ?A2, ?A3, ?B1, ?B2, ?B3, ?C1, ?C2, ?C3
            check/9                     % +A1, +A2, +A3, +B1, +B2, +B3, +C1, +C2, +C3
          ]).
:- set_module(base(system)).
:- use_module('../skysudoku', [skysudoku/2]).
:- use_module(core/errors, [raise/4]).
:- use_module(core/help).

/** <module> Mini-Sudoku

A 3x3 grid holds the numbers 1 to 3, each once in every row and column. The arguments are its fields, row by row.

```
?- solve(1,2,A3, 2,B2,B3, C1,C2,C3).
A3 = B2, B2 = C1, C1 = 3,
B3 = C2, C2 = 1,
C3 = 2.
```
*/

%!  solve(?A1, ?A2, ?A3, ?B1, ?B2, ?B3, ?C1, ?C2, ?C3) is nondet.
%
%   The fields are one of the 12 solutions. Any of them may be fixed.

solve(A1, A2, A3, B1, B2, B3, C1, C2, C3) :-
    skysudoku(ss(latin(3), []), [[A1, A2, A3], [B1, B2, B3], [C1, C2, C3]]).

%!  check(+A1, +A2, +A3, +B1, +B2, +B3, +C1, +C2, +C3) is semidet.
%
%   The filled grid is a solution.
%
%   @error instantiation_error if a field is unbound.

check(A1, A2, A3, B1, B2, B3, C1, C2, C3) :-
    (   ground([A1, A2, A3, B1, B2, B3, C1, C2, C3])
    ->  solve(A1, A2, A3, B1, B2, B3, C1, C2, C3)
    ;   raise(check/9, instantiation_error, 'every field must be filled: solve/9 fills them', [])
    ).

:- offer_help.
