//! The eight rotations and reflections of a square.

use super::{Clue, Direction, Label, Part, Place, Relation, Spot};

/// A symmetry as three optional mirrorings, in order: left to right, top to bottom, main diagonal.
#[derive(Clone, Copy, Debug)]
pub struct Turn {
    across: bool,
    down: bool,
    pub(super) transposes: bool,
}

impl Turn {
    pub const MIRROR: Self = Self::numbered(1);
    pub const HALF: Self = Self::numbered(3);
    pub const QUARTER: Self = Self::numbered(5);
    pub const DIAGONAL: Self = Self::numbered(4);

    const fn numbered(bits: u8) -> Self {
        Self { across: bits & 1 != 0, down: bits & 2 != 0, transposes: bits & 4 != 0 }
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(Self::numbered)
    }

    pub fn cell(self, side: usize, cell: usize) -> usize {
        let row = if self.down { side - 1 - cell / side } else { cell / side };
        let column = if self.across { side - 1 - cell % side } else { cell % side };
        if self.transposes { column * side + row } else { row * side + column }
    }

    fn place(self, side: usize, Place { from, index }: Place) -> Place {
        let is_row = from.looks_along_a_row();
        let (moves, reverses) =
            if is_row { (self.down, self.across) } else { (self.across, self.down) };
        let from = match (is_row != self.transposes, from.looks_backwards() != reverses) {
            (true, false) => Direction::West,
            (true, true) => Direction::East,
            (false, false) => Direction::North,
            (false, true) => Direction::South,
        };
        Place { from, index: if moves { side as u8 - 1 - index } else { index } }
    }

    pub fn spot(self, side: usize, spot: Spot) -> Spot {
        match spot {
            Spot::Cell(cell) => Spot::Cell(self.cell(side, cell)),
            Spot::Edge(place) => Spot::Edge(self.place(side, place)),
        }
    }

    /// The turned clue in a form for comparing: no label, and sorted wherever order is irrelevant.
    pub fn clue(self, side: usize, clue: &Clue) -> Clue {
        let label = Label::default();
        match *clue {
            Clue::Parts { ref parts, technique, .. } => {
                Clue::Parts { parts: self.parts(side, parts).into(), technique, label }
            }
            Clue::Given { height, cell } => Clue::Given { height, cell: self.cell(side, cell) },
            Clue::Edge { place, ref diagram, .. } => {
                Clue::Edge { place: self.place(side, place), diagram: diagram.clone(), label }
            }
            Clue::View { visible, place } => Clue::View { visible, place: self.place(side, place) },
        }
    }

    fn parts(self, side: usize, parts: &[Part]) -> Vec<Part> {
        let turned = |Part { cells, relation }: &Part| {
            let mut cells = Box::from_iter(cells.iter().map(|&cell| self.cell(side, cell)));
            if !depends_on_order(relation) {
                cells.sort_unstable();
            }
            let Relation::Any(branches) = relation else {
                return Part { cells, relation: relation.clone() };
            };
            let mut branches = Vec::from_iter(branches.iter().map(|own| self.parts(side, own)));
            branches.sort_unstable();
            Part { cells, relation: Relation::Any(branches.into()) }
        };
        let mut parts = Vec::from_iter(parts.iter().map(turned));
        parts.sort_unstable();
        parts
    }
}

fn depends_on_order(relation: &Relation) -> bool {
    match relation {
        Relation::Diagram(diagram) => !diagram.is_symmetric_pair(),
        Relation::Not(denied) => depends_on_order(denied),
        Relation::Different | Relation::Total(_) | Relation::Cage(_) | Relation::Any(_) => false,
    }
}
