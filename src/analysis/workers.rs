//! Threads that work for a task, and end with it.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread::JoinHandle;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use rayon_core::Scope;

use crate::task::{Task, pause};

/// The time between two pauses of a task that waits.
pub const SLICE: Duration = Duration::from_millis(2);

/// A flag that tells workers to give up. Clones share the flag.
#[derive(Clone, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Calls `step` until it returns false or the flag is set. A panic sets the flag, because
    /// rayon's scope passes a panic on only once all its workers have ended.
    pub fn repeat(&self, mut step: impl FnMut() -> bool) {
        let run = AssertUnwindSafe(|| while !self.0.load(Relaxed) && step() {});
        if let Err(panic) = catch_unwind(run) {
            self.0.store(true, Relaxed);
            resume_unwind(panic);
        }
    }
}

/// A pool of threads. Dropping it stops the threads, and waits until they are gone.
pub struct Workers {
    pool: Option<rayon_core::ThreadPool>,
    threads: Vec<JoinHandle<()>>,
    finished: Receiver<()>,
    cancel: Cancel,
}

impl Workers {
    pub fn start(
        threads: usize,
        work: impl FnOnce(&Scope<'static>, Cancel) + Send + 'static,
    ) -> Result<Self> {
        // More than four threads per processor would only delay an interrupt.
        let threads = threads.min(4 * std::thread::available_parallelism().map_or(1, usize::from));
        let (cancel, (finish, finished)) = (Cancel::default(), channel());
        let mut workers =
            Self { pool: None, threads: Vec::new(), finished, cancel: cancel.clone() };
        let pool = rayon_core::ThreadPoolBuilder::new()
            .num_threads(threads)
            // Without a handler a panic aborts the process. With it, `finish` is just dropped.
            .panic_handler(drop)
            .spawn_handler(|thread| {
                let builder = std::thread::Builder::new().name("skysudoku".into());
                workers.threads.push(builder.spawn(|| thread.run())?);
                Ok(())
            })
            .build()
            .context("could not start the worker threads")?;
        pool.spawn(move || {
            rayon_core::scope(|scope| work(scope, cancel));
            let _ = finish.send(());
        });
        workers.pool = Some(pool);
        Ok(workers)
    }

    /// Waits for at most [`SLICE`]. Returns whether the work is done, or an error if it panicked.
    pub fn wait(&mut self) -> Result<bool> {
        match self.finished.recv_timeout(SLICE) {
            Ok(()) => Ok(true),
            Err(RecvTimeoutError::Timeout) => Ok(false),
            Err(RecvTimeoutError::Disconnected) => Err(anyhow!("a worker thread failed")),
        }
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        self.cancel.0.store(true, Relaxed);
        self.pool = None;
        for thread in self.threads.drain(..) {
            let _ = thread.join();
        }
    }
}

/// Starts `tasks` in order on up to `threads` threads. Returns the results so far, in the same
/// order, once `are_enough` accepts them or all the tasks have ended.
pub async fn in_parallel<T: Send + 'static>(
    tasks: Vec<Task<T>>,
    threads: usize,
    are_enough: impl Fn(&[Option<T>]) -> bool,
) -> Result<Vec<Option<T>>> {
    let (mut results, (send, receive)) = (Vec::from_iter(tasks.iter().map(|_| None)), channel());
    let mut workers = Workers::start(threads.min(tasks.len()), move |_, cancel| {
        rayon_core::scope_fifo(|scope| {
            for (index, mut task) in tasks.into_iter().enumerate() {
                let (cancel, send) = (&cancel, &send);
                let mut step = move || task.resume().map(|result| send.send((index, result)));
                scope.spawn_fifo(move |_| cancel.repeat(|| step().is_pending()));
            }
        })
    })?;
    while !are_enough(&results) {
        match receive.recv_timeout(SLICE) {
            Ok((index, result)) => results[index] = Some(result),
            Err(RecvTimeoutError::Timeout) => pause().await,
            Err(RecvTimeoutError::Disconnected) if workers.wait()? => break,
            Err(RecvTimeoutError::Disconnected) => {}
        }
    }
    Ok(results)
}
