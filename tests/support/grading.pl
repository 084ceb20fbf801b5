:- module(test_grading, [save/4, graded/5, verdicts/4, quietly/1]).
:- use_module(library(skysudoku/grade)).
:- use_module(process).

/** <module> Grades programs that are given as texts
*/

:- meta_predicate quietly(0).

quietly(Goal) :-
    current_prolog_flag(verbose, Old),
    setup_call_cleanup(set_prolog_flag(verbose, silent), once(Goal), set_prolog_flag(verbose, Old)).

save(Folder, Name, Text, File) :-
    file_name_extension(Name, pl, Base),
    directory_file_path(Folder, Base, File),
    setup_call_cleanup(open(File, write, Out, [encoding(utf8)]), write(Out, Text), close(Out)).

graded(Files, Cases, Options, Results, Table) :-
    unconfined(Options-confine(false), All),
    quietly(with_output_to(string(Table), skysudoku_grade(Files, Cases, Results, All))).

% Of each program on each case.
verdicts(Texts, Cases, Options, Verdicts) :-
    with_scratch_folder(Folder,
                        ( findall(File, ( nth1(Number, Texts, Text), atom_concat(p, Number, Name), save(Folder, Name, Text, File) ), Files),
                          graded(Files, Cases, Options, Results, _)
                        )),
    maplist(arg(3), Results, Verdicts).
