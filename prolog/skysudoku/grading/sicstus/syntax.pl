:- module(skysudoku_sicstus_syntax,
          [ extend_syntax/1             % +File
          ]).
:- use_module(library(dcg/basics), [blank//0, blanks//0, string//1, string_without//2, whites//0]).
:- use_module(library(prolog_wrap), [wrap_predicate/4]).
:- use_module(library(readutil), [read_file_to_codes/3]).
:- use_module('../blame', [is_program/1]).
:- use_module(features).

/** <module> Reads the clauses that only SICStus can read
*/

%!  extend_syntax(+File) is det.
%
%   Each SICStus operator is declared only if File seems to use it, because it changes how `block-1` or `\+ do` is read. A
%   comment may look like a loop, so finding `do` does not mark the program as one for SICStus.

extend_syntax(File) :-
    read_file_to_codes(File, Codes, [encoding(octet)]),
    forall(( member(op(Priority, Type, Name), [op(1150, fx, mode), op(1150, fx, block), op(1100, xfy, do)]),
             once(phrase(( string(_), use(Name) ), [0'\n|Codes], _))
           ),
           ( op(Priority, Type, user:Name),
             ( Name == do -> true ; mark_for_sicstus ),
             ( Name == block -> use_module(user:library(dialect/sicstus/block)) ; true )
           )),
    string_codes(Text, Codes),
    (   ( prefixed_brace(Text, _) ; indexical_neck(Text, _) )
    ->  wrap_predicate(system:read_clause(In, Term, Options), sicstus, Native,
                       skysudoku_sicstus_syntax:read_clause(In, Term, Options, Native))
    ;   true
    ).

%!  use(+Name)// is nondet.
%
%   Matches text that looks like a use of the SICStus operator Name.

use(mode) --> directive, "mode", blank.
use(block) --> directive, "block", blank.
use(do) --> ")", blanks, ( [] | "%", string_without("\n", _), blanks ), "do", ( blank | "(" ).

%!  directive// is nondet.

directive --> ( "\n" | "." ), whites, ":-", blanks.

%!  prefixed_brace(+Text, -Offset) is nondet.
%
%   The brace at Offset may follow a prefix operator, which SWI-Prolog takes for the tag of a dict.

prefixed_brace(Text, Offset) :-
    sub_string(Text, Offset, 1, _, "{"),
    succ(Before, Offset),
    sub_atom(Text, Before, 1, _, Symbol),
    memberchk(Symbol, [\, +, -]).

%!  indexical_neck(+Text, -Offset) is nondet.
%
%   Offset is that of `+:` or a like operator between the head and body of a SICStus indexical (a user's propagator). `-:`, `+?` and
%   `-?` count only in a program known to be for SICStus, because elsewhere `-:` is likely a slip for `:-`.

indexical_neck(Text, Offset) :-
    ( Neck = "+:" ; is_for_sicstus, member(Neck, ["-:", "+?", "-?"]) ),
    sub_string(Text, Offset, _, _, Neck).

%!  read_clause(+In, -Term, +Options, :Native) is semidet.
%
%   Reads as the Native reader does, except that a clause with a syntax error is first tried as SICStus syntax.

:- public read_clause/4.

read_clause(In, Term, Options, Native) :-
    (   prolog_load_context(module, Module),
        is_program(Module),
        stream_property(In, reposition(true)),
        stream_property(In, position(Start))
    ->  (   \+ catch(read_term(In, _, [module(Module)]), error(syntax_error(_), _), fail),
            set_stream_position(In, Start),
            catch('$raw_read'(In, Text), error(syntax_error(_), _), fail),
            sicstus_clause(Text, Term, [module(Module), variable_names(Names)])
        ->  mark_for_sicstus,
            ignore(memberchk(variable_names(Names), Options)),
            ignore(memberchk(term_position(Start), Options))
        ;   set_stream_position(In, Start),
            call(Native)
        )
    ;   call(Native)
    ).

%!  sicstus_clause(+Text, -Clause, +Options) is semidet.
%
%   An indexical is read as a clause that raises an error. A term such as `\{0}` is read by putting a space before its brace. Only the
%   brace at the syntax error gets a space, so that quoted text is unchanged.

sicstus_clause(Text, (Head :- skysudoku_sicstus_features:not_provided(indexicals)), Options) :-
    indexical_neck(Text, Offset),
    sub_string(Text, 0, Offset, _, Front),
    catch(term_string(Head, Front, Options), error(syntax_error(_), _), fail),
    compound(Head),
    Head \= (_ :- _),
    !.
sicstus_clause(Text, Clause, Options) :-
    catch(term_string(Clause, Text, Options), error(syntax_error(_), string(_, Place)), true),
    (   var(Place)
    ->  true
    ;   findall(Offset, ( prefixed_brace(Text, Offset), Offset =< Place ), Offsets),
        last(Offsets, Last),
        sub_string(Text, 0, Last, _, Front),
        sub_string(Text, Last, _, 0, Back),
        atomic_list_concat([Front, ' ', Back], Spaced),
        sicstus_clause(Spaced, Clause, Options)
    ).
