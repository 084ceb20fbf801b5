use super::*;
use crate::solver::fast::instructions::Baseline;
use crate::testing::{random_counts, random_line, supported};

/// This tests the baseline instructions. The solver's tests compare the others with them.
#[test]
fn keeps_exactly_the_heights_of_some_arrangement() {
    let mut random = fastrand::Rng::with_seed(4);
    let mut sweep = Sweep::default();
    for side in (3..=MAX_SIDE).cycle().take(560) {
        let (mut batch, mut starts, mut expected) = <(Batch, Words, Vec<_>)>::default();
        for lane in 0..LINES {
            let line = random_line(side, &mut random);
            let counts = [(); 2].map(|()| random_counts(side, &mut random) & 0xff);
            starts.0[lane] = start(counts.map(|counts| counts as u16));
            line.iter().zip(&mut batch).for_each(|(&domain, words)| words.0[lane] = domain as u16);
            expected.push(supported(&line, counts));
        }
        sweep.filter::<Baseline>(&mut batch, &starts, side);
        for (lane, expected) in expected.iter().enumerate() {
            let filtered = Vec::from_iter(batch[..side].iter().map(|at| u64::from(at.0[lane])));
            assert_eq!(&filtered, expected);
        }
    }
}
