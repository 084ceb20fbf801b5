:- module(skysudoku_source,
          [ with_lines/4,               % +Caller, +Source, -Lines, :Goal
            start_record/1,             % +Lines
            keep_lines/2,               % +Lines, +Line
            next_line/2,                % +Lines, -Line
            next_line_if/3,             % +Lines, :Test, -Line
            line_while/3,               % +Lines, :Test, -Line
            put_back/2,                 % +Lines, +Line
            rewind_to_second/3,         % +Lines, :IsFirst, :IsSecond
            lines_ahead/3,              % +Lines, +Most, -Ahead
            line_number/2,              % +Lines, -Number
            with_stream/5,              % +Lines, +First, +Ending, -Stream, :Goal
            is_ahead/1,                 % +Lines
            has_given_up/1,             % +Lines
            text_limit/1,               % -Characters
            refuse_length/0
          ]).
:- autoload(library(prolog_stream), [open_prolog_stream/4]).
:- autoload('../core/files', [named_path/2]).
:- reexport(tokens).

/** <module> Reads a file, a stream or a text line by line

A record is the text of one puzzle. Its length is limited here, and only here, so that a file of something else cannot fill the
memory. Lines is the term lines(Stream, Number, Room, Ending, Safe, Returned, Taken), which is changed in place. Number is that of
the last line read. Room is how many characters the record may still take. Ending is `none`, or why Stream has no more lines. A
line that starts before byte Safe can be read without a limit on its length. Returned lists the lines that were put back.
Taken has Number-Line for each line of the record, the last first, or is `none` before keep_lines/2.
*/

:- meta_predicate with_lines(+, +, -, 0), next_line_if(+, 1, -), line_while(+, 1, -), with_stream(+, +, +, -, 0).
:- meta_predicate rewind_to_second(+, 1, 1).

:- set_prolog_flag(optimise, true).

%!  text_limit(-Characters) is det.
%!  refuse_length is det.

text_limit(1048576).

refuse_length :-
    text_limit(Limit),
    refuse_as(representation_error(max_skysudoku_text), 'the text of a puzzle has at most ~D characters', [Limit]).

%!  with_lines(+Caller, +Source, -Lines, :Goal) is nondet.
%
%   Calls Goal with Source open. If Goal throws refused/3 (see refusals.pl), that becomes an ISO error with the line's number.

with_lines(Caller, Source, Lines, Goal) :-
    Refusal = refused(_, _, _),
    setup_call_cleanup(open_source(Caller, Source, Stream),
                       ( ( stream_property(Stream, position(_)) -> line_count(Stream, First) ; First = 1 ),
                         Before is max(0, First - 1),
                         ( Source = text(_) -> Safe = inf ; Safe = 0 ),
                         Lines = lines(Stream, Before, 0, none, Safe, [], none),
                         catch(( Goal ; arg(4, Lines, Refusal), throw(Refusal) ), Refusal, report(Caller, Source, Lines, Refusal))
                       ),
                       ( Source = stream(_) -> true ; close(Stream) )).

%!  open_source(+Caller, @Source, -Stream) is det.

open_source(Caller, Source, Stream) :-
    (   ( var(Source) ; compound(Source), arg(1, Source, Argument), var(Argument) )
    ->  raise(Caller, instantiation_error, 'the source is unbound', [])
    ;   Source = file(Path)
    ->  ( atom(Path) -> File = Path ; named_path(Path, File) ),
        ( exists_directory(File) -> raise(Caller, permission_error(open, source_sink, Path), 'it is a folder', []) ; true ),
        catch(open(File, read, Stream, [encoding(utf8), bom(true), newline(posix)]),
              error(Formal, context(_, Message)), throw(error(Formal, context(Caller, Message))))
    ;   Source = text(Text)
    ->  (   is_of_type(text, Text)
        ->  text_to_string(Text, String),
            open_string(String, Stream)
        ;   raise(Caller, type_error(text, Text), 'text/1 needs a string, an atom or a list of characters', [])
        )
    ;   Source = stream(Stream)
    ->  ( is_stream(Stream) -> true ; raise(Caller, existence_error(stream, Stream), 'stream/1 needs an open stream', []) )
    ;   raise(Caller, domain_error(skysudoku_source, Source), 'a source is file(Path), stream(Stream) or text(Text)', [])
    ).

%!  report(+Caller, +Source, +Lines, +Refusal) is det.

report(Caller, Source, lines(Stream, Last, _, Ending, _, _, _), Refusal) :-
    memberchk(refused(Formal, Message, Number), [Ending, Refusal]),
    ignore(Number is max(1, Last)),
    (   Formal \== syntax
    ->  raise(Caller, Formal, 'line ~d: ~w', [Number, Message])
    ;   Source = file(Path)
    ->  throw(error(syntax_error(Message), file(Path, Number, -1, 0)))
    ;   throw(error(syntax_error(Message), stream(Stream, Number, 0, 0)))
    ).

%!  start_record(+Lines) is det.

start_record(Lines) :-
    text_limit(Limit),
    nb_setarg(3, Lines, Limit),
    ( arg(7, Lines, none) -> true ; nb_setarg(7, Lines, []) ).

%!  keep_lines(+Lines, +Line) is det.
%
%   From Line on, which was just read, the lines of each record are kept for rewind_to_second/3.

keep_lines(Lines, Line) :-
    line_number(Lines, Number),
    push(7, Lines, Number-Line, []).

%!  line_number(+Lines, -Number) is det.
%
%   Number is that of the last line that was read and not put back.

line_number(lines(_, Number, _, _, _, _, _), Number).

%!  next_line(+Lines, -Line:string) is semidet.
%
%   Fails at the end. A line ends in LF, CR or both.

next_line(Lines, Line) :-
    Lines = lines(Stream, Before, Room, Ending, _, Returned, Taken),
    (   Returned = [Text|Later]
    ->  nb_linkarg(6, Lines, Later)
    ;   Ending == none,
        (   is_short(Lines)
        ->  read_string(Stream, "\n\r\0\", "\ufeff\v\f\x1a\", End, Text)
        ;   line_codes(Stream, Room, End, Codes),
            split_string(Codes, "", "\ufeff\v\f\x1a\", [Text])
        ),
        ( End == 0'\r, peek_code(Stream, 0'\n) -> get_code(Stream, _) ; true ),
        ( End == -1, Text == "" -> nb_setarg(4, Lines, end), fail ; true )
    ),
    Number is Before + 1,
    nb_setarg(2, Lines, Number),
    ( End == 0 -> give_up(Lines, refuse('this is not text, or it is UTF-16 without a byte-order mark', [])) ; true ),
    string_length(Text, Length),
    Left is Room - Length - 1,
    ( Left < 0 -> give_up(Lines, refuse_length) ; nb_setarg(3, Lines, Left) ),
    ( Taken == none -> true ; push(7, Lines, Number-Text, Taken) ),
    Line = Text.

%!  push(+Index, +Lines, +Item, +Items) is det.
%
%   Sets argument Index of Lines to [Item|Items], without copying Items. Backtracking does not undo this.

push(Index, Lines, Item, Items) :-
    duplicate_term(Item, Copy),
    nb_linkarg(Index, Lines, [Copy|Items]).

%!  give_up(+Lines, :Refuse) is det.
%!  has_given_up(+Lines) is semidet.
%
%   The goal Refuse throws a refusal. give_up/2 stores it as the Ending of Lines and rethrows it, as later line starts are unreliable.

give_up(Lines, Refuse) :-
    Refusal = refused(_, _, _),
    catch(Refuse, Refusal, nb_setarg(4, Lines, Refusal)),
    throw(Refusal).

has_given_up(lines(_, _, _, refused(_, _, _), _, _, _)).

%!  is_short(+Lines) is semidet.
%
%   The next line is known to be short enough for read_string/5, which takes no limit on length. To find that out, this peeks
%   ahead for a line end.

is_short(Lines) :-
    Lines = lines(Stream, _, _, _, Safe, _, _),
    (   Safe \== 0,
        byte_count(Stream, At),
        At < Safe
    ->  true
    ;   forall(member(Property, [file_no(_), position(_)]), stream_property(Stream, Property)),
        \+ stream_property(Stream, tty(true)),
        peeked(Stream, Ahead),
        split_string(Ahead, "\n\r", "", [_, Second|Later]),
        last([Second|Later], Open),
        maplist(string_length, [Ahead, Open], [All, Unsafe]),
        byte_count(Stream, At),
        Next is At + All - Unsafe - 1,
        nb_setarg(5, Lines, Next)
    ).

%!  peeked(+Stream, -Bytes:string) is semidet.
%
%   Bytes are the next block of Stream. Fails if a pipe does not hold so many yet, since its writer may be waiting for an answer.
%   Windows has a timeout only for sockets, so there this fails on all but files.

peeked(Stream, Bytes) :-
    stream_property(Stream, encoding(Encoding)),
    ( stream_property(Stream, timeout(Patience)) -> true ; Patience = infinite ),
    ( current_prolog_flag(unix, true) -> Wait = 0 ; stream_property(Stream, file_name(File)), exists_file(File), Wait = Patience ),
    setup_call_cleanup(( set_stream(Stream, encoding(octet)), set_stream(Stream, timeout(Wait)) ),
                       catch(peek_string(Stream, 4096, Bytes), error(timeout_error(_, _), _), fail),
                       ( set_stream(Stream, encoding(Encoding)), set_stream(Stream, timeout(Patience)) )).

%!  line_codes(+Stream, +Room, -End, -Codes) is det.

line_codes(Stream, Room, End, Codes) :-
    get_code(Stream, Code),
    (   Room >= 0,
        ( Code > 0'\r -> true ; \+ memberchk(Code, [-1, 0, 0'\n, 0'\r]) )
    ->  Codes = [Code|More],
        Rest is Room - 1,
        line_codes(Stream, Rest, End, More)
    ;   End-Codes = Code-[]
    ).

%!  next_line_if(+Lines, :Test, -Line) is semidet.
%!  line_while(+Lines, :Test, -Line) is nondet.

next_line_if(Lines, Test, Line) :-
    next_line(Lines, Line),
    ( call(Test, Line) -> true ; put_back(Lines, Line), fail ).

line_while(Lines, Test, Line) :-
    repeat,
    ( next_line_if(Lines, Test, Line) -> true ; !, fail ).

%!  put_back(+Lines, +Line) is det.

put_back(Lines, Line) :-
    Lines = lines(_, Number, Room, _, _, Returned, _),
    Before is Number - 1,
    string_length(Line, Length),
    More is Room + Length + 1,
    nb_setarg(2, Lines, Before),
    nb_setarg(3, Lines, More),
    push(6, Lines, Line, Returned).

%!  rewind_to_second(+Lines, :IsFirst, :IsSecond) is semidet.
%
%   Finds this record's first line that passes IsFirst, and then the next line that passes IsSecond. Puts back all from that line on.

rewind_to_second(Lines, IsFirst, IsSecond) :-
    Lines = lines(_, Last, _, _, _, _, Taken),
    Taken \== none,
    sort(Taken, Forwards),
    once(( append(_, [_-First|Later], Forwards), call(IsFirst, First) )),
    once(( member(Start-Second, Later), call(IsSecond, Second) )),
    sort(0, @>, Later, Backwards),
    forall(( member(Number-Line, Backwards), between(Start, Last, Number) ), put_back(Lines, Line)).

%!  is_ahead(+Lines) is semidet.
%
%   A line was put back, and is not yet read again.

is_ahead(lines(_, _, _, _, _, [_|_], _)).

%!  lines_ahead(+Lines, +Most, -Ahead:list(string)) is det.
%
%   Ahead are the next lines, up to Most of them. They are not consumed.

lines_ahead(Lines, Most, Ahead) :-
    (   Most > 0,
        next_line(Lines, Line)
    ->  Fewer is Most - 1,
        lines_ahead(Lines, Fewer, Later),
        put_back(Lines, Line),
        Ahead = [Line|Later]
    ;   Ahead = []
    ).

%!  with_stream(+Lines, +First:string, +Ending:string, -Stream, :Goal) is nondet.
%
%   Calls Goal with a Stream that holds First, the remaining lines and then Ending, for parsers such as read_term/3.

with_stream(Lines, First, Ending, Stream, Goal) :-
    put_back(Lines, First),
    b_setval(skysudoku_feed, Lines-Ending),
    setup_call_cleanup(open_prolog_stream(skysudoku_source, read, Stream, []), Goal, close(Stream)).

:- public stream_read/2, stream_close/1.

% Some parsers swallow exceptions. So the parser sees the end of the text, and with_lines/4 raises the refusal that ended it.
stream_read(_, Text) :-
    b_getval(skysudoku_feed, Lines-Ending),
    (   catch(next_line(Lines, Line), refused(_, _, _), fail)
    ->  string_concat(Line, "\n", Text)
    ;   ( arg(4, Lines, end) -> nb_setarg(4, Lines, ended), Text = Ending ; Text = "" )
    ).

stream_close(_).
