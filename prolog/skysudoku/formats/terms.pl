:- module(skysudoku_terms,
          [ read_terms/4                % +Lines, +First, -Puzzle, -LineNumber
          ]).
:- use_module(library(lists), [last/2, member/2]).
:- use_module(source).

/** <module> The format `prolog`: ss/2 terms, bare or inside facts

The text is data. Directives, rules and other facts are passed over, and nothing
is run.
*/

%!  read_terms(+Lines, +First, -Puzzle, -LineNumber) is nondet.
%
%   Puzzle is in one of the clauses that start with the line First.

read_terms(Lines, First, Puzzle, Number) :-
    line_number(Lines, Start),
    gather(Lines, First, 0, Parts),
    whole_clauses(Lines, Parts, Items),
    member(Offset-Item, Items),
    Number is Start + Offset - 1,
    at_line(Number, item_puzzle(Item, Puzzle)).

%!  gather(+Lines, +Line, +Least, -Parts) is det.
%
%   Parts are at least Least characters of lines, up to one that may end a clause.

gather(Lines, Line, Least, [Line, "\n"|Parts]) :-
    string_length(Line, Length),
    Left is Least - Length - 1,
    (   Left < 0,
        sub_string(Line, _, _, _, ".")
    ->  Parts = []
    ;   next_line(Lines, Next)
    ->  gather(Lines, Next, Left, Parts)
    ;   Parts = []
    ).

%!  whole_clauses(+Lines, +Parts, -Items) is det.
%
%   Reads on while the text ends within a clause. It doubles each time, so that
%   the work stays linear. The very last full stop may be missing.

whole_clauses(Lines, Parts, Items) :-
    joined(Parts, Text),
    text_items(Text, Found),
    (   last(Found, _-syntax(Cause)),
        functor(Cause, Name, _),
        sub_atom(Name, 0, _, _, end_of_file)
    ->  (   next_line(Lines, Line)
        ->  string_length(Text, Length),
            gather(Lines, Line, Length, More),
            whole_clauses(Lines, [Text|More], Items)
        ;   string_concat(Text, ".", Closed),
            text_items(Closed, Items),
            \+ last(Items, _-syntax(_))
        ->  true
        ;   Items = Found
        )
    ;   Items = Found
    ).

%!  joined(+Parts, -Text:string) is det.

joined(Parts, Text) :-
    with_output_to(string(Text), forall(member(Part, Parts), write(Part))).

%!  text_items(+Text, -Items:list(pair)) is det.
%
%   Each item is Line-clause(Term), and the last may be Line-syntax(Cause).

text_items(Text, Items) :-
    setup_call_cleanup(open_string(Text, Stream), stream_items(Stream, Items), close(Stream)).

%!  stream_items(+Stream, -Items) is det.

stream_items(Stream, Items) :-
    inert_reading(Options),
    catch(read_term(Stream, Term, [term_position(Position)|Options]), error(Formal, Context), true),
    (   nonvar(Formal)
    ->  ( subsumes_term(stream(_, _, _, _), Context) -> arg(2, Context, Line) ; line_count(Stream, Line) ),
        ( Formal = syntax_error(Cause) -> true ; Cause = too_deeply_nested ),
        Items = [Line-syntax(Cause)]
    ;   Term == end_of_file,
        at_end_of_stream(Stream)
    ->  Items = []
    ;   stream_position_data(line_count, Position, Line),
        Items = [Line-clause(Term)|More],
        stream_items(Stream, More)
    ).

%!  inert_reading(-Options) is det.
%
%   Asking for the quasi quotations keeps their parsers from being run.

inert_reading([module(system), quasi_quotations(_)]).

%!  item_puzzle(+Item, -Puzzle) is nondet.

item_puzzle(syntax(Cause), _) :-
    throw(refused(syntax, Cause, _)).
item_puzzle(clause(Term), Puzzle) :-
    compound(Term),
    (   ( Term = (:- _) ; Term = (?- _) )
    ->  fail
    ;   ( Term = (_ :- _) ; Term = (_ --> _) )
    ->  once(( held(Term, Puzzle), ground(Puzzle) )),
        refuse('this puzzle is inside a rule, which is not run: make it a fact', [])
    ;   held(Term, Puzzle)
    ).

%!  held(+Term, -Puzzle) is nondet.
%
%   Any term named `ss` counts, so that a mistyped one is reported.

held(Term, Puzzle) :-
    compound(Term),
    (   compound_name_arity(Term, ss, _)
    ->  Puzzle = Term
    ;   arg(_, Term, Argument),
        held(Argument, Puzzle)
    ).
