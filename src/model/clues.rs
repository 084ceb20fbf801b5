//! Translates clues into the literals and constraints of a model.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::constraints::{AllDifferent, Any, Denial, Regular, Table, View};
use super::domain::only;
use super::sums::{Equation, implied, merged};
use super::{Constraint, Houses, Literal, Model, counts, has_repeat};
use crate::diagram::{Diagram, Edge};
use crate::puzzle::logic::negation;
use crate::puzzle::{Clue, MAX_SIDE, Part, Place, Puzzle, Relation};

pub enum Meaning {
    Literal(Literal),
    Constraint(Constraint),
}

impl Meaning {
    pub(super) fn truth(holds: bool) -> Self {
        Self::Literal(if holds { Literal::TRUE } else { Literal::FALSE })
    }

    /// The meaning as a constraint, or `None` if it always holds.
    pub fn constraint(self) -> Option<Constraint> {
        match self {
            Self::Literal(Literal::TRUE) => None,
            Self::Literal(Literal { variable, values }) => {
                Some(Table::new(vec![variable], [values].into()).into())
            }
            Self::Constraint(constraint) => Some(constraint),
        }
    }
}

/// The variable for the count at each place on the edge, indexed by direction and row or column.
type Counts = [[u32; MAX_SIDE]; 4];

impl Model {
    pub fn new(puzzle: &Puzzle) -> Self {
        Self::blank(puzzle.shape()).with_clues(puzzle.clues())
    }

    /// Adds `clues` as facts, together with what follows from them by counting.
    pub fn with_clues(mut self, clues: &[Clue]) -> Self {
        for Part { cells, relation } in clues.iter().flat_map(Clue::parts) {
            if let Relation::Different = relation
                && let Some(houses) = self.houses.with(cells)
            {
                self.houses = Arc::new(houses);
            }
        }
        let (counts, houses) = (self.count_views(clues), self.houses.clone());
        let mut sums = Vec::new();
        for clue in clues {
            if clue.parts().is_empty() {
                meanings(clue, &houses, &counts, |meaning| self.enforce(meaning));
            }
            for part in clue.parts() {
                let Some(sum) = Equation::of(part) else {
                    self.enforce(meaning(&part.cells, &part.relation, &houses));
                    continue;
                };
                self.post_sum(&sum);
                sums.push(sum);
            }
        }
        let mut derived = BTreeSet::new();
        implied(&sums, &houses, |sum, _, _| _ = derived.insert(sum));
        derived.iter().for_each(|sum| self.post_sum(sum));
        sums.retain(|sum| !sum.must_differ && !sum.added.is_empty());
        merged(sums, &houses).iter().for_each(|sum| self.post_sum(sum));
        self.post_line_facts(clues);
        self
    }

    /// Returns the selector literal of each clue that needs no constraint of its own, such as a
    /// given or a count. A question can assume that literal, negate it or leave it out.
    pub fn selectors(&mut self, clues: &[Clue]) -> Vec<Option<Literal>> {
        let counts = self.count_views(clues);
        let selector = |clue| {
            let mut all = Vec::new();
            meanings(clue, &self.houses, &counts, |meaning| all.push(meaning));
            if let [Meaning::Literal(literal)] = all[..] { Some(literal) } else { None }
        };
        clues.iter().map(selector).collect()
    }

    /// Requires that `clue`, which has no selector, is broken.
    pub fn deny(&mut self, clue: &Clue) {
        let houses = self.houses.clone();
        let on_line = |place: Place, diagram| {
            let cells = place.cells(houses.side()).collect();
            vec![Part { cells, relation: Relation::Diagram(diagram) }]
        };
        let parts = match *clue {
            Clue::Given { .. } => unreachable!("a given is denied by its selector"),
            Clue::View { visible, place } => {
                on_line(place, counts::among(&houses, only(visible.into())))
            }
            Clue::Edge { place, ref diagram, .. } => on_line(place, diagram.clone()),
            Clue::Parts { ref parts, .. } => parts.to_vec(),
        };
        for Part { cells, relation } in negation(&parts) {
            self.enforce(meaning(&cells, &relation, &houses));
        }
    }

    #[inline(always)]
    pub(super) fn enforce(&mut self, meaning: Meaning) {
        match meaning {
            Meaning::Literal(literal) => self.require(literal),
            Meaning::Constraint(constraint) => self.post(constraint),
        }
    }

    /// Adds a count variable and its `View` at each place that has a count, unless there are parks.
    fn count_views(&mut self, clues: &[Clue]) -> Counts {
        let (side, mut counts) = (self.side(), [[0; MAX_SIDE]; 4]);
        for clue in clues {
            if let Clue::View { place, .. } = clue {
                counts[place.from as usize][usize::from(place.index)] = 1;
            }
        }
        for place in Place::all(side) {
            let slot = &mut counts[place.from as usize][usize::from(place.index)];
            if *slot != 0 && self.houses.parks() == 0 {
                let count = self.add_variable(side);
                self.post(View::new(place, side, count));
                *slot = count as u32;
            }
        }
        counts
    }
}

/// Reports literals and constraints whose conjunction is equivalent to `clue`.
#[inline(always)]
fn meanings(clue: &Clue, houses: &Houses, counts: &Counts, mut report: impl FnMut(Meaning)) {
    let literal = |variable, values| Meaning::Literal(Literal { variable, values });
    match *clue {
        Clue::Given { height, cell } => report(literal(cell, houses.heights().only(height))),
        Clue::View { visible, place } if houses.parks() == 0 => {
            let count = counts[place.from as usize][usize::from(place.index)];
            report(literal(count as usize, only(visible.into())))
        }
        Clue::View { visible, place } => {
            report(on_edge(&counts::among(houses, only(visible.into())), place, houses))
        }
        Clue::Edge { place, ref diagram, .. } => report(on_edge(diagram, place, houses)),
        Clue::Parts { ref parts, .. } => {
            parts.iter().for_each(|part| report(meaning(&part.cells, &part.relation, houses)))
        }
    }
}

fn on_edge(diagram: &Arc<Diagram>, place: Place, houses: &Houses) -> Meaning {
    let regular = Regular::new(diagram.clone(), place.cells(houses.side()));
    Meaning::Constraint(regular.favouring_tall().into())
}

pub fn meaning(cells: &[usize], relation: &Relation, houses: &Houses) -> Meaning {
    let can_differ = || cells.len() <= houses.side() && !has_repeat(cells);
    Meaning::Constraint(match *relation {
        Relation::Different if !can_differ() => return Meaning::truth(false),
        Relation::Different if cells.len() < 2 || houses.hold_together(cells) => {
            return Meaning::truth(true);
        }
        Relation::Different => AllDifferent(cells.to_vec()).into(),
        Relation::Total(total) => return Equation::new(cells, total, false).meaning(houses),
        Relation::Cage(total) => return Equation::new(cells, total, true).meaning(houses),
        Relation::Diagram(ref diagram) if cells.is_empty() => {
            return Meaning::truth(!diagram.accepts_nothing());
        }
        Relation::Diagram(ref diagram) => {
            if let [variable] = *cells {
                let accepts =
                    |edge: &&Edge| diagram.accepts_total(edge.to as usize, edge.weight as usize);
                let values =
                    diagram.layers[0].iter().filter(accepts).fold(0, |all, edge| all | edge.values);
                return Meaning::Literal(Literal { variable, values });
            }
            Regular::new(diagram.clone(), cells.iter().copied()).into()
        }
        Relation::Not(ref denied) => {
            let is_house = cells.len() == houses.side()
                && can_differ()
                && houses.of(cells[0]).iter().any(|own| houses.has_all(own.house(), cells));
            let (heights, parks) = (houses.heights().all(), is_house.then(|| houses.parks()));
            if let Relation::Diagram(diagram) = &**denied
                && let Some(negation) = diagram.negation(heights, parks)
            {
                return meaning(cells, &Relation::Diagram(negation.clone()), houses);
            }
            match meaning(cells, denied, houses) {
                Meaning::Literal(literal) => return Meaning::Literal(literal.negated()),
                Meaning::Constraint(constraint) => Denial(constraint.into()).into(),
            }
        }
        Relation::Any(ref branches) => {
            let member = |part: &Part| meaning(&part.cells, &part.relation, houses).constraint();
            let members = |branch: &Vec<Part>| Vec::from_iter(branch.iter().filter_map(member));
            let branches = Vec::from_iter(branches.iter().map(members));
            if branches.is_empty() || branches.iter().any(Vec::is_empty) {
                return Meaning::truth(!branches.is_empty());
            }
            Any::new(branches).into()
        }
    })
}
