:- module(skysudoku_logic,
          [ clue_holds/3,               % +Shape, +Rows, +Clue
            clue_cells/3,               % +Shape, +Clue, -Cells
            simple_clue/2,              % +Clue, -Simple
            conjuncts/2                 % +Clues, -Conjuncts
          ]).
:- use_module(fold).
:- use_module(registry).

/** <module> Evaluates and takes apart any clue, also a composite one: not/1, any/1 or all/1
*/

%!  clue_holds(+Shape, +Rows, +Clue) is semidet.
%
%   Rows must have a height in each cell of Clue.

clue_holds(Shape, Rows, Clue) :-
    (   Clue = not(Denied)
    ->  \+ clue_holds(Shape, Rows, Denied)
    ;   Clue = any(Members)
    ->  once(( member(Member, Members), clue_holds(Shape, Rows, Member) ))
    ;   Clue = all(Members)
    ->  forall(member(Member, Members), clue_holds(Shape, Rows, Member))
    ;   forall(clue_fold(Shape, Clue, Cells, Fold), ( grid_cells(Rows, Cells, Heights), fold_holds(Fold, Heights) ))
    ).

%!  clue_cells(+Shape, +Clue, -Cells:list) is det.
%
%   Cells are those that Clue names, or whose heights it reads if it is a rule on the whole grid. Each comes once.

clue_cells(Shape, Clue, Cells) :-
    findall(Cell,
            ( simple_clue(Clue, Simple),
              rule_clue(Name, _, Where, Simple),
              ( where_cells(Where, Shape, Own) -> true ; rule_groups(Name, Where, Shape, Groups), member(Own, Groups) ),
              member(Cell, Own)
            ),
            All),
    list_to_set(All, Cells).

%!  simple_clue(+Clue, -Simple) is nondet.
%
%   Simple is each clue of a rule that stands in Clue, at any depth.

simple_clue(Clue, Simple) :-
    ( composite(Clue, _, Members) -> member(Member, Members), simple_clue(Member, Simple) ; Simple = Clue ).

%!  conjuncts(+Clues, -Conjuncts:list) is det.
%
%   Conjuncts say together what Clues say. Each is a simple clue, the negation of one, or an any/1.

conjuncts(Clues, Conjuncts) :-
    findall(Conjunct, ( member(Clue, Clues), conjunct(Clue, Conjunct) ), Conjuncts).

%!  conjunct(+Clue, -Conjunct) is nondet.

conjunct(Clue, Conjunct) :-
    (   ( Clue = all(Members) ; Clue = any([Only]), Members = [Only] ; Clue = not(not(Only)), Members = [Only] )
    ->  member(Member, Members),
        conjunct(Member, Conjunct)
    ;   memberchk(Clue-Dual, [not(any(Members))-all(Denials), not(all(Members))-any(Denials)])
    ->  findall(not(Member), member(Member, Members), Denials),
        conjunct(Dual, Conjunct)
    ;   Conjunct = Clue
    ).
