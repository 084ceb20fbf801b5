:- module(skysudoku_sicstus_labeling,
          [ has_sicstus_option/1,       % @Options
            search/3                    % +Module, +Options, +Variables
          ]).
:- use_module(library(clpfd)).
:- use_module(library(random), [random_member/2]).
:- use_module(features).

/** <module> The options that labeling/2 has in SICStus

`dom_w_deg` and `impact` learn nothing from failures here, so they may take longer. The option time_out/2 always reports `success`,
because the program's time limit was chosen for SICStus, which is much faster.
*/

%!  has_sicstus_option(@Options) is semidet.
%
%   Some option is known to SICStus, and would be refused by library(clpfd).

has_sicstus_option(Options) :-
    is_list(Options),
    member(Option, Options),
    nonvar(Option),
    \+ memberchk(Option, [leftmost, min, max, ff, ffc, step, enum, bisect, up, down]),
    group(Option, _),
    !.

%!  group(+Option, -Group) is semidet.
%
%   The options of the group `harmless` are ignored, because they matter only for optimization and for real variables.

group(Option, Group) :-
    member(Group-Members,
           [ variable-[ leftmost, input_order, min, smallest, max, largest, ff, first_fail, anti_first_fail, occurrence,
                        ffc, most_constrained, max_regret, impact, dom_w_deg, variable(_)
                      ],
             branching-[step, enum, bisect, interval, value(_)],
             order-[up, down, median, middle, random],
             direction-[in, out],
             limit-[time_out(_, _)],
             harmless-[satisfy, best, all, bab, restart, precision(_)],
             missing-[ minimize(_), maximize(_), lex_minimize(_), lex_maximize(_), pareto_minimize(_), pareto_maximize(_),
                       restart_constant(_), restart_linear(_), restart_geometric(_, _), restart_luby(_),
                       relax_and_reconstruct(_, _), relax_and_reconstruct(_, _, _), assumptions(_), discrepancy(_)
                     ]
           ]),
    memberchk(Option, Members),
    !.

%!  search(+Module, +Options, +Variables) is nondet.
%
%   Labels Variables as labeling/2 does in SICStus. The goals of the options variable/1 and value/1 are called in Module.

search(Module, Options, Variables) :-
    must_be(list(nonvar), Options),
    must_be(list, Variables),
    forall(( member(Variable, Variables), fd_size(Variable, sup) ), instantiation_error(Variable)),
    foldl(grouped, Options, [variable-leftmost, branching-step, order-up, direction-in, limit-time_out(_, _)], Chosen),
    subset([variable-Choice, branching-Branching, order-Order, direction-Direction, limit-Limit], Chosen),
    search(how(Module, Choice, Branching, Order, Direction), Variables),
    arg(2, Limit, success).

%!  grouped(+Option, +Earlier, -Chosen) is det.
%
%   Option goes in front, so that the last option of each group wins.

grouped(Option, Earlier, [Group-Option|Earlier]) :-
    ( group(Option, Group) -> true ; domain_error(labeling_option, Option) ),
    ( Group == missing -> functor(Option, Name, Arity), not_provided(option(Name/Arity)) ; true ).

%!  search(+How, +Variables) is nondet.

search(How, Variables) :-
    How = how(Module, Choice, Branching, Order, Direction),
    exclude(integer, Variables, Open),
    (   Open == []
    ->  true
    ;   next_variable(Choice, Module, Open, Variable, Later),
        (   Branching = value(Goal)
        ->  exclude(==(Variable), Later, Others),
            call(Module:Goal, Variable, Others, _, _)
        ;   branches(Branching, Order, Variable, Branches),
            ( Direction == out -> reverse(Branches, Tried) ; Tried = Branches ),
            member(Branch, Tried),
            call(Branch)
        ),
        search(How, Later)
    ).

%!  next_variable(+Choice, +Module, +Open, -Variable, -Later) is semidet.
%
%   Later has the variables still to be labeled. It includes Variable, because a branch may leave Variable unbound.

next_variable(variable(Goal), Module, Open, Variable, [Variable|Others]) :- !,
    once(call(Module:Goal, Open, Variable, Others)).
next_variable(Choice, _, Open, Variable, Open) :-
    ( synonym(Choice, Name) -> true ; Name = Choice ),
    map_list_to_pairs(cost(Name), Open, Pairs),
    keysort(Pairs, [_-Variable|_]).

%!  synonym(?Choice, ?Name) is nondet.

synonym(input_order, leftmost).
synonym(smallest, min).
synonym(largest, max).
synonym(first_fail, ff).
synonym(most_constrained, ffc).
synonym(impact, dom_w_deg).

%!  cost(+Choice, +Variable, -Cost) is det.

cost(leftmost, _, 0).
cost(min, Variable, Least) :- fd_inf(Variable, Least).
cost(max, Variable, Cost) :- fd_sup(Variable, Most), Cost is -Most.
cost(ff, Variable, Size) :- fd_size(Variable, Size).
cost(anti_first_fail, Variable, Cost) :- fd_size(Variable, Size), Cost is -Size.
cost(occurrence, Variable, Cost) :- fd_degree(Variable, Degree), Cost is -Degree.
cost(ffc, Variable, Size-Cost) :- fd_size(Variable, Size), cost(occurrence, Variable, Cost).
cost(max_regret, Variable, Cost) :- values(Variable, [First, Second|_]), Cost is First - Second.
cost(dom_w_deg, Variable, Cost) :- fd_size(Variable, Size), fd_degree(Variable, Degree), Cost is float(Size) / max(1, Degree).

%!  values(+Variable, -Values:list) is det.

values(Variable, Values) :-
    fd_set(Variable, Set),
    fdset_to_list(Set, Values).

%!  branches(+Branching, +Order, +Variable, -Branches:list) is det.

branches(Branching, Order, Variable, Branches) :-
    fd_inf(Variable, Least),
    fd_sup(Variable, Most),
    Middle is (Least + Most) div 2,
    (   ( Branching == step ; \+ memberchk(Order, [up, down]) )
    ->  value(Order, Least-Middle-Most, Variable, Value),
        Branches = [Variable = Value, Variable #\= Value]
    ;   rising_branches(Branching, Middle, Variable, Rising),
        ( Order == down -> reverse(Rising, Branches) ; Branches = Rising )
    ).

%!  rising_branches(+Branching, +Middle, +Variable, -Branches:list) is det.

rising_branches(enum, _, Variable, Branches) :-
    values(Variable, Values),
    maplist(binding(Variable), Values, Branches).
rising_branches(bisect, Middle, Variable, [Variable #=< Middle, Variable #> Middle]).
rising_branches(interval, Middle, Variable, Branches) :-
    fd_set(Variable, Set),
    fdset_parts(Set, _, End, _),
    ( fd_sup(Variable, End) -> Bound = Middle ; Bound = End ),
    rising_branches(bisect, Bound, Variable, Branches).

%!  binding(?Variable, +Value, -Goal) is det.

binding(Variable, Value, Variable = Value).

%!  value(+Order, +Bounds, +Variable, -Value) is det.
%
%   Bounds is Least-Middle-Most. With the order `middle`, Value is the one in the domain that is nearest to Middle.

value(up, Least-_-_, _, Least).
value(down, _-_-Most, _, Most).
value(random, _, Variable, Value) :-
    values(Variable, Values),
    random_member(Value, Values).
value(median, _, Variable, Value) :-
    values(Variable, Values),
    length(Values, Size),
    Half is (Size - 1) // 2,
    nth0(Half, Values, Value).
value(middle, _-Middle-_, Variable, Value) :-
    values(Variable, Values),
    findall(Distance-Each, ( member(Each, Values), Distance is abs(Each - Middle) ), Pairs),
    min_member(_-Value, Pairs).
