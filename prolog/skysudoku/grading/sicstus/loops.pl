:- module(skysudoku_sicstus_loops,
          [ compiled_loop/2             % +Loop, -Goal
          ]).
:- use_module(library(gensym), [gensym/2]).
:- use_module(library(prolog_code), [comma_list/2]).

/** <module> The do-loops of SICStus

As in Schimpf, "Logical loops" (2002), a loop becomes a call of a new predicate of two clauses:

```
loop(Last...) :- !.
loop(This...) :- Step, Body, loop(Next...).
```
*/

%!  compiled_loop(+Loop, -Goal) is semidet.
%
%   Adds the predicate to the file that is being loaded. Fails on an unknown iterator.

compiled_loop(do(Iterators, Body), (Before, Call)) :-
    once(comma_list(Iterators, List)),
    maplist(nonvar, List),
    maplist(iterator, List, Befores, Steps, Nested),
    maplist(comma_list, [Before, Step], [Befores, Steps]),
    append(Nested, Arguments),
    gensym('do loop ', Name),
    maplist(head(Name, Arguments), [1, 2, 3, 4], [Call, Last, This, Next]),
    copy_term_nat([(Last :- !), (This :- Step, Body, Next)], [Stop, (Head :- Written)]),
    expand_goal(Written, Expanded),
    compile_aux_clauses([Stop, (Head :- Expanded)]).

%!  head(+Name, +Arguments, +Position, -Head) is det.

head(Name, Arguments, Position, Head) :-
    maplist(arg(Position), Arguments, Values),
    Head =.. [Name|Values].

%!  iterator(+Iterator, -Before, -Step, -Arguments:list) is semidet.
%
%   Before runs once, Step runs ahead of the body in each round, and an argument is a(First, Last, This, Next).

iterator(fromto(First, In, Out, Last), true, true, [a(First, End, In, Out), a(Last, End, Same, Same)]).
iterator(foreach(Item, List), true, true, [a(List, [], [Item|Items], Items)]).
iterator(foreacharg(Item, Term), Before, Step, Arguments) :-
    iterator(foreacharg(Item, Term, _), Before, Step, Arguments).
iterator(foreacharg(Item, Term, Index), Before, Step, [a(Term, _, Own, Own)|Arguments]) :-
    iterator(for(Index, 1, Arity), Bounds, Count, Arguments),
    Before = (functor(Term, _, Arity), Bounds),
    Step = (Count, arg(Index, Own, Item)).
iterator(count(Index, Min, Max), Start is truncate(Min) - 1, Index is Done + 1, Arguments) :-
    iterator(fromto(Start, Done, Index, Max), _, _, Arguments).
iterator(for(Index, Min, Max), Before, Next is Index + 1, Arguments) :-
    Before = (Start is truncate(Min), Past is max(Start, truncate(Max) + 1)),
    iterator(fromto(Start, Index, Next, Past), _, _, Arguments).
iterator(Param, true, true, [a(Shared, _, Shared, Shared)]) :-
    Param =.. [param|Shared].
