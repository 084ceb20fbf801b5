:- module(skysudoku_detect,
          [ line_kind/3,                % +Box, +Line, -Kind
            is_comment/1,               % +Line
            prompt//0
          ]).
:- use_module(library(dcg/basics), [digit//1, digits//1, eos//0, remainder//1, whites//0]).
:- use_module(line, [line_cells/3]).
:- use_module(tokens).
:- autoload(puzzlekit, [puzzlekit_header//1]).

/** <module> Detects the format of a puzzle from its first line

A line is a title only if it cannot be puzzle data. A line that shows no sign of a format and is not a title is taken for a
row of a grid, so that the grid's parser reports what is wrong with it.
*/

%!  line_kind(+Box, +Line, -Kind) is det.
%
%   Kind is `blank`, `comment`, `title`, Format-Reader, unread-Why for a link that we cannot read, or credit(Why) for a title that
%   holds such a link. Why is the message for the user, and Reader selects a clause of record/6 in records.pl. Box is the box size
%   that the option shape/1 asks for, or `any`. Box decides only whether nine cells or fewer can be a whole puzzle.

line_kind(_, Line, Kind) :-
    string_length(Line, 81),        % Long files are mostly of bare 9x9 Sudoku, which need none of the tests below.
    is_made_of(".0123456789", Line),
    !,
    Kind = line-line(cells(Line, 9, [Line])).
line_kind(Box, Line, Kind) :-
    trimmed(Line, Text),
    (   Text == ""
    ->  ( is_made_of(" \u00a0", Line) -> Kind = blank ; Kind = grid-rows )
    ;   is_comment(Text)
    ->  Kind = comment
    ;   line_cells(Text, Box, Cells)
    ->  Kind = line-line(Cells)
    ;   (   parsed(( opening(Found), remainder(_) ), Text)
        ;   marks(Found, Marks), member(Mark, Marks), sub_string(Text, _, _, _, Mark)
        )
    ->  ( Found == sudokupad -> sudokupad_refusal(Text, Reason), Named = unread-Reason ; Named = Found ),
        ( Named = unread-Why, is_title(Line) -> Kind = credit(Why) ; Kind = Named )
    ;   is_title(Line)
    ->  Kind = title
    ;   sub_string(Text, 70, 1, _, _),      % No row is as long, so this is a damaged line of cells.
        string_codes(Text, Codes),
        has_digit(Codes),
        forall(member(Code, Codes), ( code_type(Code, csym) ; memberchk(Code, `.*?`) ))
    ->  Kind = line-no_line
    ;   Kind = grid-rows
    ).

%!  is_comment(+Line) is semidet.
%
%   A spreadsheet's error value, such as "#REF!", is not a comment although it starts like one.

is_comment(Line) :-
    trimmed(Line, Text),
    sub_atom(Text, 0, 1, _, First),
    (   memberchk(First, [#, '%'])
    ->  \+ ( member(Error, ["#REF!", "#N/A", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!"]), string_concat(Error, _, Text) )
    ;   memberchk(First, [/, '`']),
        parsed(( \+ slashed, ( "//" | "```" ), remainder(_) ), Text)
    ).

%!  opening(-Kind)// is nondet.
%!  marks(?Kind, ?Marks:list(string)) is nondet.
%
%   A format is recognised by how the line starts (opening//1), or else by a string anywhere in the line (marks/2).

opening(title) --> caption, eos.
opening(fpuzzles-json) --> "{" | "N4I" | "fpuzzles" | "fpuzN4I".
opening(puzzlink-variant) --> "v:", ( eos | \+ " " ).
opening(towers-tatham) --> "SAVEFILE" | slashed | solo | digit(_), digits(_), ( [] | "d", [_] ), ( ":" | "#" ), \+ " ".
opening(puzzlink-puzzlink) --> "skyscrapers/" | "skyscraper/" | "building/" | "sudoku/", digit(_).
opening(puzzlink-pzprv3) --> "pzprv3".
opening(iss-iss) --> ".~" | ".", [Upper, Lower], { code_type(Upper, upper), code_type(Lower, lower) }.
opening(grid-puzzlekit) --> \+ \+ digit(_), puzzlekit_header(_).
opening(grid-brackets) --> ( "[" | "counts(" | "array([" ), whites, ( digit(_) | "[" | "_" | eos ).
opening(grid-brackets) --> "(", whites, digit(_), whites, ",".
opening(prolog-prolog) --> "/*" | ":-", \+ "-" | prompt, "?-" | [Lower], { code_type(Lower, lower) }, word(_), "(".

marks(unread-'SudokuMaker is not read: export the puzzle for f-puzzles', ["sudokumaker.app"]).
marks(unread-'SudokuStudio is not read: export the puzzle for f-puzzles', ["sudokustudio", "SudokuStudio", "sudoku-studio"]).
marks(sudokupad, ["sclN4", "ctcN4"]).
marks(fpuzzles-json, ["load=", "f-puzzles.com/?", "fpuzzlesN4", "fpuzN4"]).
marks(unread-'Penpa+ links are not read: export the puzzle as text', ["/penpa-edit"]).
marks(sudokupad, ["sudokupad.app/", "app.crackingthecryptic.com/"]).
marks(towers-tatham, ["towers.html#", "solo.html#"]).
marks(unread-'a pzprv3 file within an address is not read: save it, or copy the puzzle''s own address', ["?pzprv3"]).
marks(puzzlink-puzzlink, ["/p?", "/p.html?", "?skyscraper", "?building/"]).
marks(line-sudokuwiki, ["bd="]).
marks(iss-iss, ["?q=.", "&q=.", "Sudoku-Solver/?", "~R", "~C"]).
marks(prolog-prolog, ["(ss(", " ss(", "[ss("]).
marks(grid-brackets, ["= [", "=[", "array(["]).

%!  sudokupad_refusal(+Text, -Why:atom) is det.
%
%   Why depends on whether the link holds a puzzle or only an id. It holds a puzzle if it names an encoding ("sclN4") or is very long.

sudokupad_refusal(Text, Why) :-
    (   split_string(Text, " ?&=", "", Parts),
        member(Part, Parts),
        (   sub_string(Part, 100, 1, _, _)
        ;   split_string(Part, "/", "", Segments),
            member(Segment, Segments),
            member(Packing, ["sclN4", "ctcN4", "N4I", "scf"]),
            string_concat(Packing, Packed, Segment),
            ( Packing \== "scf" ; sub_string(Packed, 20, 1, _, _) )
        )
    ->  Why = 'SudokuPad''s own format is not read, because it holds only drawings: export a link with "fpuzzles" in it'
    ;   Why = 'a short SudokuPad link only names a puzzle that is stored on a server: export a link with "fpuzzles" in it'
    ).

%!  prompt// is nondet.
%
%   What a toplevel prints before `?-`: a bar in SICStus and GNU Prolog, or a number of SWI-Prolog's history.

prompt --> ( "|" | digits(_) ), whites.

%!  caption// is nondet.
%
%   A title without words: a date ("2024-05-01"), a size ("6x6"), or the number of a puzzle ("(12)", "12:", "--- 12 ---").

caption --> digits([_, _, _, _]), "-", digits([_, _]), "-", digits([_, _]).
caption --> digits([_|_]), "/", digits([_|_]), "/", digits([_, _, _, _]) | digits([_, _]), ".", digits([_, _]), ".20", digits([_, _]).
caption --> digits([Digit|Digits]), "x", digits([Digit|Digits]).
caption --> ( "(" | "[" | [] ), digits([_|_]), ( ")" | ".)" | "]" ) | natural(Number), ":", { Number =< 64 }.
caption --> ( "--- " | "=== " ), digits([_|_]), ( " ---" | " ===" ).

%!  solo// is nondet.
%
%   The start of a game id of Simon Tatham's Solo, such as "3x3:a1b2" or "9j#123".

solo --> digits([_|_]), ( "x" | "j" ), word(_), ( ":", word(Start), { has_digit(Start) } | ":", word(_), "," | "#", digit(_) ).

%!  word(-Codes)// is det.

word([Code|Codes]) --> [Code], { code_type(Code, csym) }, !, word(Codes).
word([]) --> [].

%!  slashed// is semidet.
%
%   The edge clues of a Towers id without the side in front, such as "//2/1///3/", which may look like a comment.

slashed(Codes, Rest) :-
    once(( append(Word, Rest, Codes), ( Rest = [] ; Rest = [0'\s|_] ) )),
    Word = [First|_],
    memberchk(First, `/0123456789`),
    has_digit(Word),
    split_string(Word, ",", "0123456789/", [Odd|_]),
    split_string(Word, "/", "", [_, _, _, _|Later]),
    ( Odd == "" -> true ; Later = [_, _, _|_] ).

%!  has_digit(+Codes) is semidet.

has_digit(Codes) :-
    once(( member(Code, Codes), code_type(Code, digit) )).

%!  is_title(+Line) is semidet.
%
%   Line does not look like data, and has two letters in a row ("Week 3") or only fields that start with a letter ("A1 B2").
%   The givens of a game id, such as "c2e", are not a title. Nor is a puzzle's term with markup around it, which would be lost in silence.

is_title(Line) :-
    \+ forall(member(Part, ["ss(", "])"]), sub_string(Line, _, _, _, Part)),
    split_string(Line, " \t,;", " \t,;\"", [First|Others]),
    \+ string_concat("http", _, First),
    \+ ( member(Word, [First|Others]), is_data(Word) ),
    \+ is_row(Line, [First|Others]),
    (   string_codes(Line, Codes),
        append(_, [A, B|_], Codes),
        maplist(is_letter, [A, B])
    ;   forall(member(Word, [First|Others]), ( string_code(1, Word, Code), is_letter(Code) )),
        \+ ( Others == [], split_string(First, "123456789_", "123456789_", [_, _|_]), string_lower(First, First) )
    ),
    !.

%!  is_row(+Line, +Words) is semidet.
%
%   Line is mostly cells, as in "1 . 3 oops", or uses letters for blanks or for heights above 9, as in "x 3 x" and "1A.4". A
%   line such as "c1,c2" is a heading instead.

is_row(Line, [First|Words]) :-
    partition(is_made_of("0123456789.-_|"), [First|Words], Cells, Others),
    maplist(length, [Cells, Others], [CellCount, OtherCount]),
    (   CellCount > OtherCount + 1,
        ( Cells = [First|_] ; CellCount > 4 )
    ;   split_string(Line, ",;\t", "", [_, _, _|_]),
        Cells = [First|_],
        \+ sub_string(First, 2, 1, _, _)
    ;   maplist(is_made_of("0123456789.|ABCDEFGXabcdefgx"), [First|Words]),
        member(Word, [First|Words]),
        ( sub_string(Word, 3, 1, _, _), \+ is_made_of("ABCDEFGabcdefg", Word) ; CellCount + OtherCount > 2, is_made_of("Xx", Word) )
    ),
    !.

%!  is_data(+Word) is semidet.
%
%   Word is very long, or has many digits and dots, or is a game id, or looks like a row with an unusual blank, such as
%   "1oo4oo7oo" (a digit, a repeated character, and at most two different letters). A web address is data only if it holds 81
%   cells.

is_data(Word) :-
    string_concat("http", _, Word),
    !,
    split_string(Word, "=/&?#", "", Parts),
    once(( member(Part, Parts), line_cells(Part, any, cells(_, 9, _)) )).
is_data(Word) :-
    string_codes(Word, Codes),
    length(Codes, Length),
    (   Length > 60
    ;   split_string(Word, "0123456789.", "", [_, _, _, _, _, _, _, _, _, _, _, _, _|_]),
        \+ memberchk(0'-, Codes)
    ;   split_string(Word, "/", "", [Start, _, _, _|_]),
        sub_string(Start, _, _, _, ":")
    ;   phrase(solo, Codes, _)
    ;   has_digit(Codes),
        member(Blank, Codes),
        ( Length > 13, \+ code_type(Blank, digit) ; Length =:= 9, is_letter(Blank) ),
        split_string(Word, [Blank], "", [_, _, _, _, _|_]),
        \+ setof(Code, ( member(Code, Codes), is_letter(Code) ), [_, _, _|_])
    ),
    !.

%!  is_letter(+Code) is semidet.
%
%   This test does not depend on the locale. The excluded range holds dashes and box-drawing characters.

is_letter(Code) :-
    ( Code < 0xc0 -> Code < 0x80, code_type(Code, csymf), Code =\= 0'_ ; \+ between(0x2000, 0x2bff, Code) ).
