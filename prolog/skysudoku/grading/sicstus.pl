:- module(skysudoku_sicstus,
          [ expect_sicstus/0,
            adapt_to_sicstus/1          % +Module
          ]).
:- use_module(blame).
:- use_module(sicstus/arithmetic).
:- use_module(sicstus/features).
:- use_module(sicstus/loops).
:- use_module(sicstus/syntax).
:- autoload('sicstus/extensions', [extend_clpfd/1]).
:- autoload('sicstus/statistics', [start_counting/0]).

/** <module> Lets this process run a program that was written for SICStus 4

A SICStus predicate is looked up in `sicstus/`, and then in the libraries of expects_dialect(sicstus4). The dialect itself is
not switched on, because it would change names that a program for SWI-Prolog uses. Instead, what would be an error in
SWI-Prolog gets the meaning that it has in SICStus.
*/

:- dynamic is_expected/0, has_clpfd/0.

%!  expect_sicstus is det.
%
%   Switches on the hooks below, and adds the libraries and clpfd operators of SICStus. Call it before loading the program.

expect_sicstus :-
    assertz(is_expected),
    absolute_file_name(library(dialect/sicstus4), Folder, [file_type(directory)]),
    assertz(user:file_search_path(library, Folder)),
    op(760, yfx, user:(#<=>)),
    op(750, xfy, user:(#=>)),
    op(750, yfx, user:(#<=)).

%!  adapt_to_sicstus(+Module) is det.
%
%   Call this after the program in Module is loaded, because its undefined predicates may show that it is for SICStus.

adapt_to_sicstus(Module) :-
    findall(Head, predicate_property(Module:Head, undefined), Heads),
    ( member(Head, Heads), only_in_sicstus(Head, _) -> mark_for_sicstus ; true ),
    ( member(Counter, Heads), functor(Counter, fd_statistics, _) -> start_counting ; true ),
    forall(( is_for_sicstus, clash(Clash), is_from_library(Module, Clash), provider(Clash, Predicate) ),
           ( Predicate = _:Indicator, abolish(Module:Indicator), Module:import(Predicate) )),
    ( has_clpfd -> extend_clpfd(Module) ; true ).

%!  clash(?Head) is nondet.
%
%   Both systems have Head, but in SWI-Prolog it has another meaning, fewer modes or other options.

clash(Head) :-
    member(Head, [ prefix(_, _), sublist(_, _, _), subseq(_, _, _), transpose(_, _), numlist(_, _, _),
                   fd_dom(_, _), fdset_to_range(_, _), global_cardinality(_, _, _), cumulative(_, _)
                 ]).

%!  is_from_library(+Module, +Head) is semidet.

is_from_library(Module, Head) :-
    (   current_predicate(_, Module:Head)
    ->  predicate_property(Module:Head, implementation_module(Home)),
        \+ is_program(Home)
    ;   predicate_property(system:Head, autoload(_))
    ).

%!  only_in_sicstus(+Head, -Predicate) is semidet.

only_in_sicstus(Head, Predicate) :-
    \+ predicate_property(system:Head, autoload(_)),
    provider(Head, Predicate).

%!  provider(+Head, -Predicate) is semidet.
%
%   Predicate is Module:Name/Arity in the first SICStus library that exports Head. Loading library(dialect/sicstus4) declares
%   global operators, so that library is tried only for the names listed here.

provider(Head, Module:Name/Arity) :-
    functor(Head, Name, Arity),
    module_property(skysudoku_sicstus, file(Here)),
    (   member(Own, [lists, avl, constraints, options, statistics]),
        Library = sicstus/Own
    ;   member(Other, [lists, between, ordsets, terms]),
        Library = library(dialect/sicstus4/Other)
    ;   memberchk(Name, [ if, nonmember, block, bb_put, bb_get, bb_delete, bb_update, mutable, create_mutable, get_mutable,
                          update_mutable, read_line, prolog_flag, trimcore, use_module
                        ]),
        Library = library(dialect/sicstus4)
    ),
    absolute_file_name(Library, File, [file_type(prolog), access(read), relative_to(Here)]),
    use_module(File, []),
    module_property(Module, file(File)),
    module_property(Module, exports(Exports)),
    memberchk(Name/Arity, Exports),
    !.

%!  is_shared_library(+Name) is semidet.
%
%   Both systems have library(Name), but the SICStus version has more predicates.

is_shared_library(Name) :-
    memberchk(Name, [lists, clpfd, ordsets, terms]).

:- multifile user:exception/3, user:goal_expansion/2, user:prolog_load_file/2, user:term_expansion/2.

% Imports a SICStus predicate on demand, but not while a clause is compiled, because the program may define it further on.
user:exception(undefined_predicate, Qualified, retry) :-
    is_expected,
    \+ ( prolog_load_context(term, Term), Term \== [], Term \= (:- _) ),
    ( Qualified = Module:Name/Arity -> true ; Qualified = Name/Arity, Module = user ),
    ( ( is_shared_library(Module) ; Module == between ) -> true ; is_program(Module) ),
    functor(Head, Name, Arity),
    (   only_in_sicstus(Head, Predicate)
    ->  mark_for_sicstus,
        Module:import(Predicate)
    ;   \+ prolog_load_context(source, _),
        is_missing(Name/Arity),
        not_provided(Name/Arity)
    ).

% Loading fdbg, avl or between does nothing, because their predicates are resolved when called. Students often load the
% debugger fdbg without using it.
user:prolog_load_file(Module:library(Name), _) :-
    is_expected,
    (   Name == fdbg
    ->  true
    ;   ( Name == avl ; Name == between )
    ->  mark_for_sicstus
    ;   Name == clpfd,
        \+ has_clpfd,
        assertz(has_clpfd),
        extend_clpfd(Module),
        fail
    ).

user:term_expansion(begin_of_file, _) :-
    is_expected,
    prolog_load_context(source, File),
    is_the_programs(File),
    exists_file(File),
    extend_syntax(File),
    fail.

user:goal_expansion(Goal, Expanded) :-
    is_expected,
    prolog_load_context(module, Module),
    is_program(Module),
    expansion(Goal, Module, Expanded).

%!  expansion(+Goal, +Module, -Expanded) is semidet.

expansion(do(Iterators, Body), _, Expanded) :-
    current_op(_, xfy, user:do),
    compiled_loop(do(Iterators, Body), Expanded),
    mark_for_sicstus.
expansion(use_module(library(Name), Imports), Module, skysudoku_sicstus:import_from(Name, Imports, Module)) :-
    is_shared_library(Name),
    is_list(Imports).
expansion(statistics(Key, Times), _, statistics(runtime, Times)) :-
    Key == total_runtime.
expansion(Goal, _, Expanded) :-
    expanded_arithmetic(Goal, Expanded).

%!  import_from(+Name, +Imports, +Module) is det.
%
%   Imports what SWI-Prolog's library(Name) has, and leaves the SICStus predicates to be resolved when they are called.
%   Operators are always imported, as they are in SICStus.

:- public import_from/3.

import_from(Name, Imports, Module) :-
    use_module(Module:library(Name), [op(_, _, _)]),
    module_property(Name, exports(Exports)),
    exclude(is_elsewhere(Exports), Imports, Present),
    ( Present == Imports -> true ; mark_for_sicstus ),
    use_module(Module:library(Name), Present).

%!  is_elsewhere(+Exports, +Import) is semidet.

is_elsewhere(Exports, Name/Arity) :-
    \+ memberchk(Name/Arity, Exports),
    functor(Head, Name, Arity),
    ( is_missing(Name/Arity) -> true ; provider(Head, _) ).
