:- module(skysudoku_exercise,
          [ exercise_predicate/2,       % ?Exercise, ?Indicator
            exercise_sample/2,          % ?Exercise, ?Puzzle
            exercise_goal/4             % +Exercise, +Puzzle, ?Rows, -Goal
          ]).

/** <module> How each exercise asks a program for the solutions of a puzzle
*/

%!  exercise_predicate(?Exercise, ?Indicator) is nondet.

exercise_predicate(skyscraper, skysudoku/2).
exercise_predicate(mini, solve/9).

%!  exercise_sample(?Exercise, ?Puzzle) is nondet.
%
%   Puzzle is easy, and has givens and (unless `mini`) counts from all four edges, so that it runs most parts of a program.

exercise_sample(skyscraper, ss(2, [g(1,1,1), v(4,w,1), v(1,e,1), v(2,n,3), v(3,s,2)])).
exercise_sample(mini, ss(latin(3), [g(1,1,1)])).

%!  exercise_goal(+Exercise, +Puzzle, -Rows, -Goal) is semidet.
%
%   Fails if the exercise has no way to state Puzzle.

exercise_goal(skyscraper, Puzzle, Rows, skysudoku(Puzzle, Rows)).
exercise_goal(mini, ss(Shape, Givens), Rows, solve(A1, A2, A3, B1, B2, B3, C1, C2, C3)) :-
    memberchk(Shape, [latin(3), box(1, 3), box(3, 1), parks(3, 0)]),
    Rows = [[A1, A2, A3], [B1, B2, B3], [C1, C2, C3]],
    maplist(given(Rows), Givens).

%!  given(+Rows, +Given) is semidet.

given(Rows, g(Height, Row, Column)) :-
    nth1(Row, Rows, Cells),
    nth1(Column, Cells, Height).
