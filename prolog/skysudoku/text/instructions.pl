:- module(skysudoku_rules_text,
          [ rules_text/3                % +Medium, +Puzzle, -Text
          ]).
:- use_module('../core/shape').
:- use_module('../rules/logic', [simple_clue/2]).
:- use_module('../rules/registry').
:- use_module(printable).
:- use_module(words, [joined/3]).

/** <module> The rules of the game as a player reads them, in a booklet or a link
*/

%!  rules_text(+Medium, +Puzzle, -Text:atom) is det.
%
%   Medium is `svg` or `fpuzzles`, which draw the edge clues differently.

rules_text(Medium, Puzzle, Text) :-
    findall(Sentence, sentence(Medium, Puzzle, Sentence), Sentences),
    atomic_list_concat(Sentences, ' ', Text).

%!  sentence(+Medium, +Puzzle, -Sentence:text) is multi.
%
%   The number of parks and the clues that cannot be drawn are left out here, because the notes below the grid give them.

sentence(_, ss(Shape, _), Sentence) :-
    shape_heights(Shape, Lowest, Tallest),
    ( Lowest =:= 0 -> Park = ', or a park' ; Park = '' ),
    findall(House, house(Shape, House), Houses),
    format(string(Sentence), 'Put a building of height 1 to ~d in each cell~w, so that no height is repeated in ~@.',
           [Tallest, Park, joined(write, or, Houses)]).
sentence(Medium, ss(_, Clues), Sentence) :-
    findall(Name, ( simple_clue(all(Clues), Clue), functor(Clue, Name, _) ), Found),
    sort(Found, Names),
    member(Form, [edge, cell, cells, line, grid]),
    rule(Name, Form, _),
    memberchk(Name, Names),
    ( Medium == fpuzzles, rule_option(Name, fpuzzles_words(Own)) -> Words = Own ; rule_option(Name, words(Words)) ),
    ( rule_option(Name, own) -> own_sentence(Name, Words, Sentence) ; Sentence = Words ).
sentence(_, ss(Shape, _), 'A park is never seen, and hides nothing.') :-
    \+ shape_parks(Shape, 0).

%!  house(+Shape, -Words:atom) is multi.

house(_, 'a row').
house(_, 'a column').
house(Shape, 'a box with a heavy border') :-
    \+ shape_boxes(Shape, latin(_)).
house(diagonals(_), 'a long diagonal').

%!  own_sentence(+Name, +Words:string, -Sentence:string) is det.
%
%   The sentence for a user's rule starts with its Name, because that name labels its clues in a picture.

own_sentence(Name, Words, Sentence) :-
    ( string_concat(_, ".", Words) -> Stop = '' ; Stop = '.' ),
    format(string(Text), '~w: ~w~w', [Name, Words, Stop]),
    printable(Text, Sentence).
