:- module(skysudoku_roll,
          [ identified/3,               % +Store, +Found, -Student
            original_class/3,           % +Store, +Students, -Originals
            roll_entries/3,             % +Store, +Students, -Entries
            roll_rows/2,                % +Grading, -Rows
            roll_row/3                  % +Grading, +Key, -Row
          ]).
:- use_module(library(filesex), [directory_file_path/3]).
:- use_module('../grading/points').
:- use_module(downloads).
:- use_module(store).

/** <module> The students in a store, and the row of each

For a student's Key, the store has student(Key) from the first run on, marks(Key) once the program has run,
and by_hand(Key) if the teacher has typed a total into the sheet. A typed total is scaled when the weights change.
*/

%!  identified(+Store, +Found:dict, -Student:dict) is det.
%
%   Student adds two things to Found, which is as in students.pl. The `key` is the Moodle or Canvas id, or else a path. The
%   `digest` changes with the names and the contents of the student's files.

identified(Store, Found, Student) :-
    ( Found.owner = plain(Given) -> stored_path(Store, Given, Relative), Key = plain(Relative) ; owner_identity(Found.owner, Key, _, _) ),
    findall(Own-Content, ( member(file(Own, _, _, Path), Found.files), file_digest(Path, Content) ), Contents),
    msort(Contents, Sorted),
    findall(Name, ( member(Shown-_, Found.unopened), file_base_name(Shown, Name) ), Closed),
    format(string(Text), '~k', [Sorted-Closed]),
    bytes_digest(Text, Digest),
    Student = Found.put(_{key: Key, digest: Digest}).

%!  original_class(+Store, +Students, -Originals) is semidet.
%
%   Recognises a class as a copy of a folder that was graded before. Only students without an id count: all must be new to Store, and
%   at least half must match a student of that folder in name and files. Originals are Students with their keys in that folder.

original_class(Store, Students, Originals) :-
    findall(Path, ( member(Student, Students), Student.key = plain(Path) ), Paths),
    \+ ( member(Path, Paths), stored(Store, student(plain(Path)), _) ),
    setof(Folder, Path^Entry^( stored(Store, student(plain(Path)), Entry), file_directory_name(Path, Folder) ), Folders),
    member(Original, Folders),
    maplist(moved(Original), Students, Originals),
    aggregate_all(count, ( member(Student, Originals), Student.key = plain(Path), stored(Store, marks(plain(Path)), Marks),
                           memberchk(Student.digest, Marks.digests) ), Known),
    length(Paths, Count),
    2*Known >= max(Count, 1),
    !.

%!  moved(+Folder, +Student, -Moved) is det.

moved(Folder, Student, Moved) :-
    (   Student.key = plain(Path)
    ->  file_base_name(Path, Name),
        directory_file_path(Folder, Name, Other),
        Moved = Student.put(key, plain(Other))
    ;   Moved = Student
    ).

%!  roll_entries(+Store, +Students, -Entries:list(pair)) is det.
%
%   Entries has Key-Entry for each student who is new to Store. An entry has the student's `place` in the sheet, `owner` and
%   `shown` as in students.pl, and `text`, the name of the student's feedback file.

roll_entries(Store, Students, Entries) :-
    findall(Student, ( member(Student, Students), \+ stored(Store, student(Student.key), _) ), New),
    findall(Name, ( stored(Store, student(_), Entry), downcase_atom(Entry.text, Name) ), Taken),
    findall(Folders, ( ( member(Student, New), Student.key = plain(Path) ; stored(Store, student(plain(Path)), _) ),
                       path_folders(Path, Folders) ), Paths),
    aggregate_all(count, ( Paths = [First|_], prefix(Shared, First), Shared \== [], maplist(prefix(Shared), Paths) ), Common),
    foldl(new_entry(Common), New, Entries, Taken, _).

%!  path_folders(+Path, -Folders:list(atom)) is det.

path_folders(Path, Folders) :-
    file_directory_name(Path, Folder),
    atomic_list_concat(Folders, /, Folder).

%!  new_entry(+Common, +Student:dict, -Entry:pair, +Taken0, -Taken) is det.
%
%   Taken0 has the names of the feedback files so far. They are compared in lower case, because some file systems ignore case.

new_entry(Common, Student, Key-_{place: Place, owner: Owner, shown: Shown, text: Text}, Taken, [Lower|Taken]) :-
    _{key: Key, owner: Owner, shown: Shown} :< Student,
    length(Taken, Place),
    text_stem(Owner, Key, Common, Stem),
    between(1, inf, Copy),
    ( Copy =:= 1 -> format(atom(Text), '~w.txt', [Stem]) ; format(atom(Text), '~w-~d.txt', [Stem, Copy]) ),
    downcase_atom(Text, Lower),
    \+ memberchk(Lower, Taken),
    !.

%!  text_stem(+Owner, +Key, +Common, -Stem) is det.
%
%   A student without an id gets a feedback file named after the path, without the Common folders that all such paths share.

text_stem(moodle(_, _, Folder), _, _, Stem) :-
    atom_concat(Folder, '/feedback', Stem).
text_stem(canvas(Name, Id, _), _, _, Stem) :-
    atomic_list_concat([Name, Id], '_', Stem).
text_stem(plain(_), plain(Path), Common, Stem) :-
    path_folders(Path, Folders),
    owner_identity(plain(Path), _, Name, _),
    findall(Part, ( nth1(Depth, Folders, Part), Depth > Common ; Part = Name ), Own),
    subtract(Own, ['', '.', '..'], Named),
    atomic_list_concat(Named, '_', Stem).

%!  roll_rows(+Grading, -Rows:list(dict)) is det.
%!  roll_row(+Grading, +Key, -Row:dict) is det.
%
%   A row adds these to the student's entry: the `key`, `file`, `student`, `id`, `note` and `runs`, the `marks` of mark_student/3,
%   the `points` for each case and the `total`. Each of the last three is `none` if the student has no such value.

roll_rows(Grading, Rows) :-
    findall(Row, ( stored(Grading.store, student(Key), _), roll_row(Grading, Key, Row) ), Found),
    sort(place, @=<, Found, Rows).

roll_row(Grading, Key, Row) :-
    _{store: Store, full: Full} :< Grading,
    stored(Store, student(Key), Entry),
    owner_identity(Entry.owner, _, Name, Id),
    (   stored(Store, marks(Key), Marks)
    ->  _{file: File, runs: Runs, excuse: Excuse, notes: Own, problem: Problem} :< Marks,
        % On Gradescope no teacher looks at a mark before it counts, so points are given even if there is an Excuse.
        (   ( Excuse == none ; Grading.gradescope \== none )
        ->  case_points(Grading.needs, Grading.weights, Runs, Points),
            sum_points(Points, Earned),
            findall(Words, ( Words = Excuse, Excuse \== none ; Problem \== none, string_concat("while loading: ", Problem, Words) ), Reasons)
        ;   Points-Earned-Reasons = none-none-[Excuse]
        )
    ;   Marks-Points-Earned = none-none-none,
        File-Runs-Own-Reasons = Entry.shown-[]-[]-["not graded yet"]
    ),
    (   stored(Store, by_hand(Key), typed(Typed, OutOf))
    ->  ( ( OutOf =:= Full ; OutOf =:= 0 ) -> Total = Typed ; Scaled is round(100*Typed*Full/OutOf) rdiv 100, sum_points([Scaled], Total) ),
        format(string(Remark), 'the total was typed in as ~w of ~w~@', [Typed, OutOf, forall(number(Earned), format(', in place of ~w', [Earned]))]),
        Hand = [Remark]
    ;   Total-Hand = Earned-[]
    ),
    append([Hand, Reasons, Own], Notes),
    atomic_list_concat(Notes, '; ', Note),
    Row = Entry.put(_{key: Key, file: File, student: Name, id: Id, note: Note, runs: Runs, marks: Marks, points: Points, total: Total}).
