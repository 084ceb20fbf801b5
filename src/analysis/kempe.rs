//! Kempe exchanges, which turn a filled grid into a similar one whose houses are also valid.

use crate::model::Houses;
use crate::puzzle::Grid;

/// Gives `cell` this `height`, by exchanging its old and new heights along their Kempe chain: the
/// cells that hold either height and are linked to `cell` by houses. `None` if either height is a
/// park and houses have several parks.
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
