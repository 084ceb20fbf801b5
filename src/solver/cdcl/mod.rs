//! The search for any model: conflict-driven clause learning on bit-mask domains, with explanations
//! made on demand, after Ohrimenko, Stuckey and Codish, "Propagation via lazy clause generation"
//! (2009).
//!
//! A literal says that a variable lies in a set of values, so one kind of literal serves for
//! "equals", "differs" and "at least". An inference is explained by a list of false literals, each
//! a set of values that its variable has lost.

mod analyze;
mod beliefs;
mod clauses;
mod constraints;
mod consult;
mod crossings;
mod decimation;
mod houses;
mod places;
mod propagation;
mod queue;
mod restarts;
mod search;
mod trail;
mod vsids;

pub use consult::Consultation;
pub use search::Cdcl;
