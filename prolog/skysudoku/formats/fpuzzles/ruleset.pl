:- module(skysudoku_ruleset,
          [ ruleset/3                   % +Shape, +Written, -Text
          ]).
:- use_module('../../core/grid').
:- use_module('../../core/shape', [shape_side/2]).
:- use_module('../../rules/registry', [rule_clue/4, rule_option/2]).
:- use_module('../../rules/sheet', [outside/5]).
:- use_module('../../draw/instructions').
:- use_module('../../text/words', [clue_sentence/2, shape_words/3]).
:- use_module(constraints, [clue_label/3]).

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
    shape_side(Shape, Side),
    findall(Clue, unclear(Side, Written, Clue), Found),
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

%!  unclear(+Side, +Written, -Clue) is nondet.
%
%   The drawing of Clue overlaps that of another clue so that they could be confused, or cannot be drawn as one figure.

unclear(Side, Written, Clue) :-
    findall(Spot-Own,
            ( member(Own-[Key-_|_], Written), rule_clue(_, _, Where, Own), drawing(Key, Layer), spot(Layer, Side, Where, Spot)
            ; member(Own-Items, Written), memberchk(text-_, Items), clue_label(Own, Cells, _), middle(Cells, Spot)
            ),
            Uses),
    sort(Uses, Sorted),
    group_pairs_by_key(Sorted, Groups),
    member(Spot-Clues, Groups),
    ( Spot == nowhere ; Clues = [_, _|_] ),
    member(Clue, Clues).

%!  drawing(+Key, -Layer) is det.
%
%   Layer is the kind of figure that is drawn for the JSON Key. spot/4 uses it to decide which figures could be confused.

drawing(Key, Layer) :-
    (   member(Layer-Keys, [ line(grey)-[thermometer, palindrome, betweenline, arrow], line(green)-[whispers], line(purple)-[renban],
                             line(blue)-[regionsumline], corner-[quadruple], nowhere-[clone],
                             shape-[odd, even], shade-[extraregion], cage-[killercage], side-[difference, ratio, xv],
                             edge-[skyscraper, sandwichsum, xsum], slant-[littlekillersum]
                           ]),
        memberchk(Key, Keys)
    ->  true
    ;   domain_error(fpuzzles_key, Key)
    ).

%!  spot(+Layer, +Side, +Where, -Spot) is nondet.
%
%   Spot is a place that the drawing takes up, or `nowhere` if its cells cannot be drawn as one figure. Grey lines, odd and even
%   marks and shaded regions share their spots. A region also takes the sides of its cells, because adjacent regions would merge.

spot(line(Colour), _, cells(Cells), Spot) :-
    ( is_path(Cells) -> member(Cell, Cells), Spot = Colour-Cell ; Spot = nowhere ).
spot(nowhere, _, _, nowhere).
spot(corner, _, cells(Cells), corner-Corner) :-
    square_corner(Cells, Corner).
spot(shape, _, cell(Row, Column), grey-(Row-Column)).
spot(shade, _, cells(Cells), Spot) :-
    (   is_connected(Cells)
    ->  member(Cell, Cells),
        ( Spot = grey-Cell ; beside(Cell, Other, _), msort([Cell, Other], Pair), Spot = shade-Pair )
    ;   Spot = nowhere
    ).
spot(cage, _, cells(Cells), Spot) :-
    ( is_connected(Cells) -> member(Cell, Cells), Spot = cage-Cell ; Spot = nowhere ).
spot(side, _, cells(Cells), Spot) :-
    nextto(Cell, Next, Cells),
    middle([Cell, Next], Spot).
spot(edge, Side, edge(Dir, Index), edge-(Row-Column)) :-
    outside(Side, Dir, Index, Row, Column).
spot(slant, Side, cells(Cells), edge-Outside) :-
    once(diagonal_from(Side, Cells, _, Outside)).

%!  middle(+Cells, -Spot) is det.
%
%   Spot is the point at the middle of one cell or two. Its row and column are doubled, so that they are whole numbers.

middle(Cells, middle-(Rows-Columns)) :-
    ( Cells = [Row-Column, Lower-Later] -> true ; Cells = [Row-Column], Lower-Later = Row-Column ),
    Rows is Row + Lower,
    Columns is Column + Later.
