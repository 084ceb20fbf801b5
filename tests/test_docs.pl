:- module(test_docs, []).
:- use_module(library(plunit)).
:- use_module(library(skysudoku)).
:- use_module(library(skysudoku/rules/registry), [rule/3, rule_option/2]).
:- use_module(support/process).

/** <module> Runs the toplevel queries in the documentation

A query starts with `?- ` in a block of Prolog, and ends with the first line that
ends in a full stop. What follows, up to an empty line or the end of the block,
is what it prints and then its answer: `true.`, `false.` or some of its bindings.
Later queries may use the variables of earlier ones as `$Name`.
*/

page(File) :-
    member(Pattern, ['README.md', 'docs/*.md']),
    project_file(Pattern, Path),
    expand_file_name(Path, Files),
    member(File, Files).

queries(File, Queries) :-
    read_file_to_string(File, Text, [encoding(utf8)]),
    split_string(Text, "\n", "", All),
    prolog_lines(All, outside, Lines),
    findall(Query-Reply,
            ( append(_, [First|Later], Lines),
              string_concat("?- ", Start, First),
              once(( append(Head, [Last|Rest], [Start|Later]), string_concat(_, ".", Last) )),
              append(Head, [Last], QueryLines),
              atomic_list_concat(QueryLines, '\n', Query),
              once(( append(Reply, [End|_], Rest), memberchk(End, ["", "```"]) ))
            ),
            Queries).

prolog_lines([], _, []).
prolog_lines([Line|All], Where, Lines) :-
    ( Where == inside -> Lines = [Line|More] ; Lines = More ),
    ( Line == "```prolog" -> Next = inside ; Line == "```" -> Next = outside ; Next = Where ),
    prolog_lines(All, Next, More).

check_query(Module, Query-Reply, Known0, Known) :-
    term_string(Written, Query, [module(Module), variable_names(Names)]),
    mapsubterms(earlier(Names, Known0), Written, Goal),
    with_output_to(string(Printed), ( Module:Goal -> Holds = true ; Holds = false )),
    split_string(Printed, "\n", "", PrintedLines),
    (   append(Output, [""], PrintedLines),
        append(Output, AnswerLines, Reply),
        atomic_list_concat(AnswerLines, '\n', Answer),
        term_string(Bindings, Answer, [module(Module), variable_names(AnswerNames)]),
        maplist(named(Names), AnswerNames),
        ( Holds == true -> identical(Bindings) ; Bindings == false )
    ->  include(ground, Names, New),
        append(New, Known0, Known)
    ;   throw(format('~w~nprinted~n~wand gave ~w with ~q', [Query, Printed, Holds, Names]))
    ).

earlier(Names, Known, $(Variable), Value) :-
    member(Name = Same, Names),
    Same == Variable,
    memberchk(Name = Value, Known).

named(Names, Name = Value) :-
    memberchk(Name = Value, Names).

identical(true).
identical(A = B) :-
    A =@= B.
identical((A, B)) :-
    identical(A),
    identical(B).

% In a scratch folder, for the queries that write files.
check_page(File) :-
    queries(File, Queries),
    file_base_name(File, Module),
    project_file(prolog, Library),
    with_scratch_folder(Folder,
                        setup_call_cleanup(( working_directory(Old, Folder),
                                             asserta(user:file_search_path(library, Library), Clause)
                                           ),
                                           foldl(check_query(Module), Queries, [], _),
                                           ( working_directory(_, Old), erase(Clause) ))).

:- begin_tests(docs).

test(queries, forall(page(File))) :-
    check_page(File).
test(format_examples, true(length(Examples, 8))) :-
    project_file('docs/formats.md', File),
    read_file_to_string(File, Text, [encoding(utf8)]),
    split_string(Text, "\n", "", Lines),
    findall(Format-Example,
            ( member(Line, Lines), split_string(Line, "`", "", ["| ", Name, Holds, Example, " |"]),
              string_concat(_, "| ", Holds), \+ sub_string(Name, _, _, _, "("), atom_string(Format, Name)
            ),
            Examples),
    forall(member(Format-Example, Examples),
           assertion(( skysudoku_read(text(Example), Puzzle, [format(Format)]), skysudoku(Puzzle, _) ))).
test(variant_pictures, Missing == [g, v]) :-
    project_file('docs/variants.md', Page),
    read_file_to_string(Page, Text, [encoding(utf8)]),
    project_file('docs/variants/puzzles.txt', List),
    read_file_to_terms(List, Pictures, []),
    forall(member(picture(Name, Puzzle), Pictures),
           ( format(atom(Link), 'variants/~w.svg', [Name]),
             assertion(sub_string(Text, _, _, _, Link)),
             absolute_file_name(Link, File, [relative_to(Page)]),
             read_file_to_string(File, Saved, []),
             assertion(with_output_to(string(Saved), skysudoku_write(current_output, Puzzle, [format(svg)]))),
             assertion(skysudoku_unique(Puzzle, _))
           )),
    findall(Name, ( rule(Name, _, _), \+ rule_option(Name, own), \+ memberchk(picture(Name, _), Pictures) ), Missing).
test(the_readme_has_queries) :-
    once(page(Readme)),
    queries(Readme, [_, _|_]).

:- end_tests(docs).
