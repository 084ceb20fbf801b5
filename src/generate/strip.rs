//! From a grid to few clues that have no other solution.

use super::{Generator, Unmet};
use crate::analysis::{Afresh, Deletion, Known};
use crate::puzzle::{Clue, Grid};

/// A proof that can be done without gets this fraction of the effort that is left.
const SHARES: u64 = 50;

impl Generator {
    /// `None` only if no givens are allowed, and the edge clues are not enough.
    pub(super) async fn strip(&mut self, grid: &Grid) -> Result<Option<Vec<Clue>>, Unmet> {
        let (is_minimal, max_givens) = (self.order.is_minimal, self.order.max_givens);
        let views = self.edge_clues(grid);
        let mut clues = match max_givens {
            0 if !self.is_unique(views.clone()).await? => return Ok(None),
            0 => Vec::new(),
            _ => self.shuffled(grid.givens()),
        };
        let droppable = clues.len() + if is_minimal { views.len() } else { 0 };
        clues.extend(views);
        // On a large grid, proofs without the help of givens take too long.
        if is_minimal && grid.side() > 9 && max_givens >= grid.heights().len() {
            self.random.shuffle(&mut clues);
        }

        let mut deletion = Deletion::new(&self.puzzle(clues), droppable, &self.host);
        deletion.known = Known::OneSolution(grid.clone());
        // On a small grid a new solver costs more than a proof.
        deletion.afresh = (grid.side() > 9).then(|| Afresh::new(self.order.threads));
        let effort = self.effort_left;
        let budget = |clues: usize, spent: u64| match effort.saturating_sub(spent) {
            left if is_minimal && clues == 1 => left,
            left => left.div_ceil(SHARES),
        };
        deletion.pass(budget).await;
        self.spend(deletion.effort());
        if is_minimal && !deletion.is_minimal() {
            Err(Unmet::OutOfEffort)
        } else {
            Ok(Some(deletion.kept()))
        }
    }

    async fn is_unique(&mut self, clues: Vec<Clue>) -> Result<bool, Unmet> {
        let mut search = self.search(clues, None).await?;
        let is_unique = search.next_within(self.effort_left).await == Some(true)
            && search.next_within(self.effort_left).await == Some(false);
        self.spend(search.effort());
        Ok(is_unique)
    }
}
