//! Counts as diagrams: for a line with parks, and exactly for both ends of a short line.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use super::Houses;
use super::domain::{Domain, bits};
use crate::diagram::{Diagram, Unrolling};

/// A longer line has too many sets of heights.
pub const LONGEST_EXACT: usize = 11;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    Among(Domain),
    Exact(u8, Option<u8>),
}

/// By side and parks too.
static KNOWN: Mutex<BTreeMap<(usize, usize, Key), Arc<Diagram>>> = Mutex::new(BTreeMap::new());

/// As many as the steps of the largest grid need.
const MOST_KNOWN: usize = 192;

fn cached(houses: &Houses, key: Key, make: impl FnOnce() -> Option<Diagram>) -> Arc<Diagram> {
    let (key, mut known) = ((houses.side(), houses.parks(), key), KNOWN.lock().unwrap());
    if known.len() >= MOST_KNOWN && !known.contains_key(&key) {
        known.clear();
    }
    known.entry(key).or_insert_with(|| make().expect("the line is short enough").into()).clone()
}

/// The count is among `counts`, in which bit 0 stands for 1. A state is the tallest height so far.
pub fn among(houses: &Houses, counts: Domain) -> Arc<Diagram> {
    cached(houses, Key::Among(counts), || {
        let (heights, mut unrolling) = (houses.heights(), Unrolling::new(0));
        for _ in 0..houses.side() {
            unrolling.extend(|&tallest, step| {
                for height in heights.range() {
                    step(heights.only(height), (height > tallest).into(), height.max(tallest));
                }
                Some(())
            })?;
        }
        unrolling
            .finish(|_| bits(counts).map(|bit| bit as u32 + 1).collect())
            .loosely_distinct(houses.parks())
    })
}

/// A state is the set of buildings passed, which tells whether the next is seen from either end,
/// and the number that were seen from the far one.
pub fn exactly(houses: &Houses, near: u8, far: Option<u8>) -> Arc<Diagram> {
    cached(houses, Key::Exact(near, far), || {
        let (heights, mut unrolling) = (houses.heights(), Unrolling::new((0_u32, 0)));
        for position in 0..houses.side() {
            unrolling.extend(|&(passed, from_far), step| {
                if position - (passed.count_ones() as usize) < houses.parks() {
                    step(heights.only(0), 0, (passed, from_far));
                }
                for height in (1..=heights.tallest).filter(|height| passed >> height & 1 == 0) {
                    let taller = (passed >> height).count_ones();
                    let from_far = from_far
                        + u8::from(far.is_some() && taller == u32::from(heights.tallest - height));
                    if from_far <= far.unwrap_or(0) {
                        step(
                            heights.only(height),
                            (taller == 0).into(),
                            (passed | 1 << height, from_far),
                        );
                    }
                }
                Some(())
            })?;
        }
        Some(unrolling.finish(|&(_, from_far)| {
            Vec::from_iter((from_far == far.unwrap_or(0)).then_some(near.into()))
        }))
    })
}
