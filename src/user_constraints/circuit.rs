//! An arithmetic circuit: integer functions of variables, as a graph that shares common parts.

use std::collections::BTreeMap;

use super::{LARGEST, Operator};
use crate::model::Model;
use crate::model::constraints::Totals;

/// The greatest depth of a function. It limits the recursion that takes functions apart.
const DEEPEST: usize = 256;

/// An index into the circuit. A node comes after its operands.
pub type Node = usize;

#[derive(Clone)]
pub enum Gate {
    Variable(usize),
    /// A constant plus coefficients times nodes. None of those nodes is itself a sum.
    Sum(i64, Vec<(i64, Node)>),
    Binary(Operator, [Node; 2]),
    Within(Node, Totals),
}

pub struct Function {
    pub gate: Gate,
    /// The variables that the function depends on, in ascending order.
    pub scope: Vec<usize>,
    pub bounds: [i64; 2],
    /// Whether the function has a value for every assignment.
    pub is_total: bool,
    /// The number of gates, counting a shared one each time that it is used.
    pub size: usize,
    depth: usize,
}

/// The first nodes are the cells, so a cell and its node have the same number.
pub struct Circuit {
    functions: Vec<Function>,
    /// For each variable, the number that each bit of its domain stands for.
    pub numbers: BTreeMap<usize, Vec<i64>>,
}

impl std::ops::Deref for Circuit {
    type Target = [Function];

    fn deref(&self) -> &[Function] {
        &self.functions
    }
}

impl Gate {
    pub fn operands(&self) -> Vec<Node> {
        match self {
            Self::Variable(_) => Vec::new(),
            Self::Sum(_, terms) => terms.iter().map(|&(_, node)| node).collect(),
            Self::Binary(_, operands) => operands.to_vec(),
            Self::Within(operand, _) => vec![*operand],
        }
    }
}

/// Each method that makes a node gives `None` if it would exceed [`LARGEST`] or [`DEEPEST`].
impl Circuit {
    pub fn new(model: &Model) -> Self {
        let mut circuit = Self { functions: Vec::new(), numbers: BTreeMap::new() };
        let heights = Vec::from_iter(model.heights().range().map(i64::from));
        (0..model.cells()).for_each(|cell| _ = circuit.variable(cell, heights.clone()));
        circuit
    }

    /// `numbers` must be in ascending order.
    pub fn variable(&mut self, variable: usize, numbers: Vec<i64>) -> Option<Node> {
        let bounds = [*numbers.first()?, *numbers.last()?];
        self.numbers.insert(variable, numbers);
        self.add(Gate::Variable(variable), bounds)
    }

    pub fn sum(&mut self, mut constant: i64, terms: &[(i64, Node)]) -> Option<Node> {
        let mut flat = BTreeMap::<Node, i64>::new();
        for &(factor, node) in terms {
            let (own, inner) = match &self[node].gate {
                Gate::Sum(own, inner) => (*own, &inner[..]),
                _ => (0, &[(1, node)][..]),
            };
            constant = constant.checked_add(factor.checked_mul(own)?)?;
            for &(coefficient, node) in inner {
                let total = flat.entry(node).or_default();
                *total = total.checked_add(factor.checked_mul(coefficient)?)?;
            }
        }
        let mut bounds = [small(constant)?; 2];
        for (&node, &coefficient) in &flat {
            let [a, b] = self[node].bounds.map(|bound| small(bound.checked_mul(coefficient)?));
            bounds = [bounds[0] + a?.min(b?), bounds[1] + a?.max(b?)];
        }
        match Vec::from_iter(flat.into_iter().map(|(node, coefficient)| (coefficient, node)))[..] {
            [(1, node)] if constant == 0 => Some(node),
            ref terms => self.add(Gate::Sum(constant, terms.to_vec()), bounds),
        }
    }

    pub fn difference(&mut self, a: Node, b: Node) -> Option<Node> {
        self.sum(0, &[(1, a), (-1, b)])
    }

    pub fn binary(&mut self, operator: Operator, [a, b]: [Node; 2]) -> Option<Node> {
        let bounds = operator.bounds(self[a].bounds, self[b].bounds)?;
        match (self.constant(a), self.constant(b)) {
            (Some(a), Some(b)) => self.sum(operator.apply(a, b)?, &[]),
            _ => self.add(Gate::Binary(operator, [a, b]), bounds),
        }
    }

    pub fn within(&mut self, operand: Node, totals: &Totals) -> Option<Node> {
        match self.constant(operand) {
            Some(value) => self.sum(totals.meets(value, value).into(), &[]),
            None => self.add(Gate::Within(operand, totals.clone()), [0, 1]),
        }
    }

    fn constant(&self, node: Node) -> Option<i64> {
        self[node].scope.is_empty().then_some(self[node].bounds[0])
    }

    /// Stores the value of each of `nodes` in `values`, or gives `None` if one has no value. The
    /// nodes that are variables take their values from `inputs`, in order.
    #[inline]
    pub fn evaluate(&self, nodes: &[Node], inputs: &[i64], values: &mut [i64]) -> Option<()> {
        let mut inputs = inputs.iter();
        for &node in nodes {
            values[node] = match &self[node].gate {
                Gate::Variable(_) => *inputs.next()?,
                Gate::Sum(constant, terms) => {
                    terms.iter().fold(*constant, |sum, &(factor, term)| sum + factor * values[term])
                }
                Gate::Binary(operator, [a, b]) => operator.apply(values[*a], values[*b])?,
                Gate::Within(of, totals) => totals.meets(values[*of], values[*of]).into(),
            };
        }
        Some(())
    }

    fn add(&mut self, gate: Gate, bounds: [i64; 2]) -> Option<Node> {
        let bounds = [small(bounds[0])?, small(bounds[1])?];
        let mut function =
            Function { scope: Vec::new(), bounds, is_total: true, size: 1, depth: 0, gate };
        match function.gate {
            Gate::Variable(variable) => function.scope.push(variable),
            Gate::Binary(operator, _) => function.is_total = operator.is_total(),
            Gate::Sum(..) | Gate::Within(..) => {}
        }
        for operand in function.gate.operands() {
            function.scope.extend(&self[operand].scope);
            function.is_total &= self[operand].is_total;
            function.size = function.size.saturating_add(self[operand].size);
            function.depth = function.depth.max(self[operand].depth + 1);
        }
        function.scope.sort_unstable();
        function.scope.dedup();
        (function.depth <= DEEPEST).then(|| self.functions.push(function))?;
        Some(self.functions.len() - 1)
    }
}

fn small(number: i64) -> Option<i64> {
    (-LARGEST..=LARGEST).contains(&number).then_some(number)
}
