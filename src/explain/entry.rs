//! A step of a path, with what it takes to trim and to rate it.

use super::Step;
use crate::model::Domain;

pub struct Entry {
    pub step: Step,
    pub grounds: Grounds,
    /// The steps as easy that were there to be found, with this one.
    pub options: usize,
}

pub enum Grounds {
    /// For the scope of its rule, the marks and the obvious marks before the step.
    Instance(Vec<Domain>, Vec<Domain>),
    /// By cell, the heights that a contradiction needs to be gone.
    Gone(Vec<Domain>),
}
