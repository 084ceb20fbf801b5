//! Derives further diagrams from the weights of one that reads a whole house. A path may repeat a
//! value, and so reach a total that no house can. The derived diagrams hold for every accepted
//! order of the house's values, but rule out many of the paths that repeat one.

use std::sync::Arc;

use super::{Diagram, Edge, Unrolling, bits};

/// Describes a diagram that adds up some of its values. Such a diagram accepts one total, and each
/// value weighs either nothing or a fixed amount of its own.
#[derive(Debug)]
pub struct PartialSum {
    pub total: u32,
    /// `amounts` has the weight of each value when it is added. `whole` is the sum of `amounts`.
    amounts: [u32; 64],
    pub whole: u32,
    /// Whether each value that is added is greater than those added before it, as in a skyline.
    pub is_rising: bool,
    /// Diagrams for how many values are added, and for the sum of those that are left out.
    implied: std::sync::OnceLock<Vec<Arc<Diagram>>>,
}

impl Diagram {
    /// `None` unless the diagram is a [`PartialSum`]. Parks may repeat, so they must weigh 0.
    pub fn partial_sum(&self, has_parks: bool) -> Option<&PartialSum> {
        let sum = self.partial_sum.get_or_init(|| self.find_partial_sum().map(Box::new));
        sum.as_deref().filter(|sum| !has_parks || sum.amounts[0] == 0)
    }

    fn find_partial_sum(&self) -> Option<PartialSum> {
        let total = self.only_total()?;
        // For each node, the values that are added on some path from it.
        let (mut amounts, mut later, mut is_rising) = ([0; 64], vec![0_u64; self.nodes], true);
        for &Edge { from, to, weight, values } in self.layers.iter().rev().flatten() {
            let added = if weight > 0 { values } else { 0 };
            for bit in bits(added) {
                [0, weight].contains(&std::mem::replace(&mut amounts[bit], weight)).then_some(())?;
                is_rising &= later[to as usize].trailing_zeros() as usize > bit;
            }
            later[from as usize] |= later[to as usize] | added;
        }
        let (whole, implied) = (amounts.iter().sum(), Default::default());
        (whole > 0).then_some(PartialSum { total, amounts, whole, is_rising, implied })
    }

    /// The diagrams that follow from a partial sum. A rising sum repeats no value, so gets none.
    pub fn implied(&self) -> &[Arc<Self>] {
        let Some(sum) = self.partial_sum(false).filter(|sum| !sum.is_rising) else { return &[] };
        sum.implied.get_or_init(|| {
            let mut amounts = Vec::from_iter(sum.amounts.into_iter().filter(|&amount| amount > 0));
            amounts.sort_unstable();
            let can_reach = |&count: &usize| {
                let [least, most] = [&amounts[..count], &amounts[amounts.len() - count..]];
                (least.iter().sum()..=most.iter().sum()).contains(&sum.total)
            };
            let counts = (0..=amounts.len()).filter(can_reach).map(|count| count as u32);
            let counting = self.reweighted(|_, weight| weight.min(1), counts.collect());
            counting.into_iter().chain(self.complement()).map(Arc::new).collect()
        })
    }

    /// The diagram for the sum of what is left out. It has the same paths, but an edge weighs the
    /// greatest weight that its value has anywhere, minus its own.
    /// `None` if the diagram accepts no total or several.
    pub fn complement(&self) -> Option<Self> {
        let (total, mut greatest) = (self.only_total()?, [0; 64]);
        for edge in self.layers.iter().flatten() {
            bits(edge.values).for_each(|bit| greatest[bit] = edge.weight.max(greatest[bit]));
        }
        let left_out = greatest.iter().sum::<u32>().checked_sub(total);
        self.reweighted(|bit, weight| greatest[bit] - weight, Vec::from_iter(left_out))
    }

    pub fn only_total(&self) -> Option<u32> {
        let mut totals =
            (0..self.totals.len() / self.words).flat_map(|end| self.totals_of(end as u32));
        totals.next().filter(|&first| totals.all(|other| other == first))
    }

    fn reweighted(&self, weigh: impl Fn(usize, u32) -> u32, totals: Vec<u32>) -> Option<Self> {
        let start = self.root() as u32;
        let unrolling = Unrolling::run(start, self.layers.len(), |position, &node, step| {
            for edge in self.leaving(position, node) {
                bits(edge.values).for_each(|bit| step(1 << bit, weigh(bit, edge.weight), edge.to));
            }
        })?;
        Some(unrolling.finish(|_| totals.clone()))
    }

    /// The sequences that have a path in both diagrams, where `other` may read them `backwards`.
    /// `weigh` combines the weights of two edges, and its results must add up to `total`.
    pub fn product(
        &self,
        other: &Self,
        backwards: bool,
        weigh: impl Fn(u32, u32) -> u32,
        total: u32,
    ) -> Option<Self> {
        // Read backwards, `other` starts from any of its end nodes.
        let start = (self.root() as u32, (!backwards).then_some(other.root() as u32));
        let length = self.layers.len();
        let unrolling = Unrolling::run(start, length, |position, &(node, other_node), step| {
            let layer = &other.layers[if backwards { length - 1 - position } else { position }];
            let ends = |edge: &Edge| {
                if backwards { [edge.to, edge.from] } else { [edge.from, edge.to] }
            };
            let leaves = |edge: &&Edge| other_node.is_none_or(|at| at == ends(edge)[0]);
            for second in layer.iter().filter(leaves) {
                for first in self.leaving(position, node) {
                    if let values @ 1.. = first.values & second.values {
                        let next = (first.to, Some(ends(second)[1]));
                        step(values, weigh(first.weight, second.weight), next);
                    }
                }
            }
        })?;
        Some(unrolling.finish(|_| vec![total]))
    }
}
