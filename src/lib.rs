//! I/O for the solutions in `src/bin`, and the mathematics that several of them share.
//!
//! Any module can be bundled into a submission, so all compile with rustc 1.63 in every edition.

pub mod decimal;
pub mod eggs;
pub mod io;
pub mod pegs;
pub mod triangular;
