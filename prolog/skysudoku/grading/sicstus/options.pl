:- module(skysudoku_sicstus_options,
          [ all_different/2, all_distinct/2, assignment/3, (table)/3, scalar_product/5, global_cardinality/3,
            cumulative/2, automaton/9
          ]).
:- use_module(library(clpfd), except([cumulative/2, global_cardinality/3])).
:- use_module(constraints, [assignment/2, (table)/2]).
:- use_module(features).

/** <module> The constraints of SICStus that take options

An option is ignored (see harmless/3), or posts a further constraint (see meaning/3), or else is an error.
*/

%!  all_different(+Variables, +Options) is semidet.
%!  all_distinct(+Variables, +Options) is semidet.

all_different(Variables, Options) :- distinct(Variables, value, Options).
all_distinct(Variables, Options) :- distinct(Variables, domain, Options).

%!  distinct(+Variables, +Default, +Options) is semidet.

distinct(Variables, Default, Options) :-
    obey(all_different(Variables), Options),
    ( memberchk(consistency(Given), Options) -> Level = Given ; Level = Default ),
    ( memberchk(Level, [value, local]) -> all_different(Variables) ; all_distinct(Variables) ).

%!  assignment(+Xs, +Ys, +Options) is semidet.
%!  table(+Tuples, +Rows, +Options) is semidet.
%!  scalar_product(+Factors, +Variables, +Relation, ?Value, +Options) is semidet.

assignment(Xs, Ys, Options) :-
    assignment(Xs, Ys),
    obey(assignment(Xs), Options).

table(Tuples, Rows, Options) :-
    obey(table, Options),
    table(Tuples, Rows).

scalar_product(Factors, Variables, Relation, Value, Options) :-
    obey(scalar_product(Variables), Options),
    scalar_product(Factors, Variables, Relation, Value).

%!  global_cardinality(+Variables, +Counts, +Options) is semidet.
%!  cumulative(+Tasks, +Options) is semidet.
%
%   obey/2 checks all the options, but leaves cost/2 and limit/1 to library(clpfd).

global_cardinality(Variables, Counts, Options) :-
    obey(global_cardinality, Options),
    clpfd:global_cardinality(Variables, Counts, Options).

cumulative(Tasks, Options) :-
    obey(cumulative, Options),
    include(subsumes_term(limit(_)), Options, Limits),
    clpfd:cumulative(Tasks, Limits).

%!  automaton(?Sequence, ?Template, +Signature, +Nodes, +Arcs, +Counters, +Initial, ?Final, +Options) is semidet.

automaton(Sequence, Template, Signature, Nodes, Arcs, Counters, Initial, Final, Options) :-
    must_be(list, Options),
    ( Options == [] -> true ; not_provided(options(automaton/9)) ),
    automaton(Sequence, Template, Signature, Nodes, Arcs, Counters, Initial, Final).

%!  obey(+Constraint, +Options) is semidet.
%!  obey_option(+Constraint, +Option) is semidet.

obey(Constraint, Options) :-
    must_be(list(nonvar), Options),
    maplist(obey_option(Constraint), Options).

obey_option(Constraint, Option) :-
    functor(Constraint, Name, _),
    (   harmless(Names, Key, Values),
        memberchk(Name, Names),
        member(Value, Values),
        Harmless =.. [Key, Value],
        Harmless == Option
    ->  true
    ;   meaning(Constraint, Pattern, Goal),
        subsumes_term(Pattern, Option)
    ->  Pattern = Option,
        call(Goal)
    ;   atom_concat(Name, '_option', Kind),
        domain_error(Kind, Option)
    ).

%!  harmless(?Constraints, ?Key, ?Values) is nondet.
%
%   These options affect only pruning. The option on/1 and some names of consistency levels are from older SICStus releases.

harmless([all_different, assignment, global_cardinality, scalar_product, table], consistency,
         [domain, bounds, value, global, bound, local]).
harmless([all_different, assignment, global_cardinality, table], on, [dom, min, max, minmax, val]).
harmless([all_different, assignment], circuit, [false]).
harmless([all_different, assignment], subcircuit, [false]).
harmless([table], order, [leftmost, id3]).
harmless([table], method, [default, noaux, aux]).
harmless([cumulative], global, [true, false]).

%!  meaning(+Constraint, -Option, -Goal) is nondet.

meaning(all_different(_), Left #= Right, Left #= Right).
meaning(Constraint, Option, Goal) :-
    ( Constraint = all_different(Xs) ; Constraint = assignment(Xs) ),
    member(Option-Goal, [ circuit(true)-circuit(Xs),
                          subcircuit(true)-not_provided(option(subcircuit/1)),
                          cost(Cost, Matrix)-( maplist(element, Xs, Matrix, Costs), sum(Costs, #=, Cost) )
                        ]).
meaning(scalar_product(Xs), among(Least, Most, Range),
        ( maplist(within(Range), Xs, Truths), Count in Least..Most, sum(Truths, #=, Count) )).
meaning(global_cardinality, cost(_, _), true).
meaning(cumulative, limit(_), true).
meaning(cumulative, precedences(_), not_provided(option(precedences/1))).

%!  within(+Range, ?Variable, ?Truth) is semidet.

:- public within/3.

within(Range, Variable, Truth) :-
    Variable in Range #<==> Truth.
