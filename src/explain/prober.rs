//! Probing: uses the solver's propagation to tell quickly which heights are worth a trial, and
//! which height best splits a proof into cases.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::Effect;
use crate::analysis::{Caller, Search};
use crate::model::domain::literals;
use crate::model::{Domain, Model};

/// The most suspects (heights that may be wrong in a cell) that `most_telling` probes.
const TRIES: usize = 30;

/// A probe that fails scores as if it had removed this many heights.
const FAILURE: u32 = 3000;

pub struct Prober {
    pub search: Search,
    /// For each cell and height, the score of its last probe.
    scores: HashMap<(usize, Domain), u32>,
}

impl Prober {
    pub fn new(model: Model, caller: &Caller) -> Self {
        Self { search: Search::new(model, None, caller), scores: HashMap::new() }
    }

    /// The sum of the domain sizes after narrowing `cell` to `kept`. `None` on a conflict.
    pub async fn room(&mut self, domains: &[Domain], cell: usize, kept: Domain) -> Option<u32> {
        let mut assumptions = Vec::from_iter(literals(domains));
        assumptions[cell].values &= kept;
        Some(self.search.propagate(&assumptions).await?.iter().map(|set| set.count_ones()).sum())
    }

    /// Lookahead: the suspect that removes most heights both when it is placed and when it is ruled
    /// out. Only some are probed: those that have no score yet, then those that scored best before.
    pub async fn most_telling(
        &mut self,
        domains: &[Domain],
        mut suspects: Vec<Effect>,
    ) -> Option<Effect> {
        let last_score = |each: &Effect| self.scores.get(&(each.cell, each.heights)).copied();
        suspects.sort_by_cached_key(|each| Reverse(last_score(each).unwrap_or(u32::MAX)));
        let Some(whole) = self.room(domains, 0, !0).await else { return suspects.first().copied() };
        let gain = |room: Option<u32>| {
            room.map_or(FAILURE, |room| (1 + whole.saturating_sub(room)).min(FAILURE - 1))
        };
        let (mut most, mut best) = (0, None);
        for suspect @ Effect { cell, heights, .. } in suspects.into_iter().take(TRIES) {
            let placed = gain(self.room(domains, cell, heights).await);
            let ruled_out = gain(self.room(domains, cell, !heights).await);
            let score = placed * (ruled_out + 1);
            self.scores.insert((cell, heights), score);
            (most, best) = if score > most { (score, Some(suspect)) } else { (most, best) };
            if placed.min(ruled_out) == FAILURE {
                break;
            }
        }
        best
    }
}
