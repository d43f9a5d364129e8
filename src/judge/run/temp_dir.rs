//! A private temporary directory that is removed on drop.

use crate::error::{with_path_context, Result};
use std::collections::hash_map::RandomState;
use std::fs;
use std::hash::BuildHasher;
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};

pub struct TempDir(PathBuf);

impl TempDir {
    pub fn new() -> Result<TempDir> {
        TempDir::new_in(&std::env::temp_dir())
    }

    pub fn new_in(parent: &Path) -> Result<TempDir> {
        let name = format!("judge-{:016x}", RandomState::new().hash_one(0));
        let path = parent.join(name);
        with_path_context(&path, fs::DirBuilder::new().mode(0o700).create(&path))?;
        Ok(TempDir(path.canonicalize()?))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn join(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    /// The subdirectory that programs run in.
    pub fn working_directory(&self) -> PathBuf {
        self.join("work")
    }

    /// Creates or empties `working_directory`, and returns its path.
    pub fn reset_working_directory(&self) -> Result<PathBuf> {
        let directory = self.working_directory();
        let is_empty = directory.read_dir().is_ok_and(|mut entries| entries.next().is_none());
        if !is_empty {
            let _ = fs::remove_dir_all(&directory);
            with_path_context(&directory, fs::create_dir(&directory))?;
        }
        Ok(directory)
    }
}

impl Drop for TempDir {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}
