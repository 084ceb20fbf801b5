:- module(skysudoku_feedback,
          [ feedback_files/3,           % +Folder, +Programs, -Files
            feedback_text/7             % +Program, +Exercise, +Limits, +Points, +Cases, +Efforts, -Text
          ]).
:- use_module(library(apply), [foldl/5, maplist/2, maplist/3]).
:- use_module(library(filesex), [directory_file_path/3]).
:- use_module(library(lists), [member/2, subtract/3]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module(library(solution_sequences), [distinct/2]).
:- use_module('../../skysudoku', [skysudoku_print/2, skysudoku_violation/3]).
:- use_module('../formats/sheet', [clue_place/2]).
:- use_module('../pure/shape', [canonical_shape/2, shape_side/2]).
:- use_module(exercise).
:- use_module(points).
:- use_module(pruning).
:- use_module(shrink).
:- use_module(supervisor).
:- use_module(verdicts).

/** <module> What a student is told
*/

%!  feedback_files(+Folder, +Programs:list(atom), -Files:list) is det.
%
%   Each is named by the path of its program, less the folders that all have in common.

feedback_files(Folder, Programs, Files) :-
    maplist(path_parts, Programs, Paths),
    distinctive(Paths, Tails),
    foldl(feedback_file(Folder), Tails, Files, [], _).

%!  path_parts(+Program, -Parts:list(atom)) is det.

path_parts(Program, Parts) :-
    file_name_extension(Path, _, Program),
    atomic_list_concat(Parts, /, Path).

%!  distinctive(+Paths, -Tails) is det.

distinctive(Paths, Tails) :-
    (   Paths = [[Common|_]|_],
        maplist(within(Common), Paths, Shorter)
    ->  distinctive(Shorter, Tails)
    ;   Tails = Paths
    ).

%!  within(+Folder, +Path, -Rest) is semidet.

within(Folder, [Folder, Part|Parts], [Part|Parts]).

%!  feedback_file(+Folder, +Parts, -File, +Taken0, -Taken) is det.
%
%   Some file systems ignore case.

feedback_file(Folder, Parts, File, Taken, [Key|Taken]) :-
    atomic_list_concat(Parts, '_', Stem),
    between(1, inf, Copy),
    ( Copy =:= 1 -> format(atom(Name), '~w.txt', [Stem]) ; format(atom(Name), '~w-~d.txt', [Stem, Copy]) ),
    downcase_atom(Name, Key),
    \+ memberchk(Key, Taken),
    !,
    directory_file_path(Folder, Name, File).

%!  feedback_text(+Program, +Exercise, +Limits, +Points, +Cases:list(pair), +Efforts:list(pair), -Text:string) is det.
%
%   Cases has Puzzle-Result for each case, and Efforts the program's and the model's. Program is run
%   again, to shrink the cases that it failed and to see how far it prunes.

feedback_text(Program, Exercise, Limits, Points, Cases, Efforts, Text) :-
    pairs_values(Cases, Results),
    score(Points, Results, Correct, Total),
    length(Cases, Count),
    program_loaded(Program, Loaded),
    with_output_to(string(Text),
                   ( format('Correct cases: ~d of ~d. Points: ~w.~n', [Correct, Count, Total]),
                     (   Correct > 0, \+ earns_anything(Cases)
                     ->  format('A case without a solution earns points only if a case with one is correct.~n')
                     ;   true
                     ),
                     forall(( memberchk(Loaded, [ready(Problems), refused(_, _, Problems)]), member(Problem, Problems) ),
                            ( nl, tell_verdict(load_error(Problem)) )),
                     (   Loaded = refused(Verdict, _, Told),
                         forall(member(result(_, _, Each, _), Results), Each =@= Verdict)
                     ->  format('~nNo case could be run, for the program did not load.~n'),
                         ( Verdict == timeout -> writeln('It was still loading at the time limit.') ; Told == [] -> tell_verdict(Verdict) ; true )
                     ;   maplist(tell_case(Program, Exercise, Limits), Cases, Efforts),
                         tell_pruning(Program, Exercise, Limits, Results)
                     )
                   )).

%!  tell_case(+Program, +Exercise, +Limits, +Case:pair, +Efforts:pair) is det.

tell_case(Program, Exercise, Limits, Puzzle-result(_, Index, Verdict, Seconds), Effort-ModelEffort) :-
    (   Verdict == correct
    ->  format('~nCase ~d is correct.~n', [Index]),
        tell_effort(Effort, ModelEffort)
    ;   format('~nCase ~d is not correct.~n', [Index]),
        tell_failure(Exercise, Puzzle-Verdict),
        ( is_wrong(Verdict) -> true ; tell_effort(Effort, ModelEffort) ),
        (   shrunk(Program, Limits, Seconds, Puzzle-Verdict, Smaller)
        ->  format('~nThe program goes wrong with fewer clues too, where the cause may be easier to find.~n'),
            tell_failure(Exercise, Smaller)
        ;   true
        )
    ).

%!  is_wrong(+Verdict) is semidet.

is_wrong(Verdict) :-
    is_bad(Verdict),
    Verdict \== timeout.

%!  tell_pruning(+Program, +Exercise, +Limits, +Results) is det.
%
%   A wrong answer is to be mended before speed.

tell_pruning(Program, Exercise, Limits, Results) :-
    (   Exercise == skyscraper,
        \+ ( member(result(_, _, Verdict, _), Results), is_wrong(Verdict) ),
        weak_pruning(Program, Limits, Puzzle, Sentence)
    ->  format('~nThe program could prune more, as this small puzzle shows.~n~n'),
        picture(Puzzle, []),
        format('~n~w~n', [Sentence])
    ;   true
    ).

%!  shrunk(+Program, +Limits, +Seconds, +Case, -Smaller) is semidet.
%
%   A try gets a few times the Seconds that the case took, and all of them as long as one case,
%   or five seconds. A timeout is a bug only on a small grid. Elsewhere fewer clues explain nothing.

shrunk(Program, limits(Allowed, Most), Seconds, Case, Smaller) :-
    Case = ss(Spelling, Clues)-Verdict,
    is_bad(Verdict),
    (   Verdict == timeout
    ->  canonical_shape(Spelling, Shape),
        shape_side(Shape, Side),
        Side =< 4,
        Each is min(Allowed, 1)
    ;   Each is min(Allowed, 1 + 3*Seconds)
    ),
    Left is max(5, Allowed),
    shrink(verdict_within(budget(Left), Program, limits(Each, Most)), Case, Smaller),
    Smaller \= ss(_, Clues)-_.

%!  verdict_within(+Budget, +Program, +Limits, +Puzzle, -Verdict) is semidet.

verdict_within(Budget, Program, Limits, Puzzle, Verdict) :-
    Budget = budget(Before),
    Before > 0,
    program_verdict(Program, Limits, Puzzle, Verdict, Seconds, _),
    Left is Before - max(0.02, Seconds),
    nb_setarg(1, Budget, Left).

%!  tell_failure(+Exercise, +Case:pair) is det.

tell_failure(Exercise, Puzzle-Verdict) :-
    nl,
    picture(Puzzle, []),
    exercise_goal(Exercise, Puzzle, Rows, Goal),
    \+ \+ ( ( Exercise == mini -> numbervars(Rows, 0, _) ; Rows = '$VAR'('Rows') ),
            format('~n?- ~q.~n~n', [Goal])
          ),
    tell_verdict(Verdict),
    (   memberchk(Verdict, [missing(Grid), wrong(Grid, _), repeated(Grid)]),
        Puzzle = ss(Shape, Clues),
        \+ ( skysudoku_violation(Puzzle, Grid, Why), memberchk(Why, [shape, out_of_range(_, _)]) )
    ->  nl,
        findall(Clue, ( member(Clue, Clues), Clue \= g(_, _, _), Clue \= in(_, _, _) ), Others),
        picture(ss(Shape, Others), [solution(Grid)])
    ;   true
    ).

%!  picture(+Puzzle, +Options) is det.

picture(ss(Shape, Clues), Options) :-
    findall(Clue, distinct(Place, ( member(Clue, Clues), ( clue_place(Clue, Own) -> Place = Own ; Place = Clue ) )), Drawn),
    skysudoku_print(ss(Shape, Drawn), Options),
    subtract(Clues, Drawn, Others),
    forall(member(Other, Others), format('Also, in the same place as another clue: ~q~n', [Other])).

%!  tell_verdict(+Verdict) is det.

tell_verdict(Verdict) :-
    message_to_string(skysudoku(Verdict), Sentence),
    writeln(Sentence).
