:- module(skysudoku_abridge,
          [ abridged/2                  % @Term, -Abridged
          ]).
:- use_module(library(terms), [mapsubterms/3, term_size/2]).

/** <module> Limits the size of a term that a program has answered or thrown
*/

%!  abridged(@Term, -Abridged) is det.
%
%   Abridged takes at most 16,000 characters to write, which is enough for a 64x64 grid, and can be read back.
%   Long texts are cut, streams and the like become atoms, and what is too large becomes `...`.

abridged(Term, Abridged) :-
    (   acyclic_term(Term),
        term_size(Term, Size),
        Size < 1 000 000,
        copy_term_nat(Term, Plain),
        call_with_inference_limit(mapsubterms(short, Plain, Short), 1 000 000, Result),
        Result \== inference_limit_exceeded,
        write_length(Short, _, [quoted(true), max_length(16 000)])
    ->  Abridged = Short
    ;   subsumes_term(error(_, _), Term),
        Term = error(Formal, Context),
        nonvar(Context)
    ->  abridged(error(Formal, _), Abridged)
    ;   Abridged = '...'
    ).

%!  short(@Term, -Short) is semidet.

short(Term, Short) :-
    (   is_dict(Term)
    ->  Short = '...'
    ;   rational(Term)
    ->  rational(Term, Numerator, Denominator),
        max(abs(Numerator), Denominator) > 10**100,
        Short = '...'
    ;   ( atom(Term) ; string(Term) )
    ->  sub_atom(Term, 0, 200, After, Start),
        After > 0,
        atom_concat(Start, '...', Short)
    ;   blob(Term, Type),
        Type \== reserved_symbol,
        format(atom(Short), '~w', [Term])
    ).
