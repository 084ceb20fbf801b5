:- module(skysudoku_draft_checks,
          [ no_solution/4,              % +Puzzle, +Command, -Pairs, -Text
            findings/4,                 % +Count, +Puzzle, -Pairs, -Text
            refuse_draft/2              % +Puzzle, +Advice
          ]).
:- use_module('../api/explain', [skysudoku_difficulty/2]).
:- use_module('../api/solutions', [skysudoku_candidates/2, skysudoku_count/3]).
:- use_module('../api/subsets', [skysudoku_conflict/2, skysudoku_redundant/2]).
:- use_module('../text/words', [clue_words/2]).
:- use_module(batch, [within/2]).
:- autoload('../api/write', [skysudoku_print/2]).

/** <module> What the command line says of a puzzle that may not have exactly one solution

Each result comes as the Pairs of a JSON object, and as a Text.
*/

%!  findings(+Count, +Puzzle, -Pairs, -Text) is det.
%
%   What `check` says of a Puzzle with Count solutions, where 2 stands for several.

findings(0, Puzzle, [solutions = none|Pairs], Text) :-
    no_solution(Puzzle, check, Pairs, Text).
findings(1, Puzzle, [solutions = one, level = Level, spare = Terms], Text) :-
    skysudoku_difficulty(Puzzle, Level),
    findall(Clue, skysudoku_redundant(Puzzle, Clue), Spare),
    listed(Spare, Terms, List),
    ( Spare == [] -> Heading = 'No clue is spare.' ; Heading = 'Any one of these clues is spare:' ),
    format(string(Text), 'One solution. Its level is ~w.~n~w~n~w~n', [Level, Heading, List]).
findings(2, Puzzle, [solutions = several, candidates = Candidates], Text) :-
    skysudoku_candidates(Puzzle, Candidates),
    maplist(maplist(mark), Candidates, Marks),
    format(string(Text), 'Several solutions. The cells may hold:~n~@~n', [skysudoku_print(Puzzle, [marks(Marks)])]).

%!  mark(+Heights, -Mark) is det.

mark(Heights, Mark) :-
    ( Heights = [Only] -> Mark = Only ; Mark = Heights ).

%!  no_solution(+Puzzle, +Command, -Pairs, -Text) is det.
%
%   Names the clues that clash, if they are found in time. Finding them can take far longer than refuting Puzzle. `check` allows 10 s
%   for each puzzle. `solve` allows 2 s for the whole batch, and then 20 ms for each puzzle.

no_solution(Puzzle, Command, [clash = Terms], Text) :-
    get_flag(skysudoku_clash_seconds, Spent),
    ( Command == check -> Seconds = 10 ; Seconds is max(0.02, 2 - Spent) ),
    get_time(Start),
    (   catch(within(Seconds, skysudoku_conflict(Puzzle, Clash)), time_limit_exceeded, fail)
    ->  listed(Clash, Terms, List),
        ( Clash == [] -> Heading = 'No grid has this shape.' ; Heading = 'These clues clash:' )
    ;   Terms-List-Heading = @(null)-''-'The clues that clash were not found in time.'
    ),
    get_time(End),
    flag(skysudoku_clash_seconds, Before, Before + End - Start),
    format(string(Text), 'No solution.~n~w~n~w~n', [Heading, List]).

%!  listed(+Clues, -Terms:list(string), -Lines:string) is det.

listed(Clues, Terms, Lines) :-
    maplist(term_string, Clues, Terms),
    with_output_to(string(Lines), forall(( member(Clue, Clues), clue_words(Clue, Words) ), format('  ~q ~t~14|~w~n', [Clue, Words]))).

%!  refuse_draft(+Puzzle, +Advice:text) is det.
%
%   Throws the message for a Puzzle without a unique solution. Advice is added if Puzzle has several solutions.

refuse_draft(Puzzle, Advice) :-
    (   skysudoku_count(Puzzle, 0, [limit(1)])
    ->  throw(format('the puzzle has no solution: "check" names the clues that clash', []))
    ;   throw(format('the puzzle has several solutions: ~w', [Advice]))
    ).
