:- module(skysudoku_shell_words,
          [ print_help/1,               % +Command
            complain/3                  % +Command, +Where, +Error
          ]).
:- use_module(library(dcg/basics), [string//1]).
:- use_module(library(solution_sequences), [distinct/2]).
:- use_module(flags).

/** <module> The help and the messages of the command line
*/

%!  print_help(+Command) is det.

print_help(all) :- !,
    format('Usage: skysudoku COMMAND [OPTIONS] [OPERANDS]~n~n'),
    forall(command(Command, _, _, Summary), format('  ~w~t~12|~w~n', [Command, Summary])),
    format('~nA file may be in any format that the library reads, and - is standard input.~n'),
    format('"help COMMAND" lists the options of a command, and --version prints the version.~n').
print_help(Command) :-
    command(Command, Operands, _, Summary),
    format('Usage: skysudoku ~w [OPTIONS] ~w~n~n~w.~n~n', [Command, Operands, Summary]),
    ( Command == generate -> format('SHAPE is a size such as 6x6, or a term such as "latin(6)", which has no boxes.~n~n') ; true ),
    forall(distinct(Name, flag(Command, Name, Type, Default, Help)),
           ( flag_spelling(Name, Spelling),
             memberchk(Type-Placeholder, [ boolean-'', text-'TEXT', any-'TERM', one_of(_)-'WORD', edge_rule-'RULE', edge_rules-'RULE', genre-'WORD', shape-'SHAPE',
                                           range-'LOW-HIGH', seconds-'SECONDS', limit(_)-'N|inf', _-'N'
                                         ]),
             format('  ~w ~w~t~26|~w', [Spelling, Placeholder, Help]),
             ( Type = one_of(Atoms) -> atomic_list_concat(Atoms, '|', Values), format(': ~w', [Values]) ; true ),
             ( Default = is(Value), \+ memberchk(Value, [any, none, "", []]) -> format(' (default: ~w)~n', [Value]) ; nl )
           )).

%!  complain(+Command, +Where, +Error) is det.
%
%   Prints Error in one line of standard error. Where is File:Line, another name for the puzzle, or `none`.

complain(Command, Where, Error) :-
    cause(Error, Cause),
    normalize_space(codes(Codes), Cause),
    phrase(with_flags(Command, Error, Line), [0'\s|Codes]),
    ( Where = File:Number -> Places = [' ', File, :, Number, :] ; Where == none -> Places = [] ; Places = [' ', Where, :] ),
    atomic_list_concat(Places, Place),
    format(user_error, 'skysudoku:~w~s~n', [Place, Line]).

%!  cause(+Error, -Text) is det.
%
%   Text is the message in Error's context, or else Prolog's full message. Existence and permission errors always get the full message,
%   because the context does not name the file.

cause(Error, Text) :-
    (   Error = refused(_, Message, _)
    ->  ( is_sentence(Message) -> Text = Message ; message_to_string(error(syntax_error(Message), _), Text) )
    ;   subsumes_term(error(_, context(_, _)), Error),
        Error = error(Formal, context(_, Words)),
        is_sentence(Words),
        \+ memberchk(Formal, [existence_error(_, _), permission_error(_, _, _)])
    ->  Text = Words
    ;   message_to_string(Error, Text)
    ).

%!  is_sentence(@Term) is semidet.

is_sentence(Term) :-
    atomic(Term),
    once(sub_atom(Term, _, _, _, ' ')).

%!  with_flags(+Command, +Error, -Codes)// is det.
%
%   Codes are the text with each option of Command spelt as a flag: `keep/1` as `--keep`, and `shape(3)` as `--shape 3`.

with_flags(Command, Error, Codes) -->
    " ",
    { flag(Command, Name, _, _, _), ( Error = refused(_, _, _), Name == from -> Option = `format` ; atom_codes(Name, Option) ) },
    { Error-Name \= refused(_, _, _)-format },
    string(Option),
    ( ( "/1" | "/2" ), ( \+ [_] | \+ \+ ( " " | "," ) ), { Argument = [] } | "(", balanced(Inner), ")", { quoted(Inner, Argument) } ),
    !,
    { flag_spelling(Name, Spelling), format(codes(Codes, Rest), ' ~w~s', [Spelling, Argument]) },
    with_flags(Command, Error, Rest).
with_flags(Command, Error, [Code|Codes]) --> [Code], !, with_flags(Command, Error, Codes).
with_flags(_, _, []) --> [].

%!  balanced(-Codes)// is nondet.
%!  quoted(+Value:codes, -Argument:codes) is det.

balanced([0'(|Codes]) --> "(", !, balanced(Inner), ")", balanced(After), { append(Inner, [0')|After], Codes) }.
balanced([Code|Codes]) --> [Code], { Code \== 0') }, !, balanced(Codes).
balanced([]) --> [].

quoted(Value, Argument) :-
    ( forall(member(Code, Value), code_type(Code, csym)) -> Argument = [0'\s|Value] ; format(codes(Argument), ' "~s"', [Value]) ).
