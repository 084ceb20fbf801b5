:- module(test_process, [built_library/1, on_unix/0, unconfined/2, prolog_output/4, program_output/7, project_file/2, with_scratch_folder/2]).
:- use_module(library(process)).
:- use_module(library(filesex)).

/** <module> Runs another Prolog, for what a test cannot do to its own
*/

:- meta_predicate with_scratch_folder(-, 0).

project_file(Relative, Path) :-
    module_property(test_process, file(Here)),
    absolute_file_name('../..', Root, [relative_to(Here), file_type(directory)]),
    directory_file_path(Root, Relative, Path).

% The condition of a test that is about Unix itself: its shell, signals, links, permissions or devices.
on_unix :-
    current_prolog_flag(unix, true).

% Only Linux can confine a program, and elsewhere the grader runs none unless it is told to. All has Options and Permission.
unconfined(Options-Permission, All) :-
    ( current_prolog_flag(arch, Arch), sub_atom(Arch, _, _, _, linux) -> All = Options ; append(Options, [Permission], All) ).

% The engine that was built last, by make or by make dev.
built_library(File) :-
    current_prolog_flag(arch, Arch),
    current_prolog_flag(shared_object_extension, Extension),
    format(atom(Installed), 'lib/~w/skysudoku.~w', [Arch, Extension]),
    project_file(Installed, File).

% Runs Goal, a text, in the project's root. Output has both output and errors.
prolog_output(Arguments, Goal, Status, Output) :-
    current_prolog_flag(executable, Prolog),
    project_file('.', Root),
    % Windows cannot pass an argument that has both kinds of quote.
    process_create(Prolog, ['-f', none, '--no-packs', '-g', 'getenv(test_goal, Text), term_string(Goal, Text), call(Goal)', '-t', halt|Arguments],
                   [environment([test_goal = Goal]), cwd(Root), stdin(null), stdout(pipe(Out)), stderr(pipe(Out)), process(Process)]),
    call_cleanup(read_string(Out, _, Output), close(Out)),
    process_wait(Process, Status).

with_scratch_folder(Folder, Goal) :-
    tmp_file(skysudoku, Name),
    absolute_file_name(Name, Folder),
    setup_call_cleanup(make_directory(Folder), once(Goal), delete_directory_and_contents(Folder)).

% Runs a program in Folder, with the text Input.
program_output(Program, Arguments, Folder, Input, Status, Output, Errors) :-
    process_create(Program, Arguments, [cwd(Folder), stdin(pipe(In)), stdout(pipe(Out)), stderr(pipe(Err)), process(Process)]),
    catch(( write(In, Input), close(In) ), error(io_error(_, _), _), close(In, [force(true)])),
    call_cleanup(read_string(Out, _, Output), close(Out)),
    call_cleanup(read_string(Err, _, Errors), close(Err)),
    process_wait(Process, exit(Status)).
