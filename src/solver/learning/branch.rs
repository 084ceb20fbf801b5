use super::analyze::Analysis;
use super::model::Model;
use super::trail::Literal;
use crate::solver::heights::*;
use crate::solver::{Problem, knob};

pub struct Brancher {
    side: usize,
    activity: Vec<f32>,
    vact: Vec<f32>,
    bump: f32,
    phase: Vec<Heights>,
    sf: [f32; 65],
    hf: [f32; 64],
}

impl Brancher {
    pub fn new(problem: &Problem) -> Self {
        let cells = problem.shape.cells();
        let side = problem.shape.side();
        let has_views = problem.views.iter().any(|v| *v != [0, 0]);
        Self { side, activity: vec![1.0; cells], vact: vec![0.0; cells * side], bump: knob(20, 1.0), phase: vec![0; cells],
            sf: std::array::from_fn(|s| if s < 2 { 0.0 } else { (s as f32).powf(-knob(21, 1.0)) }),
            hf: std::array::from_fn(|h| if has_views { knob(22, 1.0).powf(h as f32 / side as f32) } else { 1.0 }) }
    }

    pub fn blame(&mut self, analysis: &Analysis) {
        for &cell in &analysis.involved {
            self.activity[cell] += self.bump;
            let b = self.bump / (analysis.blamed[cell].count_ones() as f32).powf(knob(26, 0.0));
            for bit in bits(analysis.blamed[cell]) { self.vact[cell * self.side + bit] += b; }
        }
        self.bump /= knob(23, 0.95);
        if self.bump > 1e15 {
            self.bump *= 1e-15;
            self.activity.iter_mut().for_each(|a| *a = (*a * 1e-15).max(1e-20));
            self.vact.iter_mut().for_each(|a| *a = (*a * 1e-15).max(1e-20));
        }
    }

    pub fn remember(&mut self, domains: &[Heights]) {
        for (phase, &domain) in self.phase.iter_mut().zip(domains) {
            if is_single(domain) { *phase = domain; }
        }
    }

    pub fn choose(&self, model: &Model, shuffle: Option<&mut fastrand::Rng>) -> Option<Literal> {
        let (mut best, mut cell) = (0.0, usize::MAX);
        for (at, (&domain, &activity)) in model.trail.domains.iter().zip(&self.activity).enumerate() {
            let score = activity * self.sf[domain.count_ones() as usize] * self.hf[(domain | 1).ilog2() as usize];
            if score > best { (best, cell) = (score, at); }
        }
        let domain = *model.trail.domains.get(cell)?;
        let heights = if knob(24, 1.0) != 0.0 && domain & self.phase[cell] != 0 { self.phase[cell] } else {
            match shuffle { Some(r) => any_of(domain, r), None => match knob(25, 0.0) as u32 {
                0 => tallest(domain),
                1 => 1 << bits(domain).max_by(|&a, &b| self.vact[cell * self.side + a].total_cmp(&self.vact[cell * self.side + b])).unwrap(),
                2 => domain & domain.wrapping_neg(),
                3 => { let mut d = domain; for _ in 0..domain.count_ones() / 2 { d &= d - 1 } d }
                _ => { let mut d = domain; for _ in 0..domain.count_ones() / 2 { d &= d - 1 } domain ^ d }
            } }
        };
        Some(Literal { cell, heights })
    }
}
