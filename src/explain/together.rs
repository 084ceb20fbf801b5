//! The instances that look at a clue together with its houses, or with a second clue.

use std::sync::Arc;

use super::Technique::{self, MustHold, NoRepeat, TwoClues};
use super::Use;
use super::groups::places;
use super::instance::{Instance, Kind};
use super::joint::{FEW_CELLS, Joint, MOST_CELLS};
use super::sums::equation;
use crate::model::domain::is_single;
use crate::model::{Constraint, Houses, meaning};
use crate::puzzle::{Part, Puzzle, Relation};

/// The most nodes in the diagram of such a clue. With more, a single search would take too long.
const MOST_NODES: usize = 1000;

/// The most open cells of two clues that are filled in together.
const MOST_FOR_TWO: usize = 7;

pub fn add_joint_instances(
    puzzle: &Puzzle,
    houses: &Houses,
    hardest: Technique,
    instances: &mut Vec<Instance>,
) {
    let mut earlier = Vec::<(usize, Vec<Constraint>, Arc<Joint>)>::new();
    for (index, parts) in puzzle.clues().iter().map(|clue| clue.parts()).enumerate() {
        let is_huge = |part: &Part| matches!(&part.relation, Relation::Diagram(own) if own.nodes > MOST_NODES);
        let constraint = |part: &Part| meaning(&part.cells, &part.relation, houses).constraint();
        let constraints = Vec::from_iter(parts.iter().filter_map(constraint));
        let (mut joint, mut uses) = (Joint::new(&constraints, &[]), vec![Use::Clue(index)]);
        if !(2..=MOST_CELLS).contains(&joint.scope.len()) || parts.iter().any(is_huge) {
            continue;
        } else if !matches!(parts, [Part { relation: Relation::Cage(_), .. }]) {
            uses.extend(joint.keep_apart(equation(&parts[0], houses).as_ref(), houses));
        }
        let joint = Arc::new(joint);
        let is_intricate =
            matches!(&constraints[..], [own @ Constraint::Regular(_)] if own.as_sum().is_none());
        let most_open = if is_intricate { FEW_CELLS } else { MOST_CELLS };
        instances
            .extend(with_houses(&joint, &uses, houses).map(|each| Instance { most_open, ..each }));
        for (other, others, second) in earlier.iter().filter(|_| hardest >= TwoClues) {
            // Chains find what two clues on pairs, or two cages, have to say to each other.
            let is_cage = |own: &[Constraint]| matches!(own, [Constraint::Cage(_)]);
            let is_plain = joint.scope.len().max(second.scope.len()) == 2
                || is_cage(others) && is_cage(&constraints);
            if !is_plain
                && joint.scope.len() + second.scope.len() <= 2 * MOST_FOR_TWO
                && meet(&joint.scope, &second.scope, houses)
            {
                let mut both = Joint::new(&[&others[..], &constraints].concat(), &[]);
                let mut uses = vec![Use::Clue(*other), Use::Clue(index)];
                uses.extend(both.keep_apart(None, houses));
                let scope = both.scope.clone();
                let instance = Instance::new(TwoClues, Kind::Together(both.into()), &uses, &scope);
                instances.push(Instance { most_open: MOST_FOR_TWO, ..instance });
            }
        }
        earlier.push((index, constraints, joint));
    }
}

/// Whether two clues share a cell, or each have several cells in the same house.
fn meet(first: &[usize], second: &[usize], houses: &Houses) -> bool {
    let has_several = |house, cells| !is_single(inside(house, cells, houses));
    first.iter().any(|cell| second.contains(cell))
        || (0..houses.count()).any(|house| has_several(house, first) && has_several(house, second))
}

/// The positions of those `cells` that lie in `house`.
fn inside(house: usize, cells: &[usize], houses: &Houses) -> u64 {
    places(cells.iter().map(|&cell| houses.contains(house, cell).into()), 1)
}

/// The instances of one clue with its houses. `uses` are the clue and those that keep its cells apart.
fn with_houses(
    joint: &Arc<Joint>,
    uses: &[Use],
    houses: &Houses,
) -> impl Iterator<Item = Instance> {
    let cells = &joint.scope;
    let must_hold = (0..houses.count()).filter_map(move |house| {
        let positions = Some(inside(house, cells, houses)).filter(|&set| !is_single(set))?;
        let rest = houses.members(house).filter(|cell| !cells.contains(cell));
        let scope = Vec::from_iter(cells.iter().copied().chain(rest));
        let uses = [uses, &[Use::House(house)]].concat();
        Some(Instance::new(MustHold, Kind::MustHold(joint.clone(), positions), &uses, &scope))
    });
    let no_repeat = || Instance::new(NoRepeat, Kind::Together(joint.clone()), uses, cells);
    must_hold.chain((uses.len() > 1).then(no_repeat))
}
