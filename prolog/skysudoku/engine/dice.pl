:- module(skysudoku_dice,
          [ pick/3,                     % +Dice, +List, -Item
            shuffled/3,                 % +Dice, +List, -Shuffled
            roll/3,                     % +Dice, +Count, -Number
            tour/3                      % +Dice, +Side, -Cells
          ]).
:- use_module(foreign, [random_/4]).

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
%   Cells are a random Hamiltonian path of the grid, so any run of them is connected. The path starts as a zigzag, and is stirred by
%   backbite moves (Mansfield, 1982): an end is joined to one of its neighbours, and the loop that this makes is cut open.

tour(Dice, Side, Cells) :-
    findall(Row-Column, ( between(1, Side, Row), between(1, Side, Nth), ( Row mod 2 =:= 0 -> Column is Side + 1 - Nth ; Column = Nth ) ), Zigzag),
    Count is 20*Side*Side,
    numlist(1, Count, Moves),
    foldl(backbite(Dice), Moves, Zigzag, Cells).

%!  backbite(+Dice, +Move, +Path0, -Path) is det.

backbite(Dice, Move, Path0, Path) :-
    ( Move mod 8 =:= 0 -> reverse(Path0, [End|Others]) ; Path0 = [End|Others] ),
    findall(Cell, beside(End, Cell, _), Around),
    pick(Dice, Around, Bitten),
    ( append(Loop, [Bitten|Rest], Others) -> reverse([End|Loop], Back), append(Back, [Bitten|Rest], Path) ; Path = [End|Others] ).
