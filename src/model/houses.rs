//! The houses as data. A house is a set of cells that holds each building once, and parks in any
//! remaining cells.
//!
//! The rows come first, then the columns, any boxes, any diagonals, and the houses that clues add.

use super::Domain;
use crate::puzzle::{Heights, Shape};

/// The most houses in a model, so that an index fits in a byte. A grid has at most 194 of its own,
/// and its clues may add more.
const MOST_HOUSES: usize = 255;

/// A cell's place in one of its houses.
#[derive(Clone, Copy, Debug, Default)]
pub struct Incidence {
    house: u8,
    position: u8,
}

impl Incidence {
    #[inline(always)]
    pub fn house(self) -> usize {
        self.house.into()
    }

    #[inline(always)]
    pub fn position(self) -> usize {
        self.position.into()
    }
}

#[derive(Debug)]
pub struct Houses {
    side: usize,
    heights: Heights,
    /// The cells of all houses, one house after another, with `side` cells each.
    cells: Vec<u16>,
    /// The incidences of all cells, one cell after another. `spans` has each cell's range.
    incidences: Vec<Incidence>,
    spans: Vec<[u16; 2]>,
}

impl Houses {
    pub(super) fn new(shape: &Shape) -> Self {
        Self::of_cells(shape.side(), shape.heights(), shape.houses())
    }

    fn of_cells(side: usize, heights: Heights, cells: Vec<u16>) -> Self {
        let (mut spans, mut start) = (vec![[0; 2]; side * side], 0);
        cells.iter().for_each(|&cell| spans[usize::from(cell)][1] += 1);
        for span in &mut spans {
            (*span, start) = ([start; 2], start + span[1]);
        }
        let mut incidences = vec![Incidence::default(); cells.len()];
        for (members, house) in cells.chunks_exact(side).zip(0..) {
            for (&cell, position) in members.iter().zip(0..) {
                let end = &mut spans[usize::from(cell)][1];
                incidences[usize::from(*end)] = Incidence { house, position };
                *end += 1;
            }
        }
        Self { side, heights, cells, incidences, spans }
    }

    /// These houses plus `cells`, if requiring those cells to differ makes them a new house.
    pub(super) fn with(&self, cells: &[usize]) -> Option<Self> {
        let may_fit = cells.len() == self.side && self.parks() <= 1 && self.count() < MOST_HOUSES;
        may_fit.then_some(())?;
        let mut members = Vec::from_iter(cells.iter().map(|&cell| cell as u16));
        members.sort_unstable();
        members.dedup();
        let is_new = members.len() == self.side
            && self.cells.chunks(self.side).all(|house| house != members);
        is_new
            .then(|| Self::of_cells(self.side, self.heights, [&self.cells[..], &members].concat()))
    }

    pub fn side(&self) -> usize {
        self.side
    }

    pub fn heights(&self) -> Heights {
        self.heights
    }

    /// The number of parks in each house.
    pub fn parks(&self) -> usize {
        self.side - usize::from(self.heights.tallest)
    }

    /// The set of heights that occur once in a house: all of them, except 0 with several parks.
    pub fn unrepeated(&self) -> Domain {
        self.heights.all() & !Domain::from(self.parks() > 1)
    }

    pub fn count(&self) -> usize {
        self.cells.len() / self.side
    }

    #[inline(always)]
    pub fn cells(&self, house: usize) -> &[u16] {
        &self.cells[house * self.side..][..self.side]
    }

    pub fn members(&self, house: usize) -> impl Iterator<Item = usize> {
        self.cells(house).iter().map(|&cell| cell.into())
    }

    #[inline(always)]
    pub fn cell(&self, house: usize, position: usize) -> usize {
        self.cells[house * self.side + position].into()
    }

    /// The houses of a variable: none unless it is a cell.
    #[inline(always)]
    pub fn of(&self, variable: usize) -> &[Incidence] {
        let Some(&[start, end]) = self.spans.get(variable) else { return &[] };
        &self.incidences[start.into()..end.into()]
    }

    pub fn contains(&self, house: usize, variable: usize) -> bool {
        self.of(variable).iter().any(|incidence| incidence.house() == house)
    }

    /// Whether two cells must differ because they share a house. With several parks, none must.
    pub fn keep_apart(&self, first: usize, second: usize) -> bool {
        self.parks() <= 1
            && first != second
            && self.of(first).iter().any(|incidence| self.contains(incidence.house(), second))
    }

    pub fn keep_all_apart(&self, cells: &[usize]) -> bool {
        pairs(cells).all(|[first, second]| self.keep_apart(first, second))
    }

    /// A few houses, chosen greedily, such that any two of `cells` that a house keeps apart share
    /// one of these.
    pub fn keeping_apart(&self, cells: &[usize]) -> Vec<usize> {
        let apart = pairs(cells).filter(|&[first, second]| self.keep_apart(first, second));
        let (mut pairs, mut chosen) = (Vec::from_iter(apart), Vec::new());
        while !pairs.is_empty() {
            let held =
                |&house: &usize| pairs.iter().filter(|&pair| self.has_all(house, pair)).count();
            let all = cells.iter().flat_map(|&cell| self.of(cell)).map(|each| each.house());
            let house = all.rev().max_by_key(held).expect("a cell has a row");
            pairs.retain(|pair| !self.has_all(house, pair));
            chosen.push(house);
        }
        chosen
    }

    pub fn has_all(&self, house: usize, cells: &[usize]) -> bool {
        cells.iter().all(|&cell| self.contains(house, cell))
    }

    /// Whether `cells` must differ because one house contains them all.
    pub fn hold_together(&self, cells: &[usize]) -> bool {
        self.keep_all_apart(cells)
            && self.of(cells[0]).iter().any(|place| self.has_all(place.house(), cells))
    }
}

pub fn has_repeat(cells: &[usize]) -> bool {
    pairs(cells).any(|[one, other]| one == other)
}

/// Each pair of `cells`, the earlier one first.
pub fn pairs(cells: &[usize]) -> impl Iterator<Item = [usize; 2]> {
    (1..cells.len()).flat_map(move |end| cells[..end].iter().map(move |&cell| [cell, cells[end]]))
}
