:- module(skysudoku_shrink,
          [ shrink/3,                   % :Judge, +Case, -Smallest
            is_bad/1                    % +Verdict
          ]).

/** <module> Drops clues from a puzzle for as long as a solver gets it wrong

As in delta debugging, shrink/3 tries dropping all the clues, then each half, and so on. A case is Puzzle-Verdict.
*/

:- meta_predicate shrink(2, +, -), try_without(2, +, +, -).

%!  is_bad(+Verdict) is semidet.

is_bad(Verdict) :-
    \+ memberchk(Verdict, [correct, undecided]).

%!  shrink(:Judge, +Case:pair, -Smallest:pair) is det.
%
%   call(Judge, Puzzle, Verdict) may fail, and that puzzle is then passed over. Any solver gets slow with fewer clues, so a
%   timeout counts as going wrong only if Case was a timeout too.

shrink(Judge, Case, Smallest) :-
    Case = ss(_, Clues)-_,
    try_without(Judge, Clues, Case, Smaller),
    (   Smaller = ss(_, Clues)-_
    ->  Smallest = Smaller
    ;   shrink(Judge, Smaller, Smallest)
    ).

%!  try_without(:Judge, +Run:list, +Case0, -Case) is det.

try_without(Judge, Run, Case0, Case) :-
    Case0 = ss(Shape, Clues)-Before,
    length(Run, Length),
    (   Length > 0,
        foldl(selectchk, Run, Clues, Fewer),
        call(Judge, ss(Shape, Fewer), After),
        is_bad(After),
        ( After == timeout -> Before == timeout ; true )
    ->  Case = ss(Shape, Fewer)-After
    ;   Length > 1
    ->  Half is Length // 2,
        length(Front, Half),
        append(Front, Back, Run),
        foldl(try_without(Judge), [Front, Back], Case0, Case)
    ;   Case = Case0
    ).
