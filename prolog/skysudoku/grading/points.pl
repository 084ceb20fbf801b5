:- module(skysudoku_points,
          [ case_needs/2,               % +Puzzles, -Needs
            case_points/4,              % +Needs, +Weights, +Runs, -Points
            correct_cases/2,            % +Runs, -Count
            sum_points/2                % +Points, -Total
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module('../core/shape', [shape_side/2]).
:- use_module(samples, [is_solvable/1]).

/** <module> What a program earns

A program that always fails is right on each case without a solution. So such a case earns its points only if the program has
solved a case that is at least as large. If no solvable case is that large, one of the largest solvable ones will do.
*/

%!  case_needs(+Puzzles, -Needs:list) is det.
%
%   Needs has proves(Side) for a case with a solution, where Side is its own. A case without one has needs(Side): it earns points
%   only if the program is correct on a solvable case of at least that Side.

case_needs(Puzzles, Needs) :-
    findall(Side-Kind, ( member(Puzzle, Puzzles), Puzzle = ss(Shape, _), shape_side(Shape, Side),
                         ( is_solvable(Puzzle) -> Kind = some ; Kind = none ) ), Cases),
    findall(Side, member(Side-some, Cases), Sides),
    max_list([1|Sides], Largest),
    findall(Need, ( member(Side-Kind, Cases),
                    ( Kind == some -> Need = proves(Side) ; Least is min(Side, Largest), Need = needs(Least) ) ), Needs).

%!  case_points(+Needs, +Weights, +Runs, -Points:list(number)) is det.

case_points(Needs, Weights, Runs, Points) :-
    findall(Side, ( nth1(Index, Needs, proves(Side)), nth1(Index, Runs, run(correct, _, _, _)) ), Sides),
    max_list([0|Sides], Proved),
    maplist(points(Proved), Needs, Weights, Runs, Points).

%!  points(+Proved, +Need, +Weight, +Run, -Points:number) is det.

points(Proved, Need, Weight, run(Verdict, _, _, _), Points) :-
    arg(1, Need, Side),
    ( Verdict == correct, Side =< Proved -> decimal(Weight, Points) ; Points = 0 ).

%!  correct_cases(+Runs, -Count:nonneg) is det.

correct_cases(Runs, Count) :-
    aggregate_all(count, member(run(correct, _, _, _), Runs), Count).

%!  sum_points(+Points, -Total:number) is det.
%
%   Points are added as exact decimals, so that 0.1 and 0.2 make 0.3.

sum_points(Points, Total) :-
    aggregate_all(sum(rationalize(Each)), member(Each, Points), Sum),
    decimal(Sum, Total).

%!  decimal(+Number, -Decimal) is det.

decimal(Number, Decimal) :-
    ( integer(Number) -> Decimal = Number ; Decimal is float(Number) ).
