:- module(skysudoku_posting,
          [ post_clue/4                 % +Caller, +Shape, +Rows, +Clue
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [foldl/5, maplist/2]).
:- use_module(library(clpfd)).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists), [is_set/1, member/2, nth0/3, same_length/2]).
:- use_module('../core/grid').
:- use_module('../core/shape').
:- use_module(fold).
:- use_module(registry).

/** <module> Posts any clue in library(clpfd), as the automaton of its fold
*/

%!  post_clue(+Caller, +Shape, +Rows, +Clue) is semidet.
%
%   The value of an edge clue may be a variable, which then stands for an integer.

post_clue(Caller, Shape, Rows, Clue) :-
    rule_clue(Name, Values, Where, Clue),
    rule_groups(Name, Where, Shape, Groups),
    shape_heights(Shape, Lowest, Tallest),
    maplist(post_group(Caller, Name, Values, Lowest-Tallest, Rows), Groups).

%!  post_group(+Caller, +Name, ?Values, +Range:pair, +Rows, +Cells) is semidet.

post_group(Caller, Name, Values, Range, Rows, Cells) :-
    grid_cells(Rows, Cells, Heights),
    ( rule_option(Name, distinct) -> is_set(Cells), all_distinct(Heights) ; true ),
    (   rule_option(Name, native(different))
    ->  true
    ;   rule_option(Name, native(Native)),
        memberchk(Native-Values, [total-[Sum], cage-[Sum]])
    ->  sum(Heights, #=, Sum)
    ;   length(Cells, Length),
        within_rule(Caller, Name, tables(Name, Values, Range, Length, Arcs, Ends)),
        foldl(post_step(Arcs), Heights, Weights, 0, Last),
        sum(Weights, #=, Total),
        ( ground(Values) -> Value = 0 ; Values = [Value] ),
        row_of(Ends, [Last, Total, Value])
    ).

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

%!  tables(+Name, ?Values, +Range, +Length, -Arcs, -Ends) is det.
%
%   Arcs are the transitions [State0, Height, Weight, State], and Ends the accepting rows [State, Total, Value]. If the clue's value is
%   still unbound, Value is the value that the row gives it. Otherwise Value is the placeholder 0.

tables(Name, Values, Lowest-Tallest, Length, Arcs, Ends) :-
    fold_automaton(Name, Values, Lowest-Tallest, Length, automaton(Steps, Lasts)),
    findall([State, Height, Weight, Next],
            ( nth0(State, Steps, Own), member(step(Bit, Weight, Next), Own), Height is Lowest + Bit ),
            Arcs),
    aggregate_all(max(Length*Weight), member([_, _, Weight, _], [[_, _, 0, _]|Arcs]), Most),
    findall([State, Total, Value], ( nth0(State, Lasts, States), accepted(Name, Values, Most, States, Total, Value) ), Ends).

%!  accepted(+Name, ?Values, +Most, +States, -Total, -Value) is nondet.

accepted(Name, Values, Most, States, Total, Value) :-
    (   ground(Values)
    ->  accepted_totals(Name, Values, States, Totals),
        member(Total, Totals),
        Value = 0
    ;   rule(Name, _, fold(_, _, End)),
        member(State, States),
        ( rule_option(Name, counter) -> State = Own-_, between(0, Most, Total), Last = Own-Total ; Total-Last = 0-State ),
        call(End, Last, Value),
        must_be(integer, Value)
    ).
