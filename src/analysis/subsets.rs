//! Which clues of a puzzle matter.

use std::collections::HashSet;

use super::{Deletion, Host, Search, Solutions};
use crate::model::{Literal, Model};
use crate::puzzle::{Clue, Puzzle};

/// The nodes within which a question counts as easy.
const EASY: u64 = 200;

/// Clues that have no solution, and have one if any is dropped. `None` if the puzzle has one.
pub async fn conflict(puzzle: &Puzzle, host: &Host) -> Option<Vec<Clue>> {
    let puzzle = puzzle.without_repeats();
    let mut deletion = Deletion::new(&puzzle, puzzle.clues().len(), host);
    (deletion.solutions, deletion.may_use_cores) = (Solutions::None, true);
    deletion.assume_without(0).await;
    if deletion.search.next().await {
        return None;
    }
    deletion.drop_next(0);
    // Without its clash a large puzzle may be very hard to solve. So a first pass
    // drops the clues that plainly have no part in it.
    deletion.pass(|_, _| EASY).await;
    deletion.pass(unlimited_for_one).await;
    Some(in_order_of(&puzzle, deletion.kept()))
}

/// Clues with the same solutions, none of them redundant. Givens are dropped first,
/// each kind in the order of the puzzle unless a seed shuffles it.
pub async fn minimize(puzzle: &Puzzle, seed: Option<u64>, host: &Host) -> Vec<Clue> {
    let puzzle = puzzle.without_repeats();
    let mut order = puzzle.clues().to_vec();
    seed.into_iter().for_each(|seed| fastrand::Rng::with_seed(seed).shuffle(&mut order));
    order.sort_by_key(|clue| !clue.is_given());
    let mut deletion = Deletion::new(&puzzle.with(order), puzzle.clues().len(), host);
    deletion.assume_without(0).await;
    deletion.solutions = few_solutions(&mut deletion.search).await.unwrap_or(Solutions::Unknown);
    deletion.pass(unlimited_for_one).await;
    in_order_of(&puzzle, deletion.kept())
}

fn unlimited_for_one(clues: usize, _: u64) -> u64 {
    if clues == 1 { u64::MAX } else { EASY }
}

async fn few_solutions(search: &mut Search) -> Option<Solutions> {
    if !search.next_within(100 * EASY).await? {
        return Some(Solutions::None);
    }
    let first = search.solver.grid().clone();
    (!search.next_within(100 * EASY).await?).then_some(Solutions::One(first))
}

fn in_order_of(puzzle: &Puzzle, some: Vec<Clue>) -> Vec<Clue> {
    let some: HashSet<_> = some.into_iter().collect();
    puzzle.clues().iter().filter(|clue| some.contains(clue)).cloned().collect()
}

/// Tells for one clue after another whether it is redundant.
pub struct Redundancy {
    search: Search,
    clues: Vec<(Clue, Literal)>,
}

impl Redundancy {
    pub fn new(puzzle: &Puzzle, host: &Host) -> Self {
        let (model, literals) = Model::with_optional_clues(puzzle);
        let clues = puzzle.clues().iter().cloned().zip(literals).collect();
        Self { search: Search::new(model, None, host), clues }
    }

    /// Whether the others imply one occurrence of `clue`. Each clue is asked about once.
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
