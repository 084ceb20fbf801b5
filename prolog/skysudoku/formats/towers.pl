:- module(skysudoku_towers,
          [ read_towers/3,              % +Lines, +First, -Puzzle
            write_towers/1              % +Sheet
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/3]).
:- use_module(library(uri), [uri_encoded/3]).
:- use_module(numbers).
:- use_module(sheet).
:- use_module(source).

/** <module> The format `towers`: a game id or a save file of Simon Tatham's Towers
*/

%!  read_towers(+Lines, +First, -Puzzle) is det.

read_towers(Lines, Line, Puzzle) :-
    trimmed(Line, Text),
    (   string_concat("SAVEFILE", _, Text)
    ->  saved_fields(Lines, Fields),
        saved_id(Fields, Id)
    ;   sub_string(Text, _, _, After, "towers.html#")
    ->  sub_string(Text, _, After, 0, Encoded),
        uri_encoded(fragment, Id, Encoded)
    ;   Id = Text
    ),
    string_codes(Id, Codes),
    (   phrase(game_id(Side, Edges, Cells), Codes)
    ->  numbers_puzzle(Side, Edges, Cells, Puzzle)
    ;   refuse('this is no game id of Towers, which is N:CLUES or N:CLUES,GIVENS', [])
    ).

%!  saved_fields(+Lines, -Fields:list(pair)) is det.

saved_fields(Lines, Fields) :-
    (   next_line(Lines, Line)
    ->  (   split_string(Line, ":", " ", [Key, Length, Value|_]),
            number_string(_, Length),
            Key \== "SAVEFILE"
        ->  Fields = [Key-Value|More],
            saved_fields(Lines, More)
        ;   put_back(Lines, Line),
            Fields = []
        )
    ;   Fields = []
    ).

%!  saved_id(+Fields, -Id) is det.

saved_id(Fields, Id) :-
    (   memberchk("GAME"-Game, Fields),
        Game \== "Towers"
    ->  refuse_rule(Game)
    ;   memberchk("PARAMS"-Parameters, Fields),
        memberchk("DESC"-Description, Fields)
    ->  atomic_list_concat([Parameters, Description], :, Id)
    ;   refuse('this save file lacks its PARAMS or its DESC line', [])
    ).

%!  game_id(-Side, -Edges, -Cells)// is semidet.

game_id(Side, Edges, Cells) -->
    natural(Side),
    { readable_side(Side) },
    ( "d", [_] -> [] ; [] ),
    (   "#"
    ->  { refuse('this is a random seed, from which only Towers can make the puzzle: copy the game id', []) }
    ;   ":"
    ),
    edges(Edges),
    ( "," -> cells(Cells), { Cells \== [] } ; { Cells = [] } ).

%!  edges(-Numbers)// is det.

edges([Number|More]) -->
    ( natural(Number) -> [] ; { Number = 0 } ),
    ( "/" -> edges(More) ; { More = [] } ).

%!  cells(-Numbers)// is det.

cells(Cells) -->
    (   natural(Height),
        { Height > 0 }
    ->  { Cells = [Height|More] },
        cells(More)
    ;   "_"
    ->  cells(Cells)
    ;   [Letter],
        { between(0'a, 0'z, Letter) }
    ->  { Count is Letter - 0'a + 1,
          zeros(Count, Zeros),
          append(Zeros, More, Cells)
        },
        cells(More)
    ;   { Cells = [] }
    ).

%!  write_towers(+Sheet) is det.

write_towers(Sheet) :-
    needs_no_boxes(Sheet),
    Sheet = sheet(box(1, Side), _, _),
    sheet_numbers(Sheet, Edges, Cells),
    maplist(number_field, Edges, Fields),
    atomic_list_concat(Fields, /, Clues),
    format('~d:~w', [Side, Clues]),
    (   all_zero(Cells)
    ->  true
    ;   write(','),
        write_cells(Cells)
    ),
    nl.

%!  write_cells(+Cells) is det.

write_cells([]) :- !.
write_cells(Cells) :-
    (   leading_zeros(26, Cells, Count, Rest)
    ->  Letter is 0'a + Count - 1,
        put_code(Letter)
    ;   Cells = [Height|Rest],
        write(Height),
        ( Rest = [Next|_], Next > 0 -> write('_') ; true )
    ),
    write_cells(Rest).
