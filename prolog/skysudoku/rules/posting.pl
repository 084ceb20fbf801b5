:- module(skysudoku_posting,
          [ post_clue/4                 % +Caller, +Shape, +Rows, +Clue
          ]).
:- use_module(library(clpfd)).
:- use_module(fold).
:- use_module(registry).

/** <module> Posts any clue in library(clpfd), as the automaton of its fold
*/

%!  post_clue(+Caller, +Shape, +Rows, +Clue) is semidet.
%
%   The value of an edge clue may be a variable, which then stands for an integer.

post_clue(Caller, Shape, Rows, Clue) :-
    (   composite(Clue, _, _)
    ->  reified(Caller, Shape, Rows, Clue, 1)
    ;   rule_clue(Name, Values, _, Clue),
        copy_term_nat(Clue, Plain),
        findall(Cells-Fold, clue_fold(Shape, Plain, Cells, Fold), Groups),
        ( ground(Values) -> Value = 0 ; Values = [Value] ),
        maplist(post_group(Caller, Name, Value, Rows), Groups)
    ).

%!  post_group(+Caller, +Name, ?Value, +Rows, +Group:pair) is semidet.

post_group(Caller, Name, Value, Rows, Cells-Fold) :-
    grid_cells(Rows, Cells, Heights),
    ( rule_option(Name, distinct) -> is_set(Cells), all_distinct(Heights) ; true ),
    (   rule_option(Name, native(different))
    ->  true
    ;   rule_option(Name, native(Native)),
        arg(2, Fold, Values),
        memberchk(Native-Values, [total-[Sum], cage-[Sum]])
    ->  sum(Heights, #=, Sum)
    ;   within_rule(Caller, Name, tables(Fold, Heights, Arcs, Ends)),
        post_path(Arcs, Heights, Last, Total),
        row_of(Ends, [Last, Total, Value])
    ).

%!  reified(+Caller, +Shape, +Rows, +Clue, ?Truth) is semidet.
%
%   Truth is 1 if Clue holds, and otherwise 0.

reified(Caller, Shape, Rows, Clue, Truth) :-
    (   composite(Clue, Connective, Members)
    ->  maplist(reified(Caller, Shape, Rows), Members, Truths)
    ;   findall(Cells-Fold, clue_fold(Shape, Clue, Cells, Fold), Groups),
        maplist(reified_group(Caller, Rows), Groups, Truths),
        Connective = all
    ),
    length(Truths, Count),
    sum(Truths, #=, True),
    memberchk(Connective-Condition, [(not)-(True #= 0), any-(True #> 0), all-(True #= Count)]),
    Truth #<==> Condition.

%!  reified_group(+Caller, +Rows, +Group:pair, -Truth) is det.
%
%   Where the automaton has no transition, the path goes on in the state -1, which accepts nothing.

reified_group(Caller, Rows, Cells-Fold, Truth) :-
    Fold = fold(Name, _, Lowest-Tallest, _, _, _),
    grid_cells(Rows, Cells, Heights),
    within_rule(Caller, Name, tables(Fold, Heights, Arcs, Ends)),
    setof(State, Arc^( member(State, [-1, 0]) ; member(Arc, Arcs), nth0(3, Arc, State) ), States),
    findall([State, Height, 0, -1], ( member(State, States), between(Lowest, Tallest, Height), \+ memberchk([State, Height|_], Arcs) ), All, Arcs),
    post_path(All, Heights, Last, Total),
    foldl(or_end(Last, Total), Ends, 0, Accepts),
    findall(Nth-Later, ( rule_option(Name, distinct), nth0(Later, Cells, _), between(1, Later, Back), Nth is Later - Back ), Apart),
    foldl(and_differ(Heights), Apart, Accepts, Holds),
    Truth #<==> Holds.

%!  or_end(?Last, ?Total, +End, +Condition0, -Condition) is det.
%!  and_differ(?Heights, +Positions:pair, +Condition0, -Condition) is det.

or_end(Last, Total, [State, Accepted, _], Condition, Condition #\/ (Last #= State #/\ Total #= Accepted)).

and_differ(Heights, Nth-Later, Condition, Condition #/\ Height #\= Other) :-
    nth0(Nth, Heights, Height),
    nth0(Later, Heights, Other).

%!  post_path(+Arcs, ?Heights, -Last, -Total) is semidet.

post_path(Arcs, Heights, Last, Total) :-
    foldl(post_step(Arcs), Heights, Weights, 0, Last),
    sum(Weights, #=, Total).

%!  post_step(+Arcs, ?Height, ?Weight, ?State0, ?State) is semidet.

post_step(Arcs, Height, Weight, State0, State) :-
    row_of(Arcs, [State0, Height, Weight, State]).

%!  row_of(+Table, ?Row) is semidet.
%
%   Constrains Row to be a row of Table. The table is posted on fresh variables, because tuples_in/2 fails to check a tuple
%   that other constraints bind while it is being posted.

row_of(Table, Row) :-
    same_length(Row, Fresh),
    tuples_in([Fresh], Table),
    Fresh = Row.

%!  tables(+Fold, +Heights, -Arcs, -Ends) is det.
%
%   Arcs are the transitions [State0, Height, Weight, State], and Ends the accepting rows [State, Total, Value]. If the clue's value is
%   still unbound, Value is the value that the row gives it. Otherwise Value is the placeholder 0.

tables(Fold, Heights, Arcs, Ends) :-
    arg(3, Fold, Lowest-_),
    length(Heights, Length),
    fold_automaton(Fold, Length, automaton(Steps, Lasts)),
    findall([State, Height, Weight, Next],
            ( nth0(State, Steps, Own), member(step(Bit, Weight, Next), Own), Height is Lowest + Bit ),
            Arcs),
    aggregate_all(max(Length*Weight), member([_, _, Weight, _], [[_, _, 0, _]|Arcs]), Most),
    findall([State, Total, Value], ( nth0(State, Lasts, States), accepted(Fold, Most, States, Total, Value) ), Ends).

%!  accepted(+Fold, +Most, +States, -Total, -Value) is nondet.

accepted(Fold, Most, States, Total, Value) :-
    Fold = fold(Name, Values, _, _, _, End),
    (   ground(Values)
    ->  accepted_totals(Fold, States, Totals),
        member(Total, Totals),
        Value = 0
    ;   member(State, States),
        ( rule_option(Name, counter) -> State = Own-_, between(0, Most, Total), Last = Own-Total ; Total-Last = 0-State ),
        call(End, Last, Value),
        must_be(integer, Value)
    ).
