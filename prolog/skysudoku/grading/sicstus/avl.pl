:- module(skysudoku_sicstus_avl,
          [ avl_change/5, avl_del_max/4, avl_del_min/4, avl_delete/4, avl_domain/2, avl_fetch/2, avl_fetch/3, avl_incr/4,
            avl_map/2, avl_map/3, avl_max/2, avl_max/3, avl_member/2, avl_member/3, avl_min/2, avl_min/3, avl_next/3,
            avl_next/4, avl_prev/3, avl_prev/4, avl_range/2, avl_size/2, avl_store/4, avl_to_list/2, empty_avl/1,
            is_avl/1, list_to_avl/2, ord_list_to_avl/2
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(assoc)).
:- use_module(library(lists), [member/2, reverse/2]).

/** <module> The library(avl) of SICStus, implemented with library(assoc)
*/

:- meta_predicate avl_map(1, +), avl_map(2, +, -).

%!  empty_avl(?Tree) is semidet.
%!  is_avl(@Tree) is semidet.
%!  avl_to_list(+Tree, -Pairs) is det.
%!  avl_domain(+Tree, -Keys) is det.
%!  avl_range(+Tree, -Values:ordset) is det.
%!  avl_size(+Tree, -Size) is det.

empty_avl(Tree) :- empty_assoc(Tree).
is_avl(Tree) :- is_assoc(Tree).
avl_to_list(Tree, Pairs) :- assoc_to_list(Tree, Pairs).
avl_domain(Tree, Keys) :- assoc_to_keys(Tree, Keys).
avl_range(Tree, Set) :- assoc_to_values(Tree, Values), sort(Values, Set).
avl_size(Tree, Size) :- assoc_to_keys(Tree, Keys), length(Keys, Size).

%!  ord_list_to_avl(+Pairs, -Tree) is det.
%!  list_to_avl(+Pairs, -Tree) is det.
%
%   A key that comes twice gets its last value.

ord_list_to_avl(Pairs, Tree) :- ord_list_to_assoc(Pairs, Tree).
list_to_avl(Pairs, Tree) :- empty_assoc(Empty), foldl(stored, Pairs, Empty, Tree).

%!  stored(+Pair, +Old, -New) is det.

stored(Key-Value, Old, New) :- put_assoc(Key, Old, Value, New).

%!  avl_fetch(+Key, +Tree) is semidet.
%!  avl_fetch(+Key, +Tree, ?Value) is semidet.
%!  avl_member(?Key, +Tree) is nondet.
%!  avl_member(?Key, +Tree, ?Value) is nondet.

avl_fetch(Key, Tree) :- get_assoc(Key, Tree, _).
avl_fetch(Key, Tree, Value) :- get_assoc(Key, Tree, Value).
avl_member(Key, Tree) :- gen_assoc(Key, Tree, _).
avl_member(Key, Tree, Value) :- gen_assoc(Key, Tree, Value).

%!  avl_min(+Tree, ?Key) is semidet.
%!  avl_min(+Tree, ?Key, ?Value) is semidet.
%!  avl_max(+Tree, ?Key) is semidet.
%!  avl_max(+Tree, ?Key, ?Value) is semidet.

avl_min(Tree, Key) :- min_assoc(Tree, Key, _).
avl_min(Tree, Key, Value) :- min_assoc(Tree, Key, Value).
avl_max(Tree, Key) :- max_assoc(Tree, Key, _).
avl_max(Tree, Key, Value) :- max_assoc(Tree, Key, Value).

%!  avl_next(+Key, +Tree, ?Next) is semidet.
%!  avl_next(+Key, +Tree, ?Next, ?Value) is semidet.
%!  avl_prev(+Key, +Tree, ?Previous) is semidet.
%!  avl_prev(+Key, +Tree, ?Previous, ?Value) is semidet.

avl_next(Key, Tree, Next) :- avl_next(Key, Tree, Next, _).
avl_prev(Key, Tree, Previous) :- avl_prev(Key, Tree, Previous, _).

avl_next(Key, Tree, Next, Value) :-
    assoc_to_list(Tree, Pairs),
    first_beyond(>, Key, Pairs, Next-Value).

avl_prev(Key, Tree, Previous, Value) :-
    assoc_to_list(Tree, Pairs),
    reverse(Pairs, Falling),
    first_beyond(<, Key, Falling, Previous-Value).

%!  first_beyond(+Order, +Key, +Pairs, ?Pair) is semidet.

first_beyond(Order, Key, Pairs, Pair) :-
    member(Other-Value, Pairs),
    compare(Order, Other, Key),
    !,
    Pair = Other-Value.

%!  avl_store(+Key, +Old, ?Value, -New) is det.
%!  avl_incr(+Key, +Old, +Step, -New) is det.
%!  avl_change(+Key, +Old, ?OldValue, -New, ?NewValue) is semidet.

avl_store(Key, Old, Value, New) :- put_assoc(Key, Old, Value, New).
avl_change(Key, Old, OldValue, New, NewValue) :- get_assoc(Key, Old, OldValue, New, NewValue).

avl_incr(Key, Old, Step, New) :-
    ( get_assoc(Key, Old, Before) -> Value is Before + Step ; Value = Step ),
    put_assoc(Key, Old, Value, New).

%!  avl_delete(+Key, +Old, ?Value, -New) is semidet.
%!  avl_del_min(+Old, ?Key, ?Value, -New) is semidet.
%!  avl_del_max(+Old, ?Key, ?Value, -New) is semidet.

avl_delete(Key, Old, Value, New) :- del_assoc(Key, Old, Value, New).
avl_del_min(Old, Key, Value, New) :- del_min_assoc(Old, Key, Value, New).
avl_del_max(Old, Key, Value, New) :- del_max_assoc(Old, Key, Value, New).

%!  avl_map(:Goal, +Tree) is nondet.
%!  avl_map(:Goal, +Old, -New) is nondet.

avl_map(Goal, Tree) :- map_assoc(Goal, Tree).
avl_map(Goal, Old, New) :- map_assoc(Goal, Old, New).
