//! Making the debug build on another thread, while the real build is made and graded.

use super::{DebugBuild, Source};
use crate::error::Result;
use crate::run::CancellationToken;
use std::thread::JoinHandle;

/// Dropping it kills the compiler.
pub struct BackgroundBuild {
    source: Source,
    cancellation: CancellationToken,
    thread: Option<JoinHandle<Result<Option<DebugBuild>>>>,
}

impl BackgroundBuild {
    pub fn start(source: Source) -> BackgroundBuild {
        let cancellation = CancellationToken::default();
        let thread = std::thread::spawn({
            let source = source.clone();
            let cancellation = cancellation.clone();
            move || DebugBuild::from_source(&source, &cancellation)
        });
        BackgroundBuild { source, cancellation, thread: Some(thread) }
    }

    /// The build starts before the real build has selected a standard, so it may use the wrong one.
    pub fn matches_source(&self, source: &Source) -> bool {
        self.source.site.name == source.site.name && self.source.standard == source.standard
    }

    pub fn join(&mut self) -> Result<Option<DebugBuild>> {
        let Some(thread) = self.thread.take() else { return Ok(None) };
        thread.join().expect("no build panics")
    }
}

impl Drop for BackgroundBuild {
    fn drop(&mut self) {
        self.cancellation.cancel();
        let _ = self.join();
    }
}
