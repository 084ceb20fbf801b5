//! Summary statistics of the weights of many dives.

/// The weights are multiples of a common unit, so that they fit in floats.
#[derive(Clone, Copy, Default)]
pub struct Moments {
    pub dives: f64,
    pub sum: f64,
    pub squares: f64,
    pub greatest: f64,
}

impl Moments {
    pub fn add(&mut self, weight: f64) {
        let one = Self { dives: 1.0, sum: weight, squares: weight * weight, greatest: weight };
        *self = self.and(one);
    }

    pub fn and(self, other: Self) -> Self {
        Self {
            dives: self.dives + other.dives,
            sum: self.sum + other.sum,
            squares: self.squares + other.squares,
            greatest: self.greatest.max(other.greatest),
        }
    }

    /// The effective sample size: how many equally weighted dives would give as precise a mean.
    pub fn effective(self) -> f64 {
        if self.sum > 0.0 { self.sum * self.sum / self.squares } else { 0.0 }
    }
}
