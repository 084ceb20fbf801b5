:- module(skysudoku_writers,
          [ puzzle_text/4               % +Caller, +Puzzle, +Options, -Text
          ]).
:- use_module(library(apply), [exclude/3]).
:- use_module(library(lists), [append/2, append/3]).
:- use_module('../core/errors', [raise/4]).
:- use_module('../core/shape', [shape_side/2]).
:- use_module('../core/sink', [fitting/3]).
:- autoload(library(uri), [uri_encoded/3]).
:- autoload('../draw/svg', [write_svg/4]).
:- autoload('../draw/terminal', [write_grid/1]).
:- autoload('../engine/marks', [filled_in/5]).
:- autoload('../formats/fpuzzles/write', [write_fpuzzles/2]).
:- autoload('../formats/iss/write', [write_iss/2]).
:- autoload('../formats/line', [line_text/3]).
:- autoload('../formats/lists', [write_list/2]).
:- autoload('../formats/puzzlink', [write_puzzlink/1]).
:- autoload('../formats/towers', [write_towers/1]).
:- autoload('../rules/fit', [plain_sheet/3]).
:- autoload('../text/printable', [printable/2]).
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
    memberchk(title(Title), Options),
    memberchk(address(IsAddress), Options),
    (   ( memberchk(solution(_), Options) ; memberchk(marks(_), Options) )
    ->  filled_in(Caller, Shape, Clues, Options, Entries)
    ;   Entries = []
    ),
    answer_option(Caller, Puzzle, Options, Answer),
    fitting(Caller, Format, text_as(Format, Shape, Clues, Entries, Title, Answer, Bare)),
    ( IsAddress == true -> fitting(Caller, Format, address(Format, Shape, Bare, Text)) ; Text = Bare ).

%!  answer_option(+Caller, +Puzzle, +Options, -Pairs:list) is det.

answer_option(Caller, Puzzle, Options, Pairs) :-
    (   memberchk(answer(Rows), Options)
    ->  (   \+ ground(Rows)
        ->  raise(Caller, instantiation_error, 'the option answer/1 needs a filled grid', [])
        ;   skysudoku_violation(Puzzle, Rows, Why)
        ->  message_to_string(skysudoku(Why), Words),
            raise(Caller, domain_error(skysudoku_solution, Rows), 'the answer is not a solution. ~w', [Words])
        ;   append(Rows, Heights),
            Pairs = [solution = Heights]
        )
    ;   Pairs = []
    ).

%!  address(+Format, +Shape, +Bare:string, -Address:string) is det.

address(Format, Shape, Bare, Address) :-
    split_string(Bare, "", "\n", [Line]),
    shape_side(Shape, Side),
    (   memberchk(Format, [puzzlink, fpuzzles])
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

%!  text_as(+Format, +Shape, +Clues, +Entries, +Title, +Answer, -Text:string) is det.

text_as(Format, Shape, Clues, Entries, Title, Answer, Text) :-
    ( Entries == [] -> All = Clues ; exclude(is_settled(Entries), Clues, Open), append(Open, Entries, All) ),
    (   Format == fpuzzles
    ->  printable(Title, Given),
        ( Given == "" -> Heading = "Skyscrapers" ; Heading = Given ),
        with_output_to(string(Text), write_fpuzzles(ss(Shape, All), [title = Heading|Answer]))
    ;   Answer \== []
    ->  throw(cannot_hold('an answer to check'))
    ;   Format == svg
    ->  with_output_to(string(Text), write_svg(Shape, Clues, Entries, Title))
    ;   text(Format, Shape, All, Text)
    ).

%!  is_settled(+Entries, +Clue) is semidet.
%
%   Clue is an in/3 clue that is no longer needed, because Entries place one of its heights in that cell.

is_settled(Entries, in(Heights, Row, Column)) :-
    memberchk(g(Height, Row, Column), Entries),
    memberchk(Height, Heights).

%!  text(+Format, +Shape, +Clues, -Text:string) is det.

text(prolog, Shape, Clues, Text) :- !,
    (   Shape == 3,
        digit_givens(Clues, [0',|Codes])
    ->  string_codes(Rest, Codes),
        string_concat("ss(3,[", Rest, Text)
    ;   format(string(Text), '~k.~n', [ss(Shape, Clues)])
    ).
text(line, Shape, Clues, Text) :- !,
    line_text(Shape, Clues, Text).
text(iss, Shape, Clues, Text) :- !,
    with_output_to(string(Text), write_iss(Shape, Clues)).
text(Format, Shape, Clues, Text) :-
    plain_sheet(Shape, Clues, Sheet),
    with_output_to(string(Text), write_sheet(Format, Sheet)).

%!  digit_givens(+Givens, -Codes) is semidet.
%
%   Codes spell each of Givens after a comma, and close the term. For a 9x9 Sudoku this is three times as fast as format/2.

digit_givens([], `]).\n`).
digit_givens([g(Height, Row, Column)|Givens], [0',, 0'g, 0'(, H, 0',, R, 0',, C, 0')|Codes]) :-
    H is 0'0 + Height,
    R is 0'0 + Row,
    C is 0'0 + Column,
    digit_givens(Givens, Codes).

%!  write_sheet(+Format, +Sheet) is det.

write_sheet(grid, Sheet) :- write_grid(Sheet), nl.
write_sheet(towers, Sheet) :- write_towers(Sheet).
write_sheet(puzzlink, Sheet) :- write_puzzlink(Sheet).
write_sheet(clockwise, Sheet) :- write_list(clockwise, Sheet).
write_sheet(nswe, Sheet) :- write_list(nswe, Sheet).
