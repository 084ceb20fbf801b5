//! Builds a diagram from a state machine. A forward pass adds one layer at a time. A backward pass
//! then drops dead ends, and merges the nodes that accept the same continuations.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::sync::OnceLock;

use super::{Diagram, Edge, Footprint};

/// The most edges in a diagram. More would take too long to build, and to filter between pauses.
const MOST_EDGES: usize = 3_000_000;

/// The lowest and the highest sum of weights over a set of paths.
type Span = [i64; 2];

const NO_SPAN: Span = [i64::MAX / 2, i64::MIN / 2];

fn widen(span: &mut Span, [least, most]: Span, by: i64) {
    *span = [span[0].min(least + by), span[1].max(most + by)];
}

pub struct Unrolling<S> {
    /// The states that the last layer reaches.
    states: Vec<S>,
    layers: Vec<Vec<Edge>>,
    /// For each layer and state, the lowest and highest sum of weights on a path from the root.
    spans: Vec<Vec<Span>>,
    edges: usize,
}

impl<S: Clone + Eq + Hash> Unrolling<S> {
    pub fn new(start: S) -> Self {
        Self { states: vec![start], layers: Vec::new(), spans: vec![vec![[0, 0]]], edges: 0 }
    }

    /// The whole forward pass, for an `onward` that cannot fail. It also gets the layer's position.
    pub fn run(
        start: S,
        length: usize,
        mut onward: impl FnMut(usize, &S, &mut dyn FnMut(u64, u32, S)),
    ) -> Option<Self> {
        let mut unrolling = Self::new(start);
        for position in 0..length {
            unrolling.extend(|state, step| {
                onward(position, state, step);
                Some(())
            })?;
        }
        Some(unrolling)
    }

    /// Adds a layer. `onward` reports each step from a state as values, weight and next state.
    /// Returns `None` if `onward` does, or if the diagram grows too large.
    pub fn extend(
        &mut self,
        mut onward: impl FnMut(&S, &mut dyn FnMut(u64, u32, S)) -> Option<()>,
    ) -> Option<()> {
        let (mut numbers, mut states, mut spans) = (HashMap::new(), Vec::new(), Vec::new());
        let mut layer = Vec::<Edge>::new();
        for ((from, state), &span) in (0..).zip(&self.states).zip(&self.spans[self.layers.len()]) {
            onward(state, &mut |values, weight, next| {
                let to = *numbers.entry(next).or_insert_with_key(|next| {
                    states.push(next.clone());
                    spans.push(NO_SPAN);
                    states.len() as u32 - 1
                });
                widen(&mut spans[to as usize], span, weight.into());
                add(&mut layer, Edge { from, to, weight, values });
            })?;
            (self.edges + layer.len() <= MOST_EDGES).then_some(())?;
        }
        self.edges += layer.len();
        self.states = states;
        self.layers.push(layer);
        self.spans.push(spans);
        Some(())
    }

    /// Runs the backward pass. `totals` gives the sums of weights that a final state accepts.
    pub fn finish(mut self, totals: impl Fn(&S) -> Vec<u32>) -> Diagram {
        // `later` has each live state's node, and the span of the totals that the state accepts.
        let (mut ends, mut later) = (Vec::<Vec<u32>>::new(), Vec::new());
        let mut known = HashMap::new();
        for (state, &[least, most]) in self.states.iter().zip(&self.spans[self.layers.len()]) {
            let mut own = totals(state);
            own.retain(|&total| (least..=most).contains(&total.into()));
            let span = own.iter().min().zip(own.iter().max()).map(|(&a, &b)| [a.into(), b.into()]);
            later.push(span.map(|span: Span| {
                let node = known.entry(own).or_insert_with_key(|own| {
                    ends.push(own.clone());
                    ends.len() as u32 - 1
                });
                (*node, span)
            }));
        }
        let mut nodes = ends.len() as u32;
        for (layer, spans) in self.layers.iter_mut().zip(&self.spans).rev() {
            (*layer, later) = reduced(layer, spans, &later, &mut nodes);
        }
        if later[0].is_none() {
            ends.clear();
            self.layers.iter_mut().for_each(Vec::clear);
            nodes = 1;
        }
        let words = ends.iter().flatten().max().map_or(1, |&most| most as usize / 64 + 1);
        let mut sets = vec![0; ends.len() * words];
        for (set, totals) in sets.chunks_exact_mut(words).zip(&ends) {
            totals.iter().for_each(|&total| set[total as usize / 64] |= 1 << (total % 64));
        }
        let fingerprint =
            BuildHasherDefault::<DefaultHasher>::new().hash_one((&self.layers, &ends));
        let (layers, nodes) = (self.layers, nodes as usize);
        let starts = |layer: &Vec<Edge>| {
            let is_start = |&at: &usize| {
                at == 0 || layer.get(at).is_none_or(|edge| edge.from != layer[at - 1].from)
            };
            (0..=layer.len()).filter(is_start).collect()
        };
        Diagram {
            _footprint: Footprint::of(&layers, nodes, &sets),
            starts: layers.iter().map(starts).collect(),
            layers,
            nodes,
            totals: sets,
            words,
            fingerprint,
            exact: OnceLock::new(),
            negations: Default::default(),
            is_symmetric_pair: OnceLock::new(),
            sets: OnceLock::new(),
            partial_sum: OnceLock::new(),
        }
    }
}

/// Appends `edge`, or merges it into the last edge if the two differ only in their values.
fn add(edges: &mut Vec<Edge>, edge: Edge) {
    match edges.last_mut() {
        Some(last) if *last == (Edge { values: last.values, ..edge }) => last.values |= edge.values,
        _ => edges.push(edge),
    }
}

/// For each state, its node and the span of weights so far that can be accepted. `None` if dead.
type Living = Vec<Option<(u32, Span)>>;

/// One layer of the backward pass: drops the edges to dead ends, and merges equal nodes.
fn reduced(layer: &[Edge], spans: &[Span], later: &Living, nodes: &mut u32) -> (Vec<Edge>, Living) {
    let (mut edges, mut living) = (Vec::new(), vec![None; spans.len()]);
    let mut known = HashMap::new();
    for leaving in layer.chunk_by(|a, b| a.from == b.from) {
        let state = leaving[0].from as usize;
        let (mut kept, mut wanted, [least, most]) = (Vec::new(), NO_SPAN, spans[state]);
        for edge in leaving {
            if let (Some((to, span)), weight) = (later[edge.to as usize], i64::from(edge.weight))
                && least + weight <= span[1]
                && span[0] <= most + weight
            {
                widen(&mut wanted, span, -weight);
                kept.push(Edge { from: 0, to, ..*edge });
            }
        }
        kept.sort_unstable();
        let mut future = Vec::new();
        kept.into_iter().for_each(|edge| add(&mut future, edge));
        if !future.is_empty() {
            let node = known.entry(future).or_insert_with_key(|future| {
                edges.extend(future.iter().map(|&edge| Edge { from: *nodes, ..edge }));
                *nodes += 1;
                *nodes - 1
            });
            living[state] = Some((*node, wanted));
        }
    }
    (edges, living)
}
