//! The Prolog boundary: terms in, terms out, errors and registration.

mod analysis;
mod answer;
mod ask;
mod compiled;
mod error;
mod explain;
#[allow(unsafe_code)]
mod ffi;
mod generate;
mod goals;
mod grading;
mod helpers;
mod install;
mod job;
mod options;
mod pattern;
mod read;
mod solve;
mod steps;
mod write;
