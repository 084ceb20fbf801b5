:- module(skysudoku_loader,
          [ load_program/4              % +File, +Skipped, :OnDirective, -Problems
          ]).
:- use_module(library(memfile), [new_memory_file/1, open_memory_file/4]).
:- use_module(library(readutil), [read_file_to_string/3]).
:- use_module(abridge).
:- use_module(blame).

/** <module> Loads a student's program, despite stray directives and load errors

A directive is identified by File:Line:Character. This process cannot recover from a directive that halts or never ends. So each
directive is reported to the supervisor before it runs, and the next process can be told to skip it.
*/

:- meta_predicate load_program(+, +, 1, -).
:- dynamic loading/2, problem/1.

%!  load_program(+File, +Skipped:list, :OnDirective, -Problems:list) is det.

load_program(File, Skipped, OnDirective, Problems) :-
    set_prolog_flag(encoding, utf8),
    setup_call_cleanup(asserta(loading(Skipped, OnDirective)),
                       catch(load_files(user:File, []), Raised, note(Raised)),
                       retractall(loading(_, _))),
    nodebug,
    findall(Problem, retract(problem(Problem)), Problems).

:- multifile user:term_expansion/2, user:message_hook/3, user:prolog_trace_interception/4, prolog:open_source_hook/3.

user:term_expansion(Directive, Expanded) :-
    loading(Skipped, OnDirective),
    ( subsumes_term((:- _), Directive) -> true ; subsumes_term((?- _), Directive) ),
    source_location(File, Line),
    is_the_programs(File),
    prolog_load_context(term_position, Position),
    stream_position_data(char_count, Position, Character),
    arg(1, Directive, Goal),
    (   memberchk(File:Line:Character, Skipped)
    ->  Expanded = []
    ;   Announce = call(OnDirective, File:Line:Character),
        call(Announce),
        compound(Goal),
        compound_name_arguments(Goal, initialization, [Later|When]),
        prolog_load_context(module, Module),
        Initialization =.. [initialization, ( Announce, Module:Later )|When],
        Expanded = (:- Initialization)
    ).

user:message_hook(Message, Kind, _) :-
    loading(_, _),
    ( Kind == error -> true ; Kind == warning, memberchk(Message, [goal_failed(_, _), io_warning(_, _)]) ),
    note(Message),
    fail.

% A leftover call of trace/0 is ignored, because nobody is there to answer the tracer.
user:prolog_trace_interception(_, _, _, nodebug).

% DOS editors end a file with a control-Z. It is removed, because right after the last full stop it is a syntax error.
prolog:open_source_hook(File, Stream, _) :-
    loading(_, _),
    is_the_programs(File),
    read_file_to_string(File, Bytes, [encoding(octet)]),
    string_concat(Text, "\x1a\", Bytes),
    new_memory_file(Memory),
    setup_call_cleanup(open_memory_file(Memory, write, Out, [encoding(octet)]), write(Out, Text), close(Out)),
    open_memory_file(Memory, read, Stream, [encoding(utf8), free_on_close(true)]),
    set_stream(Stream, file_name(File)).

%!  note(+Message) is det.
%
%   Records a load problem. Its context becomes the source line, where that is known, which helps a student more than the name of
%   a system predicate. A wrong encoding is listed first, because it causes other errors.

note(Message) :-
    ( source_location(File, Line) -> Place = file(File, Line, -1, _) ; true ),
    (   subsumes_term(io_warning(_, _), Message)
    ->  ( problem(error(not_utf8, _)) -> true ; asserta(problem(error(not_utf8, _))) )
    ;   (   Message = goal_failed(_, _)
        ->  Problem = error(directive_failed, Place)
        ;   Message = plunit(_)
        ->  Problem = error(test_failed, Place)
        ;   Message = initialization_error(_, error(Formal, _), File0:Line0)
        ->  Problem = error(Formal, file(File0, Line0, -1, _))
        ;   Message = error(Formal, _),
            Formal \= syntax_error(_),
            nonvar(Place)
        ->  Problem = error(Formal, Place)
        ;   Problem = Message
        ),
        abridged(Problem, Short),
        assertz(problem(Short))
    ).
