//! The solution grids to make puzzles of: random, or with high counts if few clues are wanted.

use super::{Generator, Unmet, Views};
use crate::explain::Technique;
use crate::puzzle::{Clue, Grid, Place};

/// Hill climbing takes a grid to be a local optimum after this many failed tries to improve it.
const TRIES_PER_STEP: usize = 200;

/// How much the edge clues of a grid say, measured as the sum of the squares of its counts.
fn score(grid: &Grid) -> usize {
    Place::all(grid.side()).map(|place| grid.seen(place).count().pow(2)).sum()
}

impl Generator {
    pub(super) async fn random_grid(&mut self) -> Result<Grid, Unmet> {
        // A caller who rejects one grid is likely to reject its neighbours, so the search restarts.
        let mut nodes = if self.caller.may_reject { self.blank.cells() as u64 } else { u64::MAX };
        // Hardly any random grid has a staircase: a line in which every building is seen.
        if self.order.technique == Some(Technique::Staircase) {
            let (side, visible) = (self.order.shape.side(), self.order.shape.heights().tallest);
            let stairs = Place::all(side)
                .nth(self.random.usize(..4 * side))
                .map(|place| Clue::View { visible, place });
            if let Some(Some(grid)) = self.solve(Vec::from_iter(stairs), nodes).await? {
                return Ok(grid);
            }
        }
        loop {
            if let Some(grid) = self.solve(Vec::new(), nodes).await? {
                return grid.ok_or(Unmet::NoGrid);
            }
            nodes = nodes.saturating_add(nodes.div_ceil(16));
        }
    }

    /// The next grid to try. If the order has edge clues and wants few clues, this climbs from
    /// `grid` to a higher [`score`]. Otherwise, or if the climb is stuck, the grid is random. A
    /// step costs far less than stripping givens, so the climb has several steps, or one if no
    /// givens are allowed.
    pub(super) async fn next_grid(&mut self, mut grid: Grid) -> Result<Grid, Unmet> {
        if self.order.views == Views::None || !self.order.wants_few() {
            return self.random_grid().await;
        }
        for _ in 0..if self.order.max_givens == 0 { 1 } else { grid.side() } {
            match self.climb(&grid).await? {
                Some(higher) => grid = higher,
                None => return self.random_grid().await,
            }
        }
        Ok(grid)
    }

    /// One step of hill climbing: drops a third of the counts, raises one, and solves.
    async fn climb(&mut self, grid: &Grid) -> Result<Option<Grid>, Unmet> {
        let (side, tallest, to_beat) =
            (grid.side(), self.order.shape.heights().tallest, score(grid));
        for _ in 0..TRIES_PER_STEP {
            let mut views = self.shuffled(grid.views());
            views.truncate(1 + 8 * side / 3);
            let Clue::View { visible, .. } = &mut views[0] else { unreachable!("they are views") };
            if *visible == tallest {
                continue;
            }
            *visible += 1;
            let next = self.solve(views, 2 * (side * side) as u64).await?;
            if let Some(higher) = next.flatten().filter(|next| score(next) > to_beat) {
                return Ok(Some(higher));
            }
        }
        Ok(None)
    }
}
