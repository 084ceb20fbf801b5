//! The predicate protocol, in an embedded Prolog.

use std::sync::atomic::{AtomicIsize, Ordering::SeqCst};

use swipl::prelude::{Context, Engine};

use super::*;
use crate::prolog::term::functor;

static ALIVE: AtomicIsize = AtomicIsize::new(0);

/// `probe(How)` gives three answers, panics or runs for ever.
struct Probe(u64);

impl Predicate<1> for Probe {
    const NAME: &'static str = "probe";

    fn start<'call>([how]: [Term<'call>; 1]) -> Outcome<'call, Self> {
        assert!(!how.is(functor!(c"panic_at_start" / 0)), "at start");
        ALIVE.fetch_add(1, SeqCst);
        Ok(Self(0))
    }

    fn resume<'call>(&mut self, [how]: [Term<'call>; 1]) -> Outcome<'call, Progress> {
        self.0 += 1;
        assert!(!how.is(functor!(c"panic_at_redo" / 0)) || self.0 < 2, "at redo {}", self.0);
        match self.0 {
            _ if how.is(functor!(c"spin" / 0)) => Ok(Progress::Paused),
            _ if how.is(functor!(c"fail" / 0)) => Err(Stop::Fail),
            3 => Ok(Progress::LastAnswer),
            _ => Ok(Progress::Answer),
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
    register::<Probe, 1>(unsafe { Prolog::calling() }).unwrap();
    for goal in [
        "findall(x, probe(a), [x,x,x])",
        "once(probe(a))",
        "\\+ probe(fail)",
        "catch((probe(a), throw(up)), up, true)",
        "engine_create(x, probe(a), E), engine_next(E, x), engine_destroy(E)",
        "thread_create(probe(spin), T), sleep(0.05), thread_signal(T, throw(up)), thread_join(T, exception(up))",
        "catch((probe(panic_at_start), fail), error(system_error(_), context(probe/1, M)), sub_atom(M, _, _, 0, 'at start'))",
        "catch((probe(panic_at_redo), fail), error(system_error(_), context(probe/1, M)), sub_atom(M, _, _, 0, 'at redo 2'))",
    ] {
        let term = context.term_from_string(&format!("{MODULE}:({goal})")).unwrap();
        assert!(context.call_term_once(&term).is_ok(), "{goal}");
        assert_eq!(ALIVE.load(SeqCst), 0, "{goal}");
    }
}
