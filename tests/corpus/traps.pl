% Inputs of the kinds on which other solvers were reported to hang or answer wrongly.
% The norvig_impossible puzzles are by Peter Norvig.
puzzle(equal_givens_0, ss(3,[g(1,1,1),g(1,1,2)]), count(0)).
puzzle(norvig_impossible_0, ss(3,[g(5,1,6),g(8,1,8),g(6,2,4),g(1,2,6),g(4,2,8),g(3,2,9),g(1,4,2),g(5,4,4),g(1,5,4),g(6,5,6),g(3,6,1),g(5,6,9),g(5,7,1),g(3,7,2),g(6,7,8),g(1,7,9),g(4,8,9)]), count(0)).
puzzle(norvig_impossible_2, ss(3,[g(5,1,4),g(8,1,2),g(6,2,6),g(1,2,4),g(4,2,2),g(3,2,1),g(1,4,8),g(5,4,6),g(1,5,6),g(6,5,4),g(3,6,9),g(5,6,1),g(5,7,9),g(3,7,8),g(6,7,2),g(1,7,1),g(4,8,1)]), count(0)).
puzzle(norvig_impossible_4, ss(3,[g(5,6,1),g(8,8,1),g(6,4,2),g(1,6,2),g(4,8,2),g(3,9,2),g(1,2,4),g(5,4,4),g(1,4,5),g(6,6,5),g(3,1,6),g(5,9,6),g(5,1,7),g(3,2,7),g(6,8,7),g(1,9,7),g(4,9,8)]), count(0)).
puzzle(norvig_impossible_6, ss(3,[g(5,4,1),g(8,2,1),g(6,6,2),g(1,4,2),g(4,2,2),g(3,1,2),g(1,8,4),g(5,6,4),g(1,6,5),g(6,4,5),g(3,9,6),g(5,1,6),g(5,9,7),g(3,8,7),g(6,2,7),g(1,1,7),g(4,1,8)]), count(0)).
puzzle(sparse_0, ss(3,[g(1,1,3),g(2,2,1),g(3,3,3),g(4,4,1),g(5,4,9),g(5,5,3),g(6,5,7),g(6,6,1),g(4,6,8),g(7,7,3),g(1,7,4),g(3,7,6),g(8,8,1),g(9,9,3),g(2,9,5)]), solvable).
puzzle(sparse_2, ss(3,[g(1,1,7),g(2,2,9),g(3,3,7),g(4,4,9),g(5,4,1),g(5,5,7),g(6,5,3),g(6,6,9),g(4,6,2),g(7,7,7),g(1,7,6),g(3,7,4),g(8,8,9),g(9,9,7),g(2,9,5)]), solvable).
puzzle(sparse_4, ss(3,[g(1,3,1),g(2,1,2),g(3,3,3),g(4,1,4),g(5,9,4),g(5,3,5),g(6,7,5),g(6,1,6),g(4,8,6),g(7,3,7),g(1,4,7),g(3,6,7),g(8,1,8),g(9,3,9),g(2,5,9)]), solvable).
puzzle(sparse_6, ss(3,[g(1,7,1),g(2,9,2),g(3,7,3),g(4,9,4),g(5,1,4),g(5,7,5),g(6,3,5),g(6,9,6),g(4,2,6),g(7,7,7),g(1,6,7),g(3,4,7),g(8,9,8),g(9,7,9),g(2,5,9)]), solvable).
puzzle(two_clues_one_place, ss(2,[v(2,w,2),v(3,w,2)]), count(0)).
puzzle(opposite_too_many, ss(2,[v(3,w,1),v(3,e,1)]), count(0)).
puzzle(opposite_ones, ss(2,[v(1,w,1),v(1,e,1)]), count(0)).
puzzle(partly_filled_row, ss(2,[v(2,w,1),g(3,1,4)]), count(36)).
puzzle(clash_in_full_grid_0, ss(3,[g(9,1,2),g(9,1,3),g(5,1,6),g(1,1,8),g(8,2,1),g(5,2,2),g(4,2,4),g(2,2,9),g(4,3,1),g(3,3,2),g(2,3,3),g(1,4,1),g(6,4,5),g(9,4,6),g(8,4,8),g(3,4,9),g(9,5,2),g(6,5,8),g(6,6,1),g(2,6,2),g(7,6,4),g(1,6,5),g(9,6,9),g(1,7,7),g(9,7,8),g(4,7,9),g(5,8,1),g(4,8,6),g(3,8,8),g(7,8,9),g(4,9,2),g(3,9,4),g(6,9,7)]), count(0)).
puzzle(two_clues_one_place_9, ss(3,[v(2,s,7),v(3,s,7)]), count(0)).
puzzle(opposite_too_many_16, ss(4,[v(9,n,5),v(9,s,5)]), count(0)).
puzzle(opposite_ones_25, ss(5,[v(1,n,25),v(1,s,25)]), count(0)).
puzzle(from_the_east, ss(2,[v(4,e,1)]), count(12)).
