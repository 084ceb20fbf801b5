//! The proposal distribution: a dive's next choices, and a guess at each one's share of solutions.

use crate::model::domain::{Domain, bits};
use crate::model::{Houses, Model};
use crate::puzzle::MAX_SIDE;

/// By domain size, a cell's claim on each of its heights: 1/(size - 1), in fixed point for speed.
const DEMANDS: [u32; MAX_SIDE + 1] = {
    let (mut demands, mut size) = ([0; MAX_SIDE + 1], 2);
    while size <= MAX_SIDE {
        demands[size] = (1 << 16) / (size as u32 - 1);
        size += 1;
    }
    demands
};

pub struct Proposal {
    /// Whether the taller half of the heights is placed first, because edge clues depend on it.
    is_tall_first: bool,
    /// The domains of the cells at the dive's current node.
    pub domains: Vec<Domain>,
    sizes: Vec<u8>,
    /// For each house, the number of its cells that may have the tallest open height.
    places: Vec<u8>,
}

impl Proposal {
    pub fn new(model: &Model) -> Self {
        let views = model.constraints().iter().filter(|each| each.favours_tall()).count();
        Self {
            is_tall_first: views >= model.side(),
            domains: vec![0; model.cells()],
            sizes: vec![0; model.cells()],
            places: vec![0; model.houses().count()],
        }
    }

    /// Calls `add` with the cell, the height's bit and the relative chance of each next choice.
    /// Each solution agrees with exactly one choice. There are none if all cells are filled.
    pub fn offer(&mut self, houses: &Houses, mut add: impl FnMut(usize, usize, f64)) {
        for (size, domain) in self.sizes.iter_mut().zip(&self.domains) {
            *size = domain.count_ones() as u8;
        }
        if let Some((house, bit)) = self.tallest_open(houses) {
            let cells = houses.cells(house).iter().map(|&cell| usize::from(cell));
            for cell in cells.filter(|&cell| self.domains[cell] >> bit & 1 == 1) {
                add(cell, bit, self.promise(houses, cell, bit));
            }
        } else if let Some(cell) = fewest_of_several(&self.sizes) {
            for bit in bits(self.domains[cell]) {
                add(cell, bit, self.promise(houses, cell, bit));
            }
        }
    }

    /// The dive's stage: how many heights were left to rule out at the last `offer`, scaled so that
    /// one choice lowers the stage by 1 or 2.
    pub fn stage(&self, side: usize) -> usize {
        let heights: u32 = self.sizes.iter().map(|&size| u32::from(size)).sum();
        (heights as usize - self.sizes.len()) * 3 / (2 * side)
    }

    /// The house with the fewest places (but several) for the tallest open height, and that
    /// height's bit. `None` unless `is_tall_first` is set and the height is in the taller half.
    fn tallest_open(&mut self, houses: &Houses) -> Option<(usize, usize)> {
        self.is_tall_first.then_some(())?;
        let cells = self.domains.iter().zip(&self.sizes);
        let open = cells.fold(0, |all, (&domain, &size)| all | if size > 1 { domain } else { 0 });
        let bit = open.checked_ilog2().map(|bit| bit as usize)?;
        (bit >= houses.side() / 2).then_some(())?;
        self.places.fill(0);
        for (row, domains) in self.domains.chunks_exact(houses.side()).enumerate() {
            let columns = domains.iter().rfold(0, |set, domain| set << 1 | domain >> bit & 1);
            let cells = bits(columns).map(|column| row * houses.side() + column);
            for incidence in cells.flat_map(|cell| houses.of(cell)) {
                self.places[incidence.house()] += 1;
            }
        }
        Some((fewest_of_several(&self.places)?, bit))
    }

    /// The relative chance of a choice. A height is likelier in a cell that has few other heights,
    /// and whose row and column have few other places for it. The square root softens both effects.
    #[inline(always)]
    fn promise(&self, houses: &Houses, cell: usize, bit: usize) -> f64 {
        let demand = |cell: usize| {
            DEMANDS[usize::from(self.sizes[cell])] * (self.domains[cell] >> bit & 1) as u32
        };
        let (side, own) = (houses.side(), demand(cell));
        let (left, top) = (cell - cell % side, cell % side);
        let (mut in_row, mut in_column) = (0, 0);
        for step in 0..side {
            in_row += demand(left + step);
            in_column += demand(top + step * side);
        }
        let room = |all: u32| f64::from((all - own).max(DEMANDS[MAX_SIDE]));
        (f64::from(own) / (room(in_row) * room(in_column))).sqrt()
    }
}

/// The first index of the smallest of the `counts` that are above one.
fn fewest_of_several(counts: &[u8]) -> Option<usize> {
    // Subtracting 2 wraps 0 and 1 around to the largest values, which spares a branch.
    let fewest = counts.iter().map(|count| count.wrapping_sub(2)).min()?.checked_add(2)?;
    counts.iter().position(|&count| count == fewest)
}
