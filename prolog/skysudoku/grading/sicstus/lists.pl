:- module(skysudoku_sicstus_lists,
          [ append_length/3, append_length/4, prefix_length/3, proper_prefix_length/3, prefix/2, proper_prefix/2,
            sublist/3, sublist/4, sublist/5, segment/2, subseq/3, subseq0/2, subseq1/2, rotate_list/2, rotate_list/3,
            transpose/2, correspond/4, cumlist/4, cumlist/5, cumlist/6, map_product/4, some/2,
            somechk/2, ordered/1, ordered/2, select_min/3, select_min/4, select_max/3, select_max/4,
            numlist/2, numlist/3, numlist/5, repeat/1
          ]).
:- reexport(library(lists), [permutation/2 as perm]).
:- reexport(library(ordsets), [list_to_ord_set/2 as remove_dups]).

/** <module> The predicates of SICStus's library(lists) and library(between) that SWI-Prolog's emulation lacks or treats differently
*/

:- meta_predicate
    cumlist(3, ?, ?, ?), cumlist(4, ?, ?, ?, ?), cumlist(5, ?, ?, ?, ?, ?), map_product(3, +, +, -), some(1, ?),
    somechk(1, +), ordered(2, +), select_min(2, ?, +, ?), select_max(2, ?, +, ?).

%!  append_length(?Suffix, ?List, ?Length) is nondet.
%!  append_length(?Prefix, ?Suffix, ?List, ?Length) is nondet.

append_length(Suffix, List, Length) :-
    append_length(_, Suffix, List, Length).

append_length(Prefix, Suffix, List, Length) :-
    ( integer(Length) -> Length >= 0, length(Prefix, Length) ; true ),
    append(Prefix, Suffix, List),
    length(Prefix, Length).

%!  prefix(?List, ?Prefix) is nondet.
%!  proper_prefix(?List, ?Prefix) is nondet.
%!  prefix_length(?List, ?Prefix, ?Length) is nondet.
%!  proper_prefix_length(?List, ?Prefix, ?Length) is nondet.

prefix(List, Prefix) :- append(Prefix, _, List).
proper_prefix(List, Prefix) :- append(Prefix, [_|_], List).
prefix_length(List, Prefix, Length) :- append_length(Prefix, _, List, Length).
proper_prefix_length(List, Prefix, Length) :- append_length(Prefix, [_|_], List, Length).

%!  sublist(+Whole, ?Part, ?Before) is nondet.
%!  sublist(+Whole, ?Part, ?Before, ?Length) is nondet.
%!  sublist(+Whole, ?Part, ?Before, ?Length, ?After) is nondet.

sublist(Whole, Part, Before) :- sublist(Whole, Part, Before, _, _).
sublist(Whole, Part, Before, Length) :- sublist(Whole, Part, Before, Length, _).

sublist(Whole, Part, Before, Length, After) :-
    append_length(Rest, Whole, Before),
    append_length(Part, Back, Rest, Length),
    ( integer(After) -> After >= 0 ; true ),
    length(Back, After).

%!  segment(+List, ?Segment) is nondet.
%
%   The empty segment is given only once.

segment(List, Segment) :-
    (   Segment = [_|_],
        append(_, Rest, List),
        prefix(Rest, Segment)
    ;   Segment = []
    ).

%!  subseq(?List, ?Taken, ?Left) is nondet.

subseq([], [], []).
subseq([Item|Items], Taken, [Item|Left]) :- subseq(Items, Taken, Left).
subseq([Item|Items], [Item|Taken], Left) :- subseq(Items, Taken, Left).

%!  subseq0(+List, ?Part) is nondet.
%!  subseq1(+List, ?Part) is nondet.
%
%   The answers come in the order that the SICStus manual shows: by the first item that is dropped.

subseq0(List, Part) :-
    ( Part = List ; subseq1(List, Part) ).

subseq1(List, Part) :-
    append(Kept, [_|Rest], List),
    append(Kept, Later, Part),
    subseq0(Rest, Later).

%!  rotate_list(?List, ?Rotated) is semidet.
%!  rotate_list(+Amount, ?List, ?Rotated) is semidet.

rotate_list(List, Rotated) :-
    rotate_list(1, List, Rotated).

rotate_list(Amount, List, Rotated) :-
    same_length(List, Rotated),
    length(List, Length),
    Length > 0,
    Moved is Amount mod Length,
    append_length(Front, Back, List, Moved),
    append(Back, Front, Rotated).

%!  transpose(?Rows, ?Columns) is nondet.
%
%   The call is semidet once the numbers of rows and columns are known, from either argument. Fails if either is 0.

transpose(Rows, Columns) :-
    Rows = [Row|_],
    Columns = [_|_],
    same_length(Row, Columns),
    maplist(same_length(Rows), Columns),
    foldl(maplist(first_item), Columns, Rows, Ends),
    maplist(=([]), Ends).

%!  first_item(?Item, ?List, ?Rest) is semidet.

first_item(Item, [Item|Rest], Rest).

%!  correspond(?X, ?Xs, ?Ys, ?Y) is semidet.

correspond(X, [FirstX|Xs], [FirstY|Ys], Y) :-
    ( X-Y = FirstX-FirstY -> true ; correspond(X, Xs, Ys, Y) ).

%!  cumlist(:Goal, ?Xs, ?Start, ?Values) is nondet.
%!  cumlist(:Goal, ?Xs, ?Ys, ?Start, ?Values) is nondet.
%!  cumlist(:Goal, ?Xs, ?Ys, ?Zs, ?Start, ?Values) is nondet.

cumlist(Goal, Xs, Start, Values) :- foldl(cumulate(Goal), Xs, Values, Start, _).
cumlist(Goal, Xs, Ys, Start, Values) :- foldl(cumulate(Goal), Xs, Ys, Values, Start, _).
cumlist(Goal, Xs, Ys, Zs, Start, Values) :- foldl(cumulate(Goal), Xs, Ys, Zs, Values, Start, _).

% Goal must see a Value that is already known. The scanl/4 of SWI-Prolog 10 binds it only afterwards.
cumulate(Goal, X, Value, Last, Value) :- call(Goal, X, Last, Value).
cumulate(Goal, X, Y, Value, Last, Value) :- call(Goal, X, Y, Last, Value).
cumulate(Goal, X, Y, Z, Value, Last, Value) :- call(Goal, X, Y, Z, Last, Value).

%!  map_product(:Goal, +Xs, +Ys, -Results) is nondet.

map_product(Goal, Xs, Ys, Results) :-
    foldl(product_row(Goal, Ys), Xs, Results, []).

%!  product_row(:Goal, +Ys, +X, -Results, ?Later) is nondet.

product_row(Goal, Ys, X, Results, Later) :-
    maplist(call(Goal, X), Ys, Row),
    append(Row, Later, Results).

%!  some(:Goal, ?List) is nondet.
%!  somechk(:Goal, +List) is semidet.

some(Goal, List) :- member(Item, List), call(Goal, Item).
somechk(Goal, List) :- once(some(Goal, List)).

%!  ordered(+List) is semidet.
%!  ordered(:Goal, +List) is nondet.

ordered(List) :-
    ordered(@=<, List).

ordered(Goal, List) :-
    ( List = [_|Later] -> once(append(Earlier, [_], List)), maplist(Goal, Earlier, Later) ; true ).

%!  select_min(?Item, +List, ?Others) is semidet.
%!  select_min(:AtMost, ?Item, +List, ?Others) is semidet.
%!  select_max(?Item, +List, ?Others) is semidet.
%!  select_max(:AtMost, ?Item, +List, ?Others) is semidet.
%
%   The leftmost least or greatest Item is removed by its index, because other items may unify with it.

select_min(Item, List, Others) :- select_min(@=<, Item, List, Others).
select_max(Item, List, Others) :- select_min(@>=, Item, List, Others).
select_max(AtMost, Item, List, Others) :- select_min(flipped(AtMost), Item, List, Others).

select_min(AtMost, Item, [First|Rest], Others) :-
    foldl(least(AtMost), Rest, best(First, 0, 1), best(_, Place, _)),
    nth0(Place, [First|Rest], Item, Others).

%!  least(:AtMost, +Item, +Best0, -Best) is det.
%!  flipped(:Goal, ?X, ?Y) is nondet.

least(AtMost, Item, best(Least, Place, Here), Best) :-
    Next is Here + 1,
    ( call(AtMost, Least, Item) -> Best = best(Least, Place, Next) ; Best = best(Item, Here, Next) ).

flipped(Goal, X, Y) :- call(Goal, Y, X).

%!  numlist(?Upper, ?List) is semidet.
%!  numlist(?Lower, ?Upper, ?List) is semidet.
%!  numlist(?Lower, ?Step, ?Upper, ?Length, ?List) is semidet.
%
%   List runs from Lower to Upper in steps of Step. One of the four numbers may be unbound, or all if List is known.

numlist(Upper, List) :- numlist(1, Upper, List).
numlist(Lower, Upper, List) :- numlist(Lower, 1, Upper, _, List).

numlist(Lower, Step, Upper, Length, List) :-
    List = [Lower|_],
    ( is_list(List) -> length(List, Length), last(List, Upper) ; true ),
    (   var(Length)
    ->  Length is (Upper - Lower) // Step + 1
    ;   var(Step)
    ->  Step is (Upper - Lower) // (Length - 1)
    ;   var(Lower)
    ->  Lower is Upper - Step*(Length - 1)
    ;   true
    ),
    Length > 0,
    Upper is Lower + Step*(Length - 1),
    findall(Number, ( between(1, Length, Place), Number is Lower + Step*(Place - 1) ), List).

%!  repeat(+Times) is nondet.

repeat(Times) :-
    between(1, Times, _).
