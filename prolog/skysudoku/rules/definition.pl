:- module(skysudoku_definition,
          [ checked_rule/6              % +Caller, +Author, @Name, :Definition, @Options, -Rule
          ]).
:- autoload(library(terms), [same_functor/2]).

/** <module> Checks the definition of a rule

Author says who defines the rule: `user` or `built_in`. An unknown option is an error, because ignoring it could change what the rule
means. Users get only the options that cannot make the engine, skysudoku_violation/3 and the clpfd model disagree. The other options
assume properties of the fold that only our tests check.
*/

%!  checked_rule(+Caller, +Author, @Name, :Definition, @Options, -Rule) is det.
%
%   Rule is rule(Name, Form, fold(Asks, Split, Start, Step, End), Options), with each goal qualified by its module. Asks and Split come
%   from the options asks/1 and groups/1. They stand in the fold, because they share variables with its goals.

checked_rule(Caller, Author, Name, Module:Definition, Options, rule(Name, Form, Fold, Checked)) :-
    ( atom(Name) -> true ; reject(Caller, type_error(atom, Name), 'the name of a rule must be an atom', []) ),
    (   compound(Definition),
        compound_name_arguments(Definition, Form, [Start, Step, End]),
        ( memberchk(Form, [edge, cells, line]) ; Author == built_in, memberchk(Form, [cell, grid]) )
    ->  forall(member(Goal, [Start, Step, End]),
               ( callable(Goal) -> true ; reject(Caller, type_error(callable, Goal), 'each part of a definition must be a goal', []) ))
    ;   reject(Caller, domain_error(skysudoku_definition, Definition),
               'a definition is edge(Start, Step, Result), cells(Start, Step, Result) or line(Start, Step, Accept)', [])
    ),
    must_be_list(Caller, 'the options', Options),
    ( acyclic_term(Options) -> true ; raise(Caller, type_error(acyclic_term, Options), 'an option is cyclic', []) ),
    findall(Option, ( append(Earlier, [Written|_], Options), checked_option(Caller, Author, Form, Earlier, Written, Option) ), Checked),
    maplist(plain_option, Options, Plain),
    once(( memberchk(asks(Asks), Plain) ; Asks = [] )),
    once(( memberchk(groups(Split), Plain) ; Split = (=) )),
    Fold = fold(Module:Asks, Module:Split, Module:Start, Module:Step, Module:End).

%!  checked_option(+Caller, +Author, +Form, +Earlier, @Written, -Option) is semidet.
%
%   Option is Written in its stored form. Fails if Written is distinct(false), or if a user already gave that option in Earlier.

checked_option(Caller, Author, Form, Earlier, Written, Option) :-
    (   var(Written)
    ->  raise(Caller, instantiation_error, 'an option is unbound', [])
    ;   plain_option(Written, Plain),
        option(Plain, Allowed, Forms, Check, Needs),
        memberchk(Allowed, [user, Author])
    ->  true
    ;   raise(Caller, domain_error(skysudoku_rule_option, Written),
              'the options of a rule are words/1, says/1, drawn/1, value/2, asks/1, distinct and lengths/2', [])
    ),
    (   Author == user,
        \+ ground(Plain),
        Plain \= asks(_)
    ->  raise(Caller, instantiation_error, 'the option ~q needs ~w', [Written, Needs])
    ;   \+ memberchk(Form, Forms)
    ->  raise(Caller, domain_error(skysudoku_rule_option, Written), 'this option cannot be used with a definition ~w/3', [Form])
    ;   has_right_values(Check, Author-Form)
    ->  true
    ;   ( Plain = words(Text) -> Formal = type_error(text, Text) ; Formal = domain_error(skysudoku_rule_option, Written) ),
        raise(Caller, Formal, 'the option ~q needs ~w', [Written, Needs])
    ),
    \+ ( Author == user, member(Other, Earlier), plain_option(Other, First), same_functor(First, Plain) ),
    stored_option(Plain, Option).

%!  plain_option(+Written, -Option) is det.
%!  stored_option(+Option, -Stored) is semidet.

plain_option(Name = Value, Option) :- atom(Name), !, Option =.. [Name, Value].
plain_option(distinct, distinct(true)) :- !.
plain_option(Option, Option).

stored_option(words(Text), words(Sentence)) :- !, text_to_string(Text, Sentence).
stored_option(distinct(Boolean), distinct) :- !, Boolean == true.
stored_option(Option, Option).

%!  option(?Option, ?Author, ?Forms, ?Check, ?Needs) is nondet.
%
%   Author may use Option in a definition of one of Forms, and a built-in rule may use every option. Check is the test of the
%   option's arguments for has_right_values/2, and Needs describes that test in error messages.

option(words(Text), user, [cell, edge, cells, line, grid], is(text, Text), 'a text').
option(says(Pieces), user, [cell, edge, cells, line, grid], pieces(Pieces),
       'a list of strings and of the parts that such a clue has: value, value(and), line, cells(Separator), first, others(Separator)').
option(value(Noun, Type), user, [cell, edge, cells], all([is(atom, Noun), value_type(Type)]),
       'a noun, and one of the types height, building, natural, huge and list(Type)').
option(asks(Asks), user, [edge, cells, line], asks(Asks),
       'a list of value(Value), cells(Cells) and shape(Shape), each with a variable. A line/3 has no value').
option(distinct(Boolean), user, [cells, line, grid], is(boolean, Boolean), 'true or false').
option(lengths(Least, Most), user, [cells, line], all([is(between(1, 64), Least), is(between(Least, 64), Most)]),
       'two integers from 1 to 64, the smaller first').
option(drawn(Look), user, [cell, edge, cells, line], look(Look),
       'circled for an edge rule, or else cage, shade, thermometer, diagonal, dots(white), dots(black), line(Colour) or arrow(Colour), \c
        where Colour is green, purple, orange, teal, red, yellow or brown').
option(must(Pieces), built_in, [cell, cells, line], pieces(Pieces), 'a list as for says/1').
option(means(Text), built_in, [edge], is(string, Text), 'a string').
option(skyline, built_in, [edge, cells, line], all([]), nothing).
option(legend(Text), built_in, [edge, cells, line], is(string, Text), 'a string').
option(mark(Unicode, Ascii), built_in, [edge], all([is(char, Unicode), is(char, Ascii)]), 'two characters').
option(groups(Goal), built_in, [cells, line, grid], is(callable, Goal), 'a goal').
option(never(Pieces), built_in, [cells], pieces(Pieces), 'a list as for says/1').
option(needs(Goal, Text), built_in, [cells], all([is(callable, Goal), is(string, Text)]), 'a goal and a string').
option(usual(Goal), built_in, [cell, cells], is(callable, Goal), 'a goal').
option(not_generated, built_in, [cell, cells], all([]), nothing).
option(native(Relation), built_in, [cells, line, grid], is(oneof([different, total, cage]), Relation), 'different, total or cage').
option(technique(Name), built_in, [cell, cells, line, grid], is(oneof([one_of, increasing, pair, cage]), Name),
       'one_of, increasing, pair or cage').
option(counter, built_in, [edge, cells, line], all([]), nothing).
option(twins(Text), built_in, [edge], is(string, Text), 'a string').
option(zero, built_in, [edge], all([]), nothing).
option(no_cell_twice, built_in, [cells, line], all([]), nothing).
option(drawn(Look, Text), built_in, [cell, cells, line], all([is(callable, Look), is(string, Text)]), 'a look of draw/figures.pl, and its sentence').
option(iss(Spelling), built_in, [cell, edge, cells, line, grid], is(callable, Spelling), 'a spelling of formats/iss/write.pl').
option(fpuzzles(Spelling), built_in, [cell, edge, cells, line, grid], is(callable, Spelling), 'a spelling of formats/fpuzzles/write.pl').

%!  has_right_values(+Check, +Use:pair) is semidet.
%
%   Use is Author-Form.

has_right_values(all(Checks), Use) :-
    forall(member(Check, Checks), has_right_values(Check, Use)).
has_right_values(is(Type, Value), _) :-
    is_of_type(Type, Value).
has_right_values(look(Look), Author-Form) :-
    (   Author == built_in
    ->  memberchk(Look, [given, count, circled])
    ;   Form == edge
    ->  Look == circled
    ;   memberchk(Look, [cage, shade, thermometer, diagonal, dots(white), dots(black), line(Colour), arrow(Colour)]),
        memberchk(Colour, [green, purple, orange, teal, red, yellow, brown])
    ).
has_right_values(value_type(Type), Use) :-
    nonvar(Type),
    ( Type = list(Item) -> has_right_values(value_type(Item), Use) ; memberchk(Type, [height, building, natural, huge]) ).
has_right_values(asks(Asks), Author-Form) :-
    is_list(Asks),
    forall(member(Ask, Asks),
           ( nonvar(Ask),
             (   Ask = {_}
             ->  Author == built_in
             ;   memberchk(Ask, [value(Answer), cells(Answer), shape(Answer)]), var(Answer), Ask-Form \= value(_)-line
             )
           )).
has_right_values(pieces(Pieces), _-Form) :-
    is_list(Pieces),
    \+ maplist(==(""), Pieces),
    maplist(is_piece(Form), Pieces).

%!  is_piece(+Form, @Piece) is semidet.
%
%   text/words.pl can write Piece for each clue of that Form.

is_piece(Form, Piece) :-
    (   string(Piece)
    ->  true
    ;   ground(Piece),
        memberchk(Piece-Forms, [ value-[cell, edge, cells], value(and)-[cell, edge, cells], value(or)-[cell, edge, cells],
                                 term-[cell, edge, cells], line-[edge], first-[cells, line],
                                 cells(Separator)-[cell, cells, line], others(Separator)-[cells, line]
                               ]),
        memberchk(Form, Forms),
        ( var(Separator) -> true ; string(Separator) )
    ).
