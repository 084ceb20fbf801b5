:- module(timer, [seconds/2, answers/3, show/3, show_median/3, resident_megabytes/2, median/2]).
:- use_module(library(aggregate)).
:- use_module(library(time)).
:- use_module(library(skysudoku)).
:- use_module('../support/puzzles').

/** <module> Measuring, for the parts of the benchmark
*/

:- meta_predicate seconds(0, -).

% Wall time, whether Goal succeeds or fails.
seconds(Goal, Seconds) :-
    get_time(Start),
    ignore(Goal),
    get_time(End),
    Seconds is End - Start.

% A puzzle that is only known to be solvable is asked for one solution.
answers(Puzzle, solvable, Found) :- !,
    aggregate_all(count, once(skysudoku(Puzzle, _)), Found).
answers(Puzzle, _, Found) :-
    aggregate_all(count, skysudoku(Puzzle, _), Found).

show(What, Value, Unit) :-
    format("~w~t~72|~t~2f~12+ ~w~n", [What, Value, Unit]),
    flush_output.

median(Values, Median) :-
    msort(Values, Sorted),
    length(Sorted, Length),
    Middle is Length // 2,
    nth0(Middle, Sorted, Median).

:- meta_predicate show_median(+, 0, 0).

show_median(What, Cases, Goal) :-
    findall(Seconds, ( Cases, seconds(Goal, Seconds) ), Times),
    median(Times, Median),
    max_list(Times, Slowest),
    format(atom(Label), '~w, median (slowest ~0f ms)', [What, 1000*Slowest]),
    show(Label, 1000*Median, ms).

% Field is 'VmRSS' for now or 'VmHWM' for the peak. Needs Linux.
resident_megabytes(Field, Megabytes) :-
    read_file_to_string('/proc/self/status', Status, []),
    split_string(Status, "\n", "", Lines),
    member(Line, Lines),
    split_string(Line, ":", " \tkB", [Name, Number]),
    atom_string(Field, Name),
    !,
    number_string(Kilobytes, Number),
    Megabytes is Kilobytes / 1024.

% For race.py: prints "Found Seconds" for each puzzle, and checks a solution.
report(File, Cap) :-
    read_file_to_terms(File, Facts, []),
    seconds(answers(ss(2, [v(2,n,1)]), all, _), _),
    forall(member(puzzle(_, Puzzle, Known), Facts),
           ( compile_clues(Puzzle),
             catch(call_with_time_limit(Cap, seconds(answers(Puzzle, Known, Found), Seconds)),
                   time_limit_exceeded,
                   ( Found = timeout, Seconds = Cap )),
             (   integer(Found), Found > 0
             ->  once(skysudoku(Puzzle, Rows)),
                 assertion(( Known = solution(Only) -> Rows == Only ; solves(Puzzle, Rows) ))
             ;   true
             ),
             format("~w ~7f~n", [Found, Seconds])
           )).

% The engine compiles a kind of clue once in a session. shell.pl measures that first call.
compile_clues(ss(Shape, Clues)) :-
    (   forall(member(Clue, Clues), memberchk(Clue, [g(_, _, _), v(_, _, _)]))
    ->  true
    ;   \+ skysudoku(ss(Shape, [g(1,1,1), g(2,1,1)|Clues]), _)
    ).

% For race.py: prints each puzzle in so many orientations.
print_turned(File, Turns) :-
    read_file_to_terms(File, Facts, []),
    forall(( member(puzzle(Name, Puzzle, Known), Facts), limit(Turns, orientation(Puzzle, Turned)) ),
           format("~q.~n", [puzzle(Name, Turned, Known)])).
