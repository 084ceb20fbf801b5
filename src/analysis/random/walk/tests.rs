use super::*;
use crate::puzzle::{Clue, Direction, Place, Shape};
use crate::testing::finish;

#[test]
fn walks_from_one_solution_end_in_each_equally_often() {
    let views = [(3, Direction::West, 0), (2, Direction::North, 2), (3, Direction::South, 4)];
    let clues =
        views.map(|(visible, from, index)| Clue::View { visible, place: Place { from, index } });
    let model = Model::blank(&Shape::boxed(1, 5).unwrap()).with_clues(&clues);
    let worst = finish(async move {
        let (mut search, mut all) =
            (Search::new(model.clone(), None, &Caller::default()), Vec::new());
        while search.next().await {
            all.push(search.solver.grid().clone());
        }
        let mut walk = Walk::new(model, all[0].clone(), 1, &Caller::default()).await;
        let mut ends = Vec::new();
        for _ in 0..1200 {
            ends.push(walk.from(all[0].clone()).await);
        }
        let share = |grids: &[Grid], cell: usize, height| {
            grids.iter().filter(|grid| grid.heights()[cell] == height).count() as f64
                / grids.len() as f64
        };
        let pairs = (0..25).flat_map(|cell| (1..=5).map(move |height| (cell, height)));
        pairs
            .map(|(cell, height)| (share(&all, cell, height) - share(&ends, cell, height)).abs())
            .fold(0.0, f64::max)
    });
    assert!(worst < 0.05, "{worst}");
}
