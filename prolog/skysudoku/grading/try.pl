:- module(skysudoku_trying,
          [ skysudoku_try/2,            % +Files, +Puzzle
            skysudoku_try/3,            % +Files, +Puzzle, +Options
            tell_command/3              % +Exercise, +Files, +Puzzle
          ]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../engine/options').
:- use_module(judge).
:- use_module(scratch).
:- use_module(settings).
:- use_module(supervisor).
:- use_module(verdicts).

/** <module> Runs a student's own program as the grader would

Load this through library(skysudoku/grade).
*/

:- declare_options(skysudoku_try/3).

%!  skysudoku_try(+Files:list, +Puzzle) is det.
%!  skysudoku_try(+Files:list, +Puzzle, +Options) is det.
%
%   Loads Files in a process of their own, as skysudoku_grade/4 does, so they may be written for SICStus. Prints their load
%   problems, what they write, their first ten answers to Puzzle, and the verdict. The program is yours, so it is not confined.
%   The options are time_limit/1, exercise/1 and limit/1, which is the most answers that are checked.

skysudoku_try(Files, Puzzle) :-
    try(skysudoku_try/2, Files, Puzzle, []).

skysudoku_try(Files, Puzzle, Options) :-
    try(skysudoku_try/3, Files, Puzzle, Options).

%!  try(+Caller, +Files, +Puzzle, +Options) is det.

try(Caller, Files, Puzzle, Options) :-
    existing_files(Caller, 'the files', Files, Paths),
    must_have_some(Caller, Paths, 'there is no file to try'),
    own_option(Caller, Options, exercise(Exercise)),
    must_be_case(Caller, Exercise, Puzzle),
    limit_options(Caller, Options, Limits),
    memory_option(skysudoku_grade/4, [], Memory),
    Setup = _{exercise: Exercise, preloads: [], memory: Memory, load_errors: warn, scratch: Scratch, readable: all, output: std},
    flush_output,
    with_scratch(Scratch, with_program(source(none, Paths), Setup, Program,
                                       ( program_report(Program, Limits, answers(Puzzle, []), outcome(Answers, End, _, _)),
                                         program_loaded(Program, Loaded)
                                       ))),
    forall(( Loaded = ready(Problems), member(Problem, Problems) ), tell_verdict(load_error(Problem))),
    forall(limit(10, member(Rows, Answers)), format('Rows = ~q~n', [Rows])),
    judge(Puzzle, Limits, Answers, End, Verdict),
    tell_verdict(Verdict).

%!  tell_command(+Exercise, +Files, +Puzzle) is det.
%
%   Prints a shell command that calls skysudoku_try/3. In a file name, each character that a shell would expand is written as a Prolog escape.

tell_command(Exercise, Files, Puzzle) :-
    findall(Quoted, ( member(File, Files), atom_codes(File, Codes), format(atom(Quoted), '\'~@\'', [forall(member(Code, Codes), put_safely(Code))]) ),
            Names),
    atomic_list_concat(Names, ', ', List),
    ( Exercise == mini -> Options = ', [exercise(mini)]' ; Options = '' ),
    format('~nWith the pack skysudoku, this command runs the query as we did, also in a program for SICStus:~n~n'),
    format('swipl -g "use_module(library(skysudoku/grade)), skysudoku_try([~w], ~q~w)" -t halt~n', [List, Puzzle, Options]).

%!  put_safely(+Code) is det.

put_safely(Code) :-
    ( ( Code < 0x20 ; memberchk(Code, `'"$\`\\!%`) ) -> format('\\u~|~`0t~16r~4+', [Code]) ; put_code(Code) ).
