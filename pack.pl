name(skysudoku).
title('A fast Skyscraper Sudoku solver, as a native predicate').
version('0.2.0').
pack_version(2).
author('The skysudoku contributors', '').
description(['Solves, counts, explains, generates, reads and draws Skyscraper Sudoku and its variants,',
             'and grades other solvers. Building it takes Rust, but a prebuilt archive does not.']).
keywords([sudoku, skyscrapers, towers, puzzle, clpfd, rust]).
requires(prolog >= '9.0.4').
