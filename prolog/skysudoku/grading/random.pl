:- module(skysudoku_random,
          [ generator/2,                % +Seed, -Random
            random_below/3,             % +Random, +Count, -Number
            shuffle/3,                  % +Random, +List, -Shuffled
            some_of/4                   % +Random, +Count, +List, -Some
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/3]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module('../engine/foreign', [random_/4]).

/** <module> The engine's random numbers, which depend on a seed alone

Prolog's own generator differs between builds, and seeding it would disturb the
caller's. A generator is changed in place, and does not repeat itself on backtracking.
*/

%!  generator(+Seed, -Random) is det.
%
%   Seed is an integer, or `none` to draw one from Prolog's generator.

generator(Seed, random(State)) :-
    (   Seed == none
    ->  State is random(0x7fffffff)
    ;   State = Seed
    ).

%!  random_below(+Random, +Count, -Number:nonneg) is det.

random_below(Random, Count, Number) :-
    arg(1, Random, Seed),
    random_(Seed, Count, Number, Next),
    nb_setarg(1, Random, Next).

%!  shuffle(+Random, +List, -Shuffled) is det.

shuffle(Random, List, Shuffled) :-
    maplist(random_key(Random), List, Keyed),
    keysort(Keyed, Sorted),
    pairs_values(Sorted, Shuffled).

%!  random_key(+Random, +Item, -Pair) is det.

random_key(Random, Item, Key-Item) :-
    random_below(Random, 0x7fffffff, Key).

%!  some_of(+Random, +Count, +List, -Some) is det.
%
%   Some has Count random items of List, or all of them, shuffled, if List is shorter.

some_of(Random, Count, List, Some) :-
    shuffle(Random, List, Shuffled),
    length(Prefix, Count),
    (   append(Prefix, _, Shuffled)
    ->  Some = Prefix
    ;   Some = Shuffled
    ).
