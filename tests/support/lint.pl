:- module(lint, [lint/0]).

/** <module> Loads every Prolog source, and runs check/0 on it

`make lint` turns each warning into a failure.
*/

%!  lint is det.

lint :-
    forall(( member(Pattern, [ 'prolog/*.pl', 'prolog/skysudoku/*.pl', 'prolog/skysudoku/*/*.pl', 'prolog/skysudoku/*/*/*.pl',
                               'app/*.pl', 'docs/*.pl', 'tests/*.pl', 'tests/support/*.pl', 'tests/bench/*.pl'
                             ]),
             expand_file_name(Pattern, Files),
             member(File, Files)
           ),
           load_files(user:File, [if(not_loaded), imports([])])),
    check.
