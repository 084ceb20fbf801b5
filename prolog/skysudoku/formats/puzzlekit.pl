:- module(skysudoku_puzzlekit,
          [ puzzlekit_header//1,        % -Header
            read_puzzlekit/4,           % +Lines, +First, +Box, -Puzzle
            data_set_puzzle/3           % +Object, +Box, -Puzzle
          ]).
:- use_module(library(dcg/basics), [eos//0, white//0, whites//0]).
:- use_module(boxes).
:- use_module(source).

/** <module> Reads the texts of the puzzlekit data set: a line with the size, perhaps four lines of edge clues, and the rows
*/

%!  puzzlekit_header(-Header)// is semidet.
%
%   The header of a Sudoku is its side twice, as in "9 9". A Skyscrapers header adds the tallest height, and "D" if both diagonals are
%   houses, as in "6 6 5 D". The side must be 4 or more, because "3 3 2" could be a row of a grid.

puzzlekit_header(Side-Shape) -->
    natural(Side), white, whites, natural(Side), whites,
    { Side >= 4 },
    (   natural(Tallest)
    ->  whites,
        { Parks is Side - Tallest, between(0, Side, Parks) },
        ( "D" -> { Shape = diagonals(parks(Side, Parks)) } ; { Shape = parks(Side, Parks) } )
    ;   { Shape = sudoku }
    ),
    eos.

%!  read_puzzlekit(+Lines, +First, +Box, -Puzzle) is semidet.

read_puzzlekit(Lines, First, Box, ss(Shape, Clues)) :-
    trimmed(First, Header),
    parsed(puzzlekit_header(Side-Named), Header),
    readable_side(Side),
    ignore(next_line_if(Lines, ==(""), _)),
    findall(Row, ( line_while(Lines, is_row, Line), line_numbers(Line, Row), must_fill(Side, Row) ), All),
    length(All, Count),
    length(Rows, Side),
    expect(( append(Edges, Rows, All), ( Edges = [_, _, _, _] ; Edges-Named = []-sudoku ) ),
           '~d lines follow the size, but four edges and ~d rows were expected', [Count, Side]),
    sheet_clues(Rows, Edges, Clues),
    ( Named == sudoku -> unstated_shape(Box, Side, Shape) ; Shape = Named ).

%!  data_set_puzzle(+Object, +Box, -Puzzle) is nondet.
%
%   Puzzle is each puzzle of a whole data set in turn. Fails if Object is other JSON.

data_set_puzzle(json(Pairs), Box, Puzzle) :-
    memberchk(data = json(Entries), Pairs),
    \+ memberchk(grid = _, Pairs),
    ( member(name = Genre, Pairs), \+ memberchk(Genre, ['Skyscraper', 'SkyscraperSudoku', 'Sudoku']) -> refuse_rule(Genre) ; true ),
    member(Name = Entry, Entries),
    Read = ( start_record(Lines), next_line(Lines, First), read_puzzlekit(Lines, First, Box, Puzzle) ),
    expect(( Entry = json(Fields), memberchk(problem = Text, Fields), atom(Text),
             catch(with_lines(_, text(Text), Lines, Read), error(syntax_error(Cause), _), refuse('in "~w", ~w', [Name, Cause]))
           ), '"~w" has no "problem" of Skyscrapers or Sudoku', [Name]).

%!  is_row(+Line) is semidet.
%
%   Line has four or more words and looks like cells, as "- 2 - 1" does, and not like a comment or the header "6 6 5 D".

is_row(Line) :-
    split_string(Line, " \t", " \t", [First, _, _, Fourth|_]),
    Fourth \== "D",
    \+ string_concat("#", _, First),
    once(( sub_string(Line, _, 3, _, " - ") ; string_code(1, First, Code), memberchk(Code, `0123456789.-_`) )).
