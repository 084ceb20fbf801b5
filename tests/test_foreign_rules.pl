:- module(test_foreign_rules, []).
:- use_module(library(plunit)).
:- use_module(library(skysudoku)).
:- use_module(support/process).

/** <module> The rules as other programs spell them, and numbers on the edge that are no counts
*/

% The keys of a 4x4 of f-puzzles.
json(Keys, Text) :-
    Row = "[{},{},{},{}]",
    atomic_list_concat(Parts, "'", Keys),
    atomic_list_concat(Parts, '"', Quoted),
    format(string(Text), '{"size":4,"grid":[~w,~w,~w,~w],~w}', [Row, Row, Row, Row, Quoted]).

text(iss(Items), Text) :- string_concat(".Shape~4x4", Items, Text).
text(json(Keys), Text) :- json(Keys, Text).

% Both read as these clues, which are written as they are read.
spelt(".Sandwich~0~C2", "'sandwichsum':[{'cell':'R0C2','value':'0'},{'cell':'R1C0'}]", [sandwich(0,n,2)]).
spelt(".XSum~R2~~7", "'xsum':[{'cell':'R2C5','value':'7'}],'text':[{'cells':['R2C5'],'value':'7','fromConstraint':'X Sum'}]", [x_sum(7,e,2)]).
spelt(".LittleKiller~7~R1C3", "'littlekillersum':[{'cell':'R0C4','direction':'DL','value':'7'}]", [total(7,[1-3,2-2,3-1])]).
spelt(".LittleKiller~7~R3C4", "'littlekillersum':[{'cell':'R4C5','direction':'UL','value':'7'}]", [total(7,[3-4,2-3,1-2])]).
spelt(".LittleKiller~7~R4C2", "'littlekillersum':[{'cell':'R5C1','direction':'UR','value':'7'}]", [total(7,[4-2,3-3,2-4])]).
spelt(".LittleKiller~7~R3C1", "'littlekillersum':[{'cell':'R2C0','direction':'DR','value':'7'}]", [total(7,[3-1,4-2])]).
spelt(".V~R1C1~R1C2.X~R2C1~R3C1", "'xv':[{'cells':['R1C1','R1C2'],'value':'V'},{'cells':['R2C1','R3C1'],'value':'X'}]",
      [total(5,[1-1,1-2]), total(10,[2-1,3-1])]).
spelt(".WhiteDot~R1C1~R1C2~R2C1", "'difference':[{'cells':['R1C1','R1C2']},{'cells':['R1C1','R2C1'],'value':'1'}]",
      [difference(1,[1-1,1-2]), difference(1,[1-1,2-1])]).
spelt(".BlackDot~R1C1~R1C2", "'ratio':[{'cells':['R1C1','R1C2']}]", [ratio(2,[1-1,1-2])]).
spelt(".Arrow~R1C1~R2C2.Arrow~R1C1~R1C2~R1C3", "'arrow':[{'cells':['R1C1'],'lines':[['R1C1','R2C2'],['R1C1','R1C2','R1C3']]}]",
      [arrow([1-1,1-2,1-3]), arrow([1-1,2-2])]).
spelt(".Whisper~2~R1C1~R1C2", "'whispers':[{'lines':[['R1C1','R1C2']]}],'line':[{'lines':[['R1C1','R1C2']],'outlineC':'#60C060'}]",
      [whisper(2,[1-1,1-2])]).
spelt(".Diagonal~1", "'diagonal+':true,'diagonal-':false", [different([1-4,2-3,3-2,4-1])]).
spelt(".Diagonal~-1", "'diagonal-':true", [different([1-1,2-2,3-3,4-4])]).
spelt(".Windoku", "'extraregion':[{'cells':['R2C2','R2C3','R3C2','R3C3']}]", [different([2-2,2-3,3-2,3-3])]).
spelt(".Cage~0~R1C2~R2C3", "'killercage':[{'cells':['R1C2','R2C3']}]", [different([1-2,2-3])]).
spelt(".Quad~R2C3~1~1~4", "'quadruple':[{'cells':['R2C3','R2C4','R3C3','R3C4'],'values':[1,1,4]}]", [quad([1,1,4],[2-3,2-4,3-3,3-4])]).
spelt(".SameValues~2~R1C1~R2C3", "'clone':[{'cells':['R1C1','R4C4'],'cloneCells':['R2C3','R4C4']}]", [difference(0,[1-1,2-3])]).
spelt(".PillArrow~2~R1C2~R1C1~R2C1~R3C1", "'arrow':[{'cells':['R1C1','R1C2'],'lines':[['R1C1','R2C1','R3C1']]}]", [pill(2,[1-1,1-2,2-1,3-1])]).
spelt(".RegionSumLine~R1C1~R1C2~R1C3", "'regionsumline':[{'lines':[['R1C1','R1C2','R1C3']]}]", [region_sum([1-1,1-2,1-3])]).
spelt(".AntiKing.AntiKnight.DisjointSets.AntiConsecutive", "'antiking':true,'antiknight':true,'disjointgroups':true,'nonconsecutive':true",
      [anti_king, anti_knight, disjoint_groups, non_consecutive]).

refused(iss(".NFA~AA~_~R1C1~-~R1C2"), 'NFA with several segments').
refused(iss(".Or.Zipper~R1C1~R1C2.End"), 'Zipper').
refused(iss(".Zipper~R1C1~R1C2"), 'Zipper').
refused(iss("~0-3.Sandwich~2~R1"), value_range).
refused(json("'renban':[{'lines':[['R1C1','R1C2']]}],'line':[{'lines':[['R2C1','R2C2']],'fromConstraint':'Renban'}]"), line).

extended(Kind, Cells, Clue) :-
    Kind =.. [Name, Value],
    Clue =.. [Name, Value, Cells].

grid(Top, Left, Blank, Text) :-
    format(string(Text), '. ~w . . . .~n~w ~w . . . .~n. . . . . .~n. . . 2 . .~n. . . . . .~n. . . . . .~n', [Top, Left, Blank]).

:- begin_tests(foreign_rules).

test(read, [forall(( spelt(Items, Keys, Clues), member(Source, [iss(Items), json(Keys)]) )), all(Read == [ss(2, Clues)])]) :-
    text(Source, Text),
    skysudoku_read(text(Text), Read).
test(read_back, [forall(( spelt(_, _, Clues), member(Format, [iss, fpuzzles]) )), all(Read == [ss(2, Clues)])]) :-
    with_output_to(string(Text), skysudoku_write(current_output, ss(2, Clues), [format(Format)])),
    skysudoku_read(text(Text), Read).
test(refused, [forall(refused(Source, Name)), throws(error(domain_error(skysudoku_rule, Name), _))]) :-
    text(Source, Text),
    skysudoku_read(text(Text), _).
test(only_in_iss, [forall(member(Text-Puzzle,
        [ ".HiddenSkyscraper~C2~3~4.Whisper~R1C1~R1C2"-ss(3, [whisper(5,[1-1,1-2]), hidden(3,n,2), hidden(4,s,2)]),
          ".Shape~4x4~0-3.Sum~3~R1C1~R3C3"-ss(parks(box(2,2),1), [total(3,[1-1,3-3])]),
          ".Shape~4x4.Jigsaw~0001011123332223"-ss(2, [different([1-1,1-2,1-3,2-1]), different([1-4,2-2,2-3,2-4]),
                                                      different([3-1,4-1,4-2,4-3]), different([3-2,3-3,3-4,4-4])])
        ])), all(Read == [Puzzle])]) :-
    skysudoku_read(text(Text), Read).
test(a_cell_twice, [forall(member(Source-Clues,
        [ iss(".AllDifferent~R1C1~R2C3~R1C1")-[different([1-1,2-3])], iss(".Cage~0~R1C1~R2C3~R1C1")-[different([1-1,2-3])],
          iss(".GreaterThan~R1C1~R1C2~R1C1")-[increasing([1-2,1-1])], iss(".Cage~5~R1C1~R2C3~R1C1")-[different([1-1,2-3]), total(5,[1-1,2-3,1-1])],
          json("'killercage':[{'cells':['R1C1','R2C3','R1C1']}]")-[different([1-1,2-3])],
          json("'littlekillersum':[{'cell':'R0C4','direction':'DL','value':'0'}]")-[]
        ])), all(Read == [ss(2, Clues)])]) :-
    text(Source, Text),
    skysudoku_read(text(Text), Read).
test(what_may_mean_two_things, [forall(member(Source,
        [ json("'killercage':[{'cells':['R1C1','R2C3','R1C1'],'value':'5'}]"), json("'negative':['difference']"),
          json("'arrow':[{'cells':['R1C2','R1C1'],'lines':[['R1C2','R2C2']]}]"), iss(".Or.Thermo~R1C1~R1C2"), iss(".End"),
          iss(".Or.AntiKing.End"), iss(".StrictXV.Or.V~R1C1~R1C2.~R1C1_1.End"), iss(".Quad~R1C1~1.Quad~R1C1~2"), iss(".Pair~AAAAB~_~R1C1~R1C2"),
          iss(".NFA~_~_~R1C1"),
          iss(".Renban~R1C1~R1C2~R1C1"), json("'renban':[{'lines':[['R1C1','R1C2','R2C2','R1C1']]}]"),
          json("'xsum':[{'cell':'R2C5','value':'0'}]"), json("'ratio':[{'cells':['R1C1','R1C2'],'value':'0'}]")
        ])), throws(error(syntax_error(_), _))]) :-
    text(Source, Text),
    skysudoku_read(text(Text), _).
test(diagonals_stay_with_another_shape, all(Read == [ss(diagonals(latin(4)), [])])) :-
    skysudoku_read(text(".Shape~4x4.Diagonal~1.Diagonal~-1"), Read, [shape(latin(4))]).
test(what_iss_reads_otherwise, [forall(member(Items, [".Sandwich~0~R1.Sandwich~5~R1", ".Skyscraper~R1~2.Skyscraper~R1~3",
                                                      ".LittleKiller~5~R1C1.LittleKiller~8~R1C1", ".XSum~R1~0~5"])),
                                throws(error(syntax_error(_), _))]) :-
    text(iss(Items), Text),
    skysudoku_read(text(Text), _).
test(a_dot_lifts_non_consecutive, Spared == [[1-1,1-2]]) :-
    json("'nonconsecutive':true,'difference':[{'cells':['R1C2','R1C1']}]", Text),
    once(skysudoku_read(text(Text), ss(2, Clues))),
    findall([R-C, S-D], ( maplist(between(1, 4), [R, C, S, D]), member(S-D, [R-_, _-C]), S + D - R - C =:= 1,
                          \+ memberchk(not(difference(1, [R-C, S-D])), Clues)
                        ), Spared).
test(as_iss_counts) :-
    project_file('tests/inputs/iss-counts.tsv', File),
    csv_read_file(File, [Case|Cases], [skip_header(#)]),
    forall(( member(row(Count, Text), [Case|Cases]), once(skysudoku_read(text(Text), Puzzle)) ),
           assertion(( skysudoku_count(Puzzle, Count), with_output_to(string(Again), skysudoku_write(current_output, Puzzle, [format(iss)])),
                       skysudoku_read(text(Again), Read), skysudoku_count(Read, Count)
                     ))).
test(a_composite_over_several_lines, all(Read == [ss(2, [any([g(1,1,1), all([g(2,1,1), v(2,w,2)])])])])) :-
    skysudoku_read(text(".Shape~4x4\n.Or\n  .~R1C1_1\n\n  # or else\n  .And\n    .~R1C1_2\n    .Skyscraper~R2~2\n  .End\n.End\n"), Read).
test(negative_constraints, [forall(member(Items-Keys-Kinds,
        [ ".StrictXV.V~R1C1~R1C2"-"'negative':['xv'],'xv':[{'cells':['R1C1','R1C2'],'value':'V'}]"-[total(5), total(10)],
          ".StrictKropki.BlackDot~R1C1~R1C2"-"'negative':['ratio'],'nonconsecutive':true,'ratio':[{'cells':['R1C1','R1C2']}]"-[difference(1), ratio(2)]
        ])), Denied == Expected]) :-
    maplist([Source, Puzzle]>>( text(Source, Text), once(skysudoku_read(text(Text), Puzzle)) ), [iss(Items), json(Keys)], [ss(2, Clues), ss(2, Clues)]),
    findall(Clue, member(not(Clue), Clues), Denied),
    setof(Clue, Kind^R^C^S^D^( member(Kind, Kinds), maplist(between(1, 4), [R, C, S, D]), abs(S - R) + abs(D - C) =:= 1, S + D > R + C,
                               [R, C, S, D] \== [1, 1, 1, 2], extended(Kind, [R-C, S-D], Clue) ), Expected),
    with_output_to(string(Iss), skysudoku_write(current_output, ss(2, Clues), [format(iss)])),
    assertion(( string_concat(".Shape~4x4", Items, Line), string_concat(Line, "\n", Iss) )),
    with_output_to(string(Link), skysudoku_write(current_output, ss(2, Clues), [format(fpuzzles)])),
    assertion(skysudoku_read(text(Link), ss(2, Clues))).
test(cannot_hold, [forall(member(Format-Puzzle,
        [ fpuzzles-ss(2, [non_consecutive, ratio(2,[1-1,1-2])]), fpuzzles-ss(2, [total(7,[1-1,3-1])]), iss-ss(2, [difference(2,[1-1,1-2])]),
          iss-ss(2, [sandwich(2,w,1), sandwich(3,e,1)]), iss-ss(parks(4,1), [hidden(1,w,1)]), iss-ss(latin(4), [disjoint_groups]),
          iss-ss(2, [different([1-1,2-3,1-1])]), fpuzzles-ss(2, [x_sum(0,n,1)]),
          iss-ss(2, [ratio(2,[1-1,2-2])]), fpuzzles-ss(2, [difference(1,[1-1,2-2])])
        ])), throws(error(representation_error(Format), _))]) :-
    skysudoku_write(user_output, Puzzle, [format(Format)]).
test(edge_clue, [forall(member(Kind-Top-Left-Clues,
        [ sandwich-0-5-[g(2,3,3), sandwich(0,n,1), sandwich(5,w,1)], product-120-0-[g(2,3,3), product(120,n,1)],
          v_in-2-'.'-[g(2,3,3), v_in([2],n,1)]
        ])), all(Read == [ss(2, Clues)])]) :-
    grid(Top, Left, '.', Text),
    skysudoku_read(text(Text), Read, [edge_clue(Kind)]).
test(a_zero_that_may_be_a_blank, [forall(( grid(0, 5, 0, Text) ; Text = "4:0/5//////////////" )), throws(error(syntax_error(_), _))]) :-
    skysudoku_read(text(Text), _, [edge_clue(sandwich)]).

:- end_tests(foreign_rules).
