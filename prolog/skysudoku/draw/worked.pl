:- module(skysudoku_worked,
          [ write_worked/6              % +Format, +Title, +Shape, +Clues, +Scenes, +Left
          ]).
:- use_module('../text/phrases', [cell/1, height/1]).
:- use_module('../text/sentences').
:- use_module(document).
:- use_module(highlights).
:- use_module(instructions).

/** <module> Writes a worked solution, as text or as an HTML page

A scene is Marks-Steps, and gets one picture. Steps is one step, or a run of naked and hidden singles, and Marks is the grid of
pencil marks before it. Left is the grid of pencil marks after the last scene.
*/

%!  write_worked(+Format, +Title, +Shape, +Clues, +Scenes, +Left) is det.

write_worked(text, _, _, _, Scenes, Left) :-
    forall(( member(_-Steps, Scenes), nth1(Number, Steps, Step) ), write_numbered(Number, Step)),
    ( open_cells(Left, Words) -> writeln(Words) ; true ).
write_worked(html, Title, Shape, Clues, Scenes, Left) :-
    printable(Title, Heading),
    key(Key),
    instructions(ss(Shape, Clues), [], Rules, Facts),
    maplist(paragraph, [Rules, Facts, [Key]], Paragraphs),
    foldl(scene_html(Shape, Clues), Scenes, Sections, 1, _),
    picture(Shape, Clues, [], Puzzle),
    scene_entries(Shape, Clues, Left, [], Entries),
    picture(Shape, Clues, Entries, Last),
    ( open_cells(Left, Words) -> End = [h2('Where it ends'), p(Words)] ; End = h2('The solution') ),
    append([[h1(Heading), section([Puzzle, div(Paragraphs)])], Sections, [section([Last, div(End)])]], Body),
    style(Style),
    write_document(Heading, Style, Body).

%!  key(-Text:atom) is det.
%!  style(-Style:atom) is det.

key('A cell is named by its row and column: r2c3 is in row 2, column 3. Small numbers are the heights that a cell may still hold. \c
     What a step uses is shaded. It changes the cells in a red frame: a height that it rules out is struck through, and one \c
     that it places is circled.').

style('@page { margin: 12mm; @bottom-center { content: counter(page) } } \c
       body { max-width: 186mm; margin: auto; padding: 0 2mm; font: 11pt/1.4 Helvetica, Arial, sans-serif } \c
       h1, p, li { overflow-wrap: anywhere } h2 { font-size: 1.1em; margin: 6mm 0 1mm } p { margin: 0 0 2mm } \c
       ol { margin: 0 0 2mm; padding-left: 7mm } div { flex: 1 1 60mm } div > p:first-child { margin-top: 6mm } \c
       section { display: flex; flex-wrap: wrap; align-items: flex-start; gap: 0 4mm; border-top: 1px solid #ccc; break-inside: avoid } \c
       svg { width: 100mm; max-width: 100%; height: auto; margin-top: 1px; print-color-adjust: exact } @media print { svg { width: 78mm } }').

%!  open_cells(+Marks, -Text:string) is semidet.

open_cells(Marks, Text) :-
    findall(x, ( grid_cell(Marks, _, _, Cell), is_list(Cell) ), Open),
    length(Open, Count),
    Count > 0,
    ( Count =:= 1 -> Words = 'cell is' ; Words = 'cells are' ),
    format(string(Text), '~d ~w still open.', [Count, Words]).

%!  outline(+Step, -Outline) is det.
%
%   Outline is the sentence of Step, or trial(Supposition, InnerOutlines, Conclusion) if Step is a proof by contradiction.

outline(Step, Outline) :-
    (   Step = step(contradiction(Trial), _, [not(Height, Row, Column)])
    ->  format(string(Supposition), 'Suppose that ~@ is ~@.', [cell(Row-Column), height(Height)]),
        maplist(outline, Trial, Inner),
        format(string(Conclusion), 'So ~@ is not ~@.', [cell(Row-Column), height(Height)]),
        Outline = trial(Supposition, Inner, Conclusion)
    ;   step_sentence(Step, Outline)
    ).

%!  write_numbered(+Number, +Step) is det.
%!  write_outline(+Indent, +Outline) is det.

write_numbered(Number, Step) :-
    outline(Step, Outline),
    format(atom(Label), '~d. ', [Number]),
    write(Label),
    atom_length(Label, Indent),
    write_outline(Indent, Outline).

write_outline(Indent, Outline) :-
    (   Outline = trial(Supposition, Inner, Conclusion)
    ->  writeln(Supposition),
        Deeper is Indent + 2,
        forall(member(Each, Inner), ( tab(Deeper), write_outline(Deeper, Each) )),
        tab(Indent),
        writeln(Conclusion)
    ;   writeln(Outline)
    ).

%!  scene_html(+Shape, +Clues, +Scene, -Html, +Number, -Next) is det.

scene_html(Shape, Clues, Marks-Steps, section([Picture, div([h2(Heading)|Words])]), Number, Next) :-
    scene_entries(Shape, Clues, Marks, Steps, Entries),
    picture(Shape, Clues, Entries, Picture),
    maplist(outline, Steps, Outlines),
    (   Steps-Outlines = [Step]-[Outline]
    ->  step_facts(Step, Technique, _),
        outline_html(Outline, Words)
    ;   Technique = singles,
        list_html(Outlines, List),
        Words = [List]
    ),
    atomic_list_concat(Parts, '_', Technique),
    atomic_list_concat(Parts, ' ', Name),
    format(string(Heading), 'Step ~d: ~w', [Number, Name]),
    Next is Number + 1.

%!  outline_html(+Outline, -Html:list) is det.
%!  list_html(+Outlines, -Html) is det.

outline_html(Outline, Html) :-
    (   Outline = trial(Supposition, Inner, Conclusion)
    ->  list_html(Inner, List),
        Html = [p(Supposition), List, p(Conclusion)]
    ;   Html = [p(Outline)]
    ).

list_html(Outlines, ol(Items)) :-
    findall(li(Html), ( member(Outline, Outlines), ( string(Outline) -> Html = Outline ; outline_html(Outline, Html) ) ), Items).
