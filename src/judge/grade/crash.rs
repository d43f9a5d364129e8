//! Classifying a crash from its signal and raw stderr.

use crate::run::{MemoryPolicy, Program, RunResult};
use crate::sys;
use std::os::unix::process::ExitStatusExt;

/// What Rust's runtime prints before it aborts on a stack overflow.
pub const RUST_STACK_OVERFLOW: &str = "has overflowed its stack";

#[derive(Clone, Copy, PartialEq)]
pub enum CrashKind {
    SegmentationFault,
    RustStackOverflow,
    JavaStackOverflow,
    JavaOutOfMemory,
}

impl CrashKind {
    /// `stderr` is the unescaped stderr of the failed `run` of `program`.
    pub fn parse(program: &Program, run: &RunResult, stderr: &str) -> Option<CrashKind> {
        let is_java = matches!(program.memory_policy, MemoryPolicy::Java { .. });
        if is_java && stderr.contains("java.lang.OutOfMemoryError") {
            Some(CrashKind::JavaOutOfMemory)
        } else if stderr.contains("java.lang.StackOverflowError") {
            Some(CrashKind::JavaStackOverflow)
        } else if stderr.contains(RUST_STACK_OVERFLOW) {
            Some(CrashKind::RustStackOverflow)
        } else if run.status.signal() == Some(sys::SIGSEGV) {
            Some(CrashKind::SegmentationFault)
        } else {
            None
        }
    }

    /// Whether an overflow of the native stack, which `RLIMIT_STACK` limits, crashes in this way.
    pub fn may_be_native_stack_overflow(self) -> bool {
        matches!(self, CrashKind::SegmentationFault | CrashKind::RustStackOverflow)
    }
}
