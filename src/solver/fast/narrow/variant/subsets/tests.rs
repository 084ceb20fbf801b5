use super::*;
use crate::solver::fast::instructions::Baseline;
use crate::testing::{random_line, tuples, union};

#[test]
fn the_filter_is_exact() {
    let (mut random, mut possible) = (fastrand::Rng::with_seed(1), 0);
    for count in (1..=MAX_SIDE).cycle().take(900) {
        let mut line = random_line(MAX_SIDE, &mut random)[..count].to_vec();
        let (mut sums, kept) =
            (random.u32(..) | u32::from(count == MAX_SIDE), random.u64(..) | random.u64(..));
        let is_in_family = |set: u16| kept >> (set % 61) & 1 == 1;
        let mut family = Words::default();
        let sized = (0..512_u16).filter(|set| set.count_ones() as usize == count);
        sized.filter(|&set| is_in_family(set)).for_each(|set| insert(&mut family, set));
        // The first cell is filled, so the filter gets it as `placed` and not as a domain.
        line[0] &= line[0].wrapping_neg();
        let set = |tuple: &[u8]| tuple.iter().fold(0, |set, height| set | 1 << (height - 1));
        let sum = |tuple: &[u8]| 1 << (bits(set(tuple) as u64).sum::<usize>() - least_sum(count));
        let mut ways = tuples(&line, true);
        ways.retain(|way| sums & sum(way) != 0 && is_in_family(set(way)));
        let mut domains = Vec::from_iter(line.iter().map(|&domain| domain as u16));
        let needed =
            filter::<Baseline>(&mut domains[1..], line[0] as u16, &family, Some(&mut sums));
        assert_eq!(needed.is_none(), ways.is_empty());
        if let Some(needed) = needed {
            possible += 1;
            assert_eq!(needed, ways.iter().fold(!domains[0], |all, way| all & set(way)));
            assert_eq!(sums, ways.iter().fold(0, |all, way| all | sum(way)));
            assert!(domains.into_iter().map(u64::from).eq(union(count, ways)));
        }
    }
    assert!(possible > 300, "{possible}");
}

#[test]
fn two_cells_are_filtered_as_any_group() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..3000 {
        let (mut pair, mut sums) =
            ([0; 2].map(|_| random.u16(1..512)), random.u16(..) & random.u16(..));
        let (mut expected, mut above_least) = (pair, u32::from(sums >> 1));
        let all = filter::<Baseline>(&mut expected, 0, &Words([!0; LANES]), Some(&mut above_least));
        let needed = filter_two::<Baseline>(&mut pair, 0, &mut sums);
        assert_eq!(needed.is_some(), all.is_some());
        if let Some((needed, all)) = needed.zip(all) {
            assert_eq!((pair, u32::from(sums >> 1), needed & all), (expected, above_least, needed));
        }
    }
}
