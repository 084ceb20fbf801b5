:- module(skysudoku_numbers,
          [ natural//1,                 % -Number
            number_field/2,             % +Number, -Field
            zeros/2,                    % +Count, -Zeros
            all_zero/1,                 % +Numbers
            leading_zeros/4             % +Most, +Numbers, -Count, -Rest
          ]).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(dcg/basics), [digit//1, digits//1]).

/** <module> Numbers in a text, where 0 is an empty place
*/

%!  natural(-Number)// is semidet.
%
%   Up to twenty digits.

natural(Number) -->
    digit(First),
    digits(Others),
    { length(Others, Count),
      Count < 20,
      number_codes(Number, [First|Others])
    }.

%!  number_field(+Number, -Field) is det.

number_field(0, '') :- !.
number_field(Number, Number).

%!  zeros(+Count, -Zeros) is det.

zeros(Count, Zeros) :-
    length(Zeros, Count),
    all_zero(Zeros).

%!  all_zero(?Numbers) is semidet.

all_zero(Numbers) :-
    maplist(=(0), Numbers).

%!  leading_zeros(+Most, +Numbers, -Count, -Rest) is semidet.
%
%   Numbers starts with Count zeros: at least one, and no more than Most.

leading_zeros(Most, [0|Numbers], Count, Rest) :-
    Fewer is Most - 1,
    (   Fewer > 0,
        leading_zeros(Fewer, Numbers, Others, Rest)
    ->  Count is Others + 1
    ;   Count = 1,
        Rest = Numbers
    ).
