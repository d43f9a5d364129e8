//! The commands of the tool. Each has a function `run` that returns the exit status.

pub mod bundle;
pub mod new;
pub mod stress;
pub mod test;
