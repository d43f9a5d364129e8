//! One finding of the diagnosis.

use std::path::{Path, PathBuf};

#[derive(Clone, Copy, PartialEq)]
pub enum Severity {
    /// It explains the failure.
    LikelyCause,
    /// It is a real error, but the failure may have another cause.
    PossibleCause,
    /// A run showed it, or the judge is known to reject it, whatever the verdict is.
    Warning,
    /// The compiler reported it, and no run showed it.
    CompilerWarning,
    Note,
    /// A check did not finish, so the absence of other diagnostics means nothing.
    NotChecked,
}

pub struct Diagnostic {
    pub severity: Severity,
    pub location: Option<Location>,
    /// One unescaped line.
    pub message: String,
}

pub struct Location {
    pub file: PathBuf,
    pub line: Option<usize>,
}

impl Diagnostic {
    pub fn new(severity: Severity, message: impl Into<String>) -> Diagnostic {
        Diagnostic { severity, location: None, message: message.into() }
    }

    pub fn with_location(self, file: &Path, line: Option<usize>) -> Diagnostic {
        Diagnostic { location: Some(Location { file: file.into(), line }), ..self }
    }

    pub fn line(&self) -> Option<usize> {
        self.location.as_ref()?.line
    }
}
