//! Helpers for the tests of the solutions. Re-exports the helpers that all test crates share.

pub mod driver;
pub mod hanoi;
#[path = "../support/mod.rs"]
mod shared;
pub mod validator;

pub use shared::*;
