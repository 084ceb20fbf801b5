:- module(skysudoku_dice,
          [ dice/2,                     % +Seed, -Dice
            roll/3,                     % +Dice, +Count, -Number
            pick/3,                     % +Dice, +List, -Item
            shuffle/3                   % +Dice, +List, -Shuffled
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [nth0/3]).
:- use_module(library(pairs), [pairs_values/2]).

/** <module> Random numbers that depend on a seed alone

Prolog's own generator differs between builds, and seeding it would disturb the
caller's. This is the "minimal standard" generator of Park and Miller. Dice are
changed in place, and do not repeat themselves on backtracking.

This module is internal.
*/

%!  dice(+Seed, -Dice) is det.
%
%   Seed is an integer, or `none` to draw one from Prolog's generator.

dice(none, Dice) :- !,
    Seed is random(0x7fffffff),
    dice(Seed, Dice).
dice(Seed, dice(State)) :-
    % The power is one-to-one modulo this prime, and parts neighbouring seeds.
    State is 1 + ((Seed mod 2147483579 + 123456789)^5 mod 2147483579).

%!  roll(+Dice, +Count, -Number) is det.
%
%   Number is at least 0 and less than Count.

roll(Dice, Count, Number) :-
    arg(1, Dice, Before),
    After is Before * 48271 mod 2147483647,
    nb_setarg(1, Dice, After),
    Number is After mod Count.

%!  pick(+Dice, +List, -Item) is det.

pick(Dice, List, Item) :-
    length(List, Length),
    roll(Dice, Length, Index),
    nth0(Index, List, Item).

%!  shuffle(+Dice, +List, -Shuffled) is det.

shuffle(Dice, List, Shuffled) :-
    maplist(random_key(Dice), List, Keyed),
    keysort(Keyed, Sorted),
    pairs_values(Sorted, Shuffled).

%!  random_key(+Dice, +Item, -Pair) is det.

random_key(Dice, Item, Key-Item) :-
    roll(Dice, 0x7fffffff, Key).
