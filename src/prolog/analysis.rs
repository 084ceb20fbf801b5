//! The questions about the solutions and the clues of a puzzle.

use anyhow::Context;

use super::answer::{Answer, answer, on_rows};
use super::error::Outcome;
use super::ffi::Term;
use super::job::{Job, Mailbox};
use super::{options, read, write};
use crate::analysis::random::{self, Sampler};
use crate::analysis::{self, Progress, Redundancy, Search};
use crate::model::Model;

fn model(puzzle: Term<'_>) -> Outcome<'_, Model> {
    Ok(Model::new(&read::puzzle(puzzle)?))
}

/// The answer is `yes`, `no`, or `unknown` if the search runs into the option `max_nodes`.
pub fn solvable([puzzle, options, _]: [Term<'_>; 3]) -> Outcome<'_, Job<Answer>> {
    let (model, nodes) = (model(puzzle)?, options::natural(options, "max_nodes")?);
    Ok(Job::new(|mailbox| async move {
        let mut search = Search::new(model, None, &mailbox.caller);
        let verdict = match search.next_within(nodes.unwrap_or(u64::MAX)).await {
            Some(true) => "yes",
            Some(false) => "no",
            None => "unknown",
        };
        answer(move |frame| Ok(frame.atom(verdict)?))
    }))
}

/// The answer is a list of factors, whose product is the count.
pub fn count([puzzle, options, _]: [Term<'_>; 3]) -> Outcome<'_, Job<Answer>> {
    let limit = options::natural(options, "limit")?.unwrap_or(u64::MAX);
    let threads = options::threads(options)?;
    on_rows(model(puzzle)?, options, move |model, Mailbox { caller, .. }| async move {
        let count = analysis::count(model, limit, threads, &caller).await;
        answer(|frame| Ok(frame.list(count?, |factor| frame.integer(factor))?))
    })
}

/// The answer is `estimate(Factors, Found, About)`. About is empty, or has expressions for the
/// estimated mean and the two ends of its interval.
pub fn estimate([puzzle, options, _]: [Term<'_>; 3]) -> Outcome<'_, Job<Answer>> {
    let seed = options::seed(options)?.context("the seed is missing")?;
    let (nodes, threads) = (options::natural(options, "max_nodes")?, options::threads(options)?);
    on_rows(model(puzzle)?, options, move |model, Mailbox { caller, .. }| async move {
        let estimate = random::estimate(model, seed, nodes, threads, &caller).await;
        answer(|frame| Ok(write::estimate(frame, &estimate?)?))
    })
}

pub fn sample([puzzle, options, _]: [Term<'_>; 3]) -> Outcome<'_, Job<Answer>> {
    let seed = options::seed(options)?.context("the seed is missing")?;
    on_rows(model(puzzle)?, options, move |model, mailbox| async move {
        let mut sampler = Sampler::new(model, seed, &mailbox.caller).await;
        loop {
            let grid = sampler.next().await?;
            mailbox.offer(answer(move |frame| Ok(write::grid(frame, &grid)?))?).await;
        }
    })
}

pub fn unique([puzzle, options, _]: [Term<'_>; 3]) -> Outcome<'_, Job<Answer>> {
    let threads = options::threads(options)?;
    on_rows(model(puzzle)?, options, move |model, Mailbox { caller, .. }| async move {
        let grid = analysis::unique(model, threads, &caller).await.transpose()?;
        answer(move |frame| Ok(write::grid(frame, &grid?)?))
    })
}

pub fn candidates([puzzle, options, _]: [Term<'_>; 3]) -> Outcome<'_, Job<Answer>> {
    let threads = options::threads(options)?;
    on_rows(model(puzzle)?, options, move |model, Mailbox { caller, .. }| async move {
        let (side, heights) = (model.side(), model.heights());
        let domains = analysis::candidates(model, threads, &caller).await.transpose()?;
        answer(move |frame| {
            Ok(frame.list(domains?.chunks(side), |row| write::domains(frame, heights, row))?)
        })
    })
}

pub fn conflict([puzzle, ..]: [Term<'_>; 3]) -> Outcome<'_, Job<Answer>> {
    let puzzle = read::puzzle(puzzle)?;
    Ok(Job::new(|mailbox| async move {
        let clues = analysis::conflict(&puzzle, &mailbox.caller).await?;
        answer(move |frame| Ok(write::clues(frame, puzzle.shape().side(), &clues)?))
    }))
}

/// Each redundant clue is an answer. Only the clues that unify with `wanted` are tested.
pub fn redundant([puzzle, options, wanted]: [Term<'_>; 3]) -> Outcome<'_, Job<Answer>> {
    let (puzzle, mut clues) = (read::puzzle(puzzle)?, Vec::new());
    let side = puzzle.shape().side();
    for clue in puzzle.without_repeats().clues() {
        clues.extend(
            wanted.can_unify(write::clue(wanted.frame, side, clue)?)?.then(|| clue.clone()),
        );
    }
    on_rows(Model::blank(puzzle.shape()), options, move |blank, mailbox| async move {
        let mut redundancy = Redundancy::new(blank, &puzzle, &clues, &mailbox.caller).await;
        for (later, clue) in (0..clues.len()).rev().zip(clues) {
            mailbox.caller.progress.put(Progress::Left(later + 1, "clues"));
            if redundancy.is_redundant(&clue).await {
                let found = answer(move |frame| Ok(write::clue(frame, side, &clue)?));
                if later == 0 {
                    return found;
                }
                mailbox.offer(found?).await;
            }
        }
        None
    })
}

/// The answer is the clues that stay.
pub fn minimize([puzzle, options, _]: [Term<'_>; 3]) -> Outcome<'_, Job<Answer>> {
    let (puzzle, seed) = (read::puzzle(puzzle)?, options::seed(options)?);
    let keep = options::clues(options, "keep", puzzle.shape())?.unwrap_or_default();
    on_rows(Model::blank(puzzle.shape()), options, move |blank, mailbox| async move {
        let clues = analysis::minimize(blank, &puzzle, &keep, seed, &mailbox.caller).await;
        answer(move |frame| Ok(write::clues(frame, puzzle.shape().side(), &clues)?))
    })
}

/// Splits the puzzle into parts. The answer has, for each part, the list of givens that it adds.
pub fn split([puzzle, options, _]: [Term<'_>; 3]) -> Outcome<'_, Job<Answer>> {
    let most = options::natural(options, "parts")?.unwrap_or(1) as usize;
    on_rows(model(puzzle)?, options, move |model, Mailbox { caller, .. }| async move {
        let (side, parts) = (model.side(), analysis::split(model, most, &caller).await);
        answer(move |frame| Ok(frame.list(&parts, |givens| write::clues(frame, side, givens))?))
    })
}
