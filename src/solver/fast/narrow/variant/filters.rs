//! Compiles a model's constraints and extra houses into filters on the board.

use std::cmp::Reverse;

use super::pair::Partners;
use super::subsets::{self, least_sum};
use crate::model::constraints::{Regular, View, WeightedSum, slope};
use crate::model::{Constraint, Domain, Model};
use crate::solver::fast::lanes::{LANES, Words};
use crate::solver::fast::narrow::board::{Layout, MAX_SIDE};

/// Filters work on variables. The first `SQUARES` are the board's squares (lanes), row by row. The
/// next `SUMS` hold the sums of groups.
pub const SQUARES: usize = MAX_SIDE * LANES;
pub const SUMS: usize = 64;

/// The sum index of a group whose sum appears in no equation.
pub const NO_SUM: usize = 0;

/// A domain of at most this many heights is small. A pair such as "not consecutive" prunes nothing
/// until one of its domains is small, and is not woken before.
pub const SMALL: u32 = 3;

pub type FilterSet = [u64; 4];

/// A bit set of squares, with `ROW_BITS` bits to a row. A row's last two lanes are never used.
pub type Squares = u128;
pub const ROW_BITS: usize = 14;

fn set_of(squares: &[u8]) -> Squares {
    let bit = |square: usize| square / LANES * ROW_BITS + square % LANES;
    squares.iter().fold(0, |set, &square| set | 1 << bit(square.into()))
}

#[derive(Clone, Copy)]
pub struct Term {
    /// The index of a square, or `SQUARES` plus the index of a group's sum.
    pub variable: usize,
    pub factor: i32,
}

/// Cells that differ. In a set of the sums of k cells, bit n stands for the sum (1 + ... + k) + n.
#[derive(Clone, Copy)]
pub struct Group {
    /// The sets of heights that the cells may hold.
    pub family: Words,
    /// The allowed sums, if `family` is simply all the sets with one of those sums.
    pub sums: Option<u32>,
    /// The index in `State::sums` of the sums that are still possible.
    pub sum: usize,
}

impl Group {
    const ANY: Self = Self { family: Words([!0; LANES]), sums: Some(!0), sum: NO_SUM };
}

pub enum Kind {
    Group(Group),
    /// The terms, times their factors, add up to between `least` and `most`. A term's value is the
    /// index of its bit in its domain.
    Equation {
        terms: Vec<Term>,
        least: i32,
        most: i32,
    },
    Pair(Partners),
    Other(Constraint),
}

pub struct Filter {
    pub squares: Vec<u8>,
    pub kind: Kind,
}

#[derive(Default)]
pub struct Filters {
    pub list: Vec<Filter>,
    /// The squares of each group and of each pair, with its index in `list`.
    groups: Vec<(Squares, usize)>,
    pairs: Vec<(Squares, usize)>,
    /// For each variable, the filters to wake when it changes to a large domain, or to a small one.
    watchers: Vec<[FilterSet; 2]>,
    /// For each square, its peers: the squares that must differ from it.
    pub peers: Vec<Squares>,
    /// For each row, the lanes of the cells that have peers outside their row, column and box.
    pub has_more_peers: [u16; MAX_SIDE],
    pub views: Vec<View>,
    /// Squares, each with a domain to which it is restricted from the start.
    pub limits: Vec<(usize, Domain)>,
    sums: usize,
}

impl Filters {
    /// `None` if there are too many filters, or if a constraint is opaque or has a variable that
    /// this kernel does not keep.
    pub fn of(model: &Model, layout: &Layout) -> Option<Self> {
        let (watchers, peers) = (vec![Default::default(); SQUARES + SUMS], vec![0; SQUARES]);
        let mut filters = Self { watchers, peers, sums: NO_SUM + 1, ..Self::default() };
        let square_of =
            Vec::from_iter((0..model.cells()).map(|cell| layout.square(cell).index() as u8));
        let squares = |cells: &[usize]| -> Option<Vec<u8>> {
            cells.iter().map(|&cell| square_of.get(cell).copied()).collect()
        };
        let houses = model.houses();
        for house in 0..houses.count() {
            let cells = houses.cells(house).iter();
            let own = Vec::from_iter(cells.map(|&cell| square_of[usize::from(cell)]));
            let is_extra = house >= layout.houses();
            filters.keep_apart(&own, is_extra);
            if is_extra {
                filters.group(own, Group::ANY);
            }
        }
        let (mut equations, mut pairs) = (Vec::new(), Vec::<(&Regular, Partners)>::new());
        let (mut others, heights) = (Vec::new(), houses.heights().all());
        for constraint in model.constraints() {
            match constraint {
                Constraint::View(view) => filters.views.push(*view),
                Constraint::AllDifferent(cells) => {
                    let own = squares(&cells.0).filter(|own| own.len() <= MAX_SIDE)?;
                    filters.keep_apart(&own, true);
                    if own.len() > 2 {
                        filters.group(own, Group::ANY);
                    }
                }
                Constraint::Combination(cage) => {
                    let (size, sum) = (cage.cells().len(), cage.sum_of_bits());
                    let (family, sums) =
                        (subsets::with_sum(size, sum), Some(1 << (sum - least_sum(size))));
                    filters.group(squares(cage.cells())?, Group { family, sums, ..Group::ANY });
                }
                Constraint::Regular(regular) if regular.is_on_two_cells() => {
                    let known = pairs.iter().find(|own| regular.is_like(own.0)).map(|own| own.1);
                    let partners = known.unwrap_or_else(|| Partners::of(constraint, heights));
                    pairs.extend(known.is_none().then_some((regular, partners)));
                    filters.pair(squares(&constraint.scope())?, partners, heights);
                }
                Constraint::Any(_) | Constraint::Denial(_) if constraint.scope().len() == 2 => {
                    let partners = Partners::of(constraint, heights);
                    filters.pair(squares(&constraint.scope())?, partners, heights);
                }
                Constraint::Any(_)
                | Constraint::Linear(_)
                | Constraint::Regular(_)
                | Constraint::Table(_)
                | Constraint::Denial(_)
                | Constraint::Cage(_) => {
                    let own = squares(&constraint.scope())?;
                    match constraint.as_sum() {
                        Some(sum) if sum.0.iter().all(|amounts| slope(amounts).is_some()) => {
                            equations.push((own, sum))
                        }
                        _ => others.push((own, constraint)),
                    }
                }
                Constraint::Opaque(_) => return None,
            }
        }
        others.into_iter().for_each(|(own, constraint)| filters.other(own, constraint));
        for (own, equation) in equations {
            filters.equation(own, equation);
        }
        filters.watch()?;
        Some(filters)
    }

    fn keep_apart(&mut self, squares: &[u8], is_extra: bool) {
        let all = set_of(squares);
        for &square in squares {
            let (index, others) = (usize::from(square), all ^ set_of(&[square]));
            let is_news = is_extra && others & !self.peers[index] != 0;
            self.has_more_peers[index / LANES] |= u16::from(is_news) << (index % LANES);
            self.peers[index] |= others;
        }
    }

    /// Adds a group, or restricts the sets of an existing group with the same cells. Returns the
    /// group's sum index, which an equation may set.
    fn group(&mut self, squares: Vec<u8>, Group { family, sums, .. }: Group) -> &mut usize {
        let (all, new) = (set_of(&squares), self.list.len());
        let index = self.groups.iter().find(|group| group.0 == all).map_or(new, |group| group.1);
        if index == new {
            self.groups.push((all, new));
            self.list.push(Filter { squares, kind: Kind::Group(Group::ANY) });
        }
        let Kind::Group(group) = &mut self.list[index].kind else { unreachable!("it is a group") };
        group.family = group.family & family;
        group.sums = group.sums.zip(sums).map(|(before, sums)| before & sums);
        &mut group.sum
    }

    /// Adds a relation on two cells, or restricts an existing one on the same cells.
    fn pair(&mut self, squares: Vec<u8>, partners: Partners, heights: Domain) {
        let both = set_of(&squares);
        if let Some(&(_, index)) = self.pairs.iter().find(|pair| pair.0 == both)
            && let Filter { squares: known, kind: Kind::Pair(earlier) } = &mut self.list[index]
        {
            *earlier = earlier.and(partners, *known != squares, heights);
        } else {
            self.pairs.push((both, self.list.len()));
            self.list.push(Filter { squares, kind: Kind::Pair(partners) });
        }
    }

    /// Adds any other constraint. It is a group if its cells differ and their order is irrelevant.
    fn other(&mut self, squares: Vec<u8>, constraint: &Constraint) {
        let sees_all = |square: &u8| {
            set_of(&squares) & !self.peers[usize::from(*square)] == set_of(&[*square])
        };
        if let Constraint::Regular(regular) = constraint
            && squares.len() <= MAX_SIDE
            && squares.iter().all(sees_all)
            && let Some(sets) = regular.sets()
        {
            let mut family = Words::default();
            sets.iter().for_each(|&set| subsets::insert(&mut family, set as u16));
            self.group(squares, Group { family, sums: None, ..Group::ANY });
            return;
        }
        self.list.push(Filter { squares, kind: Kind::Other(constraint.clone()) });
    }

    /// Adds a linear equation. Cells that differ and have the same factor become a group, whose sum
    /// is one term. The largest groups are formed first.
    fn equation(&mut self, squares: Vec<u8>, (addends, totals): WeightedSum) {
        let (mut left, mut offset) = (Vec::new(), 0);
        for (&square, amounts) in squares.iter().zip(&addends) {
            let (factor, (bit, amount)) = (slope(amounts).expect("it is linear"), amounts[0]);
            offset += amount - factor * bit as i64;
            left.push((square, factor as i32));
            let limit = amounts.iter().fold(0, |all, (bit, _)| all | 1 << bit);
            self.limits.push((square.into(), limit));
        }
        let (mut terms, mut base) = (Vec::new(), 0);
        while !left.is_empty() {
            let grown = |first: usize| {
                let (mut group, mut common, factor) = (Vec::new(), Squares::MAX, left[first].1);
                for &(square, own) in left[first..].iter().chain(&left[..first]) {
                    let has_room = group.is_empty() || group.len() < MAX_SIDE && self.sums < SUMS;
                    if has_room && own == factor && common & set_of(&[square]) != 0 {
                        common &= self.peers[usize::from(square)];
                        group.push(square);
                    }
                }
                (group, factor)
            };
            let all = (0..left.len()).map(grown);
            let (group, factor) =
                all.min_by_key(|(group, _)| Reverse(group.len())).expect("some are left");
            left.retain(|(square, _)| !group.contains(square));
            base += factor * least_sum(group.len()) as i32;
            let mut variable = usize::from(group[0]);
            if group.len() > 1 {
                let new = self.sums;
                let sum = self.group(group, Group::ANY);
                *sum = if *sum == NO_SUM { new } else { *sum };
                variable = SQUARES + *sum;
                self.sums += usize::from(variable == SQUARES + new);
            }
            terms.push(Term { variable, factor });
        }
        // An unbounded side becomes a bound that no sum reaches, and that cannot overflow.
        let shifted = |total: &i64| total.saturating_sub(offset).clamp(-1 << 28, 1 << 28) as i32;
        let [least, most] = [totals.start(), totals.end()].map(|total| shifted(total) - base);
        self.list.push(Filter { squares, kind: Kind::Equation { terms, least, most } });
    }

    #[inline(always)]
    pub fn wake(&self, variable: usize, domain: u32, woken: &mut FilterSet) {
        let watchers = &self.watchers[variable][usize::from(domain.count_ones() <= SMALL)];
        woken.iter_mut().zip(watchers).for_each(|(word, more)| *word |= more);
    }

    fn watch(&mut self) -> Option<()> {
        (self.list.len() < 64 * FilterSet::default().len()).then_some(())?;
        for (index, Filter { squares, kind }) in self.list.iter().enumerate() {
            let first = usize::from(matches!(kind, Kind::Pair(partners) if partners.is_lax));
            let mut watch = |variable: usize| {
                self.watchers[variable][first..]
                    .iter_mut()
                    .for_each(|set| set[index / 64] |= 1 << (index % 64))
            };
            match kind {
                Kind::Equation { terms, .. } => terms.iter().for_each(|term| watch(term.variable)),
                Kind::Group(_) | Kind::Pair(_) | Kind::Other(_) => {
                    squares.iter().for_each(|&square| watch(square.into()))
                }
            }
            if let &Kind::Group(Group { sum, .. }) = kind
                && sum != NO_SUM
            {
                watch(SQUARES + sum);
            }
        }
        Some(())
    }
}
