:- module(skysudoku_handout,
          [ skysudoku_test_file/2       % +Sink, +Puzzles
          ]).
:- use_module(library(readutil), [read_file_to_string/3]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../../skysudoku', [skysudoku/2]).
:- use_module('../core/errors').
:- use_module('../core/sink').
:- use_module('../rules/puzzle').
:- use_module(exercise).
:- use_module(settings, [must_have_some/3]).

/** <module> A file with which students test their programs

Load this through library(skysudoku/grade).
*/

%!  checks(-Text:string) is det.

:- prolog_load_context(directory, Folder),
   absolute_file_name('test_file.txt', File, [relative_to(Folder)]),
   read_file_to_string(File, Text, []),
   compile_aux_clauses([checks(Text)]).

%!  skysudoku_test_file(+Sink, +Puzzles:list) is det.
%
%   Writes one ISO Prolog file with Puzzles, their solutions and check_all/0, which reports on each and succeeds if all pass. It
%   needs nothing of this library. If all Puzzles are Mini-Sudoku, the file calls solve/9, and otherwise skysudoku/2.
%
%   @error representation_error(max_skysudoku_solutions) if a puzzle has over 1000 solutions.

skysudoku_test_file(Sink, Puzzles) :-
    Caller = skysudoku_test_file/2,
    must_be_list(Caller, 'the puzzles', Puzzles),
    must_have_some(Caller, Puzzles, 'there is no case'),
    forall(member(Puzzle, Puzzles), must_be_puzzle(Caller, Puzzle, _)),
    ( forall(member(Puzzle, Puzzles), exercise_goal(mini, Puzzle, _, _)) -> Exercise = mini ; Exercise = skyscraper ),
    checks(Checks),
    with_output_to(string(Text), ( write(Checks), forall(nth1(Number, Puzzles, Case), write_case(Caller, Exercise, Case, Number)) )),
    write_to(Caller, Sink, Text).

%!  write_case(+Caller, +Exercise, +Puzzle, +Number) is det.

write_case(Caller, Exercise, Puzzle, Number) :-
    findall(Solution, limit(1001, skysudoku(Puzzle, Solution)), Solutions),
    (   length(Solutions, 1001)
    ->  raise(Caller, representation_error(max_skysudoku_solutions), 'case ~d has over 1000 solutions', [Number])
    ;   exercise_goal(Exercise, Puzzle, Rows, Goal)
    ),
    numbervars(Rows, 0, _),
    format('~W.~n', [check_case(Number, Goal, Rows, Solutions), [quoted(true), numbervars(true)]]).
