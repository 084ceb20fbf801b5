//! What recent sweeps made of single lines. Among many solutions the same few
//! lines come up again and again.

use super::board::MAX_SIDE;

const SLOT_BITS: u32 = 11;

/// A line's domains, and a small number: which line it is, or whether it is settled.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Entry {
    pub domains: [u16; MAX_SIDE],
    pub tag: u16,
}

/// An empty slot matches no line, for no domain is empty before a sweep.
pub struct LineCache(Box<[(Entry, Entry)]>);

impl LineCache {
    pub fn new() -> Self {
        Self(vec![Default::default(); 1 << SLOT_BITS].into())
    }

    #[inline(always)]
    fn slot(key: &Entry) -> usize {
        let packed = key
            .domains
            .iter()
            .fold(u64::from(key.tag), |hash, &domain| hash.rotate_left(7) ^ u64::from(domain));
        (packed.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOT_BITS)) as usize
    }

    #[inline(always)]
    pub fn get(&self, key: &Entry) -> Option<Entry> {
        let (stored, result) = &self.0[Self::slot(key)];
        (stored == key).then_some(*result)
    }

    #[inline(always)]
    pub fn put(&mut self, key: Entry, result: Entry) {
        self.0[Self::slot(&key)] = (key, result);
    }
}
