:- module(skysudoku_sicstus_avl,
          [ avl_fetch/2, avl_incr/4, avl_map/2, avl_map/3, avl_max/2, avl_member/2, avl_min/2, avl_next/3, avl_next/4,
            avl_prev/3, avl_prev/4, avl_range/2, avl_size/2, list_to_avl/2
          ]).
:- reexport(library(assoc),
            [ empty_assoc/1 as empty_avl, is_assoc/1 as is_avl, ord_list_to_assoc/2 as ord_list_to_avl,
              assoc_to_list/2 as avl_to_list, assoc_to_keys/2 as avl_domain,
              get_assoc/3 as avl_fetch, gen_assoc/3 as avl_member, min_assoc/3 as avl_min, max_assoc/3 as avl_max,
              put_assoc/4 as avl_store, get_assoc/5 as avl_change,
              del_assoc/4 as avl_delete, del_min_assoc/4 as avl_del_min, del_max_assoc/4 as avl_del_max
            ]).
:- use_module(library(assoc)).

/** <module> The library(avl) of SICStus, implemented with library(assoc)
*/

:- meta_predicate avl_map(1, +), avl_map(2, +, -).

%!  avl_range(+Tree, -Values:ordset) is det.
%!  avl_size(+Tree, -Size) is det.

avl_range(Tree, Set) :- assoc_to_values(Tree, Values), sort(Values, Set).
avl_size(Tree, Size) :- assoc_to_keys(Tree, Keys), length(Keys, Size).

%!  list_to_avl(+Pairs, -Tree) is det.
%
%   A key that comes twice gets its last value.

list_to_avl(Pairs, Tree) :-
    reverse(Pairs, LastFirst),
    sort(1, @<, LastFirst, Sorted),
    ord_list_to_assoc(Sorted, Tree).

%!  avl_fetch(+Key, +Tree) is semidet.
%!  avl_member(?Key, +Tree) is nondet.
%!  avl_min(+Tree, ?Key) is semidet.
%!  avl_max(+Tree, ?Key) is semidet.

avl_fetch(Key, Tree) :- get_assoc(Key, Tree, _).
avl_member(Key, Tree) :- gen_assoc(Key, Tree, _).
avl_min(Tree, Key) :- min_assoc(Tree, Key, _).
avl_max(Tree, Key) :- max_assoc(Tree, Key, _).

%!  avl_next(+Key, +Tree, ?Next) is semidet.
%!  avl_next(+Key, +Tree, ?Next, ?Value) is semidet.
%!  avl_prev(+Key, +Tree, ?Previous) is semidet.
%!  avl_prev(+Key, +Tree, ?Previous, ?Value) is semidet.

avl_next(Key, Tree, Next) :- avl_next(Key, Tree, Next, _).
avl_prev(Key, Tree, Previous) :- avl_prev(Key, Tree, Previous, _).

avl_next(Key, Tree, Next, Value) :-
    assoc_to_keys(Tree, Keys),
    include(@<(Key), Keys, [Next|_]),
    get_assoc(Next, Tree, Value).

avl_prev(Key, Tree, Previous, Value) :-
    assoc_to_keys(Tree, Keys),
    include(@>(Key), Keys, Lower),
    last(Lower, Previous),
    get_assoc(Previous, Tree, Value).

%!  avl_incr(+Key, +Old, +Step, -New) is det.

avl_incr(Key, Old, Step, New) :-
    ( get_assoc(Key, Old, Before) -> Value is Before + Step ; Value = Step ),
    put_assoc(Key, Old, Value, New).

%!  avl_map(:Goal, +Tree) is nondet.
%!  avl_map(:Goal, +Old, -New) is nondet.

avl_map(Goal, Tree) :- map_assoc(Goal, Tree).
avl_map(Goal, Old, New) :- map_assoc(Goal, Old, New).
