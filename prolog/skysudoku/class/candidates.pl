:- module(skysudoku_candidates,
          [ may_be_program/1,           % +File
            is_named_prolog/1,          % +File
            has_extension/2,            % +Extensions, +Name
            has_text/2,                 % +File, +Parts
            mentions_exercise/1,        % +File
            newest/2,                   % +Files, -Newest
            family/2                    % +File, -Words
          ]).
:- use_module(library(dcg/basics), [digits//1]).
:- use_module(library(readutil), [read_file_to_string/3]).
:- use_module('../grading/exercise').

/** <module> What can be told of a student's files without loading them

A file is file(Own, Shown, Age, Path), as in students.pl.
*/

%!  may_be_program(+File) is semidet.
%
%   File has a Prolog extension, or is a plain text file that may hold the program.

may_be_program(File) :-
    (   is_named_prolog(File)
    ->  true
    ;   File = file(Own, _, _, _),
        \+ has_extension([html, htm, md, pdf, rtf, tex, csv, json, ipynb, log], Own),
        mentions_exercise(File),
        has_text(File, [":-"]),
        \+ has_text(File, ["\u0000"])
    ).

%!  is_named_prolog(+File) is semidet.
%!  has_extension(+Extensions, +Name) is semidet.
%!  mentions_exercise(+File) is semidet.
%!  has_text(+File, +Parts) is semidet.

is_named_prolog(file(Own, _, _, _)) :-
    has_extension([pl, pro, prolog], Own).

has_extension(Extensions, Name) :-
    file_name_extension(_, Written, Name),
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
%   A file is passed over if another with the same Canvas serial number (0 outside Canvas) is over 2 s newer. Times often tie, because
%   a zip file rounds them, unpacking may reset them and Canvas keeps none. The remaining files are ranked by name (`old` loses,
%   `final` wins, v10 beats v9), and then by serial number.

newest(Files, Newest) :-
    findall(Rank-File, ( member(File, Files), File = file(Own, _, Serial-Seconds, _),
                         \+ ( member(file(_, _, Serial-Later, _), Files), Later > Seconds + 2 ),
                         name_rank(Own, Serial, Rank) ), Ranked),
    max_member(_-Newest, Ranked).

%!  name_rank(+Own, +Serial, -Rank) is det.

name_rank(Own, Serial, rank(Age, Version, Serial, Runs)) :-
    name_words(Own, Words),
    ( member(Word, Words), version_word(Word, age(Said)) -> Age = Said ; Age = 0 ),
    ( member(Mark, Words), version_word(Mark, number(Number)) -> Version = Number ; Version = 0 ),
    file_name_extension(Stem, _, Own),
    atom_codes(Stem, Codes),
    once(phrase(runs(Runs), Codes)).

%!  name_words(+Name, -Words:list(string)) is det.
%!  version_word(+Word, ?Meaning) is nondet.

name_words(Name, Words) :-
    file_name_extension(Stem, _, Name),
    string_lower(Stem, Lower),
    split_string(Lower, "/ _-.()", "", Words).

version_word(Word, age(-1)) :-
    memberchk(Word, ["old", "older", "backup", "bak", "draft", "copy"]).
version_word(Word, age(1)) :-
    memberchk(Word, ["final", "new", "fixed"]).
version_word(Word, number(Number)) :-
    string_concat("v", Digits, Word),
    number_string(Number, Digits).

%!  family(+File, -Words:list(string)) is det.
%
%   Words identify the versions of one program: the words in the name of File's top folder (or else of File), less `old`, `v2` etc.

family(file(Own, _, _, _), Words) :-
    atomic_list_concat([Top|_], /, Own),
    name_words(Top, All),
    findall(Word, ( member(Word, All), Word \== "", \+ version_word(Word, _) ), Words).

%!  runs(-Runs)// is nondet.
%
%   Splits a name into numbers and other characters, for a natural sort order.

runs([number(Number)|Runs]) --> digits([Digit|Digits]), { number_codes(Number, [Digit|Digits]) }, runs(Runs).
runs([sign(Code)|Runs]) --> [Code], runs(Runs).
runs([]) --> [].
