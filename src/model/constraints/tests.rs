//! Each propagator and its explanations, against a list of the tuples that it allows.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::*;
use crate::model::domain::{any_of, is_single, up_to};
use crate::model::sums::sets;
use crate::model::{Checker, Equation, Model, counts};
use crate::puzzle::{Direction, Grid, Place};
use crate::testing::*;

#[derive(Clone, Copy, PartialEq)]
enum Strength {
    Exact,
    /// The filter may leave values that are in no solution.
    Sound,
}

/// `allowed` has every tuple within `root` that the constraint allows.
fn check(
    constraint: &dyn Propagator,
    root: &[Domain],
    allowed: &[Vec<u8>],
    strength: Strength,
    random: &mut Rng,
) {
    let within = |domains: &[Domain]| {
        let fits = |tuple: &&Vec<u8>| {
            tuple.iter().zip(domains).all(|(value, set)| set >> (value - 1) & 1 == 1)
        };
        union(root.len(), allowed.iter().filter(fits).cloned())
    };
    let scratch = &mut Vec::new();
    for _ in 0..6 {
        let sparseness = random.u32(1..4);
        let mut some = |&all: &Domain| {
            (0..sparseness).fold(all, |set, _| set & random.u64(..)) | any_of(all, random)
        };
        let before: Vec<_> = root.iter().map(&mut some).collect();
        let (mut after, expected) = (before.clone(), within(&before));
        let failures = if constraint.filter(&mut after, scratch) {
            assert!(is_within(&expected, &after), "{before:?}");
            assert!(strength == Strength::Sound || after == expected, "{before:?}");
            let removed = |position: usize| (Some(position), before[position] & !after[position]);
            (0..root.len()).map(removed).filter(|&(_, values)| values != 0).collect()
        } else {
            assert_eq!(expected[0], 0, "{before:?}");
            vec![(None, 0)]
        };
        for (target, values) in failures {
            let (mut domains, mut widest) = (before.clone(), root.to_vec());
            if let Some(position) = target {
                (domains[position], widest[position]) = (values, values);
            }
            let failure = Failure { domains: &domains, root, target };
            constraint.explain(&failure, scratch, &mut |position, lost| {
                if Some(position) != target {
                    assert_eq!(lost & before[position], 0, "it blames a value that is still there");
                    widest[position] &= !lost;
                }
            });
            assert_eq!(within(&widest)[0], 0, "{before:?} explained by {widest:?}");
        }
    }
}

/// Checks that the constraint accepts just the allowed tuples in a sample of `all`, both when given
/// a filled tuple and when it filters only on waking while the tuple is being filled.
fn check_decides(
    constraint: &dyn Propagator,
    all: Vec<Vec<u8>>,
    allowed: &[Vec<u8>],
    random: &mut Rng,
) {
    let root = union(all.first().or(allowed.first()).map_or(0, Vec::len), [&all, allowed].concat());
    for tuple in random.choose_multiple(all, 10).into_iter().chain(allowed.first().cloned()) {
        let (filled, holds) = (union(tuple.len(), [tuple.clone()]), allowed.contains(&tuple));
        assert_eq!(constraint.filter(&mut filled.clone(), &mut Vec::new()), holds, "{tuple:?}");
        let is_reached = reaches(constraint, root.clone(), &filled, random);
        assert_eq!(is_reached, holds, "{tuple:?} from {root:?}");
    }
}

/// Whether removing values until `filled` is left passes the filter. Variables are numbered by
/// position, and all but the last form a row. For a view, the last is the count.
fn reaches(
    constraint: &dyn Propagator,
    mut domains: Vec<Domain>,
    filled: &[Domain],
    random: &mut Rng,
) -> bool {
    let (side, mut is_awake) = (domains.len().max(2) - 1, true);
    loop {
        let before = domains.clone();
        let open = (0..domains.len()).filter(|&position| !is_single(domains[position]));
        if is_awake {
            if !constraint.filter(&mut domains, &mut Vec::new()) {
                return false;
            }
        } else if let Some(position) = random.choice(Vec::from_iter(open)) {
            domains[position] &= !any_of(domains[position] & !filled[position], random);
        } else {
            return true;
        }
        if domains.iter().zip(filled).any(|(domain, value)| domain & value == 0) {
            return false;
        }
        let summits = (0..side).fold(0, |set, at| set | (domains[at] >> (side - 1) & 1) << at);
        let (domains, places) = (&domains[..], &vec![summits; side][..]);
        is_awake = (0..domains.len()).any(|position| {
            let (removed, left) = (before[position] ^ domains[position], domains[position]);
            removed != 0 && constraint.wakes(&Loss { position, removed, left, domains, places })
        });
    }
}

#[test]
fn all_different() {
    let mut random = Rng::with_seed(1);
    for side in (1..=6).cycle().take(1500) {
        let mut root = random_line(side, &mut random);
        root.truncate(random.usize(1..=side));
        let constraint = AllDifferent((0..root.len()).collect());
        check(&constraint, &root, &tuples(&root, true), Strength::Exact, &mut random);
        check_decides(&constraint, tuples(&root, false), &tuples(&root, true), &mut random);
    }
}

/// A view may take for granted that its line is a house.
#[test]
fn view() {
    let mut random = Rng::with_seed(2);
    for side in (1..=7).cycle().take(2500) {
        let (mut root, counts) = (random_line(side, &mut random), random_counts(side, &mut random));
        let with = |count: u8, line: &Vec<u8>| [&line[..], &[count]].concat();
        let lines = tuples(&root, true);
        let all = lines.iter().map(|line| with(random.u8(1..=side as u8), line)).collect();
        let allowed = Vec::from_iter(lines.iter().map(|line| with(seen(line.iter()), line)));
        root.push(if random.bool() { counts } else { up_to(side) });
        let constraint = View::new(Place { from: Direction::West, index: 0 }, side, side);
        check(&constraint, &root, &allowed, Strength::Sound, &mut random);
        check_decides(&constraint, all, &allowed, &mut random);
    }
}

#[test]
fn linear() {
    let mut random = Rng::with_seed(3);
    for length in (1..=4).cycle().take(1500) {
        let root = &random_line(5, &mut random)[..length];
        let mut amounts = vec![[0; 5]; length];
        for own in &mut amounts {
            own.fill_with(|| random.i64(-6..7));
            let slope = random.i64(-1..=1);
            own.sort_by_key(|amount| slope * amount);
        }
        let addends =
            (0..length).map(|variable| Addend::new(variable, amounts[variable].into())).collect();
        let starts = Vec::from_iter((0..random.u32(1..3)).map(|_| random.i64(-12..12)));
        let totals =
            Totals(starts.into_iter().map(|start| start..=start + random.i64(0..6)).collect());
        let mut allowed = tuples(root, false);
        allowed.retain(|tuple| {
            let sum =
                tuple.iter().zip(&amounts).map(|(&value, each)| each[usize::from(value) - 1]).sum();
            totals.0.iter().any(|range| range.contains(&sum))
        });
        let constraint = Linear { addends, totals };
        check(&constraint, root, &allowed, Strength::Sound, &mut random);
        check_decides(&constraint, tuples(root, false), &allowed, &mut random);
    }
}

#[test]
fn table() {
    let mut random = Rng::with_seed(4);
    for length in (1..=4).cycle().take(1500) {
        let root = &random_line(5, &mut random)[..length];
        let count = length * random.usize(..9);
        let rows = Vec::from_iter((0..count).map(|_| random.u64(..32) & random.u64(..32)));
        let allowed = Vec::from_iter(rows.chunks(length).flat_map(|row| tuples(row, false)));
        let constraint = Table::new((0..length).collect(), rows.into());
        check(&constraint, root, &allowed, Strength::Exact, &mut random);
    }
}

/// Checks a clue as it is, denied, and in a disjunction. `all` are the tuples that the houses allow.
fn check_clue(
    constraint: Constraint,
    root: &[Domain],
    all: Vec<Vec<u8>>,
    holds: impl Fn(&[u8]) -> bool,
    strength: Strength,
    random: &mut Rng,
) {
    let (allowed, broken): (Vec<_>, Vec<_>) = all.iter().cloned().partition(|tuple| holds(tuple));
    check(&*constraint, root, &allowed, strength, random);
    let denial = Denial(constraint.clone().into());
    check(&denial, root, &broken, Strength::Sound, random);
    check_decides(&denial, all.clone(), &broken, random);
    // The last constraint is the clue on its first cell's lower values, and its denial on the rest.
    let first = |values| Table::new(constraint.scope()[..1].into(), [values].into()).into();
    let any = Any::new(vec![vec![constraint.clone(), first(3)], vec![first(!3), denial.into()]]);
    let either = Vec::from_iter(all.iter().filter(|own| holds(own) == (own[0] <= 2)).cloned());
    check(&any, root, &either, Strength::Sound, random);
    check_decides(&any, all, &either, random);
}

fn blank(side: usize, parks: usize) -> Model {
    Model::blank(&latin(side).with_parks(parks))
}

/// Random diagrams, some of which list a cell twice.
#[test]
fn regular() {
    let mut random = Rng::with_seed(5);
    for length in (1..=4).cycle().take(2400) {
        let root = &random_line(5, &mut random)[..length];
        let cells =
            Vec::from_iter((0..length).chain(random.bool().then(|| random.usize(..length))));
        let scale = if random.bool() { 1 } else { 23 };
        let mut step = || (random.u32(..8) > 0).then(|| (scale * random.u32(..3), random.u8(..3)));
        let steps: [[_; 5]; 3] = std::array::from_fn(|_| std::array::from_fn(|_| step()));
        let step = |state: u8, height: u8| steps[usize::from(state)][usize::from(height) - 1];
        let total = scale * random.u32(..=cells.len() as u32 + 1);
        let holds = |tuple: &[u8]| {
            let next = |(sum, state), &cell: &usize| {
                step(state, tuple[cell]).map(|(weight, next)| (sum + weight, next))
            };
            cells.iter().try_fold((0, 0), next).is_some_and(|(sum, _)| sum == total)
        };
        let diagram = rules::diagram(blank(5, 0).heights(), cells.len(), total, step);
        let strength = if cells.len() == length { Strength::Exact } else { Strength::Sound };
        let constraint = Regular::new(diagram.into(), cells.clone()).into();
        check_clue(constraint, root, tuples(root, false), holds, strength, &mut random);
    }
}

#[test]
fn cage() {
    let mut random = Rng::with_seed(6);
    for length in (1..=4).cycle().take(1500) {
        // On a large grid there are too many sets of heights to try.
        let is_large = random.u32(..60) == 0 && length == 3;
        let (side, strength) = if is_large { (64, Strength::Sound) } else { (7, Strength::Exact) };
        let (parks, is_in_a_row) = (random.usize(..2), random.bool());
        let root = &random_line(side, &mut random)[..length];
        let cells =
            Vec::from_iter((0..length).map(|index| index * if is_in_a_row { 1 } else { side + 1 }));
        let total = random.usize(..=length * side);
        let holds = |tuple: &[u8]| {
            (1..length).all(|end| !tuple[..end].contains(&tuple[end]))
                && tuple.iter().map(|&value| usize::from(value) - parks).sum::<usize>() == total
        };
        let equation = Equation::new(&cells, total as u32, true);
        let constraint = Cage::new(&equation, blank(side, parks).houses()).into();
        check_clue(constraint, root, tuples(root, is_in_a_row), holds, strength, &mut random);
    }
}

/// Diagrams for a count and for a sum that know their line is a house: approximately, and on short
/// lines exactly.
#[test]
fn regular_on_a_house() {
    let mut random = Rng::with_seed(7);
    for side in [[1, 2, 3, 4, 5, 6, 5, 6, 12].repeat(150), [24, 40, 64].repeat(5)].concat() {
        let parks = random.usize(..side.min(4));
        let (model, shape) = (blank(side, parks), latin(side).with_parks(parks));
        let in_order = Vec::from_iter((1..=side).map(|nth| nth.saturating_sub(parks) as u8));
        let mut line = in_order.clone();
        random.shuffle(&mut line);
        // In a long line, only five cells are open.
        let open = random.choose_multiple(0..side, side.min(5));
        let heights = model.heights();
        let pool = open.iter().fold(0, |pool, &position| pool | heights.only(line[position]));
        let mut root = Vec::from_iter(line.iter().map(|&height| heights.only(height)));
        open.iter()
            .for_each(|&position| root[position] |= pool & (random.u64(..) | random.u64(..)));

        let is_count = random.bool();
        let weigh = |line: &[u8]| {
            let each = |height| if is_count { 1 } else { u32::from(height) };
            skyline(line.iter()).map(each).sum::<u32>()
        };
        let decode =
            |tuple: &[u8]| Vec::from_iter(tuple.iter().map(|value| value - 1 + heights.lowest));
        let mut all = tuples(&root, false);
        all.retain(|tuple| {
            let mut held = decode(tuple);
            held.sort();
            held == in_order
        });
        let total = weigh(&line) + u32::from(random.u32(..4) == 0);
        let loose = match is_count {
            true => counts::among(model.houses(), 1_u64.checked_shl(total - 1).unwrap_or(0)),
            false => rules::sum_diagram(&shape, total).into(),
        };
        let exact = loose.exactly_distinct(parks).filter(|_| side <= 5);
        let exact = exact.map(|diagram| (diagram, Strength::Exact));
        for (diagram, strength) in exact.into_iter().chain([(&loose, Strength::Sound)]) {
            let constraint = Regular::new(diagram.clone(), 0..side).into();
            let holds = |tuple: &[u8]| weigh(&decode(tuple)) == total;
            check_clue(constraint, &root, all.clone(), holds, strength, &mut random);
        }
    }
}

/// The last value of a tuple picks one of the sets.
#[test]
fn combination() {
    let mut random = Rng::with_seed(8);
    for length in (2..=4).cycle().take(1500) {
        let total = random.i64(6..=12).min(6 * length as i64 - 3);
        let sets = sets::list(up_to(7), length, total).unwrap();
        assert!(sets.is_sorted());
        let root = [&random_line(7, &mut random)[..length], &[up_to(sets.len())]].concat();
        let held = |tuple: &[u8]| tuple.iter().fold(0, |set, value| set | 1 << (value - 1));
        for tuple in tuples(&root[..length], true) {
            let sum = tuple.iter().map(|&value| i64::from(value) - 1).sum::<i64>();
            assert_eq!(sets.contains(&held(&tuple)), sum == total);
        }
        let mut allowed = tuples(&root, false);
        allowed.retain(|tuple| held(&tuple[..length]) == sets[usize::from(tuple[length]) - 1]);
        let constraint = Combination::new(&Vec::from_iter(0..length), sets, length);
        check(&constraint, &root, &allowed, Strength::Sound, &mut random);
        check_decides(&constraint, tuples(&root, false), &allowed, &mut random);
    }
}

#[test]
fn posted_sums() {
    let (mut random, mut accepted) = (Rng::with_seed(10), 0);
    for side in [3, 5, 9, 30].repeat(1500) {
        let mut model = blank(side, random.usize(..2));
        let heights = model.heights();
        let mut grid = Grid::flat(side);
        // The grid is a cyclic Latin square, so no house repeats a height.
        let height = |cell: usize| ((cell / side + cell) % side) as u8 + heights.lowest;
        grid.heights_mut().iter_mut().zip(0..).for_each(|(own, cell)| *own = height(cell));
        let added = Vec::from_iter((0..random.usize(..6)).map(|_| random.usize(..2 * side)));
        let held = BTreeSet::from_iter(added.iter().map(|&cell| height(cell)));
        let (slip, must_differ) = (random.i64(-1..=1), random.bool());
        let total = slip + added.iter().map(|&cell| i64::from(height(cell))).sum::<i64>();
        let mut equation = Equation::new(&added, total, must_differ);
        if !must_differ && !added.is_empty() && random.bool() {
            equation.taken.push(2 * side);
            equation.total -= i64::from(height(2 * side));
        }
        let holds = slip == 0 && (!must_differ || held.len() == added.len());
        model.post_sum(&equation);
        assert_eq!(Checker::new(model).is_solution(&grid), holds, "{equation:?}");
        accepted += usize::from(holds);
    }
    assert!(accepted > 1000, "{accepted}");
}

#[test]
fn exact_counts() {
    let mut random = Rng::with_seed(9);
    for side in (1..=7).cycle().take(700) {
        let (model, mut line) = (blank(side, 0), random_line(side, &mut random));
        let [near, far] = [0; 2].map(|_| random.u8(1..=side.min(4) as u8));
        let far = Some(far).filter(|_| random.bool());
        let expected = supported(&line, [1 << (near - 1), far.map_or(!0, |far| 1 << (far - 1))]);
        let holds = Regular::new(counts::exactly(model.houses(), near, far), 0..side)
            .filter(&mut line, &mut Vec::new());
        assert_eq!(if holds { line } else { vec![0; side] }, expected);
    }
}
