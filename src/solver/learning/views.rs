//! The edge clues, as constraints on the trail.

use super::agenda::Agenda;
use super::houses::Houses;
use super::trail::{Conflict, Literal, Reason, Trail};
use super::visibility::Walks;
use crate::solver::Problem;
use crate::solver::heights::{Heights, above_some, only};

struct View {
    visible: usize,
    /// Nearest to the viewer first.
    cells: Vec<u16>,
    first: usize,
}

pub struct Views {
    /// Two for each line. A count below 2 needs no filtering.
    views: Vec<View>,
    side: usize,
    walks: Walks,
    /// Room for the domains of one line, now and at the root.
    line: Vec<Heights>,
    root: Vec<Heights>,
}

impl Views {
    pub fn new(problem: &Problem, houses: &Houses) -> Self {
        let side = problem.shape.side();
        let mut views = Vec::with_capacity(4 * side);
        for (line, &[near, far]) in problem.views.iter().enumerate() {
            let cells = houses.cells(line);
            views.push(View {
                visible: near.into(),
                cells: cells.to_vec(),
                first: cells[0].into(),
            });
            views.push(View {
                visible: far.into(),
                cells: cells.iter().rev().copied().collect(),
                first: cells[side - 1].into(),
            });
        }
        Self { views, side, walks: Walks::new(side), line: vec![0; side], root: vec![0; side] }
    }

    pub fn counted(&self) -> impl Iterator<Item = usize> {
        (0..self.views.len()).filter(|&view| self.views[view].visible > 1)
    }

    /// Queues the views that may have more to say now that `cell` lost `removed`.
    ///
    /// A view ignores the cells behind its tallest building, and the loss of
    /// heights that its first cell hides anyway. Neither changes what is seen.
    #[inline(always)]
    pub fn wake(&self, cell: usize, removed: Heights, trail: &Trail, agenda: &mut Agenda) {
        let loses_tallest = removed & only(self.side) != 0;
        for seat in &trail.places.seats(cell)[..2] {
            let summits = trail.places.of(seat.house(), self.side - 1);
            let is_in_front =
                [summits >> seat.position() != 0, summits << (63 - seat.position()) != 0];
            for (index, is_in_front) in (2 * seat.house()..).zip(is_in_front) {
                let View { visible, first, .. } = self.views[index];
                let may_show = above_some(trail.domains[first]);
                let matters = (removed & may_show != 0)
                    | (trail.domains[cell] & !may_show == 0)
                    | (cell == first);
                agenda.push_if(index, (visible > 1) & (loses_tallest | is_in_front & matters));
            }
        }
    }

    pub fn filter(&mut self, index: usize, trail: &mut Trail) -> Result<(), Conflict> {
        let View { visible, cells, .. } = &self.views[index];
        trail.read(cells, &mut self.line);
        if !self.walks.filter(&mut self.line, *visible) {
            self.line[0] = 0;
        }
        trail.infer_all(cells, &self.line, Reason::View(index as u16))
    }

    /// Explains why a view could not hold before the change at `index`, with
    /// `target` if there is one.
    pub fn explain(
        &mut self,
        view: usize,
        target: Option<Literal>,
        index: usize,
        trail: &Trail,
        causes: &mut Vec<Literal>,
    ) {
        let View { visible, cells, .. } = &self.views[view];
        let position = trail.read_before(cells, index, target, &mut self.line);
        for (root, &cell) in self.root.iter_mut().zip(cells) {
            *root = trail.root[usize::from(cell)];
        }
        self.walks.explain(&self.line, &self.root, *visible, position, |other, heights| {
            if Some(other) != position {
                causes.push(Literal { cell: cells[other].into(), heights });
            }
        });
    }
}
