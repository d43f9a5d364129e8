//! The paths whose state a precompiled header depends on.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// Parses the `output` of `-v -H`. Returns each included file, and each missing path at which a new
/// header would shadow one of them.
pub fn list_dependencies(output: &str) -> BTreeSet<PathBuf> {
    // `-H` prints one dot for each level of nesting, then a space and the path.
    let included_files = output.lines().filter(|line| line.starts_with('.'));
    let included_files = included_files.map(|line| line.trim_start_matches('.').trim_start());
    // `-v` indents each directory of the include path.
    let include_path = output.lines().skip_while(|line| !line.ends_with("search starts here:"));
    let include_path = include_path.take_while(|line| !line.starts_with("End of search list"));
    let search_directories: Vec<PathBuf> =
        include_path.filter_map(|line| line.strip_prefix(' ')).filter_map(resolve_path).collect();

    let mut dependencies = BTreeSet::new();
    for included_file in included_files {
        let Some(file) = resolve_path(included_file) else { continue };
        // Each search directory above `file` gives a name by which it may have been included.
        for name in search_directories.iter().filter_map(|base| file.strip_prefix(base).ok()) {
            dependencies
                .extend(search_directories.iter().map(|base| find_first_missing(base, name)));
        }
        dependencies.insert(file);
    }
    dependencies
}

/// Removes `..` from an absolute `path`, and keeps its symbolic links, which can change. A relative
/// path is inside the build directory, which holds no header.
fn resolve_path(path: &str) -> Option<PathBuf> {
    let path = Some(Path::new(path)).filter(|path| path.is_absolute())?;
    match path.ancestors().find(|ancestor| ancestor.ends_with("..")) {
        Some(prefix) => Some(prefix.canonicalize().ok()?.join(path.strip_prefix(prefix).ok()?)),
        None => Some(path.into()),
    }
}

/// The shortest prefix of `base/name` that does not exist, or else that whole path.
fn find_first_missing(base: &Path, name: &Path) -> PathBuf {
    let mut path = base.to_path_buf();
    for component in name {
        path.push(component);
        if !path.exists() {
            break;
        }
    }
    path
}
