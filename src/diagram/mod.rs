//! Weighted decision diagrams: the sequences of values that a rule's fold accepts on n variables.
//!
//! A path from the root to an end node gives each variable a value. The path is accepted if its
//! weights add up to one of the totals of that end. Without weights this is a plain multi-valued
//! decision diagram (MDD). With them, a count or a sum needs no nodes of its own, as in the
//! cost-regular constraint of Demassey, Pesant and Rousseau (2006).

mod counting;
mod distinct;
mod footprint;
mod negation;
#[cfg(test)]
mod tests;
mod unrolling;

pub use footprint::bytes_in_use;
pub use unrolling::Unrolling;

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use counting::PartialSum;
use footprint::Footprint;

use crate::model::domain::bits;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Edge {
    pub from: u32,
    pub to: u32,
    pub weight: u32,
    pub values: u64,
}

/// Nodes are numbered from the end nodes, which come first, to the root, which comes last.
#[derive(Debug)]
pub struct Diagram {
    /// The edges for each variable's position, sorted by the node that they leave.
    pub layers: Vec<Vec<Edge>>,
    /// For each layer, the index of the first edge of each of its nodes, and then the number of
    /// edges. The nodes of a layer are numbered consecutively.
    pub starts: Vec<Vec<usize>>,
    pub nodes: usize,
    /// For each end node, the totals that it accepts, as a bit set that is `words` words long.
    pub totals: Vec<u64>,
    pub words: usize,
    /// A hash of the edges and the totals. Diagrams are compared by this alone.
    fingerprint: u64,
    exact: OnceLock<Option<Arc<Self>>>,
    negations: [OnceLock<Option<Arc<Self>>>; 2],
    is_symmetric_pair: OnceLock<bool>,
    sets: OnceLock<Option<Vec<u64>>>,
    partial_sum: OnceLock<Option<Box<PartialSum>>>,
    _footprint: Footprint,
}

impl Diagram {
    pub fn root(&self) -> usize {
        self.nodes - 1
    }

    pub fn accepts_nothing(&self) -> bool {
        self.totals.is_empty()
    }

    pub fn accepts_total(&self, end: usize, total: usize) -> bool {
        total < 64 * self.words
            && self.totals[end * self.words + total / 64] >> (total % 64) & 1 == 1
    }

    fn totals_of(&self, end: u32) -> Vec<u32> {
        let all = 0..64 * self.words as u32;
        all.filter(|&total| self.accepts_total(end as usize, total as usize)).collect()
    }

    pub fn leaving(&self, position: usize, node: u32) -> impl Iterator<Item = &Edge> {
        let layer = &self.layers[position];
        let first = layer.partition_point(|edge| edge.from < node);
        layer[first..].iter().take_while(move |edge| edge.from == node)
    }

    /// Whether the diagram has two variables, and accepts the same pairs when they are swapped.
    pub fn is_symmetric_pair(&self) -> bool {
        *self.is_symmetric_pair.get_or_init(|| self.find_symmetry())
    }

    fn find_symmetry(&self) -> bool {
        let [first, _] = &self.layers[..] else { return false };
        let partners = |value: usize| {
            let ways = first.iter().filter(|edge| edge.values >> value & 1 == 1);
            let ends =
                ways.flat_map(|edge| self.leaving(1, edge.to).map(|last| (edge.weight, last)));
            ends.filter(|(weight, last)| {
                self.accepts_total(last.to as usize, (weight + last.weight) as usize)
            })
            .fold(0, |all, (_, last)| all | last.values)
        };
        let table: [u64; 64] = std::array::from_fn(partners);
        (0..64).all(|a| (0..a).all(|b| table[a] >> b & 1 == table[b] >> a & 1))
    }
}

impl PartialEq for Diagram {
    fn eq(&self, other: &Self) -> bool {
        self.fingerprint == other.fingerprint
    }
}

impl Eq for Diagram {}

impl PartialOrd for Diagram {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Diagram {
    fn cmp(&self, other: &Self) -> Ordering {
        self.fingerprint.cmp(&other.fingerprint)
    }
}

impl Hash for Diagram {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.fingerprint.hash(hasher);
    }
}
