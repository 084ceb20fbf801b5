:- module(skysudoku_clock,
          [ time_left/4                 % +Allowed, +Used, +Waited, -Left
          ]).
:- set_module(base(system)).

/** <module> When a program's time is up
*/

%!  time_left(+Allowed, +Used, +Waited, -Left) is semidet.
%
%   Fails if time is up. Allowed and Used are seconds of CPU time, which does not depend on the machine's load. Waited is
%   wall time, and its limit stops only a program that has had under a thirtieth of a processor, and so must be blocked. Left
%   is the least wall time until either limit can be reached.

time_left(Allowed, Used, Waited, Left) :-
    Left is min(Allowed - Used, 3*Allowed + 10 + 30*Used - Waited),
    Left > 0.
