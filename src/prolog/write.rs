//! Builds terms from Rust values. A `&str` is an atom, a vector or an array is a list, and a tuple
//! is a compound whose name comes first: `("-", 1, ("f", "a"))` is `1-f(a)`.

use super::error::{Outcome, Stop};
use super::ffi::{Frame, Term};
use crate::analysis::Progress;
use crate::analysis::random::Magnitude;
use crate::model::Domain;
use crate::puzzle::{Clue, Direction, Grid, Heights, Place};

pub type Written<'frame> = Outcome<'frame, Term<'frame>>;

pub trait ToTerm<'frame> {
    fn to_term(self, frame: Frame<'frame>) -> Written<'frame>;
}

impl<'frame> Frame<'frame> {
    pub fn term(self, value: impl ToTerm<'frame>) -> Written<'frame> {
        value.to_term(self)
    }

    pub fn run(self, goal: impl ToTerm<'frame>) -> Outcome<'frame, ()> {
        Ok(self.term(goal)?.call()?)
    }
}

impl<'frame> Term<'frame> {
    pub fn unify_with(self, value: impl ToTerm<'frame>) -> Outcome<'frame, ()> {
        Ok(self.unify(self.frame.term(value)?)?)
    }
}

/// The list of an iterator's items.
pub struct List<I>(pub I);

pub struct HeightLists(Vec<Vec<u8>>);

/// A clue, and the side of its grid.
pub struct SidedClue(pub Clue, pub usize);

/// Implements [`ToTerm`]. Each entry has its generic parameters, its type, and how to write it.
macro_rules! to_term {
    ($([$($generics:tt)*] $type:ty: |$value:pat_param, $frame:ident| $body:expr;)*) => {$(
        impl<'frame, $($generics)*> ToTerm<'frame> for $type {
            fn to_term(self, $frame: Frame<'frame>) -> Written<'frame> {
                let $value = self;
                $body.map_err(Into::into)
            }
        }
    )*};
}

to_term! {
    [] Term<'frame>: |term, _frame| Written::Ok(term);
    [] u8: |number, frame| frame.integer(number.into());
    [] u32: |number, frame| frame.integer(number.into());
    [] u64: |number, frame| frame.integer(number);
    [] usize: |number, frame| frame.integer(number as u64);
    [] f64: |number, frame| frame.float(number);
    [] Magnitude: |own, frame| frame.term(("<<", own.value.round() as u64, own.shift as u64));
    [] &str: |text, frame| frame.atom(text);
    [] Grid: |grid, frame| frame.byte_lists(grid.rows());
    [] HeightLists: |Self(lists), frame| frame.byte_lists(lists.iter().map(Vec::as_slice));
    [T: ToTerm<'frame>] Vec<T>: |items, frame| frame.term(List(items.into_iter()));
    [T: ToTerm<'frame>, const N: usize] [T; N]: |items, frame| frame.term(List(items.into_iter()));
    [T: ToTerm<'frame>, E: Into<Stop<'frame>>] Result<T, E>:
        |result, frame| frame.term(result.map_err(Into::into)?);
    [I: DoubleEndedIterator<Item: ToTerm<'frame>>] List<I>:
        |Self(items), frame| frame.list(items.map(|item| frame.term(item)));
    [] Progress: |progress, frame| match progress {
        Self::Searching => frame.term("searching"),
        Self::Solutions(count) => frame.term(("solutions", count)),
        Self::Grids(count) => frame.term(("grids", count)),
        Self::Left(count, things) => frame.term(("left", count, things)),
    };
    [] SidedClue: |Self(clue, side), frame| match clue {
        Clue::Given { height, cell } => frame.term(("g", height, cell / side + 1, cell % side + 1)),
        Clue::View { visible, place: Place { from, index } } => {
            frame.term(("v", visible, letter(from), index + 1))
        }
        Clue::Edge { label, .. } | Clue::Parts { label, .. } => Ok(frame.recorded(&label)?),
    };
}

/// Implements [`ToTerm`] for tuples of a name and arguments. Each group in parentheses is an arity.
macro_rules! compounds {
    ($(($($type:ident $index:tt),*))*) => {to_term! {$(
        [$($type: ToTerm<'frame>),*] (&str, $($type),*):
            |parts, frame| frame.compound(parts.0, &[$(frame.term(parts.$index)?),*]);
    )*}};
}

compounds!((A 1) (A 1, B 2) (A 1, B 2, C 3) (A 1, B 2, C 3, D 4) (A 1, B 2, C 3, D 4, E 5, F 6));

pub fn domains(heights: Heights, domains: &[Domain]) -> HeightLists {
    HeightLists(domains.iter().map(|&domain| heights.of(domain).collect()).collect())
}

pub fn clues(clues: Vec<Clue>, side: usize) -> Vec<SidedClue> {
    clues.into_iter().map(|clue| SidedClue(clue, side)).collect()
}

pub fn letter(direction: Direction) -> &'static str {
    match direction {
        Direction::North => "n",
        Direction::East => "e",
        Direction::South => "s",
        Direction::West => "w",
    }
}
