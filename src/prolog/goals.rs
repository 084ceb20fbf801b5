//! Reads the residual goals that `store.pl` collects into [`Goal`]s.
//!
//! Each reader fails on a form that it does not know. Such a goal is left for Prolog to propagate.

use super::ffi::{Failed, Term, functor};
use crate::model::constraints::Totals;
use crate::user_constraints::{Expression, Goal, LARGEST, Operator, Requirement, Store};

/// The deepest nesting that is read. Only sums and unions get long, and those need no recursion.
const DEEPEST: usize = 100;

const OPERATORS: [(&str, Operator); 8] = [
    ("*", Operator::Times),
    ("min", Operator::Min),
    ("max", Operator::Max),
    ("//", Operator::Quotient),
    ("rem", Operator::Rem),
    ("div", Operator::Div),
    ("mod", Operator::Mod),
    ("^", Operator::Power),
];

type Read<T> = Result<T, Failed>;

pub fn store(store: Term) -> Read<Store> {
    let (goals, others) = (store.argument(1)?.each(goal)?, store.argument(2)?);
    let others_on_auxiliaries = others.is_named("auxiliaries", 0);
    Ok(Store { goals, others_on_cells: others.is_named("cells", 0), others_on_auxiliaries })
}

fn goal(goal: Term) -> Read<Goal> {
    let variables = goal.argument(2)?.each(variable)?;
    let requirement = requirement(goal.argument(1)?).ok();
    let is_partial = goal.argument(3)?.is_named("true", 0);
    let read = Goal { requirement, variables, is_partial };
    if goal.frame.has_exception() { Err(Failed) } else { Ok(read) }
}

/// The number of a term `'$VAR'(Number)`.
fn variable(term: Term) -> Read<usize> {
    Ok(integer(term.argument(1)?)? as usize)
}

fn integer(term: Term) -> Read<i64> {
    term.clamped_integer()?.filter(|value| (-LARGEST..=LARGEST).contains(value)).ok_or(Failed)
}

fn requirement(goal: Term) -> Read<Requirement> {
    let top = Reader { depth: 0, is_reified: false };
    let list = |list: Term| list.each(|term| top.expression(term));
    Ok(if goal.is_named("all_different", 1) || goal.is_named("all_distinct", 1) {
        Requirement::AllDifferent(list(goal.argument(1)?)?)
    } else if goal.is_named("#\\=", 2) {
        Requirement::AllDifferent(top.sides(goal)?.into())
    } else if goal.is_named("not_all", 1) {
        not_all(goal.argument(1)?.each(|equation| top.sides(equation))?)
    } else if goal.is_named("element", 3) {
        let index = top.expression(goal.argument(1)?)?;
        element(&index, list(goal.argument(2)?)?, top.expression(goal.argument(3)?)?)
    } else if goal.is_named("tuples_in", 2) {
        let [tuple] = goal.argument(1)?.items()?[..] else { return Err(Failed) };
        Requirement::Tuples(list(tuple)?, goal.argument(2)?.each(|row| row.each(integer))?)
    } else {
        let (expression, totals) = top.test(goal)?;
        Requirement::Within(expression, totals)
    })
}

fn not_all(mut equations: Vec<[Expression; 2]>) -> Requirement {
    if equations.len() == 1 {
        return Requirement::AllDifferent(equations.remove(0).into());
    }
    let differs = |sides| (1, Expression::Within(difference(sides).into(), Totals::nonzero()));
    let differing = Expression::Sum(equations.into_iter().map(differs).collect());
    Requirement::Within(differing, Totals::between(1, i64::MAX))
}

/// `index` needs no bounds here, because clpfd gives its domain as a separate goal.
fn element(index: &Expression, items: Vec<Expression>, value: Expression) -> Requirement {
    let (mut chosen, mut cases) = (Vec::new(), Vec::new());
    for (position, item) in (1..).zip(items) {
        let is_chosen = Expression::Within(index.clone().into(), Totals::only(position));
        let gap = difference([item.clone(), value.clone()]);
        let is_equal = Expression::Within(gap.into(), Totals::only(0));
        let implication = [(1, Expression::Integer(1)), (-1, is_chosen.clone()), (1, is_equal)];
        cases.push(Expression::Sum(implication.into()));
        chosen.push((1, Expression::Binary(Operator::Times, [is_chosen, item].into())));
    }
    Requirement::Element { difference: difference([Expression::Sum(chosen), value]), cases }
}

fn difference([left, right]: [Expression; 2]) -> Expression {
    Expression::Sum(vec![(1, left), (-1, right)])
}

fn domain(term: Term) -> Read<Totals> {
    let (mut ranges, mut parts) = (Vec::new(), vec![term]);
    while let Some(part) = parts.pop() {
        if part.is(functor!(c"\\/" / 2)) {
            parts.extend([part.argument(1)?, part.argument(2)?]);
        } else if part.is(functor!(c".." / 2)) {
            // A bound that is no integer is `inf` or `sup`.
            let least = part.argument(1)?.clamped_integer()?.unwrap_or(i64::MIN);
            ranges.push(least..=part.argument(2)?.clamped_integer()?.unwrap_or(i64::MAX));
        } else {
            ranges.push(part.clamped_integer()?.map(|only| only..=only).ok_or(Failed)?);
        }
    }
    Ok(Totals(ranges))
}

#[derive(Clone, Copy)]
struct Reader {
    depth: usize,
    /// Whether this is inside a reified goal. There, a division by 0 makes only the enclosing
    /// comparison false. An [`Expression`] cannot say that, so partial functions are refused.
    is_reified: bool,
}

impl Reader {
    /// Reads a goal as an expression and the values that it must have. True is 1, and false is 0.
    fn test(self, goal: Term) -> Read<(Expression, Totals)> {
        if goal.is_named("in", 2) {
            return Ok((self.expression(goal.argument(1)?)?, domain(goal.argument(2)?)?));
        } else if goal.is_named("#\\", 1) {
            let reified = Self { is_reified: true, ..self };
            return Ok((reified.expression(goal.argument(1)?)?, Totals::only(0)));
        }
        let below = |most| Totals::between(i64::MIN, most);
        let above = |least| Totals::between(least, i64::MAX);
        let is = |name| goal.is_named(name, 2);
        let (sign, totals, is_logical) = match () {
            _ if is("#=") => (-1, Totals::only(0), false),
            _ if is("#\\=") => (-1, Totals::nonzero(), false),
            _ if is("#<") => (-1, below(-1), false),
            _ if is("#=<") => (-1, below(0), false),
            _ if is("#>") => (-1, above(1), false),
            _ if is("#>=") => (-1, above(0), false),
            _ if is("#<==>") => (-1, Totals::only(0), true),
            _ if is("#==>") => (-1, below(0), true),
            _ if is("#/\\") => (1, Totals::only(2), true),
            _ if is("#\\/") => (1, above(1), true),
            _ => return Err(Failed),
        };
        let inner = Self { is_reified: self.is_reified || is_logical, ..self };
        let [left, right] = inner.sides(goal)?;
        Ok((Expression::Sum(vec![(1, left), (sign, right)]), totals))
    }

    fn sides(self, term: Term) -> Read<[Expression; 2]> {
        Ok([self.expression(term.argument(1)?)?, self.expression(term.argument(2)?)?])
    }

    fn expression(mut self, mut term: Term) -> Read<Expression> {
        self.depth = Some(self.depth + 1).filter(|&depth| depth <= DEEPEST).ok_or(Failed)?;
        let mut terms = Vec::new();
        while term.is_named("+", 2) || term.is_named("-", 2) {
            let sign = if term.is_named("+", 2) { 1 } else { -1 };
            terms.push((sign, self.expression(term.argument(2)?)?));
            term = term.argument(1)?;
        }
        terms.push((1, self.operand(term)?));
        Ok(Expression::Sum(terms))
    }

    fn operand(self, term: Term) -> Read<Expression> {
        let argument = |index| self.expression(term.argument(index)?);
        let abs = |of| Expression::Binary(Operator::Distance, [of, Expression::Integer(0)].into());
        let operator = OPERATORS.iter().find(|(name, _)| term.is_named(name, 2));
        Ok(match operator {
            _ if !term.is_compound() => Expression::Integer(integer(term)?),
            Some((_, Operator::Times)) if !term.argument(1)?.is_compound() => {
                Expression::Sum(vec![(integer(term.argument(1)?)?, argument(2)?)])
            }
            Some(&(_, operator)) if operator.is_total() || !self.is_reified => {
                Expression::Binary(operator, self.sides(term)?.into())
            }
            _ if term.is_named("$VAR", 1) => Expression::Variable(variable(term)?),
            _ if term.is_named("#", 1) || term.is_named("?", 1) => argument(1)?,
            _ if term.is_named("-", 1) => Expression::Sum(vec![(-1, argument(1)?)]),
            _ if term.is_named("abs", 1) => abs(argument(1)?),
            _ => {
                let (expression, totals) = self.test(term)?;
                Expression::Within(expression.into(), totals)
            }
        })
    }
}
