//! A local search for very few clues, which stripping a grid does not reach.
//!
//! A move takes one clue away and lists the solutions of the others. The list shows how many
//! solutions each possible new clue would leave, and the clue that leaves fewest is added. While
//! there are too many solutions to list, a move adds a high count instead.

use super::wishes::{Draft, Wish};
use super::{Generator, Unmet};
use crate::analysis::Search;
use crate::puzzle::{Clue, Grid, Spot};

/// A move lists at most `MOST_SOLUTIONS` solutions, and at most `GROWTH` times as many as before.
const MOST_SOLUTIONS: u64 = 20_000;
const GROWTH: u64 = 200;

/// The search gives up after this many moves in a row without a new best.
const PATIENCE: u32 = 300;

/// `high_clue` tries ever higher counts at `PLACES` edge places, for at most `NODES` nodes each.
const PLACES: usize = 6;
const NODES: u64 = 1000;

/// Listing this many solutions is charged as one node of effort.
const SOLUTIONS_PER_NODE: u64 = 2;

fn clue_at(spot: Spot, value: u8) -> Clue {
    match spot {
        Spot::Cell(cell) => Clue::Given { height: value, cell },
        Spot::Edge(place) => Clue::View { visible: value, place },
    }
}

fn value_at(spot: Spot, grid: &Grid) -> u8 {
    match spot {
        Spot::Cell(cell) => grid.heights()[cell],
        Spot::Edge(place) => grid.seen(place).count() as u8,
    }
}

impl Generator {
    pub(super) async fn few_clues(&mut self) -> Result<Result<Draft, Wish>, Unmet> {
        let size = self.order.max_clues - self.order.keep.len();
        let (mut clues, mut solutions, mut fewest, mut idle) = (Vec::new(), u64::MAX, u64::MAX, 0);
        while idle < PATIENCE && size > 0 {
            let old = (clues.len() == size).then(|| clues.swap_remove(self.random.usize(..size)));
            let (spots, limit) =
                (self.free_spots(&clues), MOST_SOLUTIONS.min(solutions.saturating_mul(GROWTH)));
            let new = match self.tally(&clues, &spots, limit).await? {
                Some(mut tally) => {
                    self.random.shuffle(&mut tally);
                    tally.retain(|(clue, _)| Some(clue) != old.as_ref());
                    tally.into_iter().min_by_key(|&(_, count)| count)
                }
                None if solutions == u64::MAX => {
                    self.high_clue(&clues, &spots, old.as_ref()).await?.zip(Some(u64::MAX))
                }
                None => None,
            };
            // A move that multiplies the solutions by k > 1 is accepted with probability 1/k.
            let new =
                new.filter(|&(_, count)| count as f64 * self.random.f64() <= solutions as f64);
            solutions = new.as_ref().map_or(solutions, |&(_, count)| count);
            clues.extend(new.map(|(clue, _)| clue).or(old));
            if solutions == 1
                && let Some(Some(grid)) = self.solve(clues.clone(), u64::MAX).await?
            {
                clues.extend_from_slice(&self.order.keep);
                let (spare, extras) = Default::default();
                return Ok(Ok(Draft { grid, clues, has_its_level: false, spare, extras }));
            }
            (fewest, idle) = if solutions < fewest { (solutions, 0) } else { (fewest, idle + 1) };
        }
        Ok(Err(Wish::Unique))
    }

    fn free_spots(&self, clues: &[Clue]) -> Vec<Spot> {
        let all = || clues.iter().chain(&self.order.keep);
        let may_give = all().filter(|clue| clue.is_given()).count() < self.order.max_givens;
        let is_free = |&spot: &Spot| {
            (may_give || matches!(spot, Spot::Edge(_)))
                && all().all(|clue| clue.spot() != Some(spot))
        };
        self.order.spots().filter(is_free).collect()
    }

    /// Each possible clue on `spots`, with the number of solutions of `clues` in which it holds.
    /// `None` if there are more than `limit` solutions, or if listing them takes too long.
    async fn tally(
        &mut self,
        clues: &[Clue],
        spots: &[Spot],
        limit: u64,
    ) -> Result<Option<Vec<(Clue, u64)>>, Unmet> {
        if self.effort_left == 0 {
            return Err(Unmet::OutOfEffort);
        }
        let model = self.blank.clone().with_clues(&[clues, &self.order.keep].concat());
        let (mut search, mut found) = (Search::new(model, None, &self.caller), 0);
        let mut counts = vec![vec![0; self.order.shape.side() + 1]; spots.len()];
        let is_whole = loop {
            let nodes = (3 * limit + 2 * NODES).saturating_sub(search.effort());
            match search.next_within(nodes).await {
                Some(true) if found < limit => found += 1,
                verdict => break verdict == Some(false),
            }
            for (own, &spot) in counts.iter_mut().zip(spots) {
                own[usize::from(value_at(spot, search.solver.grid()))] += 1;
            }
        };
        crate::task::pause().await;
        self.spend(search.effort() + found / SOLUTIONS_PER_NODE);
        let clues = spots.iter().zip(counts).flat_map(|(&spot, own)| {
            let met = (0..).zip(own).filter(|&(_, count)| count > 0);
            met.map(move |(value, count)| (clue_at(spot, value), count))
        });
        Ok(is_whole.then(|| clues.collect()))
    }

    /// A clue consistent with `clues`: the highest count found at a few places, or else a given,
    /// which ranks as a count of 0. `None` if no clue is found, or if it ranks below `old`, the
    /// clue that it would replace. A clue that ranks just 1 below `old` is sometimes accepted.
    async fn high_clue(
        &mut self,
        clues: &[Clue],
        spots: &[Spot],
        old: Option<&Clue>,
    ) -> Result<Option<Clue>, Unmet> {
        let Some(Some(grid)) = self.solve(clues.to_vec(), 20 * NODES).await? else {
            return Ok(None);
        };
        let worth = |clue: &Clue| if let Clue::View { visible, .. } = clue { *visible } else { 0 };
        let mut best = self.random.choice(spots).map(|&spot| clue_at(spot, value_at(spot, &grid)));
        let edges = Vec::from_iter(spots.iter().filter(|spot| matches!(spot, Spot::Edge(_))));
        for &spot in self.random.choose_multiple(edges, PLACES) {
            for value in best.as_ref().map_or(0, worth) + 1..=self.order.shape.heights().tallest {
                let more = [clues, &[clue_at(spot, value)]].concat();
                if self.solve(more, NODES).await?.flatten().is_none() {
                    break;
                }
                best = Some(clue_at(spot, value));
            }
        }
        Ok(best.filter(|new| {
            old.is_none_or(|old| worth(new) + u8::from(self.random.u8(..4) == 0) >= worth(old))
        }))
    }
}
