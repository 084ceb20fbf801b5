:- module(skysudoku_cache,
          [ with_caches/3,              % -Shared, -Own, :Goal
            cached/4                    % +Cache, +Key, -Value, :Goal
          ]).

/** <module> Caches compiled clues, within a memory limit

The decision diagrams of built-in rules are kept from call to call. Those of a user's rule last for one call, because the
clauses behind them may change at any time.

A diagram is a blob, which Prolog frees in atom garbage collection. Prolog schedules that by the number of new atoms, and
does not know that one blob can hold megabytes. So this module starts a collection when the engine reports enough new bytes.
*/

:- meta_predicate with_caches(-, -, 0), cached(+, +, -, 0).
:- dynamic shared_cache/1.
:- volatile shared_cache/1.

%!  limit(?Name, ?Number) is nondet.
%
%   The shared cache is dropped when it reaches `entries` entries, or when the diagrams still take more than `kept_bytes`
%   after a collection. A collection starts when the diagrams have grown by `new_bytes` since the last one.

limit(entries, 5000).
limit(kept_bytes, 64 000 000).
limit(new_bytes, 8 000 000).

%!  with_caches(-Shared, -Own, :Goal) is semidet.
%
%   Runs Goal once with two caches: Shared is kept between calls, and Own is destroyed when Goal ends.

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
%
%   Frees unused diagrams once all diagrams have grown by `new_bytes`. The global flag holds their bytes after the last collection.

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
%   Value is the entry for Key in Cache. If there is none, Goal is called to bind Value, which is then stored.

cached(Cache, Key, Value, Goal) :-
    (   trie_lookup(Cache, Key, Known)
    ->  Value = Known
    ;   call(Goal),
        with_mutex(skysudoku_cache, ( trie_lookup(Cache, Key, _) -> true ; trie_insert(Cache, Key, Value) ))
    ).
