:- module(skysudoku_sicstus_expressions,
          [ formula/2,                  % +Formula, -Respelled
            expression/2,               % +Expression, -Respelled
            is_sicstus_function/1,      % @Expression
            joined/4                    % +Operator, +First, +Others, -Term
          ]).
:- use_module(library(clpfd)).
:- use_module(features).

/** <module> From the formulas and expressions of SICStus to those of library(clpfd)

In SICStus, three connectives have other names, and more constraints can be reified. In its arithmetic, `/` truncates, a constraint
counts as 1 if it holds and else as 0, and there is if_then_else/3.
*/

%!  formula(+Formula, -Respelled) is semidet.
%
%   Respelled may have new variables. The constraints that define them are posted, and restrict no other variable.

formula(Formula, Respelled) :-
    (   \+ compound(Formula)
    ->  Respelled = Formula
    ;   compound_name_arguments(Formula, Name, Arguments),
        operator(Name, Own, Operand)
    ->  maplist(Operand, Arguments, Parts),
        compound_name_arguments(Respelled, Own, Parts)
    ;   reified(Formula, Decomposed)
    ->  Respelled = Decomposed
    ;   Respelled = Formula
    ).

%!  operator(+Name, -Own, -Operand) is semidet.

operator(#<=>, #<==>, formula) :- !.
operator(#=>, #==>, formula) :- !.
operator(#<=, #<==, formula) :- !.
operator(Name, Name, Operand) :-
    (   memberchk(Name, [#<==>, #==>, #<==, #/\, #\/, #\])
    ->  Operand = formula
    ;   memberchk(Name, [#=, #\=, #<, #=<, #>, #>=])
    ->  Operand = expression
    ;   memberchk(Name, [in, in_set]),
        Operand = (=)
    ).

%!  reified(+Constraint, -Formula) is semidet.

reified(scalar_product(Factors, Variables, Relation, Value), Formula) :-
    maplist(applied(*), Variables, Factors, Products),
    joined(+, 0, Products, Sum),
    applied(Relation, Value, Sum, Formula).
reified(element(Index, List, Value), Formula) :-
    foldl(found_at(Index, Value), List, Cases, 1, _),
    joined(#\/, 0, Cases, Formula).
reified(table(Tuples, Rows), Formula) :-
    (   maplist(maplist(integer), Rows)
    ->  Formula = tuples_in(Tuples, Rows)
    ;   maplist(in_some_row(Rows), Tuples, Parts),
        joined(#/\, 1, Parts, Formula)
    ).
reified(Constraint, _) :-
    compound_name_arity(Constraint, Name, Arity),
    ( memberchk(Name/Arity, [all_equal/1, element/2, scalar_product/5]) -> not_provided(reified(Name/Arity)) ).

%!  found_at(?Index, ?Value, ?Item, -Formula, +Place, -Next) is det.

found_at(Index, Value, Item, Index #= Place #/\ Value #= Item, Place, Next) :-
    Next is Place + 1.

%!  in_some_row(+Rows, +Tuple, -Formula) is semidet.
%!  in_row(+Tuple, +Row, -Formula) is semidet.

in_some_row(Rows, Tuple, Formula) :-
    maplist(in_row(Tuple), Rows, Cases),
    joined(#\/, 0, Cases, Formula).

in_row(Tuple, Row, Formula) :-
    maplist(applied(in), Row, Tuple, Parts),
    joined(#/\, 1, Parts, Formula).

%!  is_sicstus_function(@Expression) is semidet.
%
%   The principal functor of Expression is arithmetic in SICStus, but not in library(clpfd).

is_sicstus_function(Expression) :-
    compound(Expression),
    compound_name_arity(Expression, Name, Arity),
    ( memberchk(Name/Arity, [(/)/2, if_then_else/3]) -> true ; operator(Name, _, _) ).

%!  expression(+Expression, -Respelled) is semidet.
%
%   The value of if_then_else/3 is undefined if its condition is neither 0 nor 1. An undefined value makes only the nearest comparison
%   false. A division by zero does the same in library(clpfd), so the translation divides by zero in that case.

expression(Expression, Respelled) :-
    (   \+ compound(Expression)
    ->  Respelled = Expression
    ;   Expression = if_then_else(If, Then, Else)
    ->  maplist(expression, [If, Then, Else], [Truth, Yes, No]),
        Truth #>= 0 #/\ Truth #=< 1 #<==> Defined,
        Choice = Truth*Yes + (1 - Truth)*No,
        ( Defined == 1 -> Respelled = Choice ; Respelled = Choice + 0 // Defined )
    ;   compound_name_arity(Expression, Name, _),
        operator(Name, _, _)
    ->  formula(Expression, Formula),
        Formula #<==> Respelled
    ;   compound_name_arguments(Expression, Name, Arguments),
        maplist(expression, Arguments, Parts),
        ( Name == (/) -> Own = (//) ; Own = Name ),
        compound_name_arguments(Respelled, Own, Parts)
    ).

%!  joined(+Operator, +First, +Others:list, -Term) is det.

joined(Operator, First, Others, Term) :-
    foldl(applied(Operator), Others, First, Term).

%!  applied(+Operator, +Right, +Left, -Term) is det.

applied(Operator, Right, Left, Term) :-
    Term =.. [Operator, Left, Right].
