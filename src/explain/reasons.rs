//! Adds to each step what a player needs to check it: the few ways left to fill its cells, or else
//! the few marks that it relies on. The marks are those left by the steps that survived trimming.

use std::collections::BTreeSet;

use super::deduce::filtered;
use super::groups::union;
use super::instance::{Instance, Kind};
use super::instances::Instances;
use super::joint::with;
use super::marks::Marks;
use super::trim::includes;
use super::{Step, Technique, Why};
use crate::model::Houses;
use crate::model::domain::{Domain, bits, is_single};
use crate::task::pause;

/// The most ways, or sets of heights, that an explanation lists.
const MOST_WAYS: usize = 8;

/// The most arrangements of a cage's heights that are enumerated to find its sets.
const MOST_ORDERS: usize = 720;

/// Fills in the reasons of `step`, and then applies it to `marks`.
pub async fn add(instances: &Instances, marks: &mut Marks, step: &mut Step) {
    if step.technique == Technique::Contradiction {
        let mut supposed = marks.clone();
        supposed.place(step.effects[0].cell, step.effects[0].heights);
        for inner in &mut step.trial {
            Box::pin(add(instances, &mut supposed, inner)).await;
        }
    } else if step.technique <= Technique::TwoClues {
        fill_in(instances, marks, step);
        pause().await;
    }
    marks.apply(step);
}

/// Sets `step.why`, except for the kinds of instance that have already set it while deducing.
fn fill_in(instances: &Instances, marks: &Marks, step: &mut Step) {
    use Technique::*;
    let (instance, houses) = (&instances.list[step.instance], &*instances.houses);
    let domains = instance.read(&marks.domains);
    let has_cases =
        matches!(step.technique, LastCells | Cage | Rule | Line | NoRepeat | HiddenCage | TwoClues)
            || step.technique == Tallest && !instance.is_count;
    if let Kind::Room = instance.kind {
        let empty = instance.scope.iter().copied().find(|&cell| marks.domains[cell] == 0);
        step.why.cells = Vec::from_iter(empty);
        step.why.heights = houses.heights().all() & !union(&domains);
    } else if step.technique == OneOf {
        let is_used = |&(_, &cell): &(_, &usize)| step.effects.iter().any(|each| each.cell == cell);
        step.uses =
            instance.uses.iter().zip(&instance.scope).filter(is_used).map(|pair| *pair.0).collect();
    } else if let Kind::Exact(..)
    | Kind::BothEnds(..)
    | Kind::Posted(..)
    | Kind::Skyline(..)
    | Kind::Each(_)
    | Kind::Together(_)
    | Kind::MustHold(..) = instance.kind
    {
        match has_cases.then(|| cases(instance, houses, step, &domains)).flatten() {
            Some(why) => step.why = why,
            None => step.why.marks = premises(instances, step, &domains),
        }
        step.why.equation.clone_from(&instance.equation);
    }
}

/// If the instance is on a row or column, removes each filled cell's height from the open cells.
fn settled(instance: &Instance, houses: &Houses, domains: &[Domain]) -> Vec<Domain> {
    let singles = domains.iter().filter(|&&domain| instance.is_line && is_single(domain));
    let held = singles.fold(0, |all, domain| all | domain) & houses.unrepeated();
    domains.iter().map(|&domain| if is_single(domain) { domain } else { domain & !held }).collect()
}

/// Lists the ways to fill the open cells, if they are few. For a line it may list only the first
/// cells, and for a cage only the sets of heights.
fn cases(instance: &Instance, houses: &Houses, step: &Step, domains: &[Domain]) -> Option<Why> {
    let open = Vec::from_iter((0..domains.len()).filter(|&at| !is_single(domains[at])));
    let most = if step.technique == Technique::Cage { MOST_ORDERS } else { MOST_WAYS };
    let (mut ways, mut count) = (vec![domains.to_vec()], 0);
    for &at in &open {
        let extended = |way: &[Domain], bit: usize| {
            let is_repeat = instance.is_line
                && 1 << bit & houses.unrepeated() != 0
                && way[..at].contains(&(1 << bit));
            let way = with(way, at, 1 << bit);
            filtered(instance, houses, &settled(instance, houses, &way)).filter(|_| !is_repeat)
        };
        let longer = ways.iter().flat_map(|way| bits(way[at]).filter_map(|bit| extended(way, bit)));
        let longer = Vec::from_iter(longer.take(most + 1));
        if longer.len() > most {
            break;
        }
        (ways, count) = (longer, count + 1);
    }
    let cells = Vec::from_iter(open[..count].iter().map(|&at| instance.scope[at]));
    let shows_all = instance.is_line
        && count > 1
        && step.effects.iter().all(|effect| cells.contains(&effect.cell));
    (!ways.is_empty() && count > 0 && (count == open.len() || shows_all)).then_some(())?;
    let ways = ways.iter().map(|way| Vec::from_iter(open[..count].iter().map(|&at| way[at])));
    let filled = (0..domains.len()).filter(|&at| !instance.is_line && is_single(domains[at]));
    let marks = filled.map(|at| (instance.scope[at], domains[at])).collect();
    if ways.len() <= MOST_WAYS {
        return Some(Why { cells, marks, ways: ways.collect(), ..Why::default() });
    }
    let sets = Vec::from_iter(BTreeSet::from_iter(ways.map(|way| way.iter().sum::<Domain>())));
    let lack_all =
        sets.iter().all(|set| step.effects.iter().all(|effect| set & effect.heights == 0));
    (lack_all && sets.len() <= MOST_WAYS).then(|| Why { cells, marks, sets, ..Why::default() })
}

/// A minimal set of marks from which `step` follows. Each cell in turn, open cells first, gets back
/// every ruled-out height whose absence the step does not rely on.
fn premises(instances: &Instances, step: &Step, domains: &[Domain]) -> Vec<(usize, Domain)> {
    let instance = &instances.list[step.instance];
    let (all, mut widest) = (instances.houses.heights().all(), domains.to_vec());
    let follows = |domains: &[Domain]| {
        let domains = settled(instance, &instances.houses, domains);
        !domains.contains(&0) && includes(instances, step, &domains)
    };
    if step.technique == Technique::DeadEnd || !follows(domains) {
        return Vec::new();
    }
    let mut order = Vec::from_iter((0..domains.len()).rev());
    order.sort_by_key(|&at| is_single(domains[at]));
    let mut regain = |at: usize, heights: Domain| {
        let before = widest[at];
        widest[at] |= heights;
        let holds = widest[at] == before || follows(&widest);
        widest[at] = if holds { widest[at] } else { before };
        holds
    };
    order.retain(|&at| !regain(at, all));
    for &at in order.iter().filter(|&&at| !is_single(domains[at])) {
        bits(all & !domains[at]).for_each(|bit| _ = regain(at, 1 << bit));
    }
    order.sort_unstable();
    order.into_iter().map(|at| (instance.scope[at], widest[at])).collect()
}
