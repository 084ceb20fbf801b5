:- module(skysudoku_play,
          [ write_game/4                % +Puzzle, +Credits, +Solution, +Steps
          ]).
:- use_module(library(base64), [base64_encoded/3]).
:- use_module(library(readutil), [read_file_to_string/3]).
:- use_module('../core/json', [object_line/2]).
:- use_module('../rules/logic', [conjuncts/2]).
:- use_module('../text/sentences', [step_sentence/2]).
:- use_module(document).
:- use_module(highlights, [step_cells/4]).
:- use_module(instructions).

/** <module> Writes the format `html`: one page that plays a puzzle, with the script play.js and the style sheet play.css inside it

The puzzle's data is JSON in base 64. So the solution cannot be read by accident, and no text in it can be taken for markup.
*/

% The two files are read while this one is compiled, so that a saved state has them too.
:- prolog_load_context(directory, Folder),
   findall(asset(Name, Text), ( member(Name, ['play.js', 'play.css']), read_file_to_string(Folder/Name, Text, []) ), Assets),
   compile_aux_clauses(Assets).

%!  write_game(+Puzzle, +Credits:pair, +Solution:list(list), +Steps) is det.
%
%   Credits is Title-Author. The hints are Steps.

write_game(ss(Shape, Clues), Title-Author, Solution, Steps) :-
    shape_heights(Shape, Lowest, Tallest),
    conjuncts(Clues, Conjuncts),
    game_data(ss(Shape, Conjuncts), Solution, Steps, Data),
    picture(Shape, Clues, [], Picture),
    length([_, _|Solution], Width),
    Last is Width - 1,
    findall(Place, ( between(0, Last, Row), between(0, Last, Column), ( grid_cell(Solution, Row, Column, _) -> Place = button([]) ; Place = span([]) ) ), Places),
    format(atom(Sizes), '--width: ~d; --across: ~0f', [Width, ceiling(sqrt(Tallest - Lowest + 1))]),
    findall(button(id(Id), Label), ( member(Label, ['Pencil', 'Erase', 'Undo', 'Redo', 'Check', 'Hint', 'Restart']), downcase_atom(Label, Id) ), Buttons),
    instructions(ss(Shape, Clues), [], Rules, Facts),
    maplist(paragraph, [Rules, Facts], Paragraphs),
    findall(p(['by ', Author]), Author \== "", Byline),
    ( Lowest =:= 0 -> Park = ' The key 0 enters a park.' ; Park = '' ),
    Keys = p(['Keys: the arrows move, and digits enter a height, or with Shift a pencil mark. P is Pencil, Z and Y are Undo and Redo, \c
               C is Check and H is Hint. r2c3 means row 2, column 3.', Park]),
    maplist(asset, ['play.js', 'play.css'], [Script, Style]),
    write_document(Title, Style,
                   [ header([h1(Title)|Byline]),
                     main([ div([id(board), style(Sizes), 'data-puzzle'(Data)], [Picture, div(id(places), Places)]),
                            aside([nav(id(heights), []), nav(Buttons), p([id(status), role(status)], []), div(Paragraphs), Keys])
                          ]),
                     \['<script type="module">', Script, '</script>']
                   ]).

%!  game_data(+Puzzle, +Solution, +Steps, -Data:string) is det.
%
%   Data encodes the object `puzzle` of play.js.

game_data(ss(Shape, Clues), Solution, Steps, Data) :-
    length(Solution, Side),
    shape_heights(Shape, Lowest, Tallest),
    numlist(Lowest, Tallest, Heights),
    shape_parks(Shape, Parks),
    findall(Line, ( between(1, Side, Row), edge_cells(Side, w, Row, Cells), maplist(place(Side), Cells, Line) ), Rows),
    grid_houses(Shape, Rows, Named),
    pairs_values(Named, Houses),
    Cell = ( grid_cell(Solution, Row, Column, Height), grid_cell(Rows, Row, Column, Place), term_to_atom(Place, Key) ),
    findall(Key = Height, Cell, Filled),
    findall(Key = Height, ( Cell, memberchk(g(_, Row, Column), Clues) ), Givens),
    maplist(hint(Shape, Side), Steps, Hints),
    variant_sha1(ss(Shape, Clues), Id),
    object_line([id = Id, side = Side, heights = Heights, parks = Parks, houses = Houses, givens = json(Givens), solution = json(Filled), steps = Hints], Json),
    base64_encoded(Json, Data, [encoding(utf8), as(string)]).

%!  hint(+Shape, +Side, +Step, -Hint) is det.
%!  place(+Side, +Cell, -Place) is det.
%
%   A proof by contradiction is told only if it has at most 12 steps, because a longer one is too much for one sentence.

hint(Shape, Side, Step, json([sentence = Sentence, used = Used, named = Named, effects = Effects])) :-
    Step = step(Technique, _, Marks),
    (   Technique = contradiction(Trial),
        nth1(13, Trial, _)
    ->  step_sentence(step(search, [], Marks), Sentence)
    ;   step_sentence(Step, Sentence)
    ),
    maplist(step_cells(Shape, Step), [used, named], Cells),
    maplist(maplist(place(Side)), Cells, [Used, Named]),
    findall(json([place = Place, height = Height, isPlaced = @(IsPlaced)]),
            ( member(Mark, Marks), memberchk(Mark-IsPlaced, [g(Height, Row, Column)-true, not(Height, Row, Column)-false]), place(Side, Row-Column, Place) ),
            Effects).

place(Side, Row-Column, Place) :-
    Place is Row*(Side + 2) + Column.
