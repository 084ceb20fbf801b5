//! Reads [`Clue`]s from terms: givens, counts, and what `compile.pl` makes of the others.

use anyhow::Context;

use super::{number, proper_list};
use crate::explain::Technique;
use crate::prolog::error::{Formal, Outcome, Stop};
use crate::prolog::ffi::{Term, functor};
use crate::prolog::write::letter;
use crate::puzzle::{Clue, Direction, Heights, Part, Place, Relation};

/// Stops with `Uncompiled` if a clue needs compiling, but only after checking all the other clues.
pub fn clues(list: Term<'_>, side: usize, heights: Heights) -> Outcome<'_, Vec<Clue>> {
    let rest = proper_list(list)?;
    let heights = [heights.lowest, heights.tallest].map(usize::from);
    let (clue, slot) = (list.frame.variable()?, list.frame.variable()?);
    let (reader, mut clues) = (ClueReader { clue, slot, side, heights }, Vec::with_capacity(64));
    let mut is_compiled = true;
    while rest.pop_into(clue) {
        match reader.read()? {
            Some(clue) => clues.push(clue),
            None => is_compiled = false,
        }
    }
    if is_compiled { Ok(clues) } else { Err(Stop::Uncompiled) }
}

#[derive(Clone, Copy)]
struct ClueReader<'frame> {
    clue: Term<'frame>,
    /// A spare handle, reused so that a long list needs no more handles than a short one.
    slot: Term<'frame>,
    side: usize,
    heights: [usize; 2],
}

impl<'frame> ClueReader<'frame> {
    #[inline(always)]
    fn read(&self) -> Outcome<'frame, Option<Clue>> {
        let clue = self.clue;
        let first = |bounds| self.field(clue, 1, bounds);
        Ok(Some(if clue.is(functor!(c"g" / 3)) {
            Clue::Given { height: first(self.heights)? as u8, cell: self.cell(clue, 2)? }
        } else if clue.is(functor!(c"v" / 3)) {
            Clue::View { visible: first([1, self.heights[1]])? as u8, place: self.place()? }
        } else if clue.is(functor!(c"$edge" / 2)) {
            let (own, diagram) =
                (clue.argument(1)?, clue.argument(2)?.blob().context("a diagram was expected")?);
            Clue::Edge {
                place: Self { clue: own, ..*self }.place()?,
                diagram,
                label: own.record()?,
            }
        } else if clue.is(functor!(c"$parts" / 3)) {
            let technique = clue.argument(2)?.text().and_then(|name| Technique::named(&name));
            let parts = clue.argument(3)?.items()?.into_iter().map(|part| self.part(part));
            Clue::Parts {
                parts: parts.collect::<Outcome<_>>()?,
                technique: technique.context("a technique was expected")?.name(),
                label: clue.argument(1)?.record()?,
            }
        } else {
            return Ok(None);
        }))
    }

    /// Reads `Relation-Cells`.
    fn part(&self, part: Term<'frame>) -> Outcome<'frame, Part> {
        let term = part.argument(1)?;
        let total = || self.field(term, 1, [0, u32::MAX as usize]);
        let relation = if term.is_named("different", 0) {
            Relation::Different
        } else if term.is(functor!(c"total" / 1)) {
            Relation::Total(total()? as u32)
        } else if term.is(functor!(c"cage" / 1)) {
            Relation::Cage(total()? as u32)
        } else {
            Relation::Diagram(term.blob().context("a relation was expected")?)
        };
        let (rest, item) = (part.argument(2)?, part.frame.variable()?);
        let cells = std::iter::from_fn(|| rest.pop_into(item).then(|| self.cell(item, 1)));
        Ok(Part { cells: cells.collect::<Outcome<_>>()?, relation })
    }

    fn field(
        &self,
        term: Term<'frame>,
        index: usize,
        bounds: [usize; 2],
    ) -> Outcome<'frame, usize> {
        number(term.argument_into(index, self.slot)?, bounds)
    }

    /// Reads a cell whose row is the argument at `index`, and whose column is the next argument.
    fn cell(&self, term: Term<'frame>, index: usize) -> Outcome<'frame, usize> {
        let row = self.field(term, index, [1, self.side])?;
        Ok((row - 1) * self.side + self.field(term, index + 1, [1, self.side])? - 1)
    }

    fn place(&self) -> Outcome<'frame, Place> {
        let term = self.clue.argument_into(2, self.slot)?;
        let Some(from) = Direction::ALL.into_iter().find(|&each| term.is_named(letter(each), 0))
        else {
            return Err(Formal::unknown("skysudoku_direction", term).into());
        };
        Ok(Place { from, index: self.field(self.clue, 3, [1, self.side])? as u8 - 1 })
    }
}
