:- module(skysudoku_version,
          [ root/1,                     % -Folder
            is_version_of_sources/1,    % +Version
            sources_version/1,          % -Version
            engine_source/1             % -File
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).

/** <module> Which engine these Prolog files belong to

A version is a hash of the engine's sources. `build.rs` calls this module too, and compiles the version into the engine.
*/

%!  root(-Folder:atom) is det.

root(Root) :-
    module_property(skysudoku_version, file(File)),
    absolute_file_name('../../..', Root, [relative_to(File), file_type(directory)]).

%!  is_version_of_sources(+Version:atom) is semidet.
%
%   An engine with this Version was built from the sources beside these files. A copy without `src/` accepts any Version.

is_version_of_sources(Version) :-
    forall(sources_version(Own), Own == Version).

%!  sources_version(-Version:atom) is semidet.
%
%   Version is a hash of `pack.pl` and of the files in `src/`. Fails in a copy without `src/`.

sources_version(Version) :-
    findall(File, engine_source(File), [First|Others]),
    maplist(file_bytes, [First|Others], Texts),
    variant_sha1(Texts, Version).

%!  engine_source(-File:atom) is nondet.
%
%   The engine is built from File. The Rust tests are left out, so that editing a test needs no new build.

engine_source(File) :-
    root(Root),
    atom_concat(Root, '/src', Sources),
    exists_directory(Sources),
    ( atom_concat(Root, '/pack.pl', File) ; source_file_in(Sources, File) ).

%!  source_file_in(+Folder, -File) is nondet.

source_file_in(Folder, File) :-
    directory_files(Folder, Listed),
    msort(Listed, Names),
    member(Name, Names),
    \+ sub_atom(Name, 0, _, _, '.'),
    \+ memberchk(Name, ['tests.rs', testing]),
    atomic_list_concat([Folder, /, Name], Path),
    (   exists_directory(Path)
    ->  source_file_in(Path, File)
    ;   file_name_extension(_, Extension, Name),
        memberchk(Extension, [rs, pl]),
        File = Path
    ).

%!  file_bytes(+File, -Bytes:string) is det.

file_bytes(File, Bytes) :-
    setup_call_cleanup(open(File, read, In, [type(binary)]), read_string(In, _, Bytes), close(In)).
