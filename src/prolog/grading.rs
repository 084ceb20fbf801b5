//! The private predicates of the grader. If confining or staging fails, Answer is `refused(Why)`.

use std::path::Path;

use super::error::{Outcome, Stop};
use super::ffi::{Frame, Term};
use super::read::{natural, text};
use super::write::{List, Written};
use crate::grading::staging::{self, Content, Entry, Modified};
use crate::grading::{self, confine_thread};

/// `confine_(+Readable, +Writable, -Answer)` confines the calling thread irreversibly. Answer is
/// `done` if that worked.
pub fn confine([readable, writable, answer]: [Term<'_>; 3]) -> Outcome<'_, ()> {
    match confine_thread(&readable.each(text)?, &writable.each(text)?) {
        Ok(()) => answer.unify_with("done"),
        Err(error) => refuse(answer, &error),
    }
}

/// `usage_(+Process, -Seconds, -Bytes)` fails if the system shows no such process.
pub fn usage([process, seconds, bytes]: [Term<'_>; 3]) -> Outcome<'_, ()> {
    let (time, memory) = natural(process).and_then(grading::usage).ok_or(Stop::Fail)?;
    seconds.unify_with(time).and_then(|()| bytes.unify_with(memory))
}

/// `stage_(+Source, +Wanted, +Target, -Answer)` copies the folder or zip file Source into Target.
/// Of a folder's own entries it takes only those with Wanted in their names. Answer is
/// `refused(Why)`, or a list of `entry(Names, Modified, Content)` with the Names along each path.
/// Modified is seconds, or `[Year, Month, Day, Hour, Minute, Second]`. Content is `copy(File)`,
/// `unopened(Why)` or `nothing`.
pub fn stage([source, wanted, target, answer]: [Term<'_>; 4]) -> Outcome<'_, ()> {
    match staging::stage(Path::new(&text(source)?), &text(wanted)?, Path::new(&text(target)?)) {
        Ok(entries) => answer.unify_with(List(entries.iter().map(|own| entry(answer.frame, own)))),
        Err(error) => refuse(answer, &error),
    }
}

/// `zip_(+Names, +Texts, -Bytes)`: Bytes is a string with a character for each byte of a zip file.
pub fn zip([names, contents, bytes]: [Term<'_>; 3]) -> Outcome<'_, ()> {
    let named = Vec::from_iter(names.each(text)?.into_iter().zip(contents.each(text)?));
    let characters: String = grading::zip(&named)?.into_iter().map(char::from).collect();
    bytes.unify_with(bytes.frame.string(&characters))
}

fn entry<'frame>(frame: Frame<'frame>, entry: &Entry) -> Written<'frame> {
    let modified = match entry.modified {
        Modified::Seconds(seconds) => frame.term(seconds)?,
        Modified::Local(time) => {
            let later = [time.month(), time.day(), time.hour(), time.minute(), time.second()];
            frame.term(List([time.year().into()].into_iter().chain(later.map(u32::from))))?
        }
    };
    let content = match &entry.content {
        Content::Copy(file) => frame.term(("copy", &*file.to_string_lossy()))?,
        Content::Unopened(why) => frame.term(("unopened", frame.string(why)))?,
        Content::Nothing => frame.term("nothing")?,
    };
    frame.term(("entry", List(entry.names.iter().map(String::as_str)), modified, content))
}

fn refuse<'frame>(answer: Term<'frame>, error: &anyhow::Error) -> Outcome<'frame, ()> {
    answer.unify_with(("refused", answer.frame.string(&format!("{error:#}"))))
}
