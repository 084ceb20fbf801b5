//! All-different, one change at a time: singles of both kinds, and box-line
//! reasoning.

use super::trail::{Change, Conflict, Literal, Reason, Trail};
use crate::puzzle::Shape;
use crate::solver::heights::{Heights, bits, is_single, up_to};

/// A cell's place in one of its houses.
#[derive(Clone, Copy, Default)]
struct Seat {
    house: u8,
    position: u8,
}

pub struct Houses {
    side: usize,
    /// 3 with boxes, else 2.
    kinds: usize,
    /// The cells of each house, `side` to a house.
    cells: Vec<u16>,
    /// Each cell's row, column and box.
    seats: Vec<[Seat; 3]>,
    /// For each house and height, the positions that the height may still take,
    /// as far as the changes have been recorded.
    places: Vec<u64>,
    /// For each kind of house and each position, the positions that lie in the
    /// same crossing house: one entry for a line, a row and a column for a box.
    segments: [Vec<u64>; 4],
}

impl Houses {
    /// Every height may take every place.
    pub fn new(shape: Shape) -> Self {
        let side = shape.side();
        let mut seats = vec![[Seat::default(); 3]; shape.cells()];
        let mut cells = Vec::with_capacity(shape.houses() * side);
        for house in 0..shape.houses() {
            for position in 0..side {
                let cell = shape.cell(house, position);
                cells.push(cell as u16);
                seats[cell][house / side] = Seat { house: house as u8, position: position as u8 };
            }
        }
        let runs = |length: usize| (0..side).map(|at| up_to(length) << (at - at % length)).collect();
        let wide = shape.box_width();
        let box_column = (0..side).step_by(wide).fold(0_u64, |column, at| column | 1 << at);
        let box_columns = (0..side).map(|at| box_column << (at % wide)).collect();
        Self {
            side,
            kinds: shape.houses() / side,
            places: vec![up_to(side); cells.len()],
            cells,
            seats,
            segments: [runs(wide), runs(shape.box_height()), runs(wide), box_columns],
        }
    }

    #[inline(always)]
    pub fn cells(&self, house: usize) -> &[u16] {
        &self.cells[house * self.side..][..self.side]
    }

    /// The row and the column of `cell`, as houses.
    #[inline(always)]
    pub fn lines(&self, cell: usize) -> [usize; 2] {
        [0, 1].map(|kind| self.seats[cell][kind].house.into())
    }

    #[inline(always)]
    pub fn places(&self, house: usize, bit: usize) -> u64 {
        self.places[house * self.side + bit]
    }

    /// Records a change, or takes a recorded one back.
    #[inline(always)]
    pub fn toggle(&mut self, change: &Change) {
        let seats = self.seats[change.inference.literal.cell];
        for bit in bits(change.removed) {
            for seat in &seats[..self.kinds] {
                self.places[usize::from(seat.house) * self.side + bit] ^= 1 << seat.position;
            }
        }
    }

    /// Draws the conclusions from a change that was just recorded.
    #[inline(always)]
    pub fn propagate(&self, change: &Change, trail: &mut Trail) -> Result<(), Conflict> {
        let Literal { cell, .. } = change.inference.literal;
        let seats = &self.seats[cell][..self.kinds];
        let domain = trail.domains[cell];
        if is_single(domain) {
            for seat in seats {
                let others = self.places(seat.house.into(), domain.trailing_zeros() as usize) & !(1 << seat.position);
                self.remove(domain, seat.house.into(), others, Reason::Placed(cell as u16), trail)?;
            }
        }
        for bit in bits(change.removed) {
            for (kind, seat) in seats.iter().enumerate() {
                self.confine(kind, seat.house.into(), bit, trail)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn remove(&self, height: Heights, house: usize, positions: u64, reason: Reason, trail: &mut Trail) -> Result<(), Conflict> {
        bits(positions).try_for_each(|position| trail.infer(self.cells[house * self.side + position].into(), !height, reason))
    }

    /// Acts if a height has one place, or one segment, left in `house`.
    #[inline(always)]
    fn confine(&self, kind: usize, house: usize, bit: usize, trail: &mut Trail) -> Result<(), Conflict> {
        // Never empty: a last place is filled at once, and then keeps its height.
        let places = self.places(house, bit);
        let first = places.trailing_zeros() as usize;
        if is_single(places) {
            return trail.infer(self.cells[house * self.side + first].into(), 1 << bit, Reason::LastPlace(house as u8));
        }
        if self.kinds < 3 || crate::solver::knob(10, 1.0) == 0.0 {
            return Ok(());
        }
        // The kind of the crossing house, and the table of its segments.
        let (other, segments) = match kind {
            _ if places & !self.segments[kind][first] == 0 => [(2, 2), (2, 3), (0, 0)][kind],
            2 if places & !self.segments[3][first] == 0 => (1, 1),
            _ => return Ok(()),
        };
        let seat = self.seats[usize::from(self.cells[house * self.side + first])][other];
        let outside = self.places(seat.house.into(), bit) & !self.segments[segments][usize::from(seat.position)];
        let reason = Reason::Crossing { house: house as u8, crossing: seat.house };
        self.remove(1 << bit, seat.house.into(), outside, reason, trail)
    }

    pub fn is_in(&self, cell: usize, house: u8) -> bool {
        self.seats[cell][..self.kinds].iter().any(|seat| seat.house == house)
    }

    /// Applies the Hall sets of every house. They are not explained, so no
    /// decision may have been made.
    pub fn remove_hall_sets(&self, trail: &mut Trail) -> Result<(), Conflict> {
        debug_assert_eq!(trail.level(), 0);
        let mut domains = [0; crate::puzzle::MAX_SIDE];
        for cells in self.cells.chunks_exact(self.side) {
            for (domain, &cell) in domains.iter_mut().zip(cells) {
                *domain = trail.domains[usize::from(cell)];
            }
            crate::solver::hall::filter(&mut domains[..self.side]);
            for (&domain, &cell) in domains.iter().zip(cells) {
                trail.infer(cell.into(), domain, Reason::Choice)?;
            }
        }
        Ok(())
    }
}
