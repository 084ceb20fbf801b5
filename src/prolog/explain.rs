//! Answers the requests of `ask_/5` (see `ask.rs`) for a puzzle's steps, level and rating.

use super::answer::{Answer, answer};
use super::error::Outcome;
use super::ffi::{Term, functor};
use super::job::Job;
use super::steps::Writer;
use super::{options, read, write};
use crate::analysis::{self, Caller};
use crate::explain::{self, Level, Wishes};
use crate::model::Model;
use crate::puzzle::{Grid, Puzzle};

/// A job that fails unless the puzzle has exactly one solution.
fn on_unique<'frame, F: Future<Output = Option<Answer>> + Send + 'static>(
    puzzle: Term<'frame>,
    work: impl FnOnce(Puzzle, Grid, Caller) -> F + Send + 'static,
) -> Outcome<'frame, Job<Answer>> {
    let puzzle = read::puzzle(puzzle)?;
    Ok(Job::new(|mailbox| async move {
        let solution = analysis::unique(Model::new(&puzzle), 1, &mailbox.caller).await.ok()??;
        work(puzzle, solution, mailbox.caller).await
    }))
}

/// The option `marks/1` gives the player's marks as clues. The answer is `mistake(Row, Column)` or
/// `Scenes-Left`. A scene is `Marks-Steps`, some steps with the marks before them, and Left is the
/// final marks. With the option `dead_ends/1`, a `dead_end` step also has its reasons.
pub fn steps([puzzle, options, _]: [Term<'_>; 3]) -> Outcome<'_, Job<Answer>> {
    let (puzzle, has) =
        (read::puzzle(puzzle)?, |name| options::find(options, name).map(|value| value.is_some()));
    let entries = options::clues(options, "marks", puzzle.shape())?.unwrap_or_default();
    let (wishes, tells_dead_ends) = (
        Wishes {
            entries,
            until_placed: has("until")?,
            takes_drafts: has("left")?,
            has_scenes: has("scenes")?,
        },
        has("dead_ends")?,
    );
    Ok(Job::new(move |mailbox| async move {
        let path = explain::path(&puzzle, &wishes, &mailbox.caller).await?;
        answer(move |frame| Ok(Writer { frame, puzzle: &puzzle, tells_dead_ends }.path(&path)?))
    }))
}

/// The answer is `Level-Solution`.
pub fn level([puzzle, ..]: [Term<'_>; 3]) -> Outcome<'_, Job<Answer>> {
    on_unique(puzzle, |puzzle, solution, caller| async move {
        let level =
            explain::level(&puzzle, &solution, (Level::Extreme, Level::Extreme.hardest()), &caller)
                .await?;
        answer(move |frame| {
            let pair = [frame.atom(level.name())?, write::grid(frame, &solution)?];
            Ok(frame.compound(functor!(c"-" / 2), &pair)?)
        })
    })
}

/// The answer is `rating(Level, Score, Techniques)`.
pub fn rating([puzzle, ..]: [Term<'_>; 3]) -> Outcome<'_, Job<Answer>> {
    on_unique(puzzle, |puzzle, solution, caller| async move {
        let explain::Rating { level, score, counts } =
            explain::rate(&puzzle, &solution, &caller).await;
        answer(move |frame| {
            let counts = frame.list(counts, |(technique, count)| {
                let pair = [frame.atom(technique.name())?, frame.integer(count)?];
                frame.compound(functor!(c"-" / 2), &pair)
            })?;
            let parts = [frame.atom(level.name())?, frame.float(score)?, counts];
            Ok(frame.compound(functor!(c"rating" / 3), &parts)?)
        })
    })
}
