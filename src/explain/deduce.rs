//! What each kind of instance deduces from the marks of the cells that it reads (its scope).

use std::cell::RefCell;
use std::iter::once;

use super::groups::{self, places, rare, union};
use super::instance::{Instance, Kind};
use super::joint::{Joint, NODES};
use super::{Effect, Step, Technique, Use, skyline};
use crate::model::constraints::{Propagator, Regular, hall};
use crate::model::domain::{Domain, bits, is_single, tallest, up_to};
use crate::model::{Houses, counts};

thread_local! {
    /// The working memory of the filters, which would take longer to allocate than to use.
    static SCRATCH: RefCell<Vec<u64>> = const { RefCell::new(Vec::new()) };
}

/// One run of an instance. A position, or `at`, is an index into its scope.
pub struct Deduction<'a> {
    pub index: usize,
    pub instance: &'a Instance,
    pub houses: &'a Houses,
    /// The domains of the scope. Only an instance that looks for dead ends may get an empty one.
    pub domains: &'a [Domain],
    /// For each cell of the grid, whether its height is placed. `None` if no height is.
    pub placed: Option<&'a [bool]>,
    pub found: Vec<Step>,
}

impl Deduction<'_> {
    pub fn run(mut self) -> Vec<Step> {
        let (domains, unrepeated) = (self.domains, self.houses.unrepeated());
        let (all, every_height) = (|| 0..domains.len(), self.houses.heights().all());
        let places = |heights| places(domains.iter().copied(), heights);
        let own = &domains[..self.instance.own_cells().len()];
        let open = || own.iter().filter(|&&domain| !is_single(domain)).count();
        match self.instance.kind {
            _ if own.len() > self.instance.most_open && open() > self.instance.most_open => {}
            Kind::Room if domains.contains(&0) || union(domains) != every_height => self.dead_end(),
            Kind::Room => {}
            Kind::Places(ref heights) => self.place(heights.iter().copied()),
            Kind::RulesOut(ref heights) => _ = self.rule_out(heights.iter().copied()),
            Kind::Skyline(argument, visible) => {
                let (mut left, top) = (domains.to_vec(), tallest(every_height));
                if let Some(seen) = argument(&mut left, visible) {
                    self.rule_out_by(seen, top, left.into_iter().map(|kept| !kept).enumerate());
                }
            }
            Kind::NakedSingle if is_single(domains[0]) => self.place(once((0, domains[0]))),
            Kind::NakedSingle => {}
            Kind::HiddenSingle => {
                let alone = rare(domains.iter().copied())[0] & unrepeated;
                for at in bits(places(alone)) {
                    self.place(once((at, tallest(domains[at] & alone))));
                }
            }
            Kind::Parks => {
                let (possible, parks) = (places(1), self.houses.parks() as u32);
                let sure = possible & !places(!1);
                if sure.count_ones() > parks || possible.count_ones() < parks {
                    self.dead_end();
                } else if possible.count_ones() == parks {
                    self.place(bits(possible).map(|at| (at, 1)));
                } else if sure.count_ones() == parks {
                    self.rule_out(bits(possible ^ sure).map(|at| (at, 1)));
                }
            }
            Kind::BoxLine => {
                let (first, second) = domains.split_at(domains.len() / 2);
                let confined = unrepeated & !union(first) & union(second);
                self.rule_out((first.len()..domains.len()).map(|at| (at, confined)));
            }
            Kind::Naked(size) => groups::find(domains, size, &mut |cells, heights| {
                if heights & !unrepeated == 0 {
                    self.reserve(cells, heights);
                }
            }),
            Kind::Hidden(size) => {
                let sets = Vec::from_iter(all().map(|bit| places(1 << bit & unrepeated)));
                groups::find(&sets, size, &mut |heights, cells| {
                    self.rule_out_by(cells, heights, bits(cells).map(|at| (at, !heights)))
                });
            }
            Kind::Fish(size) => bits(unrepeated).for_each(|bit| self.fish(size, 1 << bit)),
            Kind::Hall => self.hall_sets(),
            Kind::Exact(..) | Kind::BothEnds(..) | Kind::Posted(..) => self.filter(),
            Kind::Each(_) | Kind::Together(_) => self.filter(),
            Kind::MustHold(ref joint, inside) => self.must_hold(joint, inside),
        }
        self.found
    }

    /// Finds a step for each Hall set: n cells that take up n heights, which the other cells lose.
    fn hall_sets(&mut self) {
        let (domains, mut left) = (self.domains, self.domains.to_vec());
        hall::filter(&mut left);
        if left.contains(&0) {
            return self.dead_end();
        }
        for at in 0..domains.len() {
            for bit in bits(domains[at] & !left[at]) {
                let (mut trial, mut cells) = (domains.to_vec(), 0);
                trial[at] = 1 << bit;
                let heights =
                    hall::explain(&trial, |other, _| cells |= u64::from(other != at) << other);
                if !self.found.iter().any(|step| step.why.heights == heights) {
                    self.reserve(cells, heights);
                }
            }
        }
    }

    /// The cells at `positions` take up `heights`, which the other cells therefore lose.
    fn reserve(&mut self, positions: u64, heights: Domain) {
        let others = (0..self.domains.len()).filter(|at| positions >> at & 1 == 0);
        self.rule_out_by(positions, heights, others.map(|at| (at, heights)));
    }

    /// Finds X-wings (`size` 2) or swordfish (3) of `height`. The scope is the whole grid.
    fn fish(&mut self, size: u32, height: Domain) {
        let (houses, domains, side) = (self.houses, self.domains, self.houses.side());
        for (base, cover) in [(0, side), (side, 0)] {
            let cell = |line: usize, position| houses.cell(base + line, position);
            let marks = |line| (0..side).map(move |position| domains[cell(line, position)]);
            let sets = Vec::from_iter((0..side).map(|line| places(marks(line), height)));
            groups::find(&sets, size, &mut |lines, crossings| {
                let others = bits(up_to(side) & !lines);
                let cells = others.flat_map(|line| bits(crossings).map(move |at| cell(line, at)));
                let uses = bits(lines).map(|line| base + line);
                let uses = uses.chain(bits(crossings).map(|line| cover + line));
                if let Some(step) = self.rule_out(cells.map(|cell| (cell, height))) {
                    step.uses = uses.map(Use::House).collect();
                }
            });
        }
    }

    fn filter(&mut self) {
        let open = self.domains.iter().filter(|&&domain| !is_single(domain));
        let technique = self.instance.technique;
        let Some(left) = filtered(self.instance, self.houses, self.domains) else {
            return self.dead_end();
        };
        if technique == Technique::RuleOf45 && open.clone().count() == 1 {
            return self.place(left.into_iter().enumerate());
        }
        let is_for_one = technique == Technique::Tallest;
        let wanted = if is_for_one { tallest(open.fold(1, |all, set| all | set)) } else { !0 };
        self.rule_out((0..self.domains.len()).map(|at| (at, wanted & !left[at])));
    }

    /// Rules out of the rest of a house the heights that no filling of the clue lacks `inside` it.
    fn must_hold(&mut self, joint: &Joint, inside: u64) {
        let (own, rest) = self.domains.split_at(joint.scope.len());
        let (mut held, mut nodes) = (union(rest) & self.houses.unrepeated(), NODES);
        for bit in bits(held) {
            let mut without = own.to_vec();
            bits(inside).for_each(|at| without[at] &= !(1 << bit));
            if held >> bit & 1 == 1
                && let Some(found) = joint.filling(&without, &mut nodes)
            {
                held &= bits(inside).fold(0, |all, at| all | found[at]);
            }
        }
        self.rule_out((own.len()..self.domains.len()).map(|at| (at, held)));
    }

    fn dead_end(&mut self) {
        self.report(Technique::DeadEnd, Vec::new());
    }

    fn place(&mut self, heights: impl Iterator<Item = (usize, Domain)>) {
        let (scope, placed) = (&self.instance.scope, self.placed);
        let is_open = |at: usize| placed.is_none_or(|placed| !placed[scope[at]]);
        self.conclude(heights.filter(|&(at, _)| is_open(at)), true);
    }

    /// Rules out `lost`, and records that the argument is about these `positions` and `heights`.
    fn rule_out_by(
        &mut self,
        positions: u64,
        heights: Domain,
        lost: impl Iterator<Item = (usize, Domain)>,
    ) {
        let cells = bits(positions).map(|at| self.instance.scope[at]);
        if let Some(Step { why, .. }) = self.rule_out(lost) {
            (why.cells, why.heights) = (cells.collect(), heights);
        }
    }

    /// Returns the new step, unless all of `lost` is ruled out already.
    fn rule_out(&mut self, lost: impl Iterator<Item = (usize, Domain)>) -> Option<&mut Step> {
        let lost = lost.map(|(at, heights)| (at, heights & self.domains[at]));
        self.conclude(lost.filter(|&(_, heights)| heights != 0), false)
    }

    fn conclude(
        &mut self,
        effects: impl Iterator<Item = (usize, Domain)>,
        is_placement: bool,
    ) -> Option<&mut Step> {
        let scope = &self.instance.scope;
        let effect = |(at, heights): (usize, _)| Effect { cell: scope[at], heights, is_placement };
        let effects = Vec::from_iter(effects.map(effect));
        (!effects.is_empty()).then(|| self.report(self.instance.technique, effects))?;
        self.found.last_mut()
    }

    fn report(&mut self, technique: Technique, effects: Vec<Effect>) {
        let step = Step::new(technique, self.instance.uses.clone(), effects);
        self.found.push(Step { instance: self.index, ..step });
    }
}

/// Filters `domains` by the constraint of `instance`. `None` on a conflict, or with no constraint.
pub fn filtered(instance: &Instance, houses: &Houses, domains: &[Domain]) -> Option<Vec<Domain>> {
    let by = |constraint: &dyn Propagator, others: &[Domain]| {
        let mut left = [domains, others].concat();
        let holds = !domains.contains(&0)
            && SCRATCH.with_borrow_mut(|scratch| constraint.filter(&mut left, scratch));
        left.truncate(domains.len());
        holds.then_some(left)
    };
    match instance.kind {
        Kind::BothEnds(ref view, counts) => skyline::both_ends(domains, view, counts),
        Kind::Exact(near, far) => {
            by(&Regular::new(counts::exactly(houses, near, far), 0..domains.len()), &[])
        }
        Kind::Posted(ref constraint, ref others) => by(&***constraint, others),
        Kind::Each(ref joint) => joint.filter_each(domains),
        Kind::Together(ref joint) => joint.filter_together(domains),
        _ => None,
    }
}
