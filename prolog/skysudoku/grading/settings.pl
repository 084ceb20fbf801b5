:- module(skysudoku_settings,
          [ limit_options/3,            % +Caller, +Options, -Limits
            source_files/4,             % +Caller, +What, @Files, -Paths
            must_be_case/3,             % +Caller, +Exercise, @Puzzle
            must_have_some/3,           % +Caller, +List, +Message
            memory_option/3,            % +Caller, +Options, -Memory
            preload_option/3,           % +Caller, +Options, -Paths
            weights_option/4,           % +Caller, +Options, +Puzzles, -Weights
            sheet_option/4,             % +Caller, +Options, +Name, -Files
            feedback_option/4           % +Caller, +Options, +Paths, -Texts
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(filesex), [make_directory_path/1]).
:- use_module(library(lists), [member/2, nth1/3, same_length/2]).
:- use_module('../api/options').
:- use_module('../pure/errors').
:- use_module('../pure/puzzle').
:- use_module(exercise).
:- use_module(feedback, [feedback_files/3]).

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
    (   absolute_file_name(Name, Path, [file_type(prolog), access(read), file_errors(fail)])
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
%   While the stacks grow there are two copies of them.

memory_option(Caller, Options, memory(Stacks, Total)) :-
    own_option(Caller, Options, memory_limit(Stacks)),
    Total is 2*Stacks + 200 000 000.

%!  preload_option(+Caller, +Options, -Paths) is det.

preload_option(Caller, Options, Paths) :-
    own_option(Caller, Options, preload(Files)),
    source_files(Caller, 'the files to preload', Files, Paths),
    (   nth1(Index, Paths, Path),
        \+ exists_file(Path)
    ->  nth1(Index, Files, File),
        raise(Caller, existence_error(source_sink, File), 'a file to preload was not found', [])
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

%!  sheet_option(+Caller, +Options, +Name, -Files:list) is det.
%
%   Files has the file of the option, if any. It is checked first, so that no long run is wasted.

sheet_option(Caller, Options, Name, Files) :-
    Option =.. [Name, File],
    (   own_option(Caller, Options, Option)
    ->  must_be_writable(Caller, Name, File),
        Files = [File]
    ;   Files = []
    ).

%!  feedback_option(+Caller, +Options, +Paths, -Texts:list) is det.
%
%   Texts has file(File), or `none`, for each program.

feedback_option(Caller, Options, Paths, Texts) :-
    (   own_option(Caller, Options, feedback(Given))
    ->  text_to_string(Given, Folder),
        catch(make_directory_path(Folder), error(_, _),
              raise(Caller, permission_error(create, directory, Given), 'the folder of the option feedback/1 cannot be made', [])),
        feedback_files(Folder, Paths, Files),
        maplist(must_be_writable(Caller, feedback), Files),
        findall(file(File), member(File, Files), Texts)
    ;   findall(none, member(_, Paths), Texts)
    ).

%!  must_be_writable(+Caller, +Name, +File) is det.

must_be_writable(Caller, Name, File) :-
    (   access_file(File, write),
        \+ exists_directory(File)
    ->  true
    ;   raise(Caller, permission_error(open, source_sink, File), 'the file of the option ~w/1 cannot be written', [Name])
    ).
