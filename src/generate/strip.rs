//! Stripping: starts with all the clues of a grid, and drops clues while the solution stays unique.

use super::orbits::Orbit;
use super::wishes::{Draft, Wish};
use super::{Dropping, Generator, Unmet, Views};
use crate::analysis::{Deletion, Known};
use crate::explain::{Level, Technique};
use crate::puzzle::{Clue, Grid, Spot};

/// Unless the puzzle must be minimal, one proof gets at most 1/`SHARES` of the remaining effort.
const SHARES: u64 = 50;

/// Above side 9, a search node takes far longer in a variant than in a plain puzzle. So a variant's
/// limit for an optional proof is divided by this number. That leaves hardly any more givens.
const VARIANT_COST: u64 = 20;

/// `Views::Most` keeps every edge clue for 20 grids if the order has a level or a technique, and
/// else for 100, but only until a tenth of the effort is spent.
const WHOLE_GRIDS: [u64; 2] = [20, 100];

impl Generator {
    pub(super) async fn strip(&mut self, grid: &Grid) -> Result<Result<Draft, Wish>, Unmet> {
        let ((views, extras), givens) = (self.true_clues(grid).await, self.shuffled(grid.givens()));
        let (order, mut fixed) = (&self.order, self.order.keep.clone());
        let (mut orbits, views) =
            (order.orbits(givens, &mut fixed), order.orbits(views, &mut fixed));
        let unused = self.near_miss.narrow(&mut orbits);
        let (givens, has_every_given) =
            (orbits.len(), order.max_givens > 0 && order.spots.is_none());
        let is_early = self.tried < WHOLE_GRIDS[usize::from(order.hardest().is_none())]
            && self.has_spent_less(10);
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
            let mut level = self.bare_level(most.0, grid, &mut deletion).await?;
            if level.is_none() {
                deletion = whole(self);
                level = self.drop_up_to(most, grid, &mut deletion, [givens, orbits.len()]).await?;
            }
            if level != Some(most.0) {
                if let Some(level) = level.filter(|_| self.order.has_only_givens()) {
                    self.near_miss.offer(level, deletion.kept(0));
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

    async fn drop_redundant(&mut self, deletion: &mut Deletion) -> Result<(), Unmet> {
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
        if is_minimal && !deletion.is_minimal() { Err(Unmet::OutOfEffort) } else { Ok(()) }
    }

    /// A short cut for the levels that most grids do not reach. It drops all redundant clues at once,
    /// and returns the level if that is below `wanted`, or if both are extreme.
    async fn bare_level(
        &mut self,
        wanted: Level,
        grid: &Grid,
        deletion: &mut Deletion,
    ) -> Result<Option<Level>, Unmet> {
        let easier = wanted.easier().filter(|&easier| easier > Level::Easy && grid.side() <= 9);
        let Some(easier) = easier else { return Ok(None) };
        self.drop_redundant(deletion).await?;
        let level = self.level((easier, easier.hardest()), grid, deletion.kept(0)).await;
        Ok(level.or((wanted == Level::Extreme).then_some(wanted)))
    }

    /// Tries each group of clues in turn. `orbits` is their number, and the first `givens` of them
    /// hold givens. Drops a group if the puzzle stays unique and no harder than `most`, and may
    /// stop early. Returns the level reached, or `None` if the puzzle is harder than `most` from
    /// the start.
    async fn drop_up_to(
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
            && self.order.technique.is_none()
            && self.order.score.is_none()
            && self.order.extra_rules.is_empty()
            && !self.was_too_easy;
        // The first clues can nearly all go, so they are tried in runs, which shrink at each failure.
        let (mut index, mut run) = (start, (orbits - start).div_ceil(4));
        while index < orbits {
            // Once the puzzle is above hard, fewer givens only make it longer, and slower to rate.
            let is_enough = level == Level::Extreme
                || level == Level::Expert
                    && self.order.technique.is_none()
                    && self.order.score.is_none();
            let has_few_enough = index >= givens && may_stop || is_enough && may_keep_any;
            if (has_few_enough && level == most.0 || self.effort_left == 0) && !is_minimal {
                break;
            }
            let count = run.min(if index < givens { givens } else { orbits } - index);
            let nodes =
                self.effort_left.div_ceil(if is_minimal && count == 1 { 1 } else { SHARES });
            let easy_enough = match self.can_drop(deletion, count, nodes).await? {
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
        Ok(Some(level))
    }

    /// Whether the puzzle is unique without the next `orbits`. `None` if undecided after `nodes`.
    async fn can_drop(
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
