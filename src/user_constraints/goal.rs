//! The caller's constraints as data: a [`Goal`] for each residual goal of clpfd or `dif/2`.

use crate::model::constraints::Totals;

/// The largest magnitude that a number may have. It is low enough that sums do not overflow.
pub const LARGEST: i64 = 1 << 40;

/// The user constraints on Rows.
pub struct Store {
    pub goals: Vec<Goal>,
    /// Whether there are goals that the engine does not read, such as `freeze/2`, and all of them
    /// are on cells, or some are on auxiliary variables.
    pub others_on_cells: bool,
    pub others_on_auxiliaries: bool,
}

pub struct Goal {
    /// `None` if the goal has a form that the engine does not know.
    pub requirement: Option<Requirement>,
    pub variables: Vec<usize>,
    /// Whether the goal has a function that, in clpfd, fails or raises outside its domain.
    pub is_partial: bool,
}

pub enum Requirement {
    /// The expression has a value, which is one of the totals.
    Within(Expression, Totals),
    /// `element/3`, in two equivalent forms: `difference` is 0, or none of the `cases` is 0. Each
    /// case covers one item of the list, and so has fewer variables than `difference`.
    Element {
        difference: Expression,
        cases: Vec<Expression>,
    },
    AllDifferent(Vec<Expression>),
    /// The expressions equal one of the rows.
    Tuples(Vec<Expression>, Vec<Vec<i64>>),
}

impl Requirement {
    /// The requirement as one expression and the totals that it may have, if it has that form.
    pub fn as_within(&self) -> Option<(&Expression, Totals)> {
        match self {
            Self::Within(value, totals) => Some((value, totals.clone())),
            Self::Element { difference, .. } => Some((difference, Totals::only(0))),
            Self::AllDifferent(_) | Self::Tuples(..) => None,
        }
    }
}

/// An expression has no value if any part of it has none, as after a division by 0.
#[derive(Clone)]
pub enum Expression {
    Integer(i64),
    Variable(usize),
    /// Each term is a coefficient times an expression.
    Sum(Vec<(i64, Expression)>),
    Binary(Operator, Box<[Expression; 2]>),
    /// 1 if the value of the expression is one of the totals, and 0 otherwise.
    Within(Box<Expression>, Totals),
}

impl Expression {
    pub fn as_variable(&self) -> Option<usize> {
        match self {
            Self::Variable(variable) => Some(*variable),
            Self::Sum(terms) if matches!(terms[..], [(1, _)]) => terms[0].1.as_variable(),
            Self::Integer(_) | Self::Sum(_) | Self::Binary(..) | Self::Within(..) => None,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Times,
    Min,
    Max,
    Distance,
    /// Rounds towards zero, with `Rem` as its remainder.
    Quotient,
    Rem,
    /// Rounds down, with `Mod` as its remainder.
    Div,
    Mod,
    /// Has a value only if the remainder is 0.
    ExactDiv,
    /// The exponent is never negative, because `bounds` refuses one that might be.
    Power,
}

impl Operator {
    pub fn is_total(self) -> bool {
        matches!(self, Self::Times | Self::Min | Self::Max | Self::Distance | Self::Power)
    }

    /// `None` if the result is undefined. [`Self::bounds`] must have ruled out an overflow.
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

    /// Bounds on the result from those on the operands. `None` on overflow or a negative exponent.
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
