:- module(skysudoku_help,
          [ offer_help/0
          ]).
:- use_module(library(lists), [member/2]).
:- autoload(library(prolog_xref), [xref_source/2]).

/** <module> Lets help/1 find the comments of each export

By itself help/1 reads the file of a predicate, unless its module has some documented mode. But a
foreign predicate has no file, and reading one file leaves the first comment of each that it reexports.
So each module with an export gets a first mode, which reads its file when PlDoc asks.
*/

:- dynamic was_read/1.
:- public mode/4.

%!  offer_help is det.
%
%   A directive, for the end of a module that users load.

offer_help :-
    prolog_load_context(module, Face),
    module_property(Face, exports(Exports)),
    findall(Module, ( member(Name/Arity, Exports),
                      functor(Head, Name, Arity),
                      predicate_property(Face:Head, implementation_module(Module))
                    ), All),
    sort(All, Modules),
    forall(member(Module, Modules),
           ( multifile(Module:'$mode'/2),
             compile_aux_clauses([(Module:'$mode'(Mode, Determinism) :- skysudoku_help:mode(Face, Module, Mode, Determinism))])
           )).

%!  mode(+Face, +Module, ?Mode, ?Determinism) is nondet.
%
%   A module that the engine carries has no file either: Face documents it.

mode(Face, Module, Mode, Determinism) :-
    (   module_property(Module, file(File)),
        exists_file(File)
    ->  \+ was_read(File),
        assertz(was_read(File)),
        xref_source(File, [comments(store), silent(true)]),
        Module:'$mode'(Mode, Determinism)
    ;   Module \== Face,
        Face:'$mode'(Mode, Determinism)
    ).
