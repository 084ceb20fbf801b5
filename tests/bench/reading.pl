:- module(reading, []).
:- use_module(library(skysudoku)).
:- use_module(timer).

/** <module> Reading a long file
*/

main :-
    File = 'target/bench/lines.txt',
    setup_call_cleanup(open(File, write, Out),
                       forall(( between(1, 1000, Seed),
                                once(skysudoku(ss(3, []), Rows, [seed(Seed)])),
                                findall(g(H, R, C), ( nth1(R, Rows, Row), nth1(C, Row, H), maybe(0.35) ), Givens),
                                with_output_to(string(Line), skysudoku_write(current_output, ss(3, Givens), [format(line)])),
                                between(1, 100, _)
                              ),
                              write(Out, Line)),
                       close(Out)),
    forall(limit(1000, skysudoku_read(file(File), _)), true),
    resident_megabytes('VmHWM', Before),
    seconds(assertion(aggregate_all(count, skysudoku_read(file(File), _), 100 000)), Seconds),
    resident_megabytes('VmHWM', After),
    show('Read 100,000 puzzles of the format line', Seconds, s),
    show('Growth of peak memory meanwhile', After - Before, 'MB').
