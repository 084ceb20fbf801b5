:- module(skysudoku_commands,
          [ run/1                       % +Arguments
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(option), [option/2]).
:- use_module(library(solution_sequences), [call_nth/2, limit/2]).
:- use_module('../../skysudoku').
:- use_module('../formats/json', [json_write/3]).
:- use_module(flags).
:- autoload(submissions, [grade_submissions/4]).

/** <module> The commands of app/skysudoku.pl
*/

%!  run(+Arguments:list(atom)) is det.

run(Arguments) :-
    (   Arguments = [Command|Rest],
        command(Command, _, _)
    ->  (   member(Help, ['--help', '-h']), memberchk(Help, Rest)
        ->  print_help(Command)
        ;   parse_flags(Command, Rest, Operands, Options),
            run(Command, Operands, Options)
        )
    ;   memberchk(Arguments, [['--help'], ['-h'], [help]])
    ->  print_help(all)
    ;   findall(Command, command(Command, _, _), Commands),
        throw(format('the first argument must be one of ~w, or --help', [Commands]))
    ).

%!  run(+Command, +Operands, +Options) is det.

run(solve, Files, Options) :-
    option(limit(Limit), Options),
    aggregate_all(count,
                  ( puzzle(Files, Options, Number, Puzzle),
                    aggregate_all(count, ( limit(Limit, skysudoku(Puzzle, Rows)),
                                           result(Options, [puzzle = Number, solution = Rows], write_rows(Rows)) ), 0),
                    result(Options, [puzzle = Number, solution = @(null)], format('No solution.~n~n'))
                  ),
                  Unsolved),
    ( Unsolved =:= 0 -> true ; throw(format('~d of the puzzles had no solution', [Unsolved])) ).
run(count, Files, Options) :-
    forall(puzzle(Files, Options, Number, Puzzle),
           ( skysudoku_count(Puzzle, Count, [exact(IsExact)|Options]),
             result(Options, [puzzle = Number, count = Count, exact = @(IsExact)], writeln(Count))
           )).
run(generate, Operands, Options) :-
    ( Operands == [] -> Shape = 3 ; one_operand(Operands, shape, Text), term_to_atom(Shape, Text) ),
    ( option(score(Range), Options) -> score_option(Range, Score), Order = [Score|Options] ; Order = Options ),
    option(count(Count), Options),
    forall(between(1, Count, Number),
           ( ( option(seed(First), Options) -> Seed is First + Number - 1, Own = [seed(Seed)|Order] ; Own = Order ),
             skysudoku_generate(Shape, Puzzle, Own),
             text_result(Options, [puzzle = Number], skysudoku_write(current_output, Puzzle, Options))
           )).
run(explain, Files, Options) :-
    forall(puzzle(Files, Options, Number, Puzzle),
           ( ( option(draft(true), Options) -> Wishes = [left(_)|Options] ; Wishes = Options ),
             text_result(Options, [puzzle = Number], skysudoku_explain(current_output, Puzzle, Wishes))
           )).
run(convert, Files, Options) :-
    forall(puzzle(Files, Options, Number, Puzzle), text_result(Options, [puzzle = Number], skysudoku_write(current_output, Puzzle, Options))).
run(booklet, Files, Options) :-
    findall(Puzzle, puzzle(Files, Options, _, Puzzle), Puzzles),
    text_result(Options, [], skysudoku_booklet(current_output, Puzzles, Options)).
run(grade, Operands, Options) :-
    one_operand(Operands, 'folder or file', Path),
    ( option(cases(File), Options) -> findall(Puzzle, puzzle([File], [], _, Puzzle), Puzzles), Cases = given(Puzzles, [File]) ; Cases = none ),
    with_output_to(string(Table), grade_submissions(Path, Cases, Options, Objects)),
    ( option(json(true), Options) -> forall(member(Pairs, Objects), result(Options, Pairs, true)) ; write(Table) ).

%!  one_operand(+Operands, +What, -Operand) is det.
%!  score_option(+Range, -Option) is det.

one_operand(Operands, What, Operand) :-
    ( Operands = [Operand] -> true ; throw(format('name one ~w', [What])) ).

score_option(Range, score(Low, High)) :-
    ( Range = Low-High -> true ; throw(format('--score needs a range, such as 20-30', [])) ).

%!  puzzle(+Files, +Options, -Number, -Puzzle) is nondet.
%
%   Puzzle is each puzzle of Files in turn. Number counts from 1 across all the files.

puzzle(Files, Options, Number, Puzzle) :-
    ( Files == [] -> throw(format('name a file, or - for standard input', [])) ; true ),
    findall(Option, ( member(Name-Own, [from-format, shape-shape, edge_clue-edge_clue]), Flag =.. [Name, Value], option(Flag, Options),
                      Option =.. [Own, Value] ), Reading),
    call_nth(( member(File, Files),
               ( File == (-) -> prompt(_, ''), set_stream(user_input, encoding(utf8)), Source = stream(user_input) ; Source = file(File) ),
               ( skysudoku_read(Source, Puzzle, Reading) *-> true ; throw(format('there is no puzzle in ~w', [File])) )
             ),
             Number).

%!  result(+Options, +Pairs, :Write) is det.
%!  text_result(+Options, +Pairs, :Write) is det.
%
%   Prints one result: Pairs as a line of JSON with `--json`, and otherwise what Write writes. In JSON, text_result/3 adds
%   the output of Write under the key `text`.

:- meta_predicate result(+, +, 0), text_result(+, +, 0).

result(Options, Pairs, Write) :-
    ( option(json(true), Options) -> json_write(current_output, json(Pairs), [width(0)]), nl ; call(Write) ),
    flush_output.

text_result(Options, Pairs, Write) :-
    with_output_to(string(Text), Write),
    result(Options, [text = Text|Pairs], write(Text)).

%!  write_rows(+Rows) is det.

write_rows(Rows) :-
    forall(member(Row, Rows), ( atomic_list_concat(Row, ' ', Line), writeln(Line) )),
    nl.
