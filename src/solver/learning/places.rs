//! The domains seen from the other side: where each height can go in each house.

use crate::puzzle::Shape;
use crate::solver::heights::{Heights, bits, up_to};

/// A cell's place in one of its houses.
#[derive(Clone, Copy, Default)]
pub struct Seat {
    house: u8,
    position: u8,
}

impl Seat {
    #[inline(always)]
    pub fn house(self) -> usize {
        self.house.into()
    }

    #[inline(always)]
    pub fn position(self) -> usize {
        self.position.into()
    }
}

pub struct Places {
    side: usize,
    has_boxes: bool,
    /// Each cell's row, column and box.
    seats: Vec<[Seat; 3]>,
    /// For each house and height, the positions that the height may take.
    positions: Vec<u64>,
    /// For each house, the heights that a filled cell holds. Two equal cells
    /// cancel out, but they are a conflict anyway.
    placed: [Heights; 256],
}

impl Places {
    /// Every height may take every place.
    pub fn new(shape: Shape) -> Self {
        let side = shape.side();
        let mut seats = vec![[Seat::default(); 3]; shape.cells()];
        for house in 0..shape.houses() {
            for position in 0..side {
                seats[shape.cell(house, position)][house / side] =
                    Seat { house: house as u8, position: position as u8 };
            }
        }
        let positions = vec![up_to(side); shape.houses() * side];
        Self { side, has_boxes: shape.has_boxes(), seats, positions, placed: [0; 256] }
    }

    /// The row, the column, and the box if there is one.
    #[inline(always)]
    pub fn seats(&self, cell: usize) -> &[Seat] {
        &self.seats[cell][..2 + usize::from(self.has_boxes)]
    }

    #[inline(always)]
    pub fn of(&self, house: usize, bit: usize) -> u64 {
        self.positions[house * self.side + bit]
    }

    #[inline(always)]
    pub fn placed(&self, seat: Seat) -> Heights {
        self.placed[seat.house()]
    }

    /// Records that `cell` lost `removed` and now holds `placed`, if that is
    /// not empty. The same call takes it back.
    #[inline(always)]
    pub fn toggle(&mut self, cell: usize, removed: Heights, placed: Heights) {
        let seats = &self.seats[cell][..2 + usize::from(self.has_boxes)];
        for seat in seats {
            self.placed[seat.house()] ^= placed;
        }
        for bit in bits(removed) {
            for seat in seats {
                self.positions[seat.house() * self.side + bit] ^= 1 << seat.position;
            }
        }
    }
}
