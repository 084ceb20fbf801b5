//! Goes backwards through a path, and removes the effects and steps that no later step needs.
//!
//! A step needs some heights to have been ruled out. To find a small set of them, each height is
//! put back in turn. It is needed only if the step can then no longer be deduced.

use super::instances::Instances;
use super::marks::peers;
use super::{Effect, Step, Technique, Use};
use crate::model::Domain;
use crate::model::domain::bits;
use crate::task::pause;

/// A step of a path, with the data that trimming and rating need.
pub struct Entry {
    pub step: Step,
    pub grounds: Grounds,
    /// How many equally easy steps a player could have found here, including this one.
    pub options: usize,
}

pub enum Grounds {
    /// `Marks::domains` and `Marks::obvious` before the step, for the cells that the step reads.
    Instance(Vec<Domain>, Vec<Domain>),
    /// For each cell, the heights that must already be ruled out for a chain or a trial to work.
    Gone(Vec<Domain>),
}

struct Needs<'a> {
    instances: &'a Instances,
    /// For each cell, the heights that some earlier step must rule out.
    gone: Vec<Domain>,
    /// The houses through which a placed height rules out one of those heights.
    houses: Vec<Use>,
}

/// Trims a whole path. Every placement is kept.
pub async fn path(instances: &Instances, path: Vec<Entry>) -> Vec<Entry> {
    Needs::new(instances).trim(path, true).await
}

/// The step that rules out `suspect`, whose placing leads through `trial` to a dead end.
pub async fn contradiction(instances: &Instances, suspect: Effect, trial: Vec<Entry>) -> Entry {
    let mut needs = Needs::new(instances);
    let trial = Vec::from_iter(needs.trim(trial, false).await.into_iter().map(|entry| entry.step));
    needs.meet(&mut suspect.negated());
    let mut uses = needs.houses;
    uses.extend(trial.iter().flat_map(|step| &step.uses));
    uses.sort_unstable();
    uses.dedup();
    let step = Step { trial, ..Step::new(Technique::Contradiction, uses, vec![suspect]) };
    Entry { step, grounds: Grounds::Gone(needs.gone), options: 1 }
}

impl<'a> Needs<'a> {
    fn new(instances: &'a Instances) -> Self {
        Self { instances, gone: vec![0; instances.houses.side().pow(2)], houses: Vec::new() }
    }

    async fn trim(&mut self, path: Vec<Entry>, keeps_placements: bool) -> Vec<Entry> {
        let mut kept = Vec::new();
        for mut entry in path.into_iter().rev() {
            let step = &mut entry.step;
            step.effects
                .retain_mut(|each| self.meet(each) || keeps_placements && each.is_placement);
            if !step.effects.is_empty() || step.technique == Technique::DeadEnd {
                self.add(&entry).await;
                kept.push(entry);
            }
        }
        kept.reverse();
        kept
    }

    /// Whether the effect rules out any height in `gone`. Such heights are removed from `gone`, and
    /// an elimination is cut down to them.
    fn meet(&mut self, Effect { cell, heights, is_placement }: &mut Effect) -> bool {
        let lost = self.gone[*cell] & if *is_placement { !*heights } else { *heights };
        self.gone[*cell] ^= lost;
        if !*is_placement {
            *heights = lost;
            return lost != 0;
        }
        let count = self.houses.len();
        for (house, peer) in peers(&self.instances.houses, *cell, *heights) {
            if self.gone[peer] & *heights != 0 {
                self.gone[peer] ^= *heights;
                self.houses.push(Use::House(house));
            }
        }
        lost != 0 || self.houses.len() > count
    }

    async fn add(&mut self, Entry { step, grounds, .. }: &Entry) {
        let (before, obvious) = match grounds {
            Grounds::Instance(before, obvious) => (before, obvious),
            Grounds::Gone(gone) => {
                return self.gone.iter_mut().zip(gone).for_each(|(all, own)| *all |= own);
            }
        };
        let (instances, mut widest) = (self.instances, before.clone());
        let still_follows = |domains: &[Domain]| includes(instances, step, domains);
        for (at, &cell) in instances.list[step.instance].scope.iter().enumerate() {
            let doubtful = obvious[at] & !before[at] & !self.gone[cell];
            if doubtful == 0 {
                continue;
            }
            pause().await;
            widest[at] |= doubtful;
            if !still_follows(&widest) {
                widest[at] = before[at];
                for bit in bits(doubtful) {
                    widest[at] |= 1 << bit;
                    if doubtful == 1 << bit || !still_follows(&widest) {
                        widest[at] ^= 1 << bit;
                        self.gone[cell] |= 1 << bit;
                    }
                }
            }
        }
    }
}

/// Whether the instance of `step` finds that step in `domains` too, by the same argument.
pub fn includes(instances: &Instances, step: &Step, domains: &[Domain]) -> bool {
    instances.deduce(step.instance, domains, None).iter().any(|whole| {
        let has = |wanted: &Effect| {
            whole.effects.iter().any(|effect| {
                (effect.cell, effect.is_placement) == (wanted.cell, wanted.is_placement)
                    && wanted.heights & !effect.heights == 0
            })
        };
        (whole.technique, whole.why.heights) == (step.technique, step.why.heights)
            && whole.uses == step.uses
            && whole.why.cells.iter().eq(&step.why.cells)
            && step.effects.iter().all(has)
    })
}
