:- module(skysudoku_sicstus_domains,
          [ domain/2, domain/3, fd_dom/2, fdset_to_range/2, (table)/2, relation/3
          ]).
:- set_module(base(system)).
:- reexport(library(clpfd), [fd_inf/2 as fd_min, fd_sup/2 as fd_max]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(clpfd), except([fd_dom/2, fdset_to_range/2])).
:- use_module(library(lists), [member/2, nth1/3]).
:- use_module(expressions, [joined/4]).

/** <module> The predicates of SICStus that take or give ranges
*/

%!  domain(+Variables:list, +Range) is semidet.
%!  domain(+Variables:list, +Min, +Max) is semidet.

domain(Variables, Range) :- Variables ins Range.
domain(Variables, Min, Max) :- Variables ins Min..Max.

%!  fd_dom(+Variable, -Range) is det.
%!  fdset_to_range(+Set, -Range) is det.
%
%   A single value is written as a set, such as `{3}`.

fd_dom(Variable, Range) :-
    fd_set(Variable, Set),
    fdset_to_range(Set, Range).

fdset_to_range(Set, Range) :-
    clpfd:fdset_to_range(Set, Own),
    braced(Own, Range).

%!  braced(+Own, -Range) is det.

braced(Own, Range) :-
    (   Own = Left \/ Right
    ->  maplist(braced, [Left, Right], [NewLeft, NewRight]),
        Range = NewLeft \/ NewRight
    ;   integer(Own)
    ->  Range = {Own}
    ;   Range = Own
    ).

%!  table(+Tuples, +Rows) is semidet.
%
%   Rows may hold ranges, and one such row may stand for millions of tuples, so it is not expanded. Instead each tuple gets a
%   variable for the number of its row, which prunes just as much. That variable needs no labeling: once the tuple is known, any
%   row that is left in its domain matches.

table(Tuples, Rows) :-
    (   maplist(maplist(integer), Rows)
    ->  tuples_in(Tuples, Rows)
    ;   transpose(Rows, Columns),
        maplist(in_columns(Columns), Tuples)
    ).

%!  in_columns(+Columns, +Tuple) is semidet.

in_columns(Columns, Tuple) :-
    Columns = [Column|_],
    length(Column, Height),
    Row in 1..Height,
    maplist(in_column(Row), Columns, Tuple).

%!  in_column(?Row, +Ranges, ?Variable) is semidet.

in_column(Row, Ranges, Variable) :-
    joined(\/, 1..0, Ranges, Union),
    Variable in Union,
    clpfd:fd_dom(Variable, Domain),
    (   fd_size(Variable, sup)
    ->  findall(Number-Range, nth1(Number, Ranges, Range), Numbered),
        maplist(in_range_of(Row, Variable), Numbered)
    ;   findall([Number, Value], ( nth1(Number, Ranges, Range), Value in Range, Value in Domain, indomain(Value) ), Pairs),
        tuples_in([[Row, Variable]], Pairs)
    ).

%!  in_range_of(?Row, ?Variable, +Numbered) is semidet.

in_range_of(Row, Variable, Number-Range) :-
    Row #= Number #==> Variable in Range.

%!  relation(?X, +Map, ?Y) is semidet.

relation(X, Map, Y) :-
    findall([Key, Range], member(Key-Range, Map), Rows),
    table([[X, Y]], Rows).
