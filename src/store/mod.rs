//! The caller's constraint store, added to a model.
//!
//! An auxiliary variable that an equation makes a function of the cells is replaced
//! by that function. Each goal on cells alone then becomes a native constraint. Any
//! other is left to the caller, as an opaque one: nobody labels its variables, so only
//! the caller's own propagation can say which grids it accepts.

mod circuit;
mod definitions;
mod goal;
mod natives;
mod tuples;

pub use goal::{Expression, Goal, LARGEST, Operator, Relation};

use std::collections::{BTreeMap, BTreeSet};

use self::circuit::Circuit;
use self::natives::Natives;
use crate::model::Model;
use crate::model::constraints::Opaque;

/// In `goals` the variables are numbered: first the cells, and then the auxiliary ones.
pub async fn post(goals: &[Goal], model: &mut Model) {
    let mut circuit = Circuit::new(model);
    let (conditions, mut failed) = definitions::substitute(goals, &mut circuit, model.cells());
    failed.extend(Natives::new(circuit, model).post(conditions).await);
    for cells in opaque_scopes(goals, &failed, model.cells()) {
        model.post(Opaque(cells.into_iter().collect()));
    }
}

/// Goals that share auxiliary variables stand or fall together. Returns the cells of
/// each such group that has one of the goals `failed`.
fn opaque_scopes(goals: &[Goal], failed: &[usize], cells: usize) -> Vec<BTreeSet<usize>> {
    let mut unvisited = BTreeMap::<usize, Vec<usize>>::new();
    for (index, goal) in goals.iter().enumerate() {
        let auxiliary = goal.variables.iter().filter(|&&variable| variable >= cells);
        auxiliary.for_each(|&variable| unvisited.entry(variable).or_default().push(index));
    }
    let (mut is_visited, mut scopes) = (vec![false; goals.len()], Vec::new());
    for &first in failed {
        let (mut scope, mut reached) = (BTreeSet::new(), vec![first]);
        while let Some(index) = reached.pop() {
            if !std::mem::replace(&mut is_visited[index], true) {
                for &variable in &goals[index].variables {
                    scope.extend((variable < cells).then_some(variable));
                    reached.extend(unvisited.remove(&variable).into_iter().flatten());
                }
            }
        }
        scopes.extend((!scope.is_empty()).then_some(scope));
    }
    scopes
}
