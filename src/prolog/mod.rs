//! The Prolog boundary: terms in, terms out, errors and registration.

mod engine;
mod error;
mod install;
mod options;
mod packing;
mod pattern;
mod predicate;
mod read;
mod solve;
mod term;
mod write;
