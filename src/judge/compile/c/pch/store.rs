//! The cache of precompiled headers on the disk.
//!
//! Each entry is a directory that is named after its key. An empty directory records one request.
//! The manifest is written last, and lists the dependencies after a fingerprint of their state.
//! Files enter by `rename`, so concurrent and killed runs leave no partial file in an entry.

use crate::error::Result;
use crate::run::TempDir;
use crate::sys;
use std::collections::hash_map::DefaultHasher;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

const MAX_CACHE_BYTES: u64 = 600_000_000;
/// About the size of `bits/extc++.h`, the largest common header.
const LARGE_ENTRY_BYTES: u64 = 150_000_000;
/// Every entry counts as at least this size, which bounds the number of empty entries.
const MIN_ENTRY_BYTES: u64 = 100_000;
const MIN_FREE_BYTES: u64 = 1 << 30;
/// An entry is in use, or its failure is not retried, for this long.
const RECENT_AGE: Duration = Duration::from_secs(3600);
/// `TempDir` has the same prefix, so the staging directory of a killed run is evicted too.
const ENTRY_PREFIX: &str = "judge-";
const HEADER_FILE_NAME: &str = "all.h";
/// The compiler looks for this file beside the header.
pub const PCH_FILE_NAME: &str = "all.h.gch";
const MANIFEST_FILE_NAME: &str = "all.h.manifest";
const FAILURE_FILE_NAME: &str = "all.h.failed";

#[derive(Clone, Copy, PartialEq)]
pub enum EntryState {
    Unseen,
    /// It was requested before, and has no valid header.
    Seen,
    Ready,
    /// Its header failed within `RECENT_AGE`.
    Failed,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct CacheEntry {
    root: PathBuf,
    path: PathBuf,
}

impl CacheEntry {
    pub fn new(root: &Path, key: impl Hash) -> CacheEntry {
        let path = root.join(format!("{ENTRY_PREFIX}{}", compute_hash(key)));
        CacheEntry { root: root.into(), path }
    }

    /// The file to pass to `-include`.
    pub fn header_path(&self) -> PathBuf {
        self.path.join(HEADER_FILE_NAME)
    }

    pub fn read_state(&self) -> EntryState {
        if !self.path.exists() {
            return EntryState::Unseen;
        } else if read_mtime(&self.path.join(FAILURE_FILE_NAME)).is_some_and(is_recent) {
            return EntryState::Failed;
        }
        let manifest = fs::read_to_string(self.path.join(MANIFEST_FILE_NAME)).unwrap_or_default();
        let mut lines = manifest.lines();
        match lines.next() {
            Some(fingerprint) if fingerprint == self.compute_fingerprint(lines) => {
                EntryState::Ready
            }
            _ => EntryState::Seen,
        }
    }

    pub fn record_request(&self) -> Result<()> {
        fs::create_dir_all(&self.path)?;
        evict_entries(&self.root, MAX_CACHE_BYTES);
        Ok(())
    }

    /// Makes this the last entry to be evicted.
    pub fn record_use(&self) {
        let _ =
            File::open(&self.path).and_then(|directory| directory.set_modified(SystemTime::now()));
    }

    pub fn record_failure(&self) {
        let _ = fs::write(self.path.join(FAILURE_FILE_NAME), "failed");
        let _ = fs::remove_file(self.path.join(PCH_FILE_NAME));
    }

    /// Whether a large header fits into the cache beside the entries that are in use.
    pub fn has_free_capacity(&self) -> bool {
        let entries = list_entries_by_mtime(&self.root);
        let recent_entries = entries.iter().filter(|entry| is_recent(entry.mtime));
        recent_entries.map(|entry| entry.bytes).sum::<u64>() + LARGE_ENTRY_BYTES <= MAX_CACHE_BYTES
    }

    /// Writes the header, and returns the staging directory in which to precompile it.
    pub fn begin_build(&self, header_text: &str) -> Result<TempDir> {
        fs::create_dir_all(&self.path)?;
        if sys::get_free_bytes(&File::open(&self.root)?) < MIN_FREE_BYTES {
            return Err("not enough disk space for a precompiled header".into());
        }
        self.record_use();
        let staging_directory = TempDir::new_in(&self.root)?;
        // clang rejects a precompiled header whose source was rewritten, as a concurrent run would.
        if fs::read(self.header_path()).unwrap_or_default() != header_text.as_bytes() {
            fs::write(staging_directory.join(HEADER_FILE_NAME), header_text)?;
            self.move_file(&staging_directory, HEADER_FILE_NAME)?;
        }
        Ok(staging_directory)
    }

    /// Publishes the precompiled header in `staging_directory`.
    pub fn commit(
        &self,
        staging_directory: &TempDir,
        dependencies: BTreeSet<PathBuf>,
    ) -> Result<()> {
        self.move_file(staging_directory, PCH_FILE_NAME)?;
        let mut paths = vec![HEADER_FILE_NAME, PCH_FILE_NAME];
        paths.extend(dependencies.iter().filter_map(|path| path.to_str()));
        let fingerprint = self.compute_fingerprint(paths.iter().copied());
        let manifest = format!("{fingerprint}\n{}", paths.join("\n"));
        fs::write(staging_directory.join(MANIFEST_FILE_NAME), manifest)?;
        self.move_file(staging_directory, MANIFEST_FILE_NAME)?;
        evict_entries(&self.root, MAX_CACHE_BYTES);
        Ok(())
    }

    fn move_file(&self, staging_directory: &TempDir, name: &str) -> std::io::Result<()> {
        fs::rename(staging_directory.join(name), self.path.join(name))
    }

    /// A hash of the existence, size and modification time of `paths`, relative to the entry.
    fn compute_fingerprint<'a>(&self, paths: impl Iterator<Item = &'a str>) -> String {
        let read_state = |path: &str| {
            let metadata = self.path.join(path).metadata().ok()?;
            Some((metadata.len(), metadata.modified().ok()))
        };
        compute_hash(paths.map(read_state).collect::<Vec<_>>())
    }
}

struct EntryUsage {
    path: PathBuf,
    bytes: u64,
    mtime: SystemTime,
}

/// Removes the least recently used entries in `root`, until the rest take at most `max_bytes`.
fn evict_entries(root: &Path, max_bytes: u64) {
    let mut total_bytes = 0;
    for entry in list_entries_by_mtime(root) {
        total_bytes += entry.bytes;
        if total_bytes > max_bytes {
            let _ = fs::remove_dir_all(entry.path);
        }
    }
}

/// The entries in `root`, newest first.
fn list_entries_by_mtime(root: &Path) -> Vec<EntryUsage> {
    let directory_entries = root.read_dir().into_iter().flatten().flatten();
    let mut entries: Vec<EntryUsage> = directory_entries.filter_map(measure_entry).collect();
    entries.sort_by_key(|entry| std::cmp::Reverse(entry.mtime));
    entries
}

/// Returns `None` for anything that the judge did not create. `root` can be shared with the user.
fn measure_entry(entry: fs::DirEntry) -> Option<EntryUsage> {
    let metadata = entry.metadata().ok()?;
    if !metadata.is_dir() || !is_hash(entry.file_name().to_str()?.strip_prefix(ENTRY_PREFIX)?) {
        return None;
    }
    let mut bytes = 0;
    for file in entry.path().read_dir().ok()?.flatten() {
        bytes += file.metadata().ok().filter(fs::Metadata::is_file)?.len();
    }
    Some(EntryUsage {
        path: entry.path(),
        bytes: bytes.max(MIN_ENTRY_BYTES),
        mtime: metadata.modified().ok()?,
    })
}

fn compute_hash(value: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

fn is_hash(text: &str) -> bool {
    text.len() == 16 && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

fn read_mtime(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

fn is_recent(time: SystemTime) -> bool {
    time.elapsed().unwrap_or_default() < RECENT_AGE
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn evicts_the_least_recently_used_entries_and_nothing_else() {
        let root = TempDir::new().unwrap();
        let set_age = |path: &Path, seconds: u64| {
            let mtime = SystemTime::now() - Duration::from_secs(seconds);
            File::open(path).unwrap().set_modified(mtime).unwrap();
        };
        let entries = [0, 1, 2, 3].map(|key| CacheEntry::new(root.path(), key));
        for (entry, age) in entries.iter().zip([40, 30, 20, 10]) {
            entry.record_request().unwrap();
            File::create(entry.path.join(PCH_FILE_NAME)).unwrap().set_len(1_000_000).unwrap();
            set_age(&entry.path, age);
        }
        let user_paths =
            ["mine", "judge-notes", "judge-0123456789abcdef/mine"].map(|name| root.join(name));
        for path in &user_paths {
            fs::create_dir_all(path).unwrap();
            set_age(path, 99);
        }

        entries[0].record_use();
        evict_entries(root.path(), 2_500_000);
        assert_eq!(entries.clone().map(|entry| entry.path.exists()), [true, false, false, true]);
        evict_entries(root.path(), 0);
        assert_eq!(entries.clone().map(|entry| entry.path.exists()), [false; 4]);
        assert!(user_paths.iter().all(|path| path.exists()));
    }
}
