:- module(skysudoku_line,
          [ line_text/3,                % +Shape, +Clues, -Text
            line_cells/3,               % +Text, +Box, -Cells
            read_line/4,                % +Cells, +Texts, +Box, -Puzzle
            refuse_line/1,              % +Line
            read_sudokuwiki/3           % +Line, +Box, -Puzzle
          ]).
:- use_module(boxes).
:- use_module(tokens).
:- autoload(library(ordsets), [ord_subset/2]).
:- autoload(address, [address/4, other_parameter/3, parameter/3]).
:- autoload(clues, [numbers_clues/4]).
:- autoload('../rules/fit', [plain_sheet/3]).

/** <module> Reads and writes the format `line`: a character for each cell and a line for each puzzle, as ".1......4......3"
*/

:- set_prolog_flag(optimise, true).

%!  line_cells(+Text, +Box, -Cells) is semidet.
%
%   Cells is cells(Field, Side, Fields). Fields are the fields of Text. Field holds the grid: it is the first field, or has 81 cells
%   and follows a name. Nine cells or fewer are more likely one row, so this fails on them unless Box asks for such a small grid.

line_cells(Text, Box, cells(Field, Side, [First|Others])) :-
    split_string(Text, " \t,;:#|\"\u00a0", "", Fields),
    ( joined_rows(Fields, Joined) -> Joined = [First|Others] ; Fields = [First|Others] ),
    (   \+ sub_string(First, 60, 1, _, _),
        append(Names, [Field|_], [First|Others]),
        sub_string(Field, 60, 1, _, _),
        \+ ( member(Name, Names), sub_string(Name, 20, 1, _, _), is_made_of(".0123456789-_*", Name) )
    ->  string_length(Field, 81)
    ;   Field = First
    ),
    string_length(Field, Length),
    Side is truncate(sqrt(Length)),
    Side*Side =:= Length,
    (   Side > 9
    ->  is_made_of("0123456789.-_*ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz", Field),
        \+ string_concat("N4I", _, Field)
    ;   ( Side > 3 -> true ; Box = box(Height, Width), Side =:= Height*Width ),
        once(( is_made_of(".0123456789-_*?", Field) ; is_made_of("123456789xX", Field) ))
    ),
    \+ ( is_made_of("-_*?.xX", Field), \+ is_made_of(".", Field) ).

%!  joined_rows(+Fields, -Joined) is semidet.
%
%   Joins cells that are written in groups into one field. A 9x9 may be grouped by rows, by threes or singly, and sides 5 to
%   8 by rows, as in "1..../..2../...". Nine times "123456789" is not joined, because that is one row of pencil marks.

joined_rows(Fields, [Cells|Rest]) :-
    Fields = [Start|Later],
    ( Later == [] -> sub_string(Start, _, 1, _, "/") ; \+ sub_string(Start, 9, 1, _, _) ),
    !,
    findall(Word, ( member(Field, Fields), split_string(Field, "/", "", Parts), member(Word, Parts), Word \== "" ), [First|Words]),
    string_length(First, Length),
    ( memberchk(Length-Count, [1-81, 3-27]) -> true ; between(5, 9, Length), Count = Length ),
    length(Runs, Count),
    append(Runs, Rest, [First|Words]),
    forall(member(Run, Runs), string_length(Run, Length)),
    \+ ( Rest = [Next|_], string_length(Next, Length), is_made_of(".0123456789-_*?xX", Next) ),
    \+ maplist(==("123456789"), Runs),
    atomics_to_string(Runs, Cells),
    is_made_of(".0123456789-_*?xX", Cells).

%!  read_line(+Cells, +Texts:pair, +Box, -Puzzle) is det.
%
%   Texts is Title-Line: the last title that was read, and the line itself. A full or nearly full grid is refused as a mere
%   solution if a damaged puzzle follows it on the line, or if Title gives its column a heading such as "solution".

read_line(cells(Field, Side, Fields), Title-Line, Box, Puzzle) :-
    cells_puzzle(Field, Side, Box, First),
    First = ss(_, Clues),
    ( Fields = [_] -> Others = [] ; other_grids(Field, Side, Fields, Others) ),
    (   length(Clues, Count),
        Count >= Side*Side - 1,
        \+ ( member(Other, Others), line_cells(Other, Box, cells(_, Side, _)) ),
        is_solution(Field, Fields, Title, Line)
    ->  refuse('this line has a solution, but no complete puzzle', [])
    ;   foldl(with_grid(Side, Box), Others, First, Puzzle)
    ).

%!  other_grids(+Field, +Side, +Fields, -Others) is det.
%
%   Others are the Fields that are neither Field nor a remark.

other_grids(Field, Side, Fields, Others) :-
    selectchk(Field, Fields, Rest),
    (   Rest = [_, _, _|_],
        include(is_made_of("0123456789.-_"), Rest, Blanks),
        exclude(==(""), Blanks, Numbers),
        length(Numbers, Listed),
        Listed >= 4*Side
    ->  refuse('the ~d numbers beside these cells may be edge clues: write the puzzle as a grid', [Listed])
    ;   exclude(is_remark(Side), Rest, Others)
    ).

%!  is_remark(+Side, +Field) is semidet.
%
%   Field can be ignored. Either it is too short to hold edge clues and is not an ISS item such as ".AntiKnight", or it is a
%   word, an address or a hexadecimal id.

is_remark(Side, Field) :-
    string_length(Field, Length),
    (   Length < max(14, 4*Side)
    ->  \+ ( string_codes(Field, [0'., Code|_]), ( Code == 0'~ ; code_type(Code, upper) ) )
    ;   string_concat("//", _, Field)
    ->  true
    ;   Length =\= Side*Side,
        \+ sub_string(Field, _, _, _, "~"),
        string_lower(Field, Lower),
        (   memberchk(Length, [32, 36, 40, 64]), is_made_of("0123456789abcdef-", Lower), \+ is_made_of("0123456789-", Lower)
        ;   string_codes(Lower, Codes), nextto(A, B, Codes), between(0'g, 0'w, A), between(0'a, 0'w, B), Length < 60
        )
    ->  true
    ).

%!  with_grid(+Side, +Box, +Field, +Puzzle0, -Puzzle) is det.
%
%   Field is a second grid on the line. It may be a mask with a 1 for each given, or the regions of a jigsaw. Otherwise the
%   two grids are a puzzle and its solution, in either order, and the one with fewer givens is taken.

with_grid(Side, Box, Field, ss(Shape, Clues), Puzzle) :-
    expect(line_cells(Field, Box, cells(_, Side, _)), '"~w" is neither a remark, a solution nor the regions of a jigsaw', [Field]),
    string_codes(Field, Marks),
    (   findall(Row-Column, member(g(_, Row, Column), Clues), Given),
        findall(Row-Column, ( nth0(Index, Marks, 0'1), Row is Index // Side + 1, Column is Index mod Side + 1 ), Ones),
        is_made_of("01", Field),
        msort(Given, Ones)
    ->  Puzzle = ss(Shape, Clues)
    ;   jigsaw_regions(Side, Marks, Regions)
    ->  Puzzle = ss(Regions, Clues)
    ;   cells_puzzle(Field, Side, Box, ss(_, Others)),
        expect(( member(Fewer-More, [Clues-Others, Others-Clues]), ord_subset(Fewer, More) ), 'this line has two grids that differ', []),
        Puzzle = ss(Shape, Fewer)
    ).

%!  is_solution(+Field, +Fields, +Title, +Line) is nondet.

is_solution(Field, Fields, _, _) :-
    append(_, [Field|Later], Fields),
    member(Damaged, Later),
    split_string(Damaged, ".0", "", [_, _, _, _, _, _, _, _|_]),
    sub_string(Damaged, 40, 1, _, _).
is_solution(Field, _, Title, Line) :-
    split_string(Title, ",;\t", " \"", [Heading, Second|Names]),
    split_string(Line, ",;\t", " \"", Row),
    nth1(Column, Row, Field),
    nth1(Column, [Heading, Second|Names], Name),
    member(Word, [solution, solved, answer]),
    sub_atom_icasechk(Name, _, Word).

%!  cells_puzzle(+Field, +Side, +Box, -Puzzle) is det.
%
%   A field of 729 characters may be the pencil marks of a 9x9, with nine characters such as "1.3....8." for each cell.

cells_puzzle(Field, Side, Box, ss(Shape, Clues)) :-
    string_codes(Field, Codes),
    (   Side =:= 27,
        Box \= box(1, 27),
        forall(nth1(Index, Codes, Code), ( memberchk(Code, `.0`) ; Code =:= 0'1 + (Index - 1) mod 9 ))
    ->  findall(Height, ( member(Code, Codes), Height is max(0, Code - 0'0) ), Heights),
        runs(9, Heights, Marks),
        maplist(exclude(==(0)), Marks, Cells),
        numbers_clues(9, [], Cells, Clues),
        Shape = 3
    ;   ( Side =:= 9, Box == any -> Shape = 3 ; readable_side(Side), unstated_shape(Box, Side, Shape) ),
        places(Side, Places),
        ( Side =< 9 -> Zero-A = 0'0-none ; alphabet(Side, Codes, Zero-A) ),
        givens(Codes, Places, Zero, A, Side, Givens),
        sort(1, @=<, Givens, Clues)
    ).

%!  alphabet(+Side, +Codes, -Alphabet:pair) is det.
%
%   Alphabet is Zero-A. A digit's height is its code minus Zero, and the letter "A" has the height A. Above side 9, Codes must show
%   which convention is meant: letters only, digits from 1 and then letters, or digits from 0 and then letters.

alphabet(Side, Codes, Alphabet) :-
    (   \+ ( member(Code, Codes), between(0'1, 0'9, Code) ),
        \+ subset(`.0`, Codes)
    ->  Alphabet = 0'0-1
    ;   member(Ten, `Aa`),
        Highest is Ten + Side - 10,
        memberchk(Highest, Codes)
    ->  Alphabet = 0'0-10
    ;   subset(`.0`, Codes)
    ->  Alphabet = 0'/ - 11
    ;   refuse('this line does not show whether its heights start at 0 or at 1: write it as a grid', [])
    ).

%!  places(+Side, -Places:list(pair)) is det.
%
%   Places has each Row-Column in reading order. Walking this cached list is twice as fast as counting rows and columns.

places(Side, Places) :-
    (   nb_current(skysudoku_places, Side-Known)
    ->  Places = Known
    ;   findall(Row-Column, ( between(1, Side, Row), between(1, Side, Column) ), Places),
        nb_setval(skysudoku_places, Side-Places)
    ).

%!  givens(+Codes, +Places, +Zero, +A, +Side, -Givens) is det.

givens([], _, _, _, _, []).
givens([Code|Codes], [Place|Places], Zero, A, Side, Givens) :-
    (   Code =< Zero
    ->  givens(Codes, Places, Zero, A, Side, Givens)
    ;   ( Code =< 0'9 -> Height is Code - Zero ; A \== none, Code =\= 0'_, Height is (Code /\ 31) - 1 + A )
    ->  Place = Row-Column,
        (   Height =< Side
        ->  Givens = [g(Height, Row, Column)|More],
            givens(Codes, Places, Zero, A, Side, More)
        ;   refuse('"~c" in row ~d, column ~d is too large for a grid of side ~d', [Code, Row, Column, Side])
        )
    ;   givens(Codes, Places, Zero, A, Side, Givens)
    ).

%!  refuse_line(+Line) is det.

refuse_line(Line) :-
    split_string(Line, " \t,;:", " \t,;\"", [Field|_]),
    string_codes(Field, Codes),
    (   nth1(Index, Codes, Code),
        \+ memberchk(Code, `.0123456789-_*?`)
    ->  refuse_cell([Code], Index)
    ;   refuse('the number of cells in this line is not a square', [])
    ).

%!  read_sudokuwiki(+Line, +Box, -Puzzle) is det.
%
%   Reads an address of SudokuWiki's Sudoku page. Its other pages are for variants, and are refused.

read_sudokuwiki(Line, Box, Puzzle) :-
    address(Line, Page, _, _),
    ( memberchk(Page, [sudoku, '', /]) -> true ; refuse_rule(Page) ),
    ( other_parameter(Line, ["bd"], Part) -> refuse('"~w" in this address is not known, and may be a rule', [Part]) ; true ),
    expect(( parameter(Line, "bd=", Board), line_cells(Board, Box, Cells) ),
           'this address needs 81 cells after "bd=". SudokuWiki''s packed boards are not read', []),
    read_line(Cells, ""-"", Box, Puzzle).

%!  line_text(+Shape, +Clues, -Text:string) is det.

line_text(Shape, Clues, Text) :-
    (   memberchk(Shape-Zero, [3-0'0, 2-0'0, 4-0'@, 5-0'@]),     % Zero is the character before that of height 1.
        Side is Shape*Shape,
        End is Side*Side + 1,
        functor(Line, line, End),
        enter(Clues, Side, Zero, Line)
    ->  arg(End, Line, 0'\n),
        term_variables(Line, Blanks),
        dots(Blanks),
        Line =.. [_|Codes],
        string_codes(Text, Codes)
    ;   plain_sheet(Shape, Clues, _),
        (   memberchk(v(_, _, _), Clues)
        ->  throw(cannot_hold('edge clues'))
        ;   integer(Shape)
        ->  throw(cannot_hold('a side below 4 or above 25'))
        ;   throw(cannot_hold('a grid without square boxes'))
        )
    ).

%!  enter(+Givens, +Side, +Zero, ?Line) is semidet.
%!  dots(?Codes) is det.

enter([], _, _, _).
enter([g(Height, Row, Column)|Givens], Side, Zero, Line) :-
    Index is (Row - 1)*Side + Column,
    arg(Index, Line, Code),
    Code is Zero + Height,
    enter(Givens, Side, Zero, Line).

dots([]).
dots([0'.|Codes]) :-
    dots(Codes).
