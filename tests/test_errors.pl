:- module(test_errors, []).
:- use_module(library(plunit)).
:- use_module(library(skysudoku)).
:- use_module(library(skysudoku/clpfd)).

/** <module> Bad puzzles get the same error from every predicate
*/

takes_a_puzzle(skysudoku(Puzzle, _), Puzzle).
takes_a_puzzle(skysudoku(Puzzle, foo), Puzzle).
takes_a_puzzle(skysudoku(Puzzle, _, []), Puzzle).
takes_a_puzzle(skysudoku_count(Puzzle, _), Puzzle).
takes_a_puzzle(skysudoku_count(Puzzle, _, []), Puzzle).
takes_a_puzzle(skysudoku_estimate(Puzzle, _), Puzzle).
takes_a_puzzle(skysudoku_sample(Puzzle, _, []), Puzzle).
takes_a_puzzle(skysudoku_unique(Puzzle, _), Puzzle).
takes_a_puzzle(skysudoku_candidates(Puzzle, _), Puzzle).
takes_a_puzzle(skysudoku_conflict(Puzzle, _), Puzzle).
takes_a_puzzle(skysudoku_violation(Puzzle, foo, _), Puzzle).
takes_a_puzzle(skysudoku_redundant(Puzzle, _), Puzzle).
takes_a_puzzle(skysudoku_minimize(Puzzle, _), Puzzle).
takes_a_puzzle(skysudoku_minimize(Puzzle, _, []), Puzzle).
takes_a_puzzle(skysudoku_split(Puzzle, 2, _), Puzzle).
takes_a_puzzle(skysudoku_write(user_output, Puzzle), Puzzle).
takes_a_puzzle(skysudoku_print(Puzzle, []), Puzzle).
takes_a_puzzle(skysudoku_clpfd(Puzzle, _), Puzzle).
takes_a_puzzle(skysudoku_constraints(Puzzle, foo), Puzzle).

bad(Puzzle, instantiation_error) :-
    member(Puzzle, [ _, ss(_, []), ss(box(2,_), []), ss(latin(_), []), ss(2, _), ss(2, [g(1,1,1)|_]), ss(2, [_]),
                     ss(2, [g(_,1,1)]), ss(2, [g(1,1,_)]), ss(2, [v(1,_,1)]), ss(2, [v(1,n,_)])
                   ]).
bad(foo, type_error(skysudoku_puzzle, foo)).
bad(ss(2), type_error(skysudoku_puzzle, ss(2))).
bad(ss(Shape, []), type_error(skysudoku_shape, Shape)) :-
    member(Shape, [a, 2.0, hex(3), "2", 1+1]).
bad(ss(box(2,a), []), type_error(integer, a)).
bad(ss(latin(3.0), []), type_error(integer, 3.0)).
bad(ss(2, Clues), type_error(list, Clues)) :-
    (   member(Clues, [foo, [g(1,1,1)|foo], "g"])
    ;   Clues = [g(1,1,1)|Clues]
    ).
bad(ss(2, [Clue]), type_error(integer, Culprit)) :-
    ( member(Culprit, [1.0, a, 1r2, 1+0]) ; Culprit = f(Culprit) ),
    member(Clue, [g(Culprit,1,1), g(1,Culprit,1), g(1,1,Culprit), v(Culprit,n,1), v(1,e,Culprit)]).
bad(ss(2, [Clue]), domain_error(skysudoku_clue, Clue)) :-
    member(Clue, [foo, 7, g(1,1), v(1,n,1,1), [g(1,1,1)]]).
bad(ss(2, [v(1,Dir,1)]), domain_error(skysudoku_direction, Dir)) :-
    member(Dir, [north, 'N', "n", 1, n(1), []]).
bad(ss(2, [g(1,1,1), g(2,1,1), Clue]), domain_error(between(1,4), Culprit)) :-
    member(Value, [0, 5, -1, 257, 2**32+1, 2**64+1, -(10**100)]),
    Culprit is Value,
    member(Clue, [g(Culprit,1,1), g(1,Culprit,1), g(1,1,Culprit), v(Culprit,n,1), v(1,w,Culprit)]).
bad(ss(Shape, []), domain_error(positive_integer, Size)) :-
    member(Value, [0, -2, -(10**30)]),
    Size is Value,
    member(Shape, [Size, latin(Size), box(Size,100), box(2,Size)]).
bad(ss(Shape, []), representation_error(max_skysudoku_side)) :-
    member(Value, [65, 2**32, 10**30]),
    Size is Value,
    member(Shape, [9, box(5,13), Size, latin(Size), box(Size,Size)]).
bad(ss(Shape, []), Formal) :-
    Cyclic = diagonals(Cyclic),
    findall(Row, ( between(1, 65, _), numlist(1, 65, Row) ), Large),
    member(Shape-Formal,
           [ parks(4,4)-domain_error(between(0,3), 4), parks(4,-1)-domain_error(between(0,3), -1),
             parks(4,a)-type_error(integer, a), parks(4,_)-instantiation_error, parks(0,0)-domain_error(positive_integer, 0),
             parks(65,1)-representation_error(max_skysudoku_side), diagonals(_)-instantiation_error,
             diagonals(a)-type_error(skysudoku_shape, a), Cyclic-type_error(skysudoku_shape, Cyclic),
             regions(a)-type_error(list, a), regions([a])-type_error(list, a), regions([[1]|_])-instantiation_error,
             regions([[_]])-instantiation_error, regions([[1,2],[0,1]])-domain_error(between(1,2), 0),
             diagonals(regions([[a]]))-type_error(integer, a), regions(Large)-representation_error(max_skysudoku_side)
           ]).
bad(ss(regions(Rows), []), domain_error(skysudoku_regions, Rows)) :-
    member(Rows, [[], [[]], [[1,2]], [[1,2],[1]], [[1,1],[1,2]]]).
bad(ss(parks(4,1), [Clue]), Formal) :-
    member(Clue-Formal,
           [ g(4,1,1)-domain_error(between(0,3), 4), v(0,n,1)-domain_error(between(1,3), 0),
             in([0,4],1,1)-domain_error(between(0,3), 4), in(1,1,1)-type_error(list, 1), in([1|_],1,1)-instantiation_error,
             in([1],1,5)-domain_error(between(1,4), 5), sum(-1,n,1)-domain_error(between(0,1000000), -1),
             sum(6,up,1)-domain_error(skysudoku_direction, up), sum(6,w,5)-domain_error(between(1,4), 5),
             increasing(1-1)-type_error(list, 1-1), increasing([1-1,1/2])-type_error(pair, 1/2),
             increasing([_])-instantiation_error, increasing([1-1,5-1])-domain_error(between(1,4), 5),
             cage(a,[])-type_error(integer, a), cage(3,[1-0])-domain_error(between(1,4), 0),
             cage(3,[1-1,1-2,1-1])-domain_error(skysudoku_cage, cage(3,[1-1,1-2,1-1]))
           ]).

printed(Goal, Text) :-
    catch(Goal, Error, true),
    message_to_string(Error, Text).

:- begin_tests(errors).

test(formal_and_context) :-
    forall(( bad(Puzzle, Formal), takes_a_puzzle(Goal, Puzzle) ),
           ( functor(Goal, Name, Arity),
             catch(skysudoku(Puzzle, _), error(_, context(_, Message)), true),
             catch(ignore(Goal), Error, true),
             assertion(Error =@= error(Formal, context(Name/Arity, Message)))
           )).
test(other_arguments,
     [ forall(member(Goal-Formal,
                     [ skysudoku_count(P, _, foo)-type_error(list, foo),
                       skysudoku_count(P, _, [_])-instantiation_error,
                       skysudoku_count(P, _, [limit(_)])-instantiation_error,
                       skysudoku_count(P, _, [limit(-1)])-domain_error(between(0,inf), -1),
                       skysudoku_count(P, _, [limit = a])-type_error(integer, a),
                       skysudoku_count(P, _, [threads(0)])-domain_error(between(1,1024), 0),
                       skysudoku_count(P, _, [exact(maybe)])-type_error(boolean, maybe),
                       skysudoku_minimize(P, _, [seed(1.0)])-type_error(integer, 1.0),
                       skysudoku_split(P, 0, _)-domain_error(between(1,inf), 0),
                       skysudoku_split(P, _, _)-instantiation_error,
                       skysudoku_violation(P, [[_]], _)-instantiation_error,
                       skysudoku_views(_, _)-instantiation_error,
                       skysudoku_views([[_]], _)-instantiation_error,
                       skysudoku_views([], _)-domain_error(skysudoku_grid, []),
                       skysudoku_views([[1,2]], _)-domain_error(skysudoku_grid, [[1,2]]),
                       skysudoku_views([[2]], _)-domain_error(between(1,1), 2),
                       skysudoku_views([[a]], _)-type_error(integer, a),
                       skysudoku_read(_, _)-instantiation_error,
                       skysudoku_read(file(_), _)-instantiation_error,
                       skysudoku_read(foo, _)-domain_error(skysudoku_source, foo),
                       skysudoku_read(text(1), _)-type_error(text, 1),
                       skysudoku_read(stream(foo), _)-existence_error(stream, foo),
                       skysudoku_read(file(missing), _)-existence_error(source_sink, missing),
                       skysudoku_read(text(""), _, [format(1)])-type_error(atom, 1),
                       skysudoku_read(text(""), _, [shape(_)])-instantiation_error,
                       skysudoku_read(text(""), _, [shape(0)])-domain_error(positive_integer, 0),
                       skysudoku_write(user_output, P, [title(f(x))])-type_error(text, f(x)),
                       skysudoku_print(P, [solution([[1]])])-domain_error(skysudoku_solution, [[1]]),
                       skysudoku_print(ss(latin(2), [g(2,1,1)]), [solution([[1,2],[2,1]])])
                           -domain_error(skysudoku_solution, [[1,2],[2,1]]),
                       skysudoku_generate(_, _)-instantiation_error,
                       skysudoku_generate(9, _)-representation_error(max_skysudoku_side),
                       skysudoku_generate(2, _, [views(some)])-domain_error(oneof([all,minimal,none]), some),
                       skysudoku_generate(diagonals(latin(3)), _)-domain_error(skysudoku_solvable_shape, diagonals(latin(3))),
                       skysudoku_views([[0,1],[2,1]], _)-domain_error(between(1,2), 0),
                       skysudoku_generate(2, _, [max_givens(-1)])-domain_error(between(0,inf), -1),
                       skysudoku_generate(2, _, [max_nodes(lots)])-type_error(integer, lots)
                     ])),
       Error =@= error(Formal, Name/Arity)
     ]) :-
    P = ss(2, []),
    functor(Goal, Name, Arity),
    catch(Goal, error(Raised, context(Caller, _)), Error = error(Raised, Caller)).
test(sentence, forall(member(Clue-Sentence,
                             [ g(10,1,2)-"the height in g(10,1,2) must be an integer from 1 to 9",
                               g(1,0,2)-"the row in g(1,0,2) must be an integer from 1 to 9",
                               v(2,n,1.0)-"the column in v(2,n,1.0) must be an integer from 1 to 9",
                               v(_,w,3)-"the count in v(_,w,3) must be an integer from 1 to 9",
                               v(2,'N',f(x))-"the direction in v(2,'N',...) must be n, e, s or w",
                               cage(3,[1-1,1-1])-"the cell 1-1 comes twice in cage(3,...)",
                               increasing([1-10])-"the column in increasing(...) must be an integer from 1 to 9"
                             ]))) :-
    printed(skysudoku(ss(3, [Clue]), _), Text),
    assertion(sub_string(Text, _, _, _, Sentence)).

% The engine reads a clue by itself once it has met one like it, and must then find the same faults.
test(after_a_valid_clue_of_the_same_kind,
     forall(member(Good-Bad, [ cage(3, [1-1,1-2])-cage(3, [1-1,1-1]), cage(3, [1-1,1-2])-cage(3, [1-1,1-5]),
                               cage(3, [1-1,1-2])-cage(3, [1-1,1+2]), cage(3, [1-1,1-2])-cage(3.0, [1-1,1-2]),
                               cage(3, [1-1,1-2])-cage(3, [1-1,1-2|_]), sum(4,w,1)-sum(4,w,5), sum(4,w,1)-sum(4,1,1),
                               in([1,2],1,1)-in([1,2],w,1), in([1,2],1,1)-in([1,2|_],1,1), anti_knight-anti_knight() ]))) :-
    once(skysudoku(ss(2, [Good]), _)),
    catch(( skysudoku(ss(2, [Bad]), _), fail ), error(Formal, _), true),
    catch(( skysudoku_violation(ss(2, [Bad]), [], _), fail ), error(Expected, _), true),
    assertion(Formal =@= Expected).

:- end_tests(errors).
