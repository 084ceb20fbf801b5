:- module(skysudoku_reports,
          [ read_report/4,              % +File, +Root, +Question, -Report
            is_reply/2,                 % +Question, @Report
            without_root/3              % +Root, +Term, -Short
          ]).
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
    form(Question, Form, Test),
    subsumes_term(Form, Report),
    \+ \+ ( Form = Report, call(Test) ),
    !.

%!  form(?Question, ?Form, ?Test) is nondet.
%
%   A reply to Question may have this Form, if it then passes Test. The rows for `end`, `effort` and `effect` are for parts of a reply.

form(load, ready(Problems), is_list(Problems)).
form(load, unready([_|Problems]), is_list(Problems)).
form(directive, File:Line:Character, ( atom(File), integer(Line), integer(Character) )).
form(halt, crashed(exit(Code)), integer(Code)).
form(origin, origin(Homes, Rules, Loaded), ( integer(Rules), maplist(is_of_type(list(atom)), [Homes, Loaded]) )).
form(answers(_, _), outcome(Answers, End, Seconds, Effort),
     ( is_list(Answers), is_reply(end, End), is_of_type(between(0.0, 1.0e12), Seconds), is_reply(effort, Effort) )).
form(end, End, is_of_type(oneof([exhausted, stopped, timeout]), End)).
form(end, raised(_), true).
form(effort, unknown, true).
form(effort, took([seconds(Seconds), inferences(Count)]), ( number(Seconds), integer(Count) )).
form(effort, cut_off(Figures), is_reply(effort, took(Figures))).
form(effects(_, _), effects(Effects), ( is_list(Effects), maplist(is_reply(effect), Effects) )).
form(effect, Tweak, is_of_type(oneof([ff, all_distinct]), Tweak)).
form(effect, domains(Domains), is_of_type(list(list(list(integer))), Domains)).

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
