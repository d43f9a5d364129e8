//! Helpers for the tests of wrong solutions.

use crate::support::project_root;

/// Returns the path of the file `name` in `tests/judge/fixtures`.
pub fn get_fixture_path(name: &str) -> String {
    project_root().join("tests/judge/fixtures").join(name).display().to_string()
}
