//! The last resorts: a proof by contradiction, and else a search.
//!
//! A trial places a suspect height and takes steps until a dead end, which rules the suspect out.

use super::marks::Marks;
use super::path::Explainer;
use super::rating::SHORT;
use super::trim::{self, Entry, Grounds};
use super::{Effect, Step, Technique, Use};
use crate::analysis::Search;
use crate::model::domain::literals;
use crate::model::{Domain, Model};
use crate::task::pause;

/// How many suspects are tried at least, and at most while no trial is [`SHORT`].
const TRIALS: [usize; 2] = [5, 20];

/// The most steps of a trial before it is trimmed, and after.
const LONGEST: [usize; 2] = [60, 20];

/// The most cells that are probed for the one that a search fills.
const PROBES: usize = 81;

impl Explainer {
    /// The shortest of some trials, of suspects that the solver's propagation refutes.
    pub async fn by_contradiction(&mut self, marks: &Marks, suspects: &[Effect]) -> Option<Entry> {
        let (mut shortest, mut length, mut tried) = (None, LONGEST[1] + 1, 0);
        for &suspect in suspects {
            if tried >= TRIALS[usize::from(length > SHORT)] {
                break;
            } else if self.room(marks, suspect.cell, suspect.heights).await.is_none() {
                tried += 1;
                let entry = self.trial(marks, suspect).await;
                if let Some(entry) = entry.filter(|entry| entry.step.trial.len() < length) {
                    (length, shortest) = (entry.step.trial.len(), Some(entry));
                }
            }
        }
        shortest.map(|entry| Entry { options: tried.min(TRIALS[0]), ..entry })
    }

    async fn trial(&mut self, marks: &Marks, suspect: Effect) -> Option<Entry> {
        let (mut marks, mut trial) = (marks.clone(), Vec::<Entry>::new());
        marks.is_trial = true;
        marks.place(suspect.cell, suspect.heights);
        while trial.last().is_none_or(|entry| entry.step.technique != Technique::DeadEnd) {
            pause().await;
            let entry = self.by_instance(&mut marks).filter(|_| trial.len() < LONGEST[0])?;
            marks.apply(&entry.step);
            self.patience = self.patience.saturating_sub(1);
            trial.push(entry);
        }
        Some(trim::contradiction(&self.instances, suspect, trial).await)
    }

    /// Places heights of the solution, each time the one from which most follows, until instances
    /// can find the rest. A hint gets only the first. `None` in a draft.
    pub async fn by_search(&mut self, marks: &Marks) -> Option<Entry> {
        let (solution, mut marks, mut effects) =
            (self.solution.clone()?, marks.clone(), Vec::new());
        while !marks.is_filled() && (effects.is_empty() || !self.until_placed) {
            let open = Vec::from_iter((0..solution.len()).filter(|&cell| !marks.is_placed[cell]));
            let mut probed = Vec::new();
            for &cell in open.iter().step_by(open.len().div_ceil(PROBES)) {
                probed.push((self.room(&marks, cell, solution[cell]).await, cell));
            }
            let (_, cell) = probed.into_iter().min()?;
            effects.push(Effect { cell, heights: solution[cell], is_placement: true });
            marks.place(cell, solution[cell]);
            while let found @ [_, ..] = &self.instances.easiest(&mut marks, Technique::TwoClues)[..]
            {
                pause().await;
                found.iter().for_each(|step| marks.apply(step));
            }
        }
        let houses = (0..self.instances.houses.count()).map(Use::House);
        let uses = houses.chain((0..self.puzzle.clues().len()).map(Use::Clue)).collect();
        let step = Step::new(Technique::Search, uses, effects);
        Some(Entry { step, grounds: Grounds::Gone(Vec::new()), options: 1 })
    }

    /// The sum of the domain sizes after propagating `height` in `cell`. `None` on a conflict.
    async fn room(&mut self, marks: &Marks, cell: usize, height: Domain) -> Option<u32> {
        let mut assumptions = Vec::from_iter(literals(&marks.domains));
        assumptions[cell].values = height;
        let new = || Search::new(Model::new(&self.puzzle), None, &self.caller);
        let domains = self.prober.get_or_insert_with(new).propagate(&assumptions).await?;
        Some(domains.iter().map(|set| set.count_ones()).sum())
    }
}
