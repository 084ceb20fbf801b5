:- module(skysudoku_records,
          [ read_entry/5                % +Caller, +Source, +Options, +OnRefusal, -Entry
          ]).
:- use_module('../engine/options', [checked_options/3]).
:- use_module(boxes, [jigsaw_regions/3]).
:- use_module(detect).
:- use_module(line, [read_line/4, read_sudokuwiki/3, refuse_line/1]).
:- use_module(source).
:- autoload('../rules/puzzle', [must_be_puzzle/3]).
:- autoload('../rules/registry', [rule_clue/4, rule_option/2]).
:- autoload(clues, [may_be_zero/1]).
:- autoload('fpuzzles/read', [object_puzzle/3]).
:- autoload('grid/aligned', [is_rim_line/2]).
:- autoload('grid/guesses', [refuse_edges_as_givens/1, refuse_wrong_boxes/1]).
:- autoload('grid/row', [line_row/4]).
:- autoload('grid/table', [read_table/5]).
:- autoload('iss/read', [read_iss/4]).
:- autoload(json, [read_object/3]).
:- autoload(lists, [read_brackets/4, read_list/4]).
:- autoload('prolog/terms', [read_terms/5]).
:- autoload(puzzlekit, [data_set_puzzle/3, read_puzzlekit/4]).
:- autoload(puzzlink, [read_puzzlink/2, read_pzprv3/3]).
:- autoload(towers, [read_tatham/3]).

/** <module> Finds where each puzzle of a text begins, and hands it to the reader of its format

State is a dict that is changed in place between puzzles. `title` is the last title, as LineNumber-Text. `section` is the current
section of an .sdk file. `format` is the last puzzle's format. `link` is LineNumber-Reason for an unreadable link that was taken for a
title. `iss_part` is what is_a_part/4 last saw. `broken` is the format of a puzzle that was refused before its end.
*/

:- set_prolog_flag(optimise, true).

%!  read_entry(+Caller, +Source, +Options, +OnRefusal, -Entry) is nondet.
%
%   Entry is puzzle(Puzzle, Details, LineNumber) for each puzzle of Source. Details and Options are as in skysudoku_read/3. If OnRefusal is `raise`,
%   a puzzle that cannot be read raises an error. With `go_on`, its Entry is the refusal (see refusals.pl), and reading continues.

read_entry(Caller, Source, Options, OnRefusal, Entry) :-
    checked_options(Caller, Options, Checked),
    memberchk(format(Format), Checked),
    (   memberchk(shape(Spelling), Checked)
    ->  must_be_shape(Caller, Spelling, Shape),
        ( shape_box(Shape, Box) -> true ; shape_side(Shape, Side), Box = box(1, Side) )
    ;   Shape-Box = any-any
    ),
    memberchk(edge_clue(Kind), Checked),
    ( Kind == v -> EdgeClue = count ; EdgeClue = Kind ),
    with_lines(Caller, Source, Lines, each_entry(Lines, Format, Shape, Box-EdgeClue, OnRefusal, Entry)).

%!  each_entry(+Lines, +Format, +Shape, +Wanted, +OnRefusal, -Entry) is nondet.
%
%   Wanted is Box-EdgeClue. Box is Shape's box size, or `any` without the option shape/1. EdgeClue is the rule of bare edge numbers.

each_entry(Lines, Format, Shape, Wanted, OnRefusal, Entry) :-
    duplicate_term(state{title: none-"", section: none, format: none, link: none, iss_part: none, broken: none}, State),
    repeat,
    start_record(Lines),
    (   next_line(Lines, Line)
    ->  line_entry(Lines, Line, Format, Shape, Wanted, State, Found),
        (   Found = puzzle(_, _, _)
        ->  Entry = Found
        ;   ( OnRefusal == raise ; has_given_up(Lines) )
        ->  ( Found = unfinished(_, _, Refusal) -> throw(Refusal) ; throw(Found) )
        ;   ( get_dict(format, State, none) -> nb_set_dict(format, State, grid) ; true ),
            ( Found = unfinished(Kind, Start, Refusal) -> recover(Lines, Kind, Start, State, Refusal, Entry) ; Entry = Found )
        )
    ;   !,
        get_dict(format, State, none),
        ( get_dict(link, State, At-Why) -> at_line(At, refuse(Why, [])) ; refuse('there is no puzzle in this text', []) )
    ).

%!  line_entry(+Lines, +Line, +Format, +Shape, +Wanted, +State, -Entry) is nondet.
%
%   Entry is each puzzle or refusal of the record that starts with Line. If the reader itself refused, and so may have stopped
%   anywhere, Entry is unfinished(Format, LineNumber, Refusal).

line_entry(Lines, Line, Format, Shape, Wanted, State, Entry) :-
    Wanted = Box-EdgeClue,
    ( Format == prolog -> Kind = prolog-prolog ; line_kind(Box, Line, Kind) ),
    line_number(Lines, Start),
    (   skipped_rest(Lines, Line, Kind, State, Why)
    ->  Entry = refused(skipped, Why, Start)
    ;   Kind = Found-_
    ->  \+ get_dict(section, State, other),
        get_dict(title, State, Title),
        ( Found == line -> true ; keep_lines(Lines, Line) ),
        catch(raw(Format, Kind, Lines, Line, at(Start, Title, Wanted), Reader, Read, Number), refused(Formal, Message, At), true),
        (   nonvar(Formal)
        ->  Entry = unfinished(Found, Start, refused(Formal, Message, At))
        ;   ( var(Number) -> Number = Start ; true ),
            ( Read = Raw-Details -> true ; Raw-Details = Read-[] ),
            catch(unguessed(Reader, Raw, Format, Shape-EdgeClue, State, Puzzle), refused(Formal, Message, At), true),
            (   nonvar(Formal)
            ->  ignore(At = Number),
                Entry = refused(Formal, Message, At)
            ;   is_a_part(Found, Line, Puzzle, State)
            ->  Why = 'this may be more of the puzzle above: write it all as ISS items, or put a title between two',
                Entry = refused(syntax, Why, Start)
            ;   nb_set_dict(format, State, Found),
                ( lost_link(State, Entry) ; Entry = puzzle(Puzzle, Details, Number) )
            )
        )
    ;   Kind = credit(Why)
    ->  nb_set_dict(link, State, Start-Why),
        lost_link(State, Entry)
    ;   Kind == title,
        note_title(Start-Line, State),
        fail
    ).

%!  recover(+Lines, +Format, +Start, +State, +Refusal, -Entry) is det.
%
%   Finds where to go on after the Refusal of a record that began in line Start. A bracket or quote that is not closed makes a reader
%   take the puzzles below it too, so those are put back. Grids have no mark where they begin, so Entry names all the lines taken.

recover(Lines, Format, Start, State, refused(Formal, Message, Own), refused(Formal, Whole, At)) :-
    ( rewind_to_second(Lines, is_code, is_opening) -> IsWhole = true ; IsWhole = false ),
    line_number(Lines, Last),
    ( integer(Own), ( IsWhole == false ; Own =< Last ) -> At = Own ; At = Last ),
    ( At > Last, next_line(Lines, _) -> true ; true ),        % A damaged row was put back as if it were a title.
    (   ( IsWhole == true ; Format == grid, is_ahead(Lines) ; Format == fpuzzles, Last == Start )
    ->  true
    ;   nb_set_dict(broken, State, Format)
    ),
    ( Format == grid, Last > Start -> format(atom(Whole), '~w (in lines ~d to ~d)', [Message, Start, Last]) ; Whole = Message ).

%!  is_code(+Line) is semidet.
%!  is_opening(+Line) is semidet.
%
%   A line of code is neither blank nor a comment. An opening starts a term, an object or a list, and is seldom inside one.

is_code(Line) :-
    split_string(Line, "", " \t", [Text]),
    \+ is_comment(Text),
    \+ ( member(Start, ["/*", "*"]), string_concat(Start, _, Text) ),
    Text \== "".

is_opening(Line) :-
    member(Opening-Closing, ["ss("-"", "puzzle("-"", "{"-"", "[["-"]]"]),
    string_concat(Opening, _, Line),
    string_concat(_, Closing, Line),
    !.

%!  skipped_rest(+Lines, +Line, +Kind, +State, -Why:atom) is semidet.
%
%   Skips Line and the lines like it if they may be the rest of a refused puzzle, which must not be read as a puzzle of its own.

skipped_rest(Lines, Line, Kind, State, Why) :-
    get_dict(broken, State, Format),
    Format \== none,
    nb_set_dict(broken, State, none),
    ( Kind = Format-_ -> true ; Format == fpuzzles ),
    goes_on(Format, Line),
    forall(line_while(Lines, goes_on(Format), _), true),
    line_number(Lines, Last),
    format(atom(Why), 'the text from here to line ~d is skipped, because it may be the rest of the puzzle above', [Last]).

%!  goes_on(+Format, +Line) is semidet.

goes_on(grid, Line) :-
    line_kind(any, Line, grid-Reader),
    ( Reader == brackets -> \+ sub_string(Line, _, _, _, "[[") ; Reader == rows ).
goes_on(fpuzzles, Line) :-
    sub_atom(Line, 0, 1, _, First),
    memberchk(First, [' ', '\t', '"', '[', ']', '}']).
goes_on(iss, Line) :-
    string_concat(".", Item, Line),
    \+ string_concat("Shape", _, Item).

%!  raw(+Format, +Kind, +Lines, +Line, +At, -Reader, -Raw, -LineNumber) is nondet.
%
%   Chooses the Reader for Line, and calls it to get the unchecked puzzle Raw. If the user named a Format, that format's reader gets
%   every line that could be data, so that the error says what is wrong with the line in that format.

raw(Format, Found-Own, Lines, Line, At, Reader, Raw, Number) :-
    (   Found == unread
    ->  refuse('~w', [Own])
    ;   ( Format == any ; Format == Found )
    ->  ( Own == puzzlekit, is_top_rim(Lines, Line) -> Reader = rows ; Reader = Own )
    ;   Format == grid
    ->  Reader = rows
    ;   \+ trimmed(Line, ""),
        \+ ( Format == line, Own == rows, line_row(count, 0, Line, separator) ),
        memberchk(Format-Reader, [ line-no_line, towers-tatham, puzzlink-puzzlink, iss-iss, fpuzzles-json,
                                   clockwise-list(clockwise), nswe-list(nswe)
                                 ])
    ),
    record(Reader, Lines, Line, At, Raw, Number).

%!  is_top_rim(+Lines, +Line) is semidet.
%
%   Line, such as `4 4`, is indented further than the next line, so it holds the top edge clues and not the size of a grid.

is_top_rim(Lines, Line) :-
    is_rim_line([], Line),
    lines_ahead(Lines, 1, [Next]),
    findall(Spaces, ( member(Text, [Line, Next]), once(( sub_string(Text, Spaces, 1, _, First), First \== " " )) ), [Deep, Shallow]),
    Deep > Shallow.

%!  note_title(+Title:pair, +State) is det.
%
%   Notes Title in State, and the section that it starts, if any. In an .sdk file, the sections after the `[Puzzle]` section hold a
%   saved game and are skipped. Before that section, a name in brackets may be just a title.

note_title(Number-Line, State) :-
    nb_set_dict(title, State, Number-Line),
    nb_set_dict(iss_part, State, none),
    string_lower(Line, Lower),
    split_string(Lower, "[]", " \t", Parts),
    (   ( Parts = ["", Name, ""] ; Parts = [_, _], \+ sub_string(Lower, _, _, _, " "), Name = other ),
        ( memberchk(Name, ["puzzle", "state"]) ; \+ get_dict(section, State, none) )
    ->  ( string_concat("puzzle", _, Name) -> nb_set_dict(section, State, puzzle) ; nb_set_dict(section, State, other) )
    ;   true
    ).

%!  lost_link(+State, -Refusal) is semidet.
%
%   Gives the Refusal for an unreadable link that was taken for a title. Fails if the puzzles are grids, lines or Prolog terms, where
%   such a link only credits their source. Among puzzles of other formats, the link is probably a puzzle that would be lost.

lost_link(State, refused(syntax, Why, Number)) :-
    get_dict(link, State, Number-Why),
    get_dict(format, State, Format),
    \+ memberchk(Format, [none, grid, line, prolog]),
    nb_set_dict(link, State, none).

%!  is_a_part(+Format, +Line, +Puzzle, +State) is semidet.
%
%   Succeeds if Puzzle and the puzzle above it have no title between them, and one is a grid or line of cells and the other a list of
%   ISS items. Interactive Sudoku Solver (ISS) would read the two parts as one puzzle, and we would read two.

is_a_part(Format, Line, ss(_, Clues), State) :-
    (   ( Format == line ; Format == grid )
    ->  Part = cells
    ;   Format == iss, \+ memberchk(g(_, _, _), Clues), \+ sub_string(Line, _, _, _, ".Shape"), \+ sub_string(Line, _, _, _, "q=")
    ->  Part = items
    ;   Part = none
    ),
    get_dict(iss_part, State, Before),
    Part \== Before,
    nb_set_dict(iss_part, State, Part),
    \+ memberchk(none, [Before, Part]).

%!  record(+Reader, +Lines, +First:string, +At, -Raw, ?LineNumber) is nondet.
%
%   Raw is a puzzle, not yet checked, in the text that starts with the line First. It is Puzzle-Details if the format has credits.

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
record(json, Lines, Line, at(Start, _, Box-EdgeClue), Raw, _) :-
    read_object(Lines, Line, Object),
    (   Object = json(Pairs),       % Our command line prints such an object. Its `text` may be a picture, so `term` is preferred.
        memberchk(puzzle = Number, Pairs),
        integer(Number),
        ( memberchk(term = Text, Pairs) -> true ; memberchk(text = Text, Pairs) ),
        atom(Text)
    ->  catch(with_lines(_, text(Text), Inner, each_entry(Inner, any, any, Box-EdgeClue, raise, puzzle(Raw, _, _))),
              error(syntax_error(Cause), _), refuse('in the text of this object, ~w', [Cause]))
    ;   at_line(Start, ( data_set_puzzle(Object, Box, Raw) *-> true ; object_puzzle(Object, Bare, Details), Raw = Bare-Details ))
    ).

%!  unguessed(+Reader, +Raw, +Format, +Options:pair, +State, -Puzzle) is det.
%
%   Calls finished/4, and raises an error if a guess of the reader looks wrong. Raw is undrawn(Bare) for a grid drawn without
%   boxes or frame. Its boxes are a guess, except in an .sdk file. Such a grid, or a line of 16 digits from 1 to 4, might also be
%   a list of edge clues rather than cells.

unguessed(Reader, Raw, Format, Shape-EdgeClue, State, Puzzle) :-
    (   Raw = undrawn(Bare)
    ->  ( Format == grid -> true ; refuse_edges_as_givens(Bare) ),
        finished(rows, Bare, Shape-EdgeClue, Puzzle),
        ( Shape == any, \+ get_dict(section, State, puzzle) -> refuse_wrong_boxes(Puzzle) ; true )
    ;   finished(Reader, Raw, Shape-EdgeClue, Puzzle),
        (   Reader == puzzlekit,
            Shape == any,
            Puzzle = ss(Boxes, Clues),
            integer(Boxes),
            memberchk(v(_, _, _), Clues)
        ->  refuse_wrong_boxes(Puzzle)
        ;   Reader = line(cells(Field, 4, _)),
            Format == any,
            is_made_of("1234", Field)
        ->  refuse_edges_as_givens(Puzzle)
        ;   true
        )
    ).

%!  finished(+Reader, +Raw, +Options:pair, -Puzzle) is det.
%
%   Puzzle is Raw, checked and with the options shape/1 and edge_clue/1 applied. edge_clue/1 does not apply to Prolog, ISS and JSON
%   texts, which name the rule of each clue themselves.

finished(Reader, Raw, Shape-EdgeClue, Puzzle) :-
    (   memberchk(Reader, [prolog, iss, json])
    ->  checked(Raw, Shape, Puzzle)
    ;   refuse_regions(Raw),
        (   Reader = line(_),
            Shape == any
        ->  Puzzle = Raw
        ;   with_edge_rule(EdgeClue, Reader, Raw, Named),
            checked(Named, Shape, Puzzle)
        )
    ).

%!  refuse_regions(+Puzzle) is det.
%
%   Raises an error if the givens fill the grid and look like the region labels of a jigsaw Sudoku.

refuse_regions(ss(Shape, Clues)) :-
    (   length(Clues, Count),
        shape_side(Shape, Side),
        Count =:= Side*Side,
        setof(Row-Column-Height, member(g(Height, Row, Column), Clues), Cells),
        findall(Height, member(_-Height, Cells), Marks),
        jigsaw_regions(Side, Marks, _)
    ->  refuse('these are the regions of a jigsaw, not a puzzle: put them after its cells on one line', [])
    ;   true
    ).

%!  with_edge_rule(+EdgeClue, +Reader, +Raw, -Puzzle) is det.
%
%   Puzzle is Raw with a clue of the rule EdgeClue in place of each count. Most formats write 0 for a missing edge clue. So if the
%   rule allows a clue of 0, a partly filled rim is refused.

with_edge_rule(count, _, Puzzle, Puzzle) :- !.
with_edge_rule(EdgeClue, Reader, ss(Shape, Bare), ss(Shape, Clues)) :-
    partition(subsumes_term(v(_, _, _)), Bare, Counts, Others),
    length(Counts, Count),
    shape_side(Shape, Side),
    expect(( Reader == rows ; \+ may_be_zero(EdgeClue) ; Count mod (4*Side) =:= 0 ),
           'this format cannot tell a 0 of the rule ~w from a missing clue: write the puzzle as a grid', [EdgeClue]),
    ( rule_option(EdgeClue, value(_, list(_))) -> Value = [Number] ; Value = Number ),
    findall(Clue,
            ( member(v(Written, Dir, Index), Counts), Number is max(0, Written), rule_clue(EdgeClue, [Value], edge(Dir, Index), Clue) ),
            Named, Others),
    sort(Named, Clues).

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
