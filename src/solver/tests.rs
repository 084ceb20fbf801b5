//! Every path through the solver gives the same solutions.

use std::collections::BTreeSet;

use fastrand::Rng;
use fearless_simd::Level;

use super::*;
use crate::puzzle::{Clue, Puzzle, Relation, Shape};
use crate::testing::*;

fn paths() -> [(&'static str, Tuning); 11] {
    let default = Tuning::default();
    let cdcl = Tuning { has_fast_path: false, ..default };
    let wide = Tuning { smallest_wide_side: 3, may_decline: false, ..default };
    let restless = Tuning { budget: 7, restart_unit: 1, clause_limit: 4, ..cdcl };
    let eager = Tuning { patience: 1, restart_unit: 2, clause_limit: 4, ..default };
    [
        ("default", default),
        ("baseline instructions", Tuning { instructions: Level::baseline(), ..default }),
        ("learning at every node", eager),
        ("wide", wide),
        ("wide, or learning if under-constrained", Tuning { may_decline: true, ..wide }),
        ("wide, with baseline instructions", Tuning { instructions: Level::baseline(), ..wide }),
        ("wide, with learning at every node", Tuning { patience: 1, restart_unit: 2, ..wide }),
        ("CDCL", cdcl),
        ("frequent pauses, restarts and deletion", restless),
        ("decimation", Tuning { shallow_level: 0, ..restless }),
        ("orderly rounds", Tuning { smallest_orderly_side: 1, ..restless }),
    ]
}

fn sorted(grids: impl Iterator<Item = Vec<u8>>) -> Vec<Vec<u8>> {
    let mut all: Vec<_> = grids.collect();
    all.sort();
    all
}

fn assert_same(name: &str, mut found: Vec<Vec<u8>>, expected: &[Vec<u8>], model: &Model) {
    found.sort();
    assert!(found == expected, "{name}: {} of {} for {model:?}", found.len(), expected.len());
}

/// Returns the total number of conflicts over all the paths.
fn assert_every_path_finds(expected: &[Vec<u8>], model: &Model, random: &mut Rng) -> u64 {
    let conflicts = paths().map(|(name, tuning)| {
        let mut solver =
            Solver::tuned(model.clone(), random.bool().then(|| random.u64(..)), tuning);
        assert_same(name, grids(&mut solver).collect(), expected, model);
        solver.statistics().conflicts
    });
    conflicts.iter().sum()
}

#[test]
fn every_path_agrees_with_brute_force() {
    let mut random = Rng::with_seed(5);
    // The boxes, and the percentage of givens that brute force needs.
    let small = [((1, 1), 0), ((1, 2), 0), ((1, 3), 0), ((1, 4), 0), ((2, 2), 0), ((1, 5), 8)];
    let medium =
        [((2, 3), 20), ((3, 2), 20), ((1, 6), 30), ((1, 7), 40), ((2, 4), 40), ((4, 2), 40)];
    let large = [((1, 8), 48), ((3, 3), 42), ((1, 9), 52), ((2, 5), 52), ((4, 3), 58)];
    for (boxes, givens) in [&small[..], &medium, &large].concat().repeat(30) {
        let puzzle = random_puzzle(boxes, random.u32(0..60), givens, &mut random);
        assert_every_path_finds(&brute_force(&puzzle), &Model::new(&puzzle), &mut random);
    }
}

#[test]
fn large_grids_agree_with_brute_force() {
    let mut random = Rng::with_seed(11);
    let (mut solutions, mut conflicts) = (0, 0);
    let kinds = [((1, 13), 52), ((2, 7), 47), ((4, 4), 46), ((4, 5), 51), ((5, 5), 55)];
    let few = vec![((1, 33), 72), ((6, 6), 63)];
    let wide = [((2, 5), 42), ((1, 11), 50), ((4, 3), 46), ((3, 5), 50)];
    for (boxes, givens) in [kinds.repeat(4), few, wide.repeat(10)].concat() {
        let puzzle = modest_puzzle(boxes, random.u32(0..15), givens, &mut random);
        let expected = brute_force(&puzzle);
        solutions += expected.len();
        conflicts += assert_every_path_finds(&expected, &Model::new(&puzzle), &mut random);
    }
    assert!(solutions > 500 && conflicts > 500, "{solutions} {conflicts}");
}

/// Shapes of variants, each with the percentage of givens that brute force needs.
fn variant_shapes() -> Vec<(Shape, u32)> {
    vec![
        (latin(4).with_parks(3), 0),
        (latin(5).with_parks(1), 8),
        (latin(5).with_parks(2), 8),
        (latin(6).with_parks(3), 22),
        (latin(8).with_parks(2), 42),
        (latin(6).with_parks(2).with_diagonals(), 12),
        (jigsaw(), 0),
        (boxed((3, 3)).with_diagonals(), 27),
    ]
}

#[test]
fn variants_agree_with_brute_force() {
    let (mut random, mut solutions, mut conflicts) = (Rng::with_seed(15), 0, 0);
    for (shape, givens) in variant_shapes().iter().cycle().take(240) {
        let puzzle = random_variant(shape, *givens, &mut random);
        let expected = brute_force(&puzzle);
        solutions += expected.len();
        conflicts += assert_every_path_finds(&expected, &Model::new(&puzzle), &mut random);
    }
    assert!(solutions > 200 && conflicts > 200, "{solutions} {conflicts}");
}

/// Cages cover most of the grid, so that further sums follow. Some totals are wrong on purpose.
#[test]
fn killers_agree_with_brute_force() {
    let (mut random, mut solved, mut refuted) = (Rng::with_seed(16), 0, 0);
    let plain = [((2, 2), 0), ((2, 3), 18), ((3, 3), 36), ((2, 5), 46)];
    let plain = plain.map(|(boxes, givens)| (boxed(boxes), givens));
    for (shape, givens) in [variant_shapes(), plain.into()].concat().iter().cycle().take(240) {
        let grid = random_grid(shape, &mut random);
        let (side, mut clues) = (shape.side(), some_givens(&grid, *givens, &mut random));
        let mut cages = Vec::<Vec<usize>>::new();
        for cell in 0..shape.cells() {
            let neighbour = cell.wrapping_sub(if random.bool() { 1 } else { side });
            let fits = |cage: &&mut Vec<usize>| cage.len() < 5 && cage.contains(&neighbour);
            match cages.iter_mut().find(fits).filter(|_| random.u32(..5) > 0) {
                Some(cage) => cage.push(cell),
                None => cages.push(vec![cell]),
            }
        }
        for cells in cages.iter().filter(|cells| cells.len() > 1 || cells[0] % 3 == 0) {
            let held = BTreeSet::from_iter(cells.iter().map(|&cell| grid.heights()[cell]));
            let slip = u32::from(random.usize(..3 * cages.len()) == 0);
            let relation = if held.len() == cells.len() { Relation::Cage } else { Relation::Total };
            clues.push(rules::native(relation(total(&grid, cells) + slip), cells.clone()));
        }
        let puzzle = Puzzle::new(shape.clone(), clues);
        let expected = brute_force(&puzzle);
        *if expected.is_empty() { &mut refuted } else { &mut solved } += 1;
        assert_every_path_finds(&expected, &Model::new(&puzzle), &mut random);
    }
    assert!(solved > 100 && refuted > 20, "{solved} {refuted}");
}

/// Arrows, and totals on slanting lines, in which heights and even cells may repeat.
#[test]
fn sums_that_repeat_agree_with_brute_force() {
    let (mut random, mut solved, mut refuted) = (Rng::with_seed(17), 0, 0);
    let kinds = [((1, 5), 10), ((2, 3), 18), ((3, 2), 18), ((4, 2), 36), ((3, 3), 38)];
    for (boxes, givens) in kinds.repeat(40) {
        let shape = boxed(boxes);
        let grid = random_grid(&shape, &mut random);
        let (side, mut clues) = (shape.side(), some_givens(&grid, givens, &mut random));
        for first in random.choose_multiple(0..side, 3) {
            let mut cells = Vec::from_iter((0..side - first).map(|row| first + row * (side + 1)));
            cells.extend(random.bool().then_some(first));
            let slip = u32::from(random.u32(..12) == 0);
            clues.push(rules::native(Relation::Total(total(&grid, &cells) + slip), cells));
        }
        for _ in 0..60 {
            let cells = Vec::from_iter((0..random.usize(2..5)).map(|_| random.usize(..3 * side)));
            if total(&grid, &cells[1..]) == total(&grid, &cells[..1]) {
                clues.push(rules::arrow(shape.heights(), cells));
            }
        }
        let puzzle = Puzzle::new(shape, clues);
        let expected = brute_force(&puzzle);
        *if expected.is_empty() { &mut refuted } else { &mut solved } += 1;
        let model = Model::new(&puzzle);
        let is_fast = || matches!(Solver::new(model.clone(), None).searcher, Searcher::Fast(_));
        assert!(expected.is_empty() || is_fast());
        assert_every_path_finds(&expected, &model, &mut random);
    }
    assert!(solved > 100 && refuted > 10, "{solved} {refuted}");
}

/// These puzzles are too hard for brute force, and make the solver learn, restart and forget.
#[test]
fn the_paths_agree_on_puzzles_that_need_search() {
    let (mut random, mut compared) = (Rng::with_seed(6), 0);
    let nines = [((3, 3), 90, 7), ((3, 3), 50, 18)];
    let others = [((1, 7), 85, 0), ((2, 4), 80, 3), ((2, 3), 40, 0), ((3, 4), 100, 27)];
    for (boxes, views, givens) in [&nines[..], &others].concat().repeat(27) {
        let model = Model::new(&random_puzzle(boxes, views, givens, &mut random));
        let expected = sorted(grids(&mut Solver::new(model.clone(), None)).take(500));
        if expected.len() < 500 {
            compared += 1;
            assert!(expected.windows(2).all(|pair| pair[0] != pair[1]));
            assert_every_path_finds(&expected, &model, &mut random);
        }
    }
    assert!(compared > 80, "{compared}");
}

#[test]
fn narrowed_and_equated_cells_keep_just_their_solutions() {
    let mut random = Rng::with_seed(7);
    for (boxes, givens) in [((2, 2), 0), ((1, 5), 12), ((2, 3), 20)].repeat(50) {
        let puzzle = modest_puzzle(boxes, 10, givens, &mut random);
        let (mut model, mut expected) = (Model::new(&puzzle), brute_force(&puzzle));
        let cells = random.choose_multiple(0..model.cells(), 3);
        let values = random.u64(..) | random.u64(..);
        model.equate(&cells[..2]);
        model.require(Literal { variable: cells[2], values });
        expected.retain(|grid| {
            grid[cells[0]] == grid[cells[1]] && values >> (grid[cells[2]] - 1) & 1 == 1
        });
        assert_every_path_finds(&expected, &model, &mut random);
    }
}

/// A model with selectors to assume. Its givens and variant clues hold, except one denied clue.
struct Questions {
    model: Model,
    optional: Vec<(Clue, Literal)>,
    /// The solutions without any assumption.
    solutions: Vec<Vec<u8>>,
}

impl Questions {
    fn all(random: &mut Rng) -> Vec<Self> {
        let kinds =
            [((2, 2), 0), ((1, 5), 12), ((2, 3), 18), ((1, 6), 25), ((3, 3), 36), ((2, 5), 44)];
        let plain = |(boxes, givens)| Self::new(&modest_puzzle(boxes, 70, givens, random));
        let mut all = Vec::from_iter(kinds.repeat(6).into_iter().map(plain));
        for (shape, givens) in variant_shapes().iter().cycle().take(24) {
            let draft = || Some(random_variant(shape, givens + 5, random));
            all.push(Self::new(&std::iter::from_fn(draft).find(is_modest).unwrap()));
        }
        all
    }

    fn new(puzzle: &Puzzle) -> Self {
        let mut model = Model::blank(puzzle.shape());
        let (mut optional, mut fixed) = (Vec::new(), Vec::new());
        for (clue, selector) in puzzle.clues().iter().zip(model.selectors(puzzle.clues())) {
            match selector.filter(|_| !clue.is_given()) {
                Some(literal) => optional.push((clue.clone(), literal)),
                None => fixed.push(clue.clone()),
            }
        }
        // Only a few variant clues stay, or there would be too little to search.
        fixed.truncate(fixed.iter().filter(|clue| clue.is_given()).count() + 4);
        let denied = fixed.pop_if(|clue| !clue.is_given());
        let mut solutions = brute_force(&puzzle.with(fixed.clone()));
        model = model.with_clues(&fixed);
        if let Some(clue) = denied {
            model.deny(&clue);
            solutions.retain(|grid| breaks(grid, &clue));
        }
        Self { model, optional, solutions }
    }

    fn assumptions(&self, random: &mut Rng) -> Vec<Literal> {
        let count = random.usize(2..9);
        let some = random.choose_multiple(self.optional.iter().map(|&(_, literal)| literal), count);
        let cell = Literal { variable: random.usize(..self.model.cells()), values: random.u64(..) };
        let signed = |each: Literal| if random.u32(..4) == 0 { each.negated() } else { each };
        some.into_iter().map(signed).chain([cell]).collect()
    }

    fn holds(&self, grid: &[u8], Literal { variable, values }: Literal) -> bool {
        let heights = self.model.heights();
        let value = match self.optional.iter().find(|(_, literal)| literal.variable == variable) {
            _ if variable < grid.len() => heights.only(grid[variable]),
            Some((Clue::View { place, .. }, _)) => 1 << (count(grid, *place).unwrap() - 1),
            // Any other variable stands for the set of heights in a cage.
            _ => {
                let mut all = self.model.constraints().iter().map(|each| (each, each.scope()));
                let (cage, scope) = all.find(|(_, scope)| scope.contains(&variable)).unwrap();
                let [ref cells @ .., _] = scope[..] else { unreachable!("it is a cage") };
                let mut own = Vec::from_iter(cells.iter().map(|&cell| heights.only(grid[cell])));
                own.push(self.model.domains()[variable]);
                assert!(cage.filter(&mut own, &mut Vec::new()));
                own[cells.len()]
            }
        };
        values & value != 0
    }

    fn under(&self, assumptions: &[Literal]) -> Vec<Vec<u8>> {
        let fits = |grid: &&Vec<u8>| assumptions.iter().all(|&literal| self.holds(grid, literal));
        self.solutions.iter().filter(fits).cloned().collect()
    }
}

#[test]
fn one_solver_answers_one_question_after_another() {
    let (mut random, mut cores) = (Rng::with_seed(12), 0);
    for questions in Questions::all(&mut random) {
        for (name, tuning) in paths() {
            let (mut solver, mut facts) =
                (Solver::tuned(questions.model.clone(), None, tuning), Vec::new());
            for round in 0..12 {
                let assumptions = questions.assumptions(&mut random);
                let expected = questions.under(&[&assumptions[..], &facts].concat());
                solver.assume(&assumptions);
                solver.prefer((0..questions.model.cells()).map(|_| random.u64(..)).collect());
                // Some questions are left half answered.
                let wanted = if random.bool() { 2 } else { usize::MAX };
                let found = sorted(grids(&mut solver).take(wanted));
                assert_eq!(found.len(), expected.len().min(wanted), "{name}");
                assert!(found.iter().all(|grid| expected.contains(grid)), "{name}");
                assert!(found.is_sorted_by(|a, b| a < b), "{name}");
                if let Some(core) = found.is_empty().then(|| solver.core()).flatten() {
                    cores += 1;
                    assert!(core.iter().all(|literal| assumptions.contains(literal)), "{name}");
                    assert!(questions.under(&[&core[..], &facts].concat()).is_empty(), "{name}");
                }
                if round % 4 == 3 {
                    facts.push(assumptions[0]);
                    solver.require(assumptions[0]);
                }
            }
        }
    }
    assert!(cores > 100, "{cores}");
}

#[test]
fn every_learnt_clause_follows_from_the_model() {
    let (mut random, mut checked) = (Rng::with_seed(13), 0);
    for questions in Questions::all(&mut random) {
        let tuning = Tuning { has_fast_path: false, restart_unit: 2, ..Tuning::default() };
        let mut solver = Solver::tuned(questions.model.clone(), Some(random.u64(..)), tuning);
        for _ in 0..40 {
            solver.assume(&questions.assumptions(&mut random));
            grids(&mut solver).for_each(drop);
        }
        let Searcher::Cdcl(cdcl) = &solver.searcher else { continue };
        for clause in cdcl.learnt_clauses() {
            checked += 1;
            let denial = Vec::from_iter(clause.iter().map(|literal| literal.negated()));
            assert!(questions.under(&denial).is_empty(), "{clause:?} in {:?}", questions.model);
        }
    }
    assert!(checked > 1000, "{checked}");
}

/// The domains of the cells after propagation, unless it fails.
fn fixpoint(solver: &mut Solver) -> Option<Vec<Domain>> {
    let step = std::iter::repeat_with(|| solver.propagate()).find(|&step| step != Status::Paused);
    let mut domains = vec![0; solver.model().cells()];
    solver.read_domains(&mut domains);
    (step == Some(Status::Found)).then_some(domains)
}

#[test]
fn propagation_keeps_every_solution() {
    let mut random = Rng::with_seed(14);
    for (boxes, givens) in [((2, 2), 0), ((2, 3), 20), ((3, 3), 42), ((2, 5), 52)].repeat(10) {
        let puzzle = random_puzzle(boxes, 30, givens, &mut random);
        let solutions = brute_force(&puzzle);
        assert!(!solutions.iter().any(|grid| puzzle.clues().iter().any(|clue| breaks(grid, clue))));
        for (name, tuning) in paths() {
            let domains = fixpoint(&mut Solver::tuned(Model::new(&puzzle), None, tuning));
            for grid in &solutions {
                let mut cells = domains.as_ref().expect(name).iter().zip(grid);
                assert!(cells.all(|(set, height)| set >> (height - 1) & 1 == 1), "{name}");
            }
        }
    }
}

/// Whether a dive that fills each open cell as `grid` does ends in it.
fn reaches(solver: &mut Solver, grid: &[u8]) -> bool {
    let wanted = Vec::from_iter(grid.iter().map(|&height| solver.model().heights().only(height)));
    while let Some(domains) = fixpoint(solver) {
        match (0..grid.len()).find(|&cell| domains[cell] != wanted[cell]) {
            None => return true,
            Some(cell) if domains[cell] & wanted[cell] == 0 => break,
            Some(cell) => solver.assume_too(Literal { variable: cell, values: wanted[cell] }),
        }
    }
    false
}

/// One solver is asked about different clues, which exposes any cache that outlasts its question.
#[test]
fn dives_reach_just_the_solutions() {
    let (mut random, mut reached) = (Rng::with_seed(15), 0);
    for questions in Questions::all(&mut random) {
        let mut solver = Solver::new(questions.model.clone(), None);
        for _ in 0..12 {
            let mut assumptions = questions.assumptions(&mut random);
            assumptions.truncate(2);
            let expected = questions.under(&assumptions);
            for grid in questions.solutions.iter().take(20) {
                solver.assume(&assumptions);
                assert_eq!(reaches(&mut solver, grid), expected.contains(grid), "{assumptions:?}");
                reached += usize::from(expected.contains(grid));
            }
        }
    }
    assert!(reached > 1000, "{reached}");
}

#[test]
fn the_order_does_not_depend_on_the_instructions() {
    let mut random = Rng::with_seed(8);
    let narrow = [(3, 3), (1, 9), (2, 4), (3, 2), (1, 7)].map(|boxes| (boxes, 4));
    let wide = [(2, 5), (1, 11), (4, 3), (3, 5), (4, 4)].map(|boxes| (boxes, 36));
    let mut puzzles = Vec::new();
    for (boxes, givens) in [narrow.repeat(12), wide.repeat(3)].concat() {
        puzzles.push(random_puzzle(boxes, random.u32(0..100), givens, &mut random));
    }
    for (boxes, givens) in narrow.repeat(12) {
        puzzles.push(random_variant(&boxed(boxes), givens, &mut random));
    }
    #[cfg(target_arch = "x86_64")]
    let plainer = Level::new().as_avx2().map_or(Level::new(), Level::Avx2);
    #[cfg(not(target_arch = "x86_64"))]
    let plainer = Level::new();
    let (levels, mut variants_in_order) = ([Level::new(), plainer, Level::baseline()], 0);
    for puzzle in puzzles {
        let [best, plainer, baseline] = levels.map(|instructions| {
            let tuning = Tuning { instructions, ..Tuning::default() };
            Vec::from_iter(grids(&mut Solver::tuned(Model::new(&puzzle), None, tuning)).take(100))
        });
        assert!(best == baseline && plainer == baseline, "{puzzle:?}");
        let is_variant = puzzle.clues().iter().any(|clue| matches!(clue, Clue::Parts { .. }));
        variants_in_order += usize::from(is_variant && baseline.len() > 1);
    }
    assert!(variants_in_order > 30, "{variants_in_order}");
}

/// Searches all of `model`, and after each step tries a split with a chance of 1 in `rarity`. Calls
/// `on_found` with the solver that has a solution, and returns the number of splits.
fn search_in_parts(
    (model, tuning, is_read): (&Model, Tuning, bool),
    rarity: u32,
    random: &mut Rng,
    mut on_found: impl FnMut(&Solver),
) -> usize {
    let (mut parts, mut splits) = (vec![model.clone()], 0);
    while let Some(part) = parts.pop() {
        let mut solver = Solver::tuned(part, None, tuning);
        solver.run.is_read = is_read;
        while let step @ (Status::Found | Status::Paused) = solver.advance() {
            if step == Status::Found {
                on_found(&solver);
            }
            if random.u32(..rarity) == 0 {
                parts.extend(solver.split_off().inspect(|_| splits += 1));
            }
        }
    }
    splits
}

#[test]
fn the_branches_that_are_split_off_hold_the_rest() {
    let (mut random, mut splits) = (Rng::with_seed(9), 0);
    for (boxes, givens) in [((2, 2), 0), ((2, 3), 15), ((1, 6), 25), ((3, 3), 33)].repeat(10) {
        let model = Model::new(&modest_puzzle(boxes, 15, givens, &mut random));
        let expected = sorted(grids(&mut Solver::new(model.clone(), None)));
        for (name, tuning) in paths() {
            let mut found = Vec::new();
            let read = |solver: &Solver| found.push(solver.grid().heights().to_vec());
            splits += search_in_parts((&model, tuning, true), 8, &mut random, read);
            assert_same(name, found, &expected, &model);
        }
    }
    assert!(splits > 1000, "{splits}");
}

#[test]
fn counting_without_reading_gives_the_same_number() {
    let (mut random, mut batched) = (Rng::with_seed(10), 0);
    let small = [((1, 5), 10, 0), ((2, 3), 20, 5), ((1, 6), 40, 5)];
    let large = [((2, 4), 30, 22), ((3, 3), 0, 33), ((3, 3), 25, 27)];
    for (boxes, views, givens) in [small, large].concat().repeat(15) {
        let model = Model::new(&random_puzzle(boxes, views, givens, &mut random));
        let expected = grids(&mut Solver::new(model.clone(), None)).take(20_000).count() as u64;
        for (name, tuning) in paths().into_iter().take(4).filter(|_| expected < 20_000) {
            let mut found = 0;
            search_in_parts((&model, tuning, false), 300, &mut random, |solver| {
                found += solver.batch();
                batched += u32::from(!solver.batch().is_power_of_two());
            });
            assert_eq!(found, expected, "{name}: {model:?}");
        }
    }
    assert!(batched > 100, "{batched}");
}
