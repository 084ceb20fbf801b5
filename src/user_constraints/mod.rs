//! Adds to a model the clpfd and `dif/2` constraints that the caller has put on Rows.
//!
//! 1. `definitions` replaces each auxiliary variable that equations define in terms of the cells.
//! 2. `translate` turns each goal that then has only cells into constraints of the model.
//! 3. `elimination` turns each group of the other goals into a decision diagram, if it can.
//! 4. What remains is an opaque constraint, which the solver asks Prolog to propagate.

mod checks;
mod circuit;
mod definitions;
mod elimination;
mod enumerator;
mod goal;
mod translate;

pub use goal::{Expression, Goal, LARGEST, Operator, Requirement, Store};

use std::collections::{BTreeMap, BTreeSet};

use self::definitions::Definitions;
use self::elimination::eliminate;
use self::translate::Translator;
use crate::analysis::{Caller, Request};
use crate::model::constraints::Opaque;
use crate::model::{Domain, Model};
use crate::solver::Consultation;

/// Asks the caller for the user constraints, and posts them. Their variables are numbered: first
/// the cells, and then the auxiliary ones. `is_unified` says that each solution will be unified
/// with Rows, which wakes goals such as `freeze/2` on the cells.
pub async fn post(model: &mut Model, is_unified: bool, caller: &mut Caller) {
    let Some(store) = caller.ask::<Store>(Request::Store).await else {
        // If the store could not be read, only Prolog can tell whether a solution is acceptable.
        caller.may_reject = !is_unified;
        return;
    };
    let (goals, mut definitions, cells) = (&store.goals, Definitions::new(model), model.cells());
    let (conditions, mut failed) = definitions.substitute(&Vec::from_iter(goals), |_, _| None);
    failed.extend(Translator::new(definitions.circuit, model).post(conditions).await);
    // In clpfd, a partial function can fail on a partly filled grid and yet succeed on the full
    // one, whichever goal is propagated. So if any is left, all leftover goals form one constraint.
    let needs_heights = failed.iter().any(|&index| goals[index].is_partial);
    let (mut definitions, mut left) = (Definitions::new(model), Vec::new());
    for group in linked_goals(goals, &failed, cells) {
        let is_total = group.iter().all(|goal| !goal.is_partial);
        match if is_total { eliminate(&group, &mut definitions, model).await } else { None } {
            Some(regular) => model.post(regular),
            None => left.push(group),
        }
    }
    if needs_heights {
        left = vec![left.concat()];
    }
    for group in left {
        let variables = BTreeSet::from_iter(group.iter().flat_map(|goal| goal.variables.clone()));
        let (own, auxiliaries): (Vec<_>, _) = variables.iter().partition(|&&each| each < cells);
        if own.is_empty() {
            let request = Request::Narrow(Consultation { cells: Vec::new(), auxiliaries });
            if caller.ask::<Vec<Domain>>(request).await.is_none() {
                model.refute();
            }
        } else {
            model.post(Opaque { cells: own, auxiliaries, needs_heights });
        }
    }
    // A partial function may raise an error, which counts only on a complete grid.
    let has_more_to_say = store.others_on_cells || needs_heights;
    caller.may_reject = store.others_on_auxiliaries || has_more_to_say && !is_unified;
}

/// Goals that share auxiliary variables must be solved together. Returns each such group that
/// contains a goal whose index is in `failed`.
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
