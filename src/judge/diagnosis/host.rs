//! Failures that come from what this host lacks and a judge has. macOS causes both.

use super::{Diagnostic, GradedCase, Severity};
use crate::compile::{CompileError, CompiledProgram, Source};
use crate::grade::CrashKind;
use crate::languages::LanguageId;
use crate::sys;

/// The errors of clang and of gcc.
const MISSING_HEADER_ERRORS: [&str; 2] =
    ["'bits/stdc++.h' file not found", "bits/stdc++.h: No such file"];
const MISSING_HEADER_MESSAGE: &str =
    "only GCC has `bits/stdc++.h`, and Apple's compiler does not. \
    Include the headers that you need, or install GCC and set `CXX` to it.";

pub fn diagnose_missing_header(source: &Source, error: &CompileError) -> Option<Diagnostic> {
    let is_missing = error
        .errors
        .iter()
        .any(|error| MISSING_HEADER_ERRORS.iter().any(|text| error.text.contains(text)));
    (is_missing && source.language.id == LanguageId::Cpp)
        .then(|| Diagnostic::new(Severity::LikelyCause, MISSING_HEADER_MESSAGE))
}

/// After a possible stack overflow, reports a hard stack limit that is below the judge's.
pub fn diagnose_stack_limit(program: &CompiledProgram, failure: &GradedCase) -> Option<Diagnostic> {
    let hard_limit = sys::get_hard_stack_limit();
    let may_be_stack_overflow =
        failure.result.crash.is_some_and(CrashKind::may_be_native_stack_overflow);
    (may_be_stack_overflow && hard_limit < failure.get_stack_limit(program)).then(|| {
        let fact = format!("this system limits the stack to {} MB", hard_limit >> 20);
        Diagnostic::new(
            Severity::Note,
            format!("{fact}; a stack overflow here may not happen on the judge"),
        )
    })
}
