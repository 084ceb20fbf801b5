//! The size of a grid, its heights and its houses.

use super::Turn;

/// The largest side of a grid. It lets the set of a cell's heights fit in one machine word.
pub const MAX_SIDE: usize = 64;

/// The heights that a cell can hold. A park has height 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Heights {
    pub lowest: u8,
    pub tallest: u8,
}

impl Heights {
    pub fn range(self) -> std::ops::RangeInclusive<u8> {
        self.lowest..=self.tallest
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Boxes {
    None,
    /// Rectangles of this height and width.
    Rectangles(usize, usize),
    /// For each cell, its box.
    Regions(Vec<u8>),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shape {
    side: usize,
    boxes: Boxes,
    /// The number of parks (empty cells) in each house.
    parks: usize,
    has_diagonals: bool,
}

pub enum House {
    Row(usize),
    Column(usize),
    Box(usize),
    MainDiagonal,
    AntiDiagonal,
}

impl Shape {
    /// A shape with boxes of this size, or without boxes if `height` or `width` is 1. `None` unless
    /// the side, `height * width`, is from 1 to 64.
    pub fn boxed(height: usize, width: usize) -> Option<Self> {
        let side = height.checked_mul(width).filter(|side| (1..=MAX_SIDE).contains(side))?;
        let boxes =
            if height.min(width) == 1 { Boxes::None } else { Boxes::Rectangles(height, width) };
        Some(Self { side, boxes, parks: 0, has_diagonals: false })
    }

    /// `labels` gives each cell a box, numbered from 0. `None` unless each box has `side` cells.
    pub fn with_regions(self, labels: Vec<u8>) -> Option<Self> {
        let size = |region| labels.iter().filter(|&&label| usize::from(label) == region).count();
        let are_equal = (0..self.side).all(|region| size(region) == self.side);
        are_equal.then_some(Self { boxes: Boxes::Regions(labels), ..self })
    }

    /// # Panics
    /// If the parks leave no room for a building.
    pub fn with_parks(self, parks: usize) -> Self {
        assert!(parks < self.side);
        Self { parks, ..self }
    }

    pub fn with_diagonals(self) -> Self {
        Self { has_diagonals: true, ..self }
    }

    /// Up to two simpler shapes: one without the diagonals, and one without the irregular boxes.
    pub fn plainer(&self) -> impl Iterator<Item = Self> {
        let plain = self.has_diagonals.then(|| Self { has_diagonals: false, ..self.clone() });
        let is_jigsaw = matches!(self.boxes, Boxes::Regions(_));
        plain.into_iter().chain(is_jigsaw.then(|| Self { boxes: Boxes::None, ..self.clone() }))
    }

    pub fn side(&self) -> usize {
        self.side
    }

    pub fn cells(&self) -> usize {
        self.side * self.side
    }

    pub fn heights(&self) -> Heights {
        Heights { lowest: (self.parks == 0).into(), tallest: (self.side - self.parks) as u8 }
    }

    /// The cells of each house in turn, in reading order: the rows, the columns, the boxes
    /// and the diagonals. A house holds each building once, and parks in its other cells.
    pub fn houses(&self) -> Vec<u16> {
        let side = self.side;
        let mut cells = Vec::with_capacity(3 * self.cells());
        self.tile(1, side, &mut cells);
        self.tile(side, 1, &mut cells);
        match &self.boxes {
            Boxes::None => {}
            &Boxes::Rectangles(height, width) => self.tile(height, width, &mut cells),
            Boxes::Regions(labels) => {
                cells.extend(0..self.cells() as u16);
                cells[2 * self.cells()..].sort_by_key(|&cell| labels[usize::from(cell)]);
            }
        }
        if self.has_diagonals {
            cells.extend((0..side).map(|row| (row * side + row) as u16));
            cells.extend((0..side).map(|row| (row * side + side - 1 - row) as u16));
        }
        cells
    }

    /// Says which house is at `index` in the order of [`Self::houses`].
    pub fn house(&self, index: usize) -> House {
        let sets = if self.boxes == Boxes::None { 2 } else { 3 };
        match index / self.side {
            set if set >= sets && index == sets * self.side => House::MainDiagonal,
            set if set >= sets => House::AntiDiagonal,
            0 => House::Row(index),
            1 => House::Column(index % self.side),
            _ => House::Box(index % self.side),
        }
    }

    /// The shape after `turn`, with any irregular boxes renumbered in reading order.
    pub fn turned(&self, turn: Turn) -> Self {
        let boxes = match &self.boxes {
            &Boxes::Rectangles(height, width) if turn.transposes => {
                Boxes::Rectangles(width, height)
            }
            Boxes::Regions(labels) => {
                let (mut turned, mut met) = (labels.clone(), Vec::new());
                (0..labels.len())
                    .for_each(|cell| turned[turn.cell(self.side, cell)] = labels[cell]);
                for label in &mut turned {
                    let number = met.iter().position(|other| other == label).unwrap_or(met.len());
                    met.extend((number == met.len()).then_some(*label));
                    *label = number as u8;
                }
                Boxes::Regions(turned)
            }
            boxes => boxes.clone(),
        };
        Self { boxes, ..*self }
    }

    fn tile(&self, height: usize, width: usize, cells: &mut Vec<u16>) {
        let side = self.side;
        for top in (0..side).step_by(height) {
            for left in (0..side).step_by(width) {
                for row in top..top + height {
                    cells.extend((left..left + width).map(|column| (row * side + column) as u16));
                }
            }
        }
    }
}
