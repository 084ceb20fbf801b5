:- module(skysudoku_help,
          [ offer_help/0,
            declare_options/2           % +Predicate, +Options
          ]).
:- autoload(library(solution_sequences), [distinct/2]).
:- autoload(library(prolog_xref), [xref_source/2]).

/** <module> Lets help/1 and apropos/1 find the comments of each export

help/1 reads the comments in a predicate's source file only if PlDoc knows no mode for its module yet. That fails us in two
ways: a foreign predicate has no source file, and reading one file records just the first comment of each file that it
reexports. So each module that defines an export gets a '$mode'/2 clause that reads its file when PlDoc first asks.

apropos/1 searches only the index of the manual, so this module adds each export to that index.
*/

:- dynamic was_read/1, offered/1.
:- public read_comments/1.

%!  declare_options(+Predicate, +Options:list) is det.
%
%   A directive that does what predicate_options/3 does for Predicate's last argument, so that check_predicate_options/0 can
%   verify calls to it. predicate_options/3 itself would first load its library, which takes as long as starting Prolog.

declare_options(Name/Arity, Options) :-
    system:term_expansion((:- predicate_options(Name/Arity, Arity, Options)), Clauses),
    !,
    compile_aux_clauses(Clauses).

%!  offer_help is det.
%
%   Makes the exports of the module being loaded known to help/1 and apropos/1. Use it as a public module's last directive.

offer_help :-
    prolog_load_context(module, Face),
    ( offered(Face) -> true ; assertz(offered(Face)) ),
    module_property(Face, exports(Exports)),
    findall(Hook, ( member(Export, Exports), hook(Face, Export, Hook) ), All),
    list_to_set(All, Hooks),
    forall(member(Hook, Hooks),
           ( Hook = (Module:Head :- _),
             functor(Head, Name, Arity),
             multifile(Module:Name/Arity),
             compile_aux_clauses([Hook])
           )).

%!  hook(+Face, +Export, -Clause) is multi.
%
%   Clause lets PlDoc find the comment on Export of the public module Face. If Export is defined in a module that is embedded in the
%   engine, and so has no source file, Clause forwards to the comments in Face.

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
%   Stores the PlDoc comments of File. Fails if File was read before, which ends the recursion in the clause of hook/3.

read_comments(File) :-
    \+ was_read(File),
    assertz(was_read(File)),
    xref_source(File, [comments(store), silent(true)]).

:- multifile prolog_manual_index:man_object_property/2.

% Only apropos/1 leaves Object unbound. help/1 must get no answer, or it would look for the object's page in the manual.
prolog_manual_index:man_object_property(Object, summary(Summary)) :-
    var(Object),
    distinct(Name, export_summary(Face, Name/Arity, Summary)),
    Object = Face:Name/Arity.

%!  export_summary(-Face, -Export, -Summary:string) is nondet.
%
%   Face is a public module, and Summary is the first sentence of the comment on its Export.

export_summary(Face, Name/Arity, Summary) :-
    offered(Face),
    module_property(Face, exports(Exports)),
    sort(Exports, Sorted),
    member(Name/Arity, Sorted),
    functor(Head, Name, Arity),
    predicate_property(Face:Head, implementation_module(Module)),
    forall(( member(Owner, [Face, Module]), module_property(Owner, file(File)), exists_file(File) ), ignore(read_comments(File))),
    % Reading a comment has loaded PlDoc, whose parts cannot be autoloaded one by one.
    once(pldoc_process:doc_comment(Module:Name/Arity, _, Summary, _)).
