//! The restart schedule. A round is the search between two restarts. A plain round decides by VSIDS
//! and has a length from the Luby sequence. Other rounds open with a dive guided by decimation.

use super::decimation::Decimation;
use crate::solver::Tuning;

/// The length of a round that opens with decimation, in multiples of `Tuning::restart_unit`.
const DECIMATION_UNITS: u64 = 5;

/// The most rounds of decimation that can follow one plain round.
const MOST_DECIMATIONS: u64 = 8;

#[derive(Default)]
pub struct Restarts {
    /// The number of plain rounds that have ended.
    plain: u64,
    /// The number of decimation rounds left before the next plain one, including the current round.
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
    /// The number of the current round, counting only plain rounds and starting from 1.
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

    /// Starts a round. VSIDS seeks conflicts, which suits a tree that is small enough to exhaust.
    /// If conflicts lie on average deeper than the level `shallow`, the next rounds use decimation,
    /// whose good guesses find a solution far sooner.
    pub fn begin_round(&mut self, shallow: u64) {
        if self.decimations > 0 {
            self.decimations -= 1;
        } else {
            let depth = self.levels / self.conflicts.max(1);
            // No decimation follows the first round, because most searches end in the second.
            let most = if self.plain == 0 { 0 } else { MOST_DECIMATIONS };
            // The longer a search has lasted, the less likely it is to exhaust its tree.
            let shallow = shallow.saturating_sub((self.plain / 3).min(3));
            self.decimations = (depth.saturating_sub(shallow) / 2).min(most);
            self.plain += 1;
        }
        (self.conflicts, self.levels) = (0, 0);
        if self.decimations > 0 {
            self.decimation.get_or_insert_default().begin_dive();
        }
    }

    /// `Some` if decimation makes the next decision. VSIDS takes over at a round's first conflict.
    pub fn decimation(&mut self) -> Option<&mut Decimation> {
        self.decimation.as_deref_mut().filter(|_| self.decimations > 0 && self.conflicts == 0)
    }

    /// Ends decimation at the first solution, because finding the rest takes an exhaustive search.
    pub fn stop_decimation(&mut self) {
        (self.decimations, self.decimation) = (0, None);
    }
}
