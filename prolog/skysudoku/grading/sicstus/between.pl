:- module(skysudoku_sicstus_between,
          [ numlist/2, numlist/3, numlist/5, repeat/1
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [last/2]).

/** <module> What SWI-Prolog's library(between) for SICStus lacks, or has in fewer modes
*/

%!  numlist(?Upper, ?List) is semidet.
%!  numlist(?Lower, ?Upper, ?List) is semidet.
%!  numlist(?Lower, ?Step, ?Upper, ?Length, ?List) is semidet.
%
%   List runs from Lower to Upper in steps of Step. One of the four numbers may be unbound, or all if List is known.

numlist(Upper, List) :- numlist(1, Upper, List).
numlist(Lower, Upper, List) :- numlist(Lower, 1, Upper, _, List).

numlist(Lower, Step, Upper, Length, List) :-
    List = [Lower|Others],
    ( is_list(List) -> length(List, Length), last(List, Upper) ; true ),
    (   var(Length)
    ->  Length is (Upper - Lower) // Step + 1
    ;   var(Step)
    ->  Step is (Upper - Lower) // (Length - 1)
    ;   var(Lower)
    ->  Lower is Upper - Step*(Length - 1)
    ;   true
    ),
    Length > 0,
    length(List, Length),
    foldl(stepped(Step), Others, Lower, Upper).

%!  stepped(+Step, ?Number, +Before, ?Number) is semidet.

stepped(Step, Number, Before, Number) :-
    Number is Before + Step.

%!  repeat(+Times) is nondet.

repeat(Times) :-
    between(1, Times, _).
