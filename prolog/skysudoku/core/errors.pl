:- module(skysudoku_errors,
          [ raise/4,                    % +Caller, +Formal, +Format, +Arguments
            reject/4,                   % +Caller, +Formal, +Format, +Arguments
            number_error/3,             % +Domain, @Culprit, -Formal
            must_be_between/4,          % +Caller, +Bounds, @Number, :What
            must_be_list/3              % +Caller, +What, @List
          ]).

/** <module> Errors that name their cause

Caller is the indicator of the public predicate that the user called. It goes into the context of the error.
*/

%!  raise(+Caller, +Formal, +Format, +Arguments) is det.

raise(Caller, Formal, Format, Arguments) :-
    format(atom(Message), Format, Arguments),
    throw(error(Formal, context(Caller, Message))).

%!  reject(+Caller, +Formal, +Format, +Arguments) is det.
%
%   As raise/4, but raises an instantiation error if the culprit, the second argument of Formal, is unbound.

reject(Caller, Formal, Format, Arguments) :-
    ( arg(2, Formal, Culprit), var(Culprit) -> Raised = instantiation_error ; Raised = Formal ),
    raise(Caller, Raised, Format, Arguments).

%!  number_error(+Domain, @Culprit, -Formal) is det.

number_error(Domain, Culprit, Formal) :-
    (   integer(Culprit)
    ->  Formal = domain_error(Domain, Culprit)
    ;   Formal = type_error(integer, Culprit)
    ).

%!  must_be_between(+Caller, +Bounds:pair, @Number, :What) is det.
%
%   Raises an error unless Number is an integer within Bounds. The goal What writes a name for Number in the message.

:- meta_predicate must_be_between(+, +, ?, 0).

must_be_between(Caller, Least-Most, Number, What) :-
    (   integer(Number),
        between(Least, Most, Number)
    ->  true
    ;   number_error(between(Least, Most), Number, Formal),
        with_output_to(atom(Name), What),
        reject(Caller, Formal, '~w must be an integer from ~w to ~w', [Name, Least, Most])
    ).

%!  must_be_list(+Caller, +What:text, @List) is det.

must_be_list(Caller, What, List) :-
    (   is_list(List)
    ->  true
    ;   is_of_type(list_or_partial_list, List)
    ->  raise(Caller, instantiation_error, '~w must be a proper list', [What])
    ;   raise(Caller, type_error(list, List), '~w must be a proper list', [What])
    ).
