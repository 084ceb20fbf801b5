//! `skysudoku/2` and `skysudoku/3`.

use std::time::{Duration, Instant};

use super::error::{Formal, Outcome, Stop};
use super::predicate::{Predicate, Progress};
use super::term::{ListKind, Prolog, Term, functor};
use super::{options, pattern, read, write};
use crate::solver::{Problem, Solutions, Step};

pub struct Solve {
    solutions: Solutions,
    /// The time spent in the solver, if statistics were asked for.
    spent: Option<Duration>,
    is_unbound: bool,
}

impl Predicate<2> for Solve {
    const NAME: &'static str = "skysudoku";

    fn start<'call>([puzzle, rows]: [Term<'call>; 2]) -> Outcome<'call, Self> {
        let mut problem = Problem::new(&read::puzzle(puzzle)?);
        pattern::narrow(&mut problem, rows)?;
        Ok(Self {
            solutions: Solutions::new(problem, None),
            spent: None,
            is_unbound: rows.is_variable(),
        })
    }

    fn resume<'call>(&mut self, [_, rows]: [Term<'call>; 2]) -> Outcome<'call, Progress> {
        let step = self.solutions.advance();
        // A variable takes any solution, so there is nothing to undo and no need of a frame.
        if step == Step::Found && self.is_unbound {
            rows.unify(write::grid(rows.prolog, self.solutions.grid())?)?;
            return Ok(self.answered());
        }
        self.answer(step, rows, || Ok(()))
    }
}

impl Predicate<3> for Solve {
    const NAME: &'static str = "skysudoku";

    fn start<'call>([puzzle, rows, options]: [Term<'call>; 3]) -> Outcome<'call, Self> {
        let started = Instant::now();
        let mut problem = Problem::new(&read::puzzle(puzzle)?);
        let seed = options::seed(options)?;
        let statistics = options::find(options, functor!(c"statistics" / 1))?;
        statistics.map(check_statistics).transpose()?;
        pattern::narrow(&mut problem, rows)?;
        let solutions = Solutions::new(problem, seed);
        Ok(Self {
            solutions,
            spent: statistics.map(|_| started.elapsed()),
            is_unbound: rows.is_variable(),
        })
    }

    fn resume<'call>(
        &mut self,
        [puzzle, rows, options]: [Term<'call>; 3],
    ) -> Outcome<'call, Progress> {
        let Some(spent) = &mut self.spent else {
            return self.resume([puzzle, rows]);
        };
        let started = Instant::now();
        let step = self.solutions.advance();
        *spent += started.elapsed();
        let (seconds, counts, prolog) =
            (spent.as_secs_f64(), self.solutions.statistics(), rows.prolog);
        self.answer(step, rows, || {
            let values = [
                prolog.integer(counts.nodes)?,
                prolog.integer(counts.conflicts)?,
                prolog.float(seconds)?,
            ];
            let wanted = options::find(options, functor!(c"statistics" / 1))?.ok_or(Stop::Fail)?;
            // Passing over such solutions could go on for ever.
            match prolog.attempt(|| wanted.unify(statistics(prolog, values)?))? {
                true => Ok(()),
                false => Err(bad_statistics(Formal::Domain("skysudoku_statistics", wanted))),
            }
        })
    }
}

impl Solve {
    /// A solution that does not unify is passed over.
    fn answer<'call>(
        &self,
        step: Step,
        rows: Term<'call>,
        also: impl FnOnce() -> Outcome<'call, ()>,
    ) -> Outcome<'call, Progress> {
        let unify =
            || rows.unify(write::grid(rows.prolog, self.solutions.grid())?).and_then(|()| also());
        match step {
            Step::Exhausted => Err(Stop::Fail),
            Step::Paused => Ok(Progress::Paused),
            Step::Found if !rows.prolog.attempt(unify)? => Ok(Progress::Paused),
            Step::Found => Ok(self.answered()),
        }
    }

    fn answered(&self) -> Progress {
        if self.solutions.is_exhausted() { Progress::LastAnswer } else { Progress::Answer }
    }
}

fn statistics<'call>(
    prolog: Prolog<'call>,
    [nodes, conflicts, seconds]: [Term<'call>; 3],
) -> Outcome<'call, Term<'call>> {
    prolog.list(&[
        prolog.compound(functor!(c"nodes" / 1), &[nodes])?,
        prolog.compound(functor!(c"conflicts" / 1), &[conflicts])?,
        prolog.compound(functor!(c"seconds" / 1), &[seconds])?,
    ])
}

fn check_statistics(wanted: Term<'_>) -> Outcome<'_, ()> {
    match wanted.list_kind() {
        ListKind::Improper => Err(bad_statistics(Formal::Type("list", wanted))),
        ListKind::Proper | ListKind::Partial => Ok(()),
    }
}

fn bad_statistics(formal: Formal<'_>) -> Stop<'_> {
    formal.because("the option statistics(List) gives [nodes(N), conflicts(N), seconds(S)]")
}
