//! A random path through all the cells of a grid, from which cages and regions are cut.

use fastrand::Rng;

/// A Hamiltonian path, as rows and columns that count from 1. It starts as a zigzag, and is stirred
/// by backbite moves (Mansfield, 1982): an end is joined to one of its neighbours, and the loop that
/// this makes is cut open.
pub fn tour(side: usize, random: &mut Rng) -> Vec<(usize, usize)> {
    let zigzag = |row| (1..=side).map(move |nth| (row, [side + 1 - nth, nth][row % 2]));
    let mut path = Vec::from_iter((1..=side).flat_map(zigzag));
    for count in 0..20 * path.len() {
        if count % 8 == 0 {
            path.reverse();
        }
        let (row, column) = path[0];
        let around = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)];
        let bitten = around[random.u32(..4) as usize];
        let length = path.iter().position(|&cell| cell == bitten).unwrap_or(0);
        path[..length].reverse();
    }
    path
}
