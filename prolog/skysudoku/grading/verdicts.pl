:- module(skysudoku_verdicts,
          [ verdict_detail/2,           % +Verdict, -Text
            tell_verdict/1,             % +Verdict
            run_words/2                 % +Run, -Text
          ]).
:- use_module(library(terms), [mapsubterms/3]).
:- use_module('../api/violation', []).
:- use_module('../core/printable').
:- use_module(abridge).

/** <module> Verdicts in words

A verdict holds terms that the student's program made. So their size is limited, and nothing in them is ever called.
*/

:- multifile prolog:message//1.

prolog:message(skysudoku(Verdict)) -->
    { nonvar(Verdict),
      sentence(Verdict, Format, Arguments),
      format(string(Text), Format, Arguments)
    },
    [ '~w.'-[Text] ].

%!  tell_verdict(+Verdict) is det.

tell_verdict(Verdict) :-
    message_to_string(skysudoku(Verdict), Sentence),
    writeln(Sentence).

%!  run_words(+Run, -Text:string) is det.

run_words(run(Verdict, _, _, Given), Text) :-
    message_to_string(skysudoku(Verdict), Sentence),
    (   Given == all
    ->  format(string(Text), '~w It had given every solution by then. After the last one it must fail, and it went on instead.', [Sentence])
    ;   Text = Sentence
    ).

%!  sentence(+Verdict, -Format, -Arguments) is semidet.

sentence(correct, 'The program gives each solution once, and nothing else', []).
sentence(missing(Rows), 'The program does not give the solution ~w', [Text]) :-
    term_words(Rows, Text).
sentence(wrong(Rows, Why), 'The answer ~w is wrong: ~w', [Text, Clause]) :-
    term_words(Rows, Text),
    violation_words(Why, Words),
    sub_string(Words, 0, 1, _, Initial),
    sub_string(Words, 1, _, 0, Rest),
    string_lower(Initial, Lower),
    string_concat(Lower, Rest, Clause).
sentence(repeated(Rows), 'The answer ~w comes more than once', [Text]) :-
    term_words(Rows, Text).
sentence(not_ground(Rows), 'The answer ~w has variables: labeling may have been forgotten', [Text]) :-
    term_words(Rows, Text).
sentence(raised(Error), 'The program raised an exception: ~w', [Text]) :-
    error_words(Error, Text).
sentence(timeout, 'The program did not finish within the time limit', []).
sentence(undecided, 'The answers are right so far, but there are too many to check, or checking them took too long', []).
sentence(crashed(Status), 'The program ended its own process, with the status ~w', [Text]) :-
    term_words(Status, Text).
sentence(load_error(Error), 'The program has an error: ~w', [Text]) :-
    error_words(Error, Text).

%!  verdict_detail(+Verdict, -Text:string) is det.
%
%   Text describes the arguments of Verdict, and is empty if it has none.

verdict_detail(Verdict, Text) :-
    (   Verdict = wrong(Rows, Why)
    ->  violation_words(Why, Words),
        term_words(Rows, Written),
        format(string(Text), '~w: ~w', [Words, Written])
    ;   sentence(Verdict, _, [Detail])
    ->  Text = Detail
    ;   Text = ""
    ).

%!  violation_words(+Why, -Text:string) is det.

violation_words(Why, Text) :-
    abridged(Why, Short),
    (   ground(Short),
        memberchk(Short, [shape, out_of_range(_, _), repeated(_, _), clue(_, _)])
    ->  message_to_string(skysudoku(Short), Text)
    ;   term_words(Short, Text)
    ).

%!  error_words(+Error, -Text:string) is det.
%
%   Only error(Formal, _) with a Formal named `..._error` goes through Prolog's message system, because other messages can run
%   goals. Unknown procedures are worded here, because Prolog's message would suggest predicates of the grader's process.

error_words(Raised, Text) :-
    abridged(Raised, Short),
    mapsubterms(unqualified, Short, Error),
    ( subsumes_term(error(_, _), Error) -> Error = error(Formal, Context) ; true ),
    (   callable(Formal),
        own_words(Formal, Format, Arguments)
    ->  format(string(Text), '~@~@', [format(Format, Arguments), place(Context)])
    ;   callable(Formal),
        ( compound(Formal) -> compound_name_arity(Formal, Name, _) ; Name = Formal ),
        sub_atom(Name, _, _, 0, '_error'),
        catch(message_to_string(Error, Words), error(_, _), fail)
    ->  normalize_space(string(Line), Words),
        printable(Line, Text)
    ;   term_words(Error, Text)
    ).

%!  unqualified(+Term, -Plain) is semidet.

unqualified(Term, Plain) :-
    subsumes_term(user:_, Term),
    Term = user:Plain.

%!  own_words(+Formal, -Format, -Arguments) is semidet.

own_words(resource_error(Resource), 'it ran out of ~w', [What]) :-
    (   var(Resource)
    ->  What = memory
    ;   memberchk(Resource, [stack, stack_overflow])
    ->  What = 'stack space, perhaps by a recursion without end'
    ;   term_words(Resource, What)
    ).
own_words(not_utf8, 'the file is not saved as UTF-8', []).
own_words(permission_error(Action, Kind, File), 'it may not use the file ~w', [Text]) :-
    Action-Kind == open-source_sink,
    term_words(File, Text).
own_words(test_failed, 'a test of its own failed', []).
own_words(directive_failed, 'a directive failed', []).
own_words(directive_skipped(Verdict), 'a directive was left out, for it ~w', [Words]) :-
    ( memberchk(Verdict-Words, [timeout-'did not end', raised(_)-'ran out of memory']) -> true ; Words = 'ended the process' ).
own_words(existence_error(Kind, Predicate), 'there is no predicate ~w', [Text]) :-
    Kind == procedure,
    term_words(Predicate, Text).

%!  place(@Context) is det.

place(Context) :-
    (   subsumes_term(context(_, _), Context),
        arg(1, Context, Predicate),
        nonvar(Predicate)
    ->  term_words(Predicate, Text),
        format(', in ~w', [Text])
    ;   subsumes_term(file(_, _, _, _), Context),
        arg(2, Context, Line),
        integer(Line)
    ->  format(', at line ~d', [Line]),
        forall(( arg(1, Context, File), atom(File), file_base_name(File, Name), printable(Name, Shown) ), format(' of ~w', [Shown]))
    ;   true
    ).

%!  term_words(@Term, -Text:string) is det.

term_words(Term, Text) :-
    abridged(Term, Short),
    term_variables(Short, Variables),
    maplist(anonymous, Variables, Names),
    format(string(Text), '~W', [Short, [quoted(true), max_depth(200), variable_names(Names)]]).

%!  anonymous(+Variable, -Name) is det.

anonymous(Variable, '_' = Variable).
