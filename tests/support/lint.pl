:- module(lint, [lint/0]).
:- use_module(library(filesex)).
:- use_module(library(pldoc)).
:- use_module(library(pldoc/doc_process), []).
:- use_module(library(prolog_xref)).

/** <module> Loads every Prolog source, runs check/0 on it, and checks that each layer imports only from those below it

`make lint` turns each warning into a failure, that of a wrong PlDoc mode too. It halts before the
command line's main/0 can run.
*/

%!  lint is det.

lint :-
    doc_collect(true),
    use_module(library(skysudoku), []),
    findall(File, ( member(Folder, [prolog, app, docs, tests]), directory_member(Folder, File, [recursive(true), extensions([pl]), exclude_directory(corpus)]) ), Files),
    forall(member(File, Files), load_files(user:File, [if(not_loaded), imports([])])),
    check,
    forall(( module_property(Module, file(Path)), layer(Path, _), import_module(Module, user) ),
           print_message(warning, format('~w inherits from user', [Path]))),
    forall(( member(File, Files), wrong_import(File, Imported) ),
           print_message(warning, format('~w imports ~w, which is in a higher layer', [File, Imported]))).

%!  wrong_import(+File, -Imported) is nondet.

wrong_import(File, Imported) :-
    absolute_file_name(File, Path),
    layer(Path, Own),
    xref_source(Path, [silent(true)]),
    xref_uses_file(Path, _, Imported),
    layer(Imported, Other),
    Other > Own.

%!  layer(+Path, -Height:integer) is semidet.
%
%   Fails for a file that is not in the library. A folder or file that the list does not have is an error.

layer(Path, Height) :-
    absolute_file_name(prolog, Library, [file_type(directory)]),
    atom_concat(Library, Rest, Path),
    atomic_list_concat([_|Names], /, Rest),
    ( Names = [skysudoku, Name|_] -> true ; Names = [Name] ),
    Layers = [core, rules, engine, text, draw, formats, api, 'skysudoku.pl', 'clpfd.pl', 'mini.pl', grading, class, 'grade.pl', cli],
    ( nth1(Height, Layers, Name) -> true ; domain_error(layer, Name) ).
