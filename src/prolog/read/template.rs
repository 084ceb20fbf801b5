//! A template is what Prolog compiles a clue to, apart from its cells. All the clues of one rule
//! with the same value and length share a template.
//!
//! The templates of most built-in rules are indexed here, so that a later call reads such clues
//! without Prolog's help. Prolog's cache owns them, and an index entry dies with its template.

use std::collections::BTreeMap;
use std::sync::{Arc, RwLock, Weak};

use anyhow::Context;

use super::{natural, text};
use crate::explain::Technique;
use crate::prolog::error::Outcome;
use crate::prolog::ffi::{Term, functor};
use crate::puzzle::{Part, Relation, Shape};

pub struct Template {
    pub technique: &'static str,
    /// The cells of these parts are positions in the clue's list of cells. A rule on the whole grid
    /// lists every cell. An edge clue lists its line, and has one part, which is a diagram.
    pub parts: Arc<[Part]>,
    pub may_repeat_cells: bool,
    is_indexed: bool,
}

/// All that a template depends on.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    /// The handle of the clue's name, and its arity.
    pub name: (usize, usize),
    pub value: Value,
    pub extent: Extent,
    pub side: usize,
    pub tallest: u8,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Value {
    None,
    Number(u32),
    List(Vec<Value>),
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Extent {
    Edge,
    Cells(usize),
    Grid(Shape),
}

impl Value {
    /// `None` unless `term` is made of natural numbers and lists, which are nested at most `depth`
    /// deep. Prolog compiles a clue with any other value anew in every call.
    pub fn of(term: Term<'_>, depth: usize) -> Option<Self> {
        let item = |item| Self::of(item, depth.checked_sub(1)?);
        let list = || term.items().ok()?.into_iter().map(item).collect::<Option<_>>();
        natural(term).map(Self::Number).or_else(|| list().map(Self::List))
    }
}

static INDEX: RwLock<BTreeMap<Key, Weak<Template>>> = RwLock::new(BTreeMap::new());

/// The size at which the index is emptied, which also drops its dead entries.
const MOST_INDEXED: usize = 10_000;

impl Template {
    pub fn find(key: &Key) -> Option<Arc<Self>> {
        INDEX.read().unwrap().get(key)?.upgrade()
    }

    pub fn index(self: &Arc<Self>, key: Key) {
        if self.is_indexed {
            let mut index = INDEX.write().unwrap();
            if index.len() >= MOST_INDEXED {
                index.clear();
            }
            index.insert(key, Arc::downgrade(self));
        }
    }
}

/// `template_(+Technique, +Flags, +Parts, -Template)`. Flags may have `indexed` and
/// `no_cell_twice`. A part is Relation-Positions, where positions count from 0.
pub fn template([technique, flags, parts, answer]: [Term<'_>; 4]) -> Outcome<'_, ()> {
    let technique = Technique::named(&text(technique)?).context("a technique was expected")?;
    let flags = flags.items()?;
    let has = |name| flags.iter().any(|flag| flag.is_named(name, 0));
    let template = Template {
        technique: technique.name(),
        parts: parts.each(|pair| Outcome::Ok(part(pair).context("parts were expected")?))?.into(),
        may_repeat_cells: !has("no_cell_twice"),
        is_indexed: has("indexed"),
    };
    answer.unify_with(answer.frame.blob(Arc::new(template)))
}

fn part(pair: Term<'_>) -> Option<Part> {
    let (term, positions) = (pair.argument(1).ok()?, pair.argument(2).ok()?.items().ok()?);
    let total = || natural(term.argument(1).ok()?);
    let relation = if term.is_named("different", 0) {
        Relation::Different
    } else if term.is(functor!(c"total" / 1)) {
        Relation::Total(total()?)
    } else if term.is(functor!(c"cage" / 1)) {
        Relation::Cage(total()?)
    } else {
        Relation::Diagram(term.blob()?)
    };
    let cells = positions.into_iter().map(|each| Some(natural(each)? as usize));
    Some(Part { cells: cells.collect::<Option<_>>()?, relation })
}
