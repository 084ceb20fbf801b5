//! The instances of the rule of 45: sums that follow from the totals of houses and of clues.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::clues::MOST_CELLS;
use super::instance::{Instance, Kind};
use super::joint::Joint;
use super::{Technique, Use};
use crate::model::domain::bits;
use crate::model::sums::implied;
use crate::model::{Equation, Houses, Meaning, meaning, pairs};
use crate::puzzle::{Part, Puzzle};

/// Two sums are added up if one house has this many of their cells.
const CROWD: usize = 4;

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
    // Two sums that may repeat heights compete for the same ones if they have cells in one house.
    let open = Vec::from_iter((0..sums.len()).filter(|&index| !sums[index].must_differ));
    for [one, other] in pairs(&open).filter(|&[one, other]| clues[one] != clues[other]) {
        let (first, second) = (&sums[one], &sums[other]);
        let added = [&first.added[..], &second.added].concat();
        let inside = |house| added.iter().filter(|&&cell| houses.contains(house, cell)).count();
        if houses.keeping_apart(&added).into_iter().any(|house| inside(house) >= CROWD) {
            let taken = [&first.taken[..], &second.taken].concat();
            let both =
                Equation { added, taken, total: first.total + second.total, must_differ: false };
            shortest.insert(both, [one, other].map(|index| Use::Clue(clues[index])).into());
        }
    }
    for (sum, mut uses) in shortest {
        let Meaning::Constraint(constraint) = sum.meaning(houses) else { continue };
        let cells = constraint.scope();
        let shared = houses.keeping_apart(&cells);
        let joint = Arc::new(Joint::new(&[constraint], &houses.pairs_within(&shared, &cells)));
        uses.extend(shared.into_iter().map(Use::House));
        let instance = |technique| Instance {
            equation: Some(sum.clone()),
            ..Instance::new(technique, Kind::Together(joint.clone()), &uses, &cells)
        };
        instances.push(instance(Technique::RuleOf45));
        instances.extend((cells.len() <= MOST_CELLS).then(|| instance(Technique::HiddenCage)));
    }
}

/// The equation of a part that only adds and subtracts heights, as a cage and an arrow do.
fn equation(part: &Part, houses: &Houses) -> Option<Equation> {
    Equation::of(part).or_else(|| {
        let Meaning::Constraint(own) = meaning(&part.cells, &part.relation, houses) else {
            return None;
        };
        let ((addends, totals), lowest) = (own.as_sum()?, i64::from(houses.heights().lowest));
        let mut sum = Equation::new(&[], *totals.start(), false);
        for (cell, amounts) in own.scope().into_iter().zip(addends) {
            // Each amount must be the height times the sign, plus one and the same constant.
            let constant = |sign: i64| {
                let mut all =
                    amounts.iter().map(|&(bit, amount)| amount - sign * (bit as i64 + lowest));
                all.next().filter(|&first| all.all(|other| other == first))
            };
            sum.total -= constant(1).or(constant(-1))?;
            if constant(1).is_some() { sum.added.push(cell) } else { sum.taken.push(cell) }
        }
        (totals.start() == totals.end() && !sum.added.is_empty()).then_some(sum)
    })
}
