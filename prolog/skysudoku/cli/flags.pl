:- module(skysudoku_flags,
          [ command/3,                  % ?Command, ?Operands, ?Summary
            parse_flags/4,              % +Command, +Arguments, -Operands, -Options
            print_help/1                % +Command
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(library(main), [argv_options/4]).
:- use_module(library(solution_sequences), [distinct/2]).
:- use_module('../engine/options', [predicate_option/4]).

/** <module> The flags of each command: the options of the predicates that it calls, and a few of its own
*/

:- dynamic opt_type/3.

%!  command(?Command, ?Operands, ?Summary) is nondet.
%!  calls(?Command, ?Predicates) is nondet.

command(solve, 'FILES', 'Prints the first solution of each puzzle').
command(count, 'FILES', 'Counts the solutions of each puzzle').
command(generate, '[SHAPE]', 'Makes a puzzle with one solution, by default a 9x9').
command(explain, 'FILES', 'Prints a worked solution of each puzzle').
command(convert, 'FILES', 'Writes each puzzle in another format').
command(booklet, 'FILES', 'Writes the puzzles as one HTML file to print').
command(grade, 'FOLDER', 'Grades a class in a folder or zip file, or one student').

calls(solve, [read]).
calls(count, [read, count]).
calls(generate, [generate, write]).
calls(explain, [read, explain]).
calls(convert, [read, write]).
calls(booklet, [read, booklet]).
calls(grade, [test_cases, grade]).

%!  flag(+Command, -Name, -Type, -Default) is nondet.
%
%   Command takes the flag Name. The reader's option format/1 is called `--from`, because `--format` names the output format.

flag(Command, Name, Type, Default) :-
    distinct(Name, ( own_flag(Command, Name, Type, Default) ; library_flag(Command, Name, Type, Default) )).

own_flag(_, json, boolean, absent).
own_flag(solve, limit, natural, is(1)).
own_flag(generate, count, natural, is(1)).
own_flag(generate, score, term, absent).
own_flag(explain, draft, boolean, absent).
own_flag(grade, cases, atom, absent).
own_flag(grade, totals, atom, is('marks.csv')).
own_flag(grade, feedback, atom, is(feedback)).
own_flag(grade, confine, boolean, absent).
own_flag(grade, seed, integer, absent).

library_flag(Command, Name, Type, Default) :-
    calls(Command, Predicates),
    member(Short, Predicates),
    atom_concat(skysudoku_, Short, Predicate),
    predicate_option(Predicate/_, Option, Own, Default),
    \+ memberchk(Option, [rows, exact, left]),
    ( Short-Option == read-format -> Name = from ; Name = Option ),
    flag_type(Own, Type).

%!  flag_type(+Type, -FlagType) is det.

flag_type(any, term).
flag_type(integer, integer).
flag_type(at_least(_), integer).
flag_type(between(_, _), integer).
flag_type(seconds, number).
flag_type(one_of(Atoms), oneof(Atoms)).
flag_type(edge_rule, atom).
flag_type(text, atom).

%!  parse_flags(+Command, +Arguments, -Operands, -Options) is det.
%
%   Options are the flags that were given, followed by the defaults of own_flag/4.

parse_flags(Command, Arguments, Operands, Options) :-
    retractall(opt_type(_, _, _)),
    forall(flag(Command, Name, Type, _), assertz(opt_type(Name, Name, Type))),
    argv_options(Arguments, Operands, Given, [on_error(error)]),
    findall(Option, ( member(Option, Given) ; own_flag(Command, Name, _, is(Value)), Option =.. [Name, Value] ), Options).

%!  print_help(+Command) is det.

print_help(all) :- !,
    format('Usage: skysudoku COMMAND [OPTIONS] [OPERANDS]~n~n'),
    forall(command(Command, _, Summary), format('  ~w~t~12|~w~n', [Command, Summary])),
    format('~nA file may be in any format that the library reads, and - is standard input.~nCOMMAND --help lists its options.~n').
print_help(Command) :-
    command(Command, Operands, Summary),
    format('Usage: skysudoku ~w [OPTIONS] ~w~n~n~w. The options are described in docs/command-line.md.~n~n', [Command, Operands, Summary]),
    forall(flag(Command, Name, Type, Default),
           ( atomic_list_concat(Parts, '_', Name),
             atomic_list_concat(Parts, -, Spelling),
             ( Type = oneof(Atoms) -> atomic_list_concat(Atoms, '|', Values) ; memberchk(Type-Values, [boolean-'', atom-'TEXT', term-'TERM', _-'NUMBER']) ),
             format('  --~w ~w', [Spelling, Values]),
             ( Default = is(Value), \+ memberchk(Value, [any, "", []]) -> format('  (default: ~w)~n', [Value]) ; nl )
           )).
