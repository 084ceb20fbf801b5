//! What each kind of instance deduces from the marks of the cells that it reads (its scope).

use super::groups::{self, places};
use super::instance::{Instance, Kind};
use super::{Effect, Step, Technique, Use, Why, skyline};
use crate::model::constraints::{Regular, hall};
use crate::model::domain::{Domain, bits, is_single, tallest, up_to};
use crate::model::{Constraint, Houses, counts};

/// Any clue counts as easy when at most this many of its cells are open.
const LAST_CELLS: usize = 2;

/// One run of an instance. A position, or `at`, is an index into its scope.
pub struct Deduction<'a> {
    pub index: usize,
    pub instance: &'a Instance,
    pub houses: &'a Houses,
    /// The domains of the scope. Only an instance that looks for dead ends may get an empty one.
    pub domains: &'a [Domain],
    pub is_placed: &'a dyn Fn(usize) -> bool,
    pub found: &'a mut Vec<Step>,
}

impl Deduction<'_> {
    pub fn run(&mut self) {
        let (domains, unrepeated) = (self.domains, self.houses.unrepeated());
        let (all, parks) = (|| 0..domains.len(), self.houses.parks());
        let places = |heights| places(domains.iter().copied(), heights);
        match self.instance.kind {
            Kind::Room => {
                let union = domains.iter().fold(0, |union, domain| union | domain);
                if domains.contains(&0) || union != self.houses.heights().all() {
                    self.dead_end();
                }
            }
            Kind::Stairs { count, first } => self.place((0..count).map(|at| (at, first << at))),
            Kind::TooTall { visible } => {
                let values = self.houses.heights().range().len();
                self.rule_out((0..visible - 1).map(|at| (at, !up_to(values + 1 + at - visible))))
            }
            Kind::Summit(at) => self.place([(at, tallest(self.houses.heights().all()))]),
            Kind::Rising { visible } => self.argue(skyline::rising, visible),
            Kind::Hiding { visible } => self.argue(skyline::hiding, visible),
            Kind::Within(heights) => self.rule_out([(0, !heights)]),
            Kind::Apart => {
                for own in all().filter(|&at| is_single(domains[at])) {
                    self.rule_out_by(
                        1 << own,
                        domains[own],
                        all().filter(|&at| at != own).map(|at| (at, domains[own])),
                    );
                }
            }
            Kind::NakedSingle if is_single(domains[0]) => self.place([(0, domains[0])]),
            Kind::NakedSingle => {}
            Kind::HiddenSingle => {
                let tally = |(once, twice), domain| (once | domain, twice | once & domain);
                let (once, twice) = domains.iter().copied().fold((0, 0), tally);
                let alone = once & !twice & unrepeated;
                for at in bits(places(alone)) {
                    self.place([(at, tallest(domains[at] & alone))]);
                }
            }
            Kind::Parks => {
                let (possible, parks) = (places(1), parks as u32);
                let sure = possible & !places(!1);
                if sure.count_ones() > parks || possible.count_ones() < parks {
                    self.dead_end();
                } else if possible.count_ones() == parks {
                    self.place(bits(possible).map(|at| (at, 1)));
                } else if sure.count_ones() == parks {
                    self.rule_out(bits(possible ^ sure).map(|at| (at, 1)));
                }
            }
            Kind::BoxLine { outside } => {
                let union = |set: &[Domain]| set.iter().fold(0, |union, domain| union | domain);
                let (first, second) = domains.split_at(outside);
                for bit in bits(unrepeated & !union(first) & union(second)) {
                    self.rule_out((outside..domains.len()).map(|at| (at, 1 << bit)));
                }
            }
            Kind::Naked(size) => groups::find(domains, size, &mut |cells, heights| {
                if heights & !unrepeated == 0 {
                    self.rule_out_by(
                        cells,
                        heights,
                        all().filter(|at| cells >> at & 1 == 0).map(|at| (at, heights)),
                    );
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
        }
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
                    let others = (0..domains.len()).filter(|other| cells >> other & 1 == 0);
                    self.rule_out_by(cells, heights, others.map(|other| (other, heights)));
                }
            }
        }
    }

    fn argue(&mut self, argument: fn(&mut [Domain], usize) -> Option<u64>, visible: usize) {
        let mut left = self.domains.to_vec();
        if let Some(seen) = argument(&mut left, visible) {
            let top = tallest(self.houses.heights().all());
            self.rule_out_by(seen, top, left.into_iter().map(|kept| !kept).enumerate());
        }
    }

    /// Finds X-wings (`size` 2) or swordfish (3) of `height`. The scope is the whole grid.
    fn fish(&mut self, size: u32, height: Domain) {
        let (houses, domains, side) = (self.houses, self.domains, self.houses.side());
        for (base, cover) in [(0, side), (side, 0)] {
            let cell = |line: usize, position| houses.cell(base + line, position);
            let marks = |line| (0..side).map(move |position| domains[cell(line, position)]);
            let sets = Vec::from_iter((0..side).map(|line| places(marks(line), height)));
            let mut fishes = Vec::new();
            groups::find(&sets, size, &mut |lines, crossings| {
                let others = bits(up_to(side) & !lines);
                let cells = others.flat_map(|line| bits(crossings).map(move |at| cell(line, at)));
                let uses = bits(lines).map(|line| base + line);
                let uses = uses.chain(bits(crossings).map(|line| cover + line));
                fishes.push((Vec::from_iter(cells), Vec::from_iter(uses.map(Use::House))));
            });
            for (cells, uses) in fishes {
                let count = self.found.len();
                self.rule_out(cells.into_iter().map(|cell| (cell, height)));
                self.found[count..].iter_mut().for_each(|step| step.uses.clone_from(&uses));
            }
        }
    }

    fn filter(&mut self) {
        let open = self.domains.iter().filter(|&&domain| !is_single(domain));
        if self.instance.technique == Technique::LastCells && open.clone().count() > LAST_CELLS {
            return;
        }
        let Some(left) = filtered(self.instance, self.houses, self.domains) else {
            return self.dead_end();
        };
        let is_for_one = self.instance.technique == Technique::Tallest;
        let wanted = if is_for_one { tallest(open.fold(1, |all, set| all | set)) } else { !0 };
        self.rule_out((0..self.domains.len()).map(|at| (at, wanted & !left[at])));
    }

    fn dead_end(&mut self) {
        self.found.push(self.step(Technique::DeadEnd, Vec::new()));
    }

    fn step(&self, technique: Technique, effects: Vec<Effect>) -> Step {
        let (uses, instance) = (self.instance.uses.clone(), self.index);
        Step { technique, uses, effects, trial: Vec::new(), why: Why::default(), instance }
    }

    /// Rules out `lost`, and records that the argument is about these `positions` and `heights`.
    fn rule_out_by(
        &mut self,
        positions: u64,
        heights: Domain,
        lost: impl IntoIterator<Item = (usize, Domain)>,
    ) {
        let count = self.found.len();
        self.rule_out(lost);
        for step in &mut self.found[count..] {
            (step.why.cells, step.why.heights) =
                (bits(positions).map(|at| self.instance.scope[at]).collect(), heights);
        }
    }

    fn place(&mut self, heights: impl IntoIterator<Item = (usize, Domain)>) {
        let (scope, is_placed) = (&self.instance.scope, self.is_placed);
        let open = heights.into_iter().filter(|&(at, _)| !is_placed(scope[at]));
        self.report(open, true);
    }

    fn rule_out(&mut self, heights: impl IntoIterator<Item = (usize, Domain)>) {
        let domains = self.domains;
        let lost = heights.into_iter().map(|(at, heights)| (at, heights & domains[at]));
        self.report(lost.filter(|&(_, heights)| heights != 0), false);
    }

    fn report(&mut self, effects: impl Iterator<Item = (usize, Domain)>, is_placement: bool) {
        let scope = &self.instance.scope;
        let effect = |(at, heights): (usize, _)| Effect { cell: scope[at], heights, is_placement };
        let effects = Vec::from_iter(effects.map(effect));
        if !effects.is_empty() {
            self.found.push(self.step(self.instance.technique, effects));
        }
    }
}

/// Filters `domains` by the constraint of `instance`. `None` on a conflict, or if it has none.
pub fn filtered(instance: &Instance, houses: &Houses, domains: &[Domain]) -> Option<Vec<Domain>> {
    if let Kind::BothEnds(view, counts) = &instance.kind {
        return skyline::both_ends(domains, view, *counts);
    }
    let (mut left, exact);
    let constraint = if let Kind::Exact(near, far) = instance.kind {
        exact =
            Constraint::from(Regular::new(counts::exactly(houses, near, far), 0..domains.len()));
        left = domains.to_vec();
        &exact
    } else {
        let Kind::Posted(constraint, others) = &instance.kind else { return None };
        left = [domains, others].concat();
        constraint
    };
    let holds = !domains.contains(&0) && constraint.filter(&mut left, &mut Vec::new());
    left.truncate(domains.len());
    holds.then_some(left)
}
