:- module(skysudoku_blame,
          [ is_the_programs/1,          % +File
            is_program/1,               % +Module
            blamed/2,                   % +Raised, -Error
            watch_stacks/2              % +Thread, +Limit
          ]).

/** <module> Tells a program's code from Prolog's and the grader's, and names the predicate in which it raised an error
*/

%!  is_the_programs(+File) is semidet.
%!  is_program(+Module) is semidet.
%
%   File or Module belongs to the student's program, and so neither to Prolog nor to the grader.

is_the_programs(File) :-
    current_prolog_flag(home, Home),
    \+ is_beneath(Home, File),
    \+ is_our_file(File).

is_program(Module) :-
    module_property(Module, class(user)),
    \+ is_ours(Module).

%!  is_ours(@Module) is semidet.
%!  is_our_file(+File) is semidet.
%!  is_beneath(+Folder, +File) is semidet.

is_ours(Module) :-
    atom(Module),
    module_property(Module, file(File)),
    is_our_file(File).

is_our_file(File) :-
    module_property(skysudoku_blame, file(Here)),
    file_directory_name(Here, Folder),
    ( is_beneath(Folder, File) -> true ; module_property(skysudoku_loading, file(File)) ).

is_beneath(Folder, File) :-
    atom_concat(Folder, /, Prefix),
    sub_atom(File, 0, _, _, Prefix).

%!  watch_stacks(+Thread, +Limit) is det.
%
%   Runs forever. A stack overflow reports only the last few frames, which may all be in a library. So while the stacks of
%   Thread fill up, Thread is signalled to record which of the program's predicates is running.

watch_stacks(Thread, Limit) :-
    repeat,
    sleep(0.01),
    thread_statistics(Thread, stack, Bytes),
    Bytes > Limit / 4,
    thread_signal(Thread, note_predicate),
    fail.

:- thread_local running/1.

%!  note_predicate is det.

note_predicate :-
    prolog_current_frame(Frame),
    (   nearest_predicate(Frame, 1000, Predicate)
    ->  retractall(running(_)),
        assertz(running(Predicate))
    ;   true
    ).

%!  nearest_predicate(+Frame, +Depth, -Predicate) is semidet.

nearest_predicate(Frame, Depth, Predicate) :-
    (   prolog_frame_attribute(Frame, clause, Clause),
        clause_property(Clause, predicate(Module:Own)),
        is_program(Module)
    ->  Predicate = Module:Own
    ;   succ(Less, Depth),
        prolog_frame_attribute(Frame, parent, Parent),
        nearest_predicate(Parent, Less, Predicate)
    ).

%!  blamed(+Raised, -Error) is det.
%
%   A stack overflow gets the recursing predicate as its context. A context that names one of the grader's predicates is
%   dropped: after last-call optimisation, Prolog names the caller's caller.

blamed(Raised, Error) :-
    (   subsumes_term(error(_, _), Raised),
        Raised = error(Formal, Context),
        culprit(Context, Culprit)
    ->  Error = error(Formal, Culprit)
    ;   Error = Raised
    ).

%!  culprit(@Context, -Culprit) is semidet.

culprit(Overflow, context(Culprit, _)) :-
    is_dict(Overflow),
    ignore(( overflowed(Overflow, user, Culprit) ; retract(running(Culprit)) ; overflowed(Overflow, _, Culprit) )).
culprit(Context, context(_, Message)) :-
    subsumes_term(context(_:_, _), Context),
    Context = context(Module:_, Message),
    is_ours(Module).

%!  overflowed(+Overflow:dict, ?Class, -Predicate) is nondet.
%
%   Predicate is in a module of Class, and in one of the frames that Prolog lists in the context of a stack overflow.

overflowed(Overflow, Class, Module:Name/Arity) :-
    member(Key, [non_terminating, cycle, stack]),
    get_dict(Key, Overflow, Frames),
    member(frame(_, Module:Goal, _), Frames),
    module_property(Module, class(Class)),
    \+ is_ours(Module),
    functor(Goal, Name, Arity).
