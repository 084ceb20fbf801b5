//! Writes the steps of an explanation as Prolog terms.

use super::ffi::Frame;
use super::write::{self, List, SidedClue, Written};
use crate::explain::{Effect, Path, Scene, Snapshot, Step, Technique, Use, Why};
use crate::model::domain::is_single;
use crate::model::{Domain, Equation};
use crate::puzzle::{House, Puzzle};

pub struct Writer<'frame, 'a> {
    pub frame: Frame<'frame>,
    pub puzzle: &'a Puzzle,
    pub tells_dead_ends: bool,
}

impl<'frame> Writer<'frame, '_> {
    pub fn path(&self, path: &Path) -> Written<'frame> {
        let scene = |Scene { before, steps, is_routine }: &Scene| {
            let steps = self.steps(steps)?;
            let steps = if *is_routine { self.frame.term(("routine", steps))? } else { steps };
            self.frame.term(("-", self.marks(before)?, steps))
        };
        match path {
            Path::Scenes(scenes, left) => {
                self.frame.term(("-", List(scenes.iter().map(scene)), self.marks(left)?))
            }
            &Path::Mistake(cell) => self.frame.term(self.position("mistake", cell)),
        }
    }

    fn marks(&self, marks: &Snapshot) -> Written<'frame> {
        let mark = |&(set, is_placed): &(Domain, bool)| {
            if is_placed { self.height(set) } else { self.heights(set) }
        };
        let rows = marks.chunks(self.puzzle.shape().side());
        self.frame.term(List(rows.map(|row| List(row.iter().map(mark)))))
    }

    fn steps(&self, steps: &[Step]) -> Written<'frame> {
        let (frame, shape, clues) = (self.frame, self.puzzle.shape(), self.puzzle.clues());
        let used = |each: &Use| match *each {
            Use::House(index) => house(frame, shape.house(index)),
            Use::Clue(index) => frame.term(SidedClue(clues[index].clone(), shape.side())),
        };
        frame.list(steps.iter().map(|step| {
            let effects = Vec::from_iter(step.effects.iter().flat_map(|each| self.effect(each)));
            frame.term(("step", self.technique(step)?, List(step.uses.iter().map(used)), effects))
        }))
    }

    /// The technique's name, with the step's reasons as argument unless uses and effects show them.
    fn technique(&self, step: &Step) -> Written<'frame> {
        use Technique::*;
        let (frame, name) = (self.frame, step.technique.name());
        let argument = match step.technique {
            DeadEnd if !self.tells_dead_ends => return frame.term(name),
            OnlyTallest | Staircase | Opposite | TooTall | OneOf | HiddenSingle | NakedSingle
            | Parks | BoxLine | Fish | Link | Search => return frame.term(name),
            Contradiction | EitherWay | Skyscraper | TwoStringKite | XyWing | WWing | XyzWing
            | Chain => self.steps(&step.trial)?,
            DeadEnd | Apart | Increasing | Pair | LastCells | Rising | Hiding | Tallest
            | TooFew | TooMany | Cage | Rule | NakedPair | HiddenPair | NakedTriple
            | HiddenTriple | Line | Subset | NoRepeat | MustHold | RuleOf45 | HiddenCage
            | TwoClues => self.facts(&step.why)?,
        };
        frame.term((name, argument))
    }

    fn facts(&self, Why { cells, heights, marks, ways, sets, equation }: &Why) -> Written<'frame> {
        let (frame, shape, mut facts) = (self.frame, self.puzzle.shape(), Vec::new());
        let pairs =
            |cells: &[usize]| Vec::from_iter(cells.iter().map(|&cell| self.position("-", cell)));
        if let Some(Equation { added, taken, total, .. }) = equation {
            let each: usize = shape.heights().range().map(usize::from).sum();
            facts.push(frame.term(("house_total", each))?);
            let [more, less] = if *total < 0 { [taken, added] } else { [added, taken] };
            facts.push(frame.term(("equation", pairs(more), pairs(less), total.unsigned_abs()))?);
        }
        if !cells.is_empty() {
            facts.push(frame.term(("cells", pairs(cells)))?);
        }
        if *heights != 0 {
            facts.push(frame.term(("heights", self.heights(*heights)))?);
        }
        if !ways.is_empty() {
            let rows = ways.iter().map(|way| List(way.iter().map(|&height| self.height(height))));
            facts.push(frame.term(("ways", List(rows)))?);
        }
        if !sets.is_empty() {
            facts.push(frame.term(("sets", write::domains(shape.heights(), sets)))?);
        }
        for &(cell, kept) in marks {
            let (lost, is_placement) = (shape.heights().all() & !kept, is_single(kept));
            if is_placement || lost.count_ones() < kept.count_ones() {
                let heights = if is_placement { kept } else { lost };
                for fact in self.effect(&Effect { cell, heights, is_placement }) {
                    facts.push(frame.term(fact)?);
                }
            } else {
                let (name, row, column) = self.position("in", cell);
                facts.push(frame.term((name, self.heights(kept), row, column))?);
            }
        }
        frame.term(facts)
    }

    /// One term for each height that `effect` places or rules out.
    fn effect(&self, effect: &Effect) -> impl Iterator<Item = (&str, u8, usize, usize)> {
        let name = if effect.is_placement { "g" } else { "not" };
        let (name, row, column) = self.position(name, effect.cell);
        let heights = self.puzzle.shape().heights().of(effect.heights);
        heights.map(move |height| (name, height, row, column))
    }

    /// `name(Row, Column)`, counted from 1.
    fn position(&self, name: &'static str, cell: usize) -> (&'static str, usize, usize) {
        let side = self.puzzle.shape().side();
        (name, cell / side + 1, cell % side + 1)
    }

    fn height(&self, only: Domain) -> Written<'frame> {
        self.frame.term(self.puzzle.shape().heights().first(only))
    }

    fn heights(&self, set: Domain) -> Written<'frame> {
        self.frame.term(Vec::from_iter(self.puzzle.shape().heights().of(set)))
    }
}

fn house(frame: Frame<'_>, house: House) -> Written<'_> {
    match house {
        House::Row(index) => frame.term(("row", index + 1)),
        House::Column(index) => frame.term(("column", index + 1)),
        House::Box(index) => frame.term(("box", index + 1)),
        House::MainDiagonal => frame.term(("diagonal", "main")),
        House::AntiDiagonal => frame.term(("diagonal", "anti")),
    }
}
