//! The dual view of the domains: the positions that each height can take in each house.

use std::sync::Arc;

use crate::model::domain::{Domain, bits, up_to};
use crate::model::{Houses, Incidence};

pub struct Places {
    pub houses: Arc<Houses>,
    side: usize,
    /// For each house and height, the positions that the height may take.
    pub positions: Vec<u64>,
    /// For each house, the heights of its filled cells. They are combined by XOR, so two equal
    /// cells cancel out, but those are a conflict anyway.
    placed: [Domain; 256],
}

impl Places {
    /// At first, every height may take every position.
    pub fn new(houses: Arc<Houses>) -> Self {
        let side = houses.side();
        Self { side, positions: vec![up_to(side); houses.count() * side], placed: [0; 256], houses }
    }

    #[inline(always)]
    pub fn of(&self, house: usize, bit: usize) -> u64 {
        self.positions[house * self.side + bit]
    }

    #[inline(always)]
    pub fn placed(&self, incidence: Incidence) -> Domain {
        self.placed[incidence.house()]
    }

    /// Records that `variable` lost the values `removed`. `placed` is its one remaining value, or 0
    /// if it has several. Repeating the call undoes it.
    #[inline(always)]
    pub fn toggle(&mut self, variable: usize, removed: Domain, placed: Domain) {
        let incidences = self.houses.of(variable);
        for incidence in incidences {
            self.placed[incidence.house()] ^= placed;
        }
        for bit in bits(removed) {
            for incidence in incidences {
                self.positions[incidence.house() * self.side + bit] ^= 1 << incidence.position();
            }
        }
    }
}
