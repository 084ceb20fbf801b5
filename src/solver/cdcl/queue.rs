//! A first-in, first-out set of small indices.

pub struct Queue {
    /// A ring whose length is a power of two, with a slot to spare.
    ring: Vec<u32>,
    is_queued: Vec<bool>,
    head: usize,
    tail: usize,
}

impl Queue {
    pub fn new(size: usize) -> Self {
        let ring = vec![0; (size + 1).next_power_of_two()];
        Self { ring, is_queued: vec![false; size], head: 0, tail: 0 }
    }

    /// Queues `index` if it is `wanted` and new. Neither is predictable, so the code has no branch.
    #[inline(always)]
    pub fn push_if(&mut self, index: usize, wanted: bool) {
        let is_new = wanted & !self.is_queued[index];
        self.is_queued[index] |= wanted;
        self.ring[self.tail] = index as u32;
        self.tail = (self.tail + usize::from(is_new)) & (self.ring.len() - 1);
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<usize> {
        if self.head == self.tail {
            return None;
        }
        let index = self.ring[self.head] as usize;
        self.head = (self.head + 1) & (self.ring.len() - 1);
        self.is_queued[index] = false;
        Some(index)
    }

    pub fn clear(&mut self) {
        while self.pop().is_some() {}
    }
}
