:- module(skysudoku_subsets,
          [ skysudoku_conflict/2,       % +Puzzle, -Clues
            skysudoku_redundant/2,      % +Puzzle, -Clue
            skysudoku_minimize/2,       % +Puzzle, -Smaller
            skysudoku_minimize/3        % +Puzzle, -Smaller, +Options
          ]).
:- use_module('../core/loading').
:- use_module('../engine/foreign').
:- use_module('../engine/options').
:- autoload('../core/errors', [raise/4]).
:- autoload('../core/shape', [canonical_shape/2]).
:- autoload('../engine/compile', [compiled_clues/4]).
:- autoload('../rules/puzzle', [must_be_puzzle/3]).
:- autoload('../rules/registry', [with_fixed_rules/1]).

/** <module> Which clues of a puzzle matter

Load these through library(skysudoku).
*/

:- declare_options(skysudoku_minimize/3).

%!  skysudoku_conflict(+Puzzle, -Clues:list) is semidet.
%
%   Clues is a minimal unsatisfiable subset of the clues of Puzzle: they have no solution together, but have one if any of
%   them is dropped. Fails if Puzzle has a solution. There may be other such sets, and smaller ones.

skysudoku_conflict(Puzzle, Conflict) :-
    ask_(skysudoku_conflict/2, conflict, Puzzle, [], Conflict).

%!  skysudoku_redundant(+Puzzle, ?Clue) is nondet.
%
%   Dropping one occurrence of Clue leaves the solutions of Puzzle as they are. Backtracking gives each such clue once. Dropping
%   two of them together may still add solutions.

skysudoku_redundant(Puzzle, Clue) :-
    ask_(skysudoku_redundant/2, redundant, Puzzle, [], Clue).

%!  skysudoku_minimize(+Puzzle, -Smaller) is det.
%!  skysudoku_minimize(+Puzzle, -Smaller, +Options) is det.
%
%   Smaller has some of the clues of Puzzle, the same solutions, and no redundant clue. Givens are dropped before other clues, and each
%   group in the order of the list. The option seed(+Integer) shuffles that order, which may give another result. With keep(+Clues),
%   Smaller has Clues, redundant or not. With rows(?Rows), only solutions that unify with Rows count.
%
%   @error domain_error(skysudoku_implied_clue, Clue) for a clue to keep that some
%          solution breaks.

skysudoku_minimize(Puzzle, Smaller) :-
    with_imports(with_fixed_rules(minimize(skysudoku_minimize/2, Puzzle, Smaller, []))).

skysudoku_minimize(Puzzle, Smaller, Options) :-
    with_imports(with_fixed_rules(minimize(skysudoku_minimize/3, Puzzle, Smaller, Options))).

%!  minimize(+Caller, +Puzzle, -Smaller, +Options) is det.

minimize(Caller, Puzzle, Smaller, Options) :-
    checked_options(Caller, Options, Checked),
    memberchk(keep(Keep), Checked),
    ( Keep == [] -> Whole-Compiled = Puzzle-[] ; with_kept(Caller, Puzzle, Keep, Checked, Whole, Compiled) ),
    ask_(Caller, minimize, Whole, [keep(Compiled)|Checked], Kept),
    Puzzle = ss(Spelling, _),
    canonical_shape(Spelling, Shape),
    Smaller = ss(Shape, Kept).

%!  with_kept(+Caller, +Puzzle, +Keep, +Options, -Whole, -CompiledKeep) is det.
%
%   Whole is Puzzle plus the clues of Keep that it lacks. Each added clue must already hold in every solution.

with_kept(Caller, Puzzle, Keep, Options, ss(Shape, All), Compiled) :-
    must_be_puzzle(Caller, Puzzle, Shape),
    must_be_puzzle(Caller, ss(Shape, Keep), _),
    Puzzle = ss(_, Clues),
    subtract(Keep, Clues, New),
    (   member(Clue, New),
        \+ ask_(Caller, redundant, ss(Shape, [Clue|Clues]), Options, Clue)
    ->  raise(Caller, domain_error(skysudoku_implied_clue, Clue), 'a solution breaks ~w, so it cannot be kept', [Clue])
    ;   append(Clues, New, All),
        compiled_clues(Caller, Shape, Keep, Compiled)
    ).
