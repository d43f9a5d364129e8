//! File lookups that list and canonicalize each directory only once.

use super::walk;
use crate::error::Result;
use crate::fs::to_lowercase_extension;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct DirectoryCache {
    canonical_directories: HashMap<PathBuf, PathBuf>,
    listed_directories: HashSet<PathBuf>,
    /// The files of `listed_directories`, keyed by their paths with a lowercase extension.
    files: HashMap<PathBuf, Vec<PathBuf>>,
}

impl DirectoryCache {
    /// The files at `path`, with a case-insensitive extension.
    pub fn find_files(&mut self, path: &Path) -> Result<Vec<PathBuf>> {
        let make_key = |path: &Path| path.with_extension(to_lowercase_extension(path));
        let directory = path.parent().unwrap_or(path);
        if self.listed_directories.insert(directory.into())
            && Path::new(".").join(directory).is_dir()
        {
            for file in walk::list_directory(directory)?.files {
                self.files.entry(make_key(&file)).or_default().push(file);
            }
        }
        Ok(self.files.get(&make_key(path)).cloned().unwrap_or_default())
    }

    /// Canonicalizes the directory of `file`. If `file` is a symbolic link, it stays one.
    pub fn canonicalize_parent(&mut self, file: &Path) -> PathBuf {
        let directory = Path::new(".").join(file.parent().unwrap_or(file));
        let canonicalize =
            |directory: &PathBuf| directory.canonicalize().unwrap_or(directory.clone());
        let canonical =
            self.canonical_directories.entry(directory).or_insert_with_key(canonicalize);
        canonical.join(file.file_name().unwrap_or_default())
    }

    /// Like `canonicalize_parent`, but also resolves `file` itself.
    pub fn canonicalize_file(&mut self, file: &Path) -> PathBuf {
        if file.is_symlink() {
            return file.canonicalize().unwrap_or(file.into());
        }
        self.canonicalize_parent(file)
    }
}
