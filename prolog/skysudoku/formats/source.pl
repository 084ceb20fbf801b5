:- module(skysudoku_source,
          [ with_lines/4,               % +Caller, +Source, -Lines, :Goal
            start_record/1,             % +Lines
            next_line/2,                % +Lines, -Line
            put_back/2,                 % +Lines, +Line
            line_number/2,              % +Lines, -Number
            text_limit/1,               % -Characters
            at_line/2,                  % +Number, :Goal
            refuse/2,                   % +Format, +Arguments
            refuse_as/3,                % +Formal, +Format, +Arguments
            refuse_rule/1,              % +Name
            refuse_length/0,
            readable_side/1,            % +Side
            trimmed/2                   % +Line, -Text
          ]).
:- use_module(library(error), [is_of_type/2]).
:- use_module('../pure/errors', [raise/4]).
:- use_module('../pure/shape', [side_limit/2]).

/** <module> A source of puzzles as lines, and the errors of reading it

A record is the text of one puzzle. Its length is limited, so that a file that is
no puzzle cannot fill the memory. Lines is changed in place.

This module is internal, as are all in this folder.
*/

:- meta_predicate
    with_lines(+, +, -, 0),
    at_line(+, 0).

:- set_prolog_flag(optimise, true).

%!  text_limit(-Characters) is det.

text_limit(1048576).

%!  with_lines(+Caller, +Source, -Lines, :Goal) is nondet.
%
%   Calls Goal with Source open, and turns a refusal into an error term.

with_lines(Caller, Source, Lines, Goal) :-
    setup_call_cleanup(open_source(Caller, Source, Stream),
                       ( first_line(Stream, First),
                         Before is First - 1,
                         Lines = lines(Stream, Before, 0, none),
                         catch(Goal, refused(Formal, Message, Number),
                               report(Caller, Source, Lines, Formal, Message, Number))
                       ),
                       close_source(Source, Stream)).

%!  open_source(+Caller, @Source, -Stream) is det.

open_source(Caller, Source, Stream) :-
    (   ( var(Source) ; compound(Source), arg(1, Source, Argument), var(Argument) )
    ->  raise(Caller, instantiation_error, 'the source is unbound', [])
    ;   Source = file(Path)
    ->  (   is_of_type(text, Path)
        ->  ( atomic(Path) -> File = Path ; text_to_string(Path, File) )
        ;   absolute_file_name(Path, File)
        ),
        (   exists_directory(File)
        ->  raise(Caller, permission_error(open, source_sink, Path), 'it is a folder', [])
        ;   catch(open(File, read, Stream, [encoding(utf8), bom(true)]),
                  error(Formal, context(_, Message)),
                  throw(error(Formal, context(Caller, Message))))
        )
    ;   Source = text(Text)
    ->  (   is_of_type(text, Text)
        ->  text_to_string(Text, String),
            open_string(String, Stream)
        ;   raise(Caller, type_error(text, Text), 'text/1 needs a string, an atom or a list of characters', [])
        )
    ;   Source = stream(Stream)
    ->  (   is_stream(Stream)
        ->  true
        ;   raise(Caller, existence_error(stream, Stream), 'stream/1 needs an open stream', [])
        )
    ;   raise(Caller, domain_error(skysudoku_source, Source), 'a source is file(Path), stream(Stream) or text(Text)', [])
    ).

%!  close_source(+Source, +Stream) is det.

close_source(stream(_), _) :- !.
close_source(_, Stream) :-
    close(Stream).

%!  first_line(+Stream, -Number) is det.

first_line(Stream, Number) :-
    (   stream_property(Stream, position(Position))
    ->  stream_position_data(line_count, Position, Count),
        Number is max(1, Count)
    ;   Number = 1
    ).

%!  start_record(+Lines) is det.

start_record(Lines) :-
    text_limit(Limit),
    nb_setarg(3, Lines, Limit).

%!  line_number(+Lines, -Number) is det.
%
%   Number belongs to the last line that next_line/2 gave.

line_number(Lines, Number) :-
    arg(2, Lines, Number).

%!  next_line(+Lines, -Line:string) is semidet.
%
%   Fails at the end. A line ends in LF, CR or both.

next_line(Lines, Line) :-
    Lines = lines(Stream, Before, Room, Waiting),
    Number is Before + 1,
    (   string(Waiting)
    ->  nb_setarg(4, Lines, none),
        nb_setarg(2, Lines, Number),
        Line = Waiting
    ;   Waiting == none,
        get_code(Stream, First),
        (   First == -1
        ->  nb_setarg(4, Lines, end),
            fail
        ;   nb_setarg(2, Lines, Number),
            line_codes(First, Stream, Room, Left, Codes),
            nb_setarg(3, Lines, Left),
            string_codes(Line, Codes)
        )
    ).

%!  line_codes(+Code, +Stream, +Room, -Left, -Codes) is det.

line_codes(Code, Stream, Room, Left, Codes) :-
    Rest is Room - 1,
    (   Room =< 0
    ->  refuse_length
    ;   Code > 0'\r, Code =\= 0xfeff
    ->  Codes = [Code|More],
        get_code(Stream, Next),
        line_codes(Next, Stream, Rest, Left, More)
    ;   ( Code =:= 0'\n ; Code =:= -1 ; Code =:= 0'\r, \+ peek_code(Stream, 0'\n) )
    ->  Codes = [],
        Left = Rest
    ;   Code =:= 0
    ->  refuse('this is not text, or it is UTF-16 without a byte-order mark', [])
    ;   ( Code =:= 0'\t -> Codes = [Code|More] ; Codes = More ),
        get_code(Stream, Next),
        line_codes(Next, Stream, Rest, Left, More)
    ).

%!  put_back(+Lines, +Line) is det.
%
%   The last line belongs to the next record.

put_back(Lines, Line) :-
    arg(2, Lines, Number),
    Before is Number - 1,
    nb_setarg(2, Lines, Before),
    nb_setarg(4, Lines, Line).

%!  trimmed(+Line, -Text:string) is det.
%
%   Text is Line without the blanks, quotes and empty fields around it.

trimmed(Line, Text) :-
    split_string(Line, "", " \t\u00a0\"',;", [Text]).

%!  at_line(+Number, :Goal) is nondet.
%
%   A refusal in Goal is about line Number, and not about the last one read.

at_line(Number, Goal) :-
    catch(Goal, refused(Formal, Message, Own),
          ( ignore(Own = Number), throw(refused(Formal, Message, Own)) )).

%!  refuse(+Format, +Arguments) is erroneous.

refuse(Format, Arguments) :-
    refuse_as(syntax, Format, Arguments).

%!  refuse_as(+Formal, +Format, +Arguments) is erroneous.

refuse_as(Formal, Format, Arguments) :-
    format(atom(Full), Format, Arguments),
    (   sub_atom(Full, 0, 300, _, Start)
    ->  atom_concat(Start, '...', Message)
    ;   Message = Full
    ),
    throw(refused(Formal, Message, _)).

%!  refuse_rule(+Name:text) is erroneous.

refuse_rule(Name) :-
    atom_string(Atom, Name),
    refuse_as(domain_error(skysudoku_rule, Atom), 'the puzzle has a rule that skysudoku does not have: ~w', [Atom]).

%!  refuse_length is erroneous.

refuse_length :-
    text_limit(Limit),
    refuse_as(representation_error(max_skysudoku_text), 'the text of a puzzle has at most ~D characters', [Limit]).

%!  readable_side(+Side:integer) is det.

readable_side(Side) :-
    (   side_limit(Most, Sentence),
        Side > Most
    ->  refuse_as(representation_error(max_skysudoku_side), Sentence, [])
    ;   Side < 1
    ->  refuse('the side of a grid is at least 1', [])
    ;   true
    ).

%!  report(+Caller, +Source, +Lines, +Formal, +Message, ?Number) is erroneous.

report(Caller, Source, lines(Stream, Last, _, _), Formal, Message, Number) :-
    ignore(Number is max(1, Last)),
    (   Formal \== syntax
    ->  raise(Caller, Formal, 'line ~d: ~w', [Number, Message])
    ;   Source = file(Path)
    ->  throw(error(syntax_error(Message), file(Path, Number, -1, 0)))
    ;   throw(error(syntax_error(Message), stream(Stream, Number, 0, 0)))
    ).
