:- module(skysudoku_refusals,
          [ expect/3,                   % :Goal, +Format, +Arguments
            refuse/2,                   % +Format, +Arguments
            refuse_as/3,                % +Formal, +Format, +Arguments
            refuse_rule/1,              % +Name
            refuse_cell/2,              % +Word, +Index
            refuse_bare_list/0,
            refuse_edge_lists/1,        % +Why
            must_fill/2,                % +Width, +Cells
            readable_side/1,            % +Side
            at_line/2                   % +Number, :Goal
          ]).

/** <module> Refusals: the errors that say why a text cannot be read

A refusal is thrown as refused(Formal, Message, Line). If Line is left unbound, the error names the last line that was read.
*/

:- meta_predicate at_line(+, 0), expect(0, +, +).

%!  at_line(+Number, :Goal) is nondet.

at_line(Number, Goal) :-
    catch(Goal, refused(Formal, Message, Own), ( ignore(Own = Number), throw(refused(Formal, Message, Own)) )).

%!  expect(:Goal, +Format, +Arguments) is det.

expect(Goal, Format, Arguments) :-
    ( Goal -> true ; refuse(Format, Arguments) ).

%!  refuse(+Format, +Arguments) is det.
%!  refuse_as(+Formal, +Format, +Arguments) is det.
%!  refuse_rule(+Name:text) is det.
%!  refuse_cell(+Word:text, +Index) is det.
%!  refuse_bare_list is det.
%!  refuse_edge_lists(+Why:text) is det.

refuse(Format, Arguments) :-
    refuse_as(syntax, Format, Arguments).

refuse_as(Formal, Format, Arguments) :-
    format(atom(Full), Format, Arguments),
    ( sub_atom(Full, 0, 300, _, Start) -> atom_concat(Start, '...', Message) ; Message = Full ),
    throw(refused(Formal, Message, _)).

refuse_rule(Name) :-
    atom_string(Atom, Name),
    refuse_as(domain_error(skysudoku_rule, Atom), 'the puzzle has a rule that skysudoku does not have: ~w', [Atom]).

refuse_cell(Word, Index) :-
    refuse('"~s" in cell ~d is neither a number nor a blank', [Word, Index]).

refuse_bare_list :-
    refuse('a bare list of clues needs the option format(clockwise) or format(nswe)', []).

refuse_edge_lists(Why) :-
    refuse('~w. If these are lists of edge clues, give the option format(nswe) or format(clockwise)', [Why]).

%!  must_fill(+Width, +Cells) is det.

must_fill(Width, Cells) :-
    expect(length(Cells, Width), 'this row does not have ~d cells', [Width]).

%!  readable_side(+Side:integer) is det.

readable_side(Side) :-
    side_limit(Most, Sentence),
    ( Side > Most -> refuse_as(representation_error(max_skysudoku_side), Sentence, []) ; true ),
    expect(Side > 0, 'the side of a grid is at least 1', []).
