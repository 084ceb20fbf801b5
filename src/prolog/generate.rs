//! The question `generate`. It takes a shape in place of a puzzle, and the answer is the clues. It
//! fails if no grid fits the shape and both the options `keep/1` and `rows/1`.

use std::collections::BTreeSet;

use anyhow::Context;

use super::answer::{Answer, answer, answer_by, on_rows};
use super::error::{Formal, Outcome};
use super::ffi::Term;
use super::job::Job;
use super::{options, read, write};
use crate::explain::{Level, Technique};
use crate::generate::{self, Conflict, Dropping, Order, Unmet, Views, Wish};
use crate::model::Model;
use crate::puzzle::{Clue, Turn};

const VIEWS: [(Views, &str); 4] = [
    (Views::All, "all"),
    (Views::Most, "most"),
    (Views::Minimal, "minimal"),
    (Views::None, "none"),
];

const DROPPING: [(Dropping, &str); 2] = [(Dropping::Whole, "whole"), (Dropping::Sparse, "sparse")];

const SYMMETRIES: [(Turn, &str); 4] = [
    (Turn::QUARTER, "quarter"),
    (Turn::HALF, "rotational"),
    (Turn::MIRROR, "mirror"),
    (Turn::DIAGONAL, "diagonal"),
];

pub fn generate([shape, options, _]: [Term<'_>; 3]) -> Outcome<'_, Job<Answer>> {
    let shape = read::shape(shape)?;
    let side = shape.side();
    // Prolog passes each position in `places/1` as an arbitrary clue that stands there.
    let spots = options::clues(options, "places", &shape)?;
    let text = |name| options::find(options, name).map(|value| value.and_then(Term::text));
    let limit = |name| options::natural(options, name);
    let texts = |name| -> Outcome<Vec<String>> {
        let items = options::find(options, name)?.map(Term::items).transpose()?;
        Ok(items.into_iter().flatten().filter_map(Term::text).collect())
    };
    let scores = Vec::from_iter(texts("scores")?.iter().filter_map(|number| number.parse().ok()));
    let technique = |name: String| Technique::named(&name).context("a technique is unknown");
    let keep = options::clues(options, "keep", &shape)?.unwrap_or_default();
    let order = Order {
        views: options::choice(options, "views", &VIEWS)?.context("the views are missing")?,
        edge_rule: text("edge_rule")?,
        extra_rules: texts("extra_clues")?,
        genre: options::choice(options, "dropping", &DROPPING)?,
        level: options::choice(options, "difficulty", &Level::NAMED)?,
        technique: text("technique")?.map(technique).transpose()?,
        score: scores.try_into().ok(),
        symmetry: options::choice(options, "symmetry", &SYMMETRIES)?,
        spots: spots.map(|clues| clues.iter().filter_map(Clue::spot).collect()),
        keep: Vec::from_iter(BTreeSet::from_iter(keep)),
        min_givens: limit("min_givens")?.unwrap_or(0) as usize,
        max_givens: limit("max_givens")?.unwrap_or(u64::MAX) as usize,
        max_clues: limit("max_clues")?.unwrap_or(u64::MAX) as usize,
        shape,
    };
    let max_nodes = limit("max_nodes")?.unwrap_or(order.default_max_nodes());
    let seed = options::seed(options)?.context("the seed is missing")?;
    on_rows(Model::blank(&order.shape), options, move |blank, mailbox| async move {
        let made =
            generate::generate(order.clone(), (seed, max_nodes), blank, &mailbox.caller).await;
        let gave_up = move |puzzle: &str| {
            let advice = "Allow more effort, or ask for less";
            format!("no {puzzle} was found within max_nodes({max_nodes}). {advice}")
        };
        let message = match made {
            Ok(clues) => return answer(write::clues(clues, side)),
            Err(Unmet::NoGrid) => return None,
            Err(Unmet::OutOfEffort) => gave_up("such puzzle"),
            Err(Unmet::Missed(wish)) => gave_up(&format!("puzzle with {}", missed(wish, &order))),
            Err(Unmet::Conflict(conflict)) => complaint(conflict, &order),
        };
        answer_by(|_| Err(Formal::Resource("skysudoku_effort").because(message)))
    })
}

/// Names `wish` as the user wrote it in the options.
fn missed(wish: Wish, order: &Order) -> String {
    match wish {
        Wish::Unique => "one solution with the clues that are allowed".into(),
        Wish::Level => format!("difficulty({})", order.level.map_or("_", Level::name)),
        Wish::Technique => format!("technique({})", order.technique.map_or("_", Technique::name)),
        Wish::MaxGivens => format!("max_givens({})", order.max_givens),
        Wish::MaxClues => format!("max_clues({})", order.max_clues),
        Wish::MinGivens => format!("min_givens({})", order.min_givens),
        Wish::Score => {
            order.score.map_or(String::new(), |[low, high]| format!("score({low},{high})"))
        }
        Wish::Need(0) if order.genre.is_some() => format!("genre({})", order.extra_rules[0]),
        Wish::Need(rule) => format!("a need for the {} of extra_clues/1", order.extra_rules[rule]),
    }
}

fn complaint(conflict: Conflict, order: &Order) -> String {
    let Order { min_givens, max_givens, max_clues, .. } = order;
    match conflict {
        Conflict::KeptClueNotAllowed => {
            "keep/1 has a clue where places/1, views/1 or max_givens/1 allow none".into()
        }
        Conflict::AboveMaxGivens => {
            format!("min_givens/1 or keep/1 asks for more than max_givens({max_givens})")
        }
        Conflict::TooFewCells(cells) => {
            format!("min_givens({min_givens}) is more than the {cells} cells that may have one")
        }
        Conflict::AboveMaxClues => {
            format!("the other options ask for more than max_clues({max_clues})")
        }
        Conflict::EmptyScoreRange => "score/2 has a range that is empty".into(),
        Conflict::TechniqueAboveLevel(technique, level) => {
            format!("technique({}) is above difficulty({})", technique.name(), level.name())
        }
    }
}

/// The answer is the name of every technique except those that are only part of another step.
pub fn techniques(_: [Term<'_>; 3]) -> Outcome<'_, Job<Answer>> {
    let names = Vec::from_iter(
        Technique::ALL.iter().filter(|each| each.rank() > 0).map(|each| each.name()),
    );
    Ok(Job::new(|_| async { answer(names) }))
}
