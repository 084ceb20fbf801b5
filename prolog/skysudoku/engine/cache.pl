:- module(skysudoku_cache,
          [ with_caches/3,              % -Shared, -Own, :Goal
            cached/4                    % +Cache, +Key, -Value, :Goal
          ]).

/** <module> Keeps compiled clues, within a limit of memory

The diagrams of built-in rules are kept from call to call. Those of a user's rule last for one call,
because the clauses behind them may change at any time.

A diagram is a blob, which Prolog frees when it collects atoms. Prolog does that by the number of new
atoms, and does not know that one blob can hold megabytes. So this module starts a collection by
the bytes that the engine reports.
*/

:- meta_predicate with_caches(-, -, 0), cached(+, +, -, 0).
:- dynamic shared_cache/1.
:- volatile shared_cache/1.

%!  limit(?Name, ?Number) is nondet.
%
%   The most entries of the shared cache, the most bytes of diagrams that it may keep alive, and
%   the bytes by which the diagrams grow from one collection to the next.

limit(entries, 5000).
limit(kept_bytes, 64 000 000).
limit(new_bytes, 8 000 000).

%!  with_caches(-Shared, -Own, :Goal) is semidet.
%
%   Own is a cache for Goal alone.

with_caches(Shared, Own, Goal) :-
    collect_if_due,
    (   shared_cache(Shared),
        trie_property(Shared, value_count(Count)),
        limit(entries, Most),
        Count < Most
    ->  true
    ;   trie_new(Shared),
        retractall(shared_cache(_)),
        asserta(shared_cache(Shared))
    ),
    setup_call_cleanup(trie_new(Own), once(Goal), trie_destroy(Own)).

%!  collect_if_due is det.

collect_if_due :-
    skysudoku_engine:diagram_bytes_(Bytes),
    get_flag(skysudoku_diagram_bytes, AfterLast),
    limit(new_bytes, Growth),
    (   Bytes > AfterLast + Growth
    ->  garbage_collect_atoms,
        skysudoku_engine:diagram_bytes_(Left),
        ( limit(kept_bytes, Most), Left > Most -> retractall(shared_cache(_)), garbage_collect_clauses ; true ),
        set_flag(skysudoku_diagram_bytes, Left)
    ;   Bytes < AfterLast
    ->  set_flag(skysudoku_diagram_bytes, Bytes)
    ;   true
    ).

%!  cached(+Cache, +Key, -Value, :Goal) is det.
%
%   Goal makes Value, unless Cache has it.

cached(Cache, Key, Value, Goal) :-
    (   trie_lookup(Cache, Key, Known)
    ->  Value = Known
    ;   call(Goal),
        with_mutex(skysudoku_cache, ( trie_lookup(Cache, Key, _) -> true ; trie_insert(Cache, Key, Value) ))
    ).
