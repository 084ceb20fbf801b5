//! Answers the requests of `ask_/5` (see `ask.rs`) for a puzzle's steps, level and rating.

use super::answer::{Answer, answer, answer_by};
use super::error::Outcome;
use super::ffi::Term;
use super::job::{Job, Work};
use super::steps::Writer;
use super::{options, read};
use crate::analysis::{self, Caller};
use crate::explain::{self, Level, Rating, Wishes};
use crate::model::Model;
use crate::puzzle::{Grid, Puzzle};

/// A job that fails unless the puzzle has exactly one solution.
fn on_unique<'frame, F: Work<Answer>>(
    puzzle: Term<'frame>,
    work: impl FnOnce(Puzzle, Grid, Caller) -> F + Send + 'static,
) -> Outcome<'frame, Job<Answer>> {
    let puzzle = read::puzzle(puzzle)?;
    Ok(Job::new(|mailbox| async move {
        let solution = analysis::unique(Model::new(&puzzle), &mailbox.caller).await?;
        work(puzzle, solution, mailbox.caller).await
    }))
}

/// The option `marks/1` gives the player's marks as clues. The answer is `mistake(Row, Column)` or
/// `Scenes-Left`. A scene is `Marks-Steps`, some steps with the marks before them, and Left is the
/// final marks. With the option `dead_ends/1`, a `dead_end` step also has its reasons. With
/// `detail(key)`, the steps between those that are hard to find come as `Marks-routine(Steps)`.
pub fn steps([puzzle, options, _]: [Term<'_>; 3]) -> Outcome<'_, Job<Answer>> {
    let puzzle = read::puzzle(puzzle)?;
    let has = |name| options::find(options, name).map(|value| value.is_some());
    let entries = options::clues(options, "marks", puzzle.shape())?.unwrap_or_default();
    let (until_placed, takes_drafts) = (has("until")?, has("left")?);
    let is_brief =
        options::choice(options, "detail", &[(false, "all"), (true, "key")])? == Some(true);
    let has_scenes = is_brief || has("scenes")?;
    let wishes = Wishes { entries, until_placed, takes_drafts, has_scenes, is_brief };
    let tells_dead_ends = has("dead_ends")?;
    Ok(Job::new(move |mailbox| async move {
        let path = explain::path(&puzzle, &wishes, &mailbox.caller).await?;
        answer_by(move |frame| Writer { frame, puzzle: &puzzle, tells_dead_ends }.path(&path))
    }))
}

/// The answer is `Level-Solution`.
pub fn level([puzzle, ..]: [Term<'_>; 3]) -> Outcome<'_, Job<Answer>> {
    on_unique(puzzle, |puzzle, solution, caller| async move {
        let hardest = (Level::Extreme, Level::Extreme.hardest());
        let level = explain::level(&puzzle, &solution, hardest, &caller).await?;
        answer(("-", level.name(), solution))
    })
}

/// The answer is `rating(Level, Score, Techniques)`.
pub fn rating([puzzle, ..]: [Term<'_>; 3]) -> Outcome<'_, Job<Answer>> {
    on_unique(puzzle, |puzzle, solution, caller| async move {
        let Rating { level, score, counts } = explain::rate(&puzzle, &solution, &caller).await;
        let counts = counts.into_iter().map(|(technique, count)| ("-", technique.name(), count));
        answer(("rating", level.name(), score, Vec::from_iter(counts)))
    })
}
