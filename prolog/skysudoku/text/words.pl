:- module(skysudoku_words,
          [ clue_words/2,               % +Clue, -Text
            clue_sentence/2,            % +Clue, -Text
            words/3,                    % +Detail, +Clue, -Text
            capitalized/2,              % +Text, -Capitalized
            joined/3,                   % :Write, +Word, +Items
            legend/2,                   % +Name, -Text
            value_text/3,               % +Value, +Delimiter, -Text
            shape_words/3,              % +Shape, +ParkMark, -Text
            house_words/2,              % +House, -Text
            cell_name/2,                % +Cell, -Name
            violation_message//1,       % +Why
            edge/3                      % ?Dir, ?Edge, ?Line
          ]).
:- use_module('../rules/negative', [sign_name/2]).
:- use_module('../rules/registry').

/** <module> Puts clues and shapes into words, for what a picture cannot show and for the message of a violation
*/

%!  clue_words(+Clue, -Text:string) is semidet.
%!  clue_sentence(+Clue, -Text:string) is det.
%
%   clue_words/2 gives a phrase for use inside a sentence, and fails on a non-clue. clue_sentence/2 capitalizes that phrase.
%   Clue may also be '$negative'(Kind), which stands for a whole negative constraint, or '$bars' for that of bars.

clue_words(Clue, Text) :-
    words(whole, Clue, Text).

clue_sentence(Clue, Sentence) :-
    clue_words(Clue, Text),
    capitalized(Text, Sentence).

%!  words(+Detail, +Clue, -Text:string) is semidet.
%
%   With the Detail `brief`, a clue on over four cells names only their number and their ends, and a long table or automaton is not listed.

words(_, '$negative'(Name-Value), Text) :- !,
    sign_name(Name-Value, Sign),
    rule_option(Name, never(Template)),
    filled(["neighbours without ", text(Sign), " between them "|Template], [Value], grid, Text).
words(_, '$bars', "neighbours without a bar between them do not differ by 1") :- !.
words(Detail, cage(Total, [Cell]), Text) :- !, words(Detail, total(Total, [Cell]), Text).
words(_, not(Clue), Text) :-
    rule_clue(Name, Values, cells([Cell, Other]), Clue),
    rule_option(Name, never(Template)),
    !,
    filled([cells(" and "), " "|Template], Values, cells([Cell, Other]), Text).
words(Detail, Clue, Text) :-
    composite(Clue, Connective, Members),
    !,
    maplist(words(Detail), Members, Phrases),
    memberchk(Connective-Word-Empty, [(not)-_-_, any-') or ('-"one of no clues holds", all-') and ('-"nothing is asked"]),
    (   Phrases = [Phrase]
    ->  ( Connective == (not) -> format(string(Text), 'it is false that (~s)', [Phrase]) ; Text = Phrase )
    ;   ( Phrases == [] -> Text = Empty ; atomic_list_concat(Phrases, Word, Joined), format(string(Text), '(~w)', [Joined]) )
    ).
words(Detail, Clue, Text) :-
    rule_clue(Name, Values, Where, Clue),
    (   Where = cells(Cells),
        ( Cells == [] ; Cells = [_], Values == [] )
    ->  format(string(Text), '~q', [Clue])
    ;   template(Name, Where, Values, Template),
        ( Where = edge(Dir, _) -> edge(Dir, Edge, _), Start = ["from the ", text(Edge), ", "] ; Start = [] ),
        append(Start, Template, Whole),
        ( Detail == brief -> maplist(abridged(Clue), Whole, Pieces) ; Pieces = Whole ),
        filled(Pieces, Values, Where, Text)
    ).

%!  abridged(+Clue, +Piece, -Brief) is det.

abridged(Clue, Piece, Brief) :-
    rule_clue(Name, Values, Where, Clue),
    (   Where = cells([First|Others]),
        Others = [_, _, _, _|_],
        memberchk(Piece-Cells, [cells(Delimiter)-[First|Others], others(Delimiter)-Others]),
        memberchk(Delimiter-Lead, [", "-'', " + "-'the sum of ', " < "-'the heights rise along '])
    ->  maplist(cell_name, Cells, [Start|Later]),
        length(Cells, Count),
        last(Later, End),
        format(string(Brief), '~wthe ~d cells from ~w to ~w', [Lead, Count, Start, End])
    ;   Values = [[_, _, _, _, _|_]],
        memberchk(Name-Piece-Words, [(table)-value-"a row of their table", automaton-value(and)-"their automaton"])
    ->  Brief = Words
    ;   Brief = Piece
    ).

%!  capitalized(+Text, -Capitalized:string) is det.
%
%   Text that starts with the name of a cell, such as "r2c3", is left as it is.

capitalized(Text, Capitalized) :-
    sub_string(Text, 0, 1, _, First),
    sub_string(Text, 1, _, 0, Rest),
    ( sub_string(Text, 1, 1, _, Digit), number_string(_, Digit) -> Initial = First ; string_upper(First, Initial) ),
    string_concat(Initial, Rest, Capitalized).

%!  template(+Name, +Where, +Values, -Template:list) is det.

template(Name, Where, Values, Template) :-
    (   rule_option(Name, says(Own))
    ->  Template = Own
    ;   Where = edge(_, _)
    ->  Template = [text(Name), " is ", term, " in ", line]
    ;   Values == []
    ->  Template = [text(Name), " holds of ", cells(", ")]
    ;   Template = [text(Name), " is ", term, " for ", cells(", ")]
    ).

%!  filled(+Template, +Values, +Where, -Text:string) is det.
%!  piece(+Piece, +Values, +Where) is det.

filled(Template, Values, Where, Text) :-
    with_output_to(string(Text), forall(member(Piece, Template), ( string(Piece) -> write(Piece) ; piece(Piece, Values, Where) ))).

piece(text(Text), _, _) :- write(Text).
piece(term, [Value], _) :- writeq(Value).
piece(value, Values, Where) :- piece(value(or), Values, Where).
piece(value(Word), [Value], _) :- ( Value = [_|_], is_list(Value) -> joined(list_item, Word, Value) ; write(Value) ).
piece(line, _, edge(Dir, Index)) :- edge(Dir, _, Line), format('~w ~d', [Line, Index]).
piece(first, _, cells([First|_])) :- piece(cells(""), [], cells([First])).
piece(others(Delimiter), _, cells([_|Others])) :- piece(cells(Delimiter), [], cells(Others)).
piece(cells(_), _, cell(Row, Column)) :- piece(cells(""), [], cells([Row-Column])).
piece(cells(Delimiter), _, cells(Cells)) :- cell_names(Cells, Delimiter, Text), write(Text).

%!  list_item(+Item) is det.
%
%   Writes an item of a clue's value. A list of heights, such as a tuple of a table, is written as 1-2-3.

list_item(Item) :-
    value_text(Item, -, Text),
    write(Text).

%!  joined(:Write, +Word:atom, +Items) is det.
%
%   Writes Items with commas between them, and Word before the last.

:- meta_predicate joined(1, +, +).

joined(Write, Word, [Item|Items]) :-
    call(Write, Item),
    (   Items == []
    ->  true
    ;   ( Items = [_] -> format(' ~w ', [Word]) ; write(', ') ),
        joined(Write, Word, Items)
    ).

%!  value_text(+Value, +Delimiter, -Text:atom) is det.

value_text(Value, Delimiter, Text) :-
    (   Value = [_|_], is_list(Value), maplist(integer, Value)
    ->  atomic_list_concat(Value, Delimiter, Text)
    ;   format(atom(Text), '~w', [Value])
    ).

%!  legend(+Name, -Text:string) is semidet.
%
%   Text explains how the rule Name is drawn. Fails if the drawing needs no explanation.

legend(Name, Text) :-
    (   rule_option(Name, own)
    ->  ( rule_option(Name, words(Text)) -> true ; format(string(Text), 'the rule ~w', [Name]) )
    ;   rule_option(Name, legend(Text))
    ->  true
    ).

%!  shape_words(+Shape, +ParkMark:text, -Text:string) is nondet.
%
%   Text is each note on Shape: the cells of a disconnected region, or the number of parks followed by ParkMark, such as " (x)".

shape_words(Shape, _, Text) :-
    shape_boxes(Shape, regions(Rows)),
    setof(Row-Column, grid_cell(Rows, Row, Column, _Label), Cells),
    \+ is_connected(Cells),
    cell_names(Cells, ' ', Names),
    string_concat("One box is ", Names, Text).
shape_words(Shape, Mark, Text) :-
    shape_parks(Shape, Parks),
    Parks > 0,
    shape_heights(Shape, _, Tallest),
    ( Parks =:= 1 -> Noun = park ; Noun = parks ),
    ( shape_boxes(Shape, latin(_)) -> Houses = line ; Houses = 'line and box' ),
    format(string(Text), 'Each ~w has heights 1 to ~d, and ~d ~w~w', [Houses, Tallest, Parks, Noun, Mark]).

%!  edge(?Dir, ?Edge, ?Line) is semidet.

edge(n, north, column).
edge(e, east, row).
edge(s, south, column).
edge(w, west, row).

%!  cell_name(+Cell:pair, -Name:atom) is det.

cell_name(Row-Column, Name) :-
    format(atom(Name), 'r~dc~d', [Row, Column]).

%!  cell_names(+Cells, +Delimiter, -Text:atom) is det.

cell_names(Cells, Delimiter, Text) :-
    maplist(cell_name, Cells, Names),
    atomic_list_concat(Names, Delimiter, Text).

%!  house_words(+House, -Text:atom) is semidet.

house_words(diagonal(main), 'the diagonal from the top left') :- !.
house_words(diagonal(anti), 'the diagonal from the top right') :- !.
house_words(House, Text) :-
    memberchk(House, [row(Index), column(Index), box(Index)]),
    integer(Index),
    functor(House, Kind, _),
    format(atom(Text), '~w ~w', [Kind, Index]).

%!  violation_message(+Why)// is semidet.

violation_message(shape) -->
    [ 'This is not a list of rows of the puzzle''s size' ].
violation_message(out_of_range(Row, Column)) -->
    { maplist(integer, [Row, Column]) },
    [ 'r~dc~d does not hold a height of this shape'-[Row, Column] ].
violation_message(repeated(Height, House)) -->
    { house_words(House, Where) },
    (   { Height == 0 }
    ->  [ 'There are too many parks in ~w'-[Where] ]
    ;   [ 'Height ~w is repeated in ~w'-[Height, Where] ]
    ).
violation_message(clue(Clue, _)) -->
    { composite(Clue, _, _), !, clue_words(Clue, Words) },
    [ 'This clue is broken: ~w'-[Words] ].
violation_message(clue(Clue, Found)) -->
    { rule_clue(Name, Values, Where, Clue),
      (   rule_option(Name, must(Template))
      ->  filled(Template, Values, Where, Must)
      ;   clue_words(Clue, Words),
          string_concat("it should be that ", Words, Must)
      )
    },
    broken(Where, Name-Values, Found, Must).

%!  broken(+Where, +Rule:pair, +Found, +Must:string)// is det.

broken(cell(Row, Column), _, Found, Must) -->
    [ 'r~wc~w holds ~p, but ~w'-[Row, Column, Found, Must] ].
broken(edge(Dir, Index), Name-[Value], Found, Must) -->
    (   { is_list(Found) }
    ->  { edge(Dir, Edge, Line) },
        [ 'From the ~w, ~w ~w holds ~w, but ~w'-[Edge, Line, Index, Found, Must] ]
    ;   { rule_clue(Name, [Found], edge(Dir, Index), True), clue_sentence(True, Truth) },
        [ '~w, but the clue is ~w'-[Truth, Value] ]
    ).
broken(cells(Cells), _, Found, Must) -->
    { cell_names(Cells, ", ", Names) },
    [ 'The cells ~w hold ~w, but ~w'-[Names, Found, Must] ].
broken(grid, _, Cells, Must) -->
    { cell_names(Cells, ", ", Names) },
    [ 'The cells ~w break the rule: ~w'-[Names, Must] ].
