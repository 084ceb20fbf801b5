:- module(skysudoku_candidates,
          [ candidates/3,               % +Files, -Prolog, -Others
            may_be_program/1,           % +File
            has_text/2,                 % +File, +Parts
            mentions_exercise/1,        % +File
            newest/2,                   % +Files, -Newest
            file_digest/2,              % +Path, -Digest
            bytes_digest/2              % +Bytes, -Digest
          ]).
:- use_module(library(apply), [include/3, maplist/3, partition/4]).
:- use_module(library(dcg/basics), [digits//1]).
:- use_module(library(lists), [max_member/2, member/2]).
:- use_module(library(readutil), [read_file_to_string/3]).
:- use_module(library(sha), [hash_atom/2, sha_hash/3]).
:- use_module('../grading/exercise').

/** <module> What can be told of a student's files without loading them

A file is file(Own, Shown, Age, Path), as in students.pl.
*/

%!  candidates(+Files, -Prolog, -Others) is det.
%!  may_be_program(+File) is semidet.
%
%   Prolog are named as Prolog files. Others are plain texts that may hold the program.

candidates(Files, Prolog, Others) :-
    include(may_be_program, Files, All),
    partition(has_extension([pl, pro, prolog]), All, Prolog, Others).

may_be_program(File) :-
    (   has_extension([pl, pro, prolog], File)
    ->  true
    ;   \+ has_extension([html, htm, md, pdf, rtf, tex, csv, json, ipynb, log], File),
        mentions_exercise(File),
        has_text(File, [":-"]),
        \+ has_text(File, ["\u0000"])
    ).

%!  has_extension(+Extensions, +File) is semidet.
%!  mentions_exercise(+File) is semidet.
%!  has_text(+File, +Parts) is semidet.

has_extension(Extensions, file(Own, _, _, _)) :-
    file_name_extension(_, Written, Own),
    downcase_atom(Written, Extension),
    memberchk(Extension, Extensions).

mentions_exercise(File) :-
    findall(Head, ( exercise_predicate(_, Name/_), string_concat(Name, "(", Head) ), Heads),
    has_text(File, Heads).

has_text(file(_, _, _, Path), Parts) :-
    read_file_to_string(Path, Bytes, [type(binary)]),
    member(Part, Parts),
    sub_string(Bytes, _, _, _, Part),
    !.

%!  newest(+Files, -Newest) is det.
%
%   Unpacking often gives all the files one time, and a zip file keeps only even seconds. Among such files
%   the name decides: one that calls itself old loses, one that calls itself final wins, and else v10 follows v9.

newest(Files, Newest) :-
    maplist(arg(3), Files, Ages),
    max_member(Serial-Latest, Ages),
    findall(Rank-File, ( member(File, Files), File = file(Own, _, Serial-Seconds, _), Seconds >= Latest - 2, name_rank(Own, Rank) ), Ranked),
    max_member(_-Newest, Ranked).

%!  name_rank(+Own, -Rank:pair) is det.

name_rank(Own, Age-Runs) :-
    file_name_extension(Stem, _, Own),
    string_lower(Stem, Lower),
    split_string(Lower, "/ _-.()0123456789", "", Words),
    (   member(Word, Words),
        memberchk(Word-Said, ["old"- -1, "older"- -1, "backup"- -1, "bak"- -1, "draft"- -1, "template"- -1, "final"-1, "new"-1, "fixed"-1])
    ->  Age = Said
    ;   Age = 0
    ),
    string_codes(Lower, Codes),
    once(phrase(runs(Runs), Codes)).

%!  runs(-Runs)// is nondet.

runs([number(Number)|Runs]) --> digits([Digit|Digits]), { number_codes(Number, [Digit|Digits]) }, runs(Runs).
runs([sign(Code)|Runs]) --> [Code], runs(Runs).
runs([]) --> [].

%!  file_digest(+Path, -Digest:atom) is det.
%!  bytes_digest(+Bytes:string, -Digest:atom) is det.

file_digest(Path, Digest) :-
    read_file_to_string(Path, Bytes, [type(binary)]),
    bytes_digest(Bytes, Digest).

bytes_digest(Bytes, Digest) :-
    sha_hash(Bytes, Hash, []),
    hash_atom(Hash, Digest).
