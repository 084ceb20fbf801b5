//! What `use_foreign_library/1` and `unload_foreign_library/1` do.

use super::ask::Ask;
use super::compiled::Compiled;
use super::error::{Formal, Outcome, Stop, indicator, without_panic};
use super::ffi::{Frame, MODULE, functor, predicates_in_use, register};
use super::grading;
use super::helpers::{self, Once};
use super::read::MakeTemplate;
use super::solve::Solve;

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
    let within = |module, term| frame.compound(functor!(c":" / 2), &[frame.atom(module)?, term]);
    let _ = without_panic(|| {
        for (module, name, arity) in predicates_in_use() {
            let parts = [frame.variable()?, frame.atom(name)?, frame.integer(arity as u64)?];
            frame.compound(functor!(c"functor" / 3), &parts)?.call()?;
            let listing = [frame.variable()?, within(module, parts[0])?];
            let listed =
                within("shlib", frame.compound(functor!(c"foreign_predicate" / 2), &listing)?)?;
            frame.compound(functor!(c"retractall" / 1), &[listed])?.call()?;
        }
        Ok(())
    });
}

fn is_called_by_the_library(frame: Frame<'_>) -> Outcome<'_, bool> {
    Ok(frame.calling_module()?.compare(frame.atom(MODULE)?).is_eq())
}

fn complain<'frame>(frame: Frame<'frame>, stop: Stop<'frame>) -> Outcome<'frame, ()> {
    if !is_called_by_the_library(frame)? {
        let error = stop.term(indicator(frame, "use_foreign_library", 1)?)?;
        frame.compound(functor!(c"print_message" / 2), &[frame.atom("error")?, error])?.call()?;
    }
    Ok(())
}

fn check_version(frame: Frame<'_>, built: u32, running: u32) -> Outcome<'_, ()> {
    if running == built {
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
    let (text, stream) = (frame.string(include_str!("store.pl"))?, frame.variable()?);
    frame.compound(functor!(c"open_string" / 2), &[text, stream])?.call()?;
    let options =
        [(functor!(c"stream" / 1), stream), (functor!(c"silent" / 1), frame.atom("true")?)];
    let options = frame.list(options, |(name, value)| frame.compound(name, &[value]))?;
    let source = frame
        .compound(functor!(c":" / 2), &[frame.atom(MODULE)?, frame.atom("skysudoku_store")?])?;
    let load = frame.compound(functor!(c"load_files" / 2), &[source, options])?;
    let close = frame.compound(functor!(c"close" / 1), &[stream])?;
    Ok(frame.compound(functor!(c"call_cleanup" / 2), &[load, close])?.call()?)
}

/// The predicates are defined in fixed modules, whichever module loads the engine. It can therefore
/// be loaded both directly and through `library(skysudoku)`, in either order.
fn define_predicates(frame: Frame) -> anyhow::Result<()> {
    register::<Compiled<Solve, 0>, 2>(frame)?;
    register::<Compiled<Solve, 0>, 3>(frame)?;
    register::<Compiled<Ask, 2>, 5>(frame)?;
    register::<Once<helpers::Unroll>, 5>(frame)?;
    register::<Once<MakeTemplate>, 4>(frame)?;
    register::<Once<helpers::DiagramBytes>, 1>(frame)?;
    register::<Once<helpers::FindOption>, 4>(frame)?;
    register::<Once<helpers::Random>, 4>(frame)?;
    register::<Once<helpers::IsBuiltFrom>, 1>(frame)?;
    register::<Once<grading::Confine>, 3>(frame)?;
    register::<Once<grading::Stage>, 4>(frame)?;
    register::<Once<grading::Zip>, 3>(frame)?;
    register::<Once<helpers::Pack>, 2>(frame)?;
    register::<Once<helpers::Unpack>, 3>(frame)
}

fn import(frame: Frame<'_>) -> Outcome<'_, ()> {
    if is_called_by_the_library(frame)? {
        return Ok(());
    }
    let (home, caller) = (frame.atom(MODULE)?, frame.calling_module()?);
    let within = |module, goal| frame.compound(functor!(c":" / 2), &[module, goal]);
    for arity in [2, 3] {
        let solve = indicator(frame, "skysudoku", arity)?;
        within(home, frame.compound(functor!(c"export" / 1), &[solve])?)?.call()?;
        within(caller, frame.compound(functor!(c"import" / 1), &[within(home, solve)?])?)?
            .call()?;
    }
    Ok(())
}
