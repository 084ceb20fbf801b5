//! Connects the model's constraints, of any kind, to the trail: wakes, filters and explains them.

use super::queue::Queue;
use super::trail::{Conflict, Past, Reason, Trail};
use crate::model::constraints::{Failure, Loss};
use crate::model::{Constraint, Domain, Literal, Model};

pub struct Constraints {
    pub list: Vec<Constraint>,
    pub scopes: Vec<Vec<usize>>,
    /// For each variable, the constraints on it and its position in their scopes.
    occurrences: Vec<Vec<(u32, u32)>>,
    pub woken: Queue,
    /// Reused buffers: the domains of one constraint's variables, and the same at decision level 0.
    domains: Vec<Domain>,
    root: Vec<Domain>,
    scratch: Vec<u64>,
}

impl Constraints {
    /// Every constraint starts in the queue of those to be filtered.
    pub fn new(model: &Model) -> Self {
        let list = model.constraints().to_vec();
        let scopes: Vec<_> = list.iter().map(|constraint| constraint.scope()).collect();
        let mut occurrences = vec![Vec::new(); model.domains().len()];
        let mut woken = Queue::new(list.len());
        for (index, scope) in (0..).zip(&scopes) {
            woken.push_if(index as usize, true);
            for (position, &variable) in (0..).zip(scope) {
                occurrences[variable].push((index, position));
            }
        }
        let (domains, root, scratch) = Default::default();
        Self { list, scopes, occurrences, woken, domains, root, scratch }
    }

    #[inline(always)]
    pub fn wake(&mut self, variable: usize, removed: Domain, trail: &Trail) {
        let (domains, places) = (&trail.domains[..], &trail.places.positions[..]);
        for &(index, position) in &self.occurrences[variable] {
            let (position, left) = (position as usize, domains[variable]);
            let loss = Loss { position, removed, left, domains, places };
            self.woken.push_if(index as usize, self.list[index as usize].wakes(&loss));
        }
    }

    pub fn filter(&mut self, index: usize, trail: &mut Trail) -> Result<(), Conflict> {
        trail.read(&self.scopes[index], &mut self.domains);
        if !self.list[index].filter(&mut self.domains, &mut self.scratch) {
            self.domains[0] = 0;
        }
        trail.infer_all(&self.scopes[index], &self.domains, Reason::Constraint(index as u32))
    }

    /// Explains why a constraint could not hold in the `past`.
    pub fn explain(&mut self, constraint: usize, past: Past, causes: &mut Vec<Literal>) {
        let scope = &self.scopes[constraint];
        let target = past.read(scope, &mut self.domains);
        self.root.clear();
        self.root.extend(scope.iter().map(|&variable| past.trail.root[variable]));
        let failure = Failure { domains: &self.domains, root: &self.root, target };
        self.list[constraint].explain(&failure, &mut self.scratch, &mut |position, values| {
            if Some(position) != target {
                causes.push(Literal { variable: scope[position], values });
            }
        });
    }
}
