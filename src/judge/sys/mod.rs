//! The system calls that `std` lacks, for Linux and macOS. Calling C is `unsafe`.

#![allow(unsafe_code)]

mod poll;
mod process;
mod rlimit;
mod signals;

pub use poll::*;
pub use process::*;
pub use rlimit::*;
pub use signals::*;

const MACOS: bool = cfg!(target_os = "macos");
