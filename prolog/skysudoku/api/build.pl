:- module(skysudoku_build, [load_build/1]).
:- use_module(library(lists), [max_member/2, member/2]).
:- use_module(library(shlib), [load_foreign_library/2]).

/** <module> Finds and loads the compiled engine
*/

%!  load_build(+Expected:list) is det.
%
%   Loads the newest build in this checkout or pack, which must define each of the
%   Module:Indicators in Expected. If that cannot be done, prints an error that says
%   what to run, and defines the missing predicates to raise the same error.

load_build(Expected) :-
    catch(load_newest(Expected), error(Formal, Context), true),
    (   var(Formal)
    ->  true
    ;   explain(error(Formal, Context), Error),
        print_message(error, Error),
        forall(missing(Expected, Head), compile_aux_clauses([(Head :- throw(Error))]))
    ).

%!  load_newest(+Expected) is det.

load_newest(Expected) :-
    findall(Time-File, ( build_file(File), time_file(File, Time) ), Builds),
    (   max_member(_-Newest, Builds)
    ->  load_foreign_library(skysudoku:Newest, install),        % raises its errors
        use_foreign_library(skysudoku:Newest, install)          % tells a saved state
    ;   throw(error(existence_error(skysudoku_build, none), _))
    ),
    (   missing(Expected, _)
    ->  throw(error(existence_error(skysudoku_build, other), _))
    ;   true
    ).

%!  missing(+Expected, -Head) is nondet.

missing(Expected, Module:Head) :-
    member(Module:Indicators, Expected),
    member(Name/Arity, Indicators),
    \+ current_predicate(Module:Name/Arity),
    functor(Head, Name, Arity).

%!  build_file(-File:atom) is nondet.
%
%   File was made by `make`, or by Cargo alone.

build_file(File) :-
    root(Root),
    current_prolog_flag(arch, Arch),
    current_prolog_flag(shared_object_extension, Extension),
    member(Path-Suffix, [ lib/Arch/skysudoku-Extension,
                          target/release/libskysudoku-so,
                          target/release/libskysudoku-dylib
                        ]),
    format(atom(File), '~w/~w.~w', [Root, Path, Suffix]),
    exists_file(File).

%!  root(-Root:atom) is det.

root(Root) :-
    module_property(skysudoku_build, file(File)),
    absolute_file_name('../../..', Root, [relative_to(File), file_type(directory)]).

%!  explain(+Cause, -Error) is det.

explain(Cause, error(existence_error(skysudoku_build, Root), context(_, Message))) :-
    root(Root),
    state(Cause, State),
    format(atom(Message),
           '~w. Run `make` in that folder, or pack_rebuild(skysudoku) for a pack, and restart Prolog',
           [State]).

%!  state(+Cause, -State:text) is det.

state(error(existence_error(skysudoku_build, none), _), 'It has not been built') :- !.
state(error(existence_error(skysudoku_build, _), _), 'It was built for another Prolog, or from older sources') :- !.
state(error(shared_object(_, Why), _), State) :- !,
    format(atom(State), 'It may have been built for another Prolog or machine (~w)', [Why]).
state(error(Formal, _), State) :-
    format(atom(State), 'Loading it raised ~q', [Formal]).

:- multifile prolog:message//1.

prolog:message(error(existence_error(skysudoku_build, Root), context(Caller, Message))) -->
    { var(Caller) },
    [ 'skysudoku cannot load its engine from ~w'-[Root], nl, '~w.'-[Message] ].
