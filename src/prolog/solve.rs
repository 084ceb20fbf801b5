//! `skysudoku/2`, and `solve_/3`, which is `skysudoku/3` without an objective.

use std::time::{Duration, Instant};

use super::error::{Formal, Outcome, Stop, indicator};
use super::ffi::{Failed, ListKind, MODULE, Predicate, Resumed, Term, functor};
use super::job::{Job, Mailbox, Yielded};
use super::{options, pattern, read, write};
use crate::analysis::{Caller, Search, Symmetry};
use crate::model::Model;
use crate::puzzle::Grid;
use crate::solver::{Solver, Statistics, Status};

enum Solutions {
    /// The solver's grids are the answers: Rows has no constraints, and no symmetry is exploited.
    Plain(Box<Solver>),
    Constrained(Job<(Grid, Statistics)>),
}

pub struct Solve {
    solutions: Solutions,
    /// The time spent in the solver, if statistics were asked for.
    spent: Option<Duration>,
}

impl Predicate<2> for Solve {
    const MODULE: &'static str = MODULE;
    const NAME: &'static str = "skysudoku";

    fn start<'frame>([puzzle, rows]: [Term<'frame>; 2]) -> Outcome<'frame, Self> {
        Ok(Self {
            solutions: Solutions::new(Model::new(&read::puzzle(puzzle)?), rows, None)?,
            spent: None,
        })
    }

    fn resume<'frame>(&mut self, [_, rows]: [Term<'frame>; 2]) -> Outcome<'frame, Resumed<'frame>> {
        Ok(self.solutions.resume(rows)?.0)
    }

    fn accept<'frame>(&mut self, _: [Term<'frame>; 2], goal: Term<'frame>) -> Outcome<'frame, ()> {
        self.solutions.accept(goal)
    }
}

impl Predicate<3> for Solve {
    const NAME: &'static str = "solve_";

    fn caller([puzzle, ..]: [Term<'_>; 3]) -> Result<Term<'_>, Failed> {
        indicator(puzzle.frame, "skysudoku", 3)
    }

    fn start<'frame>([puzzle, rows, options]: [Term<'frame>; 3]) -> Outcome<'frame, Self> {
        let started = Instant::now();
        let (puzzle, seed) = (read::puzzle(puzzle)?, options::seed(options)?);
        let wanted = options::find(options, "statistics")?;
        if let Some(wanted) = wanted.filter(|wanted| wanted.list_kind() == ListKind::Improper) {
            return Err(bad_statistics(Formal::Type("list", wanted)));
        }
        if let Some(other) = options::find(options, "rows")?
            && other.compare(rows).is_ne()
        {
            let option = other.frame.compound(functor!(c"rows" / 1), &[other])?;
            return Err(Formal::Domain("skysudoku_option", option)
                .because("the constraints of skysudoku/3 are those on its second argument"));
        }
        let solutions = Solutions::new(Model::new(&puzzle), rows, seed)?;
        Ok(Self { solutions, spent: wanted.map(|_| started.elapsed()) })
    }

    fn resume<'frame>(
        &mut self,
        [_, rows, options]: [Term<'frame>; 3],
    ) -> Outcome<'frame, Resumed<'frame>> {
        let Some(spent) = &mut self.spent else {
            return Ok(self.solutions.resume(rows)?.0);
        };
        let started = Instant::now();
        let (resumed, statistics) = self.solutions.resume(rows)?;
        *spent += started.elapsed();
        if let (Some(statistics), Some(wanted)) =
            (statistics, options::find(options, "statistics")?)
        {
            unify_statistics(wanted, statistics, *spent)?;
        }
        Ok(resumed)
    }

    fn accept<'frame>(&mut self, _: [Term<'frame>; 3], goal: Term<'frame>) -> Outcome<'frame, ()> {
        self.solutions.accept(goal)
    }
}

impl Solutions {
    fn new(mut model: Model, rows: Term<'_>, seed: Option<u64>) -> Outcome<'_, Self> {
        let has_attributes = pattern::narrow(&mut model, rows)?;
        if !has_attributes {
            let solver = Box::new(Solver::new(model, seed));
            // Permuting interchangeable heights gives solutions without search. It does not pay on
            // the plain fast path, and with a seed the solutions should vary more than that.
            if solver.is_plain()
                || seed.is_some()
                || !Symmetry::may_be_in(solver.model(), &Caller::default())
            {
                return Ok(Self::Plain(solver));
            }
            model = solver.model().clone();
        }
        let size = (model.side(), model.heights());
        Ok(Self::Constrained(Job::with_rows(size, has_attributes, |mailbox| {
            enumerate(model, seed, !has_attributes, mailbox)
        })))
    }

    /// Returns the statistics too, when there is an answer.
    #[inline(always)]
    fn resume<'frame>(
        &mut self,
        rows: Term<'frame>,
    ) -> Outcome<'frame, (Resumed<'frame>, Option<Statistics>)> {
        let answer = |grid, resumed, statistics| {
            rows.unify(write::grid(rows.frame, grid)?)?;
            Ok((resumed, Some(statistics)))
        };
        match self {
            Self::Plain(solver) => match solver.advance() {
                Status::Exhausted => Err(Stop::Fail),
                Status::Found if solver.is_exhausted() => {
                    answer(solver.grid(), Resumed::LastAnswer, solver.statistics())
                }
                Status::Found => answer(solver.grid(), Resumed::Answer, solver.statistics()),
                Status::Paused | Status::Consult => Ok((Resumed::Paused, None)),
            },
            Self::Constrained(job) => match job.resume(|_| Ok(rows))? {
                Yielded::Busy(resumed) => Ok((resumed, None)),
                Yielded::Answer((ref grid, statistics)) => {
                    answer(grid, Resumed::Answer, statistics)
                }
                Yielded::LastAnswer((ref grid, statistics)) => {
                    answer(grid, Resumed::LastAnswer, statistics)
                }
            },
        }
    }

    fn accept<'frame>(&mut self, goal: Term<'frame>) -> Outcome<'frame, ()> {
        match self {
            Self::Plain(_) => Ok(()),
            Self::Constrained(job) => job.accept(goal),
        }
    }
}

async fn enumerate(
    model: Model,
    seed: Option<u64>,
    has_twins: bool,
    mut mailbox: Mailbox<(Grid, Statistics)>,
) -> Option<(Grid, Statistics)> {
    let mut model = mailbox.constrain(model, true).await;
    let symmetry = match has_twins {
        true => Symmetry::break_in(&mut model, &mailbox.caller).await,
        false => Symmetry::none(&model),
    };
    let mut search = Search::new(model, seed, &mailbox.caller);
    while search.next().await {
        let mut family = symmetry.family(search.solver.grid().clone()).peekable();
        while let Some(grid) = family.next() {
            let answer = (grid, search.solver.statistics());
            if family.peek().is_none() && search.solver.is_exhausted() {
                return Some(answer);
            }
            mailbox.offer(answer).await;
        }
    }
    None
}

fn unify_statistics(wanted: Term<'_>, statistics: Statistics, spent: Duration) -> Outcome<'_, ()> {
    let frame = wanted.frame;
    let figures = [
        (functor!(c"nodes" / 1), frame.integer(statistics.nodes)?),
        (functor!(c"conflicts" / 1), frame.integer(statistics.conflicts)?),
        (functor!(c"seconds" / 1), frame.float(spent.as_secs_f64())?),
    ];
    let list = frame.list(figures, |(name, value)| frame.compound(name, &[value]))?;
    // A mismatch is an error, because to fail and try the next solution could go on for ever.
    if !wanted.can_unify(list)? {
        return Err(bad_statistics(Formal::Domain("skysudoku_statistics", wanted)));
    }
    Ok(wanted.unify(list)?)
}

fn bad_statistics(formal: Formal<'_>) -> Stop<'_> {
    formal.because("the option statistics(List) gives [nodes(N), conflicts(N), seconds(S)]")
}
