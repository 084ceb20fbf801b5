:- module(skysudoku_sentences,
          [ step_sentence/2,            % +Step, -Sentence
            step_facts/3                % +Step, -Name, -Facts
          ]).
:- use_module(phrases).
:- use_module(words, [capitalized/2, joined/3]).
:- use_module('../rules/registry', [rule_clue/4]).

/** <module> Puts a solving step into one sentence that gives its reason
*/

%!  step_sentence(+Step, -Sentence:string) is semidet.

step_sentence(Step, Sentence) :-
    with_output_to(string(Text), ( tell_step(Step), write('.') )),
    capitalized(Text, Sentence).

%!  step_facts(+Step, -Name:atom, -Facts:list) is semidet.

step_facts(step(Technique, _, _), Name, Facts) :-
    ( Technique =.. [Name, Facts] -> true ; atom(Technique), Name-Facts = Technique-[] ).

%!  tell_step(+Step) is semidet.

tell_step(mistake(Row, Column)) :-
    format('~@ has lost the height that it needs', [cell(Row-Column)]).
tell_step(step(Technique, Uses, Effects)) :-
    step_facts(step(Technique, Uses, Effects), Name, Facts),
    once(argument(Name, Uses, Facts, Effects, Format, Arguments)),
    format(Format, Arguments).

%!  argument(+Name, +Uses, +Facts, +Effects, -Format, -Arguments) is nondet.

argument(only_tallest, [View], _, Effects, '~@, so the tallest building is first: ~@', [use(View), marks(Effects)]).
argument(staircase, [Clue], _, Effects, '~@, which ~w, so they rise one by one: ~@', [use(Clue), Reason, marks(Effects)]) :-
    ( Clue = v(_, _, _) -> Reason = 'is all of them' ; Reason = 'takes all the buildings' ).
argument(opposite, Views, _, Effects, '~@, which counts each building, and the tallest twice: ~@', [uses(Views), marks(Effects)]).
argument(too_tall, [View], _, Effects, '~@, so ~@, or too few taller buildings would be left to see', [use(View), marks(Effects)]).
argument(one_of, Clues, _, _, 'the clues in the cells say that ~@', [marks(Clues)]) :-
    forall(member(Clue, Clues), Clue = in(_, _, _)).
argument(one_of, Clues, _, Effects, '~@, so ~@', [joined(use, Clues), marks(Effects)]).
argument(naked_single, _, _, [g(Height, Row, Column)], '~@ has only ~@ left', [cell(Row-Column), height(Height)]).
argument(hidden_single, [Use], _, [g(Height, Row, Column)], Format, [use(Use), height(Height), cell(Row-Column)]) :-
    ( is_house(Use) -> Format = 'in ~@, ~@ fits only in ~@' ; Format = '~@, and there ~@ fits only in ~@' ).
argument(parks, [House], _, Effects, Format, [use(House), marks(Effects)]) :-
    ( Effects = [g(_, _, _)|_] -> Format = '~@ needs a park wherever one still fits: ~@' ; Format = '~@ has all its parks, so ~@' ).
argument(rising, [View], [cells(Cells), heights([Tallest])|Marks], Effects,
         '~@ and ~@ is the tallest, ~d, ~@ must rise: ~@~@',
         [use(View), cell(Row-Column), Tallest, Rising, marks(Effects), given(Others)]) :-
    memberchk(g(Tallest, Row, Column), Marks),
    exclude(==(g(Tallest, Row, Column)), Marks, Others),
    append(Cells, [Row-Column], Seen),
    (   is_stretch(Seen)
    ->  Rising = format('so ~@', [cells(Cells)])
    ;   Rising = format('and only ~@ can be seen before it, so they', [cells(Cells)])
    ).
argument(hiding, [View], [cells(Cells), heights([Tallest])|Marks], Effects,
         '~@, which are ~@, so all others are hidden: ~@, or one more would be seen~@',
         [use(View), joined(call, Seen), marks(Effects), given(Others)]) :-
    Cells = [Row-Column|_],
    exclude(==(not(Tallest, Row, Column)), Marks, Others),
    findall(cell(Cell), member(Cell, Cells), Known),
    append(Known, [write('the tallest building')], Seen).
argument(Name, [View], Marks, Effects, '~@, so ~@, or too ~w would be seen~@', [use(View), marks(Effects), Word, given(Marks)]) :-
    View = v(_, _, _),
    memberchk(Name-Word, [tallest-few, too_few-few, too_many-many]).
argument(Name, Uses, Facts, Effects, '~@~@', [uses(Uses), conclusion(Facts, So, Effects)]) :-
    memberchk(Name, [apart, increasing, pair, last_cells, tallest, cage, rule, no_repeat, line]),
    ( memberchk(Name, [tallest, line]) -> So = 'so however that line is filled,' ; So = so ).
argument(two_clues, [One|Uses], Facts, Effects, '~@, and also ~@~@', [use(One), uses(Uses), conclusion(Facts, 'so however both are filled,', Effects)]).
argument(must_hold, Uses, Marks, Effects, '~@, so those cells must hold the ~@ of ~@: ~@~@',
         [uses(Others), joined(height, Heights), use(House), marks(Effects), given(Marks)]) :-
    append(Others, [House], Uses),
    lost_heights(Effects, Heights).
argument(Name, Uses, [house_total(Each), Equation|Facts], Effects, '~@ ~w up to ~d, so with ~@, ~@~@~@',
         [joined(use, Houses), Verb, Each, clue_places(Clues), equation(Equation), without_repeat(Shared), Conclusion]) :-
    memberchk(Name, [rule_of_45, hidden_cage, dead_end]),
    sum_uses(Uses, Houses, Clues, Shared),
    ( Houses = [_] -> Verb = adds ; Verb = 'each add' ),
    (   Name == dead_end
    ->  Conclusion = write(', which can no longer be')
    ;   ( Equation = equation([_], [], _) -> Conclusion = true ; Conclusion = conclusion(Facts, so, Effects) )
    ).
argument(box_line, [House, Other], _, Effects, 'in ~@, ~@ ~w only where that meets ~@, so ~@',
         [use(House), joined(height, Heights), Verb, use(Other), marks(Effects)]) :-
    lost_heights(Effects, Heights),
    ( Heights = [_] -> Verb = fits ; Verb = fit ).
argument(Name, [House], [cells(Cells), heights(Heights)], Effects, 'in ~@, ~@ have only ~@ left between them, so ~@',
         [use(House), joined(cell, Sorted), joined(height, Heights), marks(Effects)]) :-
    memberchk(Name, [naked_pair, naked_triple, subset]),
    msort(Cells, Sorted).
argument(Name, [House], [cells(Cells), heights(Heights)], Effects, 'in ~@, ~@ fit only in ~@, so ~@',
         [use(House), joined(height, Heights), joined(cell, Sorted), marks(Effects)]) :-
    memberchk(Name, [hidden_pair, hidden_triple]),
    msort(Cells, Sorted).
argument(fish, Uses, _, [First|Effects], 'in ~@, ~@ fits only in ~@, which then have no other: ~@',
         [joined(use, Base), height(Height), joined(use, Cover), marks([First|Effects])]) :-
    arg(1, First, Height),
    append(Base, Cover, Uses),
    same_length(Base, Cover).
argument(Name, _, [step(link, _, Supposed)|Links], Effects, Format, [Opening, Way, marks(Effects), because(Closing)|Walk]) :-
    append(Inner, [step(link, Uses, [])], Links),
    last(Inner, step(link, Sources, [Last])),
    findall(g(Height, Row, Column), member(not(Height, Row, Column), Supposed), Starts),
    append(Starts, [Last], Ends),
    ( Ends = [_, _] -> Way = 'either way' ; Way = 'in each case' ),
    exclude(is_house, Uses, Closing),
    (   Name == either_way
    ->  Format-Opening-Walk = '~@, and ~w ~@~@'-choices(Sources, Ends)-[]
    ;   chain_form(Name, Form),
        Format-Walk = '~@, and ~w ~@~@: if ~@, then ~@'-[marks(Supposed), joined(tell_step, Inner)],
        Opening = format('~w shows that ~@', [Form, joined(placed, or, Ends)])
    ).
argument(link, Uses, _, [], 'each end of the chain rules out the same~@', [because(Uses)]).
argument(link, Uses, _, Effects, '~@~@', [marks(Effects), because(Uses)]).
argument(search, _, _, Effects, 'no short way to the solution was found, but a search shows that ~@', [marks(Effects)]).
argument(contradiction, _, Trial, [not(Height, Row, Column)], '~@ is not ~@, for then: ~@',
         [cell(Row-Column), height(Height), trial(Trial)]).
argument(dead_end, _, [cells([Cell])|_], _, '~@ has no height left', [cell(Cell)]).
argument(dead_end, [House], [heights([Height|_])], _, '~@ has no place left in ~@', [height(Height), use(House)]).
argument(dead_end, [House], _, _, '~@ has too few heights left for its cells', [use(House)]) :-
    is_house(House).
argument(dead_end, [House|Uses], _, _, '~@ can no longer add up with ~@', [joined(use, Houses), clue_places(Clues)]) :-
    is_house(House),
    sum_uses([House|Uses], Houses, Clues, _).
argument(dead_end, Uses, _, _, 'it can no longer be that ~@', [uses(Uses)]).

%!  chain_form(?Name, ?Words) is semidet.

chain_form(skyscraper, 'a skyscraper').
chain_form(two_string_kite, 'a two-string kite').
chain_form(xy_wing, 'an XY-wing').
chain_form(w_wing, 'a W-wing').
chain_form(xyz_wing, 'an XYZ-wing').
chain_form(chain, 'a chain').

%!  choices(+Houses, +Placings) is det.
%
%   Writes that Placings are all that is left for a cell or, if there is a house, for a height in it.

choices([], Placings) :-
    marks(Placings).
choices([House], Placings) :-
    setof(Row-Column, member(g(Height, Row, Column), Placings), Cells),
    format('in ~@, ~@ fits only in ~@', [use(House), height(Height), joined(cell, or, Cells)]).

%!  lost_heights(+Effects, -Heights:ordset) is semidet.

lost_heights(Effects, Heights) :-
    setof(Height, Row^Column^member(not(Height, Row, Column), Effects), Heights).

%!  trial(+Steps) is det.

trial([Step|Steps]) :-
    tell_step(Step),
    ( Steps == [] -> true ; ( Steps = [_] -> write('; and ') ; write('; ') ), trial(Steps) ).

%!  conclusion(+Facts, +So, +Effects) is det.
%
%   Writes how Effects follow from the clue that has just been told. Several marks come last, so that they do not hide the idea.

conclusion(Facts, So, Effects) :-
    (   Facts = [cells(Cells), Cases|Marks]
    ->  format('~@, which leaves ~@, so ~@', [also(Marks), cases(Cells, Cases), marks(Effects)])
    ;   Facts = [_]
    ->  format('~@, ~w ~@', [also(Facts), So, marks(Effects)])
    ;   format(', ~w ~@~@', [So, marks(Effects), given(Facts)])
    ).

%!  also(+Marks) is det.
%!  given(+Marks) is det.
%!  because(+Uses) is det.
%!  placed(+Mark) is det.

also(Marks) :-
    ( Marks == [] -> true ; format(', and ~@', [marks(Marks)]) ).

given(Marks) :-
    ( Marks == [] -> true ; format(', given that ~@', [marks(Marks)]) ).

because(Uses) :-
    ( Uses == [] -> true ; format(' (~@)', [joined(use, Uses)]) ).

placed(Mark) :-
    marks([Mark]).

%!  sum_uses(+Uses, -Added, -Clues, -Shared) is semidet.
%
%   The rule of 45 adds up the houses Added and takes Clues away. The houses Shared keep the remaining cells apart.

sum_uses(Uses, Added, Clues, Shared) :-
    once(( append(Houses, [Clue|Later], Uses), \+ is_house(Clue) )),
    msort(Houses, Added),
    partition(is_house, [Clue|Later], Shared, Clues).

%!  clue_places(+Clues) is det.
%!  first_cell(+Clue, -Cell) is semidet.
%
%   A cage has its total in the first of its cells in reading order. Any other rule begins at the cell that it lists first.

clue_places(Clues) :-
    ( Clues = [_] -> Noun = clue ; Noun = clues ),
    (   maplist(first_cell, Clues, Cells)
    ->  msort(Cells, Sorted),
        format('the ~w at ~@', [Noun, joined(cell, Sorted)])
    ;   format('the ~w that ~@', [Noun, joined(use, Clues)])
    ).

first_cell(Clue, Cell) :-
    rule_clue(Name, _, cells([First|Others]), Clue),
    ( Name == cage -> min_member(Cell, [First|Others]) ; Cell = First ).

%!  equation(+Equation) is det.

equation(equation(Added, Taken, Total)) :-
    findall(Sign-Term,
            ( member(Sign-Cells, [(+)-Added, (-)-Taken]),
              aggregate(count, member(Cell, Cells), Count),
              ( Count =:= 1 -> Term = cell(Cell) ; Term = format('~d*~@', [Count, cell(Cell)]) )
            ),
            [_-First|Others]),
    call(First),
    forall(member(Sign-Term, Others), format(' ~w ~@', [Sign, Term])),
    format(' = ~d', [Total]).

%!  cases(+Cells, +Cases) is det.
%
%   Cells are named in reading order, unless they run against it throughout, as those of a line may.

cases(Cells, ways(Ways)) :-
    ( sort(0, @>, Cells, Cells) -> Shown = Cells ; msort(Cells, Shown) ),
    setof(Row, Way^( member(Way, Ways), findall(Height, ( member(Cell, Shown), nth1(Index, Cells, Cell), nth1(Index, Way, Height) ), Row) ), Rows),
    format('~@ only ~@', [cells(Shown), joined(separated(-), or, Rows)]).
cases(Cells, sets(Sets)) :-
    format('~@ only ~@, in some order', [cells(Cells), joined(separated(+), or, Sets)]).

%!  separated(+Delimiter, +Heights) is det.
%
%   Writes Heights with Delimiter between them. A park is "P" among other heights, as in "1-P-3", and "a park" if it is alone.

separated(Delimiter, Heights) :-
    (   Heights = [Height]
    ->  height(Height)
    ;   findall(Sign, ( member(Height, Heights), ( Height =:= 0 -> Sign = 'P' ; Sign = Height ) ), Signs),
        atomic_list_concat(Signs, Delimiter, Text),
        write(Text)
    ).
