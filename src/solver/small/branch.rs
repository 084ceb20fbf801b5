use super::board::{Board, Layout, Spot};
use super::lanes::{LANES, Lanes, Words};
use super::lines::LineSet;
use crate::solver::heights::bits;
use crate::solver::knob;

pub struct Brancher {
    lines: [f32; 32],
    cells: [[f32; 16]; 9],
    inc: f32,
    hf: [f32; 9],
    sf: [f32; 10],
}

impl Brancher {
    pub fn new() -> Self {
        Self { lines: [0.0; 32], cells: [[0.0; 16]; 9], inc: knob(0, 1.0),
          hf: std::array::from_fn(|h| knob(1, 1.5).powi(h as i32)),
          sf: std::array::from_fn(|s| (s as f32).powf(-knob(2, 1.0))) }
    }

    pub fn blame(&mut self, lines: LineSet, spot: Spot) {
        for line in bits(lines.into()) {
            self.lines[line] += self.inc / (lines.count_ones() as f32).powf(knob(7,0.0));
        }
        self.cells[spot.row][spot.lane] += self.inc * knob(3, 0.0);
        self.inc *= knob(4, 1.0);
        if self.inc > 1e20 { self.inc *= 1e-20; for l in &mut self.lines { *l *= 1e-20 } for l in self.cells.iter_mut().flatten() { *l *= 1e-20 } }
    }

    #[inline(always)]
    pub fn choose<L: Lanes>(&self, board: &Board, counted: LineSet, layout: &Layout) -> Spot {
        let mut best = (0.0, Spot::default());
        let base = knob(5, 1.0); let cl = knob(6, 1.0);
        let w = |l: usize| self.lines[l] + if counted >> l & 1 == 1 { cl } else { 0.0 };
        for row in 0..layout.side {
            for lane in bits(L::load(&board[row]).rest().occupied().into()) {
                let d = board[row].0[lane];
                let s = (base + w(row) + w(LANES + lane) + self.cells[row][lane]) * self.sf[d.count_ones() as usize] * if counted != 0 { self.hf[d.ilog2() as usize] } else { 1.0 };
                if s > best.0 { best = (s, Spot { row, lane }); }
            }
        }
        best.1
    }
}
