//! What `use_foreign_library/1` and `unload_foreign_library/1` do.

use std::ops::RangeInclusive;

use super::ask::Ask;
use super::compiled::Compiled;
use super::error::{Formal, Outcome, Stop, without_panic};
use super::ffi::{
    Frame, MODULE, Predicate, Resumed, Resumption, Term, predicates_in_use, register,
};
use super::solve::Solve;
use super::{grading, helpers, read};

/// The versions of Prolog in which the part of its C interface that we use is the same, apart from
/// what `ffi::is_true` allows for. docs/architecture.md says how to check a newer version.
const SAME_INTERFACE: RangeInclusive<u32> = 90004..=100112;

/// `built` is the version of Prolog that the engine was built for, and `running` is this one.
pub fn install(frame: Frame, built: u32, running: u32) {
    let installed = without_panic(|| {
        check_version(frame, built, running)?;
        load_store(frame)?;
        define_predicates(frame)?;
        import(frame)
    });
    // Prolog ignores an exception from here. library(skysudoku) notices that the predicates are
    // missing and reports that itself. Anyone else who loads the engine gets a message.
    if let Err(stop) = installed {
        let _ = without_panic(|| complain(frame, stop));
    }
}

/// Prolog is about to abolish the predicates that library(shlib) lists as ours. Those with an open
/// call are taken off that list. They go on working, because the shared library stays in memory.
pub fn uninstall(frame: Frame) {
    let _ = without_panic(|| {
        for (module, name, arity) in predicates_in_use() {
            let head = frame.variable()?;
            frame.run(("functor", head, name, arity))?;
            let listing = ("foreign_predicate", frame.variable()?, (":", module, head));
            frame.run(("retractall", (":", "shlib", listing)))?;
        }
        Ok(())
    });
}

fn is_called_by_the_library(frame: Frame<'_>) -> Outcome<'_, bool> {
    Ok(frame.calling_module()?.compare(frame.atom(MODULE)?).is_eq())
}

fn complain<'frame>(frame: Frame<'frame>, stop: Stop<'frame>) -> Outcome<'frame, ()> {
    if !is_called_by_the_library(frame)? {
        let error = stop.term(frame.term(("/", "use_foreign_library", 1_u8))?)?;
        frame.run(("print_message", "error", error))?;
    }
    Ok(())
}

fn check_version(frame: Frame<'_>, built: u32, running: u32) -> Outcome<'_, ()> {
    if running == built || [built, running].iter().all(|version| SAME_INTERFACE.contains(version)) {
        return Ok(());
    }
    let dotted =
        |version: u32| format!("{}.{}.{}", version / 10000, version / 100 % 100, version % 100);
    let (built, running) = (dotted(built), dotted(running));
    Err(Formal::Existence("skysudoku_build", frame.atom(&running)?).because(format!(
        "this one was made for SWI-Prolog {built}: run `make` in skysudoku's folder, or pack_rebuild(skysudoku)"
    )))
}

/// Loads `store.pl`, which is embedded so that the caller's constraints prune even when the engine
/// is loaded without library(skysudoku).
fn load_store(frame: Frame<'_>) -> Outcome<'_, ()> {
    let stream = frame.variable()?;
    frame.run(("open_string", frame.string(include_str!("store.pl")), stream))?;
    let options = [("stream", stream), ("silent", frame.atom("true")?)];
    let load = ("load_files", (":", MODULE, "skysudoku_store"), options);
    frame.run(("call_cleanup", load, ("close", stream)))
}

/// Defines a quick predicate with one answer at most, from a function of its arguments.
macro_rules! define {
    ($frame:ident, $name:literal / $arity:literal, $call:path $(, HAS_CALLER = $has:expr)?) => {{
        /// The state of a predicate needs an aligned address of its own, so it cannot be empty.
        struct Once(#[allow(dead_code)] u32);

        impl Predicate<$arity> for Once {
            const NAME: &'static str = $name;
            $(const HAS_CALLER: bool = $has;)?

            fn start(_: [Term<'_>; $arity]) -> Outcome<'_, Self> {
                Ok(Self(0))
            }

            fn resume<'frame>(&mut self, arguments: [Term<'frame>; $arity]) -> Resumption<'frame> {
                $call(arguments).map(|()| Resumed::LastAnswer)
            }
        }
        register::<Once, $arity>($frame)
    }};
}

/// The predicates are defined in fixed modules, whichever module loads the engine. It can therefore
/// be loaded both directly and through `library(skysudoku)`, in either order.
fn define_predicates(frame: Frame) -> anyhow::Result<()> {
    register::<Compiled<Solve, 0>, 2>(frame)?;
    register::<Compiled<Solve, 0>, 3>(frame)?;
    register::<Compiled<Ask, 2>, 5>(frame)?;
    define!(frame, "diagram_" / 5, helpers::diagram)?;
    define!(frame, "template_" / 4, read::template)?;
    define!(frame, "diagram_bytes_" / 1, helpers::diagram_bytes)?;
    define!(frame, "option_" / 4, helpers::option, HAS_CALLER = true)?;
    define!(frame, "random_" / 4, helpers::random)?;
    define!(frame, "tour_" / 3, helpers::tour)?;
    define!(frame, "is_built_from_" / 1, helpers::is_built_from)?;
    define!(frame, "confine_" / 3, grading::confine)?;
    define!(frame, "usage_" / 3, grading::usage)?;
    define!(frame, "stage_" / 4, grading::stage)?;
    define!(frame, "zip_" / 3, grading::zip)?;
    define!(frame, "pack_text" / 2, helpers::pack_text)?;
    define!(frame, "unpack_text" / 3, helpers::unpack_text)
}

fn import(frame: Frame<'_>) -> Outcome<'_, ()> {
    if !is_called_by_the_library(frame)? {
        for solve in [2_u8, 3].map(|arity| ("/", "skysudoku", arity)) {
            frame.run((":", MODULE, ("export", solve)))?;
            frame.run((":", frame.calling_module(), ("import", (":", MODULE, solve))))?;
        }
    }
    Ok(())
}
