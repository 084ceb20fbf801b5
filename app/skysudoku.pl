/** <module> The command line

    swipl app/skysudoku.pl COMMAND [OPTIONS] [FILES]
*/

:- module(skysudoku_app, []).
:- use_module(library(lists), [member/2]).
:- use_module(library(main), [main/0]).
:- use_module('../prolog/skysudoku/cli/commands').

:- initialization(main, main).

:- public main/1.

%!  main(+Arguments:list(atom)) is det.
%
%   Runs a command. An error is reported in one line. A closed output pipe ends the program silently, with status 0.

main(Arguments) :-
    spell_accents,
    % By default the standard streams share one line and column position, so output on one would misalign the other.
    forall(member(Stream, [user_output, user_error]), set_stream(Stream, record_position(true))),
    create_prolog_flag(skysudoku_progress, true, []),
    catch(( run(Arguments), flush_output ), Error, stop(Error)).

%!  spell_accents is det.
%
%   Switches from the C locale, the default in containers, to C.UTF-8. In the C locale a file name with an accent, such as a
%   student's, cannot be represented.

spell_accents :-
    (   setlocale(ctype, Locale, Locale),
        Locale == 'C',
        catch(setlocale(ctype, _, 'C.UTF-8'), error(existence_error(locale, _), _), fail)
    ->  setenv('LC_ALL', 'C.UTF-8')
    ;   true
    ).

%!  stop(+Error) is det.

stop(Error) :-
    (   subsumes_term(unwind(_), Error)
    ->  throw(Error)
    ;   Error = error(io_error(write, Stream), context(_, 'Broken pipe')),
        stream_property(Stream, alias(user_output))
    ->  set_stream(user_output, close_on_abort(false)),
        catch(close(user_output, [force(true)]), _, true),
        halt(0)
    ;   cause(Error, Text),
        normalize_space(string(Line), Text),
        format(user_error, 'skysudoku: ~s~n', [Line]),
        halt(1)
    ).

%!  cause(+Error, -Text) is det.
%
%   Text is the message in Error's context, or else Prolog's full message. Existence and permission errors always get the full
%   one, because only that names the file.

cause(Error, Text) :-
    (   subsumes_term(error(_, context(_, _)), Error),
        Error = error(Formal, context(_, Words)),
        atomic(Words),
        sub_atom(Words, _, _, _, ' '),
        \+ memberchk(Formal, [existence_error(_, _), permission_error(_, _, _)])
    ->  Text = Words
    ;   message_to_string(Error, Text)
    ).
