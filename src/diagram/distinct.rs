//! Strengthens a diagram for variables that must all differ, as in a house. The exception is the
//! park (bit 0), which may occur `parks` times if `parks` is above 1.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Diagram, Unrolling, bits};

/// The most values for which an exact diagram is built. It needs a node for each set of values.
const MOST_VALUES: u32 = 11;

impl Diagram {
    /// Drops a value from an edge if every path to the edge has used it, or if the earlier
    /// positions need it as a Hall set (Andersen, Hadzic, Hooker and Tiedemann, 2007). No node is
    /// added, so a path may still repeat a value.
    pub fn loosely_distinct(&self, parks: usize) -> Option<Self> {
        let repeatable = u64::from(parks > 1);
        // For each node, the values that are on all the paths to it, and those on at least one.
        let (mut on_all, mut on_some) = (vec![!repeatable; self.nodes], vec![0; self.nodes]);
        on_all[self.root()] = 0;
        let start = self.root() as u32;
        let unrolling = Unrolling::run(start, self.layers.len(), |position, &node, step| {
            let (all, some): (u64, u64) = (on_all[node as usize], on_some[node as usize]);
            let room =
                some.count_ones() as usize + (some & repeatable) as usize * (parks.max(1) - 1);
            let taken = if room > position { all } else { all | some };
            for edge in self.leaving(position, node) {
                if let values @ 1.. = edge.values & !taken {
                    let sure = if values.is_power_of_two() { values } else { 0 };
                    on_all[edge.to as usize] &= all | sure;
                    on_some[edge.to as usize] |= some | values;
                    step(values, edge.weight, edge.to);
                }
            }
        })?;
        Some(unrolling.finish(|&end| self.totals_of(end)))
    }

    /// A diagram in which no path repeats a value, so that filtering it is exact. `None` if that is
    /// too large. The result is cached, so `parks` must be the same at each call.
    pub fn exactly_distinct(&self, parks: usize) -> Option<&Arc<Self>> {
        self.exact.get_or_init(|| self.by_sets(parks).map(Arc::new)).as_ref()
    }

    /// The sets of different values that are accepted. `None` if some set is accepted only in some
    /// orders. The diagram must be deterministic, and have at most [`MOST_VALUES`] values.
    pub fn sets(&self) -> Option<&[u64]> {
        self.sets.get_or_init(|| self.find_sets()).as_deref()
    }

    fn find_sets(&self) -> Option<Vec<u64>> {
        // The number of paths for each set of values passed, node and total.
        let mut paths = BTreeMap::from([((0_u64, self.root() as u32, 0), 1)]);
        for position in 0..self.layers.len() {
            for ((passed, node, total), count) in std::mem::take(&mut paths) {
                for edge in self.leaving(position, node) {
                    for bit in bits(edge.values & !passed) {
                        let next = (passed | 1 << bit, edge.to, total + edge.weight);
                        *paths.entry(next).or_default() += count;
                    }
                }
            }
        }
        let mut orders = BTreeMap::<u64, usize>::new();
        paths.retain(|&(_, end, total), _| self.accepts_total(end as usize, total as usize));
        paths.into_iter().for_each(|((set, ..), count)| *orders.entry(set).or_default() += count);
        let all = (1..=self.layers.len()).product();
        orders.into_iter().map(|(set, count)| (count == all).then_some(set)).collect()
    }

    fn by_sets(&self, parks: usize) -> Option<Self> {
        let values = self.layers.iter().flatten().fold(0, |all, edge| all | edge.values);
        (values >> MOST_VALUES == 0).then_some(())?;
        let (start, length) = ((self.root() as u32, 0_u64), self.layers.len());
        let unrolling = Unrolling::run(start, length, |position, &(node, passed), step| {
            let parks_passed = position - passed.count_ones() as usize;
            let taken = passed | u64::from(parks_passed >= parks.max(1));
            for edge in self.leaving(position, node) {
                let free = (0..MOST_VALUES).map(|bit| 1 << bit & edge.values & !taken);
                free.filter(|&value| value != 0)
                    .for_each(|value| step(value, edge.weight, (edge.to, passed | value & !1)));
            }
        })?;
        Some(unrolling.finish(|&(end, _)| self.totals_of(end)))
    }
}
