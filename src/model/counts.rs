//! Decision diagrams for the number of visible buildings. One kind serves lines with parks. The
//! other filters both ends of a short line exactly.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use super::Houses;
use super::domain::{Domain, bits};
use crate::diagram::{Diagram, Unrolling};

/// The longest line that gets an exact diagram. A longer one has too many subsets of heights.
pub const LONGEST_EXACT: usize = 11;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    Among(Domain),
    Exact(u8, Option<u8>),
}

/// The diagrams built so far, keyed by the side, the number of parks and the counts.
static KNOWN: Mutex<BTreeMap<(usize, usize, Key), Arc<Diagram>>> = Mutex::new(BTreeMap::new());

/// The most diagrams that are cached. This is enough to explain a puzzle on the largest grid.
const MOST_KNOWN: usize = 192;

fn cached(houses: &Houses, key: Key, make: impl FnOnce() -> Option<Diagram>) -> Arc<Diagram> {
    let (key, mut known) = ((houses.side(), houses.parks(), key), KNOWN.lock().unwrap());
    if known.len() >= MOST_KNOWN && !known.contains_key(&key) {
        known.clear();
    }
    known.entry(key).or_insert_with(|| make().expect("the line is short enough").into()).clone()
}

/// The diagram of lines whose count is in `counts`, where bit 0 stands for a count of 1. Its state
/// is the tallest height so far.
pub fn among(houses: &Houses, counts: Domain) -> Arc<Diagram> {
    cached(houses, Key::Among(counts), || {
        let heights = houses.heights();
        let unrolling = Unrolling::run(0, houses.side(), |_, &tallest, step| {
            for height in heights.range() {
                step(heights.only(height), (height > tallest).into(), height.max(tallest));
            }
        })?;
        unrolling
            .finish(|_| bits(counts).map(|bit| bit as u32 + 1).collect())
            .loosely_distinct(houses.parks())
    })
}

/// The exact diagram of lines with the count `near` from their start and, if given, `far` from
/// their end. Its state holds the set of buildings passed, which tells whether the next is visible
/// from either end, and the number of passed buildings that are visible from the far end.
pub fn exactly(houses: &Houses, near: u8, far: Option<u8>) -> Arc<Diagram> {
    cached(houses, Key::Exact(near, far), || {
        let (heights, side) = (houses.heights(), houses.side());
        let unrolling = Unrolling::run((0_u32, 0), side, |position, &(passed, from_far), step| {
            if position - (passed.count_ones() as usize) < houses.parks() {
                step(heights.only(0), 0, (passed, from_far));
            }
            for height in (1..=heights.tallest).filter(|height| passed >> height & 1 == 0) {
                let taller = (passed >> height).count_ones();
                let from_far = from_far
                    + u8::from(far.is_some() && taller == u32::from(heights.tallest - height));
                if from_far <= far.unwrap_or(0) {
                    let next = (passed | 1 << height, from_far);
                    step(heights.only(height), (taller == 0).into(), next);
                }
            }
        })?;
        Some(unrolling.finish(|&(_, from_far)| {
            Vec::from_iter((from_far == far.unwrap_or(0)).then_some(near.into()))
        }))
    })
}
