:- module(skysudoku_dice,
          [ pick/3,                     % +Dice, +List, -Item
            shuffled/3,                 % +Dice, +List, -Shuffled
            roll/3,                     % +Dice, +Count, -Number
            tour/3                      % +Dice, +Side, -Cells
          ]).
:- use_module(foreign, [random_/4, tour_/3]).

/** <module> Random choices that depend on a seed alone

Dice is dice(Seed). The seed is updated destructively, so a retry after backtracking draws something else.
*/

%!  pick(+Dice, +List, -Item) is semidet.
%!  shuffled(+Dice, +List, -Shuffled) is det.
%!  roll(+Dice, +Count, -Number) is det.

pick(Dice, [First|Others], Item) :-
    length([First|Others], Count),
    roll(Dice, Count, Index),
    nth0(Index, [First|Others], Item).

shuffled(Dice, List, Shuffled) :-
    findall(Key-Item, ( member(Item, List), roll(Dice, 0x7fffffff, Key) ), Pairs),
    keysort(Pairs, Sorted),
    pairs_values(Sorted, Shuffled).

roll(Dice, Count, Number) :-
    arg(1, Dice, Seed),
    random_(Seed, Count, Number, Next),
    nb_setarg(1, Dice, Next).

%!  tour(+Dice, +Side, -Cells) is det.
%
%   Cells are a random Hamiltonian path of the grid, so any run of them is connected.

tour(Dice, Side, Cells) :-
    roll(Dice, 0x7fffffff, Seed),
    tour_(Seed, Side, Cells).
