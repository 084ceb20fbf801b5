:- module(skysudoku_phrases,
          [ joined/2,                   % :Write, +Items
            is_house/1,                 % +Use
            use/1,                      % +Use
            uses/1,                     % +Uses
            without_repeat/1,           % +Houses
            cell/1,                     % +Cell
            cells/1,                    % +Cells
            is_stretch/1,               % +Cells
            height/1,                   % +Height
            marks/1                     % +Marks
          ]).
:- use_module(words).

/** <module> The phrases from which the sentence of a step is built. Each is written to the current output.
*/

:- meta_predicate joined(1, +).

%!  joined(:Write, +Items) is det.

joined(Write, Items) :-
    joined(Write, and, Items).

%!  is_house(+Use) is semidet.

is_house(Use) :-
    house_words(Use, _).

%!  use(+HouseOrClue) is det.

use(Use) :-
    (   Use = v(Visible, Dir, Index)
    ->  edge(Dir, Edge, Line),
        format('~w ~d shows ~d from the ~w', [Line, Index, Visible, Edge])
    ;   once(( house_words(Use, Text) ; words(brief, Use, Text) )),
        write(Text)
    ).

%!  uses(+Uses) is det.
%!  without_repeat(+Houses) is det.
%
%   Writes all that a step Uses: a clue, followed either by the count at the far end of its line, or by any houses of its cells.

uses([Clue|Others]) :-
    use(Clue),
    (   Others = [v(Visible, Dir, _)]
    ->  edge(Dir, Edge, _),
        format(' and ~d from the ~w', [Visible, Edge])
    ;   without_repeat(Others)
    ).

without_repeat(Houses) :-
    sort(Houses, Sorted),
    ( Houses == [] -> true ; format(', without a repeat in ~@', [joined(use, or, Sorted)]) ).

%!  cell(+Cell:pair) is det.
%!  cells(+Cells) is det.

cell(Cell) :-
    cell_name(Cell, Name),
    write(Name).

cells(Cells) :-
    (   Cells = [First, _, _|_],
        is_stretch(Cells)
    ->  last(Cells, Last),
        format('~@ to ~@', [cell(First), cell(Last)])
    ;   joined(cell, Cells)
    ).

%!  is_stretch(+Cells) is semidet.
%
%   Cells follow one another without a gap in a row or a column.

is_stretch(Cells) :-
    setof(Down-Right, Row^Column^Lower^Later^( nextto(Row-Column, Lower-Later, Cells), Down is Lower - Row, Right is Later - Column ),
          [Down-Right]),
    abs(Down) + abs(Right) =:= 1.

%!  height(+Height) is det.

height(Height) :-
    ( Height == 0 -> write('a park') ; write(Height) ).

%!  marks(+Marks) is det.
%
%   Writes g/3, in/3 and not/3 terms. Cells with the same claim are named together: "r1c1 and r1c2 are not 4".

marks(Marks) :-
    findall((Row-Column-Kind)-Height,
            ( member(Mark, Marks),
              Mark =.. [Kind, Own, Row, Column],
              ( is_list(Own) -> member(Height, Own) ; Height = Own )
            ),
            Pairs),
    msort(Pairs, Sorted),
    group_pairs_by_key(Sorted, ByCell),
    findall(Cell-(Kind-Heights), member((Cell-Kind)-Heights, ByCell), Claims),
    findall([First|Cells]-Claim, ( member(First-Claim, Claims), findall(Cell, member(Cell-Claim, Claims), [First|Cells]) ), Groups),
    clauses(Groups).

%!  clauses(+Groups) is det.

clauses([Cells-(Kind-Heights)|Groups]) :-
    ( Cells = [_] -> Verb = (is) ; Verb = are ),
    ( Kind == (not) -> Not = ' not' ; Not = '' ),
    format('~@ ~w~w ~@', [joined(cell, Cells), Verb, Not, joined(height, or, Heights)]),
    ( Groups == [] -> true ; ( Groups = [_] -> write(', and ') ; write(', ') ), clauses(Groups) ).
