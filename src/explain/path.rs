//! Chooses the next step, and looks for a contradiction where no instance finds a step.
//!
//! A suspect is a height that may be wrong in its cell. A trial places it and takes steps until a
//! dead end, which rules the suspect out. A trial may need contradictions of its own: it nests.

use super::canonical::Canonical;
use super::groups::rare;
use super::instances::Instances;
use super::marks::Marks;
use super::prober::Prober;
use super::trim::{self, Entry, Grounds};
use super::{Effect, Step, Technique};
use crate::analysis::{Caller, Progress};
use crate::model::domain::{bits, is_single};
use crate::model::{Domain, Model};
use crate::task::pause;

/// How many suspects are tried before the shortest trial is taken. If none has succeeded, more are.
const TRIALS: usize = 5;

/// Above this side, nested trials take the first step found, and drafts try fewer suspects.
const LARGEST_PATIENT: usize = 9;

pub struct Explainer {
    pub instances: Instances,
    pub start: Marks,
    prober: Prober,
    has_nested: bool,
    pub omits_nested_trials: bool,
    /// Each cell's height in the solution. `None` for a draft: a puzzle with several solutions.
    solution: Option<Vec<Domain>>,
}

impl Explainer {
    pub fn new(canonical: &Canonical, caller: &Caller) -> Self {
        let Canonical { puzzle, solution, .. } = canonical;
        let instances = Instances::new(puzzle);
        let start = Marks::new(&instances.houses, instances.list.len(), puzzle.clues());
        let prober = Prober::new(Model::new(puzzle), caller);
        let (has_nested, omits_nested_trials, solution) = (false, false, solution.clone());
        Self { instances, start, prober, has_nested, omits_nested_trials, solution }
    }

    fn is_large(&self) -> bool {
        self.instances.houses.side() > LARGEST_PATIENT
    }

    /// The steps up to the solution, or with `until_placed` up to the first placed height. In a
    /// draft, the steps end where a contradiction would have to nest.
    pub async fn steps(&mut self, until_placed: bool) -> Vec<Entry> {
        let (mut marks, mut path) = (self.start.clone(), Vec::new());
        let is_draft = self.solution.is_none();
        while let Some(entry) = self.next(&mut marks, !is_draft).await {
            let open = marks.is_placed.iter().filter(|&&is_placed| !is_placed).count();
            self.prober.search.caller.progress.put(Progress::Left(open, "cells"));
            let is_last = until_placed && entry.step.effects[0].is_placement;
            path.push(entry);
            if is_last {
                return path;
            }
        }
        assert!(is_draft || marks.is_filled(), "the steps stop short of the solution");
        path
    }

    async fn next(&mut self, marks: &mut Marks, may_nest: bool) -> Option<Entry> {
        pause().await;
        match self.by_instance(marks) {
            None if !marks.is_filled() => Box::pin(self.by_contradiction(marks, may_nest)).await,
            entry => entry,
        }
    }

    fn by_instance(&self, marks: &mut Marks) -> Option<Entry> {
        let found = self.instances.easiest(marks, Technique::Fish);
        let mut starts =
            Vec::from_iter(found.iter().map(|step| step.effects.first().map(|e| e.cell)));
        starts.sort_unstable();
        starts.dedup();
        let has_a_choice = found.len() > 1
            && found.iter().any(|step| step.effects.iter().any(|each| !each.is_placement));
        let twos = match has_a_choice {
            true => self.heights_with_two_places(marks),
            false => vec![0; self.instances.houses.count()],
        };
        let step = found.into_iter().min_by_key(|step| self.effort(step, marks, &twos))?;
        let instance = &self.instances.list[step.instance];
        let grounds =
            Grounds::Instance(instance.read(&marks.domains), instance.read(&marks.obvious));
        marks.apply(&step);
        Some(Entry { step, grounds, options: starts.len() })
    }

    /// Ranks steps: first dead ends, then placements, then steps that make a single, then the rest.
    /// Ties go to the step that involves the fewest open cells.
    fn effort(&self, step: &Step, marks: &Marks, twos: &[Domain]) -> (u8, usize) {
        let open =
            self.instances.list[step.instance].scope.iter().filter(|&&cell| !marks.is_placed[cell]);
        let class = match step.effects.first() {
            None => 0,
            Some(effect) if effect.is_placement => 1,
            _ if step.effects.iter().any(|effect| self.makes_a_single(effect, marks, twos)) => 2,
            _ => 3,
        };
        // A naked single counts as four cells, because a player must look along all its houses.
        (class, if step.technique == Technique::NakedSingle { 4 } else { open.count() })
    }

    /// For each house, the heights that have exactly two places left in it.
    fn heights_with_two_places(&self, marks: &Marks) -> Vec<Domain> {
        let houses = &self.instances.houses;
        let domain = |&cell: &u16| marks.domains[usize::from(cell)];
        (0..houses.count()).map(|house| rare(houses.cells(house).iter().map(domain))[1]).collect()
    }

    fn makes_a_single(&self, effect: &Effect, marks: &Marks, twos: &[Domain]) -> bool {
        let Effect { cell, heights, .. } = *effect;
        is_single(marks.domains[cell] & !heights)
            || self.instances.houses.of(cell).iter().any(|at| twos[at.house()] & heights != 0)
    }

    /// Rules out a height by a trial, when no instance finds a step. Trials that do not nest are
    /// preferred, except within a trial, and on a large grid that has needed nesting before.
    pub async fn by_contradiction(&mut self, marks: &mut Marks, may_nest: bool) -> Option<Entry> {
        let suspects = self.suspects(marks);
        let is_hasty = may_nest && (marks.is_trial || self.has_nested && self.is_large());
        let (tried, shortest) =
            if is_hasty { (1, None) } else { self.shortest_trial(marks, &suspects).await };
        let (suspect, trial) = match shortest {
            Some(shortest) => shortest,
            None if !may_nest => return None,
            None => {
                self.has_nested = true;
                let best = suspects.chunk_by(|a, b| a.1 == b.1).next()?;
                let best = best.iter().map(|&(suspect, _)| suspect).collect();
                let suspect = self.prober.most_telling(&marks.domains, best).await?;
                let is_told = !self.omits_nested_trials;
                (
                    suspect,
                    if is_told { self.trial(marks, suspect, None).await? } else { Vec::new() },
                )
            }
        };
        let entry = trim::contradiction(&self.instances, suspect, trial).await;
        marks.apply(&entry.step);
        Some(Entry { options: tried.max(1), ..entry })
    }

    /// The suspects, each with whether ruling it out makes a single. Those that do come first.
    fn suspects(&self, marks: &Marks) -> Vec<(Effect, bool)> {
        let solution = self.solution.as_ref().filter(|_| !marks.is_trial);
        let (mut suspects, twos) = (Vec::new(), self.heights_with_two_places(marks));
        for cell in (0..marks.domains.len()).filter(|&cell| !is_single(marks.domains[cell])) {
            for bit in bits(marks.domains[cell] & !solution.map_or(0, |solution| solution[cell])) {
                let suspect = Effect { cell, heights: 1 << bit, is_placement: false };
                suspects.push((suspect, self.makes_a_single(&suspect, marks, &twos)));
            }
        }
        // In a large draft, the suspects that make no single are too many to try.
        suspects
            .retain(|&(_, is_decisive)| is_decisive || self.solution.is_some() || !self.is_large());
        suspects.sort_by_key(|&(_, is_decisive)| !is_decisive);
        suspects
    }

    /// Tries suspects that propagation refutes, at least [`TRIALS`] if there are enough. Returns
    /// how many were tried, and the one with the shortest trial that does not nest, if any.
    async fn shortest_trial(
        &mut self,
        marks: &Marks,
        suspects: &[(Effect, bool)],
    ) -> (usize, Option<(Effect, Vec<Entry>)>) {
        let (mut shortest, mut tried) = (None::<(Effect, Vec<Entry>)>, 0);
        for &(suspect, _) in suspects {
            if self.prober.room(&marks.domains, suspect.cell, suspect.heights).await.is_none() {
                let limit = shortest.as_ref().map_or(usize::MAX, |(_, trial)| trial.len() - 1);
                let trial = self.trial(marks, suspect, Some(limit)).await;
                shortest = trial.map(|trial| (suspect, trial)).or(shortest);
                tried += 1;
                if tried >= TRIALS && shortest.is_some() {
                    break;
                }
            }
        }
        (tried, shortest)
    }

    /// The steps from placing `suspect` to a dead end. With a `limit`, the result is `None` if the
    /// trial needs more steps or would nest. Without a limit, it may have any length and may nest.
    async fn trial(
        &mut self,
        marks: &Marks,
        suspect: Effect,
        limit: Option<usize>,
    ) -> Option<Vec<Entry>> {
        let (mut marks, mut trial) = (marks.clone(), Vec::<Entry>::new());
        (marks.is_trial, marks.takes_any) = (true, limit.is_none() && self.is_large());
        marks.place(suspect.cell, suspect.heights);
        while trial.last().is_none_or(|entry| entry.step.technique != Technique::DeadEnd) {
            trial.push(match limit {
                Some(limit) if trial.len() >= limit => return None,
                Some(_) => {
                    pause().await;
                    self.by_instance(&mut marks)?
                }
                None => self.next(&mut marks, true).await.expect("the steps miss a broken clue"),
            });
        }
        Some(trial)
    }
}
