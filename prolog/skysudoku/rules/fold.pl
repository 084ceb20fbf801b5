:- module(skysudoku_fold,
          [ fold_holds/4,               % +Name, ?Values, +Tallest, +Heights
            fold_state/4,               % +Name, +Tallest, +Heights, -State
            fold_automaton/5,           % +Name, ?Values, +Range, +Length, -Automaton
            accepted_totals/4,          % +Name, ?Values, +States, -Totals
            refuse_states/2             % +Name, +Length
          ]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [is_set/1, member/2]).
:- use_module('../core/errors').
:- use_module(registry).

/** <module> Runs the fold of a rule on known heights, or unrolls it into an automaton

A fold may be nondeterministic. With the option `counter`, its state is Own-Total: a step only adds to Total, and Own is the rest of
the state. The automaton then keeps only Own in its states, and puts the amount added on each transition as a weight.
*/

%!  most_steps(-Count) is det.
%
%   Count limits the size of an automaton, measured as fold states times heights. One of that size takes about a second to build.

most_steps(600000).

%!  fold_holds(+Name, ?Values:list, +Tallest, +Heights:list) is nondet.
%
%   The rule Name accepts Heights. Values is [Value] for a rule whose clues have a value, and otherwise [].

fold_holds(Name, Values, Tallest, Heights) :-
    ( rule_option(Name, distinct) -> is_set(Heights) ; true ),
    once(rule(Name, _, fold(_, _, End))),
    fold_state(Name, Tallest, Heights, State),
    ends(Values, End, State).

%!  fold_state(+Name, +Tallest, +Heights:list, -State) is nondet.

fold_state(Name, Tallest, Heights, State) :-
    once(rule(Name, _, fold(Start, Step, _))),
    checked(Start, Tallest, First),
    foldl(step(Step), Heights, First, State).

%!  step(:Step, +Height, +State0, -State) is nondet.
%!  checked(:Goal, +Input, -State) is nondet.
%!  ends(?Values, :End, +State) is nondet.

step(Step, Height, State0, State) :-
    checked(call(Step, Height), State0, State).

checked(Goal, Input, State) :-
    call(Goal, Input, State),
    (   \+ ground(State)
    ->  raise(_, instantiation_error, 'the state ~W is not ground', [State, [max_depth(6)]])
    ;   acyclic_term(State)
    ->  true
    ;   raise(_, type_error(acyclic_term, State), 'a state is cyclic', [])
    ).

ends([], End, State) :-
    call(End, State).
ends([Value], End, State) :-
    call(End, State, Value).

%!  fold_automaton(+Name, ?Values, +Range:pair, +Length, -Automaton) is det.
%
%   Automaton is automaton(Steps, Lasts), a deterministic automaton for Length heights in Range, made by subset construction.
%   Its states are numbered from 0, and both lists have one item per state. An item of Steps lists the transitions step(Bit,
%   Weight, Next), where Bit is the height minus the lowest height. An item of Lasts lists the fold states that the state
%   stands for, or is [] if it is not reached after Length heights. Values are used only by the option `prune`.

fold_automaton(Name, Values, Lowest-Tallest, Length, Automaton) :-
    once(rule(Name, _, fold(Start, Step, _))),
    (   rule_option(Name, prune(Goal)), ground(Values), Values = [Value]
    ->  rule_option(Name, module(Module)),
        Lives = call(Module:Goal, Value)
    ;   Lives = nonvar
    ),
    ( rule_option(Name, counter) -> Kind = counter ; Kind = plain ),
    Machine = machine(Kind, Step, Lives, Lowest-Tallest, Known, 0, 0),
    setup_call_cleanup(trie_new(Known),
                       catch(explored(Machine, Start, Length, Automaton), too_many_states, refuse_states(Name, Length)),
                       trie_destroy(Known)).

%!  refuse_states(+Name, +Length) is det.
%
%   Raises the error for a fold whose automaton or diagram is too large. The advice depends on whether the user wrote the
%   rule, because only its author can make the states smaller.

refuse_states(Name, Length) :-
    (   rule_option(Name, own)
    ->  Advice = 'Let a state remember less'
    ;   Advice = 'Leave this clue out, or state it with constraints of library(clpfd) on the rows'
    ),
    raise(_, resource_error(skysudoku_states), 'a clue on ~d cells has more states than skysudoku can hold. ~w', [Length, Advice]).

%!  explored(+Machine, :Start, +Length, -Automaton) is det.
%
%   Builds the automaton breadth first. Machine is machine(Kind, Step, Lives, Range, Known, Count, Members). Kind is `counter` or
%   `plain`. A fold state is pruned if call(Lives, State) fails. The trie Known holds the states and transitions so far. Count is the
%   number of automaton states. Members is the total number of fold states that they stand for.

explored(Machine, Start, Length, automaton(Steps, Lasts)) :-
    Machine = machine(_, _, _, _-Tallest, Known, _, _),
    findall(State, checked(Start, Tallest, State), Found),
    sort(Found, Firsts),
    numbered(Machine, Firsts, 0),
    last_layer(Length, Machine, [0], Layer),
    forall(member(Number, Layer), trie_insert(Known, last(Number), true)),
    arg(6, Machine, Count),
    Most is Count - 1,
    findall(Own, ( between(0, Most, Number), ( trie_lookup(Known, steps(Number), Own) -> true ; Own = [] ) ), Steps),
    findall(Own, ( between(0, Most, Number),
                   ( trie_lookup(Known, last(Number), _) -> trie_lookup(Known, states(Number), Own) ; Own = [] )
                 ), Lasts).

%!  last_layer(+Length, +Machine, +Layer:ordset, -Last:ordset) is det.
%
%   Last are the states that are reached from those in Layer in exactly Length steps.

last_layer(0, _, Layer, Layer) :- !.
last_layer(Length, Machine, Layer, Last) :-
    findall(Next, ( member(Number, Layer), steps(Machine, Number, Steps), member(step(_, _, Next), Steps) ), Found),
    sort(Found, Later),
    ( Later == Layer -> Left = 0 ; Left is Length - 1 ),
    last_layer(Left, Machine, Later, Last).

%!  steps(+Machine, +Number, -Steps) is det.

steps(Machine, Number, Steps) :-
    Machine = machine(Kind, Step, Lives, Lowest-Tallest, Known, _, _),
    (   trie_lookup(Known, steps(Number), Steps)
    ->  true
    ;   trie_lookup(Known, states(Number), States),
        findall(step(Bit, Weight, Next),
                ( between(Lowest, Tallest, Height),
                  findall(Later, ( member(State, States), step(Step, Height, State, Later), \+ \+ ( Later == State ; call(Lives, Later) ) ),
                          Found),
                  weighed(Kind, Found, Weight, Reached),
                  numbered(Machine, Reached, Next),
                  Bit is Height - Lowest
                ),
                Steps),
        trie_insert(Known, steps(Number), Steps)
    ).

%!  weighed(+Kind, +Found, -Weight, -States:ordset) is semidet.
%
%   States is the target of a transition that reaches the fold states Found. With `counter`, their total moves into Weight.

weighed(plain, [State|Others], 0, States) :-
    sort([State|Others], States).
weighed(counter, [Own-Weight|Others], Weight, [Own-0]) :-
    ( Others == [] -> true ; raise(_, domain_error(deterministic_step, Others), 'the step of a counter must be deterministic', []) ).

%!  numbered(+Machine, +States, -Number) is det.
%
%   Number is the automaton's state for a set of fold States. A new set gets the next number. Throws `too_many_states` at the limit.

numbered(Machine, States, Number) :-
    Machine = machine(_, _, _, Lowest-Tallest, Known, Count, Members),
    (   trie_lookup(Known, number(States), Own)
    ->  Number = Own
    ;   most_steps(Most),
        Members*(Tallest - Lowest + 1) > Most
    ->  throw(too_many_states)
    ;   trie_insert(Known, number(States), Count),
        trie_insert(Known, states(Count), States),
        succ(Count, More),
        nb_setarg(6, Machine, More),
        length(States, Size),
        All is Members + Size,
        nb_setarg(7, Machine, All),
        Number = Count
    ).

%!  accepted_totals(+Name, +Values, +States, -Totals:list) is det.
%
%   A path that ends in the fold States is accepted if its weights add up to one of Totals.

accepted_totals(Name, Values, States, Totals) :-
    once(rule(Name, _, fold(_, _, End))),
    (   rule_option(Name, counter)
    ->  findall(Total, ( member(Own-_, States), ends(Values, End, Own-Total) ), Totals)
    ;   member(State, States),
        \+ \+ ends(Values, End, State)
    ->  Totals = [0]
    ;   Totals = []
    ).
