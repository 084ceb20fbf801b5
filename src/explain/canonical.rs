//! Picks a canonical one of a puzzle's 8 rotations and reflections, so that all get the same steps.

use super::marks::Marks;
use super::{Snapshot, Step, Technique, Use};
use crate::model::Domain;
use crate::puzzle::{Grid, Puzzle, Turn};

pub struct Canonical {
    pub puzzle: Puzzle,
    pub solution: Option<Vec<Domain>>,
    /// For each canonical cell, house and clue, its index in the original puzzle.
    pub cells: Vec<usize>,
    houses: Vec<usize>,
    clues: Vec<usize>,
}

impl Canonical {
    pub fn new(given: &Puzzle, solution: Option<&Grid>) -> Self {
        let (shape, side) = (given.shape(), given.shape().side());
        let turned = |turn: Turn| {
            let mut clues =
                Vec::from_iter(given.clues().iter().map(|clue| turn.clue(side, clue)).zip(0..));
            clues.sort_unstable();
            clues.dedup_by(|(a, _), (b, _)| a == b);
            let (clues, origins): (Vec<_>, Vec<usize>) = clues.into_iter().unzip();
            ((clues, shape.turned(turn)), origins, turn)
        };
        let least = Turn::all().map(turned).min_by(|a, b| a.0.cmp(&b.0));
        let ((clues, canonical), origins, turn) = least.expect("there are eight");

        let mut cells = vec![0; shape.cells()];
        (0..cells.len()).for_each(|cell| cells[turn.cell(side, cell)] = cell);
        let own = shape.houses();
        let origin = |house: &[u16]| {
            let mut members = Vec::from_iter(house.iter().map(|&at| cells[usize::from(at)] as u16));
            members.sort_unstable();
            own.chunks_exact(side).position(|other| other == members).expect("houses stay houses")
        };
        let heights = solution.map(|grid| Vec::from_iter(shape.heights().domains(grid)));
        Self {
            houses: canonical.houses().chunks_exact(side).map(origin).collect(),
            solution: heights.map(|heights| cells.iter().map(|&cell| heights[cell]).collect()),
            puzzle: Puzzle::new(canonical, clues),
            clues: origins,
            cells,
        }
    }

    pub fn snapshot(&self, marks: &Marks) -> Snapshot {
        let mut snapshot = vec![(0, false); self.cells.len()];
        for (cell, &origin) in self.cells.iter().enumerate() {
            snapshot[origin] = (marks.domains[cell], marks.is_placed[cell]);
        }
        snapshot
    }

    pub fn turned_back(&self, mut step: Step) -> Step {
        for each in &mut step.uses {
            *each = match *each {
                Use::House(house) => Use::House(self.houses[house]),
                Use::Clue(clue) => Use::Clue(self.clues[clue]),
            };
        }
        match (step.technique, step.uses.len()) {
            (Technique::Fish, count) => step.uses.chunks_mut(count / 2).for_each(<[Use]>::sort),
            (Technique::Contradiction | Technique::Search, _) => step.uses.sort(),
            _ => {}
        }
        step.effects.iter_mut().for_each(|effect| effect.cell = self.cells[effect.cell]);
        let summed =
            step.why.equation.iter_mut().flat_map(|sum| sum.added.iter_mut().chain(&mut sum.taken));
        step.why.cells.iter_mut().chain(summed).for_each(|cell| *cell = self.cells[*cell]);
        step.why.marks.iter_mut().for_each(|(cell, _)| *cell = self.cells[*cell]);
        // The first link of a chain must keep its start before its fins.
        step.effects
            .sort_by_key(|effect| (step.technique != Technique::Link).then_some(effect.cell));
        step.trial = step.trial.into_iter().map(|step| self.turned_back(step)).collect();
        step
    }
}
