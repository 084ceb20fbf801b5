//! The crossings of houses (overlaps of more than one cell), which box-line reasoning needs.

use crate::model::Houses;
use crate::model::domain::is_single;
use crate::puzzle::MAX_SIDE;

/// Two masks for each position of a house: the positions outside the first crossing that contains
/// it, and the positions outside all the other crossings that contain it.
#[derive(PartialEq, Eq)]
pub struct Outside([[u64; 2]; MAX_SIDE]);

impl Outside {
    /// Whether `places` may be one cell at most, or lie in one crossing. Only `false` is certain.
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
    /// The distinct [`Outside`] tables. Houses share equal ones, to save the processor's cache.
    outside: Vec<Outside>,
    /// For each house, the index of its table in `outside`.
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

    /// The table that tests whether a height's places in `house` may all lie in one crossing.
    #[inline(always)]
    pub fn outside(&self, house: usize) -> &Outside {
        &self.outside[usize::from(self.patterns[house])]
    }
}
