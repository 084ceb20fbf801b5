:- module(explaining, []).
:- use_module(library(process)).
:- use_module(library(skysudoku)).
:- use_module('../support/puzzles').
:- use_module(timer).

/** <module> Ratings against people's, and the speed of hints, ratings and generating to order
*/

main :-
    maplist(call, [correlations, paths, suppositions, speed, large_paths, orders, few_clues, towers]).

rated(Set, Puzzle, Rating) :-
    corpus_facts(rated/Set, Facts),
    member(rated(_, Puzzle, Rating), Facts).

correlations :-
    forall(member(Set-Shape, [towers-latin(5), towers-latin(6), towers-latin(7), players-3, explainer-3]),
           ( findall(Score-Rating,
                     ( rated(Set, ss(Shape, Clues), Rating), skysudoku_difficulty(ss(Shape, Clues), _, [score(Score)]) ),
                     Pairs),
             spearman(Pairs, Correlation),
             format(atom(What), 'Spearman''s correlation of the score with ~w of shape ~w', [Set, Shape]),
             show(What, Correlation, '')
           )).

spearman(Pairs, Correlation) :-
    pairs_keys_values(Pairs, Xs, Ys),
    maplist(centred_rank(Xs), Xs, As),
    maplist(centred_rank(Ys), Ys, Bs),
    maplist(dot, [As, As, Bs], [Bs, As, Bs], [AB, AA, BB]),
    Correlation is AB / sqrt(AA*BB).

centred_rank(All, Value, Rank) :-
    aggregate_all(sum(sign(Value - Other)), member(Other, All), Rank).

dot(As, Bs, Dot) :-
    foldl(add_product, As, Bs, 0, Dot).

add_product(A, B, Sum0, Sum) :-
    Sum is Sum0 + A*B.

paths :-
    findall(Level-Step, ( rated(towers, Puzzle, Level), skysudoku_steps(Puzzle, Steps), member(Step, Steps) ), All),
    aggregate_all(count, ( member(Level-step(contradiction(_), _, _), All), Level =< 2 ), Contradictions),
    show('Contradictions in the Easy and Hard puzzles of Towers', Contradictions, ''),
    findall(Size, ( member(_-step(Technique, Uses, _), All), \+ has_inner_steps(Technique), length(Uses, Size) ), Sizes),
    aggregate_all(count, ( member(Size, Sizes), Size =< 3 ), Small),
    length(Sizes, Count),
    show('Other steps that use at most three houses and clues', 100*Small/Count, '%'),
    aggregate_all(count, ( member(_-step(line(Facts), _, _), All), \+ memberchk(ways(_), Facts) ), Unlisted),
    show('Those that go through more ways than they list', 100*Unlisted/Count, '%').

has_inner_steps(Technique) :-
    ( Technique == search -> true ; Technique =.. [_, [step(_, _, _)|_]] ).

suppositions :-
    findall(Level-Pairs, ( rated(explainer, Puzzle, Rating), Rating < 7.5, skysudoku_difficulty(Puzzle, Level, [techniques(Pairs)]) ), All),
    length(All, Count),
    show('Sudoku that Sukaku Explainer rates below 7.5', Count, ''),
    aggregate_all(count, ( member(_-Pairs, All), \+ \+ ( member(Name-_, Pairs), memberchk(Name, [contradiction, search]) ) ), Supposing),
    show('Those that need a contradiction or a search', Supposing, ''),
    aggregate_all(count, member(extreme-_, All), Extreme),
    show('Those that are extreme', Extreme, '').

large_paths :-
    show_median('The worked solution of a generated 16x16', ( between(1, 12, Seed), skysudoku_generate(4, Puzzle, [seed(Seed)]) ),
                solution_lines(Puzzle, _)),
    aggregate_all(max(Lines), ( member(Set, ['9-minimal', '9-hard', killers]), corpus_puzzle(Set, _, Puzzle, _), skysudoku_unique(Puzzle, _),
                                solution_lines(Puzzle, Lines) ), Most),
    show('The longest worked solution of 9-minimal, 9-hard and the killers', Most, lines).

solution_lines(Puzzle, Lines) :-
    with_output_to(string(Text), skysudoku_explain(current_output, Puzzle)),
    aggregate_all(count, sub_string(Text, _, _, _, "\n"), Lines).

few_clues :-
    forall(member(Shape-Most, [latin(6)-5, 3-10, 3-9]),
           ( format(atom(What), 'Generate ~w with ~d edge clues and no given', [Shape, Most]),
             show_median(What, between(1, 30, Seed), skysudoku_generate(Shape, _, [max_givens(0), max_clues(Most), seed(Seed)]))
           )).

speed :-
    length(Marks, 9),
    maplist(same_length(Marks), Marks),
    forall(member(Set, ['9-magazine', '9-minimal']),
           ( format(atom(Hint), 'A hint on ~w', [Set]),
             show_median(Hint, corpus_puzzle(Set, _, Puzzle, _), skysudoku_hint(Puzzle, Marks, _)),
             format(atom(Rating), 'A rating of ~w', [Set]),
             show_median(Rating, corpus_puzzle(Set, _, Puzzle, _), skysudoku_difficulty(Puzzle, _, [score(_)]))
           )).

level(Level) :-
    member(Level, [easy, medium, hard, expert, extreme]).

orders :-
    forall(( (   member(Shape, [latin(6), box(2,3), 3]), member(More, [[], [symmetry(rotational)]])
             ;   Shape = 3, member(More, [[views(none)], [genre(killer)], [genre(inner)]])
             ),
             level(Level)
           ),
           ( format(atom(What), 'Generate ~w, ~w', [Shape, [Level|More]]),
             show_median(What, between(1, 15, Seed), skysudoku_generate(Shape, _, [difficulty(Level), seed(Seed)|More]))
           )).

% Towers has four levels. Its time includes starting the program once.
towers :-
    (   absolute_file_name(path('sgt-towers'), Program, [access(execute), file_errors(fail)])
    ->  forall(member(Level-Code, [easy-e, medium-h, hard-h, expert-x, extreme-u]), race(Program, Level, Code))
    ;   format("Install sgt-puzzles, and put sgt-towers in PATH, to race its generator~n")
    ).

race(Program, Level, Code) :-
    atom_concat('7d', Code, Parameters),
    seconds(process_create(Program, ['--generate', 20, Parameters], [stdout(null)]), Theirs),
    seconds(forall(between(1, 20, Seed), skysudoku_generate(latin(7), _, [difficulty(Level), seed(Seed)])), Ours),
    format(atom(What), 'A 7x7, ~w, mean (sgt-towers ~w takes ~1f ms)', [Level, Parameters, 50*Theirs]),
    show(What, 50*Ours, ms).
