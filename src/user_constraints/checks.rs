//! Goals as many small checks on few variables.

use std::collections::BTreeSet;

use super::{Expression, Goal, Relation};
use crate::model::constraints::Totals;

/// To put them in order takes quadratic time.
const MOST_CHECKS: usize = 1000;

/// The terms of a definition that is put in the place of its variable, and of what comes of that.
const LARGEST_DEFINITION: usize = 40;
const LARGEST_CHECK: usize = 1000;

pub enum Check<'a> {
    Within(Expression, Totals),
    Tuples(Vec<Expression>, &'a [Vec<i64>]),
}

/// `None` if a goal is unknown. The first `cells` variables are cells.
pub fn checks<'a>(goals: &[&'a Goal], cells: usize) -> Option<Vec<Check<'a>>> {
    let nonzero = |expression| Check::Within(expression, Totals::nonzero());
    let mut checks = Vec::new();
    for goal in goals {
        match goal.relation.as_ref()? {
            Relation::Within(expression, totals) => {
                checks.push(Check::Within(expression.clone(), totals.clone()))
            }
            Relation::Element { cases, .. } => checks.extend(cases.iter().cloned().map(nonzero)),
            Relation::Tuples(columns, rows) => checks.push(Check::Tuples(columns.clone(), rows)),
            Relation::AllDifferent(all) => {
                for (a, b) in
                    (1..all.len()).flat_map(|end| all[..end].iter().map(move |a| (a, &all[end])))
                {
                    checks.push(nonzero(Expression::Sum(vec![(1, a.clone()), (-1, b.clone())])));
                }
            }
        }
    }
    (checks.len() <= MOST_CHECKS).then_some(())?;
    let mut index = 0;
    while index < checks.len() {
        let Some((variable, definition)) =
            checks[index].definition().filter(|&(variable, _)| variable >= cells)
        else {
            index += 1;
            continue;
        };
        checks.swap_remove(index);
        // It must still have a value.
        checks.push(Check::Within(definition.clone(), Totals::between(i64::MIN, i64::MAX)));
        for expression in checks.iter_mut().flat_map(Check::expressions) {
            expression.replace(variable, &definition);
            (expression.size() <= LARGEST_CHECK).then_some(())?;
        }
    }
    Some(checks)
}

impl Check<'_> {
    fn expressions(&mut self) -> &mut [Expression] {
        match self {
            Self::Within(expression, _) => std::slice::from_mut(expression),
            Self::Tuples(columns, _) => columns,
        }
    }

    /// Of the form in which clpfd gives a sum or a truth its variable.
    fn definition(&self) -> Option<(usize, Expression)> {
        let Self::Within(Expression::Sum(terms), totals) = self else { return None };
        let [(1, definition), (-1, result)] = &terms[..] else { return None };
        let variable =
            result.as_variable().filter(|variable| !definition.variables().contains(variable))?;
        (*totals == Totals::only(0) && definition.size() <= LARGEST_DEFINITION)
            .then(|| (variable, definition.clone()))
    }

    pub fn variables(&self) -> BTreeSet<usize> {
        match self {
            Self::Within(expression, _) => expression.variables(),
            Self::Tuples(columns, _) => columns.iter().flat_map(Expression::variables).collect(),
        }
    }
}
