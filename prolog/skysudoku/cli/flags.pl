:- module(skysudoku_flags,
          [ command/4,                  % ?Command, ?Operands, ?Predicates, ?Summary
            flag/5,                     % +Command, ?Name, -Type, -Default, -Help
            flag_spelling/2,            % +Name, -Spelling
            parse_flags/4,              % +Command, +Arguments, -Operands, -Options
            argument_source/3,          % +File, -Source, -Name
            argument_value/4            % +What, +Type, +Text, -Value
          ]).
:- use_module('../engine/options', [must_be_value/4, option/5]).
:- autoload(library(main), [argv_options/4]).
:- autoload('../formats/boxes', [usual_box/2]).

/** <module> The flags of each command: the options of the predicates that it calls, and a few of its own
*/

:- dynamic opt_type/3.

%!  command(?Command, ?Operands, ?Predicates, ?Summary) is nondet.
%
%   Command takes the options of Predicates as flags. The name `batch` stands for the flags of own_flag/5 that all batches have.

command(solve, 'FILES', [read, batch], 'Prints the first solution of each puzzle').
command(count, 'FILES', [read, batch, count], 'Counts the solutions of each puzzle').
command(rate, 'FILES', [read, batch], 'Prints the level, score and techniques of each puzzle').
command(check, 'FILES', [read, batch], 'Says whether each draft has one solution, and which clues clash or are spare').
command(minimize, 'FILES', [read, batch, minimize, write], 'Writes each puzzle without its spare clues').
command(generate, '[SHAPE]', [batch, generate, write], 'Makes a puzzle with one solution, by default a 9x9').
command(explain, 'FILES', [read, batch, explain], 'Prints a worked solution of each puzzle').
command(convert, 'FILES', [read, batch, write], 'Writes each puzzle in another format').
command(booklet, 'FILES', [read, batch, booklet], 'Writes the puzzles as one HTML file to print').
command(grade, 'FOLDER', [test_cases, grade], 'Grades a class in a folder or zip file, or one student').

%!  flag(+Command, ?Name, -Type, -Default, -Help) is nondet.
%
%   Command takes the flag Name. If backtracking gives a Name twice, the first answer counts. The reader's option format/1 is called
%   `--from`, because `--format` names the output format.

flag(Command, Name, Type, Default, Help) :-
    command(Command, _, Predicates, _),
    member(Owner, [Command, all|Predicates]),
    (   own_flag(Owner, Name, Type, Default, Help)
    ;   memberchk(Owner, Predicates),
        option(Owners, Option, Own, Default, Help),
        Help \== none,
        memberchk(Owner, Owners),
        ( Owner-Option == read-format -> Name = from ; Name = Option ),
        ( Option == shape -> Type = shape ; Type = Own )
    ).

%!  own_flag(?Owner, ?Name, ?Type, ?Default, ?Help) is nondet.
%
%   The arguments are as in option/5. Type may also be `boolean`, `shape`, `range`, or limit(Least), which allows `inf`.

own_flag(all, json, boolean, absent, 'Prints each result as a JSON object on one line').
own_flag(batch, time_limit, seconds, absent, 'Gives up on a puzzle after so long').
own_flag(batch, threads, between(1, 1024), processors, 'How many cores to use').
own_flag(solve, limit, limit(1), is(1), 'The most solutions to print of each puzzle').
own_flag(count, limit, limit(0), is(inf), 'Stops counting at so many solutions').
own_flag(generate, count, at_least(1), is(1), 'How many puzzles to make, from consecutive seeds').
own_flag(generate, score, range, absent, 'The range of the score that rate prints, such as 20-30').
own_flag(explain, draft, boolean, absent, 'Accepts several solutions, and explains what can be deduced').
own_flag(grade, cases, text, absent, 'A file of puzzles to use as the test cases').
own_flag(grade, totals, text, is('marks.csv'), 'The file of marks').
own_flag(grade, feedback, text, is(feedback), 'The folder of texts for the students').
own_flag(grade, confine, boolean, absent, 'With --no-confine, the programs run with your rights').

%!  flag_spelling(+Name, -Spelling) is det.

flag_spelling(Name, Spelling) :-
    atomic_list_concat(Parts, '_', Name),
    atomic_list_concat([-|Parts], -, Spelling).

%!  parse_flags(+Command, +Arguments, -Operands, -Options) is det.
%
%   Options are the flags that were given, followed by the defaults of own_flag/5.

parse_flags(Command, Arguments, Operands, Options) :-
    (   member(Argument, Arguments),
        sub_atom(Argument, 0, 2, _, Start),
        sub_atom(Start, 0, 1, _, -)
    ->  forall(( flag(Command, Name, Type, _, _), ( Type == boolean -> Kind = Type ; Kind = atom ) ), assertz(opt_type(Name, Name, Kind))),
        argv_options(Arguments, Operands, Texts, [on_error(error)])
    ;   Operands-Texts = Arguments-[]       % This spares the commonest call the loading of library(main).
    ),
    findall(Option,
            ( (   member(Given, Texts), Given =.. [Name, Text], once(flag(Command, Name, Type, _, _)),
                  flag_spelling(Name, Flag), argument_value(Flag, Type, Text, Value)
              ;   own_flag(Command, Name, _, is(Value), _)
              ),
              Option =.. [Name, Value]
            ),
            Options).

%!  argument_source(+File, -Source, -Name) is det.

argument_source(-, stream(user_input), user_input) :- !,
    prompt(_, ''),
    (   stream_property(user_input, encoding(wchar_t))      % The console of Windows gives characters, and not bytes.
    ->  true
    ;   set_stream(user_input, encoding(utf8)),
        ignore(set_stream(user_input, encoding(bom)))       % Windows saves a text as UTF-16 with this mark.
    ).
argument_source(File, file(File), File).

%!  argument_value(+What, +Type, +Text:atom, -Value) is det.
%
%   Value is the argument Text as a value of Type. An error names the argument as What.

argument_value(What, Type, Text, Value) :-
    (   written(Type, Text, Wanted, Test, Value)
    ->  ( catch(Test, error(syntax_error(_), _), fail) -> true ; throw(format('~w needs ~w, not "~w"', [What, Wanted, Text])) )
    ;   ( Type \== text, atom_number(Text, Number) -> Value = Number ; Value = Text ),
        must_be_value(_, What, Type, Value)
    ).

%!  written(+Type, +Text, -Wanted:atom, -Test, -Value) is semidet.
%
%   The goal Test finds Value in Text, and Wanted says what to type. Fails for a Type whose values are bare atoms or numbers.

written(any, Text, 'a Prolog term', term_to_atom(Value, Text), Value).
written(edge_rules, Text, 'a rule, or a list of them', ( term_to_atom(Value, Text), ground(Value) ), Value).
written(boolean, Value, 'true or false', true, Value).
written(range, Text, 'a range, such as 20-30', ( term_to_atom(Value, Text), subsumes_term(_-_, Value) ), Value).
written(limit(_), inf, inf, true, inf).
written(limit(Least), Text, Wanted, ( atom_number(Text, Value), integer(Value), Value >= Least ), Value) :-
    format(atom(Wanted), 'an integer of at least ~d, or inf', [Least]).
written(shape, Text, 'a shape, such as 6x6, "latin(6)" or "box(2,3)", up to 64x64', shape(Text, Value), Value).

%!  shape(+Text, -Shape) is semidet.
%
%   A size such as 6x6 is that of the whole grid, which gets the usual boxes if its side is not a prime.

:- public shape/2.

shape(Text, Shape) :-
    (   atomic_list_concat([Size, Size], x, Text),
        atom_number(Size, Side),
        integer(Side)
    ->  between(1, 64, Side),
        usual_box(Side, Shape)
    ;   term_to_atom(Shape, Text),
        ( integer(Shape) -> between(1, 8, Shape) ; compound(Shape) )
    ).
