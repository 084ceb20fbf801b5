//! The questions about the solutions and the clues of a puzzle.

use anyhow::Context;

use super::answer::{Answer, answer, on_rows};
use super::error::Outcome;
use super::ffi::Term;
use super::job::{Job, Mailbox};
use super::write::{self, SidedClue};
use super::{options, read};
use crate::analysis::{self, Search, random};
use crate::model::{Domain, Model};

/// The answer is `yes`, `no`, or `unknown` if the search runs into the option `max_nodes`.
pub fn solvable([puzzle, options, _]: [Term<'_>; 3]) -> Outcome<'_, Job<Answer>> {
    let (model, nodes) = (read::model(puzzle)?, options::natural(options, "max_nodes")?);
    Ok(Job::new(|mailbox| async move {
        let mut search = Search::new(model, None, &mailbox.caller);
        let verdict = search.next_within(nodes.unwrap_or(u64::MAX)).await;
        answer(verdict.map_or("unknown", |is_solvable| if is_solvable { "yes" } else { "no" }))
    }))
}

/// The answer is a list of factors, whose product is the count.
pub fn count([puzzle, options, _]: [Term<'_>; 3]) -> Outcome<'_, Job<Answer>> {
    let limit = options::natural(options, "limit")?.unwrap_or(u64::MAX);
    let threads = options::threads(options)?;
    on_rows(read::model(puzzle)?, options, move |model, Mailbox { caller, .. }| async move {
        answer(analysis::count(model, limit, threads, &caller).await)
    })
}

/// The answer is `estimate(Factors, Found, About)`. About is empty, or has expressions for the
/// estimated mean and the two ends of its interval.
pub fn estimate([puzzle, options, _]: [Term<'_>; 3]) -> Outcome<'_, Job<Answer>> {
    let seed = options::seed(options)?.context("the seed is missing")?;
    let (nodes, threads) = (options::natural(options, "max_nodes")?, options::threads(options)?);
    on_rows(read::model(puzzle)?, options, move |model, Mailbox { caller, .. }| async move {
        let estimate = random::estimate(model, seed, nodes, threads, &caller).await;
        answer(estimate.map(|own| ("estimate", own.factors, own.found, own.about)))
    })
}

pub fn sample([puzzle, options, _]: [Term<'_>; 3]) -> Outcome<'_, Job<Answer>> {
    let seed = options::seed(options)?.context("the seed is missing")?;
    on_rows(read::model(puzzle)?, options, move |model, mailbox| async move {
        random::sample(model, seed, &mailbox.caller, |grid| mailbox.offer(answer(grid))).await;
        None
    })
}

pub fn unique([puzzle, options, _]: [Term<'_>; 3]) -> Outcome<'_, Job<Answer>> {
    on_rows(read::model(puzzle)?, options, move |model, Mailbox { caller, .. }| async move {
        answer(analysis::unique(model, &caller).await?)
    })
}

pub fn candidates([puzzle, options, _]: [Term<'_>; 3]) -> Outcome<'_, Job<Answer>> {
    let threads = options::threads(options)?;
    on_rows(read::model(puzzle)?, options, move |model, Mailbox { caller, .. }| async move {
        let (side, heights) = (model.side(), model.heights());
        let domains = analysis::candidates(model, threads, &caller).await.transpose()?;
        let row = |row: &[Domain]| write::domains(heights, row);
        answer(domains.map(|domains| Vec::from_iter(domains.chunks(side).map(row))))
    })
}

pub fn conflict([puzzle, ..]: [Term<'_>; 3]) -> Outcome<'_, Job<Answer>> {
    let puzzle = read::puzzle(puzzle)?;
    Ok(Job::new(|mailbox| async move {
        let clues = analysis::conflict(&puzzle, &mailbox.caller).await?;
        answer(write::clues(clues, puzzle.shape().side()))
    }))
}

/// Each redundant clue is an answer. Only the clues that unify with `wanted` are tested.
pub fn redundant([puzzle, options, wanted]: [Term<'_>; 3]) -> Outcome<'_, Job<Answer>> {
    let (puzzle, mut clues) = (read::puzzle(puzzle)?, Vec::new());
    let side = puzzle.shape().side();
    for clue in puzzle.without_repeats().clues() {
        let is_wanted = wanted.can_unify(wanted.frame.term(SidedClue(clue.clone(), side))?)?;
        clues.extend(is_wanted.then(|| clue.clone()));
    }
    on_rows(Model::blank(puzzle.shape()), options, move |blank, mailbox| async move {
        let give = |clue| mailbox.offer(answer(SidedClue(clue, side)));
        let last = analysis::redundant(blank, &puzzle, clues, &mailbox.caller, give).await?;
        answer(SidedClue(last, side))
    })
}

/// The answer is the clues that stay.
pub fn minimize([puzzle, options, _]: [Term<'_>; 3]) -> Outcome<'_, Job<Answer>> {
    let (puzzle, seed) = (read::puzzle(puzzle)?, options::seed(options)?);
    let keep = options::clues(options, "keep", puzzle.shape())?.unwrap_or_default();
    on_rows(Model::blank(puzzle.shape()), options, move |blank, mailbox| async move {
        let clues = analysis::minimize(blank, &puzzle, &keep, seed, &mailbox.caller).await;
        answer(write::clues(clues, puzzle.shape().side()))
    })
}

/// Splits the puzzle into parts. The answer has, for each part, the list of givens that it adds.
pub fn split([puzzle, options, _]: [Term<'_>; 3]) -> Outcome<'_, Job<Answer>> {
    let most = options::natural(options, "parts")?.unwrap_or(1) as usize;
    on_rows(read::model(puzzle)?, options, move |model, Mailbox { caller, .. }| async move {
        let (side, parts) = (model.side(), analysis::split(model, most, &caller).await);
        answer(Vec::from_iter(parts.into_iter().map(|givens| write::clues(givens, side))))
    })
}
