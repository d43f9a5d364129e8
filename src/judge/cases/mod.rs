//! Test case discovery: `walk` lists the files, and `pairing` matches inputs with expected outputs.

mod directory_cache;
mod foreign;
mod kattis;
mod naming;
mod pairing;
mod walk;

pub use directory_cache::DirectoryCache;
pub use foreign::find_possible_program;
pub use kattis::is_kattis_package;
pub use naming::list_answer_candidates;
pub use walk::list_directory;

use crate::error::{Error, Result};
use crate::escape::escape_os_str;
use crate::sys;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

pub const CASE_FORMAT_HINT: &str = "a test case is a pair of files such as 1.in and 1.out";

pub struct TestCase {
    pub input: PathBuf,
    /// The expected output.
    pub answer: PathBuf,
}

impl TestCase {
    pub fn input_bytes(&self) -> u64 {
        self.input.metadata().map_or(0, |metadata| metadata.len())
    }

    /// An estimate of the case's cost: a short but expensive input often has a long output.
    pub fn total_bytes(&self) -> u64 {
        self.input_bytes() + self.answer.metadata().map_or(0, |metadata| metadata.len())
    }
}

/// A file or directory, and the files that it contains.
#[derive(Clone, Default)]
pub struct CasePath {
    pub path: PathBuf,
    /// The files that may be test data.
    pub files: Vec<PathBuf>,
    pub sources: Vec<PathBuf>,
}

impl CasePath {
    /// Scans a directory recursively. Any other `path` is the only file.
    pub fn scan(path: &Path) -> Result<CasePath> {
        let mut case_path = CasePath { path: path.into(), ..CasePath::default() };
        if !path.is_dir() {
            case_path.files.push(path.into());
            return Ok(case_path);
        }
        for listing in walk::walk_directory(path)? {
            case_path.files.extend(listing.files);
            case_path.sources.extend(listing.sources);
        }
        Ok(case_path)
    }

    /// Whether any of `files` has an expected output. Unpaired files are no error here.
    pub fn has_test_case(&self, cache: &mut DirectoryCache) -> bool {
        let mut answers = self.files.iter().flat_map(|file| list_answer_candidates(file));
        answers.any(|answer| cache.find_files(&answer).is_ok_and(|files| !files.is_empty()))
    }
}

struct DiscoveryResult {
    cases: Vec<TestCase>,
    /// The case paths that contain no file of a test case.
    unused_paths: Vec<PathBuf>,
}

/// The test cases at `case_paths`, each once. A path without a test case is an error.
pub fn require_cases(case_paths: &[CasePath]) -> Result<Vec<TestCase>> {
    let mut cache = DirectoryCache::default();
    let DiscoveryResult { mut cases, unused_paths } =
        discover_cases(&mut cache, &Vec::from_iter(case_paths))?;
    if let Some(path) = unused_paths.first() {
        return Err(make_no_cases_error(path));
    }
    // Test groups can share a case through symbolic links. Both files must be the same.
    let mut seen_pairs = HashSet::new();
    cases.retain(|case| {
        seen_pairs
            .insert((cache.canonicalize_file(&case.input), cache.canonicalize_file(&case.answer)))
    });
    Ok(cases)
}

/// The paths among `case_paths` that contain no file of a test case.
pub fn find_unused_paths(
    cache: &mut DirectoryCache,
    case_paths: &[&CasePath],
) -> Result<HashSet<PathBuf>> {
    Ok(discover_cases(cache, case_paths)?.unused_paths.into_iter().collect())
}

fn discover_cases(cache: &mut DirectoryCache, case_paths: &[&CasePath]) -> Result<DiscoveryResult> {
    let mut files = Vec::new();
    for case_path in case_paths {
        // An expected-output file as an operand selects its test case.
        if naming::is_answer(&case_path.path) && case_path.path.is_file() {
            files.extend(cache.find_files(&case_path.path.with_extension("in"))?);
        }
        files.extend_from_slice(&case_path.files);
    }
    let mut seen_files = HashSet::new();
    files.retain(|file| seen_files.insert(cache.canonicalize_parent(file)));
    let cases = pairing::pair_files(cache, &files)?;

    let case_files = cases.iter().flat_map(|case| [&case.input, &case.answer]);
    let used_files: HashSet<PathBuf> =
        case_files.map(|file| cache.canonicalize_parent(file)).collect();
    let mut unused_paths = Vec::new();
    for case_path in case_paths {
        if !case_path.files.iter().any(|file| used_files.contains(&cache.canonicalize_parent(file)))
        {
            unused_paths.push(case_path.path.clone());
        }
    }
    Ok(DiscoveryResult { cases, unused_paths })
}

pub fn make_no_cases_error(path: &Path) -> Error {
    format!("no test cases in {}: {CASE_FORMAT_HINT}", escape_os_str(path)).into()
}

/// Fails after SIGINT or a similar signal. Loops that access many files call this.
pub fn check_interrupt() -> Result<()> {
    if sys::is_interrupted() {
        return Err("interrupted".into());
    }
    Ok(())
}
