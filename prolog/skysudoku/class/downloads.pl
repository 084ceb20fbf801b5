:- module(skysudoku_downloads,
          [ owner/4,                    % +Names, -Owner, -Serial, -Own
            sure_owner/2,               % +Names, -Owner
            owner_identity/4,           % +Owner, -Key, -Name, -Id
            lookalikes/2,               % +Paths, -Ids
            first_name/2                % +Name, -First
          ]).
:- use_module(library(dcg/basics), [digits//1, remainder//1, string//1]).

/** <module> How Moodle and Canvas name what a class has handed in

Moodle makes a folder `NAME_ID_assignsubmission_PLUGIN` for each student and plugin, and older versions add an underscore. In
a download without folders, the file's own name follows that prefix. Canvas makes no folders, and calls a file
`NAME[_LATE]_ID_SERIAL_OWN`, where the serial number rises with each upload.
*/

%!  owner(+Names:list(atom), -Owner, -Serial:nonneg, -Own:list(atom)) is semidet.
%
%   Names are the parts of a path. Owner is moodle(Name, Id, Folder) or canvas(Name, Id, IsLate), where Folder is where Moodle
%   takes feedback for that student. Own is the path that the student gave, and Serial is 0 unless Canvas gave one.

owner(Names, Owner, Serial, Own) :-
    append(Above, [Name|Below], Names),
    atomic_list_concat(Words, '_', Name),
    (   moodle(Words, Owner, Start)
    ->  Serial = 0
    ;   canvas(Words, Owner, Serial, Start),
        % Within a folder, a name such as sky_1_2_final.pl is the student's own.
        ( Above == [] -> true ; is_real_serial(Serial), arg(2, Owner, Id), sub_atom(Id, 2, 1, _, _) )
    ),
    !,
    append(Start, Below, Own).

%!  sure_owner(+Names:list(atom), -Owner) is semidet.
%!  is_real_serial(+Serial) is semidet.
%
%   As owner/4, for Names that a student may have chosen. A low serial number, as in test_4_4_cases.pl, is not from Canvas.

sure_owner(Names, Owner) :-
    owner(Names, Owner, Serial, _),
    ( Owner = canvas(_, _, _) -> is_real_serial(Serial) ; true ).

is_real_serial(Serial) :-
    Serial >= 100.

%!  moodle(+Words, -Owner, -Start:list) is semidet.
%
%   Parses a name that Moodle gave. Start has the first parts of the student's own path: the plugin (unless `file`) and any file name.

moodle(Words, moodle(Name, Id, Folder), Start) :-
    once(append(NameWords, [Id, assignsubmission, Plugin|OwnWords], Words)),
    is_number(Id),
    atomic_list_concat(NameWords, '_', Name),
    atomic_list_concat(OwnWords, '_', Own),
    subtract([Plugin, Own], [file, ''], Start),
    ( OwnWords == [] -> Ending = file ; Ending = file_ ),
    append(NameWords, [Id, assignsubmission, Ending], FolderWords),
    atomic_list_concat(FolderWords, '_', Folder).

%!  canvas(+Words, -Owner, -Serial, -Start:list) is semidet.
%
%   Parses a name that Canvas gave. Text typed into Canvas's page has no serial number. With anonymous grading, Id is not numeric.

canvas(Words, canvas(Name, Id, IsLate), Serial, [Own]) :-
    append(Before, [Id|After], Words),
    ( is_number(Id) -> Before = [_|_] ; last(Before, anon) ),
    (   After = [Number, First|Others],
        is_number(Number)
    ->  atom_number(Number, Serial),
        atomic_list_concat([First|Others], '_', Own)
    ;   After = [Own],
        memberchk(Own, ['text.html', 'link.html'])
    ->  Serial = 0
    ),
    !,
    subtract(Before, ['LATE', late], NameWords),
    ( NameWords == Before -> IsLate = false ; IsLate = true ),
    atomic_list_concat(NameWords, '_', Name).

%!  is_number(+Word) is semidet.

is_number(Word) :-
    atom_codes(Word, Codes),
    phrase(digits([_|_]), Codes).

%!  owner_identity(+Owner, -Key, -Name:atom, -Id:atom) is det.
%
%   Key is the same for all the files of one student. Owner may also be plain(Path), where no course system has named the student.

owner_identity(moodle(Name, Id, _), moodle(Id), Name, Id).
owner_identity(canvas(Name, Id, _), canvas(Id), Name, Id).
owner_identity(plain(Path), plain(Path), Name, '') :-
    file_base_name(Path, Base),
    ( file_name_extension(Stem, Extension, Base), memberchk(Extension, [pl, 'PL', pro, prolog, txt, zip]) -> Name = Stem ; Name = Base ).

%!  lookalikes(+Paths:list(list), -Ids:list) is det.
%
%   Ids are the supposed Canvas ids of files such as hw_2026_10_ann.pl and hw_2026_10_bob.pl, which only look as if Canvas had
%   named them. Canvas never gives one id two student names, nor two files one serial number, and its files do not share a
%   subfolder with a `.pl` file that has an ordinary name.

lookalikes(Paths, Ids) :-
    findall(Id-(Name-Serial-First), ( member(Names, Paths), owner(Names, canvas(Name, Id, _), Serial, [First|_]) ), Pairs),
    sort(Pairs, Sorted),
    findall(Above, ( member(Names, Paths), append(Above, [Last], Names), Above = [_|_], file_name_extension(_, pl, Last), \+ owner(Names, _, _, _) ), Plain),
    findall(Id,
            (   nextto(Id-(Name-Serial-_), Id-(Other-Next-_), Sorted),
                ( Name \== Other -> true ; Serial == Next, Serial > 0 )
            ;   member(Names, Paths), append(Above, [_], Names), memberchk(Above, Plain), owner(Names, canvas(_, Id, _), _, _)
            ),
            Ids).

%!  first_name(+Name, -First) is semidet.
%
%   First is Name without the number that Canvas adds to a repeated upload: sky-1.pl was sky.pl.

first_name(Name, First) :-
    atom_codes(Name, Codes),
    once(phrase(( string([Initial|Stem]), "-", digits([_|_]), ".", remainder(Extension) ), Codes)),
    format(atom(First), '~s.~s', [[Initial|Stem], Extension]).
