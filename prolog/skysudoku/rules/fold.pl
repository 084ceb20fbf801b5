:- module(skysudoku_fold,
          [ clue_fold/4,                % +Shape, +Clue, -Cells, -Fold
            fold_holds/2,               % +Fold, +Heights
            fold_state/3,               % +Fold, +Heights, -State
            fold_automaton/3,           % +Fold, +Length, -Automaton
            accepted_totals/3,          % +Fold, +States, -Totals
            refuse_states/2             % +Name, +Length
          ]).
:- use_module(registry).

/** <module> Runs the fold of a rule on known heights, or unrolls it into an automaton

A Fold here is fold(Name, Values, Lowest-Tallest, Start, Step, End): the goals of the rule Name, with all that they ask about one
clue filled in. Values is [Value] for a rule whose clues have a value, and otherwise []. Running the fold may bind that Value.

A fold may be nondeterministic. With the option `counter`, its state is Own-Total: a step only adds to Total, and Own is the rest of
the state. The automaton then keeps only Own in its states, and puts the amount added on each transition as a weight.
*/

%!  most_steps(-Count) is det.
%
%   Count limits the size of an automaton, measured as fold states times heights. One of that size takes about a second to build.

most_steps(600000).

%!  clue_fold(+Shape, +Clue, -Cells, -Fold) is nondet.
%
%   Clue holds if each such Fold accepts the heights of its Cells. Most clues have just one. Shape is canonical.

clue_fold(Shape, Clue, Cells, fold(Name, Values, Lowest-Tallest, Start, Step, End)) :-
    rule_clue(Name, Values, Where, Clue),
    shape_heights(Shape, Lowest, Tallest),
    rule_groups(Name, Where, Shape, Groups),
    once(rule(Name, _, fold(Module:Asks, _, Start, Step, End))),
    member(Cells, Groups),
    maplist(answer(Module, Values, Cells, Shape), Asks).

%!  answer(+Module, ?Values, +Cells, +Shape, ?Ask) is det.

answer(Module, Values, Cells, Shape, Ask) :-
    ( Ask = {Goal} -> once(Module:Goal) ; Ask = value(Value) -> Values = [Value] ; memberchk(Ask, [cells(Cells), shape(Shape)]) ).

%!  fold_holds(+Fold, +Heights:list) is nondet.
%!  fold_state(+Fold, +Heights:list, -State) is nondet.

fold_holds(Fold, Heights) :-
    Fold = fold(Name, Values, _, _, _, End),
    ( rule_option(Name, distinct) -> is_set(Heights) ; true ),
    fold_state(Fold, Heights, State),
    ends(Values, End, State).

fold_state(fold(_, _, _-Tallest, Start, Step, _), Heights, State) :-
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

%!  fold_automaton(+Fold, +Length, -Automaton) is det.
%
%   Automaton is automaton(Steps, Lasts), a deterministic automaton for Length heights, made by subset construction.
%   Its states are numbered from 0, and both lists have one item per state. An item of Steps lists the transitions step(Bit,
%   Weight, Next), where Bit is the height minus the lowest height. An item of Lasts lists the fold states that the state
%   stands for, or is [] if it is not reached after Length heights.

fold_automaton(fold(Name, _, Range, Start, Step, _), Length, Automaton) :-
    ( rule_option(Name, counter) -> Kind = counter ; Kind = plain ),
    Machine = machine(Kind, Step, Range, Known, 0, 0),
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
%   Builds the automaton breadth first. Machine is machine(Kind, Step, Range, Known, Count, Members). Kind is `counter` or `plain`. The
%   trie Known holds the states and transitions so far. Count is the number of automaton states, and Members is the total number of
%   fold states that they stand for.

explored(Machine, Start, Length, automaton(Steps, Lasts)) :-
    Machine = machine(_, _, _-Tallest, Known, _, _),
    findall(State, checked(Start, Tallest, State), Found),
    sort(Found, Firsts),
    numbered(Machine, Firsts, 0),
    last_layer(Length, Machine, [0], Layer),
    forall(member(Number, Layer), trie_insert(Known, last(Number), true)),
    arg(5, Machine, Count),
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
    Machine = machine(Kind, Step, Lowest-Tallest, Known, _, _),
    (   trie_lookup(Known, steps(Number), Steps)
    ->  true
    ;   trie_lookup(Known, states(Number), States),
        findall(step(Bit, Weight, Next),
                ( between(Lowest, Tallest, Height),
                  findall(Later, ( member(State, States), step(Step, Height, State, Later) ), Found),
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
    Machine = machine(_, _, Lowest-Tallest, Known, Count, Members),
    (   trie_lookup(Known, number(States), Own)
    ->  Number = Own
    ;   most_steps(Most),
        Members*(Tallest - Lowest + 1) > Most
    ->  throw(too_many_states)
    ;   trie_insert(Known, number(States), Count),
        trie_insert(Known, states(Count), States),
        succ(Count, More),
        nb_setarg(5, Machine, More),
        length(States, Size),
        All is Members + Size,
        nb_setarg(6, Machine, All),
        Number = Count
    ).

%!  accepted_totals(+Fold, +States, -Totals:list) is det.
%
%   A path that ends in the fold States is accepted if its weights add up to one of Totals.

accepted_totals(fold(Name, Values, _, _, _, End), States, Totals) :-
    (   rule_option(Name, counter)
    ->  findall(Total, ( member(Own-_, States), ends(Values, End, Own-Total) ), Totals)
    ;   member(State, States),
        \+ \+ ends(Values, End, State)
    ->  Totals = [0]
    ;   Totals = []
    ).
