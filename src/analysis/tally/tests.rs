use super::*;
use crate::model::Model;
use crate::puzzle::Shape;

/// The workers count all Sudoku grids, so the test ends only if the panic stops them.
#[test]
fn a_panic_in_one_thread_stops_the_others() {
    static BATCHES: AtomicU64 = AtomicU64::new(0);
    let faulty: CountOn = |tally, solver| {
        assert_ne!(BATCHES.fetch_add(1, Relaxed), 20, "a planted fault");
        tally.batch(solver)
    };
    let solver = Solver::unread(Model::blank(&Shape::boxed(3, 3).unwrap()));
    let mut workers = share_out(solver, 3, &Tally::new(u64::MAX), faulty).unwrap();
    let error = (0..10_000).find_map(|_| workers.wait().err()).expect("they count on");
    assert_eq!(error.to_string(), "a worker thread failed");
}
