:- module(skysudoku_outputs,
          [ publish/3,                  % +Store, +Path, +Content
            was_published/2,            % +Store, +Path
            is_changed/2,               % +Store, +Path
            must_spare_inputs/4         % +Caller, +Store, +Outputs, +Inputs
          ]).
:- use_module(library(filesex), [copy_file/2, make_directory_path/1]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module('../core/errors').
:- use_module('../core/files').
:- use_module(candidates, [bytes_digest/2, file_digest/2]).
:- use_module(store).

/** <module> Writes the grader's files without losing anyone's work

The store has a digest of what the grader last wrote to each file. Any other content is someone's work.
*/

%!  publish(+Store, +Path, +Content) is det.
%
%   Writes Content, which is text(Text) or bytes(Bytes). A file that the teacher has edited is left alone if Content is what
%   was written last time. Otherwise the edited file is copied into the store before it is overwritten.

publish(Store, Path, Content) :-
    content_bytes(Content, Bytes),
    bytes_digest(Bytes, New),
    stored_path(Store, Path, Name),
    ( stored(Store, written(Name), Known) -> true ; Known = [] ),
    ( exists_file(Path), \+ is_device(Path) -> file_digest(Path, Old) ; Old = none ),
    (   Known = [New|Earlier],
        Old \== none,
        ( Old == New -> true ; \+ memberchk(Old, Earlier) )
    ->  true
    ;   ( memberchk(Old, [none, New|Known]) -> true ; set_aside(Store, Path) ),
        % The old digest is recorded too, in case the run is interrupted before the file is written.
        store(Store, written(Name), [New, Old]),
        file_directory_name(Path, Folder),
        make_directory_path(Folder),
        write_file(Path, octet, Bytes)
    ).

%!  content_bytes(+Content, -Bytes:string) is det.

content_bytes(bytes(Bytes), Bytes).
content_bytes(text(Text), Bytes) :-
    string_bytes(Text, Codes, utf8),
    string_codes(Bytes, Codes).

%!  set_aside(+Store, +Path) is det.
%
%   Copies Path into the store's folder `replaced` and warns. Does nothing if the store has no folder.

set_aside(Store, Path) :-
    (   store_folder(Store, Folder)
    ->  file_base_name(Path, Name),
        format(atom(Replaced), '~w/replaced', [Folder]),
        make_directory_path(Replaced),
        once(( between(1, inf, Number), format(atom(Copy), '~w/~d-~w', [Replaced, Number, Name]), \+ exists_file(Copy) )),
        copy_file(Path, Copy),
        print_message(warning, format('~w is written anew. What it held was not the grader''s alone, so a copy is kept as ~w', [Path, Copy]))
    ;   true
    ).

%!  was_published(+Store, +Path) is semidet.
%!  is_changed(+Store, +Path) is semidet.

was_published(Store, Path) :-
    stored_path(Store, Path, Name),
    stored(Store, written(Name), _).

is_changed(Store, Path) :-
    stored_path(Store, Path, Name),
    stored(Store, written(Name), [Last|_]),
    exists_file(Path),
    \+ file_digest(Path, Last).

%!  must_spare_inputs(+Caller, +Store, +Outputs:list(pair), +Inputs:list) is det.
%
%   Raises an error if one of Outputs, which are Option-Path pairs, is the same file as an input or as another output. Feedback
%   files are not compared with each other, nor with the inputs if the grader wrote them.

must_spare_inputs(Caller, Store, Outputs, Inputs) :-
    (   member(Option-Path, Outputs),
        exists_file(Path),
        \+ ( Option == feedback, was_published(Store, Path) ),
        member(Input, Inputs),
        same_file(Path, Input)
    ->  raise(Caller, permission_error(open, source_sink, Path), 'the option ~w/1 would write ~w, which the grader reads', [Option, Path])
    ;   append(_, [First-Path|Later], Outputs),
        First \== feedback,
        member(Second-Other, Later),
        same_file(Path, Other)
    ->  raise(Caller, permission_error(open, source_sink, Other), 'the options ~w/1 and ~w/1 name the same file', [First, Second])
    ;   true
    ).
