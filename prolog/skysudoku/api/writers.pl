:- module(skysudoku_writers,
          [ puzzle_text/4               % +Caller, +Puzzle, +Options, -Text
          ]).
:- use_module('../core/errors', [raise/4]).
:- use_module('../core/shape', [shape_side/2]).
:- use_module('../core/sink', [fitting/3]).
:- autoload(library(uri), [uri_encoded/3]).
:- autoload('../draw/play', [write_game/4]).
:- autoload('../draw/svg', [write_svg/4]).
:- autoload('../draw/terminal', [write_grid/1]).
:- autoload('../engine/foreign', [ask_/5]).
:- autoload('../engine/marks', [filled_in/5]).
:- autoload('../formats/fpuzzles/write', [write_fpuzzles/2]).
:- autoload('../formats/iss/write', [write_iss/2]).
:- autoload('../formats/line', [line_text/3]).
:- autoload('../formats/lists', [write_list/2]).
:- autoload('../formats/puzzlink', [write_puzzlink/1]).
:- autoload('../formats/sudokupad', [write_sudokupad/3]).
:- autoload('../formats/towers', [write_towers/1]).
:- autoload('../rules/fit', [plain_sheet/3]).
:- autoload('../core/printable', [printable/2]).
:- autoload(violation, [skysudoku_violation/3]).

/** <module> Hands a puzzle to the writer of a format
*/

:- set_prolog_flag(optimise, true).

%!  puzzle_text(+Caller, +Puzzle, +Options, -Text:string) is det.
%
%   Puzzle is valid, and its shape canonical. Options are the checked options of skysudoku_write/3, and include format/1.

puzzle_text(Caller, Puzzle, Options, Text) :-
    Puzzle = ss(Shape, Clues),
    memberchk(format(Format), Options),
    memberchk(address(IsAddress), Options),
    (   ( memberchk(solution(_), Options) ; memberchk(marks(_), Options) )
    ->  filled_in(Caller, Shape, Clues, Options, Entries),
        exclude(is_settled(Entries), Clues, Open),
        append(Open, Entries, All)
    ;   Entries-All = []-Clues
    ),
    answer_option(Caller, Puzzle, Options, Answer),
    fitting(Caller, Format, text(Format, Shape, All, extras(Caller, Clues-Entries, Options, Answer), Bare)),
    ( IsAddress == true -> fitting(Caller, Format, address(Format, Shape, Bare, Text)) ; Text = Bare ).

%!  answer_option(+Caller, +Puzzle, +Options, -Heights:list) is det.

answer_option(Caller, Puzzle, Options, Heights) :-
    (   memberchk(answer(Rows), Options)
    ->  (   \+ ground(Rows)
        ->  raise(Caller, instantiation_error, 'the option answer/1 needs a filled grid', [])
        ;   skysudoku_violation(Puzzle, Rows, Why)
        ->  message_to_string(skysudoku(Why), Words),
            raise(Caller, domain_error(skysudoku_solution, Rows), 'the answer is not a solution. ~w', [Words])
        ;   append(Rows, Heights)
        )
    ;   Heights = []
    ).

%!  address(+Format, +Shape, +Bare:string, -Address:string) is det.

address(Format, Shape, Bare, Address) :-
    split_string(Bare, "", "\n", [Line]),
    shape_side(Shape, Side),
    (   memberchk(Format, [puzzlink, fpuzzles, sudokupad])
    ->  Address = Bare
    ;   Format == iss
    ->  uri_encoded(query_value, Line, Query),
        format(string(Address), 'https://sigh.github.io/Interactive-Sudoku-Solver/?q=~w~n', [Query])
    ;   Format \== towers
    ->  throw(cannot_hold('an address'))
    ;   between(3, 9, Side)
    ->  format(string(Address), 'https://www.chiark.greenend.org.uk/~~sgtatham/puzzles/js/towers.html#~w~n', [Line])
    ;   throw(cannot_hold('an address for a side below 3 or above 9, which Towers would not open'))
    ).

%!  is_settled(+Entries, +Clue) is semidet.
%
%   Clue is an in/3 clue that is no longer needed, because Entries place one of its heights in that cell.

is_settled(Entries, in(Heights, Row, Column)) :-
    memberchk(g(Height, Row, Column), Entries),
    memberchk(Height, Heights).

%!  text(+Format, +Shape, +Clues, +Extras, -Text:string) is det.
%
%   Extras is extras(Caller, Own-Entries, Options, Answer). Clues merges the puzzle's Own clues with the player's Entries. SVG draws them apart.

text(Format, Shape, Clues, Extras, Text) :-
    (   arg(4, Extras, [_|_]),
        \+ memberchk(Format, [fpuzzles, sudokupad, html])
    ->  throw(cannot_hold('an answer to check'))
    ;   Format == line
    ->  line_text(Shape, Clues, Text)
    ;   Format-Shape == prolog-3,
        digit_givens(Clues, [0',|Codes])
    ->  string_codes(Rest, Codes),
        string_concat("ss(3,[", Rest, Text)
    ;   with_output_to(string(Text), write_as(Format, Shape, Clues, Extras))
    ).

%!  digit_givens(+Givens, -Codes) is semidet.
%
%   Codes are `,g(H,R,C)` for each of Givens, and then the end of the ss/2 term. For a 9x9 this is three times as fast as format/2.

digit_givens([], `]).\n`).
digit_givens([g(Height, Row, Column)|Givens], [0',, 0'g, 0'(, H, 0',, R, 0',, C, 0')|Codes]) :-
    H is 0'0 + Height,
    R is 0'0 + Row,
    C is 0'0 + Column,
    digit_givens(Givens, Codes).

%!  write_as(+Format, +Shape, +Clues, +Extras) is det.

write_as(prolog, Shape, Clues, _) :- format('~k.~n', [ss(Shape, Clues)]).
write_as(iss, Shape, Clues, _) :- write_iss(Shape, Clues).
write_as(svg, Shape, _, extras(_, Own-Entries, Options, _)) :- memberchk(title(Title), Options), write_svg(Shape, Own, Entries, Title).
write_as(grid, Shape, Clues, _) :- plain_sheet(Shape, Clues, Sheet), write_grid(Sheet), nl.
write_as(towers, Shape, Clues, _) :- plain_sheet(Shape, Clues, Sheet), write_towers(Sheet).
write_as(puzzlink, Shape, Clues, _) :- plain_sheet(Shape, Clues, Sheet), write_puzzlink(Sheet).
write_as(clockwise, Shape, Clues, _) :- plain_sheet(Shape, Clues, Sheet), write_list(clockwise, Sheet).
write_as(nswe, Shape, Clues, _) :- plain_sheet(Shape, Clues, Sheet), write_list(nswe, Sheet).
write_as(fpuzzles, Shape, Clues, extras(_, _, Options, Answer)) :-
    credits(Options, Title-Author),
    findall(Pair, ( Author \== "", Pair = (author = Author) ; Answer \== [], Pair = (solution = Answer) ), Pairs),
    write_fpuzzles(ss(Shape, Clues), [title = Title|Pairs]).
write_as(sudokupad, Shape, Clues, extras(Caller, _, Options, Answer)) :-
    credits(Options, Credits),
    ( Answer == [], ask_(Caller, unique, ss(Shape, Clues), [], Rows) -> append(Rows, Solution) ; Solution = Answer ),
    write_sudokupad(ss(Shape, Clues), Credits, Solution).
write_as(html, Shape, Clues, extras(Caller, _, Options, _)) :-
    credits(Options, Credits),
    (   ask_(Caller, steps, ss(Shape, Clues), [dead_ends(told)], Scenes-Solution)
    ->  ( Scenes = [_-Steps] -> true ; Steps = [] ),
        write_game(ss(Shape, Clues), Credits, Solution, Steps)
    ;   raise(Caller, domain_error(skysudoku_unique_puzzle, ss(Shape, Clues)), 'a page to play needs a puzzle with exactly one solution', [])
    ).

%!  credits(+Options, -Credits:pair) is det.

credits(Options, Title-Author) :-
    subset([title(Heading), author(Name)], Options),
    maplist(printable, [Heading, Name], [Given, Author]),
    ( Given == "" -> Title = "Skyscrapers" ; Title = Given ).
