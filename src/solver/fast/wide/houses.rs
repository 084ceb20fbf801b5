//! Naked and hidden singles in the columns and boxes, and box-line reasoning between the two. The
//! rows get the same treatment when the board is transposed.
//!
//! A segment is where a column crosses a box. A height that fits nowhere else in the column, or
//! nowhere else in the box, must go in the segment, and so is removed from the rest of both.

use crate::solver::fast::lanes::{LANES, Lanes, Words};

/// The boxes in one orientation of the board. On a grid without boxes, each column counts as a box.
#[derive(Clone, Copy)]
pub struct Boxes {
    pub height: usize,
    pub width: usize,
    /// Rotations of the lanes within each box. The first, by one lane, serves `rotated`. The other
    /// three, by at most 1, 2 and 4 lanes, serve `others`.
    rotations: [Words; 4],
}

impl Boxes {
    pub fn new(height: usize, width: usize) -> Self {
        let source = |lane: usize, by: usize| match lane < height * width {
            true => lane / width * width + (lane + by) % width,
            false => lane,
        };
        let rotation = |by| Words::permutation(|lane| source(lane, by));
        let step = |reached: usize| reached.min(width.saturating_sub(reached + 1));
        Self { height, width, rotations: [1, step(1), step(2), step(4)].map(rotation) }
    }

    #[inline(always)]
    pub fn rotated<L: Lanes>(&self, lanes: L) -> L {
        lanes.permuted(&self.rotations[0])
    }

    /// Each lane gets the union of the others in its box, which is `width` wide.
    #[inline(always)]
    fn others<L: Lanes>(&self, width: usize, lanes: L) -> L {
        if width == 4 {
            let neighbour = lanes.exchanged::<1>();
            return neighbour | (lanes | neighbour).exchanged::<2>();
        }
        let mut others = if width == 1 { L::zero() } else { self.rotated(lanes) };
        for (rotation, reached) in self.rotations[1..].iter().zip([1, 2, 4]) {
            if reached + 1 < width {
                others = others | others.permuted(rotation);
            }
        }
        others
    }

    /// Filters once. Returns whether a height was removed, or `None` on a conflict. `full` has all
    /// the heights in the lanes that are in use.
    #[inline(always)]
    pub fn filter<L: Lanes>(&self, rows: &mut [L; LANES], full: L) -> Option<bool> {
        // The code is instantiated for each common box size, so that its loops unroll.
        macro_rules! for_boxes {
            ($(($height:literal, $width:literal)),*) => {
                match (self.height, self.width) {
                    $(($height, $width) => self.pass::<L, $width>($height, $width, rows, full),)*
                    (height, width) => self.pass::<L, 8>(height, width, rows, full),
                }
            };
        }
        for_boxes!((4, 4), (3, 4), (4, 3), (2, 5), (5, 2))
    }

    /// A band is a row of boxes. There are `width` bands, and `BANDS` is an upper bound on that.
    #[inline(always)]
    fn pass<L: Lanes, const BANDS: usize>(
        &self,
        height: usize,
        width: usize,
        rows: &mut [L; LANES],
        full: L,
    ) -> Option<bool> {
        let [mut held, mut twice, mut placed] = [[L::zero(); BANDS]; 3];
        let (mut faults, mut in_column, mut in_several) = (L::zero(), L::zero(), L::zero());
        for band in 0..width.min(BANDS) {
            for &row in &rows[band * height..][..height] {
                let single = row & row.rest().vacant();
                faults = faults | placed[band] & single | row.vacant();
                twice[band] = twice[band] | held[band] & row;
                held[band] = held[band] | row;
                placed[band] = placed[band] | single;
            }
            in_several = in_several | in_column & held[band];
            in_column = in_column | held[band];
        }
        let (mut needed, mut all_needed) = ([L::zero(); BANDS], L::zero());
        for band in 0..width.min(BANDS) {
            let beside = self.others(width, held[band]);
            needed[band] = held[band].without(beside & in_several) | placed[band];
            faults = faults | (beside | held[band]) ^ full | all_needed & needed[band];
            all_needed = all_needed | needed[band];
        }
        if !((faults | in_column ^ full) & full).is_zero() {
            return None;
        }
        let (mut removed, mut overfull) = (L::zero(), L::zero());
        for band in 0..width.min(BANDS) {
            let taken = all_needed.without(needed[band]) | self.others(width, needed[band]);
            let hidden = needed[band].without(twice[band]);
            for row in &mut rows[band * height..][..height] {
                let left = row.without(taken | placed[band].where_any(row.rest()));
                let own = left & hidden;
                let left = own | left & own.vacant();
                (overfull, removed) = (overfull | own.rest(), removed | *row ^ left);
                *row = left;
            }
        }
        overfull.is_zero().then_some(!removed.is_zero())
    }
}
