:- module(test_files, []).
:- use_module(library(plunit)).
:- use_module(library(skysudoku)).
:- use_module(support/process).

/** <module> A write reaches the file that was named, and no other
*/

% Runs Script in an empty folder. There `write FILE` writes a puzzle, as a user who is not root, or
% prints the error.
shell_output(Script, Output) :-
    current_prolog_flag(executable, Prolog),
    project_file('prolog/skysudoku.pl', Library),
    Goal = "with_output_to(string(_), skysudoku_write(current_output, ss(1, []))), ( geteuid(0) -> setuid(65534) ; true ),
            getenv(named, File), catch(skysudoku_write(file(File), ss(1, [])), error(Formal, _), print(Formal))",
    format(string(Whole), 'umask 0; chmod 777 .; write() { named=$1 "$0" -f none --no-packs -g "$goal" -t halt "$library"; }
                           library=$1 goal=$2; ~w; chmod -R u+w .; rm -r ./*', [Script]),
    with_scratch_folder(Folder, program_output(path(sh), ['-c', Whole, Prolog, Library, Goal], Folder, "", _, Output, Errors)),
    assertion(Errors == "").

links("mkdir -p real/sub; ln -s real/sub alias; ln -s ../target real/sub/out; echo other > target; echo old > real/target").

script(Script, "other\nss(1,[]).\n") :-
    links(Links),
    member(Name, ['alias/out', 'alias/../target']),
    format(string(Script), '~w; write ~w; cat target real/target', [Links, Name]).
script("ln -s new link; write link; cat new", "ss(1,[]).\n").
script("ln -s b a; ln -s a b; write a > /dev/null; readlink a b", "b\na\n").
script(Script, "before\nss(1,[]).\nafter\n") :-
    member(Name-Descriptor-Redirection, ['/dev/stdout'-1-(>>), '/dev/stdout'-1-(>), '/dev/stderr'-2-(>), '/dev/fd/5'-5-(>>),
                                         '/dev/fd/5'-5-(>), link-1-(>>)]),
    format(string(Script), 'ln -s /dev/stdout link; { echo before >&~d; write ~w; echo after >&~d; } ~d~w log; cat log',
           [Descriptor, Name, Descriptor, Descriptor, Redirection]).
script("mkdir locked; echo old > locked/file; chmod 555 locked; write locked/file; cat locked/file", "ss(1,[]).\n").
script("mkdir locked; chmod 555 locked; write locked/file", "permission_error(open,source_sink,'locked/file')").
script("echo old > file; chmod 444 file; write file; cat file", "permission_error(open,source_sink,file)old\n").
script("mkdir shared; chmod 1777 shared; echo old > shared/file; write shared/file; cat shared/file; ls -A shared", "ss(1,[]).\nfile\n").
script("touch file; write none/file", "existence_error(source_sink,'none/file')").
script("mkfifo pipe; cat pipe & write pipe; wait", "ss(1,[]).\n").

:- begin_tests(files).

test(from_a_shell, [condition(on_unix), forall(script(Script, Expected)), Output == Expected]) :-
    shell_output(Script, Output).
test(a_failed_write_destroys_nothing,
     [condition(on_unix),
      forall(member(Goal, [ "skysudoku_write(file(F), ss(5, []), [format(grid)])", "skysudoku_booklet(file(F), [ss(1, [])])",
                            "length(Cases, 200), maplist(=(ss(1, [])), Cases), with_output_to(string(_), skysudoku_grade([none], Cases, _, [csv(F)]))"
                          ])),
      Output-Text-Files == "failed"-"ss(1,[]).\n"-[kept]]) :-
    with_scratch_folder(Folder,
                        ( directory_file_path(Folder, kept, File),
                          skysudoku_write(file(File), ss(1, [])),
                          format(string(Limited), "set_prolog_flag(verbose, silent), use_module(library(skysudoku/grade)), F = ~q,
                                                   on_signal(xfsz, _, ignore), rlimit(fsize, _, 500),
                                                   catch(( ~w ), error(io_error(write, F), _), write(failed))", [File, Goal]),
                          prolog_output(['-p', 'library=prolog', 'prolog/skysudoku.pl'], Limited, _, Output),
                          read_file_to_string(File, Text, []),
                          directory_files(Folder, All),
                          subtract(All, ['.', '..'], Files)
                        )).
test(a_link_and_permissions_stay, [condition(on_unix), Text == "ss(2,[]).\n"]) :-
    with_scratch_folder(Folder,
                        ( maplist(directory_file_path(Folder), [real, link], [Real, Link]),
                          skysudoku_write(file(Real), ss(1, [])),
                          chmod(Real, 0o700),
                          link_file(Real, Link, symbolic),
                          skysudoku_write(file(Link), ss(2, [])),
                          access_file(Real, execute),
                          read_file_to_string(Real, Text, [])
                        )).
test(a_device, [condition(on_unix), Output == "ss(1,[]).\n"]) :-
    prolog_output(['prolog/skysudoku.pl'], "skysudoku_write(file('/dev/stdout'), ss(1, []))", _, Output).

test(a_file_is_replaced_by_the_same_bytes_on_each_system, Bytes-Files == "ss(2,[]).\n"-['a b.pl']) :-
    with_scratch_folder(Folder,
                        ( directory_file_path(Folder, 'a b.pl', File),
                          forall(member(Shape, [1, 2]), skysudoku_write(file(File), ss(Shape, []))),
                          read_file_to_string(File, Bytes, [type(binary)]),
                          findall(Name, ( directory_member(Folder, Path, []), file_base_name(Path, Name) ), Files)
                        )).

:- end_tests(files).
