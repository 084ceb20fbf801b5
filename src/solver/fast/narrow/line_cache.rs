//! A direct-mapped cache from the domains of a line to the result of sweeping it. Over many
//! solutions or dives, the same lines come up again and again.

use super::board::MAX_SIDE;

/// A line's domains. In a key, `tag` is the line's number. In a result, `tag` is 1 if the line's
/// clues can no longer be broken.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Entry {
    pub domains: [u16; MAX_SIDE],
    pub tag: u16,
}

/// Pairs of key and result. An empty slot matches no line, as no domain is empty before a sweep.
pub struct LineCache(Box<[(Entry, Entry)]>);

impl LineCache {
    pub fn new(slots: usize) -> Self {
        Self(vec![Default::default(); slots].into())
    }

    #[inline(always)]
    fn slot(&self, key: &Entry) -> usize {
        let pack = |hash: u64, &domain: &u16| hash.rotate_left(7) ^ u64::from(domain);
        let packed = key.domains.iter().fold(key.tag.into(), pack);
        let mixed = packed.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        ((mixed * self.0.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    pub fn get(&self, key: &Entry) -> Option<Entry> {
        let (stored, result) = &self.0[self.slot(key)];
        (stored == key).then_some(*result)
    }

    #[inline(always)]
    pub fn put(&mut self, key: Entry, result: Entry) {
        self.0[self.slot(&key)] = (key, result);
    }
}
