//! Listing the files that may be test data, and the source files.

use super::check_interrupt;
use super::kattis::{is_package_case_file, PackageRegion};
use super::naming::{is_answer, to_lowercase_name};
use crate::error::{with_path_context, Result};
use crate::escape::escape_os_str;
use crate::fs::to_lowercase_extension;
use crate::languages::Language;
use std::collections::{HashSet, VecDeque};
use std::path::{Path, PathBuf};

/// Files with these extensions are neither test data nor programs to judge.
const IGNORED_EXTENSIONS: [&str; 11] =
    ["h", "class", "sh", "exe", "md", "pdf", "html", "tex", "zip", "yaml", "yml"];
/// The subdirectories that Python's `venv` creates, in lowercase.
const VENV_DIRECTORIES: [&str; 6] = ["bin", "include", "lib", "lib64", "scripts", "share"];

/// The entries of one directory, without hidden files and backups.
#[derive(Default)]
pub struct Listing {
    /// The files that may be test data, in natural order.
    pub files: Vec<PathBuf>,
    /// In natural order.
    pub sources: Vec<PathBuf>,
    /// In natural order.
    pub subdirectories: Vec<PathBuf>,
    /// Documents, archives, generated directories and special files.
    ignored: Vec<PathBuf>,
}

impl Listing {
    /// All entries, in natural order.
    pub fn into_entries(self) -> Vec<PathBuf> {
        let mut entries = [self.files, self.sources, self.subdirectories, self.ignored].concat();
        entries.sort_by_cached_key(|entry| make_natural_sort_key(entry));
        entries
    }
}

pub fn list_directory(directory: &Path) -> Result<Listing> {
    list_directory_in_region(directory, PackageRegion::from_directory(directory))
}

fn list_directory_in_region(directory: &Path, region: PackageRegion) -> Result<Listing> {
    let mut listing = Listing::default();
    for entry in with_path_context(directory, Path::new(".").join(directory).read_dir())? {
        check_interrupt()?;
        let entry = with_path_context(directory, entry)?;
        let path = directory.join(entry.file_name());
        let file_type = entry.file_type()?;
        let is_file = || file_type.is_file() || path.is_file();
        let category = if is_hidden_or_backup(&path) {
            continue;
        } else if file_type.is_dir() || file_type.is_symlink() && path.is_dir() {
            if is_generated_directory(&path) {
                &mut listing.ignored
            } else {
                &mut listing.subdirectories
            }
        } else if Language::from_path(&path).is_some() && is_file() {
            &mut listing.sources
        } else if region == PackageRegion::TestData && !is_package_case_file(&path) {
            &mut listing.ignored
        } else if is_file() && !is_document(&path) {
            &mut listing.files
        } else if has_case_extension(&path) {
            return Err(format!("{} is not a regular file", escape_os_str(&path)).into());
        } else {
            &mut listing.ignored
        };
        category.push(path);
    }
    for paths in [&mut listing.files, &mut listing.sources, &mut listing.subdirectories] {
        paths.sort_by_cached_key(|path| make_natural_sort_key(path));
    }
    Ok(listing)
}

/// The listings of `root` and of all directories below it. Each canonical directory is listed once.
pub fn walk_directory(root: &Path) -> Result<Vec<Listing>> {
    // If the user names a package's auxiliary directory, its files are data like any others.
    let skips_auxiliary_files = PackageRegion::from_directory(root) != PackageRegion::Auxiliary;
    let mut visited = HashSet::new();
    let mut queue = VecDeque::from([root.to_path_buf()]);
    let mut listings = Vec::new();
    while let Some(directory) = queue.pop_front() {
        if !visited.insert(with_path_context(&directory, directory.canonicalize())?) {
            continue;
        }
        let region = PackageRegion::from_directory(&directory);
        let mut listing = list_directory_in_region(&directory, region)?;
        if skips_auxiliary_files
            && matches!(region, PackageRegion::Container | PackageRegion::Auxiliary)
        {
            listing.files.clear();
        }
        // Symbolic links are visited last, so that a directory is listed under its own name.
        for subdirectory in listing.subdirectories.iter().cloned() {
            if subdirectory.is_symlink() {
                queue.push_back(subdirectory);
            } else {
                queue.push_front(subdirectory);
            }
        }
        let sort_key: Vec<_> =
            directory.iter().map(|component| make_natural_sort_key(component.as_ref())).collect();
        listings.push((sort_key, listing));
    }
    listings.sort_by(|(left, _), (right, _)| left.cmp(right));
    Ok(listings.into_iter().map(|(_, listing)| listing).collect())
}

/// Whether `directory` belongs to a Python virtual environment or is a CMake build directory. Both
/// tools can also write into the directory of the user's source files, which must not be skipped.
fn is_generated_directory(directory: &Path) -> bool {
    let name = to_lowercase_name(directory);
    name == "cmakefiles"
        || VENV_DIRECTORIES.contains(&name.as_str())
            && directory.with_file_name("pyvenv.cfg").is_file()
        || directory.join("conda-meta").is_dir()
        || directory.join("CMakeCache.txt").is_file() && !directory.join("CMakeLists.txt").is_file()
}

fn has_case_extension(file: &Path) -> bool {
    to_lowercase_extension(file) == "in" || is_answer(file)
}

fn is_hidden_or_backup(path: &Path) -> bool {
    let name = to_lowercase_name(path);
    name.starts_with('.')
        || name.starts_with("~$")
        || name.ends_with(['~', '#'])
        || name.ends_with(".bak")
}

fn is_document(file: &Path) -> bool {
    IGNORED_EXTENSIONS.contains(&to_lowercase_extension(file).as_str())
        || to_lowercase_name(file).starts_with("readme") && !has_case_extension(file)
}

/// A key that sorts 2 before 10, by padding each number with zeros to the same width.
fn make_natural_sort_key(path: &Path) -> (Vec<String>, PathBuf) {
    const WIDTH: usize = 40;
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let pad_number = |segment: &str| match segment.bytes().take_while(u8::is_ascii_digit).count() {
        0 => segment.to_string(),
        digit_count => "0".repeat(WIDTH.saturating_sub(digit_count)) + segment,
    };
    let segments = stem.split_inclusive(|character: char| !character.is_ascii_digit());
    (segments.map(pad_number).collect(), path.into())
}
