//! The kernels' vector type, which has sixteen 16-bit lanes.
//!
//! Every instruction set gives the same bits, so that the order of solutions does not depend on the
//! processor.

use std::array::from_fn;
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Not, Shr, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32, u16x16};

pub const LANES: usize = 16;

/// A vector as it is stored in memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(32))]
pub struct Words(pub [u16; LANES]);

impl Words {
    #[inline(always)]
    pub fn map(self, change: impl Fn(u16) -> u16) -> Self {
        Self(from_fn(|lane| change(self.0[lane])))
    }

    /// The argument of [`Lanes::permuted`] with which each lane copies the lane `source(lane)`.
    #[inline(always)]
    pub fn permutation(source: impl Fn(usize) -> usize) -> Self {
        Self(from_fn(|lane| 0x0100 + 0x0202 * source(lane) as u16))
    }
}

impl BitAnd for Words {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|lane| self.0[lane] & other.0[lane]))
    }
}

/// A vector in registers. Its operators work lane by lane, and wrap around.
pub trait Lanes:
    Copy
    + From<u16x16<Self::Simd>>
    + Into<u16x16<Self::Simd>>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Shr<u32, Output = Self>
{
    /// The instruction set, and the proof that this processor has it.
    type Simd: Simd;
    const SIMD: Self::Simd;

    /// Runs the closure `kernel`, compiled for this instruction set. All that it calls must be
    /// inlined, or its vector instructions become function calls.
    #[inline(always)]
    fn compiled<R>(kernel: impl FnOnce() -> R) -> R {
        Self::SIMD.vectorize(kernel)
    }

    #[inline(always)]
    fn load(words: &Words) -> Self {
        u16x16::load_array_ref(Self::SIMD, &words.0).into()
    }

    #[inline(always)]
    fn words(self) -> Words {
        Words(self.into().to_array())
    }

    #[inline(always)]
    fn splat(word: u16) -> Self {
        Self::SIMD.splat_u16x16(word).into()
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self & !other
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        self.into().max(other.into()).into()
    }

    /// Replaces each lane by its entry in `table`. Lanes must be below 16, and entry 0 must be 0.
    #[inline(always)]
    fn look_up(self, table: &[u8; 16]) -> Self {
        let table = u8x32::block_splat(u8x16::load_array_ref(Self::SIMD, table));
        u16x16::from_bytes(table.swizzle_dyn_within_blocks(self.into().to_bytes())).into()
    }

    /// All ones in the lanes that are equal.
    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        self.into().simd_eq(other.into()).to_vector().cast_unsigned().into()
    }

    /// All ones in the bytes that are equal.
    #[inline(always)]
    fn bytes_equal(self, other: Self) -> Self {
        let is_equal = self.into().to_bytes().simd_eq(other.into().to_bytes());
        u16x16::from_bytes(is_equal.to_vector().to_bytes()).into()
    }

    /// Shifts each byte up by one bit.
    #[inline(always)]
    fn bytes_doubled(self) -> Self {
        u16x16::from_bytes(self.into().to_bytes() + self.into().to_bytes()).into()
    }

    #[inline(always)]
    fn bytes_swapped(self) -> Self {
        self.into().swap_bytes().into()
    }

    /// Lane `i` gets lane `i ^ DISTANCE`, for a `DISTANCE` of 1, 2, 4 or 8.
    #[inline(always)]
    fn exchanged<const DISTANCE: usize>(self) -> Self {
        if DISTANCE == 8 {
            return self.into().rotate_elements_left::<8>().into();
        }
        let sources = Self::load(&Words::permutation(|lane| (lane % 8) ^ DISTANCE));
        self.into().swizzle_dyn_within_blocks(sources.into().to_bytes()).into()
    }

    #[inline(always)]
    fn permuted(self, permutation: &Words) -> Self {
        self.into().swizzle_dyn(Self::load(permutation).into().to_bytes()).into()
    }

    /// Three rounds of interleaving transpose each 8x8 block. The off-diagonal blocks then swap.
    #[inline(always)]
    fn transpose(rows: &mut [Self; LANES]) {
        // The rounds are written out, because in a loop the rows would not stay in registers.
        *rows = interleaved(&interleaved(&interleaved(rows)));
        for row in 0..8 {
            let ((a, b), (c, d)) = (rows[row].into().split(), rows[row + 8].into().split());
            (rows[row], rows[row + 8]) = (a.combine(c).into(), b.combine(d).into());
        }
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self.into().simd_eq(0).all_true()
    }

    /// A bit for each lane that is not zero.
    #[inline(always)]
    fn occupied(self) -> u16 {
        !self.into().simd_eq(0).to_bitmask() as u16
    }

    #[inline(always)]
    fn zero() -> Self {
        Self::splat(0)
    }

    /// All ones in the lanes that are zero.
    #[inline(always)]
    fn vacant(self) -> Self {
        self.equals(Self::zero())
    }

    /// All ones in the lanes whose bit is clear in `set`.
    #[inline(always)]
    fn outside(set: u16) -> Self {
        (Self::splat(set) & Self::load(&Words(from_fn(|lane| 1 << lane)))).vacant()
    }

    /// The number of bits set in each lane. Only the lowest nine bits may be set.
    #[inline(always)]
    fn sizes(self) -> Self {
        const BIT_COUNT: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
        let (low, high) = (self >> 1 & Self::splat(15), self >> 5);
        low.look_up(&BIT_COUNT) + high.look_up(&BIT_COUNT) + (self & Self::splat(1))
    }

    /// In each lane, all the bits above the lowest set bit.
    #[inline(always)]
    fn above(self) -> Self {
        self ^ (Self::zero() - self)
    }

    /// In each lane, all the bits below the highest set bit.
    #[inline(always)]
    fn below(self) -> Self {
        let bits = self >> 1 | self >> 2;
        let bits = bits | bits >> 2;
        let bits = bits | bits >> 4;
        bits | bits >> 8
    }

    /// Keeps the lanes in which `condition` is not zero, and clears the others.
    #[inline(always)]
    fn where_any(self, condition: Self) -> Self {
        self.without(condition.vacant())
    }

    /// Clears the lowest set bit of each lane, so a domain of one height becomes zero.
    #[inline(always)]
    fn rest(self) -> Self {
        self & (self - Self::splat(1))
    }
}

/// Within each 8x8 block, interleaves the lanes of each row with those of the row four below it.
#[inline(always)]
fn interleaved<L: Lanes>(rows: &[L; LANES]) -> [L; LANES] {
    let mut result = *rows;
    for (first, [low, high]) in [0, 1, 2, 3, 8, 9, 10, 11].into_iter().zip(result.as_chunks_mut().0)
    {
        let (upper, lower) = (rows[first].into(), rows[first + 4].into());
        // The compiler finds the one instruction for this only in the form that suits the registers.
        if <L::Simd as Simd>::u16s::LEN < LANES {
            let ((a, b), (c, d)) = (upper.split(), lower.split());
            *low = a.zip_low(c).combine(b.zip_low(d)).into();
            *high = a.zip_high(c).combine(b.zip_high(d)).into();
        } else {
            let sources = Words::permutation(|lane| lane / 8 * 8 + lane % 8 / 2 + lane % 2 * LANES);
            let sources = L::load(&sources).into().to_bytes();
            *low = upper.concat_swizzle_dyn(lower, sources).into();
            *high = upper.concat_swizzle_dyn(lower, sources + 8).into();
        }
    }
    result
}
