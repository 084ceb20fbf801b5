/** <module> The command line

    swipl app/skysudoku.pl COMMAND [OPTIONS] [FILES]
*/

:- module(skysudoku_app, []).
:- use_module(library(main), [main/0]).
:- use_module('../prolog/skysudoku/cli/commands').

:- initialization(main, main).

:- public main/1.

%!  main(+Arguments:list(atom)) is det.
%
%   A failure is one line, and a closed pipe is none.

main(Arguments) :-
    create_prolog_flag(skysudoku_progress, true, []),
    catch(( run(Arguments), flush_output ), Error, stop(Error)).

%!  stop(+Error) is det.

stop(Error) :-
    (   subsumes_term(unwind(_), Error)
    ->  throw(Error)
    ;   Error = error(io_error(write, Stream), context(_, 'Broken pipe')),
        stream_property(Stream, alias(user_output))
    ->  set_stream(user_output, close_on_abort(false)),
        catch(close(user_output, [force(true)]), _, true),
        halt(0)
    ;   ( Error = error(_, context(_, Own)), atomic(Own), sub_atom(Own, _, _, _, ' '), \+ Error = error(existence_error(_, _), _),
          \+ Error = error(permission_error(_, _, _), _) -> Text = Own ; message_to_string(Error, Text) ),
        normalize_space(string(Line), Text),
        format(user_error, 'skysudoku: ~s~n', [Line]),
        halt(1)
    ).
