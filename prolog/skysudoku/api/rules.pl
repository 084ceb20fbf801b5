:- module(skysudoku_user_rules,
          [ skysudoku_rule/2,           % +Name, :Definition
            skysudoku_rule/3            % +Name, :Definition, +Options
          ]).
:- use_module('../core/help', [declare_options/2]).
:- autoload('../rules/registry', [define_rule/4]).

/** <module> Rules of your own

Load this through library(skysudoku) or library(skysudoku/clpfd).
*/

:- meta_predicate skysudoku_rule(+, :), skysudoku_rule(+, :, +).
:- declare_options(skysudoku_rule/3, [words(text), says(list), value(atom, any), asks(list), drawn(any), distinct(boolean), lengths(integer, integer)]).

%!  skysudoku_rule(+Name:atom, :Definition) is det.
%!  skysudoku_rule(+Name:atom, :Definition, +Options) is det.
%
%   Defines the rule Name, a new kind of clue that every predicate accepts, in every module and thread. It replaces an
%   earlier rule of yours with that name, but a call that has already begun keeps the earlier definition. Definition is a
%   fold over the heights of the clue's cells:
%
%     - edge(Start, Step, Result)
%       For clues Name(Value, Dir, Index), which hold if call(Result, State, Value) at the end.
%     - cells(Start, Step, Result)
%       The same for Name(Value, Cells).
%     - line(Start, Step, Accept)
%       For clues Name(Cells), which hold if call(Accept, State) at the end.
%
%   call(Start, Tallest, State0) gives the first state. call(Step, Height, State0, State) gives the next, or fails, which
%   rejects the heights. States must be ground. Step is also called on sequences in which a height repeats. Options:
%
%     - words(+Text)
%       A sentence that explains the rule to a player, for pictures and booklets.
%     - says(+Pieces)
%       A template that puts one clue into words, such as `[cells(" + "), " = ", value]`.
%     - value(+Noun, +Type)
%       The value of each clue must be of Type, such as `natural` or `list(height)`.
%     - asks(+Questions)
%       Any of value(Value), cells(Cells) and shape(Shape). These variables are bound for each clue, and Definition may share them.
%     - drawn(+Look)
%       How a picture shows the clues: `circled` on the edge, or `cage`, `shade`, `thermometer`, `diagonal`, dots(Fill), line(Colour) or arrow(Colour).
%     - distinct
%       The heights of the clue's cells must also differ.
%     - lengths(+Least, +Most)
%       How many cells the generator gives such a clue.
%
%   @error permission_error(modify, skysudoku_rule, Name) for a built-in rule.
%   @error domain_error(skysudoku_rule_option, Option) for any other option.

skysudoku_rule(Name, Definition) :-
    define_rule(skysudoku_rule/2, Name, Definition, []).

skysudoku_rule(Name, Definition, Options) :-
    define_rule(skysudoku_rule/3, Name, Definition, Options).
