//! [`Lanes`] in one AVX2 register. The same code is compiled a second time for processors with
//! AVX-512, which gives it twice as many registers and logic instructions of three operands.
//!
//! The vector type is private, and [`advance`] is the only entry to code that uses it. That
//! function requires a [`Detected`], so each intrinsic here runs on a processor that has it.

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{BitAnd, BitOr, BitXor};

use super::lanes::{Lanes, Permutation, Words};
use super::search::{Backtracker, Kernel};
use crate::solver::{Run, Status};

/// Proof that this processor has the instructions.
#[derive(Clone, Copy)]
pub struct Detected {
    has_avx512: bool,
}

impl Detected {
    #[cfg(test)]
    pub fn without_avx512(self) -> Self {
        Self { has_avx512: false }
    }
}

pub fn detect() -> Option<Detected> {
    let present = is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt");
    // Processors from before VBMI2 lower their clock for AVX-512.
    let has_avx512 = is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512vl")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vbmi2");
    present.then_some(Detected { has_avx512 })
}

pub(super) fn advance<K: Kernel>(
    detected: Detected,
    backtracker: &mut Backtracker<K>,
    run: &mut Run,
    may_branch: bool,
) -> Status {
    match detected.has_avx512 {
        true => backtracker.advance::<Avx2<true>>(run, may_branch),
        false => backtracker.advance::<Avx2<false>>(run, may_branch),
    }
}

#[derive(Clone, Copy)]
struct Avx2<const HAS_AVX512: bool>(__m256i);

macro_rules! detected {
    ($call:expr) => {
        // SAFETY: the instructions were detected, as the module's comment shows.
        unsafe { $call }
    };
}

macro_rules! binary {
    ($($method:ident => $intrinsic:ident),*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self(detected!($intrinsic(self.0, other.0)))
        }
    )*};
}

impl<const HAS_AVX512: bool> BitAnd for Avx2<HAS_AVX512> {
    type Output = Self;
    binary!(bitand => _mm256_and_si256);
}

impl<const HAS_AVX512: bool> BitOr for Avx2<HAS_AVX512> {
    type Output = Self;
    binary!(bitor => _mm256_or_si256);
}

impl<const HAS_AVX512: bool> BitXor for Avx2<HAS_AVX512> {
    type Output = Self;
    binary!(bitxor => _mm256_xor_si256);
}

impl<const HAS_AVX512: bool> Avx2<HAS_AVX512> {
    /// Byte `i` gets byte `i ^ distance`, for a distance below 16.
    #[inline(always)]
    fn bytes_exchanged(self, distance: i8) -> Self {
        let (low, high) = (0x0706_0504_0302_0100, 0x0f0e_0d0c_0b0a_0908);
        let identity = detected!(_mm256_set_epi64x(high, low, high, low));
        let sources = detected!(_mm256_xor_si256(identity, _mm256_set1_epi8(distance)));
        Self(detected!(_mm256_shuffle_epi8(self.0, sources)))
    }
}

impl<const HAS_AVX512: bool> Lanes for Avx2<HAS_AVX512> {
    #[inline(always)]
    fn compiled<R>(kernel: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_avx2<R>(kernel: impl FnOnce() -> R) -> R {
            kernel()
        }
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512vl,avx512bw")]
        fn with_avx512<R>(kernel: impl FnOnce() -> R) -> R {
            kernel()
        }
        if HAS_AVX512 { detected!(with_avx512(kernel)) } else { detected!(with_avx2(kernel)) }
    }

    #[inline(always)]
    fn load(words: &Words) -> Self {
        // SAFETY: both types are 32 bytes in which every bit pattern is valid.
        Self(unsafe { transmute::<Words, __m256i>(*words) })
    }

    #[inline(always)]
    fn words(self) -> Words {
        // SAFETY: as in `load`.
        unsafe { transmute::<__m256i, Words>(self.0) }
    }

    #[inline(always)]
    fn splat(word: u16) -> Self {
        Self(detected!(_mm256_set1_epi16(word as i16)))
    }

    binary!(
        plus => _mm256_add_epi16,
        minus => _mm256_sub_epi16,
        times => _mm256_mullo_epi16,
        max => _mm256_max_epu16,
        equals => _mm256_cmpeq_epi16,
        bytes_equal => _mm256_cmpeq_epi8
    );

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(detected!(_mm256_andnot_si256(other.0, self.0)))
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 16]) -> Self {
        // SAFETY: both types are 32 bytes in which every bit pattern is valid.
        let table = unsafe { transmute::<[[u8; 16]; 2], __m256i>([*table; 2]) };
        Self(detected!(_mm256_shuffle_epi8(table, self.0)))
    }

    #[inline(always)]
    fn bytes_doubled(self) -> Self {
        Self(detected!(_mm256_add_epi8(self.0, self.0)))
    }

    #[inline(always)]
    fn bytes_swapped(self) -> Self {
        self.bytes_exchanged(1)
    }

    #[inline(always)]
    fn shifted_down<const BITS: i32>(self) -> Self {
        Self(detected!(_mm256_srli_epi16::<BITS>(self.0)))
    }

    #[inline(always)]
    fn exchanged<const DISTANCE: usize>(self) -> Self {
        match DISTANCE {
            8 => Self(detected!(_mm256_permute2x128_si256::<1>(self.0, self.0))),
            _ => self.bytes_exchanged(2 * DISTANCE as i8),
        }
    }

    #[inline(always)]
    fn permuted(self, permutation: &Permutation) -> Self {
        if HAS_AVX512 {
            let sources = Self::load(&permutation.lanes).0;
            return Self(detected!(_mm256_permutexvar_epi16(sources, self.0)));
        }
        let ([own, other], swapped) = (&permutation.halves, self.exchanged::<8>());
        Self(detected!(_mm256_shuffle_epi8(self.0, Self::load(own).0)))
            | Self(detected!(_mm256_shuffle_epi8(swapped.0, Self::load(other).0)))
    }

    /// Three rounds of interleaving transpose each 8x8 block. The off-diagonal blocks then swap.
    #[inline(always)]
    fn transpose(rows: &mut [Self; 16]) {
        for _ in 0..3 {
            let (before, pairs) = (*rows, rows.as_chunks_mut::<2>().0);
            for (first, [low, high]) in [0, 1, 2, 3, 8, 9, 10, 11].into_iter().zip(pairs) {
                let (a, b) = (before[first].0, before[first + 4].0);
                *low = Self(detected!(_mm256_unpacklo_epi16(a, b)));
                *high = Self(detected!(_mm256_unpackhi_epi16(a, b)));
            }
        }
        for row in 0..8 {
            let (a, b) = (rows[row].0, rows[row + 8].0);
            rows[row] = Self(detected!(_mm256_permute2x128_si256::<0x20>(a, b)));
            rows[row + 8] = Self(detected!(_mm256_permute2x128_si256::<0x31>(a, b)));
        }
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        detected!(_mm256_testz_si256(self.0, self.0)) != 0
    }

    #[inline(always)]
    fn occupied(self) -> u16 {
        let vacant = self.vacant().0;
        let (low, high) =
            detected!((_mm256_castsi256_si128(vacant), _mm256_extracti128_si256::<1>(vacant)));
        !detected!(_mm_movemask_epi8(_mm_packs_epi16(low, high))) as u16
    }
}
