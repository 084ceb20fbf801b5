use super::*;
use crate::testing::{random_line, tuples, union};

#[test]
fn the_filter_is_exact() {
    let (mut random, mut possible) = (fastrand::Rng::with_seed(1), 0);
    for count in (1..=MAX_SIDE).cycle().take(900) {
        let line = &random_line(MAX_SIDE, &mut random)[..count];
        let mut sums = random.u32(..) & random.u32(..) | u32::from(count == MAX_SIDE);
        let sum = |tuple: &[u8]| {
            1 << (tuple.iter().map(|&height| usize::from(height) - 1).sum::<usize>()
                - least_sum(count))
        };
        let ways =
            Vec::from_iter(tuples(line, true).into_iter().filter(|tuple| sums & sum(tuple) != 0));
        let mut domains = Vec::from_iter(line.iter().map(|&domain| domain as u16));
        let needed = filter::<Words>(&mut domains, 0, &mut sums);
        assert_eq!(needed.is_none(), ways.is_empty());
        if let Some(needed) = needed {
            possible += 1;
            let is_needed =
                |bit: usize| count > 1 && ways.iter().all(|way| way.contains(&(bit as u8 + 1)));
            assert!(bits(needed.into()).eq((0..MAX_SIDE).filter(|&bit| is_needed(bit))));
            assert_eq!(sums, ways.iter().fold(0, |all, way| all | sum(way)));
            assert!(domains.into_iter().map(u64::from).eq(union(count, ways)));
        }
    }
    assert!(possible > 300, "{possible}");
}
