:- module(skysudoku_sicstus_arithmetic,
          [ expanded_arithmetic/2       % +Goal, -Expanded
          ]).
:- use_module(library(terms), [mapargs/3]).
:- use_module(features).

/** <module> The arithmetic functions that have other values in SICStus
*/

%!  expanded_arithmetic(+Goal, -Expanded) is semidet.
%
%   Fails unless Goal uses one of the functions of function/2. Expanded chooses between the two systems' meanings at run time,
%   because only a later clause may show that the program is for SICStus.

expanded_arithmetic(Goal, skysudoku_sicstus_arithmetic:evaluate(Goal, Respelled)) :-
    compound(Goal),
    compound_name_arguments(Goal, Name, [Left, Right]),
    memberchk(Name, [is, =:=, =\=, <, =<, >, >=]),
    ( Name == is -> NewLeft = Left ; respelled(Left, NewLeft) ),
    respelled(Right, NewRight),
    compound_name_arguments(Respelled, Name, [NewLeft, NewRight]),
    Respelled \== Goal.

%!  respelled(+Expression, -Respelled) is semidet.
%
%   Fails on a function that the program defines itself, which library(arithmetic) must still expand.

respelled(Expression, Respelled) :-
    (   compound(Expression)
    ->  mapargs(respelled, Expression, Call),
        ( function(Call, Own) -> Respelled = Own ; current_arithmetic_function(Call), Respelled = Call )
    ;   ( atom(Expression) -> current_arithmetic_function(Expression) ; true ),
        Respelled = Expression
    ).

%!  function(+Call, -Own) is semidet.

function(integer(X), truncate(X)).
function(round(X), floor(X + 1 rdiv 2)).
function(X / Y, float(X) / Y).
function(X ** Y, float(float(X) ** Y)).
function(exp(X, Y), float(float(X) ** Y)).

%!  evaluate(+Goal, +Respelled) is semidet.

:- public evaluate/2.

evaluate(Goal, Respelled) :-
    ( is_for_sicstus -> call(Respelled) ; call(Goal) ).
