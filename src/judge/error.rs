//! Fatal errors of the judge itself. Their messages are already escaped for a terminal.

use crate::escape::escape_os_str;
use std::path::Path;

pub type Error = Box<dyn std::error::Error + Send + Sync>;
pub type Result<T> = std::result::Result<T, Error>;

/// Prefixes the error message of `result` with `path`.
pub fn with_path_context<T>(path: &Path, result: std::io::Result<T>) -> Result<T> {
    result.map_err(|error| format!("{}: {error}", escape_os_str(path)).into())
}
