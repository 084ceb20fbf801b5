//! Bounds a sum by the houses that its cells lie in: four cells of one box add up to at least 10.
//! The filter of a long sum does not know that, and a search would take very long to find it out.

use std::convert::identity;

use super::Equation;
use crate::model::domain::{Domain, up_to};
use crate::model::{Houses, Literal, Model};

/// Splits `cells` into groups that each lie in one house.
fn groups(cells: &[usize], houses: &Houses) -> Vec<Vec<usize>> {
    let (mut left, mut groups) = (cells.to_vec(), Vec::new());
    while let Some(&first) = left.first() {
        let mut sizes = vec![0; houses.count()];
        left.iter().flat_map(|&cell| houses.of(cell)).for_each(|each| sizes[each.house()] += 1);
        let all = houses.of(first).iter().map(|each| each.house());
        let house = all.max_by_key(|&house| sizes[house]).expect("a cell has a row");
        let mut group = Vec::new();
        left.retain(|&cell| {
            let joins = houses.contains(house, cell) && !group.contains(&cell);
            group.extend(joins.then_some(cell));
            !joins
        });
        groups.push(group);
    }
    groups
}

/// An equation whose cells are grouped by house, and given by their positions in a scope.
pub struct Grouped {
    added: Vec<Vec<usize>>,
    taken: Vec<Vec<usize>>,
    /// The total in bit indices.
    total: i64,
}

impl Grouped {
    /// `None` with several parks, because the cells of a house need not differ then.
    pub fn new(equation: &Equation, scope: &[usize], houses: &Houses) -> Option<Self> {
        let positions = |group: Vec<usize>| {
            group.iter().filter_map(|cell| scope.iter().position(|own| own == cell)).collect()
        };
        let [added, taken] = [&equation.added, &equation.taken]
            .map(|cells| groups(cells, houses).into_iter().map(positions).collect());
        (houses.parks() <= 1).then(|| Self {
            added,
            taken,
            total: equation.sum_of_bits(houses.heights()),
        })
    }

    /// Whether the total is within the bounds that `domains` leave. A group is at least its lowest
    /// heights and at most its tallest, which are the lowest of the mirrored domains.
    pub fn is_in_reach(&self, domains: &[Domain]) -> bool {
        let least = |groups: &[Vec<usize>], mirror: fn(Domain) -> Domain| -> i64 {
            let cells = groups.iter().flat_map(|group| {
                group.iter().scan(0, move |taken: &mut Domain, &at| {
                    let bit =
                        (!*taken & !0 << mirror(domains[at]).trailing_zeros()).trailing_zeros();
                    *taken |= 1_u64.unbounded_shl(bit);
                    Some(i64::from(bit))
                })
            });
            cells.sum()
        };
        let most = |groups: &[Vec<usize>]| {
            63 * groups.iter().flatten().count() as i64 - least(groups, Domain::reverse_bits)
        };
        (least(&self.added, identity) - most(&self.taken)
            ..=most(&self.added) - least(&self.taken, identity))
            .contains(&self.total)
    }
}

impl Model {
    /// Removes from the added cells the heights with which `equation` cannot meet its total.
    pub(super) fn post_bounds(&mut self, equation: &Equation) {
        let (houses, heights) = (self.houses.clone(), self.heights());
        // The `nth` lowest and the `nth` tallest height of a house, counted from 0.
        let lowest = |nth: usize| (nth + 1).saturating_sub(houses.parks()) as i64;
        let tallest = |nth: usize| lowest(houses.side() - 1 - nth);
        let [added, taken] = [&equation.added, &equation.taken].map(|cells| groups(cells, &houses));
        let sum = |groups: &[Vec<usize>], height: &dyn Fn(usize) -> i64| -> i64 {
            groups.iter().flat_map(|group| 0..group.len()).map(height).sum()
        };
        let rise = equation.total - sum(&added, &lowest) + sum(&taken, &tallest);
        let fall = sum(&added, &tallest) - sum(&taken, &lowest) - equation.total;
        if rise.min(fall) < 0 {
            return self.refute();
        }
        let up_to_height = |height: i64| match height - i64::from(heights.lowest) {
            ..0 => 0,
            bit => up_to(bit.min(63) as usize + 1),
        };
        for group in added {
            let [least, most] = [tallest(group.len() - 1) - fall, lowest(group.len() - 1) + rise];
            let values = up_to_height(most) & !up_to_height(least - 1);
            group.into_iter().for_each(|variable| self.require(Literal { variable, values }));
        }
    }
}
