//! Reads [`Clue`]s from terms: givens and counts by name, and any other clue by its [`Template`].
//!
//! A composite clue, which is `not/1`, `any/1` or `all/1`, is built from the templates of the clues
//! inside it. There even a given or a count has a template.

use std::sync::Arc;

use super::template::{Extent, Key, Template, Value};
use super::{number, proper_list};
use crate::model::has_repeat;
use crate::prolog::error::{Formal, Outcome, Stop};
use crate::prolog::ffi::{ListKind, Term, functor};
use crate::prolog::write::letter;
use crate::puzzle::logic::{disjunction, negation};
use crate::puzzle::{Clue, Direction, Heights, Label, Part, Place, Relation, Shape};

/// How deep composite clues may be nested. `rules/puzzle.pl` has the same limit, and its message.
const DEEPEST: usize = 32;

/// The most clues inside one composite that are read before Prolog has compiled it. A term with
/// shared subterms can stand for so many that reading them would be too long to go uninterrupted.
const MOST_INSIDE: usize = 100_000;

/// What is needed to read a list of clues. `shape` matters only for a rule on the whole grid.
pub struct Reading<'shape> {
    pub side: usize,
    pub heights: Heights,
    pub shape: Option<&'shape Shape>,
    pub has_labels: bool,
}

impl<'shape> Reading<'shape> {
    pub fn of(shape: &'shape Shape) -> Self {
        Self { side: shape.side(), heights: shape.heights(), shape: Some(shape), has_labels: true }
    }
}

/// Stops with `Uncompiled` if a clue needs compiling, but first checks all givens and counts.
pub fn clues<'frame>(list: Term<'frame>, reading: Reading) -> Outcome<'frame, Vec<Clue>> {
    let rest = proper_list(list)?;
    let (clue, slot) = (list.frame.variable()?, list.frame.variable()?);
    let (reader, mut clues) = (ClueReader { slot, reading }, Vec::with_capacity(64));
    let mut is_compiled = true;
    while rest.pop_into(clue) {
        match reader.read(clue)? {
            Some(clue) => clues.push(clue),
            None => is_compiled = false,
        }
    }
    if is_compiled { Ok(clues) } else { Err(Stop::Uncompiled) }
}

struct ClueReader<'frame, 'shape> {
    /// A spare handle, reused so that a long list of givens needs no more handles than a short one.
    slot: Term<'frame>,
    reading: Reading<'shape>,
}

/// Where a clue stands.
enum Site {
    Edge(Place),
    Cells(Vec<usize>),
    Grid,
}

impl<'frame> ClueReader<'frame, '_> {
    #[inline(always)]
    fn read(&self, clue: Term<'frame>) -> Outcome<'frame, Option<Clue>> {
        let label =
            |own: Term| if self.reading.has_labels { own.record() } else { Ok(Label::default()) };
        let first =
            |least: u8| self.field(clue, 1, [least, self.reading.heights.tallest].map(usize::from));
        Ok(Some(if clue.is(functor!(c"g" / 3)) {
            Clue::Given {
                height: first(self.reading.heights.lowest)? as u8,
                cell: self.cell(clue, 2)?,
            }
        } else if clue.is(functor!(c"v" / 3)) {
            Clue::View { visible: first(1)? as u8, place: self.place(clue)? }
        } else {
            let is_compiled = clue.is(functor!(c"$compiled" / 2));
            let own = if is_compiled { clue.argument(1)? } else { clue };
            if let Some((template, site)) = self.template(clue) {
                return Ok(Some(self.placed(&template, site, label(own)?)?));
            }
            let mut room = if is_compiled { usize::MAX } else { MOST_INSIDE };
            let composite = if is_compiled { clue.argument(2)? } else { clue };
            let Some(parts) = self.parts(composite, DEEPEST, &mut room) else { return Ok(None) };
            let widest = parts.iter().map(|part| part.cells.len()).max().unwrap_or(0);
            let technique = ["rule", "one_of", "pair", "rule"][widest.min(3)];
            Clue::Parts { parts: parts.into(), technique, label: label(own)? }
        }))
    }

    /// The parts of a composite or of a clue inside one. `None` where [`Self::template`] gives that.
    fn parts(&self, clue: Term<'frame>, depth: usize, room: &mut usize) -> Option<Vec<Part>> {
        *room = room.checked_sub(1)?;
        let mut inside = |clue| self.parts(clue, depth.checked_sub(1)?, room);
        let is_any = clue.is(functor!(c"any" / 1));
        if clue.is(functor!(c"not" / 1)) {
            Some(negation(&inside(clue.argument(1).ok()?)?))
        } else if is_any || clue.is(functor!(c"all" / 1)) {
            let members = proper_list(clue.argument(1).ok()?).ok()?.items().ok()?;
            let members = members.into_iter().map(inside).collect::<Option<Vec<_>>>()?;
            Some(if is_any { disjunction(members) } else { members.concat() })
        } else {
            self.template(clue).map(|(template, site)| self.on_cells(&template, site).to_vec())
        }
    }

    /// `None` if the clue has no template yet, or is malformed. Prolog then compiles or rejects it.
    fn template(&self, clue: Term<'frame>) -> Option<(Arc<Template>, Site)> {
        if clue.is(functor!(c"$compiled" / 2)) {
            let (own, template) = (clue.argument(1).ok()?, clue.argument(2).ok()?);
            let (template, site) = (template.blob::<Template>()?, self.site(own)?);
            self.key(own, &site).into_iter().for_each(|key| template.index(key));
            return Some((template, site));
        }
        let site = self.site(clue)?;
        let template = Template::find(&self.key(clue, &site)?)?;
        let Site::Cells(cells) = &site else { return Some((template, site)) };
        (template.may_repeat_cells || !has_repeat(cells)).then_some((template, site))
    }

    /// Where `clue` stands. The form of its arguments shows that, so its rule need not be known.
    fn site(&self, clue: Term<'frame>) -> Option<Site> {
        match clue.name_and_arity()?.1 {
            0 => (!clue.is_compound()).then_some(Site::Grid),
            last @ (1 | 2) => {
                let (rest, item) = (clue.argument(last).ok()?, clue.frame.variable().ok()?);
                let cell = || self.cell(item, 1).ok().filter(|_| item.is(functor!(c"-" / 2)));
                (rest.list_kind() == ListKind::Proper).then_some(())?;
                let cells = std::iter::from_fn(|| rest.pop_into(item).then(cell));
                cells.collect::<Option<_>>().map(Site::Cells)
            }
            3 => match self.cell(clue, 2) {
                Ok(cell) => Some(Site::Cells(vec![cell])),
                Err(_) => self.place(clue).ok().map(Site::Edge),
            },
            4.. => None,
        }
    }

    fn key(&self, clue: Term<'frame>, site: &Site) -> Option<Key> {
        let name = clue.name_and_arity()?;
        let value = if name.1 < 2 { Value::None } else { Value::of(clue.argument(1).ok()?, 2)? };
        let extent = match site {
            Site::Edge(_) => Extent::Edge,
            Site::Cells(cells) => Extent::Cells(cells.len()),
            Site::Grid => Extent::Grid(self.reading.shape?.clone()),
        };
        let Reading { side, heights, .. } = self.reading;
        Some(Key { name, value, extent, side, tallest: heights.tallest })
    }

    fn field(&self, term: Term<'frame>, at: usize, bounds: [usize; 2]) -> Outcome<'frame, usize> {
        number(term.argument_into(at, self.slot)?, bounds)
    }

    /// Reads a cell whose row is the argument at `index`, and whose column is the next argument.
    fn cell(&self, term: Term<'frame>, index: usize) -> Outcome<'frame, usize> {
        let row = self.field(term, index, [1, self.reading.side])?;
        Ok((row - 1) * self.reading.side + self.field(term, index + 1, [1, self.reading.side])? - 1)
    }

    fn place(&self, clue: Term<'frame>) -> Outcome<'frame, Place> {
        let term = clue.argument_into(2, self.slot)?;
        let from = Direction::ALL.into_iter().find(|&each| term.is_named(letter(each), 0));
        let from = from.ok_or_else(|| Formal::unknown("skysudoku_direction", term))?;
        Ok(Place { from, index: self.field(clue, 3, [1, self.reading.side])? as u8 - 1 })
    }

    fn placed(&self, template: &Template, site: Site, label: Label) -> anyhow::Result<Clue> {
        let Site::Edge(place) = site else {
            let (parts, technique) = (self.on_cells(template, site), template.technique);
            return Ok(Clue::Parts { parts, technique, label });
        };
        let [Part { relation: Relation::Diagram(diagram), .. }] = &*template.parts else {
            anyhow::bail!("an edge clue has no diagram");
        };
        Ok(Clue::Edge { place, diagram: diagram.clone(), label })
    }

    /// The parts of `template`, on the cells of `site`.
    fn on_cells(&self, template: &Template, site: Site) -> Arc<[Part]> {
        let listed = match site {
            Site::Edge(place) => place.cells(self.reading.side).collect(),
            Site::Cells(listed) => listed,
            Site::Grid => return template.parts.clone(),
        };
        let part = |Part { cells, relation }: &Part| Part {
            cells: cells.iter().map(|&position| listed[position]).collect(),
            relation: relation.clone(),
        };
        template.parts.iter().map(part).collect()
    }
}
