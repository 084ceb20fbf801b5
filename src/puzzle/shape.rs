//! The size of a grid and of its boxes.

/// The heights of a cell fit in one machine word.
pub const MAX_SIDE: usize = 64;

/// Equal shapes have equal values: a box of one row or column is no box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

    pub fn side(self) -> usize {
        self.box_height * self.box_width
    }

    pub fn cells(self) -> usize {
        self.side() * self.side()
    }

    pub fn has_boxes(self) -> bool {
        self.box_height > 1
    }

    /// 1 in a grid without boxes.
    pub fn box_height(self) -> usize {
        self.box_height
    }

    /// The side in a grid without boxes.
    pub fn box_width(self) -> usize {
        self.box_width
    }

    /// A house holds each height once. The rows come first, then the columns,
    /// then the boxes.
    pub fn houses(self) -> usize {
        self.side() * if self.has_boxes() { 3 } else { 2 }
    }

    /// The cell at `position` of `house`, in reading order.
    pub fn cell(self, house: usize, position: usize) -> usize {
        let (side, high, wide) = (self.side(), self.box_height, self.box_width);
        if house < side {
            house * side + position
        } else if house < 2 * side {
            position * side + house - side
        } else {
            let index = house - 2 * side;
            (index / high * high + position / wide) * side + index % high * wide + position % wide
        }
    }

    pub fn share_a_house(self, first: usize, second: usize) -> bool {
        let side = self.side();
        let same_band = first / side / self.box_height == second / side / self.box_height;
        let same_stack = first % side / self.box_width == second % side / self.box_width;
        first / side == second / side || first % side == second % side || same_band && same_stack
    }
}
