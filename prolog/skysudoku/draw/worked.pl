:- module(skysudoku_worked,
          [ write_worked/6              % +Format, +Title, +Shape, +Clues, +Scenes, +Left
          ]).
:- use_module('../text/phrases', [cell/1, height/1, joined/2, marks/1]).
:- use_module('../text/sentences').
:- use_module(document).
:- use_module(highlights).
:- use_module(instructions).

/** <module> Writes a worked solution, as text or as an HTML page

A scene is Marks-Steps, and gets one picture. Steps is one step, or a run of naked and hidden singles, and Marks is the grid of
pencil marks before it. In a short solution, Steps may be routine(Run), which is summed up without a picture. Left is the grid
of pencil marks after the last scene.
*/

%!  write_worked(+Format, +Title, +Shape, +Clues, +Scenes, +Left) is det.

write_worked(text, _, _, _, Scenes, Left) :-
    findall(Step, ( member(_-Steps, Scenes), ( is_list(Steps) -> member(Step, Steps) ; Step = Steps ) ), All),
    forall(nth1(Number, All, Step), write_numbered(Number, Step)),
    ( open_cells(Left, Words) -> writeln(Words) ; true ).
write_worked(html, Title, Shape, Clues, Scenes, Left) :-
    printable(Title, Heading),
    key(Key),
    instructions(ss(Shape, Clues), [], Rules, Facts),
    maplist(paragraph, [Rules, Facts, [Key]], Paragraphs),
    trie_new(Cache),
    Drawing = drawing(Shape, Clues, Cache),
    foldl(scene_html(Drawing), Scenes, Sections, 1, _),
    maplist(scene_picture(Drawing, []), [[], Left], [Puzzle, Last]),
    ( open_cells(Left, Words) -> End = [h2('Where it ends'), p(Words)] ; End = h2('The solution') ),
    append(Sections, [section([Last, div(End)])], Main),
    ( memberchk(_-routine(_), Scenes) -> Class = brief ; Class = whole ),
    style(Style),
    write_document(Heading, Style, [h1(Heading), section([Puzzle, div(Paragraphs)]), div(class(Class), Main)]).

%!  key(-Text:atom) is det.
%!  style(-Style:atom) is det.

key('A cell is named by its row and column: r2c3 is in row 2, column 3. Small numbers are the heights that a cell may still hold. \c
     What a step uses is shaded. It changes the cells in a red frame: a height that it rules out is struck through, and one \c
     that it places is circled. In a chain or a supposition, a height is green where it follows and orange where it is ruled out. \c
     White numbers give the order, from 0 for what is supposed.').

style('@page { margin: 12mm; @bottom-center { content: counter(page) } } \c
       body { max-width: 186mm; margin: auto; padding: 0 2mm; font: 11pt/1.4 Helvetica, Arial, sans-serif } \c
       h1, p, li { overflow-wrap: anywhere } h2 { font-size: 1.1em; margin: 6mm 0 1mm } p { margin: 0 0 2mm } \c
       ol { margin: 0 0 2mm; padding-left: 7mm } div { flex: 1 1 60mm } div > p:first-child { margin-top: 6mm } \c
       section { display: flex; flex-wrap: wrap; align-items: flex-start; gap: 0 4mm; border-top: 1px solid #ccc; break-inside: avoid } \c
       svg { width: 100mm; max-width: 100%; height: auto; margin-top: 1px; print-color-adjust: exact } @media print { svg { width: 78mm } } \c
       @media print { .brief { columns: 3; font-size: 9pt } .brief h2 { margin-top: 1mm } .brief svg { width: 100% } }').

%!  open_cells(+Marks, -Text:string) is semidet.

open_cells(Marks, Text) :-
    findall(x, ( grid_cell(Marks, _, _, Cell), is_list(Cell) ), Open),
    length(Open, Count),
    Count > 0,
    ( Count =:= 1 -> Words = 'cell is' ; Words = 'cells are' ),
    format(string(Text), '~d ~w still open.', [Count, Words]).

%!  outline(+Step, -Outline) is det.
%
%   Outline is the sentence of Step, or trial(Supposition, Sentences, Conclusion) if Step is a proof by contradiction.

outline(Step, Outline) :-
    (   Step = step(contradiction(Trial), _, [not(Height, Row, Column)])
    ->  format(string(Supposition), 'Suppose that ~@ is ~@.', [cell(Row-Column), height(Height)]),
        maplist(step_sentence, Trial, Inner),
        format(string(Conclusion), 'So ~@ is not ~@.', [cell(Row-Column), height(Height)]),
        Outline = trial(Supposition, Inner, Conclusion)
    ;   Step = routine(Run)
    ->  with_output_to(string(Outline), tell_routine(Run))
    ;   step_sentence(Step, Outline)
    ).

%!  tell_routine(+Steps) is det.
%
%   Tells what Steps place, or else what they rule out.

tell_routine(Steps) :-
    findall(Name, distinct(Name, ( member(Step, Steps), step_name(Step, Name) )), Names),
    once(( member(Effect, [g(_, _, _), not(_, _, _)]), findall(Effect, ( member(step(_, _, Own), Steps), member(Effect, Own) ), [First|Others]) )),
    format('By routine steps (~@), ~@.', [joined(write, Names), marks([First|Others])]).

%!  step_name(+Step, -Name:atom) is det.

step_name(Step, Name) :-
    step_facts(Step, Technique, _),
    atomic_list_concat(Parts, '_', Technique),
    atomic_list_concat(Parts, ' ', Name).

%!  write_numbered(+Number, +Step) is det.

write_numbered(Number, Step) :-
    outline(Step, Outline),
    format(atom(Label), '~d. ', [Number]),
    (   Outline = trial(Supposition, Inner, Conclusion)
    ->  atom_length(Label, Indent),
        format('~w~w~n', [Label, Supposition]),
        forall(member(Sentence, Inner), format('~*c  ~w~n', [Indent, 0'\s, Sentence])),
        format('~*c~w~n', [Indent, 0'\s, Conclusion])
    ;   format('~w~w~n', [Label, Outline])
    ).

%!  scene_html(+Drawing, +Scene, -Html, +Number, -Next) is det.

scene_html(_, _-routine(Run), p(Text), Number, Number) :- !,
    outline(routine(Run), Text).
scene_html(Drawing, Marks-Steps, section([Picture, div([h2(Heading)|Words])]), Number, Next) :-
    scene_picture(Drawing, Steps, Marks, Picture),
    maplist(outline, Steps, Outlines),
    (   Outlines = [trial(Supposition, Inner, Conclusion)]
    ->  numbered(Inner, List),
        Words = [p(Supposition), List, p(Conclusion)]
    ;   ( Outlines = [Sentence] -> Words = [p(Sentence)] ; numbered(Outlines, List), Words = [List] )
    ),
    ( Steps = [Step] -> step_name(Step, Name) ; Name = singles ),
    format(string(Heading), 'Step ~d: ~w', [Number, Name]),
    Next is Number + 1.

%!  numbered(+Sentences, -Html) is det.

numbered(Sentences, ol(Items)) :-
    findall(li(Each), member(Each, Sentences), Items).

%!  scene_picture(+Drawing, +Steps, +Marks, -Html) is det.

scene_picture(drawing(Shape, Clues, Cache), Steps, Marks, Picture) :-
    scene_entries(Shape, Clues, Marks, Steps, Entries),
    picture(Shape, Clues, [cache(Cache)|Entries], Picture).
