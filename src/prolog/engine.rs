//! The private predicates behind `prolog/skysudoku/engine.pl`.
//!
//! Their arguments have been checked in Prolog. While they work they give the
//! answer `busy(N)` now and then, so that Prolog can show progress.

use std::time::{Duration, Instant};

use anyhow::anyhow;

use super::error::{Outcome, Stop};
use super::predicate::{ENGINE_MODULE, Predicate, Progress};
use super::term::{Term, functor};
use super::{options, read, write};
use crate::analysis::Count;
use crate::puzzle::{Clue, Grid};
use crate::solver::heights::{bits, only};
use crate::solver::{Narrowing, Problem, Solutions, Step};

struct Heartbeat(Instant);

impl Heartbeat {
    fn pause<'call>(&mut self, answer: Term<'call>, so_far: u64) -> Outcome<'call, Progress> {
        if self.0.elapsed() < Duration::from_millis(200) {
            return Ok(Progress::Paused);
        }
        self.0 = Instant::now();
        let prolog = answer.prolog;
        answer.unify(prolog.compound(functor!(c"busy" / 1), &[prolog.integer(so_far)?])?)?;
        Ok(Progress::Answer)
    }
}

fn natural(term: Term<'_>) -> Outcome<'_, u64> {
    let number = term.clamped_integer()?.and_then(|number| number.try_into().ok());
    Ok(number.ok_or_else(|| anyhow!("a natural number was expected"))?)
}

/// `count_(+Puzzle, +Enough, +Threads, -Answer)`: the last answer is the count.
pub struct Counting(Count, Heartbeat);

impl Predicate<4> for Counting {
    const MODULE: &'static str = ENGINE_MODULE;
    const NAME: &'static str = "count_";

    fn start<'call>([puzzle, enough, threads, _]: [Term<'call>; 4]) -> Outcome<'call, Self> {
        let count = Count::new(
            Problem::new(&read::puzzle(puzzle)?),
            natural(enough)?,
            natural(threads)? as usize,
        );
        Ok(Self(count, Heartbeat(Instant::now())))
    }

    fn resume<'call>(&mut self, [.., answer]: [Term<'call>; 4]) -> Outcome<'call, Progress> {
        if !self.0.advance()? {
            return self.1.pause(answer, self.0.found());
        }
        answer.unify(answer.prolog.integer(self.0.found())?)?;
        Ok(Progress::LastAnswer)
    }
}

/// `probe_(+Puzzle, +Banned, +Wanted, +MaxNodes, +Options, -Answer)`: looks for
/// Wanted solutions in which none of the givens Banned holds. The last answer is
/// `found(Solutions, Nodes)`, or `gave_up(Nodes)` some time after MaxNodes.
pub struct Probe {
    solutions: Solutions,
    found: Vec<Grid>,
    heartbeat: Heartbeat,
}

impl Predicate<6> for Probe {
    const MODULE: &'static str = ENGINE_MODULE;
    const NAME: &'static str = "probe_";

    fn start<'call>([puzzle, banned, _, _, options, _]: [Term<'call>; 6]) -> Outcome<'call, Self> {
        let mut problem = Problem::new(&read::puzzle(puzzle)?);
        for clue in read::clues(banned, problem.shape())? {
            let Clue::Given { height, row, column } = clue else {
                return Err(anyhow!("only a given can be banned").into());
            };
            let cell = usize::from(row) * problem.shape().side() + usize::from(column);
            problem.restrict(cell, !only(height.into()));
        }
        let solutions = Solutions::new(problem, options::seed(options)?);
        Ok(Self { solutions, found: Vec::new(), heartbeat: Heartbeat(Instant::now()) })
    }

    fn resume<'call>(
        &mut self,
        [_, _, wanted, max_nodes, _, answer]: [Term<'call>; 6],
    ) -> Outcome<'call, Progress> {
        let (prolog, step) = (answer.prolog, self.solutions.advance());
        let nodes = self.solutions.statistics().nodes;
        if step == Step::Found {
            self.found.push(self.solutions.grid().clone());
        }
        let result = if step == Step::Exhausted || self.found.len() as u64 >= natural(wanted)? {
            let grids = self
                .found
                .iter()
                .map(|grid| write::grid(prolog, grid))
                .collect::<Result<Vec<_>, Stop>>()?;
            prolog
                .compound(functor!(c"found" / 2), &[prolog.list(&grids)?, prolog.integer(nodes)?])?
        } else if nodes > natural(max_nodes)? {
            prolog.compound(functor!(c"gave_up" / 1), &[prolog.integer(nodes)?])?
        } else {
            return self.heartbeat.pause(answer, nodes);
        };
        answer.unify(result)?;
        Ok(Progress::LastAnswer)
    }
}

/// `narrow_(+Puzzle, -Domains)`: the heights that propagation leaves each cell,
/// row by row. Fails if it finds that there is no solution.
pub struct Narrow(Narrowing);

impl Predicate<2> for Narrow {
    const MODULE: &'static str = ENGINE_MODULE;
    const NAME: &'static str = "narrow_";

    fn start<'call>([puzzle, _]: [Term<'call>; 2]) -> Outcome<'call, Self> {
        Narrowing::new(&Problem::new(&read::puzzle(puzzle)?)).map(Self).ok_or(Stop::Fail)
    }

    fn resume<'call>(&mut self, [_, domains]: [Term<'call>; 2]) -> Outcome<'call, Progress> {
        match self.0.advance() {
            Step::Paused => Ok(Progress::Paused),
            Step::Exhausted => Err(Stop::Fail),
            Step::Found => {
                let heights = |&domain| bits(domain).map(|bit| bit as u8 + 1).collect();
                let lists: Vec<Vec<u8>> = self.0.domains().iter().map(heights).collect();
                domains.unify(domains.prolog.byte_lists(lists.iter().map(Vec::as_slice))?)?;
                Ok(Progress::LastAnswer)
            }
        }
    }
}
