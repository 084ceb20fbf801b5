:- module(skysudoku_loading,
          [ with_imports/1              % :Goal
          ]).
:- set_module(base(system)).
:- use_module(library(lists), [member/2]).

/** <module> Gives our modules a common base, which makes it safe to load them on demand, in the middle of the user's program

A module inherits from `user` by default, and so takes over the user's operators and expansions, and even the helper predicates
that library(apply_macros) has made of the user's code. The hook below makes each module in our folder inherit from `skysudoku_base`
instead, which has only the system's predicates and those of four standard libraries that nearly every file needs. A file that may be
loaded before this one sets its base itself.

The modules that work on puzzles in Prolog inherit from `skysudoku_puzzle_base`, which adds five files of this folder and two libraries.
Solving needs none of those, so they are loaded only with the first such module.
*/

:- set_module(skysudoku_base:base(system)),
   set_module(skysudoku_base:class(library)),
   set_module(skysudoku_puzzle_base:base(skysudoku_base)),
   skysudoku_base:use_module([library(apply), library(error), library(lists), library(pairs)]).

:- meta_predicate with_imports(0).
:- multifile system:term_expansion/2.
:- dynamic is_loaded/1.

system:term_expansion((:- module(Name, Exports)), [(:- module(Name, Exports)), (:- Inherit)]) :-
    \+ current_prolog_flag(xref, true),
    prolog_load_context(source, File),
    module_property(skysudoku_loading, file(Here)),
    atom_concat(Root, 'core/loading.pl', Here),
    atom_concat(Root, Path, File),
    (   member(Start, ['core/', 'api/', 'cli/', 'grading/', 'engine/options', 'engine/foreign', 'engine/progress']),
        sub_atom(Path, 0, _, _, Start)
    ->  Inherit = set_module(base(skysudoku_base))
    ;   Inherit = skysudoku_loading:use_puzzle_base
    ).

%!  use_puzzle_base is det.
%
%   This is a directive, and not part of the expansion, because a quick load file repeats only directives.

use_puzzle_base :-
    prolog_load_context(module, Module),
    set_module(Module:base(skysudoku_puzzle_base)),
    module_property(skysudoku_loading, file(Here)),
    file_directory_name(Here, Core),
    skysudoku_puzzle_base:use_module([library(aggregate), library(solution_sequences)]),
    forall(member(Name, [errors, shape, grid, sheet, printable]), use_module(skysudoku_puzzle_base:Core/Name)).

%!  with_imports(:Goal) is nondet.
%
%   Loads what Goal's module has declared with autoload/2, and calls Goal. Prolog drops the exception of a time limit that ends
%   while a call autoloads its predicate, and a search that follows could then run for ever. Loading in advance avoids that.

with_imports(Module:Goal) :-
    (   is_loaded(Module)
    ->  true
    ;   sig_atomic(forall(( Module:'$autoload'(_, _, import(Indicators)), member(Name/Arity, Indicators), functor(Head, Name, Arity) ),
                          ignore(predicate_property(Module:Head, defined)))),
        assertz(is_loaded(Module))
    ),
    call(Module:Goal).
