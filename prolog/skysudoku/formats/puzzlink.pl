:- module(skysudoku_puzzlink,
          [ write_puzzlink/1,           % +Sheet
            read_puzzlink/2,            % +Line, -Puzzle
            read_pzprv3/3               % +Lines, +First, -Puzzle
          ]).
:- use_module(library(dcg/basics), [remainder//1, xdigit//1]).
:- use_module(address).
:- use_module(boxes).
:- use_module(clues, [numbers_clues/4]).
:- use_module(paper, [rim/3]).
:- use_module(source).
:- autoload(json, [read_object/3]).
:- autoload(lists, [sheet_numbers/5]).

/** <module> Reads and writes the format `puzzlink`: an address of puzz.link or a mirror. Also reads its pzprv3 files.
*/

%!  read_puzzlink(+Line, -Puzzle) is det.

read_puzzlink(Line, ss(Shape, Clues)) :-
    (   address(Line, _, [""], _)
    ->  trimmed(Line, Path)
    ;   findall(Part, other_parameter(Line, ["type"], Part), Parts),
        expect(Parts = [Path], 'a puzz.link address has one puzzle after the "?", but this has ~q', [Parts])
    ),
    split_string(Path, "", "/", [Bare]),
    split_string(Bare, "/", "", [Name|Segments]),
    ( member(Flag, [Name|Segments]), sub_string(Flag, 0, 2, _, Start), memberchk(Start, ["v:", "v%"]) -> refuse_rule(variant) ; true ),
    genre(Name, Genre),
    % The flags `c` and `d` only tell which version wrote the address, and are ignored.
    expect(( Segments = [Columns, Rows, Body] ; Segments = [Flags, Columns, Rows, Body], is_made_of("cd", Flags) ),
           'a puzz.link address ends in ~w/COLUMNS/ROWS/BODY', [Genre]),
    size(Genre, Columns, Rows, Side, Shape),
    parsed(( numbers(Numbers), remainder(Rest) ), Body),
    ( Rest = [Code|_] -> refuse('"~c" has no meaning in the body of a puzz.link address', [Code]) ; true ),
    ( Genre == sudoku -> Count = 0 ; Count is 4*Side ),
    length(Edges, Count),
    expect(append(Edges, Cells, Numbers), 'this address ends before all of its ~d edge clues are given', [Count]),
    numbers_clues(Side, Edges, Cells, Clues).

%!  read_pzprv3(+Lines, +First, -Puzzle) is det.
%
%   Slashes may stand for line ends. A player's entries, notes and history are left out.

read_pzprv3(Lines, First, Puzzle) :-
    split_string(First, "/", " ", [_|Slashed]),
    phrase(file(Lines, Puzzle), Slashed, After),
    expect(( exclude(==(""), After, [Next|_]) -> split_string(Next, ":", "", [Part, _|_]), memberchk(Part, ["info", "history", "http"]) ; true ),
           'this pzprv3 file goes on after its grid', []),
    forall(( member(Key, ["info:{", "history:{"]), next_line_if(Lines, string_concat(Key, Rest), _), string_concat("{", Rest, Json) ),
           read_object(Lines, Json, _)).

%!  file(+Lines, -Puzzle)// is det.
%!  line(+Lines, -Line)// is det.
%
%   Slashes may stand for line ends. These grammars consume the first line, split at its slashes, and then read on from Lines.

file(Lines, ss(Shape, Clues)) -->
    foldl(line(Lines), [Name, Height]),
    { genre(Name, Genre) },
    ( { Genre == sudoku } -> { Width = Height } ; line(Lines, Width) ),
    { size(Genre, Width, Height, Side, Shape), length(Rows, Side) },
    (   { Genre == sudoku }
    ->  { length(Entries, Side), Edges = [] },
        foldl(foldl(row(Lines, Side, all)), [Rows, Entries])
    ;   { Size is Side + 2, length(Middle, Side), append([Top|Middle], [Bottom], Table) },
        row(Lines, Size, all, Top), foldl(row(Lines, Size, ends), Middle), row(Lines, Size, all, Bottom),
        { rim(Table, Rows, Edges) }
    ),
    { sheet_clues(Rows, Edges, Clues) }.

line(_, Line) --> [Line], !.
line(Lines, Line) --> { expect(next_line(Lines, Line), 'this pzprv3 file is cut short', []) }.

%!  row(+Lines, +Size, +Givens, -Numbers)// is det.
%
%   Givens says where a number without a `q` in front is a clue and not a player's entry: in `all` cells, or at the `ends`.

row(Lines, Size, Givens, Numbers) -->
    line(Lines, Line),
    { split_string(Line, " \t", " \t", Words),
      must_fill(Size, Words),
      findall(Number,
              ( nth1(Column, Words, Word),
                ( parsed(( ( "q" | [] ), written(Value), ( [] | "[", remainder(_) ) ), Word) -> true ; refuse_cell(Word, Column) ),
                ( ( Givens == all ; memberchk(Column, [1, Size]) ; string_code(1, Word, 0'q) ) -> Number = Value ; Number = 0 )
              ),
              Numbers)
    }.

%!  genre(+Name, -Genre) is det.

genre(Name, Genre) :-
    split_string(Name, "_", " ", [Base|Mode]),
    Genres = ["skyscrapers"-skyscrapers, "skyscraper"-skyscrapers, "building"-skyscrapers, "sudoku"-sudoku],
    ( memberchk(Mode, [[], ["edit"], ["play"]]), memberchk(Base-Genre, Genres) -> true ; refuse_rule(Name) ).

%!  size(+Genre, +Columns, +Rows, -Side, -Shape) is det.

size(Genre, Columns, Rows, Side, Shape) :-
    expect(maplist(line_numbers, [Columns, Rows], [[Width], [Side]]), '"~w" and "~w" are not the size of a grid', [Columns, Rows]),
    ( Width =:= Side -> readable_side(Side) ; refuse_rule(non_square_grid) ),
    ( Genre == sudoku -> usual_box(Side, Shape) ; Shape = latin(Side) ).

%!  numbers(-Numbers)// is det.
%
%   A dot stands for the clue "?", which allows any number, and so is read as a blank.

numbers([Number|Numbers]) -->
    ( "-", xdigit(High), xdigit(Low) | xdigit(Low), { High = 0 } ),
    { Number is 16*High + Low, Number > 0 },
    !,
    numbers(Numbers).
numbers([0|Numbers]) --> ".", !, numbers(Numbers).
numbers(Numbers) --> skipped(0'g, 0'z, Numbers, Rest), !, numbers(Rest).
numbers([]) --> [].

%!  write_puzzlink(+Sheet) is det.

write_puzzlink(Sheet) :-
    sheet_numbers(nswe, Sheet, Side, Edges, Cells),
    format('https://puzz.link/p?skyscrapers/~d/~d/~@~@~n', [Side, Side, write_numbers(Edges), write_numbers(Cells)]).

%!  write_numbers(+Numbers) is det.

write_numbers(Numbers) :-
    with_skips(0'g, 0'z, Numbers, Items),
    forall(member(Item, Items), ( atom(Item) -> write(Item) ; Item < 16 -> format('~16r', [Item]) ; format('-~16r', [Item]) )).
