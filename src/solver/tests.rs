//! Every path through the engines gives the same solutions.

use fastrand::Rng;

use super::small::Instructions;
use super::*;
use crate::puzzle::Shape;
use crate::testing::{brute_force, flat, grids, random_puzzle};

fn paths() -> [(&'static str, Tuning); 6] {
    let default = Tuning::default();
    let learning = Tuning { largest_small_side: 0, ..default };
    let restless = Tuning { fuel: 7, restart_unit: 1, clause_limit: 4, ..learning };
    [
        ("default", default),
        ("portable", Tuning { instructions: Instructions::Portable, ..default }),
        (
            "scouting at every node",
            Tuning { patience: 1, restart_unit: 2, clause_limit: 4, ..default },
        ),
        ("learning", learning),
        ("frequent pauses, restarts and deletion", restless),
        ("orderly rounds", Tuning { smallest_orderly_side: 1, ..restless }),
    ]
}

fn assert_every_path_finds(expected: &[Vec<u8>], problem: &Problem, random: &mut Rng) {
    for (name, tuning) in paths() {
        let seed = random.bool().then(|| random.u64(..));
        let mut found: Vec<_> = grids(Solutions::tuned(problem.clone(), seed, tuning)).collect();
        found.sort();
        assert!(found == expected, "{name}: {} of {} for {problem:?}", found.len(), expected.len());
    }
}

#[test]
fn every_path_agrees_with_brute_force() {
    let mut random = Rng::with_seed(5);
    // Box height and width, and the percentage of givens that brute force needs.
    let kinds = [
        (1, 1, 0),
        (1, 2, 0),
        (1, 3, 0),
        (1, 4, 0),
        (2, 2, 0),
        (1, 5, 8),
        (2, 3, 20),
        (3, 2, 20),
        (1, 6, 30),
        (1, 7, 40),
        (2, 4, 40),
        (4, 2, 40),
        (1, 8, 48),
        (3, 3, 42),
        (1, 9, 52),
        (2, 5, 52),
        (4, 3, 58),
    ];
    for (height, width, givens) in kinds.into_iter().cycle().take(kinds.len() * 30) {
        let puzzle = random_puzzle(
            Shape::boxed(height, width).unwrap(),
            random.u32(0..60),
            givens,
            &mut random,
        );
        assert_every_path_finds(&brute_force(&puzzle), &Problem::new(&puzzle), &mut random);
    }
}

/// Too hard for brute force, and hard enough to learn, restart and forget.
#[test]
fn the_paths_agree_on_puzzles_that_need_search() {
    let mut random = Rng::with_seed(6);
    let mut compared = 0;
    for (height, width, views, givens) in [
        (3, 3, 90, 7),
        (3, 3, 50, 18),
        (1, 7, 85, 0),
        (2, 4, 80, 3),
        (2, 3, 40, 0),
        (3, 4, 100, 27),
    ] {
        for _ in 0..25 {
            let problem = Problem::new(&random_puzzle(
                Shape::boxed(height, width).unwrap(),
                views,
                givens,
                &mut random,
            ));
            let mut expected: Vec<_> =
                grids(Solutions::new(problem.clone(), None)).take(500).collect();
            if expected.len() < 500 {
                compared += 1;
                expected.sort();
                assert!(expected.windows(2).all(|pair| pair[0] != pair[1]));
                assert_every_path_finds(&expected, &problem, &mut random);
            }
        }
    }
    assert!(compared > 80, "{compared}");
}

#[test]
fn narrowed_and_equated_cells_keep_just_their_solutions() {
    let mut random = Rng::with_seed(7);
    for (height, width, givens) in [(2, 2, 0), (1, 5, 12), (2, 3, 20)].into_iter().cycle().take(150)
    {
        let shape = Shape::boxed(height, width).unwrap();
        let puzzle = random_puzzle(shape, 10, givens, &mut random);
        let (mut problem, mut expected) = (Problem::new(&puzzle), brute_force(&puzzle));
        let cells = random.choose_multiple(0..shape.cells(), 3);
        let allowed = random.u64(..) | random.u64(..);
        problem.equate(&cells[..2]);
        problem.restrict(cells[2], allowed);
        expected.retain(|grid| {
            grid[cells[0]] == grid[cells[1]] && allowed >> (grid[cells[2]] - 1) & 1 == 1
        });
        assert_every_path_finds(&expected, &problem, &mut random);
    }
}

#[test]
fn the_order_does_not_depend_on_the_instructions() {
    let mut random = Rng::with_seed(8);
    for (height, width) in [(3, 3), (1, 9), (2, 4), (3, 2), (1, 7)].into_iter().cycle().take(60) {
        let puzzle =
            random_puzzle(Shape::boxed(height, width).unwrap(), random.u32(0..100), 4, &mut random);
        let [best, portable] = [Instructions::best(), Instructions::Portable].map(|instructions| {
            let tuning = Tuning { instructions, ..Tuning::default() };
            grids(Solutions::tuned(Problem::new(&puzzle), None, tuning))
                .take(100)
                .collect::<Vec<_>>()
        });
        assert!(best == portable, "{puzzle:?}");
    }
}

#[test]
fn the_branches_that_are_split_off_hold_the_rest() {
    let mut random = Rng::with_seed(9);
    let mut splits = 0;
    for (height, width, givens) in
        [(2, 2, 0), (2, 3, 15), (1, 6, 25), (3, 3, 33)].into_iter().cycle().take(40)
    {
        let problem = Problem::new(&random_puzzle(
            Shape::boxed(height, width).unwrap(),
            15,
            givens,
            &mut random,
        ));
        let mut expected: Vec<_> = grids(Solutions::new(problem.clone(), None)).collect();
        expected.sort();
        for (name, tuning) in paths() {
            let (mut parts, mut found) = (vec![problem.clone()], Vec::new());
            while let Some(part) = parts.pop() {
                let mut solutions = Solutions::tuned(part, None, tuning);
                while let step @ (Step::Found | Step::Paused) = solutions.advance() {
                    found.extend((step == Step::Found).then(|| flat(solutions.grid())));
                    if random.u32(..8) == 0 {
                        parts.extend(solutions.split_off().inspect(|_| splits += 1));
                    }
                }
            }
            found.sort();
            assert!(
                found == expected,
                "{name}: {} of {} for {problem:?}",
                found.len(),
                expected.len()
            );
        }
    }
    assert!(splits > 1000, "{splits}");
}

#[test]
fn counting_without_reading_gives_the_same_number() {
    let mut random = Rng::with_seed(10);
    let mut batched = 0;
    let kinds = [
        (1, 5, 10, 0),
        (2, 3, 20, 5),
        (1, 6, 40, 5),
        (2, 4, 30, 22),
        (3, 3, 0, 33),
        (3, 3, 25, 27),
    ];
    for (height, width, views, givens) in kinds.into_iter().cycle().take(90) {
        let problem = Problem::new(&random_puzzle(
            Shape::boxed(height, width).unwrap(),
            views,
            givens,
            &mut random,
        ));
        let expected = grids(Solutions::new(problem.clone(), None)).take(20_000).count() as u64;
        for (name, tuning) in paths().into_iter().take(3).filter(|_| expected < 20_000) {
            let (mut parts, mut found) = (vec![problem.clone()], 0);
            while let Some(part) = parts.pop() {
                let mut solutions = Solutions::tuned(part, None, tuning);
                solutions.run.is_read = false;
                while let step @ (Step::Found | Step::Paused) = solutions.advance() {
                    found += if step == Step::Found { solutions.batch() } else { 0 };
                    batched +=
                        u32::from(step == Step::Found && !solutions.batch().is_power_of_two());
                    parts.extend((random.u32(..300) == 0).then(|| solutions.split_off()).flatten());
                }
            }
            assert_eq!(found, expected, "{name}: {problem:?}");
        }
    }
    assert!(batched > 100, "{batched}");
}
