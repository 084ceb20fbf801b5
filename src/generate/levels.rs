//! Strips a grid to a level.
//!
//! Rating a hard puzzle takes far longer than proving that it has one solution. The number of search
//! nodes in that proof rises with the level, so it decides which puzzles are worth rating.

use super::strip::SHARES;
use super::{Generator, Unmet, Views};
use crate::analysis::Deletion;
use crate::explain::{Level, Technique};
use crate::puzzle::Grid;

/// A puzzle whose proof takes this many nodes is nearly always above hard, and often above expert.
const MANY_NODES: u64 = 4;

/// A puzzle whose proof takes this many nodes is nearly always extreme.
const EXTREME_NODES: u64 = 30;

/// With givens alone, a puzzle is tested for being extreme only if its proof takes this many nodes.
/// The local search of `near_miss.rs` finds such puzzles at little cost.
const PROMISING_NODES: u64 = 3;

/// A puzzle that has reached expert or extreme may still have to lose clues. On the first
/// `UNRATED_GRIDS` grids it is then rated only once, at the end. To stay expert, it loses a clue
/// only if the proof that the clue is redundant takes at most `FEW_NODES`.
const UNRATED_GRIDS: u64 = 10;
const FEW_NODES: u64 = 1;

/// The level of a stripped puzzle, and a tie-break: the nodes of its proof if extreme is wanted, or 0.
pub type Hardness = (Level, u64);

impl Generator {
    /// A short cut for the levels from hard on, which drops redundant clues without rating each
    /// result. `None` if the puzzle may have passed `wanted` on the way, so that it takes
    /// [`Self::drop_up_to`] to stop in time.
    pub(super) async fn drop_unrated(
        &mut self,
        wanted: Level,
        grid: &Grid,
        deletion: &mut Deletion,
    ) -> Result<Option<Hardness>, Unmet> {
        let (order, is_minimal) = (&self.order, self.order.views == Views::Minimal);
        let easier = wanted.easier().expect("the level is above easy");
        if wanted < Level::Extreme {
            deletion.enough_nodes = MANY_NODES;
        } else if !is_minimal && !order.wants_few() && order.asks_only_for_a_level() {
            deletion.enough_nodes = EXTREME_NODES;
        }
        self.drop_redundant(deletion).await?;
        if deletion.is_minimal() {
            self.can_drop(deletion, 0, self.effort_left).await?;
        }
        let (nodes, clues) = (deletion.last_nodes, deletion.kept(0));
        Ok(if wanted == Level::Extreme {
            let fewest = if self.order.has_only_givens() { PROMISING_NODES } else { 1 };
            let is_promising = nodes >= fewest && self.near_miss.is_beaten_by((easier, nodes));
            let is_extreme = (is_promising || !self.has_spent_less(3))
                && self.level((easier, easier.hardest()), grid, clues).await.is_none();
            Some((if is_extreme { wanted } else { easier }, nodes))
        } else if nodes >= MANY_NODES {
            None
        } else {
            self.level((easier, easier.hardest()), grid, clues).await.zip(Some(0))
        })
    }

    /// Tries each group of clues in turn. `orbits` is their number, and the first `givens` of them
    /// hold givens. Drops a group if the puzzle stays unique and no harder than `most`, and may
    /// stop early. Returns the level reached, or `None` if that is above `most`.
    pub(super) async fn drop_up_to(
        &mut self,
        most: (Level, Technique),
        grid: &Grid,
        deletion: &mut Deletion,
        [givens, orbits]: [usize; 2],
    ) -> Result<Option<Level>, Unmet> {
        let (is_minimal, may_keep_any) =
            (self.order.views == Views::Minimal, !self.order.wants_few());
        // A genre often needs no given at all, which one try shows.
        let mut start = if self.order.genre.is_some() { givens } else { 0 };
        let mut level = loop {
            let nodes = self.effort_left.div_ceil(SHARES);
            if (start == 0 || self.can_drop(deletion, start, nodes).await? == Some(true))
                && let Some(level) = self.level(most, grid, deletion.kept(start)).await
            {
                break level;
            } else if std::mem::take(&mut start) == 0 {
                return Ok(None);
            }
        };
        deletion.drop_next(start);
        // When only a level is asked for, dropping may stop early and leave most of the edge clues.
        let may_stop = !is_minimal
            && self.order.asks_only_for_a_level()
            && self.order.extra_rules.is_empty()
            && !self.was_too_easy;
        // The first clues can nearly all go, so they are tried in runs, which shrink at each failure.
        let (mut index, mut run) = (start, (orbits - start).div_ceil(4));
        let mut has_guessed = false;
        while index < orbits {
            // Once the puzzle is above hard, fewer givens only make it longer, and slower to rate.
            let is_enough = level == Level::Extreme
                || level == Level::Expert && self.order.asks_only_for_a_level();
            let has_few_enough = index >= givens && may_stop || is_enough && may_keep_any;
            if (has_few_enough && level == most.0 || self.effort_left == 0) && !is_minimal {
                break;
            }
            let count = run.min(if index < givens { givens } else { orbits } - index);
            let nodes =
                self.effort_left.div_ceil(if is_minimal && count == 1 { 1 } else { SHARES });
            let easy_enough = match self.can_drop(deletion, count, nodes).await? {
                Some(true) if is_enough && self.tried < UNRATED_GRIDS && level == most.0 => {
                    has_guessed = true;
                    Some(level)
                        .filter(|_| level == Level::Extreme || deletion.last_nodes <= FEW_NODES)
                }
                Some(true) => self.level(most, grid, deletion.kept(count)).await,
                None if is_minimal && count == 1 => return Err(Unmet::OutOfEffort),
                Some(false) | None => None,
            };
            match easy_enough {
                Some(_) => deletion.drop_next(count),
                None if count == 1 => deletion.keep_next(),
                None => {
                    run = count / 2;
                    continue;
                }
            }
            (index, level) = (index + count, easy_enough.unwrap_or(level));
        }
        Ok(if has_guessed { self.level(most, grid, deletion.kept(0)).await } else { Some(level) })
    }
}
