:- module(skysudoku_terms,
          [ read_terms/5                % +Lines, +First, +Wanted, -Puzzle, -LineNumber
          ]).
:- use_module(library(dcg/basics), [remainder//1, string_without//2, whites//0]).
:- use_module('../detect', [is_comment/1, prompt//0]).
:- use_module('../source').
:- use_module(facts).
:- autoload(library(occurs), [sub_term/2]).

/** <module> The format `prolog`: ss/2 terms, bare or inside facts and queries, and rows inside a fact

The text is only data, and nothing in it is run. Directives and the clauses that hold no puzzle are skipped.
*/

%!  read_terms(+Lines, +First, +Wanted, -Puzzle, -LineNumber) is nondet.
%
%   Reads clauses from the line First to the end of the text, or to a query that was pasted from a toplevel. The last full stop may be
%   missing, so "- 0." is appended: it ends an unfinished clause, or else is a harmless clause itself. Facts with rows are read last,
%   and only if the text has no ss/2 term. Beside such a term, rows are more likely a solution or a player's marks.

read_terms(Lines, First, Wanted, Puzzle, Number) :-
    line_number(Lines, Start),
    ( parsed(( whites, prompt, "?-", remainder(Rest) ), First) -> format(string(Text), '?-~s', [Rest]) ; Text = First ),
    Met = met([]),
    (   with_stream(Lines, Text, "- 0.", Stream, each_clause(Lines, Stream, Start, Clause, Number)),
        compound(Clause),
        Clause \= (:- _),
        (   Clause = (?- Query)
        ->  at_line(Number, refuse_partial_rows(Query)),
            asked(Query, Puzzle)
        ;   held(Clause, Puzzle)
        *-> nb_setarg(1, Met, puzzle),
            (   memberchk(Clause, [(_ :- _), (_ --> _)])
            ->  ground(Puzzle),
                at_line(Number, refuse('this puzzle is inside a clause with a body (a Prolog rule), which is not run: make it a fact', []))
            ;   true
            )
        ;   Met = met(Earlier),
            Earlier \== puzzle,
            as_fact(Clause, Fact),
            duplicate_term(Number-Fact, Kept),
            nb_linkarg(1, Met, [Kept|Earlier]),
            fail
        )
    ;   Met = met(Backwards),
        Backwards \== puzzle,
        reverse(Backwards, Facts),
        facts_puzzle(Facts, Wanted, Puzzle, Number)
    ).

%!  each_clause(+Lines, +Stream, +Start, -Clause, -LineNumber) is nondet.
%
%   The option quasi_quotations/1 keeps read_term/3 from running the parser that a quasi quotation names.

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
        Number is Start + Offset - 1,
        (   subsumes_term((?- _), Clause),
            ends_its_line(Stream),
            ( asked(Clause, _) ; lines_ahead(Lines, 1, [Next]), is_answer(Next) )
        ->  !,
            skip_answers(Lines)
        ;   true
        )
    ).

%!  ends_its_line(+Stream) is semidet.

ends_its_line(Stream) :-
    peek_char(Stream, Char),
    ( memberchk(Char, [' ', '\t']) -> get_char(Stream, _), ends_its_line(Stream) ; memberchk(Char, ['\n', '%']) ).

%!  skip_answers(+Lines) is det.
%!  is_answer(+Line) is semidet.
%
%   Skips what a toplevel printed below a query: bindings such as "X = 1", lists of numbers, and a word such as "true". A
%   line with an ss/2 term is not skipped, because it holds a puzzle.

skip_answers(Lines) :-
    forall(line_while(Lines, is_answer, _), true),
    (   lines_ahead(Lines, 2, [Gap, Next]),
        ( trimmed(Gap, "") ; is_comment(Gap) ),
        is_answer(Next),
        sub_string(Next, _, _, _, "=")
    ->  next_line(Lines, _),
        skip_answers(Lines)
    ;   true
    ).

is_answer(Line) :-
    \+ sub_string(Line, _, _, _, "ss("),
    (   is_made_of("0123456789[],.;?|_ \t", Line),
        sub_string(Line, _, _, _, "]")
    ;   split_string(Line, "", " \t.;?", [Word]),
        memberchk(Word, ["yes", "no", "true", "false"])
    ;   parsed(( whites, [Initial], string_without(` =`, _), whites, "=", remainder(_) ), Line),
        code_type(Initial, prolog_var_start)
    ),
    !.

%!  asked(+Query, -Puzzle) is nondet.
%
%   Puzzle is an ss/2 term in Query, or the 3x3 Mini-Sudoku whose cells are the arguments of a call to solve/9 or check/9.

asked(Query, Puzzle) :-
    (   held(Query, Puzzle),
        arg(2, Puzzle, Clues),
        nonvar(Clues)
    ;   sub_term(Goal, Query),
        compound(Goal),
        compound_name_arguments(Goal, Name, [A, B, C, D, E, F, G, H, I]),
        memberchk(Name, [solve, check]),
        Rows = [[A, B, C], [D, E, F], [G, H, I]],
        has_own_blanks(Rows),
        findall(g(Height, Row, Column), ( grid_cell(Rows, Row, Column, Height), nonvar(Height) ), Givens),
        Puzzle = ss(latin(3), Givens)
    ).

%!  bad_clause(+Lines, +Start, +Formal, +Context) is det.
%
%   Prolog puts the error of an unclosed comment in line 0. The refusal then names the last line, up to which the comment runs.

bad_clause(Lines, Start, Formal, Context) :-
    line_number(Lines, Last),
    ( nonvar(Context), Context = stream(_, Offset, _, _), Offset > 0 -> Number is min(Last, Start + Offset - 1) ; Number = Last ),
    Causes = [syntax_error(Own)-Own, resource_error(_)-too_deeply_nested],
    ( memberchk(Formal-Cause, Causes) -> throw(refused(syntax, Cause, Number)) ; throw(error(Formal, Context)) ).

%!  held(+Term, -Puzzle) is nondet.
%
%   Puzzle is a subterm of Term named `ss`. Any arity counts, so that a mistyped puzzle is reported and not skipped.

held(Term, Puzzle) :-
    compound(Term),
    (   compound_name_arity(Term, ss, _)
    ->  Puzzle = Term
    ;   arg(_, Term, Argument),
        held(Argument, Puzzle)
    ).
