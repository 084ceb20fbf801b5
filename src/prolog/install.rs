//! What `use_foreign_library/1` runs.

use std::ffi::c_int;

use swipl::fli::{PL_VERSION_SYSTEM, PL_version_info, PLVERSION};

use super::engine::{Counting, Narrow, Probe};
use super::error::{Formal, Outcome, Stop};
use super::packing::{Pack, Unpack};
use super::predicate::{MODULE, register, without_panic};
use super::solve::Solve;
use super::term::{Prolog, functor};

/// # Safety
/// Only Prolog may call this.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn install() {
    // SAFETY: the caller's promise. The version is only a number that is read.
    let (prolog, running) =
        unsafe { (Prolog::calling(), PL_version_info(PL_VERSION_SYSTEM as c_int)) };
    let installed = without_panic(|| {
        check_version(prolog, running)?;
        define_predicates(prolog)
    });
    // Prolog takes no exception from here. The library notices that the predicates
    // are missing and says so itself; anyone else gets a message.
    if let Err(stop) = installed {
        let _ = without_panic(|| complain(prolog, stop));
    }
}

fn complain<'call>(prolog: Prolog<'call>, stop: Stop<'call>) -> Outcome<'call, ()> {
    if prolog.calling_module()?.compare(prolog.atom(MODULE)?).is_eq() {
        return Ok(());
    }
    let arguments = [prolog.atom("error")?, stop.term(prolog, "use_foreign_library", 1)?];
    prolog.compound(functor!(c"print_message" / 2), &arguments)?.call()
}

fn check_version(prolog: Prolog<'_>, running: u32) -> Outcome<'_, ()> {
    if running == PLVERSION {
        return Ok(());
    }
    let dotted =
        |version: u32| format!("{}.{}.{}", version / 10000, version / 100 % 100, version % 100);
    let (built, running) = (dotted(PLVERSION), dotted(running));
    Err(Formal::Existence("skysudoku_build", prolog.atom(&running)?).because(format!(
        "this one was made for SWI-Prolog {built}: run `make` in skysudoku's folder, or pack_rebuild(skysudoku)"
    )))
}

/// They live in fixed modules whoever loads the library, so that it can be loaded
/// both bare and through `library(skysudoku)`, in either order.
fn define_predicates(prolog: Prolog<'_>) -> Outcome<'_, ()> {
    register::<Solve, 2>(prolog)?;
    register::<Solve, 3>(prolog)?;
    register::<Counting, 4>(prolog)?;
    register::<Probe, 6>(prolog)?;
    register::<Narrow, 2>(prolog)?;
    register::<Pack, 2>(prolog)?;
    register::<Unpack, 3>(prolog)?;

    let (home, caller) = (prolog.atom(MODULE)?, prolog.calling_module()?);
    if home.compare(caller).is_ne() {
        let within = |module, goal| prolog.compound(functor!(c":" / 2), &[module, goal]);
        for arity in [2, 3] {
            let indicator = prolog.compound(
                functor!(c"/" / 2),
                &[prolog.atom("skysudoku")?, prolog.integer(arity)?],
            )?;
            within(home, prolog.compound(functor!(c"export" / 1), &[indicator])?)?.call()?;
            within(caller, prolog.compound(functor!(c"import" / 1), &[within(home, indicator)?])?)?
                .call()?;
        }
    }
    Ok(())
}
