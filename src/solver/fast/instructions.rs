//! Chooses the vector instructions with which a kernel runs.
//!
//! [`advance`] names a vector type other than [`Baseline`] only after it has matched a [`Level`],
//! which is the proof that the processor has those instructions.

use fearless_simd::{Level, u16x16};

use super::lanes::Lanes;
use super::search::{Backtracker, Kernel};
use crate::solver::{Run, Status};

/// The instructions that every processor of this architecture has.
#[cfg(target_arch = "x86_64")]
pub type Baseline = u16x16<fearless_simd::Sse2>;
#[cfg(target_arch = "aarch64")]
pub type Baseline = u16x16<fearless_simd::Neon>;
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
pub type Baseline = u16x16<fearless_simd::Fallback>;

macro_rules! implement_lanes {
    ($($architecture:literal $name:ident),*) => {$(
        #[cfg(target_arch = $architecture)]
        impl Lanes for u16x16<fearless_simd::$name> {
            type Simd = fearless_simd::$name;
            // SAFETY: the processor has these instructions: see the module's comment.
            const SIMD: Self::Simd = unsafe { Self::Simd::assume_supported() };
        }
    )*};
}

implement_lanes!("x86_64" Sse2, "x86_64" Avx2, "x86_64" Avx512, "aarch64" Neon);

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
impl Lanes for Baseline {
    type Simd = fearless_simd::Fallback;
    const SIMD: Self::Simd = Self::Simd::new();
}

/// Runs [`Backtracker::advance`] with the instructions that `run` names.
pub(super) fn advance<K: Kernel>(
    search: &mut Backtracker<K>,
    run: &mut Run,
    may_branch: bool,
) -> Status {
    match run.tuning.instructions {
        // AVX-512 runs the same code as AVX2, but with twice as many registers.
        #[cfg(target_arch = "x86_64")]
        Level::Avx512(_) => search.advance::<u16x16<fearless_simd::Avx512>>(run, may_branch),
        #[cfg(target_arch = "x86_64")]
        Level::Avx2(_) => search.advance::<u16x16<fearless_simd::Avx2>>(run, may_branch),
        _ => search.advance::<Baseline>(run, may_branch),
    }
}
