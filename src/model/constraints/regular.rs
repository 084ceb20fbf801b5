//! The regular constraint: the heights of the cells spell a path that a decision diagram accepts
//! (Pesant, 2004).
//!
//! Edges have weights, so each node has a set of running totals. A forward pass finds the totals
//! with which the node is reached, and a backward pass those from which a path is still accepted.
//! The explanations follow Gange, Stuckey and Szymanek, "MDD propagators with explanation" (2011).

use std::sync::Arc;

use super::{Failure, Propagator, Report, WeightedSum, zeroed};
use crate::diagram::{Diagram, Edge};
use crate::model::domain::{Domain, bits};

#[derive(Clone, Debug)]
pub struct Regular {
    diagram: Arc<Diagram>,
    scope: Vec<usize>,
    /// For each layer of the diagram, the position of its cell in the scope.
    positions: Vec<usize>,
    favours_tall: bool,
}

/// The 64 bits of a multi-word bit set that start at index `first`.
#[inline(always)]
fn window(set: &[u64], first: i64) -> u64 {
    let word = |index: i64| usize::try_from(index).ok().and_then(|index| set.get(index));
    let [low, high] = [0, 1].map(|next| u128::from(*word((first >> 6) + next).unwrap_or(&0)));
    ((high << 64 | low) >> (first & 63)) as u64
}

/// Word number `word` of the bit set of totals of `node`, after adding `by` to each total.
#[inline(always)]
fn raised(sets: &[u64], words: usize, node: u32, word: usize, by: i64) -> u64 {
    match words {
        1 if by < 0 => sets[node as usize] >> (-by & 63),
        1 => sets[node as usize] << (by & 63),
        2 => {
            let [low, high] = [0, 1].map(|word| u128::from(sets[2 * node as usize + word]));
            let set = high << 64 | low;
            (if by < 0 { set >> (-by & 127) } else { set << (by & 127) } >> (64 * word)) as u64
        }
        _ => window(&sets[node as usize * words..][..words], 64 * word as i64 - by),
    }
}

#[inline(always)]
fn mask(is_set: bool) -> u64 {
    u64::from(is_set).wrapping_neg()
}

impl Regular {
    /// `cells` must not be empty. A cell may be listed more than once.
    pub fn new(diagram: Arc<Diagram>, cells: impl IntoIterator<Item = usize>) -> Self {
        let (mut scope, mut positions) = (Vec::new(), Vec::new());
        for cell in cells {
            let known = scope.iter().position(|&other| other == cell);
            positions.push(known.unwrap_or(scope.len()));
            scope.extend(known.is_none().then_some(cell));
        }
        assert_eq!(positions.len(), diagram.layers.len());
        Self { diagram, scope, positions, favours_tall: false }
    }

    /// Marks the constraint as an edge clue, for which tall buildings matter most.
    pub fn favouring_tall(self) -> Self {
        Self { favours_tall: true, ..self }
    }

    pub fn is_on_two_cells(&self) -> bool {
        self.positions == [0, 1]
    }

    /// See [`Diagram::sets`]. `None` if a cell repeats, and for an edge clue, in which order always
    /// matters. Only edge clues set `favours_tall`.
    pub fn sets(&self) -> Option<&[Domain]> {
        (!self.favours_tall && self.scope.len() == self.positions.len())
            .then(|| self.diagram.sets())?
    }

    /// Whether both constraints are the same relation, possibly on different cells.
    pub fn is_like(&self, other: &Self) -> bool {
        self.diagram == other.diagram && self.positions == other.positions
    }

    /// The forward pass visits only the nodes that are reached, and the backward pass only the
    /// edges that the forward pass took.
    #[inline(always)]
    fn filter_with(&self, words: usize, domains: &mut [Domain], scratch: &mut Vec<u64>) {
        let Diagram { layers, starts, nodes, totals, .. } = &*self.diagram;
        let size = 2 * nodes * words;
        let edges: usize = layers.iter().map(Vec::len).sum();
        scratch.resize(scratch.len().max(size + layers.len() + edges), 0);
        let (sets, rest) = scratch.split_at_mut(size);
        sets.fill(0);
        let (ending, reached) = sets.split_at_mut(size / 2);
        let (marks, taken) = rest.split_at_mut(layers.len());
        let mut count = 0;
        reached[(nodes - 1) * words] = 1;
        for (index, layer) in layers.iter().enumerate() {
            let domain = domains[self.positions[index]];
            let first = layer.first().map_or(0, |edge| edge.from as usize);
            marks[index] = count as u64;
            for (node, span) in (first..).zip(starts[index].windows(2)) {
                if reached[node * words..][..words].iter().all(|&word| word == 0) {
                    continue;
                }
                for (at, &Edge { from, to, weight, values }) in
                    (span[0]..).zip(&layer[span[0]..span[1]])
                {
                    for word in 0..words {
                        let arriving = raised(reached, words, from, word, weight.into());
                        reached[to as usize * words + word] |=
                            arriving & mask(values & domain != 0);
                    }
                    taken[count] = at as u64;
                    count += usize::from(values & domain != 0);
                }
            }
        }
        ending[..totals.len()].copy_from_slice(totals);
        for ((layer, &position), &mark) in layers.iter().zip(&self.positions).zip(&*marks).rev() {
            let mut leading = 0;
            for &at in &taken[mark as usize..std::mem::replace(&mut count, mark as usize)] {
                let Edge { from, to, weight, values } = layer[at as usize];
                for word in 0..words {
                    let at = from as usize * words + word;
                    let onward = raised(ending, words, to, word, -i64::from(weight)) & reached[at];
                    ending[at] |= onward;
                    leading |= values & mask(onward != 0);
                }
            }
            domains[position] &= leading;
        }
    }

    /// Each cell in turn, except the target, gets back its lost values. Those that would complete
    /// an accepted path stay lost, and are reported.
    #[inline(always)]
    fn explain_with(
        &self,
        words: usize,
        failure: &Failure,
        scratch: &mut Vec<u64>,
        report: &mut Report,
    ) {
        let Diagram { layers, nodes, totals, .. } = &*self.diagram;
        let (ending, reached) = zeroed(scratch, 2 * nodes * words).split_at_mut(nodes * words);
        ending[..totals.len()].copy_from_slice(totals);
        for (layer, &domain) in layers.iter().zip(failure.domains).skip(1).rev() {
            for &Edge { from, to, weight, values } in layer {
                for word in 0..words {
                    let onward = raised(ending, words, to, word, -i64::from(weight));
                    ending[from as usize * words + word] |= onward & mask(values & domain != 0);
                }
            }
        }
        reached[(nodes - 1) * words] = 1;
        for (position, layer) in layers.iter().enumerate() {
            let (mut leading, mut domain) = (0, failure.domains[position]);
            for &Edge { from, to, weight, values } in layer {
                for word in 0..words {
                    let arriving = raised(reached, words, from, word, weight.into());
                    leading |= values & mask(arriving & ending[to as usize * words + word] != 0);
                }
            }
            if Some(position) != failure.target {
                report(position, leading);
                domain = failure.root[position] & !leading;
            }
            for &Edge { from, to, weight, values } in layer {
                for word in 0..words {
                    let arriving = raised(reached, words, from, word, weight.into());
                    reached[to as usize * words + word] |= arriving & mask(values & domain != 0);
                }
            }
        }
    }
}

impl Propagator for Regular {
    fn scope(&self) -> Vec<usize> {
        self.scope.clone()
    }

    fn filter(&self, domains: &mut [Domain], scratch: &mut Vec<u64>) -> bool {
        match self.diagram.words {
            1 => self.filter_with(1, domains, scratch),
            2 => self.filter_with(2, domains, scratch),
            words => self.filter_with(words, domains, scratch),
        }
        !domains.contains(&0)
    }

    fn explain(&self, failure: &Failure, scratch: &mut Vec<u64>, report: &mut Report) {
        match self.diagram.words {
            _ if self.scope.len() < self.positions.len() => failure.report_every_loss(report),
            1 => self.explain_with(1, failure, scratch, report),
            words => self.explain_with(words, failure, scratch, report),
        }
    }

    /// A diagram is a sum if it has one node per layer, repeats no cell and accepts one total.
    fn as_sum(&self) -> Option<WeightedSum> {
        let Diagram { layers, nodes, .. } = &*self.diagram;
        (*nodes == self.scope.len() + 1 && self.scope.len() == layers.len()).then_some(())?;
        let total = i64::from(self.diagram.only_total()?);
        let amounts = |edge: &Edge| {
            let weight = i64::from(edge.weight);
            bits(edge.values).map(move |bit| (bit, weight))
        };
        let addends = layers.iter().map(|layer| layer.iter().flat_map(amounts).collect());
        Some((addends.collect(), total..=total))
    }

    fn favours_tall(&self) -> bool {
        self.favours_tall
    }
}
