//! The private predicates of the grader. If confining or staging fails, Answer is `refused(Why)`.

use std::path::Path;

use anyhow::Context;

use super::error::Outcome;
use super::ffi::{Failed, Frame, Term, functor};
use super::helpers::Helper;
use crate::grading::confinement::confine_thread;
use crate::grading::staging::{Content, Entry, Modified, stage};
use crate::grading::zipping::zip;

/// `confine_(+Readable, +Writable, -Answer)` confines the calling thread irreversibly. Answer is
/// `done` if that worked.
pub struct Confine;

impl Helper<3> for Confine {
    const NAME: &'static str = "confine_";

    fn call([readable, writable, answer]: [Term<'_>; 3]) -> Outcome<'_, ()> {
        Ok(answer.unify(match confine_thread(&texts(readable)?, &texts(writable)?) {
            Ok(()) => answer.frame.atom("done")?,
            Err(error) => refused(answer.frame, &error)?,
        })?)
    }
}

/// `stage_(+Source, +Wanted, +Target, -Answer)` copies the folder or zip file Source into Target.
/// Of a folder's own entries it takes only those with Wanted in their names. Answer is
/// `refused(Why)`, or a list of `entry(Names, Modified, Content)` with the Names along each path.
/// Modified is seconds, or `[Year, Month, Day, Hour, Minute, Second]`. Content is `copy(File)`,
/// `unopened(Why)` or `nothing`.
pub struct Stage;

impl Helper<4> for Stage {
    const NAME: &'static str = "stage_";

    fn call([source, wanted, target, answer]: [Term<'_>; 4]) -> Outcome<'_, ()> {
        let frame = answer.frame;
        let staged = stage(Path::new(&text(source)?), &text(wanted)?, Path::new(&text(target)?));
        Ok(answer.unify(match staged {
            Ok(entries) => frame.list(&entries, |own| entry(frame, own))?,
            Err(error) => refused(frame, &error)?,
        })?)
    }
}

/// `zip_(+Names, +Texts, -Bytes)`: Bytes is a string with a character for each byte of a zip file.
pub struct Zip;

impl Helper<3> for Zip {
    const NAME: &'static str = "zip_";

    fn call([names, contents, bytes]: [Term<'_>; 3]) -> Outcome<'_, ()> {
        let named: Vec<_> = texts(names)?.into_iter().zip(texts(contents)?).collect();
        let characters: String = zip(&named)?.into_iter().map(char::from).collect();
        Ok(bytes.unify(bytes.frame.string(&characters)?)?)
    }
}

fn entry<'frame>(frame: Frame<'frame>, entry: &Entry) -> Result<Term<'frame>, Failed> {
    let names = frame.list(&entry.names, |name| frame.atom(name))?;
    let modified = match entry.modified {
        Modified::Seconds(seconds) => frame.integer(seconds)?,
        Modified::Local(time) => {
            let later = [time.month(), time.day(), time.hour(), time.minute(), time.second()];
            let fields = [time.year()].into_iter().chain(later.map(u16::from));
            frame.list(fields, |field| frame.integer(field.into()))?
        }
    };
    let content = match &entry.content {
        Content::Copy(file) => frame.unary("copy", frame.atom(&file.to_string_lossy())?)?,
        Content::Unopened(why) => frame.unary("unopened", frame.string(why)?)?,
        Content::Nothing => frame.atom("nothing")?,
    };
    frame.compound(functor!(c"entry" / 3), &[names, modified, content])
}

fn refused<'frame>(frame: Frame<'frame>, error: &anyhow::Error) -> Result<Term<'frame>, Failed> {
    frame.unary("refused", frame.string(&format!("{error:#}"))?)
}

fn text(term: Term<'_>) -> Outcome<'_, String> {
    Ok(term.text().context("a text was expected")?)
}

fn texts(list: Term<'_>) -> Outcome<'_, Vec<String>> {
    list.items()?.into_iter().map(text).collect()
}
