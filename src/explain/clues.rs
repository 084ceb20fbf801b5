//! The instances that come from the clues of a puzzle.

use std::sync::Arc;

use super::instance::{Instance, Kind};
use super::{Technique, Use};
use crate::diagram::Diagram;
use crate::model::constraints::{Regular, View};
use crate::model::domain::{only, up_to};
use crate::model::{Constraint, Houses, Literal, Meaning, counts, meaning};
use crate::puzzle::{Clue, Part, Place, Puzzle, Relation};

pub fn clue_instances(puzzle: &Puzzle, houses: &Houses) -> Vec<Instance> {
    let mut instances = Vec::<Instance>::new();
    for (index, clue) in puzzle.clues().iter().enumerate() {
        let first = instances.len();
        let mut adder = Adder { houses, index, instances: &mut instances };
        match *clue {
            Clue::Given { .. } => {}
            Clue::View { visible, place } => adder.view(puzzle, visible, place),
            Clue::Edge { place, ref diagram, .. } => adder.edge(diagram, place),
            Clue::Parts { ref parts, technique, .. } => {
                let technique = Technique::named(technique).expect("a clue names a technique");
                parts.iter().for_each(|part| adder.part(part, technique));
            }
        }
        for instance in &mut instances[first..] {
            (instance.is_line, instance.is_count) =
                (clue.spot().is_some(), matches!(clue, Clue::View { .. }));
        }
    }
    instances
}

fn posted(diagram: &Arc<Diagram>, scope: &[usize]) -> Kind {
    Kind::Posted(Box::new(Regular::new(diagram.clone(), scope.iter().copied()).into()), Vec::new())
}

/// Adds the instances of the clue at `index`.
struct Adder<'a> {
    houses: &'a Houses,
    index: usize,
    instances: &'a mut Vec<Instance>,
}

impl Adder<'_> {
    fn add(&mut self, techniques: &[Technique], kind: Kind, scope: &[usize]) {
        let instance =
            |&technique| Instance::new(technique, kind.clone(), &[Use::Clue(self.index)], scope);
        self.instances.extend(techniques.iter().map(instance));
    }

    fn view(&mut self, puzzle: &Puzzle, count: u8, place: Place) {
        let (side, visible, parks) = (self.houses.side(), usize::from(count), self.houses.parks());
        let scope = Vec::from_iter(place.cells(side));
        let (technique, kind) = match visible {
            _ if parks > 0 => (Technique::TooTall, Kind::TooTall { visible }),
            1 => (Technique::OnlyTallest, Kind::Stairs { count: 1, first: only(side) }),
            _ if visible == side => (Technique::Staircase, Kind::Stairs { count: side, first: 1 }),
            _ => (Technique::TooTall, Kind::TooTall { visible }),
        };
        self.add(&[technique], kind, &scope);
        if parks == 0 && technique == Technique::TooTall {
            self.add(&[Technique::Rising], Kind::Rising { visible }, &scope);
            self.add(&[Technique::Hiding], Kind::Hiding { visible }, &scope);
        }
        let view = View::new(place, side, side * side);
        let among = |counts| match parks {
            0 => Kind::Posted(Box::new(view.into()), vec![counts]),
            _ => posted(&counts::among(self.houses, counts), &scope),
        };
        let (enough, few_enough) =
            (among(up_to(side) & !(only(visible) - 1)), among(up_to(visible)));
        self.add(&[Technique::Tallest, Technique::TooFew], enough, &scope);
        self.add(&[Technique::TooMany], few_enough, &scope);
        let is_short = side <= counts::LONGEST_EXACT;
        if is_short {
            self.add(&[Technique::Line], Kind::Exact(count, None), &scope);
        }
        for (other, clue) in puzzle.clues()[..self.index].iter().enumerate() {
            if let Clue::View { visible: far, place: opposite } = *clue
                && opposite != place
                && opposite.line(side) == place.line(side)
            {
                let uses = [Use::Clue(self.index), Use::Clue(other)];
                let instance = |technique, kind| Instance::new(technique, kind, &uses, &scope);
                let meet = parks == 0 && visible + usize::from(far) == side + 1;
                self.instances
                    .extend(meet.then(|| instance(Technique::Opposite, Kind::Summit(visible - 1))));
                if is_short {
                    self.instances.push(instance(Technique::Line, Kind::Exact(count, Some(far))));
                } else if parks == 0 {
                    self.instances.push(instance(
                        Technique::Line,
                        Kind::BothEnds(view, [visible, far.into()]),
                    ));
                }
            }
        }
    }

    fn edge(&mut self, diagram: &Arc<Diagram>, place: Place) {
        let scope = Vec::from_iter(place.cells(self.houses.side()));
        let exact = diagram.exactly_distinct(self.houses.parks()).unwrap_or(diagram);
        self.add(&[Technique::LastCells, Technique::Line], posted(exact, &scope), &scope);
        // A player who adds up some of a line's heights knows that they differ.
        let is_sum = diagram.partial_sum(self.houses.parks() > 0).is_some_and(|sum| !sum.is_rising);
        let plain = if is_sum { exact } else { diagram };
        self.add(&[Technique::Tallest, Technique::Rule], posted(plain, &scope), &scope);
    }

    fn part(&mut self, part: &Part, technique: Technique) {
        match meaning(part, self.houses) {
            Meaning::Literal(Literal::TRUE) => {}
            Meaning::Literal(Literal { variable, values }) => {
                self.add(&[technique], Kind::Within(values), &[variable])
            }
            Meaning::Constraint(constraint) => {
                let scope = constraint.scope();
                if part.relation == Relation::Different {
                    self.add(&[Technique::Apart], Kind::Apart, &scope);
                    if scope.len() == self.houses.side() && self.houses.parks() <= 1 {
                        self.add(&[Technique::HiddenSingle], Kind::HiddenSingle, &scope);
                    }
                }
                let mut uses = vec![Use::Clue(self.index)];
                if let (Relation::Total(_), Constraint::Cage(_)) = (&part.relation, &constraint) {
                    uses.extend(self.houses.keeping_apart(&scope).into_iter().map(Use::House));
                }
                let kind = Kind::Posted(constraint.into(), Vec::new());
                let sooner = (technique.level() > Technique::LastCells.level())
                    .then_some(Technique::LastCells);
                let instance = |technique| Instance::new(technique, kind.clone(), &uses, &scope);
                self.instances.extend(sooner.into_iter().chain([technique]).map(instance));
            }
        }
    }
}
