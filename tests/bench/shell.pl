:- module(shell, []).
:- use_module(library(process)).
:- use_module(library(skysudoku)).
:- use_module(timer).

/** <module> Start-up, and batches through the command line
*/

main :-
    File = 'target/bench/shell.txt',
    write_lines(File, 1),
    Load = ['-p', 'library=prolog', '-g', 'use_module(library(skysudoku))', '-t', halt, '-g'],
    forall(member(What-Arguments-Last, [ 'The library and one solve'-Load-'skysudoku(ss(3,[]), _)',
                                         'The library and one solve of a variant'-Load-'skysudoku(ss(3,[sandwich(9,w,1)]), _)',
                                         'One solve from the shell'-['app/skysudoku.pl', solve]-File
                                       ]),
           ( append(Arguments, [Last], All),
             findall(Ratio, ( between(1, 15, _), maplist(wall_seconds, [['-g', halt], All], [Bare, Own]), Ratio is Own / Bare ), Ratios),
             median(Ratios, Median),
             atom_concat(What, ', against a bare Prolog', Label),
             show(Label, Median, x)
           )),
    write_lines(File, 50 000),
    forall(member(Command, ['solve --json', count, convert]),
           ( cpu_seconds(Command, File, Seconds),
             format(atom(Label), 'CPU for each of 50,000 9x9 Sudoku through ~w', [Command]),
             show(Label, 20*Seconds, us)
           )).

% The lines cycle through 100 Sudoku with 30 givens.
write_lines(File, Count) :-
    findall(Puzzle, ( between(1, 100, Seed), skysudoku_generate(3, Puzzle, [seed(Seed), views(none), min_givens(30)]) ), Puzzles),
    setup_call_cleanup(open(File, write, Out),
                       forall(limit(Count, ( repeat, member(Puzzle, Puzzles) )), skysudoku_write(Out, Puzzle, [format(line)])),
                       close(Out)).

wall_seconds(Arguments, Seconds) :-
    current_prolog_flag(executable, Prolog),
    seconds(process_create(Prolog, ['-f', none, '--no-packs'|Arguments], [stdout(null)]), Seconds).

% The shell's `times` ends with the user and system time of its children, such as "0m1.52s 0m0.04s".
cpu_seconds(Command, File, Seconds) :-
    current_prolog_flag(executable, Prolog),
    Script = '"$0" -f none --no-packs app/skysudoku.pl $1 "$2" > /dev/null && times',
    setup_call_cleanup(process_create(path(sh), ['-c', Script, Prolog, Command, File], [stdout(pipe(In))]), read_string(In, _, Text), close(In)),
    split_string(Text, "m \n", "s\n", Fields),
    convlist([Field, Number]>>number_string(Number, Field), Fields, [_, _, _, _, UserMinutes, User, SystemMinutes, System]),
    Seconds is 60*(UserMinutes + SystemMinutes) + User + System.
