:- module(skysudoku_negative,
          [ negative_clue/4,            % +Shape, +Clues, +Kind, -Clue
            without_negatives/4,        % +Shape, +Kinds, +Clues, -Others
            sign_name/2                 % +Kind, -Name
          ]).
:- use_module(library(ordsets), [ord_memberchk/2, ord_subset/2]).
:- use_module(registry).

/** <module> Negative constraints, such as "all dots are given"

A Kind is Name-Value, such as difference-1, and its clues are drawn as a sign between two neighbours. Its negative constraint is a not/1 of
that kind on each pair of neighbours that has no such sign. A dot of any colour and number counts as such a sign, and so do both X and V.
*/

%!  sign_name(+Kind, -Name:atom) is semidet.

sign_name(Rule-Value, Name) :-
    ( rule_option(Rule, drawn(dots(_, _), _)) -> Name = 'a dot' ; rule_option(Rule, drawn(sign(Value, _), _)) -> Name = 'an X or V' ).

%!  negative_clue(+Shape, +Clues, +Kind, -Clue) is nondet.
%
%   Clue is part of the negative constraint of Kind, if Clues have all the signs.

negative_clue(Shape, Clues, Name-Value, not(Denied)) :-
    sign_name(Name-Value, Sign),
    findall(Pair,
            ( member(Clue, Clues), rule_clue(Own, [Number], cells(Cells), Clue), sign_name(Own-Number, Sign),
              ( rule_option(Own, drawn(dots(_, _), _)) -> nextto(Cell, Next, Cells) ; Cells = [Cell, Next] ),
              msort([Cell, Next], Pair)
            ),
            Found),
    sort(Found, Signed),
    side_by_side(Shape, Pair),
    \+ ord_memberchk(Pair, Signed),
    rule_clue(Name, [Value], cells(Pair), Denied).

%!  without_negatives(+Shape, +Kinds, +Clues, -Others) is semidet.
%
%   Clues hold the whole negative constraint of each of Kinds, and Others are the remaining clues.

without_negatives(Shape, Kinds, Clues, Others) :-
    setof(Clue, Kind^( member(Kind, Kinds), negative_clue(Shape, Clues, Kind, Clue) ), Negatives),
    setof(Clue, Listed^( member(Listed, Clues), in_order(Listed, Clue) ), Present),
    ord_subset(Negatives, Present),
    findall(Listed, ( member(Listed, Clues), \+ ( in_order(Listed, Clue), ord_memberchk(Clue, Negatives) ) ), Others).

%!  in_order(+Listed, -Clue) is semidet.
%
%   Listed is the not/1 of a clue on two cells, and Clue is the same with those cells in reading order.

in_order(not(Listed), not(Clue)) :-
    rule_clue(Name, Values, cells([Cell, Other]), Listed),
    msort([Cell, Other], Pair),
    rule_clue(Name, Values, cells(Pair), Clue).
