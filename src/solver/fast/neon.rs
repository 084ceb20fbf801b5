//! [`Lanes`] in two NEON registers. Every 64-bit Arm processor has them.

use std::arch::aarch64::*;
use std::mem::transmute;
use std::ops::{BitAnd, BitOr, BitXor};

use super::lanes::{Lanes, Permutation, Words};

#[derive(Clone, Copy)]
pub struct Neon([uint16x8_t; 2]);

macro_rules! neon {
    ($call:expr) => {
        // SAFETY: this target has NEON, and every bit pattern is valid in all the types here.
        unsafe { $call }
    };
}

/// Evaluates an expression once for each half of its one or two vector operands.
macro_rules! each {
    ($($name:ident = $vector:expr),+ => $half:expr) => {
        Self(neon!([{ $(let $name = $vector.0[0];)+ $half }, { $(let $name = $vector.0[1];)+ $half }]))
    };
}

macro_rules! binary {
    ($($method:ident => $intrinsic:ident),*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            each!(a = self, b = other => $intrinsic(a, b))
        }
    )*};
}

impl BitAnd for Neon {
    type Output = Self;
    binary!(bitand => vandq_u16);
}

impl BitOr for Neon {
    type Output = Self;
    binary!(bitor => vorrq_u16);
}

impl BitXor for Neon {
    type Output = Self;
    binary!(bitxor => veorq_u16);
}

impl Lanes for Neon {
    #[inline(never)]
    fn compiled<R>(kernel: impl FnOnce() -> R) -> R {
        kernel()
    }

    #[inline(always)]
    fn load(words: &Words) -> Self {
        Self(neon!(transmute::<Words, [uint16x8_t; 2]>(*words)))
    }

    #[inline(always)]
    fn words(self) -> Words {
        neon!(transmute::<[uint16x8_t; 2], Words>(self.0))
    }

    #[inline(always)]
    fn splat(word: u16) -> Self {
        Self([neon!(vdupq_n_u16(word)); 2])
    }

    binary!(without => vbicq_u16, plus => vaddq_u16, minus => vsubq_u16, times => vmulq_u16, max => vmaxq_u16, equals => vceqq_u16);

    #[inline(always)]
    fn look_up(self, table: &[u8; 16]) -> Self {
        let table = neon!(transmute::<[u8; 16], uint8x16_t>(*table));
        each!(a = self => vreinterpretq_u16_u8(vqtbl1q_u8(table, vreinterpretq_u8_u16(a))))
    }

    #[inline(always)]
    fn bytes_equal(self, other: Self) -> Self {
        each!(a = self, b = other => vreinterpretq_u16_u8(vceqq_u8(vreinterpretq_u8_u16(a), vreinterpretq_u8_u16(b))))
    }

    #[inline(always)]
    fn bytes_doubled(self) -> Self {
        each!(a = self => vreinterpretq_u16_u8(vshlq_n_u8::<1>(vreinterpretq_u8_u16(a))))
    }

    #[inline(always)]
    fn bytes_swapped(self) -> Self {
        each!(a = self => vreinterpretq_u16_u8(vrev16q_u8(vreinterpretq_u8_u16(a))))
    }

    #[inline(always)]
    fn shifted_down<const BITS: i32>(self) -> Self {
        each!(a = self => vshrq_n_u16::<BITS>(a))
    }

    #[inline(always)]
    fn exchanged<const DISTANCE: usize>(self) -> Self {
        match DISTANCE {
            1 => each!(a = self => vrev32q_u16(a)),
            2 => each!(a = self => vreinterpretq_u16_u32(vrev64q_u32(vreinterpretq_u32_u16(a)))),
            4 => each!(a = self => vextq_u16::<4>(a, a)),
            _ => Self([self.0[1], self.0[0]]),
        }
    }

    #[inline(always)]
    fn permuted(self, permutation: &Permutation) -> Self {
        let bytes =
            Self::load(&permutation.lanes).times(Self::splat(0x0202)).plus(Self::splat(0x0100));
        let table =
            neon!(uint8x16x2_t(vreinterpretq_u8_u16(self.0[0]), vreinterpretq_u8_u16(self.0[1])));
        each!(a = bytes => vreinterpretq_u16_u8(vqtbl2q_u8(table, vreinterpretq_u8_u16(a))))
    }

    /// Three rounds of interleaving transpose each 8x8 block. The off-diagonal blocks then swap.
    #[inline(always)]
    fn transpose(rows: &mut [Self; 16]) {
        for _ in 0..3 {
            let before = *rows;
            for (first, pair) in [0, 1, 2, 3, 8, 9, 10, 11].into_iter().zip(rows.as_chunks_mut().0)
            {
                let (upper, lower) = (before[first], before[first + 4]);
                *pair = [
                    each!(a = upper, b = lower => vzip1q_u16(a, b)),
                    each!(a = upper, b = lower => vzip2q_u16(a, b)),
                ];
            }
        }
        for row in 0..8 {
            (rows[row].0[1], rows[row + 8].0[0]) = (rows[row + 8].0[0], rows[row].0[1]);
        }
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        neon!(vmaxvq_u16(vorrq_u16(self.0[0], self.0[1]))) == 0
    }

    #[inline(always)]
    fn occupied(self) -> u16 {
        let bits = Self::load(&Words(std::array::from_fn(|lane| 1 << lane))).where_any(self);
        neon!(vaddvq_u16(vorrq_u16(bits.0[0], bits.0[1])))
    }
}
