:- module(skysudoku_reports,
          [ read_report/4,              % +File, +Root, +Question, -Report
            is_reply/2,                 % +Question, @Report
            without_root/3              % +Root, +Term, -Short
          ]).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(error), [is_of_type/2]).
:- use_module(library(lists), [member/2]).
:- use_module(library(terms), [mapsubterms/3]).

/** <module> Reads and validates the reports of a worker process

The student's program runs in the worker, and could forge a report. So a report is accepted only in one of the forms listed here, and
no form can claim that an answer is correct.
*/

%!  read_report(+File, +Root, +Question, -Report) is semidet.

read_report(File, Root, Question, Report) :-
    catch(( size_file(File, Bytes),
            Bytes < 100 000 000,
            setup_call_cleanup(open(File, read, In, [encoding(utf8)]), read_term(In, Term, [module(system), quasi_quotations(_)]), close(In))
          ),
          error(_, _), fail),
    is_reply(Question, Term),
    (   Term = outcome(Answers, End, Seconds, Effort)
    ->  without_root(Root, End, Short),
        Report = outcome(Answers, Short, Seconds, Effort)
    ;   without_root(Root, Term, Report)
    ).

%!  is_reply(+Question, @Report) is semidet.

is_reply(Question, Report) :-
    reply(Question, Form, Test),
    subsumes_term(Form, Report),
    \+ \+ ( Form = Report, call(Test) ),
    !.

%!  reply(?Question, ?Form, ?Test) is nondet.

reply(load, ready(Problems), is_list(Problems)).
reply(load, unready([_|Problems]), is_list(Problems)).
reply(directive, File:Line:Character, ( atom(File), integer(Line), integer(Character) )).
reply(halt, crashed(exit(Code)), integer(Code)).
reply(answers(_, _), outcome(Answers, End, Seconds, Effort), ( is_list(Answers), is_end(End), is_time(Seconds), is_effort(Effort) )).
reply(domains(_), domains(Domains), is_of_type(list(list(list(integer))), Domains)).
reply(domains(_), unseen, true).
reply(tweaks(_), tweaks(Tweaks), is_of_type(list(oneof([ff, all_distinct])), Tweaks)).
reply(origin, origin(Homes, Rules, Loaded), ( integer(Rules), maplist(is_of_type(list(atom)), [Homes, Loaded]) )).

:- public is_end/1, is_time/1, is_effort/1.

%!  is_end(@End) is semidet.
%!  is_time(@Seconds) is semidet.
%!  is_effort(@Effort) is semidet.

is_end(End) :-
    member(Form, [exhausted, stopped, timeout, raised(_)]),
    subsumes_term(Form, End).

is_time(Seconds) :-
    number(Seconds),
    Seconds >= 0,
    Seconds < 1.0e12.

is_effort(Effort) :-
    ground(Effort),
    (   Effort == unknown
    ;   memberchk(Effort, [took([seconds(Seconds), inferences(Count)]), cut_off([seconds(Seconds), inferences(Count)])]),
        number(Seconds),
        integer(Count)
    ).

%!  without_root(+Root, +Term, -Short) is det.
%
%   Strips the folder Root from the file names in Term. Root is a temporary copy, whose path means nothing to the student.

without_root(Root, Term, Short) :-
    atom_concat(Root, /, Prefix),
    mapsubterms(without_prefix(Prefix), Term, Short).

%!  without_prefix(+Prefix, @Term, -Rest) is semidet.

without_prefix(Prefix, Term, Rest) :-
    atom(Term),
    atom_concat(Prefix, Rest, Term).
