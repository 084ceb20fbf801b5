:- module(lint, [lint/0]).
:- use_module(library(pldoc)).
:- use_module(library(pldoc/doc_process), []).

/** <module> Loads every Prolog source, and runs check/0 on it

`make lint` turns each warning into a failure, that of a wrong PlDoc mode too. It halts before the
command line's main/0 can run.
*/

%!  lint is det.

lint :-
    doc_collect(true),
    forall(( member(Pattern, [ 'prolog/*.pl', 'prolog/skysudoku/*.pl', 'prolog/skysudoku/*/*.pl', 'prolog/skysudoku/*/*/*.pl',
                               'app/*.pl', 'docs/*.pl', 'tests/*.pl', 'tests/support/*.pl', 'tests/bench/*.pl'
                             ]),
             expand_file_name(Pattern, Files),
             member(File, Files)
           ),
           load_files(user:File, [if(not_loaded), imports([])])),
    check.
