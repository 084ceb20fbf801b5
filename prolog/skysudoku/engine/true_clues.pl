:- module(skysudoku_true_clues,
          [ true_clue_maker/7           % +Caller, +Shape, +Setting, +EdgeRule, +Extras, +Cells, -Goal
          ]).
:- use_module(library(apply), [foldl/5, maplist/3]).
:- use_module(library(lists), [member/2, nth0/3, subtract/3]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../core/grid').
:- use_module('../core/shape').
:- use_module('../rules/fold').
:- use_module('../rules/registry').
:- use_module(compile).
:- use_module(foreign, [random_/4]).

/** <module> Clues that hold for a grid, for the generator to choose from
*/

:- public true_clues/7.

%!  true_clue_maker(+Caller, +Shape, +Setting, +EdgeRule, +Extras:list(atom), +Cells, -Goal) is det.
%
%   Goal is the generator's callback: call(Goal, Rows, Seed, Lists) gives lists of compiled clues that hold for the grid
%   Rows. The first list has the clues of EdgeRule, and is empty for `count`, whose clues the engine makes itself. One list
%   for each rule in Extras follows. The clues of Extras lie within Cells, and do not overlap.

true_clue_maker(Caller, Shape, Setting, EdgeRule, Extras, Cells,
                skysudoku_true_clues:true_clues(maker(Caller, Shape, Setting), EdgeRule, Extras, Cells)).

%!  true_clues(+Maker, +EdgeRule, +Extras, +Cells, +Rows, +Seed, -Lists) is det.

true_clues(maker(Caller, Shape, Setting), EdgeRule, Extras, Cells, Rows, Seed, Lists) :-
    Source = source(Caller, Shape, Rows, Seed),
    findall(Clue, edge_clue(Source, EdgeRule, Clue), OnEdge),
    length(Cells, Count),
    length(Extras, Kinds),
    Share is 2*Count / (3*max(1, Kinds)),
    foldl(extra_clues(Source, Share), Extras, OnCells, Cells, _),
    maplist(maplist(compiled(Setting)), [OnEdge|OnCells], Lists).

%!  edge_clue(+Source, +Name, -Clue) is nondet.

edge_clue(Source, Name, Clue) :-
    Name \== count,
    Source = source(_, _, Rows, _),
    length(Rows, Side),
    grid_columns(Rows, Columns),
    member(Dir, [n, e, s, w]),
    between(1, Side, Index),
    grid_view(Rows, Columns, Dir, Index, Heights),
    value(Source, Name, Heights, Value),
    rule_clue(Name, [Value], edge(Dir, Index), Clue).

%!  value(+Source, +Name, +Heights, -Value) is semidet.
%
%   Value is chosen at random among the first 64 values for which the rule Name accepts Heights. Fails if there is none.

value(Source, Name, Heights, Value) :-
    Source = source(Caller, Shape, _, _),
    shape_heights(Shape, _, Tallest),
    within_rule(Caller, Name, findall(Own, limit(64, fold_holds(Name, [Own], Tallest, Heights)), Values)),
    any(Source, Values, Value).

%!  any(+Source, +List, -Item) is semidet.
%
%   Item is a random member of List. The seed in Source is updated destructively, so a retry draws another item.

any(Source, [First|Others], Item) :-
    length([First|Others], Count),
    arg(4, Source, Seed),
    random_(Seed, Count, Index, Next),
    nb_setarg(4, Source, Next),
    nth0(Index, [First|Others], Item).

%!  extra_clues(+Source, +Share, +Name, -Clues, +Free, -Left) is det.
%
%   Clues are random clues of the rule Name that cover about Share cells of the list Free. Left are the remaining cells. Each clue's
%   length is drawn once and gets up to 100 tries, since redrawing it would favour short clues. Clues ends after six failed lengths.

extra_clues(Source, Share, Name, Clues, Free, Left) :-
    ( rule_option(Name, lengths(Least, Most)) -> true ; Least-Most = 3-5 ),
    findall(Length, between(Least, Most, Length), Lengths),
    extra_clues(Source, Share, Name-Lengths, 6, Clues, Free, Left).

%!  extra_clues(+Source, +Share, +Rule:pair, +Misses, -Clues, +Free, -Left) is det.

extra_clues(Source, Share, Name-Lengths, Misses, Clues, Free, Left) :-
    (   ( Share =< 0 ; Misses =:= 0 )
    ->  Clues-Left = []-Free
    ;   any(Source, Lengths, Length),
        between(1, 100, _),
        any(Source, Free, Start),
        walk(Source, Free, Length, [Start], Cells),
        true_clue(Source, Name, Cells, Clue)
    ->  Clues = [Clue|Others],
        subtract(Free, Cells, Fewer),
        extra_clues(Source, Share - Length, Name-Lengths, Misses, Others, Fewer, Left)
    ;   extra_clues(Source, Share, Name-Lengths, Misses - 1, Clues, Free, Left)
    ).

%!  walk(+Source, +Free, +Length, +Cells0, -Cells) is semidet.

walk(Source, Free, Length, [Last|Earlier], Cells) :-
    (   length([Last|Earlier], Length)
    ->  Cells = [Last|Earlier]
    ;   findall(Cell, ( beside(Last, Cell, _), memberchk(Cell, Free), \+ memberchk(Cell, Earlier) ), Onward),
        any(Source, Onward, Next),
        walk(Source, Free, Length, [Next, Last|Earlier], Cells)
    ).

%!  true_clue(+Source, +Name, +Cells, -Clue) is semidet.

true_clue(Source, Name, Cells, Clue) :-
    Source = source(Caller, Shape, Rows, _),
    shape_heights(Shape, _, Tallest),
    (   rule(Name, line, _)
    ->  Values = []
    ;   rule_option(Name, usual(Tallest, Expression))
    ->  Value is Expression,
        Values = [Value]
    ;   grid_cells(Rows, Cells, Held),
        value(Source, Name, Held, Value),
        Values = [Value]
    ),
    rule_groups(Name, cells(Cells), Shape, Groups),
    forall(member(Group, Groups), ( grid_cells(Rows, Group, Heights), within_rule(Caller, Name, fold_holds(Name, Values, Tallest, Heights)) )),
    rule_clue(Name, Values, cells(Cells), Clue).
