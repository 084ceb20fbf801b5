:- module(skysudoku_commands,
          [ run/2                       % +Arguments, -Status
          ]).
:- use_module(batch, [feed/2]).
:- use_module(flags).
:- autoload(library(readutil), [read_file_to_terms/3]).
:- autoload('../api/booklet', [skysudoku_booklet/3]).
:- autoload('../core/shape', [must_be_shape/3]).
:- autoload('../formats/records', [read_entry/5]).
:- autoload(jobs, [result/4, run_jobs/4]).
:- autoload(submissions, [grade_submissions/2]).
:- autoload(words, [complain/3, print_help/1]).

/** <module> Runs a command of app/skysudoku.pl: finds its puzzles, gives each to the command's job, and prints what comes back
*/

:- dynamic failed/0, page/1.

%!  run(+Arguments:list(atom), -Status:integer) is det.
%
%   An error is reported in one line. A closed output pipe ends the command silently, with Status 0.

run(Arguments, Status) :-
    catch(( run(Arguments), flush_output ), Error, true),
    (   var(Error)
    ->  ( failed -> Status = 1 ; Status = 0 )
    ;   Error = unwind(_)
    ->  throw(Error)
    ;   Error = error(io_error(write, Stream), context(_, 'Broken pipe')),
        stream_property(Stream, alias(user_output))
    ->  set_stream(user_output, close_on_abort(false)),
        catch(close(user_output, [force(true)]), _, true),
        Status = 0
    ;   ( Arguments = [Command|_] -> true ; Command = none ),
        complain(Command, none, Error),
        Status = 1
    ).

%!  run(+Arguments) is det.

run(Arguments) :-
    (   Arguments = [Command|Rest],
        command(Command, _, _, _)
    ->  (   member(Help, ['--help', '-h']), memberchk(Help, Rest)
        ->  print_help(Command)
        ;   parse_flags(Command, Rest, Words, Options),
            findall(Operand, ( member(Word, Words), expanded(Word, Operand) ), Operands),
            run(Command, Operands, Options)
        )
    ;   Arguments = [Help|Topics],
        memberchk(Help, [help, '--help', '-h']),
        ( Topics = [Topic], command(Topic, _, _, _) ; memberchk(Topics-Topic, [[]-all, [help]-all]) )
    ->  print_help(Topic)
    ;   Arguments == ['--version']
    ->  module_property(skysudoku_commands, file(Here)),
        read_file_to_terms('../../../pack.pl', Facts, [relative_to(Here)]),
        memberchk(version(Version), Facts),
        format('skysudoku ~w~n', [Version])
    ;   findall(Command, command(Command, _, _, _), Commands),
        atomic_list_concat(Commands, ', ', List),
        throw(format('name a command: ~w or help', [List]))
    ).

%!  expanded(+Word, -Operand) is multi.
%
%   The shells of Windows leave it to a program to expand a pattern such as `*.txt`.

expanded(Word, Operand) :-
    (   current_prolog_flag(windows, true),
        sub_atom(Word, _, _, _, *),
        prolog_to_os_filename(Pattern, Word),
        expand_file_name(Pattern, [File|Files])
    ->  member(Operand, [File|Files])
    ;   Operand = Word
    ).

%!  run(+Command, +Operands, +Options) is det.

run(grade, Operands, Options) :- !,
    ( Operands = [Path] -> true ; throw(format('name one folder or file', [])) ),
    grade_submissions(Path, Options).
run(generate, Operands, Options) :- !,
    ( Operands = [_, _|_] -> throw(format('name one shape', [])) ; true ),
    ( Operands = [Text] -> argument_value(generate, shape, Text, Shape) ; Shape = 3 ),
    must_be_shape(_, Shape, _),
    memberchk(count(Count), Options),
    run_batch(generate, Options, order(Shape, Count)).
run(Command, Files, Options) :-
    ( Files == [] -> throw(format('name a file, or - for standard input', [])) ; true ),
    findall(Option, ( member(Name-Own, [from-format, shape-shape, edge_clue-edge_clue]), Flag =.. [Name, Value], memberchk(Flag, Options),
                      Option =.. [Own, Value] ), Reading),
    run_batch(Command, Options, item(Files, Reading)),
    (   findall(Puzzle, page(Puzzle), [First|Others])
    ->  ( failed, memberchk(examples([_|_]), Options) -> throw(format('no booklet is written, because --examples would count the wrong puzzles', [])) ; true ),
        with_output_to(string(Html), skysudoku_booklet(current_output, [First|Others], Options)),
        result(Options, [text = Html], Html, Text),
        write(Text)
    ;   true
    ).

%!  run_batch(+Command, +Options, :Items) is det.
%
%   The feed starts first, so that its thread loads the readers while this one loads the engine.

run_batch(Command, Options, Items) :-
    feed(Items, Queue),
    set_stream(user_output, buffer(full)),
    set_stream(user_output, record_position(false)),
    run_jobs(Command, Options, Queue, report(Command)).

%!  order(+Shape, +Count, -Item) is nondet.
%!  item(+Files, +Reading, -Item) is nondet.
%
%   Item is item(Number, Where, Content), and Content is Puzzle-Details, Shape-[] or fault(Error). Number counts across all files.

order(Shape, Count, item(Number, Where, Shape-[])) :-
    between(1, Count, Number),
    ( Count =:= 1 -> Where = none ; format(atom(Where), 'puzzle ~d', [Number]) ).

item(Files, Reading, item(Number, Where, Content)) :-
    Counter = counter(0),
    member(File, Files),
    argument_source(File, Source, Name),
    catch(read_entry(skysudoku_read/3, Source, Reading, go_on, Entry), Error, unread(Error, Entry)),
    (   Entry = puzzle(Puzzle, Details, Line)
    ->  Where-Content = (Name:Line)-(Puzzle-Details)
    ;   Content = fault(Entry),
        ( Entry = refused(_, _, Line) -> Where = Name:Line ; Where = Name )
    ),
    ( Entry = refused(skipped, _, _) -> Number = none ; arg(1, Counter, Before), succ(Before, Number), nb_setarg(1, Counter, Number) ).

%!  unread(+Error, -Cause) is det.
%
%   Cause says why a file, or the rest of it, cannot be read.

unread(Error, Cause) :-
    (   Error = error(syntax_error(Message), Place),
        compound(Place),
        arg(2, Place, Line),
        integer(Line)
    ->  Cause = refused(syntax, Message, Line)
    ;   Error = error(_, context(_, Message)),
        atomic(Message)
    ->  Cause = format('~w', [Message])
    ;   Cause = Error
    ).

%!  report(+Command, +Event) is det.
%
%   Event is a string for standard output, a list of events, note(Where, Message) for standard error, `failure` for the status 1,
%   fault(Where, Error) for both of those, stop(Error) to end the command, or page(Puzzle-Details) for the booklet.

report(_, Text) :- string(Text), !, write(Text).
report(Command, Events) :- is_list(Events), !, forall(member(Event, Events), report(Command, Event)).
report(Command, note(Where, Message)) :- flush_output, complain(Command, Where, Message).
report(_, failure) :- ( failed -> true ; assertz(failed) ).
report(Command, fault(Where, Error)) :- report(Command, [note(Where, Error), failure]).
report(_, stop(Error)) :- throw(Error).
report(_, page(Puzzle)) :- assertz(page(Puzzle)).
