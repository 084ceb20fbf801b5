//! Writes the steps of an explanation as Prolog terms.

use super::ffi::{Failed, Frame, Term, functor};
use super::write;
use crate::explain::{Effect, Path, Scene, Snapshot, Step, Technique, Use, Why};
use crate::model::Domain;
use crate::model::domain::is_single;
use crate::puzzle::{House, Puzzle};

type Written<'frame> = Result<Term<'frame>, Failed>;

pub struct Writer<'frame, 'a> {
    pub frame: Frame<'frame>,
    pub puzzle: &'a Puzzle,
    pub tells_dead_ends: bool,
}

impl<'frame> Writer<'frame, '_> {
    pub fn path(&self, path: &Path) -> Written<'frame> {
        let (frame, side) = (self.frame, self.puzzle.shape().side());
        let (scenes, left) = match path {
            Path::Scenes(scenes, left) => (scenes, left),
            &Path::Mistake(cell) => {
                return frame
                    .compound(functor!(c"mistake" / 2), &write::position(frame, side, cell)?);
            }
        };
        let pair = |first, second| frame.compound(functor!(c"-" / 2), &[first, second]);
        let scene = |(before, steps): &Scene| {
            pair(self.marks(before)?, frame.list(steps, |step| self.step(step))?)
        };
        pair(frame.list(scenes, scene)?, self.marks(left)?)
    }

    fn marks(&self, marks: &Snapshot) -> Written<'frame> {
        let mark = |&(set, is_placed): &(Domain, bool)| {
            if is_placed { self.height(set) } else { self.heights(set) }
        };
        self.frame.list(marks.chunks(self.puzzle.shape().side()), |row| self.frame.list(row, mark))
    }

    fn step(&self, step: &Step) -> Written<'frame> {
        let (frame, shape) = (self.frame, self.puzzle.shape());
        let uses = frame.list(&step.uses, |&each| match each {
            Use::House(index) => house(frame, shape.house(index)),
            Use::Clue(index) => write::clue(frame, shape.side(), &self.puzzle.clues()[index]),
        })?;
        let effects = frame.list(self.effects(&step.effects)?, Ok)?;
        frame.compound(functor!(c"step" / 3), &[self.technique(step)?, uses, effects])
    }

    /// The technique's name, with the reasons as its argument if uses and effects do not show them.
    fn technique(&self, step: &Step) -> Written<'frame> {
        use Technique::*;
        let (frame, name) = (self.frame, step.technique.name());
        let argument = match step.technique {
            DeadEnd if !self.tells_dead_ends => return frame.atom(name),
            OnlyTallest | Staircase | Opposite | TooTall | OneOf | HiddenSingle | NakedSingle
            | Parks | BoxLine | Fish => return frame.atom(name),
            Contradiction => frame.list(&step.trial, |each| self.step(each))?,
            DeadEnd | Apart | Increasing | Pair | LastCells | Rising | Hiding | Tallest
            | TooFew | TooMany | Cage | Rule | NakedPair | HiddenPair | NakedTriple
            | HiddenTriple | Line | Subset => self.facts(&step.why)?,
        };
        frame.unary(name, argument)
    }

    fn facts(&self, Why { cells, heights, marks, ways, sets }: &Why) -> Written<'frame> {
        let (frame, shape, mut facts) = (self.frame, self.puzzle.shape(), Vec::new());
        let pair = |&cell: &usize| {
            frame.compound(functor!(c"-" / 2), &write::position(frame, shape.side(), cell)?)
        };
        if !cells.is_empty() {
            facts.push(frame.compound(functor!(c"cells" / 1), &[frame.list(cells, pair)?])?);
        }
        if *heights != 0 {
            facts.push(frame.compound(functor!(c"heights" / 1), &[self.heights(*heights)?])?);
        }
        if !ways.is_empty() {
            let rows = frame.list(ways, |way| frame.list(way, |&height| self.height(height)))?;
            facts.push(frame.compound(functor!(c"ways" / 1), &[rows])?);
        }
        if !sets.is_empty() {
            facts.push(frame.compound(
                functor!(c"sets" / 1),
                &[write::domains(frame, shape.heights(), sets)?],
            )?);
        }
        for &(cell, kept) in marks {
            let (lost, is_placement) = (shape.heights().all() & !kept, is_single(kept));
            if is_placement || lost.count_ones() < kept.count_ones() {
                facts.extend(self.effects(&[Effect {
                    cell,
                    heights: if is_placement { kept } else { lost },
                    is_placement,
                }])?);
            } else {
                let [row, column] = write::position(frame, shape.side(), cell)?;
                facts.push(
                    frame.compound(functor!(c"in" / 3), &[self.heights(kept)?, row, column])?,
                );
            }
        }
        frame.list(facts, Ok)
    }

    /// One term for each height that `effects` place or rule out.
    fn effects(&self, effects: &[Effect]) -> Result<Vec<Term<'frame>>, Failed> {
        let (frame, shape, mut terms) = (self.frame, self.puzzle.shape(), Vec::new());
        for &Effect { cell, heights, is_placement } in effects {
            let name = if is_placement { functor!(c"g" / 3) } else { functor!(c"not" / 3) };
            let [row, column] = write::position(frame, shape.side(), cell)?;
            for height in shape.heights().of(heights) {
                terms.push(frame.compound(name, &[frame.integer(height.into())?, row, column])?);
            }
        }
        Ok(terms)
    }

    fn height(&self, only: Domain) -> Written<'frame> {
        self.frame.integer(self.puzzle.shape().heights().first(only).into())
    }

    fn heights(&self, set: Domain) -> Written<'frame> {
        let heights = Vec::from_iter(self.puzzle.shape().heights().of(set));
        self.frame.list(heights, |height| self.frame.integer(height.into()))
    }
}

fn house(frame: Frame<'_>, house: House) -> Written<'_> {
    let ordinal = |index: usize| frame.integer(index as u64 + 1);
    let (name, argument) = match house {
        House::Row(index) => (functor!(c"row" / 1), ordinal(index)?),
        House::Column(index) => (functor!(c"column" / 1), ordinal(index)?),
        House::Box(index) => (functor!(c"box" / 1), ordinal(index)?),
        House::MainDiagonal => (functor!(c"diagonal" / 1), frame.atom("main")?),
        House::AntiDiagonal => (functor!(c"diagonal" / 1), frame.atom("anti")?),
    };
    frame.compound(name, &[argument])
}
