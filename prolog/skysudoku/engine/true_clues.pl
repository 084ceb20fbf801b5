:- module(skysudoku_true_clues,
          [ true_clues/4                % +Plan, +Rows, +Seed, -Lists
          ]).
:- use_module('../rules/fold').
:- use_module('../rules/logic').
:- use_module('../rules/registry').
:- use_module(compile).
:- use_module(dice).
:- use_module(genres).

/** <module> Clues that hold for a grid, for the generator to choose from

Source is source(Caller, Shape, Rows, Dice), where Rows is that grid.
*/

%!  true_clues(+Plan, +Rows, +Seed, -Lists) is det.
%
%   The generator's callback, which gives lists of compiled clues that hold for Rows. Plan is plan(Caller, Shape, Setting, EdgeRules,
%   Genre, Extras, Cells). The first list has edge clues of EdgeRules. If there are none, the engine makes counts itself. The clues of
%   Genre, which is Layout-Dropping, follow unless it is `none`, and then one list for each rule in Extras. Those lie within Cells, and do not overlap.

true_clues(plan(Caller, Shape, Setting, EdgeRules, Genre, Extras, Cells), Rows, Seed, Lists) :-
    Dice = dice(Seed),
    Source = source(Caller, Shape, Rows, Dice),
    (   Genre = Layout-Dropping
    ->  laid(Layout, Dice, Shape, Rows, All),
        ( Dropping == sparse -> include(starts_within(Shape, Cells), All, Laid) ; Laid = All ),
        Others = [Laid|OnCells]
    ;   Layout-Others = none-OnCells
    ),
    findall(Clue, edge_clue(Source, Layout, EdgeRules, Clue), OnEdge),
    length(Cells, Count),
    length(Extras, Kinds),
    Share is 2*Count / (3*max(1, Kinds)),
    foldl(extra_clues(Source, Share), Extras, OnCells, Cells, _),
    maplist(maplist(compiled(Setting)), [OnEdge|Others], Lists).

%!  starts_within(+Shape, +Cells, +Clue) is semidet.

starts_within(Shape, Cells, Clue) :-
    clue_cells(Shape, Clue, [First|_]),
    memberchk(First, Cells).

%!  edge_clue(+Source, +Layout, +Names, -Clue) is nondet.
%
%   The rules Names get equal shares of the places that Layout leaves free. Where a rule has no value for its line, another steps in.

edge_clue(Source, Layout, [First|Others], Clue) :-
    Source = source(_, Shape, _, Dice),
    shape_side(Shape, Side),
    findall(edge(Dir, Index),
            ( member(Dir, [n, e, s, w]), between(1, Side, Index), outside(Side, Dir, Index, Row, Column), \+ takes_place(Layout, Side, Row, Column) ),
            Free),
    ( Others == [] -> Places = Free ; shuffled(Dice, Free, Places) ),
    length([First|Others], Count),
    nth0(Nth, Places, Where),
    Turn is Nth mod Count,
    nth0(Turn, [First|Others], Wanted),
    once(( member(Name, [Wanted, First|Others]), true_clue(Source, Name, Where, Clue) )).

%!  extra_clues(+Source, +Share, +Name, -Clues, +Free, -Left) is det.
%
%   Clues are random clues of the rule Name that cover about Share cells of the list Free. Left are the remaining cells. Each clue's
%   length is drawn once and gets up to 100 tries, since redrawing it would favour short clues. Clues ends after six failed lengths.

extra_clues(Source, Share, Name, Clues, Free, Left) :-
    ( rule(Name, cell, _) -> Least-Most = 1-1 ; rule_option(Name, lengths(Least, Most)) -> true ; Least-Most = 3-5 ),
    findall(Length, between(Least, Most, Length), Lengths),
    extra_clues(Source, Share, Name-Lengths, 6, Clues, Free, Left).

%!  extra_clues(+Source, +Share, +Rule:pair, +Misses, -Clues, +Free, -Left) is det.

extra_clues(Source, Share, Name-Lengths, Misses, Clues, Free, Left) :-
    arg(4, Source, Dice),
    (   ( Share =< 0 ; Misses =:= 0 )
    ->  Clues-Left = []-Free
    ;   pick(Dice, Lengths, Length),
        between(1, 100, _),
        pick(Dice, Free, Start),
        walk(Dice, Free, Length, [Start], Cells),
        ( rule(Name, cell, _) -> Start = Row-Column, Where = cell(Row, Column) ; Where = cells(Cells) ),
        true_clue(Source, Name, Where, Clue)
    ->  Clues = [Clue|Others],
        subtract(Free, Cells, Fewer),
        extra_clues(Source, Share - Length, Name-Lengths, Misses, Others, Fewer, Left)
    ;   extra_clues(Source, Share, Name-Lengths, Misses - 1, Clues, Free, Left)
    ).

%!  walk(+Dice, +Free, +Length, +Cells0, -Cells) is semidet.

walk(Dice, Free, Length, [Last|Earlier], Cells) :-
    (   length([Last|Earlier], Length)
    ->  Cells = [Last|Earlier]
    ;   findall(Cell, ( beside(Last, Cell, _), memberchk(Cell, Free), \+ memberchk(Cell, Earlier) ), Onward),
        pick(Dice, Onward, Next),
        walk(Dice, Free, Length, [Next, Last|Earlier], Cells)
    ).

%!  true_clue(+Source, +Name, +Where, -Clue) is semidet.
%
%   Clue holds, and reads at least one cell. Its value is the rule's usual one, or else one of the first 64 that the fold computes.

true_clue(source(Caller, Shape, Rows, Dice), Name, Where, Clue) :-
    rule_clue(Name, Values, Where, Clue),
    where_cells(Where, Shape, Cells),
    grid_cells(Rows, Cells, Heights),
    (   Values == []
    ->  true
    ;   rule_option(Name, usual(Goal))
    ->  rule_option(Name, module(Module)),
        shape_heights(Shape, _, Tallest),
        Values = [Value],
        call(Module:Goal, Tallest, Cells, Heights, Value)
    ;   within_rule(Caller, Name, findall(Values, limit(64, ( clue_fold(Shape, Clue, _, Fold), fold_holds(Fold, Heights) )), Found)),
        pick(Dice, Found, Values)
    ),
    % A built-in edge rule is nothing but its fold, which has just run. A user's fold may act differently once the value is bound.
    ( Where = edge(_, _), \+ rule_option(Name, own) -> true ; rule_groups(Name, Where, Shape, [_|_]), within_rule(Caller, Name, clue_holds(Shape, Rows, Clue)) ).
