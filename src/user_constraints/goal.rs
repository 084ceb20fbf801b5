//! The caller's constraints as data.

use std::collections::{BTreeMap, BTreeSet};

use crate::model::constraints::Totals;

/// No number may be further from 0, so that no sum of them overflows.
pub const LARGEST: i64 = 1 << 40;

pub struct Goal {
    /// `None` if we do not know it.
    pub relation: Option<Relation>,
    pub variables: Vec<usize>,
    /// Whether it has a function that the caller lets fail or raise outside its domain.
    pub is_partial: bool,
}

pub enum Relation {
    /// The expression has a value, and it is one of these.
    Within(Expression, Totals),
    /// The same said twice: `difference` is 0, and none of `cases` is, which have fewer variables.
    Element {
        difference: Expression,
        cases: Vec<Expression>,
    },
    AllDifferent(Vec<Expression>),
    /// The expressions equal one of the rows.
    Tuples(Vec<Expression>, Vec<Vec<i64>>),
}

/// A part without a value leaves the whole without one.
#[derive(Clone)]
pub enum Expression {
    Integer(i64),
    Variable(usize),
    /// Of coefficients times expressions.
    Sum(Vec<(i64, Expression)>),
    Binary(Operator, Box<[Expression; 2]>),
    /// 1 if the expression is one of these, and else 0.
    Within(Box<Expression>, Totals),
}

impl Expression {
    fn operands(&self) -> Vec<&Self> {
        match self {
            Self::Integer(_) | Self::Variable(_) => Vec::new(),
            Self::Sum(terms) => terms.iter().map(|(_, term)| term).collect(),
            Self::Binary(_, operands) => operands.iter().collect(),
            Self::Within(operand, _) => vec![operand],
        }
    }

    pub fn size(&self) -> usize {
        1 + self.operands().into_iter().map(Self::size).sum::<usize>()
    }

    pub fn variables(&self) -> BTreeSet<usize> {
        self.operands().into_iter().flat_map(Self::variables).chain(self.as_variable()).collect()
    }

    pub fn as_variable(&self) -> Option<usize> {
        match self {
            Self::Variable(variable) => Some(*variable),
            Self::Sum(terms) if matches!(terms[..], [(1, _)]) => terms[0].1.as_variable(),
            Self::Integer(_) | Self::Sum(_) | Self::Binary(..) | Self::Within(..) => None,
        }
    }

    pub fn replace(&mut self, variable: usize, by: &Self) {
        match self {
            Self::Variable(own) if *own == variable => *self = by.clone(),
            Self::Integer(_) | Self::Variable(_) => {}
            Self::Sum(terms) => terms.iter_mut().for_each(|(_, term)| term.replace(variable, by)),
            Self::Binary(_, operands) => {
                operands.iter_mut().for_each(|each| each.replace(variable, by))
            }
            Self::Within(operand, _) => operand.replace(variable, by),
        }
    }

    /// `Some(None)` if it has no value, and `None` if we cannot tell.
    pub fn value(&self, values: &BTreeMap<usize, i64>) -> Option<Option<i64>> {
        let value = match self {
            Self::Integer(value) => Some(*value),
            Self::Variable(variable) => Some(values[variable]),
            Self::Sum(terms) => {
                let mut sum = 0_i64;
                for (factor, term) in terms {
                    let Some(term) = term.value(values)? else { return Some(None) };
                    sum = sum.checked_add(factor.checked_mul(term)?)?;
                }
                Some(sum)
            }
            Self::Binary(operator, operands) => match operands[0]
                .value(values)?
                .zip(operands[1].value(values)?)
            {
                Some((a, b)) => operator.bounds([a; 2], [b; 2]).map(|_| operator.apply(a, b))?,
                None => None,
            },
            Self::Within(operand, totals) => {
                operand.value(values)?.map(|value| totals.meets(value, value).into())
            }
        };
        value.is_none_or(|value| (-LARGEST..=LARGEST).contains(&value)).then_some(value)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Times,
    Min,
    Max,
    Distance,
    /// Rounds towards zero, and leaves `Rem`.
    Quotient,
    Rem,
    /// Rounds down, and leaves `Mod`.
    Div,
    Mod,
    /// Has a value only if nothing is left.
    ExactDiv,
    /// Its exponent is never negative.
    Power,
}

impl Operator {
    pub fn is_total(self) -> bool {
        matches!(self, Self::Times | Self::Min | Self::Max | Self::Distance | Self::Power)
    }

    /// `None` where it has no value. It must have been given [`Self::bounds`].
    pub fn apply(self, a: i64, b: i64) -> Option<i64> {
        let floored_rest = || a.checked_rem(b).map(|rest| (rest + b) % b);
        match self {
            Self::Times => Some(a * b),
            Self::Min => Some(a.min(b)),
            Self::Max => Some(a.max(b)),
            Self::Distance => Some((a - b).abs()),
            Self::Quotient => a.checked_div(b),
            Self::Rem => a.checked_rem(b),
            Self::Div => floored_rest().map(|rest| (a - rest) / b),
            Self::Mod => floored_rest(),
            Self::ExactDiv => (a.checked_rem(b)? == 0).then(|| a / b),
            Self::Power => Some(a.pow(b.try_into().ok()?)),
        }
    }

    /// The least and the most that it can give, or `None` on overflow or a negative exponent.
    pub fn bounds(self, a: [i64; 2], b: [i64; 2]) -> Option<[i64; 2]> {
        let magnitude = |[least, most]: [i64; 2]| least.abs().max(most.abs());
        let signed = |most: i64| [if a[0] >= 0 && b[0] >= 0 { 0 } else { -most }, most];
        Some(match self {
            Self::Times => signed(magnitude(a).checked_mul(magnitude(b))?),
            Self::Min => [a[0].min(b[0]), a[1].min(b[1])],
            Self::Max => [a[0].max(b[0]), a[1].max(b[1])],
            Self::Distance => [0, (a[1] - b[0]).max(b[1] - a[0])],
            Self::Quotient | Self::Div | Self::ExactDiv => signed(magnitude(a)),
            Self::Rem | Self::Mod => signed(magnitude(b)),
            Self::Power if b[0] < 0 => return None,
            Self::Power => signed(magnitude(a).max(1).checked_pow(b[1].try_into().ok()?)?),
        })
    }
}
