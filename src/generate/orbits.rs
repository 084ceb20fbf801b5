//! The clues that an order allows, in the groups that its symmetry keeps together.

use std::collections::{BTreeMap, BTreeSet};

use super::{Order, Views};
use crate::puzzle::{Clue, Place, Spot};

/// Clues at places (cells or edges) that the symmetry maps to each other. They stay or go together.
pub type Orbit = Vec<Clue>;

impl Order {
    /// `spot` and the spots that the symmetry maps it to, perhaps with repeats.
    fn images(&self, spot: Spot) -> impl Iterator<Item = Spot> {
        let next = |&spot: &Spot| self.symmetry.map(|turn| turn.spot(self.shape.side(), spot));
        std::iter::successors(Some(spot), next).take(4)
    }

    pub(super) fn allows(&self, spot: Spot) -> bool {
        let are_listed = |spots: &BTreeSet<_>| self.images(spot).all(|own| spots.contains(&own));
        let is_wanted = match spot {
            Spot::Cell(_) => self.max_givens > 0,
            Spot::Edge(_) => self.views != Views::None,
        };
        is_wanted && self.spots.as_ref().is_none_or(are_listed)
    }

    pub(super) fn spots(&self) -> impl Iterator<Item = Spot> {
        let edges = Place::all(self.shape.side()).map(Spot::Edge);
        (0..self.shape.cells()).map(Spot::Cell).chain(edges).filter(|&spot| self.allows(spot))
    }

    /// Groups `clues` into orbits, skipping any whose spot is not allowed or has a clue of `keep`.
    /// A clue that the symmetry pairs with one of `keep` must stay too, and is added to `fixed`.
    pub(super) fn orbits(&self, clues: Vec<Clue>, fixed: &mut Vec<Clue>) -> Vec<Orbit> {
        let kept = BTreeSet::from_iter(self.keep.iter().filter_map(Clue::spot));
        let (mut orbits, mut indices) = (Vec::<Orbit>::new(), BTreeMap::new());
        for clue in clues {
            match clue.spot().filter(|&spot| self.allows(spot) && !kept.contains(&spot)) {
                None => {}
                Some(spot) if self.images(spot).any(|image| kept.contains(&image)) => {
                    fixed.push(clue)
                }
                Some(spot) => {
                    let index = *indices.entry(self.images(spot).min()).or_insert(orbits.len());
                    orbits.resize(orbits.len().max(index + 1), Vec::new());
                    orbits[index].push(clue);
                }
            }
        }
        orbits
    }
}
