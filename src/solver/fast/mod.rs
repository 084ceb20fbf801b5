//! The fast path: backtracking over a board that lives in vector registers. One search loop drives
//! any of three kernels, each a board with its own propagation and branching: narrow (up to side
//! 9), wide (10 to 16) and variant (the narrow board with any houses and constraints).
//!
//! The narrow and wide kernels handle only rows, columns, rectangular boxes and edge counts.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
mod lanes;
mod narrow;
#[cfg(target_arch = "aarch64")]
#[allow(unsafe_code)]
mod neon;
mod portfolio;
mod search;
mod wide;

pub(super) use portfolio::FastPath;

use self::lanes::{Lanes, Words};
use self::portfolio::Portfolio;
use self::search::{Backtracker, Kernel};
use super::{Run, Status, Tuning};
use crate::model::constraints::View;
use crate::model::{Constraint, Houses, Model};

/// `None` unless a kernel supports `model`, and is likely to beat clause learning on it.
pub(super) fn fast_path(model: &Model, tuning: &Tuning) -> Option<Box<dyn FastPath>> {
    Portfolio::<narrow::Narrow>::boxed(model, tuning)
        .or_else(|| Portfolio::<narrow::variant::Variant>::boxed(model, tuning))
        .or_else(|| Portfolio::<wide::Wide>::boxed(model, tuning))
}

/// The views (edge counts) of `model`, or `None` if it has any other constraint.
fn views(model: &Model) -> Option<Vec<View>> {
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
    let is_rectangle = |house: usize| {
        let (top, left) = (houses.cell(house, 0) / side, houses.cell(house, 0) % side);
        let rows = houses.cells(house).chunks_exact(width).zip(top..);
        rows.into_iter().all(|(cells, row)| {
            left.is_multiple_of(width)
                && cells
                    .iter()
                    .copied()
                    .eq((row * side + left..).map(|cell| cell as u16).take(width))
        })
    };
    let is_aligned = |house| (houses.cell(house, 0) / side).is_multiple_of(height);
    (height > 1
        && width > 1
        && (2 * side..3 * side).all(|house| is_aligned(house) && is_rectangle(house)))
    .then_some((height, width))
}

#[derive(Clone, Copy)]
pub enum Instructions {
    #[cfg_attr(target_arch = "aarch64", allow(dead_code))]
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Detected),
    #[cfg(target_arch = "aarch64")]
    Neon,
}

impl Instructions {
    pub fn best() -> Self {
        #[cfg(target_arch = "x86_64")]
        return avx2::detect().map_or(Self::Portable, Self::Avx2);
        #[cfg(target_arch = "aarch64")]
        return Self::Neon;
        #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
        Self::Portable
    }

    #[cfg(test)]
    pub fn without_avx512() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Self::Avx2(detected) = Self::best() {
            return Self::Avx2(detected.without_avx512());
        }
        Self::best()
    }

    fn advance<K: Kernel>(
        self,
        backtracker: &mut Backtracker<K>,
        run: &mut Run,
        may_branch: bool,
    ) -> Status {
        match self {
            Self::Portable => advance_with::<Words, K>(backtracker, run, may_branch),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(detected) => avx2::advance(detected, backtracker, run, may_branch),
            #[cfg(target_arch = "aarch64")]
            Self::Neon => advance_with::<neon::Neon, K>(backtracker, run, may_branch),
        }
    }
}

fn advance_with<L: Lanes, K: Kernel>(
    backtracker: &mut Backtracker<K>,
    run: &mut Run,
    may_branch: bool,
) -> Status {
    L::compiled(
        #[inline(always)]
        || backtracker.advance::<L>(run, may_branch),
    )
}
