:- module(skysudoku_grader, []).
:- reexport([ grading/compare,
              grading/cases,
              grading/class,
              grading/test_file
            ]).
:- use_module(pure/help).

/** <module> Checks anyone's skysudoku/2 against ours

A student asks whether a solver is right, and on which small puzzle it is not:

```
?- skysudoku_counterexample(my_solver, Puzzle, Verdict).
```

A teacher makes test cases, and turns the programs of a class, for SWI-Prolog or SICStus, into
marks and feedback:

```
?- skysudoku_test_cases(Cases),
   expand_file_name('*.pl', Files),
   skysudoku_grade(Files, Cases, _, [totals('marks.csv'), feedback(feedback)]).
```

Grading runs other people's code with your rights. It is no security sandbox.
*/

:- offer_help.
