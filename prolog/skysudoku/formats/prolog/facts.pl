:- module(skysudoku_facts,
          [ as_fact/2,                  % +Clause, -Fact
            facts_puzzle/4,             % +Facts, +Wanted, -Puzzle, -LineNumber
            refuse_partial_rows/1,      % +Query
            has_own_blanks/1            % @Rows
          ]).
:- use_module('../source').
:- autoload(library(occurs), [sub_term/2]).
:- autoload('../grid/table', [block_puzzle/3]).

/** <module> The format `prolog`: a grid as a list of rows inside a fact, such as problem(1, Rows)

Programs keep their clues in facts of their own design. So a grid is read only if no other term in the text may hold clues.
*/

%!  as_fact(+Clause, -Fact) is semidet.
%
%   Clause is a fact, or a clause whose body only binds a variable, as in `puzzle(P) :- P = Rows`.

as_fact(Clause, Fact) :-
    ( Clause = (Fact :- Body) -> subsumes_term(_ = _, Body), Body = (Named = Value), var(Named), Named = Value ; Fact = Clause ),
    compound(Fact),
    \+ memberchk(Fact, [_ = _, (_ --> _)]).

%!  facts_puzzle(+Facts:list(pair), +Wanted, -Puzzle, -LineNumber) is nondet.
%
%   Facts are pairs LineNumber-Fact. The other arguments of a fact with a grid may only be names, numbers or its solution.

facts_puzzle(Facts, Wanted, Puzzle, Number) :-
    once(( member(_-Some, Facts), fact_grid(Some, _, _) )),
    forall(( member(Line-Other, Facts), \+ fact_grid(Other, _, _), may_be_clues(Other) ),
           at_line(Line, refuse('this fact may hold clues of the rows near it: write the puzzle as ss(Shape, Clues)', []))),
    member(Number-Fact, Facts),
    once(fact_grid(Fact, Rows, Beside)),
    findall(row(Number, Own, [], none), ( member(Row, Rows), maplist(row_cell, Row, Own) ), Block),
    at_line(Number,
            ( expect(forall(member(Term, Beside), ( \+ compound(Term) ; is_solution(Term), maplist(maplist(admits), Rows, Term) )),
                     'the terms beside these rows may be clues: write the puzzle as ss(Shape, Clues)', []),
              expect(has_own_blanks(Rows), 'a variable comes twice in these rows, and no clue can express that two cells are equal', []),
              block_puzzle(Block, Wanted, Puzzle)
            )).

%!  fact_grid(+Fact, -Rows, -Beside:list) is nondet.

fact_grid(Fact, Rows, Beside) :-
    compound_name_arguments(Fact, _, Arguments),
    select(Rows, Arguments, Beside),
    is_partial_grid(Rows).

%!  may_be_clues(+Fact) is semidet.
%
%   Fact holds at least two integers, not counting those in a solved grid.

may_be_clues(Fact) :-
    compound_name_arguments(Fact, _, Arguments),
    exclude(is_solution, Arguments, Rest),
    call_nth(( sub_term(Number, Rest), integer(Number) ), 2).

%!  refuse_partial_rows(+Query) is det.

refuse_partial_rows(Query) :-
    expect(\+ ( sub_term(Rows, Query), is_partial_grid(Rows), \+ ground(Rows) ),
           'the rows in this query hold givens: write each as a clue g(Height, Row, Column)', []).

%!  is_partial_grid(@Term) is semidet.
%!  is_solution(@Term) is semidet.
%!  is_matrix(@Term) is semidet.

is_partial_grid(Term) :-
    is_matrix(Term),
    append(Term, Cells),
    partition(is_blank, Cells, [_|_], [_|_]).

is_solution(Term) :-
    is_matrix(Term),
    forall(member(Row, Term), ( same_length(Row, Term), is_set(Row), \+ ( member(Cell, Row), is_blank(Cell) ) )).

is_matrix(Term) :-
    is_list(Term),
    Term = [_, _, _|_],
    forall(member(Row, Term), ( is_list(Row), Row = [_, _, _|_], \+ ( member(Cell, Row), compound(Cell) ) )).

%!  admits(@Cell, +Height) is semidet.
%!  is_blank(@Cell) is semidet.
%!  has_own_blanks(@Rows) is semidet.
%!  row_cell(@Written, -Cell) is det.

admits(Cell, Height) :-
    ( is_blank(Cell) -> true ; Cell == Height ).

is_blank(Cell) :-
    ( var(Cell) -> true ; memberchk(Cell, [0, '.', -, '_', *, ?, x]) ).

has_own_blanks(Rows) :-
    term_variables(Rows, Variables),
    term_singletons(Rows, Singletons),
    same_length(Variables, Singletons).

row_cell(Written, Cell) :-
    (   is_blank(Written)
    ->  Cell = 0
    ;   integer(Written),
        Written > 0
    ->  Cell = Written
    ;   format(codes(Codes), '~w', [Written]),
        Cell = text(Codes)
    ).
