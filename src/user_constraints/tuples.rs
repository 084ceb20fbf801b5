//! Evaluates a circuit on every combination of the values of a few variables.

use std::collections::BTreeSet;

use super::circuit::{Circuit, Gate, Node};
use crate::model::Domain;
use crate::model::constraints::Totals;
use crate::model::domain::bits;

/// One variable, and what can be worked out once it has a value.
struct Stage<'a> {
    domain: Domain,
    numbers: &'a [i64],
    /// The earlier stages whose variables are known to differ from this one.
    rivals: Vec<usize>,
    nodes: Vec<Node>,
    checks: Vec<&'a (Node, Totals)>,
}

pub struct Tuples<'a> {
    circuit: &'a Circuit,
    stages: Vec<Stage<'a>>,
    /// By node.
    values: Vec<i64>,
    tuple: Vec<Domain>,
    /// Whether a check has failed.
    pub has_rejected: bool,
}

impl<'a> Tuples<'a> {
    /// `scope` is in order, with its domains. It has the scope of each check, none empty.
    pub fn new(
        circuit: &'a Circuit,
        scope: &[(usize, Domain)],
        checks: &'a [(Node, Totals)],
        must_differ: impl Fn(usize, usize) -> bool,
    ) -> Self {
        let stage = |(index, &(variable, domain)): (usize, &(usize, Domain))| {
            let rivals =
                (0..index).filter(|&other| must_differ(scope[other].0, variable)).collect();
            let numbers = &circuit.numbers[&variable];
            Stage { domain, numbers, rivals, nodes: Vec::new(), checks: Vec::new() }
        };
        let mut stages: Vec<_> = scope.iter().enumerate().map(stage).collect();
        let stage_of = |node: Node| {
            let last = circuit[node].scope.last().unwrap_or(&0);
            scope.partition_point(|(variable, _)| variable < last)
        };
        let (mut used, mut open) = (BTreeSet::new(), Vec::new());
        for check in checks {
            stages[stage_of(check.0)].checks.push(check);
            open.push(check.0);
        }
        while let Some(node) = open.pop() {
            if used.insert(node) {
                open.extend(circuit[node].gate.operands());
            }
        }
        used.into_iter().for_each(|node| stages[stage_of(node)].nodes.push(node));
        let (values, tuple) = (vec![0; circuit.len()], Vec::new());
        Self { circuit, stages, values, tuple, has_rejected: false }
    }

    /// Calls `visit` on each tuple that passes the checks, in order, with the nodes' values.
    pub fn for_each(&mut self, visit: &mut impl FnMut(&[Domain], &[i64])) {
        let Some(stage) = self.stages.get(self.tuple.len()) else {
            return visit(&self.tuple, &self.values);
        };
        let free = stage.rivals.iter().fold(stage.domain, |free, &rival| free & !self.tuple[rival]);
        for bit in bits(free) {
            if self.evaluate(bit) == Some(true) {
                self.tuple.push(1 << bit);
                self.for_each(visit);
                self.tuple.pop();
            } else {
                self.has_rejected = true;
            }
        }
    }

    /// Whether the checks of the next stage pass, if its variable takes the value `bit`.
    fn evaluate(&mut self, bit: usize) -> Option<bool> {
        let (stage, values) = (&self.stages[self.tuple.len()], &mut self.values);
        for &node in &stage.nodes {
            values[node] = match &self.circuit[node].gate {
                Gate::Variable(_) => stage.numbers[bit],
                Gate::Sum(constant, terms) => {
                    terms.iter().fold(*constant, |sum, &(factor, term)| sum + factor * values[term])
                }
                Gate::Binary(operator, [a, b]) => operator.apply(values[*a], values[*b])?,
                Gate::Within(operand, totals) => {
                    totals.meets(values[*operand], values[*operand]).into()
                }
            };
        }
        Some(stage.checks.iter().all(|(node, totals)| totals.meets(values[*node], values[*node])))
    }
}
