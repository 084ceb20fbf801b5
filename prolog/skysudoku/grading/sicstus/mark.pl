:- module(skysudoku_sicstus_mark,
          [ is_program/1,               % +Module
            is_for_sicstus/0,
            mark_for_sicstus/0
          ]).
:- set_module(base(system)).

/** <module> Which modules are the program, and which system it was written for
*/

%!  is_program(+Module) is semidet.

is_program(Module) :-
    module_property(Module, class(user)),
    \+ sub_atom(Module, 0, _, _, skysudoku_sicstus).

%!  is_for_sicstus is semidet.
%
%   True if the program was written for SICStus. A name that both systems define then gets the meaning it has in SICStus.

:- dynamic is_for_sicstus/0.

%!  mark_for_sicstus is det.
%
%   Records that the program uses a predicate, a library or syntax that only SICStus has.

mark_for_sicstus :-
    ( is_for_sicstus -> true ; assertz(is_for_sicstus) ).
