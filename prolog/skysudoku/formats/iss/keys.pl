:- module(skysudoku_iss_keys,
          [ key_tuples/4,               % +Key, +Side, +Lowest, -Tuples
            tuples_key/4,               % +Tuples, +Side, +Lowest, -Key
            key_automaton/3,            % +Key, +Lowest, -Items
            automaton_key/4             % +Items, +Side, +Lowest, -Key
          ]).
:- use_module(library(dcg/basics), [remainder//1]).

/** <module> The format `iss`: the keys of Pair and NFA, which are bits written in URL-safe base 64

The key of a Pair has a bit for each two heights, with the lowest bit of each character first. That of an NFA is a stream of numbers, highest bit
first. Its header has the layout (0 for plain, 1 for packed), the bits of a state, the number of symbols, the number of sources, the
number of other sinks, and a mask of the sources that are sinks. States are numbered in that order. The arcs of each state follow.
*/

%!  key_tuples(+Key:codes, +Side, +Lowest, -Tuples) is semidet.
%!  tuples_key(+Tuples, +Side, +Lowest, -Key:atom) is det.

key_tuples(Key, Side, Lowest, Tuples) :-
    maplist(sextet, Key, Sextets),
    maplist(reverse, Sextets, Reversed),
    append(Reversed, Bits),
    findall([First, Second], ( nth0(Index, Bits, 1), First is Lowest + Index // Side, Second is Lowest + Index mod Side ), Tuples),
    forall(member([First, _], Tuples), First < Lowest + Side).

tuples_key(Tuples, Side, Lowest, Key) :-
    Tallest is Lowest + Side - 1,
    findall(Bit, ( maplist(between(Lowest, Tallest), [First, Second]), ( memberchk([First, Second], Tuples) -> Bit = 1 ; Bit = 0 ) ), Bits),
    padded(6, Bits, Reversed),
    maplist(reverse, Reversed, Sextets),
    maplist(sextet, Codes, Sextets),
    atom_codes(Key, Codes).

%!  key_automaton(+Key:codes, +Lowest, -Items) is semidet.
%
%   Items are the value of an automaton/2 clue. The empty key accepts nothing.

key_automaton([], _, []) :- !.
key_automaton(Key, Lowest, Items) :-
    maplist(sextet, Key, Sextets),
    append(Sextets, All),
    length(All, Count),
    InBytes is Count - Count mod 8,
    length(Bits, InBytes),
    append(Bits, _, All),
    phrase(( bits(2, Kind), bits(4, WidthLess1), { Width is WidthLess1 + 1 }, bits(4, LastSymbol),
             bits(Width, Sources), bits(Width, Sinks), bits(Sources, Mask),
             ( { Kind =:= 0 } -> bits(4, CountBits), { Layout = plain(CountBits) } ; { Kind-Layout = 1-packed } ),
             states(Layout, sizes(Width, LastSymbol, Lowest), 0, Arcs)
           ), Bits),
    Last is Sources + Sinks - 1,
    findall(Item, ( between(0, Last, State), ( State < Sources, Item = source(State) ; ( State >= Sources ; Mask >> State /\ 1 =:= 1 ), Item = sink(State) ) ),
            Items, Arcs).

%!  states(+Layout, +Sizes, +State, -Arcs)// is semidet.
%!  arcs(?Symbols, +Sizes, +State, -Arcs, ?Rest)// is semidet.
%
%   In the plain layout a state has the number of its arcs, and then each one's symbol and target. In the packed one it has a mask of
%   its symbols, and then their targets. The bits that are left over must be 0.

states(Layout, Sizes, State, Arcs) -->
    { Sizes = sizes(_, LastSymbol, _) },
    (   (   { Layout = plain(CountBits), CountBits > 0 }, bits(CountBits, Count), { length(Symbols, Count) }
        ;   { Layout == packed, Size is LastSymbol + 1 }, bits(Size, Mask),
            { findall(Symbol, ( between(0, LastSymbol, Symbol), Mask >> Symbol /\ 1 =:= 1 ), Symbols) }
        )
    ->  arcs(Symbols, Sizes, State, Arcs, Later),
        { Next is State + 1 },
        states(Layout, Sizes, Next, Later)
    ;   remainder(Padding),
        { maplist(==(0), Padding), Arcs = [] }
    ).

arcs([], _, _, Arcs, Arcs) --> [].
arcs([Symbol|Symbols], sizes(Width, LastSymbol, Lowest), State, [arc(State, Height, Next)|Arcs], Rest) -->
    ( { var(Symbol) } -> { width(LastSymbol, SymbolBits) }, bits(SymbolBits, Symbol) ; [] ),
    bits(Width, Next),
    { Height is Lowest + Symbol },
    arcs(Symbols, sizes(Width, LastSymbol, Lowest), State, Arcs, Rest).

%!  automaton_key(+Items, +Side, +Lowest, -Key:atom) is semidet.
%
%   Key has the plain layout. Fails if the automaton has no source, or is too large for the header.

automaton_key(Items, Side, Lowest, Key) :-
    setof(State, member(source(State), Items), Sources),
    findall(State, member(sink(State), Items), Sinks),
    findall(State, ( member(arc(From, _, To), Items), member(State, [From, To]) ), Others),
    append(Sources, Sinks, Special),
    append(Special, Others, Repeated),
    maplist(list_to_set, [Special, Repeated], [Ends, States]),
    maplist(length, [Sources, Ends, States, Items], [SourceCount, EndCount, StateCount, MostArcs]),
    LastSymbol is Side - 1,
    maplist(width, [StateCount, MostArcs, LastSymbol], [Width, CountBits, SymbolBits]),
    CountBits < 16,
    aggregate_all(sum(1 << Nth), ( nth0(Nth, Sources, State), memberchk(State, Sinks) ), Mask),
    findall(Field,
            ( member(State, States),
              findall([SymbolBits-Symbol, Width-Target],
                      ( member(arc(State, Height, Next), Items), Symbol is Height - Lowest, between(0, LastSymbol, Symbol), once(nth0(Target, States, Next)) ),
                      Arcs),
              length(Arcs, Count),
              ( Field = CountBits-Count ; member(Arc, Arcs), member(Field, Arc) )
            ),
            Body),
    Fields = [2-0, 4-(Width - 1), 4-LastSymbol, Width-SourceCount, Width-(EndCount - SourceCount), SourceCount-Mask, 4-CountBits|Body],
    findall(Bit, ( member(Size-Number, Fields), between(1, Size, Nth), Bit is Number >> (Size - Nth) /\ 1 ), Bits),
    padded(8, Bits, Bytes),
    append(Bytes, Whole),
    padded(6, Whole, Sextets),
    maplist(sextet, Codes, Sextets),
    atom_codes(Key, Codes).

%!  width(+Number, -Bits) is det.
%!  padded(+Length, +Bits, -Runs) is det.
%!  bits(+Count, -Number)// is semidet.
%!  shifted(+Bit, +Number0, -Number) is det.

width(Number, Bits) :-
    Bits is msb(2*Number + 1).

padded(Length, Bits, Runs) :-
    length(Bits, Count),
    Missing is -Count mod Length,
    findall(0, between(1, Missing, _), Zeros),
    append(Bits, Zeros, Whole),
    runs(Length, Whole, Runs).

bits(Count, Number, Before, After) :-
    length(Bits, Count),
    append(Bits, After, Before),
    foldl(shifted, Bits, 0, Number).

shifted(Bit, Number0, Number) :-
    Number is 2*Number0 + Bit.

%!  sextet(?Code, ?Bits:list) is semidet.

sextet(Code, Bits) :-
    ( var(Code) -> foldl(shifted, Bits, 0, Number) ; true ),
    once(nth0(Number, `ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_`, Code)),
    findall(Bit, ( between(1, 6, Nth), Bit is Number >> (6 - Nth) /\ 1 ), Bits).
