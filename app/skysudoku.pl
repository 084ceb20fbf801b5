/** <module> The command line

    swipl app/skysudoku.pl COMMAND [OPTIONS] [FILES]
*/

:- module(skysudoku_app, []).
:- set_module(base(system)).
:- use_module('../prolog/skysudoku/core/loading', []).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [member/2]).
:- use_module('../prolog/skysudoku/cli/commands').

:- initialization(start, main).

:- public start/0, interrupted/1.

%!  start is det.

start :-
    on_signal(int, _, interrupted),
    spell_accents,
    % By default the standard streams share one line and column position, so output on one would misalign the other.
    forall(member(Stream, [user_output, user_error]), set_stream(Stream, record_position(true))),
    create_prolog_flag(skysudoku_progress, true, []),
    current_prolog_flag(argv, Arguments),
    run(Arguments, Status),
    halt(Status).

%!  interrupted(+Signal) is det.

interrupted(_) :-
    halt(1).

:- multifile user:message_hook/3.

% A progress message starts with the name of a predicate, which means nothing in a shell.
user:message_hook(skysudoku(progress(_, Seconds, _)), _, [_|Lines]) :-
    print_message_lines(user_error, 'skysudoku: ', ['after ~D s: '-[Seconds]|Lines]).

%!  spell_accents is det.
%
%   Switches from the C locale, the default in containers, to C.UTF-8. In the C locale a file name with an accent, such as a
%   student's, cannot be represented. The console of Windows has all of Unicode, but its pipes and files would get a code page, and
%   their line ends would be translated.

spell_accents :-
    (   current_prolog_flag(windows, true)
    ->  forall(( member(Stream, [user_input, user_output, user_error]), \+ stream_property(Stream, tty(true)) ),
               maplist(set_stream(Stream), [encoding(utf8), newline(posix)]))
    ;   setlocale(ctype, Locale, Locale),
        Locale == 'C',
        catch(setlocale(ctype, _, 'C.UTF-8'), error(existence_error(locale, _), _), fail)
    ->  setenv('LC_ALL', 'C.UTF-8'),
        set_stream(user_output, encoding(utf8))
    ;   true
    ).
