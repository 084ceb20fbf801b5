//! Takes a function of many cells apart, by giving its parts variables of their own.

use super::{MOST_VALUES, TABLE_TUPLES, Translator, add_row};
use crate::model::constraints::{Table, Totals};
use crate::user_constraints::circuit::{Gate, Node};

/// The most tuples in the table of a function. The limit is lower than for a condition, because
/// a function's table keeps a row for every tuple.
const FUNCTION_TUPLES: u64 = 1000;

impl Translator<'_> {
    /// A node equal to `node` that is simple enough to post: one whose variables have at most
    /// `tuples` assignments, or one gate whose operands have few variables.
    pub(super) fn flatten(&mut self, node: Node, tuples: u64) -> Option<Node> {
        match self.circuit[node].gate.clone() {
            _ if self.is_small(node, tuples) => Some(node),
            Gate::Variable(_) => Some(node),
            Gate::Sum(constant, mut terms) => {
                for (_, term) in &mut terms {
                    *term = self.unary(*term)?;
                }
                self.circuit.sum(constant, &terms)
            }
            Gate::Binary(operator, [a, b]) => {
                let operands = [self.unary(a)?, self.unary(b)?];
                self.circuit.binary(operator, operands)
            }
            Gate::Within(operand, totals) => {
                let flat = self.flatten(operand, tuples)?;
                let small =
                    if self.is_small(flat, TABLE_TUPLES) { flat } else { self.variable(operand)? };
                self.circuit.within(small, &totals)
            }
        }
    }

    /// A node equal to `node` that depends on at most one variable.
    fn unary(&mut self, node: Node) -> Option<Node> {
        if self.circuit[node].scope.len() <= 1 { Some(node) } else { self.variable(node) }
    }

    /// The node of a variable that is constrained to equal `node`.
    pub(super) fn variable(&mut self, node: Node) -> Option<Node> {
        if let Some(&known) = self.variables.get(&node) {
            return Some(known);
        }
        let flat = self.flatten(node, FUNCTION_TUPLES)?;
        let variable = match self.circuit[flat].gate.clone() {
            Gate::Sum(constant, mut terms) if !self.is_small(flat, FUNCTION_TUPLES) => {
                let [least, most] = self.circuit[flat].bounds;
                let total = self.new_variable((least..=most).take(MOST_VALUES + 1).collect())?;
                terms.push((-1, total));
                self.linear(constant, &terms, Totals::only(0));
                total
            }
            _ => self.function_table(flat)?,
        };
        self.variables.insert(node, variable);
        Some(variable)
    }

    /// The node of a new variable of the model, whose values stand for `numbers`.
    fn new_variable(&mut self, numbers: Vec<i64>) -> Option<Node> {
        (1..=MOST_VALUES).contains(&numbers.len()).then_some(())?;
        self.circuit.variable(self.model.add_variable(numbers.len()), numbers)
    }

    fn function_table(&mut self, node: Node) -> Option<Node> {
        let (mut graph, mut rows) = (self.graph(node), Vec::new());
        graph.sort();
        let runs = graph.chunk_by(|a, b| a.0 == b.0);
        let result = self.new_variable(runs.clone().map(|run| run[0].0).collect())?;
        for (bit, run) in runs.enumerate() {
            let with_result = run.iter().map(|(_, tuple)| [&[1 << bit], &tuple[..]].concat());
            with_result.for_each(|tuple| add_row(&mut rows, &tuple));
        }
        let scope = [result, node].map(|each| &self.circuit[each].scope[..]).concat();
        self.model.post(Table::new(scope, rows.into()));
        Some(result)
    }
}
