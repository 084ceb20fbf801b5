:- module(skysudoku_files,
          [ replace_file/4              % +Path, +Options, -Stream, :Goal
          ]).
:- set_module(base(system)).
:- use_module(library(filesex), [chmod/2, directory_file_path/3]).

/** <module> Writes a file whole or not at all
*/

:- meta_predicate replace_file(+, +, -, 0).

%!  replace_file(+Path, +Options, -Stream, :Goal) is semidet.
%
%   Goal writes UTF-8 to Stream, which is a new file until it is complete. Options are those of
%   open/4. A link and the permissions stay as they were, and a device or a pipe is written to.

replace_file(Given, Options, Stream, Goal) :-
    ( read_link(Given, _, Path) -> true ; Path = Given ),
    (   access_file(Given, exist),
        \+ ( exists_file(Given), access_file(Given, write) )
    ->  written(Given, Options, Stream, Goal)
    ;   temporary(Path, Temporary),
        catch(call_cleanup(( written(Temporary, Options, Stream, ( same_permissions(Path, Temporary), Goal )),
                             rename_file(Temporary, Path)
                           ),
                           ( exists_file(Temporary) -> delete_file(Temporary) ; true )),
              error(Formal, Context),
              blame(Formal, Given, Context))
    ).

%!  written(+Path, +Options, -Stream, :Goal) is semidet.

:- meta_predicate written(+, +, -, 0).

written(Path, Options, Stream, Goal) :-
    setup_call_cleanup(open(Path, write, Stream, [encoding(utf8)|Options]),
                       ( once(Goal), flush_output(Stream) ),
                       close(Stream, [force(true)])).

%!  temporary(+Path, -Temporary) is det.
%
%   In the same folder, for only there is renaming one step.

temporary(Path, Temporary) :-
    file_directory_name(Path, Folder),
    current_prolog_flag(pid, Process),
    flag(skysudoku_temporary, Number, Number + 1),
    format(atom(Name), '.skysudoku-~d-~d.part', [Process, Number]),
    directory_file_path(Folder, Name, Temporary).

%!  same_permissions(+Old, +New) is det.

same_permissions(Old, New) :-
    ( exists_file(Old) -> files_ex:file_mode_(Old, Mode), Bits is Mode /\ 0o777, chmod(New, Bits) ; true ).

%!  blame(+Formal, +Path, +Context) is det.
%
%   The user knows nothing of the temporary file.

blame(Formal, Path, Context) :-
    (   memberchk(Formal-Own, [ existence_error(source_sink, _)-existence_error(source_sink, Path),
                                permission_error(Action, source_sink, _)-permission_error(Action, source_sink, Path),
                                io_error(Action, _)-io_error(Action, Path)
                              ])
    ->  throw(error(Own, Context))
    ;   throw(error(Formal, Context))
    ).
