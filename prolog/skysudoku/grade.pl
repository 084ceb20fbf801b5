:- module(skysudoku_grader, []).
:- set_module(base(system)).
:- use_module(core/loading, []).
:- reexport([ grading/compare,
              grading/cases,
              class/grade,
              grading/test_file
            ]).
:- reexport(grading/try, [skysudoku_try/2, skysudoku_try/3]).
:- use_module(core/help).

/** <module> Checks anyone's skysudoku/2 against ours

A student asks whether a solver is right, and on which small puzzle it is not:

```
?- skysudoku_counterexample(my_solver, Puzzle, Verdict).
```

A teacher makes test cases, and turns the programs of a class, for SWI-Prolog or SICStus, into marks and feedback:

```
?- skysudoku_test_cases(Cases),
   skysudoku_grade(class('download.zip'), Cases, _, [totals('marks.csv'), feedback(feedback)]).
```
*/

:- offer_help.
