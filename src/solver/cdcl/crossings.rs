//! Where houses overlap in more than one cell, which box-line reasoning needs.

use crate::model::Houses;
use crate::model::domain::is_single;

pub struct Crossings {
    houses: usize,
    /// For each pair of houses, the positions of the first that lie in the second.
    overlaps: Vec<u64>,
    /// For each position of a house, the positions outside its first crossing and
    /// those outside all its others. Houses that look alike share these, so that
    /// they stay in the processor's cache.
    outside: Vec<[u64; 2]>,
    /// Where each house starts in `outside`.
    offsets: Vec<usize>,
}

impl Crossings {
    pub fn new(houses: &Houses) -> Self {
        let (count, side) = (houses.count(), houses.side());
        let mut overlaps = vec![0; count * count];
        let (mut outside, mut offsets) = (Vec::new(), Vec::new());
        for (house, overlaps) in overlaps.chunks_exact_mut(count).enumerate() {
            let others = |position| {
                let all = houses.of(houses.cell(house, position)).iter();
                all.map(|incidence| incidence.house()).filter(|&other| other != house)
            };
            for position in 0..side {
                others(position).for_each(|other| overlaps[other] |= 1 << position);
            }
            let own = outside.len();
            outside.extend((0..side).map(|position| {
                let mut wide =
                    others(position).map(|other| overlaps[other]).filter(|&set| !is_single(set));
                let first = wide.next().unwrap_or(1 << position);
                [!first, !wide.fold(1 << position, |all, set| all | set)]
            }));
            let alike = |&offset: &usize| outside[offset..][..side] == outside[own..];
            let offset = (0..own).step_by(side).find(alike);
            outside.truncate(if offset.is_some() { own } else { own + side });
            offsets.push(offset.unwrap_or(own));
        }
        Self { houses: count, overlaps, outside, offsets }
    }

    /// The positions of `house` that lie in `other` too.
    #[inline(always)]
    pub fn overlap(&self, house: usize, other: usize) -> u64 {
        self.overlaps[house * self.houses + other]
    }

    /// False only if `places` are several, and no other house has them all.
    #[inline(always)]
    pub fn may_confine(&self, house: usize, places: u64) -> bool {
        let first = places.trailing_zeros() as usize % 64;
        let [one, others] = self.outside[self.offsets[house] + first];
        (places & one == 0) | (places & others == 0)
    }
}
