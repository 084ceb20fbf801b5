//! Replaces auxiliary variables by the functions of the cells that they equal.

use std::collections::{HashMap, VecDeque};

use super::circuit::{Circuit, Node};
use super::{Expression, Goal, Operator, Relation};
use crate::model::constraints::Totals;

/// What a goal says of the cells.
pub enum Condition {
    Within(Node, Totals),
    AllDifferent(Vec<Node>),
}

struct Definitions<'a> {
    circuit: &'a mut Circuit,
    cells: usize,
    /// By auxiliary variable.
    nodes: HashMap<usize, Node>,
}

/// Returns the conditions, each with the index of its goal, and the goals that give none.
pub fn substitute(
    goals: &[Goal],
    circuit: &mut Circuit,
    cells: usize,
) -> (Vec<(usize, Condition)>, Vec<usize>) {
    let mut uses = HashMap::<usize, Vec<usize>>::new();
    for (index, goal) in goals.iter().enumerate() {
        goal.variables.iter().for_each(|&variable| uses.entry(variable).or_default().push(index));
    }
    let mut definitions = Definitions { circuit, cells, nodes: HashMap::new() };
    let (mut conditions, mut is_done) = (Vec::new(), vec![false; goals.len()]);
    let mut queue = VecDeque::from_iter(0..goals.len());
    while let Some(index) = queue.pop_front() {
        let Goal { relation: Some(relation), variables, .. } = &goals[index] else { continue };
        let mut unknown = variables.iter().filter(|&&variable| definitions.of(variable).is_none());
        let condition = match (unknown.next(), unknown.next()) {
            _ if is_done[index] => None,
            (None, _) => definitions.condition(relation),
            (Some(&variable), None) => definitions.solve(relation, variable).map(|node| {
                definitions.nodes.insert(variable, node);
                queue.extend(&uses[&variable]);
                Condition::Within(node, Totals::between(i64::MIN, i64::MAX))
            }),
            _ => None,
        };
        is_done[index] |= condition.is_some();
        conditions.extend(condition.map(|condition| (index, condition)));
    }
    (conditions, (0..goals.len()).filter(|&index| !is_done[index]).collect())
}

impl Definitions<'_> {
    fn of(&self, variable: usize) -> Option<Node> {
        if variable < self.cells { Some(variable) } else { self.nodes.get(&variable).copied() }
    }

    fn condition(&mut self, relation: &Relation) -> Option<Condition> {
        let mut nodes = |all: &[_]| all.iter().map(|each| self.node(each)).collect::<Option<_>>();
        Some(match relation {
            Relation::AllDifferent(all) => Condition::AllDifferent(nodes(all)?),
            Relation::Tuples(..) => return None,
            Relation::Element { difference, .. } => {
                Condition::Within(self.node(difference)?, Totals::only(0))
            }
            Relation::Within(value, totals) => Condition::Within(self.node(value)?, totals.clone()),
        })
    }

    fn node(&mut self, expression: &Expression) -> Option<Node> {
        match expression {
            Expression::Integer(value) => self.circuit.sum(*value, &[]),
            Expression::Variable(variable) => self.of(*variable),
            Expression::Sum(terms) => {
                let nodes = terms.iter().map(|(factor, term)| Some((*factor, self.node(term)?)));
                let nodes = nodes.collect::<Option<Vec<_>>>()?;
                self.circuit.sum(0, &nodes)
            }
            Expression::Binary(operator, operands) => {
                let operands = [self.node(&operands[0])?, self.node(&operands[1])?];
                self.circuit.binary(*operator, operands)
            }
            Expression::Within(operand, totals) => {
                let operand = self.node(operand)?;
                self.circuit.within(operand, totals)
            }
        }
    }

    /// What `unknown` equals, if `relation` is an equation that is linear in it.
    fn solve(&mut self, relation: &Relation, unknown: usize) -> Option<Node> {
        let mut open = match relation {
            Relation::Within(difference, totals) if *totals == Totals::only(0) => {
                vec![(1_i64, difference)]
            }
            Relation::Element { difference, .. } => vec![(1, difference)],
            Relation::Within(..) | Relation::AllDifferent(_) | Relation::Tuples(..) => return None,
        };
        let (mut coefficient, mut others) = (0_i64, Vec::new());
        while let Some((factor, term)) = open.pop() {
            match term {
                Expression::Sum(terms) => {
                    for (own, term) in terms {
                        open.push((factor.checked_mul(*own)?, term));
                    }
                }
                Expression::Variable(variable) if *variable == unknown => {
                    coefficient = coefficient.checked_sub(factor)?
                }
                _ => others.push((factor, self.node(term)?)),
            }
        }
        let multiple = self.circuit.sum(0, &others)?;
        match coefficient {
            0 => None,
            -1 | 1 => self.circuit.sum(0, &[(coefficient, multiple)]),
            _ => {
                let divisor = self.circuit.sum(coefficient, &[])?;
                self.circuit.binary(Operator::ExactDiv, [multiple, divisor])
            }
        }
    }
}
