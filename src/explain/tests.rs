//! A checker replays paths by brute force. It shares no code with the explainer.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use fastrand::Rng;

use super::Technique::{self, *};
use super::{Effect, Level, Path, Step, Use, Why, Wishes};
use crate::analysis::{self, Caller};
use crate::model::constraints::View;
use crate::model::{Equation, Model};
use crate::puzzle::{Clue, Grid, Heights, Part, Place, Puzzle, Relation, Turn};
use crate::testing::*;

/// For each cell, the heights that are left.
type Marks = Vec<Vec<u8>>;

/// Stands for any height but the one that a proof is about.
const OTHER: u8 = OPEN - 1;

/// The techniques whose reasons, unless they list ways or sets, are the marks that force the step.
const FROM_MARKS: [Technique; 17] = [
    Apart, Increasing, Pair, LastCells, Rising, Hiding, Tallest, TooFew, TooMany, Cage, Rule,
    NoRepeat, MustHold, RuleOf45, Line, HiddenCage, TwoClues,
];

struct Checker<'a> {
    puzzle: &'a Puzzle,
    houses: Vec<Vec<usize>>,
    parks: usize,
}

impl<'a> Checker<'a> {
    fn new(puzzle: &'a Puzzle) -> Self {
        let (shape, cells) = (puzzle.shape(), puzzle.shape().houses());
        let house = |cells: &[u16]| cells.iter().map(|&cell| cell.into()).collect();
        let houses = cells.chunks(shape.side()).map(house).collect();
        Self { puzzle, houses, parks: shape.side() - usize::from(shape.heights().tallest) }
    }

    fn heights(&self, set: u64) -> Vec<u8> {
        let all = self.puzzle.shape().heights().range().zip(0..);
        all.filter(|&(_, bit)| set >> bit & 1 == 1).map(|(height, _)| height).collect()
    }

    /// Each height that `step` places or rules out, with the effect that does so.
    fn each_height<'s>(&self, step: &'s Step) -> Vec<(&'s Effect, u8)> {
        let own = |effect: &'s Effect| std::iter::repeat(effect).zip(self.heights(effect.heights));
        step.effects.iter().flat_map(own).collect()
    }

    /// Places `height` in `cell`, and rules it out in those of the cell's houses that are `usable`.
    fn place(&self, marks: &mut Marks, cell: usize, height: u8, usable: &[Use]) {
        for (index, house) in self.houses.iter().enumerate() {
            let is_shared = usable.contains(&Use::House(index)) && house.contains(&cell);
            if is_shared && (height > 0 || self.parks == 1) {
                house.iter().for_each(|&peer| marks[peer].retain(|&other| other != height));
            }
        }
        marks[cell] = vec![height];
    }

    /// Whether the cells that `step` uses can be filled within `marks`. With a `focus`, only that
    /// height is checked, and only in the houses. That is quick, and can only allow more fillings.
    fn can_fill(&self, marks: &Marks, step: &Step, focus: Option<u8>) -> bool {
        let sum = step.why.equation.as_ref().filter(|_| focus.is_none());
        let uses = sum.map_or(&step.uses[..], |sum| self.confirm_sum(sum, &step.uses));
        let (side, mut houses, mut clues, mut cells) =
            (self.puzzle.shape().side(), vec![], vec![], vec![]);
        for &each in uses {
            match each {
                Use::House(house) => houses.push(&self.houses[house]),
                Use::Clue(_) if focus.is_some() => {}
                Use::Clue(index) => clues.push(&self.puzzle.clues()[index]),
            }
        }
        for &clue in &clues {
            match clue {
                Clue::View { place, .. } | Clue::Edge { place, .. } => {
                    houses.push(&self.houses[place.line(side)])
                }
                Clue::Parts { parts, .. } => {
                    cells.extend(parts.iter().flat_map(|part| &part.cells))
                }
                Clue::Given { cell, .. } => cells.push(*cell),
            }
        }
        cells.extend(sum.iter().flat_map(|sum| sum.added.iter().chain(&sum.taken)));
        cells.extend(houses.iter().copied().flatten());
        let mut seen = BTreeSet::new();
        cells.retain(|&cell| seen.insert(cell));
        cells.sort_by_key(|&cell| marks[cell].len() > 1);
        let choices = |&cell: &usize| {
            let blurred =
                |&height: &u8| if focus.is_none_or(|own| own == height) { height } else { OTHER };
            (cell, BTreeSet::from_iter(marks[cell].iter().map(blurred)))
        };
        let is_fine = |grid: &[u8], height: u8| {
            let most = match (height, focus) {
                (OTHER, Some(0)) => side - self.parks,
                (OTHER, _) => side - 1,
                (0, _) => self.parks,
                _ => 1,
            };
            let count =
                |house: &[usize]| house.iter().filter(|&&cell| grid[cell] == height).count();
            let held = |cells: &[usize]| {
                cells
                    .iter()
                    .map(|&cell| (grid[cell] != OPEN).then_some(i64::from(grid[cell])))
                    .sum::<Option<i64>>()
            };
            houses.iter().all(|house| count(house) <= most)
                && !clues.iter().any(|clue| breaks(grid, clue))
                && sum.is_none_or(|sum| {
                    held(&sum.added)
                        .zip(held(&sum.taken))
                        .is_none_or(|(more, less)| more - less == sum.total)
                })
        };
        let choices = Vec::from_iter(cells.iter().map(choices));
        !marks.iter().any(Vec::is_empty) && fill(&choices, &mut vec![OPEN; marks.len()], &is_fine)
    }

    /// Checks that `sum` is the first houses of `uses` minus its clues. Returns the other houses.
    fn confirm_sum<'s>(&self, sum: &Equation, uses: &'s [Use]) -> &'s [Use] {
        let end = 1 + uses.iter().rposition(|each| matches!(each, Use::Clue(_))).unwrap();
        let (mut factors, mut total) = (vec![0; self.puzzle.shape().cells()], 0);
        for &each in &uses[..end] {
            let (cells, sign, own) = match each {
                Use::House(house) => {
                    (&self.houses[house][..], 1, self.heights(!0).iter().sum::<u8>().into())
                }
                Use::Clue(clue) => match &self.puzzle.clues()[clue].parts()[0] {
                    Part { cells, relation: Relation::Cage(own) | Relation::Total(own) } => {
                        (&cells[..], -1, *own)
                    }
                    Part { cells: arrow, .. } => {
                        factors[arrow[0]] += 1;
                        (&arrow[1..], -1, 0)
                    }
                },
            };
            cells.iter().for_each(|&cell| factors[cell] += sign);
            total += sign * i64::from(own);
        }
        let count = |cells: &[usize], cell| cells.iter().filter(|&&own| own == cell).count() as i64;
        let is_sum = |sign| {
            let own = (0..factors.len())
                .map(|cell| sign * (count(&sum.added, cell) - count(&sum.taken, cell)));
            own.eq(factors.clone()) && sign * sum.total == total
        };
        assert!(is_sum(1) || is_sum(-1), "{sum:?} from {uses:?} in {:?}", self.puzzle);
        &uses[end..]
    }

    /// Whether the houses and clues that `step` uses cannot be filled once all the `claims` hold.
    fn refutes(&self, marks: &Marks, step: &Step, claims: &[Effect]) -> bool {
        let (mut marks, heights) = (marks.clone(), |claim: &Effect| self.heights(claim.heights));
        for claim in claims {
            marks[claim.cell]
                .retain(|height| heights(claim).contains(height) == claim.is_placement);
        }
        let foci = claims.iter().flat_map(heights).chain(self.puzzle.shape().heights().range());
        foci.map(Some).chain([None]).any(|focus| !self.can_fill(&marks, step, focus))
    }

    /// Whether each of the `links` follows from the one before and the first, and each end of
    /// their chain rules out `wrong`.
    fn is_chain(&self, marks: &Marks, links: &[Step], wrong: Effect) -> bool {
        let ([first, .., last, closing], inner) = (links, &links[..links.len() - 1]) else {
            return false;
        };
        let follows = |pair: &[Step]| {
            let claims = [&first.effects[..], &pair[0].effects, &[pair[1].effects[0].negated()]];
            self.refutes(marks, &pair[1], &claims.concat())
        };
        let mut ends = first.effects.iter().map(|claim| claim.negated()).chain([last.effects[0]]);
        inner.windows(2).all(follows) && ends.all(|end| self.refutes(marks, closing, &[end, wrong]))
    }

    /// Checks that the effects of `step` follow from `marks`, and that its reasons are true of the
    /// `shown` marks. Applies it to both, but in `marks` a placement prunes only `usable` houses.
    fn replay(&self, marks: &mut Marks, step: &Step, usable: &[Use], shown: &mut Marks) {
        self.confirm_reason(shown, step);
        for (effect, height) in self.each_height(step) {
            assert!(marks[effect.cell].contains(&height), "{step:?} in {:?}", self.puzzle);
            let wrong =
                Effect { heights: self.puzzle.shape().heights().only(height), ..effect.negated() };
            let is_forced = match &step.trial[..] {
                // Only the solution can confirm a search.
                [] => step.technique == Search || self.refutes(marks, step, &[wrong]),
                [.., last] if step.technique == Contradiction => {
                    let (mut denied, mut supposed) = (marks.clone(), shown.clone());
                    self.place(&mut denied, effect.cell, height, &step.uses);
                    self.place(&mut supposed, effect.cell, height, &self.all_houses());
                    step.trial.iter().for_each(|inner| {
                        self.replay(&mut denied, inner, &step.uses, &mut supposed)
                    });
                    self.refutes(&denied, last, &[])
                }
                links => self.is_chain(marks, links, wrong),
            };
            assert!(
                step.trial
                    .iter()
                    .flat_map(|inner| &inner.uses)
                    .all(|each| step.uses.contains(each))
            );
            assert!(is_forced, "{step:?} from {marks:?} in {:?}", self.puzzle);
        }
        for effect in &step.effects {
            let heights = self.heights(effect.heights);
            for (marks, usable) in [(&mut *marks, usable), (&mut *shown, &self.all_houses())] {
                match effect.is_placement {
                    true => self.place(marks, effect.cell, heights[0], usable),
                    false => marks[effect.cell].retain(|height| !heights.contains(height)),
                }
            }
        }
    }

    fn all_houses(&self) -> Vec<Use> {
        (0..self.houses.len()).map(Use::House).collect()
    }

    /// Checks that the reasons of `step` are true of the `shown` marks, and are sufficient.
    fn confirm_reason(&self, shown: &Marks, step: &Step) {
        let Why { cells, heights, marks, ways, sets, .. } = &step.why;
        let list = |set| self.heights(set);
        let is_among = |cell: usize, set| shown[cell].iter().all(|own| list(set).contains(own));
        let ensure = |holds: bool| assert!(holds, "{step:?} from {shown:?} in {:?}", self.puzzle);
        ensure(marks.iter().all(|&(cell, set)| is_among(cell, set)));
        if !ways.is_empty() || !sets.is_empty() {
            // Here bit 0 stands for a park, whereas `tuples` calls it 1.
            let domain = |&cell: &usize| shown[cell].iter().map(|height| 1_u64 << height).sum();
            for tuple in tuples(&Vec::from_iter(cells.iter().map(domain)), false) {
                let tuple = Vec::from_iter(tuple.iter().map(|value| value - 1));
                let is_way =
                    |way: &Vec<u64>| way.iter().map(|&only| list(only)[0]).eq(tuple.clone());
                let is_set = |&set: &u64| list(set).iter().eq(BTreeSet::from_iter(&tuple));
                let is_listed = ways.iter().any(is_way) || sets.iter().any(is_set);
                let mut filled = shown.clone();
                cells.iter().zip(tuple).for_each(|(&cell, height)| filled[cell] = vec![height]);
                ensure(is_listed || !self.can_fill(&filled, step, None));
            }
        } else if matches!(step.technique, NakedPair | NakedTriple | Subset) {
            ensure(cells.len() == list(*heights).len());
            ensure(cells.iter().all(|&cell| is_among(cell, *heights)));
        } else if let (HiddenPair | HiddenTriple, &[Use::House(house)]) =
            (step.technique, &step.uses[..])
        {
            let mut others = self.houses[house].iter().filter(|cell| !cells.contains(cell));
            ensure(cells.len() == list(*heights).len());
            ensure(others.all(|&cell| is_among(cell, !heights)));
        } else if FROM_MARKS.contains(&step.technique) {
            let mut stated = vec![list(!0); shown.len()];
            marks.iter().for_each(|&(cell, set)| stated[cell] = list(set));
            for (effect, height) in self.each_height(step) {
                let heights = self.puzzle.shape().heights().only(height);
                ensure(self.refutes(&stated, step, &[Effect { heights, ..effect.negated() }]));
            }
        }
    }

    /// Returns the marks after `steps`, and the heights that they and the givens place.
    fn follow(&self, steps: &[Step]) -> (Marks, Vec<u8>) {
        let (shape, all) = (self.puzzle.shape(), self.all_houses());
        let mut marks = vec![Vec::from_iter(shape.heights().range()); shape.cells()];
        let mut placed = vec![OPEN; shape.cells()];
        for clue in self.puzzle.clues() {
            if let &Clue::Given { height, cell } = clue {
                self.place(&mut marks, cell, height, &all);
                placed[cell] = height;
            }
        }
        let mut shown = marks.clone();
        for step in steps {
            self.replay(&mut marks, step, &all, &mut shown);
            for effect in step.effects.iter().filter(|effect| effect.is_placement) {
                assert_eq!(placed[effect.cell], OPEN);
                placed[effect.cell] = self.heights(effect.heights)[0];
            }
        }
        (marks, placed)
    }

    fn confirm(&self, steps: &[Step], solution: &Grid) {
        assert_eq!(self.follow(steps).1, solution.heights(), "{:?}", self.puzzle);
    }
}

/// The steps for `puzzle`, and the marks that are left after them.
fn path(puzzle: &Puzzle, wishes: &Wishes) -> (Vec<Step>, super::Snapshot) {
    match finish(super::path(puzzle, wishes, &Caller::default())) {
        Some(Path::Scenes(scenes, left)) => {
            (scenes.into_iter().flat_map(|scene| scene.steps).collect(), left)
        }
        Some(Path::Mistake(_)) | None => panic!("no steps for {puzzle:?}"),
    }
}

fn fill(
    choices: &[(usize, BTreeSet<u8>)],
    grid: &mut [u8],
    is_fine: &dyn Fn(&[u8], u8) -> bool,
) -> bool {
    let Some(((cell, heights), later)) = choices.split_first() else { return true };
    let found = heights.iter().any(|&height| {
        grid[*cell] = height;
        is_fine(grid, height) && fill(later, grid, is_fine)
    });
    grid[*cell] = OPEN;
    found
}

fn solution(puzzle: &Puzzle) -> Option<Grid> {
    finish(analysis::unique(Model::new(puzzle), &Caller::default()))
}

/// Cages, totals and arrows on short runs of cells in reading order.
fn sums(grid: &Grid, random: &mut Rng) -> Vec<Clue> {
    let (held, mut left) = (grid.heights(), Vec::from_iter(0..grid.heights().len()));
    let heights =
        Heights { lowest: *held.iter().min().unwrap(), tallest: *held.iter().max().unwrap() };
    let next = || {
        let mut cells = left.split_off(left.len().checked_sub(random.usize(2..=3))?);
        cells.sort_by_key(|&cell| Reverse(held[cell]));
        let (sum, differ) = (total(grid, &cells), cells.is_sorted_by(|&a, &b| held[a] > held[b]));
        Some(match cells.len() == 3 && sum == 2 * u32::from(held[cells[0]]) {
            true => rules::arrow(heights, cells),
            false => rules::native(
                if differ { Relation::Cage(sum) } else { Relation::Total(sum) },
                cells,
            ),
        })
    };
    std::iter::from_fn(next).collect()
}

/// Minimal puzzles of each shape in turn, with edge clues, givens or a mixture of every kind.
fn unique_puzzles(count: usize, seed: u64) -> impl Iterator<Item = (Puzzle, Grid)> {
    let plain = [(1, 1), (1, 4), (1, 5), (1, 6), (2, 2), (2, 3), (3, 3)].map(boxed);
    let with_parks = [1, 2].map(|parks| latin(5).with_parks(parks));
    let shapes = [&plain[..], &with_parks, &[jigsaw(), boxed((3, 2)).with_diagonals()]].concat();
    let mut random = Rng::with_seed(seed);
    let puzzles = shapes.into_iter().cycle().filter_map(move |shape| {
        let mixture = random_variant(&shape, 100, &mut random);
        let grid = solution(&mixture)?;
        let mut clues = Vec::from_iter(grid.givens());
        // Brute force cannot go through the lines of a 9x9.
        match if shape.side() < 9 { random.u32(..5) } else { 0 } {
            0 => {}
            1 => clues = mixture.clues().into(),
            4 => clues.extend(sums(&grid, &mut random)),
            2 => clues.extend(rules::sums(&shape, &grid)),
            _ => clues.extend(grid.views()),
        }
        Some((minimal(&mixture.with(clues), &[], &mut random), grid))
    });
    puzzles.take(count)
}

/// A puzzle that needs the technique `subset`, which random puzzles hardly ever do.
fn needs_a_subset() -> (Puzzle, Grid) {
    let cells = "4..........9.572.61..9....8.5.3.14.........2....27..31.4...6.53...84.9........1..";
    let given = |(cell, digit): (usize, char)| {
        Some(Clue::Given { height: digit.to_digit(10)? as u8, cell })
    };
    let puzzle = Puzzle::new(boxed((3, 3)), cells.chars().enumerate().filter_map(given).collect());
    let grid = solution(&puzzle).unwrap();
    (puzzle, grid)
}

fn note_techniques(steps: &[Step], met: &mut BTreeSet<Technique>) {
    for step in steps {
        met.insert(step.technique);
        note_techniques(&step.trial, met);
    }
}

#[test]
fn the_marks_so_far_and_its_uses_force_each_step() {
    let mut met = BTreeSet::new();
    for (puzzle, grid) in unique_puzzles(2500, 1).chain([needs_a_subset()]) {
        let steps = path(&puzzle, &Wishes::default()).0;
        Checker::new(&puzzle).confirm(&steps, &grid);
        note_techniques(&steps, &mut met);
    }
    assert_eq!(met.len(), Technique::ALL.len(), "{met:?}");
}

#[test]
fn a_rating_is_the_same_in_each_orientation_and_has_the_quick_level() {
    let (caller, mut levels) = (Caller::default(), BTreeSet::new());
    for (puzzle, grid) in unique_puzzles(300, 2) {
        let rating = finish(super::rate(&puzzle, &grid, &caller));
        for (most, _) in Level::NAMED {
            let level = finish(super::level(&puzzle, &grid, (most, most.hardest()), &caller));
            assert_eq!(level, (rating.level <= most).then_some(rating.level), "{puzzle:?}");
        }
        for turn in Turn::all() {
            let clues =
                puzzle.clues().iter().rev().map(|clue| turn.clue(puzzle.shape().side(), clue));
            let turned = Puzzle::new(puzzle.shape().turned(turn), clues.collect());
            assert_eq!(finish(super::rate(&turned, &solution(&turned).unwrap(), &caller)), rating);
        }
        levels.insert(rating.level);
    }
    assert_eq!(levels.len(), Level::NAMED.len());
}

#[test]
fn hints_alone_lead_to_the_solution() {
    for (puzzle, grid) in unique_puzzles(110, 3) {
        let (checker, mut steps) = (Checker::new(&puzzle), Vec::new());
        let mut wishes = Wishes { until_placed: true, ..Wishes::default() };
        while let Some(step) = path(&puzzle, &wishes).0.into_iter().next() {
            for &Effect { cell, heights, is_placement } in &step.effects {
                wishes.entries.push(match is_placement {
                    true => Clue::Given { height: checker.heights(heights)[0], cell },
                    false => {
                        rules::one_of(puzzle.shape().heights(), &checker.heights(!heights), cell)
                    }
                });
            }
            steps.push(step);
        }
        checker.confirm(&steps, &grid);
    }
}

#[test]
fn the_steps_of_a_draft_are_forced_and_end_in_what_is_left() {
    let (mut random, mut open) = (Rng::with_seed(4), 0);
    for (puzzle, _) in unique_puzzles(220, 4) {
        let draft = puzzle.with(puzzle.clues().iter().filter(|_| random.u32(..6) > 0).cloned());
        let (steps, left) = path(&draft, &Wishes { takes_drafts: true, ..Wishes::default() });
        let ((marks, placed), heights) =
            (Checker::new(&draft).follow(&steps), draft.shape().heights());
        assert!(left.iter().map(|&(set, _)| Vec::from_iter(heights.of(set))).eq(marks));
        let is_placed = placed.iter().map(|&height| height != OPEN);
        assert!(left.iter().map(|&(_, is_placed)| is_placed).eq(is_placed));
        open += usize::from(placed.contains(&OPEN));
    }
    assert!(open > 100, "{open}");
}

/// `both_ends` is only used on lines too long for brute force, so it is tested here on short ones.
#[test]
fn both_ends_keep_each_arrangement() {
    let (mut random, mut narrowed) = (Rng::with_seed(5), 0);
    for side in (2..8).cycle().take(3000) {
        let (line, counts) =
            (random_line(side, &mut random), [0; 2].map(|_| random.usize(1..=side.min(4))));
        let view = View::new(Place::all(side).next().unwrap(), side, 0);
        let left = super::skyline::both_ends(&line, &view, counts).unwrap_or(vec![0; side]);
        let needed = supported(&line, counts.map(|count| 1 << (count - 1)));
        assert!(is_within(&needed, &left), "{line:?} {counts:?}");
        narrowed += usize::from(left != line && left[0] != 0);
    }
    assert!(narrowed > 300, "{narrowed}");
}
