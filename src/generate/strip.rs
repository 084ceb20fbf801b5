//! Stripping: starts with all the clues of a grid, and drops clues while the solution stays unique.

use super::orbits::Orbit;
use super::wishes::{Draft, Wish};
use super::{Dropping, Generator, Unmet, Views};
use crate::analysis::{Deletion, Known};
use crate::explain::Level;
use crate::puzzle::{Clue, Grid, Spot};

/// Unless the puzzle must be minimal, one proof gets at most 1/`SHARES` of the remaining effort.
pub const SHARES: u64 = 50;

/// Above side 9, a search node takes far longer in a variant than in a plain puzzle. So a variant's
/// limit for an optional proof is divided by this number. That leaves hardly any more givens.
const VARIANT_COST: u64 = 20;

impl Generator {
    pub(super) async fn strip(&mut self, grid: &Grid) -> Result<Result<Draft, Wish>, Unmet> {
        let ((views, extras), givens) = (self.true_clues(grid).await, self.shuffled(grid.givens()));
        let (order, mut fixed) = (&self.order, self.order.keep.clone());
        let (mut orbits, views) =
            (order.orbits(givens, &mut fixed), order.orbits(views, &mut fixed));
        let unused = self.near_miss.narrow(&mut orbits);
        let (givens, has_every_given) =
            (orbits.len(), order.max_givens > 0 && order.spots.is_none());
        let is_early = self.tried < order.grids_with_all_views() && self.has_spent_less(10);
        // A genre's clues say so much that it keeps only some edge clues, and later only one orbit.
        let staying = match order.views {
            Views::Most if order.genre.is_some() && is_early => views.len().div_ceil(3),
            Views::Most if order.genre.is_some() => views.len().min(1),
            Views::Most if !is_early => 0,
            Views::Most | Views::All => views.len(),
            Views::Minimal | Views::None => 0,
        };
        fixed.extend(views[..staying].concat());
        orbits.extend_from_slice(&views[staying..]);
        for (index, own) in extras.iter().enumerate() {
            let may_go = match order.genre.filter(|_| index == 0) {
                Some(dropping) => dropping == Dropping::Sparse,
                None => order.views == Views::Minimal || order.max_clues < usize::MAX,
            };
            match may_go {
                true => orbits.extend(own.iter().map(|clue| vec![clue.clone()])),
                false => fixed.extend_from_slice(own),
            }
        }
        // Givens normally go first. On a large grid they are mixed in, because proofs without them
        // are slow. A genre's clues go last, unless that would leave a minimal puzzle no edge clue.
        let is_minimal = order.views == Views::Minimal;
        if is_minimal && grid.side() > 9 && !order.wants_few() {
            self.random.shuffle(&mut orbits);
        } else if order.genre.is_some() {
            let first = givens + if is_minimal { 0 } else { views.len() - staying };
            self.random.shuffle(&mut orbits[first..]);
        }
        let whole = |generator: &Self| {
            let Self { blank, caller, .. } = generator;
            let mut deletion = Deletion::new(blank.clone(), orbits.clone(), &fixed, caller);
            deletion.known = Known::OneSolution(grid.clone());
            // Only a large grid gets a new solver for each proof: on a small one that costs too much.
            deletion.starts_afresh = grid.side() > 9 && !caller.has_a_say(blank);
            deletion
        };
        let mut deletion = whole(self);
        if !has_every_given
            && self.can_drop(&mut deletion, 0, self.effort_left).await? != Some(true)
        {
            return Ok(Err(Wish::Unique));
        }
        if let Some(most) = self.order.hardest() {
            let mut reached = None;
            if most.0 >= Level::Hard && grid.side() <= 9 {
                reached = self.drop_unrated(most.0, grid, &mut deletion).await?;
                if reached.is_none() {
                    deletion = whole(self);
                }
            }
            if reached.is_none() {
                let counts = [givens, orbits.len()];
                reached = self.drop_up_to(most, grid, &mut deletion, counts).await?.zip(Some(0));
            }
            if reached.is_none_or(|(level, _)| level != most.0) {
                if let Some(hardness) = reached.filter(|_| self.order.has_only_givens()) {
                    self.near_miss.offer(hardness, deletion.kept(0));
                }
                let is_level = self.order.level.is_some();
                return Ok(Err(if is_level { Wish::Level } else { Wish::Technique }));
            }
        } else {
            self.drop_redundant(&mut deletion).await?;
        }
        let clues = deletion.kept(0);
        // A given that came back on a marked cell, such as an odd one, would leave the mark idle.
        let marks = clues.iter().flat_map(Clue::parts).filter(|part| part.cells.len() == 1);
        let marked = Vec::from_iter(marks.map(|part| Some(Spot::Cell(part.cells[0]))));
        orbits.retain(|orbit: &Orbit| !clues.contains(&orbit[0]));
        orbits.retain(|orbit| !orbit.iter().any(|clue| marked.contains(&clue.spot())));
        orbits.extend(unused);
        Ok(Ok(Draft { grid: grid.clone(), clues, has_its_level: true, spare: orbits, extras }))
    }

    pub(super) async fn drop_redundant(&mut self, deletion: &mut Deletion) -> Result<(), Unmet> {
        let (effort, is_minimal) = (self.effort_left, self.order.views == Views::Minimal);
        let is_costly = self.blank.side() > 9 && !self.order.is_plain();
        let (before, shares) =
            (deletion.effort(), SHARES * if is_costly { VARIANT_COST } else { 1 });
        let budget = |orbits: usize, spent: u64| match effort.saturating_sub(spent - before) {
            left if is_minimal && orbits == 1 => left,
            left => left.div_ceil(shares),
        };
        deletion.pass(budget).await;
        self.spend(deletion.effort() - before);
        // A pass that may end early is not meant to leave a minimal puzzle.
        let is_done = !is_minimal || deletion.is_minimal() || deletion.enough_nodes < u64::MAX;
        if is_done { Ok(()) } else { Err(Unmet::OutOfEffort) }
    }

    /// Whether the puzzle is unique without the next `orbits`. `None` if undecided after `nodes`.
    pub(super) async fn can_drop(
        &mut self,
        deletion: &mut Deletion,
        orbits: usize,
        nodes: u64,
    ) -> Result<Option<bool>, Unmet> {
        let before = deletion.effort();
        if self.effort_left == 0 {
            return Err(Unmet::OutOfEffort);
        }
        let verdict = deletion.are_redundant(orbits, nodes).await;
        self.spend((deletion.effort() - before).max(1));
        Ok(verdict)
    }
}
