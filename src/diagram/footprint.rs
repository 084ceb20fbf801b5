//! Counts the memory of all live diagrams, for a caller whose garbage collector cannot see it.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::Edge;

static BYTES_IN_USE: AtomicUsize = AtomicUsize::new(0);

pub fn bytes_in_use() -> usize {
    BYTES_IN_USE.load(Ordering::Relaxed)
}

/// One diagram's share of [`bytes_in_use`], which is given back when the diagram is dropped.
#[derive(Debug)]
pub struct Footprint(usize);

impl Footprint {
    pub fn of(layers: &[Vec<Edge>], nodes: usize, totals: &[u64]) -> Self {
        let edges: usize = layers.iter().map(Vec::capacity).sum();
        let bytes = edges * size_of::<Edge>() + nodes * size_of::<usize>() + size_of_val(totals);
        BYTES_IN_USE.fetch_add(bytes, Ordering::Relaxed);
        Self(bytes)
    }
}

impl Drop for Footprint {
    fn drop(&mut self) {
        BYTES_IN_USE.fetch_sub(self.0, Ordering::Relaxed);
    }
}
