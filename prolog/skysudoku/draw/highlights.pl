:- module(skysudoku_highlights,
          [ scene_entries/5,            % +Shape, +Clues, +Marks, +Steps, -Entries
            step_cells/4                % +Shape, +Step, ?Role, -Cells
          ]).
:- use_module('../rules/logic', [clue_cells/3]).
:- use_module('../rules/registry', [composite/3, rule_clue/4]).
:- use_module('../text/sentences', [step_facts/3]).

/** <module> What the picture of a step shows: the pencil marks before the step, the cells that it uses, and what it changes
*/

%!  scene_entries(+Shape, +Clues, +Marks, +Steps, -Entries) is det.
%
%   Above side 9, only the cells that Steps concern show their pencil marks. All of them would make a page of a hundred megabytes.

scene_entries(Shape, Clues, Marks, Steps, Entries) :-
    findall(Figure, highlight(Shape, Steps, Figure), Figures),
    findall(Cell, ( member(Figure, Figures), memberchk(Figure, [tint(_, Cell), framed(Cell)]) ), Concerned),
    ( Steps \== [], nth1(10, Marks, _) -> sort(Concerned, Shown) ; Shown = [_] ),
    findall(Entry,
            (   grid_cell(Marks, Row, Column, Mark),
                \+ memberchk(g(_, Row, Column), Clues),
                ( integer(Mark) -> Entry = g(Mark, Row, Column) ; memberchk(Row-Column, Shown), Entry = in(Mark, Row, Column) )
            ;   member(Figure, Figures),
                Entry = highlight(Figure)
            ),
            Entries).

%!  highlight(+Shape, +Steps, -Figure) is nondet.
%
%   Cells are tinted only if the picture shows one step, because the houses of a run of steps would cover the whole grid.

highlight(Shape, _, coordinates(Side)) :-
    shape_side(Shape, Side).
highlight(Shape, [Step], tint(Colour, Cell)) :-
    member(Role-Colour, [used-'#fff3c4', named-'#ffd97a']),
    step_cells(Shape, Step, Role, Cells),
    member(Cell, Cells).
highlight(Shape, Steps, Figure) :-
    member(step(_, _, Effects), Steps),
    member(Effect, Effects),
    Effect =.. [Kind, Height, Row, Column],
    memberchk(Kind-Name, [g-ringed, (not)-struck]),
    ( Figure = framed(Row-Column) ; Figure =.. [Name, Height, Shape, Row-Column] ).
highlight(Shape, [Step], Figure) :-
    findall(Order-Claim, claim(Shape, Step, Order, Claim), Claims),
    (   member(_-Figure, Claims)
    ;   setof(Order, Name^Height^Claim^( member(Order-Claim, Claims), Claim =.. [Name, Height, Shape, Cell] ), Orders),
        atomic_list_concat(Orders, ',', Text),
        Figure = order(Text, Cell)
    ;   Step \= step(contradiction(_), _, _),
        group_pairs_by_key(Claims, Links),
        nextto(_-[From|_], _-[To], Links),
        Figure = link(From, To)
    ).

%!  claim(+Shape, +Step, -Order, -Figure) is nondet.
%
%   Figure shows each thing that a chain or a contradiction supposes, with the Order 0, and each that follows from it.

claim(Shape, Step, Order, Figure) :-
    step_facts(Step, Name, Facts),
    ( Name == contradiction, Step = step(_, _, [not(H, R, C)]) -> Inner = [step(link, [], [g(H, R, C)])|Facts] ; Inner = Facts ),
    nth0(Order, Inner, step(_, _, Effects)),
    member(Effect, Effects),
    Effect =.. [Kind, Height, Row, Column],
    memberchk(Kind-Look, [g-follows, (not)-lost]),
    Figure =.. [Look, Height, Shape, Row-Column].

%!  step_cells(+Shape, +Step, +Role, -Cells:ordset) is det.
%
%   Role is `used` or `named`, as for the predicates of those names.

step_cells(Shape, Step, Role, Cells) :-
    findall(Cell, ( Role == used, used(Shape, Step, Cell) ; Role == named, named(Shape, Step, Cell) ), Found),
    sort(Found, Cells).

%!  used(+Shape, +Step, -Cell) is nondet.
%
%   Cell lies in a house or clue that Step uses. If Step is a proof by contradiction, only the last step of that proof counts.
%   A search uses everything, so it has no such cell.

used(Shape, step(Technique, Uses, _), Cell) :-
    (   Technique = contradiction(Trial)
    ->  append(_, [Last], Trial),
        used(Shape, Last, Cell)
    ;   Technique \== search,
        member(Use, Uses),
        use_cells(Shape, Use, Cells),
        member(Cell, Cells)
    ).

%!  use_cells(+Shape, +Use, -Cells) is semidet.
%
%   Fails on a rule for the whole grid.

use_cells(Shape, Use, Cells) :-
    (   ( composite(Use, _, _) ; rule_clue(_, _, _, Use) )
    ->  \+ atom(Use),
        clue_cells(Shape, Use, Cells)
    ;   shape_side(Shape, Side),
        findall(Line, ( between(1, Side, Index), edge_cells(Side, w, Index, Line) ), Rows),
        grid_houses(Shape, Rows, Houses),
        memberchk(Use-Cells, Houses)
    ).

%!  named(+Shape, +Step, -Cell) is nondet.
%
%   Cell is named in the reason that Step gives, or is the place in the margin where an edge clue of Step stands.

named(Shape, step(Technique, Uses, _), Row-Column) :-
    Technique \== search,
    member(Use, Uses),
    rule_clue(_, _, edge(Dir, Index), Use),
    shape_side(Shape, Side),
    outside(Side, Dir, Index, Row, Column).
named(_, Step, Cell) :-
    step_facts(Step, _, Facts),
    member(Fact, Facts),
    (   ( Fact = cells(Cells) ; Fact = equation(Added, Taken, _), append(Added, Taken, Cells) )
    ->  member(Cell, Cells)
    ;   ( Fact = step(_, _, Effects) -> member(Mark, Effects) ; Mark = Fact ),
        Mark =.. [_, _, Row, Column],
        Cell = Row-Column
    ).
