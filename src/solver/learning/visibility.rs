//! One edge clue on a partly filled line.
//!
//! A walk from the edge to the tallest building passes through states (cells
//! passed, buildings seen, tallest so far). For each of the first two, the third
//! is kept as a set. A height is supported if it is a step of a walk that meets
//! the tallest building with the right count.
//!
//! Of all-different, a walk knows only that the tallest of `p` cells is at
//! least `p`, and at least every height that no later cell can hold.

use crate::puzzle::MAX_SIDE;
use crate::solver::heights::{Heights, above_some, below_some, only, up_to};

/// Sets of running maxima, indexed by the number seen.
type States = [Heights; MAX_SIDE + 1];

/// Room for the states of every position.
pub struct Walks {
    states: Vec<States>,
    /// The running maxima that are possible after each position.
    floors: [Heights; MAX_SIDE],
}

impl Walks {
    pub fn new(side: usize) -> Self {
        Self { states: vec![[0; MAX_SIDE + 1]; side], floors: [0; MAX_SIDE] }
    }

    fn find_floors(&mut self, line: &[Heights]) {
        let lower = up_to(line.len()) >> 1;
        let mut later = 0;
        for (position, domain) in line.iter().enumerate().rev() {
            self.floors[position] = lower & !below_some(lower & !later | 1 << position);
            later |= domain;
        }
    }

    /// Leaves the supported heights in `line`, which starts at the viewer.
    /// Returns false if there is no walk. `visible` is at least 2.
    pub fn filter(&mut self, line: &mut [Heights], visible: usize) -> bool {
        let top = only(line.len());
        let Some(last) = line.iter().rposition(|domain| domain & top != 0) else {
            return false;
        };
        self.find_floors(line);
        self.states[0][..visible].fill(0);
        self.states[0][1] = line[0] & self.floors[0];
        line[0] &= !top;
        // The first position at which a walk can end.
        let mut first_end = usize::MAX;
        for (position, cell) in line[..=last].iter_mut().enumerate().skip(1) {
            let (domain, floor) = (*cell, self.floors[position]);
            let [before, after] = self.states.get_disjoint_mut([position - 1, position]).unwrap();
            let (hiding, mut showing) = (above_some(domain), 0);
            for seen in 1..visible {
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
            for seen in 1..visible {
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
        line[0] = self.states[0][1];
        true
    }

    /// Explains why no walk has `line[target]` at `target`, or without a target
    /// why there is no walk at all. Reports positions with heights that they
    /// have lost: few, by letting each cell in turn regain all that it safely
    /// can of its domain in `root`.
    pub fn explain(
        &mut self,
        line: &[Heights],
        root: &[Heights],
        visible: usize,
        target: Option<usize>,
        mut report: impl FnMut(usize, Heights),
    ) {
        let side = line.len();
        let top = only(side);
        let lower = top - 1;
        self.find_floors(line);

        // The states that lead to an end, before the floor of their position.
        self.states[side - 1][..visible].fill(0);
        self.states[side - 1][visible] = top;
        for position in (1..side).rev() {
            let (domain, floor) = (line[position], self.floors[position] | top);
            let [before, after] = self.states.get_disjoint_mut([position - 1, position]).unwrap();
            let possible = lower & !0 << (position - 1);
            let hiding = above_some(domain) & floor;
            for seen in 1..visible {
                before[seen] = (after[seen] & hiding
                    | below_some(after[seen + 1] & domain & floor))
                    & possible;
            }
            before[visible] =
                if target == Some(position) && domain == top { 0 } else { after[visible] };
        }

        let mut reached: States = [0; MAX_SIDE + 1];
        for position in 0..side {
            let ending = &self.states[position];
            // The heights with which a reached state would step into one that ends.
            let fatal = |floor: Heights| {
                let (mut showing, mut hidden_by) = (if position == 0 { ending[1] } else { 0 }, 0);
                for seen in 1..visible {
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
            let (hiding, mut any) = (above_some(domain), 0);
            let mut showing = if position == 0 { domain } else { 0 };
            for states in &mut reached[1..visible] {
                let before = *states;
                *states = (before & hiding | showing) & floor;
                showing = above_some(before) & domain;
                any |= *states;
            }
            if any == 0 {
                return;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::heights::bits;
    use crate::testing::{random_line, supported};

    /// The line that an explanation describes: full, but for the losses in it.
    fn explained(line: &[Heights], visible: usize, target: Option<usize>) -> Vec<Heights> {
        let root = vec![up_to(line.len()); line.len()];
        let mut relaxed = root.clone();
        Walks::new(line.len()).explain(line, &root, visible, target, |position, lost| {
            assert_eq!(line[position] & lost, 0, "{line:?} has not lost what was reported");
            relaxed[position] &= !lost;
        });
        target.inspect(|&position| relaxed[position] = line[position]);
        relaxed
    }

    #[test]
    fn removes_only_what_no_arrangement_has_and_explains_it() {
        let mut random = fastrand::Rng::with_seed(2);
        let (mut removals, mut failures) = (0, 0);
        for _ in 0..3000 {
            let side = random.usize(2..=7);
            let (line, visible) = (random_line(side, &mut random), random.usize(2..=side));
            let is_impossible = |line: &[Heights]| supported(line, [visible as u8, 0])[0] == 0;
            let mut filtered = line.clone();
            if !Walks::new(side).filter(&mut filtered, visible) {
                failures += 1;
                assert!(is_impossible(&explained(&line, visible, None)), "{line:?} {visible}");
                continue;
            }
            for position in 0..side {
                let removed = line[position] & !filtered[position];
                for wanted in
                    bits(removed).map(|bit| 1 << bit).chain((removed != 0).then_some(removed))
                {
                    removals += 1;
                    let mut trial = line.clone();
                    trial[position] = wanted;
                    assert!(
                        is_impossible(&explained(&trial, visible, Some(position))),
                        "{trial:?} {visible}"
                    );
                }
            }
        }
        assert!(removals > 1000 && failures > 100);
    }

    #[test]
    fn decides_a_filled_line_of_any_length() {
        let mut random = fastrand::Rng::with_seed(3);
        for side in 2..=MAX_SIDE {
            let mut heights: Vec<u8> = (1..=side as u8).collect();
            let sorted = random.usize(..side);
            random.shuffle(&mut heights[sorted..]);
            for visible in 2..=side {
                let mut line: Vec<Heights> =
                    heights.iter().map(|&height| only(height.into())).collect();
                let is_right = usize::from(crate::testing::seen(heights.iter())) == visible;
                assert_eq!(
                    Walks::new(side).filter(&mut line, visible),
                    is_right,
                    "{heights:?} {visible}"
                );
            }
        }
    }
}
