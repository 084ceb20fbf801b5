:- module(test_sicstus, []).
:- use_module(library(plunit)).
:- use_module(library(skysudoku/grade)).
:- use_module(support/grading).

/** <module> The grader on programs that were written for SICStus
*/

% Each is directives, and a goal that must have exactly one solution, in which X is 1.
idiom(":- use_module(library(lists), [transpose/2, nth1/3, maplist/3, is_list/1, sumlist/2]).",
      "transpose([[1,2],[3,4]], T), maplist(sumlist, T, [4,6]), nth1(X, T, [1,3])").
idiom(":- use_module(library(clpfd), [domain/3, labeling/2, (#<)/2]).", "domain([X], 1, 2), X #< 2, labeling([], [X])").
idiom(":- use_module(library(between)).", "numlist(3, [1,2,3]), numlist(1, 2, 5, _, [1,3,5]), between(1, 1, X)").
idiom(":- use_module(library(between), [between/3, numlist/2]). :- use_module(library(samsort)).",
      "numlist(2, L), samsort([2,1], L), between(1, 1, X)").
idiom(":- mode one(-), two(?). one(1).", "one(X)").
idiom(":- block one(-). one(1).", "one(X), X = 1").
idiom(":- use_module(library(lists)).",
      "sublist([a,b,c], [b], 1, 1, X), prefix_length(L, [a], 1), append_length([a], [b], L, 1), scanlist(plus, [1,2], 0, 3)").
idiom(":- use_module(library(lists)).",
      "prefix([1,2], [X]), sublist([a,b], [b], 1), cumlist(plus, [1,2], 0, [1,3]), rev([a,b], [b,a]), rotate_list([a,b,c], [b,c,a]),
       map_product(plus, [0,10], [1,2], [1,2,11,12]), select_max(2, [1,2], [1]), ordered([1,1,2]), \\+ ordered(<, [1,1])").
idiom(":- use_module(library(lists)).", "lists:transpose([[X]], [[1]]), nonmember(a, [b]), if(fail, fail, true), statistics(total_runtime, [_,_])").
idiom(":- module(m, [skysudoku/2]). :- use_module(library(clpfd)).", "maplist(maximum, [X], [[0,1]])").
idiom("", "( foreach(A, [1,2,3]), fromto(0, In, Out, 6), count(_, 1, N) do Out is In + A ), X is N - 2").
idiom("", "N = 2, ( for(I, 1, N), foreach(Row, Rows), param(N) do ( for(J, I, N), foreach(I-J, Row), param([I]) do true ) ),
           Rows = [[X-1, 1-2], [2-2]], ( for(_, 3, 1) do fail )").
idiom(":- use_module(library(clpfd)). :- domain([_], 1, 2).", "X is integer(5/3), domain([X], 1, 1)").
idiom(":- use_module(library(clpfd)). :- use_module(library(lists)).", "prefix([1,2], [X]), X #= 1 #<=> 1").
idiom("", "( foreach(A, [1]), param(X) % each\n do X = A )").
idiom(":- use_module(library(lists)).", "( for(_, 1, 2) do true ), prefix([1,2], [X])").
idiom("", "A = outer, ( foreacharg(A, f(1,2), I), foreach(I, [X, 2]) do A =:= I )").
idiom(":- use_module(library(clpfd)).", "X in \\{0}, X in{1,2}, X in\\{2}, \\+ X in \\{-1,1}, atom_length('-{', 2)").
idiom(":- module(m, [skysudoku/2]). odd(X) --> % it's\n \\+{X = 2}, \\+{X = 4}, [X].", "phrase(odd(1), [X]), prefix([1,2], [X])").
idiom(":- use_module(library(clpfd)). :- use_module(library(lists)).", "length(R, 1), length(C, 2), transpose(R, C), C = [[X],_], R = [[1,2]]").
idiom(":- use_module(library(clpfd)). :- X in (1..3) /\\ (3..5), Y #= X/2, assertz(half(Y)).", "half(X)").
idiom(":- use_module(library(fdbg)). :- use_module([library(avl), library(between)]).", "numlist(X, _, [1,2])").
idiom(":- use_module(library(avl), [list_to_avl/2, avl_fetch/3]). avl_size(own, 1).", "list_to_avl([a-1], T), avl_fetch(a, T, X), avl_size(own, X)").
idiom(":- use_module(library(avl)). half(2, 1).", "list_to_avl([a-2], T), avl_map(half, T, U), avl_map(half(2), U), avl_fetch(a, U, X)").
idiom(":- use_module(library(ordsets), [ord_member/2, ord_union/3]). :- use_module(library(lists), [group/3]).",
      "ord_union([1], [2], [X,Y]), ord_member(Y, [2])").
idiom(":- use_module(library(clpfd)). debug_it(X) :- fd_global(X, _, []). plus_one(X, Y) +: X in dom(Y) + 1, Y in min(X) /> 1..sup.", "X #= 1").
idiom(":- use_module(library(clpfd)).",
      "domain([A,B,C], 1, 2), A #\\= B, B #\\= C, A #\\= C, \\+ labeling([], [A,B,C]), fd_statistics(backtracks, 2),
       fd_statistics(backtracks, 0), fd_statistics(constraints, 3), findall(K, ( fd_statistics(K, N), N > 0 ), [resumptions, entailments, prunings]),
       X #= 1, fd_statistics, fd_statistics(propagations, 0)").

% Each is a template, a goal, and all its answers in order.
answers("P", "subseq0([a,b,c], P)", "[[a,b,c],[b,c],[c],[],[b],[a,c],[a],[a,b]]").
answers("P", "subseq1([a,b], P)", "[[b],[],[a]]").
answers("P-Q", "subseq([a,b], P, Q)", "[[]-[a,b],[b]-[a],[a]-[b],[a,b]-[]]").
answers("L", "subseq(L, [a], [b])", "[[b,a],[a,b]]").
answers("P", "segment([a,b], P)", "[[a],[a,b],[b],[]]").
answers("L", "remove_dups([b,a,b], L)", "[[a,b]]").
answers("Y", "correspond(a, [b,a,a], [1,2,3], Y)", "[2]").
answers("L", "rotate_list(L, [a,b,c]) ; rotate_list(-1, [a,b,c], L) ; rotate_list([], L)", "[[c,a,b],[c,a,b]]").
answers("L", "transpose(L, [[1,2],[3,4],[5,6]]) ; transpose([], L) ; transpose([[1],[2,3]], L)", "[[[1,3,5],[2,4,6]]]").
answers("N", "proper_prefix(L, [a]), L = [_,_], length(L, N) ; proper_prefix_length([a|_], _, 1), N = 1", "[2,1]").
answers("B-A", "sublist([a,b,a], [a], B, _, A)", "[0-2,2-0]").
answers("R", "select_max(2, [V,2], [W]), V == W, R = 0 ; select_min(>=, _, [1,3,2], R) ; select_max(=<, _, [2,1,2.0], R)",
        "[0,[1,2],[1,2.0]]").
answers("R", "select_min(<, 1, [1,2,1], R)", "[[1,2]]").
answers("L", "cumlist(plus, L, 0, [1,3]) ; cumlist([A,B,S,T]>>(T is S+A*B), [1,2], [3,4], 0, L)", "[[1,2],[3,11]]").
answers("L-U-N", "numlist(L, 2, U, N, [1,_,_,_]) ; numlist(L, -1, 1, 3, _) , U-N = 1-3 ; numlist(1, 2, 6, _, _) ; numlist(0, _)",
        "[1-7-4,3-1-3]").
answers("L", "repeat(2), numlist(L, [1,2])", "[2,2]").
answers("V", "V is integer(2.7) ; V is 4/2 ; V is 2**0 ; V is round(-2.5) ; V is 2^3 + 7//2", "[2,2.0,1.0,-2,11]").
answers("y", "integer(2.7) =:= 2, integer(2.7) < 3, 2 >= integer(5/2), \\+ integer(-0.6) =\\= 0", "[y]").
answers("L", "for(I, 1, integer(5/2) + integer(0.6)), foreach(I, L) do true", "[[1,2]]").
answers("R", "list_to_avl([b-1,a-3,b-2,c-3], T), is_avl(T), ( avl_to_list(T, R) ; avl_domain(T, R) ; avl_range(T, R) ; avl_size(T, R) ;
             avl_next(a, T, R) ; avl_prev(c, T, _, R) ; avl_next(c, T, R) ; avl_min(T, R) ; avl_max(T, _, R) ; avl_member(R, T, 3) )",
        "[[a-3,b-2,c-3],[a,b,c],[2,3],3,b,2,a,3,a,c]").
answers("L", "ord_list_to_avl([a-1,b-2], T), ( avl_store(a, T, 5, U) ; avl_incr(b, T, 2, U) ; avl_incr(c, T, 2, U) ; avl_change(a, T, 1, U, 0) ;
             avl_delete(a, T, 1, U) ; avl_del_min(T, a, _, U) ; avl_del_max(T, b, _, U) ; avl_map(succ, T, U) ;
             empty_avl(E), avl_del_min(E, _, _, U) ), avl_to_list(U, L)",
        "[[a-5,b-2],[a-1,b-4],[a-1,b-2,c-2],[a-0,b-2],[b-2],[b-2],[a-1],[a-2,b-3]]").
answers("D", "X in (1..5) /\\ \\{2} /\\ \\{4}, fd_dom(X, D) ; fd_dom(3, D) ; D in (1..2) /\\ (4..5)", "[{1}\\/{3}\\/{5},{3}]").
answers("X-B", "R = (1..2) /\\ (2..3), domain([X], {1,2}), X in R #<=> B, indomain(X)", "[1-0,2-1]").
answers("X-B", "X in 0..2, if_then_else(X, 5, 6) #>= 5 #<=> B, indomain(X)", "[0-1,1-1,2-0]").
answers("X", "X in 0..2, if_then_else(X, 5, 6) #>= 5, indomain(X)", "[0,1]").
answers("X", "X in 0..3, F = (X/2 #= 1 #=> X #= 3), #\\ F, indomain(X) ; smt(X #= 7 #/\\ 1)", "[2,7]").
answers("X-B", "X in 1..2, ( element(X, [4,5], 5) #<=> B ; scalar_product([2,1], [X,1], #<, 4) #<=> B ;
                 table([[X,3]], [[1,2],[2,1..3]]) #<=> B ; table([[X]], [[1]]) #<=> B ), indomain(X)",
        "[1-0,2-1,1-1,2-0,1-0,2-1,1-1,2-0]").
answers("X-Y", "table([[X,Y]], [[1..2,{5,7}],[2,5..6]], [order(id3)]), labeling([], [X,Y])", "[1-5,1-7,2-5,2-6,2-7]").
answers("X", "relation(X, [1-(inf..0),2-{1},3- \\{1}], Y), Y = 4, indomain(X)", "[3]").
answers("X-Y", "domain([X,Y], 1, 3), all_different([X,Y], [X+Y #= 4, on(dom), circuit(false)]), labeling([], [X,Y])", "[1-3,3-1]").
answers("L", "length(L, 3), all_distinct(L, [consistency(bounds), circuit(true)]), labeling([], L)", "[[2,3,1],[3,1,2]]").
answers("L-C", "L = [_,_], assignment(L, _, [cost(C, [[1,2],[30,40]])]), labeling([], L)", "[[1,2]-41,[2,1]-32]").
answers("M", "length(L, 3), ( assignment(L, M, [circuit(true)]) ; circuit(L, M) ), L = [2|_]", "[[3,1,2],[3,1,2]]").
answers("X-Y", "domain([X,Y], 0, 2), scalar_product([1,1], [X,Y], #=, 2, [among(1, 1, {2}), consistency(domain)]), labeling([], [X,Y])",
        "[0-2,2-0]").
answers("C", "global_cardinality([1,2], [1-1,2-1], [consistency(bounds), cost(C, [[1,2],[30,40]])])", "[41]").
answers("S", "S in 0..2, cumulative([task(0,1,_,1,a), task(S,1,_,1,b)], [global(true), limit(1)]), indomain(S)", "[1,2]").
answers("S", "length(L, 3), domain(L, 1, 3), sorting(L, _, S), L = [2,1,2]", "[[1,2,2]]").
answers("N", "automaton([2,1,3], H, [0,0,0], [source(s),sink(s)], [arc(s,0,s,[max(M,H), C+(H #> M)])], [M,C], [0,0], [_,N], [])",
        "[2]").
answers("L", "L = [A,B], domain(L, 1, 2), labeling([variable(last_first), time_out(1000, F)], [A,B]), F == success",
        "[[1,1],[2,1],[1,2],[2,2]]").
answers("L", "X in {1,2,3,8}, findall(X, labeling([random], [X]), All), msort(All, L)", "[[1,2,3,8]]").
answers("X", Goal, Values) :-
    member(Options-Values, [ "out"-[8,3,2,1], "down, out"-[1,2,3,8], "enum, out"-[8,3,2,1], "interval, in"-[1,2,3,8],
                             "interval, down"-[8,3,2,1], "median"-[2,3,1,8], "middle"-[3,2,1,8], "median, out"-[8,1,3,2]
                           ]),
    format(string(Goal), "X in {1,2,3,8}, labeling([~w], [X])", [Options]).
answers("X", Goal, [1]) :-
    constraint(Goal).

constraint("domain([X,Y], 1, 2), all_different([X,Y], [on(dom)]), all_distinct([X,Y], [consistency(domain)]), Y #> 1").
constraint("domain([X,Y], 1, 3), maximum(2, [X,Y]), minimum(1, [Y,X]), maximum_arg([X,Y], 2), minimum_arg([X,X], 1), labeling([], [X,Y])").
constraint("X in 1..3, count(1, [X,1,2], #=, 2), nvalue(2, [X,1,2]), indomain(X)").
constraint("X in 1..3, nvalue(1, [X,1]), indomain(X)").
constraint("B in 0..1, if_then_else(B, 1, 5, X), X #< 3, if_then_else(0, 7, X, 1)").
constraint("Y in 1..4, fd_min(Y, X), fd_max(Y, 4)").
constraint("X in 0..3, X #= 7/4, -7/2 #= -3, (X + 6)/4 #= 1 #<=> 1").
constraint("X in 1..3, (X #> 0) + (X #> 1) + (X #> 2) #= 1, if_then_else(X, 4, 5) #= 4, indomain(X)").
constraint("X in 1..3, A = (X #> 0), B = (X #> 1), C = 9/2, Sum = A + B + C, Sum #= 5, indomain(X)").
constraint("X in {1,3,5}, X #> 1 #=> 0, (X #= 1 #<=> B) #/\\ B").
constraint("assignment([2,3,X], [3,1,2]), sorting([3,X], [2,1], [1,3]), table([[X]], [[1],[2]])").
constraint("bool_and([X,1], 1), bool_or([0,X], 1), bool_xor([X,X], 0), bool_channel([1,0], X, #=, 1),
            scalar_product_reif([2], [X], #=, 2, 1)").
constraint(Goal) :-
    member(Options, [ "first_fail", "most_constrained", "median", "dom_w_deg, down", "anti_first_fail, middle",
                      "max_regret, bisect", "occurrence, enum, all", "largest, bisect, down", "variable(last_first)",
                      "ff, value(each)", "ffc, random, out", "smallest, interval, out"
                    ]),
    format(string(Goal), "domain([A,B,C], -1, 3), A #< B, B #\\= 1, findall(A-B-C, labeling([~w], [A,B,C]), All),
                          sort(All, Set), length(All, 40), length(Set, 40), X = 1", [Options]).

% What a program for SWI-Prolog may do with the same names.
native("", "prefix([1], [X,2]), sumlist([X], 1)").
native(":- use_module(library(clpfd)). :- use_module(library(lists)).", "prefix([1], [X,2]), Key = block-1, Key = _-_, X #= 2//2").
native(":- use_module(library(clpfd)). p(X) :- maplist(maximum, [X], [a]). maximum(1, a). count(1, 2, 3, 4). do(mode).",
       "p(X), count(X, _, _, _), do(_)").
native("do(Option, Option). do(param(ff), 2). u :- \\+ do. do :- fail.\n% :- mode u.\n", "do(X, 1), do(param(ff), 2), u, _-_ = mode-ff").
native("% The cells (of a row) do not clash.\n", "prefix([1], [X,2]), 2 is integer(5/3)").
native("in(X, {X, _}).", "in(X, {1, 2}), 2 is integer(5/3)").
native("between(X, Low, High) :- X >= Low, X =< High. format(_, _, _) :- fail. forall(_, _). memberchk(_, _).", "X = 1, between(X, 0, 2)").
native(":- use_module(library(clpfd)). prefix(a, 1).", "domain([X], 1, 1), prefix(a, X)").

native(":- use_module(library(arithmetic)). :- arithmetic_function(twice/1). twice(A, B) :- B is 2*A.", "X is twice(2)/4").
native(":- initialization(go). go.", "_-_ = block-1, _-_ = mode-do, X is 2/2, 4 is 2**2, 3 =:= integer(2.7), numlist(1, 1, [X])").
native(":- use_module(library(clpfd)). :- use_module(library(fdbg)).", "transpose([], []), Y in 1\\/3, fd_dom(Y, 1\\/3), X #= 1").
native("% X in \\{0}\n", "get_dict(a, point{a:1}, X), atom_length('-{', 2), prefix([X], [1,2])").
native(":- use_module(library(clpfd)). transpose(a, 1). solve(1, b). fd_dom(c, 1).", "domain([X], 1, 1), transpose(a, X), solve(X, b), fd_dom(c, X)").

% Each is a goal, and the formal part of its error.
refusal("nowhere(_)", existence_error(procedure, nowhere/1)).
refusal("labeling([first_fail, best_first], [1])", domain_error(labeling_option, best_first)).
refusal("labeling([first_fail], [_])", instantiation_error).
refusal("all_different([1], [consistency(strong)])", domain_error(all_different_option, consistency(strong))).
refusal("assignment([1], [1], [circuit(_)])", domain_error(assignment_option, circuit(_))).
refusal("scalar_product([1], [1], #=, 1, [fast])", domain_error(scalar_product_option, fast)).
refusal("table([[1]], [[1]], [_])", instantiation_error).
refusal("global_cardinality([1], [1-1], [fast])", domain_error(global_cardinality_option, fast)).
refusal("fd_statistics(time, _)", domain_error(fd_statistics_key, time)).
refusal(Goal, existence_error(sicstus_feature, Feature)) :-
    member(Goal-Feature,
           [ "fd_global(a, b, [])"-fd_global/3, "group(==, [], _)"-group/3, "same(_, _)"-indexicals,
             "labeling([minimize(1)], [1])"-option(minimize/1), "all_distinct([1], [subcircuit(true)])"-option(subcircuit/1),
             "all_equal([1]) #<=> _"-reified(all_equal/1), "fd_statistics(restarts, _)"-fd_statistics(restarts),
             "automaton([1], H, [0], [source(s),sink(s)], [arc(s,0,s,(H #> C -> [H]))], [C], [0], _)"-conditional_counters
           ]).

% Loading library(clpfd) takes longer than any of the goals, so one program has them all: the
% case with N clues runs the Nth.
numbered_verdicts(Goals, Verdicts) :-
    findall(Clause, ( nth1(Number, Goals, Goal), format(string(Clause), "goal(~d) :- ~w.~n", [Number, Goal]) ), Clauses),
    atomic_list_concat([ ":- use_module(library(clpfd)). :- use_module(library(lists)). :- use_module(library(avl)).
                          skysudoku(ss(_, Clues), [[1]]) :- length(Clues, Number), goal(Number).
                          last_first(Vs, V, Rest) :- append(Rest, [V], Vs).
                          each(V, _, B0, B) :- indomain(V), first_bound(B0, B).
                          same(X, Y) +: X in dom(Y), Y in dom(X).
                          same(X, Y) -: X in \\{Y}.\n"
                       | Clauses
                       ], Text),
    findall(ss(1, Clues), ( nth1(Number, Goals, _), length(Clues, Number), maplist(=(g(1, 1, 1)), Clues) ), Cases),
    verdicts([Text], Cases, [load_errors(fail)], Verdicts).

program(Directives, Goal, Text) :-
    format(string(Text), "~w~nskysudoku(_, [[X]]) :- ~w.", [Directives, Goal]).

whole_program("
    :- use_module(library(clpfd)).
    :- use_module(library(lists), [append/2, transpose/2, nth1/3, reverse/2, sublist/5, cumlist/4]).
    :- mode skysudoku(+, ?).
    skysudoku(ss(K, Clues), Rows) :-
        M is K*K, length(Rows, M),
        ( foreach(Row, Rows), param(M) do length(Row, M), domain(Row, 1, M), all_distinct(Row, [on(dom)]) ),
        transpose(Rows, Columns),
        ( foreach(Column, Columns) do all_different(Column, []) ),
        ( for(B, 0, M-1), param(K, Rows) do
            Top is B // K * K, Left is B mod K * K, sublist(Rows, Band, Top, K, _),
            ( foreach(Row, Band), foreach(Part, Parts), param(K, Left) do sublist(Row, Part, Left, K, _) ),
            append(Parts, Box), all_distinct(Box)
        ),
        ( foreach(Clue, Clues), param(Rows, Columns) do clue(Clue, Rows, Columns) ),
        append(Rows, Cells), labeling([first_fail, median], Cells).
    clue(g(N, R, C), Rows, _) :- nth1(R, Rows, Row), nth1(C, Row, N).
    clue(v(V, Dir, I), Rows, Columns) :-
        ( member(Dir, [w, e]) -> nth1(I, Rows, Cells) ; nth1(I, Columns, Cells) ),
        ( member(Dir, [n, w]) -> Line = Cells ; reverse(Cells, Line) ),
        cumlist(taller, Line, 0, Tallest), nvalue(V, Tallest).
    taller(X, M0, M) :- maximum(M, [X, M0]).").

:- begin_tests(sicstus).

test(idioms, Wrong == []) :-
    findall(Text, ( ( idiom(Directives, Goal) ; native(Directives, Goal) ), program(Directives, Goal, Text) ), Texts),
    verdicts(Texts, [ss(1, [])], [load_errors(fail)], Verdicts),
    pairs_keys_values(Pairs, Verdicts, Texts),
    exclude(subsumes_term(correct-_), Pairs, Wrong).
test(whole_program, Verdicts == [correct, correct, correct, correct, correct]) :-
    whole_program(Text),
    skysudoku_test_cases(Cases, [seed(1)]),
    once(append([A, B, C, D, E], _, Cases)),
    verdicts([Text], [A, B, C, D, E], [], Verdicts).
test(answers, Wrong == []) :-
    findall(Goal, ( answers(Template, Text, Answers),
                    format(string(Goal), "findall(~w, ( ~w ), Found), ( Found == ~w -> true ; throw(Found) )", [Template, Text, Answers])
                  ),
            Goals),
    numbered_verdicts(Goals, Verdicts),
    pairs_keys_values(Pairs, Verdicts, Goals),
    exclude(subsumes_term(correct-_), Pairs, Wrong).
test(refusals, Wrong == []) :-
    findall(Goal-raised(error(Formal, _)), refusal(Goal, Formal), Refusals),
    pairs_keys_values(Refusals, Goals, Expected),
    numbered_verdicts(Goals, Verdicts),
    pairs_keys_values(Pairs, Expected, Verdicts),
    exclude([General-Verdict]>>subsumes_term(General, Verdict), Pairs, Wrong).
test(words_for_what_is_missing, true(sub_string(Text, _, _, _, "not provided"))) :-
    program("", "fd_flag(debug, X, on)", Program),
    verdicts([Program], [ss(1, [])], [], [Verdict]),
    message_to_string(skysudoku(Verdict), Text).
test(syntax_errors_stay, true(subsumes_term([load_error(error(syntax_error(_), _)), load_error(error(syntax_error(_), _))], Verdicts))) :-
    findall(Text, ( member(Clause, ["p(X) -: q(X).", "p(X) :- q(\\{X} X)."]), program(Clause, "X = 1", Text) ), Texts),
    verdicts(Texts, [ss(1, [])], [load_errors(fail)], Verdicts).

:- end_tests(sicstus).
