:- module(skysudoku_options,
          [ ask/5,                      % +Caller, +Question, +Puzzle, +Options, ?Answer
            checked_options/3,          % +Caller, +Options, -Checked
            declare_options/1,          % +Predicate
            predicate_option/4,         % +Predicate, ?Name, -Type, -Default
            option/5,                   % ?Predicates, ?Name, ?Type, ?Default, ?Help
            own_option/3,               % +Caller, +Options, ?Option
            given_option/3,             % +Caller, +Options, ?Option
            options_of/4,               % +Predicate, +Caller, +Options, -Checked
            rowless_options/4,          % +Caller, +Options, +Why, -Checked
            refuse_rows/3,              % +Caller, +Options, +Why
            is_free/1,                  % @Term
            must_be_value/4             % +Caller, +What, +Type, @Value
          ]).
:- use_module('../core/help', [declare_options/2]).
:- autoload('../core/errors', [raise/4]).
:- autoload('../rules/registry', [rule/3]).
:- autoload(foreign, [ask_/5, option_/4]).
:- autoload(genres, [genre/3]).

/** <module> The table of options, and the predicates that read options by it

Most callers use checked_options/3, which checks all their options at once. own_option/3 checks one option, for code that
reads its options in several places, as the grader does. given_option/3 ignores the table, for a value that the caller checks
itself. All three accept Name(Value) and Name=Value, and use the first of repeated options. Errors name the option and Caller.
*/

%!  option(?Predicates:list, ?Name, ?Type, ?Default, ?Help) is nondet.
%
%   Predicates lists those that take the option Name, without the prefix `skysudoku_`. The command line's flags come from this table.
%   Default is is(Value), `absent` (no default), `processors` (the number of CPUs) or `random` (a random seed).
%   Help describes the flag in `--help`, and is `none` for an option that is no flag.

option([count, unique, candidates, estimate, sample, minimize, generate], rows, any, absent, none).
option([count, unique, candidates, estimate, generate], threads, between(1, 1024), processors, 'How many cores to use').
option([estimate, sample, generate], seed, integer, random, 'The same seed gives the same puzzle').
option([estimate, generate], max_nodes, at_least(0), absent, 'The effort allowed, in search nodes').
option([count], limit, at_least(0), absent, 'Stops counting here').
option([count], exact, output_boolean, absent, none).
option([minimize], seed, integer, absent, 'Shuffles the order in which clues are dropped').
option([minimize, generate], keep, any, is([]), 'Clues that must stay, as "[g(1,2,3)]"').
option([generate], views, one_of([all, minimal, none]), absent, 'Which edge clues to keep').
option([generate], difficulty, one_of([easy, medium, hard, expert, extreme]), absent, 'The level of the puzzle').
option([generate], symmetry, one_of([rotational, quarter, mirror, diagonal]), absent, 'The pattern of the clues').
option([generate], places, any, absent, 'Where clues may stand, as "[1-1,2-3,n-4]"').
option([generate], technique, any, absent, 'A technique that the puzzle needs').
option([generate], extra_clues, any, is([]), 'Further rules, as "[cage,increasing]"').
option([generate], min_givens, at_least(0), absent, 'The fewest given cells').
option([generate], max_clues, at_least(0), absent, 'The most clues of all kinds together').
option([generate], max_givens, at_least(0), absent, 'The most given cells').
option([generate], genre, genre, absent, 'A genre that contests print, such as killer or kropki').
option([generate], edge_clue, edge_rules, is(count), 'The rule of the numbers on the edge, such as sandwich, or several, as "[count,sum]"').
option([read], edge_clue, edge_rule, is(count), 'The rule of the numbers on the edge, such as sandwich').
option([steps, explain], marks, any, absent, 'A grid to start from, as "[[1,_,[2,3],_],...]"').
option([steps, explain], until, one_of([placed]), absent, 'Stops when one height is placed').
option([steps, explain], left, any, absent, none).
option([explain], format, one_of([text, html]), absent, 'The format of the output').
option([explain], detail, one_of([all, key]), is(all), 'With key, only the steps that are hard to find').
option([explain], title, text, is("Step by step"), 'The heading of the page').
option([difficulty], score, any, absent, none).
option([difficulty], techniques, any, absent, none).
option([read], format, one_of([prolog, grid, line, towers, puzzlink, iss, fpuzzles, clockwise, nswe]), is(any),
       'The format of the input, which is otherwise detected').
option([read], shape, any, absent, 'The shape of the puzzles, such as 6x6 or "latin(6)"').
option([read], details, any, absent, none).
option([write], format, one_of([prolog, grid, line, towers, puzzlink, iss, fpuzzles, clockwise, nswe, svg, html, sudokupad]), absent,
       'The format of the output, if not prolog').
option([write, print], solution, any, absent, 'Fills the grid in with these rows').
option([write, print], marks, any, absent, 'Fills the grid in partly, as "[[1,_,[2,3],_],...]"').
option([write], title, text, is(""), 'A heading, in svg, html, sudokupad and fpuzzles').
option([write], author, text, is(""), 'The setter, in html, sudokupad and fpuzzles').
option([write], answer, any, absent, 'The rows against which a link checks a player').
option([write], address, one_of([true, false]), is(false), 'Writes iss and towers as a link').
option([booklet], title, text, is("Skyscrapers"), 'The heading of each page').
option([booklet], per_page, between(1, 12), is(4), 'How many puzzles a page has').
option([booklet], solutions, one_of([true, false]), is(true), 'Prints the solutions at the back').
option([booklet], levels, one_of([true, false]), is(true), 'Prints the level of each puzzle').
option([booklet], examples, any, is([]), 'The places in the list of the puzzles to show solved, as "[1,4]"').
option([booklet, booklet_details], rules, text, absent, 'Your own text of the rules').
option([booklet, booklet_details], answer_key, any, absent, 'The lines to mark with arrows, as "[row(2),column(5)]"').
option([booklet_details], title, text, is(""), none).
option([booklet_details], author, text, is(""), none).
option([booklet_details], points, points, is(none), none).
option([compare, counterexample, grade, try], time_limit, seconds, is(10), 'CPU time for each case').
option([compare, counterexample, grade, try], limit, at_least(0), is(1000), 'The most answers checked for a case').
option([compare, counterexample, test_cases, grade, try], exercise, one_of([skyscraper, mini]), is(skyscraper), 'The task that was set').
option([test_cases], count, at_least(0), is(10), 'How many cases to generate').
option([test_cases, counterexample], seed, integer, is(none), 'The same seed gives the same cases').
option([grade], load_errors, one_of([fail, warn]), is(warn), 'What a problem in loading a program does').
option([grade], jobs, at_least(1), processors, 'How many programs run at a time').
option([grade], memory_limit, between(1 000 000, 1 000 000 000 000), is(500 000 000), 'Bytes of stack for a program').
option([grade], preload, any, is([]), 'A list of files to load before each program').
option([grade], weights, any, absent, 'The points for each case, as "[1,1,2]"').
option([grade], csv, text, absent, 'A file to get a row for each result').
option([grade], totals, text, absent, 'The file of marks').
option([grade], feedback, text, absent, 'The folder of texts for the students').
option([grade], student, text, absent, 'Grades only this id or name, and does so anew').
option([grade], confine, one_of([true, false]), is(true), 'Keeps the programs from your files').
option([grade], readable, any, is([]), 'A list of paths that each program may read').
option([grade], gradescope, text, absent, 'A file to get one student''s results for Gradescope').
option([grade], worksheet, text, absent, 'The Moodle worksheet or Canvas gradebook to fill in').
option([grade], column, text, absent, 'The column for the marks in that worksheet').

%!  predicate_option(+Predicate, -Name, -Type, -Default) is nondet.

predicate_option(Predicate/_, Name, Type, Default) :-
    atom_concat(skysudoku_, Short, Predicate),
    option(Predicates, Name, Type, Default, _),
    memberchk(Short, Predicates).

%!  declare_options(+Predicate) is det.
%
%   A directive that declares the options in Predicate's last argument, so that check/0 can verify calls to it.

declare_options(Name/Arity) :-
    findall(Option, ( predicate_option(Name/Arity, Own, _, _), Option =.. [Own, any] ), Options),
    findall(Pair, member(Name-Pair, [skysudoku_estimate-interval(any, any), skysudoku_generate-score(any, any)]), All, Options),
    declare_options(Name/Arity, All).

%!  ask(+Caller, +Question, +Puzzle, +Options, ?Answer) is nondet.
%
%   Checks Options, and gives the engine's Answer to Question, such as `unique`, about Puzzle.

ask(Caller, Question, Puzzle, Options, Answer) :-
    checked_options(Caller, Options, Checked),
    ask_(Caller, Question, Puzzle, Checked, Answer).

%!  checked_options(+Caller, +Options, -Checked) is det.
%!  options_of(+Predicate:atom, +Caller, +Options, -Checked) is det.
%
%   Checked has Name(Value) for each option of Caller that is given or has a default, in the order of the table. options_of/4 takes the
%   options of Predicate instead. A predicate's rows of the table are cached, because finding them takes as long as solving a Sudoku.

:- dynamic remembered/2.

checked_options(Predicate/Arity, Options, Checked) :-
    options_of(Predicate, Predicate/Arity, Options, Checked).

options_of(Predicate, Caller, Options, Checked) :-
    (   remembered(Predicate, Known)
    ->  true
    ;   findall(option(Name, Type, Default), predicate_option(Predicate/_, Name, Type, Default), Known),
        assertz(remembered(Predicate, Known))
    ),
    checked(Known, Caller, Options, Checked).

%!  checked(+Known, +Caller, +Options, -Checked) is det.

checked([], _, _, []).
checked([option(Name, Type, Default)|Known], Caller, Options, Checked) :-
    (   (   Options \== [],
            option_(Caller, Options, Name, Value),
            atomic_list_concat(['the option ', Name, '/1'], What),
            must_be_value(Caller, What, Type, Value)
        ;   default(Default, Value)
        )
    ->  Option =.. [Name, Value],
        Checked = [Option|Others]
    ;   Checked = Others
    ),
    checked(Known, Caller, Options, Others).

%!  default(+Default, -Value) is semidet.

default(is(Value), Value).
default(processors, Threads) :-
    current_prolog_flag(cpu_count, Processors),
    Threads is max(1, min(1024, Processors)).
default(random, Seed) :-
    Seed is random(0x7fffffff).

%!  own_option(+Caller, +Options, ?Option) is semidet.
%
%   Option is Name(Value), where Name is an option of Caller in the table. Fails if it is not given and has no default.

own_option(Caller, Options, Option) :-
    functor(Option, Name, 1),
    once(predicate_option(Caller, Name, Type, Default)),
    checked([option(Name, Type, Default)], Caller, Options, [Option]).

%!  given_option(+Caller, +Options, ?Option) is semidet.

given_option(Caller, Options, Option) :-
    Options \== [],
    Option =.. [Name, Value],
    option_(Caller, Options, Name, Value).

%!  rowless_options(+Caller, +Options, +Why:text, -Checked) is det.
%!  refuse_rows(+Caller, +Options, +Why:text) is det.
%
%   Raises an error, with the reason Why, if the option rows/1 restricts the grid. A predicate that does not support rows/1 calls one
%   of these, because ignoring the option would answer for a different puzzle. Checked is as for checked_options/3.

rowless_options(Caller, Options, Why, Checked) :-
    refuse_rows(Caller, Options, Why),
    checked_options(Caller, Options, Checked).

refuse_rows(Caller, Options, Why) :-
    (   given_option(Caller, Options, rows(Rows)),
        \+ is_free(Rows)
    ->  raise(Caller, domain_error(skysudoku_option, rows(Rows)), 'the option rows/1 is not supported here: ~w', [Why])
    ;   true
    ).

%!  is_free(@Term) is semidet.

is_free(Term) :-
    var(Term),
    \+ attvar(Term).

%!  must_be_value(+Caller, +What:text, +Type, @Value) is det.
%
%   Type is `any`, `integer`, at_least(Least), between(Least, Most), `seconds`, `points` (a finite number of at least 0),
%   one_of(Atoms), `edge_rule` (the name of a rule for edge clues), `edge_rules` (one, or a list of some), `genre`,
%   `text` or `output_boolean` (unbound, `true` or `false`).

must_be_value(Caller, What, edge_rule, Value) :- !,
    findall(Name, ( rule(Name, edge, _), Name \== v ), Names),
    must_be_value(Caller, What, one_of([count, v|Names]), Value).
must_be_value(Caller, What, edge_rules, Value) :- !,
    ( is_list(Value), Value \== [] -> Names = Value ; Names = [Value] ),
    forall(member(Name, Names), must_be_value(Caller, What, edge_rule, Name)).
must_be_value(Caller, What, genre, Value) :- !,
    findall(Name, genre(Name, _, _), Names),
    must_be_value(Caller, What, one_of(Names), Value).
must_be_value(Caller, What, Type, Value) :-
    (   ( Type == any ; Type == output_boolean, var(Value) )
    ->  true
    ;   type(Type, Value, Base, Test, Domain, Format-Arguments),
        (   var(Value)
        ->  Formal = instantiation_error
        ;   \+ is_of_type(Base, Value)
        ->  Formal = type_error(Base, Value)
        ;   \+ Test
        ->  Formal = domain_error(Domain, Value)
        )
    ->  raise(Caller, Formal, '~w needs ~@', [What, format(Format, Arguments)])
    ;   true
    ).

%!  type(?Type, ?Value, ?Base, ?Test, ?Domain, ?Words:pair) is nondet.
%
%   A valid Value of Type has the type Base and passes Test. A failed Test is a domain error for Domain. Words describe Type in errors.

type(integer, _, integer, true, none, 'an integer'-[]).
type(at_least(Least), Value, integer, Value >= Least, between(Least, inf), 'an integer of at least ~d'-[Least]).
type(between(Least, Most), Value, integer, between(Least, Most, Value), between(Least, Most), 'an integer from ~d to ~d'-[Least, Most]).
type(seconds, Value, number, Value > 0, positive_number, 'a positive number of seconds'-[]).
type(points, Value, number, ( Value >= 0, Value < inf ), not_less_than_zero, 'a finite number of at least 0'-[]).
type(one_of(Atoms), Value, atom, memberchk(Value, Atoms), oneof(Atoms), 'one of ~w'-[Atoms]).
type(text, _, text, true, none, 'a text'-[]).
type(output_boolean, _, boolean, true, none, 'unbound, true or false'-[]).
