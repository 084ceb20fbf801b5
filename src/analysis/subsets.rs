//! Which clues of a puzzle matter.

use std::collections::HashSet;

use super::{Caller, Deletion, Known, Search};
use crate::model::{Literal, Model};
use crate::puzzle::{Clue, Puzzle};

/// The node limit of a quick search is this number divided by the number of cells.
const EASY: u64 = 160_000;

/// A minimal unsatisfiable subset of the clues, or `None` if the puzzle has a solution.
pub async fn conflict(puzzle: &Puzzle, caller: &Caller) -> Option<Vec<Clue>> {
    let puzzle = puzzle.without_repeats();
    let mut deletion = givens_first(Model::blank(puzzle.shape()), &puzzle, &[], None, caller).await;
    (deletion.known, deletion.may_use_cores) = (Known::NoSolution, true);
    if deletion.search.next().await {
        return None;
    }
    deletion.drop_next(0);
    // Without the clues in conflict, a large puzzle may be very hard to solve. So a first pass with
    // a small budget drops the clues that plainly have no part in the conflict.
    deletion.pass(|_, _| easy(&puzzle)).await;
    Some(finish(&puzzle, deletion).await)
}

/// A subset of the clues with the same solutions, in which only those to `keep` may be redundant.
/// `blank` is the model before any clue is added.
pub async fn minimize(
    blank: Model,
    puzzle: &Puzzle,
    keep: &[Clue],
    seed: Option<u64>,
    caller: &Caller,
) -> Vec<Clue> {
    let puzzle = puzzle.without_repeats();
    let mut deletion = givens_first(blank, &puzzle, keep, seed, caller).await;
    let few = few_solutions(&mut deletion.search, 100 * easy(&puzzle)).await;
    deletion.known = few.unwrap_or(Known::Nothing);
    finish(&puzzle, deletion).await
}

fn easy(puzzle: &Puzzle) -> u64 {
    EASY / puzzle.shape().cells() as u64
}

/// A deletion that tries givens before other clues, each kind in the order of the puzzle unless a
/// seed shuffles it. Its search already assumes all the clues, and is ready to run.
async fn givens_first(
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
    let mut deletion = Deletion::new(blank, groups, fixed, caller);
    deletion.assume_without(0).await;
    deletion
}

async fn few_solutions(search: &mut Search, nodes: u64) -> Option<Known> {
    if !search.next_within(nodes).await? {
        return Some(Known::NoSolution);
    }
    let first = search.solver.grid().clone();
    (!search.next_within(nodes).await?).then_some(Known::OneSolution(first))
}

/// The clues that are needed, in the order of the puzzle.
async fn finish(puzzle: &Puzzle, mut deletion: Deletion) -> Vec<Clue> {
    deletion.pass(|clues, _| if clues == 1 { u64::MAX } else { easy(puzzle) }).await;
    let needed: HashSet<_> = deletion.kept(0).into_iter().collect();
    puzzle.clues().iter().filter(|clue| needed.contains(clue)).cloned().collect()
}

/// Tells for one clue after another whether the puzzle has the same solutions without it.
pub struct Redundancy {
    search: Search,
    clues: Vec<(Clue, Literal)>,
}

impl Redundancy {
    pub fn new(blank: Model, clues: &[Clue], caller: &Caller) -> Self {
        let (model, literals) = blank.with_optional_clues(clues);
        let clues = clues.iter().cloned().zip(literals).collect();
        Self { search: Search::new(model, None, caller), clues }
    }

    /// Whether the other clues imply one occurrence of `clue`. Ask about each clue only once.
    pub async fn is_redundant(&mut self, clue: &Clue) -> bool {
        let (own, others): (Vec<_>, Vec<_>) =
            self.clues.drain(..).partition(|each| each.0 == *clue);
        self.clues = others;
        let literal = own[0].1;
        let others = self.clues.iter().map(|&(_, literal)| literal);
        self.search.assume(&Vec::from_iter(others.chain([literal.negated()]))).await;
        let is_redundant = own.len() > 1 || !self.search.next().await;
        self.search.solver.require(literal);
        is_redundant
    }
}
