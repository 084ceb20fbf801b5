//! Value symmetry: heights that no constraint tells apart. Exchanging them turns one solution into
//! another. The solutions related in this way form a family, and the search needs only one of each.

use std::collections::BTreeSet;
use std::iter::successors;

use fastrand::Rng;

use super::{Caller, Search};
use crate::model::domain::{bits, is_single, literals};
use crate::model::{Constraint, Domain, Literal, Model};
use crate::puzzle::Grid;

#[derive(Default)]
pub struct Symmetry {
    /// Sets of interchangeable heights. For each set, one cell was fixed to its lowest height.
    classes: Vec<Vec<u8>>,
}

impl Symmetry {
    /// A quick test for whether there are two heights that no constraint and no domain tells apart.
    pub fn may_be_in(model: &Model, caller: &Caller) -> bool {
        let is_blind = |constraint| matches!(constraint, &Constraint::AllDifferent(_));
        let unrepeated = model.houses().unrepeated();
        let has_a_twin = |bit: usize| {
            let alike = |domain: &Domain| if domain >> bit & 1 == 1 { *domain } else { !domain };
            let domains = model.domains().iter();
            !is_single(domains.fold(unrepeated, |class, domain| class & alike(domain)))
        };
        !caller.may_reject
            && model.constraints().iter().all(is_blind)
            && bits(unrepeated).any(has_a_twin)
    }

    /// Narrows `model` to one solution of each family, and stores what propagation then deduces.
    pub async fn break_in(model: &mut Model, caller: &Caller) -> Self {
        let may_have_any = Self::may_be_in(model, caller);
        let (mut search, mut classes) = (Search::new(model.clone(), None, caller), Vec::new());
        while let Some(domains) = search.propagate(&[]).await {
            let Some(variable) = alike_cell(&domains, model).filter(|_| may_have_any) else {
                literals(&domains).for_each(|each| model.require(each));
                return Self { classes };
            };
            let class = domains[variable];
            search.solver.require(Literal { variable, values: class & class.wrapping_neg() });
            classes.push(model.heights().of(class).collect());
        }
        model.refute();
        Self { classes }
    }

    /// Numbers whose product is the number of solutions in a family.
    pub fn factors(&self) -> Vec<u32> {
        self.classes.iter().map(|class| class.len() as u32).collect()
    }

    /// A member of the family of `grid`, each as likely as any other.
    pub fn shuffled(&self, grid: Grid, random: &mut Rng) -> Grid {
        let digits = Vec::from_iter(self.factors().into_iter().map(|factor| random.u32(..factor)));
        self.member(grid, &digits)
    }

    /// Each member of the family of `grid` once, starting with `grid` itself.
    pub fn family(&self, grid: Grid) -> impl Iterator<Item = Grid> {
        let factors = self.factors();
        let first = vec![0; factors.len()];
        let next = move |digits: &Vec<u32>| {
            let last = (0..digits.len()).rfind(|&at| digits[at] + 1 < factors[at])?;
            Some([&digits[..last], &[digits[last] + 1], &vec![0; digits.len() - last - 1]].concat())
        };
        successors(Some(first), next).map(move |digits| self.member(grid.clone(), &digits))
    }

    /// The member of the family of `grid` that `digits` select. Each digit is below its factor.
    fn member(&self, mut grid: Grid, digits: &[u32]) -> Grid {
        let mut names: [u8; 256] = std::array::from_fn(|height| height as u8);
        for (class, &digit) in self.classes.iter().zip(digits) {
            names.swap(class[0].into(), class[digit as usize].into());
        }
        grid.heights_mut().iter_mut().for_each(|height| *height = names[usize::from(*height)]);
        grid
    }
}

/// An open cell whose heights are interchangeable: every other domain has all of them or none.
fn alike_cell(domains: &[Domain], model: &Model) -> Option<usize> {
    let different = BTreeSet::from_iter(domains.iter().copied());
    let is_class = |&class: &Domain| {
        !is_single(class)
            && class & !model.houses().unrepeated() == 0
            && different.iter().all(|other| [0, class].contains(&(other & class)))
    };
    let class = different.iter().copied().find(is_class)?;
    domains.iter().position(|&domain| domain == class)
}
