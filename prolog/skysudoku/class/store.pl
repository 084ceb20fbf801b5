:- module(skysudoku_store_of_marks,
          [ with_store/4,               % +Caller, +Sheet, -Store, :Goal
            store_folder/2,             % +Store, -Folder
            stored/3,                   % +Store, ?Name, -Value
            store/3,                    % +Store, +Name, +Value
            stored_path/3,              % +Store, +Path, -Relative
            publish/4,                  % +Store, +Path, +Encoding, +Text
            was_published/2,            % +Store, +Path
            is_changed/2,               % +Store, +Path
            file_digest/2,              % +Path, -Digest
            bytes_digest/2              % +Bytes, -Digest
          ]).
:- use_module(library(filesex), [copy_file/2, directory_file_path/3, directory_member/3, make_directory_path/1, relative_file_name/3]).
:- use_module(library(readutil), [read_file_to_string/3]).
:- use_module(library(sha), [hash_atom/2, sha_hash/3]).
:- use_module('../core/files').

/** <module> Keeps the results of a class from one run to the next, and writes the outputs without losing anyone's work

The store of `marks.csv` is the folder `marks.store`. Each of its `.pl` files has one fact kept(Format, Name, Value),
and is replaced whole, so an interruption loses nothing that was stored. Without a sheet, a store lasts for one run.

The store has a digest of what the grader last wrote to each output file. Any other content there is taken for a person's edit.
*/

:- meta_predicate with_store(+, +, -, 0).
:- dynamic kept/3.

%!  with_store(+Caller, +Sheet, -Store, :Goal) is semidet.
%
%   Sheet is file(Path) or `none`. The store is locked, because a second process would write an outdated sheet.

with_store(Caller, Sheet, store(Number, Place), Goal) :-
    flag(skysudoku_store, Number, Number + 1),
    call_cleanup((   Sheet = file(Path),
                     \+ is_device(Path)
                 ->  ( file_name_extension(Stem, csv, Path) -> true ; Stem = Path ),
                     atom_concat(Stem, '.store', Folder),
                     Place = folder(Folder),
                     setup_call_cleanup(lock(Caller, Folder, Lock), ( load(Caller, Number, Folder), once(Goal) ), unlock(Folder, Lock))
                 ;   Place = memory,
                     once(Goal)
                 ),
                 retractall(kept(Number, _, _))).

%!  is_device(+Path) is semidet.
%
%   Path exists but is no regular file (a pipe, for example), or is a name such as /dev/stdout. No store can lie beside it.

is_device(Path) :-
    file_directory_name(Path, Folder),
    ( memberchk(Folder, ['/dev', '/dev/fd', '/proc/self/fd']) -> true ; access_file(Path, exist), \+ exists_file(Path) ).

%!  lock(+Caller, +Folder, -Lock) is det.
%!  unlock(+Folder, +Lock) is det.
%
%   A run that stored nothing leaves no folder.

lock(Caller, Folder, Lock) :-
    ( exists_directory(Folder) -> true ; make_directory(Folder) ),
    directory_file_path(Folder, lock, File),
    catch(open(File, write, Lock, [lock(write), wait(false)]), error(permission_error(lock, _, _), _),
          raise(Caller, permission_error(lock, directory, Folder), 'another run is grading into it', [])).

unlock(Folder, Lock) :-
    close(Lock, [force(true)]),
    (   directory_files(Folder, [_, _, _])
    ->  directory_file_path(Folder, lock, File),
        delete_file(File),
        delete_directory(Folder)
    ;   true
    ).

%!  load(+Caller, +Number, +Folder) is det.

load(Caller, Number, Folder) :-
    forall(directory_member(Folder, File, [extensions([pl])]),
           (   catch(setup_call_cleanup(open(File, read, In, [encoding(utf8)]), read_term(In, Fact, [module(system)]), close(In)),
                     error(syntax_error(_), _), fail),
               subsumes_term(kept(1, _, _), Fact)
           ->  Fact = kept(_, Name, Value),
               assertz(kept(Number, Name, Value))
           ;   raise(Caller, domain_error(skysudoku_store, File), 'the file ~w is damaged, or comes from a later version', [File])
           )).

%!  store_folder(+Store, -Folder) is semidet.
%!  stored(+Store, ?Name, -Value) is nondet.
%!  store(+Store, +Name, +Value) is det.

store_folder(store(_, folder(Folder)), Folder).

stored(store(Number, _), Name, Value) :-
    ( ground(Name) -> once(kept(Number, Name, Value)) ; kept(Number, Name, Value) ).

store(Store, Name, Value) :-
    (   store_folder(Store, Folder)
    ->  format(string(Key), '~k', [Name]),
        bytes_digest(Key, Digest),
        functor(Name, Kind, _),
        format(atom(File), '~w/~w-~w.pl', [Folder, Kind, Digest]),
        format(string(Text), '~k.~n', [kept(1, Name, Value)]),
        write_file(File, utf8, Text)
    ;   true
    ),
    arg(1, Store, Number),
    transaction(( retractall(kept(Number, Name, _)), assertz(kept(Number, Name, Value)) )).

%!  stored_path(+Store, +Path, -Relative:atom) is det.
%
%   Relative is Path as seen from the sheet's folder, so that the teacher can move that folder. With no sheet it is absolute.

stored_path(Store, Path, Relative) :-
    absolute_file_name(Path, Absolute),
    (   store_folder(Store, Folder)
    ->  absolute_file_name(Folder, Origin),
        relative_file_name(Absolute, Origin, Relative)
    ;   Relative = Absolute
    ).

%!  publish(+Store, +Path, +Encoding, +Text) is det.
%
%   Writes Text. A file that the teacher has edited is left alone if Text is what was written last time. Otherwise the edited
%   file is copied into the store before it is overwritten.

publish(Store, Path, Encoding, Text) :-
    string_bytes(Text, Codes, Encoding),
    string_codes(Bytes, Codes),
    bytes_digest(Bytes, New),
    stored_path(Store, Path, Name),
    ( stored(Store, written(Name), Known) -> true ; Known = [] ),
    ( exists_file(Path), \+ is_device(Path) -> file_digest(Path, Old) ; Old = none ),
    (   Known = [New|Earlier],
        Old \== none,
        ( Old == New -> true ; \+ memberchk(Old, Earlier) )
    ->  true
    ;   ( \+ memberchk(Old, [none, New|Known]), store_folder(Store, Folder) -> set_aside(Folder, Path) ; true ),
        % The old digest is recorded too, in case the run is interrupted before the file is written.
        store(Store, written(Name), [New, Old]),
        file_directory_name(Path, Parent),
        make_directory_path(Parent),
        write_file(Path, octet, Bytes)
    ).

%!  set_aside(+Folder, +Path) is det.

set_aside(Folder, Path) :-
    file_base_name(Path, Name),
    format(atom(Replaced), '~w/replaced', [Folder]),
    make_directory_path(Replaced),
    once(( between(1, inf, Number), format(atom(Copy), '~w/~d-~w', [Replaced, Number, Name]), \+ exists_file(Copy) )),
    copy_file(Path, Copy),
    print_message(warning, format('~w is written anew. What it held was not the grader''s alone, so a copy is kept as ~w', [Path, Copy])).

%!  was_published(+Store, +Path) is semidet.
%!  is_changed(+Store, +Path) is semidet.

was_published(Store, Path) :-
    stored_path(Store, Path, Name),
    stored(Store, written(Name), _).

is_changed(Store, Path) :-
    stored_path(Store, Path, Name),
    stored(Store, written(Name), [Last|_]),
    exists_file(Path),
    \+ file_digest(Path, Last).

%!  file_digest(+Path, -Digest:atom) is det.
%!  bytes_digest(+Bytes:string, -Digest:atom) is det.

file_digest(Path, Digest) :-
    read_file_to_string(Path, Bytes, [type(binary)]),
    bytes_digest(Bytes, Digest).

bytes_digest(Bytes, Digest) :-
    sha_hash(Bytes, Hash, []),
    hash_atom(Hash, Digest).
