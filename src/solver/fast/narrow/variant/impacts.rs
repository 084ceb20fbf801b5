//! Chooses what to branch on: the heights of a cell, or the places of a height in a house.
//!
//! The cost of a placement (a height in a cell) estimates the share of the search space that it
//! leaves, from its recent impact (Refalo, "Impact-based search strategies", 2004). The cost is
//! lower if its cell or its height was in many conflicts (Boussemart, Hemery, Lecoutre and Saïs,
//! 2004). The search branches on the set of alternatives with the least total cost.

use std::array::from_fn;
use std::sync::Arc;

use super::filters::{Filters, SQUARES};
use crate::model::domain::bits;
use crate::model::{Constraint, Houses, Model};
use crate::solver::fast::lanes::{LANES, Lanes};
use crate::solver::fast::narrow::board::{Board, Layout, Square};

/// The share assumed for a placement that has not been tried, and for one that has failed.
const UNTRIED: f32 = 0.3;
const FAILED: f32 = 0.08;

/// The weight of a placement's latest share in its running average.
const RECENCY: f32 = 0.2;

/// The number of removed candidates at which a placement is taken to leave a quarter of the search.
const MANY_HEIGHTS: f32 = 200.0;

/// The conflicts that each filter, and each height, is assumed to have had before the search.
const FILTER_PRIOR: f32 = 4.0;
const HEIGHT_PRIOR: f32 = 10.0;
const HEIGHT_DECAY: f32 = 0.999;

/// The conflicts that are added to a cell's tally when a placement in it fails.
const PLACEMENT_BLAME: f32 = 0.3;

/// The factor by which branching on the places of a height is preferred to branching on a cell.
/// In a killer, where cages cover most of the grid, cells are the better choice.
const PLACES_BONUS: f32 = 1.1;
const PLACES_BONUS_IN_KILLERS: f32 = 0.7;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Costs([f32; LANES]);

pub struct Impacts {
    houses: Arc<Houses>,
    places_bonus: f32,
    /// These three are indexed by square. A discount is 1 over the square root of the conflicts.
    shares: Vec<Costs>,
    conflicts: [f32; SQUARES],
    discounts: [f32; SQUARES],
    height_conflicts: Costs,
    /// Scratch space for the total cost of each height in each house.
    totals: Vec<Costs>,
}

impl Impacts {
    pub fn new(model: &Model, filters: &Filters) -> Self {
        let (houses, mut is_caged) = (model.houses().clone(), vec![false; model.cells()]);
        for constraint in model.constraints() {
            let Constraint::Combination(cage) = constraint else { continue };
            cage.cells().iter().for_each(|&cell| is_caged[cell] = true);
        }
        let is_killer = 3 * is_caged.iter().filter(|&&cell| cell).count() > 2 * model.cells();
        let mut impacts = Self {
            places_bonus: if is_killer { PLACES_BONUS_IN_KILLERS } else { PLACES_BONUS },
            totals: vec![Costs([0.0; LANES]); houses.count()],
            houses,
            shares: vec![Costs([UNTRIED; LANES]); SQUARES],
            conflicts: [1.0; SQUARES],
            discounts: [1.0; SQUARES],
            height_conflicts: Costs([0.0; LANES]),
        };
        filters.list.iter().for_each(|filter| impacts.blame(&filter.squares, FILTER_PRIOR));
        impacts
    }

    #[inline(always)]
    pub fn blame(&mut self, squares: &[u8], conflicts: f32) {
        for square in squares.iter().map(|&square| usize::from(square)) {
            self.conflicts[square] += conflicts / squares.len() as f32;
            self.discounts[square] = self.conflicts[square].sqrt().recip();
        }
    }

    /// Records how many candidates a placement `removed`. `None` means that it failed.
    #[inline(always)]
    pub fn learn(&mut self, square: Square, bit: usize, removed: Option<u16>) {
        let root = removed.map(|removed| MANY_HEIGHTS / (MANY_HEIGHTS + f32::from(removed)));
        let (share, known) =
            (root.map_or(FAILED, |root| root * root), &mut self.shares[square.index()].0[bit]);
        *known = if *known == UNTRIED { share } else { *known + RECENCY * (share - *known) };
        if removed.is_none() {
            // The lower bound keeps the counts away from subnormal numbers, which are slow.
            let conflicts = &mut self.height_conflicts.0;
            conflicts.iter_mut().for_each(|each| *each = (*each * HEIGHT_DECAY).max(1e-3));
            conflicts[bit] += 1.0;
            self.blame(&[square.index() as u8], PLACEMENT_BLAME);
        }
    }

    /// Picks the cheapest set of alternatives. Returns the square and height bit of the alternative
    /// that leaves the most to search, since it is the likeliest. `board` must have an open cell.
    #[inline(always)]
    pub fn choose<L: Lanes>(&mut self, board: &Board, layout: &Layout) -> (Square, usize) {
        self.totals.fill(Costs([0.0; LANES]));
        let (mut least, mut best) = (f32::MAX, Square::default());
        let heights: [f32; LANES] =
            from_fn(|bit| (HEIGHT_PRIOR + self.height_conflicts.0[bit]).sqrt().recip());
        for (row, words) in board.iter().enumerate() {
            for lane in bits(L::load(words).rest().occupied().into()) {
                let (square, domain) = (Square { row, lane }, u32::from(words.0[lane]));
                let (shares, discount) =
                    (&self.shares[square.index()].0, self.discounts[square.index()]);
                let mut costs = [0.0; LANES];
                for bit in 0..LANES {
                    let cost = (shares[bit] * discount * heights[bit]).to_bits();
                    costs[bit] = f32::from_bits(if domain & 1 << bit != 0 { cost } else { 0 });
                }
                for incidence in self.houses.of(layout.cell(square)) {
                    let totals = &mut self.totals[incidence.house()];
                    *totals = Costs(from_fn(|bit| totals.0[bit] + costs[bit]));
                }
                let fours: [f32; 4] = from_fn(|bit| costs[bit] + costs[bit + 4]);
                let cost = (fours[0] + fours[2]) + (fours[1] + fours[3]) + costs[8];
                (least, best) = if cost < least { (cost, square) } else { (least, best) };
            }
        }
        let (house, bit) = self.cheapest_places();
        let cost = |square: Square, bit: usize| {
            (self.shares[square.index()].0[bit] * self.discounts[square.index()]).to_bits()
        };
        if least * self.places_bonus <= self.totals[house].0[bit] {
            let likeliest = bits(best.get(board).into()).max_by_key(|&bit| cost(best, bit));
            return (best, likeliest.unwrap_or(bit));
        }
        let squares = self.houses.cells(house).iter().map(|&cell| layout.square(cell.into()));
        let places = squares.filter(|square| square.get(board) >> bit & 1 == 1);
        (places.max_by_key(|&square| cost(square, bit)).unwrap_or(best), bit)
    }

    /// The house and the height whose places have the least total cost, other than 0.
    #[inline(always)]
    fn cheapest_places(&self) -> (usize, usize) {
        // Positive floats sort as their bit patterns do. The lowest 12 bits are replaced by the
        // house and the height, so the minimum carries the answer.
        let mut ranks = [u32::MAX; LANES];
        for (house, totals) in (0..).zip(&self.totals) {
            for (bit, rank) in ranks.iter_mut().enumerate() {
                let total = totals.0[bit].to_bits().wrapping_sub(1) & !0xfff;
                *rank = (total | house << 4 | bit as u32).min(*rank);
            }
        }
        let rank = ranks.into_iter().min().unwrap_or(0) as usize;
        (rank / LANES % 256, rank % LANES)
    }
}
