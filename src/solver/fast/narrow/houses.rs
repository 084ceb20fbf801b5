//! All-different on every row, column and box at once, by naked singles, hidden singles and
//! box-line reasoning. A band is a row of boxes, and a segment is where a line crosses a box.

use super::board::{Board, Layout};
use crate::solver::fast::lanes::Lanes;
use crate::solver::fast::search::Fixpoint;
use crate::solver::fast::tally::Tally;

/// Applies these techniques until none removes a height.
#[inline(always)]
pub fn propagate<L: Lanes>(board: &mut Board, layout: &Layout) -> Fixpoint {
    // The code is instantiated for each shape, so that every loop unrolls.
    macro_rules! for_shapes {
        ($(($side:literal, $band:literal)),*) => {
            match (layout.side, layout.band) {
                $(($side, $band) => L::compiled(
                    #[inline(always)]
                    || fixpoint::<L, $side, $band>(board, L::load(&layout.full)),
                ),)*
                _ => unreachable!("not a small shape"),
            }
        };
    }
    for_shapes! {
        (1, 1), (2, 1), (3, 1), (4, 1), (5, 1), (6, 1), (7, 1), (8, 1), (9, 1),
        (4, 2), (6, 2), (6, 3), (8, 2), (8, 4), (9, 3)
    }
}

/// `BAND` is the number of rows in a box, or 1 if there are no boxes.
#[inline(always)]
fn fixpoint<L: Lanes, const SIDE: usize, const BAND: usize>(
    board: &mut Board,
    full: L,
) -> Fixpoint {
    let mut rows = [L::zero(); SIDE];
    for row in 0..SIDE {
        rows[row] = L::load(&board[row]);
    }
    let reached = loop {
        let mut is_placed = [L::zero(); SIDE];
        for row in 0..SIDE {
            is_placed[row] = rows[row].rest().vacant();
        }
        let (is_filled, removed) = remove_placed::<L, SIDE, BAND>(&mut rows, &is_placed, full);
        if is_filled {
            break Fixpoint::Filled;
        }
        // The other techniques cost three times as much as naked singles, and are often not needed.
        if !removed.is_zero() {
            continue;
        }
        let (faults, confined) = confine::<L, SIDE, BAND>(&mut rows, &is_placed, full);
        if !faults.is_zero() {
            break Fixpoint::Conflict;
        }
        if confined.is_zero() {
            break Fixpoint::Open;
        }
    };
    for row in 0..SIDE {
        board[row] = rows[row].words();
    }
    reached
}

/// Gives each lane the union of the other lanes in its group of four.
#[inline(always)]
fn others_in_group<L: Lanes>(lanes: L) -> L {
    let neighbour = lanes.exchanged::<1>();
    neighbour | (lanes | neighbour).exchanged::<2>()
}

/// Gives each lane the union of the other groups. The lanes within each group must be equal.
#[inline(always)]
fn other_groups<L: Lanes>(groups: L) -> L {
    let neighbour = groups.exchanged::<4>();
    neighbour | (groups | neighbour).exchanged::<8>()
}

/// Removes each placed height from the open cells of its houses. Returns whether all houses are
/// complete, and what was removed.
#[inline(always)]
fn remove_placed<L: Lanes, const SIDE: usize, const BAND: usize>(
    rows: &mut [L; SIDE],
    is_placed: &[L; SIDE],
    full: L,
) -> (bool, L) {
    let (mut in_row, mut in_box) = ([L::zero(); SIDE], [L::zero(); SIDE]);
    let mut in_column = L::zero();
    for row in 0..SIDE {
        let placed = rows[row] & is_placed[row];
        let in_group = placed | others_in_group(placed);
        in_row[row] = in_group | other_groups(in_group);
        in_box[row / BAND] = in_box[row / BAND] | in_group;
        in_column = in_column | placed;
    }
    let (mut everywhere, mut removed) = (in_column, L::zero());
    for row in 0..SIDE {
        let in_box = if BAND > 1 { in_box[row / BAND] } else { in_column };
        let lost = (in_row[row] | (in_column | in_box)).without(is_placed[row]) & rows[row];
        rows[row] = rows[row] ^ lost;
        removed = removed | lost;
        everywhere = everywhere & in_row[row] & in_box;
    }
    (full.without(everywhere).is_zero(), removed)
}

/// Places hidden singles. A height that a box confines to one segment is removed from the rest of
/// the line, and vice versa. Returns the faults (nonzero on a conflict) and the removed heights.
#[inline(always)]
fn confine<L: Lanes, const SIDE: usize, const BAND: usize>(
    rows: &mut [L; SIDE],
    is_placed: &[L; SIDE],
    full: L,
) -> (L, L) {
    let columns = Tally::of(rows);
    let mut everywhere = columns.once;
    let (mut faults, mut removed) = (L::zero(), L::zero());
    let (column_losses, box_repeats) = match BAND {
        1 => ([L::zero(); SIDE], [columns.twice; SIDE]),
        _ => cross_columns::<L, SIDE, BAND>(rows),
    };
    for band in 0..SIDE / BAND {
        let [mut segments, mut beyond, mut in_row] = [[L::zero(); BAND]; 3];
        let mut claimed = L::zero();
        for i in 0..BAND {
            let beside = others_in_group(rows[band * BAND + i]);
            segments[i] = rows[band * BAND + i] | beside;
            beyond[i] = other_groups(segments[i]);
            in_row[i] = beside | beyond[i];
            claimed = claimed | segments[i].without(beyond[i]);
            everywhere = everywhere & (segments[i] | beyond[i]);
        }
        let boxes = Tally::of(&segments);
        for i in 0..BAND {
            let before = rows[band * BAND + i];
            let alone = before.without(in_row[i] & columns.twice & box_repeats[band]);
            let mut after = alone | before & alone.vacant();
            if BAND > 1 {
                let pointed = other_groups(segments[i].without(boxes.twice));
                after = after.without(pointed | claimed & beyond[i] | column_losses[band]);
                everywhere = everywhere & boxes.once;
            }
            // No open cell still has a placed height, so a repeat of one is a clash.
            let repeated = before & (in_row[i] | (columns.twice | box_repeats[band]));
            faults = faults | repeated & is_placed[band * BAND + i] | alone.rest() | after.vacant();
            removed = removed | before ^ after;
            rows[band * BAND + i] = after;
        }
    }
    (faults & full | full.without(everywhere), removed)
}

/// Returns, for each band, the heights that box-line reasoning on columns removes from it, and the
/// heights that a cell shares with another cell of its box.
#[inline(always)]
fn cross_columns<L: Lanes, const SIDE: usize, const BAND: usize>(
    rows: &[L; SIDE],
) -> ([L; SIDE], [L; SIDE]) {
    let [mut segments, mut beside, mut losses, mut repeats] = [[L::zero(); SIDE]; 4];
    let mut pointed = L::zero();
    for band in 0..SIDE / BAND {
        let segment = Tally::of(&rows[band * BAND..][..BAND]);
        segments[band] = segment.once;
        beside[band] = others_in_group(segment.once);
        repeats[band] = segment.twice | beside[band];
        pointed = pointed | segment.once.without(beside[band]);
    }
    let columns = Tally::of(&segments[..SIDE / BAND]);
    for band in 0..SIDE / BAND {
        losses[band] =
            pointed & beside[band] | others_in_group(segments[band].without(columns.twice));
    }
    (losses, repeats)
}
