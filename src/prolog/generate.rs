//! The question `generate`. It takes a shape for the puzzle, and the answer is the clues. It fails if no
//! grid has the shape, the clues to keep and the rows.

use std::collections::BTreeSet;

use anyhow::Context;

use super::answer::{Answer, answer, on_rows};
use super::error::{Formal, Outcome, Stop};
use super::ffi::Term;
use super::job::Job;
use super::{options, read, write};
use crate::explain::{Level, Technique};
use crate::generate::{self, Order, Unmet, Views};
use crate::model::Model;
use crate::puzzle::{Clue, Turn};

const VIEWS: [(Views, &str); 4] = [
    (Views::All, "all"),
    (Views::Most, "most"),
    (Views::Minimal, "minimal"),
    (Views::None, "none"),
];

const SYMMETRIES: [(Turn, &str); 4] = [
    (Turn::QUARTER, "quarter"),
    (Turn::HALF, "rotational"),
    (Turn::MIRROR, "mirror"),
    (Turn::DIAGONAL, "diagonal"),
];

pub fn generate([shape, options, _]: [Term<'_>; 3]) -> Outcome<'_, Job<Answer>> {
    let shape = read::shape(shape)?;
    let side = shape.side();
    // Each comes as some clue that stands there.
    let spots = options::clues(options, "places", &shape)?;
    let (text, limit) = (
        |name| options::find(options, name).map(|value| value.and_then(Term::text)),
        |name| options::natural(options, name),
    );
    let list = |name| -> Outcome<Vec<Term>> {
        Ok(options::find(options, name)?.map(Term::items).transpose()?.unwrap_or_default())
    };
    let scores = Vec::from_iter(
        list("scores")?.into_iter().filter_map(|number| number.text()?.parse().ok()),
    );
    let order = Order {
        views: options::choice(options, "views", &VIEWS)?.context("the views are missing")?,
        edge_rule: text("edge_rule")?,
        extra_rules: list("extra_clues")?.into_iter().filter_map(Term::text).collect(),
        level: options::choice(options, "difficulty", &Level::NAMED)?,
        technique: text("technique")?
            .map(|name| Technique::named(&name).context("a technique is unknown"))
            .transpose()?,
        score: scores.try_into().ok(),
        symmetry: options::choice(options, "symmetry", &SYMMETRIES)?,
        spots: spots.map(|clues| clues.iter().filter_map(Clue::spot).collect()),
        keep: Vec::from_iter(BTreeSet::from_iter(
            options::clues(options, "keep", &shape)?.unwrap_or_default(),
        )),
        min_givens: limit("min_givens")?.unwrap_or(0) as usize,
        max_givens: limit("max_givens")?.unwrap_or(u64::MAX) as usize,
        max_clues: limit("max_clues")?.unwrap_or(u64::MAX) as usize,
        shape,
    };
    let max_nodes = limit("max_nodes")?.unwrap_or(order.default_max_nodes());
    let seed = options::seed(options)?.context("the seed is missing")?;
    on_rows(Model::blank(&order.shape), options, move |blank, mailbox| async move {
        let clues = generate::generate(order, seed, max_nodes, blank, &mailbox.caller).await;
        answer(move |frame| {
            match clues {
            Ok(clues) => Ok(write::clues(frame, side, &clues)?),
            Err(Unmet::NoGrid) => Err(Stop::Fail),
            Err(Unmet::Part(text)) => Err(Formal::Resource("skysudoku_effort").because(text)),
            Err(Unmet::OutOfEffort) => Err(Formal::Resource("skysudoku_effort").because(format!(
                "no such puzzle was found within max_nodes({max_nodes}). Allow more effort, or ask for less"
            ))),
        }
        })
    })
}

/// The question `techniques`: the names of those that a path can have.
pub fn techniques(_: [Term<'_>; 3]) -> Outcome<'_, Job<Answer>> {
    Ok(Job::new(|_| async {
        answer(|frame| Ok(frame.list(&Technique::ALL[1..], |each| frame.atom(each.name()))?))
    }))
}
