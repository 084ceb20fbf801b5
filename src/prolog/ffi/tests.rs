//! Tests the protocol of nondeterministic predicates in an embedded Prolog.

use std::sync::atomic::{AtomicIsize, Ordering::SeqCst};

use swipl::prelude::{Context, Engine};

use super::*;
use crate::prolog::error::{Outcome, Stop};

// The engine itself is linked without libswipl: see `build.rs`.
#[cfg_attr(target_os = "linux", link(name = "libswipl.so", modifiers = "+verbatim"))]
unsafe extern "C" {}

static ALIVE: AtomicIsize = AtomicIsize::new(0);

/// `probe(How)` gives three answers, panics, runs for ever, or first calls the goal How.
struct Probe(u64);

impl Predicate<1> for Probe {
    const MODULE: &'static str = MODULE;
    const NAME: &'static str = "probe";

    fn start<'frame>([how]: [Term<'frame>; 1]) -> Outcome<'frame, Self> {
        assert!(!how.is_named("panic_at_start", 0), "at start");
        ALIVE.fetch_add(1, SeqCst);
        Ok(Self(0))
    }

    fn resume<'frame>(&mut self, [how]: [Term<'frame>; 1]) -> Outcome<'frame, Resumed<'frame>> {
        self.0 += 1;
        assert!(!how.is_named("panic_at_redo", 0) || self.0 < 2, "at redo {}", self.0);
        match self.0 {
            _ if how.is_named("spin", 0) => Ok(Resumed::Paused),
            _ if how.is_named("fail", 0) => Err(Stop::Fail),
            1 if how.is_compound() => Ok(Resumed::Call(how)),
            3 => Ok(Resumed::LastAnswer),
            _ => Ok(Resumed::Answer),
        }
    }
}

impl Drop for Probe {
    fn drop(&mut self) {
        ALIVE.fetch_sub(1, SeqCst);
    }
}

#[test]
fn every_way_out_frees_the_state_and_a_panic_is_an_error() {
    let engine = Engine::new();
    let context: Context<_> = engine.activate().into();
    // SAFETY: an engine is active on this thread.
    unsafe { Frame::within(register::<Probe, 1>) }.unwrap();
    for goal in [
        "findall(x, probe(a), [x,x,x])",
        "once(probe(a))",
        "findall(X, probe(X = 1), [A, B]), var(A), var(B)",
        "findall(x, probe(1 = 2), [x,x])",
        "catch((probe(throw(up)), fail), up, true)",
        "\\+ probe(fail)",
        "catch((probe(a), throw(up)), up, true)",
        "engine_create(x, probe(a), E), engine_next(E, x), engine_destroy(E)",
        "thread_create(probe(spin), T), sleep(0.05), thread_signal(T, throw(up)), thread_join(T, exception(up))",
        "thread_create((probe(a), probe(a), thread_exit(up)), T), thread_join(T, exited(up))",
        "thread_create(probe(thread_exit(up)), T), thread_join(T, exited(up))",
        "thread_create(probe(spin), T), sleep(0.05), thread_signal(T, thread_exit(up)), thread_join(T, exited(up))",
        "engine_create(x, probe(a), E), thread_create(engine_next(E, x), T), thread_join(T), engine_next(E, x), engine_destroy(E)",
        "catch((probe(panic_at_start), fail), error(system_error(_), context(probe/1, M)), sub_atom(M, _, _, 0, 'at start'))",
        "catch((probe(panic_at_redo), fail), error(system_error(_), context(probe/1, M)), sub_atom(M, _, _, 0, 'at redo 2'))",
    ] {
        let term = context.term_from_string(&format!("{MODULE}:({goal})")).unwrap();
        assert!(context.call_term_once(&term).is_ok(), "{goal}");
        assert_eq!(ALIVE.load(SeqCst), 0, "{goal}");
    }
}
