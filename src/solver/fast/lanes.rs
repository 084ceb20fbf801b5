//! The kernels' vector type (sixteen 16-bit lanes), and its portable implementation.
//!
//! Every implementation gives the same bits, so that the order of solutions does not depend on the
//! processor.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor};

pub const LANES: usize = 16;

/// A vector as it is stored in memory. The portable implementation computes on this form directly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(32))]
pub struct Words(pub [u16; LANES]);

/// A shuffle of a vector. `lanes` gives, for each lane of the result, the lane that it copies.
#[derive(Clone, Copy, Default)]
pub struct Permutation {
    pub lanes: Words,
    /// AVX2 shuffle masks for the sources in a lane's own half and in the other. 0x80 gives zero.
    #[cfg(target_arch = "x86_64")]
    pub halves: [Words; 2],
}

impl Permutation {
    pub fn new(source: impl Fn(usize) -> usize) -> Self {
        #[cfg(target_arch = "x86_64")]
        let bytes = |half: usize, lane: usize| match (source(lane) ^ lane) / 8 == half {
            true => 0x0100 + 0x0202 * (source(lane) % 8) as u16,
            false => 0x8080,
        };
        Self {
            lanes: Words(from_fn(|lane| source(lane) as u16)),
            #[cfg(target_arch = "x86_64")]
            halves: from_fn(|half| Words(from_fn(|lane| bytes(half, lane)))),
        }
    }
}

pub trait Lanes:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    /// Runs the closure `kernel`, compiled for this instruction set. All that it calls must be
    /// inlined, or its vector instructions become function calls.
    fn compiled<R>(kernel: impl FnOnce() -> R) -> R;

    fn load(words: &Words) -> Self;
    fn words(self) -> Words;
    fn splat(word: u16) -> Self;
    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    /// Replaces each lane by its entry in `table`. Lanes must be below 16, and entry 0 must be 0.
    fn look_up(self, table: &[u8; 16]) -> Self;
    /// All ones in the lanes that are equal.
    fn equals(self, other: Self) -> Self;
    /// All ones in the bytes that are equal.
    fn bytes_equal(self, other: Self) -> Self;
    /// Shifts each byte up by one bit.
    fn bytes_doubled(self) -> Self;
    fn bytes_swapped(self) -> Self;
    fn shifted_down<const BITS: i32>(self) -> Self;
    /// Lane `i` gets lane `i ^ DISTANCE`, for a `DISTANCE` of 1, 2, 4 or 8.
    fn exchanged<const DISTANCE: usize>(self) -> Self;
    fn permuted(self, permutation: &Permutation) -> Self;
    fn transpose(rows: &mut [Self; LANES]);
    fn is_zero(self) -> bool;
    /// A bit for each lane that is not zero.
    fn occupied(self) -> u16;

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
        let (low, high) = (self.shifted_down::<1>() & Self::splat(15), self.shifted_down::<5>());
        low.look_up(&BIT_COUNT).plus(high.look_up(&BIT_COUNT)).plus(self & Self::splat(1))
    }

    /// In each lane, all the bits above the lowest set bit.
    #[inline(always)]
    fn above(self) -> Self {
        self ^ Self::zero().minus(self)
    }

    /// In each lane, all the bits below the highest set bit.
    #[inline(always)]
    fn below(self) -> Self {
        let bits = self.shifted_down::<1>();
        let bits = bits | bits.shifted_down::<1>();
        let bits = bits | bits.shifted_down::<2>();
        let bits = bits | bits.shifted_down::<4>();
        bits | bits.shifted_down::<8>()
    }

    /// Keeps the lanes in which `condition` is not zero, and clears the others.
    #[inline(always)]
    fn where_any(self, condition: Self) -> Self {
        self.without(condition.vacant())
    }

    /// Clears the lowest set bit of each lane, so a domain of one height becomes zero.
    #[inline(always)]
    fn rest(self) -> Self {
        self & self.minus(Self::splat(1))
    }
}

impl Words {
    #[inline(always)]
    pub fn map(self, change: impl Fn(u16) -> u16) -> Self {
        Self(from_fn(|lane| change(self.0[lane])))
    }
}

/// Defines methods that `combine` each lane of one vector with the same lane of another.
macro_rules! binary {
    ($($method:ident => $combine:expr),*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self(from_fn(|lane| $combine(self.0[lane], other.0[lane])))
        }
    )*};
}

macro_rules! operators {
    ($($trait:ident::$method:ident),*) => {$(
        impl $trait for Words {
            type Output = Self;
            binary!($method => u16::$method);
        }
    )*};
}

operators!(BitAnd::bitand, BitOr::bitor, BitXor::bitxor);

impl Lanes for Words {
    #[inline(never)]
    fn compiled<R>(kernel: impl FnOnce() -> R) -> R {
        kernel()
    }

    #[inline(always)]
    fn load(words: &Words) -> Self {
        *words
    }

    #[inline(always)]
    fn words(self) -> Words {
        self
    }

    #[inline(always)]
    fn splat(word: u16) -> Self {
        Self([word; LANES])
    }

    binary!(
        without => |a: u16, b: u16| a & !b,
        plus => u16::wrapping_add,
        minus => u16::wrapping_sub,
        times => u16::wrapping_mul,
        max => Ord::max,
        equals => |a, b| if a == b { 0xffff } else { 0 }
    );

    #[inline(always)]
    fn look_up(self, table: &[u8; 16]) -> Self {
        self.map(|index| table[usize::from(index % 16)].into())
    }

    #[inline(always)]
    fn bytes_equal(self, other: Self) -> Self {
        let (low, high) = (Self::splat(0x00ff), Self::splat(0xff00));
        let difference = self ^ other;
        (difference & low).vacant() & low | (difference & high).vacant() & high
    }

    #[inline(always)]
    fn bytes_doubled(self) -> Self {
        self.map(|word| (word & 0x7f7f) << 1)
    }

    #[inline(always)]
    fn bytes_swapped(self) -> Self {
        self.map(u16::swap_bytes)
    }

    #[inline(always)]
    fn shifted_down<const BITS: i32>(self) -> Self {
        self.map(|word| word >> BITS)
    }

    #[inline(always)]
    fn exchanged<const DISTANCE: usize>(self) -> Self {
        Self(from_fn(|lane| self.0[lane ^ DISTANCE]))
    }

    #[inline(always)]
    fn permuted(self, permutation: &Permutation) -> Self {
        permutation.lanes.map(|source| self.0[usize::from(source) % LANES])
    }

    #[inline(always)]
    fn transpose(rows: &mut [Self; LANES]) {
        *rows = from_fn(|row| Self(from_fn(|lane| rows[lane].0[row])));
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    fn occupied(self) -> u16 {
        (0..LANES).fold(0, |mask, lane| mask | u16::from(self.0[lane] != 0) << lane)
    }
}
