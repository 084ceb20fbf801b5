//! A step of a path, with the data that trimming and rating need.

use super::Step;
use crate::model::Domain;

pub struct Entry {
    pub step: Step,
    pub grounds: Grounds,
    /// How many equally easy steps a player could have found here, including this one.
    pub options: usize,
}

pub enum Grounds {
    /// `Marks::domains` and `Marks::obvious` before the step, for the cells that the step reads.
    Instance(Vec<Domain>, Vec<Domain>),
    /// For each cell, the heights that must already be ruled out for a contradiction to work.
    Gone(Vec<Domain>),
}
