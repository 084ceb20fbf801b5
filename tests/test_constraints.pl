:- module(test_constraints, []).
:- use_module(library(plunit)).
:- use_module(library(clpfd)).
:- use_module(library(time)).
:- use_module(library(skysudoku)).
:- use_module(library(skysudoku/clpfd)).
:- use_module(library(skysudoku/grade)).
:- use_module(support/process).
:- use_module(support/puzzles).

/** <module> The caller's constraints on Rows, against generate-and-test
*/

grid(Side, Rows, Cells) :-
    length(Rows, Side),
    maplist(same_length(Rows), Rows),
    append(Rows, Cells).

some(Least, Most, Pool, Some) :-
    random_between(Least, Most, Count),
    length(Some, Count),
    maplist(one_of(Pool), Some).

one_of(Pool, One) :-
    random_member(One, Pool).

distinct_ones(Least, Most, Pool, Some) :-
    random_between(Least, Most, Count),
    random_permutation(Pool, Shuffled),
    length(Some, Count),
    append(Some, _, Shuffled).

expression(Depth, Pool, Expression) :-
    (   ( Depth =:= 0 ; maybe(0.3) )
    ->  ( maybe(0.75) -> one_of(Pool, Expression) ; random_between(-2, 6, Expression) )
    ;   Less is Depth - 1,
        maplist(expression(Less, Pool), [A, B]),
        one_of([A+B, A+B, A-B, A*B, min(A,B), max(A,B), abs(A-B), -A, A//B, A div B, A mod B, A rem B, A^2, 2*A], Expression)
    ).

% Every function of clpfd, with operands that leave its domain.
function(Pool, Function) :-
    some(4, 4, Pool, [A, B, C, D]),
    maplist(one_of([A, A, B-C, C-D, D-2, 2, -1, 0, B xor 1]), [X, Y]),
    one_of([X+Y, X-Y, X*Y, -X, abs(X), min(X,Y), max(X,Y), X//Y, X div Y, X mod Y, X rem Y, X rdiv Y, X^Y, X^Y, X^Y,
            \X, X/\Y, X\/Y, X xor Y, X<<Y, X>>Y, msb(X), lsb(X), popcount(X)], Function).

comparison(Pool, Comparison) :-
    one_of([#=, #\=, #<, #=<, #>, #>=], Name),
    maplist(expression(2, Pool), [A, B]),
    Comparison =.. [Name, A, B].

goal(comparison, Pool, Goal) :-
    comparison(Pool, Goal).
goal(logic, Pool, Goal) :-
    maplist(comparison(Pool), [P, Q, R]),
    one_of(Pool, X),
    one_of([P #\/ Q, P #==> Q, P #<==> Q, P #\ Q, #\ P, P #/\ Q #\/ R, X in 1\/3 #\/ P], Goal).
goal(function, Pool, Goal) :-
    function(Pool, Function),
    one_of([#=, #\=, #<, #=<, #>, #>=], Name),
    one_of([0, 1, 1|Pool], Value),
    P =.. [Name, Function, Value],
    some(2, 2, Pool, [X, Y]),
    one_of([P, P, #\ P, X #= 1 #\/ P, P #\/ X #< Y, X #> 2 #==> P, P #<== X #< 3, P #<==> X #< Y, P #\ X #= 2, P #<==> _], Goal).
goal(existence, Pool, ( [X, Y, Z] ins 1..4, Goal )) :-
    some(2, 2, Pool, [A, B]),
    one_of([ ( all_different([X, Y, Z]), maplist(#>=(A), [X, Y, Z]) ), ( X + Y #= A, X*Y #= B, X #\= Y ),
             ( dif(X, Y), dif(Y, Z), dif(X, Z), X + Y + Z #= A + B ), ( X #\= Y, X*X + Y*Y #= A + B + _ )
           ], Goal).
goal(sum, Pool, scalar_product(Factors, Terms, Name, Total)) :-
    some(3, 10, Pool, Terms),
    same_length(Terms, Factors),
    maplist(one_of([1, 1, 1, 2, -1]), Factors),
    sum_list(Factors, Weight),
    one_of([#=, #\=, #<, #>=], Name),
    Mean is 3*Weight,
    one_of([Mean, Mean|Pool], Total).
goal(long, Pool, Goal) :-
    distinct_ones(8, 10, Pool, Line),
    Line = [A, B, C, D, E, F, G, H|_],
    random_between(1, 4, Count),
    one_of([ visible_count(Line, Count), A*B + C*D #> E*F + G*H, max(A+B+C, D+E) #= F+G+H, (A+B+C+D+E+F+G) mod 3 #= 0,
             A+B+C+D #< E+F+G+H #\/ A #= Count, A*B*C*D #< E*F*G*H, A^(B+C+D) * 10^12 #> E^F * 10^13
           ], Goal).
goal(definition, Pool, Aux #= Expression) :-
    last(Pool, Aux),
    expression(2, Pool, Expression).
goal(dif, Pool, Goal) :-
    some(4, 4, Pool, [A, B, C, D]),
    one_of([dif(A, B), dif(A, 2), dif(A-B, C-D), dif([A,B], [1,C]), dif(A, foo), dif(f(A), f(_))], Goal).
goal(global, Pool, Goal) :-
    distinct_ones(4, 4, Pool, [A, B, C, D]),
    findall([X, Y], ( between(0, 5, X), between(1, 4, Y), maybe(0.6) ), Pairs),
    one_of([ all_different([A,B,C]), all_distinct([A,B,C,D]), all_different([A,2,B]), tuples_in([[A,B], [C,C]], Pairs),
             tuples_in([[A,B]], Pairs) #<==> C #> 2, element(A, [B,3,C], D), lex_chain([[A,B], [C,D]]), chain([A,B,C], #=<),
             global_cardinality([A,B,C], [1-1, 2-_, 3-_, 4-_]), circuit([A,B,C]), serialized([A,B], [2,1]),
             global_cardinality([A,B,C], [1-1, 2-_, 3-_, 4-_], [consistency(value)]), zcompare(_, A, B),
             automaton([A,B,C], [source(a), sink(b)], [arc(a,1,b), arc(a,2,a), arc(a,3,a), arc(b,2,b), arc(b,4,a)])
           ], Goal).
goal(other, Pool, Goal) :-
    some(2, 2, Pool, [A, B]),
    one_of([freeze(A, A =\= 2), when(ground(A-B), A =< B), A = B, A in 2..4], Goal).

% Posts a few random goals, on the cells and two auxiliary variables.
constrained(Choices, Heights, Side, Rows, Goals) :-
    grid(Side, Rows, Cells),
    Cells ins Heights,
    [X, Y] ins -4..12,
    append(Cells, [X, Y], All),
    some(1, 4, Choices, Kinds),
    maplist(random_goal(Cells, All), Kinds, Goals).

random_goal(Cells, All, Kind, Copy) :-
    ( ( Kind == definition ; maybe(0.2) ) -> Pool = All ; Pool = Cells ),
    goal(Kind, Pool, Goal),
    copy_term(Goal, Copy, _),
    ignore(catch(Goal, error(_, _), fail)).

% Generate and test, in which the test also labels what it can.
passes(Rows, Grid) :-
    term_attvars(Rows, Variables),
    Rows = Grid,
    \+ \+ labeled(Variables).

labeled(Variables) :-
    (   member(Variable, Variables),
        fd_var(Variable),
        fd_size(Variable, Size),
        Size \== sup
    ->  indomain(Variable),
        labeled(Variables)
    ;   true
    ).

% Where clpfd raises an error on some grid, so may we, and nothing is compared. That must stay rare.
mostly_compared(Rounds, Share, Kinds, Puzzle, Side) :-
    all_solutions(Puzzle, All),
    Tally = compared(0),
    seeded(Rounds, agrees(Kinds, Puzzle, All, Side, Tally)),
    Tally = compared(Count),
    assertion(Count >= Share*Rounds).

agrees(Kinds, Puzzle, All, Side, Tally) :-
    ( Puzzle = ss(parks(_, _), _) -> Heights = 0..Side ; Heights = 1..Side ),
    constrained(Kinds, Heights, Side, Rows, Goals),
    (   catch(findall(Grid, ( member(Grid, All), passes(Rows, Grid) ), Expected), error(Formal, Context),
              ( is_of_arithmetic(Formal) -> fail ; throw(error(Formal, Context)) ))
    ->  has_solutions(Puzzle, Rows, Goals, Expected),
        arg(1, Tally, Before),
        After is Before + 1,
        nb_setarg(1, Tally, After)
    ;   true
    ).

is_of_arithmetic(evaluation_error(_)).
is_of_arithmetic(domain_error(_, Number)) :- number(Number).
is_of_arithmetic(type_error(_, Number)) :- number(Number).

has_solutions(Puzzle, Rows, Goals, Expected) :-
    findall(Rows, skysudoku(Puzzle, Rows), Found),
    length(Expected, Count),
    (   msort(Found, Expected),
        skysudoku_count(Puzzle, Count, [rows(Rows)]),
        skysudoku_estimate(Puzzle, Count, [rows(Rows)]),
        ( skysudoku_sample(Puzzle, Sample, [rows(Rows)]) -> memberchk(Sample, Expected) ; Count =:= 0 ),
        ( skysudoku_unique(Puzzle, Only, [rows(Rows)]) -> Expected = [Only] ; Count =\= 1 ),
        ( skysudoku_candidates(Puzzle, Candidates, [rows(Rows)]) -> candidates(Expected, Candidates) ; Count =:= 0 )
    ->  true
    ;   throw(disagrees(Puzzle, Goals))
    ).

candidates(Solutions, Candidates) :-
    maplist(append, Solutions, Flat),
    transpose(Flat, Columns),
    maplist(sort, Columns, Sets),
    append(Candidates, Sets).

% The empty 9x9 has too many grids to filter, so this ends only if Goal prunes.
prunes(Rows, Goal) :-
    Goal,
    call_with_time_limit(20, once(skysudoku(ss(3, []), Rows))),
    assertion(solves(ss(3, []), Rows)).

:- begin_tests(constraints).

test(same_as_generate_and_test,
     forall(member(Side-Puzzle, [4-ss(2, [v(2,n,1)]), 5-ss(latin(5), [v(3,n,2), v(2,w,4), v(4,e,1), v(3,s,3), g(2,3,3)]),
                                 4-ss(parks(4,2), [v(2,n,1), v(1,w,2)])
                               ]))) :-
    mostly_compared(150, 0.95, [comparison, comparison, logic, sum, long, definition, dif, global, global, existence, other], Puzzle, Side).
test(every_function, forall(member(Puzzle, [ss(2, [v(2,n,1)]), ss(parks(4,1), [v(2,n,1), v(1,w,2)])]))) :-
    mostly_compared(150, 0.85, [function, function, function, comparison, global], Puzzle, 4).
test(counts, [forall(member(Goal-Expected,
                            [ ( [X,Y,Z] ins 1..4, all_different([X,Y,Z]), maplist(#>=(A), [X,Y,Z]) )-144,
                              ( [X,Y,Z] ins 1..2, all_different([X,Y,Z]), X #=< A, A #> 1 )-0,
                              ( X #< Y, Y #< A )-288,
                              ( X in 1..4, X #=< A, freeze(X, X > 2) )-144,
                              (A #= 1 #\/ B^(C-D) #= 2)-72,
                              (D^((B xor 1)-C) #= 1)-96
                            ])),
              Counts == [Expected, Expected]]) :-
    Goal,
    aggregate_all(count, skysudoku(ss(2, []), [[A,B,C,D]|_]), Solved),
    skysudoku_count(ss(2, []), Counted, [rows([[A,B,C,D]|_])]),
    Counts = [Solved, Counted].
test(an_orthogonal_mate, Count-Cell == 6-[1,3,4]) :-
    maplist(grid(4), [Rows, Mate], [Cells, Others]),
    Cells ins 1..4,
    skysudoku_constraints(ss(latin(4), []), Mate),
    maplist([A, B, Pair]>>(Pair #= 4*A + B), Cells, Others, Pairs),
    all_different(Pairs),
    Rows = [[1,2,3,4]|_],
    skysudoku_count(ss(latin(4), []), Count, [rows(Rows)]),
    skysudoku_candidates(ss(latin(4), []), [_, [_, Cell|_]|_], [rows(Rows)]).
test(a_function_outside_its_domain_raises, throws(error(domain_error(not_less_than_one, 0), _))) :-
    msb(A - 1) #= 1,
    skysudoku_count(ss(2, []), _, [rows([[A|_]|_])]).
test(they_prune, forall(member(Goal, [ ( dif(A, 9), dif(A, 1) ), A #< B, A+B+C #= 7, A*B*C #= 6, abs(A-B) #= 8,
                                       sum([A,B,C,D,E,F], #=, 21), A #= 1 #\/ B #= 1, dif([A,B], [9,8]),
                                       visible_count([A,B,C,D,E,F], 6), ( A #< X, X #< Y, Y #< B ),
                                       circuit([A,B,C,D]), lex_chain([[A,B], [C,D], [E,F]]),
                                       global_cardinality([A,B,C], [1-1, 2-1, 3-1], [consistency(value)]),
                                       A * 10^30 #< B * 10^29 + 10^30, ( freeze(A, true), A #< B ),
                                       A #= 1 #\/ B^(C-D) #= 2
                                     ]))) :-
    prunes([[A,B,C,D,E,F|_]|_], Goal).
test(they_refute, [forall(member(Goal, [ A+B+C #= 5, ( A #< B, B #< C, C #< A ), ( [A,B,C] ins 1..3, A #< X, X #< B, B #< C ),
                                         sum([A,B,C,D,E,F], #=, 20), sum([A,B,C,D,E,F,G,H,I], #=, 44)
                                       ])),
                   fail]) :-
    prunes([[A,B,C,D,E,F,G,H,I]|_], Goal).
test(a_long_product_on_cells_without_domains) :-
    prunes([[A,B,C,D,E|_]|_], A*B*C*D*E #= 15120).
test(count_is_what_unification_accepts, Count == 24) :-
    tuples_in([[Q,Q,E], [Q,B,B]], [[0,1,1], [2,3,4], [0,0,2], [3,4,2], [4,2,3], [2,3,1], [0,2,1]]),
    skysudoku_count(ss(2, []), Count, [rows([[_,B|_], [E|_]|_])]).
test(dif_on_auxiliary_variables, Count == Expected) :-
    Rows = [[A,B|_]|_],
    [A, B, X, Y] ins 1..4,
    dif(X-A, Y-B),
    X #= 5 - Y,
    all_solutions(ss(2, []), All),
    aggregate_all(count, ( member(Grid, All), passes(Rows, Grid) ), Expected),
    aggregate_all(count, skysudoku(ss(2, []), Rows), Count).
test(on_a_large_grid) :-
    length(Cells, 6),
    chain(Cells, #<),
    sum(Cells, #=, 22),
    append(Cells, _, Row),
    once(skysudoku(ss(5, []), [Row|_])),
    assertion(Cells == [1,2,3,4,5,7]).
test(on_whole_rows, Count == 287) :-
    once(skysudoku(ss(2, []), First)),
    dif(Rows, First),
    aggregate_all(count, skysudoku(ss(2, []), Rows), Count).
test(a_row_is_no_integer, throws(error(type_error(integer, _), _))) :-
    Row #> 0,
    skysudoku(ss(2, []), [Row|_]).
test(frozen_goals_see_each_whole_solution_once, Seen == Expected) :-
    A #< B,
    Rows = [[A,B|_]|_],
    findall(Rows, skysudoku(ss(2, []), Rows), Expected),
    Log = log([]),
    freeze(A, ( arg(1, Log, Earlier), nb_setarg(1, Log, [Rows|Earlier]) )),
    forall(skysudoku(ss(2, []), Rows), true),
    arg(1, Log, Reversed),
    reverse(Reversed, Seen).
test(rows_stay_as_they_are, After =@= Before) :-
    Rows = [[A,B|_]|_],
    A #< B,
    dif(B, 3),
    freeze(A, A > 1),
    copy_term(Rows, Copy, Goals),
    Before = Copy-Goals,
    leaves_no_choice(skysudoku_count(ss(2, []), 48, [rows(Rows)])),
    leaves_no_choice(skysudoku_candidates(ss(2, []), [[[2,3], [4]|_]|_], [rows(Rows)])),
    copy_term(Rows, Again, Left),
    After = Again-Left.
test(rows_that_are_no_grid, Count == 0) :-
    skysudoku_count(ss(2, []), Count, [rows(foo)]).
test(endless_propagation_can_be_stopped, Name == time_limit_exceeded) :-
    [X, Y] ins 0..1 000 000 000 000,
    A #> 0 #==> X #< Y,
    A #> 0 #==> Y #< X,
    catch(call_with_time_limit(0.1, skysudoku(ss(2, []), [[A|_]|_])), Error, true),
    functor(Error, Name, _).
test(without_the_library, Output == "2") :-
    built_library(File),
    format(string(Goal), "use_foreign_library(~q), dif(A, 9), dif(A, 1),
                       maplist(dif(A), [3,4,5,6,7,8]), skysudoku(ss(3, []), [[A|_]|_]), write(A)", [File]),
    prolog_output([], Goal, _, Output).

:- end_tests(constraints).

% The first is native, and only Prolog can tell the others.
rising([[A,B,C|_]|_]) :- A #< B, B #< C.
rising([[A,B,C|_]|_]) :- A #< X, X #=< Y, Y #=< B, B #< C.
rising([[A,B,C|_]|_]) :- when(ground(A-B-C), ( A < B, B < C )).

:- begin_tests(the_option_rows).

% A sixth of the grids.
test(estimate, [forall(rising(Rows)), true(( Low < 135475200, 135475200 < High, High < 2*Low ))]) :-
    skysudoku_estimate(ss(latin(6), []), _, [rows(Rows), seed(1), max_nodes(30000), interval(Low, High)]).
test(sample, forall(limit(2, rising(Rows)))) :-
    forall(limit(20, skysudoku_sample(ss(latin(6), []), [[A,B,C|_]|_], [rows(Rows), seed(1)])), assertion(( A < B, B < C ))).
test(minimize, [forall(rising(Rows)), Smaller == ss(2, [g(4,1,1)])]) :-
    skysudoku_minimize(ss(2, [g(2,1,2), g(1,1,1), g(3,1,3)]), ss(2, [g(3,1,3)]), [rows(Rows)]),
    skysudoku_minimize(ss(2, [g(3,1,3)]), ss(2, [g(3,1,3), g(1,1,1)]), [rows(Rows), keep([g(1,1,1)])]),
    skysudoku_minimize(ss(2, [g(4,1,1), v(2,n,2)]), Smaller, [rows(Rows)]).
test(generate, forall(( rising(Rows), member(Options, [[views(minimal)], [symmetry(mirror)]]) ))) :-
    skysudoku_generate(box(2,3), Puzzle, [rows(Rows), seed(1)|Options]),
    skysudoku_unique(Puzzle, _, [rows(Rows)]).
test(a_generated_puzzle_rests_on_them, fail) :-
    skysudoku_generate(box(2,3), Puzzle, [rows([[1,2,3,4,5,6]|_]), views(none), seed(1)]),
    skysudoku_unique(Puzzle, _).
test(generate_without_a_grid, throws(error(domain_error(skysudoku_solvable_rows, _), _))) :-
    skysudoku_generate(2, _, [rows([[1,1|_]|_])]).
test(refused, [forall(member(Goal, [ skysudoku(ss(1, []), _), skysudoku_difficulty(ss(1, []), _), skysudoku_generate(1, _),
                                     skysudoku_booklet(current_output, []), skysudoku_compare(skysudoku, ss(1, []), _),
                                     skysudoku_counterexample(skysudoku, _, _), skysudoku_test_cases(_), skysudoku_grade([], [], _)
                                   ])),
               throws(error(domain_error(skysudoku_option, rows([[1]])), _))]) :-
    call(Goal, [rows([[1]]), difficulty(easy)]).

:- end_tests(the_option_rows).

:- begin_tests(variable_edge_clues).

test(same_as_each_number, Found == Expected) :-
    findall(N-Rows, ( between(1, 4, N), skysudoku(ss(2, [v(N,n,1), v(N,e,2), v(2,s,3)]), Rows) ), Pairs),
    msort(Pairs, Expected),
    findall(N-Rows, ( skysudoku_constraints(ss(2, [v(N,n,1), v(N,e,2), v(2,s,3)]), Rows), append(Rows, Cells), label(Cells) ),
            Labeled),
    msort(Labeled, Found).
test(one_cell, N == 1) :-
    skysudoku_constraints(ss(1, [v(N,w,1)]), _).
test(the_engine_takes_them_from_rows, Sums == [5]) :-
    skysudoku_constraints(ss(2, [v(N,w,1), v(M,e,1)]), Rows),
    N + M #> 4,
    setof(Sum, Rows^N^M^( skysudoku(ss(2, []), Rows), Sum is N + M ), Sums).

:- end_tests(variable_edge_clues).
