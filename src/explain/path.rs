//! Chooses the next step: that of the easiest instance, or else a chain, a contradiction or a search.
//!
//! Those three start from suspects. A suspect is a height that may be wrong in its cell.

use super::canonical::Canonical;
use super::groups::rare;
use super::instances::Instances;
use super::links::{Links, Outcomes};
use super::marks::Marks;
use super::trim::{Entry, Grounds};
use super::{Effect, Step, Technique};
use crate::analysis::{Caller, Progress, Search};
use crate::model::Domain;
use crate::model::domain::{bits, is_single};
use crate::puzzle::Puzzle;
use crate::task::pause;

/// The work that a path may spend on chains and contradictions. After that it ends with a search,
/// or in a draft at once. Each step of a trial costs 1, which bounds the time. Each inference of a
/// step that is taken costs [`TELLING`], which bounds the text.
const PATIENCE: usize = 30_000;
const TELLING: usize = 100;

/// Above this side, a draft has too many suspects to try them all.
const LARGEST_THOROUGH: usize = 9;

pub struct Explainer {
    pub instances: Instances,
    pub start: Marks,
    pub puzzle: Puzzle,
    pub caller: Caller,
    /// The solver whose propagation picks suspects for trials, once one has been needed.
    pub prober: Option<Search>,
    /// Each cell's height in the solution. `None` for a draft: a puzzle with several solutions.
    pub solution: Option<Vec<Domain>>,
    /// Whether the path ends at the first placed height, as that of a hint does.
    pub until_placed: bool,
    pub patience: usize,
    outcomes: Vec<Outcomes>,
}

impl Explainer {
    pub fn new(canonical: &Canonical, hardest: Technique, caller: &Caller) -> Self {
        let Canonical { puzzle, solution, .. } = canonical;
        let instances = Instances::new(puzzle, hardest);
        let start = Marks::new(&instances.houses, instances.list.len(), puzzle.clues());
        let (puzzle, caller, solution) = (puzzle.clone(), caller.clone(), solution.clone());
        let (prober, until_placed, patience, outcomes) = (None, false, PATIENCE, Vec::new());
        Self {
            instances,
            start,
            puzzle,
            caller,
            prober,
            solution,
            until_placed,
            patience,
            outcomes,
        }
    }

    /// The steps up to the solution. In a draft, they end where only a search would go on.
    pub async fn steps(&mut self) -> Vec<Entry> {
        let (mut marks, mut path) = (self.start.clone(), Vec::<Entry>::new());
        while !(marks.is_filled()
            || self.until_placed && path.last().is_some_and(|last| last.step.places()))
        {
            pause().await;
            let entry = match self.by_instance(&mut marks) {
                None => self.when_stuck(&marks, Technique::Contradiction).await,
                entry => entry,
            };
            let entry = if entry.is_some() { entry } else { self.by_search(&marks).await };
            let Some(entry) = entry else { break };
            marks.apply(&entry.step);
            let open = marks.is_placed.iter().filter(|&&is_placed| !is_placed).count();
            self.caller.progress.put(Progress::Left(open, "cells"));
            path.push(entry);
        }
        path
    }

    /// A chain or a contradiction, as far as `hardest` and the patience allow.
    pub async fn when_stuck(&mut self, marks: &Marks, hardest: Technique) -> Option<Entry> {
        let may_use = |technique: Technique| technique.rank() <= hardest.rank();
        let mut entry = None;
        if may_use(Technique::Chain) && self.patience > 0 {
            let suspects = self.suspects(marks);
            if !suspects.is_empty() && Links::fit_in_memory(marks) {
                let links = Links::new(&self.instances, marks, &mut self.outcomes).await;
                entry = links.shortest_chain(&suspects).await;
            }
            if entry.is_none() && may_use(Technique::Contradiction) {
                entry = self.by_contradiction(marks, &suspects).await;
            }
        }
        entry.inspect(|entry| {
            self.patience = self.patience.saturating_sub(TELLING * entry.step.length())
        })
    }

    pub fn by_instance(&self, marks: &mut Marks) -> Option<Entry> {
        let hardest = if marks.is_trial { Technique::Fish } else { Technique::TwoClues };
        let found = self.instances.easiest(marks, hardest);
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
        Some(Entry { step, grounds, options: starts.len() })
    }

    /// Ranks steps: first dead ends, then placements, then steps that make a single, then the rest.
    /// Ties go to the step that involves the fewest open cells.
    fn effort(&self, step: &Step, marks: &Marks, twos: &[Domain]) -> (u8, usize) {
        let open = marks.open_among(self.instances.list[step.instance].own_cells());
        let class = match step.effects.first() {
            None => 0,
            Some(effect) if effect.is_placement => 1,
            _ if step.effects.iter().any(|effect| self.makes_a_single(effect, marks, twos)) => 2,
            _ => 3,
        };
        // A naked single counts as four cells, because a player must look along all its houses.
        (class, if step.technique == Technique::NakedSingle { 4 } else { open })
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

    /// The suspects. Those whose removal makes a single come first.
    fn suspects(&self, marks: &Marks) -> Vec<Effect> {
        let (twos, mut suspects) = (self.heights_with_two_places(marks), Vec::new());
        for cell in (0..marks.domains.len()).filter(|&cell| !marks.is_placed[cell]) {
            let wrong = marks.domains[cell] & !self.solution.as_ref().map_or(0, |all| all[cell]);
            let suspect = |bit| Effect { cell, heights: 1_u64 << bit, is_placement: false };
            suspects.extend(bits(wrong).map(suspect));
        }
        let tries_all = self.solution.is_some() || self.instances.houses.side() <= LARGEST_THOROUGH;
        suspects.retain(|suspect| tries_all || self.makes_a_single(suspect, marks, &twos));
        suspects.sort_by_cached_key(|suspect| !self.makes_a_single(suspect, marks, &twos));
        suspects
    }
}
