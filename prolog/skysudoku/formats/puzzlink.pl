:- module(skysudoku_puzzlink,
          [ read_puzzlink/2,            % +Line, -Puzzle
            write_puzzlink/1            % +Sheet
          ]).
:- use_module(library(dcg/basics), [xdigit//1]).
:- use_module(library(lists), [append/3, last/2]).
:- use_module(numbers).
:- use_module(sheet).
:- use_module(source).

/** <module> The format `puzzlink`: an address of puzz.link or one of its mirrors
*/

%!  read_puzzlink(+Line, -Puzzle) is det.

read_puzzlink(Line, Puzzle) :-
    trimmed(Line, Text),
    split_string(Text, "?", "", Parts),
    last(Parts, Query),
    split_string(Query, "", "/", [Path]),
    split_string(Path, "/", "", [Genre|Segments]),
    (   memberchk(Genre, ["skyscrapers", "building", "skyscrapers_edit", "building_edit"])
    ->  true
    ;   refuse_rule(Genre)
    ),
    (   ( Segments = [Columns, Rows, Body] ; Segments = [_Flags, Columns, Rows, Body] ),
        number_string(Width, Columns),
        number_string(Side, Rows),
        integer(Width),
        integer(Side)
    ->  ( Width =:= Side -> readable_side(Side) ; refuse_rule(non_square_grid) )
    ;   refuse('a puzz.link address ends in skyscrapers/COLUMNS/ROWS/BODY', [])
    ),
    string_codes(Body, Codes),
    phrase(numbers(Numbers), Codes, Rest),
    Count is 4*Side,
    length(Edges, Count),
    (   Rest = [Code|_]
    ->  refuse('"~c" has no meaning in the body of a puzz.link address', [Code])
    ;   append(Edges, Cells, Numbers)
    ->  numbers_puzzle(Side, Edges, Cells, Puzzle)
    ;   refuse('this address ends before its ~d edge clues do', [Count])
    ).

%!  numbers(-Numbers)// is det.

numbers(Numbers) -->
    (   ( "-", xdigit(High), xdigit(Low) ; xdigit(Low), { High = 0 } ),
        { Number is 16*High + Low, Number > 0 }
    ->  { Numbers = [Number|More] },
        numbers(More)
    ;   skip(Count)
    ->  { zeros(Count, Zeros),
          append(Zeros, More, Numbers)
        },
        numbers(More)
    ;   { Numbers = [] }
    ).

%!  skip(-Count)// is semidet.
%
%   A question mark, written as a dot, allows any number.

skip(1) --> ".", !.
skip(Count) -->
    [Letter],
    { between(0'g, 0'z, Letter),
      Count is Letter - 0'f
    }.

%!  write_puzzlink(+Sheet) is det.

write_puzzlink(Sheet) :-
    needs_no_boxes(Sheet),
    Sheet = sheet(box(1, Side), _, _),
    sheet_numbers(Sheet, Edges, Cells),
    format('https://puzz.link/p?skyscrapers/~d/~d/', [Side, Side]),
    write_numbers(Edges),
    (   all_zero(Cells)
    ->  true
    ;   write_numbers(Cells)
    ),
    nl.

%!  write_numbers(+Numbers) is det.

write_numbers([]) :- !.
write_numbers(Numbers) :-
    (   leading_zeros(20, Numbers, Count, Rest)
    ->  Letter is 0'f + Count,
        put_code(Letter)
    ;   Numbers = [Number|Rest],
        ( Number < 16 -> true ; write(-) ),
        format('~16r', [Number])
    ),
    write_numbers(Rest).
