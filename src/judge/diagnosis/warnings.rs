//! Selecting the compiler's warnings that are worth showing.

use super::format_strings::is_format_mismatch;
use super::{Diagnostic, Severity};
use crate::compile::{CompilerMessage, DebugBuild, MessageKind};
use crate::escape::truncate_line;

const MAX_WARNINGS: usize = 3;
/// The `-W` options of gcc and clang that report bugs, and not style.
const REPORTED_WARNINGS: [&str; 33] = [
    "address",
    "aggressive-loop-optimizations",
    "array-bounds",
    "bool-compare",
    "constant-conversion",
    "div-by-zero",
    "division-by-zero",
    "empty-body",
    "format",
    "format-extra-args",
    "format-insufficient-args",
    "implicit-function-declaration",
    "incompatible-pointer-types",
    "infinite-recursion",
    "int-conversion",
    "integer-overflow",
    "maybe-uninitialized",
    "misleading-indentation",
    "multichar",
    "overflow",
    "return-local-addr",
    "return-mismatch",
    "return-stack-address",
    "return-type",
    "sequence-point",
    "shift-count-overflow",
    "sizeof-pointer-memaccess",
    "sometimes-uninitialized",
    "string-compare",
    "uninitialized",
    "unsequenced",
    "unused-comparison",
    "unused-value",
];

/// The warnings about operator precedence in `if (a = b)`, `1 << n - 1`, `n & 1 == 0` and
/// `a < b < c`. The others of `-Wparentheses` are about style.
const PARENTHESES_PATTERNS: [&str; 6] = [
    "assignment",
    "inside '<<'",
    "inside '>>'",
    "around comparison",
    "comparisons like",
    "has lower precedence",
];

pub struct Warning<'a> {
    pub line: usize,
    pub option: &'a str,
    pub text: &'a str,
}

impl Warning<'_> {
    pub fn to_diagnostic(&self, build: &DebugBuild) -> Diagnostic {
        Diagnostic::new(Severity::CompilerWarning, truncate_line(self.text))
            .with_location(&build.file, Some(self.line))
    }

    /// Whether the code is wrong if it ever runs, whatever its author intended.
    fn is_invalid_code(&self) -> bool {
        match self.option {
            "format" | "format-insufficient-args" => is_format_mismatch(self.text),
            "return-local-addr" | "return-stack-address" => !self.text.contains("may return"),
            _ => false,
        }
    }

    fn is_reportable(&self) -> bool {
        let is_about_precedence = self.option.ends_with("parentheses")
            && PARENTHESES_PATTERNS.iter().any(|pattern| self.text.contains(pattern));
        is_about_precedence || REPORTED_WARNINGS.contains(&self.option)
    }
}

/// The warnings about the user's file that report bugs, in the order of their lines. A template
/// instantiation often has branches that never run for its type, so its warnings are left out.
pub fn list_warnings(messages: &[CompilerMessage]) -> Vec<Warning<'_>> {
    let mut warnings: Vec<Warning> = messages
        .iter()
        .filter(|message| message.kind == MessageKind::Warning && !message.is_in_template)
        .filter_map(|message| {
            Some(Warning {
                line: message.line?,
                option: message.option.as_ref()?,
                text: &message.text,
            })
        })
        .filter(Warning::is_reportable)
        .collect();
    warnings.sort_by_key(|warning| warning.line);
    warnings
}

/// The warnings to show after a failure whose cause was not found.
pub fn diagnose_suspicious_code(build: &DebugBuild) -> Vec<Diagnostic> {
    select_diagnostics(build, |_| true)
}

/// The warnings to show after a pass. `explained_line` already has a diagnostic.
pub fn diagnose_invalid_code(build: &DebugBuild, explained_line: Option<usize>) -> Vec<Diagnostic> {
    select_diagnostics(build, |warning| {
        warning.is_invalid_code() && Some(warning.line) != explained_line
    })
}

fn select_diagnostics(build: &DebugBuild, predicate: impl Fn(&Warning) -> bool) -> Vec<Diagnostic> {
    let mut warnings = list_warnings(&build.messages);
    warnings.retain(predicate);
    warnings.dedup_by_key(|warning| warning.line);
    warnings.iter().take(MAX_WARNINGS).map(|warning| warning.to_diagnostic(build)).collect()
}
