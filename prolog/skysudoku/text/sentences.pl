:- module(skysudoku_sentences,
          [ step_sentence/2,            % +Step, -Sentence
            step_facts/3                % +Step, -Name, -Facts
          ]).
:- use_module(phrases).
:- use_module(words, [capitalized/2, joined/3]).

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
argument(staircase, [View], _, Effects, '~@, which is all of them, so they rise one by one: ~@', [use(View), marks(Effects)]).
argument(opposite, Views, _, Effects, '~@, which counts each building, and the tallest twice: ~@', [uses(Views), marks(Effects)]).
argument(too_tall, [View], _, Effects, '~@, so ~@, or too few taller buildings would be left to see', [use(View), marks(Effects)]).
argument(one_of, [Clue], _, Effects, '~@, so ~@', [use(Clue), marks(Effects)]).
argument(apart, [Clue], [cells([Cell]), heights([Height])], Effects,
         '~@, and ~@ is ~@, so ~@', [use(Clue), cell(Cell), height(Height), marks(Effects)]).
argument(naked_single, _, _, [g(Height, Row, Column)], '~@ has only ~@ left', [cell(Row-Column), height(Height)]).
argument(hidden_single, [Use], _, [g(Height, Row, Column)], Format, [use(Use), height(Height), cell(Row-Column)]) :-
    ( is_house(Use) -> Format = 'in ~@, ~@ fits only in ~@' ; Format = '~@, and there ~@ fits only in ~@' ).
argument(parks, [House], _, Effects, Format, [use(House), marks(Effects)]) :-
    ( Effects = [g(_, _, _)|_] -> Format = '~@ needs a park wherever one still fits: ~@' ; Format = '~@ has all its parks, so ~@' ).
argument(rising, [View], [cells(Cells), heights([Tallest])|Marks], Effects,
         '~@ and ~@ is the tallest, ~d, ~@ must rise: ~@~@',
         [use(View), cell(Row-Column), Tallest, Rising, since(Others), marks(Effects)]) :-
    memberchk(g(Tallest, Row, Column), Marks),
    exclude(==(g(Tallest, Row, Column)), Marks, Others),
    append(Cells, [Row-Column], Seen),
    (   is_stretch(Seen)
    ->  Rising = format('so ~@', [cells(Cells)])
    ;   Rising = format('and only ~@ can be seen before it, so they', [cells(Cells)])
    ).
argument(hiding, [View], [cells(Cells), heights([Tallest])|Marks], Effects,
         '~@, which are ~@, so all others are hidden: ~@~@, or one more would be seen',
         [use(View), joined(call, Seen), since(Others), marks(Effects)]) :-
    Cells = [Row-Column|_],
    exclude(==(not(Tallest, Row, Column)), Marks, Others),
    findall(cell(Cell), member(Cell, Cells), Known),
    append(Known, [write('the tallest building')], Seen).
argument(Name, [View], Marks, Effects, '~@~@, so ~@, or too ~w would be seen', [use(View), also(Marks), marks(Effects), Word]) :-
    View = v(_, _, _),
    memberchk(Name-Word, [tallest-few, too_few-few, too_many-many]).
argument(Name, Uses, Facts, Effects, Format, [uses(Uses), Reason, marks(Effects)]) :-
    memberchk(Name, [increasing, pair, last_cells, tallest, cage, rule, line]),
    (   Facts = [cells(Cells), Cases|Marks]
    ->  Format-Reason = '~@~@, so ~@'-format('~@, which leaves ~@', [also(Marks), cases(Cells, Cases)])
    ;   memberchk(Name, [tallest, line])
    ->  Format-Reason = '~@~@, so however that line is filled, ~@'-also(Facts)
    ;   Format-Reason = '~@~@, so ~@'-also(Facts)
    ).
argument(box_line, [House, Other], _, [First|Effects], 'in ~@, ~@ fits only where that meets ~@, so ~@',
         [use(House), height(Height), use(Other), marks([First|Effects])]) :-
    arg(1, First, Height).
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
argument(contradiction, _, Trial, [not(Height, Row, Column)], '~@ is not ~@, for then: ~@',
         [cell(Row-Column), height(Height), trial(Trial)]).
argument(dead_end, _, [cells([Cell])|_], _, '~@ has no height left', [cell(Cell)]).
argument(dead_end, [House], [heights([Height|_])], _, '~@ has no place left in ~@', [height(Height), use(House)]).
argument(dead_end, [House], _, _, '~@ has too few heights left for its cells', [use(House)]) :-
    is_house(House).
argument(dead_end, Uses, _, _, 'it can no longer be that ~@', [uses(Uses)]).

%!  trial(+Steps) is det.

trial([Step|Steps]) :-
    ( step_facts(Step, contradiction, _) -> format('(~@)', [tell_step(Step)]) ; tell_step(Step) ),
    ( Steps == [] -> true ; ( Steps = [_] -> write('; and ') ; write('; ') ), trial(Steps) ).

%!  also(+Marks) is det.
%!  since(+Marks) is det.

also(Marks) :-
    ( Marks == [] -> true ; format(', and ~@', [marks(Marks)]) ).

since(Marks) :-
    ( Marks == [] -> true ; format('~@, so ', [marks(Marks)]) ).

%!  cases(+Cells, +Cases) is det.

cases(Cells, ways(Ways)) :-
    format('~@ only ~@', [cells(Cells), joined(separated(-), or, Ways)]).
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
