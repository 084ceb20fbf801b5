//! Adds to each step what a player needs to check it: the few ways left to fill its cells, or else
//! the few marks that it relies on. The marks are those left by the steps that survived trimming.

use super::deduce::filtered;
use super::instance::{Instance, Kind};
use super::instances::Instances;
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
        supposed.place(&instances.houses, step.effects[0].cell, step.effects[0].heights);
        for inner in &mut step.trial {
            Box::pin(add(instances, &mut supposed, inner)).await;
        }
    } else {
        let instance = &instances.list[step.instance];
        step.why = why(
            instances,
            instance,
            step,
            &Vec::from_iter(instance.scope.iter().map(|&cell| marks.domains[cell])),
        );
        pause().await;
    }
    marks.apply(&instances.houses, step);
}

fn why(instances: &Instances, instance: &Instance, step: &Step, domains: &[Domain]) -> Why {
    let has_cases = matches!(
        step.technique,
        Technique::LastCells | Technique::Cage | Technique::Rule | Technique::Line
    ) || step.technique == Technique::Tallest && !instance.is_count;
    match instance.kind {
        Kind::Room => {
            let empty = domains.iter().position(|&domain| domain == 0).map(|at| instance.scope[at]);
            let homeless = domains
                .iter()
                .fold(instances.houses.heights().all(), |left, domain| left & !domain);
            Why { cells: Vec::from_iter(empty), heights: homeless, ..Why::default() }
        }
        Kind::Exact(..)
        | Kind::BothEnds(..)
        | Kind::Posted(..)
        | Kind::Rising { .. }
        | Kind::Hiding { .. } => {
            let listed =
                has_cases.then(|| cases(instance, &instances.houses, step, domains)).flatten();
            listed.unwrap_or_else(|| Why {
                marks: premises(instances, instance, step, domains),
                ..step.why.clone()
            })
        }
        Kind::Stairs { .. }
        | Kind::TooTall { .. }
        | Kind::Summit(_)
        | Kind::Within(_)
        | Kind::Apart
        | Kind::NakedSingle
        | Kind::HiddenSingle
        | Kind::Parks
        | Kind::BoxLine { .. }
        | Kind::Naked(_)
        | Kind::Hidden(_)
        | Kind::Hall
        | Kind::Fish(_) => step.why.clone(),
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
        let with = |way: &[Domain], bit: usize| {
            let is_repeat = instance.is_line
                && 1 << bit & houses.unrepeated() != 0
                && way[..at].contains(&(1 << bit));
            let way = [&way[..at], &[1 << bit], &way[at + 1..]].concat();
            filtered(instance, houses, &settled(instance, houses, &way)).filter(|_| !is_repeat)
        };
        let longer = ways.iter().flat_map(|way| bits(way[at]).filter_map(|bit| with(way, bit)));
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
    let filled = instance
        .scope
        .iter()
        .copied()
        .zip(domains.iter().copied())
        .filter(|&(_, domain)| is_single(domain));
    let marks = Vec::from_iter(filled.filter(|_| !instance.is_line));
    if ways.len() <= MOST_WAYS {
        return Some(Why { cells, marks, ways: ways.collect(), ..Why::default() });
    }
    let sets = Vec::from_iter(std::collections::BTreeSet::from_iter(
        ways.map(|way| way.iter().sum::<Domain>()),
    ));
    let lack_all =
        sets.iter().all(|set| step.effects.iter().all(|effect| set & effect.heights == 0));
    (lack_all && sets.len() <= MOST_WAYS).then(|| Why { cells, marks, sets, ..Why::default() })
}

/// A minimal set of marks from which `step` follows. Each cell in turn, open cells first, gets back
/// the heights that the step does not need to be ruled out.
fn premises(
    instances: &Instances,
    instance: &Instance,
    step: &Step,
    domains: &[Domain],
) -> Vec<(usize, Domain)> {
    let (all, mut widest) = (instances.houses.heights().all(), domains.to_vec());
    let follows = |domains: &[Domain]| {
        let domains = settled(instance, &instances.houses, domains);
        !domains.contains(&0)
            && step.technique != Technique::DeadEnd
            && includes(instances, step, &domains)
    };
    if !follows(domains) {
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
