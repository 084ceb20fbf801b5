//! All the places where a technique can be tried (instances), and the search for the easiest step.

use std::sync::Arc;

use super::clues::clue_instances;
use super::deduce::Deduction;
use super::instance::{Instance, Kind};
use super::marks::Marks;
use super::{Step, Technique, Use};
use crate::model::domain::bits;
use crate::model::{Domain, Houses, Model};
use crate::puzzle::Puzzle;

pub struct Instances {
    pub houses: Arc<Houses>,
    /// The instances, easiest first.
    pub list: Vec<Instance>,
    /// For each cell, a bit set of the instances that must be tried again when its marks change.
    watchers: Vec<Vec<u64>>,
}

impl Instances {
    /// The puzzle must have a solution.
    pub fn new(puzzle: &Puzzle) -> Self {
        let houses = Model::blank(puzzle.shape()).houses().clone();
        let mut instances = Self { houses, list: Vec::new(), watchers: Vec::new() };
        (0..instances.houses.count()).for_each(|house| instances.add_house(house));
        let cells = Vec::from_iter(0..puzzle.shape().cells());
        for &cell in &cells {
            instances.add(Technique::NakedSingle, Kind::NakedSingle, &[], &[cell]);
        }
        (2..=3).for_each(|size| instances.add(Technique::Fish, Kind::Fish(size), &[], &cells));
        instances.list.extend(clue_instances(puzzle, &instances.houses));
        instances.list.sort_by_key(|instance| (instance.technique, instance.uses.len()));
        instances.link_lines();
        instances.watchers = vec![vec![0; instances.list.len().div_ceil(64)]; cells.len()];
        // What these kinds deduce does not depend on the marks, so they never need waking.
        let is_watched = |(_, instance): &(usize, &Instance)| {
            !matches!(
                instance.kind,
                Kind::Stairs { .. } | Kind::Summit(_) | Kind::TooTall { .. } | Kind::Within(_)
            )
        };
        for (index, instance) in instances.list.iter().enumerate().filter(is_watched) {
            instance
                .scope
                .iter()
                .for_each(|&cell| instances.watchers[cell][index / 64] |= 1 << (index % 64));
        }
        instances
    }

    /// Links the instance for each count to the stronger one for both counts of its line.
    fn link_lines(&mut self) {
        for stronger in 0..self.list.len() {
            let Instance { kind: Kind::Exact(_, Some(_)), ref uses, .. } = self.list[stronger]
            else {
                continue;
            };
            let both = uses.clone();
            let is_weaker = |instance: &&mut Instance| {
                matches!(instance.kind, Kind::Exact(_, None)) && both.contains(&instance.uses[0])
            };
            self.list
                .iter_mut()
                .filter(is_weaker)
                .for_each(|instance| instance.stronger = Some(stronger));
        }
    }

    fn add(&mut self, technique: Technique, kind: Kind, uses: &[Use], scope: &[usize]) {
        self.list.push(Instance::new(technique, kind, uses, scope));
    }

    fn add_house(&mut self, house: usize) {
        let houses = &*self.houses.clone();
        let cells = |house| houses.cells(house).iter().map(|&cell| usize::from(cell));
        let scope = Vec::from_iter(cells(house));
        let last = match houses.parks() {
            0 | 1 => (Technique::Subset, Kind::Hall),
            _ => (Technique::Parks, Kind::Parks),
        };
        for (technique, kind) in [
            (Technique::DeadEnd, Kind::Room),
            (Technique::HiddenSingle, Kind::HiddenSingle),
            (Technique::NakedPair, Kind::Naked(2)),
            (Technique::HiddenPair, Kind::Hidden(2)),
            (Technique::NakedTriple, Kind::Naked(3)),
            (Technique::HiddenTriple, Kind::Hidden(3)),
            last,
        ] {
            self.add(technique, kind, &[Use::House(house)], &scope);
        }
        let mut shared = vec![0; houses.count()];
        cells(house).flat_map(|cell| houses.of(cell)).for_each(|each| shared[each.house()] += 1);
        for other in (0..shared.len()).filter(|&other| (2..scope.len()).contains(&shared[other])) {
            let only_in = |own, not| cells(own).filter(move |&cell| !houses.contains(not, cell));
            let both = Vec::from_iter(only_in(house, other).chain(only_in(other, house)));
            let kind = Kind::BoxLine { outside: both.len() / 2 };
            self.add(Technique::BoxLine, kind, &[Use::House(house), Use::House(other)], &both);
        }
    }

    /// The steps that `instance` finds, given the `domains` of its scope.
    pub fn deduce(
        &self,
        instance: usize,
        domains: &[Domain],
        is_placed: &dyn Fn(usize) -> bool,
    ) -> Vec<Step> {
        let (index, instance, houses, mut found) =
            (instance, &self.list[instance], &*self.houses, Vec::new());
        Deduction { index, instance, houses, domains, is_placed, found: &mut found }.run();
        found
    }

    /// The steps of the easiest rank that has any, up to the rank of `hardest`. Both counts of a
    /// line rank above one count. With `marks.takes_any`, only the first instance's steps.
    pub fn easiest(&self, marks: &mut Marks, hardest: Technique) -> Vec<Step> {
        let (mut found, mut domains) = (Vec::<Step>::new(), Vec::new());
        let kind = |instance: &Instance| {
            (
                instance.technique.rank(),
                instance.technique == Technique::Line && instance.uses.len() > 1,
            )
        };
        for cell in marks.changed.drain(..) {
            marks.awake.iter_mut().zip(&self.watchers[cell]).for_each(|(all, own)| *all |= own);
        }
        let awake = marks.awake.clone().into_iter().enumerate();
        for index in awake.flat_map(|(word, set)| bits(set).map(move |bit| 64 * word + bit)) {
            let instance = &self.list[index];
            let is_harder =
                |first: &Step| marks.takes_any || kind(instance) > kind(&self.list[first.instance]);
            if instance.technique.rank() > hardest.rank() || found.first().is_some_and(is_harder) {
                break;
            }
            let is_idle = instance.technique == Technique::DeadEnd && !marks.is_trial
                || instance
                    .stronger
                    .is_some_and(|stronger| self.look(stronger, marks, &mut domains).is_empty());
            if !is_idle {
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
        let steps = self.deduce(instance, domains, &|cell| marks.is_placed[cell]);
        if steps.is_empty() {
            marks.awake[word] ^= bit;
        }
        steps
    }
}
