//! Finding the files of a directory that may be a program in an unsupported language.

use super::walk::walk_directory;
use super::{discover_cases, CasePath, DirectoryCache};
use crate::error::Result;
use crate::fs::{read_head, to_lowercase_extension};
use crate::languages::Language;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// The documents and metadata that judges keep beside test data. Any other file may be a program.
const METADATA_EXTENSIONS: [&str; 13] =
    ["", "txt", "md", "pdf", "html", "tex", "yaml", "yml", "json", "xml", "conf", "desc", "png"];
/// The magic numbers of a script, and of executables on Linux and macOS.
const EXECUTABLE_MAGICS: [&[u8]; 3] = [b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe"];

/// The first file below `directory` that is neither part of a test case nor metadata.
pub fn find_possible_program(directory: &CasePath) -> Result<Option<PathBuf>> {
    let cases = discover_cases(&mut DirectoryCache::default(), &[directory])?.cases;
    let case_files: HashSet<&PathBuf> =
        cases.iter().flat_map(|case| [&case.input, &case.answer]).collect();
    let mut entries =
        walk_directory(&directory.path)?.into_iter().flat_map(|listing| listing.into_entries());
    Ok(entries.find(|path| !case_files.contains(path) && path.is_file() && !is_metadata(path)))
}

fn is_metadata(file: &Path) -> bool {
    let extension = to_lowercase_extension(file);
    // Notepad can save `a.c` as `a.c.txt`.
    let is_renamed_source = Language::from_path(&file.with_extension("")).is_some();
    let head = read_head(file, 4).unwrap_or_default();
    METADATA_EXTENSIONS.contains(&extension.as_str())
        && !is_renamed_source
        && !EXECUTABLE_MAGICS.iter().any(|magic| head.starts_with(magic))
}
