//! Which clues of a puzzle matter.

use std::collections::HashSet;

use super::{Caller, Deletion, Known};
use crate::model::Model;
use crate::puzzle::{Clue, Puzzle};

/// The node limit of a quick search is this number divided by the number of cells.
const EASY: u64 = 160_000;

/// The factor by which the budget for one clue of a conflict grows from pass to pass.
const GROWTH: u64 = 3;

/// A minimal unsatisfiable subset of the clues, or `None` if the puzzle has a solution.
pub async fn conflict(puzzle: &Puzzle, caller: &Caller) -> Option<Vec<Clue>> {
    let puzzle = puzzle.without_repeats();
    let mut deletion = givens_first(Model::blank(puzzle.shape()), &puzzle, &[], None, caller);
    (deletion.known, deletion.may_use_cores) = (Known::NoSolution, true);
    if deletion.ask_without(0).await.next().await {
        return None;
    }
    deletion.drop_next(0);
    // Without a clue of the conflict, the rest may be very hard to solve. So the first passes have
    // small budgets, and drop the clues that plainly have no part in the conflict.
    let mut nodes = easy(&puzzle);
    while !deletion.is_minimal() {
        deletion.pass(|clues, _| if clues == 1 { nodes } else { easy(&puzzle) }).await;
        nodes = nodes.saturating_mul(GROWTH);
    }
    Some(needed(&puzzle, &deletion))
}

/// A subset of the clues that has the same solutions. Only the clues in `keep` may be redundant.
/// `blank` is the model before any clue is added.
pub async fn minimize(
    blank: Model,
    puzzle: &Puzzle,
    keep: &[Clue],
    seed: Option<u64>,
    caller: &Caller,
) -> Vec<Clue> {
    let puzzle = puzzle.without_repeats();
    let mut deletion = givens_first(blank, &puzzle, keep, seed, caller);
    deletion.known = few_solutions(&puzzle, &mut deletion).await.unwrap_or(Known::Nothing);
    deletion.pass(|clues, _| if clues == 1 { u64::MAX } else { easy(&puzzle) }).await;
    needed(&puzzle, &deletion)
}

fn easy(puzzle: &Puzzle) -> u64 {
    EASY / puzzle.shape().cells() as u64
}

/// A deletion that tries givens before other clues, each kind in the order of the puzzle unless a
/// seed shuffles it.
fn givens_first(
    blank: Model,
    puzzle: &Puzzle,
    keep: &[Clue],
    seed: Option<u64>,
    caller: &Caller,
) -> Deletion {
    let mut order = puzzle.clues().to_vec();
    seed.into_iter().for_each(|seed| fastrand::Rng::with_seed(seed).shuffle(&mut order));
    order.sort_by_cached_key(|clue| (keep.contains(clue), !clue.is_given()));
    let (droppable, fixed) = order.split_at(order.partition_point(|clue| !keep.contains(clue)));
    let groups = droppable.iter().map(|clue| vec![clue.clone()]).collect();
    Deletion::new(blank, groups, fixed, caller)
}

/// The solutions of `puzzle`, if a modest search shows that there is at most one.
async fn few_solutions(puzzle: &Puzzle, deletion: &mut Deletion) -> Option<Known> {
    let (search, nodes) = (deletion.ask_without(0).await, 100 * easy(puzzle));
    if !search.next_within(nodes).await? {
        return Some(Known::NoSolution);
    }
    let first = search.solver.grid().clone();
    (!search.next_within(nodes).await?).then_some(Known::OneSolution(first))
}

/// The clues that are needed, in the order of the puzzle.
fn needed(puzzle: &Puzzle, deletion: &Deletion) -> Vec<Clue> {
    let needed: HashSet<_> = deletion.kept(0).into_iter().collect();
    puzzle.clues().iter().filter(|clue| needed.contains(clue)).cloned().collect()
}

/// Tells for one clue after another whether the puzzle has the same solutions without it.
pub struct Redundancy(Deletion);

impl Redundancy {
    /// `asked` are the clues of `puzzle` to be asked about, in order and without repeats.
    pub async fn new(blank: Model, puzzle: &Puzzle, asked: &[Clue], caller: &Caller) -> Self {
        let mut unasked = HashSet::<_>::from_iter(asked);
        let others =
            Vec::from_iter(puzzle.clues().iter().filter(|own| !unasked.remove(own)).cloned());
        let groups = asked.iter().map(|clue| vec![clue.clone()]).collect();
        let mut deletion = Deletion::new(blank, groups, &others, caller);
        deletion.known = few_solutions(puzzle, &mut deletion).await.unwrap_or(Known::Nothing);
        Self(deletion)
    }

    /// Whether the other clues imply one occurrence of `clue`, which must be the next one asked.
    pub async fn is_redundant(&mut self, clue: &Clue) -> bool {
        let is_repeated = self.0.kept(1).contains(clue);
        let is_redundant = is_repeated || self.0.are_redundant(1, u64::MAX).await == Some(true);
        self.0.keep_next();
        is_redundant
    }
}
