//! The links of chains: what one cell, house or clue makes of a claim. A claim places one height in
//! a cell, or rules it out.

use super::Effect;
use super::deduce::filtered;
use super::groups::places;
use super::instances::Instances;
use super::joint::with;
use super::marks::{Marks, peers};
use crate::model::domain::{Domain, bits, is_single};
use crate::task::pause;

/// The limit on the sum, over all cells, of the squared number of heights left. The number of links
/// is about four times that sum, so they take at most some 40 MB. An empty 16x16 is within the limit.
const MOST_PAIRS: u32 = 100_000;

/// Where a link comes from. A clue is given by its index in `Instances::links`.
#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Cell,
    House(usize),
    Clue(usize),
}

/// A claim, and the source of the link that leads to it.
pub type Link = (Source, Effect);

/// What a clue leaves of the `domains` of its cells when one of them gets a height. Most clues are
/// untouched between one chain and the next, so these results are kept.
#[derive(Default)]
pub struct Outcomes {
    domains: Vec<Domain>,
    /// For each position, the heights that cause no conflict there, each with the domains it leaves.
    left: Vec<Vec<(Domain, Vec<Domain>)>>,
}

/// The links that start at one height of one cell.
#[derive(Clone, Default)]
pub struct Node {
    /// If the height is placed, all these claims follow.
    pub weak: Vec<Link>,
    /// If the height is ruled out, at least one claim of each list follows. The shortest is first.
    pub strong: Vec<Vec<Link>>,
}

pub struct Links<'a> {
    pub instances: &'a Instances,
    pub marks: &'a Marks,
    nodes: Vec<Node>,
}

impl<'a> Links<'a> {
    pub fn fit_in_memory(marks: &Marks) -> bool {
        marks.domains.iter().map(|domain| domain.count_ones().pow(2)).sum::<u32>() <= MOST_PAIRS
    }

    pub async fn new(instances: &'a Instances, marks: &'a Marks, kept: &mut Vec<Outcomes>) -> Self {
        let (houses, domains) = (&*instances.houses, &marks.domains);
        let nodes = vec![Node::default(); domains.len() * houses.side()];
        let mut links = Self { instances, marks, nodes };
        for cell in (0..domains.len()).filter(|&cell| !marks.is_placed[cell]) {
            pause().await;
            bits(domains[cell]).for_each(|bit| links.add_houses(cell, bit));
        }
        kept.resize_with(instances.links.len(), Outcomes::default);
        for (index, (outcomes, clue)) in kept.iter_mut().zip(&instances.links).enumerate() {
            let own = clue.read(domains);
            if own != outcomes.domains {
                outcomes.left.clear();
                for (at, &domain) in own.iter().enumerate() {
                    pause().await;
                    let heights = bits(domain).map(|bit| 1 << bit).filter(|_| !is_single(domain));
                    let left = |only| Some((only, filtered(clue, houses, &with(&own, at, only))?));
                    outcomes.left.push(heights.filter_map(left).collect());
                }
                outcomes.domains = own;
            }
            links.add_clue(index, outcomes);
        }
        links.nodes.iter_mut().for_each(|node| node.strong.sort_by_key(Vec::len));
        links
    }

    pub fn at(&self, Effect { cell, heights, .. }: Effect) -> &Node {
        &self.nodes[cell * self.instances.houses.side() + heights.ilog2() as usize]
    }

    /// For each cell, the heights at which a strong link starts that has at most so many `fins`.
    pub fn strong_starts(&self, fins: usize) -> Vec<Domain> {
        let starts = |node: &Node| node.strong.first().is_some_and(|list| list.len() - 1 <= fins);
        let cells = self.nodes.chunks(self.instances.houses.side());
        cells.map(|nodes| places(nodes.iter().map(|node| starts(node).into()), 1)).collect()
    }

    /// Adds the links of a height to the other heights of its cell, and to its rivals in each house.
    fn add_houses(&mut self, cell: usize, bit: usize) {
        let (houses, domains, height) = (&self.instances.houses, &self.marks.domains, 1 << bit);
        let mut weak = Vec::with_capacity(4 * houses.side());
        weak.extend(eliminations(Source::Cell, cell, domains[cell] & !height));
        for (house, peer) in peers(houses, cell, height) {
            weak.extend(eliminations(Source::House(house), peer, domains[peer] & height));
        }
        let choice = |list: &[Link]| list.iter().map(|link| (link.0, link.1.negated())).collect();
        let strong = weak.chunk_by(|a, b| a.0 == b.0).map(choice).collect();
        self.nodes[cell * houses.side() + bit] = Node { weak, strong };
    }

    /// Adds the links of the clue at `index`. Ruling a height out leaves what the cell's other
    /// heights leave between them, so the strong links need no filtering of their own.
    fn add_clue(&mut self, index: usize, Outcomes { domains, left }: &Outcomes) {
        let (scope, side) = (&self.instances.links[index].scope, self.instances.houses.side());
        let others = |at| (0..scope.len()).filter(move |&other| other != at);
        for (at, other) in (0..scope.len()).flat_map(|at| others(at).map(move |other| (at, other)))
        {
            let (source, cell) = (Source::Clue(index), scope[other]);
            if left[at].iter().all(|case| case.1[other] == domains[other]) {
                continue;
            }
            for (height, own) in &left[at] {
                let node = &mut self.nodes[scope[at] * side + height.ilog2() as usize];
                node.weak.extend(eliminations(source, cell, domains[other] & !own[other]));
                let without = left[at].iter().filter(|case| case.0 != *height);
                let heights = without.fold(0, |all, case| all | case.1[other]);
                if heights.is_power_of_two() && heights != domains[other] {
                    node.strong.push(vec![(source, Effect { cell, heights, is_placement: true })]);
                }
            }
        }
    }
}

fn eliminations(source: Source, cell: usize, set: Domain) -> impl Iterator<Item = Link> {
    bits(set).map(move |bit| (source, Effect { cell, heights: 1 << bit, is_placement: false }))
}
