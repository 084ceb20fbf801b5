//! `ask_(+Caller, +Question, +Puzzle, +Options, ?Answer)` is behind all the predicates that
//! examine, explain and generate. The Prolog side has checked every option except `rows/1`.

use std::time::{Duration, Instant};

use anyhow::Context;

use super::answer::Answer;
use super::error::{Outcome, Stop};
use super::ffi::{Predicate, Resumed, Resumption, Term};
use super::job::Job;
use super::{analysis, explain, generate, options, read};
use crate::analysis::Progress;

/// The time before the first report of progress, and the least time between two reports.
const QUIET: Duration = Duration::from_secs(2);

/// Makes the job for a question from the arguments Puzzle, Options and Answer.
type Begin = fn([Term<'_>; 3]) -> Outcome<'_, Job<Answer>>;

const QUESTIONS: [(Begin, &str); 15] = [
    (analysis::solvable, "solvable"),
    (analysis::count, "count"),
    (analysis::estimate, "estimate"),
    (analysis::sample, "sample"),
    (analysis::unique, "unique"),
    (analysis::candidates, "candidates"),
    (analysis::conflict, "conflict"),
    (analysis::redundant, "redundant"),
    (analysis::minimize, "minimize"),
    (analysis::split, "split"),
    (generate::generate, "generate"),
    (generate::techniques, "techniques"),
    (explain::steps, "steps"),
    (explain::level, "level"),
    (explain::rating, "rating"),
];

pub struct Ask {
    job: Job<Answer>,
    started: Instant,
    next_report: Duration,
    progress: Progress,
}

impl Predicate<5> for Ask {
    const NAME: &'static str = "ask_";
    const HAS_CALLER: bool = true;

    fn start([_, question, puzzle, options, answer]: [Term<'_>; 5]) -> Outcome<'_, Self> {
        let begin = read::choice(question, &QUESTIONS).context("the question is unknown")?;
        let (job, started) = (begin([puzzle, options, answer])?, Instant::now());
        Ok(Self { job, started, next_report: QUIET, progress: Progress::Searching })
    }

    fn resume<'frame>(&mut self, arguments: [Term<'frame>; 5]) -> Resumption<'frame> {
        let [caller, _, _, options, answer] = arguments;
        let (frame, elapsed) = (caller.frame, self.started.elapsed());
        if elapsed >= self.next_report {
            // Reports grow rarer, so that hours of work do not fill the screen.
            self.next_report = elapsed + QUIET.max(elapsed / 4);
            self.progress = self.job.caller.progress.take().unwrap_or(self.progress);
            let report = ("report", caller, elapsed.as_secs(), self.progress);
            return frame.term((":", "skysudoku_progress", report)).map(Resumed::Call);
        }
        let input = |name: &str| options::find(options, name)?.ok_or(Stop::Fail);
        let (resumed, write) = self.job.resume(frame, input)?;
        let Some(write) = write else { return Ok(resumed) };
        match (answer.unify(write(frame)?), resumed) {
            // This answer does not unify, but a later one may.
            (Err(_), Resumed::Answer) if !frame.has_exception() => Ok(Resumed::Paused),
            (unified, resumed) => Ok(unified.map(|()| resumed)?),
        }
    }

    fn accept<'frame>(&mut self, _: [Term<'frame>; 5], goal: Term<'frame>) -> Outcome<'frame, ()> {
        self.job.accept(goal)
    }
}
