//! Diagnostics that explain a verdict.

mod accepted;
mod failure;
mod lints;
mod non_termination;
mod timeouts;
mod uninitialized;
