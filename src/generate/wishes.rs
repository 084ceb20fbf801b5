//! Adds clues back to a stripped puzzle, and checks each wish: each requirement of the order.
//!
//! Two wishes are implicit: that the score is usual for the level, and that the puzzle needs its
//! edge clues, diagonals and regions. Not every order can meet these, so they lapse after a while.

use super::orbits::Orbit;
use super::{Generator, Views};
use crate::analysis::{Known, Search};
use crate::explain::{self, Level, Rating, Technique};
use crate::model::Model;
use crate::puzzle::{Clue, Grid, Spot};

/// The implicit wishes lapse after this many grids, or when a third of the effort is spent. They
/// lapse sooner for a genre, whose many clues make each try slow, and often leave no choice. But the
/// score of a genre does have a choice, as long as givens may be added.
const FUSSY_GRIDS: u64 = 300;
const FUSSY_GRIDS_OF_A_GENRE: u64 = 8;

/// Finding a level is charged as `LEVEL_EFFORT` nodes, and a score as `SCORE_EFFORT` per cell.
const LEVEL_EFFORT: u64 = 100;
const SCORE_EFFORT: u64 = 20;

/// The node limit for finding a second solution, which shows that clues or houses are needed.
const NEED_NODES: u64 = 10_000;

/// A requirement at which a try can fail. Of two tries, the one with the later wish came closer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wish {
    Unique,
    Level,
    Technique,
    MaxGivens,
    MaxClues,
    MinGivens,
    Score,
    /// The puzzle must need the extra rule with this index.
    Need(usize),
}

/// A stripped puzzle with one solution, which has yet to be checked against the wishes.
pub struct Draft {
    pub grid: Grid,
    pub clues: Vec<Clue>,
    /// Whether these clues are known to have the level that the order asks for, if it asks for one.
    pub has_its_level: bool,
    /// The clues that were dropped, in the groups that the symmetry keeps together.
    pub spare: Vec<Orbit>,
    /// For each extra rule, its clues before stripping.
    pub extras: Vec<Vec<Clue>>,
}

fn givens(clues: &[Clue]) -> usize {
    clues.iter().filter(|clue| clue.is_given()).count()
}

impl Generator {
    fn is_fussy(&self, has_a_choice: bool) -> bool {
        let is_hasty = self.order.genre.is_some() && !has_a_choice;
        let grids = if is_hasty { FUSSY_GRIDS_OF_A_GENRE } else { FUSSY_GRIDS };
        self.tried < grids && self.has_spent_less(3)
    }

    pub(super) async fn finish(&mut self, mut draft: Draft) -> Result<Vec<Clue>, Wish> {
        let demand = |holds: bool, wish| if holds { Ok(()) } else { Err(wish) };
        let stripped = draft.clues.len();
        let minds_score = self.is_fussy(!self.order.wants_few());
        let wants_usual = self.order.score.is_none() && (self.tried == 0 || minds_score);
        let usual_level = self.order.level.filter(|_| wants_usual);
        // Clues on cells stand in for givens, so such a puzzle is kept to its usual score alone.
        let has_cell_clues = draft.clues.iter().any(|clue| clue.spot().is_none());
        let usual = usual_level.filter(|_| self.order.views != Views::Minimal && !has_cell_clues);
        let usual = usual.map_or(0, |level| level.usual_givens(draft.grid.side()));
        while givens(&draft.clues) < self.order.min_givens.max(usual) {
            let room = self.order.max_givens.saturating_sub(givens(&draft.clues));
            let room = room.min(self.order.max_clues.saturating_sub(draft.clues.len()));
            let next =
                draft.spare.iter().position(|orbit| orbit[0].is_given() && orbit.len() <= room);
            let Some(next) = next else { break };
            let orbit = draft.spare.remove(next);
            if self.keeps_level(&draft, &orbit).await {
                draft.clues.extend(orbit);
            }
        }
        demand(givens(&draft.clues) <= self.order.max_givens, Wish::MaxGivens)?;
        demand(draft.clues.len() <= self.order.max_clues, Wish::MaxClues)?;
        demand(givens(&draft.clues) >= self.order.min_givens, Wish::MinGivens)?;
        let usual = usual_level.and_then(|level| {
            level.usual_scores(&self.order.shape, draft.clues.iter().all(Clue::is_given))
        });
        let (range, mut rating) = (self.order.score.or(usual), None);
        if let Some([_, high]) = range {
            rating = Some(self.ease(&mut draft, high).await);
        } else if self.order.technique.is_some() {
            rating = Some(self.rate(&draft.grid, draft.clues.clone()).await);
        }
        // A missed implicit wish is reported as the level, if one was asked for, else as `Unique`.
        let unsaid = if self.order.level.is_some() { Wish::Level } else { Wish::Unique };
        if let Some(level) = self.order.level
            && (!draft.has_its_level || draft.clues.len() > stripped)
        {
            let found =
                self.level((level, level.hardest()), &draft.grid, draft.clues.clone()).await;
            demand(found == Some(level), Wish::Level)?;
        }
        if let Some(Rating { score, counts, .. }) = rating {
            let is_used = self.order.technique.is_none_or(|own| counts.contains_key(&own));
            demand(is_used, Wish::Technique)?;
            let is_within = range.is_none_or(|[low, high]| (low..=high).contains(&score));
            self.was_too_easy |= range.is_some_and(|[low, _]| score < low);
            demand(is_within || self.order.score.is_some() || !minds_score, unsaid)?;
            demand(is_within || self.order.score.is_none(), Wish::Score)?;
        }
        for (index, own) in draft.extras.iter().enumerate() {
            let is_needed = self.needs(&draft, self.blank.clone(), |clue| own.contains(clue)).await;
            demand(is_needed, Wish::Need(index))?;
        }
        let is_on_edge = |clue: &Clue| matches!(clue.spot(), Some(Spot::Edge(_)));
        // In a genre with a level, the edge clues also serve to make the puzzle easier.
        let mut is_idle = draft.clues.iter().any(is_on_edge)
            && self.order.genre.and(self.order.level).is_none()
            && !self.needs(&draft, self.blank.clone(), is_on_edge).await;
        for shape in Vec::from_iter(self.order.shape.plainer()) {
            is_idle = is_idle || !self.needs(&draft, Model::blank(&shape), |_| false).await;
        }
        self.was_too_easy |= is_idle;
        demand(!is_idle || !self.is_fussy(false), unsaid).map(|()| draft.clues)
    }

    /// Gives back spare clues, givens first, until the score is at most `high`. Bisection finds how
    /// many. If the score would stay too high even with all the spare clues, none is given back.
    /// Nor is a clue that would lower the level.
    async fn ease(&mut self, draft: &mut Draft, high: f64) -> Rating {
        let mut room = self.order.max_clues - draft.clues.len();
        let mut room_for_givens = self.order.max_givens - givens(&draft.clues);
        draft.spare.sort_by_key(|orbit| !orbit[0].is_given());
        draft.spare.retain(|orbit| {
            let left =
                room.checked_sub(orbit.len()).zip(room_for_givens.checked_sub(givens(orbit)));
            (room, room_for_givens) = left.unwrap_or((room, room_for_givens));
            left.is_some()
        });
        let (mut best, mut rating) = (0, self.rate(&draft.grid, draft.clues.clone()).await);
        if rating.score <= high {
            return rating;
        }
        for orbit in std::mem::take(&mut draft.spare) {
            if self.keeps_level(draft, &[&draft.spare.concat()[..], &orbit].concat()).await {
                draft.spare.push(orbit);
            }
        }
        let with = |count: usize| [&draft.clues[..], &draft.spare[..count].concat()].concat();
        let (mut too_few, mut enough) = (0, draft.spare.len() + 1);
        while too_few + 1 < enough {
            let count = (too_few + enough) / 2;
            match self.rate(&draft.grid, with(count)).await {
                own if own.score > high => too_few = count,
                own => (enough, best, rating) = (count, count, own),
            }
        }
        draft.clues = with(best);
        rating
    }

    /// Whether `draft` does not fall below the level of the order when it gets `more` clues.
    async fn keeps_level(&mut self, draft: &Draft, more: &[Clue]) -> bool {
        let Some(easier) = self.order.level.and_then(Level::easier) else { return true };
        self.level((easier, easier.hardest()), &draft.grid, [&draft.clues, more].concat())
            .await
            .is_none()
    }

    /// Whether there may be another solution on `blank`, without the clues that are `left_out`.
    async fn needs(
        &mut self,
        draft: &Draft,
        blank: Model,
        left_out: impl Fn(&Clue) -> bool,
    ) -> bool {
        let others = Vec::from_iter(draft.clues.iter().filter(|clue| !left_out(clue)).cloned());
        let mut search = Search::new(blank.with_clues(&others), None, &self.caller);
        let verdict = Known::OneSolution(draft.grid.clone()).is_all(&mut search, NEED_NODES).await;
        self.spend(search.effort());
        verdict != Some(true)
    }

    /// The level of the puzzle with these `clues`, or `None` if it is harder than `most`.
    pub(super) async fn level(
        &mut self,
        most: (Level, Technique),
        grid: &Grid,
        clues: Vec<Clue>,
    ) -> Option<Level> {
        self.spend(LEVEL_EFFORT);
        explain::level(&self.puzzle(clues), grid, most, &self.caller).await
    }

    async fn rate(&mut self, grid: &Grid, clues: Vec<Clue>) -> Rating {
        self.spend(SCORE_EFFORT * self.order.shape.cells() as u64);
        explain::rate(&self.puzzle(clues), grid, &self.caller).await
    }
}
