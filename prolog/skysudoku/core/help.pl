:- module(skysudoku_help,
          [ offer_help/0
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(library(solution_sequences), [distinct/2]).
:- autoload(library(pldoc/doc_process), [doc_comment/4]).
:- autoload(library(prolog_xref), [xref_source/2]).

/** <module> Lets help/1 and apropos/1 find the comments of each export

By itself help/1 reads the file of a predicate, unless its module has some documented mode. But a
foreign predicate has no file, and reading one file leaves the first comment of each that it reexports.
So each module with an export gets a first mode, which reads its file when PlDoc asks.

apropos/1 searches only the index of the manual, so this module adds each export to that index.
*/

:- dynamic was_read/1, offered/1.
:- public read_comments/1.

%!  offer_help is det.
%
%   A directive, for the end of a module that users load.

offer_help :-
    prolog_load_context(module, Face),
    ( offered(Face) -> true ; assertz(offered(Face)) ),
    module_property(Face, exports(Exports)),
    findall(Hook, ( member(Export, Exports), hook(Face, Export, Hook) ), All),
    forall(distinct(Hook, member(Hook, All)),
           ( Hook = (Module:Head :- _),
             functor(Head, Name, Arity),
             multifile(Module:Name/Arity),
             compile_aux_clauses([Hook])
           )).

%!  hook(+Face, +Export, -Clause) is multi.
%
%   A module that the engine carries has no file either: Face documents it.

hook(Face, Name/Arity, Clause) :-
    functor(Head, Name, Arity),
    predicate_property(Face:Head, implementation_module(Module)),
    (   module_property(Module, file(File)),
        exists_file(File)
    ->  Clause = (Module:'$mode'(Mode, Det) :- skysudoku_help:read_comments(File), Module:'$mode'(Mode, Det))
    ;   multifile(Face:'$pldoc'/4),
        member(Clause, [ (Module:'$mode'(Mode, Det) :- Face:'$mode'(Mode, Det)),
                         (Module:'$pldoc'(Name/Arity, At, Summary, Text) :- Face:'$pldoc'(Name/Arity, At, Summary, Text))
                       ])
    ).

%!  read_comments(+File) is semidet.
%
%   Succeeds once for each File.

read_comments(File) :-
    \+ was_read(File),
    assertz(was_read(File)),
    xref_source(File, [comments(store), silent(true)]).

:- multifile prolog_manual_index:man_object_property/2.

% help/1 asks about one object at a time, and would look for its page in the manual.
prolog_manual_index:man_object_property(Object, summary(Summary)) :-
    var(Object),
    distinct(Name, export_summary(Face, Name/Arity, Summary)),
    Object = Face:Name/Arity.

%!  export_summary(-Face, -Export, -Summary:string) is nondet.
%
%   Summary is the first sentence of the comment on Export.

export_summary(Face, Name/Arity, Summary) :-
    offered(Face),
    module_property(Face, exports(Exports)),
    sort(Exports, Sorted),
    member(Name/Arity, Sorted),
    functor(Head, Name, Arity),
    predicate_property(Face:Head, implementation_module(Module)),
    forall(( member(Owner, [Face, Module]), module_property(Owner, file(File)), exists_file(File) ), ignore(read_comments(File))),
    once(doc_comment(Module:Name/Arity, _, Summary, _)).
