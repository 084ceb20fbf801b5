:- module(skysudoku_sicstus,
          [ op(760, yfx, #<=>),
            op(750, xfy, #=>),
            op(750, yfx, #<=),
            domain/3,                   % +Variables, +Min, +Max
            (#<=>)/2,                   % +P, +Q
            (#=>)/2,                    % +P, +Q
            (#<=)/2                     % +P, +Q
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/3]).
:- autoload(library(clpfd), [(ins)/2, (#<==>)/2, (#==>)/2, (#<==)/2]).

/** <module> What a program written for SICStus expects of library(clpfd)

A graded program inherits these, unless it defines its own.
*/

%!  domain(+Variables:list, +Min, +Max) is semidet.

domain(Variables, Min, Max) :-
    ins(Variables, '..'(Min, Max)).

%!  #<=>(+P, +Q) is semidet.
%!  #=>(+P, +Q) is semidet.
%!  #<=(+P, +Q) is semidet.

P #<=> Q :-
    maplist(respelled, [P, Q], [A, B]),
    #<==>(A, B).

P #=> Q :-
    maplist(respelled, [P, Q], [A, B]),
    #==>(A, B).

P #<= Q :-
    maplist(respelled, [P, Q], [A, B]),
    #<==(A, B).

%!  respelled(+Formula, -Respelled) is det.

respelled(Formula, Respelled) :-
    (   compound(Formula)
    ->  compound_name_arguments(Formula, Name, Arguments),
        ( memberchk(Name-Own, [(#<=>)-(#<==>), (#=>)-(#==>), (#<=)-(#<==)]) -> true ; Own = Name ),
        maplist(respelled, Arguments, Parts),
        compound_name_arguments(Respelled, Own, Parts)
    ;   Respelled = Formula
    ).

:- multifile user:goal_expansion/2.

% For those of our connectives that stand inside one of library(clpfd).
user:goal_expansion(Goal, Respelled) :-
    compound(Goal),
    compound_name_arity(Goal, Name, _),
    memberchk(Name, ['#/\\', '#\\/', '#\\']),
    respelled(Goal, Respelled),
    Respelled \== Goal.
