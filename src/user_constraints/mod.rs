//! The caller's constraint store, added to a model.
//!
//! An auxiliary variable that an equation makes a function of the cells is replaced
//! by that function. Each goal on cells alone then becomes a native constraint. Of the
//! others, those that share variables become one diagram, or else are left to the caller.

mod checks;
mod circuit;
mod definitions;
mod elimination;
mod goal;
mod translate;
mod tuples;

pub use goal::{Expression, Goal, LARGEST, Operator, Relation};

use std::collections::{BTreeMap, BTreeSet};

use self::circuit::Circuit;
use self::translate::Translator;
use crate::model::Model;
use crate::model::constraints::Opaque;

/// In `goals` the variables are numbered: first the cells, and then the auxiliary ones.
/// Returns the opaque constraints, which it has not posted.
pub async fn post(goals: &[Goal], model: &mut Model) -> Vec<Opaque> {
    let (mut circuit, cells) = (Circuit::new(model), model.cells());
    let (conditions, mut failed) = definitions::substitute(goals, &mut circuit, cells);
    failed.extend(Translator::new(circuit, model).post(conditions).await);
    // Binding some of its cells can make a partial function fail where a whole grid would
    // not, whichever goal was asked about. So then all are asked about together.
    let needs_heights = failed.iter().any(|&index| goals[index].is_partial);
    let mut left = Vec::new();
    for group in linked_goals(goals, &failed, cells) {
        let is_total = group.iter().all(|goal| !goal.is_partial);
        match if is_total { elimination::eliminate(&group, model).await } else { None } {
            Some(regular) => model.post(regular),
            None => left.push(group),
        }
    }
    if needs_heights {
        left = vec![left.concat()];
    }
    let opaque = |group: Vec<&Goal>| {
        let variables = BTreeSet::from_iter(group.iter().flat_map(|goal| &goal.variables));
        let (cells, auxiliaries) = variables.into_iter().partition(|&&variable| variable < cells);
        Opaque { cells, auxiliaries, needs_heights }
    };
    left.into_iter().map(opaque).collect()
}

/// Goals that share auxiliary variables stand or fall together. Returns
/// each such group that has one of the goals `failed`.
fn linked_goals<'a>(goals: &'a [Goal], failed: &[usize], cells: usize) -> Vec<Vec<&'a Goal>> {
    let mut unvisited = BTreeMap::<usize, Vec<usize>>::new();
    for (index, goal) in goals.iter().enumerate() {
        let auxiliary = goal.variables.iter().filter(|&&variable| variable >= cells);
        auxiliary.for_each(|&variable| unvisited.entry(variable).or_default().push(index));
    }
    let (mut is_visited, mut groups) = (vec![false; goals.len()], Vec::new());
    for &first in failed {
        let (mut group, mut reached) = (Vec::new(), vec![first]);
        while let Some(index) = reached.pop() {
            if !std::mem::replace(&mut is_visited[index], true) {
                group.push(&goals[index]);
                for &variable in &goals[index].variables {
                    reached.extend(unvisited.remove(&variable).into_iter().flatten());
                }
            }
        }
        groups.extend(group.iter().any(|goal| !goal.variables.is_empty()).then_some(group));
    }
    groups
}
