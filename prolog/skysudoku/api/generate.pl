:- module(skysudoku_generator,
          [ skysudoku_generate/2,       % +Shape, -Puzzle
            skysudoku_generate/3        % +Shape, -Puzzle, +Options
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [append/2, list_to_set/2, member/2, subset/2]).
:- use_module('../core/loading').
:- use_module('../engine/foreign').
:- use_module('../engine/options').
:- autoload(library(option), [option/3]).
:- autoload('../core/errors', [must_be_between/4, must_be_list/3, raise/4, reject/4]).
:- autoload('../core/shape', [must_be_shape/3, shape_boxes/2, shape_heights/3, shape_side/2]).
:- autoload('../engine/compile', [compiled_clues/4, with_setting/4]).
:- autoload('../engine/true_clues', [true_clue_maker/7]).
:- autoload('../rules/puzzle', [must_be_puzzle/3]).
:- autoload('../rules/registry', [rule/3, rule_option/2]).

/** <module> Makes puzzles with one solution

Load this through library(skysudoku).
*/

:- declare_options(skysudoku_generate/3).

%!  skysudoku_generate(+Shape, -Puzzle) is det.
%!  skysudoku_generate(+Shape, -Puzzle, +Options) is det.
%
%   Puzzle is a random puzzle that is proved to have one solution. Where possible, it cannot be solved without its edge
%   clues, nor without its diagonals or regions. Options:
%
%     - views(+Which)
%       `all` keeps every edge clue, and drops the givens that are proved redundant within max_nodes/1. `minimal` leaves no
%       redundant clue of either kind, and `none` leaves no edge clue. The default is `minimal` with max_clues/1. Otherwise all
%       edge clues are kept, though a level, extra clues, diagonals or regions may cause some to be dropped.
%     - difficulty(+Level)
%       Puzzle has this level in skysudoku_difficulty/2. This option and the next three may leave redundant clues.
%     - technique(+Name)
%       The steps that solve Puzzle need this technique.
%     - score(+Low, +High)
%       The score of skysudoku_difficulty/3 lies in this range.
%     - min_givens(+N)
%     - max_givens(+N)
%     - max_clues(+N)
%       The most clues, counting all kinds together.
%     - extra_clues(+Names)
%       Puzzle also has clues of each of these rules on cells, and needs the clues of every one of them.
%     - symmetry(+Symmetry)
%       The pattern of givens and edge clues has this symmetry: `rotational`, `quarter`, `mirror` or `diagonal`.
%     - places(+Places)
%       Clues stand only at these places, each Row-Column or Dir-Index.
%     - keep(+Clues)
%       Puzzle has these clues.
%     - rows(?Rows)
%       One solution of Puzzle unifies with Rows. This cannot be combined with difficulty/1, technique/1 or score/2.
%     - edge_clue(+Kind)
%       `count`, the default, for v/3, or the name of another edge rule.
%     - seed(+Integer)
%       The same seed gives the same puzzle. Without it, set_random/1 decides.
%     - max_nodes(+N)
%       The effort allowed, in search nodes. The default is 3,000,000 up to side 9, and above that 60,000,000 / cells.
%     - threads(+N)
%       As for skysudoku_count/3. Threads are used only above side 9, and the puzzle does not depend on them.
%
%   @error resource_error(skysudoku_effort) if the options are not met within max_nodes/1.
%          The message names the option that was not met.
%   @error domain_error(skysudoku_solvable_shape, Shape) if no grid has that shape.
%   @error domain_error(skysudoku_solvable_clues, Clues) if the clues of keep/1 have no solution.
%   @error domain_error(skysudoku_solvable_rows, Rows) if no solution of those clues unifies with Rows.

skysudoku_generate(Shape, Puzzle) :-
    with_imports(generate(skysudoku_generate/2, Shape, Puzzle, [])).

skysudoku_generate(Shape, Puzzle, Options) :-
    with_imports(generate(skysudoku_generate/3, Shape, Puzzle, Options)).

%!  generate(+Caller, +Shape, -Puzzle, +Options) is det.

generate(Caller, Spelling, Puzzle, Options) :-
    must_be_shape(Caller, Spelling, Shape),
    with_setting(Caller, Shape, Setting, generated_clues(Caller, Spelling, Shape, Setting, Options, Clues)),
    Puzzle = ss(Shape, Clues).

%!  generated_clues(+Caller, +Spelling, +Shape, +Setting, +Options, -Clues) is det.

generated_clues(Caller, Spelling, Shape, Setting, Options, Clues) :-
    checked_options(Caller, Options, Checked),
    rating_options(Caller, Options, Checked, Rating),
    usual_views(Shape, Rating, Checked, Usual),
    option(views(Views), Checked, Usual),
    option(rows(Rows), Checked, _),
    memberchk(keep(Keep), Checked),
    must_be_puzzle(Caller, ss(Shape, Keep), _),
    compiled_clues(Caller, Shape, Keep, Compiled),
    (   memberchk(places(Listed), Checked)
    ->  must_be_list(Caller, 'the places', Listed),
        shape_side(Shape, Side),
        maplist(place_clue(Caller, Side), Listed, Dummies),
        Places = [places(Dummies)]
    ;   Places = []
    ),
    rule_options(Caller, Shape, Setting, Checked, Rules),
    refuse_twins(Caller, Shape, Rows, Checked),
    append([[views(Views), keep(Compiled)], Places, Rules, Rating, Checked], Order),
    (   ask_(Caller, generate, Shape, Order, Found)
    ->  sort(Found, Clues)
    ;   \+ is_free(Rows)
    ->  raise(Caller, domain_error(skysudoku_solvable_rows, Rows), 'no grid of this shape fits both the clues to keep and these rows', [])
    ;   Keep == []
    ->  raise(Caller, domain_error(skysudoku_solvable_shape, Spelling), 'no grid fills all the houses of this shape', [])
    ;   raise(Caller, domain_error(skysudoku_solvable_clues, Keep), 'the clues to keep have no solution', [])
    ).

%!  refuse_twins(+Caller, +Shape, @Rows, +Options) is det.
%
%   Raises an error at once if only edge clues are allowed, and exchanging two heights everywhere would leave all of them true.

refuse_twins(Caller, Shape, Rows, Options) :-
    (   subset([max_givens(0), keep([]), extra_clues([]), edge_clue(Name)], Options),
        rule_option(Name, twins(Twins)),
        is_free(Rows),
        \+ shape_heights(Shape, _, 1)
    ->  raise(Caller, resource_error(skysudoku_effort),
              'no puzzle meets max_givens(0), because ~s could change places under any clues of the rule ~w', [Twins, Name])
    ;   true
    ).

%!  rating_options(+Caller, +Options, +Checked, -Rating:list) is det.
%
%   Rating has difficulty/1 and technique/1 where they are given, and score/2 in the engine's form scores(Texts): see score_text/3.

rating_options(Caller, Options, Checked, Rating) :-
    (   member(Option, Options),
        subsumes_term(score(_, _), Option)
    ->  Option =.. [_|Range],
        maplist(score_text(Caller), Range, Texts),
        Scores = [scores(Texts)]
    ;   Scores = []
    ),
    (   memberchk(technique(Name), Checked)
    ->  ask_(Caller, techniques, [], [], Names),
        must_be_value(Caller, 'the option technique/1', one_of(Names), Name)
    ;   true
    ),
    findall(Own, ( member(Own, [difficulty(_), technique(_)]), memberchk(Own, Checked) ), Rating, Scores),
    ( Rating == [] -> true ; refuse_rows(Caller, Options, 'a level depends on the clues alone') ).

%!  score_text(+Caller, @Score, -Text:string) is det.
%
%   The engine cannot read a Prolog float, so it parses Score from Text. 17 digits lose no precision, and 1.0e15 stands in for `inf`.

score_text(Caller, Score, Text) :-
    ( ( Score == inf ; number(Score), Score > 1.0e15 ) -> Number = 1.0e15 ; Number = Score ),
    must_be_value(Caller, 'each end of the option score/2', points, Number),
    format(string(Text), '~17g', [Number]).

%!  usual_views(+Shape, +Rating, +Options, -Views) is det.
%
%   Views is the default of views/1. The private value `most` keeps all edge clues, until many grids have failed to meet the options.

usual_views(Shape, Rating, Options, Views) :-
    (   memberchk(max_clues(_), Options)
    ->  Views = minimal
    ;   ( Rating \== [] ; \+ memberchk(extra_clues([]), Options) ; Shape = diagonals(_) ; shape_boxes(Shape, regions(_)) )
    ->  Views = most
    ;   Views = all
    ).

%!  rule_options(+Caller, +Shape, +Setting, +Options, -Rules:list) is det.
%
%   Rules are the engine's options for edge_clue/1 and extra_clues/1, with the callback that makes such clues for a grid.

rule_options(Caller, Shape, Setting, Options, [extra_clues(Extras), true_clues(Goal)|Edge]) :-
    memberchk(edge_clue(Name), Options),
    ( memberchk(Name, [count, v]) -> EdgeRule-Edge = count-[] ; EdgeRule-Edge = Name-[edge_rule(Name)] ),
    memberchk(extra_clues(Listed), Options),
    must_be_list(Caller, 'the kinds of extra_clues/1', Listed),
    (   Listed == []
    ->  Extras-Cells = []-[]
    ;   findall(Known, ( member(Form, [cells, line]), rule(Known, Form, _) ), OnCells),
        maplist(must_be_value(Caller, 'each kind of the option extra_clues/1', one_of(OnCells)), Listed),
        list_to_set(Listed, Extras),
        shape_side(Shape, Side),
        findall(Row-Column,
                ( between(1, Side, Row), between(1, Side, Column),
                  ( memberchk(places(Places), Options) -> memberchk(Row-Column, Places) ; true )
                ),
                Cells),
        forall(( member(Extra, Extras), rule_option(Extra, lengths(Least, _)), Least > Side*Side ),
               raise(Caller, resource_error(skysudoku_effort),
                     'a clue of the rule ~w has at least ~d cells, more than this grid has', [Extra, Least]))
    ),
    true_clue_maker(Caller, Shape, Setting, EdgeRule, Extras, Cells, Goal).

%!  place_clue(+Caller, +Side, @Place, -Clue) is det.
%
%   The engine takes each place of the option places/1 as a dummy Clue that stands there.

place_clue(Caller, Side, Place, Clue) :-
    (   \+ subsumes_term(_-_, Place)
    ->  reject(Caller, type_error(pair, Place), 'a place is Row-Column or Dir-Index', [])
    ;   Place = First-Index,
        Name = format('each number in the place ~q', [Place]),
        must_be_between(Caller, 1-Side, Index, Name),
        (   \+ atom(First)
        ->  must_be_between(Caller, 1-Side, First, Name),
            Clue = g(1, First, Index)
        ;   memberchk(First, [n, e, s, w])
        ->  Clue = v(1, First, Index)
        ;   raise(Caller, domain_error(skysudoku_direction, First), 'the direction in ~q must be n, e, s or w', [Place])
        )
    ).
