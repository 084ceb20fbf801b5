//! How hard a puzzle is. Its level is that of the hardest technique that it needs. Its score adds
//! up the time to find each step, which is shorter where a player has more steps to choose from.
//! The model follows Pelánek, "Difficulty rating of Sudoku puzzles" (2014).

use std::collections::BTreeMap;

use fastrand::Rng;

use super::canonical::Canonical;
use super::instances::Instances;
use super::marks::Marks;
use super::path::Explainer;
use super::trim::{self, Entry};
use super::{Level, Step, Technique};
use crate::analysis::Caller;
use crate::puzzle::{Grid, Puzzle, Shape};
use crate::task::pause;

/// The most steps in an expert contradiction. One that is longer is extreme.
pub const SHORT: usize = 8;

/// The time to find a step when no other is available, for each level from easy to extreme. The unit
/// is the time for a hidden single.
const TIMES: [f64; 5] = [0.5, 2.0, 4.0, 12.0, 60.0];

/// How easy a naked single is to see, relative to a hidden one: in a cell without pencil marks, and
/// in one whose marks a player keeps because steps have ruled heights out of it.
const NAKED_PLAINNESS: [f64; 2] = [0.2, 4.0];

/// Singles are timed in several random orders: enough to make about this many placements in all.
const PLACEMENTS: usize = 1600;

#[derive(Debug, PartialEq)]
pub struct Rating {
    pub level: Level,
    pub score: f64,
    /// The number of steps of each technique.
    pub counts: BTreeMap<Technique, u64>,
}

impl Level {
    /// The fewest givens that a player expects: 31 in an easy 9x9, and none up to side 4.
    pub fn usual_givens(self, side: usize) -> usize {
        let easy = side * side * side.saturating_sub(4).min(6) / 13;
        match self {
            Self::Easy => easy,
            Self::Medium => easy / 2,
            Self::Hard | Self::Expert | Self::Extreme => 0,
        }
    }

    /// The range of scores that a player expects at this level, or `None` above hard. The range is
    /// lower for a puzzle that `is_plain`, with givens alone, because that takes less work.
    pub fn usual_scores(self, shape: &Shape, is_plain: bool) -> Option<[f64; 2]> {
        let for_each_cell = match self {
            Self::Easy => [0.0, 0.3],
            Self::Medium => [0.36, 0.62],
            Self::Hard => [0.7, f64::INFINITY],
            Self::Expert | Self::Extreme => return None,
        };
        let scale = if is_plain { 0.35 } else { 1.0 };
        Some(for_each_cell.map(|score| score * shape.cells() as f64 * scale))
    }
}

impl Step {
    fn level(&self) -> Level {
        let is_long = self.technique == Technique::Contradiction && self.trial.len() > SHORT;
        if is_long { Level::Extreme } else { self.technique.level() }
    }

    /// The number of inferences. A strong and a weak link make one, and a search has many for each height.
    pub fn length(&self) -> usize {
        match self.technique {
            Technique::Contradiction => 1 + self.trial.len(),
            Technique::Search => SHORT * self.effects.len(),
            _ => (self.trial.len() / 2).max(1),
        }
    }
}

impl Entry {
    /// The time to find a step that is not a single.
    fn time(&self) -> f64 {
        let Self { step, options, .. } = self;
        let alone = TIMES[step.technique.level() as usize] * (4 + step.length()) as f64 / 5.0;
        alone / (*options as f64).sqrt()
    }
}

/// The indices of the steps that are hard to find: all above the level hard, and then those that
/// take longest, until there are `wanted`.
pub fn key_steps(path: &[Entry], wanted: usize) -> Vec<usize> {
    let mut keys = Vec::from_iter((0..path.len()).filter(|&index| !path[index].step.is_single()));
    keys.sort_by(|&a, &b| path[b].time().total_cmp(&path[a].time()));
    let is_key =
        |&(rank, index): &(_, usize)| rank < wanted || path[index].step.level() > Level::Hard;
    keys.into_iter().enumerate().filter(is_key).map(|(_, index)| index).collect()
}

/// Rates a puzzle whose only solution is `solution`.
pub async fn rate(puzzle: &Puzzle, solution: &Grid, caller: &Caller) -> Rating {
    let mut explainer =
        Explainer::new(&Canonical::new(puzzle, Some(solution)), Technique::Search, caller);
    let path = explainer.steps().await;
    let level = path.iter().map(|entry| entry.step.level()).max().unwrap_or(Level::Easy);
    let (mut marks, mut random) = (explainer.start.clone(), Rng::with_seed(0));
    let (mut score, mut was_single) = (0.0, false);
    for entry @ Entry { step, .. } in &path {
        let is_single = step.is_single();
        if !is_single {
            score += entry.time();
        } else if !was_single {
            score += time_for_singles(&explainer.instances, &marks, &mut random).await;
        }
        was_single = is_single;
        marks.apply(step);
    }
    let mut counts = BTreeMap::new();
    for entry in trim::path(&explainer.instances, path).await {
        *counts.entry(entry.step.technique).or_default() += 1;
    }
    Rating { level, score, counts }
}

/// The time to place all the singles that follow from `start`, as the mean over random orders.
async fn time_for_singles(instances: &Instances, start: &Marks, random: &mut Rng) -> f64 {
    let (orders, mut time) = ((PLACEMENTS / start.domains.len()).clamp(1, 24), 0.0);
    let plainness = |step: &Step| match step.technique {
        Technique::NakedSingle => {
            let cell = step.effects[0].cell;
            NAKED_PLAINNESS[usize::from(start.domains[cell] != start.obvious[cell])]
        }
        _ => 1.0,
    };
    for mut marks in std::iter::repeat_n(start.clone(), orders) {
        while let found @ [_, ..] = &instances.easiest(&mut marks, Technique::Parks)[..] {
            pause().await;
            time += 1.0 / found.iter().map(plainness).sum::<f64>();
            marks.apply(&found[random.u32(..found.len() as u32) as usize]);
        }
    }
    time / orders as f64
}

/// The level that [`rate`] gives, or `None` if the puzzle needs a level above `most` or a technique
/// above `hardest`. The order of steps does not affect the level, so many are applied at once.
pub async fn level(
    puzzle: &Puzzle,
    solution: &Grid,
    (most, hardest): (Level, Technique),
    caller: &Caller,
) -> Option<Level> {
    let mut explainer = Explainer::new(&Canonical::new(puzzle, Some(solution)), hardest, caller);
    let (mut marks, mut level) = (explainer.start.clone(), Level::Easy);
    while !marks.is_filled() && level < Level::Extreme {
        pause().await;
        let mut found = explainer.instances.easiest(&mut marks, hardest);
        if found.is_empty() {
            let Some(entry) = explainer.when_stuck(&marks, hardest).await else {
                return (most == Level::Extreme).then_some(most);
            };
            found.push(entry.step);
        }
        found.iter().for_each(|step| marks.apply(step));
        level = level.max(found[0].level());
    }
    (level <= most).then_some(level)
}
