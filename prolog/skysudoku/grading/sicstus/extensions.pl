:- module(skysudoku_sicstus_extensions,
          [ extend_clpfd/1              % +Module
          ]).
:- use_module(library(clpfd), [fdset_intersection/3, fdset_to_range/2, range_to_fdset/2]).
:- use_module(library(prolog_wrap), [wrap_predicate/4]).
:- use_module(library(terms), [mapsubterms/3]).
:- use_module(expressions).
:- use_module(labeling).
:- use_module(lists, [transpose/2]).
:- use_module(features).

/** <module> Lets library(clpfd) take the arguments that it takes in SICStus

library(clpfd) would refuse each of these arguments, so a program for SWI-Prolog keeps its meaning. The wrappers are on the
library's internal parsing predicates, so they also see constraints that a program builds at run time.
*/

%!  extend_clpfd(+Module) is det.
%
%   Installs the wrappers. A goal in a labeling option, such as variable(Goal), is called in Module.

extend_clpfd(Module) :-
    forall(member(Head, [ labeling(_, _), parse_clpfd(_, _), reify(_, _, _), drep_to_domain(_, _), transpose(_, _),
                          automaton(_, _, _, _, _, _, _, _)
                        ]),
           wrap_predicate(clpfd:Head, sicstus, Native,
                          skysudoku_sicstus_extensions:( instead(Head, Module, Goal) -> call(Goal) ; call(Native) ))).

%!  instead(+Head, +Module, -Goal) is semidet.

:- public instead/3.

instead(labeling(Options, Variables), Module, search(Module, Options, Variables)) :-
    has_sicstus_option(Options).
instead(parse_clpfd(Expression, Value), _, ( expression(Expression, Own), clpfd:parse_clpfd(Own, Value) )) :-
    is_sicstus_function(Expression).
instead(reify(Formula, Truth, Propagators), _, clpfd:reify(Own, Truth, Propagators)) :-
    formula(Formula, Own),
    Own \== Formula.
instead(drep_to_domain(Range, Domain), _, clpfd:drep_to_domain(Own, Domain)) :-
    ground(Range),
    mapsubterms(intersection, Range, Own),
    Own \== Range.
instead(transpose(Rows, Columns), _, transpose(Rows, Columns)) :-
    is_list(Columns),
    \+ ( is_list(Rows), maplist(is_list, Rows) ).
instead(automaton(_, _, _, _, Arcs, _, _, _), _, not_provided(conditional_counters)) :-
    is_list(Arcs),
    member(Arc, Arcs),
    ( subsumes_term(arc(_, _, _, (_ -> _)), Arc) ; subsumes_term(arc(_, _, _, (_ ; _)), Arc) ).

%!  intersection(+Range, -Own) is semidet.

intersection(Left /\ Right, Own) :-
    maplist(range_to_fdset, [Left, Right], [LeftSet, RightSet]),
    fdset_intersection(LeftSet, RightSet, Set),
    fdset_to_range(Set, Own).
