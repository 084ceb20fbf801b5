:- module(test_steadfast, []).
:- use_module(library(plunit)).
:- use_module(library(skysudoku)).
:- use_module(library(skysudoku/clpfd)).
:- use_module(library(skysudoku/grade)).
:- use_module(library(skysudoku/mini)).
:- use_module(support/grading).

/** <module> To bind an output before a call is the same as to bind it afterwards
*/

few(ss(2, [v(3,n,4), v(1,s,2), v(2,e,2), v(3,w,1), v(4,n,2), v(4,n,2)])).
one(ss(2, [g(2,2,3), v(3,n,4), v(1,s,2), v(2,e,2), v(3,w,1), v(2,w,3)])).

% A goal, and its output.
output(skysudoku(ss(latin(3), []), Rows), Rows).
output(skysudoku(ss(latin(3), []), Rows, [seed(1)]), Rows).
output(skysudoku_count(ss(2, []), Count, [exact(Exact)]), Count-Exact).
output(skysudoku_estimate(ss(2, []), Count, [interval(Low, High)]), Count-Low-High).
output(skysudoku_sample(ss(2, []), Rows, [seed(1)]), Rows).
output(skysudoku_unique(Puzzle, Rows), Rows) :- one(Puzzle).
output(skysudoku_candidates(ss(2, [v(3,n,4)]), Rows), Rows).
output(skysudoku_conflict(ss(2, [g(1,4,4), v(4,n,1), v(4,s,1)]), Clues), Clues).
output(skysudoku_violation(ss(2, [v(4,n,1), sum(5,w,1), g(2,1,1), cage(9,[1-1,1-2])]), [[1,1,2,9],[1,2,3,4],[2,1,4,3],[4,3,2,1]], Why), Why).
output(skysudoku_redundant(Puzzle, Clue), Clue) :- few(Puzzle).
output(skysudoku_minimize(Puzzle, Smaller), Smaller) :- few(Puzzle).
output(skysudoku_views([[1,2],[2,1]], Clues), Clues).
output(skysudoku_generate(2, Puzzle, [seed(1), views(minimal)]), Puzzle).
output(skysudoku_split(ss(2, []), 4, Parts), Parts).
output(skysudoku_steps(Puzzle, Steps), Steps) :- one(Puzzle).
output(skysudoku_steps(ss(latin(3), [v(3,w,1)]), Steps, [left(Left)]), Steps-Left).
output(with_output_to(string(_), skysudoku_explain(current_output, ss(latin(3), [v(3,w,1)]), [left(Left)])), Left).
output(skysudoku_hint(Puzzle, [[_,_,_,_],[_,_,_,_],[_,_,_,_],[_,_,_,_]], Step), Step) :- one(Puzzle).
output(skysudoku_difficulty(Puzzle, Level, [score(Score), techniques(Pairs)]), Level-Score-Pairs) :- one(Puzzle).
output(skysudoku_read(text(".1......4......3\n.2......4......3"), Puzzle), Puzzle).
output(skysudoku_clpfd(ss(latin(3), []), Rows), Rows).
output(skysudoku_constraints(ss(latin(2), [g(1,1,1)]), Rows), Rows).
output(solve(1,A,B, C,_,_, _,_,_), A-B-C).
output(skysudoku_compare([_, [[2]]]>>true, ss(1, []), Verdict), Verdict).
output(skysudoku_counterexample([_, _]>>fail, Puzzle, Verdict, [seed(1)]), Puzzle-Verdict).
output(skysudoku_test_cases(Puzzles, [count(2), exercise(mini), seed(1)]), Puzzles).
output(with_output_to(string(_), skysudoku_grade([nowhere], [ss(1, [])], [result(File, Index, _, _)], [confine(false)])), File-Index).

% These have no output, or are constraints.
without_output([skysudoku_rule, skysudoku_write, skysudoku_print, skysudoku_booklet, skysudoku_test_file, skysudoku_try, check, visible_count]).

% Answer, with one part changed or left open, and without what follows that in a list.
pattern(Answer, Answer).
pattern(Answer, Other) :-
    member(Other, [foo, -1, [], 3]),
    \+ memberchk(Answer, [_-_, true]).
pattern(Answer, Pattern) :-
    compound(Answer),
    compound_name_arguments(Answer, Name, Parts),
    same_length(Parts, Patterns),
    compound_name_arguments(Pattern, Name, Patterns),
    nth1(Index, Parts, Part),
    nth1(Index, Patterns, Own),
    pattern(Part, Own).

% Samples never end, so only those up to the 60th are compared, and the order of solutions depends on Rows.
is_steadfast(Goal, Output, Pattern) :-
    findall(Output, ( limit(60, Goal), Output = Pattern ), After),
    length(After, Count),
    (   Goal = skysudoku_sample(_, _, _)
    ->  findall(Output, ( Output = Pattern, limit(Count, Goal) ), After)
    ;   findall(Output, ( Output = Pattern, Goal ), Before),
        maplist(msort, [Before, After], [Same, Same])
    ).

:- begin_tests(steadfast).

test(each_output, forall(output(Goal, Output))) :-
    quietly(findall(Output, limit(12, Goal), [First|Others])),
    forall(( member(Answer, [First|Others]), limit(60, pattern(Answer, Pattern)) ), assertion(quietly(is_steadfast(Goal, Output, Pattern)))).
test(each_export_is_listed, Missing == []) :-
    without_output(Names),
    findall(Name, ( member(Module, [skysudoku, skysudoku_clpfd_model, skysudoku_grader, skysudoku_mini]),
                    module_property(Module, exports(Exports)),
                    member(Name/_, Exports),
                    \+ memberchk(Name, Names),
                    \+ ( output(Goal, _), ( Called = Goal ; arg(2, Goal, Called) ), callable(Called), functor(Called, Name, _) )
                  ),
            Missing).

:- end_tests(steadfast).
