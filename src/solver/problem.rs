//! What the engines solve: a domain for each cell and a count for each line end.

use super::heights::{Heights, only, up_to};
use crate::puzzle::{Clue, Puzzle, Shape};

/// The clues of a row or column: the one that looks in reading order, then the
/// one that looks against it. 0 is no clue.
pub type Views = [u8; 2];

/// An empty domain marks a problem that has no solution.
#[derive(Clone, Debug)]
pub struct Problem {
    pub(super) shape: Shape,
    pub(super) domains: Vec<Heights>,
    /// Indexed by house: the rows, then the columns.
    pub(super) views: Vec<Views>,
    /// Pairs of cells that must be equal.
    pub(super) twins: Vec<[usize; 2]>,
}

impl Problem {
    pub fn new(puzzle: &Puzzle) -> Self {
        let shape = puzzle.shape();
        let side = shape.side();
        let mut problem = Self {
            shape,
            domains: vec![up_to(side); shape.cells()],
            views: vec![[0; 2]; 2 * side],
            twins: Vec::new(),
        };
        for &clue in puzzle.clues() {
            match clue {
                Clue::Given { height, row, column } => {
                    problem.restrict(
                        usize::from(row) * side + usize::from(column),
                        only(height.into()),
                    );
                }
                Clue::View { visible, from, index } => {
                    let line = usize::from(index) + if from.looks_along_a_row() { 0 } else { side };
                    problem.add_view(line, from.looks_backwards(), visible);
                }
            }
        }
        problem
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Keeps only `allowed` in the domain of `cell`.
    pub fn restrict(&mut self, cell: usize, allowed: Heights) {
        self.domains[cell] &= allowed;
    }

    /// Requires that all of `cells` hold the same height.
    pub fn equate(&mut self, cells: &[usize]) {
        // More cells than rows must clash, which also bounds the pairs to try.
        let clash = cells.len() > self.shape.side()
            || (1..cells.len())
                .any(|i| cells[..i].iter().any(|&other| self.shape.share_a_house(cells[i], other)));
        if clash {
            self.refute();
        } else {
            self.twins.extend(cells.windows(2).map(|pair| [pair[0], pair[1]]));
        }
    }

    pub(super) fn is_refuted(&self) -> bool {
        self.domains.contains(&0)
    }

    fn refute(&mut self) {
        self.domains[0] = 0;
    }

    /// Also posts the bounds that the clue implies. With all-different they say
    /// all there is to say of a clue of 1 or of the side, so the engines need
    /// not count for those.
    fn add_view(&mut self, line: usize, backwards: bool, visible: u8) {
        let side = self.shape.side();
        let earlier = std::mem::replace(&mut self.views[line][usize::from(backwards)], visible);
        let [near, far] = self.views[line];
        // Only the tallest building is seen from both ends.
        if earlier != 0 && earlier != visible || usize::from(near + far) > side + 1 {
            return self.refute();
        }
        let visible = usize::from(visible);
        for distance in 0..visible {
            let position = if backwards { side - 1 - distance } else { distance };
            // At most `distance + 1` are seen up to here, and the rest are taller.
            let allowed = match visible {
                1 => only(side),
                _ => up_to(side + 1 + distance - visible),
            };
            self.restrict(self.shape.cell(line, position), allowed);
        }
    }
}
