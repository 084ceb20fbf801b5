:- module(test_loading, []).
:- use_module(library(plunit)).
:- use_module(library(filesex)).
:- use_module(library(skysudoku)).
:- use_module(support/process).

/** <module> The ways to load the library, and what a bad build says
*/

count("findall(Rows, skysudoku(ss(2, []), Rows), All), length(All, N), write(N)").

bare(Goal) :-
    built_library(File),
    format(string(Goal), 'use_foreign_library(~q)', [File]).

documented("use_module(prolog/skysudoku)").

% A copy of the Prolog sources without a build.
copy_sources(Folder, Main) :-
    project_file(prolog, Sources),
    directory_file_path(Folder, prolog, Copy),
    copy_directory(Sources, Copy),
    directory_file_path(Copy, 'skysudoku.pl', Main).

cargo_name(Name) :-
    current_prolog_flag(shared_object_extension, Extension),
    ( on_unix -> atom_concat('libskysudoku.', Extension, Name) ; Name = 'skysudoku.dll' ).

% The sources with a copy of the build that Damage has changed.
copy_build(Folder, Damage, Main) :-
    copy_sources(Folder, Main),
    directory_file_path(Folder, 'target/release', Release),
    make_directory_path(Release),
    cargo_name(Name),
    directory_file_path(Release, Name, Library),
    call(Damage, Bytes),
    setup_call_cleanup(open(Library, write, Out, [type(binary)]), write(Out, Bytes), close(Out)),
    chmod(Library, +x).

garbled("no library").

as_built(Bytes) :-
    built_library(File),
    read_file_to_string(File, Bytes, [type(binary)]).

renamed(Bytes) :-
    as_built(Built),
    atomic_list_concat(Parts, unpack_text, Built),
    atomic_list_concat(Parts, unpack_else, Bytes).

% A copy of the build and of all that it was built from.
copy_checkout(Folder, Main) :-
    copy_build(Folder, as_built, Main),
    maplist(project_file, [src, 'pack.pl'], [Sources, Pack]),
    directory_file_path(Folder, src, Copy),
    copy_directory(Sources, Copy),
    copy_file(Pack, Folder).

edit(Folder, Relative) :-
    directory_file_path(Folder, Relative, File),
    setup_call_cleanup(open(File, append, Out), nl(Out), close(Out)).

% What the bare engine in Folder makes of a rule.
bare_count(Folder, Arguments, Output) :-
    cargo_name(Name),
    format(string(Goal), "use_foreign_library('~w/target/release/~w'),
                          catch(( aggregate_all(count, skysudoku(ss(2, [anti_knight]), _), N), write(N) ),
                                error(existence_error(skysudoku_build, _), context(_, Message)), write(Message))", [Folder, Name]),
    prolog_output(Arguments, Goal, _, Output).

says_what_to_run(Main, Cause) :-
    prolog_output([Main], "catch(skysudoku_count(ss(1, []), _), error(existence_error(What, _), _), format('raised ~w', [What]))",
                  _, Output),
    ( on_unix -> Advice = "Run `make`" ; Advice = "Run `cargo build --release`" ),
    forall(member(Part, [Cause, Advice, "Rust", "raised skysudoku_build"]),
           assertion(sub_string(Output, _, _, _, Part))).

:- begin_tests(loading).

test(foreign_without_a_wrapper) :-
    predicate_property(skysudoku(_, _), foreign).
test(a_bare_engine_finds_the_rules, Status-Output == exit(0)-"168 4 168") :-
    bare(Load),
    Count = "aggregate_all(count, skysudoku(ss(2, [disjoint_groups]), _), N), write(N)",
    format(string(Goal), '~w, ~w, once(skysudoku(ss(2, []), [[A|_]|_], [max(A)])), format(" ~~w ", [A]), use_module(prolog/skysudoku), ~w',
           [Load, Count, Count]),
    prolog_output([], Goal, Status, Output).
test(in_any_order, [forall(member(Ways, [[bare], [documented], [bare, documented], [documented, bare]])),
                    Status-Output == exit(0)-"288"]) :-
    append(Ways, [count], Steps),
    maplist([Step, Text]>>call(test_loading:Step, Text), Steps, Goals),
    atomic_list_concat(Goals, ', ', Goal),
    prolog_output([], Goal, Status, Output).
test(as_a_script, Output == "288") :-
    count(Goal),
    prolog_output(['prolog/skysudoku.pl'], Goal, _, Output).
% Between two solutions, the memory that unloading has freed is used again.
test(unloading_during_a_search, [forall(member(Ending-Count, [true-"288", "!"-"1", "use_foreign_library(skysudoku:Library, install)"-"288"])),
                                 Status-Output == exit(0)-Count]) :-
    format(string(Goal),
           "once(( current_foreign_library(Library, _), Library = foreign(Name), sub_atom(Name, _, _, _, skysudoku) )),
            aggregate_all(count, ( skysudoku(ss(2, []), _),
                                   ignore(unload_foreign_library(Library)), \\+ current_predicate(skysudoku_engine:solve_/3),
                                   garbage_collect_clauses, garbage_collect_atoms,
                                   forall(( between(1, 24, Size), between(1, 10, _), numlist(1, Size, List) ), assertz(filler(List))),
                                   ~w
                                 ), Count), write(Count)", [Ending]),
    prolog_output(['prolog/skysudoku.pl'], Goal, Status, Output).
test(a_solve_compiles_no_reader_and_no_rule, Output == "[]") :-
    prolog_output(['prolog/skysudoku.pl'],
                  "skysudoku_count(ss(2, [v(4,n,1)]), _),
                   findall(File, ( source_file(File), member(Folder, [formats, draw, text, rules]),
                                   format(atom(Part), '/skysudoku/~w/', [Folder]), sub_atom(File, _, _, _, Part) ), Files), print(Files)",
                  _, Output).
test(messages_need_no_earlier_call, Output == "Height 1 is repeated in row 2") :-
    prolog_output(['prolog/skysudoku.pl'], "message_to_string(skysudoku(repeated(1, row(2))), Text), write(Text)", _, Output).
% Each thread is the first to need some of the same files, and the user's own predicates have the names of ours.
test(first_calls_at_once, Output == "[24,24,24,24,24,24]") :-
    prolog_output(['prolog/skysudoku.pl'],
                  "assertz(must_be_puzzle(_, _, _) :- throw(mine)), assertz(with_fixed_rules(_) :- throw(mine)), P = ss(2, [anti_knight]),
                   concurrent(6, [ skysudoku_count(P, A), aggregate_all(count, skysudoku(P, _), B),
                                   ( skysudoku_minimize(P, M), skysudoku_count(M, C) ),
                                   ( skysudoku_read(text('.Shape~4x4.AntiKnight'), R), skysudoku_count(R, D) ),
                                   ( with_output_to(string(_), skysudoku_print(P)), skysudoku_count(P, E) ),
                                   aggregate_all(count, ( skysudoku(ss(2, []), Rows), \\+ skysudoku_violation(P, Rows, _) ), F)
                                 ], []),
                   print([A, B, C, D, E, F])",
                  _, Output).
test(a_time_limit_leaves_no_file_half_loaded, Output == "24") :-
    prolog_output(['prolog/skysudoku.pl'],
                  "Goal = ( skysudoku_read(text('.Shape~4x4.AntiKnight'), P), skysudoku_count(P, N) ),
                   catch(call_with_time_limit(0.005, Goal), _, true), call(Goal), print(N)",
                  _, Output).
% Each goal would run for long, and the limit ends while it loads its files.
test(a_time_limit_outlasts_loading,
     [ forall(member(Goal, [ "skysudoku_generate(8, _, [views(minimal)])", "skysudoku_count(ss(3, [cage(9, [1-1,1-2])]), _)",
                             "skysudoku_minimize(ss(8, [v(9,n,1), v(9,w,1)]), _), repeat, fail" ])),
       Output == "stopped"
     ]) :-
    format(string(Limited), "use_module(library(time)), catch(call_with_time_limit(0.005, (~w)), time_limit_exceeded, write(stopped))", [Goal]),
    prolog_output(['prolog/skysudoku.pl'], Limited, _, Output).
% library(clpfd) turns the call of maplist/2 into a helper predicate, whose name one of ours would get too.
test(the_users_program_stays_out_of_ours, Output == "48") :-
    with_scratch_folder(Folder,
                        ( directory_file_path(Folder, 'mine.pl', File),
                          setup_call_cleanup(open(File, write, Out),
                                             format(Out, ":- use_module(library(clpfd)).~n:- op(0, yfx, user:(-)).~ncell(_, _) :- fail.~n\c
                                                          mine(Rows, Cells) :- maplist(cell(Rows), Cells).~n", []),
                                             close(Out)),
                          prolog_output(['prolog/skysudoku.pl', File], "skysudoku_count(ss(2, [cage(3, [-(1,1), -(1,2)])]), N), print(N)", _, Output)
                        )).
test(without_autoloading, Status-Output == exit(0)-"24") :-
    prolog_output(['prolog/skysudoku.pl'], "set_prolog_flag(verbose, silent), set_prolog_flag(autoload, false), skysudoku_count(ss(2, [anti_knight]), N), print(N)",
                  Status, Output).
test(missing_build) :-
    with_scratch_folder(Folder, ( copy_sources(Folder, Main), says_what_to_run(Main, "has not been built") )).
test(broken_build) :-
    with_scratch_folder(Folder, ( copy_build(Folder, garbled, Main), says_what_to_run(Main, "another Prolog") )).
% Like a build for another version of Prolog, this one loads but lacks a predicate.
test(outdated_build) :-
    with_scratch_folder(Folder, ( copy_build(Folder, renamed, Main), says_what_to_run(Main, "another Prolog") )).
% As after a pull: the engine has every predicate, but is not of these sources.
test(newer_sources) :-
    with_scratch_folder(Folder,
                        ( copy_checkout(Folder, Main),
                          edit(Folder, 'src/solver/tests.rs'),
                          count(Goal),
                          assertion(prolog_output([Main], Goal, exit(0), "288")),
                          edit(Folder, 'src/lib.rs'),
                          says_what_to_run(Main, "other sources"),
                          prolog_output([Main], "catch(skysudoku(ss(1, []), _), error(existence_error(_, _), _), write(refused))", _, Output),
                          assertion(string_concat(_, "refused", Output))
                        )).
test(a_checkout_with_crlf, Output == "24") :-
    with_scratch_folder(Folder,
                        ( copy_checkout(Folder, Main),
                          forall(directory_member(Folder, File, [recursive(true), extensions([pl, rs])]),
                                 ( read_file_to_string(File, Text, [encoding(utf8)]),
                                   setup_call_cleanup(open(File, write, Out, [encoding(utf8), newline(dos)]), write(Out, Text), close(Out))
                                 )),
                          prolog_output([Main], "skysudoku_count(ss(2, [anti_knight]), N), print(N)", _, Output)
                        )).
test(a_bare_engine_takes_only_its_own_rules) :-
    with_scratch_folder(Folder,
                        ( copy_checkout(Folder, _),
                          assertion(bare_count(Folder, [], "24")),
                          edit(Folder, 'src/lib.rs'),
                          bare_count(Folder, [], Stale),
                          assertion(sub_string(Stale, _, _, _, "other sources")),
                          directory_file_path(Folder, prolog, Rules),
                          delete_directory_and_contents(Rules),
                          bare_count(Folder, [], Alone),
                          assertion(sub_string(Alone, _, _, _, "two folders above")),
                          assertion(bare_count(Folder, ['-p', 'library=prolog'], "24"))
                        )).
% The second run loads what the first has compiled.
test(quick_load_files, Outputs == ["24 96 24", "24 96 24"]) :-
    with_scratch_folder(Folder,
                        ( copy_build(Folder, as_built, _),
                          format(string(Goal), "set_prolog_flag(qcompile, auto), use_module('~w/prolog/skysudoku'),
                                                use_module('~w/prolog/skysudoku/grade'), use_module('~w/prolog/skysudoku/clpfd'),
                                                skysudoku_count(ss(2, [anti_knight]), A), skysudoku_count(ss(2, [cage(5, [1-1,1-2])]), B),
                                                aggregate_all(count, skysudoku_clpfd(ss(2, [anti_knight]), _), C),
                                                with_output_to(string(_), skysudoku_booklet(current_output, [ss(1, [])])),
                                                format('~~w ~~w ~~w', [A, B, C])", [Folder, Folder, Folder]),
                          findall(Output, ( between(1, 2, _), prolog_output([], Goal, _, Output) ), Outputs)
                        )).
% The state runs when the files that it was made from are gone.
test(saved_state, Output == "288") :-
    with_scratch_folder(Kept,
                        ( directory_file_path(Kept, 'app.state', State),
                          with_scratch_folder(Folder,
                                              ( copy_build(Folder, as_built, Main),
                                                format(string(Save), 'qsave_program(~q, [foreign(save), goal(true)])', [State]),
                                                prolog_output([Main], Save, exit(0), _)
                                              )),
                          count(Goal),
                          prolog_output(['-x', State], Goal, _, Output)
                        )).
test(clpfd_needs_no_build, Output == "[[1]]") :-
    with_scratch_folder(Folder,
                        ( copy_sources(Folder, _),
                          directory_file_path(Folder, 'prolog/skysudoku/clpfd.pl', File),
                          prolog_output([File], "skysudoku_clpfd(ss(1, []), Rows), write(Rows)", _, Output)
                        )).

% In one session, for reading one file's comments may spoil those of another.
test(help, Status-Output == exit(0)-"") :-
    prolog_output(['-p', 'library=prolog'],
                  "forall(( member(Library, [skysudoku, skysudoku/grade, skysudoku/clpfd, skysudoku/mini]), use_module(library(Library)), \c
                            absolute_file_name(library(Library), File, [file_type(prolog), access(read)]), \c
                            module_property(Module, file(File)), module_property(Module, exports(Exports)), member(Name/Arity, Exports) ), \c
                          forall(member(Topic, [Name/Arity, Name]), \c
                                 ( with_output_to(string(Text), help(Topic)), atom_concat(Name, '(', Head), sub_string(Text, _, _, _, Head) )))",
                  Status, Output).
test(apropos, forall(member(Query-Name, [skysudoku-"skysudoku_count/", "'skysudoku booklet'"-"skysudoku_booklet/"]))) :-
    format(string(Goal), "use_module(library(skysudoku)), apropos(~w)", [Query]),
    prolog_output(['-p', 'library=prolog'], Goal, exit(0), Output),
    assertion(sub_string(Output, _, _, _, Name)).

:- end_tests(loading).
