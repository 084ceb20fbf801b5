:- module(skysudoku_worker, []).
:- use_module(library(lists), [member/2]).
:- use_module(library(process), [process_group_kill/1]).
:- use_module(library(terms), [mapsubterms/3, term_size/2]).
:- use_module(answers).
:- use_module(sicstus, []).

/** <module> The process in which one program is graded

It reads job(File, Cases, Limits, Memory, Folder) from its input, and reports in
files in Folder, because the program may print anything: `load`, and then one
named by the index of each case. It ends when its input is closed.
*/

:- public main/0.
:- dynamic load_error/1.

%!  main is det.

main :-
    stream_property(Control, alias(user_input)),
    set_stream(Control, encoding(utf8)),
    prompt(_, ''),
    read_term(Control, job(File, Cases, Limits, Memory, Folder), []),
    thread_create(watch(Control), _, [detached(true)]),
    open_string("", Nothing),
    set_stream(Nothing, alias(user_input)),
    set_input(Nothing),
    limit_memory(Memory),
    at_halt(report_halt(Folder)),
    load_program(File, Loaded),
    report(Folder, load, Loaded),
    forall(( Loaded = solver(Solver), member(Index-Puzzle, Cases) ),
           ( run_case(Solver, Puzzle, Limits, Outcome), report(Folder, Index, Outcome) )).

%!  report_halt(+Folder) is det.
%
%   Prolog may hang while it halts, which must not be taken for a timeout.

report_halt(Folder) :-
    current_prolog_flag(exit_status, Code),
    report(Folder, halt, crashed(exit(Code))).

%!  watch(+Control) is det.
%
%   Leaves no process behind, even if the grader is killed.

watch(Control) :-
    read_string(Control, _, _),
    current_prolog_flag(pid, Group),
    process_group_kill(Group).

%!  limit_memory(+Bytes) is det.
%
%   The stacks may take Bytes. While they grow there are two copies of them.

limit_memory(Bytes) :-
    set_prolog_flag(stack_limit, Bytes),
    Total is 2*Bytes + 200 000 000,
    (   exists_source(library(rlimit))
    ->  use_module(library(rlimit), []),
        forall(member(Goal, [rlimit(data, _, Total), rlimit(core, _, 0)]), catch(rlimit:Goal, error(_, _), true))
    ;   true
    ).

%!  load_program(+File, -Loaded) is det.
%
%   Loaded is solver(Solver) or load_error(Error).

load_program(File, Loaded) :-
    add_import_module(user, skysudoku_sicstus, end),
    module_property(skysudoku_sicstus, exported_operators(Operators)),
    forall(member(op(Priority, Type, Name), Operators), op(Priority, Type, user:Name)),
    setup_call_cleanup(asserta((user:thread_message_hook(Message, error, _) :- assertz(load_error(Message)), fail), Hook),
                       catch(load_files(user:File, []), Raised, assertz(load_error(Raised))),
                       erase(Hook)),
    (   load_error(Error)
    ->  Loaded = load_error(Error)
    ;   ( source_file_property(File, module(Module)) ; Module = user ),
        current_predicate(Module:skysudoku/2)
    ->  Loaded = solver(Module:skysudoku)
    ;   Loaded = load_error(error(existence_error(procedure, skysudoku/2), _))
    ).

%!  run_case(+Solver, +Puzzle, +Limits, -Outcome) is det.

run_case(Solver, Puzzle, Limits, outcome(Answers, End, Seconds)) :-
    get_time(Start),
    catch(collect_answers(Solver, Puzzle, Limits, is_unsendable, Answers, End),
          time_limit_exceeded,
          ( Answers = [], End = raised(time_limit_exceeded) )),
    get_time(Finish),
    Seconds is Finish - Start.

%!  is_unsendable(@Term) is semidet.
%
%   A 64x64 grid takes under 13,000 cells.

is_unsendable(Term) :-
    (   cyclic_term(Term)
    ->  true
    ;   term_size(Term, Size),
        Size > 20 000
    ).

%!  report(+Folder, +Name, +Term) is det.
%
%   The file appears whole or not at all.

report(Folder, Name, Term) :-
    sendable(Term, Sendable),
    atomic_list_concat([Folder, /, Name], File),
    atom_concat(File, '.part', Part),
    setup_call_cleanup(open(Part, write, Out, [encoding(utf8)]), format(Out, '~k .~n', [Sendable]), close(Out)),
    rename_file(Part, File).

%!  sendable(+Report, -Sendable) is det.

sendable(outcome(Answers0, End0, Seconds), outcome(Answers, End, Seconds)) :- !,
    findall(Rows, ( member(Rows0, Answers0), readable(Rows0, Rows) ), Answers),
    ( End0 = raised(Error0) -> readable(Error0, Error), End = raised(Error) ; End = End0 ).
sendable(load_error(Error0), load_error(Error)) :- !,
    readable(Error0, Error).
sendable(Report, Report).

%!  readable(+Term, -Readable) is det.
%
%   Streams and the like become atoms, and what is too large becomes `...`.

readable(Term, Readable) :-
    (   \+ is_unsendable(Term)
    ->  copy_term_nat(Term, Plain),
        mapsubterms(blob_atom, Plain, Readable)
    ;   Term = error(Formal, _),
        \+ is_unsendable(Formal)
    ->  readable(error(Formal, _), Readable)
    ;   Readable = '...'
    ).

%!  blob_atom(@Term, -Replacement) is semidet.

blob_atom(Term, Replacement) :-
    (   is_dict(Term)
    ->  Replacement = _
    ;   blob(Term, Type),
        \+ atom(Term),
        Type \== reserved_symbol,
        format(atom(Replacement), '~w', [Term])
    ).
