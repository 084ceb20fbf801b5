//! Clues made of clues. A list of parts stands for their conjunction.
//!
//! The results are in negation normal form: `Relation::Not` never encloses another `Not` or `Any`.

use std::collections::BTreeSet;

use super::{Part, Relation};

/// Parts that hold if all the parts of at least one of `branches` do.
pub fn disjunction(mut branches: Vec<Vec<Part>>) -> Vec<Part> {
    if branches.len() == 1 {
        return branches.remove(0);
    }
    let cells = BTreeSet::from_iter(branches.iter().flatten().flat_map(|part| &part.cells));
    let cells = cells.into_iter().copied().collect();
    vec![Part { cells, relation: Relation::Any(branches.into()) }]
}

/// Parts that hold if at least one of `parts` does not, by De Morgan's laws.
pub fn negation(parts: &[Part]) -> Vec<Part> {
    let broken = |Part { cells, relation }: &Part| {
        let relation = match relation {
            Relation::Any(branches) => return branches.iter().flat_map(|b| negation(b)).collect(),
            Relation::Not(denied) => Relation::clone(denied),
            Relation::Different | Relation::Total(_) | Relation::Cage(_) | Relation::Diagram(_) => {
                Relation::Not(relation.clone().into())
            }
        };
        vec![Part { cells: cells.clone(), relation }]
    };
    disjunction(parts.iter().map(broken).collect())
}
