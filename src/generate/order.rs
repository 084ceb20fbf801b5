//! An order: everything that the caller asks of a generated puzzle.

use std::collections::BTreeSet;

use fastrand::Rng;

use crate::explain::{Level, Technique};
use crate::puzzle::{Clue, Shape, Spot, Turn};

/// The edge clues that a puzzle is to have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Views {
    All,
    /// All edge clues while the first grids are tried. If none meets the order, some may go.
    Most,
    Minimal,
    None,
}

/// Which of the clues of a genre may be dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dropping {
    Whole,
    Sparse,
}

pub enum Conflict {
    KeptClueNotAllowed,
    AboveMaxGivens,
    /// `min_givens` exceeds this number of cells that may have a given.
    TooFewCells(usize),
    AboveMaxClues,
    EmptyScoreRange,
    TechniqueAboveLevel(Technique, Level),
}

#[derive(Clone, Debug)]
pub struct Order {
    pub shape: Shape,
    pub views: Views,
    /// `edge_rule` names the rule of the edge clues, and is `None` for counts. `extra_rules` names
    /// the extra rules on cells. The caller makes the clues of all named rules.
    pub edge_rule: Option<String>,
    pub extra_rules: Vec<String>,
    /// If present, the first of `extra_rules` is a genre.
    pub genre: Option<Dropping>,
    pub level: Option<Level>,
    pub technique: Option<Technique>,
    pub score: Option<[f64; 2]>,
    pub symmetry: Option<Turn>,
    /// Where clues may stand, if not everywhere.
    pub spots: Option<BTreeSet<Spot>>,
    pub keep: Vec<Clue>,
    pub min_givens: usize,
    pub max_givens: usize,
    pub max_clues: usize,
}

impl Order {
    pub fn default_max_nodes(&self) -> u64 {
        if self.shape.side() <= 9 { 3_000_000 } else { 60_000_000 / self.shape.cells() as u64 }
    }

    /// Mixes the order into `seed`, so that different orders get different grids. Otherwise one
    /// puzzle would give the other away. The `Debug` names are mixed in, so renaming a field or a
    /// variant of these types changes the puzzle of every seed.
    pub(super) fn random(&self, seed: u64) -> Rng {
        let Self { shape, views, edge_rule, extra_rules, level, technique, score, .. } = self;
        let (symmetry, spots) = (self.symmetry, &self.spots);
        let wishes =
            (shape, views, edge_rule, extra_rules, level, technique, score, symmetry, spots);
        let text = format!("{wishes:?} {} {} {}", self.min_givens, self.max_givens, self.max_clues);
        let mix = |mut random: Rng, byte: u8| Rng::with_seed(random.u64(..) ^ u64::from(byte));
        text.bytes().fold(Rng::with_seed(seed), mix)
    }

    pub(super) fn wants_few(&self) -> bool {
        self.max_givens < self.shape.cells() || self.max_clues < usize::MAX
    }

    pub(super) fn asks_only_for_a_level(&self) -> bool {
        self.technique.is_none() && self.score.is_none()
    }

    /// For how many grids `Views::Most` keeps its edge clues. With all of them and further rules,
    /// few grids reach the highest levels.
    pub(super) fn grids_with_all_views(&self) -> u64 {
        match self.hardest() {
            Some((level, _)) if level >= Level::Expert && !self.extra_rules.is_empty() => 3,
            Some(_) => 20,
            None => 100,
        }
    }

    /// Whether the puzzle has only rows, columns, rectangular boxes, givens and counts.
    pub(super) fn is_plain(&self) -> bool {
        let has_plain_shape =
            self.shape.plainer().next().is_none() && self.shape.heights().lowest == 1;
        let is_plain = |clue: &Clue| matches!(clue, Clue::Given { .. } | Clue::View { .. });
        has_plain_shape
            && self.edge_rule.is_none()
            && self.extra_rules.is_empty()
            && self.keep.iter().all(is_plain)
    }

    /// Whether givens are the only clues that the generator chooses, and they may stand anywhere.
    pub(super) fn has_only_givens(&self) -> bool {
        self.views == Views::None && self.extra_rules.is_empty() && self.spots.is_none()
    }

    /// Whether the order suits the local search in `few.rs`, which picks only givens and counts.
    pub(super) fn may_search_clues(&self) -> bool {
        let is_free =
            self.symmetry.is_none() && self.edge_rule.is_none() && self.extra_rules.is_empty();
        is_free
            && self.max_clues < usize::MAX
            && self.views != Views::All
            && self.min_givens == 0
            && self.hardest().is_none_or(|(level, _)| level == Level::Extreme)
    }

    /// The hardest level and technique that the puzzle may need, if the order limits them.
    pub(super) fn hardest(&self) -> Option<(Level, Technique)> {
        let of_technique = |own: Technique| (own.level(), own.max(Level::Easy.hardest()));
        self.level.map(|level| (level, level.hardest())).or(self.technique.map(of_technique))
    }

    /// Finds parts of the order that contradict each other, as far as that takes no search.
    pub(super) fn conflict(&self) -> Option<Conflict> {
        let Self { min_givens, max_givens, max_clues, .. } = *self;
        let kept = &self.keep;
        let places =
            |is_cell| self.spots().filter(|&spot| matches!(spot, Spot::Cell(_)) == is_cell).count();
        let edges =
            if self.views == Views::All && self.edge_rule.is_none() { places(false) } else { 0 };
        let kept_givens = kept.iter().filter(|clue| clue.is_given()).count();
        if !kept.iter().filter_map(Clue::spot).all(|spot| self.allows(spot)) {
            Some(Conflict::KeptClueNotAllowed)
        } else if min_givens.max(kept_givens) > max_givens {
            Some(Conflict::AboveMaxGivens)
        } else if min_givens > places(true) {
            Some(Conflict::TooFewCells(places(true)))
        } else if kept.len().max(edges + min_givens + self.extra_rules.len()) > max_clues {
            Some(Conflict::AboveMaxClues)
        } else if self.score.is_some_and(|[low, high]| low > high) {
            Some(Conflict::EmptyScoreRange)
        } else {
            let (technique, level) = self.technique.zip(self.level)?;
            (technique.level() > level).then_some(Conflict::TechniqueAboveLevel(technique, level))
        }
    }
}
