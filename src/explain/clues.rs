//! The instances that come from the clues of a puzzle.

use std::sync::Arc;

use super::Technique::{self, *};
use super::instance::{Instance, Kind};
use super::{Use, skyline};
use crate::diagram::Diagram;
use crate::model::constraints::{Regular, View};
use crate::model::domain::{only, up_to};
use crate::model::{Constraint, Houses, Literal, Meaning, counts, meaning};
use crate::puzzle::{Clue, Part, Place, Puzzle, Relation};

pub fn add_clue_instances(puzzle: &Puzzle, houses: &Houses, instances: &mut Vec<Instance>) {
    for (index, clue) in puzzle.clues().iter().enumerate() {
        let (uses, scope) = (vec![Use::Clue(index)], Vec::new());
        let mut adder = Adder { houses, clue, uses, scope, instances };
        match *clue {
            Clue::Given { .. } => {}
            Clue::View { visible, place } => adder.view(&puzzle.clues()[..index], visible, place),
            Clue::Edge { place, ref diagram, .. } => adder.edge(diagram, place),
            Clue::Parts { ref parts, technique, .. } => {
                let technique = Technique::named(technique).expect("a clue names a technique");
                parts.iter().for_each(|part| adder.part(part, technique));
            }
        }
    }
}

/// Adds the instances of one clue.
struct Adder<'a> {
    houses: &'a Houses,
    clue: &'a Clue,
    /// The next instances rely on `uses`, the clue itself first, and read the cells of `scope`.
    uses: Vec<Use>,
    scope: Vec<usize>,
    instances: &'a mut Vec<Instance>,
}

impl Adder<'_> {
    fn add(&mut self, techniques: &[Technique], kind: Kind) {
        self.instances.extend(techniques.iter().map(|&technique| Instance {
            is_line: self.clue.spot().is_some(),
            is_count: matches!(self.clue, Clue::View { .. }),
            ..Instance::new(technique, kind.clone(), &self.uses, &self.scope)
        }));
    }

    fn posted(&self, diagram: &Arc<Diagram>) -> Kind {
        let constraint = Regular::new(diagram.clone(), self.scope.iter().copied());
        Kind::Posted(Box::new(constraint.into()), Vec::new())
    }

    fn view(&mut self, earlier: &[Clue], count: u8, place: Place) {
        let (side, visible, parks) = (self.houses.side(), usize::from(count), self.houses.parks());
        self.scope = place.cells(side).collect();
        if parks == 0 && visible == 1 {
            self.add(&[OnlyTallest], Kind::Places(vec![(0, only(side))]));
        } else if parks == 0 && visible == side {
            self.add(&[Staircase], Kind::Places((0..side).map(|at| (at, 1 << at)).collect()));
        } else {
            let values = self.houses.heights().range().len();
            let too_tall = (0..visible - 1).map(|at| (at, !up_to(values + 1 + at - visible)));
            self.add(&[TooTall], Kind::RulesOut(too_tall.collect()));
            if parks == 0 {
                self.add(&[Rising], Kind::Skyline(skyline::rising, visible));
                self.add(&[Hiding], Kind::Skyline(skyline::hiding, visible));
            }
        }
        let view = View::new(place, side, side * side);
        let among = |counts| match parks {
            0 => Kind::Posted(Box::new(view.into()), vec![counts]),
            _ => self.posted(&counts::among(self.houses, counts)),
        };
        let [enough, few_enough] = [up_to(side) & !(only(visible) - 1), up_to(visible)].map(among);
        self.add(&[Tallest, TooFew], enough);
        self.add(&[TooMany], few_enough);
        let is_short = side <= counts::LONGEST_EXACT;
        if is_short {
            self.add(&[Line], Kind::Exact(count, None));
        }
        for (other, clue) in earlier.iter().enumerate() {
            if let Clue::View { visible: far, place: opposite } = *clue
                && opposite != place
                && opposite.line(side) == place.line(side)
            {
                self.uses = vec![self.uses[0], Use::Clue(other)];
                if parks == 0 && visible + usize::from(far) == side + 1 {
                    self.add(&[Opposite], Kind::Places(vec![(visible - 1, only(side))]));
                }
                if is_short {
                    self.add(&[Line], Kind::Exact(count, Some(far)));
                } else if parks == 0 {
                    self.add(&[Line], Kind::BothEnds(view, [visible, far.into()]));
                }
            }
        }
    }

    fn edge(&mut self, diagram: &Arc<Diagram>, place: Place) {
        self.scope = place.cells(self.houses.side()).collect();
        let exact = diagram.exactly_distinct(self.houses.parks()).unwrap_or(diagram);
        self.add(&[LastCells, Line], self.posted(exact));
        // A player who adds up some of a line's heights knows that they differ.
        let sum = diagram.partial_sum(self.houses.parks() > 0).filter(|sum| !sum.is_rising);
        self.add(&[Tallest, Rule], self.posted(if sum.is_some() { exact } else { diagram }));
    }

    fn part(&mut self, part: &Part, technique: Technique) {
        self.uses.truncate(1);
        match meaning(&part.cells, &part.relation, self.houses) {
            Meaning::Literal(Literal::TRUE) => {}
            Meaning::Literal(Literal { variable, values }) => {
                self.scope = vec![variable];
                self.add(&[technique], Kind::RulesOut(vec![(0, !values)]))
            }
            Meaning::Constraint(constraint) => {
                self.scope = constraint.scope();
                if part.relation == Relation::Different {
                    self.add(&[Apart], Kind::Apart);
                    if self.scope.len() == self.houses.side() && self.houses.parks() <= 1 {
                        self.add(&[HiddenSingle], Kind::HiddenSingle);
                    }
                }
                if let (Relation::Total(_), Constraint::Cage(_)) = (&part.relation, &constraint) {
                    let houses = self.houses.keeping_apart(&self.scope);
                    self.uses.extend(houses.into_iter().map(Use::House));
                }
                let is_harder = technique.level() > LastCells.level();
                let techniques: &[_] =
                    if is_harder { &[LastCells, technique] } else { &[technique] };
                self.add(techniques, Kind::Posted(constraint.into(), Vec::new()));
            }
        }
    }
}
