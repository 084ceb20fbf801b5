:- module(skysudoku_pages,
          [ write_pages/4               % +Title, +PerPage, +Puzzles, +Solutions
          ]).
:- use_module(document).

/** <module> Writes a booklet of puzzles in HTML

A puzzle or a solution is item(Caption, [Rules, Facts], Shape, Clues, Entries), with those two lists of sentences below its picture. Each page is
laid out in millimetres, so that it fits both A4 and Letter paper.
*/

%!  write_pages(+Title, +PerPage, +Puzzles:list, +Solutions:list) is det.

write_pages(Title, PerPage, Puzzles, Solutions) :-
    printable(Title, Heading),
    ( member(item(_, _, Shape, _, _), Puzzles), shape_side(Shape, Side), Side > 10 -> PerBackPage = 4 ; PerBackPage = 12 ),
    pages(Puzzles, PerPage, [h1(Heading)], Front),
    pages(Solutions, PerBackPage, [h1('Solutions')], Back),
    append(Front, Back, Pages),
    length(Pages, Count),
    Footer = footer('Page ~d of ~d'-[Number, Count]),
    findall(section(Content), ( nth1(Number, Pages, Page), append(Page, [Footer], Content) ), Sections),
    style(Style),
    write_document(Heading, Style, Sections).

%!  style(-Style:atom) is det.

style('@page { margin: 12mm } body { margin: 0; font: 10pt Helvetica, Arial, sans-serif; overflow-wrap: anywhere } \c
       section { width: 184mm; min-height: 250mm; margin: auto; display: flex; flex-direction: column } \c
       section + section { break-before: page } h1 { margin: 0 0 2mm } p { margin: 0; font-size: var(--type); text-align: left } \c
       div { flex: 1; display: grid; gap: 4mm 5mm } footer { margin-top: 2mm; text-align: center } \c
       figure { margin: 0; display: flex; flex-direction: column; text-align: center; break-inside: avoid } \c
       figcaption { font-weight: bold } svg { flex: 1 1 0; width: 100%; min-height: 25mm; max-height: var(--width) }').

%!  pages(+Items, +PerPage, +Header:list, -Pages:list(list)) is det.

pages([], _, _, []) :- !.
pages(Items, PerPage, Header, [Page|Pages]) :-
    ( length(First, PerPage), append(First, Rest, Items) -> true ; First-Rest = Items-[] ),
    Columns is round(sqrt(0.8*PerPage)),
    Rows is ceiling(PerPage / Columns),
    format(atom(Grid), 'grid-template: repeat(~d, 1fr) / repeat(~d, 1fr); --width: ~0fmm; --type: ~1fpt',
           [Rows, Columns, 184/Columns, 11.5 - 1.5*Columns]),
    foldl(figure(Columns), First, Figures, none, _),
    append(Header, [div(style(Grid), Figures)], Page),
    pages(Rest, PerPage, [], Pages).

%!  figure(+Columns, +Item, -Html, +RulesBefore, -Rules) is det.
%
%   On a page of more than two columns, Rules that equal those of the previous figure are replaced by "with the same rules".

figure(Columns, item(Caption, [Rules, Facts], Shape, Clues, Entries), figure([figcaption(Heading), Picture|Paragraphs]), Before, Rules) :-
    printable(Caption, Heading),
    picture(Shape, Clues, Entries, Picture),
    shape_heights(Shape, _, Tallest),
    ( Columns > 2, Rules = [_|_], Rules == Before -> Told = ['Heights 1 to', Tallest, 'with the same rules.'] ; Told = Rules ),
    exclude(==([]), [Told, Facts], Texts),
    maplist(paragraph, Texts, Paragraphs).
