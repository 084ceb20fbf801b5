:- module(skysudoku_sicstus_constraints,
          [ domain/2, domain/3, fd_dom/2, fdset_to_range/2, (table)/2, relation/3,
            smt/1, first_bound/2, later_bound/2, assignment/2, circuit/2, sorting/3,
            count/4, nvalue/2, maximum/2, minimum/2, maximum_arg/2, minimum_arg/2, if_then_else/4,
            scalar_product_reif/5, bool_and/2, bool_or/2, bool_xor/2, bool_channel/4
          ]).
:- reexport(library(clpfd), [(#<==>)/2 as (#<=>), (#==>)/2 as (#=>), (#<==)/2 as (#<=), fd_inf/2 as fd_min, fd_sup/2 as fd_max]).
:- use_module(library(clpfd), except([fd_dom/2, fdset_to_range/2])).
:- use_module(library(terms), [mapsubterms/3]).
:- use_module(library(when), [when/2]).
:- use_module(expressions, [joined/4]).

/** <module> The constraints that library(clpfd) has only in SICStus, and its predicates on ranges

Each has the meaning that the SICStus manual gives it, but may prune less.
*/

%!  domain(+Variables:list, +Range) is semidet.
%!  domain(+Variables:list, +Min, +Max) is semidet.

domain(Variables, Range) :- Variables ins Range.
domain(Variables, Min, Max) :- Variables ins Min..Max.

%!  fd_dom(+Variable, -Range) is det.
%!  fdset_to_range(+Set, -Range) is det.
%
%   A single value is written as a set, such as `{3}`.

fd_dom(Variable, Range) :-
    fd_set(Variable, Set),
    fdset_to_range(Set, Range).

fdset_to_range(Set, Range) :-
    clpfd:fdset_to_range(Set, Own),
    mapsubterms(braced, Own, Range).

%!  braced(+Own, -Range) is semidet.

braced(Min..Max, Min..Max).
braced(Value, {Value}) :- integer(Value).

%!  table(+Tuples, +Rows) is semidet.
%
%   Rows may hold ranges, and one such row may stand for millions of tuples, so it is not expanded. Instead each tuple gets a
%   variable for the number of its row, which prunes just as much. That variable needs no labeling: once the tuple is known, any
%   row that is left in its domain matches.

table(Tuples, Rows) :-
    (   maplist(maplist(integer), Rows)
    ->  tuples_in(Tuples, Rows)
    ;   transpose(Rows, Columns),
        maplist(in_columns(Columns), Tuples)
    ).

%!  in_columns(+Columns, +Tuple) is semidet.

in_columns(Columns, Tuple) :-
    Columns = [Column|_],
    length(Column, Height),
    Row in 1..Height,
    maplist(in_column(Row), Columns, Tuple).

%!  in_column(?Row, +Ranges, ?Variable) is semidet.

in_column(Row, Ranges, Variable) :-
    joined(\/, 1..0, Ranges, Union),
    Variable in Union,
    clpfd:fd_dom(Variable, Domain),
    (   fd_size(Variable, sup)
    ->  findall(Number-Range, nth1(Number, Ranges, Range), Numbered),
        maplist(in_range_of(Row, Variable), Numbered)
    ;   findall([Number, Value], ( nth1(Number, Ranges, Range), Value in Range, Value in Domain, indomain(Value) ), Pairs),
        tuples_in([[Row, Variable]], Pairs)
    ).

%!  in_range_of(?Row, ?Variable, +Numbered) is semidet.

in_range_of(Row, Variable, Number-Range) :-
    Row #= Number #==> Variable in Range.

%!  relation(?X, +Map, ?Y) is semidet.

relation(X, Map, Y) :-
    findall([Key, Range], member(Key-Range, Map), Rows),
    table([[X, Y]], Rows).

%!  smt(+Formula) is semidet.

smt(Formula) :- Formula #<==> 1.

%!  first_bound(?State0, ?State) is det.
%!  later_bound(?State0, ?State) is det.
%
%   In SICStus, the goal of the labeling option value/1 calls these two. Here they do nothing, as they matter only in optimization.

first_bound(State, State).
later_bound(State, State).

%!  assignment(+Xs, +Ys) is semidet.
%!  circuit(+Xs, +Ys) is semidet.
%
%   Xs and Ys are inverse permutations.

assignment(Xs, Ys) :-
    same_length(Xs, Ys),
    findall(Index, nth1(Index, Xs, _), Indices),
    maplist(item(Ys), Xs, Indices),
    maplist(item(Xs), Ys, Indices),
    maplist(all_distinct, [Xs, Ys]).

circuit(Xs, Ys) :-
    assignment(Xs, Ys),
    circuit(Xs).

%!  item(+List, ?Place, ?Item) is semidet.

item(List, Place, Item) :-
    element(Place, List, Item).

%!  sorting(+Xs, +Places, +Sorted) is semidet.
%
%   Sorted is also computed once Xs is ground, because a program need not label Places, and Sorted might then stay unbound.

sorting(Xs, Places, Sorted) :-
    same_length(Xs, Sorted),
    maplist(item(Sorted), Places, Xs),
    all_distinct(Places),
    chain(Sorted, #=<),
    when(ground(Xs), msort(Xs, Sorted)).

%!  count(+Value, +Variables, +Relation, ?Count) is semidet.

count(Value, Variables, Relation, Count) :-
    maplist(equals(Value), Variables, Truths),
    sum(Truths, Relation, Count).

%!  equals(?X, ?Y, ?Truth) is semidet.

equals(X, Y, Truth) :-
    X #= Y #<==> Truth.

%!  nvalue(?Count, +Variables) is semidet.

nvalue(Count, Variables) :-
    foldl(is_new, Variables, Truths, [], _),
    sum(Truths, #=, Count),
    (   length(Variables, Length),
        Count == Length
    ->  all_different(Variables)
    ;   true
    ).

%!  is_new(?Variable, ?Truth, +Earlier, -Seen) is semidet.

is_new(Variable, Truth, Earlier, [Variable|Earlier]) :-
    count(Variable, Earlier, #=, Count),
    equals(Count, 0, Truth).

%!  maximum(?Value, +Variables) is semidet.
%!  minimum(?Value, +Variables) is semidet.

maximum(Value, [First|Others]) :- joined(max, First, Others, Greatest), Value #= Greatest.
minimum(Value, [First|Others]) :- joined(min, First, Others, Least), Value #= Least.

%!  maximum_arg(+Variables, ?Index) is semidet.
%!  minimum_arg(+Variables, ?Index) is semidet.

maximum_arg(Variables, Index) :- maximum(Value, Variables), first_place(Variables, Value, Index).
minimum_arg(Variables, Index) :- minimum(Value, Variables), first_place(Variables, Value, Index).

%!  first_place(+Variables, ?Value, ?Index) is semidet.

first_place(Variables, Value, Index) :-
    element(Index, Variables, Value),
    foldl(not_before(Value, Index), Variables, 1, _).

%!  not_before(?Value, ?Index, ?Variable, +Place, -Next) is semidet.

not_before(Value, Index, Variable, Place, Next) :-
    Variable #= Value #==> Index #=< Place,
    Next is Place + 1.

%!  if_then_else(?If, ?Then, ?Else, ?Value) is semidet.

if_then_else(If, Then, Else, Value) :-
    If in 0..1,
    Place #= If + 1,
    element(Place, [Else, Then], Value),
    If #==> Value #= Then,
    If #\/ Value #= Else.

%!  scalar_product_reif(+Factors, +Variables, +Relation, ?Value, ?Truth) is semidet.

scalar_product_reif(Factors, Variables, Relation, Value, Truth) :-
    scalar_product(Factors, Variables, Relation, Value) #<==> Truth.

%!  bool_and(+Literals, +Literal) is semidet.
%!  bool_or(+Literals, +Literal) is semidet.
%!  bool_xor(+Literals, +Literal) is semidet.

bool_and(Literals, Literal) :- joined(#/\, 1, Literals, Formula), Formula #<==> Literal.
bool_or(Literals, Literal) :- joined(#\/, 0, Literals, Formula), Formula #<==> Literal.
bool_xor(Literals, Literal) :- joined(#\, 0, Literals, Formula), Formula #<==> Literal.

%!  bool_channel(+Truths, ?Value, +Relation, +Offset) is semidet.

bool_channel(Truths, Value, Relation, Offset) :-
    foldl(channel(Value, Relation), Truths, Offset, _).

%!  channel(?Value, +Relation, ?Truth, +Bound, -Next) is semidet.

channel(Value, Relation, Truth, Bound, Next) :-
    Formula =.. [Relation, Value, Bound],
    Formula #<==> Truth,
    Next is Bound + 1.
