//! The size of a grid, and its houses.

/// The heights of a cell fit in one machine word.
pub const MAX_SIDE: usize = 64;

/// Equal shapes have equal values: a box of one row or column is no box.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    box_height: usize,
    box_width: usize,
}

impl Shape {
    /// `None` unless the side is between 1 and [`MAX_SIDE`].
    pub fn boxed(height: usize, width: usize) -> Option<Self> {
        let side = height.checked_mul(width)?;
        let box_height = if width == 1 { 1 } else { height };
        (1..=MAX_SIDE).contains(&side).then(|| Self { box_height, box_width: side / box_height })
    }

    pub fn side(&self) -> usize {
        self.box_height * self.box_width
    }

    pub fn cells(&self) -> usize {
        self.side() * self.side()
    }

    /// The height and the width of a box. Without boxes, those of a row.
    pub fn box_size(&self) -> (usize, usize) {
        (self.box_height, self.box_width)
    }

    /// The cells of each house in turn, in reading order: the rows, the columns
    /// and then the boxes. A house holds each height once.
    pub fn houses(&self) -> Vec<u16> {
        let side = self.side();
        let mut cells = Vec::with_capacity(3 * self.cells());
        let boxes = (self.box_height > 1).then_some(self.box_size());
        for (height, width) in [(1, side), (side, 1)].into_iter().chain(boxes) {
            for top in (0..side).step_by(height) {
                for left in (0..side).step_by(width) {
                    for row in top..top + height {
                        cells.extend(
                            (left..left + width).map(|column| (row * side + column) as u16),
                        );
                    }
                }
            }
        }
        cells
    }
}
