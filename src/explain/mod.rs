//! Puzzles as a person would solve them: steps, hints and a rating.
//!
//! An [`instance`] is one place at which a technique can be tried, such as "naked pair in row 3". A
//! [`Step`] is what one instance deduces from the player's [`marks`], and a path is a sequence of
//! steps. The easiest step is taken each time. Then [`trim`] removes what no later step needs, and
//! [`reasons`] adds what a player needs to check each step.

mod canonical;
mod chains;
mod clues;
mod deduce;
mod groups;
mod instance;
mod instances;
mod joint;
mod links;
mod marks;
mod path;
mod rating;
mod reasons;
mod skyline;
mod sums;
mod technique;
#[cfg(test)]
mod tests;
mod together;
mod trials;
mod trim;

pub use rating::{Rating, level, rate};
pub use technique::{Level, Technique};

use self::canonical::Canonical;
use self::path::Explainer;
use self::trim::Entry;
use crate::analysis::{Caller, Search};
use crate::model::domain::literals;
use crate::model::{Domain, Equation, Model};
use crate::puzzle::{Clue, Puzzle, Spot};

/// A house or a clue that a step relies on, by its index in the shape or in the puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Use {
    House(usize),
    Clue(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effect {
    pub cell: usize,
    /// The height that is placed, or the heights that are ruled out.
    pub heights: Domain,
    pub is_placement: bool,
}

impl Effect {
    fn negated(self) -> Self {
        Self { is_placement: !self.is_placement, ..self }
    }
}

/// One deduction. Its effects follow from the marks so far and the houses and clues that it uses.
#[derive(Clone, Debug)]
pub struct Step {
    pub technique: Technique,
    pub uses: Vec<Use>,
    pub effects: Vec<Effect>,
    /// In a contradiction, the steps that lead from placing the suspect height to a dead end. In a
    /// chain, its links: the first has what is supposed, and the last only uses what rules out the ends.
    pub trial: Vec<Step>,
    pub why: Why,
    /// The index of the instance that found the step. A step that no instance found stores 0.
    instance: usize,
}

impl Step {
    fn new(technique: Technique, uses: Vec<Use>, effects: Vec<Effect>) -> Self {
        Self { technique, uses, effects, trial: Vec::new(), why: Why::default(), instance: 0 }
    }

    fn places(&self) -> bool {
        self.effects[0].is_placement
    }

    fn is_single(&self) -> bool {
        self.technique.rank() == Technique::NakedSingle.rank()
    }
}

/// What the sentence that explains a step needs to know, beyond the uses and the effects.
#[derive(Clone, Debug, Default)]
pub struct Why {
    /// The cells and the heights that the argument is about.
    pub cells: Vec<usize>,
    pub heights: Domain,
    /// The premises: the step relies on each listed cell having a height in the domain beside it.
    pub marks: Vec<(usize, Domain)>,
    /// The ways to fill `cells`. If those are too many, `sets` has their sets of heights instead.
    pub ways: Vec<Vec<Domain>>,
    pub sets: Vec<Domain>,
    pub equation: Option<Equation>,
}

#[derive(Default)]
pub struct Wishes {
    /// What the player has entered, as givens and pencil marks in reading order.
    pub entries: Vec<Clue>,
    pub until_placed: bool,
    /// Whether to accept a draft, which is a puzzle with several solutions.
    pub takes_drafts: bool,
    /// Whether each step or run of singles is its own [`Scene`]. Otherwise one scene has them all.
    pub has_scenes: bool,
    /// Whether only the steps that are hard to find have a scene, and each run of others has one.
    pub is_brief: bool,
}

/// For each cell, the heights that are still possible, and whether one is placed there.
pub type Snapshot = Vec<(Domain, bool)>;

/// Consecutive steps that are shown together, with the marks before them.
pub struct Scene {
    pub before: Snapshot,
    pub steps: Vec<Step>,
    /// Whether the steps are only to be summed up.
    pub is_routine: bool,
}

pub enum Path {
    /// The scenes, and the marks after the last one.
    Scenes(Vec<Scene>, Snapshot),
    /// The player's entries rule out the height that this cell must have.
    Mistake(usize),
}

/// The steps, or the player's mistake. `None` if the puzzle has no solution, or if it has several
/// and `wishes.takes_drafts` is false.
pub async fn path(puzzle: &Puzzle, wishes: &Wishes, caller: &Caller) -> Option<Path> {
    let marked = Model::new(&Puzzle::new(puzzle.shape().clone(), wishes.entries.clone()));
    let wanted = &marked.domains()[..marked.cells()];
    let mut search = Search::new(Model::new(puzzle), None, caller);
    if let Some(cell) = mistake(&mut search, wanted).await? {
        return Some(Path::Mistake(cell));
    }
    search.assume(&Vec::from_iter(literals(wanted))).await;
    let first = search.next().await.then(|| search.solver.grid().clone())?;
    let solution = (!search.next().await).then_some(&first);
    (solution.is_some() || wishes.takes_drafts).then_some(())?;

    let canonical = Canonical::new(puzzle, solution);
    let mut explainer = Explainer::new(&canonical, Technique::Search, caller);
    for (cell, &origin) in canonical.cells.iter().enumerate() {
        let is_written = |entry: &Clue| entry.spot() == Some(Spot::Cell(origin));
        explainer.start.take_as_known(cell, wanted[origin], wishes.entries.iter().any(is_written));
    }
    explainer.until_placed = wishes.until_placed;
    let mut entries = explainer.steps().await;
    let has_placed = entries.last().is_some_and(|entry| entry.step.places());
    // In a draft every elimination is of interest, so only a hint's path is trimmed.
    if solution.is_some() || wishes.until_placed && has_placed {
        entries = trim::path(&explainer.instances, entries).await;
    }
    let (mut scenes, mut was_minor, marks) = (Vec::<Scene>::new(), false, &mut explainer.start);
    let keys = wishes.is_brief.then(|| rating::key_steps(&entries, puzzle.shape().side()));
    for (index, Entry { mut step, .. }) in entries.into_iter().enumerate() {
        let is_routine = keys.as_ref().is_some_and(|keys| !keys.contains(&index));
        let goes_on =
            std::mem::replace(&mut was_minor, is_routine || step.is_single()) && was_minor;
        if scenes.is_empty() || wishes.has_scenes && !goes_on {
            scenes.push(Scene { before: canonical.snapshot(marks), steps: Vec::new(), is_routine });
        }
        reasons::add(&explainer.instances, marks, &mut step).await;
        scenes.last_mut()?.steps.push(canonical.turned_back(step));
    }
    Some(Path::Scenes(scenes, canonical.snapshot(marks)))
}

/// The player's first mistake, if any: the first cell such that no solution agrees with `wanted` on
/// all cells up to it. The outer `None` means that the puzzle has no solution at all.
async fn mistake(search: &mut Search, wanted: &[Domain]) -> Option<Option<usize>> {
    let (mut suspect, heights) = (None, search.solver.model().heights());
    // If a solution agrees with `wanted` on all cells before some cell, none of those is a mistake.
    while search.next().await {
        let found = heights.domains(search.solver.grid());
        suspect = found.zip(wanted).position(|(height, set)| height & set == 0);
        let Some(cell) = suspect else { return Some(None) };
        search.assume(&Vec::from_iter(literals(&wanted[..=cell]))).await;
    }
    suspect.map(Some)
}
