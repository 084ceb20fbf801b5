:- module(skysudoku_roll,
          [ student_keys/4,             % +Store, +IsClass, +Students, -Keys
            roll_entries/4,             % +Store, +Students, +Keys, -Entries
            roll_rows/3,                % +Store, +Grading, -Rows
            roll_row/4,                 % +Store, +Grading, +Key, -Row
            owner_names/3               % +Owner, -Name, -Id
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [foldl/5, maplist/3]).
:- use_module(library(filesex), [directory_file_path/3]).
:- use_module(library(lists), [append/2, member/2, nth1/3]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module('../grading/points').
:- use_module(downloads).
:- use_module(marking, [student_digest/2]).
:- use_module(store).

/** <module> The students in a store, and the row of each

For a student's Key, the store has student(Key) from the first run on, marks(Key) once the program has run,
and by_hand(Key) if the teacher has typed a total into the sheet. A typed total is scaled when the weights change.
*/

%!  student_keys(+Store, +IsClass:boolean, +Students, -Keys) is det.
%
%   The key of a student with no Moodle or Canvas id is a path. If a class is new to Store, but half of its students have the
%   names and the files of those in a stored folder, it is taken for a copy of that folder and gets the same keys.

student_keys(Store, IsClass, Students, Keys) :-
    maplist(student_key(Store), Students, Own),
    aggregate_all(count, member(plain(_), Own), Count),
    (   IsClass == true,
        setof(Folder, Path^Entry^( stored(Store, student(plain(Path)), Entry), file_directory_name(Path, Folder) ), Folders),
        \+ ( member(plain(Same), Own), stored(Store, student(plain(Same)), _) ),
        member(Original, Folders),
        maplist(moved_key(Original), Own, Moved),
        aggregate_all(count, ( nth1(Index, Moved, plain(Other)), nth1(Index, Students, Student), stored(Store, marks(plain(Other)), Marks),
                               get_dict(digests, Marks, Digests), student_digest(Student, Digest), memberchk(Digest, Digests) ), Known),
        Known > 0,
        2*Known >= Count
    ->  Keys = Moved
    ;   Keys = Own
    ).

%!  moved_key(+Folder, +Key, -Moved) is det.

moved_key(Folder, Key, Moved) :-
    ( Key = plain(Path) -> file_base_name(Path, Name), directory_file_path(Folder, Name, Other), Moved = plain(Other) ; Moved = Key ).

%!  student_key(+Store, +Student:dict, -Key) is det.

student_key(Store, Student, Key) :-
    get_dict(owner, Student, Owner),
    ( Owner = plain(Path) -> stored_path(Store, Path, Relative), Key = plain(Relative) ; owner_key(Owner, Key) ).

%!  owner_names(+Owner, -Name:atom, -Id:atom) is det.

owner_names(moodle(Name, Id, _), Name, Id).
owner_names(canvas(Name, Id, _), Name, Id).
owner_names(plain(Path), Name, '') :-
    file_base_name(Path, Base),
    ( file_name_extension(Stem, Extension, Base), memberchk(Extension, [pl, 'PL', pro, prolog, txt, zip]) -> Name = Stem ; Name = Base ).

%!  roll_entries(+Store, +Students, +Keys, -Entries:list(pair)) is det.
%
%   Entries has Key-Entry for each student who is new to Store. An entry has the student's `place` in the sheet, `owner` and
%   `shown` as in students.pl, and `text`, the name of the student's feedback file.

roll_entries(Store, Students, Keys, Entries) :-
    findall(Key-Student, ( nth1(Index, Keys, Key), \+ stored(Store, student(Key), _), nth1(Index, Students, Student) ), New),
    findall(Name, ( stored(Store, student(_), Entry), get_dict(text, Entry, Text), downcase_atom(Text, Name) ), Taken),
    findall(Parts, ( ( member(plain(Path), Keys) ; stored(Store, student(plain(Path)), _) ), path_parts(Path, Parts) ), Paths),
    aggregate_all(count, is_common(Paths, _), Common),
    foldl(new_entry(Common), New, Entries, Taken, _).

%!  path_parts(+Path, -Parts:list(atom)) is det.
%!  is_common(+Paths, -Depth) is nondet.
%
%   A student without an id gets a feedback file named after the path, without the folders that all Paths share.

path_parts(Path, Parts) :-
    file_directory_name(Path, Folder),
    owner_names(plain(Path), Name, _),
    atomic_list_concat(Above, /, Folder),
    append([Above, [Name]], Parts).

is_common([First|Others], Depth) :-
    append([Start, [_|_]], First),
    length(Start, Depth),
    Depth > 0,
    forall(member(Other, Others), append([Start, [_|_]], Other)).

%!  new_entry(+Common, +Student:pair, -Entry:pair, +Taken0, -Taken) is det.
%
%   The name of the feedback file must differ from those Taken even in lower case, because some file systems ignore case.

new_entry(Common, Key-Student, Key-_{place: Place, owner: Owner, shown: Shown, text: Text}, Taken, [Lower|Taken]) :-
    _{owner: Owner, shown: Shown} :< Student,
    length(Taken, Place),
    text_stem(Owner, Key, Common, Stem),
    between(1, inf, Copy),
    ( Copy =:= 1 -> format(atom(Text), '~w.txt', [Stem]) ; format(atom(Text), '~w-~d.txt', [Stem, Copy]) ),
    downcase_atom(Text, Lower),
    \+ memberchk(Lower, Taken),
    !.

%!  text_stem(+Owner, +Key, +Common, -Stem) is det.

text_stem(moodle(_, _, Folder), _, _, Stem) :-
    atom_concat(Folder, '/feedback', Stem).
text_stem(canvas(Name, Id, _), _, _, Stem) :-
    atomic_list_concat([Name, Id], '_', Stem).
text_stem(plain(_), plain(Path), Common, Stem) :-
    path_parts(Path, Parts),
    length(Start, Common),
    once(append([Start, Own], Parts)),
    findall(Part, ( member(Part, Own), \+ memberchk(Part, ['', '.', '..']) ), Named),
    atomic_list_concat(Named, '_', Stem).

%!  roll_rows(+Store, +Grading, -Rows:list(dict)) is det.
%!  roll_row(+Store, +Grading, +Key, -Row:dict) is det.
%
%   A row has the `key`, `owner`, `text`, `file`, `student`, `id` and `note`, the `marks` of mark_student/3, the `points` for each
%   case and the `total`. Each of the last three is `none` if the student has no such value.

roll_rows(Store, Grading, Rows) :-
    findall(Place-Row, ( stored(Store, student(Key), Entry), get_dict(place, Entry, Place), roll_row(Store, Grading, Key, Row) ), Placed),
    keysort(Placed, Sorted),
    pairs_values(Sorted, Rows).

roll_row(Store, Grading, Key, _{key: Key, owner: Owner, text: Text, file: File, student: Name, id: Id, note: Note,
                                marks: Marks, points: Points, total: Total}) :-
    stored(Store, student(Key), Entry),
    _{owner: Owner, shown: Shown, text: Text} :< Entry,
    _{needs: Needs, weights: Weights} :< Grading,
    owner_names(Owner, Name, Id),
    (   stored(Store, marks(Key), Marks)
    ->  _{file: File, runs: Runs, excuse: Excuse, notes: Own, problem: Problem} :< Marks,
        % On Gradescope no teacher looks at a mark before it counts, so there a program earns points even if it has an excuse.
        (   ( Excuse == none ; \+ get_dict(gradescope, Grading, none) )
        ->  case_points(Needs, Weights, Runs, Points),
            sum_points(Points, Earned),
            findall(Words, ( Words = Excuse, Excuse \== none ; Problem \== none, string_concat("while loading: ", Problem, Words) ), Reasons)
        ;   Points-Earned-Reasons = none-none-[Excuse]
        )
    ;   Marks-File-Points-Earned-Own-Reasons = none-Shown-none-none-[]-["not graded yet"]
    ),
    (   stored(Store, by_hand(Key), typed(Typed, OutOf))
    ->  sum_points(Weights, Full),
        ( ( OutOf =:= Full ; OutOf =:= 0 ) -> Total = Typed ; Scaled is round(100*Typed*Full/OutOf) rdiv 100, sum_points([Scaled], Total) ),
        format(string(Remark), 'the total was typed in as ~w of ~w~@', [Typed, OutOf, forall(number(Earned), format(', in place of ~w', [Earned]))]),
        Hand = [Remark]
    ;   Total-Hand = Earned-[]
    ),
    append([Hand, Reasons, Own], Notes),
    atomic_list_concat(Notes, '; ', Note).
