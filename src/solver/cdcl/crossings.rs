//! Where houses overlap in more than one cell, which box-line reasoning needs.

use crate::model::Houses;
use crate::model::domain::is_single;
use crate::puzzle::MAX_SIDE;

/// For each position of a house, the positions outside its first crossing and those
/// outside all its others.
#[derive(PartialEq, Eq)]
pub struct Outside([[u64; 2]; MAX_SIDE]);

impl Outside {
    /// False only if `places` are several, and no other house has them all.
    #[inline(always)]
    pub fn may_confine(&self, places: u64) -> bool {
        let [one, others] = self.0[places.trailing_zeros() as usize % MAX_SIDE];
        (places & one == 0) | (places & others == 0)
    }
}

pub struct Crossings {
    houses: usize,
    /// For each pair of houses, the positions of the first that lie in the second.
    overlaps: Vec<u64>,
    /// Houses that look alike share one, so that they stay in the processor's cache.
    outside: Vec<Outside>,
    /// By house, its index in `outside`.
    patterns: Vec<u8>,
}

impl Crossings {
    pub fn new(houses: &Houses) -> Self {
        let (count, side) = (houses.count(), houses.side());
        let mut overlaps = vec![0; count * count];
        let (mut outside, mut patterns) = (Vec::new(), Vec::new());
        for (house, overlaps) in overlaps.chunks_exact_mut(count).enumerate() {
            let others = |position| {
                let all = houses.of(houses.cell(house, position)).iter();
                all.map(|incidence| incidence.house()).filter(|&other| other != house)
            };
            for position in 0..side {
                others(position).for_each(|other| overlaps[other] |= 1 << position);
            }
            let mut own = Outside([[0; 2]; MAX_SIDE]);
            for (position, sets) in own.0[..side].iter_mut().enumerate() {
                let mut wide =
                    others(position).map(|other| overlaps[other]).filter(|&set| !is_single(set));
                let first = wide.next().unwrap_or(1 << position);
                *sets = [!first, !wide.fold(1 << position, |all, set| all | set)];
            }
            let alike = outside.iter().position(|other| *other == own);
            patterns.push(alike.unwrap_or(outside.len()) as u8);
            outside.extend(alike.is_none().then_some(own));
        }
        Self { houses: count, overlaps, outside, patterns }
    }

    /// The positions of `house` that lie in `other` too.
    #[inline(always)]
    pub fn overlap(&self, house: usize, other: usize) -> u64 {
        self.overlaps[house * self.houses + other]
    }

    /// For each position of `house`.
    #[inline(always)]
    pub fn outside(&self, house: usize) -> &Outside {
        &self.outside[usize::from(self.patterns[house])]
    }
}
