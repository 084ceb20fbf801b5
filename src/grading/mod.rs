//! What the grader needs of the operating system, and Prolog cannot do safely: its own libraries
//! crash on a file name that is not UTF-8.

pub mod confinement;
pub mod staging;
pub mod zipping;
