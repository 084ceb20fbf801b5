:- module(skysudoku_fields,
          [ field/3,                    % +Object, +Key, -Value
            content/3,                  % +Object, +Key, -Value
            has_flag/2,                 % +Object, +Key
            whole/2,                    % +Value, -Integer
            cell/2                      % +Name, -Cell
          ]).
:- use_module('../tokens').

/** <module> The format `fpuzzles`: reads the fields, numbers and cell names of its JSON
*/

%!  field(+Object, +Key, -Value) is semidet.
%!  content(+Object, +Key, -Value) is semidet.
%
%   content/3 is like field/3, but fails if the value is empty, false or null.

field(json(Pairs), Key, Value) :-
    findall(Found, member(Key = Found, Pairs), [First|Others]),
    expect(maplist(==(First), Others), 'the key "~w" has two values', [Key]),
    Value = First.

content(Object, Key, Value) :-
    field(Object, Key, Value),
    \+ memberchk(Value, [[], '', @(false), @(null)]).

%!  has_flag(+Object, +Key) is semidet.

has_flag(Object, Key) :-
    content(Object, Key, Value),
    expect(Value == @(true), '"~w" must be true or false', [Key]).

%!  whole(+Value, -Integer) is semidet.

whole(Value, Integer) :-
    (   atom(Value)
    ->  split_string(Value, "", " ", [Digits]),
        parsed(natural(Integer), Digits)
    ;   number(Value),
        abs(Value) < 1000000,
        Integer is truncate(Value),
        Integer =:= Value
    ).

%!  cell(+Name, -Cell:pair) is semidet.

cell(Name, Row-Column) :-
    atom(Name),
    parsed(( ( "R" | "r" ), natural(Row), ( "C" | "c" ), natural(Column) ), Name).
