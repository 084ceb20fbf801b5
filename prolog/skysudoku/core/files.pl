:- module(skysudoku_files,
          [ write_file/3,               % +Path, +Encoding, +Text
            named_path/2                % +Spec, -Path
          ]).
:- use_module(library(filesex), [chmod/2]).
:- if(current_prolog_flag(unix, true)).
:- autoload(library(unix), [dup/2]).
:- endif.

/** <module> Writes text to a file without losing its old contents on failure

A regular file is replaced atomically: the text is written to a temporary file in the same folder, which is then renamed.
Where that is impossible, the text is written directly. This applies to a device, a pipe, a descriptor such as `/dev/stdout`,
and a file in a folder that is not writable.

Paths are never normalised here. After a symbolic link to a folder, `..` means the parent of the link's target, which only
the operating system knows.
*/

%!  named_path(+Spec, -Path:atom) is det.
%
%   Spec is a text, or a term such as library(Name) that absolute_file_name/2 expands.

named_path(Spec, Path) :-
    ( is_of_type(text, Spec) -> text_to_string(Spec, Text), atom_string(Path, Text) ; absolute_file_name(Spec, Path) ).

%!  write_file(+Path, +Encoding, +Text) is det.
%
%   Writes Text to Path. Symbolic links are followed, and permissions are kept. Lines end as in Text on every system. An error names Path.

write_file(Path, Encoding, Text) :-
    catch(( destination(Path, Destination), write_to(Destination, Encoding, Text) ), error(Formal, Context), blame(Formal, Path, Context)).

%!  destination(+Path, -Destination) is det.
%
%   Destination is replaced(File) for an atomic replacement, through(File, Mode) for a direct write, or descriptor(Number) for a
%   file descriptor of this process.

destination(Path, Destination) :-
    % size_file/2 raises an error if symbolic links form a loop. read_link/3 would just fail, as if Path were not a link.
    catch(size_file(Path, _), error(existence_error(_, _), _), true),
    file_directory_name(Path, Folder),
    (   descriptor(Folder, Path, Own)
    ->  Destination = Own
    ;   read_link(Path, Link, _)
    ->  ( is_absolute_file_name(Link) -> Target = Link ; atomic_list_concat([Folder, Link], /, Target) ),
        destination(Target, Destination)
    ;   access_file(Folder, write),
        ( access_file(Path, exist) -> exists_file(Path), access_file(Path, write) ; true )
    ->  Destination = replaced(Path)
    ;   Destination = through(Path, write)
    ).

%!  descriptor(+Folder, +Path, -Destination) is semidet.
%
%   Path names a file descriptor of some process, such as `/dev/fd/1`. Opening it again in write mode would truncate the
%   file, and would give us a file position of our own, so that the shell could later overwrite our text.

descriptor(Folder, Path, Destination) :-
    current_prolog_flag(unix, true),
    file_base_name(Path, Name),
    atom_number(Name, Number),
    (   same_file(Folder, '/dev/fd')
    ->  Destination = descriptor(Number)
    ;   atom_concat(Folder, '/../../self/fd', Ours),
        exists_directory(Ours),
        same_file(Ours, '/dev/fd')
    ->  Destination = through(Path, append)
    ).

%!  write_to(+Destination, +Encoding, +Text) is det.
%
%   On Windows a new process inherits our open files, which can then be neither renamed nor deleted. So the grader starts its
%   processes under the mutex skysudoku_open_files too.

write_to(descriptor(Number), Encoding, Text) :-
    % What Prolog has already written to that descriptor must come first.
    forall(( stream_property(Own, file_no(Number)), stream_property(Own, output) ), flush_output(Own)),
    setup_call_cleanup(open('/dev/null', write, Stream, [encoding(Encoding)]),
                       ( dup(Number, Stream), write(Stream, Text), flush_output(Stream) ),
                       close(Stream, [force(true)])).
write_to(through(Path, Mode), Encoding, Text) :-
    setup_call_cleanup(open(Path, Mode, Stream, [encoding(Encoding), newline(posix)]),
                       ( write(Stream, Text), flush_output(Stream) ),
                       close(Stream, [force(true)])).
write_to(replaced(Path), Encoding, Text) :-
    temporary(Path, Temporary),
    call_cleanup(( with_mutex(skysudoku_open_files,
                              ( write_to(through(Temporary, write), Encoding, ""),
                                same_permissions(Path, Temporary),
                                write_to(through(Temporary, write), Encoding, Text)
                              )),
                   % Renaming fails if Path is a mount point, or another user's file in a sticky folder.
                   catch(rename_file(Temporary, Path), error(_, _), write_to(through(Path, write), Encoding, Text))
                 ),
                 ( exists_file(Temporary) -> delete_file(Temporary) ; true )).

%!  temporary(+Path, -Temporary) is det.
%
%   Temporary is an unused name in the folder of Path, because renaming is atomic only within one file system.

temporary(Path, Temporary) :-
    file_directory_name(Path, Folder),
    current_prolog_flag(pid, Process),
    flag(skysudoku_temporary, Number, Number + 1),
    format(atom(Temporary), '~w/.skysudoku-~d-~d.part', [Folder, Process, Number]).

%!  same_permissions(+Old, +New) is det.
%
%   Gives New the permissions of Old, plus write permission for us as its owner: Old may be writable only through its group.

same_permissions(Old, New) :-
    ( exists_file(Old) -> files_ex:file_mode_(Old, Mode), Bits is Mode /\ 0o777 \/ 0o200, chmod(New, Bits) ; true ).

%!  blame(+Formal, +Path, +Context) is det.
%
%   Raises the error with Path as its culprit, because the user knows nothing of the temporary file.

blame(Formal, Path, Context) :-
    (   memberchk(Formal-Own, [ existence_error(Kind, _)-existence_error(Kind, Path),
                                permission_error(Action, Kind, _)-permission_error(Action, Kind, Path),
                                io_error(Action, _)-io_error(Action, Path)
                              ])
    ->  throw(error(Own, Context))
    ;   throw(error(Formal, Context))
    ).
