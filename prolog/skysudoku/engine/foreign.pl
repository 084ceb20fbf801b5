:- module(skysudoku_engine,
          [ ask_/5, solve_/3, diagram_/5, diagram_bytes_/1, template_/4, option_/4, random_/4, pack_text/2, unpack_text/3, is_built_from_/1,
            confine_/3, stage_/4, zip_/3
          ]).
:- use_module(build, [load_build/1]).
:- use_module(progress, []).

/** <module> Loads the engine, and exports its private foreign predicates

They are described in `src/prolog/`: `ask.rs`, `solve.rs`, `helpers.rs` and `grading.rs`.
*/

:- module_property(skysudoku_engine, exports(Private)),
   load_build([skysudoku:[skysudoku/2, skysudoku/3], skysudoku_engine:Private]).
