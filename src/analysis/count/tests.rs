use super::*;
use crate::puzzle::Shape;

/// The workers count all Sudoku grids, so the test ends only if the panic stops them.
#[test]
fn a_panic_in_one_thread_stops_the_others() {
    let solver = Solver::unread(Model::blank(&Shape::boxed(3, 3).unwrap()));
    let tally = Arc::new(Tally { found: AtomicU64::new(0), enough: u64::MAX });
    let workers = Workers::start(3, |pool| {
        let watched = tally.clone();
        pool.spawn(move |_| {
            loop {
                assert!(watched.found() < 10_000, "a planted fault");
            }
        });
        pool.spawn(move |pool| tally.share_out(solver, pool));
    });
    let workers = workers.unwrap();
    let error = (0..10_000).find_map(|_| workers.wait(SLICE).err()).expect("they count on");
    assert_eq!(error.to_string(), "a worker thread failed");
}
