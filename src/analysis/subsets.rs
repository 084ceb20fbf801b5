//! Which clues of a puzzle matter.

use std::collections::HashSet;

use super::{Caller, Deletion, Known, Progress};
use crate::model::Model;
use crate::puzzle::{Clue, Puzzle};

/// The node limit of a quick search is this number divided by the number of cells.
const EASY: u64 = 160_000;

/// The factor by which the budget for one clue of a conflict grows from pass to pass.
const GROWTH: u64 = 3;

/// A minimal unsatisfiable subset of the clues, or `None` if the puzzle has a solution.
pub async fn conflict(puzzle: &Puzzle, caller: &Caller) -> Option<Vec<Clue>> {
    let puzzle = puzzle.without_repeats();
    let order = alone(&givens_first(&puzzle, None));
    let mut deletion = Deletion::new(Model::blank(puzzle.shape()), order, &[], caller);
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
    let mut order = givens_first(&puzzle, seed);
    let fixed = Vec::from_iter(order.extract_if(.., |clue| keep.contains(clue)));
    let mut deletion = Deletion::new(blank, alone(&order), &fixed, caller);
    deletion.known = few_solutions(&puzzle, &mut deletion).await.unwrap_or(Known::Nothing);
    deletion.pass(|clues, _| if clues == 1 { u64::MAX } else { easy(&puzzle) }).await;
    needed(&puzzle, &deletion)
}

/// Finds the redundant clues among `asked`, which are clues of `puzzle` without repeats. The last
/// one asked is returned if it is redundant, and the earlier ones are passed to `give`.
pub async fn redundant<F: Future>(
    blank: Model,
    puzzle: &Puzzle,
    asked: Vec<Clue>,
    caller: &Caller,
    give: impl Fn(Clue) -> F,
) -> Option<Clue> {
    let (mut unmet, mut others) = (HashSet::<_>::from_iter(&asked), puzzle.clues().to_vec());
    others.retain(|clue| !unmet.remove(clue));
    let mut deletion = Deletion::new(blank, alone(&asked), &others, caller);
    deletion.known = few_solutions(puzzle, &mut deletion).await.unwrap_or(Known::Nothing);
    for (left, clue) in (1..=asked.len()).rev().zip(asked) {
        caller.progress.put(Progress::Left(left, "clues"));
        if others.contains(&clue) || deletion.are_redundant(1, u64::MAX).await == Some(true) {
            if left == 1 {
                return Some(clue);
            }
            give(clue).await;
        }
        deletion.keep_next();
    }
    None
}

fn easy(puzzle: &Puzzle) -> u64 {
    EASY / puzzle.shape().cells() as u64
}

/// The givens and then the other clues, each in the order of the puzzle unless a seed shuffles it.
fn givens_first(puzzle: &Puzzle, seed: Option<u64>) -> Vec<Clue> {
    let mut order = puzzle.clues().to_vec();
    seed.into_iter().for_each(|seed| fastrand::Rng::with_seed(seed).shuffle(&mut order));
    order.sort_by_key(|clue| !clue.is_given());
    order
}

/// Each clue as a group of its own.
fn alone(clues: &[Clue]) -> Vec<Vec<Clue>> {
    clues.iter().map(|clue| vec![clue.clone()]).collect()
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
