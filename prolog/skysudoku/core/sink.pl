:- module(skysudoku_sink,
          [ write_to/3,                 % +Caller, +Sink, +Text
            sink_format/4,              % @Sink, +Extensions, +Default, -Format
            fitting/3                   % +Caller, +Format, :Goal
          ]).
:- use_module(errors).
:- autoload(files, [named_path/2, write_file/3]).

/** <module> Writes text to a sink: a stream or a file
*/

%!  write_to(+Caller, +Sink, +Text:string) is det.
%
%   Writes Text to Sink, which is a stream or file(Path). An error names Caller.

write_to(Caller, Sink, Text) :-
    catch((   subsumes_term(file(_), Sink)
          ->  Sink = file(Spec),
              named_path(Spec, Path),
              write_file(Path, utf8, Text)
          ;   write(Sink, Text)
          ),
          error(Formal, context(_, Message)), throw(error(Formal, context(Caller, Message)))).

%!  sink_format(@Sink, +Extensions, +Default, -Format) is det.

sink_format(Sink, Extensions, Default, Format) :-
    (   subsumes_term(file(_), Sink),
        ground(Sink),
        Sink = file(Spec),
        named_path(Spec, Path),
        file_name_extension(_, Written, Path),
        downcase_atom(Written, Extension),
        memberchk(Extension, Extensions)
    ->  Format = Extension
    ;   Format = Default
    ).

%!  fitting(+Caller, +Format, :Goal) is det.
%
%   Runs the writer Goal. If Goal throws cannot_hold(What), raises the representation error that Format cannot hold What.

:- meta_predicate fitting(+, +, 0).

fitting(Caller, Format, Goal) :-
    catch(Goal, cannot_hold(What),
          raise(Caller, representation_error(Format), 'the format ~w cannot hold ~w', [Format, What])).
