//! The instances of the rule of 45: sums that follow from the totals of houses and of clues.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::instance::{Instance, Kind};
use super::joint::{Joint, MOST_CELLS};
use super::{Technique, Use};
use crate::model::constraints::slope;
use crate::model::domain::bits;
use crate::model::sums::implied;
use crate::model::{Equation, Houses, Meaning, meaning};
use crate::puzzle::{Part, Puzzle};

/// The uses of an instance are the houses that are added up, the clues that are subtracted, and
/// then any houses that keep the remaining cells apart.
pub fn add_sum_instances(puzzle: &Puzzle, houses: &Houses, instances: &mut Vec<Instance>) {
    let parts = puzzle.clues().iter().enumerate().flat_map(|(index, clue)| {
        clue.parts().iter().filter_map(move |part| equation(part, houses).zip(Some(index)))
    });
    let (sums, clues): (Vec<_>, Vec<_>) = parts.unzip();
    let mut shortest = BTreeMap::<Equation, Vec<Use>>::new();
    implied(&sums, houses, |sum, (first, set), subtracted| {
        let mut uses = Vec::from_iter(bits(set).map(|distance| Use::House(first + distance)));
        uses.extend(subtracted.iter().map(|&index| Use::Clue(clues[index])));
        uses.dedup();
        if shortest.get(&sum).is_none_or(|known| uses.len() < known.len()) {
            shortest.insert(sum, uses);
        }
    });
    for (sum, mut uses) in shortest {
        let Meaning::Constraint(constraint) = sum.meaning(houses) else { continue };
        let mut joint = Joint::new(&[constraint], &[]);
        uses.extend(joint.keep_apart(Some(&sum), houses));
        let joint = Arc::new(joint);
        let instance = |technique| Instance {
            equation: Some(sum.clone()),
            ..Instance::new(technique, Kind::Together(joint.clone()), &uses, &joint.scope)
        };
        instances.push(instance(Technique::RuleOf45));
        instances
            .extend((joint.scope.len() <= MOST_CELLS).then(|| instance(Technique::HiddenCage)));
    }
}

/// The equation of a part that only adds and subtracts heights, as a cage and an arrow do.
pub fn equation(part: &Part, houses: &Houses) -> Option<Equation> {
    Equation::of(part).or_else(|| {
        let Meaning::Constraint(own) = meaning(&part.cells, &part.relation, houses) else {
            return None;
        };
        let ((addends, totals), lowest) = (own.as_sum()?, i64::from(houses.heights().lowest));
        let mut sum = Equation::new(&[], *totals.start(), false);
        for (cell, amounts) in own.scope().into_iter().zip(addends) {
            let (sign, (bit, amount)) =
                (slope(&amounts).filter(|sign| sign.abs() == 1)?, amounts[0]);
            sum.total -= amount - sign * (bit as i64 + lowest);
            if sign > 0 { sum.added.push(cell) } else { sum.taken.push(cell) }
        }
        (totals.start() == totals.end() && !sum.added.is_empty()).then_some(sum)
    })
}
