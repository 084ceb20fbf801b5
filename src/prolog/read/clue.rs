//! From a list of terms to [`Clue`]s.

use std::collections::HashSet;

use super::{number, proper_list};
use crate::prolog::error::{Formal, Outcome};
use crate::prolog::ffi::{Term, functor};
use crate::prolog::write::letter;
use crate::puzzle::{Clue, Direction, Place, Shape};

const CLUES: &str = "a clue is g(Height, Row, Column), v(Visible, Dir, Index), \
                     sum(Total, Dir, Index), in(Heights, Row, Column), increasing(Cells) \
                     or cage(Total, Cells)";

const TOTALS: [usize; 2] = [0, 1_000_000];

pub fn clues<'frame>(list: Term<'frame>, shape: &Shape) -> Outcome<'frame, Vec<Clue>> {
    let rest = proper_list(list, "the clues")?;
    let heights = [shape.heights().lowest, shape.heights().tallest].map(usize::from);
    let (clue, slot) = (list.frame.variable()?, list.frame.variable()?);
    let (reader, mut clues) =
        (ClueReader { clue, slot, side: shape.side(), heights }, Vec::with_capacity(64));
    while rest.pop_into(clue) {
        clues.push(reader.read()?);
    }
    Ok(clues)
}

struct ClueReader<'frame> {
    clue: Term<'frame>,
    /// A spare handle, so that a long list needs no more than a short one.
    slot: Term<'frame>,
    side: usize,
    heights: [usize; 2],
}

impl<'frame> ClueReader<'frame> {
    fn read(&self) -> Outcome<'frame, Clue> {
        let clue = self.clue;
        let first = |name, bounds| self.field(clue, 1, name, bounds);
        Ok(if clue.is(functor!(c"g" / 3)) {
            Clue::Given { height: first("height", self.heights)? as u8, cell: self.cell(clue, 2)? }
        } else if clue.is(functor!(c"v" / 3)) {
            Clue::View {
                visible: first("count", [1, self.heights[1]])? as u8,
                place: self.place()?,
            }
        } else if clue.is(functor!(c"sum" / 3)) {
            Clue::Sum { total: first("total", TOTALS)? as u32, place: self.place()? }
        } else if clue.is(functor!(c"in" / 3)) {
            let height = |item| Ok(self.number(item, "height", self.heights)? as u8);
            Clue::OneOf {
                heights: self.list(1, "the heights of in/3", height)?,
                cell: self.cell(clue, 2)?,
            }
        } else if clue.is(functor!(c"increasing" / 1)) {
            Clue::Increasing { cells: self.cells(1)? }
        } else if clue.is(functor!(c"cage" / 2)) {
            Clue::Cage { total: first("total", TOTALS)? as u32, cells: self.cage()? }
        } else {
            return Err(Formal::unknown("skysudoku_clue", clue).because(CLUES));
        })
    }

    fn number(&self, term: Term<'frame>, name: &str, bounds: [usize; 2]) -> Outcome<'frame, usize> {
        number(term, bounds, || Ok(format!("the {name} in {}", self.sketch()?)))
    }

    fn field(
        &self,
        term: Term<'frame>,
        index: usize,
        name: &str,
        bounds: [usize; 2],
    ) -> Outcome<'frame, usize> {
        self.number(term.argument_into(index, self.slot)?, name, bounds)
    }

    /// From the argument at `index` and the next.
    fn cell(&self, term: Term<'frame>, index: usize) -> Outcome<'frame, usize> {
        let row = self.field(term, index, "row", [1, self.side])?;
        Ok((row - 1) * self.side + self.field(term, index + 1, "column", [1, self.side])? - 1)
    }

    fn place(&self) -> Outcome<'frame, Place> {
        let term = self.clue.argument_into(2, self.slot)?;
        let Some(from) = Direction::ALL.into_iter().find(|&each| term.is_named(letter(each), 0))
        else {
            let message = format!("the direction in {} must be n, e, s or w", self.sketch()?);
            return Err(Formal::unknown("skysudoku_direction", term).because(message));
        };
        let line = if from.looks_along_a_row() { "row" } else { "column" };
        Ok(Place { from, index: self.field(self.clue, 3, line, [1, self.side])? as u8 - 1 })
    }

    fn list<T>(
        &self,
        index: usize,
        what: &str,
        read: impl Fn(Term<'frame>) -> Outcome<'frame, T>,
    ) -> Outcome<'frame, Box<[T]>> {
        let rest = proper_list(self.clue.argument(index)?, what)?;
        let item = rest.frame.variable()?;
        std::iter::from_fn(|| rest.pop_into(item).then(|| read(item))).collect()
    }

    fn cells(&self, index: usize) -> Outcome<'frame, Box<[usize]>> {
        self.list(index, "the cells of a clue", |item| {
            if item.is(functor!(c"-" / 2)) {
                return self.cell(item, 1);
            }
            let message = format!("each cell in {} must be Row-Column", self.sketch()?);
            Err(Formal::expected("pair", item).because(message))
        })
    }

    fn cage(&self) -> Outcome<'frame, Box<[usize]>> {
        let (cells, mut seen) = (self.cells(2)?, HashSet::new());
        let Some(cell) = cells.iter().find(|&&cell| !seen.insert(cell)) else { return Ok(cells) };
        let (row, column) = (cell / self.side + 1, cell % self.side + 1);
        let message = format!("the cell {row}-{column} comes twice in {}", self.sketch()?);
        Err(Formal::Domain("skysudoku_cage", self.clue).because(message))
    }

    /// The clue in short, whatever its arguments are.
    #[cold]
    fn sketch(&self) -> Outcome<'frame, String> {
        let part = |index| -> Outcome<'frame, String> {
            let term = self.clue.argument(index)?;
            let text = match () {
                _ if term.is_variable() => Some("_".into()),
                _ if term.is_compound() => None,
                _ => term.quoted().filter(|text| text.chars().count() <= 40),
            };
            Ok(text.unwrap_or("...".into()))
        };
        let kinds = [("g", 3), ("v", 3), ("sum", 3), ("in", 3), ("increasing", 1), ("cage", 2)];
        let is_own = |&(name, arity): &(&str, usize)| self.clue.is_named(name, arity);
        let (name, arity) = kinds.into_iter().find(is_own).unwrap_or_default();
        let parts = (1..=arity).map(part).collect::<Outcome<Vec<_>>>()?;
        Ok(format!("{name}({})", parts.join(",")))
    }
}
