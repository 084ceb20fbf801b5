:- module(skysudoku_engine,
          [ ask_/5, solve_/3, diagram_/5, diagram_bytes_/1, template_/4, option_/4, random_/4, tour_/3, pack_text/2, unpack_text/3,
            is_built_from_/1, confine_/3, usage_/3, stage_/4, zip_/3
          ]).
:- use_module(library(shlib), [load_foreign_library/2, unload_foreign_library/1]).
:- use_module(progress, []).

/** <module> Finds and loads the compiled engine, and exports its private foreign predicates

They are described in `src/prolog/`: `ask.rs`, `solve.rs`, `helpers.rs` and `grading.rs`.
*/

%!  load_build is det.
%
%   Loads the newest build of the engine in this checkout or pack. The build must come from the sources beside it, and define
%   skysudoku/2,3 and all the exports of this module. Otherwise this prints an error that says what to run, and
%   defines the missing predicates to raise the same error.

load_build :-
    catch(load_newest, error(Formal, _), true),
    (   var(Formal)
    ->  true
    ;   root(Root),
        state(Formal, State),
        ( current_prolog_flag(unix, true) -> Build = '`make` in that folder, or pack_rebuild(skysudoku) for a pack' ; Build = '`cargo build --release` in that folder' ),
        format(atom(Message), '~w. Run ~w, and restart Prolog. Building needs Rust (https://rustup.rs) and libclang', [State, Build]),
        Error = error(existence_error(skysudoku_build, Root), context(_, Message)),
        print_message(error, Error),
        forall(missing(Head), compile_aux_clauses([(Head :- throw(Error))]))
    ).

%!  load_newest is det.

load_newest :-
    findall(Time-(Folder/Name), build_file(Folder, Name, Time), Builds),
    ( max_member(_-(Folder/Name), Builds) -> true ; throw(error(existence_error(skysudoku_build, none), _)) ),
    % The library is loaded through the alias foreign/1, so that a saved state can include it.
    asserta(user:file_search_path(foreign, Folder)),
    load_foreign_library(skysudoku:foreign(Name), install),     % raises errors that we can catch
    (   \+ missing(_),
        root(Root),
        is_built_from_(Root)
    ->  use_foreign_library(skysudoku:foreign(Name), install)   % registers it for saved states
    ;   unload_foreign_library(foreign(Name)),
        throw(error(existence_error(skysudoku_build, other), _))
    ).

%!  root(-Folder:atom) is det.

root(Root) :-
    module_property(skysudoku_engine, file(File)),
    absolute_file_name('../../..', Root, [relative_to(File), file_type(directory)]).

%!  missing(-Head) is nondet.

missing(Module:Head) :-
    module_property(skysudoku_engine, exports(Private)),
    member(Module:Indicators, [skysudoku:[skysudoku/2, skysudoku/3], skysudoku_engine:Private]),
    member(Name/Arity, Indicators),
    \+ current_predicate(Module:Name/Arity),
    functor(Head, Name, Arity).

%!  build_file(-Folder:atom, -Name:atom, -Time) is nondet.
%
%   Folder holds the shared library Name, last modified at Time. `make` puts it in `lib/`, and Cargo in `target/release/`.

build_file(Folder, Name, Time) :-
    root(Root),
    current_prolog_flag(arch, Arch),
    current_prolog_flag(shared_object_extension, Extension),
    member(Path-Name, [lib/Arch-skysudoku, target/release-libskysudoku, target/release-skysudoku]),
    format(atom(Folder), '~w/~w', [Root, Path]),
    member(Suffix, [Extension, dylib]),
    format(atom(File), '~w/~w.~w', [Folder, Name, Suffix]),
    exists_file(File),
    time_file(File, Time).

%!  state(+Formal, -State:atom) is det.

state(existence_error(skysudoku_build, none), 'It has not been built') :- !.
state(existence_error(skysudoku_build, _), 'It was built for another Prolog, or from other sources') :- !.
state(shared_object(_, Why), State) :- !,
    format(atom(State), 'It may have been built for another Prolog or machine (~w)', [Why]).
state(Formal, State) :-
    format(atom(State), 'Loading it raised ~q', [Formal]).

:- multifile prolog:message//1.

prolog:message(error(existence_error(skysudoku_build, Root), context(Caller, Message))) -->
    { var(Caller) },
    [ 'skysudoku cannot load its engine from ~w'-[Root], nl, '~w.'-[Message] ].

:- load_build.
