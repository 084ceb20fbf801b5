//! Turns expressions into nodes of a circuit, and on the way replaces each auxiliary variable that
//! an equation defines by its definition.

use std::collections::{HashMap, VecDeque};

use super::circuit::{Circuit, Node};
use super::{Expression, Goal, Operator, Requirement};
use crate::model::Model;
use crate::model::constraints::Totals;

/// What a goal requires of the nodes of the circuit.
pub enum Condition {
    Within(Node, Totals),
    AllDifferent(Vec<Node>),
}

pub struct Definitions {
    pub circuit: Circuit,
    cells: usize,
    /// The node that stands for each auxiliary variable that is known so far.
    auxiliaries: HashMap<usize, Node>,
}

impl Definitions {
    pub fn new(model: &Model) -> Self {
        Self { circuit: Circuit::new(model), cells: model.cells(), auxiliaries: HashMap::new() }
    }

    /// Turns `goals` into conditions. Returns those, each with its goal's index, and the indices of
    /// the goals that give none. `kept_values` gets each defined variable and the number of gates
    /// in its definition. If it returns the variable's values, the variable is kept, not replaced.
    pub fn substitute(
        &mut self,
        goals: &[&Goal],
        kept_values: impl Fn(usize, usize) -> Option<Vec<i64>>,
    ) -> (Vec<(usize, Condition)>, Vec<usize>) {
        let mut uses = HashMap::<usize, Vec<usize>>::new();
        for (index, goal) in goals.iter().enumerate() {
            goal.variables.iter().for_each(|&each| uses.entry(each).or_default().push(index));
        }
        let (mut conditions, mut is_done) = (Vec::new(), vec![false; goals.len()]);
        let mut queue = VecDeque::from_iter(0..goals.len());
        while let Some(index) = queue.pop_front() {
            let Goal { requirement: Some(requirement), variables, .. } = goals[index] else {
                continue;
            };
            let mut unknown = variables.iter().filter(|&&variable| self.of(variable).is_none());
            let condition = match (unknown.next(), unknown.next()) {
                _ if is_done[index] => None,
                (None, _) => self.condition(requirement),
                (Some(&variable), None) => self.solve(requirement, variable).and_then(|node| {
                    queue.extend(&uses[&variable]);
                    let values = kept_values(variable, self.circuit[node].size);
                    if let Some(kept) = self.keep(variable, values) {
                        let difference = self.circuit.difference(node, kept)?;
                        return Some(Condition::Within(difference, Totals::only(0)));
                    }
                    self.auxiliaries.insert(variable, node);
                    // All that is left of the goal is that the definition must have a value.
                    Some(Condition::Within(node, Totals::between(i64::MIN, i64::MAX)))
                }),
                _ => None,
            };
            is_done[index] |= condition.is_some();
            conditions.extend(condition.map(|condition| (index, condition)));
        }
        (conditions, (0..goals.len()).filter(|&index| !is_done[index]).collect())
    }

    /// Makes an auxiliary variable an input of the circuit, if it has `values` and no node yet.
    pub fn keep(&mut self, variable: usize, values: Option<Vec<i64>>) -> Option<Node> {
        let values = values.filter(|_| self.of(variable).is_none())?;
        let node = self.circuit.variable(variable, values)?;
        self.auxiliaries.insert(variable, node);
        Some(node)
    }

    pub fn of(&self, variable: usize) -> Option<Node> {
        let cell = (variable < self.cells).then_some(variable);
        cell.or_else(|| self.auxiliaries.get(&variable).copied())
    }

    fn condition(&mut self, requirement: &Requirement) -> Option<Condition> {
        if let Requirement::AllDifferent(all) = requirement {
            return self.nodes(all).map(Condition::AllDifferent);
        }
        let (value, totals) = requirement.as_within()?;
        Some(Condition::Within(self.node(value)?, totals))
    }

    pub fn nodes(&mut self, expressions: &[Expression]) -> Option<Vec<Node>> {
        expressions.iter().map(|each| self.node(each)).collect()
    }

    /// `None` if a variable is not known yet, or the circuit cannot hold the expression.
    pub fn node(&mut self, expression: &Expression) -> Option<Node> {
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

    /// What `unknown` equals, if `requirement` is an equation that is linear in it.
    fn solve(&mut self, requirement: &Requirement, unknown: usize) -> Option<Node> {
        let (difference, _) = requirement.as_within().filter(|(_, own)| *own == Totals::only(0))?;
        let mut open = vec![(1_i64, difference)];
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
