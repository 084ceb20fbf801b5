//! The negation of a deterministic diagram. Each value for which a node has no edge leads to a new
//! sink, which accepts everything, and each end node accepts the totals that it did not.

use std::sync::Arc;

use super::{Diagram, Unrolling};

impl Diagram {
    /// The diagram of all other sequences of `values`, or `None` if that is too large. If the
    /// variables are a house, `parks` is its number of parks. The result is cached, so `values` and
    /// that number must be the same at each call.
    pub fn negation(&self, values: u64, parks: Option<usize>) -> Option<&Arc<Self>> {
        let make = || match parks {
            Some(parks) => self.negated(values)?.loosely_distinct(parks),
            None => self.negated(values),
        };
        self.negations[usize::from(parks.is_some())].get_or_init(|| make().map(Arc::new)).as_ref()
    }

    fn negated(&self, values: u64) -> Option<Self> {
        // The state is a node of this diagram, or `None` for the sink.
        let start = (!self.accepts_nothing()).then_some(self.root() as u32);
        let unrolling = Unrolling::run(start, self.layers.len(), |position, &node, step| {
            let mut missing = values;
            for edge in node.into_iter().flat_map(|node| self.leaving(position, node)) {
                missing &= !edge.values;
                step(edge.values, edge.weight, Some(edge.to));
            }
            (missing != 0).then(|| step(missing, 0, None));
        })?;
        let weights = self.layers.iter().map(|layer| layer.iter().map(|edge| edge.weight));
        let heaviest = weights.filter_map(Iterator::max).sum();
        Some(unrolling.finish(|end| {
            let is_accepted = |total| end.is_some_and(|end| self.accepts_total(end as _, total));
            (0..=heaviest).filter(|&total| !is_accepted(total as usize)).collect()
        }))
    }
}
