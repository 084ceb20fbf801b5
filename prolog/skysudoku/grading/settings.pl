:- module(skysudoku_settings,
          [ limit_options/3,            % +Caller, +Options, -Limits
            source_files/4,             % +Caller, +What, @Files, -Paths
            must_be_case/3,             % +Caller, +Exercise, @Puzzle
            must_have_some/3,           % +Caller, +List, +Message
            memory_option/3,            % +Caller, +Options, -Memory
            existing_files/4,           % +Caller, +What, @Files, -Paths
            weights_option/4            % +Caller, +Options, +Puzzles, -Weights
          ]).
:- use_module('../core/errors').
:- use_module('../engine/options').
:- use_module('../rules/puzzle').
:- use_module(exercise).

/** <module> Checks the arguments and options of the grader
*/

%!  limit_options(+Caller, +Options, -Limits) is det.

limit_options(Caller, Options, limits(Seconds, Most)) :-
    refuse_rows(Caller, Options, 'a solver is given the puzzle alone'),
    own_option(Caller, Options, time_limit(Seconds)),
    own_option(Caller, Options, limit(Most)).

%!  source_files(+Caller, +What, @Files, -Paths:list(atom)) is det.

source_files(Caller, What, Files, Paths) :-
    must_be_list(Caller, What, Files),
    maplist(must_be_value(Caller, 'a file name', text), Files),
    maplist(source_path, Files, Paths),
    (   nth1(Index, Paths, Path),
        \+ exists_file(Path),
        split_string(Path, "*?", "", [_, _|_])
    ->  nth1(Index, Files, Pattern),
        raise(Caller, existence_error(source_sink, Pattern), 'this is a pattern: expand_file_name/2 gives its files', [])
    ;   true
    ).

%!  source_path(+File, -Path:atom) is det.

source_path(File, Path) :-
    text_to_string(File, Name),
    (   \+ exists_directory(Name),
        absolute_file_name(Name, Path, [file_type(prolog), access(read), file_errors(fail)])
    ->  true
    ;   absolute_file_name(Name, Path)
    ).

%!  must_be_case(+Caller, +Exercise, @Puzzle) is det.

must_be_case(Caller, Exercise, Puzzle) :-
    must_be_puzzle(Caller, Puzzle, _),
    (   exercise_goal(Exercise, Puzzle, _, _)
    ->  true
    ;   raise(Caller, domain_error(skysudoku_mini_puzzle, Puzzle),
              'a Mini-Sudoku is ss(latin(3), Givens), with one height to a cell', [])
    ).

%!  must_have_some(+Caller, +List, +Message) is det.

must_have_some(Caller, List, Message) :-
    ( List == [] -> raise(Caller, domain_error(non_empty_list, []), Message, []) ; true ).

%!  memory_option(+Caller, +Options, -Memory) is det.
%
%   The limit for the whole process allows for twice the stacks, because Prolog copies them when they grow.

memory_option(Caller, Options, memory(Stacks, Total)) :-
    own_option(Caller, Options, memory_limit(Stacks)),
    Total is 2*Stacks + 200 000 000.

%!  existing_files(+Caller, +What, @Files, -Paths:list(atom)) is det.

existing_files(Caller, What, Files, Paths) :-
    source_files(Caller, What, Files, Paths),
    (   nth1(Index, Paths, Path),
        \+ access_file(Path, exist)
    ->  nth1(Index, Files, File),
        raise(Caller, existence_error(source_sink, File), 'one of ~w was not found', [What])
    ;   true
    ).

%!  weights_option(+Caller, +Options, +Puzzles, -Weights) is det.

weights_option(Caller, Options, Puzzles, Weights) :-
    ( own_option(Caller, Options, weights(Given)) -> Weights = Given ; findall(1, member(_, Puzzles), Weights) ),
    must_be_list(Caller, 'the weights', Weights),
    maplist(must_be_value(Caller, 'a weight', points), Weights),
    (   same_length(Weights, Puzzles)
    ->  true
    ;   length(Puzzles, Count),
        raise(Caller, domain_error(skysudoku_weights, Weights), 'the ~d cases need one weight each', [Count])
    ).
