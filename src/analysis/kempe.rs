//! A neighbour of a filled grid whose houses are in order too.

use crate::model::Houses;
use crate::puzzle::Grid;

/// Gives `cell` this `height`, by exchanging the two heights along their Kempe chain:
/// the cells that hold one of them, as far as they are linked by houses. `None` for
/// a park, if a house has several.
pub fn exchange(grid: &Grid, houses: &Houses, cell: usize, height: u8) -> Option<Grid> {
    if houses.parks() > 1 && height.min(grid.heights()[cell]) == 0 {
        return None;
    }
    let (before, mut after) = (grid.heights(), grid.clone());
    let (own, mut chain) = (before[cell], vec![cell]);
    after.heights_mut()[cell] = height;
    while let Some(cell) = chain.pop() {
        let taken = own ^ height ^ before[cell];
        for incidence in houses.of(cell) {
            let mut cells = houses.cells(incidence.house()).iter().map(|&cell| usize::from(cell));
            if let Some(holder) = cells.find(|&other| before[other] == taken)
                && std::mem::replace(&mut after.heights_mut()[holder], before[cell]) == taken
            {
                chain.push(holder);
            }
        }
    }
    Some(after)
}
