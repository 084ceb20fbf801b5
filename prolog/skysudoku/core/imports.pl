:- module(skysudoku_imports,
          [ with_imports/1              % :Goal
          ]).
:- use_module(library(lists), [member/2]).

/** <module> Loads what a module has declared with autoload/2

Prolog drops the exception of a time limit that ends while a call autoloads its predicate, and a search that follows could then
run for ever. So each predicate that may search loads its imports first, in a way that lets such an exception through.
*/

:- meta_predicate with_imports(0).
:- dynamic is_loaded/1.

%!  with_imports(:Goal) is nondet.

with_imports(Module:Goal) :-
    (   is_loaded(Module)
    ->  true
    ;   sig_atomic(forall(( Module:'$autoload'(_, _, import(Indicators)), member(Name/Arity, Indicators), functor(Head, Name, Arity) ),
                          ignore(predicate_property(Module:Head, defined)))),
        assertz(is_loaded(Module))
    ),
    call(Module:Goal).
