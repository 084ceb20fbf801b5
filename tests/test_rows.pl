:- module(test_rows, []).
:- use_module(library(plunit)).
:- use_module(library(clpfd)).
:- use_module(library(skysudoku)).
:- use_module(support/puzzles).

/** <module> What is known of the second argument

The empty 9x9 and 16x16 grids have too many solutions to filter, so a test on
them ends only if the search is pruned.
*/

grid(Shape, Rows) :-
    shape_side(Shape, Side),
    length(Rows, Side),
    maplist(same_length(Rows), Rows).

cell(Rows, R, C, Cell) :-
    nth1(R, Rows, Row),
    nth1(C, Row, Cell).

large(3).
large(4).

% Binds, narrows or joins a random cell.
constrain(Cells, Side) :-
    random_member(Cell, Cells),
    random_member(Other, Cells),
    random_between(1, Side, Height),
    random_member(Goal, [Cell = Height, Cell #\= Height, Cell #>= Height, Cell = Other, Cell #< Other, dif(Cell, Other)]),
    ignore(Goal).

:- begin_tests(pruning).

test(bound_cells, forall(large(Shape))) :-
    grid(Shape, Rows),
    Rows = [[1,2,3|_], [4,5|_]|_],
    once(skysudoku(ss(Shape, []), Rows)),
    assertion(solves(ss(Shape, []), Rows)).
test(open_lists, forall(large(Shape))) :-
    Rows = [[_,2|_], _, [1|_]|_],
    once(skysudoku(ss(Shape, []), Rows)),
    assertion(solves(ss(Shape, []), Rows)).
test(clpfd_domains, [forall(large(Shape)), [A,B,C] == [1,3,2]]) :-
    A in inf..1,
    B in -5..1 \/ 3 \/ 100..sup,
    C #< 4,
    once(skysudoku(ss(Shape, []), [[A,B,C|_]|_])).
test(hall_set, [forall(member(Shape, [3, 5])), fail]) :-
    shape_side(Shape, Side),
    Most is Side-2,
    length(Cells, Most),
    [Cell|Cells] ins 1..Most,
    skysudoku(ss(Shape, []), [[_,Cell|Cells]|_]).
test(variable_twice_in_a_house, [forall((large(Shape), member(R/C, [1/9, 9/1, 2/2]))), fail]) :-
    grid(Shape, Rows),
    cell(Rows, 1, 1, Cell),
    cell(Rows, R, C, Cell),
    skysudoku(ss(Shape, []), Rows).
test(variable_in_two_houses, forall(large(Shape))) :-
    grid(Shape, Rows),
    maplist(cell(Rows), [1,2,5], [1,5,2], [Cell,Cell,Cell]),
    once(skysudoku(ss(Shape, []), Rows)),
    assertion(solves(ss(Shape, []), Rows)).
test(no_solution_has_this_form, fail) :-
    (   member(Rows, [ foo, [], [[]|_], [foo|_], [_,_], [[_,_]|_], [[0|_]|_], [[10|_]|_], [[a|_]|_], [[1.0|_]|_],
                       [[f(_)|_]|_], [[1|foo]|_], [_|foo], [R,R|_], [[1|R],[2|R]|_], [[R|R]|_], [R|R],
                       [_,_,_,_,_,_,_,_,_,_|_], [[R,_,_,_,_,_,_,_,_|R]|_], [[18446744073709551617|_]|_]
                     ])
    ;   Rows = [_|Rows]
    ;   Row = [_|Row],
        Rows = [Row|_]
    ),
    skysudoku(ss(3, []), Rows).
test(shared_empty_ends, End == []) :-
    skysudoku(ss(latin(2), []), [[1,_|End], [_,_|End]|End]).
test(same_as_filtering, forall(member(Shape, [2, box(2,3), box(2,5)]))) :-
    shape_side(Shape, Side),
    seeded(25, ( random_puzzle(Shape, Puzzle),
                 all_solutions(Puzzle, All),
                 grid(Shape, Rows),
                 append(Rows, Cells),
                 maplist(constrain(Cells), [Side, Side]),
                 findall(Rows, member(Rows, All), Expected),
                 findall(Rows, skysudoku(Puzzle, Rows), Found),
                 msort(Found, Expected)
               )).

:- end_tests(pruning).

:- begin_tests(other_constraints).

test(hold, [forall(member(Goal-Expected, [dif(A, 1)-216, freeze(A, A > 2)-144, (A #< B)-144, when(ground(A-B), A+B =:= 3)-48])),
            Count == Expected]) :-
    Goal,
    aggregate_all(count, skysudoku(ss(2, []), [[A,B|_]|_]), Count).
test(on_the_whole_grid, Count == 72) :-
    freeze(Rows, Rows = [[2|_]|_]),
    aggregate_all(count, skysudoku(ss(2, []), Rows), Count).
test(exception_passes, throws(woken)) :-
    freeze(Cell, throw(woken)),
    skysudoku(ss(2, []), [[Cell|_]|_]).
test(none_wakes_without_a_solution, fail) :-
    freeze(Row, throw(woken)),
    skysudoku(ss(2, [g(1,1,1), g(1,1,2)]), [Row|_]).

:- end_tests(other_constraints).
