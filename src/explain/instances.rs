//! All the places where a technique can be tried (instances), and the search for the easiest step.

use std::sync::Arc;

use super::clues::add_clue_instances;
use super::deduce::Deduction;
use super::instance::{Instance, Kind};
use super::joint::FEW_CELLS;
use super::marks::Marks;
use super::sums::add_sum_instances;
use super::together::add_joint_instances;
use super::{Step, Technique, Use};
use crate::model::domain::bits;
use crate::model::{Domain, Houses, Model};
use crate::puzzle::Puzzle;

pub struct Instances {
    pub houses: Arc<Houses>,
    /// The instances, easiest first.
    pub list: Vec<Instance>,
    /// The instances from which chains take the links of clues.
    pub links: Vec<Instance>,
    /// For each cell, a bit set of the instances that must be tried again when its marks change.
    watchers: Vec<Vec<u64>>,
}

impl Instances {
    /// The puzzle must have a solution. Instances of techniques above `hardest` may be left out.
    pub fn new(puzzle: &Puzzle, hardest: Technique) -> Self {
        let houses = Model::blank(puzzle.shape()).houses().clone();
        let (mut list, cells) = (Vec::new(), Vec::from_iter(0..puzzle.shape().cells()));
        (0..houses.count()).for_each(|house| add_house_instances(&houses, house, &mut list));
        let single = |cell| Instance::new(Technique::NakedSingle, Kind::NakedSingle, &[], cell);
        list.extend(cells.chunks(1).map(single));
        list.extend(
            [2, 3].map(|size| Instance::new(Technique::Fish, Kind::Fish(size), &[], &cells)),
        );
        add_clue_instances(puzzle, &houses, &mut list);
        if hardest.rank() >= Technique::NoRepeat.rank() {
            add_joint_instances(puzzle, &houses, hardest, &mut list);
            add_sum_instances(puzzle, &houses, &mut list);
        }
        let links = list.extract_if(.., |instance| instance.technique == Technique::Link).collect();
        list.sort_by_key(|instance| (instance.technique, instance.uses.len()));
        let mut watchers = vec![vec![0; list.len().div_ceil(64)]; cells.len()];
        for index in 0..list.len() {
            let Instance { kind, uses, scope, .. } = &list[index];
            // What these kinds deduce does not depend on the marks, so they never need waking.
            if !matches!(kind, Kind::Places(_) | Kind::RulesOut(_)) {
                scope.iter().for_each(|&cell| watchers[cell][index / 64] |= 1 << (index % 64));
            }
            // The instance for both counts of a line finds all that an instance for one count does.
            if let Kind::Exact(_, None) = kind {
                list[index].stronger = list.iter().rposition(|other| {
                    matches!(other.kind, Kind::Exact(_, Some(_))) && other.uses.contains(&uses[0])
                });
            }
        }
        Self { houses, list, links, watchers }
    }

    /// The steps that the instance at `index` finds, given the `domains` of its scope.
    pub fn deduce(&self, index: usize, domains: &[Domain], placed: Option<&[bool]>) -> Vec<Step> {
        let (instance, houses) = (&self.list[index], &*self.houses);
        Deduction { index, instance, houses, domains, placed, found: Vec::new() }.run()
    }

    /// The steps of the easiest rank that has any, up to the rank of `hardest`.
    pub fn easiest(&self, marks: &mut Marks, hardest: Technique) -> Vec<Step> {
        let (mut found, mut domains) = (Vec::<Step>::new(), Vec::new());
        for cell in marks.changed.drain(..) {
            marks.awake.iter_mut().zip(&self.watchers[cell]).for_each(|(all, own)| *all |= own);
        }
        let awake = marks.awake.clone().into_iter().enumerate();
        for index in awake.flat_map(|(word, set)| bits(set).map(move |bit| 64 * word + bit)) {
            let instance = &self.list[index];
            let is_harder = |first: &Step| instance.rank() > self.list[first.instance].rank();
            if instance.technique.rank() > hardest.rank() || found.first().is_some_and(is_harder) {
                break;
            }
            let is_idle = match marks.is_trial {
                true => {
                    matches!(instance.kind, Kind::Together(_) | Kind::MustHold(..))
                        && marks.open_among(instance.own_cells()) > FEW_CELLS
                }
                false => instance.technique == Technique::DeadEnd,
            };
            let finds_nothing = |other| self.look(other, marks, &mut domains).is_empty();
            if !is_idle && !instance.stronger.is_some_and(finds_nothing) {
                found.extend(self.look(index, marks, &mut domains));
            }
        }
        found
    }

    /// Runs `instance` if its bit in `marks.awake` is set, and clears the bit if it finds nothing.
    /// `domains` is a buffer for the domains of its cells.
    fn look(&self, instance: usize, marks: &mut Marks, domains: &mut Vec<Domain>) -> Vec<Step> {
        let (scope, word, bit) = (&self.list[instance].scope, instance / 64, 1 << (instance % 64));
        if marks.awake[word] & bit == 0 {
            return Vec::new();
        }
        domains.clear();
        domains.extend(scope.iter().map(|&cell| marks.domains[cell]));
        let steps = self.deduce(instance, domains, Some(&marks.is_placed));
        if steps.is_empty() {
            marks.awake[word] ^= bit;
        }
        steps
    }
}

fn add_house_instances(houses: &Houses, house: usize, list: &mut Vec<Instance>) {
    let cells = |house| houses.members(house);
    let (uses, scope) = ([Use::House(house)], Vec::from_iter(cells(house)));
    let mut add = |technique, kind| list.push(Instance::new(technique, kind, &uses, &scope));
    add(Technique::DeadEnd, Kind::Room);
    add(Technique::HiddenSingle, Kind::HiddenSingle);
    add(Technique::NakedPair, Kind::Naked(2));
    add(Technique::HiddenPair, Kind::Hidden(2));
    add(Technique::NakedTriple, Kind::Naked(3));
    add(Technique::HiddenTriple, Kind::Hidden(3));
    match houses.parks() {
        0 | 1 => add(Technique::Subset, Kind::Hall),
        _ => add(Technique::Parks, Kind::Parks),
    }
    let mut shared = vec![0; houses.count()];
    cells(house).flat_map(|cell| houses.of(cell)).for_each(|each| shared[each.house()] += 1);
    for other in (0..shared.len()).filter(|&other| (2..scope.len()).contains(&shared[other])) {
        let only_in = |own, not| cells(own).filter(move |&cell| !houses.contains(not, cell));
        let both = Vec::from_iter(only_in(house, other).chain(only_in(other, house)));
        let uses = [house, other].map(Use::House);
        list.push(Instance::new(Technique::BoxLine, Kind::BoxLine, &uses, &both));
    }
}
