//! A list of the open calls, because Prolog can abandon one without telling us: SWI-Prolog 9 ends a
//! thread without pruning its choice points, and unloading abolishes a predicate during a search.

use std::ffi::{c_int, c_void};
use std::sync::{Mutex, MutexGuard, PoisonError};

use swipl::fli::{PL_thread_at_exit, PL_thread_self};

/// A module, a name and an arity.
pub type Indicator = (&'static str, &'static str, usize);
type Free = unsafe extern "C" fn(*mut c_void);

struct Call {
    state: usize,
    free: Free,
    predicate: Indicator,
    /// The Prolog thread or engine.
    owner: c_int,
}

struct Calls {
    open: Vec<Call>,
    /// The owners for which an exit hook is registered.
    watched: Vec<c_int>,
}

static CALLS: Mutex<Calls> = Mutex::new(Calls { open: Vec::new(), watched: Vec::new() });

fn calls() -> MutexGuard<'static, Calls> {
    CALLS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// # Safety
/// A Prolog engine is active. `free` may be called once on `state` after the `predicate` call ends.
pub(super) unsafe fn open(predicate: Indicator, state: *mut c_void, free: Free) {
    // SAFETY: it only reads the number of the active engine.
    let (owner, mut calls) = (unsafe { PL_thread_self() }, calls());
    calls.open.push(Call { state: state as usize, free, predicate, owner });
    if !calls.watched.contains(&owner) {
        calls.watched.push(owner);
        // SAFETY: the library stays in memory, and the hook reads its argument as a number only.
        unsafe { PL_thread_at_exit(Some(close_all), owner as usize as *mut c_void, 0) };
    }
}

/// Frees `state`, unless the exit of its owner has already freed it.
pub(super) extern "C" fn close(state: *mut c_void) {
    let mut calls = calls();
    if let Some(index) = calls.open.iter().rposition(|call| call.state == state as usize) {
        let call = calls.open.remove(index);
        drop(calls);
        // SAFETY: `open`'s caller allowed one call of `free`, and the entry is now off the list.
        unsafe { (call.free)(state) }
    }
}

extern "C" fn close_all(owner: *mut c_void) {
    let (owner, mut calls) = (owner as usize as c_int, calls());
    calls.watched.retain(|&each| each != owner);
    let left =
        Vec::from_iter(calls.open.iter().filter(|call| call.owner == owner).map(|call| call.state));
    drop(calls);
    left.into_iter().for_each(|state| close(state as *mut c_void));
}

/// The predicate of each open call, so a predicate may be listed more than once.
pub fn predicates_in_use() -> Vec<Indicator> {
    calls().open.iter().map(|call| call.predicate).collect()
}
