//! Threads that work for a task, and end with it.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::task::Poll;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use crate::task::{Task, pause};

/// The time between two pauses of a task that waits.
pub const SLICE: Duration = Duration::from_millis(2);

/// How long the first racer runs alone. Most races are over before a thread could start.
const HEAD_START: Duration = Duration::from_micros(700);

/// A pool of threads. Each piece of work holds on to the pool, which closes when the last one ends.
pub struct Pool<T> {
    threads: rayon_core::ThreadPool,
    results: Sender<T>,
    /// Tells all the work to give up. A panic sets it, and so does dropping the [`Workers`].
    pub is_cancelled: Arc<AtomicBool>,
}

impl<T: Send + 'static> Pool<T> {
    /// Queues `work`, which must look at `is_cancelled` every few milliseconds.
    pub fn spawn(self: &Arc<Self>, work: impl FnOnce(&Arc<Self>) + Send + 'static) {
        let pool = self.clone();
        self.threads.spawn_fifo(move || {
            if catch_unwind(AssertUnwindSafe(|| work(&pool))).is_err() {
                pool.is_cancelled.store(true, Relaxed);
            }
        });
    }

    /// Queues a task, whose result goes to [`Workers::wait`].
    fn run(self: &Arc<Self>, task: impl Future<Output = T> + Send + 'static) {
        self.spawn(move |pool| {
            let mut task = Task::new(task);
            let mut step = || task.resume().map(|result| pool.results.send(result));
            while !pool.is_cancelled.load(Relaxed) && step().is_pending() {}
        });
    }
}

/// The owner's end of a [`Pool`]. Dropping it stops the threads, and waits until they are gone.
pub struct Workers<T> {
    handles: Vec<JoinHandle<()>>,
    results: Receiver<T>,
    is_cancelled: Arc<AtomicBool>,
}

impl<T> Workers<T> {
    /// Starts a pool, to which `launch` gives its first work.
    pub fn start(threads: usize, launch: impl FnOnce(&Arc<Pool<T>>)) -> Result<Self> {
        // More than four threads per processor would only delay an interrupt.
        let threads = threads.min(4 * std::thread::available_parallelism().map_or(1, usize::from));
        let (sender, results) = channel();
        let mut workers = Self { handles: Vec::new(), results, is_cancelled: Arc::default() };
        let threads = rayon_core::ThreadPoolBuilder::new()
            .num_threads(threads)
            .spawn_handler(|thread| {
                let builder = std::thread::Builder::new().name("skysudoku".into());
                workers.handles.push(builder.spawn(|| thread.run())?);
                Ok(())
            })
            .build()
            .context("could not start the worker threads")?;
        let is_cancelled = workers.is_cancelled.clone();
        launch(&Arc::new(Pool { threads, results: sender, is_cancelled }));
        Ok(workers)
    }

    /// Waits at most `time` for a task's result. Once all the work has ended, gives `Ready(None)`,
    /// or an error if any of it panicked.
    pub fn wait(&self, time: Duration) -> Result<Poll<Option<T>>> {
        match self.results.recv_timeout(time) {
            Err(RecvTimeoutError::Timeout) => Ok(Poll::Pending),
            Err(_) if self.is_cancelled.load(Relaxed) => bail!("a worker thread failed"),
            received => Ok(Poll::Ready(received.ok())),
        }
    }
}

impl<T> Drop for Workers<T> {
    fn drop(&mut self) {
        self.is_cancelled.store(true, Relaxed);
        self.handles.drain(..).for_each(|thread| _ = thread.join());
    }
}

/// Runs `tasks` on up to `threads` threads, and returns their results in the order of the tasks.
/// With one thread, the tasks may ask their caller.
pub async fn in_parallel<F: Future<Output: Send> + Send + 'static>(
    tasks: Vec<F>,
    threads: usize,
) -> Result<Vec<F::Output>> {
    let (threads, mut results) = (threads.min(tasks.len()), BTreeMap::new());
    let tasks = (0..).zip(tasks).map(|(index, task)| async move { (index, task.await) });
    if threads <= 1 {
        for task in tasks {
            results.extend([task.await]);
        }
    } else {
        let workers = Workers::start(threads, |pool| tasks.for_each(|task| pool.run(task)))?;
        loop {
            match workers.wait(SLICE)? {
                Poll::Ready(Some(result)) => results.extend([result]),
                Poll::Ready(None) => break,
                Poll::Pending => pause().await,
            }
        }
    }
    Ok(results.into_values().collect())
}

/// Runs the tasks that `racer` makes for the ranks below `racers`, and returns the first result.
/// Rank 0 stays on this thread, so it never waits for the others to start.
pub async fn race<F>(racers: usize, racer: impl Fn(usize) -> F) -> Result<F::Output>
where
    F: Future<Output: Send> + Send + 'static,
{
    if racers == 1 {
        return Ok(racer(0).await);
    }
    let (mut first, start) = (Task::new(racer(0)), Instant::now());
    while start.elapsed() < HEAD_START {
        if let Poll::Ready(result) = first.resume() {
            return Ok(result);
        }
    }
    let tasks = (1..racers).map(racer);
    let others = Workers::start(racers - 1, |pool| tasks.for_each(|task| pool.run(task)))?;
    loop {
        match (first.resume(), others.wait(Duration::ZERO)?) {
            (Poll::Ready(result), _) | (_, Poll::Ready(Some(result))) => return Ok(result),
            _ => pause().await,
        }
    }
}
