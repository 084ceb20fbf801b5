:- module(skysudoku_students,
          [ class_students/5,           % +Grading, +Path, +Wanted, :IsOurs, -Students
            listed_student/4            % +Grading, +File, +Path, -Student
          ]).
:- use_module(library(filesex), [copy_file/2, directory_file_path/3, make_directory_path/1]).
:- use_module('../engine/foreign', [stage_/4]).
:- use_module('../grading/scratch').
:- use_module(candidates, [has_extension/2, may_be_program/1]).
:- use_module(downloads).

/** <module> Groups the submitted files by student, and copies each student's files into a folder of their own

A student is a dict:

  - `owner` is as in owner/4, or plain(Path) for a file or folder that no course system has named.
  - `shown` is the student's file or folder, as the teacher knows it.
  - `root` is the folder, or the single file, that the student's program may read.
  - `files` has file(Own, Shown, Age, Path) for each file. Own is its name within `root`, and Path is where it lies.
    Age is Serial-Seconds: Canvas's serial number (or 0) and the modification time.
  - `unopened` has Shown-Why for each archive or link that was not opened.
*/

:- meta_predicate class_students(+, +, +, 1, -).

%!  class_students(+Grading, +Path, +Wanted, :IsOurs, -Students:list(dict)) is det.
%
%   Path and Wanted are as in staged/4. A file is no submission if IsOurs holds for it or for a folder above it.

class_students(Grading, Path, Wanted, IsOurs, Students) :-
    staged(Grading, Path, Wanted, All),
    exclude(is_ours(IsOurs, Path), All, Entries),
    (   exists_file(Path)
    ->  file_name_extension(Base, _, Path),
        ( common_folder(Entries, Name) -> Wrappers = [Name] ; Wrappers = [] )
    ;   Base-Wrappers = Path-[]
    ),
    maplist(arg(1), Entries, Paths),
    lookalikes(Paths, Lookalikes),
    convlist(owned(Path, Base, Wrappers, Lookalikes), Entries, Owned),
    keysort(Owned, Sorted),
    group_pairs_by_key(Sorted, Groups),
    findall(Student, ( member(_-Items, Groups), student(Grading, Items, Student) ), Found),
    exclude(is_stray(Found), Found, Kept),
    sort(shown, @=<, Kept, Students).

%!  listed_student(+Grading, +File, +Path, -Student:dict) is det.
%
%   File is the name as given, and Path is absolute. A folder or zip file is copied, but a single program is not.

listed_student(Grading, File, Path, Student) :-
    (   ( exists_directory(Path) ; exists_file(Path), has_extension([zip], Path) )
    ->  staged(Grading, Path, '', Entries),
        findall(Key, ( member(entry(Names, _, _), Entries), sure_owner(Names, Owner), owner_identity(Owner, Key, _, _) ), Keys),
        (   sort(Keys, [_, _|_])
        ->  raise(Grading.caller, domain_error(skysudoku_student, File),
                  '~w holds a whole class, where one student was expected', [File])
        ;   true
        ),
        findall(item(plain(Path), File, Names, 0, Shown, Entry),
                ( member(Entry, [entry([], 0, nothing)|Entries]), arg(1, Entry, Names), joined(File, Names, Shown) ), Items),
        student(Grading, Items, Student)
    ;   exists_file(Path)
    ->  file_base_name(Path, Own),
        Student = _{owner: plain(Path), shown: File, root: Path, files: [file(Own, File, 0-0, Path)], unopened: []}
    ;   Student = _{owner: plain(Path), shown: File, root: Path, files: [], unopened: [File-"there is no such file"]}
    ).

%!  staged(+Grading, +Path, +Wanted, -Entries) is det.
%
%   Copies the folder or zip file Path into the scratch folder. At the top level of a folder, only the names that contain the text
%   Wanted are taken. Entries has entry(Names, Modified, Content), as in src/prolog/grading.rs.

staged(Grading, Path, Wanted, Entries) :-
    new_folder(Grading.setup.scratch, Target),
    stage_(Path, Wanted, Target, Answer),
    (   Answer = refused(Why)
    ->  raise(Grading.caller, domain_error(skysudoku_submissions, Path), '~w cannot be opened: ~w', [Path, Why])
    ;   sort(Answer, Entries)
    ).

%!  is_ours(:IsOurs, +Class, +Entry) is semidet.
%!  joined(+Folder, +Names, -Path) is det.

is_ours(IsOurs, Class, entry(Names, _, _)) :-
    append(Start, _, Names),
    Start = [_|_],
    joined(Class, Start, Path),
    call(IsOurs, Path),
    !.

joined(Folder, Names, Path) :-
    atomic_list_concat(Names, /, Rest),
    ( Names == [] -> Path = Folder ; directory_file_path(Folder, Rest, Path) ).

%!  common_folder(+Entries, -Name) is semidet.
%
%   All Entries lie in the one folder Name, as they do when the teacher has zipped the folder of the class.

common_folder(Entries, Name) :-
    memberchk(entry([Name, _|_], _, _), Entries),
    forall(member(entry([First|_], _, _), Entries), First == Name),
    \+ owner([Name], _, _, _).

%!  owned(+Class, +Base, +Wrappers, +Lookalikes, +Entry, -Item:pair) is semidet.
%
%   Item is Key-item(Owner, Top, Own, Serial, Shown, Entry), where Top is the student's file or folder in Class. Wrappers are
%   the folders that wrap the class, and Base is the path that Class would have if it were unpacked.

owned(Class, Base, Wrappers, Lookalikes, Entry, Key-item(Owner, Top, Own, Serial, Shown, Entry)) :-
    arg(1, Entry, Names),
    append(Wrappers, [First|Below], Names),
    (   owner([First|Below], Owner, Serial, Own),
        \+ ( Owner = canvas(_, Id, _), memberchk(Id, Lookalikes) )
    ->  once(( append(Start, _, [First|Below]), owner(Start, _, _, _) ))
    ;   joined(Base, [First], Path),
        Owner = plain(Path),
        Serial-Start = 0-[First],
        ( Below == [] -> Own = [First] ; Own = Below )
    ),
    owner_identity(Owner, Key, _, _),
    append(Wrappers, Start, Above),
    maplist(joined(Class), [Above, Names], [Top, Shown]).

%!  student(+Grading, +Items, -Student) is det.
%
%   Copies one student's Items into a new folder. Of two files with one name, the older goes into a subfolder `older N`.

student(Grading, Items, _{owner: Owner, shown: Top, root: Root, files: Files, unopened: Unopened}) :-
    findall(Each-Own, member(item(Each, Own, _, _, _, _), Items), Owners),
    msort(Owners, [First-Top|_]),
    ( Owner = canvas(_, _, true), memberchk(Owner-_, Owners) -> true ; Owner = First ),
    new_folder(Grading.setup.scratch, Root),
    findall((Serial-Seconds)-copy(Own, Shown, Copy),
            ( member(item(_, _, Own, Serial, Shown, entry(_, Modified, copy(Copy))), Items), seconds(Modified, Seconds) ), Copies),
    sort(1, @>=, Copies, Newest),
    maplist(place(Owner, Root), Newest, Placed),
    partition(subsumes_term(_-_), Placed, Unplaced, Files),
    findall(Shown-Why, member(item(_, _, _, _, Shown, entry(_, _, unopened(Why))), Items), Closed),
    append(Unplaced, Closed, Unopened).

%!  seconds(+Modified, -Seconds) is det.

seconds(Modified, Seconds) :-
    (   Modified = [Year, Month, Day, Hour, Minute, Second]
    ->  date_time_stamp(date(Year, Month, Day, Hour, Minute, Second, _, _, _), Stamp),
        Seconds is integer(Stamp)
    ;   Seconds = Modified
    ).

%!  place(+Owner, +Root, +Copy:pair, -Placed) is det.
%
%   Copies a file into Root. Placed is the copy, or else Shown-Why. Canvas's sky-1.pl is also copied as sky.pl, if that name is free.

place(Owner, Root, Age-copy(Names, Shown, Copy), Placed) :-
    atomic_list_concat(Names, /, Given),
    findall(Name, ( Owner = canvas(_, _, _), Names = [_], first_name(Given, Name) ; Name = Given ), Wanted),
    (   catch((   include(copy_as(Root, Copy), Wanted, [Own|_])
              ;   between(1, inf, Number),
                  format(atom(Own), 'older ~d/~w', [Number, Given]),
                  copy_as(Root, Copy, Own)
              ), error(_, _), fail)
    ->  directory_file_path(Root, Own, Path),
        Placed = file(Own, Shown, Age, Path)
    ;   Placed = Shown-"no file can have that name here"
    ).

%!  copy_as(+Root, +Copy, +Own) is semidet.
%
%   Fails if the name Own is taken in Root.

copy_as(Root, Copy, Own) :-
    directory_file_path(Root, Own, Path),
    \+ access_file(Path, exist),
    file_directory_name(Path, Folder),
    make_directory_path(Folder),
    copy_file(Copy, Path).

%!  is_stray(+Students, +Student) is semidet.
%
%   Student is really a stray file or folder among the submissions, such as an index. A folder without a program counts as a student
%   only if nobody in the class has a Moodle or Canvas id.

is_stray(Students, Student) :-
    _{owner: plain(_), shown: Top, files: Files, unopened: []} :< Student,
    \+ ( member(File, Files), may_be_program(File) ),
    ( Files = [file(_, Top, _, _)] ; member(Other, Students), Other.owner \= plain(_) ),
    !,
    ( Files == [] -> true ; print_message(warning, format('~w is no Prolog program, and is not graded', [Top])) ).
