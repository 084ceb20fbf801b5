//! The rounds of one question's search: how long each lasts, and of what kind it is.

use super::decimation::Decimation;
use crate::solver::Tuning;

/// The length of a round that opens with decimation, in units.
const DECIMATION_UNITS: u64 = 5;

/// The rounds of decimation after each plain one, at most.
const MOST_DECIMATIONS: u64 = 8;

#[derive(Default)]
pub struct Restarts {
    /// The plain rounds before this one.
    plain: u64,
    /// The rounds of decimation that are to come, with this one.
    decimations: u64,
    /// The conflicts of this round, and the sum of their levels.
    conflicts: u64,
    levels: u64,
    decimation: Option<Box<Decimation>>,
}

/// 1, 1, 2, 1, 1, 2, 4, ...: the restart lengths of Luby, Sinclair and Zuckerman.
fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}

impl Restarts {
    /// Counts the plain ones, from 1.
    pub fn round(&self) -> u64 {
        self.plain + 1
    }

    pub fn note_conflict(&mut self, level: usize) {
        self.conflicts += 1;
        self.levels += level as u64;
    }

    pub fn is_due(&self, tuning: &Tuning) -> bool {
        let units = if self.decimations > 0 { DECIMATION_UNITS } else { luby(self.round()) };
        self.conflicts >= tuning.restart_unit * units
    }

    /// VSIDS looks for conflicts, which suits a tree that can be searched out. Where they
    /// lie deeper than the level `shallow`, a solution is found far sooner by guessing well.
    pub fn begin_round(&mut self, shallow: u64) {
        if self.decimations > 0 {
            self.decimations -= 1;
        } else {
            let depth = self.levels / self.conflicts.max(1);
            // None after the first round, for most searches end in the second.
            let most = if self.plain == 0 { 0 } else { MOST_DECIMATIONS };
            // The longer it lasts, the less likely it is to be searched out.
            let shallow = shallow.saturating_sub((self.plain / 3).min(3));
            self.decimations = (depth.saturating_sub(shallow) / 2).min(most);
            self.plain += 1;
        }
        (self.conflicts, self.levels) = (0, 0);
        if self.decimations > 0 {
            self.decimation.get_or_insert_default().begin_dive();
        }
    }

    /// What is to make the next decision, unless that is VSIDS.
    pub fn decimation(&mut self) -> Option<&mut Decimation> {
        self.decimation.as_deref_mut().filter(|_| self.decimations > 0 && self.conflicts == 0)
    }

    /// Once a solution is found, the rest have to be searched out.
    pub fn stop_decimation(&mut self) {
        (self.decimations, self.decimation) = (0, None);
    }
}
