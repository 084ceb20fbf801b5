//! The engine for sides up to 9: backtracking over a board that lives in vector
//! registers, with exact filtering of every line that has a clue.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
mod board;
mod branch;
mod flips;
mod houses;
mod lanes;
mod lines;
mod memo;
mod search;
mod sweep;
mod tallies;

pub use board::MAX_SIDE;
pub use search::Search;

use super::{Run, Step};

#[derive(Clone, Copy)]
pub enum Instructions {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Detected),
}

impl Instructions {
    pub fn best() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(detected) = avx2::detect() {
            return Self::Avx2(detected);
        }
        Self::Portable
    }

    pub(super) fn advance(self, search: &mut Search, run: &mut Run) -> Step {
        match self {
            Self::Portable => search.advance::<lanes::Words>(run),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(detected) => avx2::advance(detected, search, run),
        }
    }
}
