:- module(skysudoku_confinement,
          [ must_be_confinable/1,       % +Caller
            confined_process/6          % +Readable, +Folder, +Program, +Arguments, +Options, -Process
          ]).
:- use_module(library(filesex), [directory_file_path/3]).
:- use_module(library(process), [process_create/3]).
:- use_module(library(readutil), [read_file_to_string/3]).
:- use_module('../core/errors').
:- use_module('../engine/foreign', [confine_/3]).

/** <module> Starts a process with restricted access to files, and no network

The kernel confines a thread irreversibly, and with it every process that the thread starts. So each process is started by a
new thread, which then ends.
*/

:- meta_predicate in_own_thread(0).

%!  must_be_confinable(+Caller) is det.

must_be_confinable(Caller) :-
    in_own_thread(confine_([], [], Answer)),
    (   Answer = refused(Why)
    ->  raise(Caller, resource_error(skysudoku_confinement),
              'the programs cannot be confined here, for ~w. The option confine(false), which is --no-confine, runs them with your rights', [Why])
    ;   true
    ).

%!  confined_process(+Readable:list, +Folder, +Program, +Arguments, +Options, -Process) is det.
%
%   As process_create/3. The process may read Readable and what Prolog needs, and write in Folder. Secrets are often kept in the
%   environment, so the process inherits only SWI_HOME_DIR and LD_LIBRARY_PATH.

confined_process(Readable, Folder, Program, Arguments, Options, Process) :-
    findall(Path, prolog_needs(Path), Needed),
    append(Readable, Needed, All),
    findall(Name = Value, ( member(Name, ['SWI_HOME_DIR', 'LD_LIBRARY_PATH']), getenv(Name, Value) ), Kept),
    Environment = ['PATH' = '/usr/bin:/bin', 'LC_ALL' = 'C.UTF-8', 'HOME' = Folder, 'TMP' = Folder, 'TMPDIR' = Folder|Kept],
    in_own_thread(( confine_(All, [Folder, '/dev/null'], done),
                    process_create(Program, Arguments, [env(Environment), process(Process)|Options])
                  )).

%!  prolog_needs(-Path) is nondet.
%
%   Prolog must read Path in order to run. Packs and our engine are left out, because a program could solve puzzles with them.

prolog_needs(Path) :-
    current_prolog_flag(executable, Path).
prolog_needs(Path) :-
    current_prolog_flag(home, Home),
    directory_files(Home, Names),
    member(Name, Names),
    \+ memberchk(Name, ['.', '..', pack]),
    directory_file_path(Home, Name, Path).
prolog_needs(Path) :-
    module_property(skysudoku_confinement, file(Here)),
    ( file_directory_name(Here, Path) ; module_property(skysudoku_loading, file(Path)) ).
prolog_needs(Path) :-
    member(Path, ['/bin', '/usr/bin', '/usr/lib/locale', '/etc/ld.so.cache', '/etc/localtime', '/dev/urandom']).
prolog_needs(Path) :-
    setof(Library, shared_library(Library), Libraries),
    member(Library, Libraries),
    file_base_name(Library, Name),
    \+ sub_atom(Name, _, _, _, skysudoku),
    ( sub_atom(Name, 0, _, _, 'libc.so') -> file_directory_name(Library, Path) ; Path = Library ).

%!  shared_library(-Path) is nondet.
%
%   Path is a shared library that this process has loaded. The same Path may be given more than once.

shared_library(Path) :-
    read_file_to_string('/proc/self/maps', Text, []),
    split_string(Text, "\n", "", Lines),
    member(Line, Lines),
    once(sub_string(Line, _, _, _, ".so")),
    once(sub_string(Line, Start, _, _, "/")),
    sub_atom(Line, Start, _, 0, Path).

%!  in_own_thread(:Goal) is semidet.

in_own_thread(Goal) :-
    setup_call_cleanup(message_queue_create(Queue),
                       ( thread_create(( Goal, thread_send_message(Queue, Goal) ), Thread),
                         thread_join(Thread, Status),
                         ( Status = exception(Error) -> throw(Error) ; thread_get_message(Queue, Goal, [timeout(0)]) )
                       ),
                       message_queue_destroy(Queue)).
