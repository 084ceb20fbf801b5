:- module(skysudoku_generator,
          [ skysudoku_generate/2,       % +Shape, -Puzzle
            skysudoku_generate/3        % +Shape, -Puzzle, +Options
          ]).
:- use_module('../core/loading').
:- use_module('../engine/foreign').
:- use_module('../engine/options').
:- autoload(library(option), [option/3]).
:- autoload('../core/errors', [must_be_between/4, must_be_list/3, raise/4, reject/4]).
:- autoload('../core/shape', [must_be_shape/3, shape_boxes/2, shape_heights/3, shape_side/2]).
:- autoload('../engine/compile', [compiled_clues/4, with_setting/4]).
:- autoload('../engine/genres', [for_level/3, genre/3, random_regions/3, takes_place/4]).
:- autoload('../engine/true_clues', [true_clues/4]).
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
%       edge clues are kept, though a level, a genre, extra clues, diagonals or regions may cause some to be dropped.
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
%     - genre(+Name)
%       `killer`, `greater_than`, `consecutive`, `kropki`, `odd_even`, `irregular`, `inner` or `diagonal`. With `irregular`, the shape
%       of Puzzle has random regions in place of the boxes of Shape.
%     - symmetry(+Symmetry)
%       The pattern of givens and edge clues has this symmetry: `rotational`, `quarter`, `mirror` or `diagonal`.
%     - places(+Places)
%       Clues stand only at these places, each Row-Column or Dir-Index.
%     - keep(+Clues)
%       Puzzle has these clues.
%     - rows(?Rows)
%       One solution of Puzzle unifies with Rows. This cannot be combined with difficulty/1, technique/1 or score/2.
%     - edge_clue(+Kind)
%       `count`, the default, for v/3, or the name of another edge rule, or a list of kinds to mix.
%     - seed(+Integer)
%       The same seed gives the same puzzle. Without it, set_random/1 decides.
%     - max_nodes(+N)
%       The effort allowed, in search nodes. The default is 3,000,000 up to side 9, and above that 60,000,000 / cells.
%     - threads(+N)
%       Is checked as for skysudoku_count/3, but the generator uses one thread.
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
    must_be_shape(Caller, Spelling, Asked),
    checked_options(Caller, Options, Checked),
    ( memberchk(genre(Genre), Checked), genre(Genre, regions, _) -> irregular(Caller, Asked, Checked, Shape) ; Shape = Asked ),
    with_setting(Caller, Shape, Setting, generated_clues(Caller, Spelling, Shape, Setting, Options, Checked, Clues)),
    Puzzle = ss(Shape, Clues).

%!  irregular(+Caller, +Asked, +Options, -Shape) is det.
%
%   Shape has random regions. Many such shapes have no solution, or are very hard to fill, so each is first tried with little effort.

irregular(Caller, Asked, Options, Shape) :-
    memberchk(seed(Seed), Options),
    memberchk(keep(Keep), Options),
    must_be_puzzle(Caller, ss(Asked, Keep), _),
    option(rows(Rows), Options, _),
    Dice = dice(Seed),
    (   between(1, 500, _),
        random_regions(Dice, Asked, Shape),
        compiled_clues(Caller, Shape, Keep, Compiled),
        catch(ask_(Caller, generate, Shape, [views(none), keep(Compiled), rows(Rows), max_nodes(3000), seed(Seed)], _),
              error(resource_error(skysudoku_effort), _), fail)
    ->  true
    ;   raise(Caller, resource_error(skysudoku_effort), 'none of 500 random sets of regions could be filled. Ask for less', [])
    ).

%!  generated_clues(+Caller, +Spelling, +Shape, +Setting, +Options, +Checked, -Clues) is det.

generated_clues(Caller, Spelling, Shape, Setting, Options, Checked, Clues) :-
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
        atom(Name),
        \+ memberchk(genre(_), Options),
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
    ;   ( Rating \== [] ; memberchk(genre(_), Options) ; \+ memberchk(extra_clues([]), Options) ; Shape = diagonals(_) ; shape_boxes(Shape, regions(_)) )
    ->  Views = most
    ;   Views = all
    ).

%!  rule_options(+Caller, +Shape, +Setting, +Options, -Rules:list) is det.
%
%   Rules are the engine's options for edge_clue/1, genre/1 and extra_clues/1, with the callback that makes such clues for a grid. To the
%   engine, the clues of a genre are the first of the extra kinds.

rule_options(Caller, Shape, Setting, Options, [extra_clues(Kinds), true_clues(skysudoku_generator:true_clues(Plan))|Others]) :-
    Plan = plan(Caller, Shape, Setting, EdgeRules, Genre, Extras, Cells),
    memberchk(extra_clues(Listed), Options),
    must_be_list(Caller, 'the kinds of extra_clues/1', Listed),
    maplist(must_be_extra(Caller, Shape), Listed),
    list_to_set(Listed, Extras),
    (   memberchk(genre(Named), Options), genre(Named, Usual, Dropping), Usual \== regions
    ->  ( memberchk(difficulty(Level), Options) -> for_level(Level, Usual, Layout) ; Layout = Usual ),
        Genre-Kinds-Others = (Layout-Dropping)-[Named|Extras]-[dropping(Dropping)|Edge]
    ;   Genre-Kinds-Others = none-Extras-Edge
    ),
    memberchk(edge_clue(Written), Options),
    findall(Name, ( ( is_list(Written) -> member(Kind, Written) ; Kind = Written ), ( Kind == count -> Name = v ; Name = Kind ) ), Names),
    atomic_list_concat(Names, ',', Text),
    shape_side(Shape, Side),
    % The engine makes counts itself, unless the genre takes some of their places on the edge.
    ( Names == [v], \+ ( Genre = Laid-_, takes_place(Laid, Side, _, _) ) -> EdgeRules-Edge = []-[] ; EdgeRules-Edge = Names-[edge_rule(Text)] ),
    findall(Row-Column,
            ( Kinds \== [], between(1, Side, Row), between(1, Side, Column),
              ( memberchk(places(Places), Options) -> memberchk(Row-Column, Places) ; true )
            ),
            Cells).

%!  must_be_extra(+Caller, +Shape, @Name) is det.

must_be_extra(Caller, Shape, Name) :-
    findall(Known, ( member(Form, [cell, cells, line]), rule(Known, Form, _), \+ rule_option(Known, not_generated) ), OnCells),
    must_be_value(Caller, 'each kind of the option extra_clues/1', one_of(OnCells), Name),
    shape_side(Shape, Side),
    (   rule_option(Name, lengths(Least, _)),
        Least > Side*Side
    ->  raise(Caller, resource_error(skysudoku_effort), 'a clue of the rule ~w has at least ~d cells, more than this grid has', [Name, Least])
    ;   true
    ).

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
