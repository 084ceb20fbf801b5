:- module(skysudoku_booklets,
          [ skysudoku_booklet/2,        % +Sink, +Puzzles
            skysudoku_booklet/3         % +Sink, +Puzzles, +Options
          ]).
:- use_module('../core/loading').
:- use_module('../engine/foreign').
:- use_module('../engine/options').
:- autoload('../core/errors', [must_be_list/3, raise/4, reject/4]).
:- autoload('../core/sink', [fitting/3, write_to/3]).
:- autoload('../engine/marks', [filled_in/5]).
:- autoload('../rules/puzzle', [must_be_puzzle/3]).
:- autoload('../rules/registry', [with_fixed_rules/1]).
:- autoload('../core/grid', [grid_view/4]).
:- autoload('../draw/instructions', [instructions/4]).
:- autoload('../core/printable', [printable/2]).
:- autoload('../draw/pages', [write_pages/4]).

/** <module> Puzzles to print

Load this through library(skysudoku).
*/

:- declare_options(skysudoku_booklet/3).

%!  skysudoku_booklet(+Sink, +Puzzles:list) is det.
%!  skysudoku_booklet(+Sink, +Puzzles:list, +Options) is det.
%
%   Writes a self-contained HTML file that prints on A4 and Letter. It shows Puzzles with their numbers, levels and rules, and by
%   default their solutions. Sink is a stream or file(Path). An item of Puzzles may also be Puzzle-Details, where Details is a
%   list with any of title(Text), author(Text), points(Number), and a rules/1 or answer_key/1 for this puzzle alone. Options:
%
%     - title(+Text)
%     - per_page(+N)
%       From 1 to 12. The default is 4.
%     - solutions(+Boolean), levels(+Boolean)
%       Whether to print these. Both are `true` by default.
%     - rules(+Text)
%       Replaces our text of the rules. Clues that a picture cannot show are still stated.
%     - examples(+Places:list)
%       The puzzles at these places in Puzzles, counted from 1, are shown solved, and get no number.
%     - answer_key(+Lines:list)
%       Each is row(N) or column(N), and gets an arrow with a letter. The solutions list their heights.
%
%   @error domain_error(skysudoku_unique_puzzle, Puzzle) unless each puzzle has exactly one
%          solution. Nothing is written then.

skysudoku_booklet(Sink, Puzzles) :-
    with_imports(with_fixed_rules(booklet(skysudoku_booklet/2, Sink, Puzzles, []))).

skysudoku_booklet(Sink, Puzzles, Options) :-
    with_imports(with_fixed_rules(booklet(skysudoku_booklet/3, Sink, Puzzles, Options))).

%!  booklet(+Caller, +Sink, +Puzzles, +Options) is det.

booklet(Caller, Sink, Puzzles, Options) :-
    must_be_list(Caller, 'the puzzles', Puzzles),
    rowless_options(Caller, Options, 'a booklet shows the clues alone', Checked),
    subset([title(Title), per_page(PerPage), solutions(HasSolutions), examples(Examples)], Checked),
    length(Puzzles, Count),
    must_be_list(Caller, 'the examples', Examples),
    maplist(must_be_value(Caller, 'the place of an example', between(1, Count)), Examples),
    fitting(Caller, svg, foldl(item(Caller, Checked), Puzzles, Items, Solutions, 1-1, _)),
    ( HasSolutions == true -> append(Solutions, Back) ; Back = [] ),
    with_output_to(string(Text), write_pages(Title, PerPage, Items, Back)),
    write_to(Caller, Sink, Text).

%!  item(+Caller, +Options, +Puzzle, -Item, -Solutions:list, +Counts0:pair, -Counts:pair) is det.
%
%   Counts are the place of a puzzle in the list, and its printed number. An example has no number, and no item among the Solutions.

item(Caller, Options, Listed, item(Caption, [Rules, Facts], Shape, Clues, Shown), Solutions, Place-Number, Later-Next) :-
    ( subsumes_term(_-_, Listed) -> Listed = Puzzle-Details ; Puzzle-Details = Listed-[] ),
    must_be_puzzle(Caller, Puzzle, Shape),
    Puzzle = ss(_, Clues),
    options_of(skysudoku_booklet_details, Caller, Details, Own),
    append(Own, Options, All),
    subset([title(Title), author(Author), points(Points), levels(HasLevel), examples(Examples)], All),
    (   ( HasLevel == true -> ask_(Caller, level, Puzzle, [], Level-Rows) ; Level = '', ask_(Caller, unique, Puzzle, [], Rows) )
    ->  true
    ;   raise(Caller, domain_error(skysudoku_unique_puzzle, Puzzle), 'puzzle ~d has no solution, or several', [Place])
    ),
    ( memberchk(answer_key(Lines), All) -> must_be_list(Caller, 'the answer key', Lines) ; Lines = [] ),
    foldl(marked_line(Caller, Rows), Lines, Arrows, Keys, 0'A, _),
    instructions(ss(Shape, Clues), [], Ours, Facts),
    findall("Your answer is the heights along the lines with a black arrow.", Lines \== [], Key),
    ( memberchk(rules(Text), All) -> printable(Text, Clean), Rules = [Clean] ; append(Ours, Key, Rules) ),
    filled_in(Caller, Shape, Clues, [solution(Rows)], Entries),
    append(Arrows, Entries, Solved),
    (   memberchk(Place, Examples)
    ->  caption('Example.', [Title, Author, '', none], Caption),
        Shown-Solutions-Next = Solved-[]-Number
    ;   format(atom(Label), '~d.', [Number]),
        maplist(caption(Label), [[Title, Author, Level, Points], [Title, '', '', none]], [Caption, Heading]),
        Shown-Solutions = Arrows-[item(Heading, [[], Keys], Shape, Clues, Solved)],
        Next is Number + 1
    ),
    Later is Place + 1.

%!  marked_line(+Caller, +Rows, @Line, -Arrow, -Key:string, +Letter:code, -Next) is det.
%
%   Arrow is the entry of a picture that marks Line with Letter, and Key gives the heights of that line in the solution Rows.

marked_line(Caller, Rows, Line, highlight(key(Char, Cell, Step)), Key, Letter, Next) :-
    (   ground(Line),
        memberchk(Line-Dir-Cell-Step, [row(Index)-w-(Index-0)-(0-1), column(Index)-n-(0-Index)-(1-0)]),
        nth1(Known, Rows, _),
        Known == Index
    ->  grid_view(Rows, Dir, Index, Heights)
    ;   reject(Caller, domain_error(skysudoku_line, Line), 'an answer key lists row(N) and column(N) within each grid', [])
    ),
    char_code(Char, Letter),
    atomic_list_concat(Heights, ' ', Text),
    format(string(Key), '~w: ~w.', [Char, Text]),
    Next is Letter + 1.

%!  caption(+Label, +Details:list, -Caption:string) is det.

caption(Label, [Title, Author, Level, Points], Caption) :-
    ( Points == 1 -> Worth = '~w point' ; Worth = '~w points' ),
    findall(Part, ( member(Format-Detail, ['~s'-Title, 'by ~s'-Author, '~w'-Level, Worth-Points]), \+ memberchk(Detail, ["", '', []]), Format-Detail \== Worth-none,
                    format(string(Part), Format, [Detail]) ), Parts),
    atomic_list_concat(Parts, ', ', Text),
    format(string(Caption), '~w ~w', [Label, Text]).
