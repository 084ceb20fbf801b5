//! Finds a board's dilemmas: a cell with two heights, or a height with two places in a house.

use super::board::{Board, Geometry, load};
use crate::model::domain::bits;
use crate::solver::fast::lanes::{LANES, Lanes};
use crate::solver::fast::tally::Tally;

/// A height in a cell: its row, its column and its height - 1, as three hexadecimal digits.
pub type Placement = usize;

pub const PLACEMENTS: usize = LANES * LANES * LANES;

fn placement(row: usize, lane: usize, bit: usize) -> Placement {
    (row * LANES + lane) * LANES + bit
}

pub fn unpacked(placement: Placement) -> [usize; 3] {
    [placement / (LANES * LANES) % LANES, placement / LANES % LANES, placement % LANES]
}

/// A bit for each lane whose domain has the height `bit`.
#[inline(always)]
fn holders<L: Lanes>(lanes: L, bit: usize) -> u16 {
    (lanes & L::splat(1 << bit)).occupied()
}

/// The indices of the lowest and the highest bit of `set`.
#[inline(always)]
fn both(set: u64) -> [usize; 2] {
    [set.trailing_zeros() as usize, (set | 1).ilog2() as usize]
}

/// Calls `visit` with the two placements of each dilemma of `board`.
#[inline(always)]
pub fn for_each<L: Lanes>(
    board: &Board,
    geometry: &Geometry,
    mut visit: impl FnMut([Placement; 2]),
) {
    let rows = load::<L>(board);
    for (row, lanes) in rows.iter().enumerate() {
        for lane in bits((lanes.rest() & lanes.rest().rest().vacant()).occupied().into()) {
            visit(both(board[row].0[lane].into()).map(|bit| placement(row, lane, bit)));
        }
    }
    let mut columns = rows;
    L::transpose(&mut columns);
    for (turn, (across, along)) in [(&rows, &columns), (&columns, &rows)].into_iter().enumerate() {
        let (twice, boxes) = (Tally::of(across).just_twice(), &geometry.boxes[turn]);
        // Two places in the same box are skipped here, because the loop over boxes visits them.
        let end_of_box = |at: usize| at / boxes.height * boxes.height + boxes.height - 1;
        let heights = twice.words();
        for line in bits(twice.occupied().into()) {
            for bit in bits(heights.0[line].into()) {
                let places = both(holders(along[line], bit).into());
                if boxes.width == 1 || places[1] > end_of_box(places[0]) {
                    visit(places.map(|at| {
                        if turn == 0 { placement(at, line, bit) } else { placement(line, at, bit) }
                    }));
                }
            }
        }
    }
    let boxes = &geometry.boxes[0];
    for top in (0..geometry.side).step_by(boxes.height).filter(|_| boxes.width > 1) {
        let band = &rows[top..][..boxes.height];
        let (mut tally, mut other) = (Tally::of(band), Tally::of(band));
        for _ in 1..boxes.width {
            other.once = boxes.rotated(other.once);
            other.twice = boxes.rotated(other.twice);
            other.thrice = boxes.rotated(other.thrice);
            tally.add(other);
        }
        let twice = tally.just_twice().words();
        for left in (0..geometry.side).step_by(boxes.width) {
            for bit in bits(twice.0[left].into()) {
                let mut places = 0;
                for (nth, &row) in band.iter().enumerate() {
                    places |= u64::from(holders(row, bit) >> left & ((1 << boxes.width) - 1))
                        << (8 * nth);
                }
                visit(both(places).map(|at| placement(top + at / 8, left + at % 8, bit)));
            }
        }
    }
}
