:- module(skysudoku_registry,
          [ rule/3,                     % ?Name, ?Form, ?Fold
            rule_option/2,              % ?Name, ?Option
            rule_clue/4,                % ?Name, ?Values, ?Where, ?Clue
            rule_groups/4,              % +Name, +Where, +Shape, -Groups
            where_cells/3,              % +Where, +Shape, -Cells
            composite/3,                % ?Clue, ?Connective, ?Members
            within_rule/3,              % +Caller, +Name, :Goal
            with_fixed_rules/1,         % :Goal
            built_in_rule/3,            % +Name, :Definition, +Options
            define_rule/4               % +Caller, +Name, +Definition, +Options
          ]).
:- use_module(definition).

/** <module> The registry of rules, which are the kinds of clue

Each rule has one definition, which all other modules look up here. The built-in rules are the files in `builtin/`, and never
change once they are loaded. Any thread may replace a user's rule at any time, so a call that looks a rule up more than once
must run inside with_fixed_rules/1.
*/

:- meta_predicate built_in_rule(+, :, +), within_rule(+, +, 0), with_fixed_rules(0).
:- dynamic built_in/3, built_in_option/2, user_rule/1.

%!  define_rule(+Caller, +Name, :Definition, +Options) is det.

define_rule(Caller, Name, Definition, Options) :-
    checked_rule(Caller, user, Name, Definition, Options, rule(Name, Form, Fold, Checked)),
    (   ( built_in(Name, _, _) ; Name == count ; composite(_, Name, _) ; sub_atom(Name, 0, _, _, $) )
    ->  raise(Caller, permission_error(modify, skysudoku_rule, Name), '~q is built in', [Name])
    ;   with_mutex(skysudoku_rule,
                   sig_atomic(( retractall(user_rule(rule(Name, _, _, _))),
                                assertz(user_rule(rule(Name, Form, Fold, [own|Checked])))
                              )))
    ).

%!  built_in_rule(+Name:atom, :Definition, +Options) is det.
%
%   The directive with which the files in `builtin/` define their rules. It takes more forms and options than
%   skysudoku_rule/3. docs/architecture.md lists them.

built_in_rule(Name, Definition, Options) :-
    checked_rule(built_in_rule/3, built_in, Name, Definition, Options, rule(Name, Form, Fold, Checked)),
    Definition = Module:_,
    retractall(built_in(Name, _, _)),
    retractall(built_in_option(Name, _)),
    assertz(built_in(Name, Form, Fold)),
    forall(member(Option, [module(Module)|Checked]), assertz(built_in_option(Name, Option))).

%!  with_fixed_rules(:Goal) is nondet.
%
%   Goal sees the users' rules as they are when it begins, whatever other threads define meanwhile.

with_fixed_rules(Goal) :-
    (   nb_current(skysudoku_rules, fixed(_))
    ->  call(Goal)
    ;   user_rules(Rules),
        b_setval(skysudoku_rules, fixed(Rules)),
        call(Goal),
        b_setval(skysudoku_rules, changing)
    ).

%!  user_rules(-Rules:list) is det.
%
%   Rules are the users' rules as this call sees them, each as rule(Name, Form, Fold, Options).

user_rules(Rules) :-
    (   nb_current(skysudoku_rules, fixed(Fixed))
    ->  Rules = Fixed
    ;   with_mutex(skysudoku_rule, findall(Rule, user_rule(Rule), Rules))
    ).

%!  rule(?Name, ?Form, ?Fold) is nondet.
%
%   Form is `cell`, `edge`, `cells`, `line` or `grid`, and Fold is as checked_rule/6 gives it.

rule(Name, Form, Fold) :-
    (   nonvar(Name),
        built_in(Name, OwnForm, OwnFold)
    ->  Form-Fold = OwnForm-OwnFold
    ;   built_in(Name, Form, Fold)
    ;   user_rules(Rules),
        member(rule(Name, Form, Shared, _), Rules),
        copy_term(Shared, Fold)
    ).

%!  rule_option(?Name, ?Option) is nondet.
%
%   The rule Name has Option. Besides its declared options, a user's rule has `own`, and a built-in rule has module(Module),
%   the module in which the goals in its options run.

rule_option(Name, Option) :-
    (   nonvar(Name),
        built_in(Name, _, _)
    ->  built_in_option(Name, Option)
    ;   built_in_option(Name, Option)
    ;   user_rules(Rules),
        member(rule(Name, _, _, Options), Rules),
        member(Option, Options)
    ).

%!  rule_clue(-Name, -Values:list, -Where, +Clue) is semidet.
%!  rule_clue(+Name, ?Values:list, ?Where, -Clue) is semidet.
%
%   Takes Clue apart, or builds it. Values is [Value], or [] for a rule without a value. Where is cell(Row, Column),
%   edge(Dir, Index), cells(Cells) or `grid`. Fails if Name is not a known rule.

rule_clue(Name, Values, Where, Clue) :-
    (   compound(Clue)
    ->  compound_name_arguments(Clue, Name, Arguments),
        Arguments \== []
    ;   nonvar(Clue)
    ->  Name-Arguments = Clue-[]
    ;   atom(Name)
    ),
    rule(Name, Form, _),
    !,
    form(Form, Arguments, Values, Where),
    ( var(Clue) -> Clue =.. [Name|Arguments] ; true ).

%!  form(?Form, ?Arguments, ?Values, ?Where) is nondet.

form(cell, [Value, Row, Column], [Value], cell(Row, Column)).
form(edge, [Value, Dir, Index], [Value], edge(Dir, Index)).
form(cells, [Value, Cells], [Value], cells(Cells)).
form(line, [Cells], [], cells(Cells)).
form(grid, [], [], grid).

%!  composite(?Clue, ?Connective, ?Members) is nondet.
%
%   Clue is made of the clues Members. It has no rule or fold of its own.

composite(not(Clue), not, [Clue]).
composite(any(Clues), any, Clues).
composite(all(Clues), all, Clues).

%!  rule_groups(+Name, +Where, +Shape, -Groups:list(list)) is det.
%
%   Groups are the lists of cells on which the fold runs. The clue holds if the fold accepts the heights of each list.

rule_groups(Name, Where, Shape, Groups) :-
    once(rule(Name, _, fold(_:Asks, Split, _, _, _))),
    ignore(memberchk(shape(Shape), Asks)),
    ( Where == grid -> Whole = Shape ; where_cells(Where, Shape, Whole) ),
    findall(Group, call(Split, Whole, Group), Groups).

%!  where_cells(+Where, +Shape, -Cells) is semidet.
%
%   Cells are those of a clue at Where, in order. Fails for a rule on the whole grid.

where_cells(cell(Row, Column), _, [Row-Column]).
where_cells(edge(Dir, Index), Shape, Cells) :-
    shape_side(Shape, Side),
    edge_cells(Side, Dir, Index, Cells).
where_cells(cells(Cells), _, Cells).

%!  within_rule(+Caller, +Name, :Goal) is nondet.
%
%   Runs Goal, and rethrows its errors with Caller as their context and the rule Name in their message.

within_rule(Caller, Name, Goal) :-
    catch(Goal, error(Formal, context(Culprit, Own)),
          ( findall(Part, ( member(Detail, [Culprit, Own]), nonvar(Detail), format(atom(Part), ': ~w', [Detail]) ), Parts),
            atomic_list_concat(Parts, Details),
            raise(Caller, Formal, 'in the rule ~q~w', [Name, Details])
          )).

:- module_property(skysudoku_registry, file(Here)),
   absolute_file_name(builtin, Folder, [relative_to(Here), file_type(directory)]),
   directory_files(Folder, Entries),
   sort(Entries, Sorted),
   forall(( member(Entry, Sorted), file_name_extension(_, pl, Entry), \+ sub_atom(Entry, 0, _, _, '.') ),
          use_module(Folder/Entry, [])).
