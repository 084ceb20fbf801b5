:- module(skysudoku_read,
          [ skysudoku_read/2,           % +Source, -Puzzle
            skysudoku_read/3            % +Source, -Puzzle, +Options
          ]).
:- use_module(options).
:- use_module('../pure/puzzle').
:- use_module('../pure/shape').
:- use_module('../formats/source').
:- use_module('../formats/detect').
:- use_module('../formats/fpuzzles', [read_fpuzzles/3]).
:- use_module('../formats/iss', [read_iss/3]).
:- use_module('../formats/line', [read_line/3]).
:- use_module('../formats/lists', [read_list/4]).
:- use_module('../formats/puzzlink', [read_puzzlink/2]).
:- use_module('../formats/table', [read_table/4]).
:- use_module('../formats/terms', [read_terms/4]).
:- use_module('../formats/towers', [read_towers/3]).

/** <module> Reads puzzles in the formats that people have

Load this through library(skysudoku).
*/

:- predicate_options(skysudoku_read/3, 3, [format(atom), shape(any)]).

%!  skysudoku_read(+Source, -Puzzle) is nondet.
%!  skysudoku_read(+Source, -Puzzle, +Options) is nondet.
%
%   Puzzle is each puzzle in Source in turn, which is file(Path), stream(Stream)
%   or text(Text). Each is read only when it is asked for. Options:
%
%     - format(+Format)
%       One of `prolog`, `grid`, `line`, `towers`, `puzzlink`, `iss`, `fpuzzles`,
%       `clockwise` and `nswe`. Only the last two need to be named.
%     - shape(+Shape)
%       The shape, where the text does not say it or says another of that side.
%
%   @error syntax_error(Cause) for a text that is no puzzle, or needs an option.
%   @error domain_error(skysudoku_rule, Name) for a rule that we do not have.
%   @error representation_error(max_skysudoku_text) if the text of one puzzle is
%          longer than 1,048,576 characters.

skysudoku_read(Source, Puzzle) :-
    read_source(skysudoku_read/2, Source, Puzzle, []).

skysudoku_read(Source, Puzzle, Options) :-
    read_source(skysudoku_read/3, Source, Puzzle, Options).

%!  read_source(+Caller, +Source, -Puzzle, +Options) is nondet.

read_source(Caller, Source, Puzzle, Options) :-
    option_value(Caller, Options, format(Format),
                 one_of([prolog, grid, line, towers, puzzlink, iss, fpuzzles, clockwise, nswe]), any),
    Absent = absent(_),
    option_value(Caller, Options, shape(Shape), any, Absent),
    (   Shape == Absent
    ->  Wanted = any
    ;   must_be_shape(Caller, Shape, Wanted)
    ),
    with_lines(Caller, Source, Lines, each_puzzle(Lines, Format, Wanted, Found)),
    Puzzle = Found.

%!  each_puzzle(+Lines, +Format, +Shape, -Puzzle) is nondet.

each_puzzle(Lines, Format, Shape, Puzzle) :-
    expected_box(Shape, Box),
    State = state(Format, none),
    repeat,
    start_record(Lines),
    (   next_line(Lines, Line)
    ->  arg(1, State, Expected),
        line_kind(Expected, Box, Line, Kind),
        Kind \== ignored,
        % Nothing but Prolog can follow Prolog.
        (   Kind == prolog
        ->  nb_setarg(1, State, prolog)
        ;   true
        ),
        record(Kind, Lines, Line, Box, Raw, Number),
        at_line(Number, checked(Raw, Shape, Puzzle)),
        nb_setarg(2, State, some)
    ;   !,
        arg(2, State, none),
        refuse('there is no puzzle in this text', [])
    ).

%!  expected_box(+Shape, -Box) is det.
%
%   All that a reader needs of the option shape/1.

expected_box(Shape, Box) :-
    (   Shape == any
    ->  Box = any
    ;   shape_box(Shape, Own)
    ->  Box = Own
    ;   shape_side(Shape, Side),
        Box = box(1, Side)
    ).

%!  record(+Kind, +Lines, +First:string, +Box, -Raw, -LineNumber) is nondet.
%
%   Raw is a puzzle, not yet checked, in the text that starts with the line First.

record(prolog, Lines, Line, _, Raw, Number) :- !,
    read_terms(Lines, Line, Raw, Number).
record(Kind, Lines, Line, Box, Raw, Number) :-
    line_number(Lines, Number),
    single(Kind, Lines, Line, Box, Raw).

%!  single(+Kind, +Lines, +First:string, +Box, -Raw) is det.

single(grid, Lines, Line, Box, Raw) :- read_table(Lines, Line, Box, Raw), refuse_notes(Lines).
single(line, _, Line, Box, Raw) :- read_line(Line, Box, Raw).
single(towers, Lines, Line, _, Raw) :- read_towers(Lines, Line, Raw).
single(puzzlink, _, Line, _, Raw) :- read_puzzlink(Line, Raw).
single(iss, Lines, Line, _, Raw) :- read_iss(Lines, Line, Raw).
single(fpuzzles, Lines, Line, _, Raw) :- read_fpuzzles(Lines, Line, Raw).
single(clockwise, Lines, Line, _, Raw) :- read_list(clockwise, Lines, Line, Raw).
single(nswe, Lines, Line, _, Raw) :- read_list(nswe, Lines, Line, Raw).

%!  refuse_notes(+Lines) is det.
%
%   Below a printed variant they hold rules, which would pass for titles.

refuse_notes(Lines) :-
    (   next_line(Lines, Line)
    ->  ( string_concat("Also: ", _, Line) -> refuse_rule(rule_in_words) ; put_back(Lines, Line) )
    ;   true
    ).

%!  checked(+Raw, +Wanted, -Puzzle) is det.

checked(Raw, Wanted, ss(Shape, Clues)) :-
    (   Wanted \== any,
        subsumes_term(ss(_, _), Raw)
    ->  Raw = ss(Spelling, Listed),
        checked(ss(Spelling, []), any, ss(Own, _)),
        shape_side(Own, Side),
        (   shape_side(Wanted, Side)
        ->  checked(ss(Wanted, Listed), any, ss(Shape, Clues))
        ;   refuse('this puzzle has side ~d, which is not that of the option shape/1', [Side])
        )
    ;   catch(must_be_puzzle(_, Raw, Shape), error(Formal, context(_, Message)), bad_puzzle(Formal, Message)),
        Raw = ss(_, Clues)
    ).

%!  bad_puzzle(+Formal, +Message) is erroneous.

bad_puzzle(representation_error(Limit), Message) :- !,
    refuse_as(representation_error(Limit), '~w', [Message]).
bad_puzzle(_, Message) :-
    refuse('~w', [Message]).
