:- module(skysudoku_sicstus_features,
          [ is_for_sicstus/0,
            mark_for_sicstus/0,
            is_missing/1,               % +Indicator
            not_provided/1              % +Feature
          ]).

/** <module> Whether a program uses features that only SICStus has, and which of those we do not provide

Using a missing feature raises an error of its own, which tells a teacher that the fault is not the student's.
*/

%!  is_for_sicstus is semidet.
%
%   True if the program was written for SICStus. A name that both systems define then gets the meaning it has in SICStus.

:- dynamic is_for_sicstus/0.

%!  mark_for_sicstus is det.
%
%   Records that the program uses a predicate, a library or syntax that only SICStus has.

mark_for_sicstus :-
    ( is_for_sicstus -> true ; assertz(is_for_sicstus) ).

%!  not_provided(+Feature) is det.
%
%   @error existence_error(sicstus_feature, Feature), always.

not_provided(Feature) :-
    throw(error(existence_error(sicstus_feature, Feature), context(_, 'SICStus has it, but it is not provided here'))).

%!  is_missing(+Indicator) is semidet.

is_missing(Name/Arity) :-
    missing(_, Predicates),
    member(Name/Arities, Predicates),
    memberchk(Arity, Arities),
    !.

%!  missing(?Library, ?Predicates) is nondet.
%
%   Predicates is a list of Name/Arities. A do-loop is called as do/2 if it is built at run time, and as do/4 in a DCG body.

missing(system, [ do/[2, 4] ]).
missing(clpfd,
        [ all_different_except_0/[1], all_distinct_except_0/[1], all_equal/[1], all_equal_reif/[2], bin_packing/[2],
          case/[3, 4], cumulatives/[2, 3], decreasing/[1, 2], diffn/[1, 2], disjoint1/[1, 2], disjoint2/[2], element/[2],
          fd_batch/[1], fd_closure/[2], fd_failures/[2], fd_flag/[3], fd_getrand/[1], fd_global/[3, 4], fd_neighbors/[2],
          fd_purge/[1], fd_set_failures/[2], fd_setrand/[1], geost/[2, 3, 4], increasing/[1, 2], keysorting/[2, 3],
          lex_chain/[2], maximize/[2, 3], minimize/[2, 3], multi_cumulative/[2, 3], network_flow/[2, 3], regular/[2],
          scalar_product_reif/[6], seq_precede_chain/[1, 2], solve/[2], subcircuit/[1, 2], symmetric_all_different/[1],
          symmetric_all_distinct/[1], value_precede_chain/[2, 3]
        ]).
missing(lists,
        [ append/[5], clumps/[2], decreasing_prefix/[3, 4], delete/[4], exclude/[4, 5], group/[3, 4, 5], include/[4, 5],
          increasing_prefix/[3, 4], keyclumped/[2], keyclumps/[2], one_longer/[2], perm2/[4], proper_segment/[2],
          some/[3, 4], somechk/[3, 4]
        ]).
missing(avl, [ avl_height/[2], portray_avl/[1] ]).
missing(fdbg, [ fdbg_assign_name/[2], fdbg_off/[0], fdbg_on/[0, 1] ]).
missing(ordsets, [ ord_disjoint_union/[3], ord_setproduct/[3], ordset_order/[3] ]).
missing(samsort, [ keymerge/[3], merge/[4] ]).
missing(sets, [ intersection/[2], pairfrom/[4], power_set/[2], setproduct/[3], symdiff/[3], union/[2] ]).
missing(terms, [ depth_bound/[2], length_bound/[2], size_bound/[2], term_depth/[2], term_hash/[3] ]).
