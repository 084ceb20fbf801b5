:- module(skysudoku_ruleset,
          [ ruleset/3                   % +Shape, +Written, -Text
          ]).
:- use_module('../../rules/registry', [rule_clue/4, rule_option/2]).
:- use_module('../../draw/figures', [clue_figure/5]).
:- use_module('../../draw/instructions').
:- use_module('../../text/words', [clue_sentence/2, shape_words/3]).

/** <module> The format `fpuzzles`: the text that tells a player the rules

f-puzzles and SudokuPad draw every clue, even where one drawing covers another. A player must still be able to make out each
clue, so the text ends with a sentence for each clue whose drawing is unclear.
*/

%!  ruleset(+Shape, +Written:list(pair), -Text:atom) is det.
%
%   Written has Clue-Items for each clue, where Items are the JSON entries that express it, as items/5 in write.pl gives them.

ruleset(Shape, Written, Text) :-
    pairs_keys(Written, Clues),
    findall(Name-Look, ( member(Own-[Item|_], Written), functor(Own, Name, _), look(Name, Item, Look) ), Looks),
    rule_sentences(ss(Shape, Clues), Looks, [], Told),
    atomic_list_concat(Told, ' ', Rules),
    findall(Clue, unclear(Shape, Written, Clue), Found),
    sort(Found, Unclear),
    maplist(clue_sentence, Unclear, Sentences),
    findall(Words, ( shape_words(Shape, '', Words) ; Clue = '$negative'(_), member(Clue, Clues), clue_sentence(Clue, Words) ), Notes, Sentences),
    (   Notes == []
    ->  Text = Rules
    ;   atomic_list_concat(Notes, '. ', Joined),
        format(atom(Text), '~w~n~nThe drawing may not show these plainly (r2c3 is in row 2, column 3): ~w.', [Rules, Joined])
    ).

%!  look(+Name, +Item, -Look) is nondet.
%
%   f-puzzles draws Item, which is the first JSON entry of a clue of the rule Name, with Look. Other rules have only one look there.

look(Name, Item, Look) :-
    (   member(Item-Looks, [ (skyscraper-_)-[boxed], (xsum-_)-[circled], (sandwichsum-_)-[count], (thermometer-_)-[thermometer], (odd-_)-[parity(odd)],
                             (even-_)-[parity(even)], in_cell(_, _, _)-[marks], (killercage-_)-[cage], (extraregion-_)-[shade], flag(_)-[long_diagonal],
                             (xv-_)-[sign(5, 'V'), sign(10, 'X')], (littlekillersum-_)-[diagonal], (clone-_)-[]
                           ])
    ->  member(Look, Looks)
    ;   once(rule_option(Name, drawn(Look, _)))
    ).

%!  unclear(+Shape, +Written, -Clue) is nondet.
%
%   The drawing of Clue is not one figure, or needs the room of another. f-puzzles draws much as our pictures do, but never moves aside.

unclear(Shape, Written, Clue) :-
    findall(Spot-(How-Own),
            ( member(Own-[Item|_], Written),
              rule_clue(Name, _, Where, Own),
              Where \== grid,
              ( ( Where = cells(_) -> look(Name, Item, Look) ; true ), clue_figure(Shape, Own, Look, _, Room) -> member(Use, Room) ; Use = nowhere ),
              ( Use = (Spot = How) -> true ; Spot-How = Use-Own )
            ),
            Uses),
    sort(Uses, Sorted),
    group_pairs_by_key(Sorted, Groups),
    member(Spot-Claims, Groups),
    ( Spot == nowhere -> true ; \+ sort(1, @<, Claims, [_]) ),
    member(_-Clue, Claims).
