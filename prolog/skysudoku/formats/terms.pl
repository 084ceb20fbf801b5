:- module(skysudoku_terms,
          [ read_terms/4                % +Lines, +First, -Puzzle, -LineNumber
          ]).
:- use_module(source).

/** <module> The format `prolog`: ss/2 terms, bare or inside facts

The text is data. Directives, rules and other facts are passed over, and nothing is run.
*/

%!  read_terms(+Lines, +First, -Puzzle, -LineNumber) is nondet.
%
%   Puzzle is in one of the clauses from the line First to the end. The very last full stop may be
%   missing: `- 0.` ends a clause, or is one.

read_terms(Lines, First, Puzzle, Number) :-
    line_number(Lines, Start),
    with_stream(Lines, First, "- 0.", Stream, each_clause(Lines, Stream, Start, Clause, Number)),
    compound(Clause),
    \+ memberchk(Clause, [(:- _), (?- _)]),
    held(Clause, Puzzle),
    (   memberchk(Clause, [(_ :- _), (_ --> _)])
    ->  ground(Puzzle),
        at_line(Number, refuse('this puzzle is inside a rule, which is not run: make it a fact', []))
    ;   true
    ).

%!  each_clause(+Lines, +Stream, +Start, -Clause, -LineNumber) is nondet.
%
%   Asking for the quasi quotations keeps their parsers from being run.

each_clause(Lines, Stream, Start, Clause, Number) :-
    repeat,
    start_record(Lines),
    catch(read_term(Stream, Clause, [term_position(Position), module(system), quasi_quotations(_)]),
          error(Formal, Context), bad_clause(Lines, Start, Formal, Context)),
    (   Clause == end_of_file,
        at_end_of_stream(Stream)
    ->  !,
        fail
    ;   arg(4, Lines, ended),
        subsumes_term(_ - 0, Clause),
        \+ held(Clause, _)
    ->  throw(refused(syntax, end_of_file, _))
    ;   stream_position_data(line_count, Position, Offset),
        Number is Start + Offset - 1
    ).

%!  bad_clause(+Lines, +Start, +Formal, +Context) is det.

bad_clause(Lines, Start, Formal, Context) :-
    line_number(Lines, Last),
    ( nonvar(Context), Context = stream(_, Offset, _, _) -> Number is min(Last, Start + Offset - 1) ; Number = Last ),
    Causes = [syntax_error(Own)-Own, resource_error(_)-too_deeply_nested],
    ( memberchk(Formal-Cause, Causes) -> throw(refused(syntax, Cause, Number)) ; throw(error(Formal, Context)) ).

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
