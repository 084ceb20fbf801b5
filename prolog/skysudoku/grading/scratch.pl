:- module(skysudoku_scratch,
          [ with_scratch/2,             % -Scratch, :Goal
            new_folder/2                % +Scratch, -Folder
          ]).
:- use_module(library(filesex), [chmod/2, delete_directory_and_contents/1]).
:- use_module(library(process), [process_create/3, process_wait/2]).

/** <module> The temporary folder of one run of the grader
*/

:- meta_predicate with_scratch(-, 0).

%!  with_scratch(-Scratch, :Goal) is semidet.
%
%   On Unix a helper shell removes the folder when its standard input closes, which happens even if the grader is killed. The shell
%   tries twice, because a program may still be writing the first time.

with_scratch(Scratch, Goal) :-
    current_prolog_flag(windows, true),
    !,
    tmp_file(skysudoku, Name),
    absolute_file_name(Name, Scratch),
    setup_call_cleanup(make_directory(Scratch), once(Goal), catch(delete_directory_and_contents(Scratch), error(_, _), true)).
with_scratch(Scratch, Goal) :-
    tmp_file(skysudoku, Scratch),
    setup_call_cleanup(process_create(path(sh), ['-c', 'read line; rm -rf -- "$0" || { sleep 1; rm -rf -- "$0"; }', Scratch],
                                      [stdin(pipe(Line)), stdout(null), stderr(null), detached(true), process(Janitor)]),
                       ( make_directory(Scratch), chmod(Scratch, 0o700), once(Goal) ),
                       ( close(Line, [force(true)]), process_wait(Janitor, _) )).

%!  new_folder(+Scratch, -Folder) is det.

new_folder(Scratch, Folder) :-
    flag(skysudoku_folder, Number, Number + 1),
    atomic_list_concat([Scratch, Number], /, Folder),
    make_directory(Folder).
