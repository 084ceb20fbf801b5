//! The fast path: backtracking over a board that lives in vector registers. One search loop drives
//! any of three kernels, each a board with its own propagation and branching: narrow (up to side
//! 9), wide (10 to 16) and variant (the narrow board with any houses and constraints).
//!
//! The narrow and wide kernels handle only rows, columns, rectangular boxes and edge counts.

#[allow(unsafe_code)]
mod instructions;
mod lanes;
mod narrow;
mod portfolio;
mod search;
mod tally;
mod wide;

pub(super) use portfolio::FastPath;

use self::portfolio::Portfolio;
use super::Tuning;
use crate::model::constraints::View;
use crate::model::{Constraint, Houses, Model};

/// `None` unless a kernel supports `model`, and is likely to beat clause learning on it.
pub(super) fn fast_path(model: &Model, tuning: &Tuning) -> Option<Box<dyn FastPath>> {
    tuning.has_fast_path.then_some(())?;
    Portfolio::<narrow::Narrow>::boxed(model, tuning)
        .or_else(|| Portfolio::<narrow::variant::Variant>::boxed(model, tuning))
        .or_else(|| Portfolio::<wide::Wide>::boxed(model, tuning))
}

/// The views (edge counts) of `model`, whose boxes have `band` rows. `None` if it has parks, any
/// other constraint, or houses besides its rows, columns and those boxes.
fn views(model: &Model, band: usize) -> Option<Vec<View>> {
    let (houses, kinds) = (model.houses(), if band > 1 { 3 } else { 2 });
    (houses.parks() == 0 && houses.count() == kinds * houses.side()).then_some(())?;
    let mut views = Vec::with_capacity(model.constraints().len());
    for constraint in model.constraints() {
        let Constraint::View(view) = constraint else { return None };
        views.push(*view);
    }
    Some(views)
}

/// The height and width of the boxes, or `None` unless the grid has equal rectangular boxes.
fn box_size(houses: &Houses) -> Option<(usize, usize)> {
    let side = Some(houses.side()).filter(|side| houses.count() >= 3 * side)?;
    let width = houses.cells(2 * side).iter().take_while(|&&cell| usize::from(cell) < side).count();
    let height = side.checked_div(width).filter(|height| height * width == side)?;
    let is_box = |house: usize| {
        let corner = houses.cell(house, 0);
        let is_aligned = (corner / side).is_multiple_of(height) && corner.is_multiple_of(width);
        let mut rows = houses.cells(house).chunks_exact(width).zip((corner as u16..).step_by(side));
        is_aligned && rows.all(|(row, first)| row.iter().copied().eq((first..).take(width)))
    };
    (height > 1 && width > 1 && (2 * side..3 * side).all(is_box)).then_some((height, width))
}
