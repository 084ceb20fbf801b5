:- module(skysudoku_outputs,
          [ publish/4,                  % +Store, +Path, +Encoding, +Text
            was_published/2,            % +Store, +Path
            is_changed/2                % +Store, +Path
          ]).
:- use_module(library(filesex), [copy_file/2, make_directory_path/1]).
:- use_module('../core/files').
:- use_module(store).

/** <module> Writes the grader's files without losing anyone's work

The store has a digest of what the grader last wrote to each file. Any other content is someone's work.
*/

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
    ;   ( memberchk(Old, [none, New|Known]) -> true ; set_aside(Store, Path) ),
        % The old digest is recorded too, in case the run is interrupted before the file is written.
        store(Store, written(Name), [New, Old]),
        file_directory_name(Path, Folder),
        make_directory_path(Folder),
        write_file(Path, octet, Bytes)
    ).

%!  set_aside(+Store, +Path) is det.
%
%   Copies Path into the store's folder `replaced` and warns. Does nothing if the store has no folder.

set_aside(Store, Path) :-
    (   store_folder(Store, Folder)
    ->  file_base_name(Path, Name),
        format(atom(Replaced), '~w/replaced', [Folder]),
        make_directory_path(Replaced),
        once(( between(1, inf, Number), format(atom(Copy), '~w/~d-~w', [Replaced, Number, Name]), \+ exists_file(Copy) )),
        copy_file(Path, Copy),
        print_message(warning, format('~w is written anew. What it held was not the grader''s alone, so a copy is kept as ~w', [Path, Copy]))
    ;   true
    ).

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
