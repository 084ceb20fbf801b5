:- module(mixed, []).
:- use_module(library(clpfd)).
:- use_module(library(time)).
:- use_module(library(skysudoku)).
:- use_module(library(skysudoku/clpfd)).
:- use_module(timer).

/** <module> Solving under the caller's own constraints, beside the clpfd model

Posting the caller's constraints is not timed. A run past the cap counts as the cap.
*/

cap(10).

main :-
    read_file_to_terms('tests/corpus/mixed.pl', Facts, [module(mixed)]),
    map_list_to_pairs(arg(1), Facts, Pairs),
    group_pairs_by_key(Pairs, Kinds),
    format("ms~t~20|~tskysudoku~12+~tclpfd~12+~tlead~12+~n"),
    forall(member(Kind-Cases, Kinds),
           ( mean(skysudoku, Cases, Ours),
             mean(skysudoku_clpfd, Cases, Theirs),
             format("~w~t~20|~t~2f~12+~t~0f~12+~t~0fx~12+~n", [Kind, Ours, Theirs, Theirs/Ours])
           )),
    forall(member(Text, ["dif(A,9), dif(A,1)", "A #< B", "A+B+C #= 7"]), first_solution(Text)).

mean(Solver, Cases, Milliseconds) :-
    findall(Seconds, ( member(Case, Cases), all_solutions(Solver, Case, Seconds) ), Times),
    sum_list(Times, Total),
    length(Cases, Count),
    Milliseconds is 1000*Total/Count.

all_solutions(Solver, mixed(_, Puzzle, Rows, Constraints, Solution), Seconds) :-
    once(Constraints),
    cap(Cap),
    catch(( call_with_time_limit(Cap, seconds(findall(Rows, call(Solver, Puzzle, Rows), Found), Seconds)),
            assertion(Found == [Solution])
          ),
          time_limit_exceeded,
          Seconds = Cap).

first_solution(Text) :-
    format(string(Whole), "[A,B,C|_]-(~w)", [Text]),
    term_string(Row-Constraints, Whole, [module(mixed)]),
    once(Constraints),
    seconds(skysudoku(ss(3, []), [Row|_]), Seconds),
    assertion(ground(Row)),
    format(atom(What), 'The first solution of ss(3,[]) with ~w', [Text]),
    show(What, 1000*Seconds, ms).
