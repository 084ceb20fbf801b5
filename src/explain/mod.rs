//! Puzzles as a person would solve them: steps, hints and a rating.
//!
//! A [`Step`] is the work of one rule on the [`marks`]. The easiest is taken each time, and
//! [`trim`] then leaves out what nothing later needs. Last come the [`reasons`].

mod canonical;
mod clues;
mod deduce;
mod entry;
mod groups;
mod instance;
mod instances;
mod marks;
mod path;
mod prober;
mod rating;
mod reasons;
mod skyline;
mod technique;
#[cfg(test)]
mod tests;
mod trim;

pub use rating::{Rating, level, rate};
pub use technique::{Level, Technique};

use self::canonical::Canonical;
use self::entry::Entry;
use self::path::Explainer;
use crate::analysis::{Caller, Search};
use crate::model::domain::literals;
use crate::model::{Domain, Model};
use crate::puzzle::{Clue, Puzzle, Spot};

/// By its index among the houses of the shape, or the clues of the puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Use {
    House(usize),
    Clue(usize),
}

#[derive(Clone, Copy, Debug)]
pub struct Effect {
    pub cell: usize,
    /// The one that is placed, or those that are ruled out.
    pub heights: Domain,
    pub is_placement: bool,
}

/// The marks so far and what it uses force its effects.
#[derive(Clone, Debug)]
pub struct Step {
    pub technique: Technique,
    pub uses: Vec<Use>,
    pub effects: Vec<Effect>,
    /// Of a contradiction: what would follow from the height that it rules out.
    pub trial: Vec<Step>,
    pub why: Why,
    /// Its index among the rules, unless it is a contradiction.
    instance: usize,
}

impl Step {
    fn is_single(&self) -> bool {
        self.technique.rank() == Technique::NakedSingle.rank()
    }
}

/// What a sentence needs beyond the uses and the effects.
#[derive(Clone, Debug, Default)]
pub struct Why {
    /// Those that the argument is about.
    pub cells: Vec<usize>,
    pub heights: Domain,
    /// It rests on each of these cells having one of these heights.
    pub marks: Vec<(usize, Domain)>,
    /// All the ways to fill `cells`, or all the sets of heights that they can hold.
    pub ways: Vec<Vec<Domain>>,
    pub sets: Vec<Domain>,
}

#[derive(Default)]
pub struct Wishes {
    /// The player's marks, as givens and pencil marks in reading order.
    pub entries: Vec<Clue>,
    pub until_placed: bool,
    /// Whether there may be several solutions.
    pub takes_drafts: bool,
    /// Else all the steps are one scene.
    pub has_scenes: bool,
}

/// The heights of each cell, and whether one is placed there.
pub type Snapshot = Vec<(Domain, bool)>;

/// One step or a run of singles, with the marks before it.
pub type Scene = (Snapshot, Vec<Step>);

pub enum Path {
    /// With the marks after the last.
    Scenes(Vec<Scene>, Snapshot),
    /// This cell has lost the height that it needs.
    Mistake(usize),
}

/// `None` if there is no solution, or more than are wished for.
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
    let mut explainer = Explainer::new(&canonical, caller);
    for (cell, &origin) in canonical.cells.iter().enumerate() {
        let is_written =
            wishes.entries.iter().any(|entry| entry.spot() == Some(Spot::Cell(origin)));
        explainer.start.take_as_known(
            &explainer.instances.houses,
            cell,
            wanted[origin],
            is_written,
        );
    }
    let mut entries = explainer.steps(wishes.until_placed).await;
    let has_placed = entries.last().is_some_and(|entry| entry.step.effects[0].is_placement);
    // All that a draft's steps rule out is of interest.
    if solution.is_some() || wishes.until_placed && has_placed {
        entries = trim::path(&explainer.instances, entries).await;
    }
    let (mut scenes, mut was_single, marks) = (Vec::<Scene>::new(), false, &mut explainer.start);
    for Entry { mut step, .. } in entries {
        let goes_on = std::mem::replace(&mut was_single, step.is_single()) && was_single;
        if scenes.is_empty() || wishes.has_scenes && !goes_on {
            scenes.push((canonical.snapshot(marks), Vec::new()));
        }
        reasons::add(&explainer.instances, marks, &mut step).await;
        scenes.last_mut()?.1.push(canonical.turned_back(step));
    }
    Some(Path::Scenes(scenes, canonical.snapshot(marks)))
}

/// The first cell up to which no solution is within `wanted`. `None` if there is no solution at all.
async fn mistake(search: &mut Search, wanted: &[Domain]) -> Option<Option<usize>> {
    let (mut suspect, heights) = (None, search.solver.model().heights());
    // Each solution shows the marks to be right up to some cell.
    while search.next().await {
        suspect = heights
            .domains(search.solver.grid())
            .zip(wanted)
            .position(|(height, set)| height & set == 0);
        let Some(cell) = suspect else { return Some(None) };
        search.assume(&Vec::from_iter(literals(&wanted[..=cell]))).await;
    }
    suspect.map(Some)
}
