//! Several constraints on one list of cells, such as the parts of a clue, or a clue together with
//! the houses that keep its cells apart.

use super::Use;
use crate::model::domain::{Domain, bits, is_single};
use crate::model::sums::Grouped;
use crate::model::{Constraint, Equation, Houses, pairs};

/// The most nodes in the searches of one deduction. What they leave undecided counts as possible.
pub const NODES: usize = 1000;

/// The most open cells that are filled in together: at all, and within a trial or under an intricate
/// clue. More would be slow to search, and too much for a player to keep in mind.
pub const MOST_CELLS: usize = 12;
pub const FEW_CELLS: usize = 5;

/// A position is an index into `scope`.
pub struct Joint {
    pub scope: Vec<usize>,
    /// Each constraint, with the positions of its cells.
    parts: Vec<(Constraint, Vec<usize>)>,
    /// The pairs of positions whose heights differ.
    apart: Vec<[usize; 2]>,
    /// The constraint as a sum, if it is one. Its bounds cut the search for a filling short.
    sum: Option<Grouped>,
}

impl Joint {
    pub fn new(constraints: &[Constraint], apart: &[[usize; 2]]) -> Self {
        let mut scope = Vec::new();
        let mut position = |cell: usize| {
            scope.iter().position(|&other| other == cell).unwrap_or_else(|| {
                scope.push(cell);
                scope.len() - 1
            })
        };
        let part =
            |own: &Constraint| (own.clone(), own.scope().into_iter().map(&mut position).collect());
        let parts = constraints.iter().map(part).collect();
        let apart = apart.iter().map(|pair| pair.map(&mut position)).collect();
        Self { scope, parts, apart, sum: None }
    }

    /// Adds that cells differ where they share a house, and returns enough houses to show that.
    /// `sum` is an equation that the constraints imply.
    pub fn keep_apart(&mut self, sum: Option<&Equation>, houses: &Houses) -> Vec<Use> {
        let scope = &self.scope;
        let differ = |&[one, other]: &[usize; 2]| houses.keep_apart(scope[one], scope[other]);
        self.apart.extend(pairs(&Vec::from_iter(0..scope.len())).filter(differ));
        self.sum = sum.and_then(|sum| Grouped::new(sum, scope, houses));
        houses.keeping_apart(scope).into_iter().map(Use::House).collect()
    }

    /// What is left when each constraint and each pair filters `domains` on its own. None of them
    /// sees what another removes, so that a step has a single argument. `None` on a conflict.
    pub fn filter_each(&self, domains: &[Domain]) -> Option<Vec<Domain>> {
        let (mut left, mut own, mut scratch) = (domains.to_vec(), Vec::new(), Vec::new());
        for [from, to] in self.apart.iter().flat_map(|&[one, other]| [[one, other], [other, one]]) {
            left[to] &= if is_single(domains[from]) { !domains[from] } else { !0 };
        }
        for (constraint, positions) in &self.parts {
            own.clear();
            own.extend(positions.iter().map(|&at| domains[at]));
            (!own.contains(&0) && constraint.filter(&mut own, &mut scratch)).then_some(())?;
            positions.iter().zip(&own).for_each(|(&at, kept)| left[at] &= kept);
        }
        (!left.contains(&0)).then_some(left)
    }

    /// Keeps the heights that occur in some filling of all the cells. `None` if there is none.
    pub fn filter_together(&self, domains: &[Domain]) -> Option<Vec<Domain>> {
        let (mut supported, mut nodes) = (vec![0; domains.len()], NODES);
        for at in 0..domains.len() {
            for bit in bits(domains[at]) {
                if supported[at] >> bit & 1 == 0 {
                    let found = self.filling(&with(domains, at, 1 << bit), &mut nodes);
                    supported
                        .iter_mut()
                        .zip(found.iter().flatten())
                        .for_each(|(all, own)| *all |= own);
                }
            }
        }
        (!supported.contains(&0)).then_some(supported)
    }

    /// A way to fill the cells, found by backtracking. Once `nodes` has run out, the result may
    /// still have open cells.
    pub fn filling(&self, domains: &[Domain], nodes: &mut usize) -> Option<Vec<Domain>> {
        let left = self.filter_each(domains)?;
        self.sum.as_ref().is_none_or(|sum| sum.is_in_reach(&left)).then_some(())?;
        let open = (0..left.len()).filter(|&at| !is_single(left[at]));
        *nodes = nodes.saturating_sub(1);
        match open.min_by_key(|&at| left[at].count_ones()) {
            Some(at) if *nodes > 0 => {
                bits(left[at]).find_map(|bit| self.filling(&with(&left, at, 1 << bit), nodes))
            }
            None if left != domains => self.filling(&left, nodes),
            Some(_) | None => Some(left),
        }
    }
}

/// `domains`, with `domain` at the position `at`.
pub fn with(domains: &[Domain], at: usize, domain: Domain) -> Vec<Domain> {
    [&domains[..at], &[domain], &domains[at + 1..]].concat()
}
