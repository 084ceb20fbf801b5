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
sentence(missing(Rows), 'The program does not give the solution ~@', [put_term(Rows)]).
sentence(wrong(Rows, Why), 'The answer ~@ is wrong: ~w', [put_term(Rows), Clause]) :-
    violation_words(Why, Words),
    sub_string(Words, 0, 1, _, Initial),
    sub_string(Words, 1, _, 0, Rest),
    string_lower(Initial, Lower),
    string_concat(Lower, Rest, Clause).
sentence(repeated(Rows), 'The answer ~@ comes more than once', [put_term(Rows)]).
sentence(not_ground(Rows), 'The answer ~@ has variables: labeling may have been forgotten', [put_term(Rows)]).
sentence(raised(Error), 'The program raised an exception: ~@', [put_error(Error)]).
sentence(timeout, 'The program did not finish within the time limit', []).
sentence(undecided, 'The answers are right so far, but there are too many to check, or checking them took too long', []).
sentence(crashed(Status), 'The program ended its own process, with the status ~@', [put_term(Status)]).
sentence(load_error(Error), 'The program has an error: ~@', [put_error(Error)]).

%!  verdict_detail(+Verdict, -Text:string) is det.
%
%   Text describes the arguments of Verdict, and is empty if it has none.

verdict_detail(Verdict, Text) :-
    (   Verdict = wrong(Rows, Why)
    ->  violation_words(Why, Words),
        format(string(Text), '~w: ~@', [Words, put_term(Rows)])
    ;   sentence(Verdict, _, [Detail])
    ->  with_output_to(string(Text), Detail)
    ;   Text = ""
    ).

%!  violation_words(+Why, -Text:string) is det.

violation_words(Why, Text) :-
    abridged(Why, Short),
    (   ground(Short),
        memberchk(Short, [shape, out_of_range(_, _), repeated(_, _), clue(_, _)])
    ->  message_to_string(skysudoku(Short), Text)
    ;   with_output_to(string(Text), put_term(Short))
    ).

%!  put_error(+Error) is det.
%
%   Only error(Formal, _) with a Formal named `..._error` goes through Prolog's message system, because other messages can run
%   goals. Unknown procedures are worded here, because Prolog's message would suggest predicates of the grader's process.

put_error(Raised) :-
    abridged(Raised, Short),
    mapsubterms(unqualified, Short, Error),
    ( subsumes_term(error(_, _), Error) -> Error = error(Formal, Context) ; true ),
    (   callable(Formal),
        own_words(Formal, Format, Arguments)
    ->  format(Format, Arguments),
        place(Context)
    ;   callable(Formal),
        ( compound(Formal) -> compound_name_arity(Formal, Name, _) ; Name = Formal ),
        sub_atom(Name, _, _, 0, '_error'),
        catch(message_to_string(Error, Words), error(_, _), fail)
    ->  normalize_space(string(Line), Words),
        printable(Line, Text),
        write(Text)
    ;   put_term(Error)
    ).

%!  unqualified(+Term, -Plain) is semidet.

unqualified(Term, Plain) :-
    subsumes_term(user:_, Term),
    Term = user:Plain.

%!  own_words(+Formal, -Format, -Arguments) is semidet.

own_words(resource_error(Resource), 'it ran out of ~@', [What]) :-
    (   var(Resource)
    ->  What = write(memory)
    ;   memberchk(Resource, [stack, stack_overflow])
    ->  What = write('stack space, perhaps by a recursion without end')
    ;   What = put_term(Resource)
    ).
own_words(not_utf8, 'the file is not saved as UTF-8', []).
own_words(permission_error(Action, Kind, File), 'it may not use the file ~@', [put_term(File)]) :-
    Action-Kind == open-source_sink.
own_words(test_failed, 'a test of its own failed', []).
own_words(directive_failed, 'a directive failed', []).
own_words(directive_skipped(Verdict), 'a directive was left out, for it ~w', [Words]) :-
    ( memberchk(Verdict-Words, [timeout-'did not end', raised(_)-'ran out of memory']) -> true ; Words = 'ended the process' ).
own_words(existence_error(Kind, Predicate), 'there is no predicate ~@', [put_term(Predicate)]) :-
    Kind == procedure.

%!  place(@Context) is det.

place(Context) :-
    (   subsumes_term(context(_, _), Context),
        arg(1, Context, Predicate),
        nonvar(Predicate)
    ->  format(', in ~@', [put_term(Predicate)])
    ;   subsumes_term(file(_, _, _, _), Context),
        arg(2, Context, Line),
        integer(Line)
    ->  format(', at line ~d', [Line]),
        forall(( arg(1, Context, File), atom(File), file_base_name(File, Name), printable(Name, Shown) ), format(' of ~w', [Shown]))
    ;   true
    ).

%!  put_term(@Term) is det.

put_term(Term) :-
    abridged(Term, Short),
    term_variables(Short, Variables),
    maplist(anonymous, Variables, Names),
    write_term(Short, [quoted(true), max_depth(200), variable_names(Names)]).

%!  anonymous(+Variable, -Name) is det.

anonymous(Variable, '_' = Variable).
