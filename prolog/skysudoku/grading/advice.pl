:- module(skysudoku_advice,
          [ speed_advice/5              % +Source, +Setup, +Limits, +Cases, -Text
          ]).
:- use_module(library(lists), [member/2, nth1/3]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module(exercise).
:- use_module(judge).
:- use_module(supervisor).

/** <module> Finds advice on speed by running the program with small changes
*/

%!  speed_advice(+Source, +Setup, +Limits, +Cases:list(pair), -Text:string) is semidet.
%
%   Cases has Puzzle-Run pairs. Up to two cases are rerun with the changes of tweaks.pl: cases that timed out, or else slow correct
%   ones. Text names one or both changes if the case is then correct within 80% of the limit (after a timeout) or in half its former
%   time. The changes run in a process of their own, because they alter library(clpfd).

speed_advice(Source, Setup, limits(Allowed, Most), Cases, Text) :-
    ( memberchk(_-run(timeout, _, _, _), Cases) -> Before = timeout ; Before = correct ),
    findall(Index-Case-Seconds, ( nth1(Index, Cases, Case-run(Before, Seconds, _, _)),
                                  ( Before == timeout -> true ; Seconds > max(1, Allowed/4) ) ), Slow),
    Slow = [_|_],
    get_dict(exercise, Setup, Exercise),
    exercise_sample(Exercise, Sample),
    with_program(Source, Setup, Program,
                 ( program_report(Program, limits(1, Most), effects(Sample, [ff, all_distinct]), effects(Possible)),
                   limit(2, member(Number-Puzzle-Took, Slow)),
                   ( Before == timeout -> Less is 0.8*Allowed ; Less is Took/2 ),
                   ( member(Tweak, Possible), Tweaks = [Tweak] ; Possible = [_, _], Tweaks = Possible ),
                   program_run(Program, limits(Less, Most), Puzzle, Tweaks, run(After, Takes, _, _)),
                   After == correct
                 )),
    findall(Words, ( member(Each, Tweaks), tweak_words(Each, Words) ), Changes),
    atomic_list_concat(Changes, ' ', Change),
    ( Before == timeout -> Was = "running out of time" ; format(string(Was), '~2f s', [Took]) ),
    format(string(Text), '~w We tried it: case ~d then takes ~2f s, instead of ~w.', [Change, Number, Takes, Was]).

%!  tweak_words(?Tweak, ?Sentence) is nondet.

tweak_words(ff, 'Label all the cells in one call with first-fail, as labeling([ff], Cells): it takes the cell with the fewest heights first.').
tweak_words(all_distinct, 'Use all_distinct/1 in place of all_different/1: it prunes more.').
