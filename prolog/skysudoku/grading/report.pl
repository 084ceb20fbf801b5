:- module(skysudoku_report,
          [ print_table/1,              % +ResultsByFile
            write_csv/2                 % +File, +Results
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(csv), [csv_write_stream/3]).
:- use_module(library(lists), [member/2]).

/** <module> The results of a class, as a table and for a spreadsheet
*/

%!  print_table(+ResultsByFile:list(list)) is det.
%
%   A row for each file, and a column for each case.

print_table(ByFile) :-
    (   ByFile = [[_|_]|_]
    ->  ByFile = [First|_],
        aggregate_all(max(Length), ( member([result(File, _, _, _)|_], ByFile), string_length(File, Length) ), Longest),
        Width is max(7, Longest),
        format('~w~t~*|  Correct  Seconds ', ['Program', Width]),
        forall(member(result(_, Index, _, _), First), format('~|~t~d~8+', [Index])),
        nl,
        maplist(print_row(Width), ByFile)
    ;   true
    ).

%!  print_row(+Width, +Results) is det.

print_row(Width, Results) :-
    Results = [result(File, _, _, _)|_],
    aggregate_all(count, member(result(_, _, correct, _), Results), Correct),
    aggregate_all(sum(Seconds), member(result(_, _, _, Seconds), Results), Total),
    format('~s~t~*|~t~d~9+~t~2f~9+ ', [File, Width, Correct, Total]),
    forall(member(result(_, _, Verdict, _), Results),
           ( functor(Verdict, Name, _),
             ( short(Name, Short) -> true ; Short = Name ),
             format('~|~t~w~8+', [Short])
           )),
    nl.

%!  short(?Name, ?Short) is nondet.

short(correct, ok).
short(repeated, repeats).
short(not_ground, unbound).
short(undecided, many).
short(load_error, load).

%!  write_csv(+File, +Results) is det.

write_csv(File, Results) :-
    maplist(csv_row, Results, Rows),
    % Without the byte-order mark, a spreadsheet may guess another encoding.
    setup_call_cleanup(open(File, write, Out, [encoding(utf8), bom(true)]),
                       csv_write_stream(Out, [row(file, case, verdict, seconds, detail)|Rows], []),
                       close(Out)).

%!  csv_row(+Result, -Row) is det.

csv_row(result(File, Index, Verdict, Seconds), row(FileText, Index, Name, Rounded, DetailText)) :-
    functor(Verdict, Name, _),
    format(atom(Rounded), '~3f', [Seconds]),
    detail(Verdict, Detail),
    maplist(inert, [File, Detail], [FileText, DetailText]).

%!  detail(+Verdict, -Text) is det.

detail(Verdict, Text) :-
    (   Verdict = wrong(Rows, Why)
    ->  in_words(Why, Words),
        format(string(Text), '~w: ~W', [Words, Rows, [quoted(true), max_depth(200)]])
    ;   ( Verdict = raised(Error) ; Verdict = load_error(Error) )
    ->  in_words(Error, Text)
    ;   compound(Verdict)
    ->  arg(1, Verdict, Term),
        format(string(Text), '~W', [Term, [quoted(true), max_depth(200)]])
    ;   Text = ""
    ).

%!  in_words(+Message, -Text) is det.
%
%   Other terms are only written: some, such as format/2, would run goals here.

in_words(Message, Text) :-
    (   nonvar(Message),
        (   Message = error(Formal, _),
            nonvar(Formal),
            ( compound(Formal) -> compound_name_arity(Formal, Name, _) ; Name = Formal ),
            atom(Name),
            sub_atom(Name, _, _, 0, '_error'),
            Name \== resource_error
        ;   memberchk(Message, [shape, out_of_range(_, _), repeated(_, _), clue(_, _)])
        ),
        catch(message_to_string(Message, Words), error(_, _), fail)
    ->  normalize_space(string(Text), Words)
    ;   format(string(Text), '~W', [Message, [quoted(true), max_depth(20)]])
    ).

%!  inert(+Text, -Field:atom) is det.
%
%   An apostrophe in front keeps a spreadsheet from taking Text for a formula.

inert(Text, Field) :-
    text_to_string(Text, String),
    (   split_string(String, "", " \n", [Trimmed]),
        string_code(1, Trimmed, First),
        memberchk(First, `=+-@\t\r`)
    ->  atom_concat('\'', String, Field)
    ;   atom_string(Field, String)
    ).
