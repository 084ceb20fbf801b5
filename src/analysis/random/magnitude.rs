//! Numbers beyond the range of a float. They do not use the system's logarithm, because its last
//! digit differs between systems.

/// `value` times 2 to the `shift`. The value is below 2^63, and the shift is not negative.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Magnitude {
    pub value: f64,
    pub shift: i32,
}

const STEP: i32 = 32;

fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((1023 + exponent) as u64) << 52)
}

impl Magnitude {
    pub fn new(value: f64) -> Self {
        Self { value: 1.0, shift: 0 }.times(value)
    }

    /// Multiplies by `factor`, which must be finite and not negative.
    pub fn times(mut self, factor: f64) -> Self {
        self.value *= factor;
        while self.value >= power_of_two(63) {
            (self.value, self.shift) = (self.value * power_of_two(-STEP), self.shift + STEP);
        }
        while self.shift > 0 && self.value < power_of_two(63 - STEP) {
            (self.value, self.shift) = (self.value * power_of_two(STEP), self.shift - STEP);
        }
        self
    }

    /// This number divided by `unit`, clamped so that its square still fits in a float.
    pub fn over(self, unit: Self) -> f64 {
        self.value / unit.value * power_of_two((self.shift - unit.shift).clamp(-400, 400))
    }

    /// The logarithm to base 2, interpolated linearly between powers of two.
    pub fn rough_logarithm(self) -> f64 {
        self.value.to_bits() as f64 * power_of_two(-52) + f64::from(self.shift - 1023)
    }
}
