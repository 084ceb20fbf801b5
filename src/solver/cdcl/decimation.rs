//! Decimation: a dive that repeatedly places the likeliest height and then updates the beliefs. See
//! Montanari, Ricci-Tersenghi and Semerjian, "Solving constraint satisfaction problems through
//! belief propagation-guided decimation" (2007).

use fastrand::Rng;

use super::beliefs::Beliefs;
use super::propagation::Propagation;
use crate::model::Literal;
use crate::model::domain::{bits, is_single};

/// How many updates the root's beliefs get before the first dive, and before each later dive.
const FIRST_UPDATES: usize = 10;
const LATER_UPDATES: usize = 2;

/// How much news triggers an update of the beliefs from the houses, and how much triggers one from
/// the constraints. News is the sum of 1 - belief over the decisions since the last such update.
const NEWS_FOR_HOUSES: f32 = 0.1;
const NEWS_FOR_CONSTRAINTS: f32 = 0.5;

/// The most noise that is added to a cell's beliefs, so that the dives differ.
const NOISE: f32 = 0.2;

pub enum Advice {
    /// No decision yet: this many steps of the budget went into the beliefs. Ask again.
    Wait(isize),
    Decide(Literal),
}

pub struct Decimation {
    /// The beliefs before any decision.
    root: Option<Beliefs>,
    /// The beliefs after the decisions of the current dive.
    current: Option<Beliefs>,
    root_updates_due: usize,
    news_for_houses: f32,
    news_for_constraints: f32,
    random: Rng,
}

impl Default for Decimation {
    fn default() -> Self {
        Self {
            root: None,
            current: None,
            root_updates_due: FIRST_UPDATES - LATER_UPDATES,
            news_for_houses: 0.0,
            news_for_constraints: 0.0,
            random: Rng::with_seed(0),
        }
    }
}

impl Decimation {
    pub fn begin_dive(&mut self) {
        self.root_updates_due += LATER_UPDATES;
        (self.current, self.news_for_houses) = (None, NEWS_FOR_HOUSES);
    }

    /// Updates the beliefs or proposes a decision, at a fixpoint. `None` if every cell is filled.
    #[cold]
    pub fn advise(&mut self, state: &Propagation) -> Option<Advice> {
        let (houses, domains) = (&*state.trail.places.houses, &state.trail.domains[..]);
        let constraints = &state.constraints.list[..];
        let cells = houses.side() * houses.side();
        let root = self.root.get_or_insert_with(|| Beliefs::new(houses, constraints.len()));
        if self.root_updates_due > 0 {
            self.root_updates_due -= 1;
            (0..3).for_each(|_| root.balance(houses, domains));
            root.weigh(constraints, domains);
            return Some(Advice::Wait(8 * cells as isize));
        }
        let beliefs = self.current.get_or_insert_with(|| root.clone());
        if self.news_for_houses >= NEWS_FOR_HOUSES {
            self.news_for_houses = 0.0;
            (0..2).for_each(|_| beliefs.balance(houses, domains));
            if self.news_for_constraints >= NEWS_FOR_CONSTRAINTS {
                self.news_for_constraints = 0.0;
                beliefs.weigh(constraints, domains);
                beliefs.balance(houses, domains);
            }
            return Some(Advice::Wait(4 * cells as isize));
        }
        let (mut best, mut choice) = (-1.0, None);
        for cell in (0..cells).filter(|&cell| !is_single(domains[cell])) {
            let noise = NOISE * self.random.f32();
            for bit in bits(domains[cell]) {
                if beliefs.of(cell, bit) + noise > best {
                    (best, choice) = (beliefs.of(cell, bit) + noise, Some((cell, bit)));
                }
            }
        }
        let (cell, bit) = choice?;
        self.news_for_houses += 1.0 - beliefs.of(cell, bit);
        self.news_for_constraints += 1.0 - beliefs.of(cell, bit);
        Some(Advice::Decide(Literal { variable: cell, values: 1 << bit }))
    }
}
