//! Each place in a puzzle at which a technique can be tried.

use std::sync::Arc;

use super::deduce::Deduction;
use super::line::{self, End};
use super::marks::Marks;
use super::{Step, Technique, Use};
use crate::model::constraints::Weight;
use crate::model::domain::{bits, only};
use crate::model::{Constraint, Domain, Houses, Model};
use crate::puzzle::{Clue, Place, Puzzle};

#[derive(Clone)]
pub enum Kind {
    /// Whether a house has a height for each cell, and a cell for each height.
    Room,
    /// So many cells hold the heights from `first` up.
    Rising {
        count: usize,
        first: Domain,
    },
    TooTall {
        visible: usize,
    },
    Within(Domain),
    NakedSingle,
    HiddenSingle,
    Parks,
    /// The scope is so many cells of one house outside another, and then those of the other.
    BoxLine {
        outside: usize,
    },
    Naked(u32),
    Hidden(u32),
    Hall,
    Fish(u32),
    Exact([End; 2]),
    /// With the domains of its variables that are no cells.
    Posted(Box<Constraint>, Vec<Domain>),
}

pub struct Rule {
    pub technique: Technique,
    pub kind: Kind,
    pub uses: Vec<Use>,
    pub scope: Vec<usize>,
    /// A rule that finds all that this one does, and so spares it a look while it finds nothing.
    stronger: Option<usize>,
}

pub struct Rules {
    pub houses: Arc<Houses>,
    /// The easiest first.
    pub list: Vec<Rule>,
    /// By cell, a bit for each rule on it.
    watchers: Vec<Vec<u64>>,
}

impl Rules {
    /// The puzzle must have a solution.
    pub fn new(puzzle: &Puzzle, houses: Arc<Houses>) -> Self {
        let mut rules = Self { houses, list: Vec::new(), watchers: Vec::new() };
        (0..rules.houses.count()).for_each(|house| rules.add_house(house));
        let cells = Vec::from_iter(0..puzzle.shape().cells());
        for &cell in &cells {
            rules.add(Technique::NakedSingle, Kind::NakedSingle, &[], &[cell]);
        }
        (2..=3).for_each(|size| rules.add(Technique::Fish, Kind::Fish(size), &[], &cells));
        (0..puzzle.clues().len()).for_each(|index| rules.add_clue(puzzle, index));
        rules.list.sort_by_key(|rule| (rule.technique, rule.uses.len()));
        rules.link_lines();
        rules.watchers = vec![vec![0; rules.list.len().div_ceil(64)]; cells.len()];
        for (index, rule) in rules.list.iter().enumerate() {
            rule.scope
                .iter()
                .for_each(|&cell| rules.watchers[cell][index / 64] |= 1 << (index % 64));
        }
        rules
    }

    /// Both clues of a line say all that one does.
    fn link_lines(&mut self) {
        for stronger in 0..self.list.len() {
            let (weaker, both) = match self.list[stronger] {
                Rule { technique: Technique::Opposite, ref uses, .. } => {
                    (Technique::Tallest, uses.clone())
                }
                Rule { technique: Technique::Line, ref uses, .. } if uses.len() > 1 => {
                    (Technique::Line, uses.clone())
                }
                _ => continue,
            };
            let is_weaker = |rule: &&mut Rule| {
                rule.technique == weaker && rule.uses.len() == 1 && both.contains(&rule.uses[0])
            };
            self.list.iter_mut().filter(is_weaker).for_each(|rule| rule.stronger = Some(stronger));
        }
    }

    fn add(&mut self, technique: Technique, kind: Kind, uses: &[Use], scope: &[usize]) {
        self.list.push(Rule {
            technique,
            kind,
            uses: uses.into(),
            scope: scope.into(),
            stronger: None,
        });
    }

    fn add_house(&mut self, house: usize) {
        let houses = &*self.houses.clone();
        let cells = |house| houses.cells(house).iter().map(|&cell| usize::from(cell));
        let scope = Vec::from_iter(cells(house));
        let last = match houses.parks() {
            0 | 1 => (Technique::Subset, Kind::Hall),
            _ => (Technique::Parks, Kind::Parks),
        };
        for (technique, kind) in [
            (Technique::DeadEnd, Kind::Room),
            (Technique::HiddenSingle, Kind::HiddenSingle),
            (Technique::NakedPair, Kind::Naked(2)),
            (Technique::HiddenPair, Kind::Hidden(2)),
            (Technique::NakedTriple, Kind::Naked(3)),
            (Technique::HiddenTriple, Kind::Hidden(3)),
            last,
        ] {
            self.add(technique, kind, &[Use::House(house)], &scope);
        }
        let mut shared = vec![0; houses.count()];
        cells(house).flat_map(|cell| houses.of(cell)).for_each(|each| shared[each.house()] += 1);
        for other in (0..shared.len()).filter(|&other| (2..scope.len()).contains(&shared[other])) {
            let only_in = |own, not| cells(own).filter(move |&cell| !houses.contains(not, cell));
            let both = Vec::from_iter(only_in(house, other).chain(only_in(other, house)));
            let kind = Kind::BoxLine { outside: both.len() / 2 };
            self.add(Technique::BoxLine, kind, &[Use::House(house), Use::House(other)], &both);
        }
    }

    fn add_clue(&mut self, puzzle: &Puzzle, index: usize) {
        let (clue, uses, side) = (&puzzle.clues()[index], [Use::Clue(index)], self.houses.side());
        if let &Clue::View { visible, place } = clue {
            let (visible, has_parks) = (usize::from(visible), self.houses.parks() > 0);
            let (technique, kind) = match visible {
                _ if has_parks => (Technique::TooTall, Kind::TooTall { visible }),
                1 => (Technique::OnlyTallest, Kind::Rising { count: 1, first: only(side) }),
                _ if visible == side => {
                    (Technique::Staircase, Kind::Rising { count: side, first: 1 })
                }
                _ => (Technique::TooTall, Kind::TooTall { visible }),
            };
            self.add(technique, kind, &uses, &Vec::from_iter(place.cells(side)));
        }
        let techniques: &[_] = match *clue {
            Clue::Given { .. } => return,
            Clue::OneOf { .. } => &[Technique::OneOf],
            Clue::Increasing { .. } => &[Technique::Increasing],
            Clue::Cage { .. } => &[Technique::Cage],
            Clue::View { .. } | Clue::Sum { .. } => &[Technique::Tallest, Technique::Line],
        };
        let Some((place, near)) = end(clue).filter(|_| side <= line::LONGEST) else {
            let filter = posted(&Model::new(&puzzle.with([clue.clone()])), clue);
            for (kind, scope) in filter.iter() {
                techniques.iter().for_each(|&each| self.add(each, kind.clone(), &uses, scope));
            }
            return;
        };
        let scope = Vec::from_iter(place.cells(side));
        techniques
            .iter()
            .for_each(|&each| self.add(each, Kind::Exact([near, None]), &uses, &scope));
        for (other, (opposite, far)) in
            (0..index).filter_map(|at| Some(at).zip(end(&puzzle.clues()[at])))
        {
            if opposite != place && opposite.line(side) == place.line(side) {
                for technique in [Technique::Opposite, Technique::Line] {
                    self.add(
                        technique,
                        Kind::Exact([near, far]),
                        &[uses[0], Use::Clue(other)],
                        &scope,
                    );
                }
            }
        }
    }

    /// What a rule makes of the `domains` of its scope.
    pub fn deduce(
        &self,
        rule: usize,
        domains: &[Domain],
        is_placed: &dyn Fn(usize) -> bool,
    ) -> Vec<Step> {
        let (rule, houses, mut found) = (&self.list[rule], &*self.houses, Vec::new());
        Deduction { rule, houses, domains, is_placed, found: &mut found }.run();
        found
    }

    /// All the steps of the easiest kind that there is, up to the `hardest`, each with its rule.
    pub fn easiest(&self, marks: &mut Marks, hardest: Technique) -> Vec<(usize, Step)> {
        let (mut found, mut domains) = (Vec::<(usize, Step)>::new(), Vec::new());
        let kind = |rule: &Rule| {
            (rule.technique.rank(), rule.technique == Technique::Line && rule.uses.len() > 1)
        };
        for cell in marks.changed.drain(..) {
            marks.awake.iter_mut().zip(&self.watchers[cell]).for_each(|(all, own)| *all |= own);
        }
        let awake = marks.awake.clone().into_iter().enumerate();
        for index in awake.flat_map(|(word, set)| bits(set).map(move |bit| 64 * word + bit)) {
            let rule = &self.list[index];
            let is_harder = |&(first, _): &(usize, Step)| kind(rule) > kind(&self.list[first]);
            if rule.technique > hardest || found.first().is_some_and(is_harder) {
                break;
            }
            let is_idle = rule.technique == Technique::DeadEnd && !marks.is_trial
                || rule
                    .stronger
                    .is_some_and(|stronger| self.look(stronger, marks, &mut domains).is_empty());
            if !is_idle {
                found.extend(
                    self.look(index, marks, &mut domains).into_iter().map(|step| (index, step)),
                );
            }
        }
        found
    }

    /// `domains` is room for those of its scope.
    fn look(&self, rule: usize, marks: &mut Marks, domains: &mut Vec<Domain>) -> Vec<Step> {
        let (scope, word, bit) = (&self.list[rule].scope, rule / 64, 1 << (rule % 64));
        if marks.awake[word] & bit == 0 {
            return Vec::new();
        }
        domains.clear();
        domains.extend(scope.iter().map(|&cell| marks.domains[cell]));
        let steps = self.deduce(rule, domains, &|cell| marks.is_placed[cell]);
        if steps.is_empty() {
            marks.awake[word] ^= bit;
        }
        steps
    }
}

fn end(clue: &Clue) -> Option<(Place, End)> {
    match *clue {
        Clue::View { visible, place } => Some((place, Some((Weight::One, visible.into())))),
        Clue::Sum { total, place } => Some((place, Some((Weight::Height, total)))),
        _ => None,
    }
}

/// The solver's own filter for a clue, and its scope. `model` has no other clue.
fn posted(model: &Model, clue: &Clue) -> Option<(Kind, Vec<usize>)> {
    if let &Clue::OneOf { cell, .. } = clue {
        return Some((Kind::Within(model.domains()[cell]), vec![cell]));
    }
    let constraint = model.constraints().first()?;
    let (cells, others): (Vec<_>, Vec<_>) =
        constraint.scope().into_iter().partition(|&variable| variable < model.cells());
    let others = others.into_iter().map(|variable| model.domains()[variable]).collect();
    Some((Kind::Posted(constraint.clone().into(), others), cells))
}
