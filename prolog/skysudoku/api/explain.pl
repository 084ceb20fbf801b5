:- module(skysudoku_explanations,
          [ skysudoku_steps/2,          % +Puzzle, -Steps
            skysudoku_steps/3,          % +Puzzle, -Steps, +Options
            skysudoku_explain/2,        % +Sink, +Puzzle
            skysudoku_explain/3,        % +Sink, +Puzzle, +Options
            skysudoku_hint/3,           % +Puzzle, +Marks, -Step
            skysudoku_difficulty/2,     % +Puzzle, -Level
            skysudoku_difficulty/3      % +Puzzle, -Level, +Options
          ]).
:- use_module('../core/loading').
:- use_module('../engine/foreign').
:- use_module('../engine/options').
:- autoload('../core/errors', [raise/4]).
:- autoload('../core/sink', [fitting/3, sink_format/4, write_to/3]).
:- autoload('../engine/compile', [compiled_clues/4]).
:- autoload('../engine/marks', [marks_entries/4]).
:- autoload('../rules/puzzle', [must_be_puzzle/3]).
:- autoload('../rules/registry', [with_fixed_rules/1]).
:- autoload('../text/sentences', [step_sentence/2]).
:- autoload('../draw/worked', [write_worked/6]).

/** <module> Puzzles as a person would solve them

A step is step(Technique, Uses, Effects). Technique is a name, or Name(Facts) if its explanation needs further facts. Uses
are the houses and clues that the step relies on, where an edge clue implies its own row or column. Effects are g(Height,
Row, Column) for a height that is placed, and not(Height, Row, Column) for one that is ruled out. Each effect follows from
Uses and the pencil marks so far. The givens are placed before the first step, and placing a height rules it out of the
cell's houses without a step of its own.

message_to_string(skysudoku(Step), Text) gives a step as a sentence.

Load these through library(skysudoku).
*/

:- declare_options(skysudoku_steps/3).
:- declare_options(skysudoku_explain/3).
:- declare_options(skysudoku_difficulty/3).

%!  skysudoku_steps(+Puzzle, -Steps:list) is semidet.
%!  skysudoku_steps(+Puzzle, -Steps:list, +Options) is semidet.
%
%   Steps lead to the solution without guessing, and each is the easiest step available. Deductions that no later step needs are
%   left out. Fails if Puzzle has no solution, or has several and left/1 is not given. Options:
%
%     - marks(+Marks)
%       Begins from a player's grid, as in skysudoku_hint/3.
%     - until(placed)
%       Stops after the first step that places a height.
%     - left(-Marks)
%       Marks is the grid after the last step: each cell is a height, or the list of those it may hold. With this option, Puzzle
%       may have several solutions.
%
%   @error domain_error(skysudoku_marks, Marks) if the option marks/1 has a mistake.

skysudoku_steps(Puzzle, Steps) :-
    with_imports(steps(skysudoku_steps/2, Puzzle, Steps, [])).

skysudoku_steps(Puzzle, Steps, Options) :-
    with_imports(steps(skysudoku_steps/3, Puzzle, Steps, Options)).

:- multifile prolog:message//1.

prolog:message(skysudoku(Step)) -->
    { ground(Step), step_sentence(Step, Sentence) },
    [ '~w'-[Sentence] ].

%!  steps(+Caller, +Puzzle, -Steps, +Options) is semidet.

steps(Caller, Puzzle, Steps, Options) :-
    rowless_options(Caller, Options, 'steps depend on the clues alone', Checked),
    scenes(Caller, Puzzle, Checked, _, Scenes, _),
    ( Scenes = [_-Own] -> Steps = Own ; Steps = [] ).

%!  scenes(+Caller, +Puzzle, +Options, -Shape, -Scenes:list(pair), -Left) is semidet.
%
%   Scenes are the steps in groups Marks-Steps, where Marks is the grid before the group. Without the option scenes(true) or
%   detail(key) there is at most one group. Left is the grid after the last step. Raises an error if marks/1 has a mistake.

scenes(Caller, Puzzle, Options, Shape, Scenes, Left) :-
    path(Caller, Puzzle, Options, Shape, Path),
    (   Path = mistake(_, _)
    ->  memberchk(marks(Marks), Options),
        message_to_string(skysudoku(Path), Words),
        raise(Caller, domain_error(skysudoku_marks, Marks), '~w', [Words])
    ;   Path = Scenes-Left,
        ( memberchk(left(Wanted), Options) -> Wanted = Left ; true )
    ).

%!  path(+Caller, +Puzzle, +Options, -Shape, -Path) is semidet.

path(Caller, Puzzle, Options, Shape, Path) :-
    must_be_puzzle(Caller, Puzzle, Shape),
    (   selectchk(marks(Marks), Options, Others)
    ->  marks_entries(Caller, Shape, Marks, Entries),
        compiled_clues(Caller, Shape, Entries, Compiled),
        Wishes = [marks(Compiled)|Others]
    ;   Wishes = Options
    ),
    ask_(Caller, steps, Puzzle, Wishes, Path).

%!  skysudoku_explain(+Sink, +Puzzle) is det.
%!  skysudoku_explain(+Sink, +Puzzle, +Options) is det.
%
%   Writes the steps for a person to read. Sink is a stream or file(Path). It takes the options of skysudoku_steps/3, and:
%
%     - format(+Format)
%       `text`, or `html` for one page with a picture for each step or run of singles. The default is `html` for a file with that
%       extension, and else `text`.
%     - detail(+Detail)
%       `all`, which is the default, or `key` for the steps that are hard to find, with the routine between them summed up.
%     - title(+Text)
%       The heading of the page.
%
%   @error domain_error(skysudoku_unique_puzzle, Puzzle) where skysudoku_steps/3 fails.

skysudoku_explain(Sink, Puzzle) :-
    with_imports(with_fixed_rules(explain(skysudoku_explain/2, Sink, Puzzle, []))).

skysudoku_explain(Sink, Puzzle, Options) :-
    with_imports(with_fixed_rules(explain(skysudoku_explain/3, Sink, Puzzle, Options))).

%!  explain(+Caller, +Sink, +Puzzle, +Options) is semidet.

explain(Caller, Sink, Puzzle, Options) :-
    rowless_options(Caller, Options, 'steps depend on the clues alone', Checked),
    ( memberchk(format(Format), Checked) -> true ; sink_format(Sink, [html], text, Format) ),
    ( selectchk(left(Left), Checked, Others) -> Open = [left(_)|Others] ; Open = Checked ),
    ( Format == html -> Wishes = [scenes(true)|Open] ; Wishes = Open ),
    (   scenes(Caller, Puzzle, [dead_ends(told)|Wishes], Shape, Scenes, Found)
    ->  Left = Found
    ;   raise(Caller, domain_error(skysudoku_unique_puzzle, Puzzle),
              'the puzzle has no solution, or has several and the option left/1 is not given', [])
    ),
    Puzzle = ss(_, Clues),
    memberchk(title(Title), Checked),
    fitting(Caller, svg, with_output_to(string(Text), write_worked(Format, Title, Shape, Clues, Scenes, Left))),
    write_to(Caller, Sink, Text).

%!  skysudoku_hint(+Puzzle, +Marks:list(list), -Step) is semidet.
%
%   Step is the first step on the easiest way from Marks to one more placed height. Each cell of Marks is a height, a list of
%   the heights still possible, or a variable. If the marks of a cell exclude its correct height, Step is mistake(Row,
%   Column) for the first such cell. Fails if nothing can be deduced, or if Puzzle has no solution.

skysudoku_hint(Puzzle, Marks, Step) :-
    with_imports(path(skysudoku_hint/3, Puzzle, [marks(Marks), until(placed), left(_)], _, Path)),
    ( Path = mistake(_, _) -> Step = Path ; Path = [_-[Step|_]]-_ ).

%!  skysudoku_difficulty(+Puzzle, -Level) is semidet.
%!  skysudoku_difficulty(+Puzzle, -Level, +Options) is semidet.
%
%   Level is `easy`, `medium`, `hard`, `expert` or `extreme`, by the hardest technique that
%   Puzzle needs. Fails unless it has exactly one solution. Options:
%
%     - score(-Number)
%       Rises with the time that a person needs.
%     - techniques(-Pairs)
%       Technique-Count for the steps of skysudoku_steps/2, the easiest first.

skysudoku_difficulty(Puzzle, Level) :-
    ask_(skysudoku_difficulty/2, level, Puzzle, [], Level-_).

skysudoku_difficulty(Puzzle, Level, Options) :-
    Caller = skysudoku_difficulty/3,
    rowless_options(Caller, Options, 'a level depends on the clues alone', Checked),
    (   Checked == []
    ->  ask_(Caller, level, Puzzle, [], Level-_)
    ;   ask_(Caller, rating, Puzzle, [], rating(Level, Score, Pairs)),
        subset(Checked, [score(Score), techniques(Pairs)])
    ).
