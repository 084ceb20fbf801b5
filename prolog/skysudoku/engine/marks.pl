:- module(skysudoku_marks,
          [ marks_entries/4,            % +Caller, +Shape, @Marks, -Entries
            filled_in/5                 % +Caller, +Shape, +Clues, +Options, -Entries
          ]).
:- use_module(options).

/** <module> What a player has written in the grid

An entry is a clue for one cell: g/3 for a height, or in/3 for pencil marks. Entries are listed in reading order.
*/

%!  marks_entries(+Caller, +Shape, @Marks, -Entries) is det.

marks_entries(Caller, Shape, Marks, Entries) :-
    must_fit(Caller, Shape, marks, Marks),
    shape_heights(Shape, Lowest, Tallest),
    findall(Entry,
            ( grid_cell(Marks, Row, Column, Cell),
              nonvar(Cell),
              entry(Caller, Lowest-Tallest, Row-Column, Cell, Entry)
            ),
            Entries).

%!  must_fit(+Caller, +Shape, +What:atom, @Rows) is det.

must_fit(Caller, Shape, What, Rows) :-
    must_be_grid(Caller, Rows),
    shape_side(Shape, Side),
    ( length(Rows, Side) -> true ; refuse(Caller, What, Rows, 'must have side ~d', [Side]) ).

%!  refuse(+Caller, +What:atom, +Rows, +Format, +Arguments) is det.

refuse(Caller, What, Rows, Format, Arguments) :-
    atom_concat(skysudoku_, What, Domain),
    raise(Caller, domain_error(Domain, Rows), 'the ~w ~@', [What, format(Format, Arguments)]).

%!  entry(+Caller, +Heights:pair, +Place:pair, +Cell, -Entry) is det.

entry(Caller, Heights, Row-Column, Cell, Entry) :-
    Name = format('a mark in row ~d, column ~d', [Row, Column]),
    (   ( Cell == [] ; Cell = [_|_] )
    ->  must_be_list(Caller, 'the pencil marks of a cell', Cell),
        forall(member(Height, Cell), must_be_between(Caller, Heights, Height, Name)),
        sort(Cell, Sorted),
        Entry = in(Sorted, Row, Column)
    ;   must_be_between(Caller, Heights, Cell, Name),
        Entry = g(Cell, Row, Column)
    ).

%!  filled_in(+Caller, +Shape, +Clues, +Options, -Entries) is det.
%
%   Entries are what the option solution/1, or else marks/1, puts in the cells that have no given.

filled_in(Caller, Shape, Clues, Options, Entries) :-
    (   given_option(Caller, Options, solution(Rows))
    ->  must_fit(Caller, Shape, solution, Rows),
        shape_heights(Shape, Lowest, Tallest),
        must_be_heights(Caller, Lowest-Tallest, Rows),
        setof(g(Height, Row, Column), grid_cell(Rows, Row, Column, Height), All),
        must_keep_givens(Caller, solution-differs, Clues, Rows)
    ;   given_option(Caller, Options, marks(Rows))
    ->  marks_entries(Caller, Shape, Rows, All),
        must_keep_givens(Caller, marks-differ, Clues, Rows)
    ;   All = []
    ),
    findall(Entry, ( member(Entry, All), Entry =.. [_, _, Down, Across], \+ memberchk(g(_, Down, Across), Clues) ), Entries).

%!  must_keep_givens(+Caller, +Words:pair, +Clues, +Rows) is det.

must_keep_givens(Caller, What-Differs, Clues, Rows) :-
    forall(( member(g(Height, Row, Column), Clues), grid_cell(Rows, Row, Column, Cell), integer(Cell), Cell =\= Height ),
           refuse(Caller, What, Rows, '~w from the given ~w', [Differs, g(Height, Row, Column)])).
