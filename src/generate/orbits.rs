//! The clues that an order allows, in the groups that its symmetry keeps together.

use std::collections::{HashMap, HashSet};

use super::{Order, Views};
use crate::puzzle::{Clue, Spot};

pub type Orbit = Vec<Clue>;

impl Order {
    fn opposite(&self, spot: Spot) -> Spot {
        self.symmetry.map_or(spot, |turn| turn.spot(self.shape.side(), spot))
    }

    fn allows(&self, spot: Spot) -> bool {
        let is_listed = |spot| self.spots.as_ref().is_none_or(|spots| spots.contains(&spot));
        let is_wanted = match spot {
            Spot::Cell(_) => self.max_givens > 0,
            Spot::Edge(_) => self.views != Views::None,
        };
        is_wanted && is_listed(spot) && is_listed(self.opposite(spot))
    }

    pub(super) fn has_room_for_kept(&self) -> bool {
        self.keep.iter().filter_map(Clue::spot).all(|spot| self.allows(spot))
    }

    /// The orbits of `clues` that may be dropped. Those that must stand opposite a kept clue
    /// are added to `fixed`.
    pub(super) fn orbits(&self, clues: Vec<Clue>, fixed: &mut Vec<Clue>) -> Vec<Orbit> {
        let kept = HashSet::<_>::from_iter(self.keep.iter().filter_map(Clue::spot));
        let (mut orbits, mut indices) = (Vec::<Orbit>::new(), HashMap::new());
        for clue in clues {
            let spot = clue.spot().filter(|&spot| self.allows(spot) && !kept.contains(&spot));
            match spot.map(|spot| (spot, self.opposite(spot))) {
                None => {}
                Some((_, opposite)) if kept.contains(&opposite) => fixed.push(clue),
                Some((spot, opposite)) if spot == opposite => orbits.push(vec![clue]),
                Some((spot, opposite)) => match indices.get(&opposite) {
                    Some(&index) => Vec::push(&mut orbits[index], clue),
                    None => {
                        indices.insert(spot, orbits.len());
                        orbits.push(vec![clue]);
                    }
                },
            }
        }
        orbits
    }
}
