:- module(skysudoku_instructions,
          [ instructions/4,             % +Puzzle, +Omitted, -Rules, -Facts
            rule_sentences/4            % +Puzzle, +Looks, +Omitted, -Rules
          ]).
:- use_module('../rules/logic', [conjuncts/2, simple_clue/2]).
:- use_module('../rules/registry').
:- use_module('../text/words', [clue_sentence/2, joined/3, shape_words/3]).
:- use_module(figures, [edge_label/2, figures/4]).

/** <module> The rules of the game as a player reads them. They name just the looks that the puzzle's picture has.
*/

%!  instructions(+Puzzle, +Omitted:list(atom), -Rules:list(string), -Facts:list(string)) is det.
%
%   Rules are sentences that say how to play, except on the rules named in Omitted, where `houses` names the first sentence. Facts
%   state the parts of Puzzle that its picture does not show.

instructions(ss(Shape, Clues), Omitted, Rules, Facts) :-
    figures(Shape, Clues, Drawn, Undrawn),
    findall(Name-Look, ( ( member(drawn(Clue, Look, _), Drawn) ; simple_clue(all(Undrawn), Clue), Look = none ), functor(Clue, Name, _) ), Looks),
    rule_sentences(ss(Shape, Clues), Looks, Omitted, Rules),
    findall(Fact, ( ( shape_words(Shape, '', Text) ; member(Clue, Undrawn), \+ rule(Clue, grid, _), clue_sentence(Clue, Text) ), ended(Text, Fact) ), Facts).

%!  rule_sentences(+Puzzle, +Looks:list(pair), +Omitted, -Rules) is det.
%
%   Looks has Name-Look for each look with which a rule is drawn, and Name-none for a rule with a clue that is not drawn.

rule_sentences(ss(Shape, Clues), Looks, Omitted, Rules) :-
    list_to_set(Looks, Different),
    findall(Name, ( simple_clue(all(Clues), Clue), functor(Clue, Name, _) ), Names),
    sort(Names, Present),
    conjuncts(Clues, Conjuncts),
    findall(Rule,
            (   (   Name = houses, house_sentence(Shape, Text)
                ;   member(Name, Present), rule_option(Name, skyline), Text = "Taller buildings hide lower ones behind them"
                ;   member(Name, Present), rule_option(Name, words(Text)), \+ rule_option(Name, own)
                ;   member(Name-Look, Different), look_sentence(Name, Look, Text)
                ;   member(Name, Conjuncts), atom(Name), clue_sentence(Name, Text)
                ;   Name = parks, \+ shape_parks(Shape, 0), Text = "A park counts as the height 0. It is never seen, and hides nothing"
                ),
                \+ memberchk(Name, Omitted),
                ended(Text, Rule)
            ),
            All),
    list_to_set(All, Rules).

%!  house_sentence(+Shape, -Text:string) is det.

house_sentence(Shape, Text) :-
    shape_heights(Shape, Lowest, Tallest),
    ( Lowest =:= 0 -> Park = ', or a park' ; Park = '' ),
    findall(House, ( \+ shape_boxes(Shape, latin(_)), House = 'a box with a heavy border' ; Shape = diagonals(_), House = 'a long diagonal' ), Others),
    format(string(Text), 'Put a building of height 1 to ~d in each cell~w, so that no height is repeated in ~@',
           [Tallest, Park, joined(write, or, ['a row', 'a column'|Others])]).

%!  look_sentence(+Name, +Look, -Text:string) is semidet.
%
%   Text says what Look means for the rule Name. Fails if that needs no words.

look_sentence(Name, Look, Text) :-
    (   rule_option(Name, own)
    ->  ( rule_option(Name, words(Words)) -> true ; format(string(Words), 'the rule ~w', [Name]) ),
        ( rule_option(Name, distinct) -> Differ = ', whose heights all differ' ; Differ = '' ),
        format(string(Text), '~@~w: ~w', [called(Look, Name), Differ, Words])
    ;   ( Name == '$off_by_one' -> Words = "is one more or one less than the number of buildings seen from there" ; rule_option(Name, means(Words)) )
    ->  Look \== none,
        format(string(Text), '~@ ~w', [called(Look, Name), Words])
    ;   rule_option(Name, drawn(Look, Text))
    ->  true
    ).

%!  called(+Look, +Name) is det.
%
%   Writes what a player calls a clue of the rule Name that has Look. It knows the looks of edge clues and those of users' rules.

called(none, Name) :- write(Name).
called(bare, _) :- write('A number outside the grid').
called(count, _) :- write('A plain number outside the grid').
called(circled, _) :- write('A circled number outside the grid').
called(boxed, _) :- write('A number in a rectangle outside the grid').
called(labelled, Name) :- edge_label(Name, Word), format('A number outside the grid that is marked "~w"', [Word]).
called(diagonal, _) :- write('A number with a slanting arrow').
called(cage, _) :- write('A dashed cage').
called(shade, _) :- write('A shaded region').
called(thermometer, _) :- write('A thermometer').
called(dots(Fill), _) :- format('A ~w dot', [Fill]).
called(line(Colour), _) :- format('Each ~w line', [Colour]).
called(arrow(Colour), _) :- format('Each ~w arrow', [Colour]).

%!  ended(+Text, -Sentence:string) is det.

ended(Text, Sentence) :-
    printable(Text, Clean),
    ( sub_string(Clean, _, 1, 0, Last), sub_string(".!?", _, _, _, Last) -> Sentence = Clean ; string_concat(Clean, ".", Sentence) ).
