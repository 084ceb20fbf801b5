//! Filters and explains one count on a partly filled line, by dynamic programming.
//!
//! A walk from the edge to the tallest building passes through states (cells passed, buildings
//! seen, tallest so far). For each pair of the first two, the possible values of the third form a
//! bit set. A height is supported if a walk through it meets the tallest with the right count.
//!
//! If several counts are allowed, a walk for a lower count starts as if it had already seen the
//! difference. All walks therefore end at the highest count.
//!
//! A walk uses only two consequences of all-different: the tallest of `p` cells is at least `p`,
//! and it is at least as tall as every height that no later cell can hold.

use super::{Failure, Report};
use crate::model::domain::{Domain, above_some, below_some, bits, only, up_to};
use crate::puzzle::MAX_SIDE;

/// Sets of running maxima, indexed by the number seen.
type States = [Domain; MAX_SIDE + 1];

/// `1..visible`, in a form that the compiler does not vectorize, as that slows such short loops.
#[inline(always)]
fn on_the_way(visible: usize) -> impl Iterator<Item = usize> {
    bits(up_to(visible) & !1)
}

pub struct Walks<'scratch> {
    /// The states after each position of the line.
    states: &'scratch mut [States],
    /// For each position, the heights that all-different allows as the tallest so far.
    floors: &'scratch mut States,
    /// The highest allowed count.
    visible: usize,
    counts: Domain,
}

impl<'scratch> Walks<'scratch> {
    /// `counts` is the set of allowed counts, in which bit 0 stands for 1.
    pub fn new(side: usize, counts: Domain, scratch: &'scratch mut Vec<u64>) -> Self {
        scratch.resize(scratch.len().max((side + 1) * (MAX_SIDE + 1)), 0);
        let (floors, states) = scratch.as_chunks_mut().0.split_first_mut().unwrap();
        Self { states, floors, visible: counts.ilog2() as usize + 1, counts }
    }

    /// The numbers of seen buildings with which a walk may start, one for each allowed count.
    fn starts(&self) -> impl Iterator<Item = usize> + use<> {
        let visible = self.visible;
        bits(self.counts).map(move |still_to_see| visible - still_to_see)
    }

    fn find_floors(&mut self, line: &[Domain]) {
        let lower = up_to(line.len()) >> 1;
        let mut later = 0;
        for (position, domain) in line.iter().enumerate().rev() {
            self.floors[position] = lower & !below_some(lower & !later | 1 << position);
            later |= domain;
        }
    }

    /// Removes unsupported heights from `line`, which starts at the viewer. False if no walk
    /// exists.
    pub fn filter(&mut self, line: &mut [Domain]) -> bool {
        let (top, visible) = (only(line.len()), self.visible);
        let Some(last) = line.iter().rposition(|domain| domain & top != 0) else { return false };
        self.find_floors(line);
        self.states[0][..visible].fill(0);
        self.starts().for_each(|seen| self.states[0][seen] = line[0] & self.floors[0]);
        let alone = if self.counts & only(1) != 0 { line[0] & top } else { 0 };
        // The first position at which a walk can end.
        let mut first_end = if alone != 0 { 0 } else { usize::MAX };
        for (position, cell) in line[..=last].iter_mut().enumerate().skip(1) {
            let (domain, floor) = (*cell, self.floors[position]);
            let [before, after] = self.states.get_disjoint_mut([position - 1, position]).unwrap();
            let (hiding, mut showing) = (above_some(domain), 0);
            for seen in on_the_way(visible) {
                after[seen] = (before[seen] & hiding | showing) & floor;
                showing = above_some(before[seen]) & domain;
            }
            if showing & top == 0 {
                *cell &= !top;
            } else {
                first_end = first_end.min(position);
            }
        }
        if first_end > last {
            return false;
        }

        self.states[last][..visible].fill(0);
        for position in (1..=last).rev() {
            let domain = line[position];
            let [before, after] = self.states.get_disjoint_mut([position - 1, position]).unwrap();
            after[visible] = top;
            let (hiding, mut shown, mut hidden_by) = (above_some(domain), 0, 0);
            for seen in on_the_way(visible) {
                let showing = above_some(before[seen]) & domain & after[seen + 1];
                let staying = before[seen] & hiding & after[seen];
                before[seen] = staying | before[seen] & below_some(showing);
                shown |= showing;
                hidden_by |= staying;
            }
            if position <= first_end {
                line[position] &= shown | below_some(hidden_by);
            }
        }
        self.states[0][visible] = alone;
        line[0] = self.starts().fold(0, |kept, seen| kept | self.states[0][seen]);
        true
    }

    /// Explains why no walk has `line[target]` at `target`, or without a target why there is no
    /// walk at all. Reports positions with heights that they have lost. To keep the report short,
    /// each cell in turn gets back as much of its domain in `root` as it safely can.
    pub fn explain(&mut self, line: &[Domain], failure: &Failure, report: &mut Report) {
        let Failure { root, target, .. } = *failure;
        let (side, visible) = (line.len(), self.visible);
        let top = only(side);
        let lower = top - 1;
        self.find_floors(line);

        // Find the states from which a walk can end, ignoring `floors` at the state's own position.
        self.states[side - 1][..visible].fill(0);
        self.states[side - 1][visible] = top;
        for position in (1..side).rev() {
            let (domain, floor) = (line[position], self.floors[position] | top);
            let [before, after] = self.states.get_disjoint_mut([position - 1, position]).unwrap();
            let possible = lower & !0 << (position - 1);
            let hiding = above_some(domain) & floor;
            for seen in on_the_way(visible) {
                let showing = after[seen + 1] & domain & floor;
                before[seen] = (after[seen] & hiding | below_some(showing)) & possible;
            }
            before[visible] =
                if target == Some(position) && domain == top { 0 } else { after[visible] };
        }

        let mut reached: States = [0; MAX_SIDE + 1];
        for position in 0..side {
            let ending = &self.states[position];
            let starts = || self.starts().take_while(|_| position == 0);
            // The heights that would take a reached state to a state from which a walk can end.
            let fatal = |floor: Domain| {
                let (mut showing, mut hidden_by) =
                    (starts().fold(0, |any, seen| any | ending[seen]), 0);
                for seen in on_the_way(visible) {
                    showing |= above_some(reached[seen]) & ending[seen + 1];
                    hidden_by |= reached[seen] & ending[seen];
                }
                showing & floor | below_some(hidden_by & floor)
            };
            let mut floor = lower & !0 << position;
            let mut lost = fatal(!0);
            if lost & line[position] != 0 {
                floor = self.floors[position];
                lost = fatal(floor | top);
                let passed = floor & floor.wrapping_neg();
                (position + 1..side).for_each(|later| report(later, passed));
            }
            debug_assert_eq!(lost & line[position], 0);
            let domain = if target == Some(position) {
                line[position]
            } else {
                report(position, lost);
                root[position] & !lost
            };
            let (hiding, mut showing, mut any) = (above_some(domain), 0, 0);
            for seen in on_the_way(visible) {
                let before = reached[seen];
                reached[seen] = (before & hiding | showing) & floor;
                showing = above_some(before) & domain;
                any |= reached[seen];
            }
            for seen in starts().filter(|&seen| seen < visible) {
                reached[seen] = domain & floor;
                any |= reached[seen];
            }
            if any == 0 {
                return;
            }
        }
    }
}
