//! Divides a puzzle into parts that can be counted separately.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Caller, Progress, Search};
use crate::model::domain::{bits, is_single};
use crate::model::{Domain, Literal, Model};
use crate::puzzle::Clue;

/// Parts are ordered by their freedom, so that the heap yields the largest part first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Part {
    /// Roughly eight times the base-2 logarithm of the product of the cells' domain sizes.
    freedom: u32,
    givens: Vec<Literal>,
    pivot: Option<Literal>,
}

/// Divides `model` into one to `most` parts, and returns the givens that each part adds.
pub async fn split(model: Model, most: usize, caller: &Caller) -> Vec<Vec<Clue>> {
    let (heights, mut search) = (model.heights(), Search::new(model, None, caller));
    let mut open = BinaryHeap::from_iter(Part::new(Vec::new(), &mut search).await);
    let mut done = Vec::new();
    while let Some(Part { givens, pivot, .. }) = open.pop() {
        let room = most - done.len() - open.len();
        caller.progress.put(Progress::Left(room - 1, "parts"));
        let Some(pivot) = pivot.filter(|pivot| pivot.values.count_ones() as usize <= room) else {
            let given = |cell, values| Clue::Given { height: heights.first(values), cell };
            done.push(givens.iter().map(|each| given(each.variable, each.values)).collect());
            continue;
        };
        for bit in bits(pivot.values) {
            let more = [&givens[..], &[Literal { values: 1 << bit, ..pivot }]].concat();
            open.extend(Part::new(more, &mut search).await);
        }
    }
    if done.is_empty() { vec![Vec::new()] } else { done }
}

impl Part {
    /// `None` if propagation shows that the part has no solution.
    async fn new(givens: Vec<Literal>, search: &mut Search) -> Option<Self> {
        let domains = search.propagate(&givens).await?;
        let freedom = domains.iter().map(|each| u64::from(each.count_ones()).pow(8).ilog2()).sum();
        Some(Self { freedom, givens, pivot: pivot(domains) })
    }
}

/// The open cell with fewest heights, and its domain. Ties go to the tallest possible height.
fn pivot(domains: Vec<Domain>) -> Option<Literal> {
    let open = domains.into_iter().enumerate().filter(|&(_, domain)| !is_single(domain));
    let best = open.min_by_key(|(_, domain)| (domain.count_ones(), Reverse(domain.ilog2())));
    best.map(|(variable, values)| Literal { variable, values })
}
