//! `skysudoku/2`, and `solve_/3`, which is `skysudoku/3` without an objective.

use std::time::{Duration, Instant};

use super::error::{Formal, Outcome, Stop};
use super::ffi::{ENGINE_MODULE, ListKind, MODULE, Predicate, Resumed, Resumption, Term};
use super::job::{Job, Mailbox};
use super::{options, pattern, read};
use crate::analysis::{Caller, Search, Symmetry};
use crate::model::Model;
use crate::puzzle::Grid;
use crate::solver::{Solver, Statistics, Status};
use crate::user_constraints;

/// A call of either predicate. The arguments are Puzzle, Rows and, with arity 3, Options.
pub struct Solve {
    solutions: Solutions,
    /// The time spent in the solver, if statistics were asked for.
    spent: Option<Duration>,
}

enum Solutions {
    /// The solver's grids are the answers: Rows has no constraints, and no symmetry is exploited.
    Plain(Box<Solver>),
    Constrained(Job<(Grid, Statistics)>),
}

impl<const ARITY: usize> Predicate<ARITY> for Solve {
    const MODULE: &'static str = if ARITY == 2 { MODULE } else { ENGINE_MODULE };
    const NAME: &'static str = if ARITY == 2 { "skysudoku" } else { "solve_" };

    fn caller(arguments: [Term<'_>; ARITY]) -> Outcome<'_, Term<'_>> {
        arguments[0].frame.term(("/", "skysudoku", ARITY))
    }

    fn start(arguments: [Term<'_>; ARITY]) -> Outcome<'_, Self> {
        let (puzzle, rows) = (arguments[0], arguments[1]);
        let Some(&options) = arguments.get(2) else {
            let solutions = Solutions::new(read::model(puzzle)?, rows, None)?;
            return Ok(Self { solutions, spent: None });
        };
        let started = Instant::now();
        let (model, seed) = (read::model(puzzle)?, options::seed(options)?);
        let wanted = options::find(options, "statistics")?;
        if let Some(wanted) = wanted.filter(|wanted| wanted.list_kind() == ListKind::Improper) {
            return Err(bad_statistics(Formal::Type("list", wanted)));
        }
        if let Some(other) = options::find(options, "rows")?
            && other.compare(rows).is_ne()
        {
            return Err(Formal::Domain("skysudoku_option", other.frame.term(("rows", other))?)
                .because("the constraints of skysudoku/3 are those on its second argument"));
        }
        let solutions = Solutions::new(model, rows, seed)?;
        Ok(Self { solutions, spent: wanted.map(|_| started.elapsed()) })
    }

    fn resume<'frame>(&mut self, arguments: [Term<'frame>; ARITY]) -> Resumption<'frame> {
        let (Some(&options), Some(spent)) = (arguments.get(2), &mut self.spent) else {
            return Ok(self.solutions.advance(arguments[1])?.0);
        };
        let started = Instant::now();
        let (resumed, statistics) = self.solutions.advance(arguments[1])?;
        *spent += started.elapsed();
        if let Some((figures, wanted)) = statistics.zip(options::find(options, "statistics")?) {
            unify_statistics(wanted, figures, *spent)?;
        }
        Ok(resumed)
    }

    fn accept<'frame>(
        &mut self,
        _: [Term<'frame>; ARITY],
        goal: Term<'frame>,
    ) -> Outcome<'frame, ()> {
        match &mut self.solutions {
            Solutions::Plain(_) => Ok(()),
            Solutions::Constrained(job) => job.accept(goal),
        }
    }
}

impl Solutions {
    fn new(mut model: Model, rows: Term<'_>, seed: Option<u64>) -> Outcome<'_, Self> {
        let has_attributes = pattern::narrow(&mut model, rows)?;
        if !has_attributes {
            let solver = Box::new(Solver::new(model, seed));
            // Permuting interchangeable heights gives solutions without search. It does not pay on
            // the plain fast path, and with a seed the solutions should vary more than that.
            let is_plain = solver.is_plain() || seed.is_some();
            if is_plain || !Symmetry::may_be_in(solver.model(), &Caller::default()) {
                return Ok(Self::Plain(solver));
            }
            model = solver.model().clone();
        }
        let size = (model.side(), model.heights());
        let work = |mailbox| enumerate(model, seed, has_attributes, mailbox);
        Ok(Self::Constrained(Job::on_grid(size, work)))
    }

    /// Returns the statistics too, when there is an answer.
    #[inline(always)]
    fn advance<'frame>(
        &mut self,
        rows: Term<'frame>,
    ) -> Outcome<'frame, (Resumed<'frame>, Option<Statistics>)> {
        let answer = |grid: &Grid, resumed, statistics| {
            rows.unify(rows.frame.byte_lists(grid.rows())?)?;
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
            Self::Constrained(job) => match job.resume(rows.frame, |_| Ok(rows))? {
                (resumed, Some((grid, statistics))) => answer(&grid, resumed, statistics),
                (resumed, None) => Ok((resumed, None)),
            },
        }
    }
}

/// Lists the solutions under the user constraints or, if Rows has none, family by family.
async fn enumerate(
    mut model: Model,
    seed: Option<u64>,
    has_attributes: bool,
    mut mailbox: Mailbox<(Grid, Statistics)>,
) -> Option<(Grid, Statistics)> {
    let mut symmetry = Symmetry::default();
    if has_attributes {
        user_constraints::post(&mut model, true, &mut mailbox.caller).await;
    } else {
        symmetry = Symmetry::break_in(&mut model, &mailbox.caller).await;
    }
    let mut search = Search::new(model, seed, &mailbox.caller);
    while search.next().await {
        let mut family = symmetry.family(search.solver.grid().clone()).peekable();
        while let Some(grid) = family.next() {
            let answer = Some((grid, search.solver.statistics()));
            if family.peek().is_none() && search.solver.is_exhausted() {
                return answer;
            }
            mailbox.offer(answer).await;
        }
    }
    None
}

fn unify_statistics(wanted: Term<'_>, statistics: Statistics, spent: Duration) -> Outcome<'_, ()> {
    let frame = wanted.frame;
    let list = frame.term([
        ("nodes", frame.term(statistics.nodes)?),
        ("conflicts", frame.term(statistics.conflicts)?),
        ("seconds", frame.term(spent.as_secs_f64())?),
    ])?;
    // A mismatch is an error, because to fail and try the next solution could go on for ever.
    if !wanted.can_unify(list)? {
        return Err(bad_statistics(Formal::Domain("skysudoku_statistics", wanted)));
    }
    Ok(wanted.unify(list)?)
}

fn bad_statistics(formal: Formal<'_>) -> Stop<'_> {
    formal.because("the option statistics(List) gives [nodes(N), conflicts(N), seconds(S)]")
}
