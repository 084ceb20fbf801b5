//! Prepares goals for variable elimination, as many small checks on few variables each.

use std::collections::{BTreeMap, BTreeSet};

use super::definitions::{Condition, Definitions};
use super::enumerator::Check;
use super::{Expression, Goal, Requirement};
use crate::model::constraints::Totals;
use crate::model::pairs;

/// The most checks in one elimination, because ordering them takes quadratic time.
const MOST_CHECKS: usize = 1000;

/// The most values that are enumerated for one auxiliary variable.
const MOST_VALUES: usize = 10_000;

/// The most gates in a definition that replaces a variable with few values. A larger definition
/// depends on many variables, and one variable's value is cheaper to remember than all of theirs.
const LARGEST_DEFINITION: usize = 15;

/// `None` if a goal is unknown, there are too many checks, or a variable has too many values.
pub fn checks<'a>(goals: &[&'a Goal], definitions: &mut Definitions) -> Option<Vec<Check<'a>>> {
    (goals.len() <= MOST_CHECKS).then_some(())?;
    let requirements =
        goals.iter().map(|goal| goal.requirement.as_ref()).collect::<Option<Vec<_>>>()?;
    let domain = |variable| requirements.iter().find_map(|each| domain(each, variable));
    let mut free = BTreeSet::from_iter(goals.iter().flat_map(|goal| &goal.variables));
    free.retain(|&&variable| definitions.of(variable).is_none());
    let defining =
        (0..goals.len()).filter_map(|index| Some((index, defined(requirements[index])?)));
    let defining = Vec::from_iter(defining.filter(|(_, variable)| free.remove(variable)));
    free.into_iter().for_each(|&variable| _ = definitions.keep(variable, domain(variable)));
    let equations = Vec::from_iter(defining.iter().map(|&(index, _)| goals[index]));
    let (solved, circular) = definitions.substitute(&equations, |variable, size| {
        (size > LARGEST_DEFINITION).then(|| domain(variable))?
    });
    for (_, variable) in circular.into_iter().map(|nth| defining[nth]) {
        definitions.keep(variable, domain(variable));
    }
    let mut solved =
        BTreeMap::from_iter(solved.into_iter().map(|(nth, own)| (defining[nth].0, own)));
    let (mut checks, nonzero) = (Vec::new(), |node| Check::Within(node, Totals::nonzero()));
    for (index, requirement) in requirements.into_iter().enumerate() {
        match (solved.remove(&index), requirement) {
            (Some(Condition::Within(node, totals)), _) => checks.push(Check::Within(node, totals)),
            (_, Requirement::Within(value, totals)) => {
                checks.push(Check::Within(definitions.node(value)?, totals.clone()))
            }
            (_, Requirement::Element { cases, .. }) => {
                checks.extend(definitions.nodes(cases)?.into_iter().map(nonzero))
            }
            (_, Requirement::Tuples(columns, rows)) => {
                checks.push(Check::Tuples(definitions.nodes(columns)?, rows))
            }
            (_, Requirement::AllDifferent(all)) => {
                for [a, b] in pairs(&definitions.nodes(all)?).take(MOST_CHECKS + 1) {
                    checks.push(nonzero(definitions.circuit.difference(a, b)?));
                }
            }
        }
        (checks.len() <= MOST_CHECKS).then_some(())?;
    }
    Some(checks)
}

/// The values of `variable` in ascending order, if `requirement` lists them and they are few.
fn domain(requirement: &Requirement, variable: usize) -> Option<Vec<i64>> {
    let Requirement::Within(expression, Totals(ranges)) = requirement else { return None };
    (expression.as_variable()? == variable).then_some(())?;
    let mut values = Vec::from_iter(ranges.iter().cloned().flatten().take(MOST_VALUES + 1));
    values.sort_unstable();
    (values.len() <= MOST_VALUES).then_some(values)
}

/// The V of `Expression #= V` or `Goal #<==> V`, which is how clpfd names an intermediate result.
fn defined(requirement: &Requirement) -> Option<usize> {
    let Requirement::Within(Expression::Sum(terms), totals) = requirement else { return None };
    let [(1, _), (-1, result)] = &terms[..] else { return None };
    result.as_variable().filter(|_| *totals == Totals::only(0))
}
