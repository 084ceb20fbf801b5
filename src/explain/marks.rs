//! A player's grid: the heights that are placed, and those that are still possible.

use std::sync::Arc;

use super::{Effect, Step};
use crate::model::domain::up_to;
use crate::model::{Domain, Houses};
use crate::puzzle::Clue;

#[derive(Clone)]
pub struct Marks {
    houses: Arc<Houses>,
    pub domains: Vec<Domain>,
    /// The domains that the givens, the player's entries and the placed heights alone would leave.
    /// Heights that a step rules out stay here, and nothing within a trial changes these domains.
    pub obvious: Vec<Domain>,
    pub is_placed: Vec<bool>,
    pub is_trial: bool,
    /// The cells that have changed since `awake` was last brought up to date.
    pub changed: Vec<usize>,
    /// A bit for each instance (a technique at one place), set if trying it may find a step.
    pub awake: Vec<u64>,
}

impl Marks {
    /// The starting marks: the givens in `clues` are placed, and all the `instances` are awake.
    pub fn new(houses: &Arc<Houses>, instances: usize, clues: &[Clue]) -> Self {
        let (heights, cells) = (houses.heights(), houses.side().pow(2));
        let words = (0..instances).step_by(64).map(|first| up_to(64.min(instances - first)));
        let mut marks = Self {
            houses: houses.clone(),
            domains: vec![heights.all(); cells],
            obvious: vec![heights.all(); cells],
            is_placed: vec![false; cells],
            is_trial: false,
            changed: Vec::new(),
            awake: words.collect(),
        };
        for clue in clues {
            if let &Clue::Given { height, cell } = clue {
                marks.place(cell, heights.only(height));
            }
        }
        marks
    }

    pub fn take_as_known(&mut self, cell: usize, kept: Domain, is_placed: bool) {
        if is_placed { self.place(cell, kept) } else { self.narrow(cell, kept, true) }
    }

    pub fn open_among(&self, cells: &[usize]) -> usize {
        cells.iter().filter(|&&cell| !self.is_placed[cell]).count()
    }

    pub fn is_filled(&self) -> bool {
        !self.is_placed.contains(&false)
    }

    pub fn apply(&mut self, step: &Step) {
        for &Effect { cell, heights, is_placement } in &step.effects {
            match is_placement {
                true => self.place(cell, heights),
                false => self.narrow(cell, !heights, false),
            }
        }
    }

    pub fn place(&mut self, cell: usize, height: Domain) {
        self.is_placed[cell] = true;
        self.narrow(cell, height, !self.is_trial);
        for (_, peer) in peers(&self.houses.clone(), cell, height) {
            self.narrow(peer, !height, !self.is_trial);
        }
    }

    fn narrow(&mut self, cell: usize, kept: Domain, is_obvious: bool) {
        if self.domains[cell] & !kept != 0 {
            self.changed.push(cell);
        }
        self.domains[cell] &= kept;
        self.obvious[cell] &= if is_obvious { kept } else { !0 };
    }
}

/// The cells that lose `height` when it is placed in `cell`, each with the house that they share.
pub fn peers(houses: &Houses, cell: usize, height: Domain) -> impl Iterator<Item = (usize, usize)> {
    let own = if height & houses.unrepeated() != 0 { houses.of(cell) } else { &[] };
    let members = |house| houses.members(house).map(move |peer| (house, peer));
    own.iter().flat_map(move |each| members(each.house())).filter(move |&(_, peer)| peer != cell)
}
