:- module(skysudoku_records,
          [ each_puzzle/5               % +Lines, +Format, +Shape, +Wanted, -Puzzle
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(record)).
:- use_module('../core/shape').
:- use_module(boxes, [jigsaw_regions/3]).
:- use_module(clues, [may_be_zero/1]).
:- use_module(detect).
:- use_module('fpuzzles/read', [object_puzzle/2]).
:- use_module('grid/aligned', [is_rim_line/1]).
:- use_module('grid/guesses').
:- use_module('grid/row', [line_row/3]).
:- use_module('grid/table', [read_table/5]).
:- use_module('iss/read', [read_iss/4]).
:- use_module(json, [read_object/3]).
:- use_module(line, [read_line/4, read_sudokuwiki/3, refuse_line/1]).
:- use_module(lists, [read_brackets/4, read_list/4]).
:- use_module('prolog/terms', [read_terms/5]).
:- use_module(puzzlekit, [data_set_puzzle/3, read_puzzlekit/4]).
:- use_module(puzzlink, [read_puzzlink/2, read_pzprv3/3]).
:- use_module(source).
:- use_module(towers, [read_tatham/3]).
:- use_module('../rules/puzzle').
:- use_module('../rules/registry').

/** <module> Finds where each puzzle of a text begins, and hands it to the reader of its format
*/

% The state between puzzles: the last title as LineNumber-Text, the current section of an .sdk file, the format of the last
% puzzle, LineNumber-Reason for an unreadable link that was taken for a title, and what refuse_a_part/4 last saw.
:- record state(title = none-"", section = none, format = none, link = none, iss_part = none).

%!  each_puzzle(+Lines, +Format, +Shape, +Wanted, -Puzzle) is nondet.
%
%   Wanted is Box-EdgeClue: the box size of Shape (`any` without that option), and the rule of bare numbers on the edge.

each_puzzle(Lines, Format, Shape, Box-EdgeClue, Puzzle) :-
    default_state(Default),
    duplicate_term(Default, State),
    repeat,
    start_record(Lines),
    (   next_line(Lines, Line)
    ->  ( Format == prolog -> Kind = prolog-prolog ; line_kind(Box, Line, Kind) ),
        line_number(Lines, Start),
        is_record(Kind, Start-Line, State),
        reader(Format, Kind, Line, Named),
        ( Named == puzzlekit, is_top_rim(Lines, Line) -> Reader = rows ; Reader = Named ),
        state_title(State, Title),
        record(Reader, Lines, Line, at(Start, Title, Box-EdgeClue), Raw, Number),
        Kind = Found-_,
        ignore(Number = Start),
        at_line(Number, unguessed(Reader, Raw, Format, Shape-EdgeClue, State, Puzzle)),
        at_line(Start, refuse_a_part(Found, Line, Puzzle, State)),
        nb_set_format_of_state(Found, State),
        refuse_link(State)
    ;   !,
        state_format(State, none),
        ( state_link(State, At-Why) -> at_line(At, refuse(Why, [])) ; refuse('there is no puzzle in this text', []) )
    ).

%!  is_top_rim(+Lines, +Line) is semidet.
%
%   Line, such as `4 4`, is indented further than the next line, so it holds the top edge clues and not the size of a grid.

is_top_rim(Lines, Line) :-
    is_rim_line(Line),
    lines_ahead(Lines, 1, [Next]),
    maplist(indentation, [Line, Next], [Deep, Shallow]),
    Deep > Shallow.

%!  indentation(+Line, -Spaces) is semidet.

indentation(Line, Spaces) :-
    once(( sub_string(Line, Spaces, 1, _, First), First \== " " )).

%!  is_record(+Kind, +Line:pair, +State) is semidet.
%
%   Succeeds if Line may start a puzzle. For a title it notes the line in State, and fails. In an .sdk file, the sections after
%   the `[Puzzle]` section hold a saved game and are skipped. Before it, a name in brackets may be just a title.

is_record(title, Number-Line, State) :-
    nb_set_title_of_state(Number-Line, State),
    nb_set_iss_part_of_state(none, State),
    string_lower(Line, Lower),
    split_string(Lower, "[]", " \t", Parts),
    ( Parts = ["", Name, ""] ; Parts = [_, _], \+ sub_string(Lower, _, _, _, " "), Name = other ),
    ( string_concat("puzzle", _, Name) -> Section = puzzle ; Section = other ),
    ( memberchk(Name, ["puzzle", "state"]) ; \+ state_section(State, none) ),
    nb_set_section_of_state(Section, State),
    fail.
is_record(credit(Why), Number-_, State) :-
    nb_set_link_of_state(Number-Why, State),
    refuse_link(State),
    fail.
is_record(_-_, _, State) :-
    \+ state_section(State, other).

%!  refuse_link(+State) is det.
%
%   Raises the error for an unreadable link that was taken for a title, unless the puzzles are grids, lines or Prolog terms.
%   Among those, such a link only credits their source. Among other links, it is probably a puzzle that would be lost.

refuse_link(State) :-
    (   state_link(State, Number-Why),
        state_format(State, Format),
        \+ memberchk(Format, [none, grid, line, prolog])
    ->  at_line(Number, refuse(Why, []))
    ;   true
    ).

%!  refuse_a_part(+Format, +Line, +Puzzle, +State) is det.
%
%   Raises an error if a grid or line of cells and a list of ISS items follow each other without a title between them.
%   Interactive Sudoku Solver (ISS) would read the two parts as one puzzle, and we would read two.

refuse_a_part(Format, Line, ss(_, Clues), State) :-
    (   memberchk(Format, [line, grid])
    ->  Part = cells
    ;   Format == iss, \+ memberchk(g(_, _, _), Clues), \+ sub_string(Line, _, _, _, ".Shape"), \+ sub_string(Line, _, _, _, "q=")
    ->  Part = items
    ;   Part = none
    ),
    state_iss_part(State, Before),
    (   Part == Before
    ->  true
    ;   expect(memberchk(none, [Before, Part]), 'this may be more of the puzzle above: write it all as ISS items, or put a title between two', []),
        nb_set_iss_part_of_state(Part, State)
    ).

%!  reader(+Format, +Kind, +Line, -Reader) is semidet.
%
%   Reader is the reader for Line. If the user named a Format, its reader gets every line that could be data, so that the
%   error says what is wrong with the line in that format.

reader(Format, Found-Own, Line, Reader) :-
    (   memberchk(Format, [any, Found]), Found \== unread
    ->  Reader = Own
    ;   Found == unread
    ->  refuse('~w', [Own])
    ;   Format == grid
    ->  Reader = rows
    ;   \+ trimmed(Line, ""),
        \+ ( Format == line, Own == rows, line_row(0, Line, separator) ),
        memberchk(Format-Reader, [ line-no_line, towers-tatham, puzzlink-puzzlink, iss-iss, fpuzzles-json,
                                   clockwise-list(clockwise), nswe-list(nswe)
                                 ])
    ).

%!  record(+Reader, +Lines, +First:string, +At, -Raw, ?LineNumber) is nondet.
%
%   Raw is a puzzle, not yet checked, in the text that starts with the line First.

record(line(Cells), _, Line, at(_, _-Title, Box-_), Raw, _) :- read_line(Cells, Title-Line, Box, Raw).
record(no_line, _, Line, _, _, _) :- refuse_line(Line).
record(sudokuwiki, _, Line, at(_, _, Box-_), Raw, _) :- read_sudokuwiki(Line, Box, Raw).
record(prolog, Lines, Line, at(_, _, Wanted), Raw, Number) :- read_terms(Lines, Line, Wanted, Raw, Number).
record(brackets, Lines, Line, at(_, _, Wanted), Raw, _) :- read_brackets(Lines, Line, Wanted, Raw).
record(puzzlekit, Lines, Line, at(_, _, Box-_), Raw, _) :- read_puzzlekit(Lines, Line, Box, Raw).
record(tatham, Lines, Line, _, Raw, _) :- read_tatham(Lines, Line, Raw).
record(puzzlink, _, Line, _, Raw, _) :- read_puzzlink(Line, Raw).
record(pzprv3, Lines, Line, _, Raw, _) :- read_pzprv3(Lines, Line, Raw).
record(variant, _, _, _, _, _) :- refuse_rule(variant).
record(iss, Lines, Line, _, Raw, Number) :- read_iss(Lines, Line, Raw, Number).
record(list(Order), Lines, Line, _, Raw, _) :- read_list(Order, Lines, Line, Raw).
record(rows, Lines, Line, at(Start, Title, Wanted), Raw, _) :-
    Before is Start - 1,
    ( Title = Before-_ -> Above = [Title] ; Above = [] ),
    read_table(Lines, Above, Line, Wanted, Raw).
record(json, Lines, Line, at(Start, _, Box-_), Raw, _) :-
    read_object(Lines, Line, Object),
    at_line(Start, ( data_set_puzzle(Object, Box, Raw) *-> true ; object_puzzle(Object, Raw) )).

%!  unguessed(+Reader, +Raw, +Format, +Options:pair, +State, -Puzzle) is det.
%
%   Calls finished/4, and raises an error if a guess of the reader looks wrong. Raw is undrawn(Bare) for a grid drawn without
%   boxes or frame. Its boxes are a guess, except in an .sdk file. Such a grid, or a line of 16 digits from 1 to 4, might also be
%   a list of edge clues rather than cells.

unguessed(Reader, Raw, Format, Shape-EdgeClue, State, Puzzle) :-
    (   Raw = undrawn(Bare)
    ->  ( Format == grid -> true ; refuse_edges_as_givens(Bare) ),
        finished(rows, Bare, Shape-EdgeClue, Puzzle),
        ( Shape == any, \+ state_section(State, puzzle) -> refuse_wrong_boxes(Puzzle) ; true )
    ;   finished(Reader, Raw, Shape-EdgeClue, Puzzle),
        (   Reader-Shape == puzzlekit-any,
            Puzzle = ss(Boxes, Clues),
            integer(Boxes),
            memberchk(v(_, _, _), Clues)
        ->  refuse_wrong_boxes(Puzzle)
        ;   Reader-Format = line(cells(Field, 4, _))-any,
            is_made_of("1234", Field)
        ->  refuse_edges_as_givens(Puzzle)
        ;   true
        )
    ).

%!  finished(+Reader, +Raw, +Options:pair, -Puzzle) is det.
%
%   Puzzle is Raw, checked and with the options shape/1 and edge_clue/1 applied. The latter does not apply to Prolog, ISS and
%   JSON texts, which name the rule of each clue themselves.

finished(Reader, Raw, Shape-EdgeClue, Puzzle) :-
    (   memberchk(Reader, [prolog, iss, json])
    ->  checked(Raw, Shape, Puzzle)
    ;   Raw = ss(Spelling, Bare),
        refuse_regions(Spelling, Bare),
        refuse_lost_zeros(Reader, EdgeClue, Spelling, Bare),
        (   Reader-Shape = line(_)-any
        ->  Puzzle = Raw
        ;   maplist(of_kind(EdgeClue), Bare, Named),
            sort(Named, Clues),
            checked(ss(Spelling, Clues), Shape, Puzzle)
        )
    ).

%!  refuse_regions(+Shape, +Clues) is det.
%
%   Raises an error if the givens fill the grid and look like the region labels of a jigsaw Sudoku.

refuse_regions(Shape, Clues) :-
    (   length(Clues, Count),
        shape_side(Shape, Side),
        Count =:= Side*Side,
        setof(Row-Column-Height, member(g(Height, Row, Column), Clues), Cells),
        findall(Height, member(_-Height, Cells), Marks),
        jigsaw_regions(Side, Marks, _)
    ->  refuse('these are the regions of a jigsaw, not a puzzle: put them after its cells on one line', [])
    ;   true
    ).

%!  refuse_lost_zeros(+Reader, +EdgeClue, +Shape, +Clues) is det.
%
%   Most formats write 0 for a missing edge clue. If 0 is also a value of EdgeClue, this refuses a partly filled edge.

refuse_lost_zeros(Reader, EdgeClue, Shape, Clues) :-
    (   Reader \== rows,
        may_be_zero(EdgeClue),
        aggregate_all(count, member(v(_, _, _), Clues), Count),
        shape_side(Shape, Side),
        Count mod (4*Side) > 0
    ->  refuse('this format cannot tell a 0 of the rule ~w from a missing clue: write the puzzle as a grid', [EdgeClue])
    ;   true
    ).

%!  of_kind(+EdgeClue, +Bare, -Clue) is det.

of_kind(EdgeClue, Bare, Clue) :-
    (   Bare = v(Written, Dir, Index),
        EdgeClue \== count
    ->  Number is max(0, Written),
        ( rule_option(EdgeClue, value(_, list(_))) -> Value = [Number] ; Value = Number ),
        rule_clue(EdgeClue, [Value], edge(Dir, Index), Clue)
    ;   Clue = Bare
    ).

%!  checked(+Raw, +Wanted, -Puzzle) is det.

checked(Raw, Wanted, ss(Shape, Clues)) :-
    (   Wanted \== any,
        subsumes_term(ss(_, _), Raw)
    ->  Raw = ss(Spelling, Listed),
        checked(ss(Spelling, []), any, ss(Own, _)),
        shape_side(Own, Side),
        expect(shape_side(Wanted, Side), 'this puzzle has side ~d, but the option shape/1 has another side', [Side]),
        ( Own = diagonals(_), Wanted \= diagonals(_) -> Whole = diagonals(Wanted) ; Whole = Wanted ),
        checked(ss(Whole, Listed), any, ss(Shape, Clues))
    ;   catch(must_be_puzzle(_, Raw, Shape), error(Formal, context(_, Message)),
              ( Formal = representation_error(_) -> refuse_as(Formal, '~w', [Message]) ; refuse('~w', [Message]) )),
        Raw = ss(_, Clues)
    ).
